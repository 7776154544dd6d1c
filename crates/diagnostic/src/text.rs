//! Messages carry both languages, so that no message can lack one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub fn pick<T>(self, en: T, zh: T) -> T {
        match self {
            Lang::En => en,
            Lang::Zh => zh,
        }
    }

    pub fn join<S: AsRef<str>>(self, items: impl IntoIterator<Item = S>) -> String {
        let items: Vec<S> = items.into_iter().collect();
        items.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(self.pick(", ", "、"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

impl Text {
    /// For a message whose parts are themselves translated.
    pub fn build(write: impl Fn(Lang) -> String) -> Self {
        Self { en: write(Lang::En), zh: write(Lang::Zh) }
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }
}

/// A number, with an English noun in the singular and a Chinese one with its measure word.
pub fn counted((count, en, zh): (usize, &str, &str)) -> Text {
    Text { en: format!("{count} {en}{}", if count == 1 { "" } else { "s" }), zh: format!("{count} {zh}") }
}

/// Builds a [`Text`] from an English and a Chinese format string.
///
/// After a semicolon, name the variables that are themselves `Text`: each is shown in the matching language.
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(; $($part:ident),+)? $(,)?) => {
        $crate::Text {
            en: format!($en $($(, $part = $part.en)+)?),
            zh: format!($zh $($(, $part = $part.zh)+)?),
        }
    };
}
