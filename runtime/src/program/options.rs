//! The variations that a mode declares, and reading `name=value` for them.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Text, text};

use super::{Image, Mode};
use crate::ids::GeneralId;

/// The option that every mode has.
pub const BAN: &str = "ban";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ModeOption {
    pub name: String,
    pub text: Option<String>,
    /// Absent for an option that is true or false.
    pub range: Option<(i32, i32)>,
    pub default: i32,
    /// The sizes of table at which it can be changed, if not all.
    pub players: Vec<u8>,
    /// The packs that it brings into play when it is changed.
    pub packs: Vec<String>,
}

impl ModeOption {
    pub fn values(&self) -> String {
        self.range.map_or("true|false".into(), |(low, high)| format!("{low}..{high}"))
    }
}

/// What has been set for one game.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Choices {
    /// The position of each option that was set, and its value.
    values: Vec<(usize, i32)>,
    pub banned: Vec<GeneralId>,
}

impl Choices {
    /// On failure, gives the mistake and the repair.
    pub fn set(
        &mut self,
        image: &Image,
        mode: &Mode,
        players: u8,
        name: &str,
        value: &str,
    ) -> Result<(), (Text, Text)> {
        if name == BAN {
            return value
                .split([',', '，', '、'])
                .map(str::trim)
                .try_for_each(|general| self.ban(image, mode, general));
        }
        let Some(index) = mode.options.iter().position(|option| option.name == name) else {
            let valid = mode
                .options
                .iter()
                .map(|option| format!("{}={}", option.name, option.values()))
                .chain([format!("{BAN}=A,B")]);
            let (mode, valid) = (&mode.name, valid.collect::<Vec<_>>().join("  "));
            return Err((
                text!("{mode} has no option `{name}`", "{mode} 没有选项 `{name}`"),
                text!("Its options are: {valid}", "它的选项有：{valid}"),
            ));
        };
        let option = &mode.options[index];
        let number = match option.range {
            Some((low, high)) => value.parse().ok().filter(|number| (low..=high).contains(number)),
            None => value.parse::<bool>().ok().map(i32::from),
        };
        let Some(number) = number else {
            let valid = option.values();
            return Err((
                text!("`{name}` cannot be `{value}`", "`{name}` 不能是 `{value}`"),
                text!("It can be {valid}.", "它可以是 {valid}。"),
            ));
        };
        if number != option.default && !option.players.is_empty() && !option.players.contains(&players) {
            let counts = Text::build(|lang| lang.join(option.players.iter().map(u8::to_string)));
            let help = text!("It is for these numbers of players: {counts}.", "它适用的人数是：{counts}。"; counts);
            return Err((
                text!("`{name}` does not apply to {players} players", "`{name}` 不适用于 {players} 人局"),
                help,
            ));
        }
        self.values.retain(|&(other, _)| other != index);
        self.values.push((index, number));
        Ok(())
    }

    fn ban(&mut self, image: &Image, mode: &Mode, name: &str) -> Result<(), (Text, Text)> {
        let before = self.banned.len();
        let named = image.generals.entries().skip(1).filter(|(_, general)| general.key == name);
        self.banned.extend(named.filter(|(_, general)| image.admits(mode, general.pack)).map(|(id, _)| id));
        if self.banned.len() > before {
            return Ok(());
        }
        Err((
            text!("there is no general called `{name}` to ban", "找不到要禁用的武将 `{name}`"),
            text!("`sgs list generals` shows their names.", "可用 `sgs list generals` 查看武将的名字。"),
        ))
    }

    /// The value of each of the mode's options, in order.
    pub fn values<'a>(&'a self, mode: &'a Mode) -> impl Iterator<Item = i32> + 'a {
        let value = |(index, option): (usize, &ModeOption)| {
            self.values.iter().find(|&&(set, _)| set == index).map_or(option.default, |&(_, value)| value)
        };
        mode.options.iter().enumerate().map(value)
    }

    /// The packs that the changed options bring into play.
    pub fn packs<'a>(&'a self, mode: &'a Mode) -> impl Iterator<Item = &'a String> + 'a {
        mode.options
            .iter()
            .zip(self.values(mode))
            .filter(|(option, value)| *value != option.default)
            .flat_map(|(option, _)| &option.packs)
    }
}
