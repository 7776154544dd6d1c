//! What each built-in effect is worth.

use std::sync::LazyLock;

use sgs_runtime::bot_view::{Happening, Thread};
use sgs_runtime::ids::{NameId, Seat, Seats, SymbolId};
use sgs_runtime::natives::NATIVES;
use sgs_runtime::value::{Card, Event, Face, Value, Word};
use sgs_runtime::vocabulary::{Phase, Suit, Zone};

use super::{Foresight, Path};
use crate::worth;

pub(super) enum Outcome {
    Step(f32),
    /// The effect can go several ways, and this is the worth of it and of all that follows.
    Rest(f32),
}

macro_rules! verbs {
    ($($verb:ident $($name:literal)+,)*) => {
        #[derive(Clone, Copy)]
        enum Verb { $($verb,)* Unknown }

        const VERBS: &[(&str, Verb)] = &[$($(($name, Verb::$verb),)+)*];
    };
}

verbs! {
    Damage "damage", Transfer "transfer", LoseHp "lose_hp", Recover "recover", SetHp "set_hp", MaxHp "change_max_hp",
    Armour "change_armour", Die "die", TurnOver "turn_over", Chain "set_chained", Prevent "prevent" "replace_event",
    Draw "draw" "deal", Reveal "reveal", DeckCards "deck_cards", Move "move_cards", PutBottom "put_bottom",
    PutPile "put_pile", PutDelayed "put_delayed", Create "create", GivesFirst "show" "tag" "shuffled",
    GivesSecond "look" "put_face_down", RequestUse "request_use", RequestCard "request_card", Play "play",
    Supply "supply", Refuse "refuse", Declare "declare", AddTarget "add_target", RemoveTarget "remove_target",
    Judge "start_judgement", Retrial "replace_judgement", Contest "compare_cards", GainSkill "gain_skill" "revive",
    LoseSkill "lose_skill", Reset "reset_limits", Abolish "set_abolished", ExtraTurn "extra_turn" "take_turn",
    ExtraPhase "extra_phase", Skip "skip", Finish "finish_phase" "finish_turn", Win "win",
    Nothing "begin_batch" "end_batch" "untag" "shuffle_deck" "set_kingdom" "set_gender" "end_in_draw",
}

static VERB_OF_NATIVE: LazyLock<Vec<Verb>> = LazyLock::new(|| {
    let verb = |name| VERBS.iter().find(|&&(known, _)| known == name).map_or(Verb::Unknown, |&(_, verb)| verb);
    NATIVES.iter().map(|native| verb(native.name)).collect()
});

/// A judgement is followed once for each of these.
const JUDGEMENTS: [(Suit, u8); 4] = [(Suit::Spade, 7), (Suit::Heart, 10), (Suit::Club, 4), (Suit::Diamond, 12)];

impl Foresight<'_> {
    pub(super) fn effect(&mut self, native: u16, thread: &mut Thread, path: Path) -> Outcome {
        let (who, number): (Seat, i32) = (thread.argument(0), thread.argument(1));
        let (standing, toward) = (self.dry.bot_view().standing(who), self.toward(who));
        let current = path.turn_of.unwrap_or(self.dry.bot_view().current());
        let mut result = 0;
        let value = match VERB_OF_NATIVE[usize::from(native)] {
            Verb::Damage => {
                let (target, mut amount): (Seat, i32) = (thread.argument(1), thread.argument(2));
                if let Some(Happening::Targeting { target: aimed, bonus, .. }) =
                    path.scene.aim.and_then(|aim| self.dry.happening(aim))
                {
                    amount = amount.saturating_add(if aimed == target { bonus } else { 0 });
                }
                result = self.dry.suppose_damage(thread.argument(0), target, amount, None).word();
                self.damage(target, amount, thread.argument::<SymbolId>(3) != SymbolId(0))
            }
            Verb::Transfer => {
                let damage: Event = thread.argument(1);
                let Some(Happening::Damage { amount, spreads, .. }) = self.dry.happening(damage) else {
                    return Outcome::Step(0.0);
                };
                self.change(damage, |dry| dry.prevent(damage)) + self.damage(who, amount, spreads)
            }
            Verb::LoseHp => self.hp(who, number.max(0).saturating_neg()),
            Verb::Recover => self.hp(who, number.max(0)),
            Verb::SetHp => self.hp(who, number.saturating_sub(standing.hp)),
            Verb::MaxHp => {
                let lost = standing.max_hp.saturating_add(number).saturating_sub(standing.hp).min(0);
                self.hp(who, lost) + number as f32 * worth::MAX_HP * toward
            }
            Verb::Armour => number as f32 * worth::ARMOUR * toward,
            Verb::Die => self.death(who),
            Verb::TurnOver => worth::TURN * if standing.face_down { toward } else { -toward },
            Verb::Chain => f32::from(i8::from(standing.chained) - i8::from(number != 0)) * worth::CHAIN * toward,
            Verb::Prevent => {
                let event = thread.argument(0);
                self.change(event, |dry| dry.prevent(event))
            }
            Verb::Draw => {
                result = self.dry.deck_cards(number.min(20), false);
                self.drawing(who, number)
            }
            verb @ (Verb::Reveal | Verb::DeckCards) => {
                result = self.dry.deck_cards(thread.argument::<i32>(0).min(20), thread.argument(1));
                if let Verb::Reveal = verb {
                    self.dry.reveal(result);
                }
                0.0
            }
            Verb::Move => {
                result = thread.argument(0);
                self.moving(result, thread.argument(1), thread.argument(2))
            }
            Verb::PutBottom => {
                result = thread.argument(0);
                self.moving(result, Zone::Outside, None)
            }
            Verb::PutPile => {
                result = thread.argument(1);
                self.moving(result, Zone::Pile, Some(who))
            }
            Verb::PutDelayed => {
                let (card, Face { name, .. }) = self.dry.fixed(thread.argument(1));
                self.spending(card) + self.card_values.cards[name].lean * super::cards::DELAYED * toward
            }
            Verb::Create => {
                let unseen = self.dry.deck_cards(1, false);
                result = self.dry.items(unseen).first().copied().unwrap_or(0);
                0.0
            }
            Verb::GivesFirst => {
                result = thread.argument(0);
                0.0
            }
            Verb::GivesSecond => {
                result = thread.argument(1);
                0.02 * toward
            }
            Verb::RequestUse => {
                let (card, _) = self.dry.fixed(thread.argument(1));
                let asking = self.dry.suppose_request(who);
                self.dry.suppose_met(asking, card);
                result = asking.word();
                let on = self.seats(thread.argument(2));
                self.spending(card) + self.forced_use(who, card, on, thread.argument(3))
            }
            Verb::RequestCard => return Outcome::Rest(self.request_card(thread, path)),
            Verb::Play => self.spending(thread.argument(1)),
            Verb::Declare => self.declare(thread.argument(0), thread.argument(1)),
            Verb::Supply if path.scene.request.is_some() => 0.0,
            Verb::Supply => self.meeting(thread.argument(1), thread.argument(0)),
            Verb::Refuse => {
                let asking = thread.argument(0);
                self.dry.need(asking).card.map_or(0.0, |card| -self.meeting(asking, card))
            }
            Verb::AddTarget => {
                let targeting = self.dry.suppose_targeting(thread.argument(1), who);
                self.pending(targeting)
            }
            Verb::RemoveTarget => {
                let is_theirs = |&aim: &Event| matches!(self.dry.happening(aim), Some(Happening::Targeting { target, .. }) if target == who);
                let theirs = self.dry.aims(thread.argument(1)).into_iter().find(is_theirs);
                theirs.map_or(0.0, |aim| self.change(aim, |dry| dry.prevent(aim)))
            }
            Verb::Judge => return Outcome::Rest(self.judgement(thread, who, path)),
            Verb::Retrial => {
                let (card, judgement) = (thread.argument(0), thread.argument(1));
                self.change(judgement, |dry| dry.suppose_retrial(judgement, card))
            }
            Verb::Contest => return Outcome::Rest(self.contest(thread, path)),
            Verb::GainSkill => worth::SKILL * toward,
            Verb::LoseSkill => -worth::SKILL * toward,
            Verb::Reset => worth::CARD * toward,
            Verb::Abolish => worth::SLOT * if thread.argument(2) { -toward } else { toward },
            Verb::ExtraTurn => (worth::TURN + 0.7) * toward,
            Verb::ExtraPhase => self.phase(who, thread.argument(1)),
            Verb::Skip => -self.phase(current, thread.argument::<Phase>(0)),
            Verb::Finish => -0.5 * self.toward(current),
            Verb::Win if self.seats(thread.argument(1)).has(self.me) => return Outcome::Rest(worth::VICTORY),
            Verb::Win => return Outcome::Rest(-worth::VICTORY),
            Verb::Nothing => 0.0,
            Verb::Unknown => worth::UNKNOWN,
        };
        thread.give(result);
        Outcome::Step(value)
    }

    pub(super) fn seats(&self, list: Word) -> Seats {
        self.dry.items(list).into_iter().map(Seat::from_word).collect()
    }

    /// So that a bot does not expect one card more to matter when it already holds a dozen.
    pub(super) fn drawing(&self, seat: Seat, count: i32) -> f32 {
        let (count, room) = (count.clamp(0, 20), (10 - self.dry.bot_view().standing(seat).hand_size).max(0));
        (count + count.min(room)) as f32 / 2.0 * worth::CARD * self.toward(seat)
    }

    fn judgement(&mut self, thread: &Thread, who: Seat, path: Path) -> f32 {
        // A run of judgements is valued by its first.
        if path.has_judged {
            return 0.0;
        }
        let follow = |(suit, rank)| {
            let judgement = self.dry.suppose_judgement(who, suit, rank);
            self.branch(thread, judgement, Path { has_judged: true, ..path }).unwrap_or(0.0)
        };
        JUDGEMENTS.map(follow).iter().sum::<f32>() / JUDGEMENTS.len() as f32
    }

    fn contest(&mut self, thread: &Thread, path: Path) -> f32 {
        let parties: [(Seat, Card); 2] = [0, 2].map(|first| (thread.argument(first), thread.argument(first + 1)));
        let rank =
            |(_, card): (Seat, Card)| Some(f32::from(self.dry.placed(*self.dry.materials(card).first()?).face?.rank));
        // A rival who is not seen is expected to put up a high card.
        let beats = |rank: f32| ((rank - 1.0) / 13.0) * ((rank + 2.0) / 15.0);
        let chance = match parties.map(rank) {
            [Some(own), _] => beats(own),
            [None, Some(theirs)] => 1.0 - beats(theirs + 1.0).min(1.0),
            [None, None] => 0.5,
        };
        let mut total = self.spending(parties[0].1) + self.spending(parties[1].1);
        for (winner, chance) in [(parties[0].0, chance), (parties[1].0, 1.0 - chance)] {
            let contest = self.dry.suppose_contest(parties, winner);
            total += chance * self.branch(thread, contest, path).unwrap_or(0.0);
        }
        total
    }

    /// Someone is asked for a card. They give it if they have one and would rather.
    fn request_card(&mut self, thread: &Thread, path: Path) -> f32 {
        let (who, names): (Seat, _) = (thread.argument(0), self.dry.items(thread.argument(1)));
        let name = NameId::from_word(names.first().copied().unwrap_or(0));
        let asking = self.dry.suppose_request(who);
        let own = self.own_cards(|held| self.program.counts_as(held, name)).next().filter(|_| who == self.me);
        let chance = match own {
            Some(_) => 1.0,
            None if who == self.me => 0.5 * f32::from(path.supplied == 0 && self.dry.might_conjure(who, name)),
            None if path.supplied >= 2 => 0.0,
            None => self.chance_of(who, name, path.supplied.into()),
        };
        let unmet = self.branch(thread, asking, path);
        if chance == 0.0 {
            return unmet.unwrap_or(0.0);
        }
        let met = self.supposing(|this| {
            let card = Card::named(name);
            let mut value = match own {
                Some(id) => this.departure(id),
                None => -this.card_values.cards[name].worth * this.toward(who),
            };
            if thread.argument(2) {
                value += this.asked_use(who, card, this.seats(thread.argument(3)), thread.argument(4));
            }
            this.dry.suppose_met(asking, card);
            let path = Path { supplied: path.supplied + u8::from(own.is_none()), ..path };
            Some(value + this.branch(thread, asking, path)?)
        });
        let chosen = if thread.argument(6) { met } else { self.preferred(who, unmet, met) };
        chance * chosen.unwrap_or(0.0) + (1.0 - chance) * unmet.unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_verb_is_a_built_in_effect() {
        for (name, _) in VERBS {
            assert!(NATIVES.iter().any(|native| native.name == *name && !native.pure), "{name}");
        }
    }
}
