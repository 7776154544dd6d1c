//! Which differences between a text and its code are conflicts, and which ways of coding a text agree with it.

use sgs_text_rules::{Review, TextRules, Verdict};

use crate::lone_file;

const SHARED: &str = "mark 锐\ntag 利器\ncard 竹剑 { equipment 武器  range 2  tags 利器 }\n";

/// Each case is a text and the clauses of a skill.
fn reviews(cases: &[(&str, &str)]) -> Vec<Review> {
    let skill = |(at, (text, code)): (usize, &(&str, &str))| {
        let tag = if text.starts_with("锁定技") { "锁定技 " } else { "" };
        format!("{tag}skill 试{at} {{\n text \"{text}\"\n {code}\n}}\n")
    };
    let project = lone_file("a.sgs", &(SHARED.to_string() + &cases.iter().enumerate().map(skill).collect::<String>()));
    let text_rules =
        TextRules::of(&project.compilation).unwrap_or_else(|| panic!("{:#?}", project.compilation.diagnostics));
    let review = |at: usize| {
        let (id, _) = text_rules.program().skills.entries().find(|(_, skill)| skill.name == format!("试{at}")).unwrap();
        text_rules.review(id).unwrap()
    };
    (0..cases.len()).map(review).collect()
}

fn all_have(verdicts: &[Verdict], cases: &[(&str, &str)]) {
    let wrong = cases.iter().zip(reviews(cases)).filter(|(_, review)| !verdicts.contains(&review.verdict()));
    let wrong: Vec<String> = wrong.map(|(case, review)| format!("{:?}: {case:?}", review.verdict())).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The third of each case is the code of its conflict.
fn each_is_one_conflict(cases: &[(&str, &str, &str)]) {
    let pairs: Vec<(&str, &str)> = cases.iter().map(|&(text, code, _)| (text, code)).collect();
    for (case, review) in cases.iter().zip(reviews(&pairs)) {
        let codes = review.conflicts.iter().map(|conflict| conflict.code.trim_start_matches("text::mismatch::"));
        assert_eq!(codes.collect::<Vec<_>>(), [case.2], "{case:?}");
    }
}

#[rustfmt::skip]
#[test]
fn the_same_meaning_agrees_however_it_is_coded() {
    all_have(&[Verdict::Agrees], &[
        ("结束阶段，你可以回复1点体力，若你没有手牌则摸X张牌（X为你的体力上限）。",
            "may at end_phase(self) { recover(self, 1); if self.hand.count == 0 { draw(self, self.max_hp) } }"),
        ("出牌阶段限一次，你可以弃置三张牌，若你未弃置装备牌，你摸两张牌。",
            "action once per phase { cost let gone = discard(self, 3 cards); if not gone.any(equipment) { draw(self, 2) } }"),
        ("出牌阶段限一次，你可以令一名其他角色本回合只能使用黑色牌。",
            "action once per phase { pick rival: other; this turn { forbid use(rival, not black) } }"),
        ("当你使用【杀】指定目标后，你可以令此牌造成伤害+2。", "may after targeting(self, 杀) { bonus += 2 }"),
        ("当你造成伤害时，你可以防止之，然后伤害来源回复1点体力。", "may when dealing(self) { prevent(); recover(self, 1) }"),
        ("出牌阶段限一次，你选择一名角色，令其摸两张牌。", "action once per phase { pick friend: player; draw(friend, 2) }"),
        ("出牌阶段限一次，你可以失去1点体力或弃置两张牌，然后摸三张牌。",
            "limit once per phase\n action { lose_hp(self, 1); draw(self, 3) }\n action { discard(self, 2 cards); draw(self, 3) }"),
        ("每回合限一次，当你受到伤害后，你可以摸一张牌。",
            "memory done: bool per turn\n may after damaged(self) if not done { done = true; draw(self, 1) }"),
        ("锁定技，摸牌阶段，你多摸一张牌。", "modify draw_count(self) += 1"),
        ("锁定技，摸牌阶段，你多摸一张牌。", "when drawing(self) { amount += 1 }"),
        ("锁定技，【决斗】和【火攻】对你无效。", "forbid effect(self, 决斗)\n forbid effect(self, 火攻)"),
        ("结束阶段，你可以选择一名其他角色，你与其各回复1点体力。",
            "may at end_phase(self) { pick friend: other; for who in [self, friend] { recover(who, 1) } }"),
        ("出牌阶段开始时，你可以摸两张牌，这些牌本回合不计入手牌上限。",
            "may at play_phase(self) { draw(self, 2) }\n forbid counting(self) if card in drawn_thus(this turn)"),
        ("当你造成伤害后，你可以令受伤角色本回合非锁定技失效。", "may after dealing(self) { suppress_optional(target) }"),
        ("当你回复体力后，你须弃置一张手牌。", "after recovering(self) { discard(self, 1 hand) }"),
        ("你可以将一张梅花手牌当【酒】使用。", "convert 1 hand where ♣ as 酒"),
        ("当你造成或受到伤害后，你可以弃置对方一张牌。",
            "may after dealing(self) or after damaged(self) { let foe = other_party(event); require foe exists; discard(self, 1 of foe.cards) }"),
        ("结束阶段，你可以摸三张牌，若这些牌颜色不同，你翻面。",
            "may at end_phase(self) { if draw(self, 3).colour_count >= 2 { turn_over(self) } }"),
        ("结束阶段，你可以令一名其他角色回复1点体力，其下回合开始时，其摸一张牌。",
            "may at end_phase(self) { pick friend: other; recover(friend, 1); during next_turn(friend) { at turn_start(friend) { draw(friend, 1) } } }"),
    ]);
}

#[rustfmt::skip]
#[test]
fn another_road_is_no_conflict() {
    all_have(&[Verdict::Agrees, Verdict::PartlyUnchecked], &[
        ("当你使用一张颜色与前一张相同的牌后，你可以回复1点体力。",
            "may after using(self) if uses(this game).map(card).reversed.drop(1).first is (colour == card.colour) { recover(self, 1) }"),
        ("锁定技，当其他角色于出牌阶段弃牌后，你摸等量张牌。",
            "after moving(other, discarded) if current_phase == play_phase { draw(self, cards.count) }"),
        ("结束阶段，你可以将一张“利器”置于你的装备区。", "may at end_phase(self) { put_equipment(self, create(竹剑)) }"),
        ("准备阶段，你可以选择一名角色，其下次受到【决斗】的伤害+1。",
            "may at start_phase(self) { pick rival: player; this game { when damaged(rival, 决斗) once { amount += 1 } } }"),
        ("出牌阶段结束后，你可以摸两张牌。", "may after play_phase(self) { draw(self, 2) }"),
        ("当一张基本牌指定多个目标后，你可以摸两张牌。",
            "may after targeting(anyone, basic) if first and use.targets.count > 1 { draw(self, 2) }"),
        ("锁定技，当你使用牌时，若目标角色均与你势力相同，你回复1点体力。",
            "when using(self) if targets.all(kingdom == self.kingdom) { recover(self, 1) }"),
        ("结束阶段，若月色皎洁，你可以摸一张牌。", "may at end_phase(self) if self.wounded { draw(self, 1) }"),
        ("出牌阶段限一次，你可以对月长啸。", "action once per phase { lose_hp(self, 1); draw(self, 3) }"),
        ("锁定技，女性角色对你造成的伤害+1。", "when damaged(self) if source exists and source is female { amount += 1 }"),
        ("结束阶段，你可以摸一张牌，然后与众人痛饮并回复1点体力。",
            "may at end_phase(self) { draw(self, 1); turn_over(self); recover(self, 1) }"),
        ("结束阶段，你可以把两张红色手牌悄悄弃置。", "may at end_phase(self) { discard(self, 2 hand where red) }"),
        ("锁定技，准备阶段，你摸两张牌。", "at start_phase(self) { draw(self, 1); draw(self, 1) }"),
        ("结束阶段，你可以摸两张牌，然后弃置任意张牌。", "may at end_phase(self) { draw(self, 2); may { discard(self, 1.. cards) } }"),
    ]);
}

#[rustfmt::skip]
#[test]
fn an_unread_clause_costs_only_itself() {
    each_is_one_conflict(&[
        ("准备阶段，你可以对月长啸。", "may at end_phase(self) { turn_over(self) }", "timing"),
        ("当你受到伤害后，你可以对月长啸。", "may after damaged(anyone) { turn_over(self) }", "who"),
        ("出牌阶段限一次，你可以对月长啸。", "action 2 times per phase { turn_over(self) }", "limit"),
        ("结束阶段，你可以摸一张牌，然后对月长啸。", "at end_phase(self) { draw(self, 1); turn_over(self) }", "optional"),
        ("结束阶段，若月色皎洁，你可以弃置一张手牌。", "may at end_phase(self) if self.wounded { discard(self, 1 card) }", "zone"),
        ("结束阶段，你可以对月长啸，然后回复1点体力。", "may at end_phase(self) { turn_over(self); lose_hp(self, 1) }", "effect"),
        ("当月色皎洁时，其可以摸一张牌。", "may at end_phase(self) { draw(self, 1) }", "who"),
    ]);
}

/// Each of these clauses is in words that are known, in an order that is not.
#[rustfmt::skip]
#[test]
fn unread_words_account_for_any_detail_but_only_for_effects_that_they_could_mean() {
    let text = "结束阶段，你可以红色手牌两张弃置。";
    all_have(&[Verdict::PartlyUnchecked], &[
        (text, "may at end_phase(self) { discard(self, 2 hand where red) }"),
        (text, "may at end_phase(self) { discard(self, 3 hand where black) }"),
    ]);
    each_is_one_conflict(&[
        (text, "may at end_phase(self) { recast(self, 2 hand where red) }", "effect"),
        (text, "may at end_phase(self) { discard(self, 2 hand where red); lose_hp(self, 1) }", "effect"),
    ]);
}

#[rustfmt::skip]
#[test]
fn code_in_another_form_still_has_to_state_the_same_facts() {
    let text = "结束阶段，若你本回合使用过红色牌，你可以摸一张牌。";
    let code = |colour: &str| format!(
        "memory seen: bool per turn\n when using(self, {colour}) quietly {{ seen = true }}\n may at end_phase(self) if seen {{ draw(self, 1) }}");
    all_have(&[Verdict::PartlyUnchecked], &[(text, code("red").as_str())]);
    each_is_one_conflict(&[(text, code("black").as_str(), "detail")]);
}

#[rustfmt::skip]
#[test]
fn one_mistake_is_one_conflict() {
    each_is_one_conflict(&[
        ("当其他角色受到伤害后，你可以令伤害来源回复1点体力。", "may after damaged(other) { recover(target, 1) }", "who"),
        ("结束阶段，若你的体力值大于3，你可以摸一张牌。", "may at end_phase(self) if self.hp < 3 { draw(self, 1) }", "comparison"),
        ("结束阶段，你可以摸两张牌，然后弃置一张手牌。", "may at end_phase(self) { discard(self, 1 hand); draw(self, 2) }", "effect"),
        ("出牌阶段限一次，你可以摸两张牌，然后弃置一张手牌。",
            "action once per phase { pick spare: self.hand; draw(self, 2); discard(self, spare) }", "effect"),
        ("准备阶段，若你本轮使用过三种花色的牌，你可以回复1点体力。",
            "may at start_phase(self) if (uses(this round) where user is self).map(card.suit).distinct.count >= 2 { recover(self, 1) }",
            "comparison"),
        ("结束阶段，你可以令一名其他角色的攻击范围+1直到其回合结束。",
            "may at end_phase(self) { pick friend: other; until at turn_end(self) { modify attack_range(friend) += 1 } }", "who"),
        ("结束阶段，你可以摸X张牌（X为你的体力值）。", "may at end_phase(self) { draw(self, self.hp + 1) }", "amount"),
        ("结束阶段，你可以加X点体力上限（X为你的手牌数减体力值）。", "may at end_phase(self) { gain_max_hp(self, self.hp - self.hand.count) }", "amount"),
        ("当你受到伤害后，你可以对伤害来源造成1点伤害。", "may after damaged(self) if source exists { damage(source, self, 1) }", "who"),
        ("结束阶段，其可以摸一张牌。", "may at end_phase(self) { draw(self, 1) }", "who"),
        ("结束阶段，你可以摸两张牌，然后对月长啸。", "may at end_phase(self) { draw(self, 1); turn_over(self) }", "amount"),
        ("当你使用【杀】指定目标后，你可以令此【决斗】伤害+1。", "may after targeting(self, 杀) { bonus += 1 }", "detail"),
        ("结束阶段，若你已受伤且没有手牌，你可以摸一张牌。", "may at end_phase(self) if self.wounded or self.hand.empty { draw(self, 1) }", "detail"),
        ("出牌阶段限一次，你可以获得一名其他角色的一张手牌。",
            "action once per phase { pick rival: other where hand.empty; gain(self, 1 of rival.hand) }", "detail"),
    ]);
}

#[rustfmt::skip]
#[test]
fn what_may_differ_never_agrees() {
    all_have(&[Verdict::Conflicts, Verdict::PartlyUnchecked], &[
        ("结束阶段，你可以回复1点体力并摸一张牌。", "may at end_phase(self) if self.wounded { recover(self, 1); draw(self, 1) }"),
        ("出牌阶段限一次，你可以弃置一名其他角色的一张牌。",
            "action once per phase { pick rival: other where not hand.empty; discard(self, 1 of rival.cards) }"),
        ("出牌阶段限一次，你可以失去1点体力或弃置两张牌，然后摸三张牌。",
            "action once per phase { lose_hp(self, 1); draw(self, 3) }\n action once per phase { discard(self, 2 cards); draw(self, 3) }"),
        ("结束阶段，你可以失去1点体力，然后摸等同于你体力值的牌。",
            "may at end_phase(self) { let before = self.hp; lose_hp(self, 1); draw(self, before) }"),
        ("当你使用牌时，你可以摸一张牌。", "may before using(self) { draw(self, 1) }"),
        ("当你需要使用【闪】时，你可以失去1点体力，视为使用一张【杀】。", "convert nothing as 杀 to use { lose_hp(self, 1) }"),
        ("结束阶段，你可以令一名其他角色摸一张牌。", "may at end_phase(self) { pick friend: other; friend may 拒绝 { return }; draw(friend, 1) }"),
    ]);
}

#[rustfmt::skip]
#[test]
fn a_short_word_agrees_with_the_text_of_its_long_form() {
    all_have(&[Verdict::Agrees], &[
        ("结束阶段，你可以从牌堆底摸两张牌。",
            "may at end_phase(self) { draw_bottom(self, 2) }"),
        ("当你使用普通锦囊牌时，你可以令此牌对任意名目标角色无效。",
            "may when using(self, ordinary_trick) { pick spared: 1.. of targets; void_for(spared) }"),
        ("当你成为【杀】的目标后，你可以弃置一张牌，令此牌对你无效。",
            "may after targeted(self, 杀) { cost discard(self, 1 card); void_for(self, use) }"),
        ("当你使用【杀】时，你可以令此牌无视防具。",
            "may when using(self, 杀) { ignore_equipment(防具) }"),
        ("锁定技，你使用普通锦囊牌可以多指定一个目标。",
            "modify more_targets(self, ordinary_trick) += 1"),
        ("结束阶段，若你本回合未使用或打出过【杀】，你可以摸一张牌。",
            "may at end_phase(self) if not self.cards_used_or_played.any(杀) { draw(self, 1) }"),
        ("结束阶段，你可以摸X张牌（X为你本回合使用【杀】的次数）。",
            "may at end_phase(self) { draw(self, self.cards_used.count(杀)) }"),
        ("锁定技，其他角色不能响应你使用的【杀】。",
            "forbid answer(other, 杀, user: self)"),
        ("出牌阶段限一次，你可以令一名其他角色本回合不能响应你使用的牌。",
            "action once per phase { pick foe: other; this turn { forbid answer(foe, user: self) } }"),
        ("出牌阶段开始时，你可以摸两张牌，本回合你使用这些牌无距离和次数限制。",
            "may at play_phase(self) { endow(self, draw(self, 2), any_distance: true, counted: false) }"),
        ("出牌阶段开始时，你可以摸两张牌，这些牌本回合视为【杀】。",
            "may at play_phase(self) { treat_as(draw(self, 2), 杀, this turn) }"),
        ("结束阶段，你可以将至多三张牌分配给其他角色。",
            "may at end_phase(self) { give_out(self, self.cards, others, up_to: 3) }"),
        ("结束阶段，你可以亮出牌堆顶的三张牌，然后使用其中任意张牌。",
            "may at end_phase(self) { use_any(self, reveal(3)) }"),
        ("结束阶段，你可以令一名与你势力相同的角色摸一张牌。",
            "may at end_phase(self) { pick friend: player where same_side(it, self); draw(friend, 1) }"),
        ("出牌阶段开始时，你可以摸两张牌，本回合你使用这些牌不计入次数。",
            "may at play_phase(self) { endow(self, draw(self, 2), counted: false) }"),
        ("当你使用【杀】时，你可以摸一张牌，此牌造成伤害后，你摸两张牌。",
            "may when using(self, 杀) { draw(self, 1); during this_use { after dealing(anyone) quietly { draw(self, 2) } } }"),
        ("锁定技，你使用的【杀】不能被响应。",
            "after targeting(self, 杀) { answerable = false }"),
        ("出牌阶段限两次，你可以摸一张牌。",
            "memory n: int per phase\n action if n < 2 { n += 1; draw(self, 1) }"),
        ("结束阶段，你可以与一名其他角色各失去1点体力。",
            "may at end_phase(self) { pick f: other; for w in [self, f].in_turn_order { lose_hp(w, 1) } }"),
        ("结束阶段，你可以从牌堆获得一张【杀】。",
            "may at end_phase(self) { let c = random_one(draw_pile where 杀); if c exists { gain(self, c) } }"),
        ("结束阶段，若你的手牌数为全场唯一最多，你可以摸一张牌。",
            "may at end_phase(self) if players.most(hand.count).sole == self { draw(self, 1) }"),
        ("结束阶段，你可以将手牌弃至一张。",
            "may at end_phase(self) if self.hand.count > 1 { discard(self, (self.hand.count - 1) hand) }"),
        ("当你使用牌时，若此牌是你本回合使用的第二张牌，你可以摸一张牌。",
            "may when using(self) if self.cards_used.count == 2 { draw(self, 1) }"),
        ("当你使用牌时，若此牌是你本回合使用的第二张牌，你可以摸一张牌。",
            "may when using(self) if nth_time(this turn) == 2 { draw(self, 1) }"),
    ]);
}

#[rustfmt::skip]
#[test]
fn a_short_word_with_another_operand_never_agrees() {
    all_have(&[Verdict::Conflicts, Verdict::PartlyUnchecked], &[
        ("出牌阶段限两次，你可以摸一张牌。",
            "memory n: int per phase\n action if n <= 2 { n += 1; draw(self, 1) }"),
        ("锁定技，你使用的【杀】不能被响应。",
            "forbid answer(anyone, 杀)"),
        ("锁定技，你使用的【杀】不能被响应。",
            "forbid answer(self, 杀)"),
        ("锁定技，你使用的锦囊牌不能被目标角色响应。",
            "forbid answer(anyone, trick, user: self)"),
        ("出牌阶段开始时，你可以摸两张牌，本回合你使用这些牌无距离限制。",
            "may at play_phase(self) { endow(self, draw(self, 2), any_distance: true, counted: false) }"),
        ("出牌阶段开始时，你可以摸两张牌，本回合你使用这些牌无距离限制。",
            "may at play_phase(self) { endow(self, draw(self, 2), any_distance: true, bonus: 1) }"),
        ("出牌阶段开始时，你可以摸两张牌，本回合你使用这些牌无距离限制。",
            "may at play_phase(self) { endow(self, draw(self, 2), this round, any_distance: true) }"),
        ("结束阶段，你可以将至多三张牌分配给其他角色。",
            "may at end_phase(self) { give_out(self, self.cards, others, up_to: 3, for_each: 1) }"),
        ("结束阶段，你可以将至多三张牌分配给其他角色。",
            "may at end_phase(self) { give_out(self, self.cards, others, up_to: 2) }"),
        ("结束阶段，你可以摸X张牌（X为你本回合使用【杀】的次数）。",
            "may at end_phase(self) { draw(self, self.cards_used_or_played.count(杀)) }"),
        ("当你使用普通锦囊牌指定目标后，你可以令此牌对你无效。",
            "may after aiming(self, ordinary_trick) { void_for(targets) }"),
        ("当你使用牌时，若此牌是你本回合使用的第二张牌，你可以摸一张牌。",
            "may when using(self) if self.cards_used.count == 1 { draw(self, 1) }"),
        ("当你使用牌时，若此牌是你本回合使用的第二张牌，你可以摸一张牌。",
            "may when using(self) if nth_time(this turn) == 3 { draw(self, 1) }"),
        ("当你使用【杀】时，若此牌是你本回合使用的第二张牌，你可以摸一张牌。",
            "may when using(self, 杀) if nth_time(this turn) == 2 { draw(self, 1) }"),
        ("锁定技，你使用的牌不能被响应。",
            "after targeting(self) { answerable = false }"),
        ("结束阶段，若你的手牌数为全场最多，你可以摸一张牌。",
            "may at end_phase(self) if players.most(hand.count).sole == self { draw(self, 1) }"),
        ("结束阶段，你可以将手牌弃至一张。",
            "may at end_phase(self) if self.hand.count > 2 { discard(self, (self.hand.count - 1) hand) }"),
        ("当你受到伤害后，你可以选择一名其他角色，你失去1点体力，然后其失去1点体力。",
            "may after damaged(self) { pick f: other; for w in [self, f].in_turn_order { lose_hp(w, 1) } }"),
        ("当你受到伤害后，你可以摸一张牌，每回合限两次。当你回复体力后，你可以摸一张牌，每回合限两次。",
            "memory n: int per turn\n may after damaged(self) if n < 2 { n += 1; draw(self, 1) }\n may after recovering(self) if n < 2 { n += 1; draw(self, 1) }"),
    ]);
}

/// Each case is a text, code that agrees with it, and a change of one fact in the one or the other.
#[rustfmt::skip]
#[test]
fn a_fact_that_the_normal_form_might_lose_still_counts() {
    let cases = [
        ("当其他角色死亡时，你可以摸一张牌。", "may at death(other) { draw(self, 1) }", "死亡时", "死亡后"),
        ("当你使用【杀】时，你可以摸一张牌。", "may when using(self, 杀) { draw(self, 1) }", "】时", "】后"),
        ("弃牌阶段结束时，你可以摸一张牌。", "may after discard_phase(self) { draw(self, 1) }", "结束时", "结束后"),
        ("锁定技，当你使用【杀】时，你获得1枚“锐”。", "when using(self, 杀) { 锐 += 1 }", "when", "before"),
        ("结束阶段，你可以令一名距离1以内的角色摸一张牌。",
            "may at end_phase(self) { pick near: player where distance(self, it) <= 1; draw(near, 1) }", "的角色", "的其他角色"),
        ("当你需要使用或打出【闪】时，你可以判定，若结果为红色，你视为使用或打出一张【闪】。",
            "may when needing(self, 闪) { if judge(self) is red { supply(闪) } }", "视为使用或", "视为"),
        ("锁定技，你的梅花手牌均视为【闪】。", "modify name(self, ♣) = 闪", "手牌", "牌"),
        ("当你失去手牌后，你可以摸X张牌（X为你此次失去的手牌数）。",
            "may after losing(self) if not from_hand.empty { draw(self, from_hand.count) }", "为你", "为其"),
        ("当你的牌被弃置后，你可以获得其中仍在弃牌堆里的一张牌。",
            "may after discarded(self) { gain(self, 1 of cards where discard_pile) }", " where discard_pile", ""),
        ("其他角色的摸牌阶段开始前，你可以令其跳过摸牌阶段。", "may before draw_phase(other) { skip(draw_phase) }", "令其", "令你"),
        ("当你受到伤害后，你可以视为对一名其他角色使用一张【决斗】。",
            "may after damaged(self) if source exists { pick foe: other where can_use(self, 决斗, on: it); use(self, 决斗, on: foe) }",
            "can_use(self", "can_use(source"),
        ("当你使用【杀】造成伤害后，你可以与受伤角色拼点。",
            "may after dealing(self, 杀) if can_contest(self, target) { contest(self, target) }", "if can_contest(self, target", "if can_contest(self, self"),
    ];
    all_have(&[Verdict::Agrees], &cases.map(|(text, code, ..)| (text, code)));
    let changed = cases.map(|(text, code, old, new)| (text.replacen(old, new, 1), code.replacen(old, new, 1)));
    all_have(&[Verdict::Conflicts, Verdict::PartlyUnchecked], &changed.each_ref().map(|(text, code)| (&**text, &**code)));
}

#[rustfmt::skip]
#[test]
fn one_meaning_in_two_forms_agrees() {
    all_have(&[Verdict::Agrees], &[
        ("当你死亡后，你可以令一名其他角色摸两张牌。", "may at death(self) { pick heir: other; draw(heir, 2) }"),
        ("结束阶段，你可以令一名距离为1的角色摸一张牌。",
            "may at end_phase(self) { pick near: other where distance(self, it) <= 1; draw(near, 1) }"),
        ("结束阶段，若你与所有其他角色的距离均为1，你可以摸一张牌。",
            "may at end_phase(self) if others.all(distance(self, it) <= 1) { draw(self, 1) }"),
        ("结束阶段，你可以摸X张牌（X为你本回合失去的牌数）。", "may at end_phase(self) { draw(self, self.cards_lost.count) }"),
    ]);
}

#[rustfmt::skip]
#[test]
fn a_head_is_checked_whatever_its_body_is() {
    each_is_one_conflict(&[
        ("结束阶段，你可以对月长啸。", "at end_phase(self) { turn_over(self) }", "optional"),
        ("结束阶段，你对月长啸。", "may at end_phase(self) { turn_over(self) }", "optional"),
        ("出牌阶段，你可以摸一张牌，然后对月长啸并失去本技能。", "action once per phase { draw(self, 1); turn_over(self) }", "limit"),
        ("当你受到1点伤害后，你可以对月长啸。", "may after damaged(self) { turn_over(self) }", "timing"),
        ("当你受到伤害后，你可以对月长啸。", "may when damaged(self) { turn_over(self) }", "timing"),
        ("准备阶段，你可以对月长啸。", "may at turn_start(self) { turn_over(self) }", "timing"),
        ("结束阶段，其可以对月长啸。", "may at end_phase(self) { turn_over(self) }", "who"),
    ]);
}

#[rustfmt::skip]
#[test]
fn a_contrary_is_a_conflict_whatever_else_differs() {
    each_is_one_conflict(&[
        ("结束阶段，你可以令一名其他角色摸一张牌。", "may at end_phase(self) { pick friend: other; draw(self, 1) }", "who"),
        ("结束阶段，若你已受伤，你可以回复1点体力。", "may at end_phase(self) if self.wounded or self.hand.empty { recover(self, 1) }", "detail"),
        ("锁定技，【决斗】和【火攻】对你无效。", "forbid effect(self, 决斗 and 火攻)", "detail"),
        ("结束阶段，你可以令一名其他角色的手牌上限+1，直到回合结束。",
            "may at end_phase(self) { pick friend: other; until at turn_start(self) { modify hand_limit(friend) += 1 } }", "duration"),
        ("结束阶段，你可以摸三张牌，若这些牌颜色相同，你翻面。",
            "may at end_phase(self) { if draw(self, 3).colour_count != 1 { turn_over(self) } }", "detail"),
    ]);
}

#[rustfmt::skip]
#[test]
fn a_word_that_spoils_a_clause_is_found_from_the_code() {
    each_is_one_conflict(&[
        ("锁定技，结束阶段，你减1点手牌数。", "at end_phase(self) { lose_max_hp(self, 1) }", "detail"),
        ("当你使用普通基本牌时，你可以摸两张牌。", "may when using(self, ordinary_trick) { draw(self, 2) }", "detail"),
        ("当你处于濒死状态后，你可以摸两张牌。", "may when rescuing(self) { draw(self, 2) }", "timing"),
    ]);
}
