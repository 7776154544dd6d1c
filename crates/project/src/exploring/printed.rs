//! What two versions of some packs print differently on their cards.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, Text, text};
use sgs_explore::counterpart;
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SymbolId};
use sgs_runtime::program::{CardKind, General, Mode, Skill, SkillOrigin};
use sgs_runtime::value::RANKS;
use sgs_runtime::vocabulary::Suit;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Changed {
    name: String,
    change: Change,
    /// For one that is in both versions.
    fields: Vec<Field>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Change {
    Added,
    Removed,
    Changed,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Field {
    /// Its keyword, such as `hp`. It is never translated.
    field: &'static str,
    old: String,
    new: String,
}

/// The text of a skill, card or mode that is in both versions.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Reworded {
    skill: String,
    old: Option<String>,
    new: Option<String>,
}

/// Something that a pack defines, with each of its fields as source would have it.
struct Entry<'p> {
    pack: PackId,
    name: &'p str,
    fields: Vec<(&'static str, String)>,
    text: Option<&'p String>,
}

/// Of generals, skills, cards and modes.
pub fn changes(old: &Program, new: &Program) -> [Vec<Changed>; 4] {
    let (before, after) = (entries(old), entries(new));
    std::array::from_fn(|kind| {
        let of_new = after[kind].iter().filter_map(|entry| {
            let Some(earlier) = namesake(entry, [new, old], &before[kind]) else {
                return Some(entry.changed(Change::Added, Vec::new()));
            };
            let pairs = earlier.fields.iter().zip(&entry.fields).filter(|(old, new)| old != new);
            let fields = Vec::from_iter(pairs.map(|((field, old), (_, new))| Field {
                field,
                old: old.clone(),
                new: new.clone(),
            }));
            (!fields.is_empty()).then(|| entry.changed(Change::Changed, fields))
        });
        let gone = before[kind].iter().filter(|entry| namesake(entry, [old, new], &after[kind]).is_none());
        of_new.chain(gone.map(|entry| entry.changed(Change::Removed, Vec::new()))).collect()
    })
}

pub fn texts(old: &Program, new: &Program) -> Vec<Reworded> {
    let (before, after) = (entries(old), entries(new));
    let pairs = before.iter().zip(&after).flat_map(|(before, after)| {
        after.iter().filter_map(|entry| Some((namesake(entry, [new, old], before)?, entry)))
    });
    let reworded = |(old, new): (&Entry, &Entry)| Reworded {
        skill: new.name.into(),
        old: old.text.cloned(),
        new: new.text.cloned(),
    };
    pairs.filter(|(old, new)| old.text != new.text).map(reworded).collect()
}

fn namesake<'a>(entry: &Entry, [own, other]: [&Program; 2], others: &'a [Entry<'a>]) -> Option<&'a Entry<'a>> {
    others.iter().find(|it| it.name == entry.name && Some(it.pack) == counterpart(own, other, entry.pack))
}

fn entries(program: &Program) -> [Vec<Entry<'_>>; 4] {
    let skills = program.skills.iter().filter(|skill| skill.origin == SkillOrigin::General);
    let mut all: [Vec<Entry>; 4] = [
        program.generals.iter().map(|general| Entry::of_general(program, general)).collect(),
        skills.map(|skill| Entry::of_skill(program, skill)).collect(),
        program.names.iter().map(|card| Entry::of_card(program, card)).collect(),
        program.modes.iter().map(Entry::of_mode).collect(),
    ];
    all.iter_mut().for_each(|entries| entries.retain(|entry| program.packs[entry.pack].selected));
    all
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn symbols(program: &Program, ids: impl IntoIterator<Item = SymbolId>) -> String {
    listed(ids.into_iter().map(|id| &program.symbols[id].name))
}

impl<'p> Entry<'p> {
    fn of_general(program: &Program, general: &'p General) -> Self {
        let companions = BTreeSet::from_iter(general.companions.iter().map(|&other| &program.generals[other].key));
        let fields = vec![
            ("name", general.name.clone()),
            ("title", general.title.clone()),
            ("id", general.id.clone()),
            ("kingdom", symbols(program, general.kingdoms())),
            ("hp", general.printed_hp()),
            ("armour", general.armour.to_string()),
            ("gender", general.gender.spelling().into()),
            ("skills", listed(general.skills.iter().map(|&skill| &program.skills[skill].name))),
            ("tags", symbols(program, general.tags.iter().copied())),
            ("companions", listed(companions)),
            ("designer", general.designer.clone()),
            ("artist", general.artist.clone()),
            ("reserved", general.reserved.to_string()),
            ("replaces", listed(general.replaces.map(|other| &program.generals[other].key))),
        ];
        Self { pack: general.pack, name: &general.key, fields, text: None }
    }

    fn of_skill(program: &Program, skill: &'p Skill) -> Self {
        let mut tags = Vec::from_iter(skill.tags.iter().map(|&tag| &program.symbols[tag].name));
        tags.sort();
        let replaces = listed(skill.replaces.map(|other| &program.skills[other].name));
        Self {
            pack: skill.pack,
            name: &skill.name,
            fields: vec![("tags", listed(tags)), ("replaces", replaces)],
            text: skill.text.as_ref(),
        }
    }

    fn of_card(program: &Program, card: &'p CardKind) -> Self {
        let fields = vec![
            ("class", listed(card.class.map(|class| if card.delayed { "delayed" } else { class.spelling() }))),
            ("slot", symbols(program, card.slot)),
            ("range", listed(card.range)),
            ("deck", copies(program, card)),
        ];
        Self { pack: card.pack, name: &card.name, fields, text: card.text.as_ref() }
    }

    fn of_mode(mode: &'p Mode) -> Self {
        let options = listed(mode.options.iter().map(|option| &option.name));
        let fields = vec![("players", listed(&mode.players)), ("packs", listed(&mode.packs)), ("option", options)];
        Self { pack: mode.pack, name: &mode.name, fields, text: mode.text.as_ref() }
    }

    fn changed(&self, change: Change, fields: Vec<Field>) -> Changed {
        Changed { name: self.name.into(), change, fields }
    }
}

/// Those in the decks of the selected packs.
fn copies(program: &Program, card: &CardKind) -> String {
    let deck = program.packs.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.deck);
    let mut faces = Vec::from_iter(
        deck.filter(|face| program.names[face.name].span == card.span).map(|face| (face.suit, face.rank)),
    );
    faces.sort();
    let shown = |(suit, rank): (Option<Suit>, u8)| {
        format!("{}{}", suit.map_or("", |suit| suit.spelling()), RANKS.get(usize::from(rank)).unwrap_or(&""))
    };
    Vec::from_iter(faces.into_iter().map(shown)).join(" ")
}

impl Changed {
    pub fn describe(&self, lang: Lang) -> String {
        let field = |Field { field, old, new }: &Field| {
            let word = |word: &str| match word {
                "" => text!("none", "无"),
                _ => Text { en: word.into(), zh: sgs_dsl::chinese(word).unwrap_or(word).into() },
            };
            let (field, old, new) = (word(field), word(old), word(new));
            text!("{field} {old} -> {new}", "{field} {old} -> {new}"; field, old, new).get(lang).to_string()
        };
        let (name, fields) = (&self.name, Vec::from_iter(self.fields.iter().map(field)).join(lang.pick("; ", "；")));
        match self.change {
            Change::Added => format!("+ {name}\n"),
            Change::Removed => format!("- {name}\n"),
            Change::Changed => format!("  {name}{}{fields}\n", lang.pick(": ", "：")),
        }
    }
}

impl Reworded {
    pub fn describe(&self) -> String {
        let line = |sign: char, text: &Option<String>| {
            text.iter().map(|text| format!("  {sign} {text}\n")).collect::<String>()
        };
        format!("{}\n{}{}", self.skill, line('-', &self.old), line('+', &self.new))
    }
}
