//! What each built-in effect is worth: the prelude's `@worth`, or what is worked out here where that says `computed`.

use sgs_prelude::{Builtin, Computed, Worth};
use sgs_runtime::bot_view::{Happening, Thread, Transfer};
use sgs_runtime::ids::{NameId, Seat, Seats, SkillId, SymbolId};
use sgs_runtime::program;
use sgs_runtime::value::{Card, Event, Face, Value, Word};
use sgs_runtime::vocabulary::{Phase, Reason, Suit, Timing, Zone};

use super::{Foresight, NOTHING, Path};
use crate::worth;

pub(super) enum Outcome {
    Step(f32),
    /// The effect can go several ways, and this is the worth of it and of all that follows.
    Rest(f32),
}

/// A judgement is followed once for each of these.
const JUDGEMENTS: [(Suit, u8); 4] = [(Suit::Spade, 7), (Suit::Heart, 10), (Suit::Club, 4), (Suit::Diamond, 12)];

/// How many cards a retrial costs, given that it is often not needed.
const RETRIAL: f32 = 0.6;

impl Foresight<'_> {
    pub(super) fn effect(&mut self, native: u16, thread: &mut Thread, path: Path) -> Outcome {
        if Builtin::of_native(native) == Builtin::GainSkill
            && let Some(value) = self.gaining_skill(thread.argument(0), thread.argument(1))
        {
            return Outcome::Step(value);
        }
        let (value, result) = match Builtin::of_native(native).worth() {
            Some(Worth::Computed(effect)) => return self.computed(effect, thread, path),
            Some(Worth::Formula { to, value, times, gives }) => (
                to.map_or(0.0, |to| self.by_formula(thread, program::Worth { to, value, times })),
                gives.map_or(0, |argument| thread.argument::<Word>(argument.into())),
            ),
            Some(Worth::Waived) | None => (worth::UNKNOWN, 0),
        };
        thread.give(result);
        Outcome::Step(value)
    }

    pub(super) fn by_formula(&self, thread: &Thread, program::Worth { to, value, times }: program::Worth) -> f32 {
        let times: i32 = times.map_or(1, |argument| thread.argument(argument.into()));
        times as f32 * value * self.toward(thread.argument(to.into()))
    }

    fn computed(&mut self, effect: Computed, thread: &mut Thread, path: Path) -> Outcome {
        let (who, number): (Seat, i32) = (thread.argument(0), thread.argument(1));
        let (standing, toward) = (self.dry.bot_view().standing(who), self.toward(who));
        let current = path.turn_of.unwrap_or(self.dry.bot_view().current());
        let mut result = 0;
        let value = match effect {
            Computed::Damage => {
                let (target, mut amount): (Seat, i32) = (thread.argument(1), thread.argument(2));
                if let Some(Happening::Targeting { target: aimed, bonus, .. }) =
                    path.scene.aim.and_then(|aim| self.dry.happening(aim))
                {
                    amount = amount.saturating_add(if aimed == target { bonus } else { 0 });
                }
                let (source, nature): (_, SymbolId) = (thread.argument(0), thread.argument(3));
                let used = path.scene.aim.filter(|_| self.style.reactions).map(|aim| self.dry.use_of(aim));
                let hurt = self.dry.suppose_damage(source, target, amount, used);
                result = hurt.word();
                let mut value = self.damage(target, amount, nature != SymbolId(0));
                if self.style.reactions {
                    self.dry.suppose_nature(hurt, nature);
                    value += self.before_damage(hurt, source, target) + self.after_damage(hurt);
                    self.dry.suppose_hp(target, amount.max(0).saturating_neg(), 0);
                }
                value
            }
            Computed::Transfer => {
                let damage: Event = thread.argument(1);
                let Some(Happening::Damage { amount, spreads, .. }) = self.dry.happening(damage) else {
                    return Outcome::Step(0.0);
                };
                self.change(damage, |dry| dry.prevent(damage)) + self.damage(who, amount, spreads)
            }
            Computed::LoseHp => self.losing_hp(who, number.max(0)),
            Computed::Recover => self.recovering(who, number.max(0)),
            Computed::SetHp => self.hp(who, number.saturating_sub(standing.hp)),
            Computed::ChangeMaxHp => {
                let lost = standing.max_hp.saturating_add(number).saturating_sub(standing.hp).min(0);
                let value = self.hp(who, lost) + number as f32 * worth::MAX_HP * toward;
                if self.style.reactions {
                    self.dry.suppose_hp(who, 0, number);
                }
                value
            }
            // That of a skill which is being invoked has been counted already.
            Computed::RevealAt if self.dry.is_invoking_hidden() => 0.0,
            Computed::RevealAt => self.revealing(who, program::Post::of(number != 0)),
            Computed::Die => self.death(who),
            Computed::TurnOver => {
                let turned = |this: &mut Self| this.dry.suppose_timing(Timing::TurnedOver, who, None);
                self.weights.turn * if standing.face_down { toward } else { -toward }
                    + self.raise(&[Timing::TurnedOver], who, turned)
            }
            Computed::SetChained => {
                f32::from(i8::from(standing.chained) - i8::from(number != 0)) * self.weights.chain * toward
            }
            Computed::Prevent | Computed::ReplaceEvent => {
                let event = thread.argument(0);
                self.change(event, |dry| dry.prevent(event))
            }
            Computed::Draw | Computed::Deal => {
                result = self.dry.deck_cards(number.min(20), false);
                self.drawn = self.style.habits.then_some((who, number));
                let drawn = if self.is_reacting() { self.physical(result) } else { Default::default() };
                self.drawing(who, number) + self.after_gaining(who, &drawn, Reason::Draw)
            }
            Computed::Reveal | Computed::DeckCards => {
                result = self.dry.deck_cards(thread.argument::<i32>(0).min(20), thread.argument(1));
                if effect == Computed::Reveal {
                    self.dry.reveal(result);
                }
                0.0
            }
            Computed::MoveCards => {
                result = thread.argument(0);
                let (zone, to, reason, by) =
                    (thread.argument(1), thread.argument(2), thread.argument(3), thread.argument(4));
                self.moving(result, Transfer { zone, to, reason, by })
            }
            Computed::PutBottom => {
                result = thread.argument(0);
                self.moving(result, put(Zone::Outside, None))
            }
            Computed::PutPile | Computed::PutPileUnseen => {
                result = thread.argument(1);
                let premium = self.pile_premium(who, thread.argument(2)) * self.dry.items(result).len().min(10) as f32;
                self.moving(result, put(Zone::Pile, Some(who))) + premium
            }
            Computed::PutDelayed => {
                let (card, Face { name, .. }) = self.dry.fixed(thread.argument(1));
                self.spending(card) + self.card_values.cards[name].lean * super::cards::DELAYED * toward
            }
            Computed::PutInPlaceOf => {
                let first = self.dry.items(thread.argument(1)).first().map(|&card| Card::from_word(card));
                let place = first.and_then(|card| self.dry.materials(card).first().map(|&id| self.dry.placed(id)));
                place.map_or(0.0, |place| self.moving(thread.argument(0), put(place.zone, place.owner)))
            }
            Computed::PutEquipmentAs => self.spending(thread.argument(1)) + self.wearing(who, thread.argument(2)),
            Computed::ReplaceFirst => self.moving(thread.argument(0), put(Zone::Discard, None)),
            Computed::Create | Computed::CreateFromGeneral => {
                let unseen = self.dry.deck_cards(1, false);
                result = self.dry.items(unseen).first().copied().unwrap_or(0);
                0.0
            }
            Computed::RequestUse => {
                let (card, _) = self.dry.fixed(thread.argument(1));
                let asking = self.dry.suppose_request(who);
                self.dry.suppose_met(asking, card);
                result = asking.word();
                let on = self.seats(thread.argument(2));
                self.spending(card) + self.forced_use(who, card, on, thread.argument(3))
            }
            Computed::ApplyEffect => {
                let on = Some(self.seats(thread.argument(2))).filter(|on| !on.is_empty());
                self.forced_use(who, Card::named(thread.argument(1)), on.unwrap_or(Seats::only(who)), true)
            }
            Computed::RequestCard => return Outcome::Rest(self.request_card(thread, path)),
            Computed::Play => self.spending(thread.argument(1)) + self.after_answering(who, thread.argument(1), false),
            Computed::Declare => self.declare(thread.argument(0), thread.argument(1)),
            Computed::Supply if path.scene.request.is_some() => 0.0,
            Computed::Supply => self.meeting(thread.argument(1), thread.argument(0)),
            Computed::Refuse => {
                let asking = thread.argument(0);
                self.dry.need(asking).card.map_or(0.0, |card| -self.meeting(asking, card))
            }
            Computed::AddTarget => {
                let targeting = self.dry.suppose_targeting(thread.argument(1), who);
                self.pending(targeting)
            }
            Computed::RemoveTarget => {
                let is_theirs = |&aim: &Event| matches!(self.dry.happening(aim), Some(Happening::Targeting { target, .. }) if target == who);
                let theirs = self.dry.aims(thread.argument(1)).into_iter().find(is_theirs);
                theirs.map_or(0.0, |aim| self.change(aim, |dry| dry.prevent(aim)))
            }
            Computed::StartJudgement => return Outcome::Rest(self.judgement(thread, who, path)),
            Computed::ReplaceJudgement => {
                let (card, judgement) = (thread.argument(0), thread.argument(1));
                self.change(judgement, |dry| dry.suppose_retrial(judgement, card))
            }
            Computed::CompareCards | Computed::CompareLaid => return Outcome::Rest(self.contest(thread, path)),
            Computed::Invoke => {
                let (program, skill): (_, SkillId) = (self.program, thread.argument(1));
                let value = program.skills[skill].invocable.iter().find_map(|&clause| {
                    let arguments = [who.word(), who.word(), 0, 0, 0, 0];
                    self.trial(&mut self.dry.start(program.clauses[clause].function, arguments), Path::default())
                });
                result = value.is_some().word();
                value.unwrap_or(0.0)
            }
            Computed::EndMission => {
                worth::CARD * self.toward(thread.argument(1)) * if thread.argument(0) { 1.0 } else { -1.0 }
            }
            Computed::SetAbolished => worth::SLOT * if thread.argument(2) { -toward } else { toward },
            Computed::ExtraPhase => self.phase(who, thread.argument(1)),
            Computed::Skip => -self.phase(current, thread.argument::<Phase>(0)),
            Computed::SkipNext => -self.phase(who, thread.argument::<Phase>(1)),
            Computed::ChangePhase => {
                let given_up = self.dry.bot_view().phase().map_or(0.0, |phase| self.phase(current, phase));
                self.phase(current, thread.argument::<Phase>(0)) - given_up
            }
            // The card is weighed as it is declared. A rider makes it a little better than the same card without.
            Computed::Rider => 0.2 + 0.8 * thread.argument::<i32>(2).clamp(-3, 3) as f32,
            Computed::FinishPhase | Computed::FinishTurn => -0.5 * self.toward(current),
            Computed::Win if self.seats(thread.argument(1)).has(self.me) => return Outcome::Rest(worth::VICTORY),
            Computed::Win => return Outcome::Rest(-worth::VICTORY),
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
            self.raise(&[Timing::AfterJudging], who, |_| judgement)
                + self.branch(thread, judgement, Path { has_judged: true, ..path }).unwrap_or(0.0)
        };
        let outcomes = JUDGEMENTS.map(follow);
        let mean = outcomes.iter().sum::<f32>() / JUDGEMENTS.len() as f32;
        mean + self.retrial(who, outcomes, mean)
    }

    /// Of the chance that someone changes a judgement to the outcome that suits them.
    fn retrial(&self, judged: Seat, outcomes: [f32; JUDGEMENTS.len()], mean: f32) -> f32 {
        if !self.style.reactions || !self.dry.hears(Timing::BeforeJudging, judged) {
            return NOTHING;
        }
        let changers = self.dry.hearers(Timing::BeforeJudging, judged).in_order_from(self.dry.bot_view().current());
        let last = changers.filter(|&seat| self.dry.cards_left(seat) > 0).last();
        last.map_or(NOTHING, |seat| {
            let gain = outcomes.iter().map(|outcome| (outcome - mean) * self.sign(seat)).fold(0.0, f32::max);
            let cards = self.dry.cards_left(seat) as f32;
            (gain - RETRIAL * worth::CARD).max(0.0) * self.sign(seat) * cards / (cards + 2.0)
        })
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
                Some(id) => this.spending(Card::live(id)),
                None => -this.card_values.cards[name].worth * this.toward(who),
            };
            if thread.argument(2) {
                value += this.asked_use(who, card, this.seats(thread.argument(3)), thread.argument(4));
            } else {
                value += this.after_answering(who, card, false);
            }
            this.dry.suppose_met(asking, card);
            let path = Path { supplied: path.supplied + u8::from(own.is_none()), ..path };
            Some(value + this.branch(thread, asking, path)?)
        });
        let chosen = if thread.argument(6) { met } else { self.preferred(who, unmet, met) };
        chance * chosen.unwrap_or(0.0) + (1.0 - chance) * unmet.unwrap_or(0.0)
    }
}

fn put(zone: Zone, to: Option<Seat>) -> Transfer {
    Transfer { zone, to, reason: Reason::Put, by: None }
}
