//! What things are called in traces and in messages about a game.

use sgs_diagnostic::Lang;

use super::Fact;
use crate::game::{Game, PhysicalCard};
use crate::ids::*;
use crate::value::{Card, Event, Face, List, NONE, RANKS, Value, Word};
use crate::vocabulary::{Base, Class, Colour, Gender, Period, Phase, Reason, Suit, Type, Zone};

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub game: &'a Game<'a>,
    pub seats: &'a [String],
    pub lang: Lang,
}

/// A line in the language of `names`.
macro_rules! say {
    ($names:expr, $en:literal, $zh:literal) => {
        match $names.lang {
            sgs_diagnostic::Lang::En => format!($en),
            sgs_diagnostic::Lang::Zh => format!($zh),
        }
    };
}
pub(super) use say;

impl<'a> Names<'a> {
    pub fn seat(&self, seat: Seat) -> &'a str {
        self.seats.get(seat.index()).map_or("?", String::as_str)
    }

    pub fn seats(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        self.lang.join(seats.into_iter().map(|seat| self.seat(seat)))
    }

    pub fn skill(&self, skill: SkillId) -> &'a str {
        &self.game.version_of(skill).name
    }

    pub fn symbol(&self, symbol: SymbolId) -> &'a str {
        &self.game.program.symbols[symbol].name
    }

    pub fn name(&self, name: NameId) -> &'a str {
        if name == NameId(0) { self.lang.pick("blank", "白板") } else { &self.game.program.names[name].name }
    }

    pub fn name_of(&self, fixed: Card) -> &'a str {
        self.name(fixed.fixed_face().unwrap_or_default().name)
    }

    pub fn face(&self, face: Face) -> String {
        let (name, rank) = (self.name(face.name), RANKS.get(usize::from(face.rank)).unwrap_or(&""));
        face.suit.map_or_else(|| name.to_string(), |suit| format!("{name}[{}{rank}]", suit.spelling()))
    }

    /// Physical cards as they are printed. Blanks are counted, since they are all alike.
    pub fn physical(&self, cards: &[CardId]) -> String {
        let faces = cards.iter().map(|&id| (self.game.board.cards[id].printed, self.game.board.general_behind(id)));
        let named = |(face, general)| self.face(face) + &self.general_behind(general);
        let mut names: Vec<String> = faces.filter(|(face, _)| face.name != NameId(0)).map(named).collect();
        match cards.len() - names.len() {
            0 => {}
            1 => names.push(say!(self, "1 blank", "1张白板")),
            blanks => names.push(say!(self, "{blanks} blanks", "{blanks}张白板")),
        }
        self.lang.join(names)
    }

    /// What follows the name of a card that stands for a general.
    pub fn general_behind(&self, general: Option<GeneralId>) -> String {
        general.map(|general| format!("[{}]", self.game.program.generals[general].key)).unwrap_or_default()
    }

    /// Cards that move are named as printed, and those that are shown as they count for their holder.
    pub(super) fn cards_of(&self, fact: Fact, cards: &[CardId]) -> String {
        if matches!(fact, Fact::Look { .. }) { self.held(cards) } else { self.physical(cards) }
    }

    /// Physical cards as they count where they are now.
    pub fn held(&self, cards: &[CardId]) -> String {
        let game = self.game;
        let is_altered =
            |card: &PhysicalCard| card.as_name.is_some() || card.owner.is_some_and(|holder| game.alters_faces(holder));
        if !cards.iter().any(|&id| is_altered(&game.board.cards[id])) {
            return self.physical(cards);
        }
        // Asking runs the holder's modifiers, which must not count toward the game's budgets or coverage.
        let mut onlooker = game.clone();
        let held = cards.iter().map(|&id| onlooker.fix(Card::live(id)).unwrap_or(Card::live(id)));
        self.lang.join(held.map(|card| self.card(card)))
    }

    pub fn card(&self, card: Card) -> String {
        let materials = self.game.materials(card);
        let Some(face) = card.fixed_face() else { return self.physical(&materials) };
        match materials[..] {
            [] => self.face(face),
            [only] if self.game.board.cards[only].printed.name == face.name => self.face(face),
            _ => {
                let (materials, name) = (self.physical(&materials), self.name(face.name));
                say!(self, "{materials} as {name}", "{name}（{materials}）")
            }
        }
    }

    pub fn value(&self, ty: Type, word: Word) -> String {
        if word == NONE {
            return "none".into();
        }
        if ty.list {
            let items = self.game.heap.iter(List::<Word>::from_word(word)).map(|item| self.value(ty.base.one(), item));
            return format!("[{}]", items.collect::<Vec<_>>().join(", "));
        }
        let (program, lang) = (self.game.program, self.lang);
        match ty.base {
            Base::Bool => (word != 0).to_string(),
            Base::Player => self.seat(Value::from_word(word)).into(),
            Base::Card => self.card(Value::from_word(word)),
            Base::Name => self.name(Value::from_word(word)).into(),
            Base::Skill => self.skill(Value::from_word(word)).into(),
            Base::General => program.generals[GeneralId::from_word(word)].key.clone(),
            Base::Mark => program.variables[VariableId::from_word(word)].name.clone(),
            Base::Suit => Suit::from_word(word).shown(lang),
            Base::Colour => Colour::from_word(word).shown(lang),
            Base::Class => Class::from_word(word).shown(lang),
            Base::Gender => Gender::from_word(word).shown(lang),
            Base::Phase => Phase::from_word(word).shown(lang),
            Base::Zone => Zone::from_word(word).shown(lang),
            Base::Reason => Reason::from_word(word).shown(lang),
            Base::Period => Period::from_word(word).shown(lang),
            Base::Kingdom | Base::Role | Base::Nature | Base::Slot | Base::Tag | Base::Pile => {
                self.symbol(Value::from_word(word)).into()
            }
            Base::Event(_) | Base::Custom(_) | Base::AnyEvent => {
                let (en, zh) = Base::Event(self.game.heap.record(Event::from_word(word))).names();
                lang.pick(en, zh).into()
            }
            Base::Int | Base::Void | Base::Generic | Base::Unknown | Base::Error => word.to_string(),
        }
    }
}
