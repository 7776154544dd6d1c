//! Whatever lasts only for a while: grants, counts toward limits, variables and glimpses of cards.
//!
//! Each is tied to an event and goes when that event ends, so nothing can leak into the next turn.

use super::secrets::Secret;
use super::watching::Watch;
use super::{CardTag, Game, Listener, OldRule, Res};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{Limit, Visibility};
use crate::trace::Fact;
use crate::value::{Event, List, NONE, Value, Word};
use crate::vocabulary::records::{glimpse, invocation, phase, turn};
use crate::vocabulary::{Period, Query, Record};

#[derive(Debug, Clone, Default)]
pub(crate) struct Scopes {
    /// The event of the current phase, turn and round. Between two of them, a marker stands in.
    periods: [Event; 4],
    tallies: Vec<Tally>,
    variables: Vec<Stored>,
    glimpses: Vec<Glimpse>,
    /// Whether any glimpse is a standing view.
    pub has_standing_views: bool,
    pub card_tags: Vec<CardTag>,
    pub dooms: Vec<crate::events::Doom>,
    /// The 转换技 that are on their 阴 side.
    pub yin: Vec<(Seat, SkillId)>,
    /// The 使命技 that are over, and whether each succeeded.
    pub missions: Vec<(Seat, SkillId, bool)>,
    /// The 势力技 whose owners are of another kingdom.
    pub dormant: Vec<super::Holding>,
    /// Whether anyone has a skill from a `has` clause.
    pub lending: bool,
    pub secrets: Vec<Secret>,
    pub watches: Vec<Watch>,
    pub waiting: Vec<super::upcoming::Waiting>,
}

#[derive(Debug, Clone, Copy)]
struct Tally {
    key: TallyKey,
    count: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct TallyKey {
    skill: SkillId,
    /// Absent for a limit on the whole skill.
    group: Option<ClauseId>,
    owner: Option<Seat>,
    actor: Seat,
    env: u32,
    scope: Event,
}

#[derive(Debug, Clone, Copy)]
struct Stored {
    seat: Seat,
    variable: VariableId,
    value: Word,
    scope: Event,
}

#[derive(Debug, Clone, Copy)]
struct Glimpse {
    card: CardId,
    viewers: Seats,
    scope: Event,
}

impl Game<'_> {
    #[inline]
    pub(crate) fn period(&self, period: Period) -> Event {
        self.scopes.periods[period as usize]
    }

    /// Where the history of a turn or phase that is beginning starts. Its record is older: it has heard its `before`.
    #[inline]
    pub(crate) fn starting_now(&self, event: Event) -> Option<Event> {
        Some(if self.keeps(OldRule::PeriodsBeginEarly) { event } else { Event(self.heap.len()) })
    }

    /// For a turn or a phase that has begun, the first address of what has happened since.
    #[inline]
    pub(crate) fn start_of(&self, event: Event) -> Option<Event> {
        let fields = self.heap.fields(event);
        match fields.record() {
            Record::Turn => fields.get(turn::START),
            Record::Phase => fields.get(phase::START),
            _ => None,
        }
    }

    /// Orders events by when they began. A turn or a phase begins just before the first thing that happens in it.
    pub(crate) fn moment_of(&self, event: Event) -> (Event, bool) {
        self.start_of(event).map_or((event, true), |start| (start, false))
    }

    /// Gives the event or the marker that stood for it.
    #[inline(always)]
    pub(crate) fn replace_period(&mut self, period: Period, event: Event) -> Event {
        std::mem::replace(&mut self.scopes.periods[period as usize], event)
    }

    /// Returns the period of the same kind that this one interrupts, if one is still running.
    #[inline(always)]
    pub(crate) fn begin_period(&mut self, period: Period, event: Event) -> Res<Option<Event>> {
        let previous = self.replace_period(period, event);
        if self.heap.record(previous) != Record::Batch {
            return Ok(Some(previous));
        }
        self.expire(previous)?;
        Ok(None)
    }

    #[inline(always)]
    pub(crate) fn end_period(&mut self, period: Period, interrupted: Option<Event>) {
        self.scopes.periods[period as usize] =
            interrupted.unwrap_or_else(|| Event(self.heap.push(Record::Batch as Word)));
    }

    #[inline(always)]
    pub(crate) fn expire(&mut self, scope: Event) -> Res<()> {
        if rarely(self.heap.is_scope(scope)) { self.clear_scope(scope) } else { Ok(()) }
    }

    #[inline(never)]
    pub(super) fn clear_scope(&mut self, scope: Event) -> Res<()> {
        self.scopes.tallies.retain(|tally| tally.key.scope != scope);
        self.forget_variables(|stored| stored.scope == scope);
        self.scopes.glimpses.retain(|glimpse| glimpse.scope != scope);
        self.scopes.card_tags.retain(|tag| tag.scope != scope);
        self.disclose_secrets_of(scope);
        let before = self.listeners.all().len();
        self.listeners.remove_where(self.program, |listener| listener.scope == scope);
        if self.listeners.all().len() < before { self.settle() } else { Ok(()) }
    }

    pub(crate) fn grant(&mut self, clauses: &[ClauseId], owner: Option<Seat>, scope: Event, env: u32) -> Res<()> {
        self.make_room(self.listeners.all().len() + clauses.len())?;
        if self.heap.is_finished(scope) {
            return Ok(());
        }
        let listeners = clauses.iter().map(|&clause| Listener { env, scope, ..Listener::new(clause, owner) });
        if self.heap.record(scope) == Record::Upcoming {
            return self.grant_for_upcoming(listeners, scope);
        }
        self.heap.mark_scope(scope);
        listeners.for_each(|listener| self.listeners.add(self.program, listener));
        self.settle()
    }

    pub(crate) fn revoke(&mut self, env: u32) -> Res<()> {
        self.listeners.remove_where(self.program, |listener| listener.env == env);
        self.settle()
    }

    fn tally_key(&self, listener: &Listener, actor: Seat, limit: &Limit) -> TallyKey {
        let clause = &self.program.clauses[listener.clause];
        TallyKey {
            skill: clause.skill,
            group: (!limit.whole_skill).then_some(clause.group),
            owner: listener.owner,
            actor,
            env: listener.env,
            scope: self.period(limit.period.unwrap_or(Period::Game)),
        }
    }

    #[inline]
    pub(crate) fn within_limits(&mut self, listener: &Listener, actor: Seat) -> Res<bool> {
        Ok(self.program.clauses[listener.clause].limits.is_empty() || self.reached_limit(listener, actor)?.is_none())
    }

    /// The first limit that is used up, and the count toward it.
    pub(crate) fn reached_limit(&mut self, listener: &Listener, actor: Seat) -> Res<Option<(Limit, i32)>> {
        for limit in &self.program.clauses[listener.clause].limits {
            let key = self.tally_key(listener, actor, limit);
            let used = self.scopes.tallies.iter().find(|tally| tally.key == key).map_or(0, |tally| tally.count);
            let count = match limit.computed {
                Some(count) => self.probe(count, listener.arguments(Some(actor), [0; 3]))?.map_or(0, i32::from_word),
                None => limit.count,
            };
            if used >= self.modified(Query::SkillLimit, [actor.word(), key.skill.word(), 0], count)? {
                return Ok(Some((*limit, used)));
            }
        }
        Ok(None)
    }

    pub(crate) fn count_toward_limits(&mut self, listener: &Listener, actor: Seat) {
        let program = self.program;
        let clause = &program.clauses[listener.clause];
        for limit in &clause.limits {
            if limit.period.is_none() {
                let spent = |other: &Listener| program.clauses[other.clause].group == clause.group;
                self.listeners.remove_where(program, |other| other.env == listener.env && spent(other));
                continue;
            }
            let key = self.tally_key(listener, actor, limit);
            self.heap.mark_scope(key.scope);
            match self.scopes.tallies.iter_mut().find(|tally| tally.key == key) {
                Some(tally) => tally.count += 1,
                None => self.scopes.tallies.push(Tally { key, count: 1 }),
            }
        }
    }

    /// Makes a skill count as never invoked, for its limits.
    pub(crate) fn reset_limits(&mut self, seat: Seat, skill: SkillId) {
        self.scratch.owe(self.heap.history(Record::Invocation, Event::GAME).count());
        self.scopes.tallies.retain(|tally| tally.key.actor != seat || tally.key.skill != skill);
        let is_theirs = |&event: &Event| {
            (self.heap.get(event, invocation::PLAYER), self.heap.get(event, invocation::SKILL)) == (seat, skill)
        };
        for event in self.heap.history(Record::Invocation, Event::GAME).filter(is_theirs).collect::<Vec<_>>() {
            self.heap.set(event, invocation::COUNTED, false);
        }
        let variables = &self.program.variables;
        self.forget_variables(|stored| stored.seat == seat && variables[stored.variable].limit_of == Some(skill));
    }

    fn forget_variables(&mut self, is_over: impl Fn(&Stored) -> bool) {
        self.listeners.lent_as_of = None;
        self.scopes.variables.retain(|stored| !is_over(stored));
    }

    pub(crate) fn load(&self, seat: Seat, variable: VariableId) -> Word {
        let stored = self.scopes.variables.iter().find(|stored| stored.seat == seat && stored.variable == variable);
        stored.map_or(if self.program.variables[variable].ty.optional { NONE } else { 0 }, |stored| stored.value)
    }

    pub(crate) fn store(&mut self, seat: Seat, variable: VariableId, mut value: Word) -> Res<()> {
        let info = &self.program.variables[variable];
        let before = self.load(seat, variable);
        if info.mark {
            value = if self.board.is_alive(seat) { value.max(0) } else { 0 };
            if before != value {
                self.tell(Fact::Mark { seat, variable, before, after: value });
            }
        } else if info.visibility != Visibility::Nobody {
            if info.ty.list {
                // A trace compares each item of the old list with each of the new.
                let length = |word| List::<Word>::from_word(word).bulk();
                self.pay(length(value).max(length(before)).pow(2))?;
            }
            self.tell(Fact::Memory { seat, variable, before, after: value });
        }
        self.write_variable(seat, variable, value);
        self.settle()?;
        if info.mark && before != value {
            self.announce_marks(seat, variable, before as i32, value as i32)
        } else {
            Ok(())
        }
    }

    pub(crate) fn write_variable(&mut self, seat: Seat, variable: VariableId, value: Word) {
        let scope = self.period(self.program.variables[variable].period);
        self.heap.mark_scope(scope);
        self.forget_variables(|stored| stored.seat == seat && stored.variable == variable);
        self.scopes.variables.push(Stored { seat, variable, value, scope });
    }

    /// Those that have been written.
    pub(crate) fn stored_variables(&self) -> impl Iterator<Item = (VariableId, Seat)> {
        self.scopes.variables.iter().map(|stored| (stored.variable, stored.seat))
    }

    pub(crate) fn glimpsed_by(&self, viewer: Seat) -> impl Iterator<Item = CardId> {
        self.scopes.glimpses.iter().filter(move |glimpse| glimpse.viewers.has(viewer)).map(|glimpse| glimpse.card)
    }

    pub(crate) fn marks(&self, seat: Seat) -> impl Iterator<Item = (VariableId, i32)> {
        let shown = move |stored: &&Stored| {
            stored.seat == seat && stored.value > 0 && self.program.variables[stored.variable].mark
        };
        self.scopes.variables.iter().filter(shown).map(|stored| (stored.variable, stored.value as i32))
    }

    /// The memories of `seat` that `viewer` can see, each as a list, in a fixed order.
    pub(crate) fn memories(&self, viewer: Seat, seat: Seat) -> Vec<(VariableId, Vec<Word>)> {
        let shown = self.scopes.variables.iter().filter_map(|stored| {
            let info = &self.program.variables[stored.variable];
            let is_visible =
                info.visibility == Visibility::Everyone || info.visibility == Visibility::Holder && viewer == seat;
            let items = || match stored.value {
                NONE => Vec::new(),
                list if info.ty.list => self.heap.iter(List::from_word(list)).collect(),
                value => vec![value],
            };
            (stored.seat == seat && is_visible && !info.mark).then(|| (stored.variable, items()))
        });
        let mut shown: Vec<_> = shown.collect();
        shown.sort();
        shown
    }

    pub(crate) fn clear_marks(&mut self, seat: Seat) {
        let program = self.program;
        self.forget_variables(|stored| stored.seat == seat && program.variables[stored.variable].mark);
    }

    /// Lets players see hidden cards until an event is over, or the cards move.
    pub(crate) fn glimpse(&mut self, viewers: Seats, cards: &[CardId], scope: Event) -> Res<()> {
        self.heap.mark_scope(scope);
        self.pay(self.scopes.glimpses.len() * cards.len())?;
        self.record_glimpse(viewers, cards);
        for &card in cards {
            match self.scopes.glimpses.iter_mut().find(|glimpse| (glimpse.card, glimpse.scope) == (card, scope)) {
                Some(glimpse) => glimpse.viewers = glimpse.viewers.or(viewers),
                None => self.scopes.glimpses.push(Glimpse { card, viewers, scope }),
            }
        }
        Ok(())
    }

    /// For the history, from which bots remember cards.
    pub(super) fn record_glimpse(&mut self, viewers: Seats, cards: &[CardId]) {
        let cards = self.card_list(cards.iter().copied());
        let event = self.heap.create(Record::Glimpse, [glimpse::VIEWERS.is(viewers), glimpse::CARDS.is(cards)]);
        self.remember(event);
    }

    /// Replaces the glimpses that last for as long as a modifier says, and not for an event.
    pub(super) fn set_standing_views(&mut self, views: &[(Seat, CardId)]) {
        const STANDING: Event = Event(u32::MAX);
        let glimpse = |&(seat, card): &(Seat, CardId)| Glimpse { card, viewers: Seats::only(seat), scope: STANDING };
        self.scopes.glimpses.retain(|glimpse| glimpse.scope != STANDING);
        self.scopes.glimpses.extend(views.iter().map(glimpse));
        self.scopes.has_standing_views = !views.is_empty();
    }

    pub(crate) fn has_no_glimpses(&self) -> bool {
        self.scopes.glimpses.is_empty()
    }

    pub(crate) fn has_glimpsed(&self, viewer: Seat, card: CardId) -> bool {
        self.scopes.glimpses.iter().any(|glimpse| glimpse.card == card && self.is_among(viewer, glimpse.viewers))
    }

    #[inline]
    pub(crate) fn forget_glimpses(&mut self, card: CardId) {
        if rarely(!self.scopes.glimpses.is_empty()) {
            self.scopes.glimpses.retain(|glimpse| glimpse.card != card);
        }
    }
}
