//! A command line that clap refuses, told as a diagnostic in both languages.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseFloatError, ParseIntError};

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use clap::{CommandFactory, ValueEnum};
use sgs_diagnostic::{Lang, Text, text};

use crate::arguments::Arguments;
use crate::argv::{value_of, words};
use crate::console::Console;
use crate::failure::Failure;
use crate::flags::{Common, Format, Language};
use crate::language::translated;

/// Shows the help that was asked for, or else the mistake. Gives the exit status.
pub fn report(error: &Error) -> u8 {
    let console = Console::new(&Common {
        format: value_of("--format").and_then(|name| Format::from_str(&name, false).ok()).unwrap_or(Format::Text),
        lang: value_of("--lang").and_then(|name| Language::from_str(&name, false).ok()),
        deny_warnings: false,
    });
    console.exit_status(match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            console.print_help(&error.render());
            Ok(())
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            console.note(&Text::build(|lang| translated(error.render().to_string(), lang)));
            Err(Failure::Unreadable)
        }
        _ => Err(Failure::unusable("usage::arguments", mistake(error), repair(error))),
    })
}

fn context(error: &Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::Strings(items)) => items.clone(),
        other => other.iter().map(ToString::to_string).collect(),
    }
}

fn quoted(error: &Error, kind: ContextKind) -> Text {
    let items = context(error, kind);
    Text::build(|lang: Lang| lang.join(items.iter().map(|item| format!("`{item}`"))))
}

fn mistake(error: &Error) -> Text {
    let [flag, value, other, command] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg, ContextKind::InvalidSubcommand]
            .map(|kind| quoted(error, kind));
    match error.kind() {
        ErrorKind::InvalidSubcommand => text!("there is no command {command}", "没有 {command} 这个命令"; command),
        ErrorKind::MissingSubcommand => text!("{command} needs a command", "{command} 后面缺少命令"; command),
        ErrorKind::UnknownArgument => text!("this command does not take {flag}", "这个命令不接受 {flag}"; flag),
        ErrorKind::MissingRequiredArgument => text!("this command needs {flag}", "这个命令还需要 {flag}"; flag),
        ErrorKind::InvalidValue if value.en == "``" => text!("{flag} needs a value", "{flag} 缺少值"; flag),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            text!("{flag} cannot be {value}", "{flag} 不能是 {value}"; flag, value)
        }
        ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            text!("{flag} has the wrong number of values", "{flag} 的值个数不对"; flag)
        }
        ErrorKind::NoEquals => text!("{flag} takes its value after `=`", "{flag} 的值要写在 `=` 后面"; flag),
        ErrorKind::ArgumentConflict if flag == other => text!("{flag} is given twice", "{flag} 写了两次"; flag),
        ErrorKind::ArgumentConflict => {
            text!("{flag} cannot be used with {other}", "{flag} 不能和 {other} 一起使用"; flag, other)
        }
        _ => text!("this command line cannot be read", "无法理解这条命令"),
    }
}

fn repair(error: &Error) -> Text {
    let listed = |kind| Some(quoted(error, kind)).filter(|listed| !listed.en.is_empty());
    let suggestions = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let stray = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    // The likeliest comes last.
    let advice = if let Some(meant) = suggestions.into_iter().find_map(|kind| context(error, kind).pop()) {
        text!("Did you mean `{meant}`? ", "你是不是想写 `{meant}`？")
    } else if let Some(values) = listed(ContextKind::ValidValue) {
        text!("It can be {values}. ", "可以写 {values}。"; values)
    } else if let Some(cause) = error.source() {
        expected(cause)
    } else if words().iter().any(|word| word.starts_with(['—', '–', '－'])) {
        text!("Type the dashes of a flag as ASCII `--`. ", "选项开头的 `--` 要用英文的减号。")
    } else if stray.is_some_and(|word| !word.to_string().starts_with('-')) {
        text!("Put a path or a name in quotation marks if it has spaces. ", "路径或名字里有空格时要加上英文引号。")
    } else {
        Text::default()
    };
    let command = named_command();
    text!("{advice}See `{command} --help`.", "{advice}详见 `{command} --help`。"; advice)
}

/// Why a value was refused. Our own parsers already say so in the language of help.
fn expected(cause: &(dyn std::error::Error + 'static)) -> Text {
    let said = cause.to_string();
    if let Some(error) = cause.downcast_ref::<ParseIntError>() {
        match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => text!("That is too large. ", "这个数太大了。"),
            _ => text!("Write a whole number, in ASCII digits. ", "请用半角数字写一个整数。"),
        }
    } else if cause.is::<ParseFloatError>() {
        text!("Write a number, in ASCII digits. ", "请用半角数字写一个数。")
    } else if let Some((low, high)) = said.split_once(" is not in ").and_then(|(_, range)| range.split_once("..")) {
        match high.strip_prefix('=') {
            Some(high) => text!("It can be from {low} to {high}. ", "可以写 {low} 到 {high}。"),
            None => text!("It has to be at least {low}. ", "它至少是 {low}。"),
        }
    } else {
        let said = said.trim_end_matches(['.', '。']);
        text!("{said}. ", "{said}。")
    }
}

/// As much of a command as was typed, such as `sgs text lint`.
fn named_command() -> String {
    let root = Arguments::command();
    let (mut command, mut names) = (&root, vec![root.get_name()]);
    for word in &words()[1..] {
        if let Some(inner) = command.find_subcommand(word) {
            command = inner;
            names.push(inner.get_name());
        }
    }
    names.join(" ")
}
