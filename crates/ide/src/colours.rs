//! What each word of a file is, for colouring.

use std::ops::Range;

use sgs_compiler::analysis::Kind;
use sgs_diagnostic::FileId;
use sgs_dsl::{Tests, TokenKind, parse, tokens};

use crate::words::{Piece, is_keyword};
use crate::workspace::Located;
use crate::{Category, Workspace};

/// Never spans two lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Colour {
    pub range: Range<usize>,
    pub category: Category,
    pub is_definition: bool,
    pub is_built_in: bool,
}

/// What a fragment may stand in: a file, a skill, a clause or a test.
const SURROUNDINGS: [(&str, &str); 4] =
    [("", ""), ("skill _ {\n", "\n}"), ("skill _ { action {\n", "\n} }"), ("test \"_\" {\n", "\n}")];

impl Workspace {
    /// Of source that need not be whole definitions, such as an example. It becomes the text of the file at `path`.
    pub fn fragment_colours(&mut self, path: &str, fragment: &str) -> Vec<Colour> {
        let whole = |(before, after): &(&str, &str)| format!("{before}{fragment}{after}");
        let parses = |around: &&(&str, &str)| parse(FileId(0), &whole(around), Tests::Keep).diagnostics.is_empty();
        let around = SURROUNDINGS.iter().find(parses).unwrap_or(&SURROUNDINGS[0]);
        self.set_text(path, &whole(around));
        let moved = |colour: Colour| {
            let (start, length) = (colour.range.start.checked_sub(around.0.len())?, colour.range.len());
            (start < fragment.len()).then_some(Colour { range: start..start + length, ..colour })
        };
        self.colours(path).into_iter().filter_map(moved).collect()
    }

    /// In order. A word that means nothing has none.
    pub fn colours(&mut self, path: &str) -> Vec<Colour> {
        let (Some(view), Some(text)) = (self.view(path), self.text(path)) else { return Vec::new() };
        let mut mentions = view.mentions_in(path).iter().peekable();
        let mut colours = Vec::new();
        for token in tokens(text) {
            while mentions.next_if(|mention| (mention.span.end as usize) < token.range.end).is_some() {}
            let mention = mentions.peek().filter(|mention| mention.span.end as usize == token.range.end);
            let category = match (token.kind, mention) {
                (TokenKind::Comment, _) => Category::Comment,
                (TokenKind::String | TokenKind::UnclosedString, _) => Category::String,
                (TokenKind::Word, Some(mention)) => mention.referent.kind.into(),
                (TokenKind::Word, None) if token.is_number() => Category::Number,
                (TokenKind::Word, None) if is_keyword(&token.reading()) => Category::Keyword,
                (TokenKind::Symbol, _) if token.text.starts_with(['♠', '♥', '♣', '♦']) => Category::Constant,
                _ => continue,
            };
            let referent = mention.map(|mention| &mention.referent).filter(|referent| referent.kind != Kind::Word);
            colours.push(Colour {
                range: token.range,
                category,
                is_definition: mention.is_some_and(|mention| mention.referent.origin == Some(mention.span)),
                is_built_in: referent.is_some_and(|referent| referent.origin.is_none_or(|origin| origin.file.0 == 0)),
            });
        }
        colours
    }
}
