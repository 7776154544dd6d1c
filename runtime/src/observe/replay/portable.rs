//! Questions, answers and tables in words that do not depend on how the packs were compiled.
//!
//! These words are a stored format. Changing one needs a new version of the file.

use std::collections::BTreeMap;

use crate::Program;
use crate::game::{Answer, Game, Prompt, Status};
use crate::ids::*;
use crate::value::{Face, RANKS, Word};
use crate::vocabulary::{Base, Suit};

/// Who is asked what sort of thing, or how the game ended.
pub(crate) fn question(game: &Game) -> String {
    let Some(question) = game.question() else {
        return match game.status() {
            Status::Over(outcome) => {
                let side = outcome.side.map_or("nobody", |side| &game.program.symbols[side].name);
                format!("game won by {side}")
            }
            Status::Playing | Status::Failed(_) => "game stopped by an error".into(),
        };
    };
    let what = match question.prompt {
        Prompt::Act => "act".into(),
        Prompt::Card { to_use: true, .. } => "use a card".into(),
        Prompt::Card { to_use: false, .. } => "play a card".into(),
        Prompt::Trigger => "invoke a skill".into(),
        Prompt::Target { .. } => "choose a target".into(),
        Prompt::Name { .. } => "name a player".into(),
        Prompt::Pick(kind) => format!("pick a {}", kind.names().0),
        Prompt::Menu(_) => "choose an option".into(),
    };
    format!("{} to {what}", seat(Some(question.seat)))
}

/// Each legal answer, in order. Those that would read the same are numbered.
pub(crate) fn answers(game: &Game) -> Vec<String> {
    let Some(question) = game.question() else { return Vec::new() };
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    let numbered = |&one: &Answer| {
        let words = answer(game, question.prompt, one);
        match *seen.entry(words.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => words,
            nth => format!("{words} ({nth})"),
        }
    };
    question.answers.iter().map(numbered).collect()
}

fn answer(game: &Game, prompt: Prompt, answer: Answer) -> String {
    let program = game.program;
    let skill = |clause: ClauseId, owner| {
        let clause = &program.clauses[clause];
        format!("{} of {}", program.skills[clause.borrowed.unwrap_or(clause.skill)].name, seat(owner))
    };
    match (answer, prompt) {
        (Answer::Pass, _) => "pass".into(),
        (Answer::Done, _) => "done".into(),
        (Answer::Recast, _) => "recast".into(),
        (Answer::Card(id), _) => format!("card {}", face(program, game.board.cards[id].printed)),
        (Answer::Unseen { owner, zone }, _) => format!("unseen in {} of {}", zone.spelling(), seat(owner)),
        (Answer::Seat(chosen), _) => seat(Some(chosen)),
        (Answer::Skill { clause, owner }, _) => format!("skill {}", skill(clause, owner)),
        (Answer::Convert { clause, owner, name }, _) => {
            format!("convert to {} by {}", program.names[name].name, skill(clause, owner))
        }
        (Answer::Option(option), Prompt::Menu(menu)) => {
            format!("option {}", program.menus[menu as usize].labels[usize::from(option)])
        }
        (Answer::Value(word), Prompt::Pick(kind)) => format!("value {}", value(game, kind, word)),
        (Answer::Option(_) | Answer::Value(_), _) => String::new(),
    }
}

/// A picked value, as source spells it. An event has no name, so only its position tells it from another.
pub(crate) fn value(game: &Game, kind: Base, word: Word) -> String {
    match kind {
        Base::Int => word.to_string(),
        Base::Bool => (word != 0).to_string(),
        _ => game.program.spelling(kind, word).unwrap_or(kind.names().0).into(),
    }
}

/// A checksum of every player's HP, state and cards.
pub(crate) fn table(game: &Game) -> u32 {
    let (board, mut hasher) = (&game.board, crc32fast::Hasher::new());
    for (seat, player) in board.players.entries() {
        hasher.update(&[board.is_alive(seat), player.face_down, player.chained].map(u8::from));
        for number in [player.hp, player.max_hp, player.armour] {
            hasher.update(&number.to_le_bytes());
        }
        let piled: Vec<CardId> = board.piled_on(seat).collect();
        for cards in [&player.hand[..], &player.equipment, &player.judgement, &piled] {
            let shown = |&id: &CardId| face(game.program, Face { name: game.zone_name(id), ..board.cards[id].printed });
            let mut faces: Vec<String> = cards.iter().map(shown).collect();
            faces.sort();
            hasher.update((faces.concat() + ";").as_bytes());
        }
    }
    hasher.finalize()
}

fn seat(seat: Option<Seat>) -> String {
    seat.map_or("nobody".into(), |seat| format!("seat {}", seat.index() + 1))
}

fn face(program: &Program, face: Face) -> String {
    let rank = RANKS.get(usize::from(face.rank)).unwrap_or(&"");
    format!("{}[{}{rank}]", program.names[face.name].name, face.suit.map_or("", Suit::spelling))
}
