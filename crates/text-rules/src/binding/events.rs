//! Timings, and the fields of their events.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::{Base, Record};

use super::blocks::Opened;
use super::referents::Mention;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{RuleKind, Term};
use crate::words::{subject_field, timing_of};

/// The fields that a pronoun can mean though the text has not named them, each with its role. The likeliest are last.
pub(super) const IMPLIED: [(&str, &str); 8] = [
    ("targets", "people"),
    ("killer", "person"),
    ("rival", "person"),
    ("user", "person"),
    ("source", "person"),
    ("target", "person"),
    ("card", "card"),
    ("amount", "count"),
];

pub(crate) fn field_of(event: &Term, name: &str, span: Span) -> Option<Term> {
    if event.is("query") {
        return event.parts.iter().find(|part| part.head[1..] == *name).map(|part| part.clone().at(span));
    }
    let Base::Event(record) = event.ty.base else { return None };
    let ty = record.field(name).filter(|_| !event.ty.list)?.ty();
    Some(Term::new(&format!(".{name}"), vec![event.clone()], ty, span))
}

impl Binder<'_> {
    pub(super) fn event_phrase(&mut self, phrase: &Phrase) -> Option<Bound> {
        Some(match phrase.view() {
            ("event", []) => self.event_of(Base::AnyEvent, phrase),
            ("event", [kind]) => match Record::public().find(|record| record.name() == kind.word()) {
                Some(record) => self.event_of(Base::Event(record), phrase),
                None => unbound(phrase),
            },
            ("on", [timing, tests @ ..]) => self.timing(timing, None, None, tests),
            ("upon", [moment, subject, deed, tests @ ..]) => self.upon(moment, subject, deed, tests),
            ("past" | "objects", [period, subject, deed, tests @ ..]) => {
                self.past(phrase, period, subject, deed, tests)
            }
            ("present_phase" | "present_player", []) => self.present_phase(phrase),
            ("timing_is", names) => match self.timing_name() {
                Some(timing) if names.iter().any(|name| name.word() == timing) => self.written("true", phrase),
                _ => unbound(phrase),
            },
            _ => return None,
        })
    }

    pub(super) fn field(&self, name: &str, span: Span) -> Option<Term> {
        self.events.iter().rev().find_map(|event| field_of(event, name, span))
    }

    /// The nearest event of a kind, which may be a field of another, as a targeting has its use.
    pub(super) fn event_of(&self, kind: Base, phrase: &Phrase) -> Bound {
        let suits = |event: &Term| event.ty.base == kind || kind == Base::AnyEvent && !event.is("query");
        let own_or_field = |event: &Term| {
            let field = || field_of(event, kind.names().0, span_of(phrase)).filter(suits);
            Some(event.clone().at(span_of(phrase))).filter(suits).or_else(field)
        };
        self.events.iter().rev().find_map(own_or_field).map_or_else(|| unbound(phrase), Ok)
    }

    /// The phase that the rule around a trigger in wait is used in, or whose it is.
    fn present_phase(&mut self, phrase: &Phrase) -> Bound {
        let mut rules = self.blocks.iter().rev().filter_map(|block| match &block.opened {
            Opened::Rule { rule, .. } => Some(rule),
            _ => None,
        });
        let in_phase =
            rules.clone().skip(1).find(|rule| rule.timing().is_some_and(|timing| timing.ends_with("_phase")));
        let Some(rule) = in_phase.or_else(|| rules.next_back()).cloned() else { return unbound(phrase) };
        let own = rule.timing().and_then(|timing| timing.split(' ').find(|word| word.ends_with("_phase")));
        let is_mine =
            |test: &Term| test.is("==") && Some(&test.parts[0]) == rule.subject.as_ref() && test.parts[1].is("self");
        match (own, &rule.kind, phrase.is("present_phase")) {
            (Some(phase), _, true) => self.written(phase, phrase),
            (_, RuleKind::Action, true) => self.written("play_phase", phrase),
            (_, _, true) => Ok(Term::named("phase", Base::Phase.one(), span_of(phrase))),
            (Some(_), ..) if !rule.conditions.iter().any(is_mine) => rule.subject.map_or_else(|| unbound(phrase), Ok),
            (Some(_), ..) | (_, RuleKind::Action, _) => Ok(rule.actor()),
            _ => unbound(phrase),
        }
    }

    fn timing_name(&self) -> Option<&str> {
        self.blocks.iter().rev().find_map(|block| match &block.opened {
            Opened::Rule { rule, .. } => Some(rule.timing().unwrap_or_default()),
            _ => None,
        })
    }

    pub(super) fn can_change(&self, field: &Term) -> bool {
        let is_own = field.parts.first().is_some_and(|event| Some(event) == self.events.last());
        let info = self.timing_name().and_then(timing_of);
        is_own && info.is_some_and(|info| info.writable.contains(&field.head.trim_start_matches('.')))
    }

    pub(super) fn can_prevent(&self) -> bool {
        self.timing_name().and_then(timing_of).is_some_and(|info| info.preventable)
    }

    /// Makes the innermost rule a trigger. The doer is the timing's subject, unless `by` names another field.
    pub(super) fn timing(
        &mut self,
        name: &Phrase,
        subject: Option<&Phrase>,
        by: Option<&Phrase>,
        tests: &[Phrase],
    ) -> Bound {
        let span = span_of(name);
        let timing = match name.view() {
            ("phase", [preposition, phase]) => format!("{} {}", preposition.word(), self.value(phase)?.head),
            _ => self.value(name)?.head.to_string(),
        };
        let Some(info) = timing_of(&timing) else { return unbound(name) };
        let event = Term::leaf("event", Base::Event(info.record).one(), span).numbered(self.next_serial());
        let about = subject_field(info).and_then(|field| field_of(&event, field, span));
        (self.rule().kind, self.rule().subject) = (RuleKind::Trigger { timing, optional: false, per: None }, about);
        self.rule().event = Some(event.clone());
        self.events.push(event.clone());
        let earlier = self.mentions.len();
        let about = subject.zip(subject_field(info)).map(|(subject, field)| {
            let field = by.cloned().unwrap_or_else(|| Phrase::new(field, Vec::new(), subject.range.clone()));
            Phrase::new("fits", vec![field, subject.clone()], subject.range.clone())
        });
        let doing = match by {
            Some(field) => self.value(field)?,
            None => self.rule().subject.clone().unwrap_or_else(|| event.clone()),
        };
        for test in about.iter().chain(tests) {
            let test = self.with("doing", doing.clone(), |this| this.test(test))?;
            self.rule().conditions.extend(test.split("and").into_iter().filter(|test| test.name() != Some("true")));
        }
        // Of two who are named, 其 is first the one whom the timing is about.
        let is_subject = |mention: &Mention| mention.term == doing && &*mention.role == "person";
        if let Some(at) = (earlier..self.mentions.len()).find(|&at| is_subject(&self.mentions[at])) {
            self.mentions[at..].rotate_left(1);
        }
        self.imply_fields(&event, earlier);
        self.written("true", name)
    }

    /// Only after the timing's own words are bound, since a 其 or 此牌 among those is something from before.
    fn imply_fields(&mut self, event: &Term, earlier: usize) {
        let conditions = self.rule().conditions.clone();
        let is_known = |field: &Term| conditions.iter().any(|test| test.is("==") && test.parts[0] == *field);
        // A later moment of the same event brings in nobody new.
        if is_known(event) {
            return;
        }
        let implied = IMPLIED.iter().filter_map(|&(name, role)| {
            let term = field_of(event, name, event.span).filter(|field| role != "person" || !is_known(field))?;
            Some(Mention { role: role.into(), term, is_implied: true })
        });
        let at = earlier.min(self.mentions.len());
        self.mentions.splice(at..at, implied);
    }
}
