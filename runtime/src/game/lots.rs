//! Choosing at random in the play phase, in a way that needs few of the answers to be tried.
//!
//! A lot gives every possible answer a rank of its own, and the legal answer of the lowest rank is drawn. That is uniform.
//! A game that is told the lot beforehand can try the answers in that order, and leave out those that cannot win.

use super::{Answer, Rng};
use crate::ids::CardId;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lot(u64);

/// It ends in what was ranked, so no two are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u64);

impl Lot {
    pub fn new(seed: u64) -> Self {
        Self(Rng::mix(seed ^ Rng::mix(3)))
    }

    #[inline]
    pub fn next(self) -> Self {
        Self(Rng::mix(self.0))
    }

    /// `None` if there are no answers.
    #[inline(never)]
    pub fn draw(self, answers: &[Answer]) -> Option<Answer> {
        let (mut skills, mut lowest) = (0, (Rank::AFTER_ALL, 0));
        for (index, answer) in answers.iter().enumerate() {
            let rank = match *answer {
                Answer::Card(id) => self.of_card(id),
                Answer::Pass => self.of_passing(),
                _ => {
                    skills += 1;
                    self.of_skill(skills - 1)
                }
            };
            lowest = std::hint::select_unpredictable(rank < lowest.0, (rank, index), lowest);
        }
        answers.get(lowest.1).copied()
    }

    /// Whether any of so many skills would be drawn before this card and before passing.
    pub fn might_draw_skill(self, count: usize, card: Rank) -> bool {
        let lowest = card.min(self.of_passing());
        (0..count).any(|place| self.of_skill(place) < lowest)
    }

    #[inline]
    pub fn of_card(self, id: CardId) -> Rank {
        self.rank(id.0)
    }

    #[inline]
    fn of_passing(self) -> Rank {
        self.rank(u16::MAX)
    }

    /// A skill goes by its place among those that are offered. Its id would change with what else is compiled.
    #[inline]
    fn of_skill(self, place: usize) -> Rank {
        self.rank(1 << 15 | place as u16)
    }

    #[inline]
    fn rank(self, ticket: u16) -> Rank {
        let spread = (u64::from(ticket) + 1).wrapping_mul(0xD134_2543_DE82_EF95);
        Rank(Rng::mix(self.0 ^ spread) & !0xFFFF | u64::from(ticket))
    }
}

impl Rank {
    pub const BEFORE_ALL: Rank = Rank(0);
    pub const AFTER_ALL: Rank = Rank(u64::MAX);

    /// For the rank of a card.
    #[inline]
    pub fn card(self) -> CardId {
        CardId(self.0 as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::ClauseId;

    #[test]
    fn every_answer_is_about_equally_likely_whatever_came_before() {
        let skill = |clause| Answer::Skill { clause: ClauseId(clause), owner: None };
        let [first, second, third] = [0, 1, 2].map(|id| Answer::Card(CardId(id)));
        let answers = [first, second, third, skill(7), skill(8), Answer::Pass];
        let (mut lot, mut last, mut counts) = (Lot::new(1), 0, [[0; 6]; 6]);
        for _ in 0..72_000 {
            let drawn = answers.iter().position(|&answer| Some(answer) == lot.draw(&answers)).unwrap();
            counts[last][drawn] += 1;
            (lot, last) = (lot.next(), drawn);
        }
        assert!(counts.as_flattened().iter().all(|count| (1840..2160).contains(count)), "{counts:?}");
    }
}
