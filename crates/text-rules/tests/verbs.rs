//! What each kind of effect, change and standing rule is drafted as.

mod common;

use common::{code, drafts_of, packs};
use sgs_text_rules::{Wanted, draft};

const START: &str = "准备阶段，";

/// Said after [`START`].
const EFFECTS: &[(&str, &str)] = &[
    ("你摸X张牌并弃置Y张牌（X为你手牌中的红色牌数，Y为黑色牌数）。", "self.hand.count(black)"),
    ("你选择两名角色，令体力值较大的角色对另一名角色造成1点伤害。", "if chosen exists and partner exists { damage("),
    ("你从牌堆底摸两张牌，然后将体力调整至2点。", "draw_bottom(self, 2) adjust_hp(self, 2)"),
    ("你亮出牌堆顶的三张牌，依次使用其中任意张锦囊牌。", "use_any(self, revealed where trick)"),
    ("你可以将至多三张手牌分别交给等量名其他角色。", "give_out(self, self.hand, others, 3, 1)"),
    ("你摸两张牌，然后弃置任意张手牌。", "discard(self, 0.. hand)"),
    ("你摸两张牌，然后你可以弃置任意张手牌。", "discard(self, 1.. hand)"),
    ("你摸两张牌，然后将任意张手牌当【决斗】使用。", "1.. hand"),
    ("你可以令一名与你势力相同的角色摸一张牌。", "where same_side(self, it)"),
    ("你令与你处于同一队列的角色各摸一张牌。", "it in formation_line(self)"),
    ("你令一名与你同族的角色摸一张牌。", "where same_clan(self, it)"),
    ("你可以观看一名其他角色的一张暗置的武将牌。", "{ look_at_deputy(self, chosen) }"),
    ("你令一名武将牌均已明置的角色翻面。", "has_two_generals and not has_hidden_general"),
    ("你观看一名其他角色的手牌，若其中有【杀】，你获得之；若其中有【闪】，你弃置之。", "discard(self, seen where 闪)"),
    ("你令一名其他角色摸两张牌，然后其对你指定的角色使用一张【杀】。", "on: partner"),
    ("若有角色的体力值为1，你令其中一名角色摸一张牌。", "pick chosen: (players where hp == 1)"),
    ("你令一名其他角色将一张手牌置为“田”。", "put_pile(self, piece, 田)"),
    ("你将一张手牌置于你的武将牌上，称为“田”，然后获得所有黑色“田”。", "gain(self, self.田 where black)"),
    ("你失去体力至2点，然后摸X张牌（X为你以此法失去的体力值）。", "lose_hp(self, x) draw(self, x)"),
    ("你令一名其他角色选择另一名角色，这两名角色各摸一张牌。", "[chosen, partner]"),
    ("你令一名角色摸一张牌，或对一名角色造成2点伤害。", "damage(self, chosen, 2)"),
    ("你弃置一名角色的两张牌，然后失去牌的角色回复1点体力。", "recover(chosen, 1)"),
    ("你弃置两名角色各一张牌，因此失去所有手牌的角色翻面。", "emptied_hand"),
    ("你弃置一名其他角色每个区域各一张牌，其摸等量的牌。", "draw(chosen, discarded_thus(from: chosen).count)"),
    ("你令一名角色摸一张牌，令另一名角色翻面，前者对后者造成1点伤害。", "damage(chosen, partner, 1)"),
    ("你令一名其他角色弃置两张牌并摸一张牌，你获得其弃置的一张牌。", "gain(self, 1 of gone)"),
    ("你令已受伤的所有角色各回复1点体力，然后这些角色各摸一张牌。", "for who in x { draw(who, 1) }"),
    ("你令一名角色摸两张牌，若为你，你翻面。", "if chosen is self { turn_over(self) }"),
    ("你获得一张红桃牌。", "gain(self, random(draw_pile where ♥, 1))"),
    ("你获得牌堆中每种花色的牌各一张。", "draw_pile"),
    ("你亮出牌堆顶的三张牌，获得红色牌。", "gain(self, revealed where red)"),
    ("你观看牌堆顶的三张牌，获得其中一张，将其余的牌以任意顺序置于牌堆底。", "put_bottom(all of"),
    ("你亮出牌堆顶的三张牌，获得其中任意张点数之和不大于9的牌。", "picked.sum(rank) + rank <= 9"),
    ("你可以弃置两张花色相同的手牌，回复1点体力。", "picked.all(suit == each.suit)"),
    ("你展示一张手牌，然后弃置一张颜色不同的牌。", "colour != piece.colour"),
    ("你可以交给其他角色至多两张牌。", "among: others"),
    ("你可以获得其他角色的一张手牌。", "gain(self, 1 of chosen.hand)"),
    ("你可以与一名其他角色交换手牌。", "swap(self, self.hand, chosen, chosen.hand)"),
    ("你可以将一张装备牌置入一名其他角色的空装备栏。", "place(chosen, piece)"),
    ("你将手牌摸至X张（至多摸至四张）（X为你的体力上限）。", "draw_up_to(self, min(self.max_hp, 4))"),
    ("你摸一张牌，若你已受伤，改为摸三张牌。", "draw(self, if self.wounded { 3 } else { 1 })"),
    ("你摸一张牌（若你已受伤则改为三张）。", "if self.wounded { 3 } else { 1 }"),
    ("你受到1点火焰伤害。", "damage(none, self, 1, 火焰)"),
    ("你可以失去任意点体力，然后摸等量的牌。", "draw(self, number)"),
    ("你移去所有“火”标记，摸等量的牌。", "self.火 -= x draw(self, x)"),
    ("你可以选择一名其他角色，废除其一个装备栏。", "abolish_slot(chosen, kind)"),
    ("你可以令两名其他角色交换手牌。", "swap(chosen, chosen.hand, partner, partner.hand)"),
    ("你的手牌上限+1。", "at start_phase(self) { this game { modify hand_limit(self) += 1"),
    ("你可以恢复一个装备栏。", "slots where not self.has_slot(it)"),
    ("你可以令一名其他角色跳过下个出牌阶段。", "skip_next(chosen, play_phase)"),
    ("你可以令一名其他角色回复1点体力或摸一张牌。", "{ draw(chosen, 1) }"),
    ("你可以令一名其他角色打出一张【闪】，否则你摸一张牌。", "if not ask_play(chosen, 闪)"),
    ("你可以将一张红色牌当【决斗】使用。", "may at start_phase(self)"),
    ("你可以视为使用一张无距离限制且不能被响应的【杀】。", "any_distance: true, answerable: false"),
    ("你可以视为使用一张【杀】，此【杀】伤害+1。", "use(self, 杀, bonus: 1)"),
    (
        "你可以令一名其他角色下回合攻击范围和手牌上限-1。",
        "next_turn { modify attack_range(chosen) -= 1 modify hand_limit(chosen) -= 1",
    ),
    (
        "你可以摸一张牌，本回合不能使用、打出或弃置黑色牌。",
        "use(self, black) or play(self, black) or discard(self, black)",
    ),
    ("你可以弃置一张牌，本回合使用的下一张【杀】无距离限制。", "this turn until when using(self, 杀)"),
    ("你可以摸两张牌并于本回合结束时弃置一张牌。", "at turn_end(anyone) quietly { discard(self, 1 card) }"),
    ("你亮出牌堆顶的三张牌，其中每有一张黑桃牌，你摸一张牌。", "repeat revealed.count(♠)"),
    ("你可以失去体力至1点，摸等量的牌。", "let x = self.hp - 1 cost lose_hp(self, x) draw(self, x)"),
    ("你将手牌弃至一张，令一名角色摸等量的牌。", "draw(chosen, outcome.count)"),
    (
        "你可以弃置任意张牌，弃置一名其他角色等量的牌，若其中有【桃】，你回复1点体力。",
        "let gone = discard(self, batch.count of chosen.cards)",
    ),
    ("你可以视为使用一张【杀】，若你已受伤，此【杀】不能被响应。", "answerable: not self.wounded"),
    ("你摸两张牌，这些牌本回合称为“芒”。", "tag(fresh, 芒, this turn)"),
    (
        "你可以与一名其他角色同时弃置一张手牌，若花色相同，你摸两张牌。",
        "chosen picks spare: hand discard(self, piece) discard(chosen, spare)",
    ),
    ("你可以令所有其他角色同时弃置一张手牌。", "for who in others together { who picks piece: hand"),
    (
        "你可以与一名其他角色各展示一张手牌，你获得其展示的牌。",
        "chosen picks piece: hand show(piece) gain(self, piece)",
    ),
    ("你可以展示并重铸一张手牌。", "show(piece) recast(self, piece)"),
    ("你可以获得或弃置一名其他角色的一张牌。", "or 弃牌 { discard(self, 1 of chosen.cards) }"),
    ("你可以令一名其他角色摸或弃置一张牌。", "pick chosen: other choose 摸牌"),
    (
        "你可以弃置一张基本牌和一张装备牌，摸三张牌。",
        "cost discard(self, 1 card where basic) cost discard(self, 1 card where equipment)",
    ),
    (
        "你可以弃置一名其他角色手牌区和装备区各一张牌。",
        "discard(self, 1 of chosen.hand) discard(self, 1 of chosen.equipped)",
    ),
    (
        "你可以随机获得一名其他角色的一张手牌。",
        "pick chosen: other where not hand.empty gain(self, random(chosen.hand, 1))",
    ),
    ("你摸三张牌，将其中一张置于牌堆顶，弃置其余的牌。", "discard(self, fresh - piece)"),
    ("你观看牌堆顶的四张牌，获得其中一张，然后将其中一张置于牌堆底。", "1 of seen - piece"),
    ("你弃置一张手牌，观看牌堆顶的三张牌，获得其中一张花色不同的牌。", "suit != piece.suit"),
    ("你弃置手牌中点数最小的一张牌。", "1 of self.hand.least(rank)"),
    ("你可以弃置任意张牌（至多为你的体力值），摸等量的牌。", "1..self.hp cards"),
    ("你将手牌摸至体力上限（至多摸两张）。", "draw_up_to(self, min(self.max_hp, self.hand.count + 2))"),
    ("你获得2枚“火”（至多5枚）。", "self.火 += min(2, 5 - self.火)"),
    ("你可以移去一名角色的所有“火”标记，令其摸等量的牌。", "chosen.火 -= x draw(chosen, x)"),
    ("你摸X张牌，X为你的护甲值。", "draw(self, self.armour)"),
    ("你可以令一名角色将一张手牌交给另一名角色，然后其摸一张牌。", "give(chosen, 1 hand, partner) draw(chosen, 1)"),
    ("你可以令一名角色对一名其他角色造成1点伤害。", "chosen picks partner: other"),
    ("你可以令一名其他角色获得弃牌堆中的一张装备牌。", "pick chosen: other pick piece: discard_pile"),
    ("你可以弃置体力值大于你的角色的一张牌。", "pick chosen: player where hp > self.hp"),
    ("你可以获得一名其他角色的一张牌，本回合结束时，你将此牌置于牌堆底。", "put_bottom([piece] where owner is self)"),
    ("你可以弃置X张牌（X为你发动本技能的次数），回复1点体力。", "(times_invoked(this game) + 1) cards"),
    ("你的手牌上限永久+1。", "this game { modify hand_limit(self) += 1"),
];

const TEXTS: &[(&str, &str)] = &[
    (
        "当你受到伤害后，你可以摸一张牌（若伤害来源已受伤则改为两张）。",
        "damaged(self) { draw(self, if source exists and",
    ),
    ("当你使用的基本牌置入弃牌堆后，你摸一张牌。", "use_behind.card is basic"),
    ("当一名角色处于濒死状态时，你可以弃置一张手牌，然后其视为使用一张【酒】。", "per unlimited"),
    ("当你使用【杀】指定一名角色为目标时，你可以令你与其之间的角色各摸一张牌。", "for who in outcome { draw(who, 1) }"),
    ("当与你势力不同的角色明置武将牌后，你可以移除其副将。", "if other_side(self, player) { remove_deputy(player) }"),
    ("当【闪电】被移入你的判定区前，改为将之置入弃牌堆。", "destination = discard_pile"),
    ("锁定技，你使用牌能多指定一个目标。", "modify more_targets(self) += 1"),
    ("锁定技，其他角色不能响应你使用的锦囊牌。", "forbid answer(other, trick, self)"),
    ("锁定技，已受伤的角色不能明置武将牌。", "forbid revealing(wounded)"),
    ("当你受到伤害后，你可以摸三张牌，然后令伤害来源失去等量体力。", "lose_hp(source, amount)"),
    ("当你受到伤害后，你可以令一名其他角色受到伤害来源造成的2点伤害，然后其翻面。", "turn_over(chosen)"),
    ("当你使用装备牌时，你可以弃置一张基本牌，然后摸此装备牌点数张牌。", "draw(self, card.rank)"),
    ("当你使用【杀】被【闪】抵消后，你可以获得此【闪】。", "answers_to(use) where 闪"),
    ("当你的一张红色牌被弃置后，你可以将此牌当【杀】使用。", "use(self, convert(piece, 杀))"),
    ("你可以将【桃】当【酒】、【酒】当【桃】使用。", "as 酒 to use convert 1 card where 酒 as 桃 to use"),
    ("你可以移去一张“火”，视为使用一张【闪】。", "convert nothing as 闪 to use { cost put_away(1 of self.火)"),
    ("你可以将一张武器牌当不计入次数的【杀】使用。", "rider(counted: false)"),
    ("每轮每种牌名限一次，你可以将一张锦囊牌当任意基本牌使用。", "not in used_thus(this round)"),
    ("你可以将一张梅花牌当【闪】使用或打出，然后摸一张牌。", "after using(self) or after playing(self)"),
    (
        "当你需要使用基本牌时，你可以翻面，视为使用之。",
        "convert nothing as (card_names where basic) to use { cost turn_over",
    ),
    (
        "当你需要打出【闪】时，你可以令其他群势力角色依次选择是否打出一张【闪】，视为由你打出。",
        "ask_helpers(others where 群, 闪)",
    ),
    ("当你使用【杀】指定目标时，你可以多指定至多两个目标。", "1..2 of extra_targets"),
    ("当你成为【决斗】的目标后，你可以弃置一张牌，令此牌对你无效。", "effective = false"),
    ("当你使用锦囊牌指定目标后，你可以令此牌对其中一个目标无效。", "forbid effect(chosen"),
    ("摸牌阶段，你可以额外摸两张牌。", "amount += 2"),
    ("出牌阶段各限一次，你可以：1.摸一张牌；2.回复1点体力。", "once per phase { recover(self, 1) }"),
    (
        "锁定技，你于回合外使用的【杀】无距离限制且不能被抵消。",
        "when using(self, 杀) if not self.in_turn { cancellable = false }",
    ),
    ("锁定技，每有一名已受伤的角色，你的攻击范围+1。", "modify attack_range(self) += players.count(wounded)"),
    ("锁定技，你本回合获得的牌不计入手牌上限。", "card in self.cards_gained"),
    ("准备阶段，你摸两张牌。结束阶段，你弃置“试作”牌。", "self.hand where it in gained_thus(this game)"),
    ("你可以将一张牌当【闪】使用，若此牌为装备牌，你摸一张牌。", "materials is equipment"),
    ("你可以将所有红色手牌当【桃】使用。", "convert all of"),
    (
        "你可以将两张手牌当【杀】使用，若均为黑色，此【杀】伤害+1。",
        "rider(bonus: if convert(materials, 杀) is black { 1 } else { 0 })",
    ),
    ("当你使用【决斗】结算后，你可以弃置一张牌，获得此牌。", "gain(self, card.materials"),
    ("当一名角色的判定牌生效前，你可以打出一张牌替换之，若此牌为红色，你摸一张牌。", "if piece is red"),
    ("当有“霜”的角色回复体力后，你摸一张牌。", "player.霜 > 0"),
    ("你可以将一张黑色牌当【闪】使用或打出；将一张红色牌当【桃】使用。", "convert 1 card where red as 桃 to use"),
    ("结束阶段，若你本回合仅对一名角色使用过牌，你摸两张牌。", "map(targets).distinct.count == 1"),
    ("当其他角色使用【杀】时，你可以令一名角色摸一张牌，然后若其不为使用者，其弃置一张牌。", "discard(chosen, 1 card)"),
    ("当你弃置牌后，若其中有【杀】，你可以获得之。", "gain(self, cards where 杀 and discard_pile)"),
    ("一名角色的濒死结算结束后，你可以摸一张牌。", "after death(anyone) if player.hp <= 0"),
    ("当你回复体力时，你可以改为摸两张牌或获得1点护甲。", "prevent() choose"),
    ("结束阶段，若你未跳过本回合的出牌阶段且未于此阶段使用过【杀】，你摸两张牌。", "happened_in(play_phase)"),
    ("锁定技，其他吴势力角色的回合内，你的手牌上限+1。", "others.any(吴 and in_turn)"),
    ("当你受到其他角色造成的伤害后，你可以摸一张牌，此阶段结束时，其失去1点体力。", "lose_hp(culprit, 1)"),
];

/// Each would be a guess, or is not what the language's word does.
const UNREAD: &[&str] = &[
    "你判定，若为红色，你摸一张牌并获得之。",
    "你弃置一名其他角色的一张手牌，若你手牌中有同花色的牌，你展示之。",
    "你对所有其他角色各造成1点伤害，然后摸等量的牌。",
    "你将一张手牌置入你的装备区。",
    "你获得一张牌。",
    "你回复体力至上限，然后摸等量的牌。",
    "你可以令一名其他角色跳过出牌阶段。",
    "你将一张牌交给两名其他角色。",
    "你可以将一张牌当【杀】使用或打出。",
    "你亮出一名其他角色的所有手牌，其他角色依次选择一张获得之。",
    "你弃置一张牌，若为装备牌，改为使用之。",
];

#[test]
fn each_phrase_is_drafted_as_its_code_or_left_a_hole() {
    let effects = EFFECTS.iter().map(|&(words, wanted)| (format!("{START}{words}"), Some(wanted)));
    let texts = TEXTS.iter().map(|&(text, wanted)| (text.to_string(), Some(wanted)));
    let unread = UNREAD.iter().map(|words| (format!("{START}{words}"), None));
    let cases: Vec<(String, Option<&str>)> = effects.chain(texts).chain(unread).collect();
    let drafts = drafts_of(cases.iter().map(|(text, _)| text.as_str()));
    let mut wrong = Vec::new();
    for ((text, wanted), draft) in cases.iter().zip(&drafts) {
        if draft.complete != wanted.is_some() || wanted.is_some_and(|wanted| !code(draft).contains(wanted)) {
            wrong.push(format!("{text}\n{}\n{}", wanted.unwrap_or("a hole"), code(draft)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_skill_that_no_pack_has_is_declared_as_a_hole() {
    let drafts = drafts_of(["准备阶段，你可以令一名其他角色获得“踏雪”。"]);
    assert!(code(&drafts[0]).contains("gain_skill(chosen, 踏雪)"), "{}", drafts[0].skill);
    assert_eq!(drafts[0].declarations, ["skill 踏雪 { todo \"踏雪\" }"]);
    assert_eq!(drafts[0].unread, ["踏雪"]);
    assert!(!drafts[0].complete);
}

#[test]
fn another_skill_says_whether_a_name_is_a_mark_or_a_pile() {
    let user = || Wanted { name: "乙技", text: "当有“霜”的角色回复体力后，你摸一张牌。" };
    let maker = Wanted {
        name: "甲技", text: "结束阶段，你可以将一张手牌置于武将牌上，称为“霜”。"
    };
    let alone = draft(&packs(), &[user()], true);
    assert_eq!(alone[0].declarations, ["mark 霜"]);
    assert!(alone[0].readings.iter().any(|reading| reading.en.contains("taken as a mark")));
    assert_eq!(draft(&packs(), &[user(), maker], true)[0].declarations, ["pile 霜"]);
}

#[test]
fn a_draft_follows_a_change_in_the_packs() {
    let wanted = [Wanted { name: "试作", text: "你可以将一张红色牌当【酒】使用。" }];
    assert!(draft(&packs(), &wanted, false)[0].complete);
    assert!(!draft(&packs()[..1], &wanted, false)[0].complete, "only the second pack has 酒");
}
