//! Several characters where a verb takes one.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Block, Opened};
use super::finishing::about_any;
use super::{Binder, Bound, Unbound, range_of};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term};

impl Binder<'_> {
    pub(super) fn open_loop(&mut self, list: Term) -> Term {
        let is_same = |block: &Block| match &block.opened {
            Opened::For(item) if item.parts[0] == list => Some(item.clone()),
            _ => None,
        };
        if let Some(item) = self.blocks.iter().find_map(is_same) {
            return item;
        }
        self.speak_of(&list);
        let item = Term::new("each", vec![list.clone()], list.ty.base.one(), list.span).numbered(self.serial + 1);
        self.open(Opened::For(item.clone()), list.span);
        self.serial += 1;
        self.speak_of(&item);
        item
    }

    /// Those above a depth, unless a choice that is still open stands in them.
    pub(super) fn close_loops(&mut self, depth: usize) -> Bound<()> {
        while self.blocks.len() > depth && matches!(self.blocks.last(), Some(Block { opened: Opened::For(_), .. })) {
            self.close_to(self.blocks.len() - 1)?;
        }
        Ok(())
    }

    pub(super) fn end_loop(&mut self, item: Term, body: Vec<Step>, span: Span) -> Bound<()> {
        if self.means_one_of_them(&item, &body) {
            return Err(Unbound("each".into()));
        }
        self.tell_of_loop(&body, span);
        match body.iter().map(|step| for_all(step, &item)).collect::<Option<Vec<Step>>>() {
            Some(grants) if !grants.is_empty() => grants.into_iter().for_each(|grant| self.step(grant)),
            _ => {
                let list = self.kept_for_later(item.parts[0].clone());
                self.step(Step::For { list, item, body });
            }
        }
        Ok(())
    }

    /// 这些角色 are those who fitted the description before the loop changed them.
    fn kept_for_later(&mut self, list: Term) -> Term {
        let onwards = self.source.text.get(list.span.end as usize..).unwrap_or_default();
        let is_meant_again = ["这些角色", "他们", "其中一名"].iter().any(|words| onwards.contains(words));
        if list.ty.base != Base::Player || !["where", "most", "least"].contains(&list.view().0) || !is_meant_again {
            return list;
        }
        let kept = Term::new("let", vec![list.clone()], list.ty, list.span).numbered(self.next_serial());
        for mention in self.mentions.iter_mut().filter(|mention| mention.term == list) {
            mention.term = kept.clone();
        }
        kept
    }

    /// With no 各 or 所有, 交给其他角色两张牌 and 弃置其他角色的一张牌 are not done to each of them.
    fn means_one_of_them(&self, item: &Term, steps: &[Step]) -> bool {
        let is_anyone = item.parts[0].is("others") || item.parts[0].is("players");
        let is_crowd = ["others", "players"].contains(&item.parts[0].unfiltered().0.view().0);
        let is_done_to_them = |step: &Step| match step {
            Step::Do(call) if call.is("give") && call.parts[2] == *item => true,
            Step::Do(call) if call.parts.first() == Some(item) => false,
            Step::Do(call) => {
                let takes_theirs =
                    |part: &Term| part.is("pick") && part.ty.base == Base::Card && part.contains(&|part| part == item);
                is_anyone && call.contains(&|part| part == item) || is_crowd && call.parts.iter().any(takes_theirs)
            }
            _ => false,
        };
        let Some(at) = Step::find(steps, &is_done_to_them).and_then(Step::span) else { return false };
        let sentence = self.source.text[..at.end as usize].rsplit(['。', '；']).next().unwrap_or_default();
        !sentence.contains(['各', '每', '依', '分', '所', '全', '均'])
    }

    /// The cards that a loop has moved are known afterwards only as those moved 以此法.
    fn tell_of_loop(&mut self, steps: &[Step], span: Span) {
        self.mentions.retain(|mention| &*mention.role != "count" || mention.term.int().is_none());
        for (effect, cards) in
            [("discard", "discarded_thus"), ("gain", "gained_thus"), ("give", "gained_thus"), ("draw", "drawn_thus")]
        {
            let does = Step::any(steps, &|step| matches!(step, Step::Do(call) if call.is(effect)));
            if does && let Ok(cards) = self.value(&Phrase::new(cards, Vec::new(), range_of(span))) {
                self.mention(effect, cards.clone());
                self.mention("count", Term::new("count", vec![cards.clone()], Base::Int.one(), span));
                self.mention("card", cards);
            }
        }
    }
}

/// What is granted about each of the others is one rule about any of them.
fn for_all(step: &Step, item: &Term) -> Option<Step> {
    let (Step::Grant { scope, until, rules }, list) = (step, &item.parts[0]) else { return None };
    let mut ends = until.iter().flat_map(|rule| rule.all_terms()).chain([scope]);
    let is_shared = !ends.any(|term| term.contains(&|part| part == item));
    // Each of them would have a limit of their own.
    if !is_shared || !(list.is("others") || list.is("players")) || rules.iter().any(|rule| !rule.limits.is_empty()) {
        return None;
    }
    let rules = rules.iter().map(|rule| about_any(rule.clone(), item, list)).collect::<Option<_>>()?;
    Some(Step::Grant { scope: scope.clone(), until: until.clone(), rules })
}
