//! 每种牌名限一次, 每名角色限一次 and 每项限一次, which are said apart from what they limit.

use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::Base;

use super::Binder;
use super::boundaries::best;
use super::forms::{filtered, member, truth};
use super::memories::{BARRED, memory, period_of};
use super::picks::opening_length;
use super::{field_of, hoist};
use crate::rule_tree::{Rule, RuleKind, Step, Term, once};

impl Binder<'_> {
    /// The period of a waiting `once_each` that is for this kind of thing.
    fn ration(&mut self, things: &str) -> Option<Term> {
        self.once_each.take_if(|waiting| waiting.is(things)).map(|waiting| waiting.parts[0].clone())
    }

    /// With no menu to come, 各限一次 is of the names that a card can be given.
    fn ration_by_name(&mut self) -> Option<Term> {
        let has_menu = self
            .source
            .parsed
            .clauses
            .iter()
            .filter_map(best)
            .any(|phrase| phrase.has(&["menu", "either", "parallel"]));
        if has_menu { None } else { self.ration("options") }
    }

    pub(super) fn option_ration(&mut self) -> Option<Limit> {
        self.ration("options").map(|period| once(period_of(&period)))
    }

    /// Less the names that have been used through this skill, if each may be used only once.
    pub(super) fn rationed_names(&mut self, pool: Term) -> Term {
        let Some(period) =
            (pool.ty.base == Base::Name).then(|| self.ration("names").or_else(|| self.ration_by_name())).flatten()
        else {
            return pool;
        };
        let (span, outer, inner) = (period.span, self.next_serial(), self.next_serial());
        let name_of = |base: Base, number| {
            Term::new("base_name", vec![Term::leaf("item", base.one(), span).numbered(number)], Base::Name.one(), span)
        };
        let skill = Term::named(&self.source.name, Base::Skill.one(), span);
        let used = Term::new("used_thus", vec![period, Term::player("self", span), skill], Base::Card.many(), span);
        let names = Term::new("map", vec![used, name_of(Base::Card, inner)], Base::Name.many(), span).numbered(inner);
        filtered(pool, Term::test("contains", vec![names, name_of(Base::Name, outer)], span).negated(), outer, span)
    }

    /// 各限一次, of the branches that make up a whole rule: a rule for each.
    pub(super) fn rationed_branches(&mut self, rule: &Rule) -> Option<Vec<Rule>> {
        let (mut rules, mut rest, mut failed) = (Vec::new(), &rule.steps[..], rule.conditions.clone());
        let period = period_of(self.once_each.as_ref().filter(|waiting| waiting.is("options"))?.parts.first()?)?;
        let mut branch = |conditions, steps: &[Step]| {
            rules.push(Rule { conditions, steps: steps.to_vec(), limits: vec![once(Some(period))], ..rule.clone() });
        };
        while let [Step::If { test, then, otherwise }, later @ ..] = rest {
            branch([failed.clone(), test.split("and")].concat(), then);
            match (&otherwise[..], later) {
                ([], _) => rest = later,
                (_, []) => {
                    failed.push(test.negated());
                    if !matches!(otherwise[..], [Step::If { .. }]) {
                        branch(failed.clone(), otherwise);
                    }
                    rest = if matches!(otherwise[..], [Step::If { .. }]) { otherwise } else { &[] };
                }
                _ => return None,
            }
        }
        (rest.is_empty() && rules.len() > 1).then_some(rules).inspect(|_| self.once_each = None)
    }

    /// The rule under a `once_each` that no choice in it has taken up. It is then about the event, or the first card.
    pub(super) fn rationed(&mut self, rule: &Rule, waiting: &Term, has_twins: bool) -> Option<Rule> {
        let (mut rule, span) = (rule.clone(), waiting.span);
        let said = waiting.parts.first().unwrap_or(waiting);
        let (period, me) = (period_of(said)?, Term::player("self", span));
        let (aspect, ty) = match waiting.view().0 {
            // 各限一次, of several timings or of the sides of a slash.
            "options" => return has_twins.then(|| Rule { limits: vec![once(Some(period))], ..rule }),
            "" => ("", Base::Bool.one()),
            "names" => ("base_name", Base::Name.one()),
            "suit" => ("suit", Base::Suit.maybe()),
            "colour" => ("colour", Base::Colour.maybe()),
            "class" => ("class", Base::Class.maybe()),
            "kingdom" => ("kingdom", Base::Kingdom.one()),
            _ => return None,
        };
        let of = |thing: &Term| Term::new(aspect, vec![thing.clone()], ty, span);
        let is_card_pick = |step: &Step| matches!(step, Step::Pick { pick, .. } if pick.ty == Base::Card.one());
        let pick = Step::find(&rule.steps, &is_card_pick).map(|step| step.terms()[0].clone());
        let is_of_cards = !["", "kingdom"].contains(&aspect);
        let number = self.next_serial();
        let item = Term::leaf("item", Base::Card.one(), span).numbered(number);
        let aspects = |cards: Term| Term::new("map", vec![cards, of(&item)], ty.base.many(), span).numbered(number);
        // A conversion's cards are in the history of its uses.
        if !matches!(rule.kind, RuleKind::Trigger { .. } | RuleKind::Action) {
            let skill = Term::named(&self.source.name, Base::Skill.one(), span);
            let used = Term::new("used_thus", vec![said.clone(), me, skill], Base::Card.many(), span);
            let pick = pick.filter(|_| ["suit", "colour"].contains(&aspect))?;
            let pool = self.sifted(&pick, |card| member(&of(card), &aspects(used), span).negated());
            return Some(rule.rewritten(&|part| (*part == pick).then(|| pool.clone())));
        }
        hoist(&mut rule);
        let thing = match rule.event.as_ref().and_then(|event| field_of(event, "card", span)) {
            _ if !is_of_cards => other_party(&rule)?,
            Some(card) if !rule.timing()?.contains("judg") && !rule.timing()?.contains("damaged") => card,
            _ => pick?,
        };
        let record = memory(me, "已发动", ty.base.many(), period, span);
        let is_free = |thing: &Term| match aspect {
            "" => memory(thing.clone(), "已发动", ty, period, span).negated(),
            _ => member(&of(thing), &record, span).negated(),
        };
        let note = match (aspect, ty.optional) {
            ("", _) => Step::Set { target: is_free(&thing).negated(), sign: "=", value: truth(true, span) },
            (_, false) => Step::Set { target: record.clone(), sign: "+", value: of(&thing) },
            _ => {
                let value = aspects(Term::new("list", vec![thing.clone()], Base::Card.many(), span));
                Step::Set { target: record.clone(), sign: "+", value }
            }
        };
        let is_its_pick = |step: &Step| matches!(step, Step::Pick { pick, .. } if *pick == thing);
        let picked = if thing.is("pick") { rule.steps.iter().position(is_its_pick)? + 1 } else { 0 };
        rule.steps.insert(opening_length(&rule.steps, &rule.actor()).max(picked), note);
        self.only_if(rule, &thing, is_free)
    }

    /// 不能对其发动本技能, as a test of whoever the rule is about. Absent if that is nobody in particular.
    pub(super) fn heeding_bars(&mut self, rule: Rule) -> Option<Rule> {
        let is_bar = |part: &Term| part.is("memory") && part.parts[1].name() == Some(BARRED);
        let Some(bar) = rule.all_terms().into_iter().find(|term| is_bar(term)).cloned() else { return Some(rule) };
        self.only_if(rule, &bar.parts[0], |who| bar.with_parts(vec![who.clone(), bar.parts[1].clone()]).negated())
    }

    /// With a test of something that the rule picks, or of a field of its event.
    fn only_if(&mut self, mut rule: Rule, thing: &Term, test: impl FnOnce(&Term) -> Term) -> Option<Rule> {
        if thing.is("pick") {
            let sifted = self.sifted(thing, test);
            return Some(rule.rewritten(&|part| (part == thing).then(|| sifted.clone())));
        }
        let is_field = thing.head.starts_with('.') && thing.parts.first() == rule.event.as_ref();
        rule.conditions.push(test(thing));
        is_field.then_some(rule)
    }

    fn sifted(&mut self, pick: &Term, test: impl FnOnce(&Term) -> Term) -> Term {
        let (mut parts, number) = (pick.parts.to_vec(), self.next_serial());
        let item = Term::leaf("item", pick.ty.base.one(), pick.span).numbered(number);
        parts[1] = filtered(parts[1].clone(), test(&item), number, pick.span);
        pick.with_parts(parts)
    }
}

/// The one character of a trigger's event, besides the owner, that the trigger has to do with.
fn other_party(rule: &Rule) -> Option<Term> {
    let event = rule.event.as_ref()?;
    let is_mine = |field: &Term| {
        rule.conditions.iter().any(|test| test.is("==") && test.parts[0] == *field && test.parts[1].is("self"))
    };
    let is_party = |part: &Term| {
        part.ty.base == Base::Player
            && !part.ty.list
            && part.head.starts_with('.')
            && part.parts[0] == *event
            && !is_mine(part)
    };
    let mut parties: Vec<Term> = rule.subject.iter().filter(|subject| is_party(subject)).cloned().collect();
    for term in rule.all_terms() {
        term.each(&mut |part| parties.extend((is_party(part) && !parties.contains(part)).then(|| part.clone())));
    }
    parties.pop().filter(|_| parties.is_empty())
}
