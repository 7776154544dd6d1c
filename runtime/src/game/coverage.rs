//! Which clauses, cards and branches have been exercised.

use std::collections::BTreeSet;

use super::{Game, Listener};
use crate::Program;
use crate::ids::*;

#[derive(Debug, Clone, PartialEq)]
pub struct Coverage {
    /// How often each clause fired or applied.
    pub clauses: Table<ClauseId, u64>,
    /// The seats whose own copy of a modifier, a prohibition or a `has` ever applied.
    pub applied_for: Table<ClauseId, Seats>,
    /// How often each kind of card was used or played.
    pub cards: Table<NameId, u64>,
    pub branches: Vec<u64>,
    /// The skills that came to anyone once the table was set, even one that was then withheld.
    pub arrived: BTreeSet<SkillId>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        Self {
            clauses: program.clauses.iter().map(|_| 0).collect(),
            applied_for: program.clauses.iter().map(|_| Seats::NONE).collect(),
            cards: program.names.iter().map(|_| 0).collect(),
            branches: vec![0; program.branches.len()],
            arrived: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, other: &Coverage) {
        let add = |mine: &mut [u64], theirs: &[u64]| mine.iter_mut().zip(theirs).for_each(|(sum, count)| *sum += count);
        add(&mut self.clauses, &other.clauses);
        self.applied_for.iter_mut().zip(other.applied_for.iter()).for_each(|(all, &more)| *all = all.or(more));
        add(&mut self.cards, &other.cards);
        add(&mut self.branches, &other.branches);
        self.arrived.extend(&other.arrived);
    }

    pub fn times(&self, program: &Program, skill: SkillId) -> u64 {
        program.skills[skill].clauses.iter().map(|&clause| self.clauses[clause]).sum()
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn cover_clause(&mut self, clause: ClauseId) {
        if let Some(coverage) = &mut self.coverage {
            coverage.clauses[clause] += 1;
        }
    }

    #[inline]
    pub(crate) fn cover_passive(&mut self, &Listener { clause, owner, .. }: &Listener) {
        if let Some(coverage) = &mut self.coverage {
            coverage.clauses[clause] += 1;
            coverage.applied_for[clause] = coverage.applied_for[clause].or(owner.map_or(Seats::NONE, Seats::only));
        }
    }

    #[inline]
    pub(crate) fn cover_card(&mut self, name: NameId) {
        if let Some(coverage) = &mut self.coverage {
            coverage.cards[name] += 1;
        }
    }
}
