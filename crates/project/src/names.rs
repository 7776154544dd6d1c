//! Names that a user types for a command.

use sgs_diagnostic::{Lang, Refusal, Text, refusal, text};

/// Each entry may hold several, between Chinese commas.
pub fn listed_names(entries: &[String]) -> Vec<&str> {
    entries.iter().flat_map(|names| names.split(['，', '、'])).map(str::trim).collect()
}

/// For a name that means nothing.
pub fn unknown(what: &Text, name: &str, known: &[&str]) -> Refusal {
    const MAX_LISTED: usize = 30;
    let all = Text::build(|lang: Lang| lang.join(known));
    let help = match sgs_dsl::closest(name, known.iter().copied()) {
        Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
        None if (1..=MAX_LISTED).contains(&known.len()) => text!("There are: {all}.", "现有的是：{all}。"; all),
        None => text!(
            "Check the name, and that you gave the path of its pack.",
            "请检查名字，并确认给出了它所在扩展包的路径。"
        ),
    };
    refusal("usage::unknown_name", text!("there is no {what} called `{name}`", "找不到{what} `{name}`"; what), help)
}
