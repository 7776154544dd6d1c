//! Files and texts made of shuffled scraps: nothing panics, and every span lies in its file.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sgs_diagnostic::{FileId, Span};
use sgs_text_lint::FileKind::{self, Json, Lua, Markdown, Plain, Script, Table};
use sgs_text_lint::{Columns, Dialect, Known, lint, read};

const SYNTAX: &str = "\n \n\n \t , ， ; | \" \"\" ' ` ${ } { [ ] [[ ]] [=[ -- // /* */ / \\ \\u \\u{ \\x4 \\z .. + : = ( ) # ``` ** - > \
    ~~ _ * ]( 《 》 %s <b> </b> <br> &amp; &#0; &#20320; <!-- --> “ ” 「 」 【 】 （ ） ① ２ Ｘ 當 \u{3000} \u{200B} 🂠 é □";

/// What each kind of file has around a text.
const HOSTS: [(FileKind, &str, &str); 7] = [
    (Plain, "夜读：", "\n"),
    (Markdown, "| name | text |\n|-|-|\n| 夜读 | ", " |\n"),
    (Markdown, "- **夜读**：", "\n"),
    (Json, "[{\"text\": \"", "\"}]"),
    (Table, "name,text\n夜读,\"", "\"\n"),
    (Lua, "[\":a\"] = \"", "\","),
    (Script, "a_info: `", "`,"),
];

fn scrap() -> impl Strategy<Value = String> {
    let prose: Vec<char> = include_str!("../src/rules/examples.txt").chars().filter(|c| *c != '\n').collect();
    let words =
        (0..prose.len(), 1..14_usize).prop_map(move |(start, length)| prose.iter().skip(start).take(length).collect());
    prop_oneof![4 => words, 3 => prop::sample::select(SYNTAX.split(' ').map(String::from).collect::<Vec<_>>()), 1 => any::<char>().prop_map(String::from)]
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_finding_and_repair_lies_in_its_file(
        (kind, before, after) in prop::sample::select(&HOSTS[..]),
        scraps in prop::collection::vec(scrap(), 0..12),
        dialect in prop::sample::select(&Dialect::NAMES[..]),
        complete: bool,
    ) {
        let source = format!("{before}{}{after}", scraps.concat());
        let is_inside = |span: Span| source.get(span.start as usize..span.end as usize).is_some();
        let known = Known { cards: ["杀", "桃", "决斗"].map(String::from).into(), skills: ["完杀".into()].into(), complete, ..Known::default() };
        match read(kind, FileId(0), &source, &Columns::default()) {
            Ok(reading) => for finding in lint(&reading.passages, &known, dialect.parse().unwrap()) {
                prop_assert!(finding.diagnostic.span.is_some_and(is_inside), "{:?}", finding);
                prop_assert!(finding.fix.as_ref().is_none_or(|(span, _)| is_inside(*span)), "{:?}", finding);
            },
            Err(refusal) => prop_assert!(refusal.span.is_some_and(is_inside), "{:?}", refusal),
        }
    }
}
