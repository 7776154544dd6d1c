//! Words of the game that source says another way, and what to write instead.

use sgs_diagnostic::{Help, Text, text};
use sgs_dsl::canonical;
use sgs_dsl::phrases::number_in;

/// How a word that means nothing was used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Value,
    /// After a dot.
    Member,
    Call,
    /// Where a card, a skill or the like is named.
    Definition,
}

type Table = &'static [(&'static str, &'static str)];

const VALUES: Table = &[
    ("spade", "♠"),
    ("heart", "♥"),
    ("club", "♣"),
    ("diamond", "♦"),
    ("红 红色牌", "red"),
    ("黑 黑色牌", "black"),
    ("我 me", "self"),
    ("火 火属性 火焰伤害", "火焰"),
    ("雷 雷属性 雷电伤害", "雷电"),
    ("血 血量", "hp"),
    ("手牌数", "hand.count"),
    ("所有手牌 全部手牌", "self.hand"),
    ("全部牌", "self.cards"),
    ("角色数 存活角色数 场上角色数", "players.count"),
    ("此牌 该牌 这张牌 造成伤害的牌", "card"),
    ("攻击范围内的角色 攻击范围内的其他角色", "others where self.reaches(it)"),
    ("准备", "start_phase"),
    ("出牌", "play_phase"),
    ("弃牌", "discard_phase"),
    ("结束", "end_phase"),
];
const MEMBERS: Table = &[
    ("血 血量", "hp"),
    ("手牌数", "hand.count"),
    ("装备数", "equipped.count"),
    ("没有手牌 无手牌", "hand.empty"),
    ("装备区 装备区的牌 装备区里的牌 装备牌", "equipped"),
    ("连环", "chained"),
];
/// These take the same arguments as what is written.
const EFFECTS: Table = &[
    ("摸 抽牌 抓牌", "draw"),
    ("回复 恢复 回血 加血 治疗 恢复体力 heal", "recover"),
    ("弃 弃牌 丢弃 弃掉", "discard"),
    ("掉血 扣血 流失体力", "lose_hp"),
    ("伤害", "damage"),
    ("拿 获取 得到", "gain"),
    ("防止伤害 取消", "prevent"),
    ("跳过阶段", "skip"),
    ("翻开", "reveal"),
];
const RECIPES: Table = &[
    ("受伤 受到伤害", "damage(none, self, 1)"),
    ("连环 铁索 进入连环状态 横置", "set_chained(self, true)"),
    ("复原 解除连环 解除横置 重置", "set_chained(self, false)"),
    ("翻回 翻至背面 翻至正面", "turn_over(self)"),
    ("获得标记 加标记 添加标记", "self.怒 += 1"),
    ("失去标记 移去标记 移除标记 弃置标记", "self.怒 -= 1"),
    ("视为使用", "use(self, 杀)"),
    ("给 给牌", "give(self, 1 hand, target)"),
];

/// `nearby` are the local names and fields, or after a dot the members.
pub(crate) fn slip(word: &str, usage: Usage, nearby: &[&str]) -> Option<Help> {
    let meant =
        |table: Table| table.iter().find(|(words, _)| words.split(' ').any(|other| other == word)).map(|row| row.1);
    let recipe = |code: &str| Help::from(text!("It is written like this: `{code}`.", "要这样写：`{code}`。"));
    match usage {
        Usage::Call | Usage::Value if word.starts_with("移动") && word.contains("场上") => {
            Some(recipe("move_table_card(self)"))
        }
        Usage::Value => meant(VALUES).map(Help::did_you_mean).or_else(|| value(word, nearby)),
        Usage::Member => meant(MEMBERS).map(Help::did_you_mean).or_else(|| member(word, nearby).map(Help::from)),
        Usage::Call => meant(EFFECTS).map(Help::did_you_mean).or_else(|| meant(RECIPES).map(recipe)),
        Usage::Definition => meant(VALUES).filter(|name| !name.is_ascii()).map(Help::did_you_mean),
    }
}

fn value(word: &str, nearby: &[&str]) -> Option<Help> {
    let is_near = |word: &str| nearby.contains(&&*canonical(word));
    let amount = word.strip_suffix(['张', '点', '枚', '名', '个', '次']).unwrap_or(word);
    if let Some(amount) =
        number_in(amount).map(|n| n.to_string()).or_else(|| (amount != word && is_near(amount)).then(|| amount.into()))
    {
        return Some(Help::did_you_mean(&amount));
    }
    if word
        .split_once('的')
        .is_some_and(|(owner, owned)| is_near(owner) && (canonical(owned).is_ascii() && !owned.is_empty()))
    {
        return Some(Help::did_you_mean(&word.replacen('的', ".", 1)));
    }
    let counts =
        |at: usize| word[..at].ends_with(|c: char| c.is_ascii_digit() || sgs_dsl::is_numeral(c) || "意XY".contains(c));
    let advice = match &*canonical(word) {
        "X" | "Y" => text!(
            "Say what it is first, as in `let {word} = self.lost_hp`.",
            "请先写明它是多少，如 `let {word} = self.lost_hp`。"
        ),
        "其" | "他" | "她" | "该角色" | "此角色" => text!(
            "Call the character by a name: the one given in `pick`, or a field of the event.",
            "请用名字称呼这名角色：`pick` 时起的名字，或事件的字段。"
        ),
        "anyone" | "other" => text!(
            "It is a pattern, not a value. To pick someone, write `pick x: player` or `pick x: other where wounded`.",
            "它是匹配条件，不是值。若要选一名角色，请写 `pick 某人: player` 或 `pick 某人: other where wounded`。"
        ),
        "至多" | "至少" | "任意" => text!(
            "Write a count as one word, with no space: `至多2名角色`, `任意张牌`.",
            "数量要连写成一个词，中间不留空格，如 `至多2名角色`、`任意张牌`。"
        ),
        _ if word.starts_with(|c: char| c.is_ascii_digit() || "一两三至任XY".contains(c))
            && word.contains(['张', '名']) =>
        {
            text!(
                "A count goes in a `pick` or an argument, and says only plain qualities. Put the rest after `where`, as in `2 hand where rank > 9` or `1 other where hp > self.hp`.",
                "数量只能写在 `pick` 或参数里，且只能夹带简单的限定。其余的请写在 `where` 后面，如 `2 hand where rank > 9`、`1 other where hp > self.hp`。"
            )
        }
        _ if word.match_indices(['张', '点']).any(|(at, _)| counts(at)) => text!(
            "An effect is written as a call, such as `draw(self, 2)` or `recover(self, 1)`.",
            "效果要写成调用的形式，如 `draw(self, 2)`、`recover(self, 1)`。"
        ),
        _ => return None,
    };
    Some(advice.into())
}

/// The nearest in spelling to 未受伤 is its opposite.
fn member(word: &str, members: &[&str]) -> Option<Text> {
    if word == "有手牌" {
        return Some(text!("Write `not ….hand.empty`.", "请写 `not ….hand.empty`。"));
    }
    let denied = ["未", "没有", "没", "不", "非"].iter().find_map(|denial| word.strip_prefix(denial))?;
    let state =
        [format!("已{denied}"), denied.into()].into_iter().find(|state| members.contains(&&*canonical(state)))?;
    Some(text!("Deny the whole test: `not ….{state}`.", "请否定整个条件：`not ….{state}`。"))
}

/// How to change what a built-in only reads.
pub(crate) fn effect_on(state: &str) -> Option<Text> {
    let code = match state {
        "max_hp" => "gain_max_hp(self, 1)`, `lose_max_hp(self, 1)".into(),
        "armour" => "gain_armour(self, 1)`, `lose_armour(self, 1)".into(),
        "chained" => "set_chained(self, true)".into(),
        "face_down" => "turn_over(self)".into(),
        "wounded" | "dying" => "lose_hp(self, 1)".into(),
        "kingdom" => "set_kingdom(self, 魏)".into(),
        "gender" => "set_gender(self, female)".into(),
        "skills" => "gain_skill(self, 马术)`, `lose_skill(self, 马术)".into(),
        "hand" => "draw(self, 1)`, `discard(self, 1 hand)".into(),
        "hand_limit" | "attack_range" | "distance" => format!("this turn {{ modify {state}(self) += 1 }}"),
        _ => return None,
    };
    Some(text!(
        "`{state}` only reads. To change it, write, say, `{code}`.",
        "`{state}` 只用于读取。若要改变它，可以写 `{code}`。"
    ))
}
