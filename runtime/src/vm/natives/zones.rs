//! Built-ins for cards in unusual places, and for what a skill has moved or acted on.

use crate::events::Destination;
use crate::game::{Cards, Fault, Frame, Game, MAX_CARDS, PhysicalCard, Res, Stretch};
use crate::ids::*;
use crate::program::{ClauseKind, Hook};
use crate::value::{Card, Event, Face, List, Value};
use crate::vocabulary::records::{aim, damage, invocation, moving, using};
use crate::vocabulary::{Reason, Record, Timing, Zone};

natives! {
    pure: false;

    put_in_place_of(game, cards: List<Card>, theirs: List<Card>, who: Seat) {
        let (cards, theirs) = (game.paid_physical(cards)?, game.paid_physical(theirs)?);
        game.pay(game.board.deck.len() * theirs.len() / 8)?;
        if let Some(place) = game.place_of(&cards, &theirs).filter(|_| game.board.is_alive(who)) {
            game.move_or_batch(&cards, place, Reason::Swap, Some(who))?
        }
    };
    destroy_on_leaving(game, cards: List<Card>, zone: Zone) game.doom(cards, zone, false).map(|()| cards)?;
    destroy_on_entering(game, cards: List<Card>, zone: Zone) game.doom(cards, zone, true).map(|()| cards)?;
    put_equipment_as(game, who: Seat, card: Card, name: NameId) {
        let destination = Destination { as_name: Some(name), ..Destination::player(who, Zone::Equipment) };
        game.move_or_batch(&game.materials(card), destination, Reason::Put, game.context().actor)?
    };
    create_from_general(game, general: GeneralId, name: NameId) {
        if game.board.cards.len() >= MAX_CARDS {
            return Err(Fault::OutOfMemory);
        }
        let id = game.board.add_card(PhysicalCard::new(Face::new(name, None, 0), Zone::Outside));
        game.board.generals_as_cards.push((id, general));
        Card::live(id)
    };
    apply_effect(game, who: Seat, name: NameId, on: List<Seat>) if game.board.is_alive(who) {
        let targets = if on.is_empty() { game.heap.list([who]) } else { on };
        game.start_effect_alone(who, name, targets)
    };
    gain_slot(game, who: Seat, slot: SymbolId) game.gain_slot(who, slot)?;
    drop_slot(game, who: Seat, slot: SymbolId) game.drop_slot(who, slot)?;
    replace_first(game, cards: List<Card>) {
        let cards = game.paid_physical(cards)?;
        game.replace_first(&cards)
    };
}

natives! {
    pure: true;

    general_behind(game, card: Card) card.id().and_then(|id| game.board.general_behind(id));
    slot_count(game, who: Seat, slot: SymbolId) {
        if game.board.players[who].abolished_slots.contains(&slot) { 0 } else { game.capacity(who, Some(slot)) as i32 }
    };
    without_suit(game, card: Card) {
        let (face, converted) = (game.face(card)?, game.fix(card)?.is_converted());
        card.with_face(Face::new(face.name, None, face.rank), converted)
    };
    without_rank(game, card: Card) {
        let (face, converted) = (game.face(card)?, game.fix(card)?.is_converted());
        card.with_face(Face { rank: 0, ..face }, converted)
    };
    moves_by(game, period: Option<Stretch>, who: Seat, skill: SkillId) {
        let running = game.context().event;
        let all: Vec<Event> = match period {
            Some(period) => game.history_from(Record::Move, period).collect(),
            None => game.heap.history(Record::Move, running).collect(),
        };
        game.pay(all.len())?;
        let is_wanted = |&part: &Event| {
            let cause = game.heap.get(part, moving::CAUSE);
            game.heap.get(part, moving::SKILL) == Some(skill)
                && owner_of(game, cause) == Some(who)
                && period.map_or(cause == running, |period| period.reaches(part))
        };
        let wanted: Vec<Event> = all.into_iter().rev().filter(is_wanted).collect();
        game.heap.list(wanted)
    };
    affected_by(game, skill: SkillId, event: Event) {
        let used = match game.heap.record(event) {
            Record::Targeting => game.heap.get(event, aim::USE),
            Record::Damage => game.heap.get(event, damage::USE).unwrap_or(event),
            _ => event,
        };
        has_acted_on(game, skill, used)? || is_about_to_act_on(game, skill, used)?
    };
    not_regained(game, moves: List<Event>) not_regained(game, &game.heap.items(moves))?;
}

fn has_acted_on(game: &mut Game, skill: SkillId, event: Event) -> Res<bool> {
    game.pay(game.heap.history(Record::Invocation, event).count())?;
    let mut since = game.heap.history(Record::Invocation, event).map(|invoked| game.heap.fields(invoked));
    Ok(since.any(|invoked| (invoked.get(invocation::SKILL), invoked.get(invocation::CAUSE)) == (skill, Some(event))))
}

/// A lasting effect has its turn at `when using` after the general's skills, which may already ask about it.
fn is_about_to_act_on(game: &mut Game, skill: SkillId, used: Event) -> Res<bool> {
    let is_early = |frame: &Frame| matches!(frame, Frame::Timing(open) if open.event == used && matches!(open.timing, Timing::BeforeUsing | Timing::Using));
    if !game.stack.iter().any(is_early) {
        return Ok(false);
    }
    for index in game.listeners.range(Hook::Timing(Timing::Using)) {
        let listener = game.listeners[index];
        let clause = &game.program.clauses[listener.clause];
        if listener.is_granted()
            && clause.skill == skill
            && matches!(clause.kind, ClauseKind::Trigger { optional: false })
            && game.concerns(&listener, game.about(Timing::Using, used))
            && game.probe(clause.function, listener.arguments(listener.owner, [used.word(), 0, 0]))?.is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whose skill or card the code that runs for this event is.
fn owner_of(game: &Game, event: Event) -> Option<Seat> {
    let fields = game.heap.fields(event);
    match fields.record() {
        Record::Invocation => fields.get(invocation::OWNER),
        Record::Targeting => Some(fields.get(aim::USER)),
        Record::Use => Some(fields.get(using::USER)),
        _ => None,
    }
}

/// The cards for which one of these moves is the latest to have brought them to a hand.
fn not_regained(game: &mut Game, moves: &[Event]) -> Res<List<Card>> {
    let Some(&earliest) = moves.first() else { return Ok(List::EMPTY) };
    let (heap, mut settled, mut kept, mut walked) = (&game.heap, vec![false; game.board.cards.len()], Cards::new(), 0);
    for part in heap.history(Record::Move, Event::GAME) {
        walked += 1 + moves.len() / 8;
        if heap.get(part, moving::DESTINATION) == Zone::Hand {
            for id in heap.iter(heap.get(part, moving::CARDS)).rev().filter_map(Card::id) {
                let is_latest = settled.get_mut(id.index()).is_some_and(|seen| !std::mem::replace(seen, true));
                kept.extend((is_latest && moves.contains(&part)).then_some(id));
            }
        }
        if part == earliest {
            break;
        }
    }
    game.pay(walked + settled.len() / 8)?;
    Ok(game.card_list(kept.into_iter().rev()))
}
