//! The wording of the texts in a compiled program, under each pack's dialect and exceptions.

use std::collections::BTreeSet;

use sgs_compiler::Manifest;
use sgs_diagnostic::{Diagnostic, FileId, Span, text};
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::{Skill, SkillOrigin, Written};
use sgs_wording::{Dialect, Finding, Known, Passage, RULES, rule_named};

/// Valid in an `allow`, but for the comparison of text with behaviour.
pub const MISMATCH: &str = "mismatch";

/// What the command line says, over what the packs say.
#[derive(Default)]
pub struct Style {
    pub dialect: Option<Dialect>,
    pub allowed: Vec<&'static str>,
}

#[derive(Default)]
pub struct Verdict {
    pub texts: usize,
    pub diagnostics: Vec<Diagnostic>,
    pub fixes: Vec<(Span, String)>,
}

impl Verdict {
    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            self.diagnostics.push(finding.diagnostic);
            self.fixes.extend(finding.fix);
        }
    }

    /// The rules that are named. A name that means nothing is reported.
    fn allow(&mut self, names: &[Written]) -> Vec<&'static str> {
        let rules = names.iter().map(|name| allowed_rule(&name.value, Some(name.span)));
        rules.filter_map(|rule| rule.map_err(|unknown| self.diagnostics.push(*unknown)).ok()?).collect()
    }
}

/// The wording of the skills and cards of the selected packs, in source order.
pub fn of_program(program: &Program) -> Vec<Diagnostic> {
    judge(program, &Style::default(), None).diagnostics
}

/// With a `focus`, only the texts in that file.
pub fn judge(program: &Program, style: &Style, focus: Option<&str>) -> Verdict {
    let (known, mut verdict) = (known_to(program), Verdict::default());
    let in_focus = |file: FileId| {
        focus.is_none_or(|focus| program.files.get(file.0 as usize).is_some_and(|file| file.path == focus))
    };
    let made: Vec<(SkillId, Vec<String>)> = program
        .skills
        .entries()
        .filter_map(|(id, skill)| Some((id, passage_of(program, skill)?.creations())))
        .filter(|(_, names)| !names.is_empty())
        .collect();
    for (pack, _) in program.packs.entries().filter(|(_, pack)| pack.selected) {
        let (dialect, names) = settings(program, pack);
        let for_pack = [verdict.allow(&names), style.allowed.clone()].concat();
        // For each passage, its exceptions, or nothing if it is only there as context.
        let (mut passages, mut exceptions) = (Vec::new(), Vec::new());
        for (id, skill) in program.skills.entries().filter(|(_, skill)| skill.pack == pack) {
            let allowed = in_focus(skill.span.file).then(|| verdict.allow(&skill.allowed));
            if let Some(mut passage) = passage_of(program, skill) {
                passage.supplied = Some(supplied_to(program, id, &made));
                passages.push(passage);
                exceptions.push(allowed);
            }
        }
        verdict.texts += exceptions.iter().flatten().count();
        let findings = sgs_wording::lint(&passages, &known, style.dialect.unwrap_or(dialect));
        verdict.extend(findings.into_iter().filter(|Finding { passage, rule, .. }| {
            exceptions[*passage].as_ref().is_some_and(|own| !own.contains(&rule.id) && !for_pack.contains(&rule.id))
        }));
    }
    verdict.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    verdict
}

pub fn known_to(program: &Program) -> Known {
    let cards = program.names.entries().map(|(_, card)| card).filter(|card| card.class.is_some());
    let skills = program.skills.entries().map(|(_, skill)| skill).filter(|skill| skill.origin == SkillOrigin::General);
    Known {
        cards: cards.map(|card| card.name.clone()).collect(),
        skills: skills.map(|skill| skill.name.clone()).collect(),
        complete: true,
    }
}

/// The id of the rule that an `allow` names, if it is one of the wording's.
pub fn allowed_rule(name: &str, span: Option<Span>) -> Result<Option<&'static str>, Box<Diagnostic>> {
    if let Some(rule) = rule_named(name) {
        return Ok(Some(rule.id));
    } else if name == MISMATCH {
        return Ok(None);
    }
    // The number is what people remember, and the letter is what they get wrong.
    let number = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let numbered = RULES.iter().map(|rule| rule.id).find(|id| id[1..] == *number.trim_start_matches('0'));
    let words = RULES.iter().map(|rule| rule.code.trim_start_matches("text::")).chain([MISMATCH]);
    let help = match numbered.or_else(|| sgs_dsl::closest(name.trim_start_matches("text::"), words)) {
        Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
        None => text!(
            "Name a rule as its message does, from `W1` to `W43`, or write `{MISMATCH}`.",
            "请照提示里的编号来写（从 `W1` 到 `W43`），或写 `{MISMATCH}`。"
        ),
    };
    let message = text!("there is no wording rule called `{name}`", "找不到措辞规则 `{name}`");
    Err(Diagnostic::error("text::unknown_rule", span, message, help).into())
}

/// The `[text]` table of a pack's manifest.
pub fn settings(program: &Program, pack: PackId) -> (Dialect, Vec<Written>) {
    let read = |file: FileId| {
        let source = &program.files.get(file.0 as usize)?.text;
        let settings = Manifest::parse(file, source).ok()?.text;
        let key = sgs_compiler::key_span(file, source, "allow");
        let written = |value: String| {
            let start = source[key.end as usize..].find(&value).map(|start| key.end as usize + start);
            Written { span: start.map_or(key, |start| Span::new(file, start..start + value.len())), value }
        };
        Some((settings.dialect, settings.allow.into_iter().map(written).collect()))
    };
    program.packs[pack].manifest.and_then(read).unwrap_or_default()
}

/// A mode's text is prose, and has no conventions.
fn passage_of(program: &Program, skill: &Skill) -> Option<Passage> {
    let span = skill.text_span.filter(|_| skill.origin != SkillOrigin::Mode)?;
    let mut passage = Passage::quoted(&skill.name, &program.files.get(span.file.0 as usize)?.text, span);
    passage.is_card = matches!(skill.origin, SkillOrigin::Card(_));
    passage.is_chinese().then_some(passage)
}

/// The piles and marks that a skill can count on: those that its generals' skills make. A skill that is on no general
/// may be granted to anyone, so it both gives to all and takes from all.
fn supplied_to(program: &Program, skill: SkillId, made: &[(SkillId, Vec<String>)]) -> BTreeSet<String> {
    let owners = |skill: SkillId| {
        program.generals.entries().map(|(_, general)| general).filter(move |general| general.skills.contains(&skill))
    };
    let mine: Vec<_> = owners(skill).collect();
    let is_kin = |maker: SkillId| {
        mine.is_empty() || mine.iter().any(|general| general.skills.contains(&maker)) || owners(maker).next().is_none()
    };
    made.iter().filter(|(maker, _)| is_kin(*maker)).flat_map(|(_, names)| names.iter().cloned()).collect()
}
