//! Where a dry run starts: the code that is waiting in the real game, and events that are only supposed.

use smallvec::SmallVec;

use super::thread::Position;
use super::{DryRun, Thread};
use crate::game::Frame;
use crate::ids::*;
use crate::program::{Hook, SkillOrigin};
use crate::value::{Card, Event, Face, Value, Word};
use crate::vocabulary::records::*;
use crate::vocabulary::{Phase, Record, Suit, Timing, Zone};

/// On whose behalf some code runs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scene {
    /// The targeting, while a card has its effect.
    pub aim: Option<Event>,
    /// The request, while a conversion is being made for it.
    pub request: Option<Event>,
}

/// What a request asks for.
#[derive(Debug, Clone, Copy)]
pub struct Need {
    pub player: Seat,
    pub to_use: bool,
    pub at_will: bool,
    /// The event that a reply would be to, and its timing.
    pub window: Option<(Event, Hook)>,
    /// The card that has been declared for it, and its targets so far.
    pub card: Option<Card>,
    pub targets: Seats,
    pub among: Seats,
    pub any_distance: bool,
    pub counted: bool,
}

impl DryRun<'_> {
    /// The event whose timing or step is asking.
    pub fn asking(&self) -> Option<Event> {
        match *self.game.stack.last()? {
            Frame::Timing(frame) => Some(frame.event),
            Frame::Event { event, .. } => Some(event),
            _ => None,
        }
    }

    /// The code that is asking, at its question.
    pub fn resume(&self) -> Option<(Thread, Scene)> {
        self.code_below(self.game.stack.len())
    }

    /// The code that started an event, and will go on when it is over.
    pub fn awaiting(&self, event: Event) -> Option<(Thread, Scene)> {
        let is_it = |frame: &Frame| matches!(*frame, Frame::Event { event: open, .. } if open == event);
        self.code_below(self.game.stack.iter().position(is_it)?)
    }

    /// The mode's own code is never given out, since what it has in hand may be secret. Nor is code that holds
    /// another's secret pick.
    fn code_below(&self, depth: usize) -> Option<(Thread, Scene)> {
        let (game, heap) = (&self.game, &self.game.heap);
        let mut positions = SmallVec::<[Position; 4]>::new();
        let mut frames = game.stack[..depth].iter().rev();
        let event = loop {
            match *frames.next()? {
                Frame::Code { pc, base, .. } => positions.push(Position { pc, base }),
                Frame::Event { event, .. } if heap.record(event) == Record::Custom => {}
                Frame::Event { event, .. } => break event,
                _ => return None,
            }
        };
        if game.holds_secret(event, self.seat) {
            return None;
        }
        let mut scene = Scene { aim: (heap.record(event) == Record::Targeting).then_some(event), request: None };
        if heap.record(event) == Record::Invocation {
            if game.program.skills[heap.get(event, invocation::SKILL)].origin == SkillOrigin::Mode {
                return None;
            }
            let converts = game.program.clauses[heap.get(event, invocation::CLAUSE)].hook == Hook::Conversion;
            scene.request = heap.get(event, invocation::CAUSE).filter(|_| converts);
        }
        let lowest = positions.last()?.base;
        let mut thread = Thread::default();
        thread.registers.extend_from_slice(game.registers.get(lowest as usize..game.top as usize)?);
        thread.callers.extend(positions.iter().rev().map(|at| Position { base: at.base - lowest, ..*at }));
        thread.at = thread.callers.pop()?;
        Some((thread, scene))
    }

    pub fn need(&self, event: Event) -> Need {
        let (heap, fields) = (&self.game.heap, self.game.heap.fields_of(Record::Request, event));
        let timing = Timing::ALL.get(fields.get(request::WINDOW_TIMING) as usize);
        Need {
            player: fields.get(request::PLAYER),
            to_use: fields.get(request::TO_USE),
            at_will: fields.get(request::AT_WILL),
            window: fields.get(request::WINDOW).zip(timing.copied().map(Hook::Timing)),
            card: fields.get(request::CARD),
            targets: heap.iter(fields.get(request::TARGETS)).collect(),
            among: fields.get(request::AMONG),
            any_distance: fields.get(request::ANY_DISTANCE),
            counted: fields.get(request::COUNTED),
        }
    }

    /// The targetings of a use that have not been resolved.
    pub fn aims(&self, used: Event) -> SmallVec<[Event; 16]> {
        let heap = &self.game.heap;
        heap.iter(heap.get(used, using::AIMS)).filter(|&aim| !heap.is_finished(aim)).collect()
    }

    /// The use that a targeting belongs to.
    pub fn use_of(&self, targeting: Event) -> Event {
        self.game.heap.get(targeting, aim::USE)
    }

    pub fn card_of(&self, used: Event) -> Card {
        self.game.heap.get(used, using::CARD)
    }

    /// For the use of a reply: its clause, and the event that it is a reply to.
    pub fn reply_of(&self, used: Event) -> Option<(ClauseId, Event)> {
        self.game.heap.get(used, using::REPLY).zip(self.game.heap.get(used, using::WINDOW))
    }

    /// Whether a use is a delayed trick's judgement, rather than its being placed.
    pub fn is_judged(&self, used: Event) -> bool {
        self.game.heap.get(used, using::FROM_JUDGEMENT)
    }

    pub fn is_named(&self, targeting: Event) -> bool {
        self.game.heap.get(targeting, aim::NAMED).is_some()
    }

    pub fn suppose_named(&mut self, targeting: Event, named: Seat) {
        self.write(targeting, aim::NAMED.0, named.word());
    }

    /// A use with no targeting yet. A delayed trick is supposed to have come to its judgement.
    pub fn suppose_use(&mut self, user: Seat, card: Card, targets: Seats, judged: bool) -> Event {
        let heap = &mut self.game.heap;
        let targets = heap.list(targets.in_order_from(user));
        let fields = [
            using::USER.is(user),
            using::CARD.is(card),
            using::TARGETS.is(targets),
            using::FROM_JUDGEMENT.is(judged),
            using::CANCELLABLE.is(true),
            using::ANSWERABLE.is(true),
        ];
        heap.create(Record::Use, fields)
    }

    pub fn suppose_targeting(&mut self, used: Event, target: Seat) -> Event {
        let of_use = self.game.heap.fields_of(Record::Use, used);
        let fields = [
            aim::USER.is(of_use.get(using::USER)),
            aim::CARD.is(of_use.get(using::CARD)),
            aim::TARGET.is(target),
            aim::USE.is(used),
            aim::RESPONSES.is(1),
            aim::USER_RESPONSES.is(1),
            aim::FIRST.is(true),
            aim::EFFECTIVE.is(true),
            aim::CANCELLABLE.is(true),
            aim::ANSWERABLE.is(true),
        ];
        self.game.heap.create(Record::Targeting, fields)
    }

    /// Makes a targeting the only one of its use.
    pub fn suppose_sole(&mut self, targeting: Event) {
        let aims = self.game.heap.list([targeting]);
        self.write(self.use_of(targeting), using::AIMS.0, aims.word());
    }

    pub fn suppose_damage(&mut self, source: Option<Seat>, target: Seat, amount: i32, used: Option<Event>) -> Event {
        let fields = [
            damage::SOURCE.is(source),
            damage::TARGET.is(target),
            damage::AMOUNT.is(amount),
            damage::CARD.is(used.map(|used| self.card_of(used))),
            damage::USE.is(used),
            damage::DIRECT.is(used.is_some()),
        ];
        self.game.heap.create(Record::Damage, fields)
    }

    /// The request of a play phase.
    pub fn suppose_play(&mut self, player: Seat) -> Event {
        let asking = self.game.new_request(player, true);
        self.game.heap.set(asking, request::AT_WILL, true);
        self.game.heap.set(asking, request::COUNTED, true);
        asking
    }

    /// A request that has not been met.
    pub fn suppose_request(&mut self, player: Seat) -> Event {
        self.game.new_request(player, false)
    }

    pub fn suppose_declared(&mut self, asking: Event, card: Card) {
        self.write(asking, request::CARD.0, card.word());
    }

    pub fn suppose_met(&mut self, asking: Event, card: Card) {
        let used = self.suppose_use(self.game.heap.get(asking, request::PLAYER), card, Seats::NONE, false);
        self.suppose_declared(asking, card);
        self.write(asking, request::RESULT.0, used.word());
    }

    /// A judgement whose card is the lowest of the guessed deck, with other looks.
    pub fn suppose_judgement(&mut self, player: Seat, suit: Suit, rank: u8) -> Event {
        let id = self.game.board.deck.first().copied().unwrap_or_default();
        let card = &mut self.game.board.cards[id];
        if card.zone == Zone::Deck {
            // Code can take a judgement's card only from there.
            (card.zone, card.face_down) = (Zone::Processing, true);
        }
        let face = Face::new(card.printed.name, Some(suit), rank);
        let face = self.game.seen_by(player, id, face).unwrap_or(face);
        let event = self.game.heap.event(Record::Judgement);
        self.game.heap.set(event, judgement::PLAYER, player);
        self.game.heap.set(event, judgement::CARD, Card::fixed(face, Some(id), false));
        event
    }

    pub fn suppose_retrial(&mut self, judging: Event, card: Card) {
        let (card, _) = self.fixed(card);
        self.write(judging, judgement::CARD.0, card.word());
    }

    pub fn suppose_contest(&mut self, parties: [(Seat, Card); 2], winner: Seat) -> Event {
        let heap = &mut self.game.heap;
        let event = heap.event(Record::Contest);
        heap.set(event, contest::PLAYER, parties[0].0);
        heap.set(event, contest::CARD, parties[0].1);
        heap.set(event, contest::RIVAL, parties[1].0);
        heap.set(event, contest::RIVAL_CARD, parties[1].1);
        heap.set(event, contest::WINNER, Some(winner));
        event
    }

    /// An event of this timing that is about `subject`, and otherwise blank.
    pub fn suppose_timing(&mut self, timing: Timing, subject: Seat, key: Option<u16>) -> Event {
        let (info, heap) = (timing.info(), &mut self.game.heap);
        let event = heap.event(info.record);
        info.subject.into_iter().for_each(|field| heap.set_raw(event, field, subject.word()));
        match info.record {
            Record::Phase => {
                heap.set(event, phase::PHASE, key.map_or(Phase::Play, |key| Phase::from_word(Word::from(key))))
            }
            Record::Drawing => heap.set(event, drawing::AMOUNT, 2),
            _ => {}
        }
        event
    }
}
