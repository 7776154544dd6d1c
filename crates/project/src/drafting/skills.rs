//! The draft of each text, and the source that several make.

use std::collections::BTreeMap;

use sgs_diagnostic::{FileId, Lang, Text, text};
use sgs_dsl::{OwnNames, canonical, quoted};
use sgs_runtime::program::bundle::PackSource;
use sgs_text_lint::Passage;
use sgs_text_rules::{Draft, Wanted};

use super::Request;
use super::spelling::shortened;

/// In characters: the most that a string of source can hold, even if some have to be escaped.
pub const MAX_TEXT: usize = 1_000;

/// One for each that is wanted, in order.
pub(super) fn drafts(packs: &[PackSource], wanted: &[Wanted], together: bool) -> Vec<Draft> {
    let readable = wanted.iter().filter(|wanted| obstacle(wanted.text).is_none());
    let readable: Vec<Wanted> = readable.map(|&Wanted { name, text }| Wanted { name, text }).collect();
    let read = if readable.is_empty() { Vec::new() } else { sgs_text_rules::draft(packs, &readable, together) };
    let mut read = read.into_iter();
    let draft = |wanted: &Wanted| {
        let draft = obstacle(wanted.text).is_none().then(|| read.next()).flatten();
        draft.filter(|draft| sgs_dsl::format(FileId(0), &draft.skill).is_ok()).unwrap_or_else(|| one_hole(wanted))
    };
    wanted.iter().map(draft).collect()
}

/// Why no part of a text can be read.
pub(super) fn obstacle(text: &str) -> Option<Text> {
    match text.chars().count() {
        0 => Some(text!("its text is empty", "描述是空的")),
        length if length > MAX_TEXT => {
            Some(text!("its text has more than {MAX_TEXT} characters", "描述超过了 {MAX_TEXT} 个字"))
        }
        _ if !Passage::plain(text).is_chinese() => Some(text!("only Chinese can be read", "只能读懂中文描述")),
        _ => None,
    }
}

pub(super) fn one_hole(&Wanted { name, text }: &Wanted) -> Draft {
    let fits = text.chars().count() <= MAX_TEXT;
    let line = if fits && !text.is_empty() { format!("text {}\n", quoted(text)) } else { String::new() };
    let phrase = quoted(&if fits { text.into() } else { shortened(text) });
    Draft {
        skill: format!("skill {name} {{\n{line}todo {phrase}\n}}"),
        unread: Vec::from_iter((!text.is_empty()).then(|| text.into())),
        ..Draft::default()
    }
}

/// Each once. A pile that any skill keeps secret is secret.
pub(super) fn declarations<'d>(drafts: impl IntoIterator<Item = &'d Draft>) -> String {
    let (mut lines, mut positions) = (Vec::new(), BTreeMap::new());
    for line in drafts.into_iter().flat_map(|draft| &draft.declarations) {
        let key: Vec<String> =
            line.trim_start_matches("secret ").split(' ').map(|word| canonical(word).into()).collect();
        let position = *positions.entry(key).or_insert(lines.len());
        if position == lines.len() {
            lines.push(line.as_str());
        } else if line.starts_with("secret ") {
            lines[position] = line;
        }
    }
    lines.join("\n")
}

/// With its readings above it.
pub(super) fn definition(draft: &Draft, request: &Request) -> String {
    let comments = draft.readings.iter().flat_map(|reading| reading.get(request.lang).lines());
    comments.map(|line| format!("// {line}\n")).collect::<String>() + draft.skill_for(request.keywords).trim()
}

pub(super) fn joined(parts: &[String]) -> String {
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n")).collect::<Vec<_>>().join("\n")
}

/// Laid out, and in the keywords that were asked for.
pub fn finished(source: String, request: &Request) -> String {
    let own = request.own.iter().flat_map(|pack| &pack.files).map(|file| file.text.as_str());
    let names = (request.keywords == Lang::Zh).then(|| OwnNames::of(own.chain([source.as_str()])));
    sgs_dsl::laid_out(&source, names.as_ref())
}
