//! A skill as a list of single deeds, each with everything that has to hold for it to be done.
//!
//! In this form it makes no difference whether a condition stands in a head, a `require`, an `if` or a pick's filter, or
//! whether two timings share a clause.

use sgs_diagnostic::Span;
use sgs_runtime::program::{Limit, TargetPool};
use sgs_runtime::vocabulary::Base;

use super::normal::{normal, renumbered};
use super::paths::Path;
use crate::binding::forms::truth;
use crate::binding::{field_of, hoist};
use crate::rule_tree::{Aim, Rule, RuleKind, Step, Term, as_request, is_said_by_tag};
use crate::words::{subject_field, timing_of};

/// A skill with more than this is not compared, since each deed is held against each.
pub(super) const MOST_DEEDS: usize = 96;

/// The number of the event of a skill's own rule. Those of granted rules follow it.
pub(super) const OWN_EVENT: i32 = i32::MIN + 1;

#[derive(Debug, Clone)]
pub(super) struct Deed {
    /// Which of the skill's rules it is in.
    pub rule: usize,
    pub action: Term,
    /// Its tests, and under heads of their own its timings, limits, choices, picks and durations.
    pub context: Vec<Term>,
    /// The branches that lead to it: of which step, and which.
    pub branches: Vec<(usize, usize)>,
    /// Whether its rule is another skill's.
    pub is_borrowed: bool,
}

impl Deed {
    /// Whether it stands for words that were not understood.
    pub fn is_blank(&self) -> bool {
        self.action.is("todo")
    }

    pub fn any(&self, wanted: &dyn Fn(&Term) -> bool) -> bool {
        self.context.iter().chain([&self.action]).any(|term| term.contains(wanted))
    }

    /// Its rule's own, which is `?` if it was not understood.
    pub fn timing(&self) -> Option<&str> {
        self.context.iter().find(|term| term.is("on")).map(|on| &*on.parts[1].head)
    }

    pub fn has(&self, head: &str) -> bool {
        self.context.iter().any(|term| term.is(head))
    }

    /// Whether it, or what grants it, has this timing.
    pub fn is_on(&self, timing: &str) -> bool {
        self.context.iter().any(|term| term.is("on") && term.parts[1].name() == Some(timing))
    }

    pub fn lasts_for_turn(&self) -> bool {
        self.context.iter().any(|term| term.is("lasting") && term.contains(&|part| part.name() == Some("turn")))
    }

    pub fn excludes(&self, other: &Deed) -> bool {
        let parts =
            |(step, way): &(usize, usize)| other.branches.iter().any(|known| known.0 == *step && known.1 != *way);
        self.branches.iter().any(parts)
            || self
                .context
                .iter()
                .any(|test| other.context.iter().any(|known| super::entailment::are_exclusive(test, known)))
    }
}

#[derive(Default)]
struct Lister {
    deeds: Vec<Deed>,
    rule: usize,
    is_borrowed: bool,
    forks: usize,
}

pub(super) fn deeds(rules: &[Rule], aim: Option<&Aim>, skill: &str) -> Vec<Deed> {
    let mut lister = Lister::default();
    if let Some(aim) = aim {
        lister.aim(aim, rules.first().map_or_else(Span::default, |rule| rule.span));
    }
    let apart = rules.iter().flat_map(|rule| super::shapes::usual(rule, rules)).flat_map(super::splitting::by_option);
    for rule in
        apart.flat_map(|rule| super::splitting::by_follow_up(super::splitting::as_converting(rule, skill), skill))
    {
        (lister.rule, lister.is_borrowed) = (lister.rule + 1, rule.borrowed.is_some());
        lister.rule(&rule, Path::default());
    }
    super::early::mark(&mut lister.deeds);
    super::own_cards::in_one_form(&mut lister.deeds);
    super::shapes::joined(lister.deeds)
}

pub(super) fn word(head: &str, parts: Vec<Term>, span: Span) -> Term {
    Term::new(head, parts, Base::Void.one(), span)
}

fn named(name: &str, span: Span) -> Term {
    Term::named(name, Base::Void.one(), span)
}

fn limit(limit: &Limit, span: Span) -> Term {
    word(
        "limit",
        vec![Term::integer(limit.count, span), named(limit.period.map_or("once", |period| period.spelling()), span)],
        span,
    )
}

impl Lister {
    fn aim(&mut self, aim: &Aim, span: Span) {
        let mut path = Path::default();
        aim.tests.iter().chain(aim.naming.iter().flatten()).for_each(|test| path.assume(test));
        let pool = match aim.pool {
            TargetPool::User => "self",
            TargetPool::Others => "others",
            TargetPool::Everyone => "players",
        };
        let count =
            aim.count.into_iter().flat_map(|(fewest, most)| [fewest, most]).map(|count| Term::integer(count, span));
        self.deed(&word("aim", [Term::player(pool, span)].into_iter().chain(count).collect(), span), &mut path);
    }

    fn opens_action(&self, path: &Path) -> bool {
        self.deeds.last().is_none_or(|last| last.rule != self.rule)
            && path.depth == 1
            && path.context.iter().any(|term| term.is("on") && term.parts[1].name() == Some("action"))
    }

    fn fork(&mut self) -> usize {
        self.forks += 1;
        self.forks
    }

    fn head(rule: &Rule, path: &mut Path) {
        let span = rule.span;
        path.aliases.extend(
            rule.event.as_ref().map(|event| (event.clone(), event.clone().numbered(OWN_EVENT - 1 + path.depth))),
        );
        let subject = match (&rule.event, rule.timing().and_then(timing_of)) {
            (Some(event), Some(info)) => subject_field(info).and_then(|field| field_of(event, field, span)),
            _ => super::shapes::first_parameter(rule),
        };
        if let (Some(field), Some(me)) = (subject, rule.subject.as_ref().filter(|subject| subject.is("self"))) {
            path.assume(&Term::test("==", vec![field, me.clone()], span));
        }
        let (equal, rest): (Vec<&Term>, Vec<&Term>) = rule.conditions.iter().partition(|test| test.is("=="));
        equal.into_iter().chain(rest).for_each(|test| path.assume(test));
    }

    fn rule(&mut self, rule: &Rule, mut path: Path) {
        let (mut rule, span) = (rule.clone(), rule.span);
        hoist(&mut rule);
        path.depth += 1;
        Self::head(&rule, &mut path);
        let said = rule
            .limits
            .iter()
            .filter(|known| !is_said_by_tag(known) || rule.limits.len() == 1 && rule.borrowed.is_some());
        path.context.extend(said.map(|known| limit(known, span)));
        let actor = path.plain(&rule.actor());
        let on = |timing: &str| {
            let at = rule.event.as_ref().map_or(span, |event| event.span);
            word("on", vec![Term::integer(path.depth, span), named(timing, at)], at)
        };
        let action = match &rule.kind {
            RuleKind::Trigger { timing, optional, per } => {
                path.context.push(on(timing));
                path.context.extend(
                    per.iter().map(|times| word("per", vec![path.plain(times)], times.span)).collect::<Vec<_>>(),
                );
                path.offers.extend(optional.then(|| word("may", vec![actor], span)));
                None
            }
            RuleKind::Reply { timing, .. } => Some(word("reply", vec![named(timing, span)], span)),
            RuleKind::Action => {
                path.context.push(on("action"));
                None
            }
            RuleKind::Part(part) => {
                path.context.push(on(part));
                None
            }
            RuleKind::Conversion { materials, names, to_use, to_play, recasts } => {
                let purposes = [to_use, to_play, recasts].map(|&is| truth(is, span));
                let materials = materials.clone().unwrap_or_else(|| named("nothing", span));
                Some(word("converts", [actor, materials, names.clone()].into_iter().chain(purposes).collect(), span))
            }
            RuleKind::Modifier { query, sets, value } => Some(word(
                "modify",
                vec![named(query, span), named(if *sets { "=" } else { "+" }, span), value.clone()],
                span,
            )),
            RuleKind::Prohibition { query } => Some(word("forbid", vec![named(query, span)], span)),
            RuleKind::Has(skill) => Some(word("has", vec![actor, skill.clone()], span)),
        };
        if let Some(action) = action {
            self.deed(&action, &mut path);
        }
        self.steps(&rule.steps, &mut path);
    }

    fn steps(&mut self, steps: &[Step], path: &mut Path) {
        for step in steps.iter().cloned().flat_map(as_request).flat_map(super::spelling::spelled_out) {
            if self.deeds.len() > MOST_DEEDS {
                return;
            }
            self.step(&step, path);
        }
    }

    fn step(&mut self, step: &Step, path: &mut Path) {
        let before = self.deeds.len();
        match step {
            Step::Do(call) if ["random", "deck_cards", "shuffled", "create"].contains(&call.view().0) => {}
            Step::Do(call) => self.deed(call, path),
            Step::Set { target, sign, value } => {
                self.deed(
                    &word(
                        "set",
                        vec![target.clone(), named(sign, target.span), value.clone()],
                        target.span.to(value.span),
                    ),
                    path,
                );
            }
            Step::Pick { pick, optional, otherwise } => {
                if !otherwise.is_empty() {
                    let mut declined = path.clone();
                    declined.context.push(word("unpicked", Vec::new(), pick.span));
                    self.steps(otherwise, &mut declined);
                }
                let chooser = pick.parts.first().filter(|_| *optional && pick.is("pick"));
                path.offers.extend(chooser.map(|chooser| word("may", vec![path.plain(chooser)], pick.span)));
            }
            Step::Require(test) => path.require(test),
            Step::If { test, then, otherwise } => {
                path.introduce(test);
                let fork = self.fork();
                for (way, (test, steps)) in [(test.clone(), then), (test.negated(), otherwise)].into_iter().enumerate()
                {
                    let mut inner = path.with(fork, way);
                    inner.assume(&test);
                    self.steps(steps, &mut inner);
                }
                // Whatever follows a branch that leaves is in the other branch.
                if matches!(then.last(), Some(Step::Stop)) && otherwise.is_empty() {
                    path.assume(&test.negated());
                }
            }
            Step::For { item, body, .. } => {
                let mut inner = path.clone();
                inner.introduce(&item.parts[0]);
                let is_picked = |(long, _): &&(Term, Term)| long.is("pick") && item.contains(&|part| part == long);
                inner
                    .aliases
                    .iter()
                    .filter(is_picked)
                    .map(|(long, _)| long.clone())
                    .collect::<Vec<_>>()
                    .iter()
                    .for_each(|pick| path.introduce(pick));
                inner.introduce(item);
                self.steps(body, &mut inner);
            }
            Step::Repeat { times: term, body } | Step::While { test: term, body } => {
                let mut inner = path.clone();
                inner.context.push(word(
                    if matches!(step, Step::Repeat { .. }) { "repeat" } else { "while" },
                    vec![path.plain(term)],
                    term.span,
                ));
                self.steps(body, &mut inner);
            }
            Step::Menu { chooser, optional, options, otherwise } => {
                path.introduce(chooser);
                let (fork, who, span) = (self.fork(), path.plain(chooser), chooser.span);
                // To do one thing or else another is to choose between them.
                let is_either = options.len() == 1 && !matches!(otherwise[..], [] | [Step::Stop]);
                // To take an action is already to choose.
                let is_at_will = who.is("self") && self.opens_action(path);
                path.offers.extend(
                    (*optional && options.len() > 1 && !is_at_will).then(|| word("may", vec![who.clone()], span)),
                );
                for (way, steps) in options.iter().map(|option| &option.steps).chain([otherwise]).enumerate() {
                    let mut inner = path.with(fork, way);
                    match options.len() == 1 && !is_either {
                        true if is_at_will => {}
                        true => inner.offers.push(word("may", vec![who.clone()], span)),
                        false => inner.context.push(word(
                            "option",
                            vec![who.clone(), Term::integer(way as i32 + 1, span)],
                            span,
                        )),
                    }
                    inner.context.extend(
                        options.get(way).and_then(|option| option.limit.as_ref()).map(|known| limit(known, span)),
                    );
                    if way < options.len() && matches!(steps[..], [Step::Stop]) {
                        self.deed(&word("stop", Vec::new(), span), &mut inner);
                    }
                    self.steps(steps, &mut inner);
                }
            }
            Step::Grant { scope, until, rules } => {
                step.all_terms().into_iter().for_each(|term| introduce_outer(term, rules, path));
                let mut inner = path.clone();
                let mut scope = path.plain(scope);
                if let Some(until) = until {
                    let mut end = Path { context: Vec::new(), depth: i32::from(i8::MAX), ..path.clone() };
                    Self::head(until, &mut end);
                    let tests = crate::binding::forms::all_of(end.context, until.span);
                    let end =
                        word("until", vec![named(until.timing().unwrap_or_default(), until.span), tests], until.span);
                    match scope.contains(&|part| part.name() == Some("game")) {
                        true => scope = end,
                        false => inner.context.push(end),
                    }
                }
                inner.context.push(word("lasting", vec![scope.clone()], scope.span));
                inner.context.append(&mut inner.offers);
                let fork = self.fork();
                for (way, rule) in rules.iter().flat_map(|rule| super::shapes::usual(rule, rules)).enumerate() {
                    self.rule(&rule, inner.with(fork, way));
                }
            }
            Step::Again => self.deed(
                &word("again", Vec::new(), path.context.last().map_or_else(Span::default, |last| last.span)),
                path,
            ),
            Step::Stop => {}
        }
        if self.deeds.len() > before {
            let offers = std::mem::take(&mut path.offers);
            path.context.extend(offers.into_iter().map(|offer| word("so", offer.parts.to_vec(), offer.span)));
        }
    }

    fn deed(&mut self, action: &Term, path: &mut Path) {
        let conditional = action.find(&|part| part.is("if")).filter(|_| self.deeds.len() <= MOST_DEEDS);
        if let Some(conditional) = conditional.filter(|value| !super::normal::has_free_item(value, &mut Vec::new())) {
            let (fork, test) = (self.fork(), &conditional.parts[0]);
            for (way, test) in [test.clone(), test.negated()].iter().enumerate() {
                let mut inner = path.with(fork, way);
                inner.assume(test);
                self.deed(
                    &action.rewritten(&|part| (part == conditional).then(|| part.parts[way + 1].clone())),
                    &mut inner,
                );
            }
            return;
        }
        path.introduce(action);
        let action = &super::shapes::usual_call(action);
        let finished = |term: &Term| renumbered(&normal(term), &[]);
        let mut context: Vec<Term> = Vec::new();
        for term in path.context.iter().chain(&path.offers).map(finished) {
            context.extend((!context.contains(&term) || term.is("so")).then_some(term));
        }
        // A filter on one thing says nothing that the deed's tests have not said.
        let unfiltered = |part: &Term| {
            let ("where", [one, test]) = part.view() else { return None };
            let is_known = |test: &Term| context.contains(&test.with_item(0, one));
            (one.is_one_item() && test.split("and").iter().all(is_known)).then(|| one.clone())
        };
        let action = super::shapes::usual_call(&finished(&path.plain(action)).rewritten(&unfiltered));
        let context = super::ordinals::counted_alike(super::paths::tightened(context));
        let branches = path.branches.clone();
        self.deeds.push(Deed { rule: self.rule, action, context, branches, is_borrowed: self.is_borrowed });
    }
}

/// The picks that granted rules speak of, but not those that they make.
fn introduce_outer(term: &Term, rules: &[Rule], path: &mut Path) {
    let is_own = |pick: &Term| {
        let is_material =
            |rule: &Rule| matches!(&rule.kind, RuleKind::Conversion { materials: Some(own), .. } if own == pick);
        let is_made = |step: &Step| matches!(step, Step::Pick { pick: own, .. } if own == pick);
        rules.iter().any(|rule| is_material(rule) || Step::any(&rule.steps, &is_made))
    };
    if term.is("pick") && !is_own(term) {
        path.introduce(term);
    } else {
        term.parts.iter().for_each(|part| introduce_outer(part, rules, path));
    }
}
