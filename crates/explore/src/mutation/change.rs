//! One change to a definition: what kind of slip it is, where, and in words.

use sgs_diagnostic::{Span, Text, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    Number,
    Comparison,
    /// A suit, colour, class, gender, card name and the like.
    Quality,
    Zone,
    Person,
    Timing,
    Limit,
    Optional,
    Condition,
    Effect,
    Duration,
    Order,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub kind: ChangeKind,
    pub span: Span,
    /// What was done to the code.
    pub edit: Text,
}

impl ChangeKind {
    pub fn name(self) -> Text {
        match self {
            Self::Number => text!("number", "数值"),
            Self::Comparison => text!("comparison", "比较"),
            Self::Quality => text!("quality", "种类"),
            Self::Zone => text!("zone", "区域"),
            Self::Person => text!("person", "角色"),
            Self::Timing => text!("timing", "时机"),
            Self::Limit => text!("limit", "次数"),
            Self::Optional => text!("optional", "可以"),
            Self::Condition => text!("condition", "条件"),
            Self::Effect => text!("effect", "效果"),
            Self::Duration => text!("duration", "持续时间"),
            Self::Order => text!("order", "顺序"),
        }
    }
}

/// Of two words of the language, each in its English spelling.
pub(super) fn becomes(old: impl ToString, new: impl ToString) -> Text {
    let spelt = |word: String| Text { zh: sgs_dsl::chinese(&word).unwrap_or(&word).into(), en: word };
    let (old, new) = (spelt(old.to_string()), spelt(new.to_string()));
    text!("`{old}` becomes `{new}`", "`{old}` 改成 `{new}`"; old, new)
}

/// As much of some code as identifies it on its line.
pub(super) fn excerpt(code: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    let flat = Vec::from_iter(code.split_whitespace()).join(" ");
    match flat.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &flat[..end]),
        None => flat,
    }
}
