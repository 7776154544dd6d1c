//! Who is on whose side where seats have two generals: known once one is revealed, and until then guessed from conduct.

use sgs_runtime::Side;
use sgs_runtime::bot_view::{Bookmark, BotView};
use sgs_runtime::ids::{Id, Seat, Seats, SymbolId};

use crate::allegiance::{FRIEND, Stance, TELLING, deed};
use crate::knowledge::CardValues;

/// How a seat is regarded that is on no side yet, and would not be on the bot's.
const STRANGER: f32 = -0.8;
/// The least that an open enemy counts, beside one of the largest side.
const LEAST_THREAT: f32 = 0.6;

/// What anyone who watches the table could work out, so all the seats of a game share one.
#[derive(Debug, Clone, Default)]
pub struct Factions {
    bookmark: Bookmark,
    kingdoms: Vec<SymbolId>,
    /// The good that each seat has done each other one, in hundredths. Whole numbers add up alike however often the
    /// history is read, which depends on who was offered a hidden skill.
    deeds: Vec<i32>,
}

impl Factions {
    pub fn stance(&mut self, view: BotView, card_values: &CardValues) -> Stance {
        self.watch(view, card_values);
        let own = view.eventual_side();
        let size =
            |side| view.alive().in_order_from(Seat(0)).filter(|&seat| view.side(seat) == Some(side)).count() as f32;
        let enemies = view.seats().filter_map(|seat| view.side(seat)).filter(|&side| Some(side) != own);
        let largest = enemies.map(size).fold(1.0, f32::max);
        Stance::regarding(view, |seat| match (view.side(seat), own) {
            (Some(side), _) if Some(side) == own => FRIEND,
            (Some(side), _) => -(size(side) / largest).max(LEAST_THREAT),
            (None, Some(Side::Kingdom(kingdom))) => STRANGER + (FRIEND - STRANGER) * self.chance(view, seat, kingdom),
            (None, _) => STRANGER,
        })
    }

    fn watch(&mut self, view: BotView, card_values: &CardValues) {
        let (players, table) = (view.players(), view.seats().collect::<Seats>());
        if self.deeds.is_empty() {
            (self.kingdoms, self.deeds) = (view.kingdoms_dealt(), vec![0; players * players]);
        }
        view.read_history(&mut self.bookmark, |happening| {
            let Some((doer, affected, benefit)) = deed(happening, view, card_values) else { return };
            for target in affected.and(table).without(doer).in_order_from(doer).filter(|_| table.has(doer)) {
                let sum = &mut self.deeds[doer.index() * players + target.index()];
                *sum = sum.saturating_add((benefit * 100.0) as i32);
            }
        });
    }

    /// That a seat on no side is of this kingdom.
    fn chance(&self, view: BotView, seat: Seat, kingdom: SymbolId) -> f32 {
        if let Some(seen) = view.generals(seat).find_map(|post| post.general) {
            return f32::from(view.program().generals[seen].kingdoms().any(|other| other == kingdom));
        }
        let fit = |kingdom: SymbolId| {
            let members = view.seats().filter(|&other| view.side(other) == Some(Side::Kingdom(kingdom)));
            let good =
                members.map(|other| self.deeds[seat.index() * view.players() + other.index()] as f32).sum::<f32>();
            let wanted = TELLING * good / 100.0;
            if wanted >= 0.0 { 1.0 + wanted } else { 1.0 / (1.0 - wanted) }
        };
        let rivals = self.kingdoms.iter().filter(|&&other| other != kingdom).map(|&other| fit(other));
        fit(kingdom) / (fit(kingdom) + rivals.sum::<f32>())
    }
}
