//! Making a half-typed definition parse, with every word that is kept still at its own offset.

use std::cmp::Reverse;
use std::ops::Range;

use sgs_compiler::analysis::CURSOR;
use sgs_diagnostic::FileId;
use sgs_dsl::ast::Definition;
use sgs_dsl::{Parsed, Tests, Token, definition_ranges};

use crate::words::{Piece, pieces};

/// Past this many broken statements, a definition is given up.
const MAX_REPAIRS: usize = 8;
/// A file with more broken definitions than this is not one that is being typed.
const MAX_MENDED: usize = 32;

/// What an `if` that is a value must have.
const BRANCHES: &str = " {0} else {0}";
/// What a statement that stops at the cursor may lack.
const ENDINGS: [&str; 12] =
    ["", " {}", " = 0", " as _", " {} or {}", BRANCHES, " accepts", " ♠A", " _", " 0", " once", " skill _ {}"];

/// The definitions that parsed, and the others without the statements that spoil them.
pub(crate) fn mend(id: FileId, text: &str, exact: &Parsed) -> Parsed {
    let mut mended = Parsed { definitions: exact.definitions.clone(), ..Parsed::default() };
    if exact.diagnostics.len() > MAX_MENDED {
        return Parsed { broken_names: exact.broken_names.clone(), ..mended };
    }
    let mistakes: Vec<usize> = exact.diagnostics.iter().filter_map(|error| Some(error.span?.start as usize)).collect();
    for range in definition_ranges(text).into_iter().filter(|range| mistakes.iter().any(|at| range.contains(at))) {
        let source = without_mistakes(&text[range.clone()]).unwrap_or_else(|| text[range.clone()].to_string());
        let parsed = parse_at(id, range.start, &closed(&source));
        mended.definitions.extend(parsed.definitions);
        mended.broken_names.extend(parsed.broken_names);
    }
    mended
}

/// The definition in `range`, with [`CURSOR`] in place of `word`. Absent if no name can stand there.
pub(crate) fn with_cursor(id: FileId, text: &str, range: Range<usize>, word: Range<usize>) -> Option<Vec<Definition>> {
    let source = [&text[range.start..word.start], CURSOR, &text[word.end..range.end]].concat();
    let cursor = word.start - range.start;
    let all = pieces(&source);
    let statement = statement_at(&all, cursor)?;
    let (head, rest) = source[statement.clone()].split_at(cursor + CURSOR.len() - statement.start);
    let closers = open_brackets(head);
    let cut = ENDINGS.iter().map(|ending| format!("{head}{closers}{ending}"));
    let whole = [format!("{head}{rest}"), format!("{head}{closers}{rest}")];
    let attempts: Vec<String> = whole.into_iter().chain(cut).chain([format!("{head}{BRANCHES}{closers}")]).collect();

    let fitting = |around: &str| {
        let (before, after) = (around.get(..statement.start)?, around.get(statement.end..)?);
        attempts
            .iter()
            .map(|attempt| closed(&[before, attempt, after].concat()))
            .find(|whole| mistake_in(whole).is_none())
    };
    let whole = fitting(&source).or_else(|| fitting(&without_mistakes(&blanked(&source, statement.clone()))?));
    // What follows may be the body of a head that is still being typed.
    let whole = whole.or_else(|| fitting(&source[..statement.end]))?;
    Some(parse_at(id, range.start, &whole).definitions)
}

/// Parses one definition as if it stood at `start` in its file.
fn parse_at(id: FileId, start: usize, source: &str) -> Parsed {
    let padding =
        start.checked_sub(3).map_or_else(|| " ".repeat(start), |length| format!("//{}\n", " ".repeat(length)));
    sgs_dsl::parse(id, &(padding + source), Tests::Keep)
}

fn mistake_in(source: &str) -> Option<usize> {
    let parsed = sgs_dsl::parse(FileId(0), source, Tests::Keep);
    parsed.diagnostics.first().map(|error| error.span.map_or(0, |span| span.start as usize))
}

/// As long as the source, and able to parse once it is [`closed`].
fn without_mistakes(source: &str) -> Option<String> {
    let (mut source, mut mistake) = (source.to_string(), mistake_in(&closed(source)));
    for _ in 0..MAX_REPAIRS {
        let Some(at) = mistake else { break };
        let repairs = suspects(&source, at).into_iter().map(|range| blanked(&source, range));
        let repairs = repairs.map(|repaired| (mistake_in(&closed(&repaired)), repaired));
        (mistake, source) = repairs.min_by_key(|(next, _)| Reverse(next.unwrap_or(usize::MAX)))?;
    }
    mistake.is_none().then_some(source)
}

/// What may have to go for the parser to get past a mistake, the smallest first. A statement that is unfinished, such as
/// a `choose` with one option, makes it stop at whatever follows.
fn suspects(source: &str, mistake: usize) -> Vec<Range<usize>> {
    let all = pieces(source);
    let (before, after) = all.split_at(all.partition_point(|token| token.range.start < mistake));
    if let Some(stray) = after.first().filter(|token| token.is("}") && depth(before) <= 0) {
        return vec![stray.range.clone()];
    }
    let near = [after.iter().find(|token| token.is_code()), before.iter().rfind(|token| token.is_code())];
    let mut statements: Vec<_> = near.into_iter().filter_map(|token| statement_at(&all, token?.range.start)).collect();
    // With its head gone, nothing of a definition is left.
    statements.retain(|statement| before.iter().any(|token| token.is_code() && token.range.start < statement.start));
    statements.dedup();
    statements.sort_by_key(Range::len);
    statements
}

fn blanked(source: &str, range: Range<usize>) -> String {
    [&source[..range.start], &" ".repeat(range.len()), &source[range.end..]].concat()
}

fn depth(tokens: &[Token]) -> i32 {
    tokens.iter().map(Piece::blocks).sum()
}

/// With a `}` for each block that is left open.
fn closed(source: &str) -> String {
    source.to_string() + &"\n}".repeat(depth(&pieces(source)).max(0) as usize)
}

/// What closes the `(` and `[` that are left open.
fn open_brackets(source: &str) -> String {
    let mut closers = Vec::new();
    for token in pieces(source) {
        match token.brackets() {
            1 => closers.push(if token.is("(") { ')' } else { ']' }),
            -1 => drop(closers.pop()),
            _ => {}
        }
    }
    closers.into_iter().rev().collect()
}

/// The line or statement that has the token at this offset, with the blocks that belong to it.
fn statement_at(tokens: &[Token], offset: usize) -> Option<Range<usize>> {
    let at = tokens.iter().position(|token| token.range.end > offset)?;
    let (mut first, mut inside) = (at, i32::from(tokens[at].is("}")));
    while let Some(token) = first.checked_sub(1).map(|before| &tokens[before]) {
        if inside == 0 && (token.is("{") || token.ends_statement()) {
            break;
        }
        (first, inside) = (first - 1, inside - token.blocks());
    }
    let (mut last, mut inside) = (at, depth(&tokens[first..=at]));
    while let Some(token) = tokens.get(last + 1) {
        if inside <= 0 && (token.is("}") || token.ends_statement()) {
            break;
        }
        (last, inside) = (last + 1, inside + token.blocks());
    }
    Some(tokens[first].range.start..tokens[last].range.end)
}
