//! Differences that no other form of the code around them could account for.

use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::Deed;
use super::findings::{Finding, is_about_subject};
use super::kinds::is_everyday;
use super::normal::ZONES;
use crate::rule_tree::Term;
use crate::words::is_among;

impl Case<'_> {
    pub fn is_sharp(&self, finding: &Finding) -> bool {
        self.is_one_word(finding)
            || self.is_owner_miscalled(finding)
            || self.is_other_subject(finding)
            || self.is_backwards(finding)
    }

    /// One word against another, in a part that otherwise matches.
    fn is_one_word(&self, finding: &Finding) -> bool {
        let Some((said, done)) = finding.both() else { return false };
        let is_phase =
            |timing: &Term| timing.name().is_some_and(|name| name.starts_with("at ") && name.ends_with("_phase"));
        // Another timing has other names for its fields.
        let is_word = |term: &Term| !term.parts.is_empty() && !term.head.starts_with('.') && is_everyday(term);
        let are_both = |words: &str| [said, done].iter().all(|term| is_among(term.view().0, words));
        let are_of_a_sort = said.ty.base == done.ty.base && is_word(said) && is_word(done)
            || are_both("uses plays")
            || are_both("draw recover lose_hp gain_max_hp lose_max_hp");
        let is_swapped = said.parts == done.parts && are_of_a_sort
            || are_both("and or") && said.head != done.head && said.parts.iter().all(|part| done.parts.contains(part))
            || said.ty.base == Base::Bool && !said.constant && said.negated() == *done
            || is_phase(said) && is_phase(done);
        // Otherwise the two deeds may have the wrong partners.
        let lacks = |deeds: &[Deed], term: &Term| !deeds.iter().any(|deed| deed.any(&|part| part == term));
        let is_nowhere = lacks(self.code, said) && lacks(self.text, done) && !ZONES.contains(&said.view().0);
        let is_inner = !finding.difference.under.is_empty() && !is_phase(said) || is_about_subject(said);
        is_swapped && (is_nowhere || is_inner && !self.has_rival(finding))
    }

    /// 其 is never the skill's owner, whoever else it may be.
    pub fn is_owner_miscalled(&self, finding: &Finding) -> bool {
        let is_tested = finding.difference.under.iter().any(|outer| outer.ty.base == Base::Bool);
        finding.both().is_some_and(|(said, done)| {
            !is_tested && said.is("unread") && done.is("self") && self.words_of(said) == "其"
        })
    }

    /// Whether a timing that both sides have is the owner's on one side, and anyone's on the other.
    fn is_other_subject(&self, finding: &Finding) -> bool {
        let (Some(said), Some(done)) = (self.said(finding), self.done(finding)) else { return false };
        let is_subject = |test: &&Term| {
            test.is("==")
                && is_about_subject(test)
                && [said, done].iter().any(|deed| deed.context.first() == Some(test))
        };
        let Some(test) = finding.sides().find(is_subject).filter(|_| finding.both().is_none()) else { return false };
        let is_like_text =
            |deed: &Deed| deed.timing() == said.timing() && deed.context.contains(test) == said.context.contains(test);
        let is_its_like = |other: &Term| {
            other != test && other.contains(&|part| part.is("self")) && other.contains(&|part| *part == test.parts[0])
        };
        said.timing() == done.timing()
            && finding.difference.under.is_empty()
            && ![said, done].iter().any(|deed| deed.has("lasting"))
            && !self.code.iter().any(is_like_text)
            && !self.of_pair(finding).flat_map(Finding::sides).any(is_its_like)
    }

    /// Whether the code asks for there to be no cards where it goes on to take some.
    pub fn is_backwards(&self, finding: &Finding) -> bool {
        let Some(test) =
            finding.difference.code.as_ref().filter(|test| test.is("empty") && finding.difference.under.is_empty())
        else {
            return false;
        };
        let takes = |term: &Term| term.is("picks") && term.parts[1] == test.parts[0] && term.parts[3].int() != Some(0);
        let mut under = self.code.iter().filter(|deed| deed.context.contains(test));
        under
            .find(|deed| deed.context.iter().any(takes) || ["draw", "gain", "give"].contains(&deed.action.view().0))
            .is_some_and(|deed| deed.context.iter().any(takes))
    }
}
