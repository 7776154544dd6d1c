//! Values as a message tells them. A trace has [`Names::value`] instead, whose words are a stored format.

use super::Names;
use super::names::say;
use crate::ids::*;
use crate::value::{Card, Event, List, NONE, Value, Word};
use crate::vocabulary::records::*;
use crate::vocabulary::{Base, Record, Type, Zone};

/// The most items of a list that are told.
const MAX_TOLD: usize = 40;

impl Names<'_> {
    pub(crate) fn told(&self, ty: Type, word: Word) -> String {
        self.each(ty, word, |word| self.one(ty.base, word))
    }

    /// The same, with what a condition might ask of a character or a card.
    pub(crate) fn described(&self, ty: Type, word: Word) -> String {
        self.each(ty, word, |word| {
            let particulars = match ty.base {
                Base::Player => Some(self.portrait(Value::from_word(word))),
                Base::Card => self.whereabouts(Value::from_word(word)),
                _ => None,
            };
            self.one(ty.base, word) + &particulars.map(|particulars| self.aside(&particulars)).unwrap_or_default()
        })
    }

    fn each(&self, ty: Type, word: Word, tell: impl Fn(Word) -> String) -> String {
        if word == NONE {
            return say!(self, "none", "无");
        } else if !ty.list {
            return tell(word);
        }
        let items = self.game.heap.items(List::<Word>::from_word(word));
        let blank = |&item: &Word| {
            let id = (ty.base == Base::Card).then(|| Card::from_word(item)).filter(|card| !card.is_fixed())?.id()?;
            (self.game.board.cards[id].printed.name == NameId(0)).then_some(id)
        };
        let mut runs = items.chunk_by(|a, b| blank(a).and(blank(b)).is_some());
        let run = |run: &[Word]| match run {
            [only] => tell(*only),
            blanks => self.physical(&Vec::from_iter(blanks.iter().filter_map(blank))),
        };
        let (mut told, count): (Vec<String>, _) = (runs.by_ref().take(MAX_TOLD).map(run).collect(), items.len());
        told.extend(runs.next().map(|_| say!(self, "… {count} in all", "……共 {count} 项")));
        let is_event = matches!(ty.base, Base::Event(_) | Base::Custom(_) | Base::AnyEvent);
        format!("[{}]", told.join(if is_event { self.lang.pick("; ", "；") } else { ", " }))
    }

    fn one(&self, base: Base, word: Word) -> String {
        match base {
            Base::Bool if word != 0 => say!(self, "true", "真"),
            Base::Bool => say!(self, "false", "假"),
            Base::Event(_) | Base::Custom(_) | Base::AnyEvent => {
                self.past(Event::from_word(word)).unwrap_or_else(|| self.value(base.one(), word))
            }
            _ => self.value(base.one(), word),
        }
    }

    /// An event with the fields that tell it from others of its kind.
    fn past(&self, event: Event) -> Option<String> {
        let who = |field| self.seat(self.get(event, field));
        let card = |field| self.card(self.get(event, field));
        let cards = |field| self.lang.join(self.game.heap.iter(self.get(event, field)).map(|card| self.card(card)));
        let with = |told: String, details: &[Option<&str>]| match self.lang.join(details.iter().flatten()) {
            details if details.is_empty() => told,
            details => told + &self.aside(&details),
        };
        Some(match self.game.heap.record(event) {
            Record::Use => self.using(event),
            Record::Play => {
                let (who, card, via) = (who(play::USER), card(play::CARD), self.via(self.get(event, play::SKILL)));
                say!(self, "{who} plays {card}{via}", "{who}{via}打出{card}")
            }
            Record::Damage => {
                let nature = Some(self.get(event, damage::NATURE)).filter(|&nature| nature != SymbolId(0));
                let card = self.get(event, damage::CARD).map(|card| self.name_of(card));
                let cause = card.or(self.get(event, damage::SKILL).map(|skill| self.skill(skill)));
                with(self.event(event)?, &[nature.map(|nature| self.symbol(nature)), cause])
            }
            Record::Judgement => {
                let (judging, card) = (self.event(event)?, card(judgement::CARD));
                say!(self, "{judging}: {card}", "{judging}：{card}")
            }
            Record::Contest => {
                with(self.event(event)?, &[Some(&card(contest::CARD)), Some(&card(contest::RIVAL_CARD))])
            }
            Record::Phase => {
                let (who, phase) = (who(phase::PLAYER), self.phase(event));
                say!(self, "{who}'s {phase}", "{who}的{phase}")
            }
            Record::Move => {
                let place = |owner, zone| {
                    let zone: Zone = self.get(event, zone);
                    self.place_of(self.get(event, owner), zone)
                };
                let (from, to) = (place(moving::FROM, moving::ORIGIN), place(moving::TO, moving::DESTINATION));
                let (cards, reason) = (cards(moving::CARDS), self.get(event, moving::REASON).shown(self.lang));
                with(say!(self, "{cards} from {from} to {to}", "{cards}从{from}移至{to}"), &[Some(&reason)])
            }
            Record::HpChange => {
                let (who, before) = (who(hp_change::PLAYER), self.get(event, hp_change::BEFORE));
                let after = before.saturating_add(self.get(event, hp_change::AMOUNT));
                say!(self, "{who}'s HP goes from {before} to {after}", "{who}的体力从{before}变为{after}")
            }
            Record::Showing => {
                let cards = cards(showing::CARDS);
                say!(self, "the showing of {cards}", "展示{cards}")
            }
            _ => self.event(event)?,
        })
    }

    fn place_of(&self, owner: Option<Seat>, zone: Zone) -> String {
        let (owner, zone) = (owner.filter(|_| zone.is_personal()).map(|seat| self.seat(seat)), zone.shown(self.lang));
        owner.map_or_else(|| say!(self, "the {zone}", "{zone}"), |who| say!(self, "{who}'s {zone}", "{who}的{zone}"))
    }

    fn whereabouts(&self, card: Card) -> Option<String> {
        let card = &self.game.board.cards[*self.game.materials(card).first()?];
        let place = self.place_of(card.owner, card.zone);
        Some(say!(self, "in {place}", "在{place}"))
    }

    /// All that is true of a character just now, secrets included.
    fn portrait(&self, seat: Seat) -> String {
        let Some(player) = self.game.view(Seat(0)).players.into_iter().nth(seat.index()) else { return String::new() };
        let (role, hand) = (self.game.board.players[seat].role, player.hand_size);
        let mut traits = Vec::from_iter(player.general.map(|general| self.game.program.generals[general].key.clone()));
        let kingdom = Some(player.kingdom).filter(|&kingdom| kingdom != SymbolId(0));
        traits.extend(kingdom.into_iter().chain(role).map(|symbol| self.symbol(symbol).to_string()));
        traits.push(player.gender.shown(self.lang));
        let (hp, max_hp) = (player.hp, player.max_hp);
        traits.push(match player.alive {
            true => say!(self, "HP {hp}/{max_hp}, {hand} in hand", "体力{hp}/{max_hp}、手牌{hand}张"),
            false => say!(self, "dead", "已死亡"),
        });
        let laid = player.equipment.iter().chain(&player.judgement).map(|card| self.name(card.name));
        traits.extend(laid.chain(self.own_skills(&player).map(|skill| self.skill(skill))).map(String::from));
        traits.extend(self.conditions(&player));
        self.lang.join(traits)
    }
}
