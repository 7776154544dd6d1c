//! Changes to clauses: their timings, patterns and riders.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, Assignment, Clause, ClauseKind, Head, Limit, Riders, Spanned};
use sgs_dsl::phrases;
use sgs_runtime::vocabulary::{Phase, Timing};

use super::ChangeKind;
use super::change::becomes;
use super::equivalents;
use super::expressions::{is_conjunction, rename};
use super::mutator::Mutator;
use super::statements::Next;

/// For each first word of a timing, those that it is taken for. The first that the timing has is tried.
const PREPOSITIONS: [(&str, &[&str]); 7] = [
    ("before", &["when", "at", "after"]),
    ("when", &["after", "before"]),
    ("at", &["after", "before"]),
    ("after", &["when", "at", "before"]),
    ("last", &["when"]),
    ("past", &["after"]),
    ("instead", &["when", "before"]),
];

/// Timings and queries that are taken for each other.
const MIRRORED: [[&str; 2]; 7] = [
    ["damaged", "dealing"],
    ["targeted", "targeting"],
    ["using", "playing"],
    ["losing", "gaining"],
    ["dying", "rescuing"],
    ["turn_start", "turn_end"],
    ["round_start", "round_end"],
];

impl Mutator<'_> {
    pub fn clauses(&mut self, clauses: &mut Vec<Clause>, are_outermost: bool) {
        for clause in clauses.iter_mut().filter(|clause| !matches!(clause.kind, ClauseKind::Hole { .. })) {
            if are_outermost {
                self.scope = extent(clause);
            }
            self.clause(clause);
        }
        let is_alone = clauses.len() == 1 && !are_outermost;
        self.drop_each(ChangeKind::Effect, clauses, |_, clause| Some(clause.span).filter(|_| !is_alone));
    }

    fn clause(&mut self, clause: &mut Clause) {
        let (span, outer) = (clause.span, self.owner.len());
        if outer > 0 {
            self.owner.extend(equivalents::words_for_the_owner(&clause.kind));
        }
        match &mut clause.kind {
            ClauseKind::Trigger { optional, timings, body } => {
                let edit = if *optional {
                    text!("it cannot be declined", "去掉“可以”，变成必须发动")
                } else {
                    text!("it can be declined", "加上“可以”，变成可以不发动")
                };
                if self.meets(ChangeKind::Optional, span, edit) {
                    *optional = !*optional;
                    self.has_become_optional = *optional;
                }
                timings.iter_mut().for_each(|timing| self.timing(timing));
                self.alternatives(ChangeKind::Timing, timings, |timing| timing.span);
                self.block(body, Next::End);
            }
            ClauseKind::Action { body } => self.block(body, Next::End),
            ClauseKind::Conversion { materials, names, purposes, body } => {
                materials.iter_mut().for_each(|materials| self.choice(materials, true));
                self.expression(names);
                self.alternatives(ChangeKind::Timing, purposes, |purpose| purpose.span);
                if purposes.is_empty() {
                    let only_use = ("use", text!("the card can be used, and not played", "只能使用，不能打出"));
                    let only_play = ("play", text!("the card can be played, and not used", "只能打出，不能使用"));
                    for (purpose, edit) in [only_use, only_play] {
                        if self.meets(ChangeKind::Timing, span, edit) {
                            purposes.push(Spanned { value: purpose.into(), span });
                        }
                    }
                }
                body.iter_mut().for_each(|body| self.block(body, Next::End));
            }
            ClauseKind::Modifier { heads, assignment, value } => {
                self.heads(heads);
                self.assignment(&mut assignment.value, assignment.span);
                self.amount(value);
            }
            ClauseKind::Prohibition { heads } => self.heads(heads),
            ClauseKind::Lending { skills } => self.expression(skills),
            ClauseKind::Borrowing { skills, price } => {
                self.alternatives(ChangeKind::Effect, skills, |skill| skill.span);
                self.block(price, Next::End);
            }
            ClauseKind::Hole { .. } => {}
        }
        self.riders(&mut clause.riders);
        self.owner.truncate(outer);
    }

    /// Of several, each is left out in turn.
    pub fn alternatives<T>(&mut self, kind: ChangeKind, items: &mut Vec<T>, span_of: impl Fn(&T) -> Span) {
        if items.len() > 1 {
            self.drop_each(kind, items, |_, item| Some(span_of(item)));
        }
    }

    pub fn assignment(&mut self, assignment: &mut Assignment, span: Span) {
        let (new, edit) = match assignment {
            Assignment::Add => (Assignment::Subtract, becomes("+=", "-=")),
            Assignment::Subtract => (Assignment::Add, becomes("-=", "+=")),
            Assignment::Set => return,
        };
        if self.meets(ChangeKind::Number, span, edit) {
            *assignment = new;
        }
    }

    fn riders(&mut self, riders: &mut Riders) {
        riders.conditions.iter_mut().for_each(|condition| self.expression(condition));
        self.drop_each(ChangeKind::Condition, &mut riders.conditions, |_, condition| {
            (!is_conjunction(condition)).then_some(condition.span)
        });
        riders.limits.iter_mut().for_each(|limit| self.limit(limit));
        self.drop_each(ChangeKind::Limit, &mut riders.limits, |_, limit| Some(limit.span));
        if let Some(times) = &mut riders.repetition {
            self.expression(times);
            let code = self.code(times.span);
            let edit = text!("it fires once, and not per `{code}`", "只触发一次，不再按 `{code}` 重复");
            if self.meets(ChangeKind::Limit, times.span, edit) {
                riders.repetition = None;
            }
        }
        riders.actors.iter_mut().for_each(|actors| self.pattern(actors));
    }

    pub fn limit(&mut self, limit: &mut Limit) {
        match &mut limit.computed {
            Some(count) => self.amount(count),
            None => self.nudge(ChangeKind::Limit, &mut limit.count, limit.span, 1),
        }
        if let Some(period) = &mut limit.period {
            self.period(ChangeKind::Limit, period, limit.span, "per");
        }
    }

    pub fn timing(&mut self, timing: &mut ast::Timing) {
        if let Some(spelled) = phrases::timing(timing, &|name| self.sort_of(name)) {
            *timing = spelled;
        }
        let (old, noun) = (timing.preposition.value.clone(), timing.head.name.name.clone());
        let phase = Phase::ALL.iter().position(|phase| phase.spelling() == noun);
        let word = if phase.is_some() { "phase" } else { &noun };
        let known = |preposition: &str| {
            Timing::ALL.iter().any(|timing| (timing.info().preposition, timing.info().word) == (preposition, word))
        };
        let is_own_event = !PREPOSITIONS.iter().any(|(preposition, _)| known(preposition));
        let others = PREPOSITIONS.iter().filter(|(own, _)| *own == old).flat_map(|(_, others)| others.iter());
        let in_words = |preposition: &str, noun: &str| {
            format!("{} {noun}", preposition.replace("instead", "instead of")).trim_start().to_string()
        };
        if let Some(new) = others.copied().find(|&new| is_own_event || known(new))
            && self.meets(ChangeKind::Timing, timing.span, becomes(in_words(&old, &noun), in_words(new, &noun)))
        {
            timing.preposition.value = new.into();
        }
        let mirrored = MIRRORED.iter().find(|pair| pair.contains(&word)).map(|pair| pair[usize::from(pair[0] == word)]);
        let next_phase = phase.map(|at| Phase::ALL[(at + 1) % Phase::ALL.len()].spelling());
        if let Some(new) = mirrored.or(next_phase)
            && self.meets(ChangeKind::Timing, timing.span, becomes(in_words(&old, &noun), in_words(&old, new)))
        {
            rename(&mut timing.head.name, new);
        }
        self.head(&mut timing.head, |_| true);
    }

    fn heads(&mut self, heads: &mut Vec<Head>) {
        for head in heads.iter_mut() {
            // A query's patterns go by position, so that without one the next would be about something else.
            let placed = head.patterns.iter().filter(|pattern| pattern.label.is_none()).count();
            self.head(head, |index| index + 1 >= placed);
            if let ("distance", [ast::Argument { label: Some(label), .. }]) =
                (head.name.name.as_str(), &mut head.patterns[..])
            {
                let new = if label.value == "from" { "to" } else { "from" };
                if self.meets(ChangeKind::Person, label.span, becomes(&label.value, new)) {
                    label.value = new.into();
                }
            }
        }
        self.alternatives(ChangeKind::Effect, heads, |head| head.name.span);
    }

    fn head(&mut self, head: &mut Head, can_go: impl Fn(usize) -> bool) {
        head.patterns.iter_mut().for_each(|pattern| self.pattern(&mut pattern.choice.value));
        self.drop_each(ChangeKind::Condition, &mut head.patterns, |index, pattern| {
            (index > 0 && can_go(index) && !is_conjunction(&pattern.choice.value)).then_some(pattern.choice.span)
        });
    }
}

/// With its body.
fn extent(clause: &Clause) -> Span {
    match &clause.kind {
        ClauseKind::Trigger { body, .. }
        | ClauseKind::Action { body }
        | ClauseKind::Conversion { body: Some(body), .. }
        | ClauseKind::Borrowing { price: body, .. } => clause.span.to(body.span),
        _ => clause.span,
    }
}
