//! Why a skill did or did not fire in a scenario.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::{Fallible, Lang, Locator, Span, refusal, text};

use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::program::{ClauseKind, Skill};
use sgs_runtime::why::{self, Explanation, Finding, Verdict};

use crate::json::JsonDiagnostic;
use crate::names::{Qualified, unknown};

/// What `sgs trace --why` prints.
#[derive(Serialize, JsonSchema)]
pub struct WhyReport {
    /// The test's name.
    pub name: String,
    pub file: String,
    pub skill: String,
    pub trace: String,
    /// Why the test failed, if it did.
    pub failure: Option<Value>,
    /// In the order of the game, and then one for each clause that had none.
    pub findings: Vec<JsonFinding>,
}

/// What became of one clause at one moment.
#[derive(Serialize, JsonSchema)]
pub struct JsonFinding {
    pub verdict: Verdict,
    /// The timing, the request or the query.
    pub moment: String,
    pub message: String,
    /// How many lines of the trace come before it. Null if it is about the whole test.
    pub after_line: Option<usize>,
    /// The part of the skill that it is about.
    pub source: SourceLine,
    /// The clauses of other skills that stood in the way.
    pub causes: Vec<SourceLine>,
}

#[derive(Serialize, JsonSchema)]
pub struct SourceLine {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line, without its indentation.
    pub text: String,
}

/// The report, and the explanation that it words, finding for finding.
pub fn why(program: &Program, test: &Scenario, name: &str, lang: Lang) -> Fallible<(WhyReport, Explanation)> {
    let skill = skill_named(program, test, name)?;
    let explanation = why::explain(program, test, skill);
    let locator = Locator::new(&program.files);
    let failure = explanation.report.failure.as_ref();
    let report = WhyReport {
        name: test.name.clone(),
        file: locator.place(test.span).0.into(),
        skill: program.skills[skill].name.clone(),
        trace: explanation.report.trace.clone(),
        failure: failure.map(|failure| json!(JsonDiagnostic::of(failure, &program.files, lang))),
        findings: explanation.findings.iter().map(|finding| JsonFinding::of(finding, &locator, lang)).collect(),
    };
    Ok((report, explanation))
}

/// Of several skills of one name, the one that the test has at its table, or else the nearest to its pack.
fn skill_named(program: &Program, test: &Scenario, name: &str) -> Fallible<SkillId> {
    let can_fire = |skill: &Skill| {
        skill.clauses.iter().any(|&clause| !matches!(program.clauses[clause].kind, ClauseKind::Reply { .. }))
    };
    let is_named = |skill: &Skill| Qualified::of(name).means(program, skill.pack, &[&skill.name]);
    let is_seated = |id: SkillId| {
        let printed = |general| program.generals[general].skills.contains(&id);
        test.seats
            .iter()
            .any(|seat| seat.skills.contains(&id) || seat.general.into_iter().chain(seat.deputy).any(printed))
            || test.cards.iter().any(|card| program.names[card.face.name].skill == id)
    };
    // A standalone pack's general gains that pack's skills.
    let is_kin = |skill: &Skill| {
        let mut generals = test.seats.iter().filter_map(|seat| seat.general);
        program.packs[skill.pack].standalone && generals.any(|general| program.generals[general].pack == skill.pack)
    };
    let nearest = program.skills.entries().filter(|(_, skill)| is_named(skill)).max_by_key(|&(id, skill)| {
        let (is_usual, is_seen) =
            (!program.packs[skill.pack].standalone, program.packs[test.pack].sees.contains(&skill.pack));
        (can_fire(skill), is_seated(id), skill.pack == test.pack, is_kin(skill), is_usual, is_seen)
    });
    match nearest {
        Some((id, skill)) if can_fire(skill) => Ok(id),
        Some(_) => Err(refusal(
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

impl JsonFinding {
    fn of(finding: &Finding, locator: &Locator, lang: Lang) -> Self {
        let (reason, moment) = (&finding.reason, finding.moment.get(lang));
        // A timing is named as the skill's own file would write it.
        let file = locator.files().get(reason.span.file.0 as usize);
        let is_chinese = file.is_some_and(|file| sgs_dsl::keyword_language(&file.text) == Lang::Zh);
        let moment = if is_chinese && lang == Lang::Zh { sgs_dsl::in_chinese(moment, "skill") } else { moment.into() };
        Self {
            verdict: reason.verdict,
            moment,
            message: reason.message.get(lang).into(),
            after_line: finding.position.map(|(line, _)| line),
            source: SourceLine::at(reason.span, locator),
            causes: reason.causes.iter().map(|&span| SourceLine::at(span, locator)).collect(),
        }
    }
}

impl SourceLine {
    fn at(span: Span, locator: &Locator) -> Self {
        let at = locator.locate(span).or_else(|| locator.locate(Span::default())).expect("a program has the prelude");
        Self {
            file: at.file.path.clone(),
            line: at.position.line,
            column: at.position.column,
            text: at.line.trim().into(),
        }
    }
}
