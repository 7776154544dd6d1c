//! What a skill means: its text checked against its code, and text written from its code.
//!
//! `rule_tree` restores the author's shape to the checked tree. `code_facts` lists the facts that a behaviour makes true,
//! `text_facts` lists those that a text states, and `review` compares the two lists. `text_gen` words a behaviour.
//! `packs` gathers all that is to be said of a program's texts. This crate does no I/O.

mod code_facts;
mod excuses;
mod fact;
mod packs;
mod review;
mod rule_tree;
mod text_facts;
mod text_gen;
mod words;

use sgs_compiler::Compilation;
use sgs_diagnostic::{Locator, Span, Text};
use sgs_prelude::Builtin;
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_text_lint::{Dialect, Known, Passage};

pub use packs::{Checked, Findings, Style, allowed_rule, check_texts, known_to, lint_texts, review_texts};
pub use review::{Review, Verdict};
use rule_tree::{OwnWords, RuleTree};
use text_facts::Dictionary;

/// In bytes: a thousand characters. Every statement is held against every claim.
const MAX_LENGTH: usize = 3000;
/// A skill with more facts than this is not compared, for the same reason.
const MAX_CLAIMS: usize = 3000;

/// A card is asked about through the skill that owns its clauses.
pub struct TextRules<'c> {
    compilation: &'c Compilation,
    program: &'c Program,
    dictionary: Dictionary,
    locator: Locator<'c>,
}

impl<'c> TextRules<'c> {
    /// Absent if the compilation failed.
    pub fn of(compilation: &'c Compilation) -> Option<Self> {
        let program = compilation.program.as_ref()?;
        let effects = Builtin::ALL.into_iter().filter(|builtin| !builtin.is_pure());
        let own = compilation.bodies.iter().filter_map(|body| body.as_ref()?.attributes.as_ref());
        let patterns = effects.flat_map(|effect| effect.entry().patterns()).chain(own.flat_map(|own| &own.patterns));
        let (locator, dictionary) = (Locator::new(&program.files), Dictionary::new(program, patterns));
        Some(Self { compilation, program, locator, dictionary })
    }

    pub fn program(&self) -> &'c Program {
        self.program
    }

    pub fn locator(&self) -> &Locator<'c> {
        &self.locator
    }

    /// Absent if the skill has no text.
    pub fn review(&self, id: SkillId) -> Option<Review> {
        let skill = &self.program.skills[id];
        let span = skill.text_span?;
        let passage = Passage::quoted(&skill.name, &self.program.files[span.file.0 as usize].text, span);
        Some(self.review_passage(id, &passage))
    }

    /// Card text in both languages, or else the place in the code that is too intricate to word well.
    pub fn write(&self, id: SkillId) -> Result<Text, Span> {
        let rule_tree = RuleTree::of(self.program, &self.compilation.bodies, id, OwnWords::AsWords);
        let text = text_gen::write(&rule_tree)?;
        // What fails the checks that an author's text must pass is not worth offering.
        let mut passage = Passage::plain(&text.zh);
        passage.is_card = rule_tree.card.is_some();
        let findings = sgs_text_lint::lint(std::slice::from_ref(&passage), &Known::default(), Dialect::Online);
        let is_clean = findings.iter().all(|finding| ["W5", "E9"].contains(&finding.rule.id));
        if is_clean && self.review_passage(id, &passage).conflicts.is_empty() {
            Ok(text)
        } else {
            Err(rule_tree.skill.span)
        }
    }

    /// The author's text, or else the generated one.
    pub fn text(&self, id: SkillId) -> Option<String> {
        self.program.skills[id].text.clone().or_else(|| Some(self.write(id).ok()?.zh))
    }

    /// As if the skill had this text.
    pub fn review_text(&self, id: SkillId, text: &str) -> Review {
        self.review_passage(id, &Passage::plain(text))
    }

    fn review_passage(&self, id: SkillId, passage: &Passage) -> Review {
        // Only Chinese is read, and only as much as a card could hold. Anything else is one phrase not understood.
        if !passage.is_chinese() || passage.text.len() > MAX_LENGTH {
            return Review { unread: vec![passage.as_typed(0..passage.text.len())], ..Review::default() };
        }
        let text_facts = text_facts::read(&passage.text, &self.dictionary);
        let compare = |own_words| {
            let rule_tree = RuleTree::of(self.program, &self.compilation.bodies, id, own_words);
            let code_facts = code_facts::observe(self.program, &rule_tree, &self.dictionary, &text_facts);
            if code_facts.claims.len() > MAX_CLAIMS {
                return (Review { opaque: vec![rule_tree.skill.span], ..Review::default() }, false);
            }
            (review::compare(passage, &text_facts, &code_facts, rule_tree.skill.span), rule_tree.has_own_words)
        };
        // A text may use an author's word, or else say what the word does.
        match compare(OwnWords::AsWords) {
            (review, true) if review.verdict() != Verdict::Agrees => Some(compare(OwnWords::SpelledOut).0)
                .filter(|other| other.verdict() == Verdict::Agrees)
                .unwrap_or(review),
            (review, _) => review,
        }
    }
}
