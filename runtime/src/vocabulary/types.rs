//! The types of the language. The VM needs them only to word a question or a value.

use std::fmt;

use serde::{Deserialize, Serialize};
use sgs_prelude::pattern::Kind;

use super::Record;

macro_rules! bases {
    ($($variant:ident $word:literal $zh:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Base {
            $($variant,)*
            Event(Record),
            /// An event that a pack declares, by its index.
            Custom(u16),
            /// The type of `none` and `[]`, which fit any option or list.
            Unknown,
            /// Stands in for an expression that was already reported as wrong.
            Error,
        }

        impl Base {
            /// Every type that has a name of its own.
            pub fn named() -> impl Iterator<Item = Base> {
                [$(Base::$variant),*].into_iter().chain(Record::public().map(Base::Event))
            }

            /// The name in source, and the name in Chinese messages.
            pub fn names(self) -> (&'static str, &'static str) {
                match self {
                    $(Base::$variant => ($word, $zh),)*
                    Base::Event(record) => (record.name(), record.chinese()),
                    Base::Custom(_) => ("event", "事件"),
                    Base::Unknown | Base::Error => ("_", "_"),
                }
            }
        }
    };
}

bases! {
    Void "nothing" "无结果",
    Int "int" "数字",
    Bool "bool" "真假值",
    Player "player" "角色",
    Card "card" "牌",
    Name "name" "牌名",
    Skill "skill" "技能",
    General "general" "武将",
    Suit "suit" "花色",
    Colour "colour" "颜色",
    Class "class" "类别",
    Gender "gender" "性别",
    Phase "phase" "阶段",
    Zone "zone" "区域",
    Reason "reason" "移动原因",
    Period "period" "时段",
    Kingdom "kingdom" "势力",
    Role "role" "身份",
    Nature "nature" "伤害属性",
    Slot "slot" "装备栏",
    Tag "tag" "技能标签",
    Pile "pile" "武将牌上的牌堆",
    Mark "mark" "标记",
    AnyEvent "event" "事件",
    Generic "T" "任意类型",
}

/// Lists and options do not nest: the most there can be is an optional list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    pub base: Base,
    pub list: bool,
    pub optional: bool,
}

impl Base {
    pub const fn one(self) -> Type {
        Type { base: self, list: false, optional: false }
    }

    pub const fn many(self) -> Type {
        Type { base: self, list: true, optional: false }
    }

    pub const fn maybe(self) -> Type {
        Type { base: self, list: false, optional: true }
    }
}

impl Type {
    /// What it is to a pattern of card text.
    pub fn kind(self) -> Kind {
        match self.base {
            Base::Player => Kind::Player,
            Base::Card => Kind::Card,
            Base::Int => Kind::Number,
            Base::Period => Kind::Period,
            Base::Bool => Kind::Truth,
            Base::Skill => Kind::Skill,
            Base::Event(_) | Base::Custom(_) | Base::AnyEvent => Kind::Event,
            _ => Kind::Name,
        }
    }

    /// Reads the spelling that the vocabulary tables use, such as `player?` or `[card]`.
    pub fn spelled(spelling: &str) -> Type {
        let word = spelling.trim_matches(['[', ']', '?']);
        let base = Base::named().find(|base| base.names().0 == word).unwrap_or(Base::Error);
        Type { base, list: spelling.starts_with('['), optional: spelling.ends_with('?') }
    }

    pub fn present(self) -> Type {
        Type { optional: false, ..self }
    }

    pub fn is_error(self) -> bool {
        self.base == Base::Error
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.list { ("[", "]") } else { ("", "") };
        write!(f, "{open}{}{close}{}", self.base.names().0, if self.optional { "?" } else { "" })
    }
}
