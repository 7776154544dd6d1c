//! Which generals and roles a table can have. A mode's draft is code, so the way to know is to run it.

use std::collections::{BTreeMap, BTreeSet};

use sgs_runtime::ids::{GeneralId, SymbolId};
use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Game, Program, Setup, SetupError, Status};

/// The search ends when this many drafts in a row have shown nothing new.
const QUIET_DRAFTS: u64 = 400;

#[derive(Debug, Clone, Default)]
pub struct Roster {
    /// The generals that were seated in each role.
    by_role: BTreeMap<Option<SymbolId>, BTreeSet<GeneralId>>,
}

impl Roster {
    pub fn of(program: &Program, setup: &Setup) -> Result<Self, SetupError> {
        let (mut roster, mut seed, mut last_news) = (Self::default(), 0, 0);
        while seed < last_news + QUIET_DRAFTS {
            let game = drafted(program, setup, seed)?;
            for sitter in game.seats().map(|seat| game.sitter(seat)) {
                let seen = roster.by_role.entry(sitter.role).or_default();
                for general in sitter.generals() {
                    if seen.insert(general) {
                        last_news = seed;
                    }
                }
            }
            if matches!(game.status(), Status::Failed(_)) && game.turns() == 0 {
                break;
            }
            seed += 1;
        }
        Ok(roster)
    }

    pub fn roles(&self) -> impl Iterator<Item = SymbolId> {
        self.by_role.keys().flatten().copied()
    }

    pub fn has_generals(&self) -> bool {
        self.by_role.values().any(|generals| !generals.is_empty())
    }

    /// Whether the draft decides who has this role, rather than the mode itself.
    pub fn is_open(&self, role: Option<SymbolId>) -> bool {
        self.by_role.get(&role).is_some_and(|generals| generals.len() > 1)
    }

    /// Whether the mode seats this general itself.
    pub(crate) fn is_fixed(&self, general: GeneralId) -> bool {
        self.by_role.values().any(|generals| generals.iter().eq([&general]))
    }

    /// Those that can be drafted.
    pub fn generals(&self) -> Vec<GeneralId> {
        let open = self.by_role.values().filter(|generals| generals.len() > 1);
        open.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// The game at the first question of its first turn, after a draft at random.
pub(crate) fn drafted<'p>(program: &'p Program, setup: &Setup, seed: u64) -> Result<Game<'p>, SetupError> {
    let (mut game, mut bot) = (Game::new(program, setup, seed)?, RandomBot::new(seed));
    while let Some(question) = game.question().filter(|_| game.turns() == 0) {
        game.answer(bot.answer(question)).expect("an offered answer is legal");
    }
    Ok(game)
}
