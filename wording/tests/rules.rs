//! Each rule and each dialect, on texts that break it and texts that do not.

use sgs_wording::Dialect::{self, Noname, Older, Online, Rulebook};
use sgs_wording::{Finding, Known, Passage, RULES, lint, rule_named};

/// A rule, a text that breaks it alone, and the text put right. With `=`, that is what `--fix` makes of it.
const CASES: &str = "
W1 你的攻击范围+2，锁定技。 ~ 锁定技，你的攻击范围+2。
W1 锁定技你的攻击范围+2。 = 锁定技，你的攻击范围+2。
W2 限定技，主公技，出牌阶段，你可以摸四张牌。 = 主公技，限定技，出牌阶段，你可以摸四张牌。
W3 觉醒技，锁定技，结束阶段，若你没有手牌，你摸三张牌。 = 觉醒技，结束阶段，若你没有手牌，你摸三张牌。
W3 觉醒技，你摸三张牌。 ~ 觉醒技，结束阶段，若你没有手牌，你摸三张牌。
W4 锁定技，当你翻面后，你可以摸一张牌。 ~ 锁定技，当你翻面后，你摸一张牌，然后你可以弃置一张牌。
W5 准备阶段，你摸一张牌。 ~ 准备阶段，你可以摸一张牌。
W6 你可以将一张桃当杀使用。 = 你可以将一张【桃】当【杀】使用。
W6 你可以重铸[决斗]或【基本牌】。 = 你可以重铸【决斗】或基本牌。
W6 你可以视为使用“决斗”。 = 你可以视为使用【决斗】。
E7 你不能成为【过河折桥】的目标。 ~ 你不能成为【过河拆桥】的目标。
E7 你不能成为【过河】的目标。 ~ 你不能成为【星落云散】的目标。
S8 你视为拥有【完杀】。 = 你视为拥有“完杀”。
E9 你可以移去一张“薪”，摸两张牌。 ~ 你可以将一张牌置于武将牌上，称为“薪”。你可以移去一张“薪”，摸两张牌。
W10 你可以令两个角色各摸一个牌。 = 你可以令两名角色各摸一张牌。
W10 你可以令一个手牌数最少的角色翻面。 ~ 你可以令一名手牌数最少的角色弃置一张伤害锦囊牌。
W11 你可以将一张黑色牌当【桃】打出。 ~ 你可以将一张黑色牌当【桃】使用。
E12 当你出【闪】后，你可以摸一张牌。 ~ 当你打出【闪】后，你可以摸一张牌。
W13 你可以丢掉一张手牌。 = 你可以弃置一张手牌。
W13 你可以弃置牌堆底的一张牌。 ~ 你可以将牌堆底的一张牌置入弃牌堆。
W14 你可以摸伤害来源的一张牌。 ~ 你可以获得伤害来源的一张牌。
W15 你可以将一名角色的一张手牌交给主公。 ~ 你可以令一名角色将一张手牌交给主公。
W16 你可以查看牌堆底的牌。 = 你可以观看牌堆底的牌。
E17 你可以失去2点火焰伤害。 ~ 你可以受到伤害并失去2点体力。
W18 你可以恢复2点生命。 = 你可以回复2点体力。
W19 你可以失去2点体力上限。 = 你可以减2点体力上限。
W20 你可以失去2点体力值。 = 你可以失去2点体力。
W21 其它玩家不能获得你的牌。 = 其他角色不能获得你的牌。
W22 我的攻击范围+2。 = 你的攻击范围+2。
W22 你可以令其翻面。 ~ 你可以令一名角色摸一张牌，然后其翻面。
W23 你可以令3名角色各弃置二张牌。 = 你可以令三名角色各弃置两张牌。
W24 你可以失去两点体力，本回合攻击范围加三。 = 你可以失去2点体力，本回合攻击范围+3。
E25 你的攻击范围+X。 ~ 你的攻击范围+X（X为你的手牌数）。
E25 你的攻击范围+1（Y为你的手牌数）。 ~ 你的攻击范围+Y。（Y为你的手牌数）
E25 你可以将手牌上限改为X。 ~ 若你拥有“夜读”，将其描述中的X改为2。
W26 你可以重铸最多三张牌。 = 你可以重铸至多三张牌。
W26 你可以重铸三张以下的牌。 ~ 你可以重铸至多三张牌。
W27 你可以重铸一半的手牌。 ~ 你可以重铸一半的手牌（向上取整）。
W27 你可以弃置一张牌，摸等量的牌。 ~ 你可以弃置任意张牌，摸等量的牌。
S28 出牌阶段，你可以翻面。每阶段限一次。 ~ 出牌阶段限一次，你可以翻面。
E29 限一次，你可以翻面。 ~ 每轮限一次，你可以翻面。
S30 回合开始阶段，你可以翻面。 = 准备阶段，你可以翻面。
S31 每当你死亡时，你可以令一名角色翻面。 = 当你死亡时，你可以令一名角色翻面。
E32 当你翻面，你可以摸一张牌。 ~ 当你翻面后，你可以摸一张牌。
E32 当你造成伤害后，你可以弃置一张牌令此伤害+1。 ~ 当你造成伤害时，你可以弃置一张牌令此伤害+1。
E32 出牌阶段结束，你可以摸一张牌。 ~ 出牌阶段结束时，你可以摸一张牌。
W33 准备阶段，你可以令你的手牌上限+3。 ~ 准备阶段，你可以令你本回合的手牌上限+3。
W34 锁定技，你的距离+1。 ~ 锁定技，其他角色计算与你的距离+1。
S35 你可以把两张牌当成【决斗】用。 = 你可以将两张牌当【决斗】使用。
S36 如果有角色阵亡，你的攻击范围+1。 = 若有角色死亡，你的攻击范围+1。
S37 你的草花牌视为红心牌。 = 你的梅花牌视为红桃牌。
S37 你可以将方片牌交给有方块牌的角色。 = 你可以将方片牌交给有方片牌的角色。
E38 你可以重铸颜色为梅花的牌。 ~ 你可以重铸花色为梅花的牌。
W39 当你受到伤害时，你可以取消此伤害。 ~ 当你受到伤害时，你可以防止此伤害。
W40 你可以拼点，若你输，你翻面。 ~ 你可以拼点，若你没赢，你翻面。
W41 你可以令一名角色须打出一张【闪】，否则其翻面。 ~ 你可以令一名角色需打出一张【闪】，否则其翻面。
W42 你可以选择一项：1.翻面，2.摸一张牌。 = 你可以选择一项：1.翻面；2.摸一张牌。
W42 你可以选择一项：1.翻面；4.摸一张牌。 ~ 你可以选择一项：1.翻面；2.摸一张牌。
W43 锁定技,你的的攻击范围+X(X为你的手牌数) = 锁定技，你的攻击范围+X（X为你的手牌数）。
W43 你可以重铸一张牌（每轮限一次。 ~ 你可以重铸一张牌（每轮限一次）。
W43 你视为拥有“完杀” = 你视为拥有“完杀”。
";

fn findings(text: &str, dialect: Dialect, complete: bool) -> Vec<Finding> {
    let names = |names: &str| names.split(' ').map(String::from).collect();
    let known =
        Known { cards: names("杀 闪 桃 闪电 决斗 过河拆桥"), skills: names("完杀 夜读"), complete };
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
    assert!(RULES.iter().all(|rule| CASES.contains(&format!("\n{} ", rule.id))));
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
    ] {
        assert_eq!(fixed(text), text);
    }
    assert_eq!(fixed("你跳过下回合开始阶段。"), "你跳过下回合准备阶段。");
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
