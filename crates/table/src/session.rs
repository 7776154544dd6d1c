//! A game in which bots have some seats and people, or programs, have the rest.
//!
//! The bots start afresh wherever a person can stop, which is after their answer and at their death, from a seed that
//! depends only on how far the game has got. So the same answers give the same game, whether it was played straight
//! through, undone or resumed.

use std::sync::Arc;

use self_cell::self_cell;
use sgs_bots::Bots;
use sgs_diagnostic::{Fallible, Lang};
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::playout::game_seed;
use sgs_runtime::replay::Replay;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Answer, Game, IllegalAnswer, Question};

use crate::plan::Plan;
use crate::stage::{Stage, unplayable};

/// It owns all that it needs, so it can be kept, moved between threads, or handed to a browser.
pub struct Session {
    staged: Staged,
    plan: Plan,
    /// As it was before the game's first line.
    trace: Trace,
    /// Each answer of a person: its place in the replay, and whether it carried on from the one before.
    moves: Vec<(usize, bool)>,
}

self_cell!(
    struct Staged {
        owner: Arc<Stage>,
        #[covariant]
        dependent: Playing,
    }
);

struct Playing<'s> {
    game: Game<'s>,
    bots: Bots<'s>,
}

impl Session {
    pub fn start(stage: Arc<Stage>, plan: Plan, lang: Lang) -> Fallible<Self> {
        let trace = Trace::by_general(lang).for_seats(plan.people.iter().copied());
        Self::traced(stage, plan, trace)
    }

    /// Keeps the log of this one seat, whoever plays it.
    pub fn seen_from(stage: Arc<Stage>, plan: Plan, lang: Lang, seat: Seat) -> Fallible<Self> {
        Self::traced(stage, plan, Trace::by_general(lang).for_seats([seat]))
    }

    pub(crate) fn traced(stage: Arc<Stage>, plan: Plan, trace: Trace) -> Fallible<Self> {
        let (staged, moves) = play_so_far(stage, &plan, trace.clone())?;
        Ok(Self { staged, plan, trace, moves })
    }

    pub fn stage(&self) -> &Arc<Stage> {
        self.staged.borrow_owner()
    }

    pub fn game(&self) -> &Game<'_> {
        &self.staged.borrow_dependent().game
    }

    pub fn replay(&self) -> &Replay {
        &self.plan.replay
    }

    pub fn people(&self) -> &[Seat] {
        &self.plan.people
    }

    /// The waiting question, unless it is a bot's.
    pub fn question(&self) -> Option<&Question> {
        self.game().question().filter(|question| self.people().contains(&question.seat))
    }

    pub fn answer(&mut self, answer: Answer) -> Result<(), IllegalAnswer> {
        let continuing = self.question().ok_or(IllegalAnswer)?.continuing;
        self.staged.with_dependent_mut(|_, playing| playing.game.answer(answer))?;
        self.moves.push((self.plan.replay.answers.len(), continuing));
        self.plan.replay.answers.push(answer);
        self.refresh_bots();
        Ok(())
    }

    /// Lets one bot answer. False when it is a person's turn to, or the game is over.
    pub fn let_bot_answer(&mut self) -> bool {
        if self.question().is_some() {
            return false;
        }
        let living = self.living_people();
        let accepted = self.staged.with_dependent_mut(|_, Playing { game, bots }| {
            bots.answer(game).filter(|&answer| game.answer(answer).is_ok())
        });
        self.plan.replay.answers.extend(accepted);
        if self.living_people() < living {
            self.refresh_bots();
        }
        accepted.is_some()
    }

    /// Gives the answer that a saved game has next, whoever is asked.
    pub fn follow(&mut self, answer: Answer) -> Result<(), IllegalAnswer> {
        self.staged.with_dependent_mut(|_, playing| playing.game.answer(answer))?;
        self.plan.replay.answers.push(answer);
        Ok(())
    }

    pub fn living_people(&self) -> usize {
        self.people().iter().filter(|&&seat| self.game().view(seat).players[seat.index()].alive).count()
    }

    /// What the bot for that seat would answer in the person's place.
    pub fn hint(&self) -> Option<Answer> {
        self.question()?;
        fresh_bots(self.stage(), &self.plan).answer(self.game())
    }

    /// How many answers of people make up the last thing done, or the thing being done.
    pub fn last_act(&self) -> usize {
        let carries_on = |pair: &&[(usize, bool)]| pair[1].1 && pair[0].0 + 1 == pair[1].0;
        1 + self.moves.windows(2).rev().take_while(carries_on).count()
    }

    pub fn has_moved(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Whether the waiting question carries on from a person's answer just before it.
    pub fn is_mid_act(&self) -> bool {
        let is_latest = |&(place, _): &(usize, bool)| place + 1 == self.plan.replay.answers.len();
        self.question().is_some_and(|question| question.continuing) && self.moves.last().is_some_and(is_latest)
    }

    /// Takes back this many answers of people, and all that followed. False, with nothing changed, if there are fewer.
    pub fn undo(&mut self, answers: usize) -> bool {
        let kept = self.moves.len().checked_sub(answers).and_then(|kept| self.moves.get(kept));
        let Some(&(place, _)) = kept else { return false };
        self.plan.replay.answers.truncate(place);
        let shorter = play_so_far(self.stage().clone(), &self.plan, self.trace.clone());
        (self.staged, self.moves) = shorter.expect("the start of a game is a game");
        true
    }

    fn refresh_bots(&mut self) {
        self.staged.with_dependent_mut(|stage, playing| playing.bots = fresh_bots(stage, &self.plan));
    }
}

fn fresh_bots<'s>(stage: &'s Stage, plan: &Plan) -> Bots<'s> {
    let bots =
        Bots::new(stage.knowledge(), &plan.lineup, game_seed(plan.replay.seed, plan.replay.answers.len() as u64));
    if plan.people.is_empty() { bots } else { bots.drafting_to_win() }
}

fn play_so_far(stage: Arc<Stage>, plan: &Plan, trace: Trace) -> Fallible<(Staged, Vec<(usize, bool)>)> {
    let (mut moves, mut place) = (Vec::new(), 0);
    let staged = Staged::try_new(stage, |stage| {
        let game = plan.replay.follow(stage.program(), Some(trace), |game, _| {
            let question = game.question().filter(|question| plan.people.contains(&question.seat));
            moves.extend(question.map(|question| (place, question.continuing)));
            place += 1;
        });
        game.map(|game| Playing { game, bots: fresh_bots(stage, plan) }).ok_or_else(unplayable)
    })?;
    Ok((staged, moves))
}
