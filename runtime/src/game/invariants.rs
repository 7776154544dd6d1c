//! The laws that hold at every question of every game, whatever the packs.

use super::{Answer, Game, Status};
use crate::ids::*;
use crate::vocabulary::Zone;

impl Game<'_> {
    /// Names the first law that is broken. This is slow, and meant for tests and for hunting faults.
    pub fn check_invariants(&self) -> Result<(), String> {
        self.each_card_is_in_one_place()?;
        self.seats().try_for_each(|seat| self.player_is_sound(seat))?;
        let Some(question) = self.question() else { return Ok(()) };
        law(!question.answers.is_empty(), || format!("{:?} has no answer", question.prompt))?;
        for &answer in &question.answers {
            let names_hidden = matches!(answer, Answer::Card(id) if !self.can_see(question.seat, id));
            law(!names_hidden, || format!("{answer:?} names a card that seat {} cannot see", question.seat.0))?;
        }
        let open = |id: &CardId| self.open_events().any(|event| event == self.board.cards[*id].holder);
        law(self.board.processing.iter().all(open), || "a card was left in the processing area".into())
    }

    /// The game after this answer, once every law has been checked: those of the table, that each offered answer
    /// is accepted, that a clone goes on in the same way, and that no view gives a secret away.
    pub fn audited_answer(&mut self, answer: Answer) -> Result<Self, String> {
        self.check_invariants()?;
        self.seats().try_for_each(|seat| self.keeps_secrets_from(seat))?;
        let mut twin = self.clone();
        for other in self.question.answers.iter().copied().filter(|&other| other != answer) {
            let mut trial = self.clone();
            law(trial.answer(other).is_ok(), || format!("{other:?} was offered and refused"))?;
            law(!matches!(trial.status, Status::Failed(_)), || {
                format!("{other:?} was offered and led to {:?}", trial.status)
            })?;
        }
        law(self.answer(answer).is_ok() && twin.answer(answer).is_ok(), || {
            format!("{answer:?} was offered and refused")
        })?;
        let agrees = self.status == twin.status && self.seats().all(|seat| self.view(seat) == twin.view(seat));
        law(agrees, || "a clone went on differently".into()).map(|()| twin)
    }

    fn keeps_secrets_from(&self, viewer: Seat) -> Result<(), String> {
        let view = self.view(viewer);
        let twin = self.with_secrets_shuffled(viewer, self.decisions.into());
        law(view == twin.view(viewer), || format!("the view of seat {} depends on a secret", viewer.0))
    }

    fn each_card_is_in_one_place(&self) -> Result<(), String> {
        let board = &self.board;
        let mut zones: Vec<(&[CardId], Zone, Option<Seat>)> = vec![
            (&board.deck, Zone::Deck, None),
            (&board.discard, Zone::Discard, None),
            (&board.processing, Zone::Processing, None),
            (&board.piled, Zone::Pile, None),
            (&board.outside, Zone::Outside, None),
        ];
        for (seat, player) in board.players.entries() {
            zones.push((&player.hand, Zone::Hand, Some(seat)));
            zones.push((&player.equipment, Zone::Equipment, Some(seat)));
            zones.push((&player.judgement, Zone::Judgement, Some(seat)));
        }
        let mut places: Table<CardId, u32> = board.cards.iter().map(|_| 0).collect();
        for (cards, zone, owner) in zones {
            for &id in cards {
                places[id] += 1;
                let card = &board.cards[id];
                let agrees = card.zone == zone && owner.is_none_or(|owner| card.owner == Some(owner));
                law(agrees, || format!("card {} is listed in {zone:?} but placed in {:?}", id.0, card.zone))?;
            }
        }
        places.entries().try_for_each(|(id, &count)| law(count == 1, || format!("card {} is in {count} places", id.0)))
    }

    fn player_is_sound(&self, seat: Seat) -> Result<(), String> {
        let player = &self.board.players[seat];
        law(player.hp <= player.max_hp, || format!("seat {} has more HP than its maximum", seat.0))?;
        let mut filled = player.equipment.iter().map(|&id| self.slot_of(id));
        let slots = filled.all(|slot| self.worn_in(seat, slot).count() <= self.capacity(seat, slot));
        law(slots, || format!("seat {} has two cards in one slot", seat.0))?;
        let names = all_differ(player.judgement.iter().map(|&id| self.zone_name(id)));
        law(names, || format!("seat {} has two delayed tricks of one name", seat.0))
    }

    /// The same game with everything that `viewer` cannot see dealt afresh: hidden cards trade faces, and hidden
    /// roles trade seats. Whatever the viewer is shown must be the same in both.
    pub fn with_secrets_shuffled(&self, viewer: Seat, seed: u64) -> Self {
        let mut twin = self.clone();
        twin.forget_hidden_generals(viewer);
        let mut rng = super::Rng::new(seed, 2);
        let board = &mut twin.board;
        let hidden: Vec<CardId> = board.cards.ids().filter(|&id| !self.can_see(viewer, id)).collect();
        let mut faces: Vec<_> = hidden.iter().map(|&id| board.cards[id].printed).collect();
        rng.shuffle(&mut faces);
        hidden.into_iter().zip(faces).for_each(|(id, face)| board.cards[id].printed = face);
        let masked: Vec<Seat> = self.seats().filter(|&seat| !board.players[seat].role_known_to.has(viewer)).collect();
        let mut roles: Vec<_> = masked.iter().map(|&seat| board.players[seat].role).collect();
        rng.shuffle(&mut roles);
        masked.into_iter().zip(roles).for_each(|(seat, role)| board.players[seat].role = role);
        twin
    }
}

fn law(holds: bool, broken: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(broken()) }
}

fn all_differ<T: Ord>(items: impl ExactSizeIterator<Item = T>) -> bool {
    items.len() == items.collect::<std::collections::BTreeSet<T>>().len()
}
