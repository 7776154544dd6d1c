//! The facts that a Chinese text states.
//!
//! A text is read a clause at a time, and each pass takes the words that it understands. Whatever no pass takes is
//! reported as unread, so that a skipped phrase is never mistaken for agreement.

mod effects;
mod implications;
mod lexicon;
mod numbers;
mod objects;
mod patterns;
mod people;
mod qualities;
mod timings;
mod tokens;

use std::ops::Range;

pub(crate) use lexicon::is_measure;
pub(crate) use patterns::Sample;
pub(crate) use tokens::Dictionary;

use crate::fact::{Fact, ME, THEM, Topic};
use lexicon::Kind;
use tokens::Token;

/// In words.
const MAX_PLAIN_CLAUSE: usize = 12;

/// Words that are true if any one of these facts is.
#[derive(Debug)]
pub(crate) struct Statement {
    pub any_of: Vec<Fact>,
    pub range: Range<usize>,
    /// None in a note, which may be about any sentence.
    pub sentence: Option<usize>,
    /// The statement of the verb or the characters that this one describes, which may be itself.
    pub deed: Option<usize>,
    /// Whether it is a likely reading of words that could mean something else.
    pub is_loose: bool,
    /// Whether its clause is long enough for a word to have been given to the wrong verb.
    pub is_involved: bool,
}

impl Statement {
    pub fn meets(&self, facts: &[Fact]) -> bool {
        self.any_of.iter().any(|fact| facts.contains(fact))
    }
}

/// A clause that has a word from outside the lexicon.
#[derive(Debug)]
pub(crate) struct Garbled {
    pub sentence: Option<usize>,
    pub range: Range<usize>,
    /// Whether it could be stating a timing.
    pub is_head: bool,
    pub is_condition: bool,
}

/// A 可以.
#[derive(Debug)]
pub(crate) struct Permission {
    pub range: Range<usize>,
    pub sentence: usize,
    /// Counts up at each 。 and ；.
    pub case: usize,
    /// Whether it is a 是否, which never opens a skill.
    pub is_question: bool,
    /// Whether it is in brackets, where a text may be recalling another skill.
    pub is_note: bool,
    /// Who may, if it is plainly said.
    pub who: Option<String>,
    /// Where the first verb that it governs starts.
    pub first_verb: Option<usize>,
    /// What follows it, up to the next condition or 可以.
    pub verbs: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct TextFacts {
    /// A list after a colon is one sentence, whatever its semicolons.
    pub sentences: Vec<Range<usize>>,
    pub statements: Vec<Statement>,
    /// What follows from the statements, and need not be true a second time.
    pub implied: Vec<Statement>,
    pub permissions: Vec<Permission>,
    pub unread: Vec<Range<usize>>,
    /// Where each starts.
    pub unread_numbers: Vec<usize>,
    pub garbled: Vec<Garbled>,
    /// Whether some 当…时 names a state and no event.
    pub awaits_state: bool,
    pub says_only: bool,
}

/// One clause, with what it inherits from those before it.
struct Clause<'r> {
    text: &'r str,
    tokens: &'r mut [Token],
    text_facts: &'r mut TextFacts,
    /// Which sentence it is in, unless it is a note.
    place: Option<usize>,
    /// What its statements are describing at present.
    deed: Option<usize>,
    dictionary: &'r Dictionary,
    sentence: &'r mut Sentence,
    /// Whether it opens a numbered option.
    is_option: bool,
    ends_text: bool,
}

#[derive(Default)]
struct Sentence {
    /// Whether a colon has opened a list.
    is_list: bool,
    /// Whether anyone but the owner has been a subject, after which an unstated subject is in doubt.
    others_act: bool,
    /// Whether cards have been offered up with 将, so that a later 当 converts them.
    has_object: bool,
    /// Who is choosing among options, and so does them.
    chooser: Option<&'static str>,
    /// The outcome that its latest condition names.
    guard: Option<String>,
    /// What its latest clause measured, for a change that is left to the next.
    measured: Option<&'static str>,
    /// Whether a 每有 has made its amounts so much for each of something.
    is_for_each: bool,
    /// How many characters it has brought in.
    introduced: usize,
}

pub(crate) fn read(text: &str, dictionary: &Dictionary) -> TextFacts {
    let (mut tokens, mut text_facts, mut sentence) =
        (dictionary.tokens(text), TextFacts::default(), Sentence::default());
    put_off_notes(&mut tokens);
    let (mut is_option, mut in_brackets, mut start) = (false, false, 0);
    for tokens in tokens.split_inclusive_mut(|token| token.kind == Kind::Break) {
        let length = tokens.iter().take_while(|token| token.kind != Kind::Break).count();
        let (words, stop) = tokens.split_at_mut(length);
        let end = stop.first().map_or(text.len(), |stop| stop.range.end);
        let is_note = in_brackets || words.first().is_some_and(|first| first.word == "X");
        let place = Some(text_facts.sentences.len()).filter(|_| !is_note);
        if words.iter().any(|token| token.kind == Kind::Unknown) {
            let is_head = words[0].range.start == start
                || words.iter().any(|token| [Kind::Moment, Kind::Phase].contains(&token.kind));
            text_facts.garbled.push(Garbled {
                sentence: place,
                range: words[0].range.start..words[length - 1].range.end,
                is_head,
                is_condition: words[0].word == "若" && words.iter().all(|token| token.word != "则"),
            });
        }
        let (reading_so_far, ends_text) = (&mut text_facts, end == text.len());
        Clause {
            text,
            tokens: words,
            text_facts: reading_so_far,
            place,
            deed: None,
            dictionary,
            sentence: &mut sentence,
            is_option,
            ends_text,
        }
        .read();
        let stop = stop.first().map_or("。", |stop| stop.word.as_str());
        is_option = stop == "1." || stop == "：" && sentence.chooser.is_some();
        sentence.guard.take_if(|_| stop == "；");
        in_brackets = stop == "（" || in_brackets && stop != "）";
        sentence.is_list |= ["：", "1."].contains(&stop);
        // A sentence that opens like this goes on from the one before.
        let runs_on = ["若", "如果", "然后"].iter().any(|word| text[end..].starts_with(word));
        if stop == "。" && !runs_on || stop == "；" && !sentence.is_list && !in_brackets || ends_text {
            text_facts.sentences.push(std::mem::replace(&mut start, end)..end);
        }
        if stop == "。" {
            sentence = Sentence { introduced: sentence.introduced, ..Sentence::default() };
        }
    }
    if start < text.len() || text_facts.sentences.is_empty() {
        text_facts.sentences.push(start..text.len());
    }
    tokens.sort_by_key(|token| token.range.start);
    text_facts.permissions = permissions(&tokens, &text_facts);
    // A text whose first character is 其 is about someone who is not the owner.
    let first =
        tokens.iter().find(|token| token.kind == Kind::Person || token.kind == Kind::Unknown || token.word == "主公");
    if let Some(them) = first.filter(|token| text[token.range.clone()] == *THEM) {
        text_facts.statements.push(Statement {
            any_of: vec![Topic::Audience.is(THEM)],
            range: them.range.clone(),
            sentence: None,
            deed: None,
            is_loose: false,
            is_involved: false,
        });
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
    // A number after 限 is a limit for certain, and what is wrong is its period.
    let is_adrift = |pair: &&[Token]| !pair[1].read && pair[1].kind == Kind::Number && pair[0].word != "限";
    let numbers = tokens.windows(2).filter(is_adrift).map(|pair| &pair[1]);
    TextFacts {
        says_only: text.contains("只能"),
        unread,
        unread_numbers: numbers.map(|token| token.range.start).collect(),
        ..text_facts
    }
}

/// A note in the middle of a clause is read after it, so that the clause is read whole.
fn put_off_notes(tokens: &mut [Token]) {
    let mut at = 0;
    while let Some(open) = (at..tokens.len()).find(|&at| tokens[at].word == "（") {
        let Some(close) = (open..tokens.len()).find(|&at| tokens[at].word == "）") else { return };
        at = (close + 1..tokens.len()).find(|&at| tokens[at].kind == Kind::Break).unwrap_or(tokens.len());
        if tokens[open..close].iter().all(|token| token.word != "。") {
            tokens[open..at].rotate_left(close + 1 - open);
        }
    }
}

fn permissions(tokens: &[Token], text_facts: &TextFacts) -> Vec<Permission> {
    let is_stop = |token: &Token| token.kind == Kind::Break && ["。", "；"].contains(&token.word.as_str());
    let permission = |(at, may): (usize, &Token)| {
        let next =
            tokens[at + 1..].iter().find(|token| token.kind == Kind::May || token.kind == Kind::If || is_stop(token));
        let governed = may.range.end..next.map_or(usize::MAX, |next| next.range.start);
        let mut statements: Vec<&Statement> =
            text_facts.statements.iter().filter(|statement| governed.contains(&statement.range.start)).collect();
        statements.sort_by_key(|statement| statement.range.start);
        let is_deed = |statement: &&Statement| {
            statement.any_of[0].verb().is_some_and(|verb| !["选择", "指定", "改为"].contains(&verb))
        };
        // 可以再次判定 offers the whole thing again, and not one more judgement.
        statements.retain(|statement| is_deed(statement) && tokens.get(at + 1).is_none_or(|next| next.word != "重复"));
        let opens = |before: &Token| before.kind == Kind::Break || before.word == "然后";
        let subject = at
            .checked_sub(1)
            .filter(|&subject| subject == 0 || opens(&tokens[subject - 1]))
            .map(|subject| &tokens[subject].word);
        let verbs = statements.iter().filter_map(|statement| statement.any_of[0].verb());
        Permission {
            range: may.range.clone(),
            sentence: text_facts
                .sentences
                .iter()
                .position(|sentence| sentence.contains(&may.range.start))
                .unwrap_or_default(),
            case: tokens[..at].iter().filter(|token| is_stop(token)).count(),
            is_question: may.word == "是否",
            is_note: statements.first().is_some_and(|statement| statement.sentence.is_none()),
            who: subject.filter(|who| [ME, THEM].contains(&who.as_str()) && may.word == "可以").cloned(),
            first_verb: statements.first().map(|statement| statement.range.start),
            verbs: verbs.map(String::from).collect(),
        }
    };
    tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::May).map(permission).collect()
}

impl Clause<'_> {
    fn read(&mut self) {
        let start = self.text_facts.statements.len();
        let numbers: Vec<Fact> =
            self.unread(Kind::Number).into_iter().map(|at| Topic::Number.is(self.word(at))).collect();
        self.imply(numbers);
        self.sentence.is_for_each |= (0..self.tokens.len()).any(|at| self.typed(at) == "每有");
        self.implications();
        self.connectives();
        self.tags();
        self.limits();
        self.durations();
        self.timings();
        self.changes();
        self.comparisons();
        self.effects();
        self.headcounts();
        self.holdings();
        self.qualities();
        self.take(self.unread(Kind::May));
        self.stray_numbers();
        self.guard(start);
        // 只有…才能 says what cannot be done by saying what can.
        let is_inverted =
            |at: usize| self.word(at) == "只有" || self.word(at) == "合法" && self.find(0..at, &["不"]).is_some();
        if (0..self.tokens.len()).any(is_inverted) {
            self.loosen(start);
            let range = self.tokens[0].range.start..self.tokens[self.tokens.len() - 1].range.end;
            self.text_facts.garbled.push(Garbled { sentence: self.place, range, is_head: false, is_condition: false });
        }
    }

    /// Empty beyond either end.
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).filter(|token| token.kind != Kind::Name).map_or("", |token| &token.word)
    }

    /// As the text has it, and not in its conventional form.
    fn typed(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range.clone()])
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

    fn statement(&self, any_of: impl IntoIterator<Item = Fact>, places: &[usize]) -> Option<Statement> {
        let ranges = places.iter().filter_map(|&at| self.tokens.get(at)).map(|token| token.range.clone());
        let range = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        Some(Statement {
            any_of: any_of.into_iter().collect(),
            range,
            sentence: self.place,
            deed: self.deed,
            is_loose: false,
            is_involved: self.tokens.len() > MAX_PLAIN_CLAUSE,
        })
    }

    fn state(&mut self, any_of: impl IntoIterator<Item = Fact>, places: impl IntoIterator<Item = usize>) {
        let places: Vec<usize> = places.into_iter().collect();
        self.note(any_of, &places);
        self.take(places);
    }

    /// States it, and leaves the words for another pass to read as well.
    fn note(&mut self, any_of: impl IntoIterator<Item = Fact>, places: &[usize]) {
        let statement = self.statement(any_of, places);
        self.text_facts.statements.extend(statement);
    }

    /// The statements made from `start` on can be borne out, and cannot be contradicted.
    fn loosen(&mut self, start: usize) {
        self.text_facts.statements[start..].iter_mut().for_each(|statement| statement.is_loose = true);
    }

    fn imply(&mut self, facts: impl IntoIterator<Item = Fact>) {
        let statement = self.statement(facts, &[0]);
        self.text_facts.implied.extend(statement);
    }

    /// States a verb or a number of characters, and what describes it.
    fn described(&mut self, head: Vec<Fact>, at: usize, describe: impl FnOnce(&mut Self)) {
        self.deed = Some(self.text_facts.statements.len());
        self.note(head, &[at]);
        describe(self);
        self.deed = None;
    }

    /// A condition, or a case that stands alone, governs the effects after it. `start` is this clause's first statement.
    fn guard(&mut self, start: usize) {
        if self.find(0..self.tokens.len(), &["若", "否则", "除非"]).is_some()
            || self.tokens.len() == 1 && self.is(0, Kind::Quality)
        {
            let mut outcomes = self.text_facts.statements[start..]
                .iter()
                .map(|statement| &statement.any_of[0])
                .filter(|fact| fact.is_outcome());
            self.sentence.guard = outcomes.next().filter(|_| outcomes.next().is_none()).map(|fact| fact.value.clone());
        }
    }

    /// The kinds of card or character that a noun phrase names.
    fn kinds(&mut self, about: &str, phrase: Range<usize>) {
        if self.find(phrase.clone(), &["不", "不能", "以外", "与", "或"]).is_none() {
            for at in phrase.filter(|&at| Topic::Mention.is(&self.tokens[at].word).is_kind()).collect::<Vec<_>>() {
                self.note([Topic::Kind.of(about, &self.tokens[at].word)], &[at]);
            }
        }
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
