//! The laws that hold at every question of every game, whatever the packs.

use sgs_diagnostic::{Text, text};

use super::{Answer, Game, Status};
use crate::ids::*;
use crate::scenario::Wording;
use crate::trace::Names;
use crate::vocabulary::Zone;

/// A fault of the engine, in a player's words.
#[derive(Debug, Clone, PartialEq)]
pub struct BrokenLaw {
    /// The same wherever it is seen.
    pub law: Text,
    /// The card, the seat or the answer that shows it.
    pub instance: Text,
}

impl BrokenLaw {
    pub fn message(&self) -> Text {
        let Self { law, instance } = self;
        text!(
            "an invariant of the engine was broken: {law} ({instance})",
            "引擎的不变量被破坏：{law}（{instance}）"; law, instance
        )
    }
}

type Verdict<T = ()> = Result<T, Box<BrokenLaw>>;

/// `$instance` is given the [`Names`] of `$game`. No text is made unless the law is broken.
macro_rules! law {
    ($game:expr, $holds:expr, $en:literal, $zh:literal, $instance:expr) => {
        if !$holds {
            return Err(Box::new(BrokenLaw { law: text!($en, $zh), instance: $game.in_words($instance) }));
        }
    };
}

impl Game<'_> {
    /// Names the first law that is broken. This is slow, and meant for tests and for finding faults.
    pub fn check_invariants(&self) -> Verdict {
        // An error in a pack stops the game wherever it is, even with cards in the air.
        if matches!(self.status, Status::Failed(_)) {
            return Ok(());
        }
        self.each_card_is_in_one_place()?;
        self.seats().try_for_each(|seat| self.player_is_sound(seat))?;
        self.lent_skills_are_due()?;
        let Some(question) = self.question() else { return Ok(()) };
        law!(self, !question.answers.is_empty(), "a question has no answer", "有问题没有可选的回答", asked);
        for &answer in &question.answers {
            let Answer::Card(id) = answer else { continue };
            let is_seen = self.can_see(question.seat, id);
            law!(self, is_seen, "an answer names a hidden card", "回答里写出了看不到的牌", offered(answer));
        }
        for &id in &self.board.processing {
            let is_held = self.open_events().any(|event| event == self.board.cards[id].holder);
            law!(self, is_held, "a card was left in the processing area", "有牌滞留在处理区", card(id));
        }
        Ok(())
    }

    /// The game after this answer, once every law has been checked: those of the table, that each offered answer
    /// is accepted, that a clone goes on in the same way, and that no view gives a secret away.
    ///
    /// An answer may lead to an error in a pack. That breaks no law, and stops only the game that gives the answer.
    pub fn audited_answer(&mut self, answer: Answer) -> Verdict<Self> {
        self.check_invariants()?;
        self.seats().try_for_each(|seat| self.keeps_secrets_from(seat))?;
        let mut others = self.question.answers.iter().copied().filter(|&other| other != answer);
        others.try_for_each(|other| self.after(other).map(drop))?;
        let twin = self.after(answer)?;
        let agrees = self.answer(answer).is_ok()
            && self.status == twin.status
            && self.seats().all(|seat| self.view(seat) == twin.view(seat));
        law!(self, agrees, "a copy of the game went on differently", "对局的副本走向不同", asked);
        Ok(twin)
    }

    fn after(&self, answer: Answer) -> Verdict<Self> {
        let mut next = self.clone();
        let is_taken = next.answer(answer).is_ok();
        law!(self, is_taken, "an answer was offered and then refused", "给出的回答又被拒绝", offered(answer));
        Ok(next)
    }

    fn keeps_secrets_from(&self, viewer: Seat) -> Verdict {
        let is_same = self.view(viewer) == self.with_secrets_shuffled(viewer, self.decisions.into()).view(viewer);
        law!(self, is_same, "what a seat sees depends on a secret", "座位看到的内容泄露了秘密", player(viewer));
        Ok(())
    }

    fn in_words(&self, write: impl Fn(Names) -> String) -> Text {
        Text::build(|lang| {
            let number = |seat: Seat| lang.pick(format!("seat {}", seat.0 + 1), format!("{}号位", seat.0 + 1));
            write(Names { game: self, seats: &Vec::from_iter(self.seats().map(number)), lang })
        })
    }

    fn each_card_is_in_one_place(&self) -> Verdict {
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
                let placed = &board.cards[id];
                let agrees = placed.zone == zone && owner.is_none_or(|owner| placed.owner == Some(owner));
                law!(self, agrees, "a card is not where it is said to be", "牌不在它所记的区域里", card(id));
            }
        }
        for (id, &count) in places.entries() {
            law!(
                self,
                count == 1,
                "a card is in no place, or in several",
                "牌不在任何区域，或同时在多个区域",
                card(id)
            );
        }
        Ok(())
    }

    fn lent_skills_are_due(&self) -> Verdict {
        if self.lending_stands() {
            let mut twin = self.clone();
            let agrees = twin.refresh_lent_skills().is_err() || twin.holdings == self.holdings;
            law!(self, agrees, "a skill that is lent is out of date", "视为拥有的技能没有及时更新", asked);
        }
        Ok(())
    }

    fn player_is_sound(&self, seat: Seat) -> Verdict {
        let state = &self.board.players[seat];
        law!(self, state.hp <= state.max_hp, "HP is above its maximum", "体力超过了上限", player(seat));
        let mut filled = state.equipment.iter().map(|&id| self.slot_of(id));
        let slots = filled.all(|slot| self.worn_in(seat, slot).count() <= self.capacity(seat, slot));
        law!(self, slots, "two cards are in one slot", "一个装备栏里有两张牌", player(seat));
        let names = all_differ(state.judgement.iter().map(|&id| self.zone_name(id)));
        law!(self, names, "two delayed tricks of one name lie together", "判定区里有两张同名的牌", player(seat));
        Ok(())
    }

    /// The same game with everything that `viewer` cannot see or remember dealt afresh: hidden cards trade faces, and
    /// hidden roles and generals trade seats. Whatever the viewer is shown must be the same in both.
    pub fn with_secrets_shuffled(&self, viewer: Seat, seed: u64) -> Self {
        let mut twin = self.clone();
        twin.forget_hidden_generals(viewer);
        let mut rng = super::Rng::new(seed, 2);
        twin.redeal_pairs(viewer, &mut rng);
        let board = &mut twin.board;
        let (view, mut seen) = (self.bot_view(viewer), crate::bot_view::Recollection::default());
        view.recollect(&mut seen);
        let is_secret = |&id: &CardId| !self.can_see(viewer, id) && !view.remembers(&seen, id);
        let hidden: Vec<CardId> = board.cards.ids().filter(is_secret).collect();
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

fn card(id: CardId) -> impl Fn(Names) -> String {
    move |names| names.physical(&[id])
}

fn player(seat: Seat) -> impl Fn(Names) -> String {
    move |names| names.seat(seat).into()
}

fn asked(names: Names) -> String {
    Wording { game: names.game, seats: names.seats }.question(&names.game.question).get(names.lang).into()
}

fn offered(answer: Answer) -> impl Fn(Names) -> String {
    move |names| {
        let step = Wording { game: names.game, seats: names.seats }.answer(&names.game.question, answer);
        format!("{}{}`{}`", asked(names), names.lang.pick(": ", "："), step.get(names.lang))
    }
}

fn all_differ<T: Ord>(items: impl ExactSizeIterator<Item = T>) -> bool {
    items.len() == items.collect::<std::collections::BTreeSet<T>>().len()
}
