//! Copying a general, a skill or a recipe into the open pack, with whatever it needs.
//!
//! Invariant: every name in the author's source goes on meaning what it meant, and so does every name in the copy.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_compiler::Manifest;
use sgs_cookbook::{Written, definitions, joined, name_in, spelt};
use sgs_diagnostic::{Fallible, FileId, Lang, SourceFile};
use sgs_dsl::ast::Definition;
use sgs_dsl::{Tests, TokenKind, canonical, same_name, tokens};
use sgs_runtime::program::bundle::PackSource;

use super::shelf::{Entry, Kind, Reference, SHELF, Unit};
use crate::Studio;
use crate::form::{Adopted, Adoption, adopt};

/// These tie a general to its printed card, or keep it from being dealt.
const LEFT_BEHIND: [&str; 3] = ["id", "replaces", "reserved"];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CopyRequest {
    id: String,
    /// The general to give a skill to. If the pack has none of this name, it is the first.
    onto: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Copied {
    /// What it is called in the pack.
    name: String,
    is_general: bool,
    /// The other skills and cards that it needs, and that were copied too.
    brought: Vec<String>,
    #[serde(flatten)]
    adopted: Adopted,
}

pub(super) fn copy(studio: &mut Studio, CopyRequest { id, onto }: CopyRequest) -> Fallible<Copied> {
    let (entry, keywords, packs) = (SHELF.entry(&id)?, super::keywords(studio), studio.own_packs()?);
    // With a manifest that is wrong, nothing else would be checked.
    for manifest in packs.iter().filter_map(|pack| pack.manifest.as_ref()) {
        Manifest::parse(FileId(0), &manifest.text)?;
    }
    let own = Own::of(&packs);
    let plan = Plan::of(entry, &own, keywords);
    let units: Vec<&Unit> = plan.units.iter().map(|&unit| &SHELF.units[unit]).collect();
    let source = joined(units.iter().map(|unit| plan.source(unit)));
    let source = spelt(&source, keywords).unwrap_or(source);

    let (name, subject) = (plan.name_of(units[0]), &units[0].written.definition);
    let skill = matches!(subject, Definition::Skill(_)).then_some(name.as_str());
    let packs = plan.packs().into_iter().collect();
    let adopted = adopt(studio, Adoption { source: &source, packs, skill, onto: onto.as_deref() })?;
    let is_played = |unit: &&&Unit| matches!(unit.written.definition, Definition::Skill(_) | Definition::Card(_));
    let brought = units[plan.wanted..].iter().filter(is_played).map(|unit| plan.name_of(unit)).collect();
    Ok(Copied { name, is_general: matches!(subject, Definition::General(_)), brought, adopted })
}

/// What the open pack has.
struct Own {
    definitions: Vec<Written>,
    /// Every word of its source, canonical. One that it only mentions would change its meaning if we declared it.
    words: BTreeSet<String>,
}

impl Own {
    fn of(packs: &[PackSource]) -> Self {
        let mut own = Self { definitions: Vec::new(), words: BTreeSet::new() };
        for SourceFile { text, .. } in packs.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.files) {
            own.definitions.extend(definitions(text, &sgs_dsl::parse(FileId(0), text, Tests::Skip)));
            let words = tokens(text).filter(|token| token.kind == TokenKind::Word);
            own.words.extend(words.map(|word| word.reading().into_owned()));
        }
        own
    }

    /// The keywords of its definitions of this name.
    fn kinds_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let declared = self.definitions.iter().flat_map(Written::declared);
        declared.filter(move |(word, _)| same_name(&word.value, name)).map(|(_, keyword)| keyword)
    }
}

/// What is copied, and under which names.
struct Plan<'a> {
    own: &'a Own,
    /// First those that were asked for, and then those that they need.
    units: Vec<usize>,
    /// How many were asked for.
    wanted: usize,
    /// For each name that they declare, the one that it gets.
    names: BTreeMap<&'static str, String>,
}

impl<'a> Plan<'a> {
    fn of(entry: &Entry, own: &'a Own, keywords: Lang) -> Self {
        let first = entry.subject();
        let skills = first.and_then(|unit| SHELF.general(unit)).map(|general| SHELF.skills_of(general));
        let units: Vec<usize> = first.into_iter().chain(skills.unwrap_or_default()).collect();
        let mut plan = Self { own, wanted: units.len(), units, names: BTreeMap::new() };
        if let Kind::Recipe(_, recipe) = entry.kind {
            let lacking = recipe.needs.iter().filter(|name| own.kinds_of(name).next().is_none());
            plan.units.extend(lacking.filter_map(|name| SHELF.entry(&format!("recipe:{name}")).ok()?.subject()));
        }
        let mut next = 0;
        while let Some(&unit) = plan.units.get(next) {
            let needed = SHELF.units[unit].references.iter().filter(|reference| plan.has_to_copy(reference));
            for needed in needed.map(|reference| reference.home).chain(decks_with(unit)).collect::<Vec<_>>() {
                if !plan.units.contains(&needed) {
                    plan.units.push(needed);
                }
            }
            next += 1;
        }
        for (name, _) in plan.units.iter().flat_map(|&unit| SHELF.units[unit].written.declared()) {
            if !plan.names.contains_key(name.value.as_str()) {
                plan.names.insert(&name.value, plan.free_name(name_in(&name.value, keywords)));
            }
        }
        plan
    }

    fn has_to_copy(&self, reference: &Reference) -> bool {
        let Reference { name, keyword, home, .. } = reference;
        let is_cookbooks = SHELF.is_in_cookbook(&SHELF.units[*home]);
        // A second recipe goes on with the marks and skills that the first one brought.
        let is_there = || self.own.kinds_of(name).any(|kind| kind == keyword);
        match keyword.as_str() {
            "fn" | "event" => true,
            "memory" => is_cookbooks || !belongs_to_the_game(*home),
            _ if is_cookbooks => !is_there(),
            // One that is only ever gained is a part of the skill that gives it.
            "skill" => SHELF.owners(*home).next().is_none(),
            "mark" | "pile" | "tag" => !belongs_to_the_game(*home) && !is_there(),
            _ => false,
        }
    }

    /// A general or a skill also keeps clear of the shipped ones, which it may meet at a table.
    fn free_name(&self, name: &str) -> String {
        let is_free = |name: &String| {
            !self.own.words.contains(&*canonical(name))
                && !self.names.values().any(|other| other == name)
                && !shipped_named(name).any(|(_, keyword)| matches!(keyword, "general" | "skill" | "card"))
        };
        // A ☆ can only start a name.
        let is_printed = !name.starts_with('_') && !name.is_ascii();
        let stem = if is_printed { format!("新{}", name.trim_start_matches('☆')) } else { name.into() };
        let numbered = (2..u32::MAX).map(|number| format!("{stem}{number}"));
        [name.to_string(), stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn name_of(&self, unit: &Unit) -> String {
        self.names.get(unit.written.name()).cloned().unwrap_or_default()
    }

    /// Whether it goes on meaning a definition of a shipped pack.
    fn is_borrowed(&self, reference: &Reference) -> bool {
        let home = &SHELF.units[reference.home];
        let is_authors =
            matches!(reference.keyword.as_str(), "mark" | "pile" | "tag") && !belongs_to_the_game(reference.home);
        !(self.units.contains(&reference.home) || SHELF.is_in_cookbook(home) || is_authors)
    }

    /// The shipped packs whose names the copy uses. Those of a standalone pack are seen without depending on it.
    fn packs(&self) -> BTreeSet<&'static str> {
        let references = self.units.iter().flat_map(|&unit| kept_references(&SHELF.units[unit]));
        let packs = references
            .filter(|reference| self.is_borrowed(reference))
            .map(|reference| SHELF.pack(&SHELF.units[reference.home]));
        packs.filter(|pack| !pack.standalone).map(|pack| pack.name.as_str()).collect()
    }

    fn source(&self, unit: &Unit) -> String {
        let mut edits: Vec<_> = left_behind(unit).into_iter().map(|range| (range, String::new())).collect();
        edits.extend(
            kept_references(unit).filter_map(|reference| Some((reference.range.clone(), self.written(reference)?))),
        );
        edits.sort_by_key(|(range, _)| range.start);
        let (mut source, start) = (SHELF.source(unit).to_string(), unit.written.range.start);
        for (range, new) in edits.iter().rev() {
            source.replace_range(range.start - start..range.end - start, new);
        }
        // Card text quotes a skill, a mark or a pile in one way, and a card in the other.
        for (old, new) in self.names.iter().filter(|(old, new)| old != new) {
            source = source.replace(&format!("“{old}”"), &format!("“{new}”"));
            source = source.replace(&format!("【{old}】"), &format!("【{new}】"));
        }
        source
    }

    /// How the open pack has to write it, if not as it is.
    fn written(&self, reference: &Reference) -> Option<String> {
        let Reference { name, keyword, home, .. } = reference;
        if self.units.contains(home) {
            return self.names.get(name.as_str()).cloned();
        }
        let pack = SHELF.pack(&SHELF.units[*home]);
        let is_rival = |(other, kind): (usize, &str)| {
            other != *home && kind == keyword && (pack.standalone || !SHELF.pack(&SHELF.units[other]).standalone)
        };
        let is_unclear = || self.own.kinds_of(name).next().is_some() || shipped_named(name).any(is_rival);
        (self.is_borrowed(reference) && is_unclear()).then(|| format!("{}::{name}", pack.name))
    }
}

/// The units of the shipped packs that declare a name, each with the keyword that does.
fn shipped_named(name: &str) -> impl Iterator<Item = (usize, &'static str)> {
    let shipped = SHELF.units.iter().enumerate().filter(|(_, unit)| !SHELF.is_in_cookbook(unit));
    shipped.flat_map(move |(index, unit)| {
        let same = unit.written.declared().into_iter().filter(move |(word, _)| word.value == name);
        same.map(move |(_, keyword)| (index, keyword))
    })
}

/// Whether cards or modes rely on what it declares, so that a copy would be another thing.
fn belongs_to_the_game(home: usize) -> bool {
    let rules =
        SHELF.units.iter().filter(|unit| matches!(unit.written.definition, Definition::Card(_) | Definition::Mode(_)));
    rules.flat_map(|unit| &unit.references).any(|reference| reference.home == home)
}

/// Those that put copies of a card into the deck.
fn decks_with(card: usize) -> impl Iterator<Item = usize> {
    (0..SHELF.units.len()).filter(move |&unit| {
        let Unit { written, references, .. } = &SHELF.units[unit];
        matches!(written.definition, Definition::Deck(_)) && references.iter().any(|reference| reference.home == card)
    })
}

/// The settings of a general that its copy does without.
fn left_behind(unit: &Unit) -> Vec<Range<usize>> {
    let Definition::General(general) = &unit.written.definition else { return Vec::new() };
    let starts = general.settings.iter().map(|setting| setting.key.span.start as usize);
    let ends = starts.clone().skip(1).chain([unit.written.range.end - "}".len()]);
    let places = general.settings.iter().zip(starts.zip(ends));
    places
        .filter(|(setting, _)| LEFT_BEHIND.contains(&setting.key.value.as_str()))
        .map(|(_, (start, end))| start..end)
        .collect()
}

fn kept_references(unit: &Unit) -> impl Iterator<Item = &Reference> {
    let gone = left_behind(unit);
    unit.references.iter().filter(move |reference| !gone.iter().any(|range| range.contains(&reference.range.start)))
}
