//! Words that go back on what has just been done: 无距离限制 after a use, and 改为 after any effect.

use sgs_runtime::vocabulary::{Base, Record};

use super::blocks::{Block, Opened};
use super::forms::truth;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term, UNLIMITED};
use crate::signatures::Signature;

impl Binder<'_> {
    pub(super) fn amendment(&mut self, phrase: &Phrase) -> Option<Bound> {
        let done = match phrase.view() {
            ("amend", arguments) => arguments.iter().try_for_each(|argument| self.amend(argument)),
            ("at_most", [most]) => self.cap_pick(phrase, most),
            ("or_all", []) => self.or_all(phrase),
            ("at_once", [body]) => self.at_once(body),
            ("counting", effects) => return Some(self.counting(phrase, effects)),
            ("instead", [body]) => self.instead(phrase, body),
            _ => return None,
        };
        Some(done.map(|()| truth(true, span_of(phrase))))
    }

    /// 同时: every choice is made before anything is done.
    fn at_once(&mut self, body: &Phrase) -> Bound<()> {
        let (depth, from) = (self.blocks.len(), self.blocks.last().map_or(0, |block| block.steps.len()));
        self.value(body)?;
        let is_closed = self.blocks.len() == depth;
        let Some(steps) = self.blocks.last_mut().and_then(|block| block.steps.get_mut(from..)).filter(|_| is_closed)
        else {
            return unbound(body);
        };
        let is_plain = |step: &Step| match step {
            Step::Pick { pick, .. } => !pick.contains(&|part| part.is("result")),
            _ => matches!(step, Step::Do(_)),
        };
        steps.sort_by_key(|step| !matches!(step, Step::Pick { .. }));
        if steps.iter().all(is_plain) { Ok(()) } else { unbound(body) }
    }

    /// The doer of the call whose `count` would be amended, if it is one of these.
    fn counting(&self, whole: &Phrase, effects: &[Phrase]) -> Bound {
        let call = self.amendable("count").filter(|(call, _)| effects.iter().any(|effect| effect.is(&call.head)));
        call.map_or_else(|| unbound(whole), |(call, _)| Ok(call.parts[0].clone()))
    }

    /// The latest call that takes an argument of this name, and its position.
    fn amendable(&self, label: &str) -> Option<(Term, usize)> {
        let steps = self.blocks.last().map_or(&[][..], |block| &block.steps);
        let start = steps.iter().rposition(|step| matches!(step, Step::Grant { .. })).unwrap_or(0);
        let unconditional = steps[start..].iter().rev().filter(|step| match step {
            Step::For { body, .. } | Step::Repeat { body, .. } => body.iter().all(is_flat),
            _ => is_flat(step),
        });
        let mut terms = unconditional.flat_map(Step::all_terms);
        let call = terms.find_map(|term| term.find(&|part| position(part, label).is_some()))?;
        Some((call.clone(), position(call, label)?))
    }

    /// Gives a labelled argument to the latest call that takes it. That has to be in the same block, or else the
    /// argument would escape a condition.
    fn amend(&mut self, argument: &Phrase) -> Bound<()> {
        let Some((call, at)) = self.amendable(argument.head.trim_end_matches(':')) else {
            return self.amend_if(argument);
        };
        let value = self.with("as_before", call.parts[at].clone(), |this| this.value(&argument.parts[0]))?;
        if value.ty.base != call.parts[at].ty.base || value.contains(&|part| *part == call) {
            return unbound(argument);
        }
        let mut parts = call.parts.to_vec();
        parts[at] = value;
        self.replace(&call, &call.with_parts(parts));
        Ok(())
    }

    /// 若…，此【杀】伤害+1 after the use: the test is part of the argument.
    fn amend_if(&mut self, argument: &Phrase) -> Bound<()> {
        let is_bare_branch = |block: &mut Block| matches!(block.opened, Opened::Then(_)) && block.steps.is_empty();
        let Some(branch) = self.blocks.pop_if(is_bare_branch) else { return unbound(argument) };
        let found = self.amendable(argument.head.trim_end_matches(':'));
        let (Opened::Then(test), Some((call, at))) = (branch.opened.clone(), found) else { return unbound(argument) };
        self.blocks.push(branch);
        let (old, span) = (call.parts[at].clone(), span_of(argument));
        let new = self.with("as_before", old.clone(), |this| this.value(&argument.parts[0]))?;
        // What is asked of the card that was made is known before it is used.
        let is_made_card = |part: &Term| part.is(".card") && part.parts[0].parts.first() == Some(&call);
        let said = test.clone();
        let test = test.rewritten(&|part| (is_made_card(part) && call.is("use")).then(|| call.parts[1].clone()));
        if !call.head.ends_with("use") || test.contains(&|part| *part == call || part.is("unread")) {
            return unbound(argument);
        }
        let mut parts = call.parts.to_vec();
        parts[at] = match (new.name(), old.name()) {
            // A use by a skill is not counted, and one by conversion is, so the default says nothing.
            (Some("true"), _) => test.clone().at(span),
            (Some("false"), _) => test.negated().at(span),
            _ => Term::new("if", vec![test.clone(), new, old.clone()], old.ty, span),
        };
        self.replace(&call, &call.with_parts(parts));
        self.mention("amended", said);
        Ok(())
    }

    /// （至多为X） after 任意张.
    fn cap_pick(&mut self, whole: &Phrase, most: &Phrase) -> Bound<()> {
        let steps = self.blocks.last().map_or(&[][..], |block| &block.steps);
        let is_open = |step: &&Step| matches!(step, Step::Pick { pick, .. } if pick.parts[3].int() == Some(UNLIMITED));
        let Some(Step::Pick { pick, .. }) = steps.iter().rev().take(3).find(is_open).cloned() else {
            return self.cap_marks(whole, most);
        };
        let most = self.value(most)?;
        if most.contains(&|part| (part.is("pick") || part.is("result")) && part.number >= pick.number) {
            return unbound(whole);
        }
        self.replace(&pick, &pick.with_parts([&pick.parts[..3], &[most]].concat()));
        Ok(())
    }

    /// （不足则全弃） goes without saying, but for what an offer opens with, which would otherwise have to be paid in full.
    fn or_all(&mut self, whole: &Phrase) -> Bound<()> {
        let steps: Vec<&Step> = self.blocks.iter().flat_map(|block| &block.steps).collect();
        let [Step::Pick { pick, .. }, Step::Do(_)] = steps[..] else { return Ok(()) };
        let (pick, span) = (pick.clone(), span_of(whole));
        if !pick.ty.list || pick.parts[2] != pick.parts[3] {
            return unbound(whole);
        }
        let held = Term::new("count", vec![pick.parts[1].clone()], Base::Int.one(), span);
        let count = Term::new("min", vec![pick.parts[2].clone(), held], Base::Int.one(), span);
        self.replace(&pick, &pick.with_parts([&pick.parts[..2], &[count.clone(), count]].concat()));
        Ok(())
    }

    /// （至多X枚） after marks are gained.
    fn cap_marks(&mut self, whole: &Phrase, most: &Phrase) -> Bound<()> {
        let most = self.value(most)?;
        match self.blocks.last_mut().and_then(|block| block.steps.last_mut()) {
            Some(Step::Set { target, sign: "+", value }) if target.is("mark") => {
                let room = Term::new("-", vec![most, target.clone()], value.ty, span_of(whole));
                *value = Term::new("min", vec![value.clone(), room], value.ty, span_of(whole));
                Ok(())
            }
            _ => unbound(whole),
        }
    }

    fn replace(&mut self, old: &Term, new: &Term) {
        let renew = |term: &Term| term.rewritten(&|part| (part == old).then(|| new.clone()));
        for step in self.blocks.iter_mut().flat_map(|block| &mut block.steps) {
            *step = step.mapped(&renew);
        }
        let remembered = self.mentions.iter_mut().map(|mention| &mut mention.term);
        for term in remembered.chain(self.settled.iter_mut().map(|(_, term)| term)) {
            *term = renew(term);
        }
    }

    /// `A，若…，改为B`, where both are the same effect: A is what happens otherwise.
    fn instead(&mut self, whole: &Phrase, body: &Phrase) -> Bound<()> {
        let depth = self.blocks.len();
        let [.., outer, branch] = &self.blocks[..] else { return unbound(whole) };
        let (Opened::Then(test), [], Some(usual)) = (&branch.opened, &branch.steps[..], outer.steps.last()) else {
            return unbound(whole);
        };
        let (test, usual) = (test.clone(), usual.clone());
        self.value(body)?;
        let replaces = match (&usual, self.blocks.last().and_then(|block| block.steps.last())) {
            (Step::Do(old), Some(Step::Do(new))) => {
                let needs_old = |term: &Term| term.contains(&|part| part == old);
                old.head == new.head
                    && !needs_old(&test)
                    && !needs_old(new)
                    && !old.contains(&|part| is_card_pick(part))
            }
            (Step::Set { target: old, .. }, Some(Step::Set { target: new, .. })) => old == new,
            _ => false,
        };
        if !replaces || self.blocks.len() != depth {
            return unbound(whole);
        }
        self.blocks[depth - 2].steps.pop();
        self.mentions.retain(|mention| !matches!(&usual, Step::Do(old) if mention.term.contains(&|part| part == old)));
        self.mentions.retain(|mention| &*mention.role != "count");
        self.close_to(depth - 1)?;
        self.open(Opened::Else, span_of(whole));
        self.step(usual);
        self.close_to(depth - 1)
    }
}

fn is_flat(step: &Step) -> bool {
    step.blocks().iter().all(|block| block.is_empty())
}

fn is_card_pick(term: &Term) -> bool {
    term.is("pick") && term.ty.base == Base::Card
}

fn position(call: &Term, label: &str) -> Option<usize> {
    let signature = Signature::named(call.view().0, None).filter(|_| call.own.is_none())?;
    signature.parameters.iter().position(|parameter| parameter.name == label).filter(|&at| at < call.parts.len())
}

/// What the text has said of a use, as a conversion says it. Absent if it has said nothing.
pub(super) fn rider_of(used: &Term) -> Option<Term> {
    // An argument that was left out has the place of the whole call.
    let said = |label: &str| Some(used.parts[position(used, label)?].clone()).filter(|value| value.span != used.span);
    let (yes, no) = (truth(true, used.span), truth(false, used.span));
    let defaults = [
        ("any_distance", no),
        ("counted", yes.clone()),
        ("bonus", Term::integer(0, used.span)),
        ("answerable", yes.clone()),
        ("cancellable", yes),
    ];
    let span = defaults.iter().find_map(|(label, _)| said(label))?.span;
    let arguments = defaults.into_iter().map(|(label, default)| said(label).unwrap_or(default));
    let request = Term::leaf("event", Base::Event(Record::Request).one(), span);
    Some(Term::new("rider", arguments.chain([request]).collect(), Base::Void.one(), span))
}
