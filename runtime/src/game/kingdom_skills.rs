//! 势力技. One whose owner is of another kingdom lies dormant: they do not have it, until their kingdom changes.

use super::{Game, Holding, Source};
use crate::ids::*;

impl Game<'_> {
    /// Whether it is a skill of a kingdom that is not theirs.
    #[inline]
    pub(crate) fn is_foreign(&self, seat: Seat, skill: SkillId) -> bool {
        self.version_of(skill).kingdom.is_some_and(|kingdom| kingdom != self.board.players[seat].kingdom)
    }

    /// Call when a kingdom may have changed. Gives each skill that came or went, and whether it came.
    pub(crate) fn follow_kingdom(&mut self, seat: Seat) -> Vec<(SkillId, bool)> {
        let is_own = |holding: &&Holding| holding.seat == seat && holding.source == Source::Own;
        let going = self.holdings.iter().filter(is_own).filter(|holding| self.is_foreign(seat, holding.skill));
        let coming = self.scopes.dormant.iter().filter(is_own).filter(|holding| !self.is_foreign(seat, holding.skill));
        let changing: Vec<Holding> = going.chain(coming).copied().collect();
        let change = |holding: Holding| {
            self.remove_holdings(|other| *other == holding);
            self.add_holding(holding);
            (holding.skill, !self.is_foreign(seat, holding.skill))
        };
        changing.into_iter().map(change).collect()
    }
}
