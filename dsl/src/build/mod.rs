//! From pest's pairs to the syntax tree. The grammar has fixed every shape, so only limits can fail here.

mod clauses;
mod definitions;
mod expressions;
mod limits;
mod scenarios;
mod statements;

use std::borrow::Cow;
use std::cell::RefCell;
use std::iter::Peekable;

use pest::iterators::Pairs;
use sgs_diagnostic::{Diagnostic, Span, text};

use crate::Rule;
use crate::ast::*;
use crate::lex::plain;
use crate::scan::Chunk;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

pub(crate) fn definitions(chunk: &Chunk, source: &str, pairs: Pairs<Rule>) -> Result<Vec<Definition>, Box<Diagnostic>> {
    let builder = Builder { chunk, source, error: RefCell::new(None) };
    let definitions = pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| builder.definition(pair)).collect();
    builder.error.into_inner().map_or(Ok(definitions), |error| Err(Box::new(error)))
}

struct Builder<'a> {
    chunk: &'a Chunk,
    source: &'a str,
    error: RefCell<Option<Diagnostic>>,
}

/// The children of a pair, without the punctuation that only separates them.
struct Parts<'a>(Peekable<std::vec::IntoIter<Pair<'a>>>);

impl<'a> Parts<'a> {
    fn of(pair: Pair<'a>) -> Self {
        use Rule::*;
        let separates = |part: &Pair| {
            matches!(
                part.as_rule(),
                p_open | p_close | p_open_brace | p_close_brace | p_close_bracket | p_comma | p_colon
            )
        };
        Self(pair.into_inner().filter(|part| !separates(part)).collect::<Vec<_>>().into_iter().peekable())
    }

    /// For a rule that opens with a keyword.
    fn after_keyword(pair: Pair<'a>) -> Self {
        let mut parts = Self::of(pair);
        parts.next();
        parts
    }

    fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this part")
    }

    fn take_rule(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|part| part.as_rule() == rule)
    }

    fn has(&mut self, rule: Rule) -> bool {
        self.take_rule(rule).is_some()
    }

    /// The part that follows a keyword, if that keyword is next.
    fn after(&mut self, keyword: Rule) -> Option<Pair<'a>> {
        self.take_rule(keyword).map(|_| self.required())
    }

    fn all_of(&mut self, rule: Rule) -> Vec<Pair<'a>> {
        std::iter::from_fn(|| self.take_rule(rule)).collect()
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;
    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}

impl Builder<'_> {
    fn fail(&self, error: Diagnostic) {
        self.error.borrow_mut().get_or_insert(error);
    }

    fn span(&self, pair: &Pair) -> Span {
        self.chunk.span(pair.as_span().start(), pair.as_span().end())
    }

    fn written(&self, pair: &Pair) -> Cow<'_, str> {
        let span = self.span(pair);
        plain(&self.source[span.start as usize..span.end as usize])
    }

    /// A name that players will see, or a string: as it is written.
    fn name(&self, pair: Pair) -> Word {
        if pair.as_str().starts_with('"') {
            return self.word(pair);
        }
        Spanned { value: self.written(&pair).into_owned(), span: self.span(&pair) }
    }

    /// A name or keyword in its canonical spelling, or a string.
    fn word(&self, pair: Pair) -> Word {
        let span = self.span(&pair);
        if !pair.as_str().starts_with('"') {
            return Spanned { value: untied(&pair), span };
        }
        let mut inside = self.source[span.start as usize..span.end as usize].chars();
        inside.next();
        inside.next_back();
        let mut value = String::new();
        while let Some(c) = inside.next() {
            value.extend(if c == '\\' { inside.next() } else { Some(c) });
        }
        if value.chars().any(|c| c.is_control() && c != '\t') {
            let message = text!("this string contains a control character", "这个字符串里有控制字符");
            self.fail(Diagnostic::error(
                "syntax::control_character",
                span,
                message,
                text!("Delete it.", "请把它删掉。"),
            ));
        }
        Spanned { value, span }
    }

    fn path(&self, pair: Pair) -> Path {
        let span = self.span(&pair);
        let mut parts = pair.as_str().contains("::").then(|| Parts::of(pair.clone()));
        let pack = parts.as_mut().map(|parts| Box::new(self.name(parts.required())));
        let name = parts.map_or(pair, |mut parts| parts.required());
        let respelt = Some(self.written(&name)).filter(|written| written != name.as_str()).map(Box::from);
        Path { pack, name: untied(&name), respelt, span }
    }

    fn paths(&self, pair: Pair) -> Vec<Path> {
        Parts::of(pair).map(|path| self.path(path)).collect()
    }

    fn number(&self, pair: Pair) -> i32 {
        pair.as_str().parse().unwrap_or_else(|_| {
            let message = text!("this number is too large", "这个数字太大了");
            let help = text!(
                "The largest is 2147483647. For no limit, write `unlimited`.",
                "最大为 2147483647。表示没有限制请写 `unlimited`。"
            );
            self.fail(Diagnostic::error("syntax::number_too_large", self.span(&pair), message, help));
            0
        })
    }

    /// `2` or `2..5`.
    fn number_range(&self, pair: Pair) -> (i32, i32) {
        let mut parts = Parts::of(pair);
        let low = self.number(parts.required());
        (low, parts.after(Rule::closed_range).map_or(low, |high| self.number(high)))
    }

    fn face(&self, parts: &mut Parts) -> Face {
        let suit = suit(&parts.required());
        let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        let rank = parts.take_rule(Rule::rank).and_then(|rank| ranks.iter().position(|&other| other == rank.as_str()));
        Face { suit, rank: rank.map(|index| index as u8 + 1) }
    }

    fn type_name(&self, pair: Pair) -> TypeName {
        let mut parts = Parts::of(pair);
        let base = parts.required();
        let list = base.as_rule() == Rule::list_type;
        let base = if list { Parts::of(base).required() } else { base };
        TypeName { base: self.word(base), list, optional: parts.has(Rule::p_question) }
    }
}

fn suit(pair: &Pair) -> u8 {
    ["♠", "♥", "♣", "♦"].iter().position(|&suit| suit == pair.as_str()).unwrap_or(0) as u8
}

fn period(pair: Pair) -> Period {
    match pair.as_rule() {
        Rule::kw_phase => Period::Phase,
        Rule::kw_turn => Period::Turn,
        Rule::kw_round => Period::Round,
        _ => Period::Game,
    }
}

fn assignment(pair: &Pair) -> Assignment {
    match pair.as_str() {
        "+=" => Assignment::Add,
        "-=" => Assignment::Subtract,
        _ => Assignment::Set,
    }
}

fn untied(word: &Pair) -> String {
    word.as_str().trim_end_matches(crate::vocabulary::TIE).replace(crate::vocabulary::TIE, " ")
}
