//! Code that is quoted in messages and docs, in the spelling that its reader uses.

use sgs_diagnostic::{Diagnostic, Lang, Repair, SourceFile, Text};

use super::conversion::phrase_in_chinese;
use crate::lex::{Token, TokenKind, tokens};
use crate::scan::BLOCK_WORDS;

/// Each diagnostic is respelt on its own, so none may take the whole file to read.
const MAX_LINES_SEARCHED: usize = 2_000;

/// The language of most of the words that start lines, which are nearly all keywords.
pub fn keyword_language(source: &str) -> Lang {
    const LINES_READ: usize = 200;
    let leaders = source
        .lines()
        .take(MAX_LINES_SEARCHED)
        .filter_map(first_word)
        .take(LINES_READ)
        .filter(|word| word.reading().is_ascii());
    let lead: i32 = leaders.map(|word| if word.text.is_ascii() { -1 } else { 1 }).sum();
    if lead > 0 { Lang::Zh } else { Lang::En }
}

fn first_word(line: &str) -> Option<Token<'_>> {
    tokens(line).find(|token| token.kind != TokenKind::Space).filter(|token| token.kind == TokenKind::Word)
}

/// A fragment of code with Chinese keywords. It need not parse. `within` is the keyword of the definition that it
/// belongs in, if that is known, which settles the words that have several spellings.
pub fn in_chinese(fragment: &str, within: &str) -> String {
    let all: Vec<Token> = tokens(fragment).collect();
    let words: Vec<&Token> = all.iter().filter(|token| token.kind != TokenKind::Space).collect();
    let texts: Vec<&str> = words.iter().map(|word| &*word.text).collect();
    let (mut chinese, mut copied, mut index) = (String::new(), 0, 0);
    while let Some(word) = words.get(index) {
        let places = |count: usize| {
            let places: &[&str] = match within {
                _ if count > 1 => &["timing", "pool", "memory"],
                _ if texts.get(index + 1) == Some(&"(") => &["call"],
                _ if index > 0 && texts[index - 1] == "." => &["member"],
                _ if texts[index] == "to" && matches!(texts.get(index + 1), Some(&("use" | "play"))) => &["conversion"],
                "test" => &["test", "seat", "act"],
                _ if texts[index] == "convert" || texts[index] == "to" && texts[0] == "convert" => &["conversion"],
                _ => &[within],
            };
            Some(places.iter().map(|place| place.to_string()).collect())
        };
        let (count, phrase) =
            phrase_in_chinese(&texts[index..], places).unwrap_or((1, fragment[word.range.clone()].to_string()));
        chinese.extend([&fragment[copied..word.range.start], &phrase]);
        index += count;
        copied = words[index - 1].range.end;
    }
    chinese + &fragment[copied..]
}

/// With the code between its backticks [`in_chinese`], but for command lines and what is to be `kept`.
pub fn prose_in_chinese(prose: &str, within: &str, kept: &str) -> String {
    let parts = prose.split('`').enumerate().map(|(position, part)| {
        let is_code = position % 2 == 1 && !part.starts_with("sgs ") && !part.starts_with("--") && part != kept;
        if is_code { in_chinese(part, within) } else { part.to_string() }
    });
    parts.collect::<Vec<_>>().join("`")
}

/// Messages quote code with English keywords. One about a file that has Chinese keywords is given those instead.
pub fn in_authors_spelling(diagnostic: &Diagnostic, files: &[SourceFile]) -> Diagnostic {
    let mut diagnostic = diagnostic.clone();
    let place = diagnostic.span.and_then(|span| Some((span, files.get(span.file.0 as usize)?)));
    let is_source = |file: &SourceFile| file.path.to_lowercase().ends_with(".sgs");
    let Some((span, file)) = place.filter(|(_, file)| is_source(file) && keyword_language(&file.text) == Lang::Zh)
    else {
        return diagnostic;
    };
    let above = file.text.get(..span.start as usize).unwrap_or("").lines().rev().take(MAX_LINES_SEARCHED);
    let keywords = above
        .filter(|line| !line.starts_with([' ', '\t']))
        .filter_map(first_word)
        .map(|word| if word.text.ends_with('技') { "skill".into() } else { word.reading().into_owned() });
    let within = keywords.into_iter().find(|word| BLOCK_WORDS.contains(&word.as_str())).unwrap_or_default();

    let labels = diagnostic.related.iter_mut().map(|(_, label)| label);
    for text in labels.chain([&mut diagnostic.message, &mut diagnostic.help]) {
        *text = Text::build(|lang| prose_in_chinese(text.get(lang), &within, file.slice(span)));
    }
    for repair in &mut diagnostic.repairs {
        if let Repair::Code(_, code) = repair {
            *code = in_chinese(code, &within);
        }
    }
    diagnostic
}
