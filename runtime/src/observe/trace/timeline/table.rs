//! The table as named cells, each a list of words. Nothing is hidden.

use super::{Timeline, WordId};
use crate::game::PlayerView;
use crate::ids::*;
use crate::trace::Names;
use crate::trace::names::say;
use crate::value::RANKS;
use crate::vocabulary::Zone;

pub(super) type Cell = Vec<WordId>;

const OF_TABLE: [&str; 6] = ["turn", "deck.size", "deck", "discard.size", "discard", "processing"];
const OF_SEAT: [&str; 8] = ["life", "who", "states", "skills", "hand", "equipment", "judgement", "piles"];
/// How many are shown from the top of the deck and of the discard pile.
const TOP_CARDS: usize = 3;

impl Timeline {
    pub(super) fn table(&mut self, names: Names) -> Vec<Cell> {
        let board = &names.game.board;
        if self.cells.is_empty() {
            let of_seats = board.players.ids().flat_map(|seat| OF_SEAT.map(|part| format!("{}.{part}", seat.0)));
            self.cells = OF_TABLE.map(String::from).into_iter().chain(of_seats).collect();
        }
        let current = if board.in_turn { board.current.0.to_string() } else { String::new() };
        let phase = board.phase.map(|phase| phase.shown(names.lang)).unwrap_or_default();
        let mut cells = vec![vec![self.words.id([&current, &phase])]];
        for pile in [&board.deck, &board.discard] {
            cells.push(vec![self.words.id([&pile.len().to_string()])]);
            cells.push(self.cards(names, pile.iter().rev().take(TOP_CARDS).copied()));
        }
        cells.push(self.cards(names, board.processing.iter().copied()));
        for (seat, player) in board.players.entries() {
            let own = names.game.player_view(seat, seat);
            cells.extend([self.life(names, seat), self.who(names, seat)]);
            cells.push(names.conditions(&own).iter().map(|state| self.words.id([state])).collect());
            cells.push(self.skills(names, &own));
            for zone in [&player.hand, &player.equipment, &player.judgement] {
                cells.push(self.cards(names, zone.iter().copied()));
            }
            cells.push(self.cards(names, board.piled_on(seat)));
        }
        cells
    }

    pub(super) fn update_life(&mut self, names: Names, cells: &mut [Cell]) {
        for (seat, cell) in names.game.seats().zip(cells.iter_mut().skip(OF_TABLE.len()).step_by(OF_SEAT.len())) {
            *cell = self.life(names, seat);
        }
    }

    /// HP and its maximum, or nothing for the dead.
    fn life(&mut self, names: Names, seat: Seat) -> Cell {
        let (board, player) = (&names.game.board, &names.game.board.players[seat]);
        let life = board.is_alive(seat).then(|| self.words.id([&player.hp.to_string(), &player.max_hp.to_string()]));
        life.into_iter().collect()
    }

    /// Name, general, kingdom, role and place.
    fn who(&mut self, names: Names, seat: Seat) -> Cell {
        let (game, player) = (names.game, &names.game.board.players[seat]);
        let general = player.general.map_or("", |general| &game.program.generals[general].key);
        let kingdom = if player.kingdom == SymbolId(0) { "" } else { names.symbol(player.kingdom) };
        let (role, place) = (player.role.map_or("", |role| names.symbol(role)), game.board.place(seat).0 + 1);
        vec![self.words.id([names.seat(seat), general, kingdom, role, &place.to_string()])]
    }

    fn skills(&mut self, names: Names, player: &PlayerView) -> Cell {
        let word = |skill| {
            self.keep_text(names.skill(skill), &names.game.version_of(skill).text);
            self.words.id([names.skill(skill)])
        };
        names.own_skills(player).map(word).collect()
    }

    /// Name, suit, rank, and a remark: its pile, or its printed name if that differs.
    fn cards(&mut self, names: Names, cards: impl Iterator<Item = CardId>) -> Cell {
        let game = names.game;
        let word = |id: CardId| {
            let (card, name) = (&game.board.cards[id], game.zone_name(id));
            let remark = match card.zone {
                Zone::Pile => names.symbol(card.pile).to_string(),
                _ if card.face_down => say!(names, "face down", "扣置"),
                _ if name != card.printed.name => names.name(card.printed.name).to_string(),
                _ => String::new(),
            };
            let suit = card.printed.suit.map_or("", |suit| suit.spelling());
            let rank = RANKS.get(usize::from(card.printed.rank)).unwrap_or(&"");
            self.keep_text(names.name(name), &game.program.names[name].text);
            self.words.id([names.name(name), suit, rank, &remark])
        };
        cards.map(word).collect()
    }

    fn keep_text(&mut self, name: &str, text: &Option<String>) {
        if let Some(text) = text.as_ref().filter(|_| !self.texts.contains_key(name)) {
            self.texts.insert(name.into(), text.clone());
        }
    }
}
