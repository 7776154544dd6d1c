//! A text's rule tree held against the one that is lifted from its code.
//!
//! Both become [`deeds`], in one [`normal`] form. Each deed of the text is paired with the nearest of the code, and what
//! is left between them is a list of differences. None means that they agree. `mistakes` says which of the others
//! are conflicts, and which only show that the two could not be compared. Those are then held against each other as plain
//! [`facts`] in the [`ledger`], by their [`heads`], and for [`contraries`]. Last of all [`slips`] tries whether one word
//! would mend a clause that was not read.

mod akin;
mod alignment;
mod case;
mod contraries;
mod deeds;
mod differences;
mod early;
mod echoes;
mod entailment;
mod facts;
mod findings;
mod game_rules;
mod guards;
mod heads;
mod history;
mod holes;
mod kinds;
mod ledger;
mod messages;
mod mistakes;
mod normal;
mod one_sided;
mod ordinals;
mod own_cards;
mod paths;
mod places;
mod riders;
mod roads;
mod same;
mod shapes;
mod sharp;
mod slips;
mod spelling;
mod splitting;
mod synonyms;
mod term_facts;
mod unsaid;
mod verdicts;
mod word_facts;

use std::cell::Cell;

pub use alignment::{AlignedClause, Cue};
use deeds::{Deed, MOST_DEEDS};
use findings::{Finding, findings};
pub use verdicts::{Review, Verdict};

use crate::binding::Reading;
use crate::rule_tree::{Rule, RuleTree, Term, with_plain_menus};

/// In deeds of a text times heads of its code, over all readings. A usual skill takes a hundredth of it.
const BUDGET: usize = 4_000_000;

/// The code's side, which is the same for every reading of a text.
pub(crate) struct Code<'t> {
    tree: &'t RuleTree<'t>,
    deeds: Vec<Deed>,
    /// How many heads its deeds have.
    size: usize,
    spent: Cell<usize>,
}

struct Comparison {
    deeds: Vec<Deed>,
    /// For each pair of deeds.
    all: Vec<Finding>,
    /// Each only once.
    findings: Vec<Finding>,
}

impl<'t> Code<'t> {
    /// Absent if it is too large to compare.
    pub fn of(tree: &'t RuleTree<'t>) -> Option<Self> {
        let rules: Vec<Rule> = tree.rules.iter().map(|rule| with_plain_menus(rule, &tree.asides)).collect();
        let deeds = deeds::deeds(&tree.in_longhand(&rules), tree.aim.as_ref(), &tree.skill.name);
        let size = deeds.iter().flat_map(|deed| deed.context.iter().chain([&deed.action])).map(Term::size).sum();
        (deeds.len() <= MOST_DEEDS).then_some(Self { tree, deeds, size, spent: Cell::new(0) })
    }

    /// How far a reading is from the code. Past the budget, every reading is as far as can be.
    pub fn distance(&self, reading: &Reading, words: &str) -> usize {
        if self.spent.get() > BUDGET {
            return usize::MAX;
        }
        self.compare(reading, words).findings.iter().map(|finding| finding.difference.weight()).sum()
    }

    fn deeds_of(&self, reading: &Reading) -> Vec<Deed> {
        deeds::deeds(&self.tree.in_longhand(&reading.rules), reading.aim.as_ref(), &self.tree.skill.name)
    }

    fn compare(&self, reading: &Reading, words: &str) -> Comparison {
        let deeds = self.deeds_of(reading);
        self.spent.set(self.spent.get().saturating_add(deeds.len() * self.size));
        let all = findings(&deeds, &self.deeds, words);
        Comparison { findings: findings::without_repeats(&all), all, deeds }
    }
}

/// Whether two readings of a text come to the same.
pub(crate) fn are_alike(one: &[Rule], another: &[Rule]) -> bool {
    findings(&deeds::deeds(one, None, ""), &deeds::deeds(another, None, ""), "").is_empty()
}
