//! The play phase in haste. A card that is worth using will be used sooner or later, so the first such is taken, in an
//! order that is seldom wrong, and the rest wait to be weighed. What has been weighed is kept until the table changes.

use sgs_runtime::ids::{CardId, NameId, Seat};
use sgs_runtime::program::TargetPool;
use sgs_runtime::value::{Card, Event};
use sgs_runtime::vocabulary::Colour;
use sgs_runtime::{Answer, Question};
use smallvec::SmallVec;

use super::unlocking::Store;
use super::{Foresight, Scores};
use crate::heuristic::best;

/// The score of a card that has not been weighed, or not this time.
const WAITING: f32 = -1.0;
/// With so few cards, a skill may need one that could also be used, and they are compared.
const FEW_CARDS: usize = 3;

/// What the current player has worked out, which holds for as long as the table keeps its stamp.
#[derive(Clone, Default)]
pub struct Notes {
    stamp: u64,
    /// The cards that are not worth using.
    shelved: SmallVec<[CardId; 8]>,
    /// The skills that have had their chance to come before the tricks.
    put_off: SmallVec<[Answer; 2]>,
    /// Of doing without a piece of equipment, and of one more in a store.
    pub(super) unworn: Vec<(CardId, f32)>,
    pub(super) stores: Vec<(Seat, Store, Option<f32>)>,
}

impl Notes {
    pub fn keep_for(&mut self, stamp: u64) {
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.shelved.clear();
            self.put_off.clear();
            self.unworn.clear();
            self.stores.clear();
        }
    }

    /// Has a skill wait until after the tricks.
    pub fn put_off(&mut self, skill: Answer) {
        if !self.put_off.contains(&skill) {
            self.put_off.push(skill);
        }
    }

    /// The scores of a play phase that has nothing new to offer.
    pub fn nothing_to_do(&self, question: &Question) -> Option<Scores> {
        let score = |answer: &Answer| match answer {
            Answer::Card(id) => self.shelved.contains(id).then_some(WAITING),
            answer => (*answer == Answer::Pass).then_some(0.0),
        };
        question.answers.iter().map(score).collect()
    }
}

/// The order of the play phase.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    /// What is used on oneself, such as equipment. These are compared with one another.
    Preparing,
    /// By how much it does to a target, so that defences are stripped before blows are struck.
    Trick(f32),
    /// The attack that can be made only once. It is compared with skills.
    Attack,
    /// What is used on oneself and has a limit. It may be meant for that attack, so it waits until that is certain.
    Boost,
}

/// The cheapest of the cards that are alike.
struct Item {
    stage: Stage,
    index: usize,
    id: CardId,
    looks: (NameId, Option<Colour>),
    alike: SmallVec<[CardId; 4]>,
}

impl Foresight<'_> {
    pub(super) fn weigh_agenda(&mut self, asking: Event, question: &Question) -> Scores {
        let score = |&answer| if answer == Answer::Pass { 0.0 } else { WAITING };
        let mut scores: Scores = question.answers.iter().map(score).collect();
        let has_skills = question.answers.iter().any(|answer| !matches!(answer, Answer::Card(_) | Answer::Pass));
        let compares_all = has_skills && self.hand.len() <= FEW_CARDS;
        let (agenda, mut promised) = (self.agenda(question), SmallVec::<[_; 4]>::new());
        let mut may_prepare = has_skills;
        let (items, boosts) = agenda.split_at(agenda.partition_point(|item| item.stage != Stage::Boost));
        for (place, &Item { stage, index, id, looks: (name, _), ref alike }) in items.iter().enumerate() {
            if matches!(stage, Stage::Trick(_))
                && std::mem::take(&mut may_prepare)
                && self.prepare(asking, question, &mut scores)
            {
                return scores;
            }
            let gain = self.using(asking, id);
            scores[index] = self.urgency(gain, name);
            if scores[index] <= 0.0 {
                self.notes.shelved.extend_from_slice(alike);
            } else if !promised.iter().any(|&(_, other, _)| other == self.program.root(name)) {
                promised.push((id, self.program.root(name), gain));
            }
            let has_rival = items.get(place + 1).is_some_and(|next| next.stage == Stage::Preparing);
            if !promised.is_empty() && stage != Stage::Attack && !has_rival && !compares_all {
                return scores;
            }
        }
        self.weigh_skills(asking, question, &promised, &mut scores);
        self.holds_fire = match question.answers[best(&scores)] {
            Answer::Card(id) => !items.iter().any(|item| item.id == id && item.stage == Stage::Attack),
            Answer::Convert { name, .. } => !self.is_attack(name),
            _ => true,
        };
        for &Item { index, id, looks: (name, _), .. } in boosts {
            let gain = self.using(asking, id);
            scores[index] = self.urgency(gain, name);
        }
        scores
    }

    /// Weighs the skills that set something up for later cards, and tells whether one is worth invoking.
    fn prepare(&mut self, asking: Event, question: &Question, scores: &mut Scores) -> bool {
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            if let Answer::Skill { clause, owner } = answer
                && self.knowledge.reading(clause).prepares
                && !self.notes.put_off.contains(&answer)
            {
                self.notes.put_off(answer);
                let gain = self.invocation(answer, clause, owner, asking, NameId(0));
                *score = self.urgency(gain, NameId(0));
            }
        }
        scores[best(scores)] > 0.0
    }

    fn using(&mut self, asking: Event, id: CardId) -> f32 {
        let (card, _) = self.dry.fixed(Card::live(id));
        self.supposing(|this| this.declare(asking, card))
    }

    fn agenda(&mut self, question: &Question) -> SmallVec<[Item; 8]> {
        let mut agenda = SmallVec::<[Item; 8]>::new();
        for (index, &answer) in question.answers.iter().enumerate() {
            let Answer::Card(id) = answer else { continue };
            if self.notes.shelved.contains(&id) {
                continue;
            }
            let (_, face) = self.dry.fixed(Card::live(id));
            let looks = (face.name, face.colour);
            if let Some(item) = agenda.iter_mut().find(|item| item.looks == looks) {
                item.alike.push(id);
                if self.held(id) < self.held(item.id) {
                    (item.index, item.id) = (index, id);
                }
                continue;
            }
            let kind = &self.program.names[face.name];
            let stage = match kind.targets.map(|targets| targets.pool) {
                _ if self.is_attack(face.name) => Stage::Attack,
                Some(TargetPool::User) if kind.limit.is_some() => Stage::Boost,
                Some(TargetPool::User) if !kind.delayed => Stage::Preparing,
                _ => Stage::Trick(self.card_values.cards[face.name].lean.abs()),
            };
            agenda.push(Item { stage, index, id, looks, alike: SmallVec::from_slice(&[id]) });
        }
        agenda.sort_by(|a, b| a.stage.partial_cmp(&b.stage).unwrap_or(std::cmp::Ordering::Equal));
        agenda
    }
}
