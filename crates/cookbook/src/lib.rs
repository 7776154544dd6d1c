//! The recipes of `examples/cookbook`, and our examples as a reader of Chinese is shown them.
//!
//! Invariant: a recipe holds no code. It names definitions of the pack, where their scenarios keep them right.

mod definitions;
mod spelling;

use std::sync::LazyLock;

use serde::Deserialize;
use sgs_diagnostic::{Lang, SourceFile};
use sgs_runtime::program::bundle::PackSource;

pub use definitions::{Written, definitions, joined};
pub use spelling::{name_in, spelt};

pub const NAME: &str = "cookbook";

const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

pub static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Book {
        chapter: Vec<Chapter>,
    }
    let book = toml::from_str::<Book>(include_str!("../../../examples/cookbook/recipes.toml"));
    book.expect("the manual is generated from it").chapter
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: Prose,
    pub file: String,
    pub note: Option<Prose>,
    #[serde(rename = "recipe")]
    pub recipes: Vec<Recipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The phrase of card text that it is about.
    pub wording: String,
    /// The same in English.
    pub gloss: String,
    /// Each is the [name](Written::name) of a definition in the chapter's file.
    pub shows: Vec<String>,
    /// Other skills and cards that a copy is of no use without, such as the one that gives the marks that it spends.
    #[serde(default)]
    pub needs: Vec<String>,
    pub note: Option<Prose>,
}

/// Markdown. Each language quotes code in its own keywords.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prose {
    en: String,
    zh: String,
}

impl Prose {
    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }
}

impl Chapter {
    /// Of its file in [`pack`].
    pub fn path(&self) -> String {
        format!("{NAME}/{}", self.file)
    }
}

impl Recipe {
    pub fn heading(&self, lang: Lang) -> String {
        match lang {
            Lang::En => format!("{} ({})", self.wording, self.gloss),
            Lang::Zh => self.wording.clone(),
        }
    }
}

/// It is not selected, so its tests are left out.
pub fn pack() -> PackSource {
    let file = |&(name, text): &(&str, &str)| SourceFile { path: format!("{NAME}/{name}"), text: text.into() };
    PackSource {
        manifest: Some(file(&("pack.toml", include_str!("../../../examples/cookbook/pack.toml")))),
        files: SOURCES.iter().map(file).collect(),
        ..PackSource::default()
    }
}
