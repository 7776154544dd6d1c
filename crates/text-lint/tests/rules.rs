//! Each rule and each dialect, on texts that break it and texts that do not.

use sgs_text_lint::Dialect::{self, Noname, Older, Online, Rulebook};
use sgs_text_lint::{Finding, Known, Passage, RULES, lint, rule_named};

/// A rule, a text that breaks it alone, and the text put right. With `=`, that is what `--fix` makes of it.
const CASES: &str = include_str!("../src/rules/examples.txt");

fn findings(text: &str, dialect: Dialect, complete: bool) -> Vec<Finding> {
    let names = |names: &str| names.split(' ').map(String::from).collect();
    let known =
        Known {
            cards: names("杀 闪 桃 闪电 决斗 过河拆桥"), skills: names("完杀 夜读"), complete, ..Known::default()
        };
    lint(&[Passage::plain(text)], &known, dialect)
}

fn broken(text: &str, dialect: Dialect) -> Vec<&'static str> {
    let mut ids: Vec<&str> = findings(text, dialect, false).iter().map(|finding| finding.rule.id).collect();
    ids.dedup();
    ids
}

fn fixed(text: &str) -> String {
    let mut text = text.to_string();
    for _ in 0..10 {
        if let Some((span, new)) = findings(&text, Online, false).into_iter().find_map(|finding| finding.fix) {
            text.replace_range(span.start as usize..span.end as usize, &new);
        }
    }
    text
}

#[test]
fn every_rule_tells_wrong_from_right() {
    let mut failures = Vec::new();
    for case in CASES.trim().lines() {
        let [id, wrong, how, right] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let found = (broken(wrong, Online), broken(right, Online), fixed(wrong));
        if found != (vec![id], vec![], if how == "=" { right } else { wrong }.to_string()) {
            failures.push(format!("{case}: {found:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(RULES.iter().all(|rule| rule.example().is_some()));
}

#[test]
fn each_dialect_has_its_own_habits() {
    for (text, at_home) in [
        ("每当你翻面后，你可以失去一点体力上限。", &[Older][..]),
        ("阶段技。你可以翻面。", &[Older]),
        ("回合结束阶段，你可以翻面。", &[Older]),
        ("锁定技。你的攻击范围+1。", &[Older, Noname]),
        ("你视为拥有【夜读】。", &[Rulebook]),
        ("你视为拥有〖夜读〗。", &[Rulebook, Noname]),
        ("你可获得1枚「薪」标记。", &[Rulebook, Noname]),
        ("你可以重铸非延时类锦囊牌。", &[Rulebook, Older]),
        ("你可以将一张牌当作【杀】使用。", &[Rulebook, Older, Noname]),
        ("①你可以翻面。②锁定技，你的攻击范围+1。", &[Online, Rulebook, Older, Noname]),
    ] {
        for dialect in [Online, Rulebook, Older, Noname] {
            assert_eq!(broken(text, dialect).is_empty(), at_home.contains(&dialect), "{text} in {dialect:?}");
        }
    }
}

#[test]
fn nothing_matches_inside_a_name_or_a_longer_word() {
    for text in
        ["杀死你的角色弃置所有红桃牌。", "你视为拥有“如果玩家”。", "你的第二张【闪电】对你可见。", "你不受完杀的影响。"]
    {
        assert_eq!(broken(text, Online), [""; 0], "{text}");
    }
}

#[test]
fn a_repair_is_withheld_where_it_would_change_the_sense() {
    for text in [
        "只要是红色牌，你就可以重铸之。",
        "你每损失1点体力，攻击范围便+1。",
        "你可以重铸1至2张牌。",
        "你可以失去二十点体力。",
        "你可以视为使用一张伤害+1的【决斗】。",
        "若你的攻击范围为1、手牌上限为2、体力值为3，你可以翻面。",
        "你可以说出一个牌的花色。",
        "你可以弃置2D6张牌。",
        "你可以选择一项：①.翻面；②.摸一张牌。",
        "你可以舍弃你的势力。",
        "玩家的结束阶段，玩家可以摸一张牌。",
        "你可以摸一张牌（出自《我的最多一张杀》）。",
        "你可以令一名角色的体力上限减1。",
        "当你受到伤害后，我可以摸一张牌。",
        "你可以获得一个其他角色拥有的技能。",
        "你可以获得一个【桃】的效果。",
        "你可以使用【红心草花酥】。",
        "当成为【杀】的目标后，你可以摸一张牌。",
        "游戏开始阶段，你可以摸一张牌。",
        "你可以对失去体力最多的角色造成1点业火伤害。",
        "你可以失去1点体力上限和所有技能。",
        "你可以令两名角色进行决斗。",
        "你可以将一名角色当杀手。",
        "锁定技失效的角色不能摸牌。",
        "你摸X张牌（X取值于[1,5]）。",
        "你可以令“薪”无效。",
        "你可以失去1点血怒。",
        "你的手牌数不大于等于体力值。",
        "你可以选择一项：",
        "你可以摸一张牌。其实我觉得玩家摸2张也行吧",
    ] {
        assert_eq!(fixed(text), text);
    }
    assert_eq!(fixed("你跳过下回合开始阶段。"), "你跳过下回合准备阶段。");
}

#[test]
fn a_text_that_is_right_in_a_less_common_way_gets_no_finding() {
    for text in [
        "结束阶段，你可以摸X张牌（若你没有手牌，X为3，否则X为1）。",
        "出牌阶段限一次，你可以失去X点体力，然后摸X张牌。",
        "你可以记你的手牌数为X，然后摸X张牌。",
        "当你翻面后你可以摸两张牌，然后弃置一张牌。",
        "锁定技，你的出牌时间加倍。",
        "你可以令距离2以内的一名角色翻面。",
        "锁定技，当你使用【杀】指定目标后，于此【杀】结算结束前，其防具失效。",
        "你可以跳过摸牌阶段，令一名角色翻面。",
        "锁定技，你的防御距离+1。",
        "你可以令一名角色弃置其其他手牌。",
        "你可以获得与你弃置的牌的牌名相同的牌。",
    ] {
        assert_eq!(broken(text, Online), [""; 0], "{text}");
    }
}

#[test]
fn an_unknown_name_is_an_error_only_where_every_name_is_known() {
    for text in ["你不能成为【星落云散】的目标。", "你可以移去一张“薪”。"] {
        let is_error = |complete| findings(text, Online, complete).iter().any(|found| found.diagnostic.is_error());
        assert_eq!((is_error(false), is_error(true)), (false, true), "{text}");
    }
}

#[test]
fn a_rule_is_named_by_its_number_or_its_code() {
    for name in ["S31", "s31", "trigger_opening", "text::trigger_opening"] {
        assert_eq!(rule_named(name).map(|rule| rule.id), Some("S31"));
    }
    assert!(rule_named("W31").is_none());
}

#[test]
fn scraps_of_text_get_findings_that_lie_inside_them() {
    let scraps: Vec<char> = CASES.chars().chain("🂠é<b>\"'&;□".chars()).collect();
    for start in (0..scraps.len()).step_by(3) {
        let stride = 1 + start % 2 * 6;
        let text: String = scraps.iter().cycle().skip(start).step_by(stride).take(1 + start % 17).collect();
        for span in findings(&text, Online, true).iter().filter_map(|finding| finding.diagnostic.span) {
            assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text}");
        }
    }
    assert_eq!(broken(&"你摸".repeat(50_000), Online), ["W43"]);
}

#[test]
fn a_duration_counts_only_where_it_governs_the_effect() {
    for (text, is_bounded) in [
        ("准备阶段，你可以翻面，本回合你的攻击范围+1，且你的手牌上限+1。", true),
        ("准备阶段，你可以令一名角色不能使用【桃】，直到你的下回合开始。", true),
        ("准备阶段，你可以令一名角色的非锁定技失效至回合结束。", true),
        ("准备阶段，你可以令一名角色的防具无效到你的下回合开始。", true),
        ("准备阶段，你可以令一名角色的技能失效并将手牌摸至四张。", false),
        ("准备阶段，你可以于本回合选择一项：1.攻击范围+1；2.手牌上限+1。", true),
        ("准备阶段，你可以选择一项：1.本回合攻击范围+1；2.手牌上限+1。", false),
        ("结束阶段，若你本回合未使用过牌，你可以令你的手牌上限+1。", false),
        ("每轮限一次，当你于回合内受到伤害后，若你已受伤，你可以令一名角色手牌上限+1。", false),
        ("准备阶段，你可以令你的手牌上限+1，然后本回合你不能使用【杀】。", false),
        ("准备阶段，你可以翻面。若如此做，你的手牌上限+1。", false),
    ] {
        assert_eq!(!broken(text, Online).contains(&"W33"), is_bounded, "{text}");
    }
}

#[test]
fn other_ways_of_typing_a_text_get_the_same_findings() {
    let wide = |text: &str| -> String {
        text.chars()
            .map(|c| {
                if c.is_ascii_alphanumeric() || "+-".contains(c) {
                    char::from_u32(c as u32 + 0xFEE0).unwrap()
                } else {
                    c
                }
            })
            .collect()
    };
    for text in CASES.lines().flat_map(|case| case.split(' ').skip(1).step_by(2)) {
        let traditional = hanconv::s2t(text).replace("回覆", "回復");
        let cornered = traditional.replace('“', "「").replace('”', "」");
        let spaced = text.replace("1点", " 1 点").replace("2点", "\u{A0}2\u{3000}点").replace("角色", "角\u{200B}色");
        for typed in [traditional, cornered, wide(text), format!("“{text}”"), spaced] {
            assert_eq!(broken(&typed, Online), broken(text, Online), "{typed}");
        }
    }
}

#[test]
fn a_repair_is_in_the_script_of_its_text() {
    assert_eq!(
        fixed("每當你受到傷害後,你可以棄掉２張牌，恢復1點生命，視為使用決鬥"),
        "當你受到傷害後，你可以棄置兩張牌，回復1點體力，視為使用【決鬥】。"
    );
}
