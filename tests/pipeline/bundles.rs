//! A bundle plays as its source does, and a damaged one is refused.

use std::sync::LazyLock;

use proptest::prelude::*;
use sgs_runtime::program::bundle::{self, BundleError};

use crate::games::{play, seeded, setup};
use crate::{SHIPPED, clean, lone_file};

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| bundle::encode(&SHIPPED.sources, clean(&SHIPPED)));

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
