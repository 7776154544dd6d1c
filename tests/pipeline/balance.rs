//! Chosen generals, and the figures that balance is judged by.

mod counting;
mod instrument;
mod seating;
mod shards;

use sgs_balance::{Focus, Part, Report, Roster, Settings, Study, Sums, Version};
use sgs_bots::{Kind, Lineup};
use sgs_runtime::ids::GeneralId;
use sgs_runtime::{Program, Setup};

use crate::games::setup;

/// The flags of one run.
#[derive(Clone, Copy)]
struct Trial<'a> {
    mode: &'a str,
    players: u8,
    packs: &'a [&'a str],
    bot: Kind,
    general: Option<&'a str>,
    against: Option<&'a Program>,
    games: u64,
    seed: u64,
}

/// Two players make for short games, in which a general's strength tells most.
const DUEL: Trial = Trial {
    mode: "identity",
    players: 2,
    packs: &["standard", "ex"],
    bot: Kind::Heuristic,
    general: None,
    against: None,
    games: 100,
    seed: 1,
};

impl<'a> Trial<'a> {
    fn study(self, program: &'a Program) -> Study<'a> {
        let table = |program| -> Setup { setup(program, self.mode, self.players, self.packs) };
        let chosen = |program| self.general.map(|key| general(program, key));
        let version = |program| Version::new(program, table(program), Lineup::all(self.bot), chosen(program)).unwrap();
        let roster = || Roster::of(program, &table(program)).unwrap();
        let focus = chosen(program).map(|general| Focus::new(program, roster(), general, None).unwrap());
        let settings = Settings { games: self.games, seed: self.seed, ..Settings::default() };
        Study::new(version(program), self.against.map(version), focus, settings)
    }

    fn report(self, program: &'a Program) -> Report {
        let study = self.study(program);
        Report::new(&study.plan(), &play(&study, Part::WHOLE))
    }
}

fn play(study: &Study, part: Part) -> Sums {
    let mut sums = Sums::default();
    (0..part.size(study.games())).for_each(|position| study.play(part.game(position), &mut sums));
    sums
}

fn general(program: &Program, key: &str) -> GeneralId {
    program.generals.entries().find(|(_, general)| general.key == key).unwrap().0
}
