//! The shipped packs and the cookbook, cut into definitions that know what they refer to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use sgs_compiler::analysis::{Extent, analyse};
use sgs_cookbook::{CHAPTERS, Chapter, Recipe, Written, definitions};
use sgs_diagnostic::{Fallible, Span, text};
use sgs_dsl::ast::Definition;
use sgs_project::packs;
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::{General, Pack};

use crate::form::title_of;

pub(super) static SHELF: LazyLock<Shelf> = LazyLock::new(Shelf::read);

pub(super) struct Shelf {
    /// Its tables, with no code.
    pub program: Program,
    /// In the order of their files and places.
    pub units: Vec<Unit>,
    pub entries: Vec<Entry>,
    /// What a player calls each pack.
    titles: BTreeMap<String, String>,
}

/// One definition.
pub(super) struct Unit {
    pub pack: PackId,
    pub file: usize,
    pub written: Written,
    /// Every mention of a name that some pack declares, its own among them.
    pub references: Vec<Reference>,
}

pub(super) struct Reference {
    /// In the file.
    pub range: Range<usize>,
    pub name: String,
    /// Such as `skill` or `mark`.
    pub keyword: String,
    /// The unit that declares it.
    pub home: usize,
}

/// What an author can find and copy.
pub(super) struct Entry {
    /// Such as `skill:standard::奸雄`.
    pub id: String,
    pub kind: Kind,
    pub units: Vec<usize>,
}

pub(super) enum Kind {
    General,
    Skill,
    Recipe(&'static Chapter, &'static Recipe),
}

impl Entry {
    /// Its general, or else its skill, or else its card.
    pub fn subject(&self) -> Option<usize> {
        let rank = |&unit: &usize| match SHELF.units[unit].written.definition {
            Definition::General(_) => 0,
            Definition::Skill(_) => 1,
            Definition::Card(_) => 2,
            _ => 3,
        };
        self.units.iter().copied().min_by_key(rank)
    }
}

impl Shelf {
    fn read() -> Self {
        let (sources, mut trees) = ([packs::shipped(false), vec![sgs_cookbook::pack()]].concat(), BTreeMap::new());
        let analysis = analyse(&sources, Extent::Everything, &mut |id, file, tests| {
            trees.entry(id.0 as usize).or_insert_with(|| Rc::new(sgs_dsl::parse(id, &file.text, tests))).clone()
        });
        let program = analysis.compilation.program.expect("the shipped packs and the cookbook compile");
        // The first file is the prelude.
        let in_packs =
            trees.iter().skip(1).filter_map(|(&file, tree)| Some((file, tree, analysis.pack_of_file[file]?)));
        let mut units = Vec::new();
        for (file, tree, pack) in in_packs {
            let all = definitions(&program.files[file].text, tree);
            units.extend(all.into_iter().map(|written| Unit { pack, file, written, references: Vec::new() }));
        }
        let titles = packs::shipped_manifests().iter().map(|pack| (pack.name.clone(), title_of(pack))).collect();
        let mut shelf = Self { program, units, entries: Vec::new(), titles };
        for mention in &analysis.mentions {
            let reference = mention.referent.origin.and_then(|origin| shelf.reference(mention.span, origin));
            if let Some((reference, unit)) = reference.zip(shelf.unit_at(mention.span)) {
                shelf.units[unit].references.push(reference);
            }
        }
        shelf.entries = shelf.shipped_entries().chain(shelf.recipes()).collect();
        shelf
    }

    fn reference(&self, span: Span, origin: Span) -> Option<Reference> {
        let home = self.unit_at(origin)?;
        let (name, keyword) = self.units[home].written.declared().into_iter().find(|(name, _)| name.span == origin)?;
        let range = span.start as usize..span.end as usize;
        Some(Reference { range, name: name.value.clone(), keyword: keyword.into(), home })
    }

    fn shipped_entries(&self) -> impl Iterator<Item = Entry> {
        let shipped = self.units.iter().enumerate().filter(|(_, unit)| !self.is_in_cookbook(unit));
        shipped.filter_map(|(index, unit)| {
            let kind = match unit.written.definition {
                Definition::General(_) => Kind::General,
                Definition::Skill(_) => Kind::Skill,
                _ => return None,
            };
            Some(Entry { id: self.id_of(index), kind, units: vec![index] })
        })
    }

    fn recipes(&self) -> impl Iterator<Item = Entry> {
        let all = CHAPTERS.iter().flat_map(|chapter| chapter.recipes.iter().map(move |recipe| (chapter, recipe)));
        all.map(|(chapter, recipe)| {
            let path = chapter.path();
            let is_shown = |&unit: &usize| {
                let unit = &self.units[unit];
                self.program.files[unit.file].path == path
                    && recipe.shows.iter().any(|name| name == unit.written.name())
            };
            let id = format!("recipe:{}", recipe.shows.last().map_or("", String::as_str));
            Entry { id, kind: Kind::Recipe(chapter, recipe), units: (0..self.units.len()).filter(is_shown).collect() }
        })
    }

    pub fn unit_at(&self, span: Span) -> Option<usize> {
        let (file, at) = (span.file.0 as usize, span.start as usize);
        let index = self.units.partition_point(|unit| (unit.file, unit.written.range.end) <= (file, at));
        self.units.get(index).filter(|unit| unit.file == file && unit.written.range.contains(&at)).map(|_| index)
    }

    /// Of a shipped general or skill.
    pub fn id_of(&self, unit: usize) -> String {
        let unit = &self.units[unit];
        let kind = if matches!(unit.written.definition, Definition::General(_)) { "general" } else { "skill" };
        format!("{kind}:{}::{}", self.pack(unit).name, unit.written.name())
    }

    pub fn entry(&self, id: &str) -> Fallible<&Entry> {
        let unknown = || sgs_project::unknown(&text!("general, skill or recipe", "武将、技能或配方"), id, &[]);
        self.entries.iter().find(|entry| entry.id == id).ok_or_else(unknown)
    }

    pub fn pack(&self, unit: &Unit) -> &Pack {
        &self.program.packs[unit.pack]
    }

    pub fn pack_title(&self, unit: &Unit) -> String {
        self.titles.get(&self.pack(unit).name).cloned().unwrap_or_default()
    }

    pub fn is_in_cookbook(&self, unit: &Unit) -> bool {
        self.pack(unit).name == sgs_cookbook::NAME
    }

    pub fn source(&self, unit: &Unit) -> &str {
        &self.program.files[unit.file].text[unit.written.range.clone()]
    }

    pub fn general(&self, unit: usize) -> Option<&General> {
        self.program.generals.iter().find(|general| self.unit_at(general.span) == Some(unit))
    }

    pub fn skills_of(&self, general: &General) -> Vec<usize> {
        general.skills.iter().filter_map(|&skill| self.unit_at(self.program.skills[skill].span)).collect()
    }

    /// The generals that are printed with a skill.
    pub fn owners(&self, skill: usize) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |&unit| {
            let unit = &self.units[unit];
            matches!(unit.written.definition, Definition::General(_))
                && unit.references.iter().any(|reference| reference.home == skill && reference.keyword == "skill")
        })
    }

    /// The card texts of its skills and cards, a line to each.
    pub fn text(&self, entry: &Entry) -> String {
        let skills = self.program.skills.iter();
        let own = skills.filter(|skill| self.unit_at(skill.span).is_some_and(|unit| entry.units.contains(&unit)));
        own.filter_map(|skill| skill.text.as_deref()).collect::<Vec<_>>().join("\n")
    }

    /// That of its last definition, which for a recipe is its skill.
    pub fn name(&self, entry: &Entry) -> &str {
        entry.units.last().map_or("", |&unit| self.units[unit].written.name())
    }
}
