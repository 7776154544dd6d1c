//! `sgs trace --why`.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::{Lang, Span, text};
use sgs_dsl::same_name;
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::program::{ClauseKind, Skill};
use sgs_runtime::why::{self, Explanation, Finding, MAX_FINDINGS, Verdict};

use super::{Outcome, succeed_if, unknown};
use crate::Failure;
use crate::console::{Console, place};

/// What `sgs trace --why` prints.
#[derive(Serialize, JsonSchema)]
pub struct WhyReport {
    /// The test's name.
    name: String,
    file: String,
    skill: String,
    trace: String,
    /// Why the test failed, if it did.
    failure: Option<Value>,
    /// In the order of the game, and then one for each clause that had none.
    findings: Vec<JsonFinding>,
}

/// What became of one clause at one moment.
#[derive(Serialize, JsonSchema)]
struct JsonFinding {
    verdict: Verdict,
    /// The timing, the request or the query.
    moment: String,
    message: String,
    /// How many lines of the trace come before it. Null if it is about the whole test.
    after_line: Option<usize>,
    /// The part of the skill that it is about.
    source: SourceLine,
    /// The clauses of other skills that stood in the way.
    causes: Vec<SourceLine>,
}

#[derive(Serialize, JsonSchema)]
struct SourceLine {
    file: String,
    /// Counted from 1.
    line: usize,
    /// Counted from 1, in characters.
    column: usize,
    /// The line, without its indentation.
    text: String,
}

pub fn run(program: &Program, test: &Scenario, name: &str, console: &Console) -> Outcome {
    let skill = skill_named(program, test, name)?;
    let explanation = why::explain(program, test, skill);
    let failure = explanation.report.failure.as_ref();
    if console.json {
        console.print_json(&json!(WhyReport {
            name: test.name.clone(),
            file: place(&program.files, test.span).0.into(),
            skill: program.skills[skill].name.clone(),
            trace: explanation.report.trace.clone(),
            failure: failure.map(|failure| console.to_json(failure, &program.files)),
            findings: explanation.findings.iter().map(|finding| JsonFinding::of(finding, program, console)).collect(),
        }));
    } else {
        print(&explanation, &program.skills[skill].name, program, console);
        console.diagnostics(explanation.report.failure.as_slice(), &program.files);
    }
    succeed_if(failure.is_none())
}

/// Of several skills of one name, the one that the test has at its table, or else the nearest to its pack.
fn skill_named(program: &Program, test: &Scenario, name: &str) -> Result<SkillId, Failure> {
    let can_fire = |skill: &Skill| {
        skill.clauses.iter().any(|&clause| !matches!(program.clauses[clause].kind, ClauseKind::Reply { .. }))
    };
    let (pack, bare) = name.split_once("::").map_or((None, name), |(pack, bare)| (Some(pack), bare));
    let is_named = |skill: &Skill| {
        same_name(&skill.name, bare) && pack.is_none_or(|pack| same_name(&program.packs[skill.pack].name, pack))
    };
    let is_seated = |id: SkillId| {
        let printed = |general| program.generals[general].skills.contains(&id);
        test.seats.iter().any(|seat| seat.skills.contains(&id) || seat.general.is_some_and(printed))
            || test.cards.iter().any(|card| program.names[card.face.name].skill == id)
    };
    let nearest = program.skills.entries().filter(|(_, skill)| is_named(skill)).max_by_key(|&(id, skill)| {
        (can_fire(skill), is_seated(id), skill.pack == test.pack, program.packs[test.pack].sees.contains(&skill.pack))
    });
    match nearest {
        Some((id, skill)) if can_fire(skill) => Ok(id),
        Some(_) => Err(Failure::unusable(
            "usage::no_clauses",
            text!("`{name}` has no clause that could fire", "`{name}` 没有可以发动的效果"),
            text!(
                "Name a general's skill, or a piece of equipment that has one.",
                "请指定武将的技能，或带有技能的装备牌。"
            ),
        )),
        None => {
            let known: Vec<&str> =
                program.skills.iter().filter(|skill| can_fire(skill)).map(|skill| &*skill.name).collect();
            Err(unknown(&text!("skill", "技能"), name, &known))
        }
    }
}

/// The trace, with each finding at its place in it.
fn print(explanation: &Explanation, skill: &str, program: &Program, console: &Console) {
    let (mut lines, mut printed) = (explanation.report.trace.split_inclusive('\n'), 0);
    for finding in &explanation.findings {
        let (before, depth) = finding.position.unwrap_or((usize::MAX, 0));
        lines.by_ref().take(before.saturating_sub(printed)).for_each(|line| console.print(line));
        printed = before;
        let JsonFinding { verdict, moment, message, source, causes, .. } = JsonFinding::of(finding, program, console);
        let (colour, sign) = match verdict {
            Verdict::Fired | Verdict::Applied => (32, '✓'),
            Verdict::Offered | Verdict::Declined => (33, '?'),
            _ => (31, '×'),
        };
        let line = text!("{sign} {skill}, {moment}: {message}", "{sign} {skill}，{moment}：{message}");
        let indent = "  ".repeat(depth);
        console.print(&format!("{indent}{}\n", console.paint(colour, line.get(console.lang))));
        for SourceLine { file, line, text, .. } in [source].into_iter().chain(causes) {
            console.print(&format!("{indent}  {}\n", console.paint(2, &format!("{file}:{line} │ {text}"))));
        }
    }
    lines.for_each(|line| console.print(line));
    if explanation.findings.len() >= MAX_FINDINGS {
        console.say(&text!(
            "Only the first {MAX_FINDINGS} or so findings are shown. Shorten the test to see the later ones.",
            "只显示了前 {MAX_FINDINGS} 条左右。若要看后面的，请缩短这个测试。"
        ));
    }
}

impl JsonFinding {
    fn of(finding: &Finding, program: &Program, console: &Console) -> Self {
        let (reason, moment) = (&finding.reason, finding.moment.get(console.lang));
        // A timing is named as the skill's own file would write it.
        let file = program.files.get(reason.span.file.0 as usize);
        let is_chinese = file.is_some_and(|file| sgs_dsl::keyword_language(&file.text) == Lang::Zh);
        let moment =
            if is_chinese && console.lang == Lang::Zh { sgs_dsl::in_chinese(moment, "skill") } else { moment.into() };
        Self {
            verdict: reason.verdict,
            moment,
            message: reason.message.get(console.lang).into(),
            after_line: finding.position.map(|(line, _)| line),
            source: SourceLine::at(reason.span, program),
            causes: reason.causes.iter().map(|&span| SourceLine::at(span, program)).collect(),
        }
    }
}

impl SourceLine {
    fn at(span: Span, program: &Program) -> Self {
        let file = program.files.get(span.file.0 as usize).unwrap_or(&program.files[0]);
        let position = file.position(span.start);
        let text = file.text.lines().nth(position.line - 1).unwrap_or_default().trim().into();
        Self { file: file.path.clone(), line: position.line, column: position.column, text }
    }
}
