//! The parts of a text that have no code yet, and putting a recipe's code in their place.

use std::ops::Range;

use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::ast::{ClauseKind, Definition};
use sgs_dsl::{Tests, parse};

use crate::locale::Locale;
use crate::words::{code_of, definition_at};
use crate::workspace::{Located, range_of};
use crate::{Edit, Place, Workspace, touches};

const INDENT: &str = "    ";

/// A `todo "…"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hole {
    pub range: Range<usize>,
    pub phrase: String,
}

impl Workspace {
    /// In order.
    pub fn holes(&mut self, path: &str) -> Vec<Hole> {
        let Some(view) = self.view(path) else { return Vec::new() };
        let skills = view.compilation.program.iter().flat_map(|program| program.skills.iter());
        let own = skills.flat_map(|skill| &skill.holes).filter(|hole| Some(hole.span.file) == view.file_id(path));
        let mut holes: Vec<Hole> =
            own.map(|hole| Hole { range: range_of(hole.span), phrase: hole.value.clone() }).collect();
        holes.sort_by_key(|hole| hole.range.start);
        holes.dedup();
        holes
    }

    /// Puts as much of these clauses of a skill in place of the hole as can stand there: all, or the head or the body of
    /// the only one. If nothing can, the hole stays and they go at the end of its skill.
    pub fn filling(&mut self, path: &str, offset: usize, clauses: &str) -> Option<Edit> {
        let hole = self.holes(path).into_iter().find(|hole| touches(&hole.range, offset))?.range;
        let source = self.text(path)?;
        let definition = code_of(source, definition_at(source, hole.start))?;
        let line = &source[source[..hole.start].rfind('\n').map_or(0, |end| end + 1)..hole.start];
        let indent = &line[..line.len() - line.trim_start().len()];
        let fits = |code: &String| {
            let whole = [&source[definition.start..hole.start], code, &source[hole.end..definition.end]].concat();
            parse(FileId(0), &whole, Tests::Keep).diagnostics.is_empty()
        };
        let ways = [clauses.to_string()].into_iter().chain(head_and_body(clauses).into_iter().flatten());
        let mut ways = ways.map(|code| indented(&code, indent)).filter(|code| !code.is_empty());
        if let Some(text) = ways.find(fits) {
            return Some(Edit { place: Place::new(path, hole), text });
        }
        let closer = source[..definition.end].strip_suffix(['}', '｝']).map_or(definition.end, str::len);
        let end = source[..closer].trim_end().len();
        Some(Edit { place: Place::new(path, end..closer), text: format!("\n{INDENT}{}\n", indented(clauses, INDENT)) })
    }
}

/// Absent unless there is one clause, which has a body and needs no declaration. The body takes the head's conditions
/// with it, since it may rely on them.
fn head_and_body(clauses: &str) -> Option<[String; 2]> {
    let source = format!("skill _ {{\n{clauses}\n}}");
    let parsed = parse(FileId(0), &source, Tests::Keep);
    let [Definition::Skill(skill)] = &parsed.definitions[..] else { return None };
    let ([clause], []) = (&skill.body.clauses[..], &skill.body.declarations[..]) else { return None };
    let (ClauseKind::Trigger { body, .. } | ClauseKind::Action { body }) = &clause.kind else { return None };
    let mut inside = source.get(range_of(body.span))?.chars();
    inside.next().and(inside.next_back())?;
    let (mut body, keyword) = (inside.as_str().to_string(), Locale::of(clauses, Lang::En).code("if"));
    for condition in clause.riders.conditions.iter().rev() {
        let condition = source.get(range_of(condition.span))?;
        body = format!("{keyword} {condition} {{\n{INDENT}{}\n}}", indented(&body, INDENT));
    }
    Some([source.get(range_of(clause.span))?.into(), body])
}

/// With its own margin changed to this one, which the first line has already.
fn indented(code: &str, indent: &str) -> String {
    let lines = || code.lines().filter(|line| !line.trim().is_empty());
    let margin = lines().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    lines().map(|line| line[margin..].trim_end()).collect::<Vec<_>>().join(&format!("\n{indent}"))
}
