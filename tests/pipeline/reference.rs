//! The reference pages are made from the prelude and the vocabulary. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::fmt::Write;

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
         `compiler/src/prelude.sgs`. Parameters have [Chinese names](keywords.md#fields-and-parameters) too.\n",
    );
    let (mut doc, mut lines) = (Vec::new(), sgs_compiler::PRELUDE.lines().peekable());
    while let Some(line) = lines.next() {
        if let Some(heading) = line.strip_prefix("/// ## ") {
            write!(page, "\n## {heading}\n\n| Built-in | 中文 | Meaning |\n|---|---|---|\n").unwrap();
        } else if let Some(sentence) = line.strip_prefix("/// ") {
            doc.push(sentence);
        } else if !doc.is_empty() {
            let mut header = line.to_string();
            while let Some(next) = lines.next_if(|next| next.starts_with([' ', ')'])) {
                header = format!("{header} {}", next.trim());
            }
            let header = header.replace("( ", "(").replace(", )", ")");
            let signature = signature(&header);
            let (keyword, rest) = signature.split_once(' ').unwrap();
            let names: Vec<&str> = rest.split('(').next().unwrap().split(", ").collect();
            let places: &[&str] = if ["fn", "proc"].contains(&keyword) { &["call"] } else { &[] };
            let chinese: Vec<String> = names.iter().map(|name| in_chinese(name, places)).collect();
            writeln!(page, "| `{signature}` | {} | {} |", chinese.join(" ").trim(), doc.join(" ")).unwrap();
            doc.clear();
        }
    }
    check_page("builtins.md", &page);
}

fn in_chinese(english: &str, places: &[&str]) -> String {
    sgs_dsl::chinese_at(english, places).map(|word| format!("`{word}`")).unwrap_or_default()
}

/// Up to the `=` or `{` that starts the body.
fn signature(header: &str) -> &str {
    let mut depth = 0;
    let end = header.char_indices().find(|&(at, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == '{' || header[at..].starts_with(" = "))
    });
    header[..end.map_or(header.len(), |(at, _)| at)].trim().trim_start_matches("builtin ")
}

#[test]
fn events() {
    let mut page = String::from(
        "# Events\n\nAn event is a sequence of timings, listed here in order. Whatever a timing sets off finishes before the next. At each one,\n\
         characters act in turn order from the current player: their general's skills, then their equipment's, then cards. The\n\
         mode's rules come last. This page is generated from `runtime/src/vocabulary`.\n\n\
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
            info.doc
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
            info.doc
        )
        .unwrap();
    }
    page.push_str("\n## Fields\n");
    for record in Record::public() {
        write!(page, "\n### {}\n\n| Field | 中文 | Meaning |\n|---|---|---|\n", record.name()).unwrap();
        for field in record.fields() {
            let chinese = in_chinese(field.name, &["member"]);
            writeln!(page, "| `{}: {}` | {chinese} | {} |", field.name, field.ty(), field.doc).unwrap();
        }
    }
    check_page("events.md", &page);
}

#[test]
fn keywords() {
    let mut page = String::from(
        "# Chinese spellings · 中英对照\n\nEvery keyword and built-in, with the spellings that mean it. `sgs fmt --keywords zh` writes the first, and a word that\n\
         is listed twice is spelt to suit its place. `#` stands for a number. This page is generated from `dsl/src/vocabulary.txt`.\n",
    );
    for rows in sgs_dsl::SPELLINGS.chunk_by(|a, b| a.topic == b.topic) {
        write!(page, "\n## {}\n\n| English | 中文 |\n|---|---|\n", rows[0].topic).unwrap();
        rows.iter().for_each(|row| writeln!(page, "| `{}` | `{}` |", row.english, row.chinese.join("` `")).unwrap());
    }
    check_page("keywords.md", &page);
}
