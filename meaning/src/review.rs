//! Holding a text's statements against a behaviour's claims.

use sgs_diagnostic::{Diagnostic, Severity, Span, text};
use sgs_wording::Passage;

use crate::conduct::{Claim, Conduct};
use crate::fact::{Fact, Topic};
use crate::reading::{Reading, Statement};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Agrees,
    Conflicts,
    PartlyUnchecked,
}

#[derive(Debug, Clone, Default)]
pub struct Review {
    pub conflicts: Vec<Diagnostic>,
    /// The phrases of the text that were not compared with the code.
    pub unread: Vec<String>,
    /// The places in the code that were not compared with the text.
    pub opaque: Vec<Span>,
}

impl Review {
    pub fn verdict(&self) -> Verdict {
        match self {
            _ if !self.conflicts.is_empty() => Verdict::Conflicts,
            _ if self.unread.is_empty() && self.opaque.is_empty() => Verdict::Agrees,
            _ => Verdict::PartlyUnchecked,
        }
    }
}

/// `home` is where the skill is defined.
pub(crate) fn compare(passage: &Passage, reading: Reading, conduct: Conduct, home: Span) -> Review {
    let Reading { statements, implied, mut unread, has_unknown_words } = reading;
    let Conduct { claims, mut opaque } = conduct;
    let is_claimed = |fact: &Fact| claims.iter().any(|claim| claim.any_of.contains(fact));
    let is_stated =
        |fact: &Fact| implied.contains(fact) || statements.iter().any(|statement| statement.any_of.contains(fact));
    let mut omitted: Vec<&Claim> = claims
        .iter()
        .filter(|claim| claim.required && !claim.any_of.is_empty() && !claim.any_of.iter().any(is_stated))
        .collect();
    // Whether an effect can be declined matters only if the effect is there at all.
    omitted.sort_by_key(|claim| claim.any_of[0].topic == Topic::Optional && !claim.any_of[0].about.is_empty());
    let mut conflicts: Vec<Diagnostic> = Vec::new();
    let mut unfounded: Vec<&Statement> =
        statements.iter().filter(|statement| !statement.any_of.iter().any(is_claimed)).collect();
    // The amount and the doer of an effect that is not there are the same mistake.
    let missing: Vec<&str> = unfounded
        .iter()
        .flat_map(|statement| &statement.any_of)
        .filter(|fact| matches!(fact.topic, Topic::Effect | Topic::Timing))
        .map(|fact| fact.value.as_str())
        .collect();
    unfounded.retain(|statement| {
        statement
            .any_of
            .iter()
            .all(|fact| fact.about.is_empty() || !missing.iter().any(|value| value.starts_with(&fact.about)))
    });

    let mut doubts = Vec::new();
    for statement in unfounded {
        let fact = &statement.any_of[0];
        let is_rival = |claim: &Claim| claim.any_of.iter().any(|other| other.is_rival_of(fact));
        let contradicted = omitted.iter().position(|claim| is_rival(claim)).map(|at| omitted.remove(at));
        let rival = contradicted.or_else(|| claims.iter().find(|claim| !fact.about.is_empty() && is_rival(claim)));
        let qualifies_effect = claims
            .iter()
            .flat_map(|claim| &claim.any_of)
            .any(|other| other.topic == Topic::Effect && other.value == fact.about);
        let is_conflict = match fact.topic {
            Topic::Tag | Topic::Limit => true,
            Topic::Nuance => false,
            _ if contradicted.is_some() => true,
            _ if qualifies_effect && rival.is_none() => false,
            Topic::Optional | Topic::Audience | Topic::Actor => rival.is_some() || opaque.is_empty(),
            Topic::Amount | Topic::Zone
                if rival.is_some_and(|claim| claim.any_of.iter().all(|other| other.value != "X"))
                    && !["至多", "至少", "伤害"].contains(&fact.about.as_str())
                    && !has_unknown_words =>
            {
                true
            }
            // Code that is not understood may be doing what the words say.
            _ => opaque.is_empty() && (!has_unknown_words || rival.is_some()),
        };
        if is_conflict {
            conflicts.push(unfounded_error(passage, statement, rival, home));
        } else {
            unread.push(statement.range.clone());
        }
    }
    for claim in omitted {
        let is_in_doubt = match claim.any_of[0].topic {
            Topic::Tag | Topic::Limit | Topic::Repetition => false,
            Topic::Optional if claim.any_of[0] == Topic::Optional.is("") => false,
            // Intricate code has tests of its own making, and words that are not understood may say anything.
            Topic::Mention | Topic::Comparison | Topic::Reference | Topic::Owner => {
                has_unknown_words || !opaque.is_empty()
            }
            _ => has_unknown_words,
        };
        let is_echo = |earlier: &Diagnostic| {
            earlier.related.iter().any(|(span, _)| {
                span.file == claim.span.file && span.start <= claim.span.start && claim.span.end <= span.end
            })
        };
        if is_in_doubt {
            doubts.push(claim.span);
        } else if !conflicts.iter().any(is_echo)
            && (claim.any_of[0].topic != Topic::Optional || claim.any_of[0].about.is_empty() || conflicts.is_empty())
        {
            conflicts.push(omitted_error(passage, claim));
        }
    }
    // Where some words or some code are not understood, a conflict is likely and not certain.
    if has_unknown_words || !opaque.is_empty() {
        conflicts.iter_mut().for_each(|conflict| conflict.severity = Severity::Warning);
    }
    opaque.extend(doubts);
    opaque.sort_unstable();
    opaque.dedup();
    unread.sort_by_key(|range| range.start);
    unread.dedup();
    conflicts.dedup_by(|a, b| a.span == b.span && a.message == b.message);
    Review { conflicts, unread: unread.into_iter().map(|range| passage.text[range].to_string()).collect(), opaque }
}

fn help() -> sgs_diagnostic::Text {
    text!(
        "Change the text or the code. If they do agree, add `allow mismatch` to this definition.",
        "请修改描述或代码。若两者其实一致，请在这个定义里加上 `allow mismatch`。"
    )
}

fn unfounded_error(passage: &Passage, statement: &Statement, rival: Option<&Claim>, home: Span) -> Diagnostic {
    let (name, fact) = (&passage.name, &statement.any_of[0]);
    let said = fact.describe();
    let done = rival.and_then(|claim| claim.any_of.iter().find(|other| other.topic == fact.topic)).map(Fact::describe);
    let (message, label) = match done {
        Some(done) => (
            text!("the text of {name} has {said}, and its code has {done}", "“{name}”的描述是{said}，代码却是{done}"; said, done),
            text!("the code has {done}", "代码是{done}"; done),
        ),
        None => (
            text!("the text of {name} has {said}, and its code does not", "“{name}”的描述有{said}，代码里却没有"; said),
            text!("not in this code", "这段代码里没有"),
        ),
    };
    Diagnostic::error(fact.topic.code(), passage.span(statement.range.clone()), message, help())
        .with_related(rival.map_or(home, |claim| claim.span), label)
}

fn omitted_error(passage: &Passage, claim: &Claim) -> Diagnostic {
    let (name, fact) = (&passage.name, &claim.any_of[0]);
    let done = fact.describe();
    let message =
        text!("the code of {name} has {done}, and its text does not", "“{name}”的代码有{done}，描述里却没有"; done);
    Diagnostic::error(fact.topic.code(), passage.span(0..passage.text.len()), message, help())
        .with_related(claim.span, text!("in the code here", "代码在这里"))
}
