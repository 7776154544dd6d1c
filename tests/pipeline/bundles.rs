//! A bundle plays as its source does, a damaged one is refused, and a forged one can do no harm.

mod exercise;
mod forgery;

use std::sync::LazyLock;

use proptest::prelude::*;
use sgs_runtime::program::bundle::{self, BundleError};
use sgs_runtime::program::{Function, Image, Op};
use sgs_runtime::{Game, Status};

use self::forgery::{Forger, seal};
use crate::games::{play, seeded, setup};
use crate::{SHIPPED, clean, lone_file};

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| bundle::encode(&SHIPPED.sources, clean(&SHIPPED)).unwrap());

#[test]
fn a_bundle_keeps_its_sources_and_plays_the_same_games() {
    let decoded = bundle::decode(&BYTES).unwrap();
    assert_eq!(decoded.sources, SHIPPED.sources);
    let [a, b] = [&decoded.program.unwrap(), clean(&SHIPPED)]
        .map(|program| play(program, setup(program, "identity", 8, &["all"]), 200, None).digest);
    assert_eq!(a, b);
}

#[test]
fn a_later_format_is_told_from_damage() {
    let mut bytes = BYTES.clone();
    bytes[8] = 2;
    assert_eq!(bundle::decode(&bytes).unwrap_err(), BundleError::Newer(2));
}

/// The shipped bundle with another body for the draft of identity, under a correct checksum.
fn with_draft(registers: u16, body: impl Fn(&Image, u32) -> Vec<Op>) -> Result<bundle::Bundle, BundleError> {
    let program = clean(&SHIPPED);
    let mut image = Image::clone(program);
    let (draft, start) = (image.modes[setup(program, "identity", 8, &[]).mode].draft.unwrap(), image.code.len() as u32);
    image.code.extend(body(&image, start));
    image.spans.resize(image.code.len(), Default::default());
    image.functions[draft] = Function { start, end: image.code.len() as u32, registers, ..Function::default() };
    bundle::decode(&seal(program, &image))
}

#[test]
fn code_that_reaches_outside_itself_is_refused() {
    let is_refused = |body: &dyn Fn(&Image, u32) -> Vec<Op>| match with_draft(6, body) {
        Ok(_) => false,
        Err(error) => matches!(error, BundleError::Invalid(_)),
    };
    assert!(!is_refused(&|_, _| vec![Op::Return { src: 5 }]));
    assert!(is_refused(&|_, _| vec![Op::Return { src: 6 }]));
    assert!(is_refused(&|_, _| vec![Op::Move { dst: 0, src: 0 }]));
    assert!(is_refused(&|_, start| vec![Op::Jump { to: start - 1 }]));
    assert!(is_refused(&|image, _| vec![Op::Constant { dst: 0, index: image.constants.len() as u32 }, Op::Fail]));
    assert!(is_refused(&|_, _| vec![Op::Fail; 70_000]));
}

#[test]
fn code_that_would_take_all_time_or_memory_ends_in_a_diagnostic() {
    let draft = clean(&SHIPPED).modes[setup(clean(&SHIPPED), "identity", 8, &[]).mode].draft.unwrap();
    let fault = |registers, body: &dyn Fn(u32) -> Vec<Op>| {
        let program = with_draft(registers, |_, start| body(start)).unwrap().program.unwrap();
        let game = Game::new(&program, &setup(&program, "identity", 8, &["standard"]), 1).unwrap();
        if let Status::Failed(error) = game.status() { error.diagnostic.code } else { "no fault" }
    };
    let endless = |op, times, to| [vec![op; times], vec![Op::Jump { to }]].concat();
    assert_eq!(fault(6, &|start| endless(Op::Move { dst: 0, src: 1 }, 60_000, start)), "run::endless");
    assert_eq!(fault(6, &|start| endless(Op::Append { src: 0 }, 1000, start)), "run::out_of_memory");
    let long_list = Op::List { dst: 0, first: 0, count: u16::MAX };
    assert_eq!(fault(u16::MAX, &|start| endless(long_list, 60_000, start)), "run::out_of_memory");
    let deep_call = Op::Perform { function: draft, first: u16::MAX - 1 };
    assert_eq!(fault(u16::MAX, &|_| vec![deep_call, Op::Fail]), "run::too_deep");
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Raise the number of cases to search at length.
    #[test]
    fn a_forged_bundle_is_refused_or_can_be_used_without_a_panic(seed: u64) {
        match bundle::decode(&Forger::forge(clean(&SHIPPED), seed)) {
            Ok(forged) => exercise::USES.iter().for_each(|exercise| exercise(forged.program.as_ref().unwrap(), seed)),
            Err(error) => prop_assert!(matches!(error, BundleError::Invalid(_)), "{error:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn one_changed_byte_or_a_cut_is_refused(at: prop::sample::Index, change in 1u8..) {
        let (mut bytes, at) = (BYTES.clone(), at.index(BYTES.len()));
        prop_assert!(bundle::decode(&bytes[..at]).is_err());
        bytes[at] ^= change;
        prop_assert!(bundle::decode(&bytes).is_err());
    }

    /// Half-typed source gets diagnostics, and whatever still compiles can be run.
    #[test]
    fn source_with_a_piece_cut_out_never_panics(file: prop::sample::Index, at: prop::sample::Index, length in 1usize..12) {
        let files: Vec<_> = SHIPPED.sources.iter().flat_map(|pack| &pack.files).collect();
        let mut characters: Vec<char> = file.get(&files).text.chars().collect();
        let at = at.index(characters.len());
        characters.drain(at..characters.len().min(at + length));
        let project = lone_file("cut.sgs", &characters.into_iter().collect::<String>());
        prop_assert!(project.program().is_some() || project.compilation.diagnostics.iter().any(|error| error.is_error() && error.span.is_some()));
        if let Some(program) = project.program() {
            program.scenarios.iter().for_each(|test| drop(sgs_runtime::scenario::run(program, test, false)));
        }
    }
}
