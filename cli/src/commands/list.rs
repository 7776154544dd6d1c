//! `sgs list`. Each thing is described once, as JSON, and the table shows some of those fields.

use serde_json::{Value, json};
use sgs_meaning::Meanings;
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::{BAN, CardKind, General, Mode, SkillOrigin};
use sgs_runtime::value::RANKS;

use super::Outcome;
use crate::arguments::Listing;
use crate::console::Console;

pub fn run(meanings: &Meanings, what: Listing, console: &Console) -> Outcome {
    let program = meanings.program();
    let selected = |pack: PackId| program.packs[pack].selected;
    let (entries, columns): (Vec<Value>, &[&str]) = match what {
        Listing::Generals => (
            program
                .generals
                .iter()
                .filter(|general| selected(general.pack))
                .map(|entry| general(program, entry))
                .collect(),
            &["id", "pack", "key", "kingdom", "hp", "title", "skills"],
        ),
        Listing::Skills => (
            program
                .skills
                .entries()
                .filter(|(_, skill)| selected(skill.pack) && skill.origin == SkillOrigin::General)
                .map(|(id, _)| skill(meanings, id))
                .collect(),
            &["pack", "name", "text"],
        ),
        Listing::Cards => (
            program.names.iter().filter(|card| selected(card.pack)).map(|entry| card(meanings, entry)).collect(),
            &["pack", "name", "class", "copies", "text"],
        ),
        Listing::Deck => (deck(program), &["pack", "suit", "rank", "name"]),
        Listing::Modes => {
            (program.named_modes().map(|(_, entry)| mode(program, entry)).collect(), &["name", "players", "packs"])
        }
    };
    if console.json {
        console.print_json(&entries.into());
    } else {
        console.table(
            &entries
                .iter()
                .map(|entry| columns.iter().map(|&column| cell(&entry[column])).collect())
                .collect::<Vec<_>>(),
        );
    }
    Ok(())
}

pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

pub fn general(program: &Program, general: &General) -> Value {
    json!({
        "id": general.id,
        "pack": program.packs[general.pack].name,
        "name": general.name,
        "key": general.key,
        "title": general.title,
        "kingdom": program.symbols[general.kingdom].name,
        "hp": general.hp,
        "gender": general.gender.spelling(),
        "skills": general.skills.iter().map(|&skill| program.skills[skill].name.as_str()).collect::<Value>(),
    })
}

pub fn skill(meanings: &Meanings, id: SkillId) -> Value {
    let program = meanings.program();
    let skill = &program.skills[id];
    let tags: Value = skill.tags.iter().map(|&tag| program.symbols[tag].name.as_str()).collect();
    json!({ "name": skill.name, "pack": program.packs[skill.pack].name, "tags": tags, "text": meanings.text(id) })
}

pub fn card(meanings: &Meanings, card: &CardKind) -> Value {
    let program = meanings.program();
    let printed = program.packs.iter().flat_map(|pack| &pack.deck);
    json!({
        "name": card.name,
        "pack": program.packs[card.pack].name,
        "class": card.class.map(|class| class.spelling()),
        "delayed": card.delayed,
        "slot": card.slot.map(|slot| &program.symbols[slot].name),
        "range": card.range,
        "copies": printed.filter(|face| std::ptr::eq(&program.names[face.name], card)).count(),
        "text": meanings.text(card.skill),
    })
}

pub fn mode(program: &Program, mode: &Mode) -> Value {
    let options = mode.options.iter().map(|option| {
        let default = if option.range.is_some() { json!(option.default) } else { json!(option.default != 0) };
        json!({ "name": option.name, "values": option.values(), "default": default, "players": option.players, "text": option.text })
    });
    let ban = json!({ "name": BAN, "values": "A,B", "default": "", "players": [], "text": "禁用这些武将。" });
    let options: Value = options.chain([ban]).collect();
    json!({ "name": mode.name, "pack": program.packs[mode.pack].name, "players": mode.players, "packs": mode.packs, "text": mode.text, "options": options })
}

fn deck(program: &Program) -> Vec<Value> {
    let cards = program
        .packs
        .iter()
        .filter(|pack| pack.selected)
        .flat_map(|pack| pack.deck.iter().map(move |face| (pack, face)));
    let row = |(pack, face): (&sgs_runtime::program::Pack, &sgs_runtime::value::Face)| {
        let (suit, rank) = (face.suit.map(|suit| suit.spelling()), RANKS.get(usize::from(face.rank)));
        json!({ "pack": pack.name, "suit": suit, "rank": rank, "name": program.names[face.name].name })
    };
    cards.map(row).collect()
}
