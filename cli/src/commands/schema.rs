//! `sgs schema`: JSON Schemas, derived from the very types that are read and printed.

use clap::builder::PossibleValuesParser;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use sgs_playtest::{Findings, SimResult};
use sgs_project::{CheckReport, Diagnostics, catalogue, drafting, exploring, formatting, testing, tracing};
use sgs_table::{cutting, protocol, review};

use super::{build, completions, disasm, host, new, render, studio};
use crate::console::Console;
use crate::failure::Outcome;
use crate::language::help;

type Generate = fn() -> Schema;

/// An output goes by the name of its command.
const SCHEMAS: &[(&str, Generate)] = &[
    ("manifest", read::<sgs_compiler::Manifest>),
    ("diagnostics", printed::<Diagnostics>),
    ("new", printed::<new::Created>),
    ("studio", printed::<studio::Serving>),
    ("draft", printed::<Vec<drafting::Drafted>>),
    ("check", printed::<CheckReport>),
    ("build", printed::<build::Built>),
    ("disasm", printed::<disasm::Disassembly>),
    ("test", printed::<testing::Results>),
    ("sim", printed::<SimResult>),
    ("sim-shard", printed::<sgs_balance::shard::ShardFile>),
    ("merge", printed::<SimResult>),
    ("list-generals", printed::<Vec<catalogue::GeneralEntry>>),
    ("list-skills", printed::<Vec<catalogue::SkillEntry>>),
    ("list-cards", printed::<Vec<catalogue::CardEntry>>),
    ("list-deck", printed::<Vec<catalogue::DeckEntry>>),
    ("list-modes", printed::<Vec<catalogue::ModeEntry>>),
    ("text-lint", printed::<Diagnostics>),
    ("text-gen", printed::<Vec<catalogue::Generated>>),
    ("show", printed::<Vec<catalogue::Shown>>),
    ("show-interactions", printed::<exploring::interactions::Interactions>),
    ("render", printed::<render::Rendered>),
    ("trace-why", printed::<tracing::WhyReport>),
    ("trace", printed::<tracing::Traced>),
    ("fmt", printed::<formatting::Report>),
    ("serve-request", read::<protocol::Request>),
    ("serve-reply", printed::<protocol::Reply>),
    ("host", printed::<host::Hosting>),
    ("host-request", read::<sgs_host::tables::Requests>),
    ("host-reply", printed::<sgs_host::tables::Replies>),
    ("fuzz", printed::<Findings>),
    ("diff", printed::<exploring::versions::Differences>),
    ("replay", printed::<review::Replayed>),
    ("replay-cut", printed::<cutting::CutScenario>),
    ("explain", printed::<Vec<sgs_explain::Explanation>>),
    ("completions", printed::<completions::Script>),
    ("schema", printed::<Vec<String>>),
];

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(value_parser = PossibleValuesParser::new(names()), help = help(
        "`manifest` for pack.toml, or a command for what it prints with `--format json`. Without one, they are listed",
        "`manifest` 表示 pack.toml，命令名表示它在 `--format json` 时的输出。不写则列出全部名字",
    ))]
    name: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    match SCHEMAS.iter().find(|(name, _)| options.name.as_deref() == Some(name)) {
        Some((name, schema)) => {
            let mut schema = schema();
            schema.insert("title".into(), format!("sgs {name}").into());
            console.print_json(&schema);
        }
        None if console.json => console.print_json(&names()),
        None => console.print(&(names().join("\n") + "\n")),
    }
    Ok(())
}

fn names() -> Vec<&'static str> {
    SCHEMAS.iter().map(|(name, _)| *name).collect()
}

fn read<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().for_deserialize().into_generator().into_root_schema_for::<T>()
}

fn printed<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>()
}
