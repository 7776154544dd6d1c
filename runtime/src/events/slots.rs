//! Several equipment slots of one kind, and the choice of which card a new one replaces.

use crate::game::{Cards, Game, Res};
use crate::ids::*;
use crate::trace::Fact;
use crate::value::{Event, Value};
use crate::vocabulary::Zone;
use crate::vocabulary::records::{batch, moving};

impl Game<'_> {
    /// How many cards the slots of this kind hold, unless the kind is abolished.
    #[inline]
    pub(crate) fn capacity(&self, seat: Seat, slot: Option<SymbolId>) -> usize {
        1 + self.board.players[seat].extra_slots.iter().filter(|&&extra| Some(extra) == slot).count()
    }

    pub(crate) fn worn_in(&self, seat: Seat, slot: Option<SymbolId>) -> impl Iterator<Item = CardId> {
        self.board.players[seat].equipment.iter().copied().filter(move |&id| self.slot_of(id) == slot)
    }

    pub(crate) fn gain_slot(&mut self, seat: Seat, slot: SymbolId) -> Res<()> {
        if !self.board.is_alive(seat) {
            return Ok(());
        }
        self.make_room(self.board.players[seat].extra_slots.len())?;
        self.board.players[seat].extra_slots.push(slot);
        self.tell(Fact::ExtraSlot { seat, slot, gained: true });
        self.settle()
    }

    /// Only an empty one can go.
    pub(crate) fn drop_slot(&mut self, seat: Seat, slot: SymbolId) -> Res<()> {
        let has_room = self.worn_in(seat, Some(slot)).count() < self.capacity(seat, Some(slot));
        let extras = &mut self.board.players[seat].extra_slots;
        let Some(index) = extras.iter().position(|&extra| extra == slot).filter(|_| has_room) else { return Ok(()) };
        extras.remove(index);
        self.tell(Fact::ExtraSlot { seat, slot, gained: false });
        self.settle()
    }

    /// The wearer, if a part takes equipment to someone with an extra slot.
    #[inline]
    pub(super) fn wearer_with_choice(&self, part: Event) -> Option<Seat> {
        let to =
            self.heap.get(part, moving::TO).filter(|_| self.heap.get(part, moving::DESTINATION) == Zone::Equipment);
        to.filter(|&to| !self.board.players[to].extra_slots.is_empty())
    }

    /// Has the wearer say which cards make way for a part of this move, wherever some would stay.
    pub(super) fn ask_what_to_replace(&mut self, whole: Event, part: Event) {
        let Some(wearer) = self.wearer_with_choice(part) else { return };
        let slot_on_arrival = |&id: &CardId| {
            self.program.names[self.name_on_arrival(id, part).unwrap_or(self.board.cards[id].printed.name)].slot
        };
        let mut slots: Vec<SymbolId> =
            self.physical(self.heap.get(part, moving::CARDS)).iter().filter_map(slot_on_arrival).collect();
        slots.sort_unstable();
        let parts = self.heap.iter(self.heap.get(whole, batch::PARTS));
        let leaving: Cards = parts.flat_map(|part| self.physical(self.heap.get(part, moving::CARDS))).collect();
        for arrivals in slots.chunk_by(|one, other| one == other) {
            let slot = Some(arrivals[0]);
            let staying: Cards = self.worn_in(wearer, slot).filter(|id| !leaving.contains(id)).collect();
            let excess = (staying.len() + arrivals.len()).saturating_sub(self.capacity(wearer, slot));
            if (1..staying.len()).contains(&excess) {
                let arguments = [wearer.word(), self.card_list(staying).word(), (excess as i32).word(), 0, 0, 0];
                self.start_code(self.program.choose_replaced, arguments);
            }
        }
    }

    /// An arrival pushes out the first card of its slot, so these are put first.
    pub(crate) fn replace_first(&mut self, cards: &[CardId]) {
        for player in self.board.players.iter_mut() {
            player.equipment.sort_by_key(|id| !cards.contains(id));
        }
    }
}
