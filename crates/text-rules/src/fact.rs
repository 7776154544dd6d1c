//! What a text and a program can both state. Values are the conventional Chinese words, so that either can be quoted.

use sgs_diagnostic::{Text, text};

use crate::words::is_among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Tag,
    Optional,
    Limit,
    Timing,
    /// Whom a timing is about.
    Audience,
    /// Once for each point or card, rather than once.
    Repetition,
    Effect,
    /// An effect that is spoken of and not done, as in a condition.
    Reference,
    /// A word that the code can bear out, and cannot be said to contradict.
    Nuance,
    Amount,
    /// Who does an effect.
    Actor,
    /// To whom it is done.
    Recipient,
    /// Whose cards it takes.
    Owner,
    Zone,
    /// What a verb governs: the phase that is skipped, the card that others count as.
    Object,
    /// A name, suit, colour, class, kingdom, state or measure.
    Mention,
    Comparison,
    Duration,
    /// What a modifier adds or sets.
    Change,
    /// Whether someone has cards in a zone, or any of a mark.
    Holding,
    /// Some number of characters, which other facts describe.
    Party,
    /// Whether those characters can include the owner.
    Scope,
    /// The name, suit, colour or class of an effect's cards, or the gender or kingdom of those characters.
    Kind,
    /// The outcome on which an effect depends.
    Guard,
    /// Whether two kinds must both hold, or either.
    Connective,
    /// A number that is written somewhere.
    Number,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fact {
    pub topic: Topic,
    /// The effect or number that it qualifies, if any.
    pub about: String,
    pub value: String,
}

/// The owner of a skill, and anyone else.
pub(crate) const ME: &str = "你";
pub(crate) const THEM: &str = "其";

/// Damage that a card deals to its own target, and not down a chain.
pub(crate) const DIRECT: &str = "对目标角色";

/// Words of which one may be a slip for another.
const FAMILIES: [&str; 8] = [
    "黑桃 红桃 梅花 方片 红色 黑色",
    "基本牌 锦囊牌 普通锦囊牌 延时锦囊牌 装备牌 武器 防具 坐骑",
    "魏 蜀 吴 群 神",
    "男性 女性",
    "火焰 雷电 普通",
    "杀 闪 桃 酒 决斗 火攻 火杀 雷杀 南蛮入侵 万箭齐发 桃园结义 五谷丰登 无中生有 过河拆桥 顺手牵羊 借刀杀人 无懈可击 铁索连环 乐不思蜀 兵粮寸断 闪电",
    "准备阶段 判定阶段 摸牌阶段 出牌阶段 弃牌阶段 结束阶段",
    MEASURES,
];
const MEASURES: &str = "体力值 体力上限 已损失的体力值 手牌数 攻击范围";

pub(crate) const PLAIN_EFFECTS: &str = "摸 弃置 回复 失去体力 伤害 翻面 判定 拼点 加体力上限 减体力上限 观看 重铸 跳过";

/// The other of two words between which everything falls.
pub(crate) fn complement(word: &str) -> Option<&'static str> {
    let pairs = [["红色", "黑色"], ["男性", "女性"]];
    pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|member| *member == word)?]))
}

/// With a number, with another measure, of likeness, of extremes, or of having.
fn sort_of_comparison(value: &str) -> usize {
    match ["相同 不同", "最多 最少", "未 有 没有"].iter().position(|sort| is_among(value, sort)) {
        Some(sort) => sort + 2,
        None => usize::from(!value.starts_with(['<', '>', '=', '!'])),
    }
}

impl Topic {
    pub fn is(self, value: &str) -> Fact {
        self.of("", value)
    }

    pub fn of(self, about: &str, value: &str) -> Fact {
        Fact { topic: self, about: about.into(), value: value.into() }
    }

    pub fn code(self) -> &'static str {
        match self {
            Topic::Tag => "text::mismatch::tag",
            Topic::Optional => "text::mismatch::optional",
            Topic::Limit => "text::mismatch::limit",
            Topic::Timing | Topic::Repetition => "text::mismatch::timing",
            Topic::Effect | Topic::Reference | Topic::Object => "text::mismatch::effect",
            Topic::Amount | Topic::Change | Topic::Number => "text::mismatch::amount",
            Topic::Audience | Topic::Actor | Topic::Recipient | Topic::Owner | Topic::Party | Topic::Scope => {
                "text::mismatch::who"
            }
            Topic::Zone => "text::mismatch::zone",
            Topic::Mention | Topic::Nuance | Topic::Kind | Topic::Guard | Topic::Connective => "text::mismatch::detail",
            Topic::Comparison | Topic::Holding => "text::mismatch::comparison",
            Topic::Duration => "text::mismatch::duration",
        }
    }
}

impl Fact {
    pub fn describe(&self) -> Text {
        let Fact { about, value, .. } = self;
        match self.topic {
            Topic::Tag => text!("the tag {value}", "标签“{value}”"),
            Topic::Optional if about.is_empty() => text!("a choice to decline (可以)", "可以不发动（“可以”）"),
            Topic::Optional => text!("a choice to decline {about} (可以)", "可以不{about}（“可以”）"),
            Topic::Kind if value.is_empty() => text!("{about} of any kind", "“{about}”不限种类"),
            Topic::Kind => text!("{about} of the kind {value}", "“{about}”的种类是{value}"),
            Topic::Guard => text!("{about} in the case {value}", "在“{value}”时{about}"),
            Topic::Connective if about.is_empty() => {
                text!("either of two conditions (或)", "满足其一即可的条件（“或”）")
            }
            Topic::Connective => {
                let both = about.replace(' ', value);
                text!("“{both}”", "“{both}”")
            }
            Topic::Number => text!("the number {value}", "数字{value}"),
            Topic::Party => text!("a character", "角色"),
            Topic::Scope if value == "角色" => {
                text!("any character, the owner included (角色)", "包括你在内的“角色”")
            }
            Topic::Scope => text!("only other characters (其他角色)", "“其他角色”"),
            Topic::Holding => text!("the condition {value}{about}", "条件“{value}{about}”"),
            Topic::Limit => text!("the limit {value}", "次数限制“{value}”"),
            Topic::Timing => text!("the timing {value}", "时机“{value}”"),
            Topic::Audience if about.is_empty() => text!("a subject other than the owner", "以他人为主语"),
            Topic::Audience => text!("{about} for {value}", "针对{value}的“{about}”"),
            Topic::Repetition => text!("once for each point or card", "每点或每张各触发一次"),
            Topic::Object => text!("“{about}{value}”", "“{about}{value}”"),
            Topic::Reference if !about.is_empty() => text!("“{value}{about}”", "“{value}{about}”"),
            Topic::Effect | Topic::Reference => text!("the effect {value}", "效果“{value}”"),
            Topic::Amount => text!("the amount {value} for {about}", "“{about}”的数量为{value}"),
            Topic::Actor => text!("{about} done by {value}", "由{value}{about}"),
            Topic::Recipient => text!("{about} aimed at {value}", "“{about}”的对象是{value}"),
            Topic::Owner if MEASURES.contains(about.as_str()) => text!("the {about} of {value}", "{value}的{about}"),
            Topic::Owner => text!("{about} of cards that belong to {value}", "{about}的是{value}的牌"),
            Topic::Zone => text!("{about} from {value}", "“{about}”的范围是{value}"),
            Topic::Mention | Topic::Nuance => text!("“{value}”", "“{value}”"),
            Topic::Comparison => text!("the comparison {value}", "比较“{value}”"),
            Topic::Duration => text!("the period {value}", "时段“{value}”"),
            Topic::Change => text!("the change {about}{value}", "修正“{about}{value}”"),
        }
    }

    /// Whether the two answer the same question, so that one may be a slip for the other.
    pub fn is_rival_of(&self, other: &Fact) -> bool {
        let [one, another] = [self, other].map(|fact| fact.value.trim_start_matches('非'));
        let holds_both = |family: &&str| [one, another].iter().all(|word| is_among(word, family));
        let is_alike = match self.topic {
            Topic::Mention => one == another || FAMILIES.iter().any(holds_both),
            Topic::Kind => one.is_empty() || another.is_empty() || FAMILIES.iter().any(holds_both),
            Topic::Guard => FAMILIES.iter().chain(&["赢 没赢"]).any(holds_both),
            Topic::Effect => {
                !self.is_supple() && !other.is_supple()
                    || self.is_concrete() && one != "伤害"
                    || other.is_concrete() && another != "伤害"
            }
            Topic::Comparison => sort_of_comparison(one) == sort_of_comparison(another),
            Topic::Nuance | Topic::Number => false,
            _ => true,
        };
        let is_same_question = self.about == other.about
            || self.topic == Topic::Holding
                && self.value == other.value
                && ![&self.about, &other.about].iter().any(|about| *about == "角色");
        self.topic == other.topic && is_same_question && is_alike
    }

    /// Whether it has just one usual wording, and just one way to be coded.
    pub fn is_concrete(&self) -> bool {
        let is_in = |words: &str| is_among(self.value.trim_start_matches('非'), words);
        match self.topic {
            Topic::Mention => is_in("受伤") || FAMILIES[..6].iter().any(|family| is_in(family)),
            Topic::Effect => is_in(PLAIN_EFFECTS),
            Topic::Holding => self.value == "没有" && ["手牌", "装备区"].contains(&self.about.as_str()),
            _ => false,
        }
    }

    /// Whether it is an effect that texts put in many ways.
    pub fn is_supple(&self) -> bool {
        const VERBS: &str = "改为 取消 无效 失效 防止 转移 代替 成为 指定 选择 选择一项 增加目标 加 减 视为 当 拥有 响应 发动 移动 置于 抵消 依然生效 变更 交换";
        self.topic == Topic::Effect && is_among(&self.value, VERBS)
    }

    /// Whether it tells one effect or pick from another of the same kind.
    pub fn describes_deed(&self) -> bool {
        [Topic::Amount, Topic::Actor, Topic::Recipient, Topic::Owner, Topic::Zone, Topic::Object].contains(&self.topic)
            || self.only_describes()
    }

    /// Whether another fact says the same of the sentence as a whole, so that this one matters only to its effect.
    pub fn only_describes(&self) -> bool {
        [Topic::Party, Topic::Scope, Topic::Kind, Topic::Guard].contains(&self.topic)
    }

    /// Whether it names one of a few kinds of card or character.
    pub fn is_kind(&self) -> bool {
        self.topic == Topic::Mention && FAMILIES[..6].iter().any(|family| is_among(&self.value, family))
    }

    /// Whether it can be the outcome of a judgement or a 拼点, or the phase that was skipped.
    pub fn is_outcome(&self) -> bool {
        let mut words = [FAMILIES[0], FAMILIES[6], "赢 没赢"].into_iter().flat_map(|family| family.split(' '));
        self.topic == Topic::Mention && words.any(|word| word == self.value.trim_start_matches('非'))
    }

    /// What is done, if this is an effect or a change.
    pub fn verb(&self) -> Option<&str> {
        match self.topic {
            Topic::Effect => Some(&self.value),
            Topic::Change => Some(&self.about),
            _ => None,
        }
    }

    /// `> 2` and `≥ 3` are one fact.
    pub fn bound(sign: &str, number: i32) -> Fact {
        Topic::Comparison.is(&match sign {
            ">" => format!(">={}", number.saturating_add(1)),
            "<" => format!("<={}", number.saturating_sub(1)),
            _ => format!("{sign}{number}"),
        })
    }

    pub fn connective(one: &str, another: &str, how: &str) -> Fact {
        Topic::Connective.of(&format!("{} {}", one.min(another), one.max(another)), how)
    }

    pub fn limit(period: &str, count: i32) -> Fact {
        Topic::Limit.is(&format!("{period}限{}次", crate::words::numeral(count)))
    }

    pub fn mention(word: &str, holds: bool) -> Fact {
        Topic::Mention.is(&format!("{}{word}", if holds { "" } else { "非" }))
    }
}
