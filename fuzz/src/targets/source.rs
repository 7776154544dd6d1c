//! `.sgs` source, from its tokens to its scenarios.

use sgs_compiler::{Options, compile};
use sgs_diagnostic::{Diagnostic, FileId, Lang};
use sgs_dsl::{OwnNames, Tests, TokenKind, tokens};
use sgs_runtime::scenario;

use super::fixtures::{as_seeds, beside_standard, checked, own_file, sources};
use super::laws::{are_sound, range_lies_in};
use super::{Input, Target};

pub const SYNTAX: Target = Target {
    name: "syntax",
    input: Input::Text(syntax),
    seeds: || as_seeds(sources(&["examples/cookbook", "tests/language", "tests/diagnostics", "cards/modes"])),
};

pub const COMPILE: Target = Target {
    name: "compile",
    input: Input::Text(compiling),
    seeds: || as_seeds(sources(&["examples/cookbook", "tests/language", "tests/diagnostics"])),
};

/// What parses can be formatted and converted, for good and with its comments. Nothing else can.
fn syntax(source: &str) {
    tokens(source).for_each(|token| range_lies_in(&token.range, source));
    sgs_dsl::definition_ranges(source).iter().for_each(|range| range_lies_in(range, source));
    let (files, errors) = ([own_file("sgs", source)], sgs_dsl::parse(FileId(0), source, Tests::Keep).diagnostics);
    are_sound(&errors, &files);
    errors.iter().for_each(|error| drop(sgs_dsl::in_authors_spelling(error, &files)));
    if !errors.is_empty() {
        return;
    }
    let formatted = sgs_dsl::format(FileId(0), source).expect("what parses can be formatted");
    assert_eq!(sgs_dsl::format(FileId(0), &formatted).as_ref(), Ok(&formatted), "formatting is stable");
    assert_eq!(sgs_dsl::parse(FileId(0), &formatted, Tests::Keep).diagnostics, [], "formatted source parses");
    let comments = |text| tokens(text).filter(|token| token.kind == TokenKind::Comment).count();
    let converted = in_other_language(source);
    assert_eq!(comments(&converted), comments(source));
}

#[track_caller]
fn in_other_language(source: &str) -> String {
    let other = sgs_dsl::keyword_language(source).pick(Lang::Zh, Lang::En);
    sgs_dsl::convert(FileId(0), source, other, &OwnNames::of([source])).expect("what parses can be converted")
}

/// What the checker accepts gives code that the verifier accepts, and is accepted in the other language too.
fn compiling(source: &str) {
    let packs = beside_standard(source);
    let analysed = checked(&packs);
    are_sound(&analysed.diagnostics, &analysed.files);
    analysed.diagnostics.iter().for_each(|found| drop(sgs_dsl::in_authors_spelling(found, &analysed.files)));
    if analysed.diagnostics.iter().any(Diagnostic::is_error) {
        return;
    }
    let mut errors = checked(&beside_standard(&in_other_language(source))).diagnostics;
    errors.retain(Diagnostic::is_error);
    assert_eq!(errors, [], "conversion keeps the meaning");

    let compilation = compile(&packs, Options::default());
    let Some(program) = &compilation.program else { panic!("not compiled: {:?}", compilation.diagnostics) };
    for test in &program.scenarios {
        are_sound(&scenario::run(program, test, false).failure, &compilation.files);
    }
}
