//! Which cards, conversions and actions would meet a request.

mod shortlist;

use std::sync::Arc;

use smallvec::SmallVec;

use crate::game::{Aiming, Answer, Cards, Game, Listener, Res};
use crate::ids::*;
use crate::program::{Clause, ClauseKind, Hook, Names};
use crate::value::{Card, Event, Face, List, Value, Word};
use crate::vocabulary::records::request;
use crate::vocabulary::{Query, Record, Timing};

/// What a request asks for, read once for all the cards that are tried.
pub(crate) struct Need {
    event: Event,
    player: Seat,
    wanted: List<NameId>,
    among: Seats,
    at_will: bool,
    to_use: bool,
    is_reply: bool,
    any_distance: bool,
    counted: bool,
}

/// What a conversion whose names never change was last found to make.
#[derive(Debug, Clone)]
pub(crate) struct SteadyNames {
    /// Its function, owner and actor.
    key: (FunctionId, Option<Seat>, Seat),
    names: Arc<[NameId]>,
}

impl Need {
    #[inline]
    pub(super) fn aiming(&self, card: Card) -> Aiming {
        Aiming { user: self.player, card, any_distance: self.any_distance, counted: self.counted }
    }
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn need(&self, event: Event) -> Need {
        let fields = self.heap.fields_of(Record::Request, event);
        Need {
            event,
            player: fields.get(request::PLAYER),
            wanted: fields.get(request::WANTED),
            among: fields.get(request::AMONG),
            at_will: fields.get(request::AT_WILL),
            to_use: fields.get(request::TO_USE),
            is_reply: fields.get(request::WINDOW).is_some(),
            any_distance: fields.get(request::ANY_DISTANCE),
            counted: fields.get(request::COUNTED),
        }
    }

    #[inline(always)]
    pub(crate) fn wants(&self, need: &Need, name: NameId) -> bool {
        let kinship = self.program.kinships[name];
        if need.at_will {
            return kinship.is_at_will;
        }
        self.heap.iter(need.wanted).any(|wanted| wanted == name || wanted == kinship.root)
    }

    /// Whether this fixed card would meet the request.
    pub(crate) fn accepts(&mut self, event: Event, card: Card) -> Res<bool> {
        let need = self.need(event);
        Ok(self.wants(&need, card.fixed_name()) && self.allows(&need, card)?)
    }

    /// The same, for a card whose name is wanted.
    #[inline(always)]
    fn allows(&mut self, need: &Need, card: Card) -> Res<bool> {
        if !need.to_use {
            return Ok(!self.forbids(Query::Play, [need.player.word(), card.word(), 0])?);
        }
        Ok(self.is_usable(need, card)? || self.is_recastable(need, card)?)
    }

    /// Whether the card would meet the request if it were used on this one target.
    pub(crate) fn accepts_on(&mut self, event: Event, card: Card, target: Seat) -> Res<bool> {
        let need = self.need(event);
        let need = Need { among: need.among.and(Seats::only(target)), ..need };
        let is_theirs = match self.reply_with(event, card)? {
            Some((_, answered)) => answered == Some(target),
            None => self.kind_of(card).targets.is_some(),
        };
        Ok(need.to_use && is_theirs && self.wants(&need, card.fixed_name()) && self.is_usable(&need, card)?)
    }

    /// Whether a card with nothing behind it could meet the request.
    pub(crate) fn accepts_any_name(&mut self, event: Event) -> Res<bool> {
        let wanted = self.heap.get(event, request::WANTED);
        for index in 0..wanted.len {
            if self.accepts(event, Card::named(self.heap.item(wanted, index).unwrap_or_default()))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub(super) fn is_usable(&mut self, need: &Need, card: Card) -> Res<bool> {
        if self.forbids(Query::Use, [need.player.word(), card.word(), 0])? {
            return Ok(false);
        }
        if need.is_reply {
            return Ok(match self.reply_with(need.event, card)? {
                Some((_, Some(target))) => {
                    !self.forbids(Query::Target, [target.word(), card.word(), need.player.word()])?
                }
                reply => reply.is_some(),
            });
        }
        if self.kind_of(card).targets.is_none() {
            // A card such as 闪 can be asked for by name, and is never what "use a card" means.
            return Ok(need.wanted.len == 1 && !need.at_will);
        }
        self.has_targets(need.aiming(card), need.among)
    }

    #[inline(always)]
    pub(super) fn is_recastable(&mut self, need: &Need, card: Card) -> Res<bool> {
        let might_be = self.kind_of(card).recastable || self.listeners.any(Hook::Query(Query::Recastable));
        Ok(need.at_will && might_be && self.allows_recasting(need, card)?)
    }

    #[inline(never)]
    fn allows_recasting(&mut self, need: &Need, card: Card) -> Res<bool> {
        let program = self.program;
        let recasts = |clause: ClauseId| program.clauses[clause].recasts;
        Ok(self.heap.get(need.event, request::CONVERSION).is_none_or(recasts)
            && self.modified(Query::Recastable, [need.player.word(), card.word(), 0], self.kind_of(card).recastable)?
            && !self.materials(card).is_empty()
            && !self.is_only_as_hand(need.player, card)?)
    }

    /// Every card, conversion and action that would meet the request.
    pub(crate) fn ways_to_meet(&mut self, event: Event) -> Res<Vec<Answer>> {
        let mut answers = Vec::new();
        self.find_ways_to_meet(event, &mut answers).map(|()| answers)
    }

    pub(super) fn find_ways_to_meet(&mut self, event: Event, answers: &mut Vec<Answer>) -> Res<()> {
        let need = self.need(event);
        let player = need.player;
        if self.alters_faces(player) || !self.spent.is_empty() {
            self.add_cards(&need, self.board.players[player].hand.clone(), answers)?;
        } else {
            self.add_plain_hand(&need, answers)?;
        }
        if self.is_asked(Query::AsHand, [player.word(), 0, 0]) {
            let cards = self.cards_as_hand(player)?;
            self.add_cards(&need, cards, answers)?;
        }
        self.add_skills(&need, answers)
    }

    #[inline(always)]
    fn add_skills(&mut self, need: &Need, answers: &mut Vec<Answer>) -> Res<()> {
        if self.listeners.subjects(Hook::Conversion).has(need.player) {
            self.add_conversions(need, answers)?;
        }
        if need.at_will && self.listeners.subjects(Hook::Action).has(need.player) {
            self.add_actions(need.player, answers)?;
        }
        if need.at_will && !need.wanted.is_empty() {
            self.add_suppliers(need, answers)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add_actions(&mut self, player: Seat, answers: &mut Vec<Answer>) -> Res<()> {
        for index in self.listeners.range(Hook::Action) {
            if !self.listeners[index].focus.subjects().has(player) {
                continue;
            }
            let listener = self.listeners[index];
            if self.is_open_to(&listener, player)? && self.probe_clause(&listener, player, [0; 3])? {
                answers.push(Answer::Skill { clause: listener.clause, owner: listener.owner });
            }
        }
        Ok(())
    }

    /// The players for whom some trigger might supply a card.
    #[inline(always)]
    pub(crate) fn needs_heard(&self) -> Seats {
        let subjects = |timing| self.listeners.subjects(Hook::Timing(timing));
        subjects(Timing::Needing).or(subjects(Timing::NeedingToUse))
    }

    /// In the play phase, `when needing_to_use` is about every name that could be used now.
    pub(super) fn want_whatever_is_usable(&mut self, event: Event) -> Res<()> {
        let (need, mut usable) = (self.need(event), Vec::new());
        if self.listeners.subjects(Hook::Timing(Timing::NeedingToUse)).has(need.player) {
            for name in self.heap.items(self.names) {
                if self.accepts(event, Card::named(name))? {
                    usable.push(name);
                }
            }
            let usable = self.heap.list(usable);
            self.heap.set(event, request::WANTED, usable);
        }
        Ok(())
    }

    fn add_suppliers(&mut self, need: &Need, answers: &mut Vec<Answer>) -> Res<()> {
        let barred = self.heap.get(need.event, request::BARRED);
        for index in self.listeners.range(Hook::Timing(Timing::NeedingToUse)) {
            let listener = self.listeners[index];
            let answer = Answer::Skill { clause: listener.clause, owner: listener.owner };
            if matches!(self.program.clauses[listener.clause].kind, ClauseKind::Trigger { .. })
                && listener.focus.covers_subject(Some(need.player))
                && !answers.contains(&answer)
                && !self.heap.iter(barred).any(|failed| failed == listener.clause)
                && self.is_open_to(&listener, need.player)?
                && self.probe_clause(&listener, need.player, [need.event.word(), 0, 0])?
            {
                answers.push(answer);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn add_cards(&mut self, need: &Need, cards: Cards, answers: &mut Vec<Answer>) -> Res<()> {
        let keeps_names = !self.listeners.any(Hook::Query(Query::Name)) && !self.is_watched();
        for &id in &cards {
            if keeps_names && !self.wants(need, self.zone_name(id)) {
                continue;
            }
            let face = self.live_face(id)?;
            if self.wants(need, face.name) && !self.spent.contains(&id) && self.allows_spending(need, id, face)? {
                answers.push(Answer::Card(id));
            }
        }
        Ok(())
    }

    /// The same for a hand that looks as it is printed, and of which nothing is spent. Names are sifted first, with no code.
    #[inline(always)]
    fn add_plain_hand(&mut self, need: &Need, answers: &mut Vec<Answer>) -> Res<()> {
        let (start, hand, kinships) = (answers.len(), &self.board.players[need.player].hand, &self.program.kinships);
        let named = hand.iter().map(|&id| (id, self.zone_name(id)));
        let mut offer = |(id, _): (CardId, NameId)| answers.push(Answer::Card(id));
        match self.heap.item(need.wanted, 0) {
            _ if need.at_will => named.filter(|&(_, name)| kinships[name].is_at_will).for_each(&mut offer),
            Some(wanted) if need.wanted.len == 1 => {
                named.filter(|&(_, name)| name == wanted || kinships[name].root == wanted).for_each(&mut offer)
            }
            _ => named.filter(|&(_, name)| self.wants(need, name)).for_each(&mut offer),
        }
        if !need.to_use && !self.is_asked(Query::Play, [need.player.word(), 0, 0]) {
            return Ok(());
        }
        let mut kept = start;
        for index in start..answers.len() {
            if let Answer::Card(id) = answers[index]
                && self.allows_spending(need, id, self.plain_face(id))?
            {
                answers[kept] = Answer::Card(id);
                kept += 1;
            }
        }
        answers.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn plain_face(&self, id: CardId) -> Face {
        Face { name: self.zone_name(id), ..self.board.cards[id].printed }
    }

    /// A card is judged as if it had already left the hand (principle 8).
    #[inline(always)]
    fn allows_spending(&mut self, need: &Need, id: CardId, face: Face) -> Res<bool> {
        let card = Card::fixed(face, Some(id), face.name != self.board.cards[id].printed.name);
        self.spent.push(id);
        let is_allowed = self.allows(need, card)?;
        self.spent.pop();
        Ok(is_allowed)
    }

    #[inline(never)]
    fn add_conversions(&mut self, need: &Need, answers: &mut Vec<Answer>) -> Res<()> {
        let (event, player, first) = (need.event, need.player, answers.len());
        let barred = self.heap.get(event, request::BARRED);
        for index in self.listeners.range(Hook::Conversion) {
            if !self.listeners[index].focus.subjects().has(player) {
                continue;
            }
            let listener = self.listeners[index];
            let Listener { clause, owner, .. } = listener;
            let ClauseKind::Conversion(names) = self.program.clauses[clause].kind else { continue };
            if matches!(names, Names::One(name) if !self.wants(need, name))
                || !self.is_open_to(&listener, player)?
                || self.heap.iter(barred).any(|failed| failed == clause)
            {
                continue;
            }
            let names = self.names_made(&listener, names, event)?;
            // Then no choice of cards can help, and the search is spared.
            let Clause { recasts, has_rider, .. } = self.program.clauses[clause];
            let is_limited = need.to_use && need.counted && !need.is_reply && !recasts && !has_rider;
            self.heap.set(event, request::CONVERSION, Some(clause));
            for &name in &names {
                let answer = Answer::Convert { clause, owner, name };
                if self.wants(need, name)
                    && !(is_limited && self.is_used_up(player, Card::named(name)))
                    && !answers[first..].contains(&answer)
                    && self.probe_clause(&listener, player, [event.word(), name.word(), 0])?
                {
                    answers.push(answer);
                }
            }
            self.heap.set(event, request::CONVERSION, None);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn names_made(
        &mut self,
        listener: &Listener,
        names: Names,
        event: Event,
    ) -> Res<SmallVec<[NameId; 32]>> {
        let function = match names {
            Names::One(name) => return Ok(SmallVec::from_slice(&[name])),
            Names::Computed(function) => function,
        };
        let (mark, player) = (self.heap.len(), self.heap.get(event, request::PLAYER));
        let key = (function, listener.owner, player);
        if let Some(known) = self.scratch.steady_names.as_ref().filter(|known| known.key == key) {
            return Ok(SmallVec::from_slice(&known.names));
        }
        let names = self.evaluate(function, listener.arguments(Some(player), [event.word(), 0, 0]))?;
        let names: SmallVec<_> = self.heap.iter(names.map_or(List::EMPTY, List::<NameId>::from_word)).collect();
        self.heap.truncate(mark);
        if self.program.concerns[listener.clause].has_steady_names {
            self.scratch.steady_names = Some(SteadyNames { key, names: names[..].into() });
        }
        Ok(names)
    }

    #[inline(always)]
    pub(super) fn is_open_to(&mut self, listener: &Listener, player: Seat) -> Res<bool> {
        Ok(self.actors(listener).has(player) && self.works(listener)? && self.within_limits(listener, player)?)
    }

    #[inline]
    pub(super) fn probe_clause(&mut self, listener: &Listener, player: Seat, rest: [Word; 3]) -> Res<bool> {
        Ok(self.probe_for(listener, Some(player), rest)?.is_some())
    }
}
