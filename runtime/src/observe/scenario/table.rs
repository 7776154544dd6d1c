//! Laying out the table that a scenario describes.

use super::Controls;
use crate::Program;
use crate::game::{Coverage, Game, Holding, MAX_CARDS, PhysicalCard, Res, Rng, Setup, Source, Status};
use crate::ids::*;
use crate::program::Post;
use crate::program::script::{GivenMemory, Goal, Probe, Scenario, SeatSetup, Start, UnderDeck};
use crate::trace::Trace;
use crate::value::{Face, List, Value};
use crate::vocabulary::{Base, Period, Zone};

/// Under the listed cards lie blanks, which can be drawn and discarded and nothing else. So a trace does not
/// depend on what decks are loaded.
const BLANKS: usize = 200;

pub(super) fn set<'p>(program: &'p Program, scenario: &Scenario, coverage: bool) -> Game<'p> {
    let coverage = coverage || matches!(scenario.probe, Some(Probe { goal: Goal::Fires(_), .. }));
    let (usual, setup) = (scenario.usual_packs(program), Setup { coverage, ..scenario.setup(program) });
    if scenario.start == Start::Shuffle
        && let Ok(mut game) = Game::shuffled(program, &setup, scenario.seed.unwrap_or(0))
    {
        game.script = Some(Box::default());
        return game;
    }
    let mut game = Game::empty_borrowing(program, &setup, 0, &scenario.borrows);
    if !usual.is_empty() && scenario.pool.is_none() && scenario.packs.is_none() {
        game.fill_pool(&[program.packs_dealt(&usual), vec![scenario.pack]].concat(), &scenario.choices);
    }
    if scenario.secret_seed.is_none() {
        game.rng = scenario.seed.map_or_else(Rng::inert, |seed| Rng::new(seed, 0));
    }
    let resume_at = if let Start::Phase(phase) = scenario.start { Some(phase) } else { None };
    game.script = Some(Box::new(Controls { resume_at, ..Controls::default() }));
    game.board.current = scenario.first;
    if let Some(pool) = &scenario.pool {
        game.pool = game.heap.list(pool.iter().copied().filter(|general| !scenario.choices.banned.contains(general)));
    }
    for (seat, setup) in game.seats().zip(&scenario.seats) {
        seat_player(&mut game, seat, setup);
        let has_entered = setup.hp.is_some() || setup.dead || seat == scenario.first && resume_at.is_some();
        if !has_entered {
            game.hide(seat);
        }
    }
    for card in &scenario.cards {
        let id = game.board.add_card(PhysicalCard {
            owner: card.owner,
            pile: card.pile,
            ..PhysicalCard::new(card.face, card.zone)
        });
        if let (Zone::Equipment, Some(seat)) = (card.zone, card.owner) {
            game.wear(seat, id);
        }
    }
    let mut under = match scenario.under_deck {
        UnderDeck::Blanks => vec![Face::default(); BLANKS],
        UnderDeck::Nothing => Vec::new(),
        UnderDeck::Printed => {
            game.faces_in(if usual.is_empty() { std::slice::from_ref(&scenario.pack) } else { &usual })
        }
    };
    game.rng.shuffle(&mut under);
    for face in under.into_iter().take(MAX_CARDS) {
        game.board.add_card(PhysicalCard::new(face, Zone::Deck));
    }
    if game.board.cards.is_empty() {
        game.board.add_card(PhysicalCard::new(Face::default(), Zone::Outside));
    }
    game.board.deck.reverse();
    give_memories(&mut game, scenario.memories.iter());
    game.coverage = coverage.then(|| Box::new(Coverage::new(program)));
    game
}

fn give_memories<'s>(game: &mut Game, mut memories: impl Iterator<Item = &'s GivenMemory>) {
    if let Err(fault) = memories.try_for_each(|given| give_memory(game, given)) {
        (game.waiting, game.status) = (false, Status::Failed(Box::new(game.explain(fault))));
    }
}

/// A general that someone holds can no longer be dealt.
fn give_memory(game: &mut Game, given: &GivenMemory) -> Res<()> {
    let Some(value) = game.evaluate(given.value, [0; 6])? else { return Ok(()) };
    game.write_variable(given.seat, given.memory, value);
    let ty = game.program.variables[given.memory].ty;
    if ty.base == Base::General {
        let held: Vec<GeneralId> = if ty.list {
            game.heap.iter(List::from_word(value)).collect()
        } else {
            Vec::from_iter(Option::<GeneralId>::from_word(value))
        };
        held.into_iter().for_each(|general| game.withdraw_general(general));
    }
    Ok(())
}

fn seat_player(game: &mut Game, seat: Seat, setup: &SeatSetup) {
    if let Some(role) = setup.role.or(game.program.modes[game.mode].lord.filter(|_| setup.lord)) {
        game.set_role(seat, role);
    }
    if setup.lord {
        game.board.lord = Some(seat);
    }
    match (setup.general, setup.deputy) {
        (Some(main), Some(deputy)) => {
            game.seat_pair(seat, [main, deputy]);
            for post in Post::BOTH.into_iter().filter(|&post| setup.dead || !setup.hidden[post as usize]) {
                // A fault in the mode's rule of joining is the test's failure.
                if let Err(fault) = game.turn_face_up(seat, post) {
                    game.status = Status::Failed(Box::new(game.explain(fault)));
                }
            }
        }
        (Some(general), None) => game.set_general(seat, general),
        (None, _) => {}
    }
    for &skill in &setup.skills {
        game.add_holding(Holding { seat, skill, source: Source::Own });
    }
    for &(mark, count) in &setup.marks {
        game.write_variable(seat, mark, count.into());
    }
    let printed = setup.general.filter(|_| setup.deputy.is_none()).map(|general| &game.program.generals[general]);
    let wounded_at = printed.filter(|general| general.starting_hp < general.hp).map(|general| general.starting_hp);
    let player = &mut game.board.players[seat];
    player.max_hp = setup.max_hp.unwrap_or(player.max_hp.max(setup.hp.unwrap_or(0)));
    player.hp = setup.hp.or(wounded_at.map(|hp| hp.min(player.max_hp))).unwrap_or(player.max_hp);
    player.armour = setup.armour.or(printed.map(|general| general.armour)).unwrap_or(0);
    player.kingdom = setup.kingdom.unwrap_or(player.kingdom);
    player.gender = setup.gender.unwrap_or(player.gender);
    (player.chained, player.face_down) = (setup.chained, setup.face_down);
    if player.hp <= 0 {
        game.board.reprieved = game.board.reprieved.with(seat);
    }
    game.follow_kingdom(seat);
    if setup.dead {
        game.board.alive = game.board.alive.without(seat);
        game.remove_holdings(|holding| holding.seat == seat);
        game.veil_skills(seat);
    }
}

pub(super) fn start(game: &mut Game, scenario: &Scenario) {
    let program = game.program;
    let names = scenario.seats.iter().map(|seat| seat.name.clone()).collect();
    game.trace.get_or_insert_with(|| Box::new(Trace::new(program.packs[scenario.pack].language, names)));
    launch(game, scenario);
}

/// Runs to the first question.
pub(super) fn launch(game: &mut Game, scenario: &Scenario) {
    let mode = &game.program.modes[scenario.mode];
    game.launch(match scenario.start {
        Start::Shuffle | Start::Draft => [mode.draft, mode.deal],
        Start::Deal => [None, mode.deal],
        Start::Turn | Start::Phase(_) => [None, None],
    });
    // Only now is there a phase, a turn or a round for a memory to last for.
    let variables = &game.program.variables;
    give_memories(game, scenario.memories.iter().filter(|given| variables[given.memory].period != Period::Game));
}
