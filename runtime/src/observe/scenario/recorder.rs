//! Writing down a game as it is played, in steps that make a scenario play it the same way.

use super::matching::{self, is_choice};
use super::table;
use crate::Program;
use crate::game::{Answer, Game, Prompt};
use crate::ids::*;
use crate::program::script::{Act, CardPattern, Detail, Scenario, Verb};
use crate::replay::portable;
use crate::value::Value;
use crate::vocabulary::Base;

/// A scenario's game, which asks forced questions too, and the steps taken in it so far.
pub struct Recorder<'p> {
    pub(super) game: Game<'p>,
    acts: Vec<Act>,
    /// Whether the last act can take more details.
    open: bool,
    /// The places in the last act where a pick was ended without saying so, and whether each was of cards.
    unsaid: Vec<(usize, bool)>,
    /// What was declined since the last act. It needs a step only if the next act would be taken for its answer.
    declined: Vec<(Game<'p>, Act)>,
}

impl<'p> Recorder<'p> {
    /// Sets the scenario's table, and takes none of its steps.
    pub fn new(program: &'p Program, scenario: &Scenario, coverage: bool) -> Self {
        let mut game = table::set(program, scenario, coverage);
        table::launch(&mut game, scenario);
        Self { game, acts: Vec::new(), open: false, unsaid: Vec::new(), declined: Vec::new() }
    }

    pub fn game(&self) -> &Game<'p> {
        &self.game
    }

    /// Whatever is done to it has to leave it at the same question.
    pub fn game_mut(&mut self) -> &mut Game<'p> {
        &mut self.game
    }

    /// Runs the code of a `do`, which the caller has to write down.
    pub fn interject(&mut self, function: FunctionId) {
        self.declined.clear();
        self.open = false;
        self.game.interject(function);
    }

    pub fn into_game(self) -> Game<'p> {
        self.game
    }

    pub fn acts(&self) -> &[Act] {
        &self.acts
    }

    /// The steps with nothing left to defaults at the end, so that a `stop` after them stops here.
    pub fn acts_up_to_here(&self) -> Vec<Act> {
        let mut acts = self.acts.clone();
        if let Some(last) = acts.last_mut() {
            self.unsaid.iter().rev().for_each(|&(index, _)| last.details.insert(index, Detail::Done));
        }
        acts.extend(self.declined.iter().map(|(_, act)| act.clone()));
        acts
    }

    /// Tells whether the answer was legal.
    pub fn answer(&mut self, answer: Answer) -> bool {
        let Some(question) = self.game.question().filter(|question| question.offers(answer)) else { return false };
        let (seat, prompt) = (question.seat, question.prompt);
        let carries_on = self.open
            && question.continuing
            && is_choice(question)
            && answer != Answer::Pass
            && self.acts.last().is_some_and(|act| act.seat == seat);
        if carries_on {
            self.add_detail(prompt, answer);
        } else {
            let act = self.act_for(answer);
            self.open = !matches!(act.verb, Verb::Decline(_) | Verb::EndPlay);
            if let Verb::Decline(_) = act.verb {
                self.declined.push((self.game.bare_clone(), act));
            } else {
                self.add_act(act);
            }
        }
        self.game.answer(answer).is_ok()
    }

    fn add_act(&mut self, act: Act) {
        let mut needed = vec![act];
        for (mut game, decline) in self.declined.drain(..).rev() {
            if needed.last().is_some_and(|next| !matching::openings(&mut game, next).is_empty()) {
                needed.push(decline);
            }
        }
        self.acts.extend(needed.into_iter().rev());
        self.unsaid.clear();
    }

    fn add_detail(&mut self, prompt: Prompt, answer: Answer) {
        let detail = self.detail_for(answer);
        let Some(details) = self.acts.last_mut().map(|act| &mut act.details) else { return };
        if answer == Answer::Done {
            return self.unsaid.push((details.len(), prompt == Prompt::Pick(Base::Card)));
        }
        // A pick of cards ends by itself if only characters follow.
        if !matches!(detail, Detail::Seat(_)) || self.unsaid.iter().any(|&(_, of_cards)| !of_cards) {
            self.unsaid.drain(..).rev().for_each(|(index, _)| details.insert(index, Detail::Done));
        }
        details.push(detail);
    }

    fn act_for(&mut self, answer: Answer) -> Act {
        let (program, question) = (self.game.program, self.game.question.clone());
        let skill_of = |clause: ClauseId| program.clauses[clause].borrowed.unwrap_or(program.clauses[clause].skill);
        let with_card = |card, via| match question.prompt {
            Prompt::Card { to_use: false, .. } => Verb::Play { card, via },
            _ => Verb::Use { card, via },
        };
        let verb = match (answer, question.prompt) {
            (Answer::Pass, Prompt::Act) => Verb::EndPlay,
            (Answer::Pass | Answer::Done, _) => Verb::Decline(match question.answers[0] {
                Answer::Skill { clause, .. } => Some(skill_of(clause)),
                _ => None,
            }),
            (Answer::Skill { clause, owner }, _) => {
                Verb::Invoke(skill_of(clause), owner.filter(|&owner| owner != question.seat))
            }
            (Answer::Convert { clause, name, .. }, _) => with_card(CardPattern::named(name), Some(skill_of(clause))),
            (Answer::Card(id), Prompt::Act | Prompt::Card { .. }) => {
                with_card(self.game.live_face(id).unwrap_or(self.game.board.cards[id].printed).into(), None)
            }
            (_, Prompt::Menu(menu))
                if program.menus[menu as usize].labels.len() == 1 && question.offers(Answer::Pass) =>
            {
                Verb::Accept
            }
            _ => Verb::Choose,
        };
        let details = matches!(verb, Verb::Choose).then(|| self.detail_for(answer)).into_iter().collect();
        let mut act = Act { seat: question.seat, verb, nth: 0, details, patient: false };
        act.nth = matching::openings(&mut self.game, &act).iter().position(|reply| reply.answer == answer).unwrap_or(0);
        act
    }

    fn detail_for(&mut self, answer: Answer) -> Detail {
        let game = &mut self.game;
        match (answer, game.question.prompt) {
            (Answer::Card(id), _) => card_detail(game, id),
            (Answer::Unseen { owner, zone }, _) => {
                let is_there = |&id: &CardId| {
                    let card = &game.board.cards[id];
                    (card.owner, card.zone) == (owner, zone) && !game.can_see(game.question.seat, id)
                };
                let unseen: Vec<CardId> = matching::candidates(game).into_iter().filter(is_there).collect();
                let drawn = unseen.get(game.rng.clone().below(unseen.len())).copied();
                drawn.map_or(Detail::Unseen, |id| card_detail(game, id))
            }
            (Answer::Seat(seat), Prompt::Name { .. }) => Detail::Named(seat),
            (Answer::Seat(seat), _) => Detail::Seat(seat),
            (Answer::Value(name), Prompt::Pick(Base::Name)) => {
                Detail::Card(CardPattern::named(Value::from_word(name)), 0)
            }
            (Answer::Value(word), Prompt::Pick(kind)) => word_detail(game, portable::value(game, kind, word), answer),
            (Answer::Option(option), Prompt::Menu(menu)) => {
                word_detail(game, game.program.menus[menu as usize].labels[usize::from(option)].clone(), answer)
            }
            (Answer::Recast, _) => Detail::Recast,
            _ => Detail::Done,
        }
    }
}

fn card_detail(game: &mut Game, id: CardId) -> Detail {
    let pattern = game.board.cards[id].printed.into();
    Detail::Card(pattern, matching::cards_like(game, pattern).iter().position(|&other| other == id).unwrap_or(0))
}

fn word_detail(game: &Game, label: String, answer: Answer) -> Detail {
    let nth = matching::answers_called(game, &label).position(|other| other == answer).unwrap_or(0);
    Detail::Word { label, value: None, nth }
}
