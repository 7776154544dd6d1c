//! Conditions that answer one another: 若…；若…, and 否则.

use std::ops::Range;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::Opened;
use super::{Binder, Bound, Doubt, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term, mirrored};

impl Binder<'_> {
    /// What came of a card, as in 若此【杀】造成伤害, is known only when it has resolved, so the rest waits for that.
    pub(super) fn condition(&mut self, test: &Phrase) -> Bound {
        let failure = match self.attempt(|this| this.test(test)) {
            Err(failure) if test.has(&["timing_is"]) => failure,
            bound => return bound,
        };
        self.wait_for("use", "after using", &test.range).and_then(|()| self.test(test)).map_err(|_| failure)
    }

    /// The number that a 若 is about, for a 若为偶数 that answers it.
    pub(super) fn note_gauge(&mut self, test: &Term) {
        if let ([gauge, bound], true) = (&test.parts[..], mirrored(test.view().0).is_some())
            && gauge.ty.base == Base::Int
        {
            self.mention("gauge", if gauge.is("%") { &gauge.parts[0] } else { gauge }.clone());
            self.mention("bound", bound.clone());
        }
    }

    /// Leaves the rest until a later timing of the nearest event of a kind.
    pub(super) fn wait_for(&mut self, kind: &str, timing: &str, words: &Range<usize>) -> Bound<()> {
        let node = |head: &str, parts: Vec<Phrase>| Phrase::new(head, parts, words.clone());
        let word = |head: &str| node(head, Vec::new());
        let is_same = node("==", vec![word("event"), word("earlier")]);
        let later = node("later", vec![word("earlier"), node("on", vec![word(&format!("\"{timing}")), is_same])]);
        self.value(&node("with", vec![word("earlier"), node("event", vec![word(kind)]), later]))?;
        Ok(())
    }

    pub(super) fn otherwise(&mut self, phrase: &Phrase) -> Bound<()> {
        let floor = self.innermost(|opened| matches!(opened, Opened::Rule { .. } | Opened::Option)).unwrap_or(0);
        let expects = |opened: &Opened| matches!(opened, Opened::Then(_) | Opened::May { is_demand: true, .. });
        let found = self.innermost(expects).filter(|&depth| depth > floor);
        if found.is_none() {
            self.make_a_demand(phrase);
        }
        // After 你可以令其…, it is theirs to refuse, and not the offer, that a 否则 would be about.
        let offer = self.innermost(|opened| matches!(opened, Opened::May { .. })).filter(|&depth| depth > floor);
        let is_theirs = |&depth: &usize| match (&self.blocks[depth].opened, &self.causee) {
            (Opened::May { chooser, .. }, Some(causee)) => chooser == causee,
            _ => true,
        };
        let found = found.or(offer.filter(is_theirs));
        let Some(depth) = found else { return self.after_unread_condition(phrase) };
        let demanded = match &mut self.blocks[depth].opened {
            Opened::May { chooser, is_demand } => {
                *is_demand = false;
                Some(chooser.clone())
            }
            _ => None,
        };
        self.open_else(depth, demanded, span_of(phrase))
    }

    /// Of the block at a depth. `demanded` is the one who has refused an offer, and is now the subject.
    pub(super) fn open_else(&mut self, depth: usize, demanded: Option<Term>, span: Span) -> Bound<()> {
        self.close_to(depth)?;
        self.open(Opened::Else, span);
        if let Some(demanded) = demanded {
            self.speak_of(&demanded);
            (self.subject, self.causee) = (demanded, None);
        }
        Ok(())
    }

    /// In 令其…，否则, what they were made to do is something that they can refuse.
    fn make_a_demand(&mut self, phrase: &Phrase) {
        let (Some(causee), Some(block)) = (self.causee.clone(), self.blocks.last_mut()) else { return };
        let is_theirs = |step: &Step| match step {
            Step::Pick { pick: term, .. } | Step::Do(term) => term.parts.first() == Some(&causee),
            _ => false,
        };
        let Some(start) = block.steps.iter().position(is_theirs).filter(|_| !causee.ty.list) else { return };
        let demanded = block.steps.split_off(start);
        self.open(Opened::May { chooser: causee, is_demand: true }, span_of(phrase));
        demanded.into_iter().for_each(|step| self.step(step));
    }

    /// The 若 or 除非 that a 否则 answers may be in a hole.
    fn after_unread_condition(&mut self, phrase: &Phrase) -> Bound<()> {
        if !self.is_past_hole {
            return unbound(phrase);
        }
        let test = Term::leaf("unread", Base::Bool.one(), span_of(phrase)).numbered(self.next_serial());
        self.open(Opened::Then(test), span_of(phrase));
        Ok(())
    }

    /// A 若 that rules out the ones just before it is their `else`, so that what they do cannot make it hold.
    pub(super) fn branch(&mut self, test: Term, then: Vec<Step>) {
        let earlier = self.blocks.last().and_then(|block| block.steps.last()).map(open_tests).unwrap_or_default();
        let is_opposite = earlier.last().is_some_and(|last| are_opposite(last, &test));
        let follows = !earlier.is_empty() && earlier.iter().all(|known| are_exclusive(known, &test));
        let is_chained =
            follows && (is_opposite || self.fork(Doubt::Form, &super::range_of(test.span), vec![0..0; 2]) == 0);
        let step = Step::If { test, then: then.clone(), otherwise: Vec::new() };
        match self.last_else().filter(|_| is_chained) {
            Some(otherwise) if is_opposite => *otherwise = then,
            Some(otherwise) => otherwise.push(step),
            None => self.step(step),
        }
    }

    /// Where the `else` of the last step goes.
    pub(super) fn last_else(&mut self) -> Option<&mut Vec<Step>> {
        fn of(step: &mut Step) -> Option<&mut Vec<Step>> {
            let (Step::If { otherwise, .. } | Step::Menu { otherwise, .. }) = step else { return None };
            match otherwise.len() {
                0 => Some(otherwise),
                1 => of(&mut otherwise[0]),
                _ => None,
            }
        }
        of(self.blocks.last_mut()?.steps.last_mut()?)
    }
}

/// Those of a chain of `else if` that has no last `else`.
fn open_tests(step: &Step) -> Vec<Term> {
    let Step::If { test, otherwise, .. } = step else { return Vec::new() };
    match &otherwise[..] {
        [] => vec![test.clone()],
        [next] if let later @ [_, ..] = &open_tests(next)[..] => [std::slice::from_ref(test), later].concat(),
        _ => Vec::new(),
    }
}

/// Each filter has an item of its own, even where two say the same.
fn are_opposite(one: &Term, another: &Term) -> bool {
    fn unnumbered(term: &Term) -> Term {
        let plain = term.with_parts(term.parts.iter().map(unnumbered).collect());
        if ["item", "any", "where", "map", "most", "least"].contains(&term.view().0) {
            plain.numbered(0)
        } else {
            plain
        }
    }
    unnumbered(&one.negated()) == unnumbered(another)
}

fn are_exclusive(one: &Term, another: &Term) -> bool {
    match (one.view(), another.view()) {
        _ if are_opposite(one, another) => true,
        (("is", [a, x]), ("is", [b, y])) => {
            let has_one = [Base::Suit, Base::Colour, Base::Class, Base::Kingdom].contains(&x.ty.base);
            a == b && x != y && x.constant && y.constant && x.ty.base == y.ty.base && has_one
        }
        ((first @ ("<" | "==" | ">"), these), (second @ ("<" | "==" | ">"), those)) => {
            first != second && these == those
        }
        _ => false,
    }
}
