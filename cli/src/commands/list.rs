//! `sgs list`. The table shows some of the fields of the JSON.

use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::Lang;
use sgs_project::catalogue::{self, GeneralEntry};
use sgs_runtime::vocabulary::Class;

use super::opening::{open, text_rules};
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::Source;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(value_enum, help = help("What to list", "要列出什么：武将、技能、牌、牌堆或模式"))]
    what: Listing,
    #[command(flatten)]
    source: Source,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Listing {
    Generals,
    Skills,
    Cards,
    Deck,
    Modes,
}

/// A field of the JSON, which is also its English heading, and its Chinese heading.
type Column = (&'static str, &'static str);

const PACK: Column = ("pack", "扩展包");
const NAME: Column = ("name", "名字");
const TEXT: Column = ("text", "描述");

pub fn run(Options { what, source }: &Options, console: &Console) -> Outcome {
    let project = open(source, console)?;
    // Only a text can need the checked tree, which for a bundle means compiling it again.
    let project = &if matches!(what, Listing::Skills | Listing::Cards) { project.checked() } else { project };
    match what {
        Listing::Generals => {
            print_generals(catalogue::generals(console.program(project)?).collect(), console);
        }
        Listing::Skills => print(catalogue::skills(&text_rules(project, console)?), &[PACK, NAME, TEXT], console),
        Listing::Cards => {
            let columns = [PACK, NAME, ("class", "类别"), ("copies", "张数"), TEXT];
            print(catalogue::cards(&text_rules(project, console)?), &columns, console);
        }
        Listing::Deck => {
            let columns = [PACK, ("suit", "花色"), ("rank", "点数"), NAME];
            print(catalogue::deck(console.program(project)?), &columns, console);
        }
        Listing::Modes => {
            let columns = [NAME, ("players", "人数"), ("packs", "扩展包")];
            print(catalogue::modes(console.program(project)?), &columns, console);
        }
    }
    Ok(())
}

/// The table has a column for armour or a credit only if some general has one.
fn print_generals(generals: Vec<GeneralEntry>, console: &Console) {
    let any = |has: fn(&GeneralEntry) -> bool| generals.iter().any(has);
    let columns = [
        Some(("id", "编号")),
        Some(PACK),
        Some(("key", "武将")),
        Some(("kingdom", "势力")),
        Some(("hp", "体力")),
        any(|general| general.armour > 0).then_some(("armour", "护甲")),
        Some(("title", "称号")),
        Some(("skills", "技能")),
        any(|general| !general.designer.is_empty()).then_some(("designer", "设计")),
        any(|general| !general.artist.is_empty()).then_some(("artist", "画师")),
    ];
    let entry = |general: &GeneralEntry| {
        let mut entry = json!(general);
        if !console.json {
            (entry["kingdom"], entry["hp"]) = (general.kingdoms.join("/").into(), general.printed_hp().into());
        }
        entry
    };
    print(generals.iter().map(entry), &columns.into_iter().flatten().collect::<Vec<_>>(), console);
}

fn print(entries: impl Iterator<Item = impl Serialize>, columns: &[Column], console: &Console) {
    let entries: Vec<Value> = entries.map(|entry| json!(entry)).collect();
    if console.json {
        return console.print_json(&entries);
    }
    let shown = |entry: &Value, field: &str| {
        let is_named =
            |class: &&Class| field == "class" && console.lang == Lang::Zh && entry[field] == class.spelling();
        Class::ALL.iter().find(is_named).map_or_else(|| cell(&entry[field]), |class| class.shown(console.lang))
    };
    let headings = columns.iter().map(|&(en, zh)| console.paint(1, console.lang.pick(en, zh))).collect();
    let rows = entries.iter().map(|entry| columns.iter().map(|(field, _)| shown(entry, field)).collect());
    console.table(&std::iter::once(headings).chain(rows).collect::<Vec<_>>());
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
