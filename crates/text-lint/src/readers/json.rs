//! JSON: objects with a name and a text at any depth, and maps or lists of texts.

use std::collections::BTreeMap;

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

use super::assignments::{Assigned, assignments};
use super::headings::{Columns, Heading, no_column};
use super::literals::{Syntax, tokens};
use super::{Place, Reading};

pub fn read(file: FileId, source: &str, columns: &Columns, reading: &mut Reading) -> Result<(), Box<Diagnostic>> {
    if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(source) {
        let line_start = sgs_diagnostic::Lines::new(source).range(error.line().max(1)).start;
        let at = source.floor_char_boundary((line_start + error.column()).saturating_sub(1));
        let (span, help) = (
            Span::new(file, at..source.ceil_char_boundary(at + 1)),
            text!(
                "Look for a missing or spare comma, bracket or quotation mark.",
                "请检查逗号、括号或引号是否缺少或多余。"
            ),
        );
        let error = sgs_diagnostic::data_error(&error.to_string());
        return Err(Box::new(Diagnostic::error(
            "input::malformed",
            span,
            text!("this is not JSON: {error}", "这不是合法的 JSON：{error}"; error),
            help,
        )));
    }
    let tokens = tokens(file, source, Syntax::JavaScript);
    let (all, mut headings) = (assignments(&tokens, Syntax::JavaScript), BTreeMap::new());
    for one in &all {
        headings.entry(one.key).or_insert_with(|| columns.heading(one.key));
    }
    if let Some(wanted) = columns.text.as_ref().filter(|_| !headings.values().any(|found| *found == Heading::CardText))
    {
        return Err(no_column(Span::new(file, 0..source.ceil_char_boundary(1)), wanted));
    }
    let named = all.iter().filter(|one| headings[one.key] == Heading::Name && one.is_whole);
    let names: BTreeMap<usize, String> = named.map(|one| (one.object.id, one.value.text.clone())).collect();
    for Assigned { key, object, value: mut passage, .. } in all {
        let own = || names.get(&object.id).map_or(object.key, String::as_str);
        let (name, place) = match headings[key] {
            Heading::CardText => (own(), Place::Declared),
            _ if columns.text.is_some() => continue,
            Heading::Description => (own(), Place::Labelled),
            Heading::Remarks => (key, Place::Aside),
            Heading::Name | Heading::Other => (key.trim_start_matches(':'), Place::Listed),
        };
        passage.name = name.into();
        reading.take(passage, place);
    }
    Ok(())
}
