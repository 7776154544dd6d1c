//! Finding generals, skills and recipes by a name, a phrase of card text, pinyin or English.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Lang};
use sgs_ide::{folded, sound};

use super::examples::{Example, ShelvedGeneral};
use super::likeness::{Passage, Rarity, Wording};
use super::shelf::{Entry, Kind, SHELF};
use super::sounds::Sounds;
use crate::Studio;

/// Few skills are longer, and the time grows with it.
const MAX_QUERY: usize = 300;
const MAX_GENERALS: usize = 24;
/// Below this a text has only common characters of the query.
const LEAST_LIKENESS: f32 = 0.2;
/// Nor is one worth showing that has less than this share of the best one's.
const LEAST_OF_BEST: f32 = 0.5;
/// More than any likeness of wording.
const SAME_NAME: f32 = 2.0;
const PART_OF_NAME: f32 = 0.6;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LibrarySearch {
    query: String,
    /// The most examples to give.
    limit: usize,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct LibraryFindings {
    /// The characters that pinyin was taken for.
    read_as: Option<String>,
    generals: Vec<ShelvedGeneral>,
    /// The best first.
    examples: Vec<Example>,
    /// Whether the limit left some out.
    more: bool,
}

struct Index {
    documents: Vec<Document>,
    rarity: Rarity,
    sounds: Sounds,
}

struct Document {
    entry: &'static Entry,
    passage: Passage,
    /// Its own, a general's title, and for a skill those of its generals.
    names: Vec<Name>,
    /// The words of a recipe's English heading, and those of its note and code.
    english: [BTreeSet<String>; 2],
}

struct Name {
    written: String,
    sounds: Vec<String>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let documents: Vec<Document> = SHELF.entries.iter().map(Document::of).collect();
    let passages = || documents.iter().filter(|document| !document.is_general()).map(|document| &document.passage);
    let clauses = passages().flat_map(|passage| passage.heading.clauses().chain(passage.text.clauses()));
    Index { rarity: Rarity::among(passages()), sounds: Sounds::of(clauses), documents }
});

pub(super) fn search(studio: &mut Studio, LibrarySearch { query, limit }: LibrarySearch) -> Fallible<LibraryFindings> {
    let query: String = query.trim().chars().take(MAX_QUERY).collect();
    let name: String = folded(&query).chars().filter(|c| c.is_alphanumeric()).collect();
    let words = if query.is_ascii() { english_words(&query) } else { BTreeSet::new() };
    let named: Vec<f32> = INDEX.documents.iter().map(|document| document.named(&name)).collect();
    let is_pinyin = !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase()) && !named.contains(&SAME_NAME);
    // Any letters can be read as single characters, so a reading counts only if some text has a word of it.
    let makes_sense = |reading: &String| {
        let reading = INDEX.rarity.query(reading);
        INDEX.documents.iter().any(|document| reading.likeness(&document.passage) > 0.0)
    };
    let read_as = is_pinyin.then(|| INDEX.sounds.read(&name)).flatten().filter(makes_sense);
    let wording = INDEX.rarity.query(read_as.as_deref().unwrap_or(&query));

    let weights: Vec<(&String, f32)> = words.iter().map(|word| (word, weight_in_english(word))).collect();
    let score = |(document, named): (&'static Document, f32)| match document.is_general() {
        true => (named, document),
        false => (named + wording.likeness(&document.passage).max(document.in_english(&weights)), document),
    };
    let mut found: Vec<_> = INDEX.documents.iter().zip(named).map(score).collect();
    found.retain(|(score, _)| *score >= LEAST_LIKENESS);
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (generals, mut examples): (Vec<_>, Vec<_>) = found.into_iter().partition(|(_, document)| document.is_general());
    let least = examples.first().map_or(0.0, |(best, _)| best.min(SAME_NAME / 2.0) * LEAST_OF_BEST);
    examples.retain(|(score, _)| *score >= least);

    let keywords = super::keywords(studio);
    let example = |(_, Document { entry, passage, .. }): &(f32, &Document)| {
        Example::of(entry, studio.lang, keywords, &wording.marks(&passage.heading), &wording.marks(&passage.text))
    };
    let general = |(_, document): &(f32, &Document)| ShelvedGeneral::of(document.entry, studio.lang);
    Ok(LibraryFindings {
        read_as,
        generals: generals.iter().take(MAX_GENERALS).filter_map(general).collect(),
        more: examples.len() > limit,
        examples: examples.iter().take(limit).map(example).collect(),
    })
}

impl Document {
    fn of(entry: &'static Entry) -> Self {
        let mut names = vec![SHELF.name(entry)];
        let (mut heading, mut gloss, mut note) = ("", "", "");
        match (&entry.kind, entry.units.first()) {
            (Kind::General, Some(&unit)) => {
                names.extend(SHELF.general(unit).into_iter().flat_map(|general| [&*general.name, &*general.title]))
            }
            (Kind::Skill, Some(&unit)) => {
                names.extend(SHELF.owners(unit).map(|owner| SHELF.units[owner].written.name()))
            }
            (Kind::Recipe(_, recipe), _) => {
                (heading, gloss) = (&recipe.wording, &recipe.gloss);
                note = recipe.note.as_ref().map_or("", |note| note.get(Lang::En));
            }
            (_, None) => {}
        }
        let code = entry.units.iter().map(|&unit| SHELF.source(&SHELF.units[unit]));
        Self {
            entry,
            passage: Passage { heading: Wording::of(heading), text: Wording::of(&SHELF.text(entry)) },
            names: names.into_iter().map(Name::of).collect(),
            english: [english_words(gloss), code.chain([note]).flat_map(english_words).collect()],
        }
    }

    fn is_general(&self) -> bool {
        matches!(self.entry.kind, Kind::General)
    }

    fn named(&self, typed: &str) -> f32 {
        self.names.iter().map(|name| name.likeness(typed)).fold(0.0, f32::max)
    }

    /// The share of the words that it has, where one in its heading counts double.
    fn in_english(&self, words: &[(&String, f32)]) -> f32 {
        let worth = |&(word, weight): &(&String, f32)| match &self.english {
            [heading, _] if heading.contains(word) => weight,
            [_, rest] if rest.contains(word) => weight / 2.0,
            _ => 0.0,
        };
        words.iter().map(worth).sum::<f32>() / words.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::EPSILON)
    }
}

impl Name {
    fn of(name: &str) -> Self {
        let written: String = folded(name).chars().filter(|c| c.is_alphanumeric()).collect();
        Self { sounds: written.chars().map(sound).collect(), written }
    }

    fn likeness(&self, typed: &str) -> f32 {
        let initials: String = self.sounds.iter().filter_map(|sound| sound.chars().next()).collect();
        let sounds_from = |start: usize| self.sounds[start..].concat();
        if typed.is_empty() {
            0.0
        } else if [&self.written, &sounds_from(0), &initials].iter().any(|key| *key == typed) {
            SAME_NAME
        } else if self.written.contains(typed)
            || typed.len() > 2 && (0..self.sounds.len()).any(|start| sounds_from(start).starts_with(typed))
        {
            PART_OF_NAME
        } else {
            0.0
        }
    }
}

fn english_words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 2);
    words.map(|word| word.to_lowercase().trim_end_matches('s').to_string()).collect()
}

fn weight_in_english(word: &str) -> f32 {
    let having = INDEX.documents.iter().filter(|document| document.english.iter().any(|words| words.contains(word)));
    (INDEX.documents.len() as f32 / (having.count() + 1) as f32).ln_1p()
}
