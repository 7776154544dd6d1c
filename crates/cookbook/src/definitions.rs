//! The definitions of a file, each with its place.

use std::ops::Range;

use sgs_dsl::ast::{Declaration, Definition, Word};
use sgs_dsl::{Parsed, code_within, definition_ranges};

pub struct Written {
    /// From its first word to its last, without the comments around it.
    pub range: Range<usize>,
    pub definition: Definition,
}

impl Written {
    /// The first that it declares, or `deck`.
    pub fn name(&self) -> &str {
        self.declared().first().map_or("deck", |(word, _)| &word.value)
    }

    /// The names that it gives to its whole pack, each with its keyword.
    pub fn declared(&self) -> Vec<(&Word, &str)> {
        declared(&self.definition)
    }
}

/// Those that parsed, but for the tests.
pub fn definitions(source: &str, parsed: &Parsed) -> Vec<Written> {
    let ranges = definition_ranges(source);
    let written = |definition: &Definition| {
        let start = match definition {
            Definition::Deck(rows) => rows.first()?.name.span.start,
            other => declared(other).first()?.0.span.start,
        };
        let whole = ranges.get(ranges.partition_point(|range| range.end <= start as usize))?;
        Some(Written { range: code_within(source, whole.clone())?, definition: definition.clone() })
    };
    parsed.definitions.iter().filter_map(written).collect()
}

/// The sources of definitions as one file, with a blank line after each but a declaration.
pub fn joined(sources: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |source: &str| format!("{source}{}", if source.contains('{') { "\n\n" } else { "\n" });
    sources.into_iter().map(|source| line(source.as_ref())).collect::<String>().trim_end().to_string() + "\n"
}

fn declared(definition: &Definition) -> Vec<(&Word, &str)> {
    let (own, inner) = match definition {
        Definition::General(general) => ((&general.name, "general"), &[][..]),
        Definition::Skill(skill) => ((&skill.name, "skill"), &skill.body.declarations[..]),
        Definition::Card(card) => ((&card.name, "card"), &card.body.declarations[..]),
        Definition::Mode(mode) => ((&mode.name, "mode"), &mode.body.declarations[..]),
        Definition::Function(function) => ((&function.name, "fn"), &[][..]),
        Definition::Event(event) => ((&event.name, "event"), &[][..]),
        Definition::Declaration(Declaration::Memory { name, .. }) => ((name, "memory"), &[][..]),
        Definition::Declaration(names) => return symbols(names),
        Definition::Deck(_) | Definition::Test(_) => return Vec::new(),
    };
    [own].into_iter().chain(inner.iter().flat_map(symbols)).collect()
}

/// A memory inside a skill is that skill's alone.
fn symbols(declaration: &Declaration) -> Vec<(&Word, &str)> {
    match declaration {
        Declaration::Names { kind, names, .. } => names.iter().map(|name| (name, kind.value.as_str())).collect(),
        Declaration::Memory { .. } => Vec::new(),
    }
}
