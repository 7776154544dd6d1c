//! The prelude's words in card text, and the words that a pack adds with attributes.

use std::collections::BTreeSet;

use fancy_regex::Regex;
use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::OwnNames;
use sgs_prelude::ENTRIES;
use sgs_runtime::ids::SkillId;
use sgs_text_rules::{TextRules, Verdict};

use crate::{clean, files_under, lone_file};

const OWN: &str = r#"mark 力

@text("{who}蓄力{n}点", "{who} charge {n}")
@worth(who, -0.5 * n)
@zh(积蓄)
proc charge(who: player, n: int) { who.力 += n }

@text("{who}振奋", up: true)
@text("{who}消沉", up: false)
proc mood(who: player, up: bool) {
    if up { draw(who, 1) } else { lose_hp(who, 1) }
}

@text("｛谁｝背水{弃牌}")
proc 背水(谁: player, 弃牌: [card]) { discard(谁, 弃牌) }

@text("{who}令{rival}混乱并摸{n}张牌")
proc 扰乱(who: player, rival: player, n: int) { draw(rival, n) }

@text("{who}调息", pace: any)
proc 调息(who: player, pace: int) { draw(who, pace) }

@tacit
proc 记账(who: player) { who.力 += 1 }
"#;

/// Each piece of code is the body of an optional trigger in the end phase.
fn with_skills(bodies: &[&str], check: impl Fn(&TextRules, usize, SkillId)) {
    let skill = |(at, body)| format!("skill 试{at} {{ may at end_phase(self) {{ {body} }} }}\n");
    let project = lone_file("a.sgs", &(OWN.to_string() + &bodies.iter().enumerate().map(skill).collect::<String>()));
    let (program, text_rules) = (clean(&project), TextRules::of(&project.compilation).unwrap());
    for at in 0..bodies.len() {
        let (id, _) = program.skills.entries().find(|(_, skill)| skill.name == format!("试{at}")).unwrap();
        check(&text_rules, at, id);
    }
}

#[test]
fn a_pattern_is_written_and_read_back() {
    let cases = [
        ("finish_turn()", "结束本回合", "end the turn"),
        ("extra_phase(self, play_phase)", "执行一个额外的出牌阶段", "take an extra play phase"),
        ("set_hp(self, 2)", "将体力调整至2点", "set HP to 2"),
        ("set_gender(self, female)", "将性别变更为女性", "become female"),
        ("shuffle_deck()", "洗牌", "shuffle the deck"),
        ("积蓄(self, 2)", "蓄力2点", "charge 2"),
        ("mood(self, false)", "消沉", "消沉"),
        ("背水(self, 2 hand)", "背水两张手牌", "背水2 hand cards"),
    ];
    with_skills(&cases.map(|case| case.0), |text_rules, at, id| {
        let (text, (_, zh, en)) = (text_rules.write(id).expect(cases[at].0), cases[at]);
        assert_eq!(text.zh, format!("结束阶段，你可以{zh}。"));
        assert_eq!(text.en, format!("In your end phase, you may {en}."));
        assert_eq!(text_rules.review_text(id, &text.zh).verdict(), Verdict::Agrees, "{zh}");
    });
}

#[test]
fn a_text_is_held_to_the_patterns() {
    let cases = [
        ("charge(self, 2)", "蓄力3点", Verdict::Conflicts),
        ("调息(self, self.hp)", "调息", Verdict::Agrees),
        ("charge(self, 2)", "摸两张牌", Verdict::Conflicts),
        ("charge(self, 2)", "获得2枚“力”标记", Verdict::Agrees),
        ("mood(self, true)", "消沉", Verdict::Conflicts),
        ("背水(self, 2 hand)", "背水一张手牌", Verdict::Conflicts),
        ("扰乱(self, 1 other, 2)", "令一名其他角色混乱并摸两张牌", Verdict::Agrees),
        ("draw(self, 1); 记账(self)", "摸一张牌", Verdict::Agrees),
        ("set_hp(self, 2)", "将体力调整至3点", Verdict::Conflicts),
        ("finish_turn()", "令一切就此作罢", Verdict::PartlyUnchecked),
        ("begin_game()", "令游戏重新开始", Verdict::PartlyUnchecked),
    ];
    with_skills(&cases.map(|case| case.0), |text_rules, at, id| {
        let review = text_rules.review_text(id, &format!("结束阶段，你可以{}。", cases[at].1));
        assert_eq!(review.verdict(), cases[at].2, "{:?}: {review:#?}", cases[at]);
    });
}

#[test]
fn attributes_are_formatted_and_respelt() {
    let messy = OWN.replace(")\n@", ")  @").replace("-0.5 * n", "-0.5*n ").replace("@tacit\n", "＠可不写 ");
    let convert = |source: &str, to| sgs_dsl::convert(FileId(0), source, to, &OwnNames::of([source])).unwrap();
    assert_eq!(convert(&messy, Lang::En), OWN);
    let chinese = convert(OWN, Lang::Zh);
    assert!(
        chinese.contains("@描述(\"{who}振奋\", up: 真)\n") && chinese.contains("@价值(who, -0.5 * n)\n"),
        "{chinese}"
    );
    clean(&lone_file("a.sgs", &chinese));
}

#[test]
fn attributes_take_no_name_from_a_pack() {
    clean(&lone_file("a.sgs", "mark 价值, worth, 说明, note, tacit, varied, zh, 中文名"));
}

/// The rule tree's heads are strings, so the compiler cannot tell when one of them stops being a word.
#[test]
fn the_text_rules_name_only_words_that_exist() {
    const OF_THE_TREE: &str = "actor after past after target aim alike and any at turn_ bound by_turns \
        bystanders cap choice converts damaged direction each early exists forbid has if is lasting least let limit \
        map marks may memory modify moment most not or other people per pick picked picked_one picks playing points \
        proc recovering repeat reply result self set several so strictness subject targeted todo unless unlike \
        unread until using var when where";
    let head = r#"(?<=\.is\(")[.@a-z_]+(?=")|(?<=[( ]")[.@a-z_]+(?="(?: \||, \[|, _\)|\), [\[_]))"#;
    let timing = r#"(?<=")(?:before|when|after|at|last) [a-z_]{4,}(?=")(?<!least)(?<!most)"#;
    let pattern = Regex::new(&format!("{head}|{timing}")).unwrap();
    let mut unknown = BTreeSet::new();
    for path in
        ["compare", "rule_tree"].iter().flat_map(|part| files_under(&format!("crates/text-rules/src/{part}"), "rs"))
    {
        let source = std::fs::read_to_string(path).unwrap();
        for word in pattern.find_iter(&source).map(|found| found.unwrap().as_str().trim_start_matches(['.', '@'])) {
            let word = word.rsplit(' ').next().filter(|last| last.ends_with("_phase")).unwrap_or(word);
            let is_declared =
                ENTRIES.iter().any(|entry| entry.name == word || entry.parameters.iter().any(|it| it.name == word));
            unknown.extend((!is_declared).then(|| word.to_string()));
        }
    }
    assert_eq!(Vec::from_iter(unknown).join(" "), OF_THE_TREE);
}
