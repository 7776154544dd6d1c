//! The prelude's later words, spelled out by their own bodies.
//!
//! A text or its code may use the one word or the long form that it stands for, so both are compared in the long form.
//! The words of the first release are the vocabulary that they are spelled in.

use std::cell::RefCell;
use std::collections::HashMap;

use sgs_diagnostic::Span;
use sgs_runtime::ids::FunctionId;
use sgs_runtime::vocabulary::Base;

use super::{Reader, Rule, RuleKind, Step, Term};

/// Their bodies are machinery that no author would write in their place.
const WHOLE_WORDS: [&str; 12] = [
    "draw_bottom",
    "effective_targets",
    "recover_to",
    "move_table_card",
    "exchange",
    "exchange_any",
    "contest_each",
    "joint_contest",
    "discarded_thus",
    "drawn_thus",
    "gained_thus",
    "moves_thus",
];

/// Each skill that calls one has a copy of it, and only a copy holds its rules.
const LASTING_WORDS: [&str; 3] = ["endow", "treat_as", "ignore_equipment"];

impl Reader<'_> {
    pub(super) fn in_longhand(&mut self, rule: &Rule) -> Rule {
        let steps = self.longhand_steps(&rule.steps, &mut Vec::new());
        let this = RefCell::new(self);
        Rule { steps, ..rule.clone() }.mapped(&|term| this.borrow_mut().longhand_value(term))
    }

    fn definition(&self, call: &Term) -> Option<FunctionId> {
        let name = call.view().0;
        call.builtin().filter(|_| !sgs_prelude::released::has_name(name) && !WHOLE_WORDS.contains(&name))?;
        let mut defined = self.program.functions.entries().filter(|(id, function)| {
            function.name == name && sgs_runtime::ids::Id::index(function.pack) == 0 && self.bodies[*id].is_some()
        });
        if LASTING_WORDS.contains(&name) {
            return defined.nth(1).map(|(id, _)| id);
        }
        defined.next().map(|(id, _)| id).filter(|_| defined.next().is_none())
    }

    /// Absent if its body needs a word that only the prelude has.
    fn body(&mut self, call: &Term) -> Option<(Vec<Step>, Term)> {
        let (function, before) = (self.definition(call)?, self.serial);
        self.locals = HashMap::new();
        let (steps, value) = self.apart(|this| this.in_place(function, call.parts.to_vec(), call.ty, call.span));
        let is_private = |term: &Term| {
            term.contains(&|part| {
                part.head.starts_with('_') || part.is("var") || part.is("?") && part.ty.base != Base::Void
            })
        };
        let is_given = |part: &Term| call.contains(&|given| given == part && given.span == part.span);
        // A conflict points at the call, and not into the prelude.
        fn placed(term: &Term, call: &Term, is_given: &dyn Fn(&Term) -> bool) -> Term {
            if is_given(term) {
                term.clone()
            } else {
                term.with_parts(term.parts.iter().map(|part| placed(part, call, is_given)).collect()).at(call.span)
            }
        }
        let is_public = !steps.iter().flat_map(Step::all_terms).chain([&value]).any(is_private);
        self.serial = if is_public { self.serial } else { before };
        let at_call = |term: &Term| placed(term, call, &is_given);
        let steps = steps.iter().map(|step| as_called(step.mapped(&at_call), call.span));
        is_public.then(|| (steps.collect(), at_call(&value)))
    }

    fn longhand_value(&mut self, term: &Term) -> Term {
        let term = term.with_parts(term.parts.iter().map(|part| self.longhand_value(part)).collect());
        let is_pure = term.builtin().is_some_and(|builtin| builtin.is_pure());
        // Picks are told apart by their numbers, so the same value has to come out the same each time.
        let serial = std::mem::replace(&mut self.serial, i32::MAX / 2 + 100 * term.size() as i32);
        let (calls_left, body) = (self.calls_left, Some(&term).filter(|_| is_pure).and_then(|call| self.body(call)));
        (self.serial, self.calls_left) = (serial, calls_left);
        // A word may only wrap a primitive of the same name.
        let body = body.filter(|(_, value)| !value.contains(&|part| part.head == term.head));
        body.map_or(term, |(_, value)| self.longhand_value(&value))
    }

    /// `results` gathers what the calls that are spelled out came to.
    fn longhand_steps(&mut self, steps: &[Step], results: &mut Vec<(Term, Term)>) -> Vec<Step> {
        let mut long = Vec::new();
        for step in steps {
            let result = |part: &Term| {
                results
                    .iter()
                    .find(|(call, _)| part.is("result") && part.parts[0] == *call)
                    .map(|(_, value)| value.clone())
            };
            let mut step = step.mapped(&|term| term.rewritten(&result));
            if let Step::Do(call) = &step
                && let Some((steps, value)) = self.body(call)
            {
                results.push((call.clone(), value));
                long.extend(self.longhand_steps(&steps, results));
                continue;
            }
            step.blocks_mut().into_iter().for_each(|block| *block = self.longhand_steps(block, results));
            if let Step::Grant { rules, .. } = &mut step {
                rules.iter_mut().for_each(|rule| rule.steps = self.longhand_steps(&rule.steps, results));
            }
            long.push(step);
        }
        long
    }
}

/// A word's granted rules, placed at its call, without those that the call's switches turn off.
fn as_called(mut step: Step, span: Span) -> Step {
    let Step::Grant { rules, .. } = &mut step else { return step };
    let is_false = |test: &Term| test.name() == Some("false") || test.negated().name() == Some("true");
    for rule in rules.iter_mut() {
        (rule.span, rule.event) = (span, rule.event.take().map(|event| event.at(span)));
        rule.steps.retain_mut(|step| {
            let Step::Set { target, sign, value } = step else { return true };
            if let Some(never) = value.split("and").into_iter().find(is_false) {
                *value = never;
            }
            if *sign == "=" { target != value } else { value.int() != Some(0) }
        });
    }
    rules.retain(|rule| {
        let does_nothing = matches!(rule.kind, RuleKind::Trigger { .. }) && rule.steps.is_empty();
        !does_nothing && !rule.conditions.iter().any(is_false)
    });
    step
}
