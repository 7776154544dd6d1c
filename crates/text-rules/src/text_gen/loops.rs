//! Steps that are done more than once.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::effects::doer;
use super::steps::{Piece, closed};
use super::{Writer, Written, commas, plain};
use crate::rule_tree::{Step, Term};

impl Writer {
    pub(super) fn for_each(&mut self, item: &Term, list: &Term, body: &[Step], later: &[Step]) -> Written<Piece> {
        if let ([menu @ Step::Menu { options, .. }], ("range", [_, most])) = (body, list.view())
            && options.len() > 1
            && !Step::mention(body, &|part| part == item)
            && self.is_choice_of_several(menu)
        {
            let most = if most.is("min") && most.span == list.span { &most.parts[0] } else { most };
            return Ok((closed(self.menu(menu, Some(most))?, later), true));
        }
        let is_together = self.asides.iter().any(|aside| aside.is("together") && aside.span == list.span);
        // A short body names all of them where it names the first: 令这些角色各摸一张牌.
        let deeds = body.iter().filter(|step| !matches!(step, Step::Pick { .. })).count();
        let is_poll = self.answer_of(list).is_some();
        let is_led = matches!(body.first(), Some(Step::Do(call)) if doer(call) == Some(item));
        let is_plain = |step: &Step| {
            matches!(step, Step::Do(_) | Step::Pick { .. } | Step::Menu { .. })
                || matches!(step, Step::Set { target, .. } if target.is("mark"))
        };
        let is_short = deeds == 1 && body.iter().all(is_plain)
            || is_poll
            || is_led && !list.is("pick") && deeds == 2 && body.len() == 2;
        if is_short
            && !is_together
            && [Base::Player, Base::Card, Base::Skill, Base::Slot].contains(&item.ty.base)
            && Step::mention(body, &|part| part == item)
        {
            let said = self.steps(body)?;
            self.subject = self.subject.take().filter(|subject| subject != item);
            self.named.retain(|named| named != item);
            let is_open = matches!(body.last(), Some(Step::If { .. } | Step::Menu { .. }));
            return Ok(if is_open { (closed(said, later), !is_poll) } else { (said, true) });
        }
        let all = self.value(list)?;
        let lead = match item.ty.base {
            Base::Player if is_together => {
                text!("for each of {all}, who all choose at the same time", "对{all}执行（同时选择）"; all)
            }
            Base::Player => text!("for each of {all} in turn", "依次对{all}执行"; all),
            _ => text!("for each of {all} in turn", "对{all}逐一执行"; all),
        };
        self.named.push(item.clone());
        let piece = self.round(lead, body, later);
        self.named.retain(|named| named != item);
        piece
    }

    pub(super) fn repeat(&mut self, times: &Term, body: &[Step], later: &[Step]) -> Written<Piece> {
        let count = self.count(times)?;
        // One card at a time is so many in turn.
        if let [Step::Pick { pick, optional: false, .. }, Step::Do(call)] = body
            && pick.ty.base == Base::Card
            && pick.parts.iter().skip(2).all(|bound| bound.int() == Some(1))
            && call.parts.contains(pick)
        {
            let deed = self.deed(doer(call), call.span, |this| {
                let once = this.effect(call)?;
                let zh = once.zh.replacen("一张", &format!("{}张", count.zh), 1);
                Ok(Text { en: format!("{}, {} times over", once.en, count.en), zh: format!("依次{zh}") })
            })?;
            return Ok((deed, true));
        }
        self.round(text!("do this {count} times", "执行{count}次"; count), body, later)
    }

    pub(super) fn while_so(&mut self, test: &Term, body: &[Step], later: &[Step]) -> Written<Piece> {
        let lead = match test.is_idle() {
            true => plain("do this over and over", "重复以下流程"),
            false => {
                let end = self.condition(&test.negated())?;
                commas([plain("do this over and over", "重复以下流程"), text!("until {end}", "直到{end}"; end)])
            }
        };
        self.round(lead, body, later)
    }

    fn round(&mut self, lead: Text, body: &[Step], later: &[Step]) -> Written<Piece> {
        // The tree has one step for both, and only a `break` lets the later steps be done.
        if !later.is_empty()
            && self.asides.iter().any(|aside| aside.is("return"))
            && Step::any(body, &|step| matches!(step, Step::Stop))
        {
            return Err(self.span);
        }
        (self.subject, self.awaits_verb) = (None, false);
        self.loops += 1;
        let said = self.steps(body);
        self.loops -= 1;
        self.subject = None;
        // A body of several sentences needs its end marked.
        let said = said.map(|said| {
            if said.zh.contains('。') && !later.is_empty() { text!("({said})", "（{said}）"; said) } else { said }
        })?;
        Ok((closed(text!("{lead}: {said}", "{lead}：{said}"; lead, said), later), true))
    }
}
