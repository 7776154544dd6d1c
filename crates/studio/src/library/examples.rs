//! What the page is shown of the shelf.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_cookbook::{CHAPTERS, joined, spelt};
use sgs_diagnostic::{Fallible, Lang};
use sgs_dsl::ast::Definition;
use sgs_project::catalogue::GeneralEntry;

use super::shelf::{Entry, Kind, SHELF, Unit};
use crate::Studio;
use crate::jobs::Nothing;

#[derive(Serialize, JsonSchema)]
pub(super) struct LibraryContents {
    /// Pack by pack, with the other editions of the game last.
    generals: Vec<ShelvedGeneral>,
    chapters: Vec<ShelvedChapter>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ShelvedGeneral {
    id: String,
    /// As source has it, which tells 神关羽 from 关羽.
    name: String,
    title: String,
    /// What a player calls its pack.
    pack: String,
    kingdoms: Vec<String>,
    /// The hue and the saturation of each.
    tints: BTreeMap<String, [u16; 2]>,
    gender: &'static str,
    /// `4`, or `3/4`.
    hp: String,
    /// Its kingdoms, HP, gender and companions.
    summary: String,
    skills: Vec<ShelfLink>,
}

#[derive(Serialize, JsonSchema)]
struct ShelvedChapter {
    title: String,
    recipes: Vec<ShelfLink>,
}

#[derive(Serialize, JsonSchema)]
struct ShelfLink {
    id: String,
    name: String,
}

/// A skill or a recipe.
#[derive(Serialize, JsonSchema)]
pub(super) struct Example {
    id: String,
    is_recipe: bool,
    /// Whether a copy is a skill for a general, and not a general or a card.
    is_skill: bool,
    /// A skill's name, or a recipe's wording.
    heading: Vec<MarkedWords>,
    /// A skill's pack, or a recipe's chapter.
    place: String,
    /// The generals that have it.
    owners: Vec<ShelfLink>,
    text: Vec<MarkedWords>,
    /// Plain text, in which only `code` between backticks is marked.
    note: Option<String>,
    /// In the keywords of the open pack.
    code: String,
    /// The lines of its body but the text, if they need nothing else.
    clauses: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct MarkedWords {
    words: String,
    /// Whether the query has them too.
    marked: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WantedExamples {
    ids: Vec<String>,
}

pub(super) fn contents(studio: &mut Studio, _: Nothing) -> Fallible<LibraryContents> {
    let lang = studio.lang;
    let mut generals: Vec<&Entry> = SHELF.entries.iter().filter(|entry| matches!(entry.kind, Kind::General)).collect();
    // The packs of one series, such as 神话再临, stay together.
    let series = |unit: &Unit| SHELF.pack_title(unit).split('·').next().map(str::to_string);
    let firsts: BTreeMap<_, _> = SHELF.units.iter().rev().map(|unit| (series(unit), unit.pack)).collect();
    generals.sort_by_cached_key(|entry| {
        let (unit, kingdom) =
            (&SHELF.units[entry.units[0]], SHELF.general(entry.units[0]).map(|general| general.kingdom));
        (SHELF.pack(unit).standalone, firsts[&series(unit)], unit.pack, kingdom)
    });
    let chapters = CHAPTERS.iter().map(|chapter| {
        let link = |entry: &Entry| match entry.kind {
            Kind::Recipe(home, recipe) if home.file == chapter.file => {
                Some(ShelfLink { id: entry.id.clone(), name: recipe.heading(lang) })
            }
            _ => None,
        };
        ShelvedChapter {
            title: chapter.title.get(lang).into(),
            recipes: SHELF.entries.iter().filter_map(link).collect(),
        }
    });
    let generals = generals.into_iter().filter_map(|entry| ShelvedGeneral::of(entry, lang)).collect();
    Ok(LibraryContents { generals, chapters: chapters.collect() })
}

pub(super) fn examples(studio: &mut Studio, WantedExamples { ids }: WantedExamples) -> Fallible<Vec<Example>> {
    let (keywords, none) = (super::keywords(studio), BTreeSet::new());
    ids.iter().map(|id| Ok(Example::of(SHELF.entry(id)?, studio.lang, keywords, &none, &none))).collect()
}

impl ShelvedGeneral {
    pub fn of(entry: &Entry, lang: Lang) -> Option<Self> {
        let unit = *entry.units.first()?;
        let general = SHELF.general(unit)?;
        let facts = GeneralEntry::of(&SHELF.program, general);
        Some(Self {
            id: entry.id.clone(),
            pack: SHELF.pack_title(&SHELF.units[unit]),
            hp: facts.printed_hp(),
            summary: facts.summary().get(lang).into(),
            skills: SHELF.skills_of(general).into_iter().map(link).collect(),
            tints: facts.kingdoms.iter().map(|kingdom| (kingdom.clone(), sgs_table::tint(kingdom))).collect(),
            gender: facts.gender,
            name: facts.key,
            title: facts.title,
            kingdoms: facts.kingdoms,
        })
    }
}

impl Example {
    /// The marks are places among the characters of a recipe's wording, and of the text.
    pub fn of(
        entry: &Entry,
        lang: Lang,
        keywords: Lang,
        in_wording: &BTreeSet<usize>,
        in_text: &BTreeSet<usize>,
    ) -> Self {
        let units: Vec<&Unit> = entry.units.iter().map(|&unit| &SHELF.units[unit]).collect();
        let source = joined(units.iter().map(|unit| SHELF.source(unit)));
        let code = spelt(&source, keywords).unwrap_or(source);
        let (heading, place, note, owners) = match entry.kind {
            Kind::Recipe(chapter, recipe) => {
                let note = recipe.note.as_ref().map(|note| without_links(note.get(lang)));
                (recipe.heading(lang), chapter.title.get(lang).into(), note, Vec::new())
            }
            Kind::General | Kind::Skill => {
                let (pack, owners) = (SHELF.pack_title(units[0]), SHELF.owners(entry.units[0]));
                (SHELF.name(entry).into(), pack.clone(), None, owners.map(|owner| link_from(&pack, owner)).collect())
            }
        };
        Self {
            id: entry.id.clone(),
            is_recipe: matches!(entry.kind, Kind::Recipe(..)),
            is_skill: entry
                .subject()
                .is_some_and(|unit| matches!(SHELF.units[unit].written.definition, Definition::Skill(_))),
            heading: marked(&heading, in_wording),
            text: marked(&SHELF.text(entry), in_text),
            clauses: stands_alone(entry).then(|| clauses(&code)),
            place,
            owners,
            note,
            code,
        }
    }
}

fn link(unit: usize) -> ShelfLink {
    ShelfLink { id: SHELF.id_of(unit), name: SHELF.units[unit].written.name().into() }
}

/// It names the general's pack if that is another, since 国战 shares skills with generals of the same name.
fn link_from(pack: &str, general: usize) -> ShelfLink {
    let (ShelfLink { id, name }, home) = (link(general), SHELF.pack_title(&SHELF.units[general]));
    ShelfLink { id, name: if home == pack { name } else { format!("{name}（{home}）") } }
}

fn marked(text: &str, places: &BTreeSet<usize>) -> Vec<MarkedWords> {
    let all: Vec<(char, bool)> = text.chars().enumerate().map(|(place, c)| (c, places.contains(&place))).collect();
    let stretches = all.chunk_by(|a, b| a.1 == b.1);
    stretches.map(|same| MarkedWords { words: same.iter().map(|(c, _)| c).collect(), marked: same[0].1 }).collect()
}

fn without_links(note: &str) -> String {
    let linked =
        note.split_once("](").and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?.1)));
    linked.map_or_else(|| note.into(), |((before, words), after)| format!("{before}{words}{}", without_links(after)))
}

/// Whether it is one skill, which names nothing but the cards and symbols of the pack that all others build on.
fn stands_alone(entry: &Entry) -> bool {
    let [unit] = entry.units[..] else { return false };
    let Unit { written, references, .. } = &SHELF.units[unit];
    let mut others =
        references.iter().filter(|reference| reference.range.start != written.declared()[0].0.span.start as usize);
    matches!(written.definition, Definition::Skill(_))
        && others
            .all(|reference| reference.keyword != "skill" && SHELF.pack(&SHELF.units[reference.home]).sees.is_empty())
}

fn clauses(skill: &str) -> String {
    let is_prose =
        |line: &str| sgs_dsl::tokens(line).next().is_some_and(|first| ["text", "allow"].contains(&&*first.reading()));
    let body = skill.lines().filter_map(|line| line.strip_prefix("    "));
    body.filter(|line| !is_prose(line)).collect::<Vec<_>>().join("\n")
}
