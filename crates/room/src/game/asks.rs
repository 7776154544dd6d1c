//! The question that a person is shown.

use sgs_runtime::trace::Names;
use sgs_runtime::{Answer, Game};
use sgs_table::protocol::{Seen, describe};

use super::play::{carries_on, step};
use crate::messages::{Ask, Notice};

/// With more answers than this, none is tried to see whether it only opens an act.
const MOST_TRIED: usize = 40;

pub struct Shown {
    pub id: u64,
    /// The answers, in the words of a replay.
    pub offered: Vec<String>,
    pub can_cancel: bool,
    /// A [`Notice::Asked`].
    pub json: String,
}

impl Shown {
    /// The question that waits in `game`, which may be a copy without the `names`.
    pub fn of(id: u64, game: &Game, names: Names, may_take_back: bool, can_cancel: bool) -> Option<Self> {
        let asked = game.question()?;
        let seen = Seen { names: Names { game, ..names }, view: game.view(asked.seat) };
        let mut question = describe::question(&seen, asked);
        if asked.answers == [Answer::Done] {
            question.answers[0].text = names.lang.pick("Go on", "继续").into();
        }
        let opens = |&position: &usize| {
            let mut copy = game.bare_clone();
            step(&mut copy, asked.answers[position]);
            copy.has_choice() && carries_on(game, &copy)
        };
        let count = asked.answers.len();
        let are_tried = may_take_back && count <= MOST_TRIED && (can_cancel || !asked.continuing);
        let is_offer = |&position: &usize| !matches!(asked.answers[position], Answer::Pass | Answer::Done);
        let openers = (0..if are_tried { count } else { 0 }).filter(is_offer).filter(opens).collect();
        let ask = Ask { id, question, has_choice: game.has_choice(), openers, cancel: can_cancel.then_some(count) };
        let json = Notice::Asked { ask: Some(Box::new(ask)) }.to_json();
        Some(Self { id, offered: game.stored_answers(), can_cancel, json })
    }
}
