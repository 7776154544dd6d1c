//! The arguments that several commands share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sgs_diagnostic::Lang;
use sgs_table::TableOptions;
use sgs_table::setup::USUAL_MODE;
use sgs_text_lint::Columns;

use crate::disk::patterns;
use crate::language::help;

#[derive(Debug, Args)]
pub struct Common {
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    #[arg(help = help("With `json`, standard output is one JSON document", "选 `json` 时，标准输出只有一份 JSON 文档"))]
    pub format: Format,
    #[arg(long, global = true, value_enum)]
    #[arg(help = help("The language of messages [default: from the locale]", "提示所用的语言 [默认：跟随系统]"))]
    pub lang: Option<Language>,
    #[arg(long, global = true, help = help("Fail on warnings too", "有警告也算失败"))]
    pub deny_warnings: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    Zh,
    En,
}

impl From<Language> for Lang {
    fn from(language: Language) -> Self {
        if language == Language::Zh { Self::Zh } else { Self::En }
    }
}

/// For a path to read. It may be a pattern that matches one thing.
pub fn one_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match <[PathBuf; 1]>::try_from(patterns::expand(&path)) {
        Ok([only]) => Ok(only),
        Err(_) => {
            Err(help("It matches several files, and only one can be named here", "它匹配到多个文件，而这里只能写一个"))
        }
    })
}

#[derive(Debug, Args)]
pub struct Source {
    #[arg(value_parser = one_path(), help = help(
        "A .sgs file, a pack folder, a folder of packs, a .zip of either or a .sgsb bundle \
         [default: the pack that contains the working directory, or else the shipped packs]",
        ".sgs 文件、扩展包文件夹、装有多个扩展包的文件夹、它们的 .zip 压缩包，或 .sgsb 打包文件 [默认：当前所在的扩展包，否则是内置扩展包]",
    ))]
    pub path: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Subjects {
    #[arg(long, value_name = "PATH", help = help(
        "Load this too, for tests that lie outside it: a file, a folder, a bundle or a saved game",
        "同时载入它，供放在它外面的测试使用：文件、文件夹、打包文件或保存的对局",
    ))]
    pub with: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ColumnFlags {
    #[arg(long, value_name = "C", help = help(
        "The column or JSON key that holds the skill's name [default: name or 技能名]",
        "技能名所在的列或 JSON 键 [默认：name 或 技能名]",
    ))]
    name_column: Option<String>,
    #[arg(long, value_name = "C", help = help(
        "The column or JSON key that holds the text [default: text or 描述]",
        "描述所在的列或 JSON 键 [默认：text 或 描述]",
    ))]
    text_column: Option<String>,
}

impl ColumnFlags {
    pub fn columns(&self) -> Columns {
        Columns { name: self.name_column.clone(), text: self.text_column.clone() }
    }
}

#[derive(Debug, Args)]
pub struct TableFlags {
    #[arg(long, default_value = USUAL_MODE, help = help("One of `sgs list modes`", "`sgs list modes` 列出的模式之一"))]
    mode: String,
    #[arg(long, value_name = "N", help = help(
        "The size of the table [default: 8, or the nearest that the mode allows]",
        "人数 [默认：8，或该模式允许的最接近的人数]",
    ))]
    players: Option<u32>,
    #[arg(long, value_name = "A,B", value_delimiter = ',', help = help(
        "The packs to play with, or `all`. `breakthrough` is the 界 roster alone [default: the mode's own, and yours]",
        "使用哪些扩展包，`all` 为全部，`breakthrough` 为只用界限突破将池 [默认：模式自带的，加上你的]",
    ))]
    packs: Vec<String>,
    #[arg(long = "option", value_name = "NAME=VALUE", help = help(
        "Set one of the mode's options, which `sgs show MODE` lists. `ban=A,B` works in every mode",
        "设置模式的选项，可用 `sgs show 模式` 查看。`ban=A,B` 适用于所有模式",
    ))]
    options: Vec<String>,
}

impl TableFlags {
    pub fn options(&self) -> TableOptions {
        let Self { mode, players, packs, options } = self;
        TableOptions { mode: mode.clone(), players: *players, packs: packs.clone(), options: options.clone() }
    }
}
