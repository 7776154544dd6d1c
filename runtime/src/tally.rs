//! What each seat did in a game, counted. This looks past every seat's view, so it is for figures and never for a bot.

use crate::Game;
use crate::ids::*;

/// Who a seat is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sitter {
    pub general: Option<GeneralId>,
    pub role: Option<SymbolId>,
}

impl Game<'_> {
    pub fn sitter(&self, seat: Seat) -> Sitter {
        let player = &self.board.players[seat];
        Sitter { general: player.general, role: player.role }
    }
}
