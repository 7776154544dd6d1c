//! Spaces, line breaks and indentation.

use pretty::{Arena, DocAllocator, DocBuilder};

use super::marks::{Marked, Word};
use crate::Rule;

/// In display columns, of which a Chinese character takes two.
const WIDTH: usize = 120;
const INDENT: isize = 4;

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

/// Where a line that is too long may break. The first kind that it has is the one used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    Rider,
    Value,
    Filter,
    Or,
    And,
    Sum,
    /// Only as many as it takes.
    List,
}

pub(super) fn lay_out(marked: &Marked) -> String {
    let arena = Arena::new();
    let layout = Layout { arena: &arena };
    let (end, words) = marked.words.split_last().expect("the end of the file is a word");
    let whole = layout.items(words, &arena.hardline()).append(layout.comments(end, !words.is_empty()));
    let text = whole.pretty(WIDTH).to_string();
    text.lines().skip_while(|line| line.is_empty()).map(|line| line.trim_end_matches(' ').to_string() + "\n").collect()
}

struct Layout<'a> {
    arena: &'a Arena<'a>,
}

impl<'a> Layout<'a> {
    /// Each item with what comes before it. The first gets no blank line.
    fn items(&self, words: &'a [Word], separator: &Doc<'a>) -> Doc<'a> {
        let items = split(words, |index| words[index].starts_item);
        self.arena.concat(items.iter().enumerate().map(|(position, item)| {
            let first = &item[0];
            let follows_something = position > 0 || first.comments.iter().any(|comment| !comment.trails);
            let blank = (first.after_blank_line && follows_something).then(|| self.arena.hardline());
            let usual = if position == 0 { self.arena.line() } else { separator.clone() };
            let gap = if first.comments.is_empty() && blank.is_none() { usual } else { self.arena.hardline() };
            self.comments(first, position > 0).append(blank).append(gap).append(self.item(item))
        }))
    }

    /// Without the line break that must follow them.
    fn comments(&self, word: &'a Word, may_lead_with_blank: bool) -> Doc<'a> {
        self.arena.concat(word.comments.iter().enumerate().map(|(position, comment)| {
            if comment.trails {
                // It takes no room, so that a long comment does not break the code before it.
                let text = self.arena.alloc(pretty::Doc::OwnedText(format!(" {}", comment.text).into()));
                return DocBuilder(self.arena, pretty::Doc::RenderLen(0, text).into());
            }
            let blank = comment.after_blank_line && (may_lead_with_blank || position > 0);
            self.arena.hardline().append(blank.then(|| self.arena.hardline())).append(comment.text)
        }))
    }

    /// What comes before a word in the middle of an item.
    fn gap(&self, word: &'a Word, usual: Doc<'a>) -> Doc<'a> {
        if word.comments.is_empty() { usual } else { self.comments(word, false).append(self.arena.hardline()) }
    }

    /// Its blocks are all on one line, or all broken.
    fn item(&self, mut words: &'a [Word]) -> Doc<'a> {
        let mut doc = self.arena.nil();
        while let Some(open) = top_level(words).find(|&index| words[index].text == "{") {
            let close = closer(words, open);
            // A head that runs on is set deeper than the block under it.
            doc = doc.append(self.run(&words[..open], 2 * INDENT)).append(self.braces(&words[open..=close]));
            words = &words[close + 1..];
            doc = doc.append(words.first().map(|next| self.gap(next, self.arena.space())));
        }
        doc.append(self.run(words, INDENT)).group()
    }

    fn braces(&self, words: &'a [Word]) -> Doc<'a> {
        let [open, inside @ .., close] = words else { unreachable!("brackets come in pairs") };
        let start = self.gap(open, self.arena.space()).append("{");
        if inside.is_empty() && close.comments.is_empty() {
            return start.append(" }");
        }
        let may_be_flat = match open.rule(1) {
            Some(Rule::general | Rule::seat | Rule::mode_option | Rule::conditional) => true,
            Some(Rule::block | Rule::grant | Rule::acts) => {
                let holds_block = inside.iter().any(|word| word.text == "{" && word.rule(1) != Some(Rule::conditional));
                !holds_block && top_level(inside).filter(|&index| inside[index].starts_item).count() == 1
            }
            _ => false,
        };
        let line = if may_be_flat && close.comments.is_empty() { self.arena.line() } else { self.arena.hardline() };
        let body =
            self.items(inside, &self.arena.hardline().flat_alt("  ")).append(self.comments(close, !inside.is_empty()));
        start.append(body.nest(INDENT)).append(line).append("}")
    }

    /// Words with no block among them, unless it is inside other brackets.
    fn run(&self, words: &'a [Word], indent: isize) -> Doc<'a> {
        let break_at = |index: usize| break_between(&words[index.checked_sub(1)?], &words[index]);
        let Some(kind) = top_level(words).filter_map(break_at).min() else { return self.unbroken(words, indent) };
        let parts = split(words, |index| break_at(index) == Some(kind));
        let line = if kind == Break::List { self.arena.softline() } else { self.arena.line() };
        let rest = parts[1..].iter().map(|part| self.gap(&part[0], line.clone()).append(self.run(part, INDENT)));
        self.run(parts[0], indent).append(self.arena.concat(rest).nest(indent)).group()
    }

    fn unbroken(&self, words: &'a [Word], indent: isize) -> Doc<'a> {
        self.arena.concat(top_level(words).map(|index| {
            let word = &words[index];
            let space =
                |before: usize| if is_tight(&words[before], word) { self.arena.nil() } else { self.arena.space() };
            let gap = index.checked_sub(1).map(|before| self.gap(word, space(before)).nest(indent));
            let body = if opens(word) {
                self.brackets(&words[index..=closer(words, index)])
            } else {
                self.arena.text(&*word.text)
            };
            self.arena.nil().append(gap).append(body)
        }))
    }

    fn brackets(&self, words: &'a [Word]) -> Doc<'a> {
        let [open, inside @ .., close] = words else { unreachable!("brackets come in pairs") };
        let is_solid = inside.len() < 2 || open.starts.contains(&Rule::face);
        let edge = if is_solid { self.arena.nil() } else { self.arena.line_() };
        let parts = split(inside, |index| index > 0 && inside[index - 1].text == ",");
        let parts = parts.iter().enumerate().map(|(position, part)| {
            self.arena
                .nil()
                .append((position > 0).then(|| self.gap(&part[0], self.arena.line())))
                .append(self.item(part))
        });
        let first = inside.first().map(|first| self.gap(first, edge.clone()));
        let body =
            self.arena.nil().append(first).append(self.arena.concat(parts).group()).append(self.comments(close, false));
        let last = if close.comments.is_empty() { edge } else { self.arena.hardline() };
        self.arena.text(&*open.text).append(body.nest(INDENT)).append(last).append(&*close.text).group()
    }
}

fn break_between(before: &Word, after: &Word) -> Option<Break> {
    use Rule::*;
    let is_rider = matches!(after.rule(1), Some(condition | limit | repetition | actors))
        && after.starts.iter().any(|rule| matches!(rule, condition | limit | repetition | actors))
        && matches!(after.rule(2), Some(trigger | action | conversion | modifier | prohibition | lending | ending));
    Some(match (after.rule(0), after.rule(1)) {
        _ if is_rider => Break::Rider,
        (Some(kw_requires), _) | (Some(kw_naming), Some(target)) => Break::Rider,
        (Some(kw_or), Some(trigger | prohibition)) => Break::Value,
        _ if after.starts.contains(&conditional) => return None,
        _ if before.is(p_equals, function)
            || before.is(p_equals, let_statement)
            || before.rule(0) == Some(assignment) =>
        {
            Break::Value
        }
        (Some(kw_where), Some(expression | counted)) => Break::Filter,
        (Some(kw_or), Some(operation)) => Break::Or,
        (Some(kw_and), _) => Break::And,
        _ if before.rule(0) == Some(sum) => Break::Sum,
        _ if before.text == "," && before.rule(1) != Some(deck_row) => Break::List,
        _ => return None,
    })
}

fn is_tight(before: &Word, after: &Word) -> bool {
    use Rule::*;
    matches!(&*after.text, "," | "." | ":" | "::" | "?" | "..")
        || matches!(&*before.text, "." | "::")
        || after
            .starts
            .iter()
            .any(|rule| matches!(rule, arguments | attribute_arguments | parameters | face | index | rank | ordinal))
        || matches!(before.rule(0), Some(negate | closed_range | p_slash))
        || after.rule(0) == Some(p_slash)
        || before.text == "-" && matches!(before.rule(0), Some(signed_number | decimal))
}

fn opens(word: &Word) -> bool {
    matches!(&*word.text, "(" | "[" | "{")
}

fn closer(words: &[Word], open: usize) -> usize {
    let mut depth = 0;
    let closes = |&index: &usize| {
        depth += i32::from(opens(&words[index])) - i32::from(matches!(&*words[index].text, ")" | "]" | "}"));
        depth == 0
    };
    (open..words.len()).find(closes).expect("the scanner has matched the brackets")
}

/// The index of each word that is in no brackets, and of each outermost opening bracket.
fn top_level<'w>(words: &'w [Word]) -> impl Iterator<Item = usize> + 'w {
    let next = |&index: &usize| Some(closer(words, index) + 1).filter(|&next| next < words.len());
    std::iter::successors((!words.is_empty()).then_some(0), next)
}

fn split<'w, 'a>(words: &'w [Word<'a>], starts_part: impl Fn(usize) -> bool) -> Vec<&'w [Word<'a>]> {
    let starts: Vec<usize> =
        top_level(words).filter(|&index| index == 0 || starts_part(index)).chain([words.len()]).collect();
    starts.windows(2).map(|pair| &words[pair[0]..pair[1]]).collect()
}
