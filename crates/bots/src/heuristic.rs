//! The `heuristic` bot: it takes the answer that [`Foresight`] scores highest.

use std::sync::Arc;

use sgs_runtime::bot_view::{BotView, Dice, Happening};
use sgs_runtime::ids::{ClauseId, GeneralId, Id, MAX_SEATS, Seat};
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Phase};
use sgs_runtime::{Answer, Prompt, Question};
use smallvec::SmallVec;

use crate::allegiance::{Allegiance, Stance};
use crate::effort::Effort;
use crate::factions::Factions;
use crate::foresight::{Foresight, Plan, Scores, appraise_hand};
use crate::knowledge::Deck;
use crate::{Knowledge, worth};

/// How often a bot invokes one clause in a turn, and how many questions it takes an interest in. Past these it
/// declines, so that a skill which can be repeated for ever does not stall the game.
const REPEATS: u32 = 25;
const PATIENCE: u32 = 400;
/// How much a better pair counts in a draft. Chance still decides between close ones, so every general gets games.
const PAIRING: f32 = 0.015;
/// After this many turns defence has outrun attack, and bots stop spending cards on it.
const DEADLOCK: u32 = 500;

/// It plays any number of seats. All that it carries from one seat's question to another's is public.
#[derive(Clone)]
pub struct Heuristic<'k> {
    pub knowledge: &'k Knowledge<'k>,
    pub allegiance: Allegiance,
    factions: Factions,
    /// In a mode of two generals, the seat that has just picked its main, and that general. Only that seat reads it.
    drafted: Option<(Seat, GeneralId)>,
    pub effort: Effort,
    seed: u64,
    /// How many questions each seat has had.
    asked: [u32; MAX_SEATS],
    deck: Option<Arc<Deck>>,
    /// What was worked out for the last question, and for which of that seat's questions.
    plans: (Vec<Plan>, usize, u32),
    turn: Turn,
}

#[derive(Clone, Default)]
struct Turn {
    number: u32,
    questions: [u32; MAX_SEATS],
    invoked: SmallVec<[(usize, ClauseId, u32); 4]>,
}

impl<'k> Heuristic<'k> {
    pub fn new(knowledge: &'k Knowledge<'k>, seed: u64) -> Self {
        let (allegiance, factions, drafted, plans, turn) = Default::default();
        Self {
            knowledge,
            allegiance,
            factions,
            drafted,
            effort: Effort::FRESH,
            seed,
            asked: [0; MAX_SEATS],
            deck: None,
            plans,
            turn,
        }
    }

    /// A copy for playing on in a guess. It has forgotten how often others were asked, which is not public.
    pub fn imagining(&self, view: BotView, seed: u64) -> Self {
        let mut copy = Self { seed, ..self.clone() };
        let own = view.seat().index();
        for seat in (0..MAX_SEATS).filter(|&seat| seat != own) {
            (copy.asked[seat], copy.turn.questions[seat]) = (0, 0);
        }
        copy
    }

    pub fn answer(&mut self, view: BotView, question: &Question) -> Answer {
        let scores = self.weigh(view, question);
        self.commit(view, question.answers[best(&scores)])
    }

    /// Chance for the question that this seat is weighing.
    pub fn dice(&self, view: BotView) -> Dice {
        let seat = view.seat().index();
        Dice::new(self.seed.wrapping_add(u64::from(self.asked[seat]) << 32), 16 + seat as u64)
    }

    pub fn weigh(&mut self, view: BotView, question: &Question) -> Scores {
        let seat = view.seat().index();
        if self.turn.number != view.turns() {
            self.turn = Turn { number: view.turns(), ..Turn::default() };
        }
        self.turn.questions[seat] += 1;
        self.asked[seat] += 1;
        let mut dice = self.dice(view);
        self.effort.earn();
        let is_weary = self.turn.questions[seat] > PATIENCE && view.turns() > 0 || self.effort.is_spent();
        if is_weary || question.prompt == Prompt::Pick(Base::General) {
            let stops = |answer: &Answer| f32::from(is_weary && matches!(answer, Answer::Pass | Answer::Done));
            return question
                .answers
                .iter()
                .map(|answer| stops(answer) + self.pairing(view, question, *answer) + jitter(&mut dice))
                .collect();
        }
        let known = self.planned(view, question).or_else(|| self.discarding(view, question));
        let mut scores = known.unwrap_or_else(|| self.foresee(view, question, &mut dice));
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            if self.turn.times(seat, answer).is_some_and(|times| *times >= REPEATS) {
                *score = f32::MIN;
            }
        }
        scores
    }

    pub fn commit(&mut self, view: BotView, answer: Answer) -> Answer {
        self.turn.count(view.seat().index(), answer);
        if let (Answer::Value(word), 0) = (answer, view.turns()) {
            self.drafted = Some((view.seat(), GeneralId::from_word(word))).filter(|_| self.main_of(view).is_none());
        }
        answer
    }

    fn main_of(&self, view: BotView) -> Option<GeneralId> {
        self.drafted.filter(|&(seat, _)| seat == view.seat()).map(|(_, main)| main)
    }

    /// In the draft of a mode of two generals: what a general is worth beside the main, or with its best partner on offer.
    pub fn pairing(&self, view: BotView, question: &Question, answer: Answer) -> f32 {
        let program = view.program();
        let general =
            |answer: Answer| if let Answer::Value(word) = answer { Some(GeneralId::from_word(word)) } else { None };
        let is_drafting = program.modes[view.mode()].paired && view.turns() == 0;
        let Some(picked) = general(answer).filter(|_| is_drafting) else { return 0.0 };
        let worth = |pair| worth::of_pair(program, pair) + worth::hp(program.hp_of_pair(pair) / 2);
        let partners = question.answers.iter().filter_map(|&other| general(other)).filter(|&other| other != picked);
        let best =
            partners.map(|other| [picked, other]).filter(|&pair| program.shared_kingdom(pair).is_some()).map(worth);
        PAIRING * self.main_of(view).map_or_else(|| best.fold(0.0, f32::max), |main| worth([main, picked]))
    }

    /// The targets of a card were weighed along with the card.
    fn planned(&self, view: BotView, question: &Question) -> Option<Scores> {
        let (Prompt::Target { card }, (plans, seat, asked)) = (question.prompt, &self.plans) else { return None };
        let is_fresh = *seat == view.seat().index() && asked + 1 == self.asked[*seat];
        let mut fitting = plans.iter().filter(|plan| is_fresh && plan.name == card);
        fitting.next().filter(|_| fitting.next().is_none()).map(|plan| plan.aim(question))
    }

    /// The discard phase is so common that it pays not to read its code.
    fn discarding(&self, view: BotView, question: &Question) -> Option<Scores> {
        let is_for_the_limit = question.prompt == Prompt::Pick(Base::Card)
            && question.on_behalf_of().is_none()
            && matches!(view.resolving().next()?, Happening::Phase { phase: Phase::Discard, .. });
        let hand = is_for_the_limit.then(|| appraise_hand(view, self.knowledge.card_values()))?;
        // The answers come in the order of the hand.
        let mut rest = &hand[..];
        let score = |&answer| {
            let Some(index) = rest.iter().position(|&(id, _)| answer == Answer::Card(id)) else { return 0.0 };
            rest = &rest[index..];
            -rest[0].1
        };
        Some(question.answers.iter().map(score).collect())
    }

    fn foresee(&mut self, view: BotView, question: &Question, dice: &mut Dice) -> Scores {
        let (card_values, stance) = (self.knowledge.card_values(), self.stance(view));
        let deck = self.deck.get_or_insert_with(|| Arc::new(Deck::of(view, card_values)));
        let mut foresight = Foresight::new(view, dice.seed(), card_values, deck, &stance);
        let scores = foresight.weigh(question);
        self.effort.spend(foresight.cost());
        let is_choosing_card = matches!(question.prompt, Prompt::Act | Prompt::Card { .. });
        let (plans, seat) = (if is_choosing_card { foresight.plans } else { Vec::new() }, view.seat().index());
        self.plans = (plans, seat, self.asked[seat]);
        scores.unwrap_or_else(|| {
            let blind = |&answer| match answer {
                Answer::Seat(seat) => -stance.toward(seat),
                Answer::Card(id) => view.face(id).map_or(0.0, |face| -card_values.cards[face.name].worth) + 2.0,
                Answer::Pass | Answer::Done => -0.5,
                _ => 0.0,
            };
            question.answers.iter().map(|answer| blind(answer) + jitter(dice)).collect()
        })
    }

    pub fn stance(&mut self, view: BotView) -> Stance {
        let mut stance = if view.program().modes[view.mode()].paired {
            self.factions.stance(view, self.knowledge.card_values())
        } else {
            self.allegiance.watch(view, self.knowledge.sides(view), self.knowledge.card_values());
            self.allegiance.stance(view)
        };
        if view.turns() > DEADLOCK {
            stance.make_reckless(view.seat());
        }
        stance
    }
}

impl Turn {
    fn times(&mut self, seat: usize, answer: Answer) -> Option<&mut u32> {
        let (Answer::Skill { clause, .. } | Answer::Convert { clause, .. }) = answer else { return None };
        self.invoked.iter_mut().find(|entry| (entry.0, entry.1) == (seat, clause)).map(|entry| &mut entry.2)
    }

    fn count(&mut self, seat: usize, answer: Answer) {
        match (self.times(seat, answer), answer) {
            (Some(times), _) => *times += 1,
            (None, Answer::Skill { clause, .. } | Answer::Convert { clause, .. }) => {
                self.invoked.push((seat, clause, 1))
            }
            (None, _) => {}
        }
    }
}

/// Breaks ties at random.
fn jitter(dice: &mut Dice) -> f32 {
    dice.below(1 << 16) as f32 / (1 << 20) as f32
}

/// The first of the highest.
pub fn best(scores: &[f32]) -> usize {
    (0..scores.len()).fold(0, |best, index| if scores[index] > scores[best] { index } else { best })
}
