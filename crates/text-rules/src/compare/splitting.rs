//! Rules that can be written as one or as several, as several.

use sgs_runtime::vocabulary::{Base, Record};

use crate::binding::{as_conversion, field_of};
use crate::rule_tree::{Rule, RuleKind, Step, Term};

/// An action that opens with a choice is an action for each option.
pub(super) fn by_option(rule: Rule) -> Vec<Rule> {
    let at = rule.steps.iter().take_while(|step| matches!(step, Step::Pick { .. } | Step::Require(_))).count();
    match (&rule.kind, rule.steps.get(at)) {
        (RuleKind::Action, Some(Step::Menu { chooser, options, otherwise, .. }))
            if *chooser == rule.actor()
                && options.len() > 1
                && otherwise.is_empty()
                && options.iter().all(|option| option.limit.is_none()) =>
        {
            let with = |steps: &[Step]| [&rule.steps[..at], steps, &rule.steps[at + 1..]].concat();
            options.iter().map(|option| Rule { steps: with(&option.steps), ..rule.clone() }).collect()
        }
        _ => vec![rule],
    }
}

/// An action that only pays and uses a card is a conversion in the play phase, unless the card's uses are counted.
pub(super) fn as_converting(rule: Rule, skill: &str) -> Rule {
    let is_plain = |call: &Term| {
        let switches: Vec<String> = call.parts.iter().skip(2).map(Term::to_string).collect();
        switches == ["list", "false", "false", "true", "0", "true"]
            && !call.contains(&|part| {
                matches!(part.name(), Some("杀" | "酒")) || part.is("pick") && part.ty.base == Base::Name
            })
    };
    let uses = Step::any(&rule.steps, &|step| matches!(step, Step::Do(call) if call.is("use") && is_plain(call)));
    let Some(mut conversion) = as_conversion(&rule, skill).filter(|_| uses && matches!(rule.kind, RuleKind::Action))
    else {
        return rule;
    };
    let phase = Term::named("play_phase", Base::Phase.one(), rule.span);
    conversion.conditions.push(Term::test("in_phase", vec![rule.actor(), phase], rule.span));
    conversion
}

/// What a conversion leaves to wait for its card is a trigger on the skill's own uses.
pub(super) fn by_follow_up(mut rule: Rule, skill: &str) -> Vec<Rule> {
    let (RuleKind::Conversion { materials, .. }, Some(Step::Grant { scope, until: None, rules })) =
        (&rule.kind, rule.steps.last())
    else {
        return vec![rule];
    };
    let as_own_rule = |granted: &Rule| {
        let event = granted.event.as_ref().filter(|event| event.ty.base == Base::Event(Record::Use))?;
        let (span, card) = (granted.span, field_of(event, "card", granted.span)?);
        let thus =
            Term::test("is", vec![field_of(event, "skill", span)?, Term::named(skill, Base::Skill.one(), span)], span);
        let mut own = granted.rewritten(&|part| (Some(part) == materials.as_ref()).then(|| card.clone().at(part.span)));
        if !scope.is("using_thus") && !own.conditions.contains(&thus) {
            return None;
        }
        own.limits.retain(|limit| limit.period.is_some());
        own.conditions.push(thus);
        Some(own)
    };
    let Some(follow_ups) = rules.iter().map(as_own_rule).collect::<Option<Vec<Rule>>>() else { return vec![rule] };
    rule.steps.pop();
    [vec![rule], follow_ups].concat()
}
