//! Setting a table by names: its mode, size, packs, options and generals.

use serde::Deserialize;
use sgs_balance::Roster;
use sgs_diagnostic::{Fallible, Lang, Refusal, Text, refusal, text};
use sgs_dsl::same_name;
use sgs_project::{Qualified, listed_names, unknown};
use sgs_runtime::ids::{GeneralId, ModeId, PackId, Seat, SymbolId};
use sgs_runtime::program::{Choices, General, Mode, Pack};
use sgs_runtime::{Chosen, Game, Place, Program, Setup, SetupError};

const USUAL_PLAYERS: u8 = 8;

pub const USUAL_MODE: &str = "identity";

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableOptions {
    pub mode: String,
    /// Absent for the size nearest to the usual one that the mode allows.
    pub players: Option<u32>,
    /// Empty for the mode's own and the user's.
    pub packs: Vec<String>,
    /// Each is `NAME=VALUE`.
    pub options: Vec<String>,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self { mode: USUAL_MODE.into(), players: None, packs: Vec::new(), options: Vec::new() }
    }
}

impl TableOptions {
    /// A set-up that [`Game::new`] accepts.
    pub fn setup(&self, program: &Program) -> Fallible<Setup> {
        // A later pack's mode hides an earlier one of the same name.
        let Some((id, mode)) = program.named_modes().filter(|(_, mode)| same_name(&mode.name, &self.mode)).last()
        else {
            let known: Vec<&str> = program.named_modes().map(|(_, mode)| mode.name.as_str()).collect();
            return Err(unknown(&text!("mode", "模式"), &self.mode, &known));
        };
        let nearest = || mode.players.iter().copied().min_by_key(|count| count.abs_diff(USUAL_PLAYERS));
        let players = self.players.map_or_else(nearest, |count| count.try_into().ok()).unwrap_or(0);
        if !mode.players.contains(&players) {
            return Err(explain(SetupError::PlayerCount, mode));
        }
        let mut choices = Choices::default();
        for option in &self.options {
            let (name, value) = option.split_once(['=', '＝']).unwrap_or((option, "true"));
            choices
                .set(program, mode, players, name.trim(), value.trim())
                .map_err(|(message, help)| refusal("usage::option", message, help))?;
        }
        let named = listed_names(&self.packs);
        if !named.contains(&"all") {
            named_packs(program, &named)?.into_iter().try_for_each(|pack| check_played_in(program, pack, id))?;
        }
        let packs =
            [program.played_in(&packs(program, mode, &named)?, id), program.packs_named(choices.packs(mode))].concat();
        let setup = Setup { choices, ..Setup::new(id, players, packs) };
        Game::new(program, &setup, 0).map_err(|error| explain(error, mode))?;
        Ok(setup)
    }

    /// Finds a general by name, number or `pack::name`. Its pack comes into play with it, or with `--packs` it visits
    /// those packs alone.
    pub fn general(&self, program: &Program, setup: &mut Setup, name: &str) -> Fallible<GeneralId> {
        let id = find_general(program, setup, name.trim())?;
        let pack = program.generals[id].pack;
        check_played_in(program, pack, setup.mode)?;
        if self.packs.is_empty() && !program.with_dependencies(&setup.packs).contains(&pack) {
            setup.packs.push(pack);
        }
        let named = listed_names(&self.packs);
        if !named.is_empty() {
            let joined = joining(program, &named_packs(program, &named)?);
            setup.packs.retain(|pack| !joined.contains(pack));
        }
        Ok(id)
    }

    /// Puts the general of this name at the table, or in a mode of two generals the pair `main/deputy`.
    pub fn choose(&self, program: &Program, setup: &mut Setup, name: &str, place: Place) -> Fallible<()> {
        let two = name.split_once(['/', '／']).filter(|_| program.modes[setup.mode].paired);
        let general = self.general(program, setup, two.map_or(name, |(main, _)| main))?;
        let deputy = two.map(|(_, deputy)| self.general(program, setup, deputy)).transpose()?;
        if deputy.is_some_and(|deputy| deputy == general || program.shared_kingdom([general, deputy]).is_none()) {
            return Err(refusal(
                "usage::setup",
                text!("{name} cannot share a seat", "{name} 不能搭配"),
                text!("Name two different generals of one kingdom.", "请指定同一势力的两名不同的武将。"),
            ));
        }
        roster_with_generals(program, setup)?;
        setup.chosen.extend([general].into_iter().chain(deputy).map(|general| Chosen { general, place }));
        Ok(())
    }
}

fn check_played_in(program: &Program, pack: PackId, mode: ModeId) -> Fallible<()> {
    let Some(own) = program.modes.iter().find(|own| own.pack == pack && !program.is_played_in(pack, mode)) else {
        return Ok(());
    };
    let (pack, mode, own) = (&program.packs[pack].name, &program.modes[mode].name, &own.name);
    Err(refusal(
        "usage::setup",
        text!("the pack `{pack}` is not played in {mode}", "扩展包 `{pack}` 不能用于 {mode} 模式"),
        text!("Write `--mode {own}`.", "请写 `--mode {own}`。"),
    ))
}

/// A remark, if one of the user's packs is not played with. A general that visits leaves its own behind on purpose.
pub fn left_out(program: &Program, setup: &Setup) -> Option<Text> {
    let mut in_play = program.with_dependencies(&setup.packs);
    in_play.extend(setup.chosen.iter().map(|chosen| program.generals[chosen.general].pack));
    let name = &program.packs[own_packs(program).find(|id| !in_play.contains(id))?].name;
    Some(text!("`--packs` leaves out your pack `{name}`.", "`--packs` 里没有你的扩展包 `{name}`。"))
}

/// The seat that people call `number`, counting from 1.
pub fn seat(players: u8, number: u32) -> Fallible<Seat> {
    (1..=players.into()).contains(&number).then(|| Seat(number as u8 - 1)).ok_or_else(|| {
        refusal(
            "usage::setup",
            text!("there is no seat {number}", "没有 {number} 号位"),
            text!("The seats are 1 to {players}.", "座位是 1 到 {players} 号。"),
        )
    })
}

/// One of the roles that the mode gives out at this table.
pub fn role(program: &Program, setup: &Setup, name: &str) -> Fallible<SymbolId> {
    let roster = roster(program, setup)?;
    let name_of = |role| program.symbols[role].name.as_str();
    let found = roster.roles().find(|&role| same_name(name_of(role), name.trim()));
    found.ok_or_else(|| unknown(&text!("role", "身份"), name, &roster.roles().map(name_of).collect::<Vec<_>>()))
}

fn roster(program: &Program, setup: &Setup) -> Fallible<Roster> {
    let unchosen = Setup { chosen: Vec::new(), ..setup.clone() };
    Roster::of(program, &unchosen).map_err(|error| explain(error, &program.modes[setup.mode]))
}

pub fn roster_with_generals(program: &Program, setup: &Setup) -> Fallible<Roster> {
    let mode = &program.modes[setup.mode].name;
    Some(roster(program, setup)?).filter(Roster::has_generals).ok_or_else(|| {
        refusal(
            "usage::setup",
            text!("{mode} is played without generals", "{mode} 模式不使用武将"),
            text!("Leave out `--general`, or name another `--mode`.", "请去掉 `--general`，或换一个 `--mode`。"),
        )
    })
}

/// Of several with one name: the one whose pack is in play, and then that of the later pack. A standalone pack's comes
/// last, unless it is being dealt and the user has none.
fn find_general(program: &Program, setup: &Setup, name: &str) -> Fallible<GeneralId> {
    let in_play = program.with_dependencies(&setup.packs);
    let wanted = Qualified::of(name);
    let all = || program.generals.entries().skip(1).filter(|(_, general)| !general.key.is_empty());
    let is_meant = |it: &General| wanted.means(program, it.pack, &[&it.key, &it.name, &it.id]);
    let found = || all().filter(|(_, general)| is_meant(general));
    let is_users = found().any(|(_, general)| own_packs(program).any(|pack| pack == general.pack));
    let standing = |pack| match program.gives_way(pack) {
        true if setup.packs.contains(&pack) && !is_users => 2,
        // Another game's is meant only if there is no other, so that the error can say which mode it needs.
        _ if !program.is_played_in(pack, setup.mode) => -1,
        true => 0,
        false => 1,
    };
    let best = found().max_by_key(|(_, general)| {
        (same_name(&general.key, wanted.name), standing(general.pack), in_play.contains(&general.pack))
    });
    best.map(|(id, _)| id).ok_or_else(|| {
        unknown(&text!("general", "武将"), name, &all().map(|(_, general)| general.key.as_str()).collect::<Vec<_>>())
    })
}

fn packs(program: &Program, mode: &Mode, named: &[&str]) -> Fallible<Vec<PackId>> {
    if named.is_empty() {
        let usual: Vec<&str> = mode.packs.iter().map(String::as_str).collect();
        return Ok(named_packs(program, &usual)?.into_iter().chain(own_packs(program)).collect());
    }
    let packs = named_packs(program, named)?;
    Ok([&packs[..], &joining(program, &packs)].concat())
}

/// A standalone pack takes the place of the mode's packs and not of the user's, which join it unasked.
fn joining(program: &Program, named: &[PackId]) -> Vec<PackId> {
    let in_play = program.with_dependencies(named);
    own_packs(program).filter(|pack| program.any_standalone(named) && !in_play.contains(pack)).collect()
}

fn named_packs(program: &Program, named: &[&str]) -> Fallible<Vec<PackId>> {
    let all = || program.packs.entries().skip(1);
    let find = |name: &str| {
        let known = || all().map(|(_, pack)| pack.name.as_str()).collect::<Vec<_>>();
        let found = all().find(|(_, pack)| same_name(&pack.name, name));
        found.map(|(id, _)| id).ok_or_else(|| unknown(&text!("pack", "扩展包"), name, &known()))
    };
    if named.contains(&"all") {
        return Ok(all().map(|(id, _)| id).collect());
    }
    named.iter().map(|name| find(name)).collect()
}

/// The user's packs that have something to play with. One that only holds modes would bring in all that it depends on.
pub fn own_packs(program: &Program) -> impl Iterator<Item = PackId> {
    let selected = || program.packs.entries().skip(1).filter(|(_, pack)| pack.selected);
    // Naming every shipped pack at once is the same as naming none.
    let shipped = sgs_project::packs::shipped_manifests();
    let is_shipped =
        move |pack: &Pack| shipped.iter().any(|other| other.name == pack.name && other.standalone == pack.standalone);
    let is_alone = selected().count() == 1;
    let has_content = move |id| {
        !program.packs[id].deck.is_empty()
            || program.generals.iter().any(|general| general.pack == id && !general.reserved)
            || program.skills.iter().any(|skill| skill.pack == id && skill.replaces.is_some())
    };
    selected().filter(move |&(id, pack)| has_content(id) && (is_alone || !is_shipped(pack))).map(|(id, _)| id)
}

pub fn explain(error: SetupError, mode: &Mode) -> Refusal {
    let (name, counts) = (&mode.name, Text::build(|lang: Lang| lang.join(mode.players.iter().map(u8::to_string))));
    let (message, help) = match error {
        SetupError::PlayerCount => (
            text!("{name} is not played by that many", "{name} 不支持这个人数"),
            text!("`--players` can be {counts}.", "`--players` 可以是 {counts}。"; counts),
        ),
        SetupError::NoCards => (
            text!("these packs have no cards", "这些扩展包里没有牌"),
            text!("Add a pack with a deck to `--packs`.", "请在 `--packs` 里加上带牌堆的扩展包。"),
        ),
        SetupError::TooManyCards => (
            text!("these packs have too many cards", "这些扩展包里的牌太多了"),
            text!("Name fewer in `--packs`.", "请在 `--packs` 里少写几个。"),
        ),
        SetupError::NoSuchSeat => (
            text!("a general was chosen for a seat that the table does not have", "为一个不存在的座位指定了武将"),
            text!("Choose a lower seat, or more `--players`.", "请选一个靠前的座位，或增大 `--players`。"),
        ),
    };
    refusal("usage::setup", message, help)
}
