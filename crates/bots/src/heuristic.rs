//! The `heuristic` and `baseline` bots, which differ in [`Style`]. Each takes the answer that [`Foresight`] scores highest.

use std::sync::Arc;

use sgs_runtime::bot_view::{BotView, Dice, Happening, Recollection};
use sgs_runtime::ids::{GeneralId, Id, MAX_SEATS, NameId, Seat};
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Phase};
use sgs_runtime::{Answer, Prompt, Question};

use crate::allegiance::{Allegiance, Stance};
use crate::effort::Effort;
use crate::factions::Factions;
use crate::foresight::{COSTLESS, Foresight, Mind, Notes, Scores, appraise_hand};
use crate::habits::Habits;
use crate::intention::{Intention, Occasion};
use crate::knowledge::{CardValues, Deck};
use crate::{Knowledge, Style, worth};

/// How much a better pair counts in a draft. Chance still decides between close ones, so every general gets games.
const PAIRING: f32 = 0.015;
/// How much a general's strength counts at a table with people, and what a lord skill adds to it for the lord.
const STRENGTH: f32 = 0.04;
const LORD_SKILL: f32 = 2.0;
/// Each turn is worth this much of the one before it.
const SOONER: f32 = 0.8;
/// The score of a free action with no gain in sight. It comes after all else.
const ON_TRUST: f32 = 1e-4;
/// An effect that is usually worth this much to the bot is let stand without a thought.
const PLAIN: f32 = 0.1;
/// After this many turns defence has outrun attack, and bots stop spending cards on it.
const DEADLOCK: u32 = 500;

/// It plays any number of seats. All that it carries from one seat's question to another's is public, or is read
/// only by the seat that it belongs to.
#[derive(Clone)]
pub struct Heuristic<'k> {
    pub knowledge: &'k Knowledge<'k>,
    pub style: Style,
    pub drafts_to_win: bool,
    pub seen: Recollection,
    pub allegiance: Allegiance,
    factions: Factions,
    /// In a mode of two generals, the seat that has just picked its main, and that general. Only that seat reads it.
    drafted: Option<(Seat, GeneralId)>,
    pub effort: Effort,
    seed: u64,
    /// How many questions each seat has had.
    asked: [u32; MAX_SEATS],
    cards: Option<Arc<(CardValues, Deck)>>,
    intention: Intention,
    /// Those of the player whose turn it is.
    notes: Notes,
    habits: Habits,
}

impl<'k> Heuristic<'k> {
    pub fn new(knowledge: &'k Knowledge<'k>, style: &Style, seed: u64) -> Self {
        let (seen, allegiance, factions, drafted, intention, notes, habits) = Default::default();
        Self {
            knowledge,
            style: *style,
            drafts_to_win: false,
            seen,
            allegiance,
            factions,
            drafted,
            effort: Effort::FRESH,
            seed,
            asked: [0; MAX_SEATS],
            cards: None,
            intention,
            notes,
            habits,
        }
    }

    /// A copy for playing on in a guess. It has forgotten how often others were asked, which is not public.
    pub fn imagining(&self, view: BotView, seed: u64) -> Self {
        let mut copy = Self { seed, ..self.clone() };
        (0..MAX_SEATS).filter(|&seat| seat != view.seat().index()).for_each(|seat| copy.asked[seat] = 0);
        copy.habits.forget_all_but(view.seat());
        (copy.intention, copy.notes) = Default::default();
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
        self.asked[view.seat().index()] += 1;
        let mut dice = self.dice(view);
        self.effort.earn();
        let is_weary = self.habits.is_weary_of(view) || self.effort.is_spent();
        if is_weary || question.prompt == Prompt::Pick(Base::General) {
            let stops = |answer: Answer| f32::from(is_weary && matches!(answer, Answer::Pass | Answer::Done));
            let merit = |answer| self.pairing(view, question, answer) + self.strength(view, question, answer);
            return question.answers.iter().map(|&answer| stops(answer) + merit(answer) + jitter(&mut dice)).collect();
        }
        let known = self.planned(view, question).or_else(|| self.discarding(view, question));
        let known = known.or_else(|| self.letting_stand(view, question));
        let mut scores = known.unwrap_or_else(|| self.foresee(view, question, &mut dice));
        let minds_habits = self.style.habits && question.prompt == Prompt::Act;
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            if self.habits.is_worn_out(view, answer) || minds_habits && self.habits.is_idle(view, answer) {
                *score = f32::MIN;
            } else if minds_habits
                && matches!(answer, Answer::Skill { .. })
                && (COSTLESS..=0.0).contains(score)
                && self.habits.is_untried(view, answer)
            {
                *score = ON_TRUST;
            }
        }
        scores
    }

    pub fn commit(&mut self, view: BotView, answer: Answer) -> Answer {
        self.habits.note(view, answer);
        self.intention.commit(answer);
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

    /// Of a general that is on offer in the draft of a table with people.
    fn strength(&self, view: BotView, question: &Question, answer: Answer) -> f32 {
        let is_drafting = self.drafts_to_win && view.turns() == 0 && question.prompt == Prompt::Pick(Base::General);
        let (Answer::Value(word), true) = (answer, is_drafting) else { return 0.0 };
        let (program, general) = (view.program(), GeneralId::from_word(word));
        let is_lord = view.role(view.seat()).is_some_and(|role| program.modes[view.mode()].lord == Some(role));
        let leads = is_lord && program.generals[general].skills.iter().any(|&skill| program.skills[skill].lord_only);
        STRENGTH * (self.knowledge.strength(general) + LORD_SKILL * f32::from(leads))
    }

    /// Of an option of the mode's own that decides whose turns come first, as rehearsal found.
    fn tempo(&self, view: BotView, question: &Question, answer: Answer) -> Option<f32> {
        let (Prompt::Menu(menu), Answer::Option(option), true) = (question.prompt, answer, self.style.tempo) else {
            return None;
        };
        let (own, sides) = (view.role(view.seat())?, self.knowledge.sides(view));
        let mut orders = self.knowledge.turn_orders(view).iter();
        let order = orders.find(|order| (order.menu, order.option, order.chooser) == (menu, option, own))?;
        let regard = |&role| if sides.part(role).side == sides.part(own).side { 1.0 } else { -1.0 };
        Some(order.roles.iter().rev().fold(0.0, |later, role| regard(role) + SOONER * later))
    }

    fn cards(&mut self, view: BotView) -> Arc<(CardValues, Deck)> {
        let study = || {
            let card_values = self.knowledge.card_values().weighted(view.program(), &self.style.weights);
            let deck = Deck::of(view, &card_values);
            Arc::new((card_values, deck))
        };
        self.cards.get_or_insert_with(study).clone()
    }

    fn occasion(&self, view: BotView) -> Occasion {
        (view.seat(), self.asked[view.seat().index()])
    }

    /// The scores of a question that has been thought about already.
    fn planned(&mut self, view: BotView, question: &Question) -> Option<Scores> {
        let now = self.occasion(view);
        if !self.style.haste {
            return self.intention.aim(now, view, question, false);
        }
        let scores = match question.prompt {
            Prompt::Act => return self.notes_of(view, question)?.nothing_to_do(question),
            Prompt::Pick(_) | Prompt::Menu(_) => self.intention.follow(now, view, question),
            _ => self.intention.aim(now, view, question, true),
        };
        scores.inspect(|_| self.intention.extend(now))
    }

    fn notes_of(&mut self, view: BotView, question: &Question) -> Option<&mut Notes> {
        let keeps_notes = self.style.haste && view.current() == view.seat() && question.on_behalf_of().is_none();
        keeps_notes.then(|| {
            self.notes.keep_for(self.habits.stamp(view));
            &mut self.notes
        })
    }

    /// The discard phase is so common that it pays not to read its code.
    fn discarding(&mut self, view: BotView, question: &Question) -> Option<Scores> {
        let is_for_the_limit = question.prompt == Prompt::Pick(Base::Card)
            && question.on_behalf_of().is_none()
            && matches!(view.resolving().next()?, Happening::Phase { phase: Phase::Discard, .. });
        let hand = is_for_the_limit.then(|| appraise_hand(view, &self.cards(view).0, &self.style.weights))?;
        let (card_values, weights) = (self.knowledge.card_values(), &self.style.weights);
        // What the play phase had no use for may have none next turn, and others' turns come first.
        let keeping = |name: NameId| match &view.program().names[name] {
            kind if kind.limit.is_some() => 1.0,
            kind if kind.replies.is_empty() => weights.left_over,
            _ if card_values.cards[name].is_answer => weights.guard,
            _ => 1.0,
        };
        // The answers come in the order of the hand.
        let mut rest = &hand[..];
        let score = |&answer| {
            let Some(index) = rest.iter().position(|&(id, _)| answer == Answer::Card(id)) else { return 0.0 };
            rest = &rest[index..];
            -rest[0].1 * view.face(rest[0].0).map_or(1.0, |face| keeping(face.name))
        };
        Some(question.answers.iter().map(score).collect())
    }

    /// Nor need it be asked whether to cancel harm to an enemy, or good to a friend.
    fn letting_stand(&mut self, view: BotView, question: &Question) -> Option<Scores> {
        let is_asked = self.style.haste && matches!(question.prompt, Prompt::Card { .. });
        let Happening::Targeting { card, target, stands: true, .. } = is_asked.then(|| view.window())?? else {
            return None;
        };
        let (program, knowledge) = (view.program(), self.knowledge);
        let only_cancels = |name: NameId| {
            let replies = &program.names[name].replies;
            !replies.is_empty() && replies.iter().all(|&reply| knowledge.reading(reply).only_cancels)
        };
        let is_plain = |answer: &Answer| match *answer {
            Answer::Card(id) => view.face(id).is_some_and(|face| only_cancels(face.name)),
            Answer::Convert { name, .. } => only_cancels(name),
            answer => answer == Answer::Pass,
        };
        // Some players are glad to lose a card.
        let is_clear = program.names[card].delayed || view.delayed_tricks(target).next().is_none();
        let lean = knowledge.card_values().cards[card].lean;
        let suits =
            is_clear && question.answers.iter().all(is_plain) && lean * self.stance(view).toward(target) > PLAIN;
        suits.then(|| question.answers.iter().map(|&answer| f32::from(answer == Answer::Pass)).collect())
    }

    fn foresee(&mut self, view: BotView, question: &Question, dice: &mut Dice) -> Scores {
        let (cards, stance) = (self.cards(view), self.stance(view));
        let (card_values, deck) = &*cards;
        if self.style.memory {
            view.recollect(&mut self.seen);
        }
        let notes = self.notes_of(view, question).map(std::mem::take);
        let (knowledge, style, seen, keeps_notes) = (self.knowledge, &self.style, &self.seen, notes.is_some());
        let mind = Mind { knowledge, style, card_values, deck, stance: &stance, seen };
        let mut foresight = Foresight::new(view, dice.seed(), mind);
        foresight.notes = notes.unwrap_or_default();
        if question.prompt == Prompt::Act {
            let is_tried = |answer: &&Answer| !self.habits.is_untried(view, **answer);
            question.answers.iter().filter(is_tried).for_each(|&answer| foresight.notes.put_off(answer));
        }
        let scores = foresight.weigh(question);
        self.effort.spend(foresight.cost());
        let is_choosing_card = matches!(question.prompt, Prompt::Act | Prompt::Card { .. });
        self.intention.plans = if is_choosing_card { foresight.plans } else { Vec::new() };
        self.intention.sequels = foresight.sequels;
        self.intention.renew(self.occasion(view));
        if keeps_notes {
            self.notes = foresight.notes;
        }
        scores.unwrap_or_else(|| {
            let blind = |&answer| match answer {
                Answer::Seat(seat) => -stance.toward(seat),
                Answer::Card(id) => view.face(id).map_or(0.0, |face| -card_values.cards[face.name].worth) + 2.0,
                Answer::Pass | Answer::Done => -0.5,
                _ => self.tempo(view, question, answer).unwrap_or(0.0),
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
        stance.weigh(view, &self.style.weights);
        if view.turns() > DEADLOCK {
            stance.make_reckless(view.seat());
        }
        stance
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
