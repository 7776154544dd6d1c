//! Holding passages to the rules. Most rules are patterns; those that need to count or compare are functions.

mod asides;
mod catalogue;
mod durations;
mod names;
mod numerals;
mod patterns;
mod structure;
mod variables;

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Severity, Text, text};

pub use catalogue::{RULES, Rule, rule_named};

use crate::pattern::{Pattern, pattern};
use crate::{Dialect, Finding, Known, Passage};
use names::Neighbours;

/// Nobody prints more on a card, and some patterns take time that grows with its square.
const MAX_LENGTH: usize = 6000;
/// In one text. Whoever has mended that many is shown the rest.
const MAX_FINDINGS: usize = 100;

/// The passages are one file's or one pack's: a pile made in one can be spent in another.
pub fn lint(passages: &[Passage], known: &Known, dialect: Dialect) -> Vec<Finding> {
    findings(passages, known, dialect).collect()
}

/// The same, made a passage at a time, for a caller that may not want them all.
pub fn findings<'a>(passages: &'a [Passage], known: &'a Known, dialect: Dialect) -> impl Iterator<Item = Finding> + 'a {
    let neighbours = Neighbours::of(passages, known);
    passages.iter().enumerate().filter(|(_, passage)| !passage.is_context).flat_map(move |(index, passage)| {
        let (masked, asides) = (mask_names(&passage.text), Vec::new());
        let mut linter =
            Linter { index, passage, masked, asides, dialect, neighbours: &neighbours, findings: Vec::new() };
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
            linter.asides = asides::of(&linter.masked);
            linter.patterns();
            linter.structure();
            linter.names(known);
        }
        linter.findings.sort_by_key(|finding| finding.diagnostic.span);
        linter.findings
    })
}

struct Linter<'a> {
    index: usize,
    passage: &'a Passage,
    /// The text with the inside of every name blanked, at the same offsets, so that no rule matches in one.
    masked: String,
    asides: Vec<asides::Aside>,
    dialect: Dialect,
    neighbours: &'a Neighbours<'a>,
    findings: Vec<Finding>,
}

enum Repair {
    /// What to write instead. It cannot change the meaning, whatever its words are used for here, so `--fix` applies it.
    Safe(String),
    /// What was probably meant.
    Likely(String),
    Advice(Text),
}

impl Linter<'_> {
    /// A repair that is safe only in surroundings that settle what its words mean.
    fn safe_in(&self, surroundings: &Pattern, range: &Range<usize>, new: impl Into<String>) -> Repair {
        (if surroundings.surrounds(&self.masked, range) { Repair::Safe } else { Repair::Likely })(new.into())
    }

    /// Whether the part lies in a name that has no marks around it, or is one.
    fn is_in_name(&self, range: &Range<usize>) -> bool {
        let text = &self.passage.text;
        let starts = text[..range.start].char_indices().rev().map(|(at, _)| at).take(MAX_NAME / 2);
        let ends = || text[range.end..].char_indices().map(|(at, c)| range.end + at + c.len_utf8()).take(MAX_NAME / 2);
        let mut words =
            starts.chain([range.start]).flat_map(|start| ends().chain([range.end]).map(move |end| &text[start..end]));
        !range.is_empty() && words.any(|word| word.chars().nth(1).is_some() && self.neighbours.is_skill_or_mark(word))
    }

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
        let aside = self.asides.iter().filter(|aside| aside.holds(&range)).map(|aside| aside.is_remark).max();
        let is_unpaired = number == 43 && severity == Severity::Error;
        if self.findings.len() >= MAX_FINDINGS
            || self.findings.iter().any(overlaps)
            || aside == Some(true) && !is_unpaired
        {
            return;
        }
        let repair = match repair {
            Repair::Safe(new) if aside.is_some() || self.is_in_name(&range) => {
                Repair::Likely(passage.in_own_script(&new))
            }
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
        let severity = if passage.may_be_part { Severity::Warning } else { severity };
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

/// What stands in other marks than the game's: a title, or a name as some type it. With the marks.
fn loosely_quoted(text: &str) -> Vec<Range<usize>> {
    let quoted =
        pattern!(r#"《[^《》]{1,30}》|『[^『』，。]{1,8}』|‘[^‘’，。]{1,8}’|\[[一-龥]{1,8}\]|"[^"]*"|'[^']*'"#);
    let is_name = |written: &str| {
        !written.starts_with(['"', '\'']) || !written.contains(['，', '。']) && written.chars().count() <= MAX_NAME + 2
    };
    quoted.ranges(text).into_iter().filter(|range| is_name(&text[range.clone()])).collect()
}

/// Without its first and last characters.
fn inside(text: &str, range: &Range<usize>) -> Range<usize> {
    text.ceil_char_boundary(range.start + 1)..text.floor_char_boundary(range.end - 1)
}

fn mask_names(text: &str) -> String {
    // Rules ask about these by name, or are about them. None contains a word that another rule looks for.
    let is_asked_about = |name: &str| {
        pattern!("^(?:[火雷]?杀|闪|桃|酒|决斗|无懈可击|无中生有|过河拆桥|顺手牵羊|南蛮入侵|万箭齐发|.*(?:牌|锦囊))$")
            .is_in(name)
    };
    let names = quoted_names(text).filter(|(open, name, _)| *open != '【' || !is_asked_about(name));
    let mut masked = text.to_string();
    for range in names.map(|(.., range)| range).chain(loosely_quoted(text)) {
        let range = inside(text, &range);
        let blank: String = text[range.clone()].chars().map(|c| ['_', '¤', '▢', '🂠'][c.len_utf8() - 1]).collect();
        masked.replace_range(range, &blank);
    }
    masked
}
