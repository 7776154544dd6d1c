//! What is made of a stored game: its glossary, and once it is over its replay and a scenario for each flag.

use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, text};
use sgs_project::files::MemoryFiles;
use sgs_runtime::replay::Replay;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program, Setup, Status};
use sgs_table::cutting::CutRequest;
use sgs_table::{Glossary, Plan, SavedGame, Stage, setup};

use crate::Settings;
use crate::game::step;
use crate::records::{Archive, FlaggedScenario, GameRecord, Made, Moves};

const REPLAY: &str = "game.sgsr";

/// It is made from another seed, and so holds nothing of any game.
pub fn glossary(stage: &Stage, settings: &Settings) -> Fallible<Glossary> {
    let setup = settings.setup(stage.program())?;
    let game = start(stage.program(), &setup, Some(Trace::by_general(settings.lang())))?;
    Ok(Glossary::of(stage.project(), &game, &setup))
}

/// With the name and the bytes of each file. No path of the host's is in any of them.
pub fn archive(stage: &Stage, record: &GameRecord, moves: &Moves) -> (Archive, Vec<(String, Vec<u8>)>) {
    let mut archive = Archive { game: record.number, replay: Made::File(REPLAY.into()), scenarios: Vec::new() };
    let saved = replay_of(stage.program(), record, moves)
        .and_then(|(replay, failed)| Ok((sgs_table::save(REPLAY, stage.project(), &replay)?, replay, failed)));
    let (bytes, replay, has_failed) = match saved {
        Ok(saved) => saved,
        Err(refusal) => return (Archive { replay: failed(&refusal), ..archive }, Vec::new()),
    };
    let mut moments: Vec<_> =
        record.flags.iter().map(|it| (Some(it.name.clone()), it.note.clone(), it.answers)).collect();
    moments.extend(has_failed.then_some((None, String::new(), replay.answers.len())));
    let mut files = Vec::new();
    if !moments.is_empty() {
        let reopened = SavedGame::read(REPLAY, &bytes).and_then(|saved| saved.resume());
        let mut folder = MemoryFiles::default();
        folder.insert(REPLAY, bytes.clone());
        for ((by, note, answers), number) in moments.into_iter().zip(1..) {
            let name = if by.is_some() { format!("flag-{number}.sgs") } else { "error.sgs".into() };
            let question = answers.min(replay.answers.len()) + 1;
            let request =
                CutRequest { question, output: name.as_ref(), from_seed: false, replay: Some(Path::new(REPLAY)) };
            let lang = record.settings.lang();
            let cut = reopened.clone().and_then(|(stage, replay)| request.carry_out(&folder, &stage, &replay, lang));
            let scenario = cut.as_ref().map_or_else(failed, |_| Made::File(name.clone()));
            let heading = by.as_ref().map(|by| text!("// Flagged by {by}: {note}\n", "// {by}标记：{note}\n"));
            let heading = heading.as_ref().map_or("", |heading| heading.get(lang));
            files.extend(cut.ok().map(|(_, file)| (name, [heading.as_bytes(), &file.bytes].concat())));
            archive.scenarios.push(FlaggedScenario { by, note, scenario });
        }
    }
    files.push((REPLAY.into(), bytes));
    (archive, files)
}

/// As far as the game goes as it did, and whether a fault in a pack ended it.
fn replay_of(program: &Program, record: &GameRecord, moves: &Moves) -> Fallible<(Replay, bool)> {
    let setup = Setup { secret_seed: Some(record.seed), ..record.settings.setup(program)? };
    let (mut game, mut replay) = (start(program, &setup, None)?, Replay::new(setup, record.bots_seed));
    for words in &moves.answers {
        let position = game.stored_answers().iter().position(|offered| offered == words);
        let Some(answer) = game.question().zip(position).map(|(asked, position)| asked.answers[position]) else {
            break;
        };
        step(&mut game, answer);
        replay.answers.push(answer);
    }
    let people: Vec<u32> = (1..).zip(&record.players).filter(|(_, it)| it.is_some()).map(|(seat, _)| seat).collect();
    Ok((Plan::resumed(program, replay, Some(&people), &[])?.replay, matches!(game.status(), Status::Failed(_))))
}

fn start<'p>(program: &'p Program, setup: &Setup, trace: Option<Trace>) -> Fallible<Game<'p>> {
    Game::with_trace(program, setup, 0, trace).map_err(|error| setup::explain(error, &program.modes[setup.mode]))
}

fn failed(refusal: &Refusal) -> Made {
    Made::Failed(refusal.message.clone().into())
}
