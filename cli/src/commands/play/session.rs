//! A game in which bots have some seats and people, or programs, have the rest.
//!
//! The bots start afresh wherever a person can stop, which is after their answer and at their death, from a seed that
//! depends only on how far the game has got. So the same answers give the same game, whether it was played straight
//! through, undone or resumed.

use std::hash::{BuildHasher, RandomState};

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_diagnostic::Lang;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::playout::game_seed;
use sgs_runtime::replay::Replay;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Answer, Game, IllegalAnswer, Program, Question};

use super::seating::{self, Wish};
use crate::Failure;
use crate::commands::sim::table::TableOptions;
use crate::console::Console;

/// What a record notes for a seat that is not a bot's. For the others it notes the bots.
const PERSON: &str = "person";

/// Everything that decides a game, checked against its program.
pub struct Plan {
    replay: Replay,
    people: Vec<Seat>,
    lineup: Lineup,
}

impl Plan {
    pub fn new(
        program: &Program,
        table: &TableOptions,
        wishes: &[Wish],
        bots: &[String],
        seed: Option<u64>,
        console: &Console,
    ) -> Result<Self, Failure> {
        // Short enough to type again.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut setup = table.setup(program, console)?;
        let people = seating::grant(wishes, table, program, &mut setup, seed)?;
        Self::seated(program, Replay::new(setup, seed), people, bots)
    }

    /// The bots are those of the record, unless others are given.
    pub fn resumed(program: &Program, replay: Replay, people: Vec<Seat>, bots: &[String]) -> Result<Self, Failure> {
        // Whatever else saved the game may have noted something that is no bot.
        let is_lineup = |note: &&String| Lineup::parse(&[note], Kind::Heuristic, program, &replay.setup).is_ok();
        let noted: Vec<String> = replay.players.iter().find(is_lineup).cloned().into_iter().collect();
        Self::seated(program, replay, people, if bots.is_empty() { &noted } else { bots })
    }

    fn seated(program: &Program, mut replay: Replay, people: Vec<Seat>, bots: &[String]) -> Result<Self, Failure> {
        let lineup = Lineup::parse(bots, Kind::Heuristic, program, &replay.setup).map_err(Failure::Unusable)?;
        let note = |seat| if people.contains(&Seat(seat)) { PERSON.into() } else { lineup.describe(program) };
        replay.players = (0..replay.setup.players).map(note).collect();
        Ok(Self { replay, people, lineup })
    }
}

/// The seats that were not bots' when the game was saved.
pub fn people_of(replay: &Replay) -> Vec<Seat> {
    let notes = (0..replay.setup.players).map(Seat).zip(&replay.players);
    notes.filter(|(_, note)| *note == PERSON).map(|(seat, _)| seat).collect()
}

pub struct Session<'p> {
    pub game: Game<'p>,
    plan: Plan,
    knowledge: &'p Knowledge<'p>,
    bots: Bots<'p>,
    /// Each answer of a person: its place in the record, and whether it carried on from the one before.
    moves: Vec<(usize, bool)>,
}

impl<'p> Session<'p> {
    pub fn start(program: &'p Program, knowledge: &'p Knowledge<'p>, plan: Plan, lang: Lang) -> Self {
        let (game, moves) = replay(program, &plan, lang);
        Self { game, bots: fresh_bots(knowledge, &plan), plan, knowledge, moves }
    }

    pub fn replay(&self) -> &Replay {
        &self.plan.replay
    }

    pub fn people(&self) -> &[Seat] {
        &self.plan.people
    }

    /// The waiting question, unless it is a bot's.
    pub fn question(&self) -> Option<&Question> {
        self.game.question().filter(|question| self.people().contains(&question.seat))
    }

    pub fn answer(&mut self, answer: Answer) -> Result<(), IllegalAnswer> {
        let continuing = self.question().ok_or(IllegalAnswer)?.continuing;
        self.game.answer(answer)?;
        self.moves.push((self.plan.replay.answers.len(), continuing));
        self.plan.replay.answers.push(answer);
        self.bots = fresh_bots(self.knowledge, &self.plan);
        Ok(())
    }

    /// Lets one bot answer. False when it is a person's turn to, or the game is over.
    pub fn let_bot_answer(&mut self) -> bool {
        let answer = if self.question().is_some() { None } else { self.bots.answer(&self.game) };
        let living = self.living_people();
        let accepted = answer.filter(|&answer| self.game.answer(answer).is_ok());
        self.plan.replay.answers.extend(accepted);
        if self.living_people() < living {
            self.bots = fresh_bots(self.knowledge, &self.plan);
        }
        accepted.is_some()
    }

    pub fn living_people(&self) -> usize {
        self.people().iter().filter(|&&seat| self.game.view(seat).players[seat.index()].alive).count()
    }

    /// What the bot for that seat would answer in the person's place.
    pub fn hint(&self) -> Option<Answer> {
        self.question()?;
        fresh_bots(self.knowledge, &self.plan).answer(&self.game)
    }

    /// How many answers of people make up the last thing done, or the thing being done.
    pub fn last_act(&self) -> usize {
        let carries_on = |pair: &&[(usize, bool)]| pair[1].1 && pair[0].0 + 1 == pair[1].0;
        1 + self.moves.windows(2).rev().take_while(carries_on).count()
    }

    /// Takes back this many answers of people, and all that followed. False, with nothing changed, if there are fewer.
    pub fn undo(&mut self, answers: usize) -> bool {
        let kept = self.moves.len().checked_sub(answers).and_then(|kept| self.moves.get(kept));
        let Some(&(place, _)) = kept else { return false };
        self.plan.replay.answers.truncate(place);
        (self.game, self.moves) = replay(self.game.program(), &self.plan, self.game.names().lang);
        true
    }
}

fn fresh_bots<'p>(knowledge: &'p Knowledge<'p>, plan: &Plan) -> Bots<'p> {
    Bots::new(knowledge, &plan.lineup, game_seed(plan.replay.seed, plan.replay.answers.len() as u64))
}

fn replay<'p>(program: &'p Program, plan: &Plan, lang: Lang) -> (Game<'p>, Vec<(usize, bool)>) {
    let (mut moves, mut place) = (Vec::new(), 0);
    let trace = Trace::by_general(lang).for_seats(plan.people.iter().copied());
    let game = plan.replay.follow(program, Some(trace), |game, _| {
        let question = game.question().filter(|question| plan.people.contains(&question.seat));
        moves.extend(question.map(|question| (place, question.continuing)));
        place += 1;
    });
    (game.expect("a plan's record is a game of its program"), moves)
}
