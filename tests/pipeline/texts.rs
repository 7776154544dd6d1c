//! Card text against behaviour, and text from behaviour.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sgs_compiler::Options;
use sgs_project::Project;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_text_rules::{Review, TextRules, Verdict};

use crate::{SHIPPED, clean, lone_file, root};

fn own_skills(project: &Project) -> Vec<(SkillId, &str)> {
    let program = clean(project);
    let own = program
        .skills
        .entries()
        .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin != SkillOrigin::Mode);
    own.map(|(id, skill)| (id, skill.name.as_str())).collect()
}

fn shipped(name: &str) -> SkillId {
    own_skills(&SHIPPED).into_iter().find(|skill| skill.1 == name).unwrap().0
}

fn codes(review: &Review) -> Vec<&str> {
    review.conflicts.iter().map(|conflict| conflict.code.trim_start_matches("text::mismatch::")).collect()
}

#[test]
fn no_shipped_or_cookbook_text_conflicts_with_its_code() {
    let cookbook = Project::open(sgs::disk::DISK, Some(&root().join("examples/cookbook")), Options::default()).unwrap();
    for project in [&*SHIPPED, &cookbook] {
        let text_rules = TextRules::of(&project.compilation).unwrap();
        for (id, name) in own_skills(project) {
            let review = text_rules.review(id).unwrap_or_else(|| panic!("{name} has no text"));
            assert!(review.conflicts.is_empty(), "{name}: {:#?}", review.conflicts);
        }
    }
}

#[test]
fn no_right_skill_conflicts_however_a_newcomer_codes_it() {
    let project = lone_file("a.sgs", include_str!("../rewordings/newcomers.sgs"));
    let text_rules = TextRules::of(&project.compilation).unwrap();
    for (id, name) in own_skills(&project) {
        let review = text_rules.review(id).unwrap();
        assert!(review.conflicts.is_empty(), "{name}: {:#?}", review.conflicts);
    }
}

#[test]
fn setting_a_number_that_the_text_adds_to_is_a_conflict() {
    let cases = [
        ("锁定技", "锁定技，你的手牌上限+2。", "modify hand_limit(self) = 2"),
        ("锁定技", "锁定技，当你造成伤害时，此伤害+1。", "when dealing(self) { amount = 1 }"),
        ("", "摸牌阶段，你可以多摸一张牌。", "may when drawing(self) { amount = 1 }"),
    ];
    for (tag, text, code) in cases {
        let found = |code: &str| {
            let project = lone_file("a.sgs", &format!("{tag} skill 持重 {{\n text \"{text}\"\n {code}\n}}\n"));
            let diagnostics = sgs_text_rules::check_texts(&project.compilation, None);
            diagnostics.iter().map(|diagnostic| diagnostic.code).collect::<Vec<_>>()
        };
        assert!(found(code).contains(&"text::mismatch::amount"), "{code}: {:?}", found(code));
        assert_eq!(found(&code.replace(" = ", " += ")), [""; 0], "{code}");
    }
}

#[test]
fn only_a_plain_conflict_is_an_error() {
    for (text, code, is_error) in [
        ("结束阶段，你可以摸两张牌。", "may at end_phase(self) { draw(self, 1) }", true),
        ("结束阶段，你可以摸一张牌。", "at end_phase(self) { draw(self, 1) }", true),
        ("结束阶段，你可以摸一张牌并回复1点体力。", "may at end_phase(self) { draw(self, 1) }", true),
        ("出牌阶段限一次，你可以摸一张牌。", "action { draw(self, 1) }", true),
        ("当你受到伤害时，你可以摸一张牌。", "may after damaged(self) { draw(self, 1) }", false),
        ("你可以将一张红色牌当【杀】使用或打出。", "convert 1 card where black as 杀", true),
        ("你可以将一张手牌当【杀】使用或打出。", "convert 1 card as 杀", false),
        ("你可以将一张牌当【杀】使用。", "convert 1 card as 杀", false),
        ("出牌阶段限一次，你可以摸一张牌。", "action once per turn { draw(self, 1) }", false),
        ("出牌阶段，你可以失去1点体力。", "action if self.hp > 1 { lose_hp(self, 1) }", false),
        ("结束阶段，你可以令一名角色摸一张牌。", "may at end_phase(self) { draw(1 other, 1) }", false),
        ("当你造成伤害后，你可以摸一张牌。", "may when dealing(self) { draw(self, 1) }", false),
    ] {
        let project = lone_file("a.sgs", &format!("skill 试 {{ text \"{text}\"  {code} }}"));
        let review = TextRules::of(&project.compilation).unwrap().review(own_skills(&project)[0].0).unwrap();
        assert_eq!((review.verdict(), review.fails()), (Verdict::Conflicts, is_error), "{text} {code}");
    }
}

#[test]
fn each_kind_of_changed_fact_is_a_conflict_of_that_kind() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    for (name, text, code) in [
        ("马术", "你计算与其他角色的距离-1。", "tag"),
        ("闭月", "结束阶段，你摸一张牌。", "optional"),
        ("空城", "锁定技，若你没有手牌，你不能成为【杀】的目标。", "detail"),
        ("制衡", "出牌阶段限两次，你可以弃置至少一张牌，然后摸等量的牌。", "limit"),
        ("苦肉", "出牌阶段限一次，你可以失去1点体力，然后摸两张牌。", "limit"),
        ("闭月", "准备阶段，你可以摸一张牌。", "timing"),
        ("反馈", "当你受到1点伤害后，你可以获得伤害来源的一张牌。", "timing"),
        ("行殇", "当你死亡时，你可以获得其所有牌。", "who"),
        (
            "挑衅",
            "出牌阶段限一次，你可以选择一名攻击范围内含有你的角色，除非其对你使用一张【杀】，否则其弃置一张牌。",
            "who",
        ),
        ("武圣", "你可以将一张红色手牌当【杀】使用或打出。", "zone"),
        ("国色", "你可以将一张红桃牌当【乐不思蜀】使用。", "detail"),
        ("据守", "结束阶段，你可以摸两张牌，然后翻面。", "amount"),
        ("据守", "结束阶段，你可以摸三张牌。", "effect"),
        ("飞影", "锁定技，你计算与其他角色的距离+1。", "who"),
        ("凿险", "觉醒技，准备阶段，若“田”多于三张，你减1点体力上限，然后获得“急袭”。", "comparison"),
        ("智迟", "锁定技，当你于回合外受到伤害后，本轮【杀】和普通锦囊牌对你无效。", "duration"),
        ("无中生有", "出牌阶段，对你使用。你摸三张牌。", "amount"),
        ("铁索连环", "出牌阶段，对一至两名角色使用。每名目标角色横置或重置。", "effect"),
        ("马术", "锁定技，其计算与其他角色的距离-1。", "who"),
        ("奇才", "锁定技，你打出锦囊牌无距离限制。", "effect"),
        ("仁王盾", "锁定技，红色【杀】对你无效。", "detail"),
        ("仁王盾", "锁定技，黑色牌或【杀】对你无效。", "detail"),
        ("南蛮入侵", "出牌阶段，对所有其他角色使用。你需打出一张【杀】，否则受到其造成的1点伤害。", "who"),
        ("据守", "結束階段，你可以摸２張牌，然後翻面。", "amount"),
    ] {
        let review = text_rules.review_text(shipped(name), text);
        assert!(codes(&review).contains(&code), "{text}: {:?}", codes(&review));
    }
}

#[test]
fn paraphrases_and_dialects_agree() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    for (name, text) in [
        ("闭月", "回合结束阶段开始时，你可摸1张牌。"),
        ("反馈", "每当你受到一次伤害后，你可以获得来源的一张牌。"),
        ("制衡", "出牌阶段，你可以弃置任意张牌，然后摸等量的牌。每阶段限一次。"),
        ("国色", "你可以将一张方块牌当作【乐不思蜀】使用。"),
        ("集智", "每当你使用一张非延时类锦囊时，你可以摸一张牌。"),
        ("反馈", "当一名角色对你造成伤害后，你可以获得其一张牌。"),
        ("英姿", "摸牌阶段，你可以额外摸一张牌。"),
        ("马术", "锁定技。你至其他角色的距离-1。"),
        ("凿险", "觉醒技，准备阶段开始时，若“田”的数量大于2，你失去1点体力上限，然后获得技能〖急袭〗。"),
        ("凿险", "觉醒技，准备阶段，若你有至少三张“田”，你减1点体力上限并获得【急袭】。"),
        ("空城", "锁定技，若你的手牌数为0，你不能被选择为【杀】或【决斗】的目标。"),
        (
            "雷击",
            "每当你使用或打出一张【闪】时，你可以令任意一名角色进行判定，若判定结果为♠，你对该角色造成2点雷属性伤害。",
        ),
        ("咆哮", "出牌阶段，你可以使用任意数量的【杀】。"),
        ("魂姿", "觉醒技，回合开始阶段，若你的体力为1，你须减1点体力上限，并获得技能“英姿”和“英魂”。"),
    ] {
        let review = text_rules.review_text(shipped(name), text);
        assert_eq!(review.verdict(), Verdict::Agrees, "{text}: {:?} {:?}", review.conflicts, review.unread);
    }
}

#[test]
fn a_dialect_that_is_only_partly_read_has_no_conflict() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    for (name, text) in [
        ("制衡", "阶段技。你可以弃置任意数量的牌，然后摸等量的牌。"),
        ("青囊", "出牌阶段，你可以弃置一张手牌，令一名已受伤的角色回复1点体力。每回合限一次。"),
        ("青囊", "出牌阶段限一次，你可弃置一张手牌▶一名已受伤的角色回复1点体力。"),
    ] {
        assert_eq!(codes(&text_rules.review_text(shipped(name), text)), [""; 0], "{text}");
    }
}

#[test]
fn no_rewording_conflicts() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    for (name, text) in include_str!("../rewordings/tuned.tsv").lines().skip(1).filter_map(|line| line.split_once('\t'))
    {
        let review = text_rules.review_text(shipped(name), text);
        assert!(review.conflicts.is_empty(), "{text}: {:?}", codes(&review));
    }
}

#[test]
fn every_shipped_text_has_the_same_review_in_traditional_characters() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    for (id, name) in own_skills(&SHIPPED) {
        let text = hanconv::s2t(text_rules.text(id).unwrap())
            .replace("回覆", "回復")
            .replace('“', "「")
            .replace('”', "」")
            .replace('1', "１");
        let [usual, typed] = [text_rules.review(id).unwrap(), text_rules.review_text(id, &text)];
        assert_eq!((typed.verdict(), typed.unread.len()), (usual.verdict(), usual.unread.len()), "{name}: {text}");
        assert!(typed.unread.iter().all(|phrase| text.contains(phrase)), "{text}: {:?}", typed.unread);
    }
}

#[test]
fn names_in_traditional_characters_are_those_of_the_text() {
    let source = r#"鎖定技 skill 積糧 {
        text "锁定技，当你受到伤害后，你获得1枚“粮”标记，然后获得“观星”。"
        mark 糧
        after damaged(self) { 糧 += 1; gain_skill(self, 觀星) }
    }"#;
    let project = lone_file("a.sgs", source);
    let review = TextRules::of(&project.compilation).unwrap().review(own_skills(&project)[0].0).unwrap();
    assert_eq!(review.verdict(), Verdict::Agrees, "{review:?}");
}

#[test]
fn a_text_too_long_to_be_a_skills_is_left_unchecked() {
    let text = "结束阶段，你可以摸三张牌。".repeat(20_000);
    let review = TextRules::of(&SHIPPED.compilation).unwrap().review_text(shipped("闭月"), &text);
    assert_eq!((review.verdict(), review.unread), (Verdict::PartlyUnchecked, vec![text]));
}

#[test]
fn a_phrase_that_is_not_understood_is_listed_and_never_agrees() {
    let review = TextRules::of(&SHIPPED.compilation)
        .unwrap()
        .review_text(shipped("闭月"), "结束阶段，若月色皎洁，你可以摸一张牌。");
    assert_eq!((review.verdict(), review.unread), (Verdict::PartlyUnchecked, vec!["若月色皎洁".to_string()]));
}

#[test]
fn code_that_the_text_omits_is_pointed_at() {
    let source =
        r#"skill 试 { text "结束阶段，你可以摸一张牌。"  may at end_phase(self) { draw(self, 1); lose_hp(self, 1) } }"#;
    let project = lone_file("a.sgs", source);
    let review = TextRules::of(&project.compilation).unwrap().review(own_skills(&project)[0].0).unwrap();
    let [conflict] = &review.conflicts[..] else { panic!("{:#?}", review.conflicts) };
    let at = |span: sgs_diagnostic::Span| &source[span.start as usize..span.end as usize];
    assert_eq!(
        (at(conflict.span.unwrap()), at(conflict.related[0].0)),
        ("结束阶段，你可以摸一张牌。", "lose_hp(self, 1)")
    );
}

#[test]
fn a_recursive_function_is_followed_only_so_far() {
    let source = r#"proc 再摸(who: player) { draw(who, 1); if who.hand.count < 3 { 再摸(who); 再摸(who) } }
        skill 试 { text "结束阶段，你可以摸一张牌。"  may at end_phase(self) { 再摸(self) } }"#;
    let project = lone_file("a.sgs", source);
    let review = TextRules::of(&project.compilation).unwrap().review(own_skills(&project)[0].0).unwrap();
    assert_eq!(codes(&review), ["detail"]);
}

#[test]
fn generated_texts() {
    let text_rules = TextRules::of(&SHIPPED.compilation).unwrap();
    let line = |(id, name)| {
        let text = text_rules.write(id).unwrap_or_else(|_| panic!("{name} is too intricate"));
        format!("{name}\n  {}\n  {}\n", text.zh, text.en)
    };
    insta::assert_snapshot!(own_skills(&SHIPPED).into_iter().map(line).collect::<String>());
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_unread_is_always_a_part_of_the_text(pieces in prop::collection::vec((0..195_usize, 0..60_usize, 1..9_usize), 1..8)) {
        static MEANINGS: std::sync::LazyLock<TextRules> = std::sync::LazyLock::new(|| TextRules::of(&SHIPPED.compilation).unwrap());
        let skills = own_skills(&SHIPPED);
        let piece = |&(skill, start, length): &(usize, usize, usize)| {
            let text = MEANINGS.text(skills[skill % skills.len()].0).unwrap();
            text.chars().cycle().skip(start).take(length).collect::<String>()
        };
        let text: String = pieces.iter().map(piece).collect();
        let review = MEANINGS.review_text(skills[pieces[0].0 % skills.len()].0, &text);
        prop_assert!(review.unread.iter().all(|phrase| !phrase.is_empty() && text.contains(phrase)), "{:?}", review.unread);
    }
}
