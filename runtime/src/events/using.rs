//! Using a card (使用), resolving a delayed trick, and playing a card (打出).
//!
//! Each target of a use has a record of its own, so a character who is on the list twice is two targets.

use super::Step::{Cleanup, Do, Raise, RaiseIf};
use super::{Destination, Flow, Procedure, Step, clearing, proceed_if};
use crate::game::{Answer, Fields, Frame, Game, OldRule, Prompt, Res};
use crate::hints::rarely;
use crate::ids::*;
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::records::{aim, play, using};
use crate::vocabulary::{Query, Reason, Record, Timing, Zone};
use crate::why::Moment;

pub(super) const USE: &[Step] = &[
    Raise(Timing::BeforeUsing),
    Do(create_targetings),
    Do(ask_for_names),
    Do(put_down),
    Raise(Timing::Using),
    RaiseIf(Timing::WhenAiming, is_aimed),
    Do(greet_next_target),
    RaiseIf(Timing::AfterAiming, is_aimed),
    Do(announce_targeting),
    Do(announce_targeted),
    Do(run_before),
    Do(affect_next_target),
    Cleanup,
    Do(run_after),
    Raise(Timing::AfterUsing),
    Do(clearing::sweep),
];

pub(super) const DELAYED: &[Step] = &[
    Do(create_targetings),
    Do(put_down),
    Do(run_before),
    Do(affect_next_target),
    Cleanup,
    Do(run_after),
    Do(clearing::sweep),
];

pub(super) const EFFECT: &[Step] = &[
    Do(check_effect),
    RaiseIf(Timing::Answering, is_cancellable),
    Do(report_cancelling),
    RaiseIf(Timing::TakingEffect, is_taking_effect),
    Do(take_effect),
    RaiseIf(Timing::AfterEffect, has_a_target),
];

pub(super) const PLAY: &[Step] =
    &[Do(put_down_played), Raise(Timing::Playing), Raise(Timing::AfterPlaying), Cleanup, Do(clearing::sweep)];

impl Game<'_> {
    pub(super) fn start_delayed(&mut self, holder: Seat, id: CardId) {
        let (printed, name) = (self.board.cards[id].printed, self.zone_name(id));
        let card = Card::fixed(crate::value::Face { name, ..printed }, Some(id), name != printed.name);
        let targets = self.heap.list([holder]);
        let event = self.new_use(holder, card, targets, [using::FROM_JUDGEMENT.is(true)]);
        self.start(Procedure::Delayed, event);
    }

    /// The effect of a card that nobody uses. It is resolved as a delayed trick's is, but cannot be cancelled.
    pub(crate) fn start_effect_alone(&mut self, user: Seat, name: NameId, targets: List<Seat>) {
        let more = [using::FROM_JUDGEMENT.is(true), using::CANCELLABLE.is(false)];
        let event = self.new_use(user, Card::named(name), targets, more);
        self.start(Procedure::Delayed, event);
    }

    #[inline(always)]
    pub(super) fn new_use<const N: usize>(
        &mut self,
        user: Seat,
        card: Card,
        targets: List<Seat>,
        more: [(u16, Word); N],
    ) -> Event {
        let fields = [
            using::USER.is(user),
            using::CARD.is(card),
            using::TARGETS.is(targets),
            using::FROM_HAND.is(self.comes_from_hand(card)),
            using::CANCELLABLE.is(true),
            using::ANSWERABLE.is(true),
        ];
        self.heap.create_with(Record::Use, fields, more)
    }

    /// With a `holder`, the card stays in the processing area until that event ends.
    pub(crate) fn start_play(&mut self, user: Seat, card: Card, holder: Option<Event>) -> Event {
        let fields = [
            play::USER.is(user),
            play::CARD.is(card),
            play::FROM_HAND.is(self.comes_from_hand(card)),
            play::HOLDER.is(holder),
        ];
        let event = self.heap.create(Record::Play, fields);
        self.start(Procedure::Play, event);
        event
    }

    /// A card that a conversion has laid face down still counts.
    #[inline]
    fn comes_from_hand(&self, card: Card) -> bool {
        let is_in_hand = |&id: &CardId| {
            let card = &self.board.cards[id];
            card.zone == Zone::Hand || card.face_down && card.zone != Zone::Pile
        };
        match card.id() {
            Some(id) => is_in_hand(&id),
            None => card.several().is_some() && self.materials(card).iter().all(is_in_hand),
        }
    }

    #[inline(always)]
    fn new_targeting(&mut self, used: Event, target: Seat, is_first: bool) -> Event {
        let of_use = self.heap.fields_of(Record::Use, used);
        let fields = [
            aim::USER.is(of_use.get(using::USER)),
            aim::CARD.is(of_use.get(using::CARD)),
            aim::FIRST.is(is_first),
            aim::TARGET.is(target),
            aim::USE.is(used),
            aim::RESPONSES.is(1),
            aim::USER_RESPONSES.is(1),
            aim::EFFECTIVE.is(true),
            aim::CANCELLABLE.is(true),
            aim::ANSWERABLE.is(true),
        ];
        self.heap.create(Record::Targeting, fields)
    }

    pub(crate) fn add_target(&mut self, used: Event, target: Seat) {
        self.tell(Fact::TargetAdded { used, target });
        let event = self.new_targeting(used, target, false);
        let aims = self.heap.appended(self.heap.get(used, using::AIMS), event);
        self.heap.set(used, using::AIMS, aims);
        self.list_targets(used);
    }

    pub(crate) fn cancel_ahead(&mut self, used: Event, among: Seats) {
        let reached = self.heap.get(used, using::CURSOR) as usize;
        for targeting in self.heap.items(self.heap.get(used, using::AIMS)).into_iter().skip(reached) {
            if among.has(self.heap.get(targeting, aim::TARGET)) && !self.heap.is_finished(targeting) {
                self.heap.set(targeting, aim::CANCELLED, true);
            }
        }
    }

    /// Puts the targets that have not been reached in order, and brings the `targets` field up to date.
    pub(crate) fn list_targets(&mut self, used: Event) {
        let mut aims = self.heap.items(self.heap.get(used, using::AIMS));
        let reached = (self.heap.get(used, using::CURSOR) as usize).min(aims.len());
        let reversed = self.heap.get(used, using::REVERSED);
        aims[reached..].sort_by_key(|&event| {
            let position = self.board.position(self.heap.get(event, aim::TARGET));
            if reversed { (MAX_SEATS - position) % MAX_SEATS } else { position }
        });
        let list = self.heap.list(aims.iter().copied());
        self.heap.set(used, using::AIMS, list);
        aims.retain(|event| !self.heap.is_prevented(*event));
        for (index, &event) in aims.iter().enumerate() {
            self.heap.set(event, aim::FIRST, index == 0);
        }
        let targets: smallvec::SmallVec<[Seat; 16]> =
            aims.iter().map(|&event| self.heap.get(event, aim::TARGET)).collect();
        let targets = self.heap.list(targets);
        self.heap.set(used, using::TARGETS, targets);
    }

    /// One who dies is no longer a target of the cards that have not begun to take effect (principle 9).
    pub(super) fn strike_from_targets(&mut self, dead: Seat) {
        let last_before_cleanup = Procedure::Use.steps().1 - 1;
        for depth in 0..self.stack.len() {
            if let Frame::Event { event, procedure: Procedure::Use, step } = self.stack[depth]
                && usize::from(step) < last_before_cleanup
                && self.heap.iter(self.heap.get(event, using::TARGETS)).any(|target| target == dead)
            {
                self.drop_dead_targets(event);
            }
        }
    }

    #[cold]
    fn drop_dead_targets(&mut self, used: Event) {
        let aims = self.heap.items(self.heap.get(used, using::AIMS));
        if aims.is_empty() || self.keeps(OldRule::DeadStayTargets) {
            return;
        }
        for targeting in aims {
            if !is_live(self, targeting) {
                self.heap.prevent(targeting);
            }
        }
        if self.heap.get(used, using::CURSOR) == 0 {
            return self.list_targets(used);
        }
        // Part of the way through the targets, a new `first` would be the second one to be met.
        let alive = self.board.alive;
        let living = self.heap.filtered(self.heap.get(used, using::TARGETS), |target| alive.has(target));
        self.heap.set(used, using::TARGETS, living);
    }

    /// False for one whom a skill has barred from answering.
    #[inline]
    pub(crate) fn may_answer(&mut self, seat: Seat, against: Option<Event>) -> Res<bool> {
        let Some(event) = against else { return Ok(true) };
        let is_open = self.heap.get(event, aim::TARGET) != seat
            || self.heap.get(event, aim::ANSWERABLE)
                && self.heap.get(self.heap.get(event, aim::USE), using::ANSWERABLE);
        let may = is_open && !self.is_barred(Query::Answer, seat, event)?;
        if !may {
            self.inquire(|| Moment::Unanswerable(seat, event));
        }
        Ok(may)
    }

    /// Asks a prohibition that is about one character and the card of a targeting.
    #[inline(always)]
    pub(super) fn is_barred(&mut self, query: Query, seat: Seat, targeting: Event) -> Res<bool> {
        if !self.is_asked(query, [seat.word(), 0, 0]) {
            return Ok(false);
        }
        let (card, user) = (self.heap.get(targeting, aim::CARD), self.heap.get(targeting, aim::USER));
        self.forbids(query, [seat.word(), card.word(), user.word()])
    }

    /// Moves the physical cards of a use or play to the processing area, unless someone else has taken them.
    #[inline(never)]
    fn lay_down(&mut self, user: Seat, card: Card, holder: Event, reason: Reason) -> Res<()> {
        self.cover_card(card.fixed_name());
        let to = Destination::processing(Some(user), holder);
        match card.id().filter(|&id| card.several().is_none() && self.board.cards.holds(id)) {
            Some(id) => self.move_cards_inline(&[id], to, reason, Some(user)),
            None => self.move_cards(&self.materials(card), to, reason, Some(user)),
        }
    }
}

/// A card with no target, such as 闪, still gets one record, so that it can be cancelled in its turn.
#[inline(always)]
fn create_targetings(game: &mut Game, event: Event) -> Res<Flow> {
    let used = game.heap.fields_of(Record::Use, event);
    let (user, card, targets) = (used.get(using::USER), used.get(using::CARD), used.get(using::TARGETS));
    if rarely(!card.is_fixed()) {
        let card = game.fix(card)?;
        game.heap.set(event, using::CARD, card);
    }
    game.heap.set(event, using::UNTARGETED, targets.is_empty());
    let target = game.heap.item(targets, 0);
    let first = game.new_targeting(event, target.unwrap_or(user), true);
    let aims = List::at(game.heap.push(first.word()), 1);
    game.heap.set(event, using::AIMS, aims);
    if targets.len > 1 || target.is_some_and(|target| !game.board.is_alive(target)) {
        create_other_targetings(game, event, first, targets);
    }
    Ok(Flow::Idle)
}

#[inline(never)]
fn create_other_targetings(game: &mut Game, event: Event, first: Event, targets: List<Seat>) {
    let (targets, mut aims) = (game.heap.items(targets), smallvec::SmallVec::<[Event; 8]>::from_slice(&[first]));
    targets.iter().skip(1).for_each(|&target| aims.push(game.new_targeting(event, target, false)));
    if aims.len() > 1 {
        let aims = game.heap.list(aims.iter().copied());
        game.heap.set(event, using::AIMS, aims);
        game.list_targets(event);
    }
    if targets.iter().any(|&target| !game.board.is_alive(target)) {
        game.drop_dead_targets(event);
    }
}

#[inline(always)]
fn ask_for_names(game: &mut Game, event: Event) -> Res<Flow> {
    let names = game
        .kind_of(game.heap.fields_of(Record::Use, event).get(using::CARD))
        .targets
        .is_some_and(|targets| targets.naming.is_some());
    if rarely(names) { ask_for_next_name(game, event) } else { Ok(Flow::Idle) }
}

#[inline(never)]
fn ask_for_next_name(game: &mut Game, event: Event) -> Res<Flow> {
    let (user, card) = (game.heap.get(event, using::USER), game.heap.get(event, using::CARD));
    for targeting in game.heap.items(game.heap.get(event, using::AIMS)) {
        let is_dead =
            !game.board.is_alive(game.heap.get(targeting, aim::TARGET)) && !game.keeps(OldRule::DeadStayTargets);
        if is_dead || game.heap.get(targeting, aim::NAMED).is_some() {
            continue;
        }
        if let Some(Answer::Seat(named)) = game.answer.take() {
            game.heap.set(targeting, aim::NAMED, Some(named));
            continue;
        }
        game.spent = game.materials(card);
        let nameable = game.nameable(user, card, game.heap.get(targeting, aim::TARGET), i32::MAX)?;
        game.spent.clear();
        if !nameable.is_empty() {
            let name = card.fixed_name();
            game.begin_question(user, Prompt::Name { card: name }, Some(game.program.names[name].skill));
            game.question.continuing = true;
            game.offer_seats(nameable);
            return Ok(Flow::Again);
        }
    }
    Ok(Flow::Next)
}

#[inline(always)]
fn put_down(game: &mut Game, event: Event) -> Res<Flow> {
    let used = game.heap.fields_of(Record::Use, event);
    let (user, card, from_judgement) = (used.get(using::USER), used.get(using::CARD), used.get(using::FROM_JUDGEMENT));
    if !from_judgement {
        game.remember(event);
    }
    game.tell(Fact::Use(event));
    let reason = if from_judgement { Reason::Put } else { Reason::Use };
    game.lay_down(user, card, event, reason).map(|()| Flow::Next)
}

fn put_down_played(game: &mut Game, event: Event) -> Res<Flow> {
    game.remember(event);
    game.tell(Fact::Play(event));
    let holder = game.heap.get(event, play::HOLDER).unwrap_or(event);
    game.lay_down(game.heap.get(event, play::USER), game.heap.get(event, play::CARD), holder, Reason::Play)
        .map(|()| Flow::Next)
}

#[inline(never)]
fn is_live(game: &Game, targeting: Event) -> bool {
    let aimed = game.heap.fields_of(Record::Targeting, targeting);
    !aimed.is_prevented() && game.is_present(aimed.get(aim::TARGET), targeting)
}

#[inline(always)]
fn has_a_target(game: &Game, targeting: Event) -> bool {
    !game.heap.get(game.heap.get(targeting, aim::USE), using::UNTARGETED)
}

fn is_aimed(game: &Game, used: Event) -> bool {
    !game.heap.get(used, using::UNTARGETED) && !game.heap.get(used, using::TARGETS).is_empty()
}

/// The list may change while this goes on, so each time it looks for the first who has not been asked.
#[inline(always)]
fn greet_next_target(game: &mut Game, event: Event) -> Res<Flow> {
    if game.heap.fields_of(Record::Use, event).get(using::UNTARGETED) {
        return Ok(Flow::Idle);
    }
    // A target that was added may still need someone named.
    if let Flow::Again = ask_for_names(game, event)? {
        return Ok(Flow::Again);
    }
    let (depth, aims) = (game.stack.len(), game.heap.get(event, using::AIMS));
    for index in 0..aims.len {
        let targeting = game.heap.item(aims, index).unwrap_or_default();
        if !game.heap.get(targeting, aim::GREETED) && is_live(game, targeting) {
            game.heap.set(targeting, aim::GREETED, true);
            game.remember(targeting);
            game.raise_now(Timing::BecomingTarget, targeting)?;
            if game.stack.len() > depth {
                return Ok(Flow::Again);
            }
        }
    }
    Ok(Flow::Next)
}

/// Steps through the targets, and goes back to the start after the last.
#[inline(always)]
fn next_target(game: &mut Game, event: Event) -> Option<Event> {
    let used = game.heap.fields_of(Record::Use, event);
    let cursor = used.get(using::CURSOR);
    let next = game.heap.item(used.get(using::AIMS), cursor as u32);
    game.heap.set(event, using::CURSOR, if next.is_some() { cursor + 1 } else { 0 });
    next
}

#[inline(always)]
fn announce_targeting(game: &mut Game, event: Event) -> Res<Flow> {
    announce_to_each(game, event, Timing::AfterTargeting)
}

#[inline(always)]
fn announce_targeted(game: &mut Game, event: Event) -> Res<Flow> {
    announce_to_each(game, event, Timing::AfterTargeted)
}

#[inline(always)]
fn announce_to_each(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    let used = game.heap.fields_of(Record::Use, event);
    let is_due = rarely(used.get(using::CURSOR) > 0)
        || game.hears(timing) && game.heap.iter(used.get(using::AIMS)).any(|aimed| game.might_be_heard(timing, aimed));
    if is_due { raise_for_each_target(game, event, timing) } else { Ok(Flow::Idle) }
}

#[inline(never)]
fn raise_for_each_target(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    if game.heap.get(event, using::UNTARGETED) {
        return Ok(Flow::Idle);
    }
    let depth = game.stack.len();
    while let Some(targeting) = next_target(game, event) {
        game.raise_now_if(timing, targeting, |game| is_live(game, targeting))?;
        if game.stack.len() > depth {
            return Ok(Flow::Again);
        }
    }
    Ok(Flow::Next)
}

/// A delayed trick's own steps belong to its judgement, not to its being placed.
#[inline(always)]
fn is_being_placed(game: &Game, used: Fields) -> bool {
    game.kind_of(used.get(using::CARD)).delayed && !used.get(using::FROM_JUDGEMENT)
}

#[inline(always)]
fn run_before(game: &mut Game, event: Event) -> Res<Flow> {
    run_hook(game, event, |kind| kind.before)
}

#[inline(always)]
fn run_after(game: &mut Game, event: Event) -> Res<Flow> {
    run_hook(game, event, |kind| kind.after)
}

#[inline(always)]
fn run_hook(game: &mut Game, event: Event, hook: fn(&crate::program::CardKind) -> Option<FunctionId>) -> Res<Flow> {
    let used = game.heap.fields_of(Record::Use, event);
    let Some(function) = hook(game.kind_of(used.get(using::CARD))).filter(|_| !is_being_placed(game, used)) else {
        return Ok(Flow::Idle);
    };
    game.start_code(function, card_arguments(used.get(using::USER), event));
    Ok(Flow::Next)
}

fn card_arguments(user: Seat, event: Event) -> [Word; 6] {
    [user.word(), user.word(), 0, event.word(), 0, 0]
}

#[inline(always)]
fn affect_next_target(game: &mut Game, event: Event) -> Res<Flow> {
    let repeats = game.heap.fields_of(Record::Use, event).get(using::REPEATS);
    let Some(mut targeting) = next_target(game, event) else {
        if !rarely(repeats > 0) {
            return Ok(Flow::Idle);
        }
        game.heap.set(event, using::REPEATS, repeats - 1);
        game.tell(Fact::Repeated(event));
        return Ok(Flow::Back);
    };
    // Each resolution is answered afresh, so all but the last work on a copy.
    if rarely(repeats > 0) && is_live(game, targeting) {
        targeting = game.heap.copy_event(targeting);
    }
    game.begin_now(Procedure::Effect, targeting).map(|()| Flow::Again)
}

/// The record of a targeting, and that of its use.
#[inline(always)]
fn records_of<'g>(game: &'g Game, targeting: Event) -> (Fields<'g>, Fields<'g>) {
    let aimed = game.heap.fields_of(Record::Targeting, targeting);
    (aimed, game.heap.fields_of(Record::Use, aimed.get(aim::USE)))
}

#[inline(always)]
fn check_effect(game: &mut Game, event: Event) -> Res<Flow> {
    let (aimed, used) = records_of(game, event);
    if used.get(using::UNTARGETED) {
        return Ok(Flow::Idle);
    }
    if !is_live(game, event) {
        return Ok(Flow::Stop);
    }
    let (user, card, target) = (aimed.get(aim::USER), aimed.get(aim::CARD), aimed.get(aim::TARGET));
    let is_effective = aimed.get(aim::EFFECTIVE);
    let effect = game.kind_of(card).effect.filter(|_| used.get(using::REPLY).is_none() && !is_being_placed(game, used));
    if game.offer_standing(&[Query::Effect], target, [card.word(), user.word()])? {
        return Ok(Flow::Again);
    }
    let arguments = [target.word(), card.word(), user.word()];
    let because =
        if game.is_asked(Query::Effect, arguments) { game.forbidder(Query::Effect, arguments)? } else { None };
    let mut effective = because.is_none() && is_effective;
    if let Some(effect) = effect.filter(|_| effective) {
        effective = game.probe(effect, card_arguments(user, event))?.is_some();
    }
    if !effective {
        game.heap.set(event, aim::EFFECTIVE, false);
        game.tell(Fact::NoEffect { targeting: event, because });
    }
    proceed_if(effective)
}

#[inline(always)]
fn is_cancellable(game: &Game, event: Event) -> bool {
    let (aimed, used) = records_of(game, event);
    let stays = game.kind_of(aimed.get(aim::CARD)).slot.is_some() || is_being_placed(game, used);
    aimed.get(aim::CANCELLABLE) && used.get(using::CANCELLABLE) && !stays
}

#[inline(always)]
fn report_cancelling(game: &mut Game, event: Event) -> Res<Flow> {
    if !game.heap.get(event, aim::CANCELLED) {
        return Ok(Flow::Idle);
    }
    game.tell(Fact::Cancelled(event));
    if game.hears(Timing::AfterCancelling) {
        let heap = &game.heap;
        let answer = heap.history(Record::Use, event).find(|&used| heap.get(used, using::AGAINST) == Some(event));
        answer.map_or(Ok(()), |used| game.raise(Timing::AfterCancelling, used))?;
    }
    game.raise(Timing::Cancelled, event)?;
    game.expire(event).map(|()| Flow::Next)
}

/// A delayed trick has its effect in the judgement phase, and not as it is placed.
fn is_taking_effect(game: &Game, event: Event) -> bool {
    let (aimed, used) = records_of(game, event);
    !aimed.get(aim::CANCELLED) && !used.get(using::UNTARGETED) && is_live(game, event) && !is_being_placed(game, used)
}

#[inline(always)]
fn take_effect(game: &mut Game, event: Event) -> Res<Flow> {
    let (aimed, used) = records_of(game, event);
    let has_a_target = !used.get(using::UNTARGETED);
    if aimed.get(aim::CANCELLED) || has_a_target && !is_live(game, event) {
        return Ok(Flow::Stop);
    }
    let (user, card) = (aimed.get(aim::USER), aimed.get(aim::CARD));
    let kind = game.kind_of(card);
    if let (Some(reply), Some(window)) = (used.get(using::REPLY), used.get(using::WINDOW)) {
        game.cover_clause(reply);
        game.start_code(game.program.clauses[reply].function, card_arguments(user, window));
    } else if kind.slot.is_some() || is_being_placed(game, used) {
        place(game, user, card, aimed.get(aim::TARGET))?;
    } else if let Some(effect) = kind.effect.filter(|_| has_a_target) {
        game.start_code(effect, card_arguments(user, event));
    }
    Ok(Flow::Next)
}

/// Puts a card that stays on the table in its zone.
#[inline(never)]
fn place(game: &mut Game, user: Seat, card: Card, target: Seat) -> Res<()> {
    let mut materials = game.materials(card);
    materials.retain(|id| game.board.cards[*id].zone == Zone::Processing);
    let zone = if game.kind_of(card).delayed { Zone::Judgement } else { Zone::Equipment };
    let as_name = card.fixed_face().map(|face| face.name);
    game.move_cards(&materials, Destination { as_name, ..Destination::player(target, zone) }, Reason::Use, Some(user))
}
