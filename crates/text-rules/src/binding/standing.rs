//! Rules that hold by themselves, and how long they last.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Opened, headless};
use super::finishing::standing_rules;
use super::{Binder, Bound, Unbound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Rule, RuleKind, Step, Term, once};
use crate::words::query_named;

/// The scope of a rule whose duration has not been said.
pub(super) const ALWAYS: &str = "always";

#[derive(Clone)]
pub(super) struct Duration {
    scope: Term,
    until: Option<Box<Rule>>,
    /// That each rule is under, as 其下回合 holds only in that turn.
    condition: Option<Term>,
}

pub(super) fn scope(period: &str, span: Span) -> Term {
    Term::new("scope", vec![Term::named(period, Base::Period.one(), span)], Base::AnyEvent.one(), span)
}

impl Binder<'_> {
    pub(super) fn standing(&mut self, phrase: &Phrase) -> Option<Bound<()>> {
        let span = span_of(phrase);
        Some(match phrase.view() {
            ("modify", [query, sign, value, tests @ ..]) => {
                self.query(phrase, query, Some((sign.word(), value)), tests)
            }
            ("forbid", [query, tests @ ..]) => self.query(phrase, query, None, tests),
            ("has", [holder, skill]) => self.lend(holder, skill, span),
            ("rule", [timing, body]) => timing.variants().iter().try_for_each(|timing| {
                let (depth, mentions) = (self.blocks.len(), self.mentions.clone());
                self.open(Opened::Rule { rule: headless(span).into(), is_loose: false }, span);
                self.value(timing)?;
                self.value(body)?;
                self.close_to(depth).map(|()| self.mentions = mentions)
            }),
            ("once", []) => {
                self.rule().limits.push(once(None));
                Ok(())
            }
            ("lasting", [duration, body @ ..]) => self.lasting(duration, body.first()),
            ("timed", []) if self.innermost(|opened| matches!(opened, Opened::Lasting(_))).is_some() => Ok(()),
            ("untimed", []) if !self.has_head() => Ok(()),
            ("ends", [duration]) => self.duration(duration).and_then(|duration| self.end_earlier(duration)),
            _ => return None,
        })
    }

    fn query(&mut self, whole: &Phrase, name: &Phrase, change: Option<(&str, &Phrase)>, tests: &[Phrase]) -> Bound<()> {
        let Some(info) = query_named(name.word(), change.is_some()).map(|query| query.info()) else {
            return unbound(name);
        };
        let (span, mentions) = (span_of(whole), self.mentions.len());
        let parameters: Vec<Term> =
            info.parameters().map(|(name, ty)| Term::leaf(&format!("@{name}"), ty, span)).collect();
        let mut rule = Rule { subject: parameters.first().cloned(), ..headless(span) };
        self.events.push(Term::new("query", parameters, Base::Void.one(), span));
        for test in tests {
            rule.conditions
                .extend(self.test(test)?.split("and").into_iter().filter(|test| test.name() != Some("true")));
        }
        rule.kind = match change {
            None => RuleKind::Prohibition { query: info.word },
            Some((sign, value)) => {
                let value = self.value(value)?;
                if info.result().map(|ty| ty.base) != Some(value.ty.base) {
                    return unbound(whole);
                }
                let less = || super::forms::arithmetic("-", Term::integer(0, span), value.clone(), value.span);
                let value = if sign == "-" { less().ok_or(Unbound(sign.into()))? } else { value };
                RuleKind::Modifier { query: info.word, sets: sign == "=", value }
            }
        };
        self.events.pop();
        let mut index = 0..;
        let is_parameter = |part: &Term| part.head.starts_with('@') && !part.is("@target");
        self.mentions.retain(|mention| {
            index.next() < Some(mentions) || !mention.term.contains(&is_parameter) && !mention.term.is("@target")
        });
        self.emit(rule, span);
        Ok(())
    }

    fn lend(&mut self, holder: &Phrase, skill: &Phrase, span: Span) -> Bound<()> {
        let (holder, lent) = (self.value(holder)?, self.value(skill)?);
        if holder.ty != Base::Player.one() || ![Base::Skill, Base::Name].contains(&lent.ty.base) {
            return unbound(skill);
        }
        let conditions = vec![Term::test("==", vec![Term::player("actor", span), holder], span)];
        self.emit(Rule { kind: RuleKind::Has(lent), conditions, shared: true, ..headless(span) }, span);
        Ok(())
    }

    /// A rule with no duration of its own has the last one of its sentence.
    pub(super) fn emit(&mut self, rule: Rule, span: Span) {
        let floor = self.innermost(|opened| matches!(opened, Opened::Rule { .. }));
        let is_timed = self.innermost(|opened| matches!(opened, Opened::Lasting(_))) > floor;
        match self.duration.clone().filter(|_| !is_timed) {
            Some(duration) => self.add_grant(duration, vec![rule]),
            None => self.step(Step::Grant {
                scope: Term::leaf(ALWAYS, Base::Void.one(), span),
                until: None,
                rules: vec![rule],
            }),
        }
    }

    /// With no body, it is open to the end of the sentence.
    fn lasting(&mut self, duration: &Phrase, body: Option<&Phrase>) -> Bound<()> {
        let (depth, span, duration) = (self.blocks.len(), span_of(duration), self.duration(duration)?);
        self.open(Opened::Lasting(duration), span);
        let Some(body) = body else { return Ok(()) };
        self.value(body)?;
        self.close_to(depth)
    }

    /// A period, an event, or `until(timing, condition)`.
    pub(super) fn duration(&mut self, phrase: &Phrase) -> Bound<Duration> {
        let span = span_of(phrase);
        if let ("choice", ways) = phrase.view() {
            let way = self.fork(super::Doubt::Form, &phrase.range, vec![0..0; ways.len()]);
            return self.duration(&ways[way]);
        }
        // After 执行一个额外的回合, 该回合 is that one.
        let is_that_turn = phrase.is("this_turn") && self.source.text[phrase.range.clone()].contains(['该', '此']);
        if let Some(doer) = self.mentions.iter().rfind(|mention| is_that_turn && &*mention.role == "extra_turn_by") {
            let scope = Term::new("next_turn", vec![doer.term.clone()], Base::AnyEvent.one(), span);
            return Ok(Duration { scope, until: None, condition: None });
        }
        let ("until", [timing, rest @ ..]) = phrase.view() else {
            let scope = match self.value(phrase)? {
                period if period.ty.base == Base::Period => scope(&period.head, span),
                event if matches!(event.ty.base, Base::Event(_) | Base::AnyEvent) => event,
                _ => return unbound(phrase),
            };
            return Ok(Duration { scope, until: None, condition: None });
        };
        let mut apart = self.clone();
        apart.open(Opened::Rule { rule: headless(span).into(), is_loose: false }, span);
        apart.value(timing)?;
        let until = Some(apart.rule().clone().into());
        (self.serial, self.forks) = (apart.serial, apart.forks);
        let period = phrase.labelled("within").map(|period| self.value(period)).transpose()?;
        let condition = rest.iter().find(|part| !part.head.ends_with(':')).map(|test| self.test(test)).transpose()?;
        Ok(Duration { scope: scope(period.as_ref().map_or("game", |period| &period.head), span), until, condition })
    }

    pub(super) fn grant(&mut self, duration: Duration, steps: Vec<Step>) -> Bound<()> {
        // 本回合跳过弃牌阶段 is done at once.
        let is_skip = |step: &Step| matches!(step, Step::Do(call) if call.is("skip"));
        let is_of_turn = duration.until.is_none() && duration.scope.parts.first().and_then(Term::name) == Some("turn");
        if Step::any(&steps, &is_skip) && !(is_of_turn && steps.iter().any(is_skip)) {
            return Err(Unbound("lasting".into()));
        }
        let (at_once, steps): (Vec<Step>, _) = steps.into_iter().partition(|step| step.is_hole() || is_skip(step));
        at_once.into_iter().for_each(|step| self.step(step));
        let rules = standing_rules(&steps, &[], &self.source.name).map_err(|_| Unbound("lasting".into()))?;
        self.duration = Some(duration.clone());
        self.add_grant(duration, rules);
        Ok(())
    }

    fn add_grant(&mut self, duration: Duration, mut rules: Vec<Rule>) {
        rules.iter_mut().for_each(|rule| rule.conditions.extend(duration.condition.clone()));
        if !rules.is_empty() {
            self.step(Step::Grant { scope: duration.scope, until: duration.until, rules });
        }
    }

    /// 直到… after what it limits.
    fn end_earlier(&mut self, duration: Duration) -> Bound<()> {
        let is_open = |step: &Step| match step {
            Step::Grant { scope, .. } => scope.is(ALWAYS),
            Step::For { body, .. } => {
                body.iter().all(|step| matches!(step, Step::Grant { scope, .. } if scope.is(ALWAYS)))
            }
            Step::Do(call) => call.is("gain_skill") || call.is("lose_skill"),
            _ => false,
        };
        let mut open = Vec::new();
        while let Some(step) = self.blocks.last_mut().and_then(|block| block.steps.pop_if(|step| is_open(step))) {
            open.insert(0, step);
        }
        if open.is_empty() { Err(Unbound("ends".into())) } else { self.grant(duration, open) }
    }
}
