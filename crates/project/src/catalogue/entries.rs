//! Each kind of thing that a pack defines, described once.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use sgs_diagnostic::{Text, text};
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::{BAN, CardKind, General, Mode, SkillOrigin};
use sgs_runtime::value::RANKS;
use sgs_text_rules::TextRules;

pub fn generals(program: &Program) -> impl Iterator<Item = GeneralEntry> {
    let generals = program.generals.iter().filter(|general| program.packs[general.pack].selected);
    generals.map(|general| GeneralEntry::of(program, general))
}

pub fn skills(text_rules: &TextRules) -> impl Iterator<Item = SkillEntry> {
    let program = text_rules.program();
    let skills = program
        .skills
        .entries()
        .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin == SkillOrigin::General);
    skills.map(|(id, _)| SkillEntry::of(text_rules, id))
}

pub fn cards(text_rules: &TextRules) -> impl Iterator<Item = CardEntry> {
    let program = text_rules.program();
    program.names.iter().filter(|card| program.packs[card.pack].selected).map(|card| CardEntry::of(text_rules, card))
}

pub fn modes(program: &Program) -> impl Iterator<Item = ModeEntry> {
    program.named_modes().map(|(_, mode)| ModeEntry::of(program, mode))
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
    /// The first, if it has several.
    pub kingdom: String,
    /// All that its player can pick from.
    pub kingdoms: Vec<String>,
    /// The maximum.
    pub hp: i32,
    pub starting_hp: i32,
    /// What it starts with.
    pub armour: i32,
    /// Whether it starts hidden, by a 隐匿技.
    pub hidden: bool,
    /// Who designed it, or empty.
    pub designer: String,
    /// Who drew it, or empty.
    pub artist: String,
    /// `male` or `female`.
    pub gender: &'static str,
    pub skills: Vec<String>,
    /// Those that it names for 珠联璧合.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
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
            kingdoms: general.kingdoms().map(|kingdom| program.symbols[kingdom].name.clone()).collect(),
            hp: general.hp,
            starting_hp: general.starting_hp,
            armour: general.armour,
            hidden: general.skills.iter().any(|&skill| program.skills[skill].hides),
            designer: general.designer.clone(),
            artist: general.artist.clone(),
            gender: general.gender.spelling(),
            companions: general.companions.iter().map(|&other| program.generals[other].key.clone()).collect(),
            skills: general.skills.iter().map(|&skill| program.skills[skill].name.clone()).collect(),
        }
    }

    /// `4`, or `3/4` for one that starts wounded.
    pub fn printed_hp(&self) -> String {
        if self.starting_hp == self.hp { self.hp.to_string() } else { format!("{}/{}", self.starting_hp, self.hp) }
    }

    /// Its kingdoms, HP and gender, and whatever else it starts with or credits.
    pub fn summary(&self) -> Text {
        let Self { armour, designer, artist, gender, .. } = self;
        let (kingdoms, hp, sex) =
            (self.kingdoms.join("/"), self.printed_hp(), if *gender == "male" { "男" } else { "女" });
        let parts = [
            Some(text!("{kingdoms}, {hp} HP", "{kingdoms}，{hp} 体力")),
            (*armour > 0).then(|| text!("{armour} armour", "{armour} 护甲")),
            Some(text!("{gender}", "{sex}")),
            self.hidden.then(|| text!("starts hidden", "隐匿")),
            (!self.companions.is_empty()).then(|| {
                let others = Text::build(|lang| lang.join(&self.companions));
                text!("companion of {others}", "与{others}珠联璧合"; others)
            }),
            (!designer.is_empty()).then(|| text!("designed by {designer}", "设计：{designer}")),
            (!artist.is_empty()).then(|| text!("drawn by {artist}", "画师：{artist}")),
        ];
        Text::build(|lang| {
            parts.iter().flatten().map(|part| part.get(lang)).collect::<Vec<_>>().join(lang.pick(", ", "，"))
        })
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
    /// In all the decks that are loaded, but for that of another pack which is a game to itself.
    pub copies: usize,
    /// As its author wrote it, or else written from its code if that can be done.
    pub text: Option<String>,
}

impl CardEntry {
    pub fn of(text_rules: &TextRules, card: &CardKind) -> Self {
        let program = text_rules.program();
        let packs = program.packs.entries().filter(|&(id, _)| id == card.pack || !program.is_own_game(id));
        let printed = packs.flat_map(|(_, pack)| &pack.deck);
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

pub fn deck(program: &Program) -> impl Iterator<Item = DeckEntry> {
    program.packs.iter().filter(|pack| pack.selected).flat_map(move |pack| {
        pack.deck.iter().map(move |face| DeckEntry {
            pack: pack.name.clone(),
            suit: face.suit.map(|suit| suit.spelling()),
            rank: RANKS.get(usize::from(face.rank)).copied(),
            name: program.names[face.name].name.clone(),
        })
    })
}
