use std::cell::RefCell;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sgs_diagnostic::Lang;
use sgs_ide::Symbol;

use super::{Desk, PATH, in_chinese};

const SCRAPS: [&str; 24] = [
    "",
    "",
    "",
    "{",
    "}",
    "(",
    "）",
    "[",
    "\"",
    "“",
    "\n",
    ".",
    ",",
    ":",
    "::",
    "=",
    " ",
    "//",
    "𠮷",
    "♠\u{FE0F}",
    "若 ",
    "受到伤害后",
    "两张手牌",
    "_cursor_",
];

impl Desk {
    /// Asks everything at the cursor, and checks that each range of an answer is a real part of its file.
    fn ask_everything(&mut self) {
        let (workspace, at) = (&mut self.workspace, self.cursor);
        let mut ranges: Vec<Range<usize>> = workspace.highlights(PATH, at);
        let colours = workspace.colours(PATH);
        assert!(colours.is_sorted_by(|a, b| a.range.end <= b.range.start));
        ranges.extend(colours.into_iter().map(|colour| colour.range));
        ranges.push(workspace.complete(PATH, at, Lang::Zh).typed);
        ranges.extend(workspace.hover(PATH, at, Lang::En).map(|(range, _)| range));
        if let Some(call) = workspace.call_at(PATH, at, Lang::Zh) {
            assert!(call.parameters.into_iter().all(|range| call.description.code.get(range).is_some()));
        }
        let mut places = workspace.references(PATH, at);
        for Symbol { place, whole, children, .. } in workspace.outline(PATH) {
            // VS Code drops an outline in which a name lies outside its definition.
            assert!(whole.start <= place.range.start && place.range.end <= whole.end);
            places.extend(children.into_iter().map(|child| child.place).chain([place]));
            ranges.push(whole);
        }
        places.extend(workspace.definition(PATH, at));
        places.extend(workspace.problems_in_file(PATH).into_iter().map(|problem| problem.place));
        places.extend(workspace.fixes(PATH, at..at).into_iter().map(|fix| fix.edit.place));
        places.extend(workspace.rename(PATH, at, "新名").into_iter().flatten().map(|edit| edit.place));
        for (path, range) in
            places.iter().map(|place| (&*place.path, &place.range)).chain(ranges.iter().map(|range| (PATH, range)))
        {
            assert!(workspace.text(path).unwrap().get(range.clone()).is_some(), "{path} has no {range:?}");
        }
    }
}

#[test]
fn every_question_is_answered_anywhere_in_cut_up_source() {
    let files = sgs_project::packs::shipped(false).into_iter().flat_map(|pack| pack.files);
    let definitions = files.flat_map(|file| {
        sgs_dsl::definition_ranges(&file.text).into_iter().map(move |range| file.text[range].to_string())
    });
    let cuts = vec((any::<Index>(), prop_oneof![0..4_usize, 0..40_usize, Just(9999)], select(&SCRAPS[..])), 0..4);
    let cases = (select(definitions.collect::<Vec<_>>()), any::<bool>(), cuts, any::<Index>());
    let desk = RefCell::new(Desk::with(""));
    let config = Config { cases: 150, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&cases, |(definition, is_chinese, cuts, anywhere)| {
        let mut source: Vec<char> = if is_chinese { in_chinese(&definition) } else { definition }.chars().collect();
        let mut last_cut = 0;
        for (at, length, scrap) in cuts {
            let start = at.index(source.len() + 1);
            source.splice(start..source.len().min(start + length), scrap.chars());
            last_cut = start + scrap.chars().count();
        }
        for cursor in [last_cut, anywhere.index(source.len() + 1)] {
            let marked = String::from_iter([&source[..cursor], &[super::CURSOR], &source[cursor..]].concat());
            desk.borrow_mut().edit(&marked).ask_everything();
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn every_question_is_answered_as_a_skill_is_typed_letter_by_letter() {
    let source = "技能 回击 {\n 描述 “当你受到伤害后，你可以摸一张牌。”\n 受到伤害后（自己） 可以 { 摸牌(自己, 1) }\n}";
    let mut desk = Desk::with("");
    for (end, _) in source.char_indices() {
        desk.edit(&format!("{}‸", &source[..end])).ask_everything();
    }
}
