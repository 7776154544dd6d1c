//! The facts that a behaviour makes true.
//!
//! Some a text must state, in one wording or another. Others it may state and usually leaves unsaid.

mod effects;
mod rules;
mod timings;
mod values;

use sgs_diagnostic::Span;
use sgs_runtime::Program;
use sgs_runtime::program::TargetPool;

use crate::behaviour::{Aim, Behaviour, Rule, Term};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::words::each_period;

#[derive(Debug)]
pub(crate) struct Claim {
    /// The conventional wording comes first.
    pub any_of: Vec<Fact>,
    pub required: bool,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Conduct {
    pub claims: Vec<Claim>,
    /// Code whose meaning is beyond these facts.
    pub opaque: Vec<Span>,
}

struct Observer<'p> {
    program: &'p Program,
    name: &'p str,
    is_card: bool,
    conduct: Conduct,
    /// Set inside code that a text need not spell out, such as a borrowed skill's.
    lenient: bool,
    /// The picks that an effect has already accounted for.
    spent: Vec<i32>,
    /// Where someone may decline, and whether a text must say so.
    offers: Vec<(Span, bool)>,
    /// In this rule, and in the present run of picks.
    players_picked: i32,
    picked_together: i32,
}

pub(crate) fn observe(program: &Program, behaviour: &Behaviour) -> Conduct {
    let (conduct, spent, offers) = Default::default();
    let mut observer = Observer {
        program,
        name: &behaviour.skill.name,
        is_card: behaviour.card.is_some(),
        conduct,
        lenient: false,
        spent,
        offers,
        players_picked: 0,
        picked_together: 0,
    };
    let span = behaviour.skill.span;
    for tag in &behaviour.tags {
        observer.must([Topic::Tag.is(tag)], span);
    }
    observer.may([Topic::Mention.is(&behaviour.skill.name)], span);
    if let Some(card) = behaviour.card {
        if let Some((count, period)) = card.limit {
            observer.must([Fact::limit(each_period(period), count)], span);
        }
        if card.recastable {
            observer.must([Topic::Effect.is("重铸")], span);
            observer.offers.push((span, false));
            observer.may([Topic::Actor.of("可以", ME)], span);
        }
        if card.delayed {
            observer.may(
                [
                    Topic::Effect.is("置于"),
                    Topic::Mention.is("判定区"),
                    Topic::Mention.is("判定阶段"),
                    Topic::Timing.is("判定阶段"),
                ],
                span,
            );
            observer.may([ME, THEM].map(|who| Topic::Audience.of("判定阶段", who)), span);
            observer.may([Topic::Actor.of("判定", ME)], span);
        }
    }
    if let Some(aim) = &behaviour.aim {
        observer.aim(aim, span);
    }
    if behaviour.card.is_some()
        || behaviour.rules.iter().any(|rule| rule.audience() != "self" && rule.subject.is_some())
    {
        observer.may([Topic::Audience.is(THEM)], span);
    }
    for rule in &behaviour.rules {
        (observer.players_picked, observer.picked_together) = (0, 0);
        observer.rule(rule, false);
    }
    if let Some(card) = behaviour.card.filter(|_| !behaviour.rules.iter().any(Rule::is_at_will)) {
        // Equipment has no tag in its code, and is compulsory if it offers nothing.
        observer.claim(
            card.slot.is_some() && observer.offers.is_empty() && !behaviour.rules.is_empty(),
            [Topic::Tag.is("锁定技")],
            span,
        );
    }
    observer.count_offers();
    observer.conduct
}

impl Observer<'_> {
    fn claim(&mut self, required: bool, any_of: impl IntoIterator<Item = Fact>, span: Span) {
        self.conduct.claims.push(Claim {
            any_of: any_of.into_iter().collect(),
            required: required && !self.lenient,
            span,
        });
    }

    fn must(&mut self, any_of: impl IntoIterator<Item = Fact>, span: Span) {
        self.claim(true, any_of, span);
    }

    fn may(&mut self, facts: impl IntoIterator<Item = Fact>, span: Span) {
        self.claim(false, facts, span);
    }

    /// Words that are separated by spaces.
    fn may_say(&mut self, topic: Topic, words: &str, span: Span) {
        self.may(words.split_whitespace().map(|word| topic.is(word)), span);
    }

    fn leniently(&mut self, lenient: bool, observe: impl FnOnce(&mut Self)) {
        let outer = self.lenient;
        self.lenient |= lenient;
        observe(self);
        self.lenient = outer;
    }

    /// A text says 可以 once for a skill that is invoked, and again if a later step can be declined.
    fn count_offers(&mut self) {
        self.offers.sort_by_key(|&(_, required)| !required);
        for ((span, required), value) in std::mem::take(&mut self.offers).into_iter().zip(["", "again"]) {
            self.claim(required, [Topic::Optional.is(value)], span);
        }
    }

    fn aim(&mut self, aim: &Aim, span: Span) {
        self.may(
            [
                Topic::Timing.is("出牌阶段"),
                Topic::Audience.of("出牌阶段", ME),
                Topic::Effect.is("使用"),
                Topic::Reference.is("目标"),
            ],
            span,
        );
        self.may([Topic::Recipient.of("使用", if aim.pool == TargetPool::User { ME } else { THEM })], span);
        if aim.pool != TargetPool::User {
            self.may([Topic::Mention.is(THEM), Topic::Amount.of("角色", "1")], span);
            let amount = aim.count.map_or(vec!["所有".into()], |(low, high)| values::range_words(low, high));
            let group = if aim.pool == TargetPool::Others && aim.count.is_none() { "其他角色" } else { "角色" };
            self.must(amount.iter().map(|amount| Topic::Amount.of(group, amount)), span);
            self.may(
                [Topic::Amount.of("角色", "所有")].into_iter().filter(|_| aim.count.is_none_or(|(_, high)| high > 1)),
                span,
            );
        }
        self.must([Topic::Effect.is("使用")], span);
        if aim.pool == TargetPool::Others {
            self.must([Topic::Mention.is("其他")], span);
        }
        match aim.within.as_ref().map(|reach| (reach, reach.int())) {
            Some((reach, Some(most))) => self.value(&Term::test(
                "<=",
                vec![
                    Term::new("distance", vec![Term::leaf("self", reach.ty, span)], reach.ty, reach.span),
                    Term::integer(most, span),
                ],
                reach.span,
            )),
            Some((reach, None)) => self.value(reach),
            None => {}
        }
        aim.tests.iter().for_each(|test| self.value(test));
        if let Some(tests) = &aim.naming {
            self.may_say(Topic::Effect, "指定 选择", span);
            self.leniently(true, |this| tests.iter().for_each(|test| this.value(test)));
        }
    }
}
