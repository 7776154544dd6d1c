//! What a text and a program can both state. Values are the conventional Chinese words, so that either can be quoted.

use sgs_diagnostic::{Text, text};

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
            Topic::Amount | Topic::Change => "text::mismatch::amount",
            Topic::Audience | Topic::Actor | Topic::Recipient | Topic::Owner => "text::mismatch::who",
            Topic::Zone => "text::mismatch::zone",
            Topic::Mention | Topic::Nuance => "text::mismatch::detail",
            Topic::Comparison => "text::mismatch::comparison",
            Topic::Duration => "text::mismatch::duration",
        }
    }
}

impl Fact {
    pub fn describe(&self) -> Text {
        let Fact { about, value, .. } = self;
        match self.topic {
            Topic::Tag => text!("the tag {value}", "标签“{value}”"),
            Topic::Optional if value.is_empty() && about.is_empty() => {
                text!("a choice to decline (可以)", "可以不发动（“可以”）")
            }
            Topic::Optional if !about.is_empty() => {
                text!("a choice to decline {about} (可以)", "可以不{about}（“可以”）")
            }
            Topic::Optional => text!("a second choice to decline (可以)", "第二处可以不执行（“可以”）"),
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
        const FAMILIES: [&str; 8] = [
            "黑桃 红桃 梅花 方片 红色 黑色",
            "基本牌 锦囊牌 普通锦囊牌 延时锦囊牌 装备牌 武器 防具 坐骑",
            "魏 蜀 吴 群 神",
            "男性 女性",
            "火焰 雷电 普通",
            "体力值 体力上限 已损失的体力值 手牌数 攻击范围",
            "杀 闪 桃 酒 决斗 火攻 火杀 雷杀 南蛮入侵 万箭齐发 桃园结义 五谷丰登 无中生有 过河拆桥 顺手牵羊 借刀杀人 无懈可击 铁索连环 乐不思蜀 兵粮寸断 闪电",
            "准备阶段 判定阶段 摸牌阶段 出牌阶段 弃牌阶段 结束阶段",
        ];
        let [one, another] = [self, other].map(|fact| fact.value.trim_start_matches('非'));
        let holds_both =
            |family: &&str| [one, another].iter().all(|word| family.split(' ').any(|member| member == *word));
        let is_alike = match self.topic {
            Topic::Mention => one == another || FAMILIES.iter().any(holds_both),
            Topic::Nuance => false,
            _ => true,
        };
        self.topic == other.topic && self.about == other.about && is_alike
    }

    /// That this effect or change comes after a 可以.
    pub fn offered(&self) -> Option<Fact> {
        match self.topic {
            Topic::Effect => Some(Topic::Optional.of(&self.value, "")),
            Topic::Change => Some(Topic::Optional.of(&self.about, "")),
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

    pub fn limit(period: &str, count: i32) -> Fact {
        Topic::Limit.is(&format!("{period}限{}次", crate::words::numeral(count)))
    }

    pub fn mention(word: &str, holds: bool) -> Fact {
        Topic::Mention.is(&format!("{}{word}", if holds { "" } else { "非" }))
    }
}
