//! What there is to choose from in setting a table.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::Fallible;
use sgs_project::{Project, packs};
use sgs_runtime::ids::{GeneralId, PackId};
use sgs_runtime::program::{Mode, ModeOption};
use sgs_runtime::{Game, Program, Setup};

use crate::{Stage, TableOptions, setup};

/// What the author has chosen so far. Whatever the pack no longer has is passed over.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableSoFar {
    mode: Option<String>,
    players: Option<u8>,
    /// Each is `NAME=VALUE`.
    options: Vec<String>,
    /// By its `id` or its name. Empty for none, and absent for the author's first.
    general: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct TableOffers {
    modes: Vec<ModeOffer>,
    /// The one that all the rest is about.
    mode: String,
    players: u8,
    options: Vec<OptionOffer>,
    packs: Vec<PackOffer>,
    /// Those that seats have as the game starts.
    roles: Vec<String>,
    /// The author's come first. There are none in a mode that drafts none.
    generals: Vec<GeneralOffer>,
    /// The `id` of the one that was asked for.
    general: Option<String>,
    /// The `id` of each that can share a seat with it.
    deputies: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ModeOffer {
    name: String,
    /// The few words with which its text opens, or else its name.
    title: String,
    text: String,
    players: Vec<u8>,
    own: bool,
}

#[derive(Serialize, JsonSchema)]
struct OptionOffer {
    name: String,
    text: Option<String>,
    /// Null for one that is on or off.
    range: Option<[i32; 2]>,
    default: i32,
}

#[derive(Serialize, JsonSchema)]
struct PackOffer {
    name: String,
    /// What players call it.
    title: String,
    description: String,
    /// Whether it is played with when none are named.
    usual: bool,
}

#[derive(Serialize, JsonSchema)]
struct GeneralOffer {
    /// `pack::name`.
    id: String,
    name: String,
    pack: String,
    own: bool,
}

pub fn offers(stage: &Stage, so_far: TableSoFar) -> Fallible<TableOffers> {
    let (project, program) = (stage.project(), stage.program());
    // A later pack's mode hides an earlier one of the same name.
    let named = |name: &str| program.named_modes().map(|(_, mode)| mode).filter(|mode| mode.name == name).last();
    let mut modes: Vec<&Mode> = program.named_modes().map(|(_, mode)| mode).collect();
    modes.retain(|&mode| named(&mode.name).is_some_and(|meant| std::ptr::eq(meant, mode)));
    modes.sort_by_key(|mode| (mode.name != setup::USUAL_MODE, !mode.paired));

    let mut table = TableOptions::default();
    if let Some(mode) = so_far.mode.as_deref().and_then(named) {
        table.mode.clone_from(&mode.name);
    }
    table.players =
        so_far.players.filter(|n| named(&table.mode).is_some_and(|mode| mode.players.contains(n))).map(u32::from);
    let plain = table.setup(program)?;
    let setup = TableOptions { options: so_far.options, ..table }.setup(program).unwrap_or_else(|_| plain.clone());
    let mode = &program.modes[setup.mode];

    let generals = generals(program, &setup);
    let id_of =
        |id: GeneralId| format!("{}::{}", program.packs[program.generals[id].pack].name, program.generals[id].key);
    let is_meant = |&id: &GeneralId| match &so_far.general {
        Some(name) => *name == id_of(id) || *name == program.generals[id].key,
        None => program.packs[program.generals[id].pack].selected,
    };
    let general = generals.iter().copied().find(is_meant);
    let can_deputise = |&other: &GeneralId| {
        mode.paired && general.is_some_and(|main| main != other && program.shared_kingdom([main, other]).is_some())
    };
    let offer = |&id: &GeneralId| {
        let (general, pack) = (&program.generals[id], &program.packs[program.generals[id].pack]);
        GeneralOffer {
            id: id_of(id),
            name: general.key.clone(),
            pack: pack.name.clone(),
            own: is_own(program, general.pack),
        }
    };
    let applies = |option: &&ModeOption| option.players.is_empty() || option.players.contains(&setup.players);
    Ok(TableOffers {
        modes: modes.into_iter().map(|mode| mode_offer(program, mode)).collect(),
        mode: mode.name.clone(),
        players: setup.players,
        options: mode.options.iter().filter(applies).map(option_offer).collect(),
        packs: if mode.deck.is_some() && generals.is_empty() {
            Vec::new()
        } else {
            pack_offers(project, program, &plain)
        },
        roles: roles(program, &setup),
        general: general.map(id_of),
        deputies: generals.iter().copied().filter(can_deputise).map(id_of).collect(),
        generals: generals.iter().map(offer).collect(),
    })
}

/// Where no pack was named, every shipped one counts as selected.
fn is_own(program: &Program, pack: PackId) -> bool {
    program.packs[pack].selected && program.packs.iter().skip(1).any(|other| !other.selected)
}

fn mode_offer(program: &Program, mode: &Mode) -> ModeOffer {
    let (title, text) = mode.title_and_text();
    let (name, players, own) = (mode.name.clone(), mode.players.clone(), is_own(program, mode.pack));
    ModeOffer { name, title: title.into(), text: text.into(), players, own }
}

fn option_offer(option: &ModeOption) -> OptionOffer {
    let (name, text) = (option.name.clone(), option.text.clone());
    OptionOffer { name, text, range: option.range.map(Into::into), default: option.default }
}

fn pack_offers(project: &Project, program: &Program, usual: &Setup) -> Vec<PackOffer> {
    let has_content = |id: PackId| {
        !program.packs[id].deck.is_empty() || program.generals.iter().any(|it| it.pack == id && !it.reserved)
    };
    let manifests: Vec<_> = project.sources.iter().filter_map(packs::manifest_of).collect();
    let offer = |id: PackId| {
        let name = program.packs[id].name.clone();
        let manifest = manifests.iter().find(|manifest| manifest.name == name);
        let description = manifest.map(|manifest| manifest.description.clone()).unwrap_or_default();
        let title = match description.split_once(':') {
            _ if is_own(program, id) => name.clone(),
            Some((heading, _)) => heading.into(),
            None => name.to_uppercase(),
        };
        PackOffer { name, title, description, usual: usual.packs.contains(&id) }
    };
    let is_offered =
        |&id: &PackId| program.is_played_in(id, usual.mode) && (has_content(id) || usual.packs.contains(&id));
    program.packs.ids().skip(1).filter(is_offered).map(offer).collect()
}

fn roles(program: &Program, setup: &Setup) -> Vec<String> {
    let Ok(game) = Game::new(program, setup, 0) else { return Vec::new() };
    let dealt: BTreeSet<_> = game.seats().filter_map(|seat| game.sitter(seat).role).collect();
    dealt.into_iter().map(|role| program.symbols[role].name.clone()).collect()
}

fn generals(program: &Program, setup: &Setup) -> Vec<GeneralId> {
    if setup::roster_with_generals(program, setup).map(|roster| roster.generals()).unwrap_or_default().is_empty() {
        return Vec::new();
    }
    let pack_of = |id: GeneralId| program.generals[id].pack;
    let is_offered = |&id: &GeneralId| {
        let general = &program.generals[id];
        !general.key.is_empty()
            && program.is_played_in(general.pack, setup.mode)
            && (!general.reserved || is_own(program, general.pack))
    };
    let mut all: Vec<GeneralId> = program.generals.ids().skip(1).filter(is_offered).collect();
    all.sort_by_key(|&id| (!program.packs[pack_of(id)].selected, !setup.packs.contains(&pack_of(id)), pack_of(id)));
    all
}
