//! A table at which bots play, for their tests and their benchmark.

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_runtime::{Answer, Game, Program, Setup, Status};

/// The packs that `heuristic` is matched against `baseline` with.
pub const ROSTERS: [(&str, &[&str]); 3] = [
    ("the mode's packs", &["standard", "ex", "wind"]),
    ("the classic packs", &["standard", "ex", "maneuver", "wind", "fire", "forest", "mountain", "fame2011", "sp"]),
    ("breakthrough", &["breakthrough"]),
];

pub struct Arena<'p> {
    pub program: &'p Program,
    pub knowledge: Knowledge<'p>,
    pub setup: Setup,
}

impl<'p> Arena<'p> {
    /// With the mode's own packs.
    pub fn of_mode(program: &'p Program, name: &str, players: u8) -> Self {
        let (id, mode) = program.named_modes().find(|(_, mode)| mode.name == name).expect("the mode exists");
        let packs = program.packs.entries().filter(|(_, pack)| mode.packs.contains(&pack.name));
        let setup = Setup::new(id, players, packs.map(|(id, _)| id).collect());
        Self { program, knowledge: Knowledge::new(program), setup }
    }

    pub fn with_every_pack(mut self) -> Self {
        self.setup.packs = self.program.packs.ids().skip(1).collect();
        self
    }

    pub fn with_packs(mut self, names: &[&str]) -> Self {
        let named = self.program.packs.entries().filter(|(_, pack)| names.contains(&pack.name.as_str()));
        self.setup.packs = named.map(|(id, _)| id).collect();
        self
    }

    /// `side` is a position among the mode's sides.
    pub fn lineup(&self, side: usize, bot: Kind, others: Kind) -> Lineup {
        let side = &self.program.symbols[self.program.modes[self.setup.mode].sides[side]].name;
        Lineup::parse(&[format!("{side}={bot}")], others, self.program, &self.setup).expect("the side exists")
    }

    pub fn is_won_by(&self, side: usize, game: &Game) -> bool {
        let side = self.program.modes[self.setup.mode].sides[side];
        matches!(game.status(), Status::Over(outcome) if outcome.side == Some(side))
    }

    /// `watch` sees each answer before it is given.
    pub fn play(&self, lineup: &Lineup, seed: u64, mut watch: impl FnMut(&Game, Answer)) -> Game<'p> {
        self.direct(lineup, seed, |game, bots| bots.answer(game).inspect(|&answer| watch(game, answer)))
    }

    /// Plays for as long as `answer` gives one.
    pub fn direct(
        &self,
        lineup: &Lineup,
        seed: u64,
        mut answer: impl FnMut(&Game, &mut Bots) -> Option<Answer>,
    ) -> Game<'p> {
        let mut game = Game::new(self.program, &self.setup, seed).expect("the set-up is valid");
        let mut bots = Bots::new(&self.knowledge, lineup, seed);
        while let Some(answer) = answer(&game, &mut bots) {
            game.answer(answer).expect("a bot's answer is legal");
        }
        game
    }
}
