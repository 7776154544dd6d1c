//! The flags that set a table, for every command that plays games.

use sgs_balance::Roster;
use sgs_diagnostic::{Lang, Text, text};
use sgs_dsl::same_name;
use sgs_runtime::ids::{GeneralId, PackId, Seat, SymbolId};
use sgs_runtime::program::{Choices, General, Mode};
use sgs_runtime::{Chosen, Game, Place, Program, Setup, SetupError};

use crate::commands::unknown;
use crate::console::Console;
use crate::language::help;
use crate::{Failure, sources};

const USUAL_PLAYERS: u8 = 8;

#[derive(Debug, Clone, clap::Args)]
pub struct TableOptions {
    #[arg(long, default_value = "identity", help = help("One of `sgs list modes`", "`sgs list modes` 列出的模式之一"))]
    pub mode: String,
    #[arg(long, value_name = "N", help = help(
        "The size of the table [default: 8, or the nearest that the mode allows]",
        "人数 [默认：8，或该模式允许的最接近的人数]",
    ))]
    pub players: Option<u32>,
    #[arg(long, value_name = "A,B", value_delimiter = ',', help = help(
        "The packs to play with, or `all` [default: the mode's own, and yours]",
        "使用哪些扩展包，`all` 为全部 [默认：模式自带的，加上你的]",
    ))]
    pub packs: Vec<String>,
    #[arg(long = "option", value_name = "NAME=VALUE", help = help(
        "Set one of the mode's options, which `sgs show MODE` lists. `ban=A,B` works in every mode",
        "设置模式的选项，可用 `sgs show 模式` 查看。`ban=A,B` 适用于所有模式",
    ))]
    pub options: Vec<String>,
}

impl TableOptions {
    /// A set-up that [`Game::new`] accepts.
    pub fn setup(&self, program: &Program, console: &Console) -> Result<Setup, Failure> {
        self.quiet_setup(program).inspect(|setup| note_left_out(program, setup, console))
    }

    pub(super) fn quiet_setup(&self, program: &Program) -> Result<Setup, Failure> {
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
                .map_err(|(message, help)| Failure::unusable("usage::option", message, help))?;
        }
        let named: Vec<&str> = self.packs.iter().flat_map(|names| names.split(['，', '、'])).map(str::trim).collect();
        let packs = [packs(program, mode, &named)?, program.packs_named(choices.packs(mode))].concat();
        let setup = Setup { choices, ..Setup::new(id, players, packs) };
        Game::new(program, &setup, 0).map_err(|error| explain(error, mode))?;
        Ok(setup)
    }

    /// Finds a general by name, number or `pack::name`. Its pack comes into play, unless `--packs` was given.
    pub fn general(&self, program: &Program, setup: &mut Setup, name: &str) -> Result<GeneralId, Failure> {
        let id = find_general(program, setup, name.trim())?;
        let pack = program.generals[id].pack;
        if self.packs.is_empty() && !program.with_dependencies(&setup.packs).contains(&pack) {
            setup.packs.push(pack);
        }
        Ok(id)
    }

    /// Puts the general of this name at the table.
    pub fn choose(&self, program: &Program, setup: &mut Setup, name: &str, place: Place) -> Result<(), Failure> {
        let general = self.general(program, setup, name)?;
        roster_with_generals(program, setup)?;
        setup.chosen.push(Chosen { general, place });
        Ok(())
    }
}

fn note_left_out(program: &Program, setup: &Setup, console: &Console) {
    let in_play = program.with_dependencies(&setup.packs);
    if let Some(left_out) = own_packs(program).find(|id| !in_play.contains(id)) {
        let name = &program.packs[left_out].name;
        console.note(&text!("`--packs` leaves out your pack `{name}`.", "`--packs` 里没有你的扩展包 `{name}`。"));
    }
}

/// The seat that people call `number`, counting from 1.
pub fn seat(setup: &Setup, number: u32) -> Result<Seat, Failure> {
    let players = setup.players;
    (1..=players.into()).contains(&number).then(|| Seat(number as u8 - 1)).ok_or_else(|| {
        Failure::unusable(
            "usage::setup",
            text!("there is no seat {number}", "没有 {number} 号位"),
            text!("The seats are 1 to {players}.", "座位是 1 到 {players} 号。"),
        )
    })
}

/// One of the roles that the mode gives out at this table.
pub fn role(program: &Program, setup: &Setup, name: &str) -> Result<SymbolId, Failure> {
    let roster = roster(program, setup)?;
    let name_of = |role| program.symbols[role].name.as_str();
    let found = roster.roles().find(|&role| same_name(name_of(role), name.trim()));
    found.ok_or_else(|| unknown(&text!("role", "身份"), name, &roster.roles().map(name_of).collect::<Vec<_>>()))
}

fn roster(program: &Program, setup: &Setup) -> Result<Roster, Failure> {
    let unchosen = Setup { chosen: Vec::new(), ..setup.clone() };
    Roster::of(program, &unchosen).map_err(|error| explain(error, &program.modes[setup.mode]))
}

pub fn roster_with_generals(program: &Program, setup: &Setup) -> Result<Roster, Failure> {
    let mode = &program.modes[setup.mode].name;
    Some(roster(program, setup)?).filter(Roster::has_generals).ok_or_else(|| {
        Failure::unusable(
            "usage::setup",
            text!("{mode} is played without generals", "{mode} 模式不使用武将"),
            text!("Leave out `--general`, or name another `--mode`.", "请去掉 `--general`，或换一个 `--mode`。"),
        )
    })
}

/// Of several with one name: the one whose pack is in play, and then that of the later pack.
fn find_general(program: &Program, setup: &Setup, name: &str) -> Result<GeneralId, Failure> {
    let in_play = program.with_dependencies(&setup.packs);
    let (pack, wanted) = name.split_once("::").map_or((None, name), |(pack, name)| (Some(pack), name));
    let all = || program.generals.entries().skip(1).filter(|(_, general)| !general.key.is_empty());
    let is_meant = |general: &General| {
        pack.is_none_or(|pack| same_name(&program.packs[general.pack].name, pack))
            && !wanted.is_empty()
            && [&general.key, &general.name, &general.id].iter().any(|known| same_name(known, wanted))
    };
    let found = all().filter(|(_, general)| is_meant(general));
    let best = found.max_by_key(|(_, general)| (same_name(&general.key, wanted), in_play.contains(&general.pack)));
    best.map(|(id, _)| id).ok_or_else(|| {
        unknown(&text!("general", "武将"), name, &all().map(|(_, general)| general.key.as_str()).collect::<Vec<_>>())
    })
}

fn packs(program: &Program, mode: &Mode, named: &[&str]) -> Result<Vec<PackId>, Failure> {
    let all = || program.packs.entries().skip(1);
    let find = |name: &str| {
        let known = || all().map(|(_, pack)| pack.name.as_str()).collect::<Vec<_>>();
        let found = all().find(|(_, pack)| same_name(&pack.name, name));
        found.map(|(id, _)| id).ok_or_else(|| unknown(&text!("pack", "扩展包"), name, &known()))
    };
    match named {
        [] => mode.packs.iter().map(|name| find(name)).chain(own_packs(program).map(Ok)).collect(),
        _ if named.contains(&"all") => Ok(all().map(|(id, _)| id).collect()),
        _ => named.iter().map(|name| find(name)).collect(),
    }
}

/// The user's packs that have something to play with. One that only holds modes would bring in all that it depends on.
pub(super) fn own_packs(program: &Program) -> impl Iterator<Item = PackId> {
    let selected = || program.packs.entries().skip(1).filter(|(_, pack)| pack.selected);
    // Naming every shipped pack at once is the same as naming none.
    let shipped: Vec<String> = sources::shipped(false).iter().filter_map(sources::name_of).collect();
    let is_alone = selected().count() == 1;
    let has_content = move |id| {
        !program.packs[id].deck.is_empty()
            || program.generals.iter().any(|general| general.pack == id && !general.reserved)
            || program.skills.iter().any(|skill| skill.pack == id && skill.replaces.is_some())
    };
    selected()
        .filter(move |&(id, pack)| has_content(id) && (is_alone || !shipped.contains(&pack.name)))
        .map(|(id, _)| id)
}

pub fn explain(error: SetupError, mode: &Mode) -> Failure {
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
    Failure::unusable("usage::setup", message, help)
}
