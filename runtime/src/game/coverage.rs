//! Which clauses, cards and branches have been exercised.

use super::Game;
use crate::Program;
use crate::ids::*;

#[derive(Debug, Clone, PartialEq)]
pub struct Coverage {
    /// How often each clause fired or applied.
    pub clauses: Table<ClauseId, u64>,
    /// How often each kind of card was used or played.
    pub cards: Table<NameId, u64>,
    pub branches: Vec<u64>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        Self {
            clauses: program.clauses.iter().map(|_| 0).collect(),
            cards: program.names.iter().map(|_| 0).collect(),
            branches: vec![0; program.branches.len()],
        }
    }

    pub fn add(&mut self, other: &Coverage) {
        let add = |mine: &mut [u64], theirs: &[u64]| mine.iter_mut().zip(theirs).for_each(|(sum, count)| *sum += count);
        add(&mut self.clauses, &other.clauses);
        add(&mut self.cards, &other.cards);
        add(&mut self.branches, &other.branches);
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
    pub(crate) fn cover_card(&mut self, name: NameId) {
        if let Some(coverage) = &mut self.coverage {
            coverage.cards[name] += 1;
        }
    }
}
