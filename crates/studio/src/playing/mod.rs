//! Games against bots, and saved games to step through.
//!
//! Invariant: a game's file and the [`Position`](game::Position) in its last reply are all that it takes to open it again,
//! so the page can lose this worker at any moment.

mod game;
mod opening;
mod taking;

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_table::offers;

use crate::{Answered, Jobs};
use game::ShownGame;

#[derive(Default)]
pub(crate) struct Tables {
    shown: Option<ShownGame>,
}

impl Tables {
    fn shown(&mut self) -> Fallible<&mut ShownGame> {
        self.shown.as_mut().ok_or_else(|| {
            refusal(
                "serve::no_game",
                text!("no game has been started", "还没有开始对局"),
                text!("Start one, or open a replay.", "请开始一局，或打开一份录像。"),
            )
        })
    }
}

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("play_offers", |studio, so_far| -> Answered<_> { Ok(offers::offers(&*studio.stage()?, so_far)?) });
    jobs.add("play_start", opening::start);
    jobs.add("play_open", opening::open);
    jobs.add("play_move", game::make_move);
    jobs.add("play_hint", taking::hint);
    jobs.add("play_save", taking::save);
    jobs.add("play_cut", taking::cut);
}
