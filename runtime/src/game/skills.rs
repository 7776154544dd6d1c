//! Who has which skill and why, and keeping the listeners in step with that.

use smallvec::SmallVec;

use super::{Game, Listener, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::trace::Fact;
use crate::value::{Event, List, Value};
use crate::vocabulary::Timing;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Holding {
    pub seat: Seat,
    pub skill: SkillId,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// On the general, or gained since.
    Own,
    Equipment(CardId),
    /// From a `has` clause.
    Lent,
}

/// A skill that lends a skill that lends a skill settles within this many rounds.
const LENDING_ROUNDS: usize = 8;

impl Game<'_> {
    pub(crate) fn has_skill(&self, seat: Seat, skill: SkillId) -> bool {
        self.holdings.iter().any(|holding| holding.seat == seat && holding.skill == skill)
    }

    /// Tells whether the player did not have it before. A skill held for two reasons still acts once.
    pub(crate) fn add_holding(&mut self, holding: Holding) -> bool {
        let Holding { seat, skill, source } = holding;
        let withheld = source == Source::Own && self.program.skills[skill].lord_only && self.board.lord != Some(seat);
        if withheld || self.holdings.contains(&holding) {
            return false;
        }
        let is_new = !self.has_skill(seat, skill);
        self.holdings.push(holding);
        if is_new {
            self.install(holding, Event::GAME, |_| true);
        }
        is_new
    }

    /// Installs those of a skill's clauses whose hook is wanted.
    pub(crate) fn install(&mut self, holding: Holding, scope: Event, wanted: impl Fn(Hook) -> bool) {
        let card = if let Source::Equipment(id) = holding.source { Some(id) } else { None };
        for &clause in &self.program.skills[holding.skill].clauses {
            if wanted(self.program.clauses[clause].hook) {
                self.heap.mark_scope(scope);
                self.listeners.add(self.program, Listener { card, scope, ..Listener::new(clause, Some(holding.seat)) });
            }
        }
    }

    /// Returns the skills that are now lost altogether.
    pub(crate) fn remove_holdings(&mut self, doomed: impl Fn(&Holding) -> bool) -> SmallVec<[SkillId; 4]> {
        let mut lost = SmallVec::new();
        while let Some(index) = self.holdings.iter().position(&doomed) {
            let Holding { seat, skill, .. } = self.holdings.remove(index);
            let program = self.program;
            self.listeners.remove_where(program, |listener| {
                let held = !listener.is_granted() && listener.scope == Event::GAME;
                held && listener.owner == Some(seat) && program.clauses[listener.clause].skill == skill
            });
            match self.holdings.iter().find(|other| other.seat == seat && other.skill == skill) {
                Some(&other) => self.install(other, Event::GAME, |_| true),
                None => lost.push(skill),
            }
        }
        lost
    }

    pub(crate) fn gain_skill(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        if self.board.is_alive(seat) && self.add_holding(Holding { seat, skill, source: Source::Own }) {
            self.tell(Fact::Skill { seat, skill, gained: true });
        }
        self.settle()
    }

    pub(crate) fn lose_skill(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        for skill in self.remove_holdings(|holding| *holding == Holding { seat, skill, source: Source::Own }) {
            self.tell(Fact::Skill { seat, skill, gained: false });
        }
        self.settle()
    }

    /// Seats a general, with its HP, kingdom, gender and skills in place of the last one's.
    pub(crate) fn set_general(&mut self, seat: Seat, id: GeneralId) {
        self.remove_holdings(|holding| holding.seat == seat && holding.source == Source::Own);
        let general = &self.program.generals[id];
        let player = &mut self.board.players[seat];
        (player.general, player.kingdom, player.gender) = (Some(id), general.kingdom, general.gender);
        (player.hp, player.max_hp) = (general.hp, general.hp);
        for &skill in &general.skills {
            self.add_holding(Holding { seat, skill, source: Source::Own });
        }
        self.withdraw_general(id);
    }

    pub(crate) fn withdraw_general(&mut self, id: GeneralId) {
        let pool = self.heap.items(self.pool);
        self.pool = self.heap.list(pool.into_iter().filter(|&other| other != id));
    }

    /// Call after any change that a `has` clause or an `any_change` trigger might be watching.
    #[inline]
    pub(crate) fn settle(&mut self) -> Res<()> {
        if self.listeners.any(Hook::Has) || self.scopes.lending {
            self.refresh_lent_skills()?;
        }
        self.raise(Timing::Changed, Event::GAME)
    }

    fn refresh_lent_skills(&mut self) -> Res<()> {
        for _ in 0..LENDING_ROUNDS {
            let due = self.lent_skills_due()?;
            self.scopes.lending = !due.is_empty();
            let before = self.holdings.len();
            self.remove_holdings(|holding| holding.source == Source::Lent && !due.contains(holding));
            let kept = self.holdings.len();
            for holding in due {
                self.add_holding(holding);
            }
            if before == kept && kept == self.holdings.len() {
                break;
            }
        }
        Ok(())
    }

    fn lent_skills_due(&mut self) -> Res<SmallVec<[Holding; 8]>> {
        let mut due = SmallVec::new();
        for index in self.listeners.range(Hook::Has) {
            let listener = self.listeners[index];
            for seat in self.board.in_order(self.actors(&listener).and(self.board.alive)) {
                let mark = self.heap.len();
                if self.works(&listener)? {
                    let function = self.program.clauses[listener.clause].function;
                    let skills = self.evaluate(function, listener.arguments(Some(seat), [0; 3]))?;
                    let skills = self.heap.iter(skills.map_or(List::EMPTY, List::<SkillId>::from_word));
                    let count = due.len();
                    due.extend(skills.map(|skill| Holding { seat, skill, source: Source::Lent }));
                    if due.len() > count {
                        self.cover_clause(listener.clause);
                    }
                }
                self.heap.truncate(mark);
            }
        }
        Ok(due)
    }

    /// The players who might act on a listener.
    #[inline]
    pub(crate) fn actors(&self, listener: &Listener) -> Seats {
        if self.program.clauses[listener.clause].shared {
            self.board.alive
        } else {
            listener.owner.map_or(Seats::NONE, Seats::only)
        }
    }
}
