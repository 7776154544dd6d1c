//! Rounds, turns and phases.

use super::Step::{Cleanup, Do, Raise, RaiseIf};
use super::{Flow, Procedure, Step};
use crate::game::{Fault, Frame, Game, OldRule, Res, TURN_CAP};
use crate::ids::{Seat, SkillId};
use crate::trace::Fact;
use crate::value::{Card, Event, Value};
use crate::vocabulary::records::{drawing, phase, request, round, status, turn};
use crate::vocabulary::{Period, Phase, Query, Record, Timing};

pub(super) const BEGIN_GAME: &[Step] = &[Do(super::settle), Do(enter_everyone), Raise(Timing::GameStart)];

pub(super) const NEXT_ROUND: &[Step] = &[Do(end_round), Do(begin_round)];

pub(super) const TURN: &[Step] = &[
    Do(announce_turn),
    Do(begin_turn),
    Do(next_phase),
    RaiseIf(Timing::TurnEnd, has_same_player),
    Do(end_turn),
    RaiseIf(Timing::AfterTurn, has_same_player),
    Cleanup,
    Do(leave_turn),
    Do(take_extra_turns),
];

pub(super) const PHASE: &[Step] = &[
    Do(stop_if_skipped),
    Raise(Timing::BeforePhase),
    Do(begin_phase),
    Do(phase_body),
    RaiseIf(Timing::PhaseEnd, plays_on),
    Cleanup,
    Do(leave_phase),
    Do(announce_phase_over),
];

/// The place of [`phase_body`] among those.
const BODY: u8 = 3;

pub(super) const DRAWING: &[Step] =
    &[Raise(Timing::BeforeDrawing), Raise(Timing::WhenDrawing), Do(draw), Raise(Timing::AfterDrawing)];

pub(super) const DEAL: &[Step] = &[Raise(Timing::WhenDealt), Do(draw), Raise(Timing::AfterDealt)];

const CARDS_PER_DRAW_PHASE: i32 = 2;

impl Game<'_> {
    pub(crate) fn start_turn(&mut self, player: Seat, extra: bool, granted_by: Option<SkillId>) {
        // Sealing is for clones, and none is made while a game is played out by lot.
        if self.scratch.autoplayer.is_none() || self.keeps(OldRule::LongEventsNeverFinish) {
            self.heap.seal();
        } else {
            self.heap.reserve_for_game();
        }
        // All that the turn of the dead does is to let waiting extra turns be taken.
        if !self.board.is_alive(player) && (extra || self.extra_turns.is_empty()) {
            return;
        }
        let fields = [turn::PLAYER.is(player), turn::EXTRA.is(extra), turn::GRANTED_BY.is(granted_by)];
        let event = self.heap.create(Record::Turn, fields);
        self.start(Procedure::Turn, event);
    }

    pub(crate) fn start_phase(&mut self, player: Seat, which: Phase, extra: bool) {
        let event = self.new_phase(player, which, extra);
        self.heap.set(event, phase::GRANTED_BY, self.context().skill);
        self.start(Procedure::Phase, event);
    }

    #[inline(always)]
    fn new_phase(&mut self, player: Seat, which: Phase, extra: bool) -> Event {
        let fields = [phase::PLAYER.is(player), phase::PHASE.is(which), phase::EXTRA.is(extra)];
        let event = self.heap.create(Record::Phase, fields);
        self.tell(Fact::BeforePhase(event));
        event
    }

    pub(crate) fn start_deal(&mut self, player: Seat, amount: i32) {
        let event = self.new_drawing(player, amount);
        self.start(Procedure::Deal, event);
    }

    pub(crate) fn is_being_dealt(&self, seat: Seat) -> bool {
        self.stack.iter().any(|frame| match *frame {
            Frame::Event { event, procedure: Procedure::Deal, .. } => self.heap.get(event, drawing::PLAYER) == seat,
            _ => false,
        })
    }

    fn new_drawing(&mut self, player: Seat, amount: i32) -> Event {
        self.heap.create(Record::Drawing, [drawing::PLAYER.is(player), drawing::AMOUNT.is(amount)])
    }

    /// Whether a test is about to start in the middle of a turn.
    fn is_resuming(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.resume_at.is_some())
    }

    /// The running event of a phase or turn, if there is one.
    #[inline]
    pub(crate) fn running(&self, period: Period) -> Option<Event> {
        Some(self.period(period)).filter(|&event| self.heap.record(event) != Record::Batch)
    }

    #[inline(always)]
    pub(crate) fn is_skipped(&self, which: Phase) -> bool {
        self.running(Period::Turn).is_some_and(|event| self.heap.get(event, turn::SKIPPED) >> which as u32 & 1 == 1)
    }

    pub(crate) fn skip(&mut self, which: Phase) {
        let heap = &self.heap;
        let innermost = self.open_events().rfind(|&event| heap.record(event) == Record::Phase);
        let pending = innermost
            .filter(|&event| heap.get(event, phase::PHASE) == which && heap.get(event, phase::START).is_none());
        let is_extra = pending.is_some_and(|event| heap.get(event, phase::EXTRA));
        pending.into_iter().for_each(|event| self.heap.prevent(event));
        if let Some(event) = self.running(Period::Turn).filter(|_| !is_extra) {
            self.heap.set(event, turn::SKIPPED, self.heap.get(event, turn::SKIPPED) | 1 << which as u32);
        }
    }

    #[inline(always)]
    pub(crate) fn draw_count(&mut self, player: Seat) -> Res<i32> {
        let base = self.modified(Query::BaseDrawCount, [player.word(), 0, 0], CARDS_PER_DRAW_PHASE)?;
        Ok(self.modified(Query::DrawCount, [player.word(), 0, 0], base)?.max(0))
    }

    /// Whether a phase is about to start or is starting, and what it is for has not been given up.
    pub(crate) fn is_opening(&self, event: Event) -> bool {
        let is_early = |frame: &Frame| matches!(frame, Frame::Timing(open) if open.event == event && matches!(open.timing, Timing::BeforePhase | Timing::PhaseStart));
        self.stack.iter().any(is_early) && !self.heap.get(event, phase::ENDED)
    }

    pub(crate) fn change_phase(&mut self, event: Event, which: Phase) -> Res<()> {
        if !self.is_opening(event) {
            return Ok(());
        }
        self.heap.set(event, phase::PHASE, which);
        self.tell(Fact::PhaseChanged(event));
        if self.running(Period::Phase) != Some(event) {
            return Ok(());
        }
        self.board.phase = Some(which);
        self.arrive(self.heap.get(event, phase::PLAYER), Some(which), event)?;
        self.settle()
    }

    pub(crate) fn swap_phases(&mut self, one: Phase, another: Phase) {
        let Some(event) = self.running(Period::Turn) else { return };
        let mut order: Vec<Phase> = (0..).map_while(|place| self.phase_at(event, place)).collect();
        let next = self.heap.get(event, turn::NEXT_PHASE) as usize;
        let place = |which| order.iter().position(|&phase| phase == which).filter(|&place| place >= next);
        if let (Some(first), Some(second)) = (place(one), place(another)) {
            order.swap(first, second);
            let order = self.heap.list(order);
            self.heap.set(event, turn::ORDER, order);
        }
    }

    #[inline(always)]
    fn phase_at(&self, event: Event, place: i32) -> Option<Phase> {
        let order = self.heap.get(event, turn::ORDER);
        if order.is_empty() { Phase::ALL.get(place as usize).copied() } else { self.heap.item(order, place as u32) }
    }

    /// The phase or turn ends once whatever is being resolved in it is done.
    pub(crate) fn cut_short(&mut self, period: Period) {
        let mut ending = self.running(Period::Phase);
        while let Some(event) = ending {
            self.heap.set(event, phase::ENDED, true);
            ending = self.heap.get(event, phase::OUTER).filter(|&outer| period == Period::Turn && outer < event);
        }
        if let Some(event) = self.running(Period::Turn).filter(|_| period == Period::Turn) {
            self.heap.set(event, turn::NEXT_PHASE, Phase::ALL.len() as i32);
        }
    }

    /// Absent unless the event is an extra turn or phase that a skill or a card granted.
    pub(crate) fn granted_by(&self, event: Event) -> Option<SkillId> {
        match self.heap.record(event) {
            Record::Turn => self.heap.get(event, turn::GRANTED_BY),
            Record::Phase => self.heap.get(event, phase::GRANTED_BY),
            _ => None,
        }
    }

    /// One who is hidden enters later.
    pub(crate) fn announce_entering(&mut self, seat: Seat) -> Res<()> {
        if self.board.players[seat].hidden.is_some() { Ok(()) } else { self.announce_status(Timing::Entering, seat) }
    }

    pub(crate) fn announce_status(&mut self, timing: Timing, seat: Seat) -> Res<()> {
        let event = self.heap.event(Record::Status);
        self.heap.set(event, status::PLAYER, seat);
        self.settle()?;
        self.raise(timing, event)
    }
}

fn enter_everyone(game: &mut Game, _: Event) -> Res<Flow> {
    let seated = game.seats().filter(|&seat| game.true_general(seat).is_some()).count();
    if game.script.is_none() && (1..game.board.players.len()).contains(&seated) {
        return Err(Fault::TooFewGenerals);
    }
    let order: Vec<Seat> = game.board.in_order(game.board.alive).collect();
    order.into_iter().rev().try_for_each(|seat| game.announce_entering(seat)).map(|()| Flow::Next)
}

fn end_round(game: &mut Game, _: Event) -> Res<Flow> {
    let Some(round) = game.running(Period::Round) else { return Ok(Flow::Next) };
    game.tell(Fact::Round { number: game.board.round, starts: false });
    game.raise_if(true, Timing::RoundEnd, round)
}

fn begin_round(game: &mut Game, _: Event) -> Res<Flow> {
    // The round outlives this frame, so it has a record of its own.
    let lasting = game.heap.event(Record::Round);
    game.board.round += 1;
    game.heap.set(lasting, round::NUMBER, game.board.round);
    if let Some(last_round) = game.begin_period(Period::Round, lasting)? {
        game.expire(last_round)?;
    }
    let resumed = game.is_resuming();
    if !resumed {
        game.tell(Fact::Round { number: game.board.round, starts: true });
    }
    game.raise_if(!resumed, Timing::RoundStart, lasting)
}

fn announce_turn(game: &mut Game, event: Event) -> Res<Flow> {
    let player = game.heap.get(event, turn::PLAYER);
    if !game.board.is_alive(player) {
        return Ok(Flow::Stop);
    }
    game.board.current = player;
    let resumed = game.is_resuming();
    if !resumed {
        game.tell(Fact::BeforeTurn(player));
    }
    game.raise_if(!resumed, Timing::BeforeTurn, event)
}

fn begin_turn(game: &mut Game, event: Event) -> Res<Flow> {
    let player = game.heap.get(event, turn::PLAYER);
    if game.turns == TURN_CAP {
        game.finish_drawn();
    }
    if !game.board.is_alive(player) || game.turns == TURN_CAP {
        return Ok(Flow::Stop);
    }
    let resume_at = game.script.as_mut().and_then(|script| script.resume_at.take());
    if resume_at.is_none() {
        game.tell(Fact::Turn(event));
        if game.board.players[player].face_down {
            return game.turn_over(player).map(|()| Flow::Stop);
        }
    }
    game.turns += 1;
    game.renew_steps();
    game.board.in_turn = true;
    game.heap.set(event, turn::NEXT_PHASE, resume_at.map_or(0, |phase| phase as i32));
    game.heap.set(event, turn::START, game.starting_now(event));
    game.remember(event);
    game.begin_period(Period::Turn, event)?;
    game.arrive(player, None, event)?;
    let emerged = game.emerge(player);
    game.settle()?;
    game.raise_if(resume_at.is_none(), Timing::TurnStart, event)?;
    // Started last, so that it comes first.
    if emerged {
        game.start_entering(player);
    }
    Ok(Flow::Next)
}

#[inline(always)]
fn next_phase(game: &mut Game, event: Event) -> Res<Flow> {
    let fields = game.heap.fields_of(Record::Turn, event);
    let (player, mut next, skipped) =
        (fields.get(turn::PLAYER), fields.get(turn::NEXT_PHASE), fields.get(turn::SKIPPED));
    let (is_present, mut is_calm) = (game.is_present(player, event), false);
    while let Some(which) = game.phase_at(event, next).filter(|_| is_present) {
        next += 1;
        game.heap.set(event, turn::NEXT_PHASE, next);
        let is_unheard = skipped >> which as u32 & 1 == 0 && !game.listeners.hears_phase(which, player);
        if !(is_unheard && (is_calm || game.is_calm(event))) {
            return begin_heard_phase(game, player, which);
        }
        is_calm = true;
        if let Some(phase) = game.enter_quietly(player, which) {
            return game.begin_at(Procedure::Phase, phase, BODY).map(|()| Flow::Again);
        }
    }
    game.tell(Fact::TurnEnd);
    Ok(Flow::Idle)
}

#[inline(never)]
fn begin_heard_phase(game: &mut Game, player: Seat, which: Phase) -> Res<Flow> {
    let phase = game.new_phase(player, which, false);
    game.begin_now(Procedure::Phase, phase).map(|()| Flow::Again)
}

/// The end of a turn is still heard when its player has died, but not once someone new has their seat.
fn has_same_player(game: &Game, event: Event) -> bool {
    game.board.players[game.heap.get(event, turn::PLAYER)].entered <= event
}

fn end_turn(game: &mut Game, event: Event) -> Res<Flow> {
    game.board.in_turn = false;
    game.heap.set(event, turn::END, Some(Event(game.heap.len())));
    game.expire(event).map(|()| Flow::Next)
}

fn leave_turn(game: &mut Game, event: Event) -> Res<Flow> {
    if game.period(Period::Turn) == event {
        if game.heap.get(event, turn::END).is_none() {
            game.heap.set(event, turn::END, Some(Event(game.heap.len())));
        }
        game.end_period(Period::Turn, None);
        game.expire(event)?;
    }
    Ok(Flow::Next)
}

/// The latest granted goes first. Those granted during an extra turn wait their place in the same queue.
#[inline(always)]
fn take_extra_turns(game: &mut Game, event: Event) -> Res<Flow> {
    if game.extra_turns.is_empty() || game.heap.get(event, turn::EXTRA) {
        return Ok(Flow::Idle);
    }
    let Some((player, granted_by)) = game.extra_turns.pop() else { return Ok(Flow::Next) };
    game.start_turn(player, true, granted_by);
    Ok(Flow::Again)
}

fn plays_on(game: &Game, event: Event) -> bool {
    game.is_present(game.heap.get(event, phase::PLAYER), event)
}

#[inline(never)]
fn stop_if_skipped(game: &mut Game, event: Event) -> Res<Flow> {
    let fields = game.heap.fields_of(Record::Phase, event);
    let (player, which, is_extra) = (fields.get(phase::PLAYER), fields.get(phase::PHASE), fields.get(phase::EXTRA));
    if !game.scopes.waiting.is_empty() && game.take_skip(player, which) {
        game.skip(which);
        return Ok(Flow::Stop);
    }
    Ok(if game.is_skipped(which) && !is_extra { Flow::Stop } else { Flow::Idle })
}

#[inline(never)]
fn begin_phase(game: &mut Game, event: Event) -> Res<Flow> {
    let fields = game.heap.fields_of(Record::Phase, event);
    let (player, which, depth) = (fields.get(phase::PLAYER), fields.get(phase::PHASE), game.stack.len());
    if !game.is_present(player, event) {
        return Ok(Flow::Stop);
    }
    game.board.phase = Some(which);
    game.heap.set(event, phase::START, game.starting_now(event));
    game.remember(event);
    game.tell(Fact::Phase(event));
    let outer = game.begin_period(Period::Phase, event)?;
    game.heap.set(event, phase::OUTER, outer);
    game.arrive(player, Some(which), event)?;
    if game.heeds_changes() {
        game.refresh_standing_views()?;
        game.review_watches()?;
        game.raise_if(!game.keeps(OldRule::PhaseStartsAreNoChange), Timing::Changed, Event::GAME)?;
    }
    if game.is_interrupted(depth) {
        return game.raise_if(true, Timing::PhaseStart, event);
    }
    game.raise_now(Timing::PhaseStart, event)
}

#[inline(always)]
fn phase_body(game: &mut Game, event: Event) -> Res<Flow> {
    let fields = game.heap.fields_of(Record::Phase, event);
    let player = fields.get(phase::PLAYER);
    match fields.get(phase::PHASE) {
        Phase::Start | Phase::End => {}
        _ if !game.is_present(player, event) || fields.get(phase::ENDED) => {}
        Phase::Judge if game.board.players[player].judgement.is_empty() => {}
        Phase::Judge => return Ok(judge_next(game, event, player)),
        Phase::Draw if game.offer_standing(&[Query::BaseDrawCount, Query::DrawCount], player, [0; 2])? => {
            return Ok(Flow::Again);
        }
        Phase::Draw => {
            let count = game.draw_count(player)?;
            let drawing = game.new_drawing(player, count);
            game.begin_now(Procedure::Drawing, drawing)?;
        }
        Phase::Play => {
            let asking = game.new_request(player, true);
            game.heap.set(asking, request::AT_WILL, true);
            game.heap.set(asking, request::COUNTED, true);
            return game.begin_now(Procedure::Request, asking).map(|()| Flow::Again);
        }
        Phase::Discard => {
            if game.board.players[player].hand.len() as i32 > game.hand_limit(player)? {
                if game.offer_standing(&[Query::BaseHandLimit, Query::HandLimit], player, [0; 2])? {
                    return Ok(Flow::Again);
                }
                game.start_code(game.program.discard_excess, [player.word(), 0, 0, 0, 0, 0]);
            }
        }
    }
    Ok(Flow::Next)
}

/// The delayed trick placed last resolves first. One that comes back is not judged twice.
#[inline(never)]
fn judge_next(game: &mut Game, event: Event, player: Seat) -> Flow {
    let judged = game.heap.get(event, phase::JUDGED);
    let mut waiting = game.board.players[player].judgement.iter().rev().map(|&id| (id, Card::live(id)));
    let Some((id, card)) = waiting.find(|&(_, card)| game.heap.iter(judged).all(|done| done != card)) else {
        return Flow::Next;
    };
    let judged = game.heap.appended(judged, card);
    game.heap.set(event, phase::JUDGED, judged);
    game.start_delayed(player, id);
    Flow::Again
}

#[inline(always)]
fn leave_phase(game: &mut Game, event: Event) -> Res<Flow> {
    if game.heap.get(event, phase::START).is_none() {
        if plays_on(game, event) {
            game.tell(Fact::Skipped(event));
            game.raise(Timing::Skipped, event)?;
        }
        return Ok(Flow::Next);
    }
    let outer = game.heap.get(event, phase::OUTER);
    game.end_period(Period::Phase, outer);
    game.board.phase = outer.map(|outer| game.heap.get(outer, phase::PHASE));
    game.tell(Fact::PhaseOver(event));
    game.settle().map(|()| Flow::Next)
}

#[inline(always)]
fn announce_phase_over(game: &mut Game, event: Event) -> Res<Flow> {
    if game.hears(Timing::PhaseOver) && game.heap.get(event, phase::START).is_some() && plays_on(game, event) {
        game.expire(event)?;
        return game.raise_if(true, Timing::PhaseOver, event);
    }
    Ok(Flow::Idle)
}

fn draw(game: &mut Game, event: Event) -> Res<Flow> {
    game.draw(game.heap.get(event, drawing::PLAYER), game.heap.get(event, drawing::AMOUNT))?;
    Ok(Flow::Next)
}
