//! Scrambled sources, manifests and snapshots get diagnostics that point into them, and never a panic.
//!
//! `SCRAMBLES=200000 cargo test scrambling` searches for longer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::Config;
use sgs_compiler::Manifest;
use sgs_diagnostic::{FileId, Lang, SourceFile, Span};
use sgs_dsl::{OwnNames, SPELLINGS, tokens};
use sgs_project::snapshots::Snapshots;
use sgs_runtime::scenario;

use crate::games::seeded;
use crate::{files_under, lone_file, root};

const ODDITIES: [&str; 24] = [
    "(",
    ")",
    "{",
    "}",
    "[",
    "】",
    "\"",
    "“",
    "'",
    "\n",
    "，",
    "。",
    "：",
    "=",
    "..",
    "?",
    "#",
    "-1",
    "0",
    "99999999999",
    "♥\u{FE0F}",
    "\u{202E}",
    "𠮷",
    "\\",
];

fn read(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

fn config(quick: u32) -> Config {
    seeded(std::env::var("SCRAMBLES").map_or(quick, |cases| cases.parse().unwrap()))
}

/// One of the texts, with a few tokens replaced by others of its own, by keywords, by oddities or by nothing.
fn scrambled(texts: Vec<String>) -> impl Strategy<Value = String> {
    let words: Vec<&str> = SPELLINGS.iter().flat_map(|row| [row.english, row.chinese[0]]).collect();
    let new = prop_oneof![2 => Just(None), 1 => Just(Some("")), 1 => select(words).prop_map(Some), 1 => select(&ODDITIES[..]).prop_map(Some)];
    (select(texts), prop::collection::vec((any::<[Index; 2]>(), new), 1..4)).prop_map(|(mut text, edits)| {
        for ([place, other], new) in edits {
            let all: Vec<_> =
                tokens(&text).map(|token| token.range).filter(|range| &text[range.clone()] != " ").collect();
            if !all.is_empty() {
                let new = new.unwrap_or(&text[other.get(&all).clone()]).to_string();
                text.replace_range(place.get(&all).clone(), &new);
            }
        }
        text
    })
}

fn sources() -> Vec<String> {
    let paths = ["tests/language", "examples"].into_iter().flat_map(|folder| files_under(folder, "sgs"));
    let english = paths.map(|path| std::fs::read_to_string(path).unwrap());
    english
        .flat_map(|text| [sgs_dsl::convert(FileId(0), &text, Lang::Zh, &OwnNames::of([&*text])).unwrap(), text])
        .collect()
}

fn lies_in(span: Span, text: &str) -> bool {
    text.get(span.start as usize..span.end as usize).is_some()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_source(text in scrambled(sources())) {
        let compilation = lone_file("a.sgs", &text).compilation;
        for diagnostic in &compilation.diagnostics {
            prop_assert!(diagnostic.span.is_some_and(|span| lies_in(span, &compilation.files[span.file.0 as usize].text)));
            sgs_dsl::in_authors_spelling(diagnostic, &compilation.files);
        }
        if let Some(program) = &compilation.program {
            program.scenarios.iter().for_each(|test| drop(scenario::run(program, test, false)));
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_definition(text in scrambled(sources().iter().flat_map(|text| text.split_inclusive("\n}\n")).map(String::from).collect())) {
        let parsed = sgs_dsl::parse(FileId(0), &text, sgs_dsl::Tests::Keep);
        prop_assert!(parsed.diagnostics.iter().all(|error| error.span.is_some_and(|span| lies_in(span, &text))));
        match sgs_dsl::format(FileId(0), &text) {
            Ok(formatted) => prop_assert_eq!(sgs_dsl::format(FileId(0), &formatted).unwrap(), formatted),
            Err(errors) => prop_assert!(!parsed.diagnostics.is_empty(), "{errors:?}"),
        }
    }

    #[test]
    fn a_manifest(text in scrambled(vec![read("tests/stored/1/pack/pack.toml"), read("cards/standard/pack.toml")])) {
        if let Err(error) = Manifest::parse(FileId(0), &text) {
            prop_assert!(error.span.is_some_and(|span| lies_in(span, &text)));
        }
    }

    #[test]
    fn snapshots(text in scrambled(vec![read("tests/stored/1/pack/chinese.snap")])) {
        if let Ok(snapshots) = Snapshots::parse(&SourceFile { path: "a.snap".into(), text }) {
            let again = Snapshots::parse(&SourceFile { path: "a.snap".into(), text: snapshots.to_file() });
            prop_assert_eq!(again.unwrap(), snapshots);
        }
    }
}
