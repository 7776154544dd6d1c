//! What each kind of card is worth and does to its target, learned by weighing it at a bare table.

use sgs_runtime::Program;
use sgs_runtime::bot_view::{BotView, Recollection, Rehearsal, Stock};
use sgs_runtime::ids::{NameId, PackId, Seat, SkillId, Table};
use sgs_runtime::program::{CardKind, Hook, TargetPool};
use sgs_runtime::vocabulary::{Query, Timing};

use crate::allegiance::Stance;
use crate::foresight::{Foresight, Mind};
use crate::{Knowledge, Style, Weights, worth};

const USER: Seat = Seat(0);
const RIVAL: Seat = Seat(1);

#[derive(Clone)]
pub struct CardValues {
    pub cards: Table<NameId, CardValue>,
    /// What a hint adds to the worth of invoking a skill.
    pub eagerness: Table<SkillId, f32>,
}

#[derive(Debug, Clone, Copy)]
pub struct CardValue {
    /// Of holding one.
    pub worth: f32,
    /// What its effect is worth to a target: below zero if it does harm.
    pub lean: f32,
    /// The card with which a target can answer it.
    pub answered_by: Option<NameId>,
    /// Whether it is that for some card.
    pub is_answer: bool,
}

impl CardValues {
    pub(super) fn study(knowledge: &Knowledge) -> Self {
        let (program, style, seen) = (knowledge.program, &Style::BASELINE, &Recollection::default());
        let blank = CardValue { worth: worth::CARD, lean: 0.0, answered_by: None, is_answer: false };
        let naive = Self {
            cards: program.names.iter().map(|_| blank).collect(),
            eagerness: program.skills.iter().map(|_| 0.0).collect(),
        };
        let mut card_values = naive.clone();
        let packs: Vec<PackId> = program.packs.ids().filter(|&pack| !program.is_own_game(pack)).collect();
        let game = Rehearsal::duel(program, &packs, [None, None], 0);
        let view = game.bot_view(USER);
        let deck = Deck::of(view, &naive);
        for (name, kind) in program.names.entries() {
            let target =
                if kind.targets.is_some_and(|targets| targets.pool == TargetPool::User) { USER } else { RIVAL };
            let [stance_of_user, stance_of_target] = [USER, target].map(Stance::caring_only_for);
            let foresee = |stance| {
                Foresight::new(view, 0, Mind { knowledge, style, card_values: &naive, deck: &deck, stance, seen })
            };
            let lean = foresee(&stance_of_target).sample_effect(USER, name, target);
            let gain = if target == USER { 0.0 } else { foresee(&stance_of_user).sample_effect(USER, name, target) };
            let answered_by = foresee(&stance_of_user).sample_answer(USER, name, RIVAL);
            let value = &mut card_values.cards[name];
            *value = CardValue { worth: worth_of(program, kind, lean, gain), lean, answered_by, ..*value };
            answered_by.into_iter().for_each(|answer| card_values.cards[answer].is_answer = true);
        }
        card_values.take_hints(program);
        card_values
    }

    /// With each sort of card made dearer or cheaper.
    pub fn weighted(&self, program: &Program, weights: &Weights) -> Self {
        let mut weighted = self.clone();
        for (name, kind) in program.names.entries() {
            let mut worn = program.skills[kind.skill].clauses.iter().map(|&clause| program.clauses[clause].hook);
            weighted.cards[name].worth *= match kind.slot {
                Some(_) if kind.range.is_some() => weights.weapon_card,
                Some(_) if worn.all(|hook| hook == Hook::Query(Query::Distance)) => weights.mount_card,
                Some(_) => weights.armour_card,
                None if kind.limit.is_some() && self.cards[name].lean < 0.0 => weights.attack_card,
                None if kind.replies.is_empty() => weights.other_card,
                None if rescues(program, kind) => weights.rescue_card,
                None if self.cards[name].is_answer => weights.dodge_card,
                None => weights.counter_card,
            };
        }
        weighted
    }
}

pub fn rescues(program: &Program, kind: &CardKind) -> bool {
    kind.replies.iter().any(|&reply| program.clauses[reply].hook == Hook::Timing(Timing::Rescuing))
}

fn worth_of(program: &Program, kind: &CardKind, lean: f32, gain: f32) -> f32 {
    let strength = match kind.targets {
        Some(targets) if targets.pool == TargetPool::User => lean,
        Some(targets) if targets.count.is_none() => 1.5 * lean.abs(),
        _ => lean.abs() + gain,
    };
    if kind.slot.is_some() {
        0.85 + 0.05 * kind.range.unwrap_or(2).clamp(0, 5) as f32
    } else if rescues(program, kind) {
        1.7
    } else if !kind.replies.is_empty() {
        1.2
    } else {
        (0.6 + 0.25 * strength).clamp(0.3, 1.7)
    }
}

/// What everyone knows of the cards that one game is played with.
#[derive(Clone)]
pub struct Deck {
    pub stock: Stock,
    /// How much of it counts as each name.
    pub share: Table<NameId, f32>,
    /// The commonest card that does harm, which stands for attacks in general.
    pub attack: NameId,
}

impl Deck {
    pub fn of(view: BotView, card_values: &CardValues) -> Self {
        let (program, stock) = (view.program(), view.stock());
        let mut census: Table<NameId, u32> = program.names.iter().map(|_| 0).collect();
        stock.faces().iter().for_each(|face| census[face.name] += 1);
        let total = census.iter().sum::<u32>().max(1) as f32;
        let mut share: Table<NameId, f32> = census.iter().map(|&count| count as f32 / total).collect();
        for (name, &count) in census.entries() {
            if let Some(parent) = program.names[name].parent {
                share[parent] += count as f32 / total;
            }
        }
        let harmful = census.entries().filter(|&(name, _)| card_values.cards[name].lean < 0.0);
        Self { stock, share, attack: harmful.max_by_key(|&(_, count)| count).map_or(NameId(0), |(name, _)| name) }
    }
}
