//! A wait: all that the table can know of who is being asked.

use sgs_runtime::ids::Seat;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Asking, Game, ONLOOKER, Prompt, Question, View, Window};
use sgs_table::protocol::number;

use super::ahead;
use crate::Time;
use crate::messages::{Waiting, WaitingKind};

/// It lasts through any number of questions, until someone else is waited for or something happens in the open.
pub struct Wait {
    pub kind: Kind,
    pub seats: Vec<Seat>,
    /// The length of an onlooker's log, and their view.
    pub public: (usize, View),
    pub opened: Time,
    /// When bots may answer.
    pub ready: Time,
    pub deadline: Time,
    /// Who last answered in it.
    pub last: Option<Seat>,
    /// Those who have been shown a question in it.
    pub shown: Vec<Seat>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Seat,
    /// It ends when its time is up or all have answered, whoever holds what.
    Window(Window),
    /// The mode gives several seats this prompt.
    Together(String),
    /// The mode gives this prompt to seats with some hidden role. It always takes its whole time.
    Night(String),
    /// A seat has chosen to be asked about a hidden skill.
    HiddenSkill,
}

impl Wait {
    /// Whether the game's question is part of it, if nothing has happened in the open.
    pub fn takes_in(&self, game: &Game, question: &Question, common_prompt: Option<&str>) -> bool {
        let is_theirs = self.seats.contains(&question.seat);
        match (&self.kind, game.asking()) {
            (Kind::Window(window), Asking::InWindow(other)) => *window == other && is_theirs,
            (Kind::Together(_), Asking::ByMode { .. }) if self.last == Some(question.seat) => true,
            (Kind::Together(prompt) | Kind::Night(prompt), Asking::ByMode { .. }) => {
                let place = |seat| self.seats.iter().position(|&other| Some(other) == seat);
                let is_next = place(self.last) < place(Some(question.seat)) || self.last == Some(question.seat);
                is_next && game.names().prompt(question) == *prompt
            }
            (Kind::Seat, Asking::ForHiddenSkills(_)) => is_theirs,
            _ => {
                let (kind, seats) = needed(game, question, common_prompt);
                kind == self.kind && seats == self.seats
            }
        }
    }

    pub fn as_seen(&self, now: Time) -> Waiting {
        let kind = match self.kind {
            Kind::Seat => WaitingKind::Seat,
            Kind::Window(_) => WaitingKind::Window,
            Kind::Together(_) => WaitingKind::Together,
            Kind::Night(_) | Kind::HiddenSkill => WaitingKind::Secret,
        };
        let seats = self.seats.iter().copied().filter(|_| kind != WaitingKind::Secret).map(number).collect();
        Waiting { kind, seats, left: self.deadline.saturating_sub(now), whole: self.deadline - self.opened }
    }
}

/// The wait that would begin with this question, and its seats.
pub fn needed(game: &Game, question: &Question, common_prompt: Option<&str>) -> (Kind, Vec<Seat>) {
    let (kind, seats) = match game.asking() {
        Asking::Openly => (Kind::Seat, Vec::new()),
        Asking::ForHiddenSkills(_) => return (Kind::HiddenSkill, vec![question.seat]),
        Asking::InWindow(window) => {
            (Kind::Window(window), ahead::in_window(game, window).iter().filter_map(ahead::asked).collect())
        }
        Asking::ByMode { role_is_hidden } => {
            let prompt = game.names().prompt(question);
            let seats = ahead::prompted(game, &prompt);
            let is_a_draft = matches!(question.prompt, Prompt::Pick(Base::General | Base::Kingdom));
            let is_common = is_a_draft || common_prompt == Some(&prompt) || masked(game).all(|it| seats.contains(&it));
            if role_is_hidden && !is_common {
                return (Kind::Night(prompt), seats);
            }
            (Kind::Together(prompt), seats)
        }
    };
    if seats.len() > 1 { (kind, seats) } else { (Kind::Seat, vec![question.seat]) }
}

/// The living whose roles the table does not know.
pub fn masked(game: &Game) -> impl Iterator<Item = Seat> + use<> {
    let players = game.seats().zip(game.view(ONLOOKER).players);
    players.filter(|(_, player)| player.alive && player.role.is_none()).map(|(seat, _)| seat)
}
