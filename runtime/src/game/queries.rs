//! Asking the modifiers and prohibitions at the table.

use super::budgets::WORK_PER_STEP;
use super::{Game, Listener, Res};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{ClauseKind, Hook};
use crate::value::{UNLIMITED, Value, Word};
use crate::vocabulary::Query;
use crate::why::Moment;

impl Game<'_> {
    /// Applies every `+=` and `-=`, unless some `=` overrides them.
    #[inline(always)]
    pub(crate) fn modified<T: Value>(&mut self, query: Query, arguments: [Word; 3], base: T) -> Res<T> {
        if !self.is_asked(query, arguments) {
            return Ok(base);
        }
        self.apply_modifiers(query, arguments, base.word()).map(T::from_word)
    }

    #[inline(never)]
    fn apply_modifiers(&mut self, query: Query, arguments: [Word; 3], base: Word) -> Res<Word> {
        self.inquire(|| Moment::Queried(query, arguments));
        let (mut sum, mut set) = (base, None);
        self.pay(self.listeners.range(Hook::Query(query)).len())?;
        for index in self.listeners.range(Hook::Query(query)) {
            if let Some(value) = self.consult(index, arguments)? {
                match self.program.clauses[self.listeners[index].clause].kind {
                    ClauseKind::Set => set = Some(value),
                    _ => sum = sum.saturating_add(value).clamp((-UNLIMITED).into(), UNLIMITED.into()),
                }
            }
        }
        Ok(set.unwrap_or(sum))
    }

    #[inline(always)]
    pub(crate) fn forbids(&mut self, query: Query, arguments: [Word; 3]) -> Res<bool> {
        Ok(self.is_asked(query, arguments) && self.forbidding(query, arguments)?.is_some())
    }

    /// The first prohibition that applies.
    #[inline(never)]
    pub(crate) fn forbidding(&mut self, query: Query, arguments: [Word; 3]) -> Res<Option<Listener>> {
        self.inquire(|| Moment::Queried(query, arguments));
        self.pay(self.listeners.range(Hook::Query(query)).len())?;
        for index in self.listeners.range(Hook::Query(query)) {
            if self.consult(index, arguments)?.is_some() {
                if let Some(refusal) = self.scratch.refusal.as_mut().filter(|_| query != Query::Skill) {
                    refusal.prohibitions.push(self.listeners[index]);
                }
                return Ok(Some(self.listeners[index]));
            }
        }
        Ok(None)
    }

    pub(crate) fn forbidder(&mut self, query: Query, arguments: [Word; 3]) -> Res<Option<SkillId>> {
        Ok(self.forbidding(query, arguments)?.map(|listener| self.program.clauses[listener.clause].skill))
    }

    #[inline(always)]
    pub(crate) fn is_asked(&self, query: Query, arguments: [Word; 3]) -> bool {
        self.listeners.subjects(Hook::Query(query)).has(Seat::from_word(arguments[0]))
    }

    #[inline(always)]
    pub(crate) fn consult(&mut self, index: usize, arguments: [Word; 3]) -> Res<Option<Word>> {
        if !self.listeners[index].focus.covers(&arguments) {
            return Ok(None);
        }
        let listener = self.listeners[index];
        if let Some(post) = listener.veil.post() {
            return self.consult_hidden(&listener, post, arguments);
        }
        let clause = &self.program.clauses[listener.clause];
        // Skills that suppress skills are not themselves suppressed, or the question would be circular.
        if clause.hook != Hook::Query(Query::Skill) && !self.works(&listener)? {
            return Ok(None);
        }
        let value = match clause.constant {
            Some(value) => Some(value),
            None => self.probe(clause.function, listener.arguments(listener.owner, arguments))?,
        };
        if value.is_some() {
            self.cover_passive(&listener);
        }
        Ok(value)
    }

    /// False for a suppressed skill, and for equipment that is being spent (principle 8).
    #[inline(always)]
    pub(crate) fn works(&mut self, listener: &Listener) -> Res<bool> {
        if listener.veil.post().is_some() {
            return self.works_hidden(listener);
        }
        if listener.card.is_some_and(|id| self.spent.contains(&id)) {
            return Ok(false);
        }
        match listener.owner {
            Some(owner) if self.listeners.any(Hook::Query(Query::Skill)) && !listener.is_granted() => {
                let skill = self.program.clauses[listener.clause].skill;
                Ok(!self.forbids(Query::Skill, [owner.word(), skill.word(), 0])?)
            }
            _ => Ok(true),
        }
    }

    #[inline(always)]
    pub(crate) fn distance(&mut self, from: Seat, to: Seat) -> Res<i32> {
        if from == to {
            return Ok(0);
        }
        let steps = self.board.steps_between(from, to);
        if let Some(change) = self.constant_change(Query::Distance, [from.word(), to.word(), 0]) {
            return Ok((steps + change).max(1));
        }
        Ok(self.modified(Query::Distance, [from.word(), to.word(), 0], steps)?.max(1))
    }

    /// The sum of the modifiers, if each only adds a small number and nothing could suppress it or is counting it.
    #[inline(always)]
    fn constant_change(&self, query: Query, arguments: [Word; 3]) -> Option<i32> {
        let is_noted = self.coverage.is_some() | self.listeners.inquiry.is_some();
        let listeners = self.listeners.at(Hook::Query(query));
        if rarely(is_noted | self.listeners.any(Hook::Query(Query::Skill)) | (listeners.len() >= WORK_PER_STEP)) {
            return None;
        }
        let mut sum = 0;
        for listener in listeners.iter().filter(|listener| listener.focus.covers(&arguments)) {
            let clause = &self.program.clauses[listener.clause];
            let is_plain = matches!(clause.kind, ClauseKind::Add) && listener.veil.post().is_none();
            let change = i8::try_from(clause.constant.filter(|_| is_plain)?).ok()?;
            sum += if listener.card.is_some_and(|id| self.spent.contains(&id)) { 0 } else { change.into() };
        }
        Some(sum)
    }

    pub(crate) fn attack_range(&mut self, seat: Seat) -> Res<i32> {
        let worn = self.board.players[seat].equipment.iter().filter(|id| !self.spent.contains(id));
        let base = match worn.filter_map(|&id| self.program.names[self.zone_name(id)].range).max() {
            Some(range) => range,
            None => self.modified(Query::BaseAttackRange, [seat.word(), 0, 0], 1)?,
        };
        Ok(self.modified(Query::AttackRange, [seat.word(), 0, 0], base)?.max(0))
    }

    pub(crate) fn reaches(&mut self, from: Seat, to: Seat) -> Res<bool> {
        let by_distance = self.distance(from, to)? <= self.attack_range(from)?;
        Ok(from != to && self.modified(Query::InRange, [from.word(), to.word(), 0], by_distance)?)
    }

    pub(crate) fn hand_limit(&mut self, seat: Seat) -> Res<i32> {
        let base = self.modified(Query::BaseHandLimit, [seat.word(), 0, 0], self.board.players[seat].hp.max(0))?;
        Ok(self.modified(Query::HandLimit, [seat.word(), 0, 0], base)?.max(0))
    }
}
