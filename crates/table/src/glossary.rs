//! What a drawn table needs to know of the names in a view, as plain data.
//!
//! Invariant: it follows from the packs and the set-up alone, so it gives away nothing that is hidden in a game.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_card_data::kingdom_colour;
use sgs_diagnostic::Lang;
use sgs_project::Project;
use sgs_runtime::ids::{GeneralId, NameId, PackId, SkillId};
use sgs_runtime::program::{General, SkillOrigin};
use sgs_runtime::trace::Names;
use sgs_runtime::vocabulary::{Base, Class, Gender, Phase, Zone};
use sgs_runtime::{Game, Setup};
use sgs_text_rules::TextRules;

use crate::texts::Texts;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Glossary {
    /// By the name that a view has.
    generals: BTreeMap<String, GeneralEntry>,
    /// The text of each skill and mode.
    skills: BTreeMap<String, String>,
    cards: BTreeMap<String, CardEntry>,
    /// What a player calls each phase, zone, class and gender, by its spelling in a view.
    words: BTreeMap<String, String>,
    /// The hue, in degrees, and the saturation, in percent, of each kingdom and role.
    tints: BTreeMap<String, [u16; 2]>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct GeneralEntry {
    /// As on the card.
    name: String,
    title: String,
    kingdoms: Vec<String>,
    hp: i32,
    max_hp: i32,
    armour: i32,
    gender: &'static str,
    skills: Vec<String>,
    /// The texts of those that differ from the glossary's skill of the same name.
    own_texts: BTreeMap<String, String>,
    companions: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct CardEntry {
    text: String,
    class: Option<&'static str>,
    slot: Option<String>,
    range: Option<i32>,
}

impl Glossary {
    /// For a game that was set up so, in the language of its trace.
    pub fn of(project: &Project, game: &Game, setup: &Setup) -> Self {
        let mode = &game.program().modes[setup.mode];
        let packs: Vec<PackId> = [mode.pack].into_iter().chain(setup.packs.iter().copied()).collect();
        let chosen: Vec<GeneralId> = setup.chosen.iter().map(|chosen| chosen.general).collect();
        Self::of_packs(project, game.names(), &packs, &chosen)
    }

    /// All that these packs and generals can bring to the table. Of two with one name, the later is meant.
    pub fn of_packs(project: &Project, names: Names, packs: &[PackId], seated: &[GeneralId]) -> Self {
        let mut glossary = Self::default();
        let Some(text_rules) = &TextRules::of(&project.compilation) else { return glossary };
        let (texts, program) = (Texts { names, text_rules }, text_rules.program());
        let visiting = seated.iter().map(|&general| program.generals[general].pack);
        let named: Vec<PackId> = visiting.chain(packs.iter().copied()).collect();
        let mut order = program.with_dependencies(&program.with_borrowed(&named));
        order.sort_by_key(|pack| named.iter().rposition(|other| other == pack));
        let mut generals = Vec::new();
        for pack in order {
            for (id, skill) in program.skills.entries().filter(|(_, skill)| skill.pack == pack) {
                if !matches!(skill.origin, SkillOrigin::Card(_)) {
                    glossary.skills.insert(skill.name.clone(), skill_text(texts, id));
                }
            }
            for (id, card) in program.names.entries().filter(|(id, card)| card.pack == pack && *id != NameId(0)) {
                let (class, slot) = (card.class.map(Class::spelling), card.slot.map(|slot| names.symbol(slot).into()));
                let entry = CardEntry { text: texts.card(id).1, class, slot, range: card.range };
                glossary.cards.insert(card.name.clone(), entry);
            }
            generals.extend(program.generals.iter().filter(|general| general.pack == pack && !general.key.is_empty()));
        }
        for general in generals.into_iter().chain(seated.iter().map(|&id| &program.generals[id])) {
            let entry = glossary.general(texts, general);
            glossary.generals.insert(general.key.clone(), entry);
        }
        let tinted = program.symbols.iter().filter(|symbol| matches!(symbol.kind, Base::Kingdom | Base::Role));
        Self {
            words: words(names.lang),
            tints: tinted.map(|symbol| (symbol.name.clone(), tint(&symbol.name))).collect(),
            ..glossary
        }
    }

    /// For a table that may have anything on it. A name means the author's, or else that of the usual game.
    pub fn of_all(project: &Project, names: Names, seated: &[GeneralId]) -> Self {
        let all = &names.game.program().packs;
        let mut packs = Vec::from_iter(all.ids());
        packs.sort_by_key(|&pack| (all[pack].selected && project.in_files, !all[pack].standalone));
        Self::of_packs(project, names, &packs, seated)
    }

    pub fn only(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        self.generals.retain(|name, _| is_wanted(name));
        self.skills.retain(|name, _| is_wanted(name));
        self.cards.retain(|name, _| is_wanted(name));
        self
    }

    fn general(&self, texts: Texts, general: &General) -> GeneralEntry {
        let (names, program) = (texts.names, texts.text_rules.program());
        let described = general.skills.iter().map(|&skill| (names.skill(skill).to_string(), skill_text(texts, skill)));
        GeneralEntry {
            name: general.name.clone(),
            title: general.title.clone(),
            kingdoms: general.kingdoms().map(|kingdom| names.symbol(kingdom).into()).collect(),
            hp: general.starting_hp,
            max_hp: general.hp,
            armour: general.armour,
            gender: general.gender.spelling(),
            skills: general.skills.iter().map(|&skill| names.skill(skill).into()).collect(),
            own_texts: described.filter(|(name, text)| self.skills.get(name) != Some(text)).collect(),
            companions: general.companions.iter().map(|&other| program.generals[other].key.clone()).collect(),
        }
    }
}

/// Texts are mostly Chinese, so a player in English also gets what the code says, on a line of its own.
fn skill_text(texts: Texts, skill: SkillId) -> String {
    let lines: Vec<String> = texts.with_translation(skill).into_iter().map(|(_, text)| text).collect();
    lines.join("\n")
}

fn words(lang: Lang) -> BTreeMap<String, String> {
    let phases = Phase::ALL.iter().map(|term| (term.spelling(), term.shown(lang)));
    let zones = Zone::ALL.iter().map(|term| (term.spelling(), term.shown(lang)));
    let classes = Class::ALL.iter().map(|term| (term.spelling(), term.shown(lang)));
    let genders = Gender::ALL.iter().map(|term| (term.spelling(), term.shown(lang)));
    phases.chain(zones).chain(classes).chain(genders).map(|(spelling, shown)| (spelling.into(), shown)).collect()
}

/// A kingdom has the colour of its cards. Players know some roles and teams by one of those.
pub fn tint(name: &str) -> [u16; 2] {
    let kingdom = match name.chars().next().unwrap_or_default() {
        '冷' | '内' => "魏",
        '暖' | '主' => "蜀",
        '反' => "吴",
        '忠' => "神",
        '野' => "晋",
        _ => name,
    };
    let (hue, saturation) = kingdom_colour(kingdom);
    [hue.round() as u16, (saturation * 100.0).round() as u16]
}
