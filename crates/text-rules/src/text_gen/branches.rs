//! A test and what follows from each answer.

use sgs_diagnostic::{Text, text};

use super::conditions::goes_unsaid;
use super::steps::closed;
use super::{Writer, Written, commas, joined};
use crate::rule_tree::{Step, Term};

impl Writer {
    pub(super) fn branches(&mut self, test: &Term, then: &[Step], otherwise: &[Step], later: &[Step]) -> Written {
        let arm = |this: &mut Self, test: &Term, steps: &[Step]| {
            let condition = this.conditions(std::slice::from_ref(test))?;
            let (named, done) = (this.named.clone(), this.done.len());
            this.subject = None;
            // To fail ends the rule, which goes without saying.
            let steps = match steps {
                [fail @ .., Step::Stop] if matches!(fail, [.., Step::Do(call)] if call.is("refuse")) => fail,
                _ => steps,
            };
            let outcome = this.steps(steps)?;
            this.done.truncate(if later.is_empty() { done } else { usize::MAX });
            // Those whom one branch picks are unknown to the next.
            this.named.retain(|later| named.contains(later) || !later.is("pick"));
            Written::Ok(commas([condition, outcome]))
        };
        let is_in_chain = std::mem::take(&mut self.is_in_chain);
        let first = arm(self, test, then)?;
        // After a branch that has branches of its own, 否则 could belong to any of them.
        let is_simple =
            !Step::any(then, &|step| matches!(step, Step::If { .. } | Step::Require(_) | Step::Menu { .. }));
        let second = match otherwise {
            [] => Text::default(),
            [Step::If { test: next, .. }] if !goes_unsaid(next) && (is_simple || excludes(test, next)) => {
                (self.subject, self.is_in_chain) = (None, true);
                let rest = self.steps(otherwise)?;
                if excludes(test, next) { rest } else { text!("otherwise, {rest}", "否则{rest}"; rest) }
            }
            _ if is_simple && (test.is("or") || test.is("and") || is_in_chain) => {
                self.subject = None;
                self.steps(otherwise).map(|rest| text!("otherwise {rest}", "否则{rest}"; rest))?
            }
            _ => arm(self, &test.negated(), otherwise)?,
        };
        self.subject = None;
        let branches = joined([first, second], "; ", "；");
        let goes_on = matches!(later.first(), Some(Step::If { .. }))
            && otherwise.is_empty()
            && !branches.zh.contains(['；', '。']);
        Ok(if goes_on { text!("{branches}; ", "{branches}；"; branches) } else { closed(branches, later) })
    }
}

/// Whether the two cannot both hold, so that the second needs no 否则.
fn excludes(one: &Term, another: &Term) -> bool {
    match (one.view(), another.view()) {
        (("is" | "==", [it, a]), ("is" | "==", [same, b])) => {
            it == same && a != b && a.ty == b.ty && a.parts.is_empty() && b.parts.is_empty()
        }
        (("declined", _), ("declined", _)) => true,
        _ => false,
    }
}
