//! `try`, `cannot repeat` and `try until`: steps taken only as far as they can be, to see that nothing goes wrong.
//!
//! They are lenient so that a test of a fault still runs once the fault is mended, whatever the repair.

use super::eager::Eager;
use super::ledger::{Asset, Ledger};
use super::matching::{self, Following};
use super::table;
use super::trouble::{Trouble, TroubleKind};
use crate::Program;
use crate::game::{Answer, Game, Prompt, Rng};
use crate::ids::*;
use crate::program::script::{Act, Goal, Probe, Scenario, Verb};
use crate::value::Event;
use crate::vocabulary::Record;
use crate::vocabulary::records::{invocation, turn, using};

/// A loop that goes round this often, and is gaining still, has no bound.
const LAPS: i64 = 30;
/// Gain is measured from here, once anything with a limit has reached it.
const WARM_LAPS: i64 = 10;
/// After this many answers with no progress, defaults give way to chance, which may find a way out.
const RESTLESS: u32 = 100;
const STALLED: u32 = 1000;
/// How long `try until` goes on.
const GAMES: u64 = 100;
const TURNS_PER_GAME: u32 = 40;
const ANSWERS_PER_GAME: u32 = 2000;

type Checked<T = ()> = Result<T, Box<Trouble>>;

/// What the probe of a scenario with no other steps finds.
pub fn trouble_in(program: &Program, scenario: &Scenario) -> Option<Trouble> {
    let mut game = table::set(program, scenario, false);
    table::launch(&mut game, scenario);
    Prober::new(&mut game).run(scenario.probe.as_ref()?).err().map(|trouble| *trouble)
}

pub struct Prober<'g, 'p> {
    game: &'g mut Game<'p>,
    chance: Eager,
    /// The turn and round, and the answers given since either changed or a step was taken.
    progress: (u32, i32),
    idle: u32,
    /// Everyone but this seat takes up an option that is offered, which is how a loop is stood up to.
    opposed: Option<Seat>,
}

impl<'g, 'p> Prober<'g, 'p> {
    pub fn new(game: &'g mut Game<'p>) -> Self {
        Self { game, chance: Eager::new(0), progress: (0, 0), idle: 0, opposed: None }
    }

    pub fn run(&mut self, probe: &Probe) -> Checked {
        probe.tried.iter().try_for_each(|act| self.attempt(act, false).map(drop))?;
        match &probe.goal {
            Goal::NoTrouble => self.carry_on(),
            Goal::NoLoop(cycle) => self.repeat(cycle),
            Goal::Fires(skill) => self.explore(*skill),
        }
    }

    /// Goes on to the next play-phase question.
    pub fn carry_on(&mut self) -> Checked {
        while self.watch()?.is_some_and(|prompt| prompt != Prompt::Act) {
            self.answer_by_default();
        }
        Ok(())
    }

    /// Whether the act could begin at this very question.
    pub fn is_open(&mut self, act: &Act) -> bool {
        !matching::openings(self.game, act).is_empty()
    }

    /// Takes the steps again and again, within one turn and any extra turns that follow it.
    pub fn repeat(&mut self, cycle: &[Act]) -> Checked {
        let mut start = self.game.bare_clone();
        let actors = || cycle.iter().map(|act| act.seat);
        let leader = actors().find(|&seat| seat == start.board.current).or(actors().next());
        // A gain that anyone can stop by speaking up has a bound.
        self.go_round(cycle).or_else(|trouble| match trouble.kind {
            TroubleKind::UnboundedGain => {
                let mut prober = Prober { opposed: leader, ..Prober::new(&mut start) };
                prober.go_round(cycle).map_err(|_| trouble)
            }
            _ => Err(trouble),
        })
    }

    fn go_round(&mut self, cycle: &[Act]) -> Checked {
        let actors: Seats = cycle.iter().map(|act| act.seat).collect();
        let health: Vec<i32> = self.game.board.players.iter().map(|player| player.hp).collect();
        let (began, first) = (Event(self.game.heap.len()), Ledger::of(self.game, 0, 0));
        let (mut warm, mut now, mut warm_from) = (first.clone(), first.clone(), began);
        let (mut harm, mut phases, mut laps) = (0, 0, 0);
        while laps < LAPS {
            let mut moved = false;
            for act in cycle {
                let taken = self.attempt(act, true)?;
                phases += i64::from(taken && matches!(act.verb, Verb::EndPlay));
                moved |= taken;
            }
            let heap = &self.game.heap;
            if heap.history(Record::Turn, began).any(|event| !heap.get(event, turn::EXTRA)) {
                return Ok(());
            }
            if !moved {
                break;
            }
            harm += self.heal_bystanders(actors, &health);
            (now, laps) = (Ledger::of(self.game, harm, phases), laps + 1);
            if laps == WARM_LAPS {
                (warm, warm_from) = (now.clone(), Event(self.game.heap.len()));
            }
            if laps == WARM_LAPS && now.risen(&first, 1).is_none() {
                return Ok(());
            }
        }
        // A table with no victory goes on once everyone else is dead, but no real game does.
        if self.game.board.players.len() > 1
            && self.game.seats().filter(|&seat| self.game.board.is_alive(seat)).count() < 2
        {
            return Ok(());
        }
        let ran_out = self.game.question().is_none() && laps >= 3;
        let (then, since, gain, loss) = match laps {
            LAPS => (&warm, warm_from, (LAPS - WARM_LAPS) / 2, (LAPS - WARM_LAPS) / 4),
            // It emptied the deck before it could go round often enough.
            _ if ran_out => (&first, began, 2 * LAPS, laps),
            _ => return Ok(()),
        };
        let (program, skills) = (self.game.program, self.skills_since(since));
        match now.risen(then, gain).filter(|_| then.risen(&now, loss).is_none()) {
            Some(Asset::Depth) => Err(Box::new(Trouble::chain(program, skills))),
            Some(asset) => Err(Box::new(Trouble::gain(program, skills, &asset.describe(self.game)))),
            None => Ok(()),
        }
    }

    /// Otherwise a loop that does damage would look bounded, by running out of victims. Gives the HP restored.
    fn heal_bystanders(&mut self, actors: Seats, health: &[i32]) -> i64 {
        let mut restored = 0;
        for (seat, &hp) in self.game.seats().zip(health).filter(|(seat, _)| !actors.has(*seat)) {
            let is_alive = self.game.board.is_alive(seat);
            let player = &mut self.game.board.players[seat];
            if is_alive && (1..hp.min(player.max_hp)).contains(&player.hp) {
                restored += i64::from(hp.min(player.max_hp) - player.hp);
                player.hp = hp.min(player.max_hp);
            }
        }
        restored
    }

    /// The skills invoked and the cards used more than once.
    fn skills_since(&self, since: Event) -> Vec<SkillId> {
        let (game, heap) = (&*self.game, &self.game.heap);
        let invoked = heap.history(Record::Invocation, since).map(|event| heap.get(event, invocation::SKILL));
        let used = heap.history(Record::Use, since).map(|event| game.kind_of(heap.get(event, using::CARD)).skill);
        let mut skills: Vec<SkillId> = invoked.chain(used).collect();
        skills.sort_unstable();
        skills.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).map(|run| run[0]).collect()
    }

    /// Plays on at random, with the deck shuffled afresh for each game, until the skill fires.
    fn explore(&mut self, skill: SkillId) -> Checked {
        let program = self.game.program;
        let has_fired = |game: &Game| game.coverage.as_ref().is_some_and(|coverage| coverage.times(program, skill) > 0);
        for seed in 0..GAMES {
            let (mut game, mut player) = (self.game.bare_clone(), Eager::new(seed));
            (game.coverage, game.rng) = (self.game.coverage.clone(), Rng::new(seed, 0));
            game.rng.shuffle(&mut game.board.deck);
            for _ in 0..ANSWERS_PER_GAME {
                if has_fired(&game) {
                    self.game.coverage = game.coverage;
                    return Ok(());
                }
                let Some(question) = game.question().filter(|_| game.turns < self.game.turns + TURNS_PER_GAME) else {
                    break;
                };
                let _ = game.answer(player.answer(question));
            }
        }
        Err(Box::new(Trouble::silence(program, skill, GAMES)))
    }

    /// Takes the act if it becomes possible by the next play-phase question.
    fn attempt(&mut self, act: &Act, any_card: bool) -> Checked<bool> {
        while let Some(prompt) = self.watch()? {
            let opening = matching::openings(self.game, act).first().copied();
            if let Some(opening) = opening.or_else(|| matching::any_card(self.game, act).filter(|_| any_card)) {
                let mut following = Following::begin(self.game, act, opening);
                self.idle = 0;
                while self.watch()?.is_some() && (following.advance(self.game) || following.make_do(self.game)) {}
                return Ok(true);
            }
            if prompt == Prompt::Act {
                break;
            }
            self.answer_by_default();
        }
        Ok(false)
    }

    /// Gives what is being asked, unless something is wrong.
    fn watch(&mut self) -> Checked<Option<Prompt>> {
        let progress = (self.game.turns, self.game.board.round);
        let prompt = self.game.question().map(|question| question.prompt);
        self.idle = if progress == self.progress && prompt != Some(Prompt::Act) { self.idle + 1 } else { 0 };
        self.progress = progress;
        let stall = || (self.idle > STALLED).then(|| Trouble::stall(self.game, STALLED));
        Trouble::of(self.game).or_else(stall).map_or(Ok(prompt), |trouble| Err(Box::new(trouble)))
    }

    fn answer_by_default(&mut self) {
        let question = &self.game.question;
        let decline = [Answer::Pass, Answer::Done].into_iter().find(|&answer| question.offers(answer));
        let objects =
            matches!(question.prompt, Prompt::Menu(_)) && self.opposed.is_some_and(|seat| seat != question.seat);
        let answer = if self.idle > RESTLESS {
            question.answers[self.chance.below(question.answers.len())]
        } else {
            decline.filter(|_| !objects).unwrap_or(question.answers[0])
        };
        let _ = self.game.answer(answer);
    }
}
