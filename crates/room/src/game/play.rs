//! A discreet game with its bots, which notes each answer for the store and keeps the latest lines of each log.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use self_cell::self_cell;
use sgs_bots::{Bots, Kind, Lineup};
use sgs_diagnostic::Fallible;
use sgs_runtime::ids::Seat;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Answer, Game, Setup};
use sgs_table::protocol::LogLine;
use sgs_table::{Stage, setup};

use crate::limits;
use crate::records::{GameRecord, Moves};

pub struct Play {
    staged: Staged,
    logs: Vec<Log>,
    /// Those that the store has, as far as they still stand.
    stored: usize,
    unstored: Vec<String>,
    stops: usize,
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
    /// The game before the act that is being made, with its counts of answers and stops.
    before_act: Option<Box<(Game<'s>, usize, usize)>>,
}

pub struct Log {
    viewer: Seat,
    /// Logs mostly agree, so they share their lines.
    latest: VecDeque<Arc<LogLine>>,
    pub length: usize,
}

/// Gives an answer that is on offer, whether or not there is a choice.
pub fn step(game: &mut Game, answer: Answer) {
    if game.has_choice() {
        game.answer(answer).expect("an offered answer is legal");
    } else {
        game.go_on();
    }
}

impl Play {
    pub fn start(stage: Arc<Stage>, record: &GameRecord, viewers: Vec<Seat>) -> Fallible<Self> {
        let setup = Setup { secret_seed: Some(record.seed), ..record.settings.setup(stage.program())? };
        let trace = Trace::by_general(record.settings.lang()).for_seats(viewers.iter().copied());
        let staged = Staged::try_new(stage, |stage| {
            let game = Game::discreet(stage.program(), &setup, 0, trace);
            let game = game.map_err(|error| setup::explain(error, &stage.program().modes[setup.mode]))?;
            let bots = Bots::new(stage.knowledge(), &Lineup::all(Kind::Heuristic), record.bots_seed).drafting_to_win();
            Fallible::Ok(Playing { game, bots, before_act: None })
        })?;
        let logs = viewers.into_iter().map(|viewer| Log { viewer, latest: VecDeque::new(), length: 0 }).collect();
        let mut play = Self { staged, logs, stored: 0, unstored: Vec::new(), stops: 0 };
        play.gather_lines();
        Ok(play)
    }

    /// False if the game no longer goes that way.
    pub fn follow(&mut self, moves: &Moves) -> bool {
        let is_whole = moves.answers.iter().all(|words| {
            self.pass_stops(usize::MAX);
            let position = self.game().stored_answers().iter().position(|offered| offered == words);
            position.map(|position| self.give(position)).is_some()
        });
        self.pass_stops(moves.stops);
        self.take_moves();
        is_whole
    }

    fn pass_stops(&mut self, most: usize) {
        while self.stops < most && self.game().question().is_some() && !self.game().has_choice() {
            self.give(0);
        }
    }

    pub fn game(&self) -> &Game<'_> {
        &self.staged.borrow_dependent().game
    }

    pub fn answers(&self) -> usize {
        self.stored + self.unstored.len()
    }

    /// By its position among those of the waiting question.
    pub fn give(&mut self, position: usize) {
        let Some(answer) = self.game().question().map(|question| question.answers[position]) else { return };
        if self.game().has_choice() {
            let words = self.game().stored_answers().swap_remove(position);
            self.unstored.push(words);
            self.stops = 0;
        } else {
            self.stops += 1;
        }
        self.staged.with_dependent_mut(|_, playing| step(&mut playing.game, answer));
        self.gather_lines();
    }

    /// The position of what a bot would answer.
    pub fn bots_choice(&mut self) -> usize {
        self.staged.with_dependent_mut(|_, Playing { game, bots, before_act }| {
            *before_act = None;
            let answer = game.has_choice().then(|| bots.answer(game)).flatten();
            let offered = game.question().map_or(&[][..], |question| &question.answers);
            offered.iter().position(|&offered| Some(offered) == answer).unwrap_or(0)
        })
    }

    pub fn begin_act(&mut self) {
        let (answers, stops) = (self.answers(), self.stops);
        self.staged.with_dependent_mut(|_, playing| {
            playing.before_act = Some(Box::new((playing.game.clone(), answers, stops)))
        });
    }

    pub fn end_act(&mut self) {
        self.staged.with_dependent_mut(|_, playing| playing.before_act = None);
    }

    /// Whether the question carries on an act that has shown its seat nothing new.
    pub fn can_take_back(&self) -> bool {
        let Playing { game, before_act, .. } = self.staged.borrow_dependent();
        before_act.as_ref().is_some_and(|before| carries_on(&before.0, game))
    }

    pub fn take_back(&mut self) {
        let Some((answers, stops)) = self.staged.with_dependent_mut(|_, playing| {
            let (game, answers, stops) = *playing.before_act.take()?;
            playing.game = game;
            Some((answers, stops))
        }) else {
            return;
        };
        self.unstored.truncate(answers.saturating_sub(self.stored));
        (self.stored, self.stops) = (self.stored.min(answers), stops);
    }

    /// What has been answered since this was last called.
    pub fn take_moves(&mut self) -> Moves {
        let (kept, answers) = (self.stored, std::mem::take(&mut self.unstored));
        self.stored += answers.len();
        Moves { kept, answers, stops: self.stops, ..Moves::default() }
    }

    /// Makes it small while it waits. Making a view unpacks the history, so this comes after the views.
    pub fn rest(&mut self) {
        self.staged.with_dependent_mut(|_, playing| {
            playing.game.pack_history();
            playing.before_act.iter_mut().for_each(|before| before.0.pack_history());
        });
    }

    pub fn log(&self, viewer: Seat) -> Option<&Log> {
        self.logs.iter().find(|log| log.viewer == viewer)
    }

    fn gather_lines(&mut self) {
        let gained = self.staged.with_dependent_mut(|_, playing| playing.game.take_logs());
        if gained.iter().any(|lines| !lines.is_empty()) {
            self.end_act();
        }
        let mut shared = BTreeMap::new();
        for (log, lines) in self.logs.iter_mut().zip(&gained) {
            log.length += lines.len();
            for line in &lines[lines.len().saturating_sub(limits::LOG_LINES)..] {
                if log.latest.len() == limits::LOG_LINES {
                    log.latest.pop_front();
                }
                let kept = || Arc::new(LogLine { depth: line.depth, text: line.text.clone() });
                log.latest.push_back(shared.entry((line.depth, &line.text)).or_insert_with(kept).clone());
            }
        }
    }
}

/// Whether `after` asks for more of what was begun in `before`, and its seat sees the same in both.
pub fn carries_on(before: &Game, after: &Game) -> bool {
    before.question().zip(after.question()).is_some_and(|(first, next)| {
        next.continuing && first.seat == next.seat && sight(before, first.seat) == sight(after, first.seat)
    })
}

/// A view, whoever is being asked.
pub fn sight(game: &Game, viewer: Seat) -> sgs_runtime::View {
    sgs_runtime::View { question: None, ..game.view(viewer) }
}

impl Log {
    /// Those after the first `known`, as far as they are kept.
    pub fn lines_after(&self, known: usize) -> Vec<LogLine> {
        let lines = self.latest.iter().skip(self.latest.len().saturating_sub(self.length - known));
        lines.map(|line| LogLine { depth: line.depth, text: line.text.clone() }).collect()
    }
}
