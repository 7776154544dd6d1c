//! The table that a `test` sets: who sits there, and where each card is.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, SettingValue};
use sgs_dsl::canonical;
use sgs_runtime::ids::{Id, Seat, SymbolId, VariableId};
use sgs_runtime::program::script::{CardPattern, CardSetup, GivenMemory, Scenario, SeatSetup, UnderDeck};
use sgs_runtime::vocabulary::{Base, Suit, Zone};

use super::generals::{MAX_HP, gender_in};
use super::settings::Settings;
use super::{Compiler, Usage};
use crate::check::Checker;
use crate::namespace::{Meaning, Viewpoint};

const MAX_CARDS: usize = 1000;

impl Compiler<'_> {
    pub(super) fn lay_table(&mut self, scenario: &mut Scenario, source: &ast::Test) {
        for (index, seat) in source.seats.iter().enumerate() {
            if let Some(earlier) = source.seats[..index]
                .iter()
                .find(|earlier| canonical(&earlier.name.value) == canonical(&seat.name.value))
            {
                self.duplicate(&seat.name, earlier.name.span);
            }
            let setup = self.seat(scenario, seat);
            scenario.seats.push(setup);
            self.place_cards(scenario, &seat.settings, Some(Seat::from_index(index)));
        }
        self.place_cards(scenario, &source.settings, None);
        for (index, seat) in source.seats.iter().enumerate() {
            self.give_memories(scenario, Seat::from_index(index), &seat.settings);
        }
    }

    fn give_memories(&mut self, scenario: &mut Scenario, seat: Seat, settings: &[ast::Setting]) {
        let mut given: Vec<(VariableId, Span)> = Vec::new();
        for setting in settings {
            let SettingValue::Memory(path, value) = &setting.value else { continue };
            let Some(memory) = self.memory_named(scenario, path) else { continue };
            if let Some(&(_, earlier)) = given.iter().find(|(other, _)| *other == memory) {
                self.repeated(path.written(), path.span, path.written(), earlier);
            }
            given.push((memory, path.span));
            let ty = self.image.variables[memory].ty;
            let value = Checker::at_table(self, scenario).given_value(value, ty);
            scenario.memories.push(GivenMemory { seat, memory, value });
        }
    }

    /// One that the pack can see, or that a skill at the table keeps to itself.
    fn memory_named(&mut self, scenario: &Scenario, path: &ast::Path) -> Option<VariableId> {
        let memories = self.image.variables.entries().filter(|(_, variable)| !variable.mark);
        let memories: Vec<Meaning> = memories.map(|(id, _)| Meaning::Variable(id)).collect();
        let is_memory = |meaning| memories.contains(&meaning);
        let seated = scenario.seats.iter().flat_map(|seat| {
            seat.general.iter().flat_map(|&general| &self.image.generals[general].skills).chain(&seat.skills)
        });
        let mut within = seated.map(|&skill| Viewpoint { pack: scenario.pack, skill: Some(skill) });
        let from = within
            .find(|&from| self.entries(path, from).iter().any(|entry| is_memory(entry.meaning)))
            .unwrap_or(Viewpoint { pack: scenario.pack, skill: None });
        if let Some(Meaning::Variable(memory)) = self.nearest(path, from, is_memory) {
            return Some(memory);
        }
        self.not_found(path, from, &text!("memory", "记录"), is_memory, Usage::Definition, &[]);
        None
    }

    fn seat(&mut self, scenario: &Scenario, source: &ast::Seat) -> SeatSetup {
        let pack = scenario.pack;
        let settings = self.settings(&source.settings);
        let max_hp = settings.number("max_hp").map(|max| self.bounded(max.value, max.span, 1, MAX_HP));
        let mut general = |path: &ast::Path| self.seated_general(scenario, path, source.deputy.is_some());
        let (general, deputy) =
            (source.general.as_ref().and_then(&mut general), source.deputy.as_ref().and_then(general));
        let mut setup = SeatSetup {
            name: source.name.value.clone(),
            general,
            deputy,
            hidden: source.hidden,
            hp: settings.number("hp").map(|hp| self.bounded(hp.value, hp.span, -MAX_HP, max_hp.unwrap_or(MAX_HP))),
            max_hp,
            armour: settings.number("armour").map(|armour| self.bounded(armour.value, armour.span, 0, MAX_HP)),
            kingdom: settings.paths("kingdom").first().and_then(|path| self.constant(path, pack, Base::Kingdom)),
            gender: gender_in(settings),
            role: settings.paths("role").first().and_then(|path| self.constant(path, pack, Base::Role)),
            lord: settings.has("lord"),
            dead: settings.has("dead"),
            chained: settings.has("chained"),
            face_down: settings.has("face_down"),
            skills: self.distinct(settings.paths("skills"), pack, Base::Skill),
            marks: Vec::new(),
        };
        for setting in &source.settings {
            let SettingValue::Mark(path, count) = &setting.value else { continue };
            let from = Viewpoint { pack, skill: None };
            let is_variable = |meaning| matches!(meaning, Meaning::Variable(_));
            match self.nearest(path, from, is_variable) {
                Some(Meaning::Variable(mark)) if self.image.variables[mark].mark => setup.marks.push((mark, *count)),
                _ => self.not_found(path, from, &text!("mark", "标记"), is_variable, Usage::Definition, &[]),
            }
        }
        setup
    }

    fn place_cards(&mut self, scenario: &mut Scenario, settings: &[ast::Setting], owner: Option<Seat>) {
        for setting in settings {
            let (zone, pile, stock) = match (&setting.value, setting.key.value.as_str()) {
                (SettingValue::Pile(pile, stock), _) => {
                    (Zone::Pile, self.constant(pile, scenario.pack, Base::Pile), stock)
                }
                (SettingValue::Stock { cards, .. }, "hand") => (Zone::Hand, None, cards),
                (SettingValue::Stock { cards, .. }, "equipped") => (Zone::Equipment, None, cards),
                (SettingValue::Stock { cards, .. }, "delayed") => (Zone::Judgement, None, cards),
                (SettingValue::Stock { cards, .. }, "discarded") => (Zone::Discard, None, cards),
                (SettingValue::Stock { cards, .. }, _) => (Zone::Deck, None, cards),
                _ => continue,
            };
            for stocked in stock {
                let Some(pattern) = self.card_pattern(scenario, &stocked.card) else { continue };
                let room = MAX_CARDS.saturating_sub(scenario.cards.len()) as i32;
                for _ in 0..self.bounded(stocked.count, stocked.card.span, 0, room) {
                    let card = CardSetup {
                        face: pattern.face_among(&self.image, &scenario.cards),
                        zone,
                        owner,
                        pile: pile.unwrap_or(SymbolId(0)),
                    };
                    self.check_place(scenario, &card, &stocked.card);
                    scenario.cards.push(card);
                }
            }
        }
        if let Some(SettingValue::Stock { qualifier: Some(word), .. }) =
            Settings(settings).get("deck").map(|deck| &deck.value)
        {
            scenario.under_deck = if word.value == "only" { UnderDeck::Nothing } else { UnderDeck::Printed };
        }
    }

    pub(super) fn card_pattern(&mut self, scenario: &Scenario, card: &ast::CardReference) -> Option<CardPattern> {
        let name = self.constant(&card.name, scenario.pack, Base::Name)?;
        Some(CardPattern {
            name,
            suit: card.face.map(|face| Suit::ALL[usize::from(face.suit)]),
            rank: card.face.and_then(|face| face.rank),
        })
    }

    fn check_place(&mut self, scenario: &Scenario, card: &CardSetup, source: &ast::CardReference) {
        let (names, name) = (&self.image.names, &source.name.name);
        let kind = &names[card.face.name];
        let mut neighbours = scenario.cards.iter().filter(|other| (other.zone, other.owner) == (card.zone, card.owner));
        let (message, help) = match card.zone {
            Zone::Equipment if kind.slot.is_none() => (
                text!("{name} is not equipment", "【{name}】不是装备牌"),
                text!("Put it after `hand`.", "请把它写在 `hand` 后面。"),
            ),
            Zone::Judgement if !kind.delayed => (
                text!("{name} is not a delayed trick", "【{name}】不是延时锦囊牌"),
                text!("Put it after `hand`.", "请把它写在 `hand` 后面。"),
            ),
            Zone::Equipment if neighbours.any(|other| names[other.face.name].slot == kind.slot) => (
                text!("the slot for {name} is already filled", "【{name}】的装备栏里已经有牌了"),
                text!("Keep one.", "请只保留一张。"),
            ),
            Zone::Judgement if neighbours.any(|other| other.face.name == card.face.name) => (
                text!("this judgement zone already has a {name}", "这个判定区里已经有【{name}】了"),
                text!("Keep one.", "请只保留一张。"),
            ),
            _ => return,
        };
        self.scenario_error(source.span, message, help);
    }
}
