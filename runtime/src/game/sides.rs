//! Who is on whose side. A side is a kingdom, or one character who was kept out of theirs.

use super::{Game, Res};
use crate::ids::*;
use crate::value::Value;
use crate::vocabulary::Query;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Kingdom(SymbolId),
    Apart(Seat),
}

impl Game<'_> {
    /// As everyone sees it.
    pub(crate) fn open_side(&self, seat: Seat) -> Option<Side> {
        let kingdom = Some(self.board.players[seat].kingdom).filter(|&kingdom| kingdom != SymbolId(0))?;
        Some(if self.pair(seat).is_some_and(|pair| pair.apart) { Side::Apart(seat) } else { Side::Kingdom(kingdom) })
    }

    /// As code sees it. A hidden skill is judged by the side that invoking it would put its owner on.
    pub(crate) fn side(&mut self, seat: Seat) -> Res<Option<Side>> {
        if self.is_about_to_reveal(seat) { self.eventual_side(seat) } else { Ok(self.open_side(seat)) }
    }

    /// The side that a seat is on, or that revealing now would put it on.
    pub(crate) fn eventual_side(&mut self, seat: Seat) -> Res<Option<Side>> {
        let Some(kingdom) = self.kingdom_to_join(seat) else { return Ok(self.open_side(seat)) };
        Ok(Some(if self.is_kept_out(seat, kingdom)? { Side::Apart(seat) } else { Side::Kingdom(kingdom) }))
    }

    /// Absent once the seat has a kingdom.
    pub(crate) fn kingdom_to_join(&self, seat: Seat) -> Option<SymbolId> {
        self.pair(seat).filter(|_| self.open_side(seat).is_none()).map(|pair| pair.kingdom)
    }

    pub(super) fn is_kept_out(&mut self, seat: Seat, kingdom: SymbolId) -> Res<bool> {
        // The rule goes by the table as it is.
        let reliance = self.reliance.take();
        let is_forbidden = self.forbids(Query::Joining, [seat.word(), kingdom.word(), 0]);
        self.reliance = reliance;
        is_forbidden
    }
}
