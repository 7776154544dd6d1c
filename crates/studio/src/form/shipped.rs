//! What the shipped packs have that a general can use.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::Compilation;
use sgs_diagnostic::SourceFile;
use sgs_dsl::canonical;
use sgs_project::packs;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::vocabulary::Base;

use super::outline::{Item, Kind, is_same, outline};

#[derive(Default)]
pub(super) struct Shipped {
    pub skills: Vec<Entry>,
    /// Those of the packs in which a player has two generals.
    pub companions: Vec<Entry>,
    pub kingdoms: Vec<String>,
    /// By their names.
    pub packs: BTreeMap<String, ShippedPack>,
    /// For each name that takes a dependency, the packs that have it, in load order.
    pub homes: BTreeMap<String, Vec<String>>,
}

pub(super) struct ShippedPack {
    /// As players know it.
    pub title: String,
    pub is_standalone: bool,
    /// Every pack that it depends on, directly or not.
    pub sees: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Entry {
    pub pack: String,
    pub name: String,
    pub text: String,
    /// The generals that have a skill, or a general's kingdom.
    pub holders: Vec<String>,
    path: String,
}

impl Shipped {
    pub fn of(compilation: &Compilation) -> Self {
        let Some(program) = &compilation.program else { return Self::default() };
        let name_of = |pack: PackId| program.packs[pack].name.clone();
        let mut shipped = Self::default();
        for manifest in packs::shipped_manifests() {
            let loaded = program.packs.iter().find(|pack| pack.name == manifest.name);
            let sees = loaded.into_iter().flat_map(|pack| &pack.sees).map(|&pack| name_of(pack)).collect();
            let title = title_of(&manifest);
            shipped.packs.insert(manifest.name, ShippedPack { title, is_standalone: manifest.standalone, sees });
        }
        for (id, skill) in program.skills.entries().filter(|(_, skill)| skill.origin == SkillOrigin::General) {
            let holders = program.generals.iter().filter(|general| general.skills.contains(&id));
            let mut holders: Vec<String> = holders.map(|general| general.key.clone()).collect();
            holders.dedup();
            shipped.skills.extend(skill.text.clone().filter(|_| !skill.name.starts_with('_')).map(|text| Entry {
                pack: name_of(skill.pack),
                name: skill.name.clone(),
                path: compilation.files[skill.span.file.0 as usize].path.clone(),
                text,
                holders,
            }));
        }
        let is_paired = |pack| program.modes.iter().any(|mode| mode.paired && mode.pack == pack);
        for general in program.generals.iter().filter(|general| is_paired(general.pack)) {
            let (pack, holders) = (name_of(general.pack), vec![program.symbols[general.kingdom].name.clone()]);
            shipped.companions.push(Entry { pack, name: general.key.clone(), holders, ..Entry::default() });
        }
        for kingdom in program.symbols.iter().filter(|symbol| symbol.kind == Base::Kingdom) {
            if !shipped.kingdoms.contains(&kingdom.name) {
                shipped.kingdoms.push(kingdom.name.clone());
            }
        }
        let names = (program.skills.iter().map(|skill| (&skill.name, skill.pack)))
            .chain(program.generals.iter().map(|general| (&general.key, general.pack)))
            .chain(program.symbols.iter().map(|symbol| (&symbol.name, symbol.pack)));
        for (name, pack) in names.map(|(name, pack)| (canonical(name), name_of(pack))) {
            if shipped.packs.get(&pack).is_some_and(|pack| !pack.is_standalone) {
                shipped.homes.entry(name.into()).or_default().push(pack);
            }
        }
        shipped
    }

    /// What `name` or `pack::name` means where the author has no skill of that name.
    pub fn skill(&self, reference: &str) -> Option<&Entry> {
        let (pack, name) = reference.split_once("::").map_or((None, reference), |(pack, name)| (Some(pack), name));
        let is_meant = |skill: &&Entry| is_same(&skill.name, name) && pack.is_none_or(|pack| pack == skill.pack);
        self.skills.iter().filter(is_meant).min_by_key(|skill| self.is_standalone(&skill.pack))
    }

    pub fn is_standalone(&self, pack: &str) -> bool {
        self.packs.get(pack).is_some_and(|pack| pack.is_standalone)
    }

    pub fn title(&self, pack: &str) -> String {
        self.packs.get(pack).map_or(pack, |pack| &pack.title).into()
    }
}

/// As players know it. Most descriptions start with that, and then a colon.
pub(crate) fn title_of(manifest: &sgs_compiler::Manifest) -> String {
    manifest.description.split_once(':').map_or_else(|| manifest.name.to_uppercase(), |(heading, _)| heading.into())
}

impl Entry {
    pub fn reference(&self) -> String {
        format!("{}::{}", self.pack, self.name)
    }

    /// Of a skill.
    pub fn definition(&self) -> Option<Item> {
        let (path, text) = sgs_cards::FILES.iter().find(|(path, _)| *path == self.path)?;
        let items = outline(&SourceFile { path: path.to_string(), text: text.to_string() });
        items.into_iter().find(|item| item.is(Kind::Skill, &self.name))
    }
}
