//! The reference pages are made from the prelude, and the cookbooks from their recipes. `UPDATE_DOCS=1 cargo test`
//! rewrites them.

mod chinese;
mod cookbook;

use std::fmt::Write;

use sgs_prelude::Builtin;
use sgs_runtime::vocabulary::{Query, Record, Timing};

use crate::root;

pub fn check_page(name: &str, page: &str) {
    let path = root().join("docs").join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/{name} is out of date: run the tests with UPDATE_DOCS=1"
    );
}

#[test]
fn built_ins() {
    let mut page = String::from(
        "# Built-ins\n\nA `fn` only reads the game, and a `proc` has effects. `x.f(y)` is `f(x, y)`. A parameter with a default can be left out;\n\
         `= event` means the event of the trigger. `requires` says when the effect can be a cost. This page is generated from\n\
         `crates/prelude/words`. Parameters have [Chinese names](keywords.md#fields-and-parameters) too.\n",
    );
    let public: Vec<_> =
        Builtin::ALL.iter().filter_map(|builtin| Some((builtin.entry(), builtin.signature()?))).collect();
    for rows in public.chunk_by(|a, b| a.0.topic == b.0.topic) {
        write!(page, "\n## {}\n\n| Built-in | 中文 | Meaning |\n|---|---|---|\n", rows[0].0.topic).unwrap();
        for (entry, signature) in rows {
            writeln!(page, "| `{signature}` | {} | {} |", in_chinese(entry.name, &["call"]), entry.note.en).unwrap();
        }
    }
    check_page("builtins.md", &page);
}

fn in_chinese(english: &str, places: &[&str]) -> String {
    sgs_dsl::chinese_at(english, places).map(|word| format!("`{word}`")).unwrap_or_default()
}

#[test]
fn events() {
    let mut page = String::from(
        "# Events\n\nAn event is a sequence of timings, listed here in order. Whatever a timing sets off finishes before the next. At each one,\n\
         characters act in turn order from the current player: their general's skills, then their equipment's, then cards. The\n\
         mode's rules come last. A timing of a phase, a targeting, damage or a loss of HP ends if the one that it befalls dies in it.\n\
         This page is generated from `crates/prelude/words`.\n\n\
         ## Timings\n\n| Timing | 中文 | Subject | Event | Can change | Meaning |\n|---|---|---|---|---|---|\n",
    );
    for info in Timing::ALL.iter().map(|timing| timing.info()).filter(|info| !info.word.is_empty()) {
        let subject =
            info.record.fields().iter().find(|field| Some(field.index) == info.subject).map_or("", |field| field.name);
        let event = Some(info.record.name())
            .filter(|name| !name.is_empty())
            .map(|name| format!("[{name}](#{name})"))
            .unwrap_or_default();
        let timing = format!("{} {}", info.preposition, info.word);
        let changes: Vec<&str> =
            info.writable.iter().copied().chain(info.preventable.then_some("`prevent()`")).collect();
        writeln!(
            page,
            "| `{timing}` | {} | {subject} | {event} | {} | {} |",
            in_chinese(&timing, &["timing"]),
            changes.join(", "),
            info.entry.note.en
        )
        .unwrap();
    }
    page.push_str("\n## Queries\n\n| Query | 中文 | Meaning |\n|---|---|---|\n");
    for query in Query::ALL {
        let info = query.info();
        let parameters: Vec<&str> = info.parameters().map(|(name, _)| name).collect();
        let keyword = info.result().map_or("forbid", |_| "modify");
        writeln!(
            page,
            "| `{keyword} {}({})` | {} | {} |",
            info.word,
            parameters.join(", "),
            in_chinese(info.word, &[]),
            info.entry.note.en
        )
        .unwrap();
    }
    page.push_str("\n## Fields\n");
    for record in Record::public() {
        write!(page, "\n### {}\n\n| Field | 中文 | Meaning |\n|---|---|---|\n", record.name()).unwrap();
        for field in record.fields() {
            let chinese = in_chinese(field.name, &["member"]);
            writeln!(page, "| `{}: {}` | {chinese} | {} |", field.name, field.ty(), field.entry.note.en).unwrap();
        }
    }
    check_page("events.md", &page);
}

#[test]
fn keywords() {
    let mut page = String::from(
        "# Chinese spellings · 中英对照\n\nEvery keyword and built-in, with the spellings that mean it. `sgs fmt --keywords zh` writes the first, and a word that\n\
         is listed twice is spelt to suit its place. `#` stands for a number. This page is generated from `crates/prelude/words`.\n",
    );
    for rows in sgs_dsl::SPELLINGS.chunk_by(|a, b| a.topic == b.topic) {
        write!(page, "\n## {}\n\n| English | 中文 |\n|---|---|\n", rows[0].topic).unwrap();
        rows.iter().for_each(|row| writeln!(page, "| `{}` | `{}` |", row.english, row.chinese.join("` `")).unwrap());
    }
    check_page("keywords.md", &page);
}
