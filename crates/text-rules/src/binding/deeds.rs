//! A deed of the grammar, as a timing and as history.

use sgs_runtime::vocabulary::{Base, Record};

use super::blocks::Opened;
use super::forms::{all_of, filtered, truth};
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{RuleKind, Step, Term};
use crate::words::{subject_field, timing_of};

/// What a deed has under a label, the latest first. `also(deed, label: …)` adds to a deed.
fn labelled<'p>(deed: &'p Phrase, label: &str) -> Vec<&'p Phrase> {
    let earlier = deed.parts.first().filter(|_| deed.is("also")).map(|inner| labelled(inner, label));
    deed.labelled(label).into_iter().chain(earlier.unwrap_or_default()).collect()
}

fn latest<'p>(deed: &'p Phrase, label: &str) -> Option<&'p Phrase> {
    labelled(deed, label).first().copied()
}

fn in_order<'p>(deed: &'p Phrase, label: &str) -> impl Iterator<Item = &'p Phrase> + use<'p> {
    labelled(deed, label).into_iter().rev()
}

impl Binder<'_> {
    /// `deed(at: "when using", after: "after using", test: …)`, at one of its moments.
    pub(super) fn upon(&mut self, moment: &Phrase, subject: &Phrase, deed: &Phrase, tests: &[Phrase]) -> Bound {
        let Some(timing) = latest(deed, moment.word()) else { return unbound(moment) };
        let tests: Vec<Phrase> = in_order(deed, "test").chain(tests).cloned().collect();
        let done = self.timing(timing, Some(subject), latest(deed, "by"), &tests)?;
        if let Some(object) = latest(deed, "object") {
            let object = self.value(object)?.at(span_of(deed));
            if object.ty.base == Base::Int {
                self.mention("count", object);
            } else {
                if object.ty.list {
                    self.mention("count", Term::new("count", vec![object.clone()], Base::Int.one(), object.span));
                }
                self.speak_of(&object);
            }
        }
        if let Some(times) = latest(deed, "times") {
            let times = self.value(times)?;
            if let RuleKind::Trigger { per, .. } = &mut self.rule().kind {
                *per = Some(times);
            }
        }
        Ok(done)
    }

    /// The events of a period in which someone did a deed, or with `objects` what they did it to. The period may be
    /// `within(period, test)`, for a part of it, or `thus(lists…)`, for what this rule has brought about.
    pub(super) fn past(
        &mut self,
        whole: &Phrase,
        period: &Phrase,
        subject: &Phrase,
        deed: &Phrase,
        tests: &[Phrase],
    ) -> Bound {
        // A word such as 伤害来源 in the subject is about the present event.
        let doer = self.described(subject)?;
        let (period, part) = match period.view() {
            ("within", [period, part]) => (period, Some(part)),
            _ => (period, None),
        };
        let tests: Vec<Phrase> = part.into_iter().chain(tests).cloned().collect();
        let (mentions, mut lists) = (self.mentions.clone(), Vec::new());
        for deed in deed.variants() {
            lists.push(self.with("doer", doer.clone(), |this| this.history(whole, period, subject, &deed, &tests))?);
        }
        // Nothing in an event of the past can be spoken of afterwards.
        self.mentions = mentions;
        let joined = |a: Term, b: Term| Term::new("concat", vec![a.clone(), b], a.ty, span_of(whole));
        lists.into_iter().reduce(joined).map_or_else(|| unbound(whole), Ok)
    }

    fn history(&mut self, whole: &Phrase, period: &Phrase, subject: &Phrase, deed: &Phrase, tests: &[Phrase]) -> Bound {
        let timing = ["after", "at"].iter().find_map(|moment| latest(deed, moment));
        let timing =
            timing.map(|timing| if timing.is("choice") || timing.is("nearly") { &timing.parts[0] } else { timing });
        let Some(info) = timing.and_then(|timing| timing_of(timing.word())) else { return unbound(deed) };
        let (Some(field), true) = (subject_field(info), info.record.is_remembered()) else { return unbound(deed) };
        let (span, kind, number) = (span_of(whole), Base::Event(info.record), self.next_serial());
        let all = self.events_in(period, info.record)?.at(span);
        let item = Term::leaf("item", kind.one(), span).numbered(number);

        let word = |word: &str| Phrase::new(word, Vec::new(), subject.range.clone());
        let by = latest(deed, "by").cloned().unwrap_or_else(|| word(field));
        let doers_field = self.about(item.clone(), &by)?;
        let is_theirs = Phrase::new("fits", vec![by, word("doer")], subject.range.clone());
        let own = in_order(deed, "test").chain(in_order(deed, "past"));
        let tests = Some(&is_theirs).filter(|_| !subject.is_nothing()).into_iter().chain(own).chain(tests);
        let bind = |this: &mut Self| tests.map(|test| this.about(item.clone(), test)).collect::<Bound<Vec<_>>>();
        let tests = self.with("doers_field", doers_field, |this| match period.is("thus") {
            true => this.with("is_thus", truth(true, span), bind),
            false => bind(this),
        })?;
        let list = filtered(all, all_of(tests, span), number, span);
        if !whole.is("objects") {
            return Ok(list);
        }
        let Some(object) = latest(deed, "object") else { return unbound(deed) };
        let object = self.about(item, object)?;
        Ok(Term::new("map", vec![list, object.clone()], object.ty.base.many(), span).numbered(number))
    }

    fn events_in(&mut self, period: &Phrase, record: Record) -> Bound {
        let kind = Base::Event(record).many();
        if let ("thus", lists) = period.view() {
            let own = self.innermost(|opened| matches!(opened, Opened::Rule { .. })).unwrap_or(0);
            let has_acted =
                self.blocks[own..].iter().any(|block| Step::any(&block.steps, &|step| matches!(step, Step::Do(_))));
            let mut lists = lists.iter().filter_map(|list| self.attempt(|this| this.value(list)).ok());
            return lists.find(|list| has_acted && list.ty == kind).map_or_else(|| unbound(period), Ok);
        }
        let span = span_of(period);
        let period =
            match self.bound("doer").filter(|doer| doer.ty.base == Base::Player && !doer.ty.list && !doer.is("item")) {
                Some(doer) => self.with("own_turns", doer, |this| this.value(period))?,
                None => self.value(period)?,
            };
        Ok(Term::new(&format!("{}s", record.name()), vec![period], kind, span))
    }
}
