//! The texts of a compiled program, held to the conventions and to their code, under each pack's dialect and exceptions.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::{Compilation, Manifest};
use sgs_diagnostic::{Capped, Diagnostic, FileId, Help, Span, text};
use sgs_dsl::simplified;
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::{Skill, SkillOrigin, Written};
use sgs_text_lint::{Dialect, Finding, Known, Passage, RULES, rule_named};

use crate::excuses::excuse;
use crate::{TextRules, Verdict};

/// Valid in an `allow`, but for the comparison of text with behaviour.
const MISMATCH: &str = "mismatch";

/// What the command line says, over what the packs say.
#[derive(Default)]
pub struct Style {
    pub dialect: Option<Dialect>,
    pub allowed: Vec<&'static str>,
}

#[derive(Default)]
pub struct Findings {
    /// How many were read.
    pub texts: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// The repairs that cannot change the meaning.
    pub fixes: Vec<(Span, String)>,
}

impl Findings {
    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            self.diagnostics.push(finding.diagnostic);
            self.fixes.extend(finding.fix);
        }
    }
}

/// All that `sgs check` says of the selected packs' texts.
#[derive(Default)]
pub struct Checked {
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The skills and cards that have no conflict left, and of which something was not compared.
    pub partly_checked: Vec<SkillId>,
}

/// With a `focus`, only that file's.
pub fn check_texts(compilation: &Compilation, focus: Option<FileId>) -> Vec<Diagnostic> {
    review_texts(compilation, focus).diagnostics
}

/// Only those of the skills and cards that are named in this part of a file.
pub fn check_texts_within(compilation: &Compilation, part: Span) -> Vec<Diagnostic> {
    review_within(compilation, Some(part)).diagnostics
}

pub fn review_texts(compilation: &Compilation, focus: Option<FileId>) -> Checked {
    review_within(compilation, focus.map(whole))
}

fn whole(file: FileId) -> Span {
    Span { file, start: 0, end: u32::MAX }
}

fn is_within(skill: &Skill, focus: Option<Span>) -> bool {
    focus.is_none_or(|part| skill.span.file == part.file && (part.start..part.end).contains(&skill.span.start))
}

fn review_within(compilation: &Compilation, focus: Option<Span>) -> Checked {
    let Some(text_rules) = TextRules::of(compilation) else { return Checked::default() };
    let (mut capped, mut unknown_rules, mut partly_checked) = (Capped::default(), Vec::new(), Vec::new());
    lint_packs(text_rules.program(), &Style::default(), focus, &mut unknown_rules, |findings| {
        capped.push_each(findings.map(|finding| finding.diagnostic));
    });
    capped.push_each(unknown_rules.into_iter().chain(text_rules.conflicts(focus, &mut partly_checked)));
    Checked { diagnostics: capped.into_sorted(), partly_checked }
}

impl TextRules<'_> {
    /// Those in the selected packs that are not allowed, and the allowances that serve no purpose.
    fn conflicts(&self, focus: Option<Span>, partly_checked: &mut Vec<SkillId>) -> impl Iterator<Item = Diagnostic> {
        let program = self.program();
        let allows = |names: &[Written]| names.iter().any(|name| name.value == MISMATCH);
        let packs = program.packs.entries().filter(|(id, pack)| pack.selected && !allows(&settings(program, *id).1));
        let packs: BTreeSet<PackId> = packs.map(|(id, _)| id).collect();
        let judged = program.skills.entries().filter(move |(_, skill)| {
            packs.contains(&skill.pack)
                && skill.origin != SkillOrigin::Mode
                && !allows(&skill.allowed)
                && is_within(skill, focus)
        });
        judged.flat_map(move |(id, skill)| {
            let mut review = self.review(id).unwrap_or_default();
            let idle = excuse(program, skill, &mut review);
            partly_checked.extend((review.verdict() == Verdict::PartlyUnchecked).then_some(id));
            review.conflicts.into_iter().chain(idle)
        })
    }
}

/// The wording alone.
pub fn lint_texts(program: &Program, style: &Style, focus: Option<FileId>) -> Findings {
    let (mut all, mut unknown_rules) = (Findings::default(), Vec::new());
    all.texts = lint_packs(program, style, focus.map(whole), &mut unknown_rules, |findings| all.extend(findings));
    all.diagnostics.extend(unknown_rules);
    all.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    all
}

/// Hands over each pack's findings as they are made, and gives how many texts there are.
fn lint_packs(
    program: &Program,
    style: &Style,
    focus: Option<Span>,
    unknown_rules: &mut Vec<Diagnostic>,
    mut take: impl FnMut(&mut dyn Iterator<Item = Finding>),
) -> usize {
    let (known, mut texts) = (known_to(program), 0);
    let mut allow = |names: &[Written]| -> Vec<&'static str> {
        let rules = names.iter().map(|name| allowed_rule(&name.value, Some(name.span)));
        let known = rules.filter_map(|rule| rule.map_err(|unknown| unknown_rules.push(*unknown)).ok()?).collect();
        unknown_rules.truncate(Capped::MAX_OF_A_KIND + 1);
        known
    };
    let in_focus = |skill: &Skill| is_within(skill, focus);
    let supplies = Supplies::of(program);
    for (pack, _) in program.packs.entries().filter(|(_, pack)| pack.selected) {
        if focus.is_some() && !program.skills.iter().any(|skill| skill.pack == pack && in_focus(skill)) {
            continue;
        }
        let (dialect, names) = settings(program, pack);
        let for_pack = [allow(&names), style.allowed.clone()].concat();
        // For each passage, its exceptions, or nothing if it is only there as context.
        let (mut passages, mut exceptions) = (Vec::new(), Vec::new());
        for (id, skill) in program.skills.entries().filter(|(_, skill)| skill.pack == pack) {
            let allowed = in_focus(skill).then(|| allow(&skill.allowed));
            if let Some(mut passage) = passage_of(program, skill) {
                passage.is_context = allowed.is_none();
                passage.supplied = (allowed.is_some() && Passage::may_create(&passage.text)).then(|| supplies.to(id));
                passages.push(passage);
                exceptions.push(allowed);
            }
        }
        texts += exceptions.iter().flatten().count();
        let findings = sgs_text_lint::findings(&passages, &known, style.dialect.unwrap_or(dialect));
        take(&mut findings.filter(|Finding { passage, rule, .. }| {
            exceptions[*passage].as_ref().is_some_and(|own| !own.contains(&rule.id) && !for_pack.contains(&rule.id))
        }));
    }
    texts
}

pub fn known_to(program: &Program) -> Known {
    let cards = program.names.iter().filter(|card| card.class.is_some() && program.is_spoken_of(card.pack));
    let skills =
        program.skills.iter().filter(|skill| skill.origin == SkillOrigin::General && program.is_spoken_of(skill.pack));
    Known {
        cards: cards.map(|card| simplified(&card.name).into()).collect(),
        skills: skills.map(|skill| simplified(&skill.name).into()).collect(),
        complete: true,
        ..Known::default()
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
        Some(meant) => Help::did_you_mean(meant),
        None => text!(
            "Name a rule as its message does, from `W1` to `W43`, or write `{MISMATCH}`.",
            "请照提示里的编号来写（从 `W1` 到 `W43`），或写 `{MISMATCH}`。"
        )
        .into(),
    };
    let message = text!("there is no wording rule called `{name}`", "找不到措辞规则 `{name}`");
    Err(Diagnostic::error("text::unknown_rule", span, message, help).into())
}

/// The `[text]` table of a pack's manifest.
fn settings(program: &Program, pack: PackId) -> (Dialect, Vec<Written>) {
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

/// The piles and marks that skills make.
#[derive(Default)]
struct Supplies {
    /// For each skill that is on a general, those that its generals' skills make.
    of_kin: BTreeMap<SkillId, BTreeSet<String>>,
    /// Those made by skills that are on no general, and so may be granted to anyone.
    of_loose: BTreeSet<String>,
    all: BTreeSet<String>,
}

impl Supplies {
    fn of(program: &Program) -> Self {
        let may_make = |skill: &Skill| skill.text.as_ref().is_some_and(|text| Passage::may_create(&simplified(text)));
        let makers = program.skills.entries().filter(|(_, skill)| may_make(skill));
        let made: BTreeMap<SkillId, Vec<String>> =
            makers.filter_map(|(id, skill)| Some((id, passage_of(program, skill)?.creations()))).collect();
        let mut supplies = Self { all: made.values().flatten().cloned().collect(), ..Self::default() };
        for general in program.generals.iter() {
            let own = general.skills.iter().filter_map(|skill| made.get(skill)).flatten();
            general
                .skills
                .iter()
                .for_each(|&skill| supplies.of_kin.entry(skill).or_default().extend(own.clone().cloned()));
        }
        let loose = made.into_iter().filter(|(skill, _)| !supplies.of_kin.contains_key(skill));
        Self { of_loose: loose.flat_map(|(_, names)| names).collect(), ..supplies }
    }

    /// What a skill can count on.
    fn to(&self, skill: SkillId) -> BTreeSet<String> {
        self.of_kin.get(&skill).map_or_else(|| self.all.clone(), |own| own | &self.of_loose)
    }
}
