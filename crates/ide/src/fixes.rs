//! Repairs that can be made with one click.

use std::ops::Range;

use sgs_compiler::analysis::Analysis;
use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::tokens;

use crate::description::skill_at;
use crate::hover::sound_skill;
use crate::locale::Locale;
use crate::words::{Piece, definition_at};
use crate::workspace::{Located, file_of, range_of};
use crate::{Edit, Place, Problem, Workspace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    pub title: Text,
    pub edit: Edit,
    /// The one that it repairs.
    pub problem: Option<Problem>,
    /// Whether it is surely right.
    pub is_preferred: bool,
}

/// The helps that open like this quote what could replace the underlined source, in their first sentence.
const REPLACING: [&str; 5] =
    ["Did you mean `", "You may mean `", "To compare, write `==", "Write one of: `", "Put spaces between"];
/// So do all the helps of these that open with "Write".
const REPLACED: [&str; 5] =
    ["name::ambiguous", "name::unknown", "name::whose", "syntax::unexpected", "syntax::unknown_keyword"];
/// The operators of other languages, whose helps name ours. The error is at their first character.
const FOREIGN: [&str; 2] = ["&&", "||"];

impl Workspace {
    /// For the problems that touch this range, and for the skill or card that it starts in.
    pub fn fixes(&mut self, path: &str, range: Range<usize>) -> Vec<Fix> {
        let mut problems = if self.is_editable(path) { self.problems_in_file(path) } else { return Vec::new() };
        problems.retain(|problem| problem.place.range.start <= range.end && range.start <= problem.place.range.end);
        let (Some(view), Some(source)) = (self.view(path), self.text(path)) else { return Vec::new() };
        let (locale, mut fixes) = (Locale::of(source, Lang::En), Vec::new());
        for problem in &problems {
            let mut add = |title, edit, is_preferred| {
                fixes.push(Fix { title, edit, problem: Some(problem.clone()), is_preferred })
            };
            if let Some(repair) = &problem.repair {
                add(problem.help.clone(), repair.clone(), true);
                continue;
            }
            let mut place = problem.place.clone();
            let rest = source.get(place.range.start..).unwrap_or_default();
            let foreign = FOREIGN.iter().find(|operator| rest.starts_with(**operator));
            place.range.end = foreign.map_or(place.range.end, |operator| place.range.start + operator.len());
            let (written, rest) = rest.split_at_checked(place.range.len()).unwrap_or_default();
            let replacements = replacements(problem, written, rest, locale);
            for new in &replacements {
                let edit = Edit { place: place.clone(), text: new.clone() };
                let title = if new.trim().is_empty() {
                    text!("Delete `{written}`", "删掉 `{written}`")
                } else {
                    text!("Change to `{new}`", "改为 `{new}`")
                };
                add(title, edit, replacements.len() == 1);
            }
            if let Some((pack, edit)) = self.missing_dependency(problem) {
                add(text!("Add `{pack}` to the dependencies", "把 `{pack}` 加入依赖"), edit, true);
            }
        }
        let mismatch = problems.iter().find(|problem| problem.code.starts_with("text::mismatch"));
        fixes.extend(text_fixes(&view, path, range.start, mismatch, locale).unwrap_or_default());
        fixes
    }

    fn missing_dependency(&self, problem: &Problem) -> Option<(String, Edit)> {
        let name = quoted(&problem.help.en).next().filter(|_| problem.help.en.contains("`[dependencies]`"))?;
        let mut packs = self.projects[&self.project_of(&problem.place.path)?].packs.iter();
        let manifest = packs.find(|pack| file_of(pack, &problem.place.path).is_some())?.manifest.as_ref()?;
        let key = if name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)) {
            name.into()
        } else {
            format!("{name:?}")
        };
        let (mut end, mut heading) = (0, None);
        for line in manifest.text.split_inclusive('\n') {
            heading =
                heading.or(line.trim_start().starts_with("[dependencies]").then_some(end + line.trim_end().len()));
            end += line.len();
        }
        let (at, text) =
            heading.map_or((end, format!("\n[dependencies]\n{key} = {{}}\n")), |at| (at, format!("\n{key} = {{}}")));
        Some((name.to_string(), Edit { place: Place::new(&manifest.path, at..at), text }))
    }
}

fn quoted(help: &str) -> impl Iterator<Item = &str> {
    help.split('`').skip(1).step_by(2)
}

/// What the help says to write in place of the underlined source, which `rest` follows.
fn replacements(problem: &Problem, written: &str, rest: &str, locale: Locale) -> Vec<String> {
    let help = problem.help.en.lines().next().unwrap_or_default();
    let opens = |opening: &str| help.starts_with(opening);
    let is_one_choice = || problem.code != "syntax::unexpected" || quoted(help).count() == 1;
    match problem.code {
        "name::unused" => vec![format!("_{written}")],
        "timing::no_subject" => {
            ["self", "other", "anyone"].map(|who| format!("{written}({})", locale.code(who))).into()
        }
        _ if opens("Leave it out") => vec![" ".into()],
        _ if opens("Write only the number") => vec![String::new()],
        _ if opens("A statement needs no full stop") && [".", "。"].contains(&written) => vec![String::new()],
        _ if opens("Put a comma before it") => vec![format!(", {written}")],
        _ if opens("Write `") && help.ends_with("` before it.") && problem.code == "syntax::unexpected" => {
            quoted(help).map(|word| format!("{word} {written}")).collect()
        }
        code if REPLACING.into_iter().any(opens) || REPLACED.contains(&code) && opens("Write `") && is_one_choice() => {
            // A misspelt name keeps the pack that it was said to be in, and a timing the patterns that it has.
            let pack = written.rfind("::").filter(|_| opens("Did you")).map_or("", |at| &written[..at + 2]);
            let has_patterns = rest.starts_with(['(', '（']);
            let head = |new| str::split_once(new, '(').filter(|_| has_patterns).map_or(new, |(head, _)| head);
            quoted(help).map(|new| format!("{pack}{}", head(new))).collect()
        }
        _ => Vec::new(),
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
    let (id, text_rules) = sound_skill(view, origin)?;
    let skill = &text_rules.program().skills[id];
    let generated =
        text_rules.write(id).ok().map(|text| format!("\"{}\"", text.zh.replace('\\', "\\\\").replace('"', "\\\"")));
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
    mismatch?;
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
