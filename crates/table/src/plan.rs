//! Everything that decides a game, checked against its program.

use sgs_bots::{Kind, Lineup};
use sgs_diagnostic::Fallible;
use sgs_runtime::Program;
use sgs_runtime::ids::Seat;
use sgs_runtime::replay::Replay;

use crate::seating::{self, Wish};
use crate::setup::{self, TableOptions};

/// What a replay notes for a seat that is not a bot's. For the others it notes the bots.
const PERSON: &str = "person";

pub struct Plan {
    pub replay: Replay,
    pub people: Vec<Seat>,
    pub(crate) lineup: Lineup,
}

impl Plan {
    pub fn new(program: &Program, table: &TableOptions, wishes: &[Wish], bots: &[String], seed: u64) -> Fallible<Self> {
        let mut setup = table.setup(program)?;
        let people = seating::grant(wishes, table, program, &mut setup, seed)?;
        Self::seated(program, Replay::new(setup, seed), people, bots)
    }

    /// The people's seats, counted from 1, and the bots are those of the replay, unless others are given.
    pub fn resumed(program: &Program, replay: Replay, seats: Option<&[u32]>, bots: &[String]) -> Fallible<Self> {
        let people = match seats {
            Some(seats) => {
                seats.iter().map(|&number| setup::seat(replay.setup.players, number)).collect::<Fallible<_>>()?
            }
            None => Self::people_of(&replay),
        };
        // Whatever else saved the game may have noted something that is no bot.
        let is_lineup = |note: &&String| Lineup::parse(&[note], Kind::Heuristic, program, &replay.setup).is_ok();
        let noted: Vec<String> = replay.players.iter().find(is_lineup).cloned().into_iter().collect();
        Self::seated(program, replay, people, if bots.is_empty() { &noted } else { bots })
    }

    fn seated(program: &Program, mut replay: Replay, people: Vec<Seat>, bots: &[String]) -> Fallible<Self> {
        let lineup = Lineup::parse(bots, Kind::Heuristic, program, &replay.setup)?;
        let note = |seat| if people.contains(&Seat(seat)) { PERSON.into() } else { lineup.describe(program) };
        replay.players = (0..replay.setup.players).map(note).collect();
        Ok(Self { replay, people, lineup })
    }

    /// For going through a game as it was played.
    pub(crate) fn watched(replay: Replay) -> Self {
        Self { replay, people: Vec::new(), lineup: Lineup::all(Kind::Heuristic) }
    }

    /// The seats that were not bots' when the game was saved.
    pub fn people_of(replay: &Replay) -> Vec<Seat> {
        let notes = (0..replay.setup.players).map(Seat).zip(&replay.players);
        notes.filter(|(_, note)| *note == PERSON).map(|(seat, _)| seat).collect()
    }
}
