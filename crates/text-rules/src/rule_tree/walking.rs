//! Going through steps and rules, and making changed copies of them.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::{Rule, RuleKind, Step, Term};

impl Step {
    /// For words of a text that were not understood.
    pub fn hole(span: Span) -> Self {
        Step::Do(Term::leaf("todo", Base::Void.one(), span))
    }

    pub fn is_hole(&self) -> bool {
        matches!(self, Step::Do(call) if call.is("todo"))
    }

    /// The steps that it holds, but not those of granted rules.
    pub fn blocks(&self) -> Vec<&Vec<Step>> {
        match self {
            Step::Pick { otherwise: body, .. }
            | Step::For { body, .. }
            | Step::Repeat { body, .. }
            | Step::While { body, .. } => vec![body],
            Step::If { then, otherwise, .. } => vec![then, otherwise],
            Step::Menu { options, otherwise, .. } => {
                options.iter().map(|option| &option.steps).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Step>> {
        match self {
            Step::Pick { otherwise: body, .. }
            | Step::For { body, .. }
            | Step::Repeat { body, .. }
            | Step::While { body, .. } => vec![body],
            Step::If { then, otherwise, .. } => vec![then, otherwise],
            Step::Menu { options, otherwise, .. } => {
                options.iter_mut().map(|option| &mut option.steps).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The first of these steps, or of those that they hold, that is wanted.
    pub fn find<'s>(steps: &'s [Step], wanted: &dyn Fn(&Step) -> bool) -> Option<&'s Step> {
        let inside = |step: &'s Step| step.blocks().into_iter().find_map(|block| Step::find(block, wanted));
        steps.iter().find_map(|step| Some(step).filter(|step| wanted(step)).or_else(|| inside(step)))
    }

    /// Every value in it, at any depth and in the rules that it grants.
    pub fn all_terms(&self) -> Vec<&Term> {
        let mut terms = self.terms();
        terms.extend(self.blocks().into_iter().flatten().flat_map(Step::all_terms));
        if let Step::Grant { until, rules, .. } = self {
            terms.extend(until.as_deref().into_iter().chain(rules).flat_map(Rule::all_terms));
        }
        terms
    }

    /// With each of those values changed.
    pub fn mapped(&self, new: &dyn Fn(&Term) -> Term) -> Step {
        let mut step = self.clone();
        match &mut step {
            Step::Set { target: a, value: b, .. } | Step::For { item: a, list: b, .. } => (*a, *b) = (new(a), new(b)),
            Step::Do(term)
            | Step::Require(term)
            | Step::Pick { pick: term, .. }
            | Step::If { test: term, .. }
            | Step::While { test: term, .. }
            | Step::Repeat { times: term, .. }
            | Step::Menu { chooser: term, .. } => *term = new(term),
            Step::Grant { scope, until, rules } => {
                *scope = new(scope);
                until.as_deref_mut().into_iter().chain(rules).for_each(|rule| *rule = rule.mapped(new));
            }
            Step::Stop | Step::Again => {}
        }
        step.blocks_mut().into_iter().flatten().for_each(|inner| *inner = inner.mapped(new));
        step
    }
}

impl Rule {
    /// Those of its head.
    pub fn terms(&self) -> Vec<&Term> {
        let own = match &self.kind {
            RuleKind::Trigger { per: term, .. } | RuleKind::Reply { on: term, .. } => term.iter().collect(),
            RuleKind::Conversion { materials, names, .. } => materials.iter().chain([names]).collect(),
            RuleKind::Modifier { value, .. } | RuleKind::Has(value) => vec![value],
            RuleKind::Action | RuleKind::Prohibition { .. } | RuleKind::Part(_) => Vec::new(),
        };
        self.conditions.iter().chain(own).collect()
    }

    pub fn all_terms(&self) -> Vec<&Term> {
        self.terms().into_iter().chain(self.steps.iter().flat_map(Step::all_terms)).collect()
    }

    pub fn mapped(&self, new: &dyn Fn(&Term) -> Term) -> Rule {
        let mut rule = Rule { steps: self.steps.iter().map(|step| step.mapped(new)).collect(), ..self.clone() };
        let own = match &mut rule.kind {
            RuleKind::Trigger { per: term, .. } | RuleKind::Reply { on: term, .. } => term.iter_mut().collect(),
            RuleKind::Conversion { materials, names, .. } => materials.iter_mut().chain([names]).collect(),
            RuleKind::Modifier { value, .. } | RuleKind::Has(value) => vec![value],
            RuleKind::Action | RuleKind::Prohibition { .. } | RuleKind::Part(_) => Vec::new(),
        };
        rule.conditions.iter_mut().chain(own).for_each(|term| *term = new(term));
        rule
    }

    pub fn rewritten(&self, new: &dyn Fn(&Term) -> Option<Term>) -> Rule {
        self.mapped(&|term| term.rewritten(new))
    }

    /// Who invokes it.
    pub fn actor(&self) -> Term {
        let named = self.conditions.iter().find(|test| test.is("==") && test.parts[0].is("actor"));
        named.map_or_else(
            || Term::player(if self.shared { "actor" } else { "self" }, self.span),
            |test| test.parts[1].clone(),
        )
    }
}
