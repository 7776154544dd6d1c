//! The parts of drafting, for an editor that puts one skill at a time into files that are there already.

use std::collections::BTreeSet;

use sgs_diagnostic::Text;
use sgs_dsl::simplified;
use sgs_text_rules::{Draft, Wanted};

use super::generals::gained_by;
use super::skills::drafts;
use super::{Header, Manuscript, Request};

/// A header and the texts under it, or the texts that are under none.
pub struct Section<'m> {
    pub header: Option<&'m Header>,
    /// Their names are as they were given, and may be empty.
    pub skills: Vec<Wanted<'m>>,
}

/// The draft of one skill, which may name the others and share their marks and piles.
pub fn among(skill: Wanted, others: Vec<Wanted>, request: &Request) -> Draft {
    let wanted: Vec<Wanted> = [skill].into_iter().chain(others).collect();
    drafts(&request.packs(), &wanted, true).swap_remove(0)
}

impl Manuscript {
    pub fn sections(&self) -> Vec<Section<'_>> {
        let section = |general: Option<usize>| {
            let entries = self.entries.iter().filter(|entry| entry.general == general);
            let skills = entries.map(|entry| Wanted { name: &entry.name, text: &entry.text }).collect();
            Section { header: general.map(|general| &self.generals[general]), skills }
        };
        let all = [None].into_iter().chain((0..self.generals.len()).map(Some)).map(section);
        all.filter(|section| section.header.is_some() || !section.skills.is_empty()).collect()
    }

    /// What was in the input, and is in no section.
    pub fn remarks(&self) -> &[Text] {
        &self.remarks
    }
}

impl Section<'_> {
    /// Whether one of its skills gives this one, so that its general does not start with it.
    pub fn gives(&self, name: &str) -> bool {
        let gained: BTreeSet<String> = self.skills.iter().flat_map(gained_by).collect();
        gained.contains(&*simplified(name))
    }
}
