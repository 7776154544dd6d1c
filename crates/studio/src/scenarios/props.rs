//! All that can be put on a table.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::Lang;
use sgs_explore::Subject;
use sgs_explore::by_hand::Needs;
use sgs_runtime::ids::*;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::program::script::{CardPattern, Scenario, SeatSetup, Start};
use sgs_runtime::value::RANKS;
use sgs_runtime::vocabulary::{Base, Gender, Suit};

use super::finding::home;
use super::table::{Keys, TrialCard, TrialSeat, TrialTable};
use crate::jobs::Nothing;
use crate::{Answered, Studio};

#[derive(Serialize, JsonSchema)]
pub struct TrialProps {
    generals: Vec<GeneralProp>,
    skills: Vec<SkillProp>,
    cards: Vec<CardProp>,
    marks: Vec<KeptProp>,
    piles: Vec<KeptProp>,
    kingdoms: Vec<NamedProp>,
    genders: Vec<NamedProp>,
    roles: Vec<NamedProp>,
    /// The keys of the roles that have lord skills.
    lords: Vec<String>,
    modes: Vec<ModeProp>,
    starts: Vec<NamedProp>,
    suits: Vec<&'static str>,
    ranks: Vec<&'static str>,
    seat_names: Vec<String>,
    plain_seat: TrialSeat,
    /// The names of the author's skills, cards and modes.
    subjects: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct NamedProp {
    key: String,
    name: String,
}

#[derive(Serialize, JsonSchema)]
struct GeneralProp {
    key: String,
    name: String,
    /// Null for the author's.
    pack: Option<String>,
    kingdom: String,
    hp: String,
    skills: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct SkillProp {
    key: String,
    name: String,
    pack: Option<String>,
    text: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct CardProp {
    key: String,
    name: String,
    text: Option<String>,
    /// Such as 基本牌, or the slot of a piece of equipment.
    group: String,
    /// A seat wears one card to a slot.
    slot: Option<String>,
    /// A judgement zone holds one of each such card.
    delayed: bool,
    /// Whether the author's pack has it, or depends on one that does.
    usual: bool,
    copies: Vec<TrialCard>,
}

/// A mark or a pile.
#[derive(Serialize, JsonSchema)]
struct KeptProp {
    key: String,
    name: String,
    /// Those that mention it.
    skills: Vec<String>,
    /// Whether something of the author's does that no general has, such as a card or a skill that is gained.
    own: bool,
}

#[derive(Serialize, JsonSchema)]
struct ModeProp {
    key: String,
    name: String,
    text: Option<String>,
    players: Vec<u8>,
    paired: bool,
}

pub fn props(studio: &mut Studio, _: Nothing) -> Answered<TrialProps> {
    let (stage, lang) = (studio.stage()?, studio.lang);
    let keys = Keys { program: stage.program(), home: home(&stage)? };
    let (program, subjects) = (keys.program, Subject::all(keys.program, |_| true));
    let (marks, piles) = marks_and_piles(keys, &subjects);
    let pack_of = |pack: PackId| (pack != keys.home).then(|| program.packs[pack].name.clone());
    let general = |id: GeneralId| {
        let general = &program.generals[id];
        GeneralProp {
            key: keys.general(id),
            name: general.key.clone(),
            pack: pack_of(general.pack),
            kingdom: program.symbols[general.kingdom].name.clone(),
            hp: general.printed_hp(),
            skills: general.skills.iter().map(|&skill| keys.skill(skill)).collect(),
        }
    };
    let skill = |id: SkillId| {
        let skill = &program.skills[id];
        let can_be_given = skill.origin == SkillOrigin::General && skill.replaces.is_none() && skill.pack != PackId(0);
        can_be_given.then(|| SkillProp {
            key: keys.skill(id),
            name: skill.name.clone(),
            pack: pack_of(skill.pack),
            text: skill.text.clone(),
        })
    };
    let symbols = |kind: Base| {
        let alike = program.symbols.entries().skip(1).filter(|(_, symbol)| symbol.kind == kind);
        Vec::from_iter(alike.map(|(id, symbol)| NamedProp { key: keys.symbol(id), name: symbol.name.clone() }))
    };
    let modes = program.named_modes().map(|(id, mode)| ModeProp {
        key: keys.mode(id),
        name: mode.name.clone(),
        text: mode.text.clone(),
        players: mode.players.clone(),
        paired: mode.paired,
    });
    let gender = |gender: &Gender| NamedProp { key: gender.spelling().into(), name: gender.shown(lang) };
    let plain = Scenario { seats: vec![SeatSetup::plain(Seat(0))], ..Scenario::default() };
    let mut seen = BTreeSet::new();
    let own = subjects.iter().filter(|subject| program.packs[subject.pack].selected && seen.insert(&subject.name));
    Ok(TrialProps {
        generals: program.generals.ids().filter(|&id| program.generals[id].pack != PackId(0)).map(general).collect(),
        skills: program.skills.ids().filter_map(skill).collect(),
        cards: program.names.ids().map(|id| card(keys, id, lang)).collect(),
        marks,
        piles,
        kingdoms: symbols(Base::Kingdom),
        genders: Gender::ALL.iter().map(gender).collect(),
        roles: symbols(Base::Role),
        lords: program.modes.iter().filter_map(|mode| mode.lord).map(|role| keys.symbol(role)).collect(),
        modes: modes.collect(),
        starts: Start::all().filter_map(|start| start_prop(start, lang)).collect(),
        suits: Suit::ALL.iter().map(|suit| suit.spelling()).collect(),
        ranks: RANKS[1..].to_vec(),
        seat_names: (0..MAX_SEATS).map(|seat| SeatSetup::plain(Seat::from_index(seat)).name).collect(),
        plain_seat: TrialTable::of(keys, &plain).seats.remove(0),
        subjects: own.map(|subject| subject.name.clone()).collect(),
    })
}

fn card(keys: Keys, id: NameId, lang: Lang) -> CardProp {
    let (program, kind) = (keys.program, &keys.program.names[id]);
    let slot = kind.slot.map(|slot| program.symbols[slot].name.clone());
    let printed = program.packs.iter().flat_map(|pack| &pack.deck).filter(|face| face.name == id);
    let mut seen = BTreeSet::new();
    let mut copies = Vec::from_iter(printed.copied().filter(|face| seen.insert((face.suit, face.rank))));
    if copies.is_empty() {
        copies.push(CardPattern::named(id).face_among(program, &[]));
    }
    CardProp {
        key: keys.name(id),
        name: if id == NameId(0) { lang.pick("blank", "白板").into() } else { kind.name.clone() },
        text: kind.text.clone(),
        group: slot.clone().or(kind.class.map(|class| class.shown(lang))).unwrap_or(lang.pick("other", "其他").into()),
        slot,
        delayed: kind.delayed,
        usual: keys.sees(kind.pack),
        copies: copies.into_iter().map(|face| keys.card(face)).collect(),
    }
}

fn marks_and_piles(keys: Keys, subjects: &[Subject]) -> (Vec<KeptProp>, Vec<KeptProp>) {
    let (program, mut marks, mut piles) = (keys.program, BTreeMap::new(), BTreeMap::new());
    for subject in subjects {
        let needs = Needs::of(program, subject);
        let note = |all: &mut BTreeMap<String, KeptProp>, key: String, name: &str| {
            let new = KeptProp { key: key.clone(), name: name.into(), skills: Vec::new(), own: false };
            let prop = all.entry(key).or_insert(new);
            prop.skills.push(keys.skill(subject.held));
            prop.own |= subject.pack == keys.home && subject.general.is_none();
        };
        for mark in needs.marks {
            note(&mut marks, program.variables[mark].name.clone(), &program.variables[mark].name);
        }
        for pile in needs.piles {
            note(&mut piles, keys.symbol(pile), &program.symbols[pile].name);
        }
    }
    (marks.into_values().collect(), piles.into_values().collect())
}

/// At the shuffle there is no table to set.
fn start_prop(start: Start, lang: Lang) -> Option<NamedProp> {
    let name = match start {
        Start::Shuffle => return None,
        Start::Draft => lang.pick("the draft", "选将").into(),
        Start::Deal => lang.pick("the start of the game", "游戏开始").into(),
        Start::Turn => lang.pick("the start of the turn", "回合开始").into(),
        Start::Phase(phase) => phase.shown(lang),
    };
    Some(NamedProp { key: start.spelling().into(), name })
}
