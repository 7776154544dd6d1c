//! The facts of an effect: its verb, and what each argument is to it, as its patterns have them.

use std::sync::Arc;

use sgs_prelude::Builtin;
use sgs_prelude::pattern::{Form, Pattern, slots};
use sgs_runtime::vocabulary::Base;

use super::{Observer, person, subject_of};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, Term};
use crate::text_facts::Sample;

/// What an argument is to its effect.
#[derive(Clone, PartialEq)]
enum Role {
    Actor,
    Recipient,
    /// Of the effect's own verb, or else of this one.
    Amount(Option<String>),
    Cards,
    /// Something to mention.
    Value,
}

/// Absent if no pattern has a slot for it.
fn role_of(at: usize, patterns: &[Pattern], samples: &[Arc<Sample>]) -> Option<Role> {
    let slot = patterns.iter().flat_map(|pattern| slots(&pattern.zh)).find(|slot| slot.parameter == at)?;
    let amount = samples.iter().find_map(|sample| {
        let (_, verb) = sample.amounts.iter().find(|(parameter, _)| *parameter == at)?;
        Some(Role::Amount(Some(verb).filter(|verb| Some(*verb) != sample.verb.as_ref()).cloned()))
    });
    Some(match slot.form {
        Form::Person if patterns.iter().filter_map(Pattern::doer).min() == Some(at) => Role::Actor,
        Form::Person => Role::Recipient,
        Form::Cards => Role::Cards,
        _ => amount.unwrap_or(Role::Value),
    })
}

impl Observer<'_> {
    pub(super) fn effect(&mut self, call: &Term, rule: &Rule) {
        let (span, builtin, parts) = (call.span, call.builtin(), &call.parts[..]);
        if builtin == Some(Builtin::Prevent) {
            let is_damage = parts
                .first()
                .is_some_and(|event| matches!(event.ty.base, Base::Event(record) if record.name() == "damage"));
            let verbs = if is_damage || rule.timing().is_some_and(|timing| timing.ends_with("_hp")) {
                "防止 改为 转移"
            } else if rule.timing() == Some("when recovering") {
                self.may_say(Topic::Mention, "体力值", span);
                self.may([Topic::Actor.of("不能回复", subject_of(rule))], span);
                "防止 不能回复 取消 无效 改为"
            } else {
                "取消 无效 跳过 改为 防止"
            };
            return self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
        }
        // The riders that are given as labels are not compared.
        if let (Some(Builtin::Use | Builtin::AskUse), [_, _, _, _, _, _, bonus, rest @ ..]) = (builtin, parts)
            && (bonus.int() != Some(0) || rest.iter().any(|rider| rider.name() != Some("true")))
        {
            self.unknown(span);
            self.may_say(Topic::Effect, "不能响应 不能抵消", span);
        }
        let (patterns, wording) = (call.patterns(), call.wording());
        let samples: Vec<_> = patterns.iter().map(|pattern| self.dictionary.sample(pattern, "牌")).collect();
        let suited =
            || patterns.iter().zip(&samples).filter(|(pattern, _)| call.suits(pattern)).map(|(_, sample)| sample);
        // Code may work out an argument that the patterns tell apart, and then any of them will do.
        let possible: Vec<_> = if suited().next().is_some() { suited().collect() } else { samples.iter().collect() };
        let mut verbs: Vec<&str> = Vec::new();
        for verb in possible.iter().filter_map(|sample| sample.verb.as_deref()) {
            verbs.extend((!verbs.contains(&verb)).then_some(verb));
        }
        let is_virtual = builtin != Some(Builtin::Supply) || parts[0].constant;
        let is_said = !wording.tacit && is_virtual || builtin == Some(Builtin::PutAway) && parts[0].is("pick");
        let from_others = |cards: &Term| {
            cards.contains(&|part| part.is("pick") && part.ty.base == Base::Card && part.parts[0] != parts[0])
        };
        match (builtin, parts) {
            (Some(Builtin::Recover), [_, amount]) if amount.is("lost_hp") => {
                self.may(
                    [
                        Topic::Mention.is("体力上限"),
                        Topic::Mention.is("已损失的体力值"),
                        Topic::Amount.of("回复", "X"),
                        Topic::Amount.of("回复", "所有"),
                    ],
                    span,
                );
                return self.must(["回复", "回复至"].map(|verb| Topic::Effect.is(verb)), span);
            }
            (Some(Builtin::Gain | Builtin::PutPile), [_, cards, ..])
                if cards.contains(&|part| part.is("pile"))
                    || builtin == Some(Builtin::PutPile) && rule.does(&["gain"]) =>
            {
                verbs.extend(["交换", "代替"])
            }
            (Some(Builtin::Gain), [_, cards]) if cards.is("result") && cards.parts[0].is("deck_cards") => {
                verbs.push("摸")
            }
            (Some(Builtin::Gain), [_, cards]) if from_others(cards) => verbs.push("交给"),
            (Some(Builtin::Give), [_, cards, to]) if to.is("self") && !cards.is("pick") => verbs.push("获得"),
            (Some(Builtin::Retrial), _) => verbs.push("打出"),
            (Some(Builtin::TurnOver | Builtin::SetChained), _) => verbs.push("复原"),
            (Some(Builtin::Supply), _) => verbs = vec!["视为"],
            (Some(Builtin::ReplaceEvent), _) => verbs = vec!["改为"],
            _ => {}
        }
        let effects: Vec<Fact> = verbs.iter().map(|verb| Topic::Effect.is(verb)).collect();
        let has_set_phrase = || self.text_facts.statements.iter().any(|statement| statement.meets(&effects));
        if !wording.tacit && (verbs.is_empty() || wording.varied && !has_set_phrase()) {
            self.unknown(span);
            return self.leniently(true, |this| parts.iter().for_each(|part| this.value(part)));
        }
        if wording.varied {
            self.roundabout();
        }
        let role = |(at, part): (usize, &Term)| match patterns[..] {
            [] if part.ty.base == Base::Int => Some(Role::Amount(None)),
            [] => Some(Role::Value),
            _ => role_of(at, &patterns, &samples),
        };
        let roles: Vec<_> = parts.iter().enumerate().map(role).collect();
        let start = self.code_facts.claims.len();
        self.deed(is_said, &verbs, span, |this| {
            this.arguments(call, &verbs, &roles, rule);
            suited().for_each(|sample| this.rest_of_pattern(sample, call));
        });
        if let Some(change) = as_change(call, rule) {
            let claims = self.code_facts.claims[start..].iter_mut().filter(|claim| claim.required);
            claims
                .take(if builtin == Some(Builtin::Draw) { 2 } else { 1 })
                .for_each(|claim| claim.any_of.push(change.clone()));
            self.may((builtin == Some(Builtin::Draw)).then(|| Topic::Actor.of("摸牌数", person(&parts[0]))), span);
        }
        self.may(verbs.iter().map(|verb| Topic::Reference.is(verb)), span);
        self.surroundings(call, rule);
    }

    /// A text may have all the words of a pattern, and not only its verb.
    fn rest_of_pattern(&mut self, sample: &Sample, call: &Term) {
        let mut facts = Vec::new();
        for fact in &sample.rest {
            let mut parts = call.parts.iter().enumerate().map(|(at, part)| (Sample::stand_in(at), part));
            let values = match parts.find(|(stand_in, _)| fact.value.contains(stand_in)) {
                Some((stand_in, part)) => {
                    self.amount_words(part).iter().map(|amount| fact.value.replace(&stand_in, amount)).collect()
                }
                None if [Topic::Actor, Topic::Recipient, Topic::Owner].contains(&fact.topic) => {
                    vec![ME.into(), THEM.into()]
                }
                None if *fact == Topic::Mention.is(THEM) => Vec::new(),
                None => vec![fact.value.clone()],
            };
            facts.extend(values.into_iter().map(|value| Fact { value, ..fact.clone() }));
        }
        facts.retain(|fact| fact.topic != Topic::Effect || Some(&fact.value) != sample.verb.as_ref());
        self.may(facts, call.span);
    }

    fn arguments(&mut self, call: &Term, verbs: &[&str], roles: &[Option<Role>], rule: &Rule) {
        let (span, builtin, parts) = (call.span, call.builtin(), &call.parts[..]);
        let actor = roles.iter().position(|role| *role == Some(Role::Actor)).map(|at| parts[at].clone());
        if actor.is_none() {
            let doers: &[&str] = match builtin {
                Some(Builtin::Skip) if self.rule_tree.aim.is_some() => &[THEM],
                Some(Builtin::Skip | Builtin::Supply) if rule.subject.is_some() => &[subject_of(rule)],
                Some(Builtin::Skip | Builtin::Supply) => &[ME],
                _ => &[ME, THEM],
            };
            self.may(verbs.iter().flat_map(|verb| doers.iter().map(|who| Topic::Actor.of(verb, who))), span);
        }
        let actor = actor.unwrap_or(Term::player("self", span));
        for (role, part) in roles.iter().zip(parts).filter_map(|(role, part)| Some((role.as_ref()?, part))) {
            match role {
                Role::Amount(_) if part.int() == Some(0) && matches!(builtin, Some(Builtin::Use | Builtin::Rider)) => {}
                Role::Actor if part.name() == Some("none") => self.may([Topic::Mention.is("无来源")], span),
                Role::Actor | Role::Recipient => {
                    let topic = if *role == Role::Actor { Topic::Actor } else { Topic::Recipient };
                    let is_either =
                        part.is("if") || part.is(".winner") || part.is("each") && includes_self(&part.parts[0]);
                    // On a card, the text leaves a delayed trick's holder unsaid, and may call the user the target.
                    let is_either = is_either
                        || self.rule_tree.card.is_some_and(|card| card.delayed && builtin == Some(Builtin::Judge))
                        || part.is("self")
                            && self.rule_tree.aim.is_some()
                            && rule.timing().is_none()
                            && self
                                .rule_tree
                                .rules
                                .iter()
                                .any(|reply| reply.audience() != "self" && reply.subject.is_some());
                    // 你横置一名角色 is 你令其横置.
                    let people =
                        if is_either || builtin == Some(Builtin::SetChained) { [ME, THEM] } else { [person(part); 2] };
                    for verb in verbs {
                        // To take a card that its owner picks is to be given it.
                        let topic = match (builtin, *verb, role) {
                            (Some(Builtin::Gain), "交给", _) | (Some(Builtin::Give), "获得", Role::Actor) => {
                                Topic::Recipient
                            }
                            (Some(Builtin::Give), "获得", _) => Topic::Actor,
                            _ => topic,
                        };
                        self.may(people.map(|who| topic.of(verb, who)), part.span);
                    }
                    self.value(part);
                }
                Role::Value
                    if builtin == Some(Builtin::Skip)
                        && part.name().is_some_and(|phase| super::surroundings::is_about_phase(rule, phase)) =>
                {
                    self.leniently(true, |this| this.value(part))
                }
                Role::Amount(None) => self.amount(verbs, part),
                Role::Amount(Some(verb)) => self.amount(&[verb], part),
                Role::Cards => self.cards(verbs, &actor, part),
                Role::Value => {
                    let kinds = self
                        .kinds_in(std::slice::from_ref(part), Fact::is_kind)
                        .into_iter()
                        .filter(|_| part.ty.base == Base::Name);
                    self.may(
                        kinds
                            .flat_map(|kind| verbs.iter().map(move |verb| Topic::Kind.of(verb, &kind)))
                            .collect::<Vec<_>>(),
                        span,
                    );
                    self.value(part);
                }
            }
        }
    }
}

/// The modifier that an effect amounts to.
fn as_change(call: &Term, rule: &Rule) -> Option<Fact> {
    match (call.builtin()?, &call.parts[..]) {
        (Builtin::AddTarget, _) => Some(Topic::Change.of("目标数", "+1")),
        (Builtin::Draw, [_, more]) if matches!(rule.timing()?, "at draw_phase" | "when drawing" | "after drawing") => {
            Some(Topic::Change.of("摸牌数", &more.int().map_or("+X".into(), |more| format!("+{more}"))))
        }
        _ => None,
    }
}

/// Whether a text may name the owner among these characters.
fn includes_self(list: &Term) -> bool {
    match list.view() {
        ("self", _) => true,
        ("list" | "concat", parts) => parts.iter().any(includes_self),
        ("where", [all, test]) => {
            all.is("players") && test.split("or").iter().any(|test| test.is("==") && test.parts[1].is("self"))
        }
        _ => false,
    }
}
