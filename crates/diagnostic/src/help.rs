//! Advice in words, and the same advice as edits that an editor can make.

use crate::{Span, Text, text};

/// One way to mend a mistake. Those of one diagnostic are alternatives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Repair {
    /// Code in place of a span. Like the code in a message, it is written with English keywords.
    Code(Span, String),
    /// Card text in place of a span. A safe one cannot change the meaning.
    Wording { span: Span, text: String, is_safe: bool },
    /// A pack to add to the manifest's dependencies.
    Dependency(String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Help {
    pub text: Text,
    /// Code that could stand in place of what the diagnostic underlines.
    pub replacements: Vec<String>,
    pub repairs: Vec<Repair>,
}

impl Help {
    pub fn did_you_mean(meant: &str) -> Self {
        Self::replacing(text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"), [meant])
    }

    pub fn write(code: &str) -> Self {
        Self::replacing(text!("Write `{code}`.", "请写 `{code}`。"), [code])
    }

    pub fn replacing(text: Text, replacements: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { replacements: replacements.into_iter().map(Into::into).collect(), ..text.into() }
    }

    pub fn repairing(text: Text, repairs: impl IntoIterator<Item = Repair>) -> Self {
        Self { repairs: repairs.into_iter().collect(), ..text.into() }
    }
}

impl From<Text> for Help {
    fn from(text: Text) -> Self {
        Self { text, ..Self::default() }
    }
}
