//! Judgement (判定) and 拼点.

use super::Step::{Cleanup, Do, Raise};
use super::{Destination, Flow, Procedure, Step, clearing, moves};
use crate::game::{Fault, Game, Res};
use crate::ids::*;
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value};
use crate::vocabulary::records::{contest, judgement};
use crate::vocabulary::{Query, Reason, Record, Timing};

pub(super) const JUDGE: &[Step] = &[
    Raise(Timing::TurningUp),
    Do(turn_up),
    Raise(Timing::BeforeJudging),
    Do(offer_another_suit),
    Do(report_change),
    Raise(Timing::AfterJudging),
    Cleanup,
    Do(clearing::sweep),
];

pub(super) const CONTEST: &[Step] = &[
    Do(lay_down_both),
    Raise(Timing::Contesting),
    Do(offer_first_party),
    Do(offer_second_party),
    Do(take_mirrored_ranks),
    Do(decide),
    Raise(Timing::AfterContesting),
    Do(tell_each_party),
    Cleanup,
    Do(clearing::sweep),
];

/// One of several whose cards have been laid down together.
pub(super) const LAID_CONTEST: &[Step] = &[
    Do(announce),
    Raise(Timing::Contesting),
    Do(offer_first_party),
    Do(offer_second_party),
    Do(take_mirrored_ranks),
    Do(decide),
    Raise(Timing::AfterContesting),
    Do(tell_each_party),
];

/// The same, when it is to be decided along with the others.
pub(super) const JOINT_CONTEST: &[Step] =
    &[Do(announce), Raise(Timing::Contesting), Do(offer_first_party), Do(offer_second_party), Do(take_mirrored_ranks)];

impl Game<'_> {
    /// With `keep`, the card stays in the processing area until the skill that judges is done.
    pub(crate) fn start_judgement(&mut self, player: Seat, keep: bool) -> Event {
        let context = self.context();
        let event = self.heap.event(Record::Judgement);
        self.heap.set(event, judgement::PLAYER, player);
        self.heap.set(event, judgement::CARD, Card::named(NameId(0)));
        self.heap.set(event, judgement::SKILL, context.skill);
        self.heap.set(event, judgement::HOLDER, keep.then_some(context.holder));
        if self.board.is_alive(player) {
            self.start(Procedure::Judge, event);
        }
        event
    }

    /// Makes a physical card the judgement's card, as the one who judges sees it.
    fn set_judgement_card(&mut self, event: Event, id: CardId) -> Res<()> {
        let player = self.heap.get(event, judgement::PLAYER);
        let face = self.seen_by(player, id, self.board.cards[id].printed)?;
        for field in [judgement::CARD, judgement::TOLD] {
            self.heap.set(event, field, Card::fixed(face, Some(id), false));
        }
        let holder = self.heap.get(event, judgement::HOLDER).unwrap_or(event);
        self.move_cards(&[id], Destination::processing(Some(player), holder), Reason::Judge, Some(player))
    }

    /// The card replaced stays in the processing area until the skill that replaces it is done.
    pub(crate) fn replace_judgement(&mut self, event: Event, id: CardId) -> Res<()> {
        let holder = self.context().holder;
        for replaced in self.materials(self.heap.get(event, judgement::CARD)) {
            self.board.cards[replaced].holder = holder;
        }
        self.set_judgement_card(event, id)?;
        self.tell(Fact::Retrial(event));
        Ok(())
    }

    pub(crate) fn start_contest(
        &mut self,
        procedure: Procedure,
        player: Seat,
        card: Card,
        rival: Seat,
        rival_card: Card,
    ) -> Res<Event> {
        let (card, rival_card) = (self.fix(card)?, self.fix(rival_card)?);
        let rank = |card: Card| i32::from(card.fixed_face().unwrap_or_default().rank);
        let event = self.heap.event(Record::Contest);
        self.heap.set(event, contest::PLAYER, player);
        self.heap.set(event, contest::CARD, card);
        self.heap.set(event, contest::RANK, rank(card));
        self.heap.set(event, contest::RIVAL, rival);
        self.heap.set(event, contest::RIVAL_CARD, rival_card);
        self.heap.set(event, contest::RIVAL_RANK, rank(rival_card));
        self.start(procedure, event);
        Ok(event)
    }

    /// Whoever has the only highest rank wins them all. The one who began them takes part once, in the first.
    pub(crate) fn decide_jointly(&mut self, contests: List<Event>) -> Res<()> {
        let contests = self.heap.items(contests);
        let Some(&first) = contests.first() else { return Ok(()) };
        let mut sides = vec![first];
        sides.extend(contests.iter().map(|&event| mirror(self, event)));
        let rank = |side: &Event| self.heap.get(*side, contest::RANK);
        let highest = sides.iter().map(rank).max();
        let winner = match Vec::from_iter(sides.iter().filter(|side| Some(rank(side)) == highest))[..] {
            [&only] => Some(self.heap.get(only, contest::PLAYER)),
            _ => None,
        };
        contests.iter().chain(&sides).for_each(|&event| self.heap.set(event, contest::WINNER, winner));
        self.tell(Fact::ContestResult(winner));
        tell_sides(self, &mut sides)?;
        self.raise(Timing::AfterContesting, first)
    }
}

fn turn_up(game: &mut Game, event: Event) -> Res<Flow> {
    let given = game.materials(game.heap.get(event, judgement::CARD));
    let cards = if given.is_empty() { game.end_of_deck(1, false)? } else { given };
    let Some(&id) = cards.first() else { return Ok(Flow::Stop) };
    if game.script.is_some() && game.board.cards[id].printed.name == NameId(0) {
        return Err(Fault::BlankJudged);
    }
    game.remember(event);
    game.set_judgement_card(event, id)?;
    game.tell(Fact::Judgement(event));
    Ok(Flow::Next)
}

/// A skill may have changed the result without replacing the card.
/// A hidden general that would change the result can be revealed last of all. The card is then looked at afresh.
#[inline(always)]
fn offer_another_suit(game: &mut Game, event: Event) -> Res<Flow> {
    let (player, card) = (game.heap.get(event, judgement::PLAYER), game.heap.get(event, judgement::CARD));
    let Some(id) = card.id().filter(|_| game.pair(player).is_some()) else { return Ok(Flow::Next) };
    if game.offer_standing(&[Query::Suit, Query::Rank], player, [card.word(), 0])? {
        return Ok(Flow::Again);
    }
    if card == game.heap.get(event, judgement::TOLD) {
        let face = game.seen_by(player, id, game.board.cards[id].printed)?;
        game.heap.set(event, judgement::CARD, Card::fixed(face, Some(id), false));
    }
    Ok(Flow::Next)
}

fn report_change(game: &mut Game, event: Event) -> Res<Flow> {
    if game.heap.get(event, judgement::CARD) != game.heap.get(event, judgement::TOLD) {
        game.tell(Fact::Retrial(event));
    }
    Ok(Flow::Next)
}

fn announce(game: &mut Game, event: Event) -> Res<Flow> {
    game.remember(event);
    game.tell(Fact::Contest(event));
    Ok(Flow::Next)
}

fn lay_down_both(game: &mut Game, event: Event) -> Res<Flow> {
    announce(game, event)?;
    let mut parts = moves::Parts::new();
    for (who, card) in [(contest::PLAYER, contest::CARD), (contest::RIVAL, contest::RIVAL_CARD)] {
        let (who, cards) = (Some(game.heap.get(event, who)), game.materials(game.heap.get(event, card)));
        parts.extend(game.parts_for(&cards, Destination::processing(who, event), Reason::Compare, who));
    }
    game.start_move(&parts).map(|()| Flow::Next)
}

fn offer_first_party(game: &mut Game, event: Event) -> Res<Flow> {
    offer_party(game, event, true)
}

fn offer_second_party(game: &mut Game, event: Event) -> Res<Flow> {
    take_mirrored_ranks(game, event)?;
    offer_party(game, event, false)
}

fn offer_party(game: &mut Game, event: Event, first_in_order: bool) -> Res<Flow> {
    if !game.hears(Timing::Comparing) {
        return Ok(Flow::Next);
    }
    let [own, rivals] = [contest::PLAYER, contest::RIVAL].map(|who| game.board.position(game.heap.get(event, who)));
    let mirrored = ((own < rivals) != first_in_order).then(|| mirror(game, event));
    game.heap.set(event, contest::MIRROR, mirrored);
    game.raise_if(true, Timing::Comparing, mirrored.unwrap_or(event))
}

fn take_mirrored_ranks(game: &mut Game, event: Event) -> Res<Flow> {
    if let Some(mirrored) = game.heap.get(event, contest::MIRROR) {
        game.heap.set(event, contest::RANK, game.heap.get(mirrored, contest::RIVAL_RANK));
        game.heap.set(event, contest::RIVAL_RANK, game.heap.get(mirrored, contest::RANK));
        game.heap.set(event, contest::MIRROR, None);
    }
    Ok(Flow::Next)
}

fn decide(game: &mut Game, event: Event) -> Res<Flow> {
    let winner = match game.heap.get(event, contest::RANK).cmp(&game.heap.get(event, contest::RIVAL_RANK)) {
        std::cmp::Ordering::Greater => Some(game.heap.get(event, contest::PLAYER)),
        std::cmp::Ordering::Less => Some(game.heap.get(event, contest::RIVAL)),
        std::cmp::Ordering::Equal => None,
    };
    game.heap.set(event, contest::WINNER, winner);
    game.tell(Fact::ContestResult(winner));
    Ok(Flow::Next)
}

fn tell_each_party(game: &mut Game, event: Event) -> Res<Flow> {
    if !game.hears(Timing::AfterComparing) {
        return Ok(Flow::Next);
    }
    let mut sides = [event, mirror(game, event)];
    tell_sides(game, &mut sides).map(|()| Flow::Next)
}

/// The rival hears of a record in which the two have changed places.
fn mirror(game: &mut Game, event: Event) -> Event {
    use contest::{CARD, PLAYER, RANK, RIVAL, RIVAL_CARD, RIVAL_RANK};
    let mirrored = game.heap.copy_event(event);
    for (one, other) in [(PLAYER.0, RIVAL.0), (CARD.0, RIVAL_CARD.0), (RANK.0, RIVAL_RANK.0)] {
        game.heap.set_raw(mirrored, one, game.heap.raw(event, other));
        game.heap.set_raw(mirrored, other, game.heap.raw(event, one));
    }
    mirrored
}

fn tell_sides(game: &mut Game, sides: &mut [Event]) -> Res<()> {
    sides.sort_by_key(|&side| game.board.position(game.heap.get(side, contest::PLAYER)));
    sides.iter().rev().try_for_each(|&side| game.raise(Timing::AfterComparing, side))
}
