//! Holding passages to the rules. Most rules are patterns; those that need to count or compare are functions.

mod catalogue;
mod durations;
mod names;
mod patterns;
mod structure;

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Severity, Text, text};

pub use catalogue::{RULES, Rule, rule_named};

use crate::{Dialect, Finding, Known, Passage};

/// Nobody prints more on a card, and some patterns take time that grows with its square.
const MAX_LENGTH: usize = 6000;
/// In one text. Whoever has mended that many is shown the rest.
const MAX_FINDINGS: usize = 100;

/// The passages are one file's or one pack's: a pile made in one can be spent in another.
pub fn lint(passages: &[Passage], known: &Known, dialect: Dialect) -> Vec<Finding> {
    let neighbours = names::Neighbours::of(passages);
    let mut findings = Vec::new();
    for (index, passage) in passages.iter().enumerate().filter(|(_, passage)| !passage.is_context) {
        let mut linter = Linter { index, passage, masked: mask_names(&passage.text), dialect, findings: Vec::new() };
        if passage.text.len() > MAX_LENGTH {
            linter.report(
                43,
                0..passage.text.ceil_char_boundary(1),
                Repair::Advice(text!(
                    "This is too long to be one skill's text. Split it.",
                    "这段文字太长，不像是一个技能的描述，请拆开。"
                )),
            );
        } else if !passage.text.is_empty() {
            linter.patterns();
            linter.structure();
            linter.names(known, &neighbours);
        }
        linter.findings.sort_by_key(|finding| finding.diagnostic.span);
        findings.append(&mut linter.findings);
    }
    findings
}

struct Linter<'a> {
    index: usize,
    passage: &'a Passage,
    /// The text with the inside of every name blanked, at the same offsets, so that no rule matches in one.
    masked: String,
    dialect: Dialect,
    findings: Vec<Finding>,
}

enum Repair {
    /// What to write instead. It cannot change the meaning, so `--fix` applies it.
    Safe(String),
    /// What was probably meant.
    Likely(String),
    Advice(Text),
}

impl Linter<'_> {
    fn report(&mut self, number: usize, range: Range<usize>, repair: Repair) {
        self.report_as(RULES[number - 1].severity(), number, range, repair);
    }

    fn report_as(&mut self, severity: Severity, number: usize, range: Range<usize>, repair: Repair) {
        let (rule, passage) = (&RULES[number - 1], self.passage);
        // An insertion is shown at the character before it.
        let shown = if range.is_empty() {
            passage.text.floor_char_boundary(range.start.saturating_sub(1))..range.end
        } else {
            range.clone()
        };
        let span = passage.span(shown);
        let overlaps = |other: &Finding| {
            other.rule.id == rule.id
                && other.diagnostic.span.is_some_and(|other| other.start < span.end && span.start < other.end)
        };
        if self.findings.len() >= MAX_FINDINGS || self.findings.iter().any(overlaps) {
            return;
        }
        let repair = match repair {
            Repair::Safe(new) => Repair::Safe(passage.in_own_script(&new)),
            Repair::Likely(new) => Repair::Likely(passage.in_own_script(&new)),
            advice => advice,
        };
        let written = passage.as_typed(range.clone());
        let help = match &repair {
            Repair::Safe(new) | Repair::Likely(new) if new.is_empty() => {
                text!("Delete `{written}`.", "请删掉“{written}”。")
            }
            Repair::Safe(new) | Repair::Likely(new) if written.is_empty() => text!("Add `{new}`.", "请加上“{new}”。"),
            Repair::Safe(new) => text!("Write `{new}`.", "请改为“{new}”。"),
            Repair::Likely(new) => text!("You may mean `{new}`.", "也许应该写“{new}”。"),
            Repair::Advice(advice) => advice.clone(),
        };
        let edit = match &repair {
            Repair::Safe(new) | Repair::Likely(new) if passage.can_replace(range.clone(), new) => {
                let (span, is_safe) = (passage.span(range.clone()), matches!(repair, Repair::Safe(_)));
                Some(sgs_diagnostic::Repair::Wording { span, text: new.clone(), is_safe })
            }
            _ => None,
        };
        let help = sgs_diagnostic::Help::repairing(help, edit);
        let fix = match repair {
            Repair::Safe(new) if passage.can_replace(range.clone(), &new) => Some((passage.span(range), new)),
            _ => None,
        };
        let (id, statement) = (rule.id, rule.statement());
        let message = text!("{statement} ({id})", "{statement}（{id}）"; statement);
        let diagnostic = Diagnostic { severity, ..Diagnostic::error(rule.code, span, message, help) };
        self.findings.push(Finding { passage: self.index, rule, diagnostic, fix });
    }
}

const QUOTES: [(char, char); 4] = [('【', '】'), ('“', '”'), ('〖', '〗'), ('「', '」')];
/// Longer quotations are sentences, and are checked like the rest.
const MAX_NAME: usize = 8;

/// Each name with its opening mark, and its range with the marks.
fn quoted_names(text: &str) -> impl Iterator<Item = (char, &str, Range<usize>)> {
    text.char_indices().filter_map(|(start, open)| {
        let (_, close) = QUOTES.iter().find(|(other, _)| *other == open)?;
        let inside = &text[start + open.len_utf8()..];
        let is_break = |c: char| QUOTES.iter().any(|&(open, close)| c == open || c == close) || "，。；".contains(c);
        let (length, _) =
            inside.char_indices().take(MAX_NAME + 1).find(|&(_, c)| is_break(c)).filter(|(_, c)| c == close)?;
        Some((open, &inside[..length], start..start + length + 2 * open.len_utf8()))
    })
}

fn mask_names(text: &str) -> String {
    let mut masked = text.to_string();
    // Card names stay, since rules ask which card it is. None contains a word that a rule looks for.
    for (open, name, range) in quoted_names(text).filter(|(open, ..)| *open != '【') {
        let blank: String = name.chars().map(|c| ['_', '¤', '□', '🂠'][c.len_utf8() - 1]).collect();
        masked.replace_range(range.start + open.len_utf8()..range.end - open.len_utf8(), &blank);
    }
    masked
}
