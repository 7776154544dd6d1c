//! Starting a game, and opening one from its file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, refusal, text};
use sgs_runtime::replay::Replay;
use sgs_runtime::{Game, Program};
use sgs_table::protocol::number;
use sgs_table::{Glossary, Plan, SavedGame, TableOptions, Wish};

use super::game::{GameMoment, Part, Position, ShownGame};
use super::taking::FILE_NAME;
use crate::bytes::Bytes;
use crate::{Answered, Studio};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    mode: String,
    players: u32,
    /// Empty for the mode's own and the author's.
    packs: Vec<String>,
    /// Each is `NAME=VALUE`.
    options: Vec<String>,
    /// The author's seat.
    wish: Wish,
    /// Whether a bot plays that seat too.
    watch: bool,
    bot: String,
    seed: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct StartedGame {
    /// The game before its first answer, with its packs.
    file: Bytes,
    glossary: Glossary,
    moment: GameMoment,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameToOpen {
    /// What messages call the file.
    name: String,
    file: Bytes,
    /// Without one, the game is reviewed from its first turn.
    position: Option<Position>,
}

#[derive(Serialize, JsonSchema)]
pub struct OpenedGame {
    glossary: Glossary,
    moment: GameMoment,
    /// Why only its first part can be shown.
    divergence: Option<String>,
}

pub fn start(studio: &mut Studio, new: NewGame) -> Answered<StartedGame> {
    let stage = studio.stage()?;
    let table = TableOptions { mode: new.mode, players: Some(new.players), packs: new.packs, options: new.options };
    let mut wish = new.wish;
    if wish.role.is_none() {
        wish.seat = wish.seat.or_else(|| seat_by_lot(stage.program(), &table, new.seed));
    }
    let plan = Plan::new(stage.program(), &table, &[wish], &[new.bot], new.seed.into())?;
    let seat = plan.people.first().copied().map_or(1, number);
    let file = Bytes(sgs_table::save(FILE_NAME, stage.project(), &plan.replay)?);
    let part = if new.watch { Part::Watching } else { Part::Playing };
    let shown = ShownGame::new(stage, plan.replay.clone(), plan.replay, (part, seat, new.watch), studio.lang)?;
    let shown = studio.tables.shown.insert(shown);
    Ok(StartedGame { file, glossary: shown.glossary(), moment: shown.moment(0) })
}

/// The first seat would always have the same role. Absent in a mode without generals.
fn seat_by_lot(program: &Program, table: &TableOptions, seed: u32) -> Option<u32> {
    let setup = table.setup(program).ok()?;
    let roster = sgs_table::setup::roster_with_generals(program, &setup).ok()?;
    let game = Game::new(program, &setup, seed.into()).ok()?;
    let open: Vec<_> = game.seats().filter(|&seat| roster.is_open(game.sitter(seat).role)).collect();
    Some(number(open[(seed as usize).checked_rem(open.len())?]))
}

pub fn open(studio: &mut Studio, GameToOpen { name, file, position }: GameToOpen) -> Fallible<OpenedGame> {
    let saved = SavedGame::read(&name, &file.0)?;
    let stage = saved.stage()?;
    let (recorded, divergence) = saved.restore(stage.program())?;
    let (so_far, stance) = match position {
        Some(Position { answers, part, seat, open }) => {
            (answered(stage.program(), &recorded, &answers)?, (part, seat, open))
        }
        None => {
            let seat = Plan::people_of(&recorded).first().copied().map_or(1, number);
            (drafted(stage.program(), &recorded), (Part::Reviewing, seat, true))
        }
    };
    let shown = studio.tables.shown.insert(ShownGame::new(stage, recorded, so_far, stance, studio.lang)?);
    let divergence = divergence.map(|divergence| divergence.message.get(studio.lang).into());
    Ok(OpenedGame { glossary: shown.glossary(), moment: shown.moment(0), divergence })
}

/// The same table, with these answers from its start.
fn answered(program: &Program, recorded: &Replay, positions: &[usize]) -> Fallible<Replay> {
    let answers = Game::new(program, &recorded.setup, recorded.seed).ok().and_then(|mut game| {
        let give = |&position: &usize| {
            let answer = *game.question()?.answers.get(position)?;
            game.answer(answer).ok().map(|()| answer)
        };
        positions.iter().map(give).collect::<Option<Vec<_>>>()
    });
    answers.map(|answers| Replay { answers, ..recorded.clone() }).ok_or_else(|| {
        refusal(
            "replay::diverged",
            text!("the last game no longer goes as it did", "上一局已无法照原样继续"),
            text!("Start a new one.", "请重新开一局。"),
        )
    })
}

/// As far as the first turn, before which there is little to see.
fn drafted(program: &Program, recorded: &Replay) -> Replay {
    let mut answers = Vec::new();
    recorded.follow(program, None, |game, answer| answers.extend((game.turns() == 0).then_some(answer)));
    // A mode need not have turns.
    if answers.len() == recorded.answers.len() {
        answers.clear();
    }
    Replay { answers, ..recorded.clone() }
}
