//! One version of the packs, with its table and its bots.

use sgs_bots::{Bots, Knowledge, Lineup};
use sgs_runtime::ids::{GeneralId, PackId, SymbolId, Table};
use sgs_runtime::program::BAN;
use sgs_runtime::{Game, Program, Setup, SetupError};

use crate::playing::{Played, Watch};

pub struct Version<'p> {
    pub(super) program: &'p Program,
    pub(super) setup: Setup,
    pub(super) lineup: Lineup,
    pub(super) knowledge: Knowledge<'p>,
    pub(super) general: Option<GeneralId>,
    /// Each general's key, with its pack if an earlier general has the same key.
    names: Table<GeneralId, String>,
}

impl<'p> Version<'p> {
    pub fn new(
        program: &'p Program,
        setup: Setup,
        lineup: Lineup,
        general: Option<GeneralId>,
    ) -> Result<Self, SetupError> {
        Game::new(program, &setup, 0)?;
        let precedence = |id: GeneralId| {
            let pack = program.generals[id].pack;
            (!(program.is_own_game(pack) && program.modes[setup.mode].pack == pack), program.packs[pack].standalone, id)
        };
        let names = program.generals.entries().map(|(id, general)| {
            let mut namesakes = program.generals.entries().filter(|(_, other)| other.key == general.key);
            if namesakes.any(|(other, _)| precedence(other) < precedence(id)) {
                format!("{}::{}", program.packs[general.pack].name, general.key)
            } else {
                general.key.clone()
            }
        });
        let names = names.collect();
        Ok(Self { program, setup, lineup, knowledge: Knowledge::new(program), general, names })
    }

    pub fn program(&self) -> &'p Program {
        self.program
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn general(&self) -> Option<GeneralId> {
        self.general
    }

    /// `setup` is this version's own, perhaps with a general chosen.
    pub(super) fn play(&self, setup: &Setup, seed: u64, audit: bool, watch: Watch) -> Played<'p> {
        let game = Game::new(self.program, setup, seed).expect("the set-up has been tried");
        Played::new(game, Bots::new(&self.knowledge, &self.lineup, seed), audit, watch)
    }

    pub(super) fn name(&self, general: GeneralId) -> &str {
        &self.names[general]
    }

    pub(super) fn named(&self, name: &str) -> Option<GeneralId> {
        self.names.entries().find(|(_, other)| *other == name).map(|(id, _)| id)
    }

    /// Empty for a seat that has none.
    pub(super) fn role(&self, role: Option<SymbolId>) -> &str {
        role.map_or("", |role| &self.program.symbols[role].name)
    }

    pub(super) fn packs(&self) -> Vec<PackId> {
        self.program.played_in(&self.program.packs_in_play(&self.setup.packs), self.setup.mode)
    }

    pub(super) fn dealt(&self) -> Vec<PackId> {
        self.program.played_in(&self.program.packs_dealt(&self.setup.packs), self.setup.mode)
    }

    /// The packs that the generals are dealt from, if that is not all of those in play.
    pub(super) fn generals_from(&self) -> Option<Vec<String>> {
        let (program, dealt) = (self.program, self.dealt());
        let has_generals = |pack: &&PackId| program.generals.iter().any(|general| general.pack == **pack);
        let names = |packs: &[PackId]| -> Vec<String> {
            let with_generals = packs.iter().filter(has_generals);
            with_generals.map(|&pack| program.packs[pack].name.clone()).collect()
        };
        Some(names(&dealt)).filter(|dealt| *dealt != names(&self.packs()))
    }

    pub(super) fn options(&self) -> Vec<String> {
        let (mode, choices) = (&self.program.modes[self.setup.mode], &self.setup.choices);
        let changed = mode.options.iter().zip(choices.values(mode)).filter(|(option, value)| *value != option.default);
        let set = changed.map(|(option, value)| match option.range {
            Some(_) => format!("{}={value}", option.name),
            None => format!("{}={}", option.name, value != 0),
        });
        let banned = self.names.entries().filter(|(id, _)| choices.banned.contains(id));
        let banned: Vec<&str> = banned.map(|(_, name)| name.as_str()).collect();
        set.chain((!banned.is_empty()).then(|| format!("{BAN}={}", banned.join(",")))).collect()
    }

    /// Of the texts in load order. Paths are left out, since each machine may keep the packs in its own place.
    pub(super) fn sources(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        for file in &self.program.files {
            hasher.update(&(file.text.len() as u64).to_le_bytes());
            hasher.update(file.text.as_bytes());
        }
        format!("{:08x}", hasher.finalize())
    }
}
