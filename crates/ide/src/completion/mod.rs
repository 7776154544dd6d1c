//! What can be typed at the cursor. The checker says which names, and the words before the cursor say which keywords.

mod context;
mod keywords;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::analysis::{Analysis, Extent, Kind, Referent, analyse};
use sgs_diagnostic::Lang;
use sgs_dsl::{Parsed, TokenKind, tokens};
use sgs_runtime::vocabulary::Base;

use crate::description::{Description, as_declared, describe};
use crate::locale::Locale;
use crate::outline::start_of;
use crate::search::{folded, search_keys};
use crate::words::{Piece, definition_at};
use crate::{Category, Workspace, glossary, mending};
use context::Context;

/// The list is asked for again at each keystroke, so what is cut off comes into view.
const MAX_ITEMS: usize = 500;

#[derive(Debug, Clone, Default)]
pub struct Completions {
    /// The part of a word before the cursor, which an item replaces.
    pub typed: Range<usize>,
    /// Those that match it, the likeliest first.
    pub items: Vec<Completion>,
}

#[derive(Debug, Clone)]
pub struct Completion {
    pub text: String,
    pub category: Category,
    /// The form of it that matches what is typed: itself, its other spelling, or its pinyin.
    pub key: String,
    pub description: Description,
}

enum Candidate<'a> {
    Name(&'a Referent),
    Keyword(String),
}

impl Workspace {
    /// `lang` is that of the descriptions, and of the keywords in a file that has none yet.
    pub fn complete(&mut self, path: &str, offset: usize, lang: Lang) -> Completions {
        let Some(text) = self.text(path).map(str::to_string) else { return Completions::default() };
        let definition = definition_at(&text, offset);
        let Some(word) = word_at(&text, &definition, offset) else { return Completions::default() };
        let context = Context::of(&text[definition.start..word.start]);
        let analysis = self.probe(path, &text, definition, word.clone());
        let (offers, wanted) = analysis.as_ref().map_or((&[][..], None), |found| (&found.offers[..], found.wanted));
        let takes_value = offers.iter().any(|offer| (offer.kind, offer.name.as_str()) == (Kind::Word, "none"));

        let names = offers.iter().filter(|offer| !context.starts_statement() || can_start_statement(offer));
        let mut candidates: Vec<(u8, Candidate)> =
            names.map(|offer| (rank(offer, wanted.map(|ty| ty.base), &context), Candidate::Name(offer))).collect();
        let keyword_rank = if takes_value && !context.starts_statement() { 4 } else { 2 };
        candidates
            .extend(context.keywords(takes_value).into_iter().map(|word| (keyword_rank, Candidate::Keyword(word))));
        candidates.sort_by_key(|(rank, _)| *rank);

        let (typed, mut locale) =
            (&text[word.start..offset], Locale::of(&[&text[..word.start], &text[word.end..]].concat(), lang));
        // A file may mix the two, and whoever starts a word in Chinese wants it in Chinese.
        if !typed.is_ascii() {
            locale.spelling = Lang::Zh;
        }
        let (sought, other) = (folded(typed), Locale { spelling: locale.spelling.pick(Lang::Zh, Lang::En), ..locale });
        let (mut seen, mut matching) = (HashSet::new(), Vec::new());
        for (_, candidate) in candidates {
            let forms = [locale, other].map(|locale| candidate.written(&context, analysis.as_ref(), locale));
            if seen.insert(forms[0].clone())
                && let Some((closeness, key)) = best_key(&forms, &sought)
            {
                let [text, _] = forms;
                matching.push((closeness, text, key, candidate));
            }
        }
        matching.sort_by_key(|(closeness, ..)| *closeness);
        let item = |(_, text, key, candidate): (u8, String, String, Candidate)| {
            let (category, description) = match (candidate, &analysis) {
                (Candidate::Name(offer), Some(analysis)) => (offer.kind.into(), describe(analysis, offer, locale)),
                (Candidate::Keyword(word), _) => (Category::Keyword, glossary::describe_keyword(&word, &text, locale)),
                (Candidate::Name(offer), None) => (offer.kind.into(), Description::default()),
            };
            // The client filters by the key too, and does not know that 閃 is 闪.
            let key = if sought == typed.to_lowercase() { key } else { typed.to_string() };
            Completion { text, category, key, description }
        };
        Completions { typed: word.start..offset, items: matching.into_iter().take(MAX_ITEMS).map(item).collect() }
    }

    /// Checks the file with the word under the cursor made into the checker's own mark for it.
    pub(crate) fn probe(
        &mut self,
        path: &str,
        text: &str,
        definition: Range<usize>,
        word: Range<usize>,
    ) -> Option<Analysis> {
        let (project, mut has_name) = (self.project_of(path)?, false);
        let analysis = analyse(&self.projects[&project].packs, Extent::File(path), &mut |id, file, tests| {
            let tree = self.trees.mended(id, file, tests);
            let probed = (file.path == path).then(|| mending::with_cursor(id, text, definition.clone(), word.clone()));
            let Some(probed) = probed.flatten() else { return tree };
            has_name = true;
            let others = tree
                .definitions
                .iter()
                .filter(|other| start_of(other).is_none_or(|start| !definition.contains(&start)));
            Rc::new(Parsed { definitions: others.cloned().chain(probed).collect(), ..Parsed::default() })
        });
        has_name.then_some(analysis)
    }
}

impl Candidate<'_> {
    fn written(&self, context: &Context, analysis: Option<&Analysis>, locale: Locale) -> String {
        match self {
            Self::Keyword(word) => locale.word(word, &context.places()),
            Self::Name(offer) => {
                let places: &[&str] = match offer.kind {
                    Kind::Function { .. } | Kind::Word => &[if context.follows_dot() { "member" } else { "call" }],
                    _ => &[],
                };
                let name = match analysis.and_then(|analysis| as_declared(analysis, offer)) {
                    Some(own) => own.to_string(),
                    None if matches!(offer.kind, Kind::Choice | Kind::Mode) => offer.name.clone(),
                    None => locale.word(&offer.name, places),
                };
                match offer.kind {
                    Kind::Label => format!("{name}: "),
                    Kind::Choice if !name.chars().all(|c| c.is_alphanumeric() || c == '_') => format!("{name:?}"),
                    _ => name,
                }
            }
        }
    }
}

/// The word that the cursor is in or after, which may be empty. Absent in a comment, a string or a number.
fn word_at(text: &str, definition: &Range<usize>, offset: usize) -> Option<Range<usize>> {
    let (source, at) =
        (text.get(definition.clone()).filter(|_| text.is_char_boundary(offset))?, offset - definition.start);
    match tokens(source).find(|token| token.range.start < at && at <= token.range.end) {
        Some(token) if token.word().is_some() => {
            Some(definition.start + token.range.start..definition.start + token.range.end)
        }
        Some(token) if !matches!(token.kind, TokenKind::Space | TokenKind::LineBreak | TokenKind::Symbol) => None,
        _ => Some(offset..offset),
    }
}

/// A card's name, say, can never open a statement.
fn can_start_statement(offer: &Referent) -> bool {
    !matches!(offer.kind, Kind::Constant(_) | Kind::Option)
}

/// What is in scope comes first, then what has the wanted type.
fn rank(offer: &Referent, wanted: Option<Base>, context: &Context) -> u8 {
    let fits = wanted.is_some() && offer.ty.map(|ty| ty.base) == wanted;
    match offer.kind {
        Kind::Local | Kind::Parameter | Kind::Seat | Kind::Field(_) | Kind::Word if fits => 0,
        Kind::Local | Kind::Parameter | Kind::Seat | Kind::Field(_) => 1,
        Kind::Word if offer.ty.is_some() => 1,
        Kind::Function { pure: false } | Kind::Event if context.starts_statement() => 2,
        Kind::Label | Kind::Choice | Kind::Mark | Kind::Memory => 2,
        _ if fits => 2,
        Kind::Constant(Base::General | Base::Skill) | Kind::Function { pure: false } => 5,
        _ => 3,
    }
}

/// The key that the typed text is the start of, or else a part of, with 0 for the closest kind of match.
fn best_key(forms: &[String; 2], typed: &str) -> Option<(u8, String)> {
    if typed.is_empty() {
        return Some((0, forms[0].clone()));
    }
    let (own, other) = (search_keys(&forms[0]), search_keys(&forms[1]));
    if own[0].starts_with(typed) {
        return Some((0, forms[0].clone()));
    }
    // Pinyin finds only what will be inserted in Chinese.
    let starting = own.iter().chain(other.first()).find(|key| key.starts_with(typed)).map(|key| (1, key.clone()));
    starting.or_else(|| [&own[0], &other[0]].into_iter().find(|key| key.contains(typed)).map(|key| (2, key.clone())))
}
