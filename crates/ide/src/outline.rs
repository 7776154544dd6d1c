//! The definitions of a file, and a search through those of every file.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{FileId, SourceFile};
use sgs_dsl::ast::{self, Declaration, Definition};
use sgs_dsl::{Tests, definition_ranges};

use crate::search::{folded, search_keys};
use crate::words::{code_in, code_of, definition_at};
use crate::workspace::{Located, range_of};
use crate::{Category, Place, Workspace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub category: Category,
    /// Of its name.
    pub place: Place,
    pub whole: Range<usize>,
    /// What it declares, and its clauses.
    pub children: Vec<Symbol>,
}

impl Workspace {
    pub fn outline(&mut self, path: &str) -> Vec<Symbol> {
        let Some(text) = self.text(path) else { return Vec::new() };
        let file = SourceFile { path: path.to_string(), text: text.to_string() };
        let id = self.trees.id_of(path).unwrap_or(FileId(0));
        let (parsed, ranges) = (self.trees.mended(id, &file, Tests::Keep), definition_ranges(&file.text));
        let mut symbols: Vec<Symbol> = Vec::new();
        for definition in &parsed.definitions {
            let Some(start) = start_of(definition) else { continue };
            let range = &ranges[ranges.partition_point(|range| range.start <= start).saturating_sub(1)];
            let words = code_in(&file.text, range.clone());
            let Some((first, last)) = words.first().zip(words.last()) else { continue };
            let (keyword, whole) = (first.range.clone(), first.range.start..last.range.end);
            let symbol = |name: Range<usize>, category, children| Symbol {
                whole: whole.clone(),
                children,
                ..leaf(&file, name, category)
            };
            let named = |name: &ast::Word, category, children| symbol(range_of(name.span), category, children);
            match definition {
                Definition::General(general) => symbols.push(named(&general.name, Category::General, Vec::new())),
                Definition::Skill(skill) => {
                    symbols.push(named(&skill.name, Category::Skill, parts(&file, &skill.body)))
                }
                Definition::Card(card) => symbols.push(named(&card.name, Category::Card, parts(&file, &card.body))),
                Definition::Mode(mode) => symbols.push(named(&mode.name, Category::Mode, parts(&file, &mode.body))),
                Definition::Function(function) => symbols.push(named(&function.name, Category::Function, Vec::new())),
                Definition::Event(event) => symbols.push(named(&event.name, Category::Event, Vec::new())),
                Definition::Deck(_) => symbols.push(symbol(keyword, Category::Deck, Vec::new())),
                Definition::Declaration(declaration) => symbols.extend(declared(&file, declaration)),
                Definition::Test(test) => symbols.push(Symbol {
                    name: test.name.value.trim().to_string(),
                    ..named(&test.name, Category::Test, Vec::new())
                }),
            }
        }
        symbols.retain(|symbol| !symbol.name.is_empty());
        symbols.sort_by_key(|symbol| symbol.place.range.start);
        symbols
    }

    /// The whole definition of the skill that an author's file would mean by this name, which may follow a `pack::`.
    pub fn skill_named(&mut self, name: &str) -> Option<Place> {
        let (pack, name) = name.rsplit_once("::").map_or((None, name), |(pack, name)| (Some(pack), name));
        let packs = self.projects.values().flat_map(|project| &project.packs).filter(|pack| pack.selected);
        let own: Vec<String> = packs.flat_map(|pack| &pack.files).map(|file| file.path.clone()).collect();
        let is_it = |symbol: &Symbol| symbol.category == Category::Skill && sgs_dsl::same_name(&symbol.name, name);
        // An outline needs no manifest, and so is there for a pack that does not load.
        let mut symbols = own.iter().filter(|_| pack.is_none()).flat_map(|path| self.outline(path));
        if let Some(symbol) = symbols.find(is_it) {
            return Some(Place { range: symbol.whole, ..symbol.place });
        }
        let view = self.view(own.first()?)?;
        let program = view.compilation.program.as_ref()?;
        let home = view.pack_of_file[view.file_id(own.first()?)?.0 as usize]?;
        let is_seen = |id| match pack {
            Some(pack) => program.packs[id].name == pack,
            None => program.packs[home].sees.contains(&id),
        };
        let skill = program.skills.iter().find(|skill| sgs_dsl::same_name(&skill.name, name) && is_seen(skill.pack))?;
        let SourceFile { path, text } = view.file(skill.span);
        Some(Place::new(path, code_of(text, definition_at(text, skill.span.start as usize))?))
    }

    /// The definitions whose names have the query in them, by spelling or in pinyin. The author's own come first.
    pub fn search(&mut self, query: &str) -> Vec<Symbol> {
        let packs = self.projects.values().flat_map(|project| &project.packs);
        let paths = packs.flat_map(|pack| &pack.files).map(|file| (!self.is_editable(&file.path), file.path.clone()));
        let (paths, query) = (paths.collect::<BTreeSet<_>>(), folded(query));
        let mut found = Vec::new();
        for (is_foreign, path) in paths {
            for mut symbol in self.outline(&path) {
                let declared =
                    std::mem::take(&mut symbol.children).into_iter().filter(|part| part.category != Category::Event);
                let is_wanted = |symbol: &Symbol| {
                    !(is_foreign && symbol.category == Category::Test)
                        && search_keys(&symbol.name).iter().any(|key| key.contains(&query))
                };
                found.extend([symbol].into_iter().chain(declared).filter(is_wanted));
            }
        }
        found
    }
}

/// An offset inside the definition.
pub fn start_of(definition: &Definition) -> Option<usize> {
    let span = match definition {
        Definition::General(general) => general.name.span,
        Definition::Skill(skill) => skill.name.span,
        Definition::Card(card) => card.name.span,
        Definition::Mode(mode) => mode.name.span,
        Definition::Function(function) => function.name.span,
        Definition::Event(event) => event.name.span,
        Definition::Test(test) => test.name.span,
        Definition::Declaration(Declaration::Memory { name, .. } | Declaration::Names { kind: name, .. }) => name.span,
        Definition::Deck(rows) => rows.first()?.name.span,
    };
    Some(span.start as usize)
}

fn leaf(file: &SourceFile, range: Range<usize>, category: Category) -> Symbol {
    // What mending adds to a definition lies past its end.
    let range = range.start..file.text.floor_char_boundary(range.end).max(range.start);
    let name = file.text.get(range.clone()).unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    Symbol { name, category, place: Place::new(&file.path, range.clone()), whole: range, children: Vec::new() }
}

fn declared(file: &SourceFile, declaration: &Declaration) -> Vec<Symbol> {
    match declaration {
        Declaration::Memory { name, .. } => vec![leaf(file, range_of(name.span), Category::State)],
        Declaration::Names { kind, names, .. } => {
            let category =
                if ["mark", "pile"].contains(&kind.value.as_str()) { Category::State } else { Category::Constant };
            names.iter().map(|name| leaf(file, range_of(name.span), category)).collect()
        }
    }
}

fn parts(file: &SourceFile, body: &ast::Body) -> Vec<Symbol> {
    let clauses = body.clauses.iter().map(|clause| leaf(file, range_of(clause.span), Category::Event));
    let mut parts: Vec<Symbol> =
        body.declarations.iter().flat_map(|declaration| declared(file, declaration)).chain(clauses).collect();
    parts.retain(|part| !part.name.is_empty());
    parts.sort_by_key(|part| part.place.range.start);
    parts
}
