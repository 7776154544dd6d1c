//! Standing skills and awakenings, asked before and after a supposed change of hand, HP or equipment.

use sgs_runtime::bot_view::Listening;
use sgs_runtime::ids::{CardId, Seat, Seats};
use sgs_runtime::value::Card;
use sgs_runtime::vocabulary::Zone;
use smallvec::SmallVec;

use super::{Foresight, NOTHING};
use crate::knowledge::{is_awakening, is_of_position};

/// How likely the condition of an awakening is to hold until its moment.
const AWAKENING: f32 = 0.6;
/// The most drawn cards that are supposed to be in the hand.
const MOST_DRAWN: usize = 3;

/// Those who have a standing skill or an awakening that looks at a hand, and at HP.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Minding {
    pub hand: Seats,
    pub hp: Seats,
    /// Those who have an awakening.
    pub awakening: Seats,
}

impl Foresight<'_> {
    #[inline]
    pub(super) fn minding(&mut self) -> Minding {
        self.minding.unwrap_or_else(|| self.find_minding())
    }

    fn find_minding(&mut self) -> Minding {
        let mut minding = Minding::default();
        for Listening { clause, owner, .. } in self.dry.listening(|clause| self.knowledge.is_standing(clause)) {
            let reading = self.knowledge.reading(clause);
            minding.hand = if reading.hand { minding.hand.with(owner) } else { minding.hand };
            minding.hp = if reading.hp { minding.hp.with(owner) } else { minding.hp };
            if is_awakening(&self.program.clauses[clause]) {
                minding.awakening = minding.awakening.with(owner);
            }
        }
        *self.minding.insert(minding)
    }

    /// Of who can attack a player, whom they can attack, and what would awaken in them as things stand.
    pub(super) fn outlook(&mut self, seat: Seat) -> f32 {
        if self.is_appraising || !self.minding().awakening.has(seat) {
            return self.position(seat);
        }
        let awakenings = self.dry.listening(|clause| is_awakening(&self.program.clauses[clause]));
        let awakenings: SmallVec<[Listening; 2]> = awakenings.filter(|one| one.owner == seat).collect();
        self.position(seat) + AWAKENING * self.potential(&awakenings)
    }

    pub(super) fn position(&mut self, seat: Seat) -> f32 {
        let (attack, _) = self.dry.fixed(Card::named(self.deck.attack));
        let (mut threats, mut prey) = (0.0, 0.0);
        for other in self.dry.bot_view().alive().in_order_from(seat) {
            if self.sign(other) != self.sign(seat) {
                if self.dry.can_target(other, attack, seat) && !self.dry.is_immune(seat, attack, other) {
                    threats += 1.0 / (1.0 + threats);
                }
                if self.stance.toward_life(other).abs() > prey && self.dry.can_target(seat, attack, other) {
                    prey = self.stance.toward_life(other).abs();
                }
            }
        }
        self.weights.reach * prey * self.toward(seat) - self.weights.peril * threats * self.stance.toward_life(seat)
    }

    /// Of being without cards that have just been spent.
    pub(super) fn doing_without(&mut self, owner: Seat, lost: &[CardId]) -> f32 {
        let program = self.program;
        let gives_position = |&id: &CardId| {
            let face = (self.dry.place(id).0 == Zone::Equipment).then(|| self.dry.placed(id).face);
            face.flatten().is_some_and(|face| {
                let kind = &program.names[face.name];
                let mut clauses = program.skills[kind.skill].clauses.iter();
                kind.range.is_some() || clauses.any(|&clause| is_of_position(&program.clauses[clause]))
            })
        };
        let is_worn = self.reactions == 0 && lost.iter().any(gives_position);
        if !is_worn && !self.minding().hand.has(owner) {
            return NOTHING;
        }
        if let Some(&(_, value)) = self.notes.unworn.iter().find(|&&(id, _)| lost == [id]) {
            return value;
        }
        let after = self.outlook(owner);
        let spent = self.dry.unspend(lost);
        let value = after - self.outlook(owner);
        self.dry.spend_again(spent);
        if let (&[id], true) = (lost, is_worn) {
            self.notes.unworn.push((id, value));
        }
        value
    }

    pub(super) fn holding_more(&mut self, seat: Seat, count: usize) -> f32 {
        if !self.minding().hand.has(seat) {
            return NOTHING;
        }
        let before = self.outlook(seat);
        self.supposing(|this| {
            (0..count.min(MOST_DRAWN)).for_each(|_| this.dry.suppose_one_more(seat, None));
            this.outlook(seat) - before
        })
    }
}
