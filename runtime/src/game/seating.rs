//! Who sits where. A [`Seat`] names a player for the whole game, even after players have changed places.

use std::sync::Arc;

use super::Board;
use crate::ids::*;

impl Board {
    /// Where a player sits now.
    #[inline]
    pub fn place(&self, seat: Seat) -> Seat {
        let moved = self.seating.as_ref().and_then(|seating| seating.iter().position(|&other| other == seat));
        moved.map_or(seat, Seat::from_index)
    }

    pub fn seated_at(&self, place: Seat) -> Seat {
        occupant(self.seating.as_deref(), place)
    }

    #[inline]
    fn places(&self, seats: Seats) -> Seats {
        if self.seating.is_none() { seats } else { self.changed_places(seats) }
    }

    #[cold]
    fn changed_places(&self, seats: Seats) -> Seats {
        seats.in_order_from(Seat(0)).map(|seat| self.place(seat)).collect()
    }

    /// Those who come earlier in the order, dead or alive.
    #[inline]
    pub fn before(&self, seat: Seat) -> Seats {
        match self.seating {
            None => Seats(((1u32 << self.position(seat)) - 1).rotate_left(self.current.0.into())),
            Some(_) => self.players.ids().filter(|&other| self.position(other) < self.position(seat)).collect(),
        }
    }

    /// In the order of principle 2: from the one whose turn it is.
    #[inline]
    pub fn in_order(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        self.in_order_from(seats, self.current)
    }

    #[inline]
    pub fn in_order_from(&self, seats: Seats, first: Seat) -> impl Iterator<Item = Seat> + use<> {
        let seating = self.seating.clone();
        self.places(seats).in_order_from(self.place(first)).map(move |place| occupant(seating.as_deref(), place))
    }

    /// The one of these who comes first in that order.
    #[inline(always)]
    pub fn first_of(&self, seats: Seats) -> Option<Seat> {
        if self.seating.is_none() { seats.in_order_from(self.current).next() } else { self.first_of_moved(seats) }
    }

    #[cold]
    fn first_of_moved(&self, seats: Seats) -> Option<Seat> {
        self.in_order(seats).next()
    }

    /// How many places after the current player this seat sits.
    #[inline]
    pub fn position(&self, seat: Seat) -> usize {
        usize::from(self.place(seat).0.wrapping_sub(self.place(self.current).0)) % MAX_SEATS
    }

    /// The fewest steps round the living, before modifiers.
    #[inline]
    pub fn steps_between(&self, from: Seat, to: Seat) -> i32 {
        let ring = self.places(self.alive.with(from).with(to));
        let below = |seat: Seat| Seats::only(self.place(seat)).0 - 1;
        let one_way = ring.and(Seats(below(from) ^ below(to))).count();
        one_way.min(ring.count() - one_way)
    }

    pub fn swap_places(&mut self, a: Seat, b: Seat) {
        let trade = |seat| {
            if seat == a {
                b
            } else if seat == b {
                a
            } else {
                seat
            }
        };
        if self.players.holds(a) && self.players.holds(b) {
            self.seating = Some(self.players.ids().map(|place| trade(self.seated_at(place))).collect::<Arc<[Seat]>>());
        }
    }
}

#[inline]
fn occupant(seating: Option<&[Seat]>, place: Seat) -> Seat {
    seating.and_then(|seating| seating.get(place.index()).copied()).unwrap_or(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dead_are_not_counted_as_steps() {
        let mut board = Board::new(8);
        assert_eq!((board.steps_between(Seat(0), Seat(3)), board.steps_between(Seat(1), Seat(7))), (3, 2));
        board.alive = board.alive.without(Seat(1)).without(Seat(2));
        assert_eq!((board.steps_between(Seat(0), Seat(3)), board.steps_between(Seat(3), Seat(3))), (1, 0));
    }

    #[test]
    fn order_and_distance_follow_a_change_of_places() {
        let mut board = Board::new(5);
        board.swap_places(Seat(1), Seat(3));
        assert_eq!(board.in_order(board.alive).collect::<Vec<_>>(), [0, 3, 2, 1, 4].map(Seat));
        assert_eq!((board.steps_between(Seat(0), Seat(3)), board.steps_between(Seat(0), Seat(1))), (1, 2));
    }
}
