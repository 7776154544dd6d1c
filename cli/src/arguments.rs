//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::commands::{fmt, fuzz, lsp, merge, play, replay, serve, sim, trace};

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
    Trace(trace::Options),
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
    Sim(sim::Options),
    /// Add up the shards of one run of `sim`
    Merge(merge::Options),
    /// Hunt for loops and broken interactions
    Fuzz(fuzz::Options),
    /// Play against bots in the terminal
    Play(play::Options),
    /// Show a saved game, or cut a scenario from it
    Replay(replay::Options),
    /// Let a program take seats, over JSON lines
    Serve(serve::Options),
    /// Lay source out, and convert its keywords
    Fmt(fmt::Options),
    /// Answer an editor, as a language server
    Lsp(lsp::Options),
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
