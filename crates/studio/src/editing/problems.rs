//! Diagnostics, with their repairs and explanations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Lang, Severity};
use sgs_explain::Example;
use sgs_ide::{Fix, Problem, Workspace};

use super::places::{CodeCursor, CodeEdit, CodePlace, CodeRange, Places};
use super::{ROOT, workspace};
use crate::jobs::Nothing;
use crate::refusals::without_commands;
use crate::{Jobs, Studio};

pub fn register(jobs: &mut impl Jobs) {
    jobs.add("problems_in_file", in_file);
    jobs.add("problems_in_pack", in_pack);
    jobs.add("explain_problem", explain);
}

#[derive(Serialize, JsonSchema)]
struct CodeProblem {
    place: CodePlace,
    #[schemars(with = "String", extend("enum" = ["error", "warning", "note"]))]
    severity: Severity,
    code: &'static str,
    /// Whether it is about a card text. Those are looked for only in code that has no error.
    is_of_text: bool,
    message: String,
    help: String,
    related: Vec<RelatedPlace>,
    fixes: Vec<CodeFix>,
}

#[derive(Serialize, JsonSchema)]
struct RelatedPlace {
    place: CodePlace,
    label: String,
}

#[derive(Serialize, JsonSchema)]
pub struct CodeFix {
    title: String,
    edit: CodeEdit,
    /// Whether it is surely right.
    is_preferred: bool,
}

impl CodeFix {
    pub fn all(fixes: &[Fix], places: &mut Places, lang: Lang) -> Vec<Self> {
        let fix = |fix: &Fix| Self {
            title: fix.title.get(lang).into(),
            edit: places.edit(&fix.edit),
            is_preferred: fix.is_preferred,
        };
        fixes.iter().map(fix).collect()
    }
}

#[derive(Serialize, JsonSchema)]
struct FileProblems {
    problems: Vec<CodeProblem>,
    /// The one at the cursor. The texts outside it were not checked.
    definition: CodeRange,
}

/// Quick enough for every keystroke.
fn in_file(studio: &mut Studio, cursor: CodeCursor) -> Fallible<FileProblems> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    let (definition, problems) = workspace.problems_near(&path, offset);
    let definition = Places::new(workspace).range(&path, &definition);
    Ok(FileProblems { problems: described(workspace, &problems, lang), definition })
}

fn in_pack(studio: &mut Studio, _: Nothing) -> Fallible<Vec<CodeProblem>> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let problems = workspace.problems_in_project(ROOT);
    Ok(described(workspace, &problems, lang))
}

fn described(workspace: &Workspace, problems: &[Problem], lang: Lang) -> Vec<CodeProblem> {
    let mut places = Places::new(workspace);
    let describe = |problem: &Problem| {
        let related = problem.related.iter();
        let related =
            related.map(|(at, label)| RelatedPlace { place: places.place(at), label: label.get(lang).into() });
        CodeProblem {
            related: related.collect(),
            place: places.place(&problem.place),
            severity: problem.severity,
            code: problem.code,
            is_of_text: problem.is_of_text(),
            message: problem.message.get(lang).into(),
            help: problem.help.get(lang).into(),
            fixes: CodeFix::all(&workspace.repairs(problem), &mut places, lang),
        }
    };
    problems.iter().map(describe).collect()
}

#[derive(Deserialize, JsonSchema)]
struct ProblemCode {
    code: String,
}

#[derive(Serialize, JsonSchema)]
struct ProblemExplanation {
    explanation: String,
    /// The files of an example that has the problem, and the same mended.
    wrong: Vec<String>,
    right: Vec<String>,
}

fn explain(studio: &mut Studio, ProblemCode { code }: ProblemCode) -> Fallible<Option<ProblemExplanation>> {
    let texts = |example: Option<Example>| -> Vec<String> {
        example.into_iter().flat_map(|example| example.files).map(|file| file.text).collect()
    };
    let all = sgs_explain::explain(Some(&code), studio.lang)?;
    Ok(all.into_iter().find(|one| one.code == code).map(|one| {
        let (mut wrong, mut right) = (texts(one.wrong), texts(one.right));
        // A file that is the same in both is not what the example is about.
        let same: Vec<String> = wrong.extract_if(.., |text| right.contains(text)).collect();
        right.retain(|text| !same.contains(text));
        ProblemExplanation { explanation: without_commands(&one.explanation), wrong, right }
    }))
}
