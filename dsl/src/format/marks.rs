//! The tokens of a file, each marked with what the grammar made of it.

use std::borrow::Cow;
use std::ops::Range;

use pest::iterators::Pair;
use sgs_diagnostic::{Diagnostic, FileId};

use crate::Rule;
use crate::lex::{TokenKind, tokens};
use crate::scan::{Chunk, chunks};

pub(super) struct Marked<'a> {
    /// Without `;` and trailing commas. The last is an empty word at the end of the file.
    pub words: Vec<Word<'a>>,
    /// The parse tree without its keywords and punctuation, which is the same in any layout and either language.
    pub shape: Vec<(Rule, usize)>,
}

#[derive(Default)]
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    pub range: Range<usize>,
    /// The rule that matched it, and then those around that one, outwards. Empty for a bare `.`, `[` or `=>`.
    rules: [Option<Rule>; 4],
    /// The rules that start here, outermost first.
    pub starts: Vec<Rule>,
    /// Whether it starts a definition, setting, clause, statement or step.
    pub starts_item: bool,
    pub starts_definition: bool,
    pub after_blank_line: bool,
    /// Those between the word before and this one.
    pub comments: Vec<Comment<'a>>,
}

pub(super) struct Comment<'a> {
    pub text: &'a str,
    /// Whether it follows code on its line.
    pub trails: bool,
    pub after_blank_line: bool,
}

impl Word<'_> {
    /// 0 for its own rule, 1 for the one around that, and so on.
    pub fn rule(&self, outwards: usize) -> Option<Rule> {
        self.rules[outwards]
    }

    pub fn is(&self, rule: Rule, within: Rule) -> bool {
        self.rules[..2] == [Some(rule), Some(within)]
    }
}

pub(super) fn mark(file: FileId, source: &str) -> Result<Marked<'_>, Vec<Diagnostic>> {
    let (mut marked, mut errors) = (Marked { words: words(source), shape: Vec::new() }, Vec::new());
    let mut first = 0;
    for chunk in chunks(file, source) {
        match crate::pairs(&chunk, source) {
            Ok(pairs) => {
                let mut marker = Marker {
                    chunk: &chunk,
                    words: &mut marked.words[first..],
                    shape: &mut marked.shape,
                    around: Vec::new(),
                };
                pairs.filter(|pair| pair.as_rule() != Rule::EOI).for_each(|definition| marker.visit(definition, true));
            }
            Err(error) => {
                if crate::report(&mut errors, *error).is_break() {
                    break;
                }
            }
        }
        first += chunk.pieces.len();
    }
    marked.words = without_separators(marked.words);
    if errors.is_empty() { Ok(marked) } else { Err(errors) }
}

/// One for each of the scanner's pieces.
fn words(source: &str) -> Vec<Word<'_>> {
    let (mut words, mut comments, mut breaks) = (Vec::new(), Vec::new(), 0);
    for token in tokens(source) {
        match token.kind {
            TokenKind::Space => {}
            TokenKind::LineBreak => breaks += 1,
            TokenKind::Comment => {
                let (text, trails) = (source[token.range].trim_end(), breaks == 0 && !words.is_empty());
                comments.push(Comment { text, trails, after_blank_line: std::mem::take(&mut breaks) > 1 });
            }
            _ => {
                let (comments, after_blank_line) = (std::mem::take(&mut comments), std::mem::take(&mut breaks) > 1);
                words.push(Word {
                    text: token.text,
                    range: token.range,
                    comments,
                    after_blank_line,
                    ..Word::default()
                });
            }
        }
    }
    words.push(Word { range: source.len()..source.len(), comments, ..Word::default() });
    words
}

fn without_separators(words: Vec<Word>) -> Vec<Word> {
    let mut kept: Vec<Word> = Vec::new();
    for mut word in words {
        let is_dropped = |last: &mut Word| last.text == ";" || last.text == "," && matches!(&*word.text, ")" | "]");
        if let Some(mut separator) = kept.pop_if(is_dropped) {
            if let Some(comment) = word.comments.first_mut() {
                comment.trails &= separator.comments.is_empty();
            }
            separator.comments.append(&mut word.comments);
            word.comments = separator.comments;
        }
        kept.push(word);
    }
    kept
}

struct Marker<'m, 'a> {
    chunk: &'m Chunk,
    words: &'m mut [Word<'a>],
    shape: &'m mut Vec<(Rule, usize)>,
    around: Vec<Rule>,
}

impl Marker<'_, '_> {
    fn visit(&mut self, pair: Pair<Rule>, is_item: bool) {
        let (rule, depth, span) = (pair.as_rule(), self.around.len(), pair.as_span());
        let start = span.end() - pair.as_str().trim_start().len();
        let Some(index) = self.chunk.piece_at(start) else { return };
        let children = pair.into_inner();
        let word = &mut self.words[index];
        self.around.push(rule);
        // A Chinese phrase is one word here, and several to the grammar. It goes by its first.
        if self.chunk.pieces[index].here.start == start {
            word.starts.push(rule);
            word.starts_item |= is_item;
            word.starts_definition |= depth == 0;
            if children.is_empty() {
                word.rules = std::array::from_fn(|outwards| depth.checked_sub(outwards).map(|at| self.around[at]));
            }
        }
        if !children.is_empty() {
            self.shape.push((rule, depth));
        }
        let (mut in_braces, mut follows_attribute) = (false, false);
        for child in children {
            let inner = child.as_rule();
            in_braces &= inner != Rule::p_close_brace;
            self.visit(child, follows_attribute || in_braces && !is_value_of_setting(inner));
            follows_attribute = inner == Rule::attribute;
            in_braces |= inner == Rule::p_open_brace;
        }
        self.around.pop();
    }
}

fn is_value_of_setting(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        string
            | label
            | number
            | signed_number
            | path
            | paths
            | allowances
            | limit
            | block
            | counts
            | stock
            | kw_only
            | kw_printed
            | kw_until
            | kw_repeat
            | kw_at
            | identifier
            | acts
            | p_comma
            | p_slash
    )
}
