//! Repairs that can be made with one click.

use std::ops::Range;

use sgs_compiler::analysis::Analysis;
use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::tokens;
use sgs_project::drafting::quoted;

use crate::description::skill_at;
use crate::hover::sound_skill;
use crate::locale::Locale;
use crate::problems::Remedy;
use crate::words::{Piece, definition_at};
use crate::workspace::{Located, file_of, range_of};
use crate::{Edit, Place, Problem, Workspace, dependency_to_insert};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    pub title: Text,
    pub edit: Edit,
    /// The one that it repairs.
    pub problem: Option<Problem>,
    /// Whether it is surely right.
    pub is_preferred: bool,
}

impl Workspace {
    /// For the problems that touch this range, and for the skill or card that it starts in.
    pub fn fixes(&mut self, path: &str, range: Range<usize>) -> Vec<Fix> {
        let mut problems = if self.is_editable(path) { self.problems_in_file(path) } else { return Vec::new() };
        problems.retain(|problem| problem.place.range.start <= range.end && range.start <= problem.place.range.end);
        let mut fixes: Vec<Fix> = problems.iter().flat_map(|problem| self.repairs(problem)).collect();
        fixes.extend(self.text_fixes(path, range.start, &problems));
        fixes
    }

    /// Those that came with the problem, and so cost nothing to find.
    pub fn repairs(&self, problem: &Problem) -> Vec<Fix> {
        problem.remedies.iter().filter_map(|remedy| self.fix(problem, remedy)).collect()
    }

    /// Those that write the text of the skill or card at this offset, where it has these problems.
    pub fn text_fixes(&mut self, path: &str, offset: usize, problems: &[Problem]) -> Vec<Fix> {
        let view = self.view(path).filter(|_| self.is_editable(path));
        let (Some(view), Some(source)) = (view, self.text(path)) else { return Vec::new() };
        let mismatch = problems.iter().find(|problem| problem.code.starts_with("text::mismatch"));
        text_fixes(&view, path, offset, mismatch, Locale::of(source, Lang::En)).unwrap_or_default()
    }

    fn fix(&self, problem: &Problem, remedy: &Remedy) -> Option<Fix> {
        let (title, edit, is_preferred) = match remedy {
            Remedy::Dependency(pack) => (
                text!("Add `{pack}` to the dependencies", "把 `{pack}` 加入依赖"),
                self.adding_dependency(problem, pack)?,
                true,
            ),
            Remedy::Edit { edit, is_wording, is_sure } => {
                let (old, new) = (self.text(&edit.place.path)?.get(edit.place.range.clone())?, edit.text.trim());
                let title = match (old, new) {
                    _ if *is_wording && *is_sure => problem.help.clone(),
                    (_, "") => text!("Delete `{old}`", "删掉 `{old}`"),
                    ("", _) => text!("Add `{new}`", "加上 `{new}`"),
                    _ => text!("Change to `{new}`", "改为 `{new}`"),
                };
                (title, edit.clone(), *is_sure)
            }
        };
        Some(Fix { title, edit, problem: Some(problem.clone()), is_preferred })
    }

    fn adding_dependency(&self, problem: &Problem, name: &str) -> Option<Edit> {
        let mut packs = self.projects[&self.project_of(&problem.place.path)?].packs.iter();
        let manifest = packs.find(|pack| file_of(pack, &problem.place.path).is_some())?.manifest.as_ref()?;
        let (at, text) = dependency_to_insert(&manifest.text, name)?;
        Some(Edit { place: Place::new(&manifest.path, at..at), text })
    }
}

/// Text from the code, for a definition that has none or whose own is at odds with it.
fn text_fixes(
    view: &Analysis,
    path: &str,
    offset: usize,
    mismatch: Option<&Problem>,
    locale: Locale,
) -> Option<Vec<Fix>> {
    let file = view.file_id(path)?;
    let source = &view.compilation.files[file.0 as usize].text;
    let definition = definition_at(source, offset);
    let declared = view.mentions_in(path).iter().map(|mention| mention.span);
    let origin: Span = declared
        .filter(|span| definition.contains(&(span.start as usize)))
        .find(|span| skill_at(view, *span).is_some())?;
    let skill = &view.compilation.program.as_ref()?.skills[skill_at(view, origin)?];
    let (id, text_rules) = (skill.text_span.is_none() || mismatch.is_some()).then(|| sound_skill(view, origin))??;
    let generated = text_rules.write(id).ok().map(|text| quoted(&text.zh));
    let fix = |title, range, text| Fix {
        title,
        edit: Edit { place: Place::new(path, range), text },
        problem: mismatch.cloned(),
        is_preferred: false,
    };

    let Some(text) = skill.text_span else {
        let body = &source[origin.end as usize..definition.end];
        let brace = origin.end as usize + tokens(body).find(|token| token.is("{"))?.range.end;
        let is_one_line = !source[brace..].lines().next().unwrap_or_default().trim().is_empty();
        let line = format!("{} {}", locale.code("text"), generated?);
        let line = if is_one_line { format!(" {line} ") } else { format!("\n    {line}") };
        return Some(vec![fix(text!("Add the text that the code gives", "加上由代码生成的描述"), brace..brace, line)]);
    };
    let rewriting = generated
        .map(|new| fix(text!("Rewrite the text from the code: {new}", "按代码重写描述：{new}"), range_of(text), new));
    let (word, allowed) = (locale.code("mismatch"), skill.allowed.last().map(|last| last.span.end as usize));
    let (at, addition) = allowed.map_or_else(
        || (text.end as usize, format!("\n    {} {word}", locale.code("allow"))),
        |end| (end, format!(", {word}")),
    );
    let allowing = fix(
        text!("The text is right: stop comparing it with the code", "描述没有错：不再与代码核对"),
        at..at,
        addition,
    );
    Some(rewriting.into_iter().chain([allowing]).collect())
}
