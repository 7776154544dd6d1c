//! An author reads messages in one language, and may write keywords in the other.

use sgs_diagnostic::{Lang, Text};
use sgs_dsl::{chinese_at, in_chinese, keyword_language, tokens};

use crate::words::{Piece, is_keyword};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Locale {
    pub lang: Lang,
    /// Of keywords and built-ins.
    pub spelling: Lang,
}

impl Locale {
    /// A file with no keyword yet is taken to be in the language of the messages.
    pub fn of(source: &str, lang: Lang) -> Self {
        let has_keyword = tokens(source).any(|token| token.word().is_some_and(|word| is_keyword(&word)));
        Self { lang, spelling: if has_keyword { keyword_language(source) } else { lang } }
    }

    pub fn code(self, english: &str) -> String {
        self.word(english, &[])
    }

    /// `places` are those of the vocabulary, such as `member` or `seat`.
    pub fn word(self, english: &str, places: &[&str]) -> String {
        match self.spelling {
            Lang::En => english.to_string(),
            Lang::Zh => chinese_at(english, places).map_or_else(|| in_chinese(english, ""), str::to_string),
        }
    }

    /// With the code between its backticks respelt.
    pub fn prose(self, text: &str) -> String {
        let part = |(index, part): (usize, &str)| if index % 2 == 1 { self.code(part) } else { part.to_string() };
        text.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
    }

    pub fn say(self, text: &Text) -> String {
        self.prose(text.get(self.lang))
    }
}
