//! What a skill keeps from one use to the next: 记录, and whom it may not be used on again.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::{Base, Period, Type};

use super::forms::truth;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Rule, Step, Term};

/// The memory of one whom the skill cannot be used on.
pub(super) const BARRED: &str = "已禁用";

pub(super) fn memory(holder: Term, name: &str, ty: Type, period: Period, span: Span) -> Term {
    Term::new("memory", vec![holder, Term::named(name, Base::Void.one(), span)], ty, span).numbered(period as i32)
}

pub(super) fn period_of(term: &Term) -> Option<Period> {
    Period::ALL.iter().copied().find(|known| term.name() == Some(known.spelling()))
}

impl Binder<'_> {
    pub(super) fn memory_phrase(&mut self, phrase: &Phrase) -> Option<Bound> {
        let span = span_of(phrase);
        let own = |name: &str, ty| memory(Term::player("self", span), name, ty, Period::Game, span);
        Some(match phrase.view() {
            ("record", [aspect]) => {
                let card = Term::leaf("item", Base::Card.one(), span);
                self.about(card, aspect).and_then(|aspect| match aspect.ty.base {
                    Base::Int => Ok(own("已记点数", Base::Int.many())),
                    Base::Bool | Base::Slot => unbound(phrase),
                    base => Ok(own(&format!("已记{}", base.names().1), base.many())),
                })
            }
            ("recorded_number", []) => Ok(own("已记数值", Base::Int.one())),
            ("the_record", []) => {
                self.the_record(phrase).and_then(|record| self.value(&record)).map(|own| own.at(span))
            }
            ("recorded_aspect", []) => self.the_record(phrase).and_then(|record| match &record.parts[..] {
                [aspect] => self.value(aspect).map(|aspect| aspect.at(span)),
                _ => unbound(phrase),
            }),
            ("forget", [record]) => self.value(record).map(|target| {
                let value = if target.ty.list { Term::leaf("list", target.ty, span) } else { Term::integer(0, span) };
                self.step(Step::Set { target, sign: "=", value });
                truth(true, span)
            }),
            ("bar", [person, period]) => self.bar(person, period),
            _ => return None,
        })
    }

    /// What a bare 记录 means: the one record whose kind the text says.
    fn the_record(&self, phrase: &Phrase) -> Bound<Phrase> {
        fn gather<'p>(phrase: &'p Phrase, found: &mut Vec<&'p Phrase>) {
            if (phrase.is("record") || phrase.is("recorded_number")) && !found.contains(&phrase) {
                found.push(phrase);
            }
            phrase.parts.iter().for_each(|part| gather(part, found));
        }
        let mut found = Vec::new();
        self.source.parsed.clauses.iter().filter_map(super::boundaries::best).for_each(|best| gather(best, &mut found));
        if let [only] = found[..] { Ok(only.clone()) } else { unbound(phrase) }
    }

    fn bar(&mut self, person: &Phrase, period: &Phrase) -> Bound {
        let (span, holder) = (span_of(person), self.single(person)?);
        let Some(period) = period_of(&self.value(period)?) else { return unbound(period) };
        let target = memory(holder, BARRED, Base::Bool.one(), period, span);
        self.step(Step::Set { target, sign: "=", value: truth(true, span) });
        Ok(truth(true, span))
    }
}

/// The place of a memory that is only written or only read. Another skill must do the rest, and cannot see it.
pub(super) fn one_sided(rules: &[Rule]) -> Option<Span> {
    fn written<'r>(steps: &'r [Step], targets: &mut Vec<&'r Term>) {
        for step in steps {
            match step {
                Step::Set { target, .. } if target.is("memory") => targets.push(target),
                Step::Grant { rules, .. } => rules.iter().for_each(|rule| written(&rule.steps, targets)),
                _ => step.blocks().into_iter().for_each(|block| written(block, targets)),
            }
        }
    }
    let (mut targets, mut named) = (Vec::new(), Vec::new());
    rules.iter().for_each(|rule| written(&rule.steps, &mut targets));
    for term in rules.iter().flat_map(Rule::all_terms) {
        term.each(&mut |part| named.extend(part.is("memory").then(|| part.clone())));
    }
    let is_one_sided = |memory: &&Term| {
        let writes = targets.iter().filter(|target| target.parts[1] == memory.parts[1]).count();
        writes == 0 || writes == named.iter().filter(|other| other.parts[1] == memory.parts[1]).count()
    };
    named.iter().find(is_one_sided).map(|memory| memory.span)
}
