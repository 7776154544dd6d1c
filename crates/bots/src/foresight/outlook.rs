//! Standing skills and awakenings, asked before and after a supposed change of hand, HP or equipment.

use sgs_runtime::bot_view::Listening;
use sgs_runtime::ids::{CardId, Seat, Seats};
use sgs_runtime::value::Card;
use sgs_runtime::vocabulary::{Phase, Zone};
use smallvec::SmallVec;

use super::{Foresight, NOTHING};
use crate::knowledge::{is_awakening, is_closing, is_of_position};

/// How likely the condition of an awakening, or of a skill at the end of the turn, is to hold until its moment.
const IN_TIME: f32 = 0.6;
/// The most drawn cards that are supposed to be in the hand.
const MOST_DRAWN: usize = 3;

/// Those who have a standing skill or an awakening that looks at a hand, and at HP.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Minding {
    pub hand: Seats,
    pub hp: Seats,
    /// Those who have a skill that is [awaited](Foresight::is_awaited).
    pub awaiting: Seats,
}

impl Foresight<'_> {
    #[inline]
    pub(super) fn minding(&mut self) -> Minding {
        self.minding.unwrap_or_else(|| self.find_minding())
    }

    fn find_minding(&mut self) -> Minding {
        let mut minding = Minding::default();
        for one @ Listening { clause, owner, .. } in self.dry.listening(|clause| self.knowledge.is_standing(clause)) {
            if self.is_awaited(&one) {
                minding.awaiting = minding.awaiting.with(owner);
            } else if is_closing(&self.program.clauses[clause]) {
                continue;
            }
            let reading = self.knowledge.reading(clause);
            minding.hand = if reading.hand { minding.hand.with(owner) } else { minding.hand };
            minding.hp = if reading.hp { minding.hp.with(owner) } else { minding.hp };
        }
        *self.minding.insert(minding)
    }

    /// An awakening, or a skill that will look at the bot's hand after this play phase.
    fn is_awaited(&self, &Listening { clause: id, owner, .. }: &Listening) -> bool {
        let (clause, view) = (&self.program.clauses[id], self.view);
        let is_playing = owner == self.me && view.current() == owner && view.phase() == Some(Phase::Play);
        is_awakening(clause) || is_playing && is_closing(clause) && self.knowledge.reading(id).hand
    }

    /// Of who can attack a player, whom they can attack, and what their awaited skills would do as things stand.
    pub(super) fn outlook(&mut self, seat: Seat) -> f32 {
        if self.is_appraising || !self.minding().awaiting.has(seat) {
            return self.position(seat);
        }
        let standing = self.dry.listening(|clause| self.knowledge.is_standing(clause));
        let awaited: SmallVec<[Listening; 2]> =
            standing.filter(|one| one.owner == seat && self.is_awaited(one)).collect();
        self.position(seat) + IN_TIME * self.potential(&awaited)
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
