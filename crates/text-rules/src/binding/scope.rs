//! What a stop between two clauses ends.

use sgs_diagnostic::Span;

use super::blocks::Opened;
use super::boundaries::{best, lead};
use super::{Binder, Bound, Doubt, TEXT};
use crate::grammar::Clause;
use crate::rule_tree::{Step, Term};

impl Binder<'_> {
    /// Closes the blocks that do not reach the next clause.
    pub(super) fn end_at_stop(&mut self, next: &Clause) -> Bound<()> {
        let (lead, words) = (lead(next), &self.source.text[next.range.clone()]);
        let is_condition = lead == "if" || lead == "?" && words.starts_with('若');
        let goes_on = words.starts_with("然后") || words.starts_with("最后");
        if next.stop == '。' || next.stop == '；' {
            (self.duration, self.causee) = (None, None);
        }
        if self.option_at_stop(next)?
            || ["else", "option", "so", "ends", "define", "nothing", "option_limit", "limit"].contains(&lead)
        {
            return Ok(());
        }
        let is_rule = |opened: &Opened| matches!(opened, Opened::Rule { .. });
        // The blocks that were opened before anything was done govern the whole rule.
        let governing = |from: usize| {
            let is_gate = |depth: &usize| {
                self.blocks[depth - 1].steps.is_empty()
                    && matches!(self.blocks[*depth].opened, Opened::Then(_) | Opened::May { .. })
            };
            from + 1 + (from + 1..self.blocks.len()).take_while(is_gate).count()
        };
        let floor =
            self.innermost(|opened| is_rule(opened) || matches!(opened, Opened::Option | Opened::Menu(_))).unwrap_or(0);
        let above = |wanted: &dyn Fn(&Opened) -> bool| self.innermost(wanted).filter(|&depth| depth > floor);
        let branch = above(&|opened| matches!(opened, Opened::Then(_) | Opened::Else));
        let is_empty = |depth: &usize| self.blocks[*depth..].iter().all(|block| block.steps.is_empty());
        let in_loop = (floor + 1..self.blocks.len()).find(|&depth| matches!(self.blocks[depth].opened, Opened::For(_)));
        let (all, inner_may) = (self.blocks.len(), above(&|opened| matches!(opened, Opened::May { .. })));
        let inner_may = inner_may.filter(|&depth| depth >= governing(floor));
        let refers_back = best(next).is_some_and(|phrase| phrase.has(&["recall"]));
        // The depth to go back to, and another that the words would also bear.
        let (usual, other) = match next.stop {
            _ if is_empty(&(all - 1)) && branch.is_none_or(|depth| is_empty(&depth)) && next.stop != '。' => {
                (all, None)
            }
            // One trigger that is left in wait comes after another, and not inside it.
            '；' if floor > 0 && is_rule(&self.blocks[floor].opened) && ["when", "later"].contains(&lead) => {
                (floor, None)
            }
            '。' if is_condition && branch.is_some_and(|depth| is_parallel(&self.blocks[depth].opened, self, next)) => {
                (branch.unwrap_or(all), None)
            }
            '。' if is_condition && refers_back && floor == 0 => (
                inner_may
                    .map_or(governing(0), |depth| depth + 1)
                    .min(branch.filter(|&depth| depth >= governing(0)).unwrap_or(all)),
                Some(all),
            ),
            '。' => (governing(0), Some(all)),
            '；' => (
                branch.filter(|&depth| is_condition || depth >= governing(floor)).unwrap_or(governing(floor)),
                Some(floor + 1),
            ),
            _ if let Some(depth) = in_loop
                && !(is_condition && branch.is_some_and(|branch| branch > depth)) =>
            {
                let stays =
                    branch.is_some_and(|branch| branch > depth) || lead == "goes_on" && !goes_on || is_condition;
                if stays { (all, Some(depth)) } else { (depth, Some(all)) }
            }
            _ if is_condition
                && let Some(depth) = branch.filter(|&depth| is_parallel(&self.blocks[depth].opened, self, next)) =>
            {
                (depth, Some(all))
            }
            _ if goes_on || is_condition => (
                all,
                branch
                    .filter(|&depth| depth >= governing(floor))
                    .max(inner_may)
                    .or_else(|| (floor > 1).then(|| floor - 1)),
            ),
            _ => (all, above(&|opened| matches!(opened, Opened::Lasting(_)))),
        };
        let depths: Vec<usize> = [usual].into_iter().chain(other.filter(|&other| other != usual)).collect();
        let governor = |&depth: &usize| {
            self.blocks[1..depth.clamp(1, all)].last().map_or(0..0, |block| super::range_of(block.span))
        };
        let way = self.fork(Doubt::Scope, &next.range, depths.iter().map(governor).collect());
        self.close_to(depths[way])?;
        if next.stop == '。' {
            (self.duration, self.subject) = (None, Term::player("self", Span::new(TEXT, next.range.clone())));
        }
        Ok(())
    }

    /// What follows 多摸两张牌，然后 comes once those cards have been drawn.
    pub(super) fn wait_for_drawing(&mut self, next: &Clause) -> Bound<()> {
        let last = self.blocks.last().and_then(|block| block.steps.last());
        let adds = matches!(last, Some(Step::Set { target, sign: "+", .. }) if target.is(".amount"));
        let (later, kind) = match (self.rule().timing().unwrap_or_default().to_string(), &self.rule().event) {
            (timing, Some(event)) if ["when drawing", "when dealt"].contains(&&*timing) => {
                (timing.replace("when", "after"), event.ty.base.names().0)
            }
            _ => return Ok(()),
        };
        if adds && self.words(next).starts_with("然后") && self.fork(Doubt::Form, &next.range, vec![0..0; 2]) == 0 {
            self.wait_for(kind, &later, &next.range)?;
        }
        Ok(())
    }

    /// In 其下回合开始时摸一张牌, the one whom the timing is about also does the verb.
    pub(super) fn take_subject_from(&mut self, timing: &Clause, next: &Clause) {
        let is_timing = ["when", "loosely", "later"].contains(&lead(timing)) && !self.words(timing).starts_with('当');
        let names_them = self.words(timing).contains('其') || self.words(timing).contains("角色");
        let is_granted = self.innermost(|opened| matches!(opened, Opened::Rule { .. })) > Some(0);
        if !is_timing || !names_them || lead(next) != "goes_on" || next.stop != ' ' && !is_granted {
            return;
        }
        let rule = self.rule();
        let Some(field) = rule.subject.clone() else { return };
        let named = rule.conditions.iter().find(|test| test.is("==") && test.parts[0] == field);
        let doer = named.map_or(field.clone(), |test| test.parts[1].clone());
        if next.stop == ' ' || self.fork(Doubt::Subject, &next.range, vec![super::range_of(doer.span), 0..0]) == 0 {
            self.subject = doer;
        }
    }
}

/// Whether a 若 asks the same question as one that is open, as 若为黑色 does after 若为红色.
fn is_parallel(open: &Opened, binder: &Binder, next: &Clause) -> bool {
    let (Opened::Then(earlier), Some(phrase)) = (open, best(next)) else { return false };
    let mut trial = binder.clone();
    let (Ok(_), Some(Opened::Then(test))) = (trial.value(phrase), trial.blocks.last().map(|block| &block.opened))
    else {
        return false;
    };
    let (earlier, test) = (earlier.signed().1, test.signed().1);
    let is_same_kind = match (&earlier.parts[..], &test.parts[..]) {
        ([_, one], [_, another]) => one.ty.base == another.ty.base,
        _ => earlier.head == test.head,
    };
    is_same_kind && earlier.parts.first() == test.parts.first()
}
