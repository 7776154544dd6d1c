//! All that is known when the differences between a text and its code are judged.

use sgs_diagnostic::Span;

use super::deeds::Deed;
use super::facts::Fact;
use super::findings::{Finding, Part};
use crate::binding::{Reading, TEXT, range_of};
use crate::rule_tree::Term;

pub(super) struct Case<'c> {
    pub text: &'c [Deed],
    pub code: &'c [Deed],
    /// For each pair of deeds.
    pub all: &'c [Finding],
    /// Each only once.
    pub findings: &'c [Finding],
    pub reading: &'c Reading,
    pub words: &'c str,
    /// What its words could mean, one by one.
    pub written: Vec<Fact>,
}

impl Case<'_> {
    /// Whether all was read, and nothing differs.
    pub fn is_clear(&self) -> bool {
        self.findings.is_empty() && self.reading.holes.is_empty()
    }

    pub fn said(&self, finding: &Finding) -> Option<&Deed> {
        finding.text.map(|at| &self.text[at])
    }

    pub fn done(&self, finding: &Finding) -> Option<&Deed> {
        finding.code.map(|at| &self.code[at])
    }

    /// Everything that was found between the same two deeds, itself included.
    pub fn of_pair(&self, finding: &Finding) -> impl Iterator<Item = &Finding> {
        let pair = (finding.text, finding.code);
        self.all.iter().filter(move |other| (other.text, other.code) == pair)
    }

    pub fn words_of(&self, term: &Term) -> &str {
        self.words.get(range_of(term.span)).filter(|_| term.span.file == TEXT).unwrap_or_default()
    }

    /// The clause of a stretch of the text that has this word, or else all of the stretch.
    pub fn place_of(&self, word: &str, within: Span) -> Span {
        let mut start = within.start as usize;
        for clause in self.words.get(range_of(within)).unwrap_or_default().split(['，', '。', '；', '：']) {
            if clause.contains(word) {
                return Span::new(TEXT, start..start + clause.len());
            }
            start += clause.len() + '，'.len_utf8();
        }
        within
    }

    pub fn is_written(&self, fact: &Fact) -> bool {
        self.written.iter().any(|known| known.meets(fact))
    }

    /// Whether a choice is in the words, and not only in how they were put together.
    pub fn is_offered(&self, choice: &Term) -> bool {
        ["可", "是否", "选择", "或", "除非", "需"].iter().any(|word| self.words_of(choice).contains(word))
    }

    /// A deed that has no partner may belong with any rule.
    pub fn are_near(&self, one: &Finding, another: &Finding) -> bool {
        let rules = |finding: &Finding| {
            finding.text.zip(finding.code).map(|(text, code)| (self.text[text].rule, self.code[code].rule))
        };
        rules(one).zip(rules(another)).is_none_or(|(one, another)| one.0 == another.0 || one.1 == another.1)
    }

    /// The same verb elsewhere may be the true partner, or do the rest of the work.
    pub fn has_rival(&self, finding: &Finding) -> bool {
        let Some(said) = finding.text.map(|at| &self.text[at]) else { return false };
        let others = self.findings.iter().filter(|other| other.part == Part::Whole && !std::ptr::eq(*other, finding));
        others.flat_map(Finding::sides).any(|action| {
            action.head == said.action.head
                && (!["set", "modify", "forbid"].contains(&&*action.head)
                    || action.parts[0].head == said.action.parts[0].head)
        })
    }
}
