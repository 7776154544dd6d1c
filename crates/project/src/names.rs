//! Names that a user types for a command.

use sgs_diagnostic::{Help, Lang, Refusal, Text, refusal, text};
use sgs_dsl::same_name;
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;

/// `name`, or `pack::name`.
pub struct Qualified<'a> {
    pack: Option<&'a str>,
    pub name: &'a str,
}

impl<'a> Qualified<'a> {
    pub fn of(typed: &'a str) -> Self {
        typed.split_once("::").map_or(Self { pack: None, name: typed }, |(pack, name)| Self { pack: Some(pack), name })
    }

    /// Whether it can mean a thing of this pack that goes by any of these names.
    pub fn means(&self, program: &Program, home: PackId, names: &[&String]) -> bool {
        !self.name.is_empty()
            && names.iter().any(|name| same_name(name, self.name))
            && self.pack.is_none_or(|pack| same_name(&program.packs[home].name, pack))
    }
}

/// Each entry may hold several, between Chinese commas.
pub fn listed_names(entries: &[String]) -> Vec<&str> {
    entries.iter().flat_map(|names| names.split(['，', '、'])).map(str::trim).collect()
}

/// For a name that means nothing.
pub fn unknown(what: &Text, name: &str, known: &[&str]) -> Refusal {
    const MAX_LISTED: usize = 30;
    let all = Text::build(|lang: Lang| lang.join(known));
    let help = match sgs_dsl::closest(name, known.iter().copied()) {
        Some(meant) => Help::did_you_mean(meant).text,
        None if (1..=MAX_LISTED).contains(&known.len()) => text!("There are: {all}.", "现有的是：{all}。"; all),
        None => text!(
            "Check the name, and that you gave the path of its pack.",
            "请检查名字，并确认给出了它所在扩展包的路径。"
        ),
    };
    refusal("usage::unknown_name", text!("there is no {what} called `{name}`", "找不到{what} `{name}`"; what), help)
}
