//! The facts that a Chinese text states.
//!
//! A text is read a clause at a time, and each pass takes the words that it understands. Whatever no pass takes is
//! reported as unread, so that a skipped phrase is never mistaken for agreement.

mod effects;
mod lexicon;
mod numbers;
mod qualities;
mod timings;
mod tokens;

use std::ops::Range;

pub(crate) use tokens::Dictionary;

use crate::fact::{Fact, THEM, Topic};
use lexicon::Kind;
use tokens::Token;

/// Words that are true if any one of these facts is.
#[derive(Debug)]
pub(crate) struct Statement {
    pub any_of: Vec<Fact>,
    pub range: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub statements: Vec<Statement>,
    /// What follows from the statements, and need not be true a second time.
    pub implied: Vec<Fact>,
    pub unread: Vec<Range<usize>>,
    /// Whether some of what is unread is not even in the lexicon, and so could be saying anything.
    pub has_unknown_words: bool,
}

/// One clause, with what it inherits from those before it.
struct Clause<'r> {
    tokens: &'r mut [Token],
    statements: &'r mut Vec<Statement>,
    implied: &'r mut Vec<Fact>,
    dictionary: &'r Dictionary,
    sentence: &'r mut Sentence,
    /// Whether it opens a numbered option.
    is_option: bool,
    ends_text: bool,
}

#[derive(Default)]
struct Sentence {
    /// Where in the text it, or its latest part after a semicolon, begins.
    start: usize,
    /// Whether anyone but the owner has been a subject, after which an unstated subject is in doubt.
    others_act: bool,
    /// Whether cards have been offered up with 将, so that a later 当 converts them.
    has_object: bool,
    /// Who is choosing among options, and so does them.
    chooser: Option<&'static str>,
    /// How many statements there were before its first 可以.
    offered_from: Option<usize>,
}

pub(crate) fn read(text: &str, dictionary: &Dictionary) -> Reading {
    let (mut tokens, mut statements, mut sentence) = (dictionary.tokens(text), Vec::new(), Sentence::default());
    let (mut offers, mut implied) = (0, Vec::new());
    let mut is_option = false;
    for tokens in tokens.split_inclusive_mut(|token| token.kind == Kind::Break) {
        let ends_sentence = tokens.last().is_some_and(|last| last.kind == Kind::Break && last.word == "。");
        let length = tokens.iter().take_while(|token| token.kind != Kind::Break).count();
        let ends_text = tokens.last().is_some_and(|last| last.range.end == text.len());
        let mut clause = Clause {
            ends_text,
            tokens: &mut tokens[..length],
            statements: &mut statements,
            implied: &mut implied,
            dictionary,
            sentence: &mut sentence,
            is_option,
        };
        let start = clause.statements.len();
        clause.tags();
        clause.limits();
        clause.durations();
        clause.timings();
        clause.changes();
        clause.comparisons();
        clause.effects();
        clause.headcounts();
        clause.qualities();
        for at in clause.unread(Kind::May) {
            offers += 1;
            if clause.sentence.offered_from.is_none() {
                clause.optional_timings(start, at);
            }
            clause.sentence.offered_from.get_or_insert(start);
            if clause.is(at.wrapping_sub(1), Kind::Person)
                && clause.word(at) == "可以"
                && clause.before(at) != "角色"
                && (at == 1 || clause.word(at - 2) == "然后")
            {
                clause.state([Topic::Actor.of("可以", clause.before(at))], [at - 1]);
            }
            clause.state([Topic::Optional.is(if offers == 1 { "" } else { "again" })], [at]);
        }
        if let Some(from) = sentence.offered_from {
            let offered = statements[from.max(start)..].iter().flat_map(|statement| &statement.any_of);
            implied.extend(offered.filter_map(Fact::offered));
        }
        is_option = tokens.last().is_some_and(|last| last.word == "1.");
        if ends_sentence && !text[..tokens[length].range.end].ends_with(['；', ';']) {
            sentence = Sentence::default();
        }
        if ends_sentence {
            sentence.start = tokens[length].range.end;
        }
    }
    // A text whose first character is 其 is about someone who is not the owner.
    let first =
        tokens.iter().find(|token| token.kind == Kind::Person || token.kind == Kind::Unknown || token.word == "主公");
    if let Some(them) = first.filter(|token| text[token.range.clone()] == *THEM) {
        statements.push(Statement { any_of: vec![Topic::Audience.is(THEM)], range: them.range.clone() });
    }
    let mut unread: Vec<Range<usize>> = Vec::new();
    let is_unread = |token: &&Token| {
        !token.read && ![Kind::Break, Kind::Glue, Kind::Particle, Kind::If, Kind::Unit].contains(&token.kind)
    };
    for token in tokens.iter().filter(is_unread) {
        match unread.last_mut() {
            Some(last)
                if text[last.end..token.range.start].chars().count() <= 1
                    && !text[last.end..token.range.start].contains(['，', '。', '；', '：', '（']) =>
            {
                last.end = token.range.end
            }
            _ => unread.push(token.range.clone()),
        }
    }
    Reading { statements, implied, unread, has_unknown_words: tokens.iter().any(|token| token.kind == Kind::Unknown) }
}

impl Clause<'_> {
    /// Empty beyond either end.
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).filter(|token| token.kind != Kind::Name).map_or("", |token| &token.word)
    }

    fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    fn is_unread(&self, at: usize, kind: Kind) -> bool {
        self.is(at, kind) && !self.tokens[at].read
    }

    fn unread(&self, kind: Kind) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&at| self.is_unread(at, kind)).collect()
    }

    fn find(&self, mut range: impl Iterator<Item = usize>, words: &[&str]) -> Option<usize> {
        range.find(|&at| words.contains(&self.word(at)))
    }

    fn take(&mut self, places: impl IntoIterator<Item = usize>) {
        for at in places {
            self.tokens.get_mut(at).into_iter().for_each(|token| token.read = true);
        }
    }

    fn state(&mut self, any_of: impl IntoIterator<Item = Fact>, places: impl IntoIterator<Item = usize>) {
        let places: Vec<usize> = places.into_iter().filter(|&at| at < self.tokens.len()).collect();
        if let (Some(&first), Some(&last)) = (places.iter().min(), places.iter().max()) {
            let range = self.tokens[first].range.start..self.tokens[last].range.end;
            self.statements.push(Statement { any_of: any_of.into_iter().collect(), range });
        }
        self.take(places);
    }

    /// A 可以 that comes straight after a timing is about that timing. `start` is this clause's first statement.
    fn optional_timings(&mut self, start: usize, may: usize) {
        let earlier =
            self.statements[..start].iter().rev().take_while(|statement| statement.range.start >= self.sentence.start);
        let is_moment = |fact: &Fact| {
            fact.topic == Topic::Timing && fact.value.ends_with(['时', '后', '前']) && fact.value != "需要牌时"
        };
        let timings = earlier
            .take_while(|statement| statement.any_of[0].offered().is_none())
            .filter(|statement| may <= 1 && is_moment(&statement.any_of[0]));
        let offers: Vec<Vec<Fact>> = timings
            .map(|statement| statement.any_of.iter().map(|fact| Topic::Optional.of(&fact.value, "")).collect())
            .collect();
        offers.into_iter().for_each(|any_of| self.state(any_of, [may]));
    }

    fn tags(&mut self) {
        match &*self.tokens {
            [only] if only.word == "阶段技" => {
                self.state([Fact::limit("每阶段", 1)], [0]);
                self.state([Topic::Timing.is("出牌阶段")], [0]);
            }
            [only] if only.kind == Kind::Quality && only.word.ends_with('技') => {
                self.state([Topic::Tag.is(&only.word)], [0])
            }
            _ => {}
        }
    }
}
