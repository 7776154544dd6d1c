//! What a skill means: its text checked against its code, and either of them written from the other.
//!
//! ```text
//! text --grammar--> clauses --binding--> rule tree <--rule_tree-- checked code
//!                                         |  |  \--text_gen--> text
//!                                         |  \-----draft-----> source
//!                                         \--------compare---> verdict
//! ```
//!
//! `packs` gathers all that is to be said of a program's texts. This crate does no I/O.

mod binding;
mod compare;
mod draft;
mod excuses;
mod grammar;
mod packs;
mod rule_tree;
mod signatures;
mod text_gen;
mod words;

use sgs_compiler::Compilation;
use sgs_compiler::revision::Bodies;
use sgs_diagnostic::{Locator, Span, Text};
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_text_lint::{Dialect, Known, Passage};

use binding::{Choices, Source};
use compare::Code;
pub use compare::{AlignedClause, Cue, Review, Verdict};
pub use draft::{Draft, Wanted, draft};
use grammar::Grammar;
pub use packs::{
    Checked, Findings, Style, allowed_rule, check_texts, check_texts_within, known_to, lint_texts, review_texts,
};
use rule_tree::{OwnWords, RuleTree};

/// In bytes: a thousand characters.
const MAX_LENGTH: usize = 3000;

/// A skill's code in the words of a card, however they might read on one. Absent if it is too intricate to word.
pub fn in_card_terms(program: &Program, bodies: &Bodies, id: SkillId) -> Option<Text> {
    text_gen::write(&RuleTree::of(program, bodies, id, OwnWords::SpelledOut)).ok()
}

/// A card is asked about through the skill that owns its clauses.
pub struct TextRules<'c> {
    compilation: &'c Compilation,
    program: &'c Program,
    grammar: Grammar,
    locator: Locator<'c>,
}

impl<'c> TextRules<'c> {
    /// Absent if the compilation failed.
    pub fn of(compilation: &'c Compilation) -> Option<Self> {
        let program = compilation.program.as_ref()?;
        Some(Self {
            compilation,
            program,
            locator: Locator::new(&program.files),
            grammar: Grammar::of(compilation, program),
        })
    }

    pub fn program(&self) -> &'c Program {
        self.program
    }

    pub fn locator(&self) -> &Locator<'c> {
        &self.locator
    }

    /// Absent if the skill has no text.
    pub fn review(&self, id: SkillId) -> Option<Review> {
        Some(self.review_passage(id, &self.passage(id)?))
    }

    /// Each clause of the skill's text, with its code. Absent if there is no text that could be compared.
    pub fn align(&self, id: SkillId) -> Option<Vec<AlignedClause>> {
        let passage = self.passage(id)?;
        let source = self.source(&self.program.skills[id].name, &passage, Some(id))?;
        let align = |tree: &RuleTree| {
            let code = Code::of(tree)?;
            let reading = source.best(&Choices::default(), &|reading| code.distance(reading, source.text));
            Some((code.distance(&reading, source.text), code.align(&reading, &source.parsed, &passage)))
        };
        let tree = |own_words| RuleTree::of(self.program, &self.compilation.bodies, id, own_words);
        let as_words = tree(OwnWords::AsWords);
        let spelled_out = as_words.has_own_words.then(|| tree(OwnWords::SpelledOut));
        let ways = [Some(as_words), spelled_out].into_iter().flatten().filter_map(|tree| align(&tree));
        ways.min_by_key(|(distance, _)| *distance).map(|(_, clauses)| clauses)
    }

    fn passage(&self, id: SkillId) -> Option<Passage> {
        let skill = &self.program.skills[id];
        let span = skill.text_span?;
        Some(Passage::quoted(&skill.name, &self.program.files[span.file.0 as usize].text, span))
    }

    /// Card text in both languages, or else the place in the code that is too intricate to word well.
    pub fn write(&self, id: SkillId) -> Result<Text, Span> {
        let rule_tree = RuleTree::of(self.program, &self.compilation.bodies, id, OwnWords::AsWords);
        let text = text_gen::write(&rule_tree)?;
        // What fails the checks that an author's text must pass is not worth offering.
        if self.objections(id, &text.zh).is_empty() { Ok(text) } else { Err(rule_tree.skill.span) }
    }

    /// What the linter and the check have against a generated text.
    fn objections(&self, id: SkillId, text: &str) -> Vec<String> {
        let mut passage = Passage::plain(text);
        passage.is_card = matches!(self.program.skills[id].origin, SkillOrigin::Card(_));
        let findings = sgs_text_lint::lint(std::slice::from_ref(&passage), &Known::default(), Dialect::Online);
        // A missing tag or pile is a fact about the code.
        let rules = findings.iter().map(|finding| finding.rule.id).filter(|rule| !["W5", "E9"].contains(rule));
        let has_conflict = !self.review_passage(id, &passage).conflicts.is_empty();
        rules.chain(has_conflict.then_some("conflict")).map(String::from).collect()
    }

    /// The text that was written and then not offered, and why. For work on the wording.
    pub fn explain_refusal(&self, id: SkillId) -> String {
        let rule_tree = RuleTree::of(self.program, &self.compilation.bodies, id, OwnWords::AsWords);
        let why = |text: Text| {
            let stages = self.explain(&rule_tree.skill.name, &text.zh, Some(id));
            let differences: String = stages.split_inclusive('\n').filter(|line| line.starts_with("  diff")).collect();
            format!("  {:?} {}\n{differences}", self.objections(id, &text.zh), text.zh)
        };
        text_gen::write(&rule_tree).map(why).unwrap_or_default()
    }

    /// The rules that a text is written from.
    pub fn explain_rules(&self, id: SkillId) -> String {
        let rule_tree = RuleTree::of(self.program, &self.compilation.bodies, id, OwnWords::AsWords);
        let line = |rule: &rule_tree::Rule| format!("  {:?} {:?} {:?}\n", rule.kind, rule.conditions, rule.steps);
        rule_tree.rules.iter().map(line).collect()
    }

    /// The author's text, or else the generated one.
    pub fn text(&self, id: SkillId) -> Option<String> {
        self.program.skills[id].text.clone().or_else(|| Some(self.write(id).ok()?.zh))
    }

    /// As if the skill had this text.
    pub fn review_text(&self, id: SkillId, text: &str) -> Review {
        self.review_passage(id, &Passage::plain(text))
    }

    /// Only Chinese is read, and only as much as a card could hold.
    fn source<'a>(&'a self, name: &str, passage: &'a Passage, id: Option<SkillId>) -> Option<Source<'a>> {
        let (name, text) = (sgs_dsl::simplified(name).into_owned(), &passage.text[..]);
        let parsed = (passage.is_chinese() && text.len() <= MAX_LENGTH).then(|| self.grammar.parse(&name, text))?;
        let (bodies, functions) = (&self.compilation.bodies, &self.program.functions);
        let pack = id.map(|id| self.program.skills[id].pack);
        Some(Source { name, text, parsed, lexicon: &self.grammar.lexicon, bodies, functions, pack })
    }

    fn review_passage(&self, id: SkillId, passage: &Passage) -> Review {
        let Some(source) = self.source(&self.program.skills[id].name, passage, Some(id)) else {
            return Review { unread: vec![passage.as_typed(0..passage.text.len())], ..Review::default() };
        };
        let compare = |own_words| {
            let tree = RuleTree::of(self.program, &self.compilation.bodies, id, own_words);
            let review = Code::of(&tree).map(|code| {
                let best =
                    |source: &Source| source.best(&Choices::default(), &|reading| code.distance(reading, source.text));
                let read = |other: &Passage, at: usize| {
                    let is_unparsed =
                        |clause: &grammar::Clause| clause.range.contains(&at) && clause.readings.is_empty();
                    let source = self.source(&tree.skill.name, other, Some(id))?;
                    (!source.parsed.clauses.iter().any(is_unparsed)).then(|| best(&source))
                };
                code.review(&best(&source), passage, self.program, &read)
            });
            (
                review.unwrap_or_else(|| Review { opaque: vec![tree.skill.span], ..Review::default() }),
                tree.has_own_words,
            )
        };
        // A text may use an author's word, or else say what the word does.
        match compare(OwnWords::AsWords) {
            (review, true) if review.verdict() != Verdict::Agrees => Some(compare(OwnWords::SpelledOut).0)
                .filter(|other| other.verdict() == Verdict::Agrees)
                .unwrap_or(review),
            (review, _) => review,
        }
    }

    /// Every stage of reading a text, and of comparing it with a skill if one is given. For work on the grammar.
    pub fn explain(&self, name: &str, text: &str, id: Option<SkillId>) -> String {
        let passage = Passage::plain(text);
        let Some(source) = self.source(name, &passage, id) else { return String::new() };
        let tree = id.map(|id| RuleTree::of(self.program, &self.compilation.bodies, id, OwnWords::AsWords));
        let code = tree.as_ref().and_then(Code::of);
        let reading = source
            .best(&Choices::default(), &|reading| code.as_ref().map_or(0, |code| code.distance(reading, source.text)));
        let clause = |clause: &grammar::Clause| {
            format!("  clause {} {:?}\n", &passage.text[clause.range.clone()], clause.readings)
        };
        let hole = |hole: &binding::Hole| {
            format!("  hole {} {}\n", &passage.text[hole.range.clone()], hole.cause.as_deref().unwrap_or("unparsed"))
        };
        let stages = source.parsed.clauses.iter().map(clause).chain(reading.holes.iter().map(hole));
        stages.chain(code.map(|code| code.explain(&reading, &passage.text))).collect()
    }
}
