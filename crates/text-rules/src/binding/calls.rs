//! Calls of built-ins and of authors' procedures, with their arguments typed and their defaults filled in.

use sgs_runtime::vocabulary::{Base, Type};

use super::forms::{as_list, single};
use super::referents::Mention;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term};
use crate::signatures::{Parameter, Signature};

impl Binder<'_> {
    pub(super) fn call(&mut self, phrase: &Phrase) -> Bound {
        let (span, depth) = (span_of(phrase), self.blocks.len());
        if let ("own", [function, labelled @ ..]) = phrase.view() {
            return self.own_call(function, labelled);
        } else if phrase.is("skip") && self.is_anothers_turn() {
            return unbound(phrase);
        }
        // In 其未对其他角色使用过牌, they are other than the one who did it.
        if let (("others", []), Some(doer)) = (phrase.view(), self.bound("doer").filter(|doer| !doer.ty.list)) {
            return Ok(Term::new("others", vec![doer], Base::Player.many(), span));
        }
        if phrase.is("others")
            && phrase.parts.is_empty()
            && let Some(doer) = self.other_than_whom(phrase)
        {
            return Ok(Term::new("others", vec![doer], Base::Player.many(), span));
        }
        let is_labelled = |part: &Phrase| part.head.ends_with(':');
        let first = phrase.parts.first().filter(|part| !is_labelled(part)).map(|part| self.value(part)).transpose()?;
        if let Some(("result", [contest])) = first.as_ref().map(Term::view)
            && contest.is("contest")
            && phrase.is("rival")
        {
            return Ok(contest.parts[1].clone());
        } else if let Some(field) = first.as_ref().and_then(|event| super::events::field_of(event, &phrase.head, span))
        {
            return Ok(field);
        } else if let (head @ ("empty" | "count"), Some(("concat", [a, b]))) =
            (&*phrase.head, first.as_ref().map(Term::view))
            && a.ty.base != b.ty.base
        {
            // Uses and plays cannot be in one list.
            let (ty, operator) = if head == "empty" { (Base::Bool.one(), "and") } else { (Base::Int.one(), "+") };
            return Ok(Term::new(
                operator,
                [a, b].map(|list| Term::new(head, vec![list.clone()], ty, span)).into(),
                ty,
                span,
            ));
        } else if let ("sum", Some(numbers)) = (&*phrase.head, &first) {
            return Ok(Term::new("total", vec![numbers.clone()], Base::Int.one(), span));
        }
        let Some(signature) = Signature::named(&phrase.head, first.as_ref().map(|first| first.ty.base)) else {
            return unbound(phrase);
        };
        let is_effect = !signature.builtin.is_pure();
        if is_effect && (self.is_describing || self.bound("it").is_some()) {
            return unbound(phrase);
        }
        let mut given: Vec<Option<Term>> = vec![None; signature.parameters.len()];
        for (index, part) in phrase.parts.iter().enumerate() {
            let named = |name| signature.parameters.iter().position(|parameter| parameter.name == name);
            let (position, part) = match part.head.strip_suffix(':') {
                Some(name) => (named(name), &part.parts[0]),
                None => (Some(index).filter(|&index| index < given.len()), part),
            };
            let Some(position) = position else { return unbound(phrase) };
            if !part.is_nothing() {
                let value = first.clone().filter(|_| index == 0).map_or_else(|| self.argument(phrase, part), Ok)?;
                given[position] = Some(self.suited(value, &signature.parameters[position], part)?);
            }
        }
        let mut arguments = Vec::new();
        for (parameter, value) in signature.parameters.iter().zip(given) {
            arguments.push(match (value, parameter.default, parameter.ty.base) {
                (Some(value), ..) => value,
                (_, None | Some("event"), base @ (Base::Event(_) | Base::AnyEvent)) => self.event_of(base, phrase)?,
                (_, Some(default), _) => self.written(default, phrase)?,
                (_, None, _) => return unbound(phrase),
            });
        }
        if is_effect {
            self.keep_amount(&mut arguments, phrase);
        }
        if phrase.is("ask_use") {
            self.leave_aim_open(&mut arguments);
        }
        let ty = match (signature.result, arguments.first()) {
            (ty @ Type { base: Base::Generic, .. }, Some(list)) => Type { base: list.ty.base, ..ty },
            (ty, _) => ty,
        };
        let call = Term::new(signature.name(), arguments, ty, span);
        if !is_effect {
            return Ok(call);
        } else if call.is("prevent") && !self.can_prevent() || self.is_on_themselves(&call, phrase) {
            return unbound(phrase);
        }
        let result = self.effect(call.clone());
        self.tell_of(&call, &result);
        self.close_loops(depth)?;
        Ok(result)
    }

    /// In what another does, 其他角色 are more often other than they are than other than the skill's owner.
    fn other_than_whom(&mut self, others: &Phrase) -> Option<Term> {
        let doer = self.bound("who").filter(|who| !who.ty.list && !who.is("self") && !who.is("unread"))?;
        let before = self.source.text[..others.range.start].rsplit(['，', '。', '；', '：']).next()?;
        // With 另一名 they are other than both.
        let is_plain = !before.contains(['另', '所', '每']) && (doer.span.end as usize) <= others.range.start;
        (is_plain && self.fork(super::Doubt::Form, &others.range, vec![0..0; 2]) == 0).then_some(doer)
    }

    /// In 令其失去1点体力或对其造成1点伤害, it is not they who deal it.
    fn is_on_themselves(&self, call: &Term, phrase: &Phrase) -> bool {
        let words = self.source.text.get(phrase.range.clone()).unwrap_or_default();
        call.is("damage") && call.parts[0] == call.parts[1] && !call.parts[0].is("self") && words.starts_with("对其")
    }

    /// A later 等量 means the number as it was, and the effect may change what it was worked out from.
    fn keep_amount(&mut self, arguments: &mut [Term], call: &Phrase) {
        let later = self.source.text.get(call.range.end..).unwrap_or_default().split('。').next().unwrap_or_default();
        let is_changing = |amount: &&mut Term| {
            let is_state = |part: &Term| ["hp", "lost_hp", "max_hp", "armour", "hand", "mark"].contains(&part.view().0);
            amount.ty == Base::Int.one() && !amount.is("let") && !amount.is("pick") && amount.contains(&is_state)
        };
        let is_asked_for = ["等量", "倍"].iter().any(|words| later.contains(words))
            || ["失去的体力", "减少的体力", "减的体力", "回复的体力"]
                .iter()
                .any(|words| self.source.text.contains(words));
        if let Some(amount) = arguments.iter_mut().find(is_changing).filter(|_| is_asked_for) {
            *amount = Term::new("let", vec![amount.clone()], amount.ty, amount.span).numbered(self.next_serial());
        }
    }

    /// One who is asked for a card picks its target as they use it, so the request is given all who would do.
    fn leave_aim_open(&mut self, arguments: &mut [Term]) {
        let [user, _, aim, ..] = arguments else { return };
        let is_aim = |step: &mut Step| matches!(step, Step::Pick { pick, .. } if pick == aim && !pick.ty.list && pick.parts[0] == *user);
        if self.blocks.last_mut().and_then(|block| block.steps.pop_if(is_aim)).is_some() {
            self.mentions.retain(|mention| mention.term != *aim);
            *aim = aim.parts[1].clone();
        }
    }

    /// In 交给你一张手牌并获得此牌, 此牌 is not the card that has just been given.
    fn argument(&mut self, call: &Phrase, argument: &Phrase) -> Bound {
        match self.blocks.last().and_then(|block| block.steps.last()) {
            Some(Step::Do(last)) if call.is("gain") && last.is("give") && argument.is("recall") => {
                self.with("avoided", last.parts[1].clone(), |this| this.value(argument))
            }
            _ => self.value(argument),
        }
    }

    /// Whether the rule is about a phase that may not be that of the verb's subject.
    fn is_anothers_turn(&mut self) -> bool {
        let (doer, rule) = (self.bound("who").unwrap_or_else(|| self.subject.clone()), &*self.rule());
        let is_in_phase = rule.timing().is_some_and(|timing| timing.ends_with("_phase"));
        let Some(player) = rule.subject.as_ref().filter(|_| is_in_phase) else { return false };
        let equates = |test: &Term| test.is("==") && test.parts.contains(player) && test.parts.contains(&doer);
        *player != doer && !rule.conditions.iter().any(equates)
    }

    fn own_call(&mut self, function: &Phrase, labelled: &[Phrase]) -> Bound {
        let index: usize = function.head.parse().map_err(|_| super::Unbound("own".into()))?;
        let (own, pack) = (self.source.functions.get(index), self.source.pack);
        if own.is_some_and(|own| own.name.starts_with('_') && Some(own.pack) != pack) {
            return Err(super::Unbound("own".into()));
        }
        let mut arguments = std::collections::BTreeMap::new();
        for part in labelled {
            arguments.insert(part.head.trim_end_matches(':').parse().unwrap_or(0), self.value(&part.parts[0])?);
        }
        if !arguments.keys().copied().eq(0..arguments.len()) {
            return unbound(function);
        }
        let mut call = Term::new("proc", arguments.into_values().collect(), Base::Void.one(), span_of(function))
            .numbered(index as i32);
        call.own = self.source.bodies.get(index).and_then(|body| body.as_ref()?.attributes.clone());
        Ok(self.effect(call))
    }

    fn suited(&mut self, value: Term, parameter: &Parameter, phrase: &Phrase) -> Bound {
        let wanted = parameter.ty;
        let value = if wanted.list { as_list(value) } else { value };
        let is_of_type = match (wanted.base, value.ty.base) {
            (Base::Generic, _) | (_, Base::Unknown) | (Base::Card, Base::Name) | (Base::AnyEvent, Base::Event(_)) => {
                true
            }
            (wanted, base) => wanted == base,
        };
        match value {
            _ if !is_of_type || value.is("described") => unbound(phrase),
            _ if wanted.list || !value.ty.list => Ok(value),
            _ if wanted.base == Base::Player => self.each_of(value, phrase),
            _ => single(value).map_or_else(|| unbound(phrase), Ok),
        }
    }

    /// Makes it a step, and gives its result.
    pub(super) fn effect(&mut self, call: Term) -> Term {
        let number = self.next_serial();
        let call = if call.own.is_some() { call } else { call.numbered(number) };
        self.step(Step::Do(call.clone()));
        Term::new("result", vec![call.clone()], call.ty, call.span).numbered(number)
    }

    /// What later words can refer to: its cards, how many, and its result under the effect's name.
    fn tell_of(&mut self, call: &Term, result: &Term) {
        let handled = call.parts.iter().find(|part| part.ty.base == Base::Card);
        // Cards that were named by where they lay are no longer there.
        let is_fixed =
            |cards: &&Term| !cards.ty.list || cards.is("pick") || cards.is("result") || result.ty.base != Base::Card;
        let made = Some(result).filter(|result| result.ty.base == Base::Card);
        let used = super::events::field_of(result, "card", call.span).filter(|_| call.head.contains("use"));
        let cards = handled.filter(is_fixed).filter(|_| used.is_none()).or(made).or(used.as_ref()).cloned();
        // After 视为使用之, 此牌 is still the real one.
        let cards = cards.filter(|_| used.is_none() || !call.parts[1].is("name"));
        let amount = call
            .parts
            .iter()
            .find(|part| part.ty == Base::Int.one() && cards.as_ref().is_none_or(|cards| cards.is("result")));
        // These are given the number to reach, and not how far it is.
        let is_level = ["draw_up_to", "discard_down_to", "adjust_hand", "recover_to"].contains(&call.view().0);
        if is_level {
            self.mentions.retain(|mention| &*mention.role != "count");
        }
        let amount = amount.filter(|_| !is_level);
        let count = |cards: &Term| Term::new("count", vec![cards.clone()], Base::Int.one(), cards.span);
        if let Some(count) = amount.cloned().or_else(|| cards.as_ref().filter(|cards| cards.ty.list).map(count)) {
            self.mention("count", count);
        }
        self.mention(
            &call.head,
            cards.clone().filter(|_| used.is_none() && made.is_some()).unwrap_or_else(|| result.clone()),
        );
        let doer = call.parts.first().filter(|doer| doer.ty.base == Base::Player).cloned();
        if let Some(doer) = doer.or_else(|| self.bound("who").filter(|_| call.is("show"))) {
            self.mentions.push(Mention { role: format!("{}_by", call.head).into(), term: doer, is_implied: true });
        }
        if let ("give", [_, _, receiver]) | ("gain", [receiver, ..]) = call.view() {
            self.mention("receiver", receiver.clone());
        }
        if ["discard", "gain", "give", "put_top", "put_bottom", "recast"].contains(&call.view().0) {
            let pool = handled.map(|cards| if cards.is("pick") { &cards.parts[1] } else { cards }.unfiltered().0);
            let zone = pool.filter(|pool| ["hand", "cards", "equipped", "all_cards", "field"].contains(&pool.view().0));
            let owner = zone.and_then(|zone| zone.parts.first());
            // The skill's owner would be called 你, so their own cards leave the words to whoever lost some before.
            let is_own = owner.is_some_and(|owner| owner.is("self"));
            self.mentions.retain(|mention| is_own || &*mention.role != "stripped");
            if let Some(owner) = owner.filter(|_| !is_own) {
                self.mentions.push(Mention { role: "stripped".into(), term: owner.clone(), is_implied: true });
            }
        }
        if let Some(cards) = cards {
            self.mention("card", cards);
        }
    }
}
