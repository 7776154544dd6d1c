//! Steering towards loops. Random play hardly ever repeats itself, so whatever has just been done is done again and
//! again on a copy of the game.

use sgs_runtime::Prompt;
use sgs_runtime::program::script::{Act, CardPattern, Detail, Verb};
use sgs_runtime::scenario::{Prober, Recorder, Trouble};

/// The most actions of the play phase, or steps outside it, in one round of a loop.
const MAX_ROUND: usize = 4;
/// How far back an action is sought to take turns with the last.
const MAX_PARTNERS: usize = 6;

#[derive(Default)]
pub struct Loops {
    /// How many steps had been taken at each of the latest play-phase questions.
    actions: Vec<usize>,
    /// The number of steps when it last looked.
    seen: usize,
    found: Vec<Trouble>,
}

impl Loops {
    /// The new trouble that comes of repeating recent steps from here, each with those steps.
    pub fn look(&mut self, recorder: &Recorder) -> Vec<(Trouble, Vec<Act>)> {
        let (game, acts) = (recorder.game(), recorder.acts());
        let Some(question) = game.question().filter(|question| !question.continuing) else { return Vec::new() };
        let rounds = if question.prompt == Prompt::Act {
            self.actions.push(acts.len());
            self.rounds_of_actions(acts)
        } else if std::mem::replace(&mut self.seen, acts.len()) < acts.len() {
            (1..=MAX_ROUND.min(acts.len())).map(|count| acts[acts.len() - count..].to_vec()).collect()
        } else {
            Vec::new()
        };
        let mut new = Vec::new();
        for round in rounds.into_iter().map(loosened) {
            if round.first().is_none_or(|act| act.seat != question.seat) {
                continue;
            }
            let mut copy = game.bare_clone();
            let mut prober = Prober::new(&mut copy);
            if prober.is_open(&round[0])
                && let Err(trouble) = prober.repeat(&round)
            {
                if !self.found.iter().any(|known| known.explains(&trouble)) {
                    self.found.push((*trouble).clone());
                    new.push((*trouble, round));
                }
                // The longer rounds hold this one.
                break;
            }
        }
        new
    }

    /// The last few actions, and the last with each earlier one. An action includes all that it led to.
    fn rounds_of_actions(&self, acts: &[Act]) -> Vec<Vec<Act>> {
        let actions: Vec<&[Act]> =
            self.actions.windows(2).rev().take(MAX_PARTNERS).map(|pair| &acts[pair[0]..pair[1]]).collect();
        let ends_play = |action: &[Act]| action.iter().any(|act| matches!(act.verb, Verb::EndPlay));
        let runs = (1..=MAX_ROUND.min(actions.len()))
            .map(|count| actions[..count].iter().rev().copied().collect::<Vec<_>>().concat());
        let this_phase = actions.iter().take_while(|action| !ends_play(action)).skip(2);
        runs.chain(this_phase.map(|earlier| [earlier, actions[0]].concat())).collect()
    }
}

/// Each time round brings other cards, so only their names are kept.
fn loosened(mut round: Vec<Act>) -> Vec<Act> {
    round.retain(|act| !matches!(act.verb, Verb::Decline(_)));
    for act in &mut round {
        if let Verb::Use { card, via: None } | Verb::Play { card, via: None } = &mut act.verb {
            (*card, act.nth) = (CardPattern::named(card.name), 0);
        }
        for detail in &mut act.details {
            if let Detail::Card(card, _) = detail {
                *detail = Detail::Card(CardPattern::named(card.name), 0);
            }
        }
    }
    round
}
