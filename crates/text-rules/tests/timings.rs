//! The code that is drafted for timings, conditions, amounts, noun phrases for characters, options and limits.

use sgs_diagnostic::SourceFile;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Wanted, draft};

/// Phrases, each with a piece of its code.
type Table = &'static [(&'static str, &'static str)];

const TIMINGS: Table = &[
    ("每回合结束时", "at turn_end(anyone)"),
    ("回合结束时", "at turn_end(self)"),
    ("准备阶段或当你受到伤害后", "at start_phase(self) or after damaged(self)"),
    ("出牌阶段开始时或结束时", "at play_phase(self) or after play_phase(self)"),
    ("每轮的首个回合开始时", "first_time(this round, overall: true)"),
    ("你的上家或下家的结束阶段", "player in neighbours"),
    ("当你首次进入濒死状态时", "first_time(this game)"),
    ("当你于出牌阶段内首次造成伤害后", "first_time(this phase)"),
    ("当你每回合第二次受到伤害后", "nth_time(this turn) == 2"),
    ("当你每回合首次失去装备区里的牌后", "came_after(event, it)"),
    ("当你每回合首次使用一种花色的牌时", "it.card.suit == event.card.suit"),
    ("当你使用牌指定目标后", "after aiming(self)"),
    ("当你使用【杀】指定目标后", "after targeting(self, 杀)"),
    ("当你使用锦囊牌指定其他角色为目标时", "when targeted(other,"),
    ("当你使用牌造成伤害后", "card exists"),
    ("当你使用【杀】对目标角色造成伤害时", "when dealing(self, 杀) if direct"),
    ("当你受到不为【杀】造成的伤害时", "when damaged(self) if card is not 杀"),
    ("当你交给其他角色牌后", "given"),
    ("当你受到致命伤害时", "amount >="),
    ("当你不因使用或打出而失去牌后", "after losing(self, not (used or played))"),
    ("当你一次性获得至少两张牌后", "cards.count >= 2"),
    ("当你获得其他角色的牌后", "after gaining(self, from: other)"),
    ("当你使用的基本牌置入弃牌堆后", "after entering_discard_pile(self, used)"),
    ("当你响应其他角色使用的牌后", "against.user is other"),
    ("当你拼点没赢时", "winner != self"),
    ("当一名角色对其他角色造成伤害后", "target != source"),
    ("当你杀死一名角色后", "killer: self"),
    ("当你令其他角色进入濒死状态时", "cause.source is self"),
    ("当你获得1枚“墨”标记后", "after mark_change(self, 墨) per change"),
    ("当你失去最后一张“砚”后", "after pile_change(self, 砚)"),
];

const CONDITIONS: Table = &[
    ("你于出牌阶段内未使用过【杀】", "happened_in(play_phase)"),
    ("你本回合使用过红色牌和黑色牌", "card is red) and uses(this turn).any(user is self and card is black)"),
    ("你的装备区里有武器牌和防具牌", "(武器) and self."),
    ("你上回合未受到过伤害", "in_last_turn"),
    ("本回合没有角色死亡", "deaths(this turn).empty"),
    ("你本回合跳过了摸牌阶段", "skipped"),
    ("你的手牌数为全场唯一最多", "not players.any(other and hand.count >= self.hand.count)"),
    ("你的手牌数或体力值为全场最少", "or self in players.least(hp)"),
    ("你的手牌数为奇数", "self.hand.count % 2 == 1"),
    ("场上有坐骑牌", "table_cards"),
    ("你与所有其他角色的距离均为1", "others.all(distance(self, it) == 1)"),
];

const AMOUNTS: Table = &[
    ("你的手牌数减体力值且至少为1", "max(self.hand.count - self.hp, 1)"),
    ("你攻击范围内的角色数+1且至多为4", "+ 1, 4)"),
    ("你体力上限的一半，向上取整", "(self.max_hp + 1) / 2"),
    ("场上装备牌的数量", "table_cards.count(equipment)"),
    ("你手牌的点数之和", "self.hand.sum(rank)"),
    ("已死亡角色数", "seats.count(not alive)"),
];

const PEOPLE: Table = &[
    ("一名与你相邻的角色", "it in neighbours(self)"),
    ("攻击范围内手牌数最少的一名角色", "(players where self.reaches(it)).least(hand.count)"),
    ("你或一名女性角色", "self or female"),
    ("一名距离为1且有手牌的其他角色", "distance(self, it) == 1 and not hand.empty"),
    ("一名本回合你对其造成过伤害的角色", "source is self and target == each"),
];

/// Where the meaning depends on the rest of the text.
const WHOLE_TEXTS: Table = &[
    ("当你使用牌指定目标后，你可以弃置其一张牌。", "after targeting(self)"),
    ("当你使用牌时，若你本回合未使用过此花色的牌，你摸一张牌。", "it != event"),
    ("当你使用牌时，若此牌与你使用的上一张牌颜色不同，你摸一张牌。", "card.colour != used_before.colour"),
    ("当你受到伤害后，若你本回合未对伤害来源造成过伤害，你摸一张牌。", "it.target == event.source"),
    ("结束阶段，你可以令一名角色摸X张牌（X为其手牌数与体力值之差）。", "difference(chosen.hand.count, chosen.hp)"),
    ("结束阶段，你可以对一名角色造成1点伤害，若其因此进入濒死状态，你摸一张牌。", "cause == blow"),
    (
        "结束阶段，你可以令所有角色各弃置一张牌，然后以此法弃置黑色牌的角色各摸一张牌。",
        "discarded_thus(from: it).any(black)",
    ),
];

/// Each follows 准备阶段，.
const OPTIONS: Table = &[
    ("你可以选择至多两项：1.摸一张牌；2.回复1点体力；3.获得1点护甲。", "choose 1..2 of"),
    ("你可以选择一项：1.摸一张牌；2.回复1点体力；背水：减1点体力上限。", "cost lose_max_hp(self, 1)"),
    ("你可以依次执行前X项（X为你的体力值）：1.摸一张牌；2.回复1点体力；3.翻面。", "if x >= 3 {"),
    ("你可以选择一项：1.摸一张牌；2.回复1点体力。若你选择了第1项，你翻面。", "if option == 1 {"),
    ("你可以令所有其他角色选择是否交给你一张牌，然后未如此做的角色各失去1点体力。", "others where not 已同意"),
    ("你每满足一项便摸一张牌：1.已受伤；2.没有手牌。", "repeat (if self.wounded"),
    ("你可以令一名角色摸一张牌或弃置其一张牌。", "discard(self, 1 of chosen.cards)"),
    ("你可以令一名其他角色交给你一张牌或令你摸一张牌。", "chosen chooses"),
    ("你可以弃置三张牌（不足则全弃），然后回复1点体力。", "min(3, self.cards.count)"),
    ("你可以判定，根据结果执行：红色，你摸一张牌；黑色，你回复1点体力。", "else if result is black"),
    ("你可以弃置一名其他角色的一张牌，若其未因此弃牌，你摸一张牌。", "if gone.empty"),
];

/// What is remembered, rationed or left in wait.
const MEMORIES: Table = &[
    ("当你使用牌时，若此花色未被记录，你记录此花色并摸一张牌。", "card.suit not in self.已记花色"),
    ("当你受到伤害后，你可以令一名其他角色摸两张牌，然后你本轮不能再对其发动此技能。", "other where not 已禁用"),
    ("每轮每名角色限一次，当一名角色受到伤害后，你可以令其摸一张牌。", "memory 已发动: bool per round"),
    ("每回合每种花色限一次，当你使用牌时，你可以摸一张牌。", "memory 已发动: [suit] per turn"),
    (
        "每回合各限一次，当你造成伤害后，你可以摸一张牌；当你受到伤害后，你可以摸两张牌。",
        "after damaged(self) once per turn",
    ),
    ("出牌阶段限一次，你可以摸一张牌。当你杀死一名角色后，此技能视为未发动过。", "reset_limits(self, this skill)"),
    ("出牌阶段，你可以交给一名其他角色任意张手牌。当你本阶段以此法给出第三张牌时，你摸一张牌。", "- batch.count < 3"),
    ("准备阶段，你可以令一名其他角色摸两张牌，其下回合结束时，你摸一张牌。", "during chosen.next_turn"),
    ("准备阶段，你可以交给一名其他角色一张牌，其本轮使用此牌时，你摸一张牌。", "card.materials.any(it == piece)"),
];

/// How a text is cut into rules, and how far its words may stray.
const SHAPES: Table = &[
    ("①准备阶段，你可以摸一张牌。②结束阶段，你可以回复1点体力。", "may at end_phase(self)"),
    ("转换技，准备阶段，你可以：阳，摸两张牌；阴，回复1点体力。", "may at start_phase(self) if yin"),
    ("转换技，准备阶段，你可以摸一张牌，然后阳：回复1点体力；阴：获得1点护甲。", "if was_yang"),
    ("当你使用基本牌/锦囊牌时，你可以摸一/两张牌。", "may when using(self, trick)"),
    ("你可以将黑色牌当【闪】使用，你可以将【桃】当【杀】使用。", "convert 1 card where 桃 as 杀"),
    ("当你受到伤害的时候，你可以立刻摸一张牌。", "may when damaged(self)"),
    ("宗族技，结束阶段，你可以令一名同族角色摸一张牌。", "has_skill(this skill)"),
];

/// Any code for these would be a guess.
const LEFT_UNREAD: [&str; 3] = [
    "结束阶段，你可以令一名角色摸一张牌，若没有手牌，你摸一张牌。",
    "当你失去一张红色牌后，你可以获得之。",
    "当一名角色受到属性伤害后，若其是传导伤害的起点，你摸一张牌。",
];

/// Each table with the text that its phrases are put into.
const FRAMES: [(Table, &str); 8] = [
    (TIMINGS, "{}，你可以摸一张牌。"),
    (CONDITIONS, "结束阶段，若{}，你摸一张牌。"),
    (AMOUNTS, "结束阶段，你摸X张牌（X为{}）。"),
    (PEOPLE, "结束阶段，你可以令{}摸一张牌。"),
    (WHOLE_TEXTS, "{}"),
    (OPTIONS, "准备阶段，{}"),
    (MEMORIES, "{}"),
    (SHAPES, "{}"),
];

fn standard_pack() -> PackSource {
    let with = |ending: &str| -> Vec<SourceFile> {
        let wanted =
            sgs_cards::FILES.iter().filter(|(path, _)| path.starts_with("standard/") && path.ends_with(ending));
        wanted.map(|(path, text)| SourceFile { path: path.to_string(), text: text.to_string() }).collect()
    };
    PackSource { manifest: with("pack.toml").pop(), files: with(".sgs"), snapshots: Vec::new(), selected: false }
}

#[test]
fn each_phrase_is_drafted_with_its_meaning_or_left_unread() {
    let mut cases: Vec<(String, Option<&str>)> = LEFT_UNREAD.map(|text| (text.to_string(), None)).into();
    for (table, frame) in FRAMES {
        cases.extend(table.iter().map(|&(phrase, code)| (frame.replace("{}", phrase), Some(code))));
    }
    let wanted: Vec<Wanted> = cases.iter().map(|(text, _)| Wanted { name: "试作", text }).collect();
    let mut wrong = Vec::new();
    for ((text, code), draft) in cases.iter().zip(draft(&[standard_pack()], &wanted, false)) {
        if draft.complete != code.is_some() || code.is_some_and(|code| !draft.skill.contains(code)) {
            wrong.push(format!("{text}\nwanted {code:?}\n{}", draft.skill));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
