//! The answers to a question, numbered for typing.
//!
//! A hand card has the number of its place in the hand, a character that of their seat, and a number is itself.
//! Declining is 0. No number changes in the course of one pick, so a player can type several ahead.

use sgs_runtime::ids::Id;
use sgs_runtime::trace::Names;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Prompt, Question};

/// A larger number is listed like any other answer.
const MAX_OWN_NUMBER: usize = 999;

#[derive(Debug, Clone)]
pub struct Choice {
    pub number: usize,
    pub answer: Answer,
    pub label: String,
}

/// `before` is the choices of the question that this one follows.
pub fn number(names: Names, question: &Question, before: &[Choice]) -> Vec<Choice> {
    let view = names.game.view(question.seat);
    let fixed = |answer: &Answer| match *answer {
        Answer::Pass | Answer::Done => Some(0),
        Answer::Seat(seat) => Some(seat.index() + 1),
        Answer::Card(id) => Some(view.players[question.seat.index()].hand.iter().position(|card| card.id == id)? + 1),
        Answer::Value(word) if question.prompt == Prompt::Pick(Base::Int) => {
            usize::try_from(word).ok().filter(|number| (1..=MAX_OWN_NUMBER).contains(number))
        }
        _ => None,
    };
    let earlier = |answer: &Answer| before.iter().find(|choice| choice.answer == *answer).map(|choice| choice.number);
    let is_same_pick =
        question.continuing && question.answers.iter().all(|answer| fixed(answer).or(earlier(answer)).is_some());
    let has_hand_card = |answer: &Answer| matches!(answer, Answer::Card(_)) && fixed(answer).is_some();
    let mut last = question.answers.iter().filter_map(fixed).max().unwrap_or(0);
    if question.prompt == Prompt::Act || question.answers.iter().any(has_hand_card) {
        last = view.players[question.seat.index()].hand.len();
    }
    let mut choices: Vec<Choice> = Vec::new();
    for answer in &question.answers {
        let number = fixed(answer)
            .or(earlier(answer).filter(|&number| is_same_pick && number > last))
            .unwrap_or_else(|| choices.iter().map(|choice| choice.number).fold(last, usize::max) + 1);
        choices.push(Choice { number, answer: *answer, label: names.answer(question, *answer) });
    }
    choices.sort_by_key(|choice| choice.number.wrapping_sub(1));
    choices
}

/// A name means the first choice that has it, whatever its suit and rank.
pub fn find<'c>(choices: &'c [Choice], word: &str) -> Option<&'c Choice> {
    let numbered = |number: usize| choices.iter().find(|choice| choice.number == number);
    match (word.parse(), word.to_lowercase().as_str()) {
        (Ok(number), _) => numbered(number),
        (_, "n" | "no" | "否" | "不") => numbered(0),
        (_, "y" | "yes" | "是") if choices.len() == 2 && numbered(0).is_some() => choices.first(),
        _ => {
            let named = |choice: &&Choice| choice.label.split(['[', ' ', '（', '）']).next() == Some(word);
            let through = |choice: &&Choice| choice.label.split([' ', '（', '）']).any(|part| part == word);
            choices.iter().find(named).or(choices.iter().find(through))
        }
    }
}
