//! `sgs list`. Each thing is described once, as JSON, and the table shows some of those fields.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::Lang;
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::{BAN, CardKind, General, Mode, SkillOrigin};
use sgs_runtime::value::RANKS;
use sgs_runtime::vocabulary::Class;
use sgs_text_rules::TextRules;

use super::{Outcome, text_rules};
use crate::arguments::Listing;
use crate::console::Console;
use crate::project::Project;

/// A field of the JSON, which is also its English heading, and its Chinese heading.
type Column = (&'static str, &'static str);

const PACK: Column = ("pack", "扩展包");
const NAME: Column = ("name", "名字");
const TEXT: Column = ("text", "描述");

pub fn run(project: Project, what: Listing, console: &Console) -> Outcome {
    // Only a text can need the checked tree, which for a bundle means compiling it again.
    let project = if matches!(what, Listing::Skills | Listing::Cards) { project.checked() } else { project };
    let selected = |program: &Program, pack: PackId| program.packs[pack].selected;
    match what {
        Listing::Generals => {
            let program = console.program(&project)?;
            let generals = program.generals.iter().filter(|general| selected(program, general.pack));
            let columns = [
                ("id", "编号"),
                PACK,
                ("key", "武将"),
                ("kingdom", "势力"),
                ("hp", "体力"),
                ("title", "称号"),
                ("skills", "技能"),
            ];
            print(generals.map(|general| GeneralEntry::of(program, general)), &columns, console);
        }
        Listing::Skills => {
            let text_rules = text_rules(&project, console)?;
            let skills = text_rules.program().skills.entries();
            let skills = skills.filter(|(_, skill)| {
                selected(text_rules.program(), skill.pack) && skill.origin == SkillOrigin::General
            });
            print(skills.map(|(id, _)| SkillEntry::of(&text_rules, id)), &[PACK, NAME, TEXT], console);
        }
        Listing::Cards => {
            let text_rules = text_rules(&project, console)?;
            let cards = text_rules.program().names.iter().filter(|card| selected(text_rules.program(), card.pack));
            let columns = [PACK, NAME, ("class", "类别"), ("copies", "张数"), TEXT];
            print(cards.map(|card| CardEntry::of(&text_rules, card)), &columns, console);
        }
        Listing::Deck => {
            print(deck(console.program(&project)?), &[PACK, ("suit", "花色"), ("rank", "点数"), NAME], console)
        }
        Listing::Modes => {
            let program = console.program(&project)?;
            let modes = program.named_modes().map(|(_, mode)| ModeEntry::of(program, mode));
            print(modes, &[NAME, ("players", "人数"), ("packs", "扩展包")], console);
        }
    }
    Ok(())
}

fn print(entries: impl Iterator<Item = impl Serialize>, columns: &[Column], console: &Console) {
    let entries: Vec<Value> = entries.map(|entry| json!(entry)).collect();
    if console.json {
        return console.print_json(&entries);
    }
    let shown = |entry: &Value, field: &str| {
        let is_named =
            |class: &&Class| field == "class" && console.lang == Lang::Zh && entry[field] == class.spelling();
        Class::ALL.iter().find(is_named).map_or_else(|| cell(&entry[field]), |class| class.shown(console.lang))
    };
    let headings = columns.iter().map(|&(en, zh)| console.paint(1, console.lang.pick(en, zh))).collect();
    let rows = entries.iter().map(|entry| columns.iter().map(|(field, _)| shown(entry, field)).collect());
    console.table(&std::iter::once(headings).chain(rows).collect::<Vec<_>>());
}

pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// A general.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct GeneralEntry {
    /// The number on its card, or empty.
    pub id: String,
    pub pack: String,
    /// What its card calls it.
    pub name: String,
    /// What source calls it, which tells 神关羽 from 关羽.
    pub key: String,
    pub title: String,
    pub kingdom: String,
    pub hp: i32,
    /// `male` or `female`.
    pub gender: &'static str,
    pub skills: Vec<String>,
}

impl GeneralEntry {
    pub fn of(program: &Program, general: &General) -> Self {
        Self {
            id: general.id.clone(),
            pack: program.packs[general.pack].name.clone(),
            name: general.name.clone(),
            key: general.key.clone(),
            title: general.title.clone(),
            kingdom: program.symbols[general.kingdom].name.clone(),
            hp: general.hp,
            gender: general.gender.spelling(),
            skills: general.skills.iter().map(|&skill| program.skills[skill].name.clone()).collect(),
        }
    }
}

/// A general's skill.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SkillEntry {
    pub name: String,
    pub pack: String,
    /// Such as 锁定技.
    pub tags: Vec<String>,
    /// As its author wrote it, or else written from its code if that can be done.
    pub text: Option<String>,
}

impl SkillEntry {
    pub fn of(text_rules: &TextRules, id: SkillId) -> Self {
        let program = text_rules.program();
        let skill = &program.skills[id];
        Self {
            name: skill.name.clone(),
            pack: program.packs[skill.pack].name.clone(),
            tags: skill.tags.iter().map(|&tag| program.symbols[tag].name.clone()).collect(),
            text: text_rules.text(id),
        }
    }
}

/// A kind of card.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CardEntry {
    pub name: String,
    pub pack: String,
    /// `basic`, `trick` or `equipment`.
    pub class: Option<&'static str>,
    pub delayed: bool,
    /// Null unless it is equipment.
    pub slot: Option<String>,
    /// A weapon's attack range.
    pub range: Option<i32>,
    /// In all the decks that are loaded.
    pub copies: usize,
    /// As its author wrote it, or else written from its code if that can be done.
    pub text: Option<String>,
}

impl CardEntry {
    pub fn of(text_rules: &TextRules, card: &CardKind) -> Self {
        let program = text_rules.program();
        let printed = program.packs.iter().flat_map(|pack| &pack.deck);
        Self {
            name: card.name.clone(),
            pack: program.packs[card.pack].name.clone(),
            class: card.class.map(|class| class.spelling()),
            delayed: card.delayed,
            slot: card.slot.map(|slot| program.symbols[slot].name.clone()),
            range: card.range,
            copies: printed.filter(|face| std::ptr::eq(&program.names[face.name], card)).count(),
            text: text_rules.text(card.skill),
        }
    }
}

/// A way to play.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModeEntry {
    pub name: String,
    pub pack: String,
    /// Each size of table that can play it.
    pub players: Vec<u8>,
    /// The packs that it is played with when none are named.
    pub packs: Vec<String>,
    pub text: Option<String>,
    pub options: Vec<OptionEntry>,
}

/// What `--option` can set.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct OptionEntry {
    pub name: String,
    /// What it takes: `true|false`, a range such as `1..5`, or `A,B` for names.
    pub values: String,
    #[schemars(extend("type" = ["boolean", "integer", "string"]))]
    pub default: Value,
    /// The sizes of table at which it can be changed, or empty for all.
    pub players: Vec<u8>,
    pub text: Option<String>,
}

impl ModeEntry {
    pub fn of(program: &Program, mode: &Mode) -> Self {
        let options = mode.options.iter().map(|option| OptionEntry {
            name: option.name.clone(),
            values: option.values(),
            default: if option.range.is_some() { option.default.into() } else { (option.default != 0).into() },
            players: option.players.clone(),
            text: option.text.clone(),
        });
        let text = Some("禁用这些武将。".into());
        let ban = OptionEntry { name: BAN.into(), values: "A,B".into(), default: "".into(), players: vec![], text };
        Self {
            name: mode.name.clone(),
            pack: program.packs[mode.pack].name.clone(),
            players: mode.players.clone(),
            packs: mode.packs.clone(),
            text: mode.text.clone(),
            options: options.chain([ban]).collect(),
        }
    }
}

/// One physical card.
#[derive(Debug, Serialize, JsonSchema)]
pub struct DeckEntry {
    pack: String,
    /// ♠, ♥, ♣ or ♦.
    suit: Option<&'static str>,
    /// A, 2 to 10, J, Q or K.
    rank: Option<&'static str>,
    name: String,
}

fn deck(program: &Program) -> impl Iterator<Item = DeckEntry> {
    program.packs.iter().filter(|pack| pack.selected).flat_map(move |pack| {
        pack.deck.iter().map(move |face| DeckEntry {
            pack: pack.name.clone(),
            suit: face.suit.map(|suit| suit.spelling()),
            rank: RANKS.get(usize::from(face.rank)).copied(),
            name: program.names[face.name].name.clone(),
        })
    })
}
