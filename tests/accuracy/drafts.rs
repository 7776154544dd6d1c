//! How much of some texts `sgs draft` reads, and whether the drafts of shipped skills pass those skills' scenarios.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use sgs_compiler::Options;
use sgs_diagnostic::{FileId, Span};
use sgs_dsl::ast::Definition;
use sgs_project::Project;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::program::{Skill, SkillOrigin};
use sgs_runtime::{Program, scenario};
use sgs_text_rules::{Draft, TextRules, Wanted, draft};

use super::figures::{Figure, UNBOUNDED};

enum Outcome {
    Incomplete,
    /// Other code names something that only the original declares, such as a memory or the label of an option.
    Unfit,
    Untested,
    /// With the names of the scenarios.
    Failed(Vec<String>),
    Passed,
}

pub fn of_texts(project: &Project, wanted: &[Wanted]) -> Vec<Figure> {
    coverage(&draft(&project.sources, wanted, false))
}

fn coverage(drafts: &[Draft]) -> Vec<Figure> {
    let complete = drafts.iter().filter(|draft| draft.complete).count();
    let clauses: usize = drafts.iter().map(|draft| draft.clauses).sum();
    let read: usize = drafts.iter().map(|draft| draft.clauses.saturating_sub(draft.unread.len())).sum();
    vec![
        Figure::new("complete", (complete, drafts.len()), 78..=100),
        Figure::new("clauses read", (read, clauses), 88..=100),
    ]
}

/// The median and the longest time that it takes to parse and bind one text.
pub fn reading_times(project: &Project, wanted: &[Wanted]) -> Option<[Duration; 2]> {
    let text_rules = TextRules::of(&project.compilation)?;
    let time = |skill: &Wanted| {
        let started = Instant::now();
        std::hint::black_box(text_rules.explain(skill.name, skill.text, None));
        started.elapsed()
    };
    let mut times: Vec<Duration> = wanted.iter().map(time).collect();
    times.sort();
    Some([*times.get(times.len() / 2)?, *times.last()?])
}

pub fn skills_of(program: &Program) -> Vec<(&Skill, Wanted<'_>)> {
    let skills = program.skills.iter().filter(|skill| skill.origin == SkillOrigin::General);
    skills.filter_map(|skill| Some((skill, Wanted { name: &skill.name, text: skill.text.as_deref()? }))).collect()
}

/// Each draft stands in for its skill by itself. Also gives a line for each skill that does not pass.
pub fn of_skills(project: &Project, program: &Program) -> (Vec<Figure>, Vec<String>) {
    let (skills, wanted): (Vec<&Skill>, Vec<Wanted>) = skills_of(program).into_iter().unzip();
    let drafts = draft(&project.sources, &wanted, false);
    let sources = &project.sources;
    let outcomes: Vec<Outcome> =
        skills.par_iter().zip(&drafts).map(|(skill, draft)| outcome(sources, program, skill, draft)).collect();
    let count = |is: fn(&Outcome) -> bool| outcomes.iter().filter(|outcome| is(outcome)).count();
    let passed = count(|outcome| matches!(outcome, Outcome::Passed));
    let failed = count(|outcome| matches!(outcome, Outcome::Failed(_)));
    let unfit = count(|outcome| matches!(outcome, Outcome::Unfit));
    let mut figures = coverage(&drafts);
    figures.extend([
        Figure::new("scenarios need a name that is not in the text", (unfit, skills.len()), UNBOUNDED),
        Figure::new("pass, of the complete drafts that were run", (passed, passed + failed), 88..=100),
        Figure::new("pass, of all skills", (passed, skills.len()), 84..=100),
    ]);
    let miss = |(skill, outcome): (&&Skill, &Outcome)| {
        let why = match outcome {
            Outcome::Passed => return None,
            Outcome::Incomplete => "is not complete".to_string(),
            Outcome::Unfit => "lacks a name that other code uses".to_string(),
            Outcome::Untested => "has no scenario".to_string(),
            Outcome::Failed(names) => format!("fails {names:?}"),
        };
        Some(format!("{}::{} {why}", program.packs[skill.pack].name, skill.name))
    };
    (figures, skills.iter().zip(&outcomes).filter_map(miss).collect())
}

fn outcome(sources: &[PackSource], program: &Program, skill: &Skill, draft: &Draft) -> Outcome {
    let file = &program.files[skill.span.file.0 as usize];
    let Some((own, next)) = extent(&file.text, skill).filter(|_| draft.complete) else { return Outcome::Incomplete };
    let follows = |test: &Scenario| test.span.file == skill.span.file && (own.end..next).contains(&test.span.start);
    let is_own = |test: &&Scenario| test.pack == skill.pack && (follows(test) || test.name.contains(&skill.name));
    let names: Vec<&str> = program.scenarios.iter().filter(is_own).map(|test| test.name.as_str()).collect();
    let with_draft = |declarations: &[String]| {
        let (before, after) = (&file.text[..own.start as usize], &file.text[own.end as usize..]);
        let text = format!("{before}{}{after}\n{}\n", draft.skill, declarations.join("\n"));
        let mut sources = sources.to_vec();
        let changed = sources.iter_mut().flat_map(|pack| &mut pack.files).find(|known| known.path == file.path)?;
        changed.text = text;
        Project::exactly(sources, Options::default()).compilation.program
    };
    // Another skill may already declare its marks and piles.
    let Some(drafted) = with_draft(&[]).or_else(|| with_draft(&draft.declarations)) else { return Outcome::Unfit };
    let tests = drafted.scenarios.iter().filter(|test| test.pack == skill.pack && names.contains(&test.name.as_str()));
    let failed = tests.filter(|test| scenario::run(&drafted, test, false).failure.is_some());
    match failed.map(|test| test.name.clone()).collect::<Vec<_>>() {
        _ if names.is_empty() => Outcome::Untested,
        failed if failed.is_empty() => Outcome::Passed,
        failed => Outcome::Failed(failed),
    }
}

/// Where a skill is written, and where the next one starts.
fn extent(source: &str, skill: &Skill) -> Option<(Span, u32)> {
    let definitions = sgs_dsl::parse(FileId(0), source, sgs_dsl::Tests::Skip).definitions;
    let span = |definition: &Definition| match definition {
        Definition::Skill(skill) => Some(skill.tags.first().map_or(skill.span, |tag| tag.span.to(skill.span))),
        _ => None,
    };
    let mut later = definitions.iter().filter_map(span).filter(|span| span.end > skill.span.start);
    Some((later.next()?, later.next().map_or(u32::MAX, |next| next.start)))
}
