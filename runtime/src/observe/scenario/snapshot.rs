//! A game's table, as far as a scenario can state it.
//!
//! Memories, lasting effects, spent limits and history are lost, so whoever takes a snapshot must run it to see
//! whether it still does what the game did.

use super::table;
use crate::game::{Game, Prompt, Source};
use crate::ids::*;
use crate::program::script::{CardSetup, Scenario, SeatSetup, Start, UnderDeck};
use crate::value::Face;
use crate::vocabulary::{Period, Zone};

/// The most cards that a test may list.
const MAX_LISTED: usize = 1000;

/// Tells the first question of each play phase from the later ones.
#[derive(Debug, Default)]
pub struct Phases(Option<crate::value::Event>);

impl Phases {
    pub fn begins(&mut self, game: &Game) -> bool {
        let phase = Some(game.period(Period::Phase));
        game.question().is_some_and(|question| question.prompt == Prompt::Act)
            && std::mem::replace(&mut self.0, phase) != phase
    }
}

/// `base` with its table replaced by the game's, at the start of the current player's play phase.
pub fn snapshot(game: &Game, base: &Scenario) -> Option<Scenario> {
    let board = &game.board;
    let is_anyone_hidden = board.players.iter().any(|player| player.hidden.is_some());
    let mut pairs = game.seats().filter_map(|seat| game.pair(seat));
    let is_altered = pairs.any(|pair| pair.halves.iter().any(|half| half.silenced || half.general.is_none()));
    if is_altered || board.seating.is_some() || is_anyone_hidden || board.cards.len() > MAX_LISTED {
        return None;
    }
    let held =
        board.players.iter().flat_map(|player| player.hand.iter().chain(&player.equipment).chain(&player.judgement));
    let placed = held.chain(&board.piled).chain(&board.discard).chain(board.deck.iter().rev());
    let card = |&id: &CardId| {
        let card = &board.cards[id];
        let name =
            if matches!(card.zone, Zone::Equipment | Zone::Judgement) { game.zone_name(id) } else { card.printed.name };
        let owner = card.owner.filter(|_| card.zone.is_personal());
        CardSetup { face: Face { name, ..card.printed }, zone: card.zone, owner, pile: card.pile }
    };
    let mut scenario = Scenario {
        seed: None,
        secret_seed: None,
        chosen: Vec::new(),
        start: Start::default(),
        first: board.current,
        seats: game.seats().zip(&base.seats).map(|(seat, old)| seat_as_it_is(game, seat, &old.name)).collect(),
        cards: placed.map(card).collect(),
        under_deck: UnderDeck::Nothing,
        memories: Vec::new(),
        steps: Vec::new(),
        asked: None,
        probe: None,
        ..base.clone()
    };
    // A skill that was lent on the strength of something now forgotten is given outright.
    let mut restored = table::set(game.program, &scenario, false);
    table::launch(&mut restored, &scenario);
    for holding in game.holdings.iter().filter(|holding| holding.source == Source::Lent) {
        if !restored.has_skill(holding.seat, holding.skill) {
            scenario.seats[holding.seat.index()].skills.push(holding.skill);
        }
    }
    Some(scenario)
}

fn seat_as_it_is(game: &Game, seat: Seat, name: &str) -> SeatSetup {
    let (program, player, is_lord) = (game.program, &game.board.players[seat], game.board.lord == Some(seat));
    let alive = game.board.is_alive(seat);
    let own = game.holdings.iter().filter(|holding| holding.seat == seat && holding.source == Source::Own);
    let own: Vec<SkillId> = own.map(|holding| holding.skill).collect();
    // A test cannot take a skill away, so one who has lost any is seated with the rest and no general.
    let is_kept = |skill: &SkillId| {
        own.contains(skill) || game.version_of(*skill).lord_only && !is_lord || game.is_foreign(seat, *skill)
    };
    let general = player.general.filter(|&general| !alive || program.generals[general].skills.iter().all(is_kept));
    let printed = general.map(|general| &program.generals[general]);
    let blank = &crate::game::Board::new(1).players[Seat(0)];
    let unless = |usual, actual| Some(actual).filter(|&actual| actual != usual);
    // Without its HP, a test would start such a seat hidden or wounded.
    let starts_otherwise =
        game.has_hiding_skill(seat) || printed.is_some_and(|general| general.starting_hp != general.hp);
    let single = SeatSetup {
        name: name.into(),
        general,
        deputy: None,
        hidden: [false; 2],
        hp: unless(player.max_hp, player.hp).or(starts_otherwise.then_some(player.hp)),
        max_hp: unless(printed.map_or(blank.max_hp, |general| general.hp), player.max_hp.max(1)),
        armour: unless(printed.map_or(0, |general| general.armour), player.armour),
        kingdom: Some(player.kingdom)
            .filter(|&kingdom| kingdom != printed.map_or(blank.kingdom, |general| general.kingdom)),
        gender: Some(player.gender).filter(|&gender| gender != printed.map_or(blank.gender, |general| general.gender)),
        role: player.role,
        lord: is_lord,
        dead: !alive,
        chained: player.chained,
        face_down: player.face_down,
        skills: own
            .iter()
            .copied()
            .filter(|skill| printed.is_none_or(|general| !general.skills.contains(skill)))
            .collect(),
        marks: game.marks(seat).collect(),
    };
    let Some(pair) = game.pair(seat) else { return single };
    let ([main, deputy], is_printed) =
        (&pair.halves, |skill| pair.halves.iter().any(|half| half.skills.contains(skill)));
    SeatSetup {
        general: main.general,
        deputy: deputy.general,
        hidden: [main.hidden, deputy.hidden],
        max_hp: unless(pair.dealt_hp, player.max_hp.max(1)),
        kingdom: Some(player.kingdom).filter(|&kingdom| kingdom != pair.kingdom && kingdom != blank.kingdom),
        gender: None,
        skills: own.iter().filter(|skill| !is_printed(skill)).copied().collect(),
        ..single
    }
}
