//! `sgs schema`: JSON Schemas, derived from the very types that are read and printed.

use clap::builder::PossibleValuesParser;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

use super::{bundles, completions, explain, list, new, render, test, why};
use crate::console::{Console, Diagnostics};
use crate::language::help;

type Generate = fn() -> Schema;

/// An output goes by the name of its command.
const SCHEMAS: &[(&str, Generate)] = &[
    ("manifest", read::<sgs_compiler::Manifest>),
    ("diagnostics", printed::<Diagnostics>),
    ("new", printed::<new::Created>),
    ("check", printed::<Diagnostics>),
    ("build", printed::<bundles::Built>),
    ("disasm", printed::<bundles::Disassembly>),
    ("test", printed::<test::Results>),
    ("sim", printed::<super::sim::output::SimResult>),
    ("sim-shard", printed::<sgs_balance::shard::ShardFile>),
    ("merge", printed::<super::sim::output::SimResult>),
    ("list-generals", printed::<Vec<list::GeneralEntry>>),
    ("list-skills", printed::<Vec<list::SkillEntry>>),
    ("list-cards", printed::<Vec<list::CardEntry>>),
    ("list-deck", printed::<Vec<list::DeckEntry>>),
    ("list-modes", printed::<Vec<list::ModeEntry>>),
    ("text-lint", printed::<Diagnostics>),
    ("text-gen", printed::<Vec<super::texts::Generated>>),
    ("show", printed::<Vec<super::show::Shown>>),
    ("render", printed::<render::Rendered>),
    ("trace-why", printed::<why::WhyReport>),
    ("trace", printed::<super::trace::Traced>),
    ("fmt", printed::<super::fmt::Report>),
    ("serve-request", read::<super::serve::protocol::Request>),
    ("serve-reply", printed::<super::serve::protocol::Reply>),
    ("fuzz", printed::<super::fuzz::Findings>),
    ("replay", printed::<super::replay::Replayed>),
    ("replay-cut", printed::<super::replay::CutScenario>),
    ("explain", printed::<Vec<explain::Explanation>>),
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

pub fn run(options: &Options, console: &Console) {
    match SCHEMAS.iter().find(|(name, _)| options.name.as_deref() == Some(name)) {
        Some((name, schema)) => {
            let mut schema = schema();
            schema.insert("title".into(), format!("sgs {name}").into());
            console.print_json(&schema);
        }
        None if console.json => console.print_json(&names()),
        None => console.print(&(names().join("\n") + "\n")),
    }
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
