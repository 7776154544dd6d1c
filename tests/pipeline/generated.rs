//! The general wordings of `text gen`. The shipped packs' texts are a snapshot in `texts`.

use sgs_text_rules::TextRules;

use crate::{clean, lone_file};

/// The Chinese for a skill with these clauses, or else the code that was refused.
fn written(clauses: &str) -> Result<String, String> {
    let source = format!("mark 力\npile 粮\nskill 试 {{ {clauses} }}\n");
    let project = lone_file("a.sgs", &source);
    let (id, _) = clean(&project).skills.entries().find(|(_, skill)| skill.name == "试").unwrap();
    let text = TextRules::of(&project.compilation).unwrap().write(id);
    text.map(|text| text.zh).map_err(|span| source[span.start as usize..span.end as usize].into())
}

fn are_worded(cases: &[(&str, &str)]) {
    for &(clauses, text) in cases {
        assert_eq!(written(clauses).as_deref(), Ok(text));
    }
}

#[test]
fn any_test_can_narrow_a_character_a_card_or_a_history() {
    are_worded(&[
        (
            "action once per phase { let top = judge(self).rank; this turn {
            modify reach(self, 杀) = unlimited if card.rank < top } }",
            "出牌阶段限一次，你可以判定，然后本回合你使用点数小于判定牌的点数的【杀】无距离限制。",
        ),
        (
            "may at end_phase(self) { damage(self, 1 other where not chained and hand.count > hp, 1) }",
            "结束阶段，你可以对一名不处于连环状态且手牌数大于其体力值的其他角色造成1点伤害。",
        ),
        (
            "may at end_phase(self) { draw(self, uses(this turn).count(user is self and card is red)) }",
            "结束阶段，你可以摸X张牌（X为你本回合使用红色牌的次数）。",
        ),
        (
            "may at end_phase(self) if not damages(this round).any(target is self and nature == 火焰) {
            draw(self, 1) }",
            "结束阶段，若你本轮未受到过火焰伤害，你可以摸一张牌。",
        ),
    ]);
}

#[test]
fn numbers_and_memories_say_what_they_are_and_when_they_are_read() {
    are_worded(&[
        (
            "action { let had = self.hand.count; discard(self, self.hand); draw(self, had + 1) }",
            "出牌阶段，你可以弃置所有手牌，然后摸X张牌（X为发动此技能时你的手牌数+1）。",
        ),
        (
            "may at end_phase(self) { draw(self, (self.hp + self.力) * self.粮.count) }",
            "结束阶段，你可以摸Y张牌（X为你的体力值加你的“力”数，Y为X乘你的“粮”数）。",
        ),
        (
            "memory rested: bool per round; action if not rested { rested = true; recover(self, 1) }",
            "出牌阶段，若你不处于“试”状态，你可以进入“试”状态，然后回复1点体力（“试”状态于每轮结束时清除）。",
        ),
        (
            "action self.lost_hp times per phase { recast(self, 1 hand) }",
            "出牌阶段限X次，你可以重铸一张手牌（X为你已损失的体力值）。",
        ),
        (
            "may after using(self) if nth_time(this turn) == 2 { draw(self, card.name_length) }",
            "当你每回合第二次使用的牌结算后，你可以摸X张牌（X为此牌的牌名字数）。",
        ),
    ]);
}

#[test]
fn loops_and_options_say_what_is_repeated_and_who_chooses() {
    are_worded(&[
        (
            "action { while self.hp > 1 { lose_hp(self, 1); draw(self, 2) } }",
            "出牌阶段，你可以重复以下流程，直到你的体力值不大于1：你失去1点体力，然后摸两张牌。",
        ),
        (
            "may after damaged(self) { choose 1..2 of where it <= self.hp { draw(self, 1) } or {
            recover(self, 1) } or { gain_armour(self, 1) } }",
            "当你受到伤害后，你可以选择序号不大于你的体力值的至多两项：1.摸一张牌；2.回复1点体力；3.获得1点护甲。",
        ),
        (
            "action { var n = 0; for who in others { if who.wounded { n += 1 } }; draw(self, n) }",
            "出牌阶段，你可以依次对所有其他角色执行：若其已受伤，“试”值+1。然后你摸X张牌（X为“试”值）。",
        ),
        (
            "at turn_end(self) { for who in others where hand.count > self.hand.count { discard(who, 1 card);
            lose_hp(who, 1); draw(self, 1) } }",
            "回合结束时，依次对所有手牌数大于你的其他角色执行：其弃置一张牌，其失去1点体力，然后你摸一张牌。",
        ),
        (
            "action once per phase { pick foe: other; foe picks victim: other; damage(self, victim, 1) }",
            "出牌阶段限一次，你可以选择一名其他角色，令其选择一名除其以外的角色，然后你对后者造成1点伤害。",
        ),
        (
            "action by other once per phase { give(actor, 1 card, self); self may { draw(actor, 2) } else {
            lose_hp(self, 1) } }",
            "其他角色的出牌阶段限一次，其可以将一张牌交给你，然后你可以令其摸两张牌；否则你失去1点体力。",
        ),
    ]);
}

#[test]
fn lasting_rules_say_whom_and_what_they_are_for() {
    are_worded(&[
        (
            "may at end_phase(self) { pick foe: other; during next_turn(foe) { only use(foe, red) } }",
            "结束阶段，你可以选择一名其他角色，然后其下个回合内，其不能使用非红色牌。",
        ),
        (
            "convert 1 hand as 杀 to use { rider(any_distance: true); during using_thus {
            after dealing(self) quietly { draw(self, 1) } } }",
            "你可以将一张手牌当【杀】使用，此牌无距离限制，若如此做，当你因以此法使用的牌造成伤害后，你摸一张牌。",
        ),
        (
            "may after targeting(self, 杀) { draw(self, 1); afterwards { if damage_by(use).empty {
            lose_hp(self, 1) } } }",
            "当你使用【杀】指定目标后，你可以摸一张牌，若如此做，当此【杀】结算后，若此【杀】未造成过伤害，你失去1点体力。",
        ),
        (
            "has 马术 for other; may when dealing(self) if target.hand.count >= self.hand.count or target.equipped.count >= 2 { amount += 1 }",
            "其他角色拥有“马术”。当你造成伤害时，若受伤角色的手牌数不小于你或其装备区里的牌数不小于2，你可以令此伤害+1。",
        ),
    ]);
}

#[test]
fn what_has_no_true_wording_is_refused() {
    assert_eq!(written("action { debate(self, players) }"), Err("debate(self, players)".into()));
    assert!(written("action { for who in others { if who.wounded { return } }; draw(self, 1) }").is_err());
}
