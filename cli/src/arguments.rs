//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Write, test and playtest generals, cards and modes for Sanguosha (三国杀).
#[derive(Debug, Parser)]
#[command(name = "sgs", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// With `json`, standard output is one JSON document
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// The language of messages [default: from the locale]
    #[arg(long, global = true, value_enum)]
    pub lang: Option<Language>,
    /// Fail on warnings too
    #[arg(long, global = true)]
    pub deny_warnings: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Language {
    Zh,
    En,
}

#[derive(Debug, Args)]
pub struct Source {
    /// A .sgs file, a pack folder, a folder of packs or a .sgsb bundle [default: the pack that contains the working
    /// directory, or else the shipped packs]
    pub path: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Check syntax, names, types, tags and wording, and text against behaviour
    Check(Source),
    /// Compile to a bundle
    Build {
        #[command(flatten)]
        source: Source,
        /// The .sgsb file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Print the bytecode beside its source
    Disasm(Source),
    /// Run the scenarios and compare their snapshots
    Test(Test),
    /// Show how one scenario resolves
    Trace {
        #[command(flatten)]
        source: Source,
        /// The test's name, or a part of it that no other has
        #[arg(long, value_name = "NAME")]
        test: String,
    },
    /// List what the packs define
    List {
        #[arg(value_enum)]
        what: Listing,
        #[command(flatten)]
        source: Source,
    },
    /// Describe a general, skill, card or mode
    Show {
        name: String,
        #[command(flatten)]
        source: Source,
    },
    /// Play games in bulk
    Sim(Sim),
    /// Draw cards, print sheets and a gallery
    Render(crate::commands::render::Options),
    /// Work with card text
    #[command(subcommand)]
    Text(TextCommand),
}

#[derive(Debug, Subcommand)]
pub enum TextCommand {
    /// Check the wording of card text, in a pack or in the files of another tool
    Lint(crate::commands::lint::Options),
    /// Write card text from behaviour: in Chinese, or in English with `--lang en`
    Gen(Source),
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Listing {
    Generals,
    Skills,
    Cards,
    Deck,
    Modes,
}

#[derive(Debug, Args)]
pub struct Test {
    #[command(flatten)]
    pub source: Source,
    /// Run only the tests whose name contains this
    #[arg(long, value_name = "S")]
    pub filter: Option<String>,
    /// Save the traces of the passing tests as their snapshots
    #[arg(long)]
    pub accept: bool,
    /// Report the skills, cards and branches that no test reaches
    #[arg(long)]
    pub coverage: bool,
}

#[derive(Debug, Args)]
pub struct Sim {
    #[command(flatten)]
    pub source: Source,
    #[arg(long, default_value = "identity")]
    pub mode: String,
    /// [default: 8, or the nearest that the mode allows]
    #[arg(long, value_name = "N")]
    pub players: Option<u32>,
    /// The packs to play with, or `all` [default: the mode's own, and yours]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub packs: Vec<String>,
    /// Set one of the mode's options, which `sgs show MODE` lists. `ban=A,B` works in every mode
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub options: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub games: u64,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[arg(long, value_enum, default_value_t = Bot::Random)]
    pub bot: Bot,
    /// Threads. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Check the engine's invariants at every question of every Nth game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub audit: Option<u64>,
    /// Report the skills that never fired or applied
    #[arg(long)]
    pub coverage: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Bot {
    /// Picks uniformly among the legal answers
    Random,
}
