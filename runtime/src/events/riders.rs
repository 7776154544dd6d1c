//! What a skill says of the card that it converts, uses or asks for.

use crate::game::{Game, Res};
use crate::ids::SkillId;
use crate::program::Hook;
use crate::value::{Card, Event};
use crate::vocabulary::Record;
use crate::vocabulary::records::{aim, damage, invocation, request, rider, using};

/// What the use of a request's card starts with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rider {
    pub bonus: i32,
    pub answerable: bool,
    pub cancellable: bool,
}

impl Game<'_> {
    /// For the card that meets a request, whichever that is.
    pub(crate) fn set_rider(&mut self, asking: Event, rider: Rider) {
        if rider != (Rider { bonus: 0, answerable: true, cancellable: true }) {
            self.add_rider(asking, rider);
        }
    }

    /// For the card that the running skill makes. It only ever adds to what the request has.
    pub(crate) fn ride(&mut self, asking: Event, any_distance: bool, counted: bool, rider: Rider) {
        if !self.heap.is_finished(asking) {
            self.add_rider(asking, rider);
            self.loosen(asking, any_distance, counted);
        }
    }

    fn add_rider(&mut self, asking: Event, Rider { bonus, answerable, cancellable }: Rider) {
        let fields = [
            rider::BONUS.is(bonus),
            rider::ANSWERABLE.is(answerable),
            rider::CANCELLABLE.is(cancellable),
            rider::EARLIER.is(self.heap.get(asking, request::RIDER)),
            rider::SKILL.is(self.context().skill.filter(|_| self.open_events().any(|open| open == asking))),
            rider::WAS_ANY_DISTANCE.is(self.heap.get(asking, request::ANY_DISTANCE)),
            rider::WAS_COUNTED.is(self.heap.get(asking, request::COUNTED)),
        ];
        let added = self.heap.create(Record::Rider, fields);
        self.heap.set(asking, request::RIDER, Some(added));
    }

    /// Gives what the two were.
    fn loosen(&mut self, asking: Event, any_distance: bool, counted: bool) -> (bool, bool) {
        let was = (self.heap.get(asking, request::ANY_DISTANCE), self.heap.get(asking, request::COUNTED));
        self.set_legality(asking, (was.0 || any_distance, was.1 && counted));
        was
    }

    fn set_legality(&mut self, asking: Event, (any_distance, counted): (bool, bool)) {
        self.heap.set(asking, request::ANY_DISTANCE, any_distance);
        self.heap.set(asking, request::COUNTED, counted);
    }

    /// Whether the card would meet the request, with such a rider.
    pub(crate) fn accepts_ridden(&mut self, asking: Event, card: Card, any_distance: bool, counted: bool) -> Res<bool> {
        let was = self.loosen(asking, any_distance, counted);
        let accepted = self.accepts(asking, card);
        self.set_legality(asking, was);
        accepted
    }

    /// Takes off the riders of a skill that made no card after all.
    #[inline(always)]
    pub(super) fn drop_stale_riders(&mut self, asking: Event) {
        while let Some(latest) = self.heap.get(asking, request::RIDER)
            && self.heap.get(latest, rider::SKILL).is_some()
        {
            let was = (self.heap.get(latest, rider::WAS_ANY_DISTANCE), self.heap.get(latest, rider::WAS_COUNTED));
            self.set_legality(asking, was);
            self.heap.set(
                asking,
                request::RIDER,
                self.heap.get(latest, rider::EARLIER).filter(|&earlier| earlier < latest),
            );
        }
    }

    #[inline(always)]
    pub(super) fn apply_riders(&mut self, asking: Event, used: Event) {
        let heap = &mut self.heap;
        let mut next = heap.get(asking, request::RIDER);
        while let Some(rider) = next {
            heap.set(used, using::BONUS, heap.get(used, using::BONUS).saturating_add(heap.get(rider, rider::BONUS)));
            heap.set(used, using::ANSWERABLE, heap.get(used, using::ANSWERABLE) && heap.get(rider, rider::ANSWERABLE));
            heap.set(
                used,
                using::CANCELLABLE,
                heap.get(used, using::CANCELLABLE) && heap.get(rider, rider::CANCELLABLE),
            );
            next = heap.get(rider, rider::EARLIER).filter(|&earlier| earlier < rider);
        }
    }

    /// What `using_thus` lasts for: the request that the running skill is meeting, or else that skill's own work.
    pub(crate) fn scope_of_own_uses(&self) -> Event {
        let event = self.context().event;
        let is_meeting = |&cause: &Event| {
            self.heap.record(cause) == Record::Request
                && self.program.clauses[self.heap.get(event, invocation::CLAUSE)].hook != Hook::Action
        };
        let cause = (self.heap.record(event) == Record::Invocation).then(|| self.heap.get(event, invocation::CAUSE));
        cause.flatten().filter(is_meeting).unwrap_or(event)
    }

    /// The use or play that an event is part of. One that names none belongs to the innermost card that is being resolved.
    pub(crate) fn card_event_of(&self, event: Event) -> Option<Event> {
        let is_card = |&open: &Event| matches!(self.heap.record(open), Record::Use | Record::Play);
        match self.heap.record(event) {
            Record::Use | Record::Play => Some(event),
            Record::Targeting => Some(self.heap.get(event, aim::USE)),
            Record::Damage => self.heap.get(event, damage::USE),
            _ => self.open_events().rfind(is_card),
        }
    }

    /// Whether an event is part of a use or a play that came of a scope from [`Self::scope_of_own_uses`].
    pub(crate) fn is_used_thus(&self, event: Event, scope: Event, skill: SkillId) -> bool {
        let used = self.card_event_of(event);
        let has_made_it = |open: Event| {
            self.heap.record(open) == Record::Request && used.is_some() && self.heap.get(open, request::RESULT) == used
        };
        let mut outwards = self.open_events().rev().skip_while(|&open| !has_made_it(open));
        match outwards.next() {
            Some(asking) if asking == scope => self.heap.get(asking, request::SKILL) == Some(skill),
            _ => outwards.next() == Some(scope),
        }
    }
}
