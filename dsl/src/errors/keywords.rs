//! Keywords that were misspelt, or run together with their neighbours.

use sgs_diagnostic::{Diagnostic, Help, text};

use super::expected::keywords_of;
use super::{Stop, token_at};
use crate::lex::is_word_character;
use crate::{canonical, closest, spaced};

pub(super) const DEFINITION_WORDS: &[&str] = &[
    "general", "skill", "card", "deck", "fn", "proc", "event", "mode", "test", "kingdom", "role", "nature", "slot",
    "tag", "mark", "pile", "secret", "open", "memory",
];
const LEADING_WORDS: &[&str] = &[
    "seat",
    "deck",
    "expect",
    "start",
    "discarded",
    "generals",
    "pick",
    "cost",
    "require",
    "return",
    "repeat",
    "while",
    "together",
    "until",
    "during",
];

impl Stop<'_> {
    /// Chinese is written without spaces, so words run together read as one name, and the parser fails on it or after it.
    pub fn missing_spaces(&self) -> Option<Diagnostic> {
        let (chunk, failed_at) = (self.chunk, self.start);
        let last = chunk.piece_at(failed_at)?;
        chunk.pieces[last.saturating_sub(1)..=last].iter().find_map(|piece| {
            let (before, word) = (&chunk.text[..piece.here.start], &chunk.text[piece.here.clone()]);
            let is_on_line = !chunk.text[piece.here.start..failed_at].contains('\n');
            let leads = before.trim_end_matches(' ').ends_with(['\n', '{']) || before.trim().is_empty();
            let meant =
                spaced(word, |part| part == "对", leads || piece.here.start == failed_at).filter(|_| is_on_line)?;
            // A step may have its words in the wrong order too, which can be said once they are apart.
            let reading = meant.split(' ').map(canonical).collect::<Vec<_>>().join(" ");
            if !chunk.is_test()
                && !self.gets_past(piece.here.start, piece.here.end, &reading, piece.here.end.max(failed_at + 1))
            {
                return None;
            }
            let message = text!("`{word}` is several words run together", "`{word}` 是几个词连在了一起");
            let help = text!("Put spaces between them: `{meant}`.", "请用空格隔开：`{meant}`。");
            let help = Help::replacing(help, [meant]);
            Some(Diagnostic::error(
                "syntax::missing_spaces",
                chunk.span(piece.here.start, piece.here.end),
                message,
                help,
            ))
        })
    }

    /// A misspelt keyword reads as a name, so the parser may fail on it or only on a word after it.
    pub fn misspelt_keyword(&self) -> Option<Diagnostic> {
        let Self { chunk, start, found, expected } = *self;
        let keywords: Vec<String> = expected.iter().flat_map(|&rule| keywords_of(rule)).collect();
        let line_start = self.line_start();
        let (first_start, first) = token_at(&chunk.text, line_start);
        let leaders = if line_start == 0 { DEFINITION_WORDS } else { LEADING_WORDS };
        let here = closest(found, keywords.iter().map(String::as_str)).filter(|_| found.starts_with(is_word_character));
        let leading = closest(first, leaders.iter().copied()).filter(|_| first.len() > 3 && !leaders.contains(&first));
        // `discard(…)` is no slip for `discarded`.
        let leading = leading.filter(|meant| {
            let end = first_start + first.len();
            line_start == 0 || self.gets_past(first_start, end, &canonical(meant), end.max(start + 1))
        });
        let (start, word, meant) =
            here.map(|meant| (start, found, meant)).or(leading.map(|meant| (first_start, first, meant)))?;
        let message = text!("`{word}` is not a keyword", "`{word}` 不是关键字");
        let help = Help::did_you_mean(meant);
        Some(Diagnostic::error("syntax::unknown_keyword", chunk.span(start, start + word.len()), message, help))
    }
}
