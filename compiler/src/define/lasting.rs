//! A `proc` that grants a lasting effect, itself or through another.
//!
//! A clause belongs to one skill, so such a `proc` is checked once for its mistakes, and again for each skill that
//! calls it.

use std::collections::{BTreeMap, BTreeSet};

use sgs_diagnostic::{Span, text};
use sgs_runtime::ids::{FunctionId, SkillId};

use super::Compiler;
use crate::check::Checker;
use crate::tree::Callee;

/// Functions are known by the index of their signature.
#[derive(Clone, Default)]
pub(crate) struct Lasting {
    pub procs: BTreeSet<usize>,
    /// For each `proc`, the calls of it from outside any skill, with the function that makes each.
    calls: BTreeMap<usize, Vec<(Option<usize>, Span)>>,
    copies: BTreeMap<(usize, SkillId), FunctionId>,
    unchecked: Vec<(usize, SkillId, FunctionId)>,
}

impl Compiler<'_> {
    pub fn nobody_to_own(&mut self, span: Span) {
        let message =
            text!("a lasting effect has to belong to a skill, card or mode", "持续效果必须属于某个技能、牌或模式");
        let help = text!(
            "Write it in the skill itself, or in a `proc` that the skill calls.",
            "请把它写在技能里，或写在技能调用的 `proc` 里。"
        );
        self.error("flow::misplaced", span, message, help);
    }

    pub fn note_call(&mut self, caller: Option<usize>, called: usize, span: Span) {
        self.lasting.calls.entry(called).or_default().push((caller, span));
    }

    /// Once every function is checked: whatever calls such a `proc` is one too.
    pub(super) fn find_lasting_procs(&mut self) {
        let Lasting { procs, calls, .. } = &mut self.lasting;
        let mut found: Vec<usize> = procs.iter().copied().collect();
        while let Some(called) = found.pop() {
            let callers = calls.get(&called).into_iter().flatten().filter_map(|&(caller, _)| caller);
            found.extend(callers.filter(|&caller| procs.insert(caller)));
        }
    }

    pub fn copy_for(&mut self, function: usize, skill: SkillId) -> Callee {
        let key = (function, skill);
        let id = self.lasting.copies.get(&key).copied().unwrap_or_else(|| {
            let signature = &self.signatures[function];
            let id = self.reserve_function(signature.name.value.clone(), signature.pack);
            self.lasting.copies.insert(key, id);
            self.lasting.unchecked.push((function, skill, id));
            self.callees.insert(Callee::Procedure(id), function);
            id
        });
        Callee::Procedure(id)
    }

    /// Has every copy of this function checked anew.
    pub(super) fn outdate_copies(&mut self, function: usize) {
        let Lasting { copies, unchecked, .. } = &mut self.lasting;
        let of_it = copies.iter().filter(|((original, _), _)| *original == function);
        unchecked.extend(of_it.map(|(&(_, skill), &id)| (function, skill, id)));
    }

    /// Last of all. What has been reported of the original is not reported again.
    pub(super) fn define_copies(&mut self) {
        let calls = self.lasting.procs.iter().filter_map(|called| self.lasting.calls.get(called)).flatten();
        let ownerless: BTreeSet<Span> = calls.filter(|(caller, _)| caller.is_none()).map(|&(_, span)| span).collect();
        ownerless.into_iter().for_each(|span| self.nobody_to_own(span));
        while let Some((function, skill, id)) = self.lasting.unchecked.pop() {
            if self.diagnostics.is_full() {
                return;
            }
            let (mentioned, offered) = (self.mentioned(), self.offered());
            let signature = self.signatures[function].clone();
            let (Some(source), Callee::Procedure(original)) = (signature.function(), signature.callee) else {
                continue;
            };
            let mut body = Checker::new(self, signature.pack, None).copy_of(&signature, source, skill);
            body.attributes = self.bodies[original].as_ref().and_then(|body| body.attributes.clone());
            self.bodies[id] = Some(body);
            self.withdraw_mentions(mentioned);
            self.withdraw_offers(offered);
        }
    }
}
