//! Questions and answers. A question is one small step, and every answer offered can be carried through.

use std::fmt;

use super::Game;
use crate::ids::*;
use crate::value::Word;
use crate::vocabulary::{Base, Zone};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Question {
    /// Who answers.
    pub seat: Seat,
    /// Whose choice it is. That is the same seat, unless a skill has given it to another.
    pub subject: Seat,
    pub prompt: Prompt,
    /// The skill or card that asks.
    pub source: Option<SkillId>,
    /// Never empty, and in a fixed order.
    pub answers: Vec<Answer>,
    /// Whether it carries on from this player's last answer.
    pub continuing: bool,
    /// Whether every answer comes to the same thing.
    pub(crate) indifferent: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Prompt {
    /// What to do next in the play phase.
    #[default]
    Act,
    /// Whether to use or play a card, and which. `wanted` is the first name that would do.
    Card {
        wanted: NameId,
        to_use: bool,
    },
    /// Which skill to invoke at a timing. Passing declines the optional ones.
    Trigger,
    Target {
        card: NameId,
    },
    /// Whom to name along with a target.
    Name {
        card: NameId,
    },
    Pick(Base),
    /// An index into the program's menus.
    Menu(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Decline, or end the play phase.
    Pass,
    /// Pick no more.
    Done,
    Recast,
    Card(CardId),
    /// A random one of the cards there that the chooser cannot see.
    Unseen {
        owner: Option<Seat>,
        zone: Zone,
    },
    Seat(Seat),
    Skill {
        clause: ClauseId,
        owner: Option<Seat>,
    },
    Convert {
        clause: ClauseId,
        owner: Option<Seat>,
        name: NameId,
    },
    Option(u8),
    /// A value of the kind that the prompt names.
    Value(Word),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IllegalAnswer;

impl fmt::Display for IllegalAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that is not one of the legal answers")
    }
}

impl std::error::Error for IllegalAnswer {}

impl Question {
    /// The one whose choice is being made for them.
    #[inline]
    pub fn on_behalf_of(&self) -> Option<Seat> {
        (self.subject != self.seat).then_some(self.subject)
    }

    #[inline]
    pub(crate) fn is_forced(&self) -> bool {
        self.indifferent || self.answers.len() < 2
    }

    /// The usual kinds each have a loop of their own, which spares a jump by kind at every answer.
    #[inline]
    pub(crate) fn offers(&self, answer: Answer) -> bool {
        let mut offered = self.answers.iter().rev();
        match answer {
            Answer::Pass => offered.any(|other| matches!(other, Answer::Pass)),
            Answer::Card(id) => offered.any(|other| matches!(*other, Answer::Card(other) if other == id)),
            Answer::Seat(seat) => offered.any(|other| matches!(*other, Answer::Seat(other) if other == seat)),
            _ => offered.any(|&other| other == answer),
        }
    }
}

impl Game<'_> {
    /// The caller then offers at least one answer.
    #[inline]
    pub(crate) fn begin_question(&mut self, seat: Seat, prompt: Prompt, source: Option<SkillId>) {
        let question = &mut self.question;
        (question.seat, question.subject, question.prompt, question.source) = (seat, seat, prompt, source);
        (question.continuing, question.indifferent) = (false, false);
        question.answers.clear();
        self.waiting = true;
    }

    #[inline]
    pub(crate) fn offer(&mut self, answer: Answer) {
        self.question.answers.push(answer);
    }

    pub(crate) fn offer_once(&mut self, answer: Answer) {
        if !self.question.offers(answer) {
            self.offer(answer);
        }
    }

    #[inline]
    pub(crate) fn offer_seats(&mut self, seats: Seats) {
        for seat in self.board.in_order(seats) {
            self.offer(Answer::Seat(seat));
        }
    }
}
