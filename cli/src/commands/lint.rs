//! `sgs text lint`: the wording of card text, in packs and in the files of other tools.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sgs_diagnostic::{Severity, counted, text};
use sgs_project::lint::{Report, Request, Store, lint};
use sgs_text_lint::Dialect;
use sgs_text_rules::{Style, allowed_rule};

use crate::console::Console;
use crate::disk::{self, DISK, patterns};
use crate::failure::{Failure, Outcome, succeed_if};
use crate::flags::ColumnFlags;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "FILE", help = help(
        "Text, Markdown, JSON, CSV, TSV, .xlsx, Lua, JavaScript, TypeScript or .sgs files, or folders of them",
        "文本、Markdown、JSON、CSV、TSV、.xlsx、Lua、JavaScript、TypeScript 或 .sgs 文件，或存放它们的文件夹",
    ))]
    pub files: Vec<PathBuf>,
    #[arg(long, help = help("Apply the repairs that cannot change the meaning", "自动修正不会改变含义的问题"))]
    pub fix: bool,
    #[arg(long, value_name = "D", ignore_case = true, help = help(
        "The house style [default: the pack's, or that of the file's engine, or online]",
        "措辞风格 [默认：扩展包的设置，或文件所属引擎的风格，或 online]",
    ))]
    #[arg(value_parser = PossibleValuesParser::new(Dialect::NAMES).try_map(|name| name.parse::<Dialect>()))]
    pub dialect: Option<Dialect>,
    #[arg(long, value_name = "W5,S28", value_delimiter = ',')]
    #[arg(help = help("Rules to switch off, by number or by code", "要关闭的规则，写编号或代码"))]
    pub allow: Vec<String>,
    #[command(flatten)]
    pub columns: ColumnFlags,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let mut style = Style { dialect: options.dialect, allowed: Vec::new() };
    for name in options.allow.iter().flat_map(|names| names.split(['，', '、', ' '])).filter(|name| !name.is_empty())
    {
        style.allowed.extend(allowed_rule(name, None).map_err(Failure::Unusable)?);
    }
    let columns = options.columns.columns();
    let files: Vec<PathBuf> = options.files.iter().flat_map(|path| patterns::expand(path)).collect();
    let store: Store = &disk::write_all;
    let report = lint(DISK, &files, &Request { style, columns }, options.fix.then_some(store));
    console.diagnostics(&report.diagnostics, &report.files);
    if !console.json {
        summarise(console, &report);
    }
    if report.is_incomplete {
        return Err(Failure::Unreadable);
    }
    succeed_if(report.count(Severity::Error) == 0 && !(console.deny_warnings && report.count(Severity::Warning) > 0))
}

fn summarise(console: &Console, report: &Report) {
    let [texts, errors, warnings, repairs, unread] = [
        (report.texts, "text", "条描述"),
        (report.count(Severity::Error), "error", "个错误"),
        (report.count(Severity::Warning), "warning", "个警告"),
        (report.repairs, "repair", "处"),
        (report.unread, "other passage", "段文字"),
    ]
    .map(counted);
    if report.repairs > 0 {
        console.say(&text!("made {repairs}", "已修正 {repairs}"; repairs));
    }
    console.say(&text!("checked {texts}: {errors}, {warnings}", "检查了 {texts}：{errors}，{warnings}"; texts, errors, warnings));
    if report.unread > 0 {
        console.say(&text!("did not check {unread}", "另有 {unread}没有检查"; unread));
    }
    if let fixable @ 1.. = report.fixable {
        console.say(&text!("`--fix` can repair {fixable} of them", "其中 {fixable} 处可以用 `--fix` 修正"));
    }
}
