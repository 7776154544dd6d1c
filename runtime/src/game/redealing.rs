//! Dealing afresh the hidden generals that one seat does not know, with their listeners.
//!
//! They are put back among those not dealt, and sorted before the shuffle, so the result owes nothing to the truth.

use super::{Game, Rng};
use crate::ids::*;
use crate::program::Post;

impl Game<'_> {
    pub(crate) fn redeal_pairs(&mut self, viewer: Seat, rng: &mut Rng) {
        let seats = self.board.concealed.without(viewer);
        if seats.is_empty() {
            return;
        }
        self.reliance.take_if(|reliance| reliance.seat != viewer);
        self.forget_declined_in_secret(seats);
        let halves = seats.in_order_from(Seat(0)).filter_map(|seat| self.pair(seat)).flat_map(|pair| &pair.halves);
        let unknown = halves.filter(|half| !half.known_to.has(viewer)).filter_map(|half| half.general);
        let mut stock: Vec<GeneralId> = unknown.chain(self.heap.iter(self.pool)).collect();
        stock.sort_unstable();
        rng.shuffle(&mut stock);
        // Those whose kingdom is known go first, lest it run out.
        let mut order: Vec<Seat> = seats.in_order_from(Seat(0)).collect();
        order.sort_by_key(|&seat| self.open_side(seat).is_none());
        order.into_iter().for_each(|seat| self.redeal_pair(seat, viewer, &mut stock));
        stock.sort_unstable();
        self.pool = self.heap.list(stock);
    }

    fn redeal_pair(&mut self, seat: Seat, viewer: Seat, stock: &mut Vec<GeneralId>) {
        let (program, Some(mut pair)) = (self.program, self.pair(seat).cloned()) else { return };
        let is_known = Post::BOTH.map(|post| pair.half(post).known_to.has(viewer));
        let kingdom = self.open_side(seat).map(|_| pair.kingdom);
        let generals = {
            let candidates = |post: Post| match pair.half(post).general.unwrap_or_default() {
                known if is_known[post as usize] => vec![known],
                _ => stock.clone(),
            };
            let [mains, deputies] = Post::BOTH.map(candidates);
            let all = || mains.iter().flat_map(|&main| deputies.iter().map(move |&deputy| [main, deputy]));
            let all = || all().filter(|[main, deputy]| main != deputy);
            let is_of = |general: GeneralId, kingdom| program.generals[general].kingdoms().any(|own| own == kingdom);
            let are_kin = |two: &[GeneralId; 2]| {
                let kingdom = kingdom.unwrap_or_else(|| program.kingdom_of_pair(*two));
                two.iter().all(|&general| general == GeneralId(0) || is_of(general, kingdom))
            };
            let fits = |two: &[GeneralId; 2]| are_kin(two) && program.hp_of_pair(*two) / 2 == pair.dealt_hp;
            all().find(fits).or_else(|| all().find(are_kin)).or_else(|| all().next()).unwrap_or_default()
        };
        for post in Post::BOTH.into_iter().filter(|&post| !is_known[post as usize]) {
            let (mut half, old) = (self.hidden_half(seat, post, generals[post as usize]), pair.half(post));
            (half.silenced, half.known_to) = (old.silenced, old.known_to);
            half.skills.retain(|_| !old.silenced);
            stock.retain(|&general| Some(general) != half.general);
            pair.halves[post as usize] = half;
        }
        pair.kingdom = kingdom.unwrap_or_else(|| program.kingdom_of_pair(generals));
        if is_known != [true; 2] {
            pair.spare_hp = program.hp_of_pair(generals) % 2 == 1;
        }
        self.edit_pair(seat, |old| *old = pair);
        self.veil_skills(seat);
    }
}
