//! Names and texts as people write them, made fit to stand in source.

use std::collections::BTreeSet;

use sgs_diagnostic::is_harmful;
use sgs_dsl::{SPELLINGS, canonical, is_name};
use sgs_text_lint::Passage;

/// The nearest name that source can have. `stem` goes before one that cannot start as it does.
pub fn identifier(name: &str, stem: &str) -> String {
    // Room is left for a stem and a number.
    const MAX_CHARACTERS: usize = 48;
    let is_kept = |c: char| c.is_alphanumeric() && is_name(&format!("名{c}")) || "_&☆·".contains(c);
    let name: String = sgs_dsl::tokens(name.trim()).map(|token| token.text).collect();
    let name: String = name.chars().take(MAX_CHARACTERS).collect();
    let name = name.split(|c| !is_kept(c)).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_");
    let is_free = |name: &String| {
        let word = canonical(name);
        let is_value = || SPELLINGS.iter().any(|row| row.english == word && row.topic == "Values");
        is_name(name) && !name.starts_with('_') && !sgs_dsl::keywords().any(|keyword| keyword == word) && !is_value()
    };
    [name.clone(), format!("{name}_"), format!("{stem}{name}")].into_iter().find(is_free).unwrap_or_else(|| stem.into())
}

/// The names that one kind of definition has in one file.
#[derive(Default)]
pub(super) struct Taken {
    names: BTreeSet<String>,
    /// Those that were claimed more than once.
    pub contested: BTreeSet<String>,
}

impl Taken {
    /// That name, or else that name with a number.
    pub fn claim(&mut self, name: String) -> String {
        if self.names.insert(canonical(&name).into()) {
            return name;
        }
        self.contested.insert(canonical(&name).into());
        // Counting on from the number of names so far keeps thousands of namesakes from taking quadratic time.
        let mut numbered = (2..10).chain(self.names.len()..).map(|number| format!("{name}_{number}"));
        numbered.find(|name| self.names.insert(canonical(name).into())).unwrap_or_default()
    }
}

/// In the characters that its author typed, without markup, and on one line.
pub(super) fn one_line(passage: &Passage) -> String {
    on_one_line(&passage.as_typed(0..passage.text.len()))
}

/// A string of source can hold neither a line break nor a control character.
pub fn on_one_line(typed: &str) -> String {
    let typed = typed.replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace('\t', " ");
    let mut text = String::new();
    for line in typed.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // A line that is broken in mid-sentence joins up. One that starts another option must not.
        let starts_part = line.starts_with(|c: char| c.is_ascii()) || line.chars().take(3).any(|c| c == '：');
        text.extend((starts_part && text.ends_with(|c: char| c.is_alphanumeric() || c.is_ascii())).then_some(' '));
        text.extend(line.chars().filter(|&c| !is_harmful(c)));
    }
    text
}

/// Its start, for a message.
pub(super) fn shortened(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let text = text.trim().lines().next().unwrap_or_default();
    text.char_indices().nth(MAX_CHARACTERS).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
