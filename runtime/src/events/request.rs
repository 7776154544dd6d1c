//! Asking a player for a card: the free choice of the play phase, an answer that a card demands, or a reply.
//!
//! All three go the same way: which card or skill, then its targets, then the use or play itself.

use super::Step::{Cleanup, Do};
use super::{Destination, Flow, Procedure, Step, clearing};
use crate::game::{Aiming, Answer, Game, Listener, Prompt, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::records::{phase, play, request, using};
use crate::vocabulary::{Period, Query, Reason, Record, Timing, Zone};
use crate::why::Moment;

pub(super) const REQUEST: &[Step] = &[
    Do(announce_need),
    Do(choose_card),
    Do(retry_failed_conversion),
    Do(aim),
    Do(carry_out),
    Do(draw_for_recast),
    Cleanup,
    Do(close),
];

pub(super) const AIM: &[Step] = &[Do(choose_targets)];

/// A card that replies at a timing, and has not been found closed to all.
#[derive(Clone, Copy)]
pub(crate) struct Reply {
    pub card: NameId,
    pub function: FunctionId,
    /// Those of whom it is wanted, if they are asked at all.
    pub suppliers: Seats,
}

impl Game<'_> {
    #[inline]
    pub(crate) fn start_request(&mut self, player: Seat, to_use: bool) -> Event {
        let event = self.new_request(player, to_use);
        self.start(Procedure::Request, event);
        event
    }

    #[inline(always)]
    pub(crate) fn new_request(&mut self, player: Seat, to_use: bool) -> Event {
        let fields = [request::PLAYER.is(player), request::TO_USE.is(to_use), request::AMONG.is(Seats::ALL)];
        self.heap.create(Record::Request, fields)
    }

    /// Asks `seat` for any of the cards that reply at this timing, if they might have one.
    #[inline(never)]
    pub(crate) fn offer_replies(
        &mut self,
        replies: &[Reply],
        timing: Timing,
        window: Event,
        seat: Seat,
    ) -> Res<Option<Event>> {
        let start = self.heap.len();
        for &Reply { card, function, .. } in replies.iter().filter(|reply| reply.suppliers.has(seat)) {
            if self.program.functions[function].impersonal
                || self.probe(function, [seat.word(), seat.word(), 0, window.word(), 0, 0])?.is_some()
            {
                self.heap.push(card.word());
            }
        }
        let wanted = self.heap.list_from(start);
        if wanted.is_empty() {
            return Ok(None);
        }
        let against = (self.heap.record(window) == Record::Targeting).then_some(window);
        if !self.may_answer(seat, against)?
            || timing == Timing::Answering && self.is_barred(Query::Cancel, seat, window)?
        {
            return Ok(None);
        }
        let event = self.start_request(seat, true);
        self.heap.set(event, request::WANTED, wanted);
        self.heap.set(event, request::AGAINST, against);
        self.heap.set(event, request::WINDOW, Some(window));
        self.heap.set(event, request::WINDOW_TIMING, timing as i32);
        Ok(Some(event))
    }

    /// Gives the reply's target, which may be none, if the reply is open to `seat`.
    #[inline(always)]
    pub(super) fn probe_reply(
        &mut self,
        clause: ClauseId,
        timing: Timing,
        window: Event,
        seat: Seat,
    ) -> Res<Option<Word>> {
        let clause = &self.program.clauses[clause];
        if clause.focus.is_some()
            && timing.info().subject.map(|field| self.heap.raw(window, field)) != Some(seat.word())
        {
            return Ok(None);
        }
        self.probe(clause.function, [seat.word(), seat.word(), 0, window.word(), 0, 0])
    }

    /// The clause by which a card replies to a request's window, and its target.
    #[inline(always)]
    pub(super) fn reply_with(&mut self, event: Event, card: Card) -> Res<Option<(ClauseId, Option<Seat>)>> {
        let Some(window) = self.heap.get(event, request::WINDOW) else { return Ok(None) };
        self.reply_at(window, event, card)
    }

    #[inline(never)]
    fn reply_at(&mut self, window: Event, event: Event, card: Card) -> Res<Option<(ClauseId, Option<Seat>)>> {
        let Some(&timing) = Timing::ALL.get(self.heap.get(event, request::WINDOW_TIMING) as usize) else {
            return Ok(None);
        };
        for &clause in &self.kind_of(card).replies {
            if self.program.clauses[clause].hook == Hook::Timing(timing)
                && let Some(target) = self.probe_reply(clause, timing, window, self.heap.get(event, request::PLAYER))?
            {
                return Ok(Some((clause, Value::from_word(target))));
            }
        }
        Ok(None)
    }

    /// Starts the action or conversion that an answer names.
    fn invoke_answer(&mut self, event: Event, clause: ClauseId, owner: Option<Seat>, name: NameId) -> Res<()> {
        let player = self.heap.get(event, request::PLAYER);
        let hook = self.program.clauses[clause].hook;
        let is_named = |listener: &Listener| (listener.clause, listener.owner) == (clause, owner);
        // The answer was offered, so only a clause that was granted twice leaves any doubt.
        let is_certain = self.listeners.at(hook).iter().filter(|listener| is_named(listener)).count() == 1;
        for index in self.listeners.range(hook) {
            let listener = self.listeners[index];
            if is_named(&listener)
                && (is_certain
                    || self.is_open_to(&listener, player)?
                        && self.probe_clause(&listener, player, [event.word(), name.word(), 0])?)
            {
                self.rely_for(&listener, Some(player), [event.word(), name.word(), 0])?;
                self.invoke(&listener, player, Some(event), name);
                break;
            }
        }
        Ok(())
    }

    /// Asks for the targets of the request's card, unless it has them or needs none.
    pub(crate) fn start_aiming(&mut self, event: Event) -> Res<()> {
        if self.needs_aiming(event)? {
            self.start(Procedure::Aim, event);
        }
        Ok(())
    }

    /// A reply is given its target here.
    #[inline(always)]
    fn needs_aiming(&mut self, event: Event) -> Res<bool> {
        let asking = self.heap.fields_of(Record::Request, event);
        let aimed = !asking.get(request::TARGETS).is_empty() || asking.get(request::RECAST);
        let Some(card) = asking.get(request::CARD) else { return Ok(false) };
        if aimed || !asking.get(request::TO_USE) {
            return Ok(false);
        }
        let Some((_, target)) = self.reply_with(event, card)? else { return Ok(true) };
        let targets = self.heap.list(target);
        self.heap.set(event, request::TARGETS, targets);
        Ok(false)
    }

    /// Meets a request with a card that a skill provides, unless that card is not allowed.
    pub(crate) fn supply(&mut self, event: Event, card: Card) -> Res<()> {
        let card = self.fix(card)?;
        let skill = self.context().skill;
        let accepted = self.accepts(event, card)?;
        self.heap.set(event, request::CARD, accepted.then_some(card));
        self.heap.set(event, request::SKILL, skill.filter(|_| accepted));
        Ok(())
    }
}

/// The timing of needing a card happens only if such a card could be used or played at all.
#[inline(always)]
fn announce_need(game: &mut Game, event: Event) -> Res<Flow> {
    let player = game.heap.get(event, request::PLAYER);
    let against = game.heap.get(event, request::AGAINST);
    if !game.board.is_alive(player) || against.is_some() && !game.may_answer(player, against)? {
        return Ok(Flow::Stop);
    }
    if game.needs_heard().has(player) { announce_heard_need(game, event, player) } else { Ok(Flow::Idle) }
}

#[inline(never)]
fn announce_heard_need(game: &mut Game, event: Event, player: Seat) -> Res<Flow> {
    if game.heap.get(event, request::AT_WILL) {
        return game.want_whatever_is_usable(event).map(|()| Flow::Next);
    }
    let is_heard = |name| game.supplied_with(Seats::only(player), name).has(player);
    let is_needed = game.heap.get(event, request::CARD).is_none()
        && game.heap.iter(game.heap.get(event, request::WANTED)).any(is_heard)
        && game.accepts_any_name(event)?;
    game.raise_if(is_needed, Timing::Needing, event)?;
    game.raise_if(is_needed && game.heap.get(event, request::TO_USE), Timing::NeedingToUse, event)
}

fn choose_card(game: &mut Game, event: Event) -> Res<Flow> {
    let asking = game.heap.fields_of(Record::Request, event);
    let (player, at_will) = (asking.get(request::PLAYER), asking.get(request::AT_WILL));
    if game.answer.is_none() {
        if !game.board.is_alive(player) {
            return Ok(Flow::Stop);
        } else if asking.get(request::CARD).is_some() {
            return Ok(Flow::Next);
        } else if ask_for_card(game, event, player, at_will)? && !game.answer_at_once()? {
            return Ok(Flow::Again);
        }
    }
    match game.answer.take().unwrap_or(Answer::Pass) {
        Answer::Card(id) => {
            let card = game.fix_live(id)?;
            game.heap.set(event, request::CARD, Some(card));
            game.spent.push(id);
            Ok(Flow::Next)
        }
        Answer::Convert { clause, owner, name } => {
            game.heap.set(event, request::CONVERSION, Some(clause));
            game.invoke_answer(event, clause, owner, name).map(|()| Flow::Next)
        }
        // A trigger that supplies a card goes the way of a conversion.
        Answer::Skill { clause, owner } if game.program.clauses[clause].hook != Hook::Action => {
            game.heap.set(event, request::CONVERSION, Some(clause));
            game.invoke_answer(event, clause, owner, NameId(0)).map(|()| Flow::Next)
        }
        Answer::Skill { clause, owner } => game.invoke_answer(event, clause, owner, NameId(0)).map(|()| Flow::Stop),
        _ => {
            if at_will {
                game.heap.set(game.period(Period::Phase), phase::ENDED, true);
            }
            Ok(Flow::Stop)
        }
    }
}

/// False if there is nothing to ask.
#[inline(always)]
fn ask_for_card(game: &mut Game, event: Event, player: Seat, at_will: bool) -> Res<bool> {
    game.drop_stale_riders(event);
    game.refresh_standing_views()?;
    game.begin_relying(player)?;
    game.inquire(|| Moment::Requested(event));
    let mut answers = std::mem::take(&mut game.question.answers);
    answers.clear();
    match &game.scratch.autoplayer {
        Some(bot) if at_will => game.shortlist_ways(event, bot.lot, &mut answers)?,
        _ => game.find_ways_to_meet(event, &mut answers)?,
    }
    // A script has to be able to stop at a play phase in which there is nothing to do.
    let stops_anyway =
        if at_will { game.script.is_some() || game.discretion.is_some() } else { game.has_secrets_to_keep(player) };
    let is_asked = !answers.is_empty() || stops_anyway;
    if is_asked {
        let asking = game.heap.fields_of(Record::Request, event);
        let (prompt, source) = match game.heap.item(asking.get(request::WANTED), 0).filter(|_| !at_will) {
            None => (Prompt::Act, None),
            Some(wanted) => (Prompt::Card { wanted, to_use: asking.get(request::TO_USE) }, asking.get(request::ASKER)),
        };
        if !asking.get(request::FORCED) || answers.is_empty() {
            answers.push(Answer::Pass);
        }
        game.begin_question(player, prompt, source);
    }
    game.question.answers = answers;
    Ok(is_asked)
}

/// A conversion that fails gives the question back. It is not offered again unless it cost a card.
#[inline(always)]
fn retry_failed_conversion(game: &mut Game, event: Event) -> Res<Flow> {
    let (Some(clause), None) = (game.heap.get(event, request::CONVERSION), game.heap.get(event, request::CARD)) else {
        return Ok(Flow::Idle);
    };
    if !game.heap.get(event, request::SPENT_CARDS) {
        let barred = game.heap.appended(game.heap.get(event, request::BARRED), clause);
        game.heap.set(event, request::BARRED, barred);
    }
    game.heap.set(event, request::CONVERSION, None);
    game.heap.set(event, request::SKILL, None);
    game.heap.set(event, request::TARGETS, List::EMPTY);
    game.heap.set(event, request::RECAST, false);
    Ok(Flow::Back)
}

#[inline(always)]
fn aim(game: &mut Game, event: Event) -> Res<Flow> {
    if game.needs_aiming(event)? {
        game.begin_now(Procedure::Aim, event)?;
    }
    Ok(Flow::Next)
}

fn choose_targets(game: &mut Game, event: Event) -> Res<Flow> {
    loop {
        let flow = choose_next_target(game, event)?;
        if !game.waiting || !game.answer_at_once()? {
            return Ok(flow);
        }
    }
}

#[inline(never)]
fn choose_next_target(game: &mut Game, event: Event) -> Res<Flow> {
    let (asking, need) = (game.heap.fields_of(Record::Request, event), game.need(event));
    let Some(card) = asking.get(request::CARD) else { return Ok(Flow::Next) };
    let (aiming, mut picked) = (need.aiming(card), asking.get(request::TARGETS));
    game.begin_relying(aiming.user)?;
    let count = game.kind_of(card).targets.and_then(|targets| targets.count);
    let answer = game.answer.take();
    match answer {
        Some(Answer::Seat(seat)) => picked = game.heap.appended(picked, seat),
        Some(Answer::Recast) => game.heap.set(event, request::RECAST, true),
        _ => {}
    }
    game.heap.set(event, request::TARGETS, picked);
    let recast = answer.is_none() && game.is_recastable(&need, card)?;
    let usable = !recast || game.is_usable(&need, card)?;
    let Some((min, max)) = count else {
        if !recast && answer != Some(Answer::Recast) {
            return aim_without_choice(game, event, aiming, answer);
        }
        return Ok(if recast { ask_for_target(game, aiming, Seats::NONE, usable, true) } else { Flow::Next });
    };
    let max = game.most_targets(aiming.user, card, (min, max))?;
    if matches!(answer, Some(Answer::Done | Answer::Recast)) || picked.len as i32 >= max {
        return Ok(Flow::Next);
    }
    let among = if picked.is_empty() { game.heap.get(event, request::AMONG) } else { Seats::ALL };
    let legal = if usable { game.legal_targets(aiming)?.and(among) } else { Seats::NONE };
    let open = game.heap.iter(picked).fold(legal, Seats::without);
    if open.is_empty() && !recast {
        return Ok(Flow::Next);
    }
    let flow = ask_for_target(game, aiming, open, picked.len as i32 >= min, recast);
    // Nothing more is to be asked after the last target.
    if picked.len as i32 + 1 >= max && !recast && game.answer_at_once()? {
        if let Some(Answer::Seat(seat)) = game.answer.take() {
            picked = game.heap.appended(picked, seat);
            game.heap.set(event, request::TARGETS, picked);
        }
        return Ok(Flow::Next);
    }
    Ok(flow)
}

/// The card takes everyone who qualifies. A skill may then let its user add more.
fn aim_without_choice(game: &mut Game, event: Event, aiming: Aiming, answer: Option<Answer>) -> Res<Flow> {
    let (everyone, mut targets) = (game.legal_targets(aiming)?, game.heap.get(event, request::TARGETS));
    if targets.is_empty() {
        targets = game.heap.list(game.board.in_order(everyone));
        game.heap.set(event, request::TARGETS, targets);
    } else if answer == Some(Answer::Done) {
        return Ok(Flow::Next);
    }
    if targets.is_empty() || targets.len as i32 - everyone.count() >= game.more_targets(aiming.user, aiming.card)? {
        return Ok(Flow::Next);
    }
    let mut open = Seats::NONE;
    for seat in game.board.in_order(game.heap.iter(targets).fold(game.board.alive, Seats::without)) {
        if game.can_target(aiming, seat)? {
            open = open.with(seat);
        }
    }
    Ok(if open.is_empty() { Flow::Next } else { ask_for_target(game, aiming, open, true, false) })
}

fn ask_for_target(game: &mut Game, aiming: Aiming, open: Seats, may_stop: bool, recast: bool) -> Flow {
    let card = aiming.card.fixed_name();
    game.begin_question(aiming.user, Prompt::Target { card }, Some(game.program.names[card].skill));
    game.question.continuing = true;
    game.offer_seats(open);
    if may_stop {
        game.offer(Answer::Done);
    }
    if recast {
        game.offer(Answer::Recast);
    }
    Flow::Again
}

#[inline(always)]
fn carry_out(game: &mut Game, event: Event) -> Res<Flow> {
    game.spent.clear();
    if game.reliance.is_some() && game.reveal_for_card(event)? {
        return Ok(Flow::Again);
    }
    let asking = game.heap.fields_of(Record::Request, event);
    let (player, skill, against) =
        (asking.get(request::PLAYER), asking.get(request::SKILL), asking.get(request::AGAINST));
    let Some(card) = asking.get(request::CARD).filter(|_| game.is_present(player, event)) else {
        return Ok(Flow::Stop);
    };
    if asking.get(request::RECAST) {
        if let Some(skill) = skill {
            game.tell(Fact::Recast { seat: player, card, skill });
        }
        game.move_cards(&game.materials(card), Destination::zone(Zone::Discard), Reason::Recast, Some(player))?;
        return Ok(Flow::Next);
    }
    if asking.get(request::TO_USE) {
        if asking.get(request::WINDOW).is_none() && !asking.get(request::AT_WILL) {
            game.turn_into_rescue(event, card)?;
        }
        let (reply, targets) = (game.reply_with(event, card)?, game.heap.get(event, request::TARGETS));
        if targets.is_empty() && reply.is_none() && game.kind_of(card).targets.is_some() {
            return Ok(Flow::Stop);
        }
        let asking = game.heap.fields_of(Record::Request, event);
        let more = [
            using::SKILL.is(skill),
            using::AGAINST.is(against),
            using::ASKER.is(asking.get(request::ASKER)),
            using::COUNTED.is(asking.get(request::COUNTED)),
            using::REPLY.is(reply.map(|(clause, _)| clause)),
            using::WINDOW.is(asking.get(request::WINDOW)),
        ];
        let used = game.new_use(player, card, targets, more);
        game.apply_riders(event, used);
        game.heap.set(event, request::RESULT, Some(used));
        return game.begin_now(Procedure::Use, used).map(|()| Flow::Stop);
    }
    let played = game.start_play(player, card, game.heap.get(event, request::HOLDER));
    game.heap.set(played, play::SKILL, skill);
    game.heap.set(played, play::AGAINST, against);
    game.heap.set(played, play::ASKER, game.heap.get(event, request::ASKER));
    game.heap.set(event, request::RESULT, Some(played));
    Ok(Flow::Stop)
}

#[inline(always)]
fn close(game: &mut Game, event: Event) -> Res<Flow> {
    game.stop_relying();
    clearing::sweep(game, event)
}

fn draw_for_recast(game: &mut Game, event: Event) -> Res<Flow> {
    game.draw(game.heap.get(event, request::PLAYER), 1).map(|_| Flow::Next)
}
