//! The facts of a rule's head.

use sgs_runtime::vocabulary::{Class, Period};

use super::guards::is_foregone;
use super::{Observer, person};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, RuleKind, Step, Term, is_said_by_tag};
use crate::words::each_period;

impl Observer<'_> {
    pub(super) fn rule(&mut self, rule: &Rule, granted: bool) {
        let span = rule.span;
        if let Some(skill) = &rule.borrowed {
            self.must([Topic::Mention.is(skill)], span);
            self.may([Topic::Effect.is("发动")], span);
        }
        // 只能 says what is left, and code what is ruled out.
        if self.text_facts.says_only && matches!(rule.kind, RuleKind::Prohibition { .. }) {
            self.may_say(Topic::Effect, "使用 打出 弃置", span);
            let said = self.text_facts.statements.iter().map(|statement| statement.any_of[0].clone());
            self.may(said.filter(|fact| fact.topic == Topic::Mention).collect::<Vec<_>>(), span);
            return self.unknown(span);
        }
        let is_bookkeeping = !rule.steps.is_empty()
            && !rule.is_at_will()
            && rule.steps.iter().all(|step| matches!(step, Step::Set { target, .. } if target.is("memory")));
        let observe = |this: &mut Self| {
            this.leniently(rule.borrowed.is_some() || is_bookkeeping, |this| {
                this.head(rule, granted);
                this.riders(rule);
                let start = this.code_facts.claims.len();
                this.steps(&rule.steps, rule);
                if matches!(&rule.kind, RuleKind::Trigger { per: Some(per), .. } if per.is(".amount"))
                    && matches!(rule.steps[..], [Step::Do(_) | Step::Set { .. }])
                {
                    this.recount(start, |each| if each == 1 { "1 X".into() } else { each.to_string() });
                }
            })
        };
        if !rule.is_at_will() {
            return observe(self);
        }
        self.offering(span, true, if rule.shared { THEM } else { ME }, observe);
        self.code_facts.offers.last_mut().into_iter().for_each(|offer| offer.invokes = true);
    }

    fn riders(&mut self, rule: &Rule) {
        let span = rule.span;
        for limit in &rule.limits {
            let Some(period) = limit.period else {
                self.may_say(Topic::Nuance, "下一张 首次", span);
                continue;
            };
            let is_first_time = (limit.count == 1 && rule.timing().is_some()).then(|| Topic::Nuance.is("首次"));
            self.claim(
                !is_said_by_tag(limit),
                [Fact::limit(&each_period(period), limit.count)].into_iter().chain(is_first_time),
                span,
            );
            self.may(
                [Topic::Duration.is(crate::words::this_period(period.spelling()))]
                    .into_iter()
                    .filter(|_| rule.timing().is_some()),
                span,
            );
            if period == Period::Phase {
                self.may([Topic::Timing.is("出牌阶段"), Topic::Audience.of("出牌阶段", ME)], span);
            }
        }
        let is_universal = rule.subject.as_ref().is_some_and(|subject| subject.head.starts_with('@'))
            && !rule.conditions.iter().any(|test| {
                test.contains(&|part| Some(part) == rule.subject.as_ref() || part.is("self") || part.is("@user"))
            });
        if is_universal {
            self.must([Topic::Amount.of("角色", "所有")], span);
        }
        // A rule about others, which nothing ties to the owner, cannot be told without naming a character.
        let is_tie = |part: &Term| matches!(part.view(), ("==" | "contains", _));
        if rule.subject.is_some()
            && rule.audience() != "self"
            && !rule.conditions.iter().any(|test| {
                test.contains(&is_tie) && test.contains(&|part| Some(part) == rule.subject.as_ref() || part.is("self"))
            })
            && !matches!(rule.kind, RuleKind::Reply { .. })
            && !matches!(rule.timing(), Some("after moving" | "after entering_discard_pile"))
        {
            self.must([Topic::Audience.is("一名角色")], span);
        }
        self.connectives(&rule.conditions, "且");
        for test in &rule.conditions {
            // An author may keep count for themselves.
            self.may(
                test.contains(&|part| ["memory", "times_invoked", "invocations", "mark"].contains(&part.view().0))
                    .then(|| Topic::Nuance.is("限")),
                span,
            );
            let mentions =
                |head: &str| rule.conditions.iter().any(|other| other != test && other.contains(&|part| part.is(head)));
            // Someone else's relation to the owner, or a skill's own card, says enough.
            let is_narrowed =
                test.is("!=") && mentions("self") || test.contains(&|part| part.is(".card")) && mentions(".skill");
            // The phases that are left out are told by listing the rest.
            let is_narrowed = is_narrowed || rule.timing() == Some("before phase") && test.is("not");
            // The owner does nothing after their own death.
            let is_narrowed = is_narrowed
                || rule.timing() == Some("after death")
                    && matches!(test.view(), ("!=", [who, _]) if Some(who) == rule.subject.as_ref());
            self.leniently(is_narrowed || is_foregone(test, &rule.steps), |this| this.value(test));
        }
    }

    fn head(&mut self, rule: &Rule, granted: bool) {
        let span = rule.span;
        match &rule.kind {
            RuleKind::Trigger { timing, optional, per } => {
                let is_of_period = timing.starts_with("at ") || timing.ends_with("_phase");
                let is_said = if granted {
                    is_of_period
                } else {
                    *optional || is_of_period || !rule.only_adjusts() || timing.ends_with("drawing")
                };
                self.timing(rule, timing, is_said);

                if let Some(per) = per {
                    // To do it once for each point is to do it by as many.
                    let is_by_one = matches!(&rule.steps[..], [only] if only.terms().iter().any(|term| term.int() == Some(1) || term.parts.last().and_then(Term::int) == Some(1)));
                    let as_many = (per.is(".amount") && is_by_one)
                        .then(|| ["回复", "摸", "获得标记"].map(|verb| Topic::Amount.of(verb, "X")));
                    self.must([Topic::Repetition.is("")].into_iter().chain(as_many.into_iter().flatten()), per.span);
                    self.leniently(true, |this| this.value(per));
                    if !per.is(".amount") && !per.is("count") {
                        self.opaque(per.span);
                    }
                    self.may_say(
                        Topic::Mention,
                        if per.contains(&|part| part.is(".from_equipment")) { "装备区" } else { "" },
                        span,
                    );
                }
                if timing.starts_with("when needing") {
                    self.purposes(rule);
                }
            }
            RuleKind::Reply { timing, on } => {
                self.timing(rule, timing, false);
                // Nobody has to use a card.
                self.offering(span, false, ME, |this| {
                    this.may([Topic::Effect.is("使用"), Topic::Actor.of("使用", ME)], span)
                });
                self.may([Topic::Effect.is("使用"), Topic::Audience.of("牌生效", "一名角色")], span);
                if timing == "when answering" {
                    self.may([Topic::Timing.is("成为目标时"), Topic::Audience.of("成为目标", ME)], span);
                }
                self.may(on.iter().map(|on| Topic::Recipient.of("使用", person(on))), span);
            }
            RuleKind::Action => {
                self.claim(!rule.shared, [Topic::Timing.is("出牌阶段")], span);
                self.may(
                    if rule.shared { ["其他角色", "一名角色"] } else { [ME; 2] }
                        .map(|who| Topic::Audience.of("出牌阶段", who)),
                    span,
                );
            }
            RuleKind::Conversion { materials, names, to_use, to_play, recasts } => {
                self.may(
                    [Topic::Timing.is("需要牌时"), Topic::Audience.of("需要牌", ME), Topic::Effect.is("视为")],
                    span,
                );
                // Nothing asks for other cards to be played, so it makes no difference whether they can be.
                let is_moot = *to_use && names.constant && !self.is_ever_played(names);
                for (verb, _) in [("使用", *to_use), ("打出", *to_play || is_moot), ("重铸", *recasts)]
                    .into_iter()
                    .filter(|(_, holds)| *holds)
                {
                    self.claim(verb != "打出" || !is_moot, [Topic::Effect.is(verb)], span);
                    self.may(
                        [Topic::Reference.is(verb), Topic::Amount.of(verb, "1"), Topic::Object.of("需要", verb)],
                        span,
                    );
                }
                // A trick that has targets has no other time.
                if self.card_named(names).is_some_and(|card| card.class == Some(Class::Trick) && card.targets.is_some())
                {
                    self.may([Topic::Timing.is("出牌阶段"), Topic::Audience.of("出牌阶段", ME)], span);
                }
                match materials {
                    Some(cards) => {
                        self.deed(names.constant, &["当", "视为"], span, |this| {
                            this.cards(&["当", "使用", "扣置"], &Term::player("self", span), cards);
                            this.may((!names.constant).then(|| Topic::Amount.of("当", "任意")), span);
                            let parent = this.variant_of(names).map(|[parent, _]| parent);
                            this.may(
                                names
                                    .name()
                                    .into_iter()
                                    .chain(parent.as_deref())
                                    .map(|name| Topic::Object.of("当", name)),
                                span,
                            );
                        });
                        self.pick(cards, rule);
                    }
                    None => self.must([Topic::Effect.is("视为")], span),
                }
                self.value(names);
            }
            RuleKind::Modifier { query, sets, value } => self.modifier(rule, query, *sets, value),
            RuleKind::Prohibition { query } => self.prohibition(rule, query),
            RuleKind::Has(skills) => {
                self.must(["拥有", "获得技能", "视为"].map(|verb| Topic::Effect.is(verb)), span);
                self.may(
                    ["拥有", "获得技能", "视为"].map(|verb| Topic::Actor.of(verb, if rule.shared { THEM } else { ME })),
                    span,
                );
                self.value(skills);
            }
            RuleKind::Part(part) => self.may((*part == "after").then(|| Topic::Comparison.is("未")), span),
        }
    }

    fn is_ever_played(&self, card: &Term) -> bool {
        let parent = self.variant_of(card).map(|[parent, _]| parent);
        matches!(parent.as_deref().or(card.name()), Some("杀" | "闪"))
    }

    fn purposes(&mut self, rule: &Rule) {
        let only = |test: &dyn Fn(&Term) -> bool| rule.conditions.iter().any(test);
        let is_for_use = rule.timing() == Some("when needing_to_use") || only(&|test| test.is(".to_use"));
        for (verb, barred) in [("使用", only(&|test| test.negated().is(".to_use"))), ("打出", is_for_use)] {
            if !barred {
                self.must([Topic::Object.of("需要", verb)], rule.span);
                self.may([Topic::Effect.is(verb)], rule.span);
            }
        }
    }
}
