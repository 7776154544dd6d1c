//! A table to start from, and how a table looks before anything happens.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{refusal, text};
use sgs_dsl::Tests;
use sgs_dsl::ast::{Definition, Setting, SettingValue};
use sgs_explore::Subject;
use sgs_explore::by_hand::Needs;
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::Hook;
use sgs_runtime::program::script::{CardSetup, Scenario, SeatSetup, Start};
use sgs_runtime::scenario::{self, Recorder};
use sgs_runtime::trace::Names;
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Class, Phase, Query, Zone};
use sgs_table::Glossary;
use sgs_table::protocol::View;

use super::finding::{AnyScenario, file_of, home};
use super::table::{Keys, TrialTable, UnderTrialDeck};
use super::trial::{openly, seat_names};
use crate::{Answered, Studio};

const SEATS: usize = 3;
/// Of the cards that its skills mention, the general is given no more than this.
const MAX_MENTIONED: usize = 3;

#[derive(Deserialize, JsonSchema)]
pub struct StartingGeneral {
    /// One of the author's. The first, if there is no such.
    general: Option<String>,
}

/// The general has a wound to heal, the commonest cards and those that its skills mention, and two others to meet.
pub fn for_general(studio: &mut Studio, request: StartingGeneral) -> Answered<TrialTable> {
    let stage = studio.stage()?;
    let keys = Keys { program: stage.program(), home: home(&stage)? };
    let (program, subjects) = (keys.program, Subject::all(keys.program, |pack| pack == keys.home));
    let own = || program.generals.entries().filter(|(_, general)| general.pack == keys.home);
    let general = own().find(|(_, general)| Some(&general.key) == request.general.as_ref()).or(own().next());
    let mut seats = Vec::from_iter((0..SEATS).map(|seat| SeatSetup::plain(Seat::from_index(seat))));
    let skills = match general {
        Some((id, general)) => {
            (seats[0].general, seats[0].hp) = (Some(id), Some((general.hp - 1).clamp(1, general.starting_hp.max(1))));
            seats[0].lord = general.skills.iter().any(|&skill| program.skills[skill].lord_only);
            seats[1].kingdom = Some(general.kingdom).filter(|&kingdom| kingdom != SymbolId(0));
            general.skills.clone()
        }
        None => {
            seats[0].skills.extend(subjects.iter().find(|subject| subject.is_a_skill()).map(|subject| subject.held));
            seats[0].skills.clone()
        }
    };
    // At a table of three, everyone is within reach.
    let minds_distance = |&clause: &ClauseId| {
        matches!(program.clauses[clause].hook, Hook::Query(Query::Distance | Query::InRange | Query::AttackRange))
    };
    if skills.iter().flat_map(|&skill| &program.skills[skill].clauses).any(minds_distance) {
        seats.push(SeatSetup::plain(Seat::from_index(SEATS)));
    }
    let seated = subjects.iter().filter(|subject| skills.contains(&subject.held));
    let needs = Vec::from_iter(seated.map(|subject| Needs::of(program, subject)));
    let is_early = |start: &Start| needs.iter().any(|needs| needs.starts.contains(start));
    let start = Start::all().take_while(|&start| start != Start::Phase(Phase::Play)).find(is_early);
    let cards = hands(keys, needs.iter().flat_map(|needs| needs.cards.iter().copied()).collect());
    let test = Scenario { seats, cards, start: start.unwrap_or_default(), ..Scenario::default() };
    Ok(TrialTable { under: UnderTrialDeck::Cards, ..TrialTable::of(keys, &test) })
}

fn hands(keys: Keys, mentioned: BTreeSet<NameId>) -> Vec<CardSetup> {
    let (program, deck) = (keys.program, keys.deck());
    let commonest = |class: Class| {
        let is_such = |name: &NameId| program.names[*name].class == Some(class);
        let mut names = Vec::from_iter(BTreeSet::from_iter(deck.iter().map(|face| face.name).filter(is_such)));
        names.sort_by_key(|&name| Reverse(deck.iter().filter(|face| face.name == name).count()));
        names
    };
    let basic = commonest(Class::Basic);
    let mut own = Vec::from_iter(basic.iter().take(3).copied());
    own.extend(mentioned.into_iter().filter(|name| !basic.iter().take(3).any(|it| it == name)).take(MAX_MENTIONED));
    for class in [Class::Trick, Class::Equipment] {
        if own.iter().all(|&name| program.names[name].class != Some(class)) {
            own.extend(commonest(class).first());
        }
    }
    let others = (1..SEATS).flat_map(|seat| basic.iter().take(2).map(move |&name| (seat, name)));
    let mut cards: Vec<CardSetup> = Vec::new();
    for (seat, name) in own.into_iter().map(|name| (0, name)).chain(others) {
        // Skills often mind suits, so a hand has as many as it can.
        let owner = Some(Seat::from_index(seat));
        let staleness = |face: &Face| {
            let has_suit = cards.iter().any(|card| card.owner == owner && card.face.suit == face.suit);
            (cards.iter().any(|card| card.face == *face), has_suit)
        };
        let face = deck.iter().copied().filter(|face| face.name == name).min_by_key(staleness);
        cards.extend(face.map(|face| CardSetup { face, zone: Zone::Hand, owner, pile: SymbolId(0) }));
    }
    cards
}

pub fn of_scenario(studio: &mut Studio, scenario: AnyScenario) -> Answered<TrialTable> {
    let home = home(&*studio.stage()?)?;
    scenario.with(studio, |_, program, test| {
        if test.start == Start::Shuffle {
            return Err(refusal(
                "test::setup",
                text!("this test starts at the shuffle, so it has no table", "这个测试从洗牌开始，没有摆好的牌桌"),
                text!("Start from another.", "请从别的测试开始。"),
            )
            .into());
        }
        let mut table = TrialTable::of(Keys { program, home }, test);
        let is_unclickable = |line: &&str| ["option ", "generals ", "seed "].iter().any(|word| line.starts_with(word));
        let written = scenario::source(program, test, &Default::default());
        table.lines = written.lines().map(str::trim).filter(is_unclickable).map(String::from).collect();
        table.seats.iter_mut().zip(memories(program, test)).for_each(|(seat, lines)| seat.lines = lines);
        // A test with a seed would shuffle the cards that were laid under its own.
        if table.under == UnderTrialDeck::Blanks && test.seed.is_none() {
            table.under = UnderTrialDeck::Cards;
        }
        Ok(table)
    })
}

/// Those of each seat, as they are written. Their values are code, which bytecode does not give back.
fn memories(program: &Program, test: &Scenario) -> Vec<Vec<String>> {
    let file = file_of(program, test);
    let memory = |setting: &Setting| match &setting.value {
        SettingValue::Memory(_, value) => Some(file.slice(setting.key.span.to(value.span)).to_string()),
        _ => None,
    };
    let of_seats = |definition: &Definition| match definition {
        Definition::Test(written) if written.name.span == test.span => Some(Vec::from_iter(
            written.seats.iter().map(|seat| Vec::from_iter(seat.settings.iter().filter_map(memory))),
        )),
        _ => None,
    };
    let parsed = sgs_dsl::parse(test.span.file, &file.text, Tests::Keep);
    parsed.definitions.iter().find_map(of_seats).unwrap_or_default()
}

/// It has one seat too many. That is whose turn it is, so that nothing happens to the others.
pub fn lay(studio: &mut Studio, table: TrialTable) -> Answered<View> {
    let stage = studio.stage()?;
    let program = stage.program();
    let mut test = table.scenario(Keys { program, home: home(&stage)? })?;
    test.seats.truncate(MAX_SEATS - 1);
    for seat in test.seats.iter_mut().filter(|seat| seat.deputy.is_none()) {
        // Without its HP, one with a 隐匿技 would show as nobody.
        let hiding = seat.general.map(|id| &program.generals[id]);
        let hiding = hiding.filter(|general| general.skills.iter().any(|&skill| program.skills[skill].hides));
        seat.hp = seat.hp.or(hiding.map(|general| general.starting_hp.min(seat.max_hp.unwrap_or(general.hp))));
    }
    (test.mode, test.start, test.first) = (ModeId(0), Start::default(), Seat::from_index(test.seats.len()));
    test.seats.push(SeatSetup::plain(test.first));
    let (game, seats) = (Recorder::new(program, &test, false).into_game(), seat_names(&test));
    Ok(openly(Names { game: &game, seats: &seats, lang: studio.lang }).view())
}

/// It depends only on the generals, of all that is on the table.
pub fn glossary(studio: &mut Studio, table: TrialTable) -> Answered<Glossary> {
    let stage = studio.stage()?;
    let (program, home) = (stage.program(), home(&stage)?);
    let seats = table.scenario(Keys { program, home }).map(|test| test.seats).unwrap_or_default();
    let seated = Vec::from_iter(seats.iter().flat_map(|seat| seat.general.into_iter().chain(seat.deputy)));
    let bare = Scenario { pack: home, seats: vec![SeatSetup::plain(Seat(0))], ..Scenario::default() };
    let game = Recorder::new(program, &bare, false).into_game();
    Ok(Glossary::of_all(stage.project(), Names { game: &game, seats: &[], lang: studio.lang }, &seated))
}
