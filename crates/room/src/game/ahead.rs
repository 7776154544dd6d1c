//! Looking ahead on a copy, so that those whom the game would ask in turn can be asked at once.

use sgs_runtime::ids::Seat;
use sgs_runtime::trace::Names;
use sgs_runtime::{Answer, Asking, Game, ONLOOKER, Question, Window};

use super::play::{sight, step};
use crate::records::Early;

/// A pack may ask for ever.
const MOST_QUESTIONS: usize = 200;

/// The game at each question of this window, if everyone declines.
pub fn in_window<'p>(game: &Game<'p>, window: Window) -> Vec<Game<'p>> {
    let (mut copy, mut found) = (game.bare_clone(), Vec::new());
    for _ in 0..MOST_QUESTIONS {
        let Some(answer) = copy.question().map(declining) else { break };
        match copy.asking() {
            Asking::InWindow(other) if other == window => found.push(copy.clone()),
            Asking::ForHiddenSkills(_) => {}
            _ => break,
        }
        step(&mut copy, answer);
    }
    found
}

/// The seats that the mode is about to give this prompt, one after another, before anything happens in the open.
pub fn prompted(game: &Game, prompt: &str) -> Vec<Seat> {
    let mut seats = Vec::new();
    go_round(game, prompt, |_, question| {
        if seats.last() != Some(&question.seat) {
            seats.push(question.seat);
        }
        declining(question)
    });
    seats
}

/// The game at the next question of each of those seats, if that owes nothing to an answer that is still to be given.
pub fn together<'p>(game: &Game<'p>, prompt: &str, early: &[Early]) -> Vec<Game<'p>> {
    let supposing = |stand_in: fn(&Question) -> Answer| {
        let (mut found, mut early) = (Vec::<Game>::new(), early.to_vec());
        go_round(game, prompt, |copy, question| {
            let first = early.iter().position(|early| early.seat == question.seat.0);
            if let Some(given) = first.filter(|&index| early[index].offered == copy.stored_answers()) {
                return question.answers[early.remove(given).chosen];
            }
            if found.iter().all(|known| asked(known) != Some(question.seat)) {
                found.push(copy.clone());
            }
            stand_in(question)
        });
        found
    };
    let (mut found, otherwise) = (supposing(declining), supposing(accepting));
    found.retain(|copy| {
        otherwise.iter().any(|other| other.question() == copy.question())
            && asked(copy).is_some_and(|seat| sight(copy, seat) == sight(game, seat))
    });
    found
}

pub fn asked(game: &Game) -> Option<Seat> {
    game.question().map(|question| question.seat)
}

/// A seat's later questions are part of its turn in the round, whatever their prompts.
fn go_round<'p>(game: &Game<'p>, prompt: &str, mut answer: impl FnMut(&Game<'p>, &Question) -> Answer) {
    let (mut copy, public, mut seats) = (game.bare_clone(), game.view(ONLOOKER), Vec::new());
    for _ in 0..MOST_QUESTIONS {
        let Some(question) = copy.question() else { break };
        if !matches!(copy.asking(), Asking::ByMode { .. }) || copy.view(ONLOOKER) != public {
            break;
        }
        if seats.last() != Some(&question.seat) {
            if seats.contains(&question.seat) || (Names { game: &copy, ..game.names() }).prompt(question) != prompt {
                break;
            }
            seats.push(question.seat);
        }
        let answer = answer(&copy, question);
        step(&mut copy, answer);
    }
}

fn declining(question: &Question) -> Answer {
    if question.answers.contains(&Answer::Pass) { Answer::Pass } else { question.answers[0] }
}

fn accepting(question: &Question) -> Answer {
    question.answers.iter().copied().rfind(|&answer| answer != Answer::Pass).unwrap_or(Answer::Pass)
}
