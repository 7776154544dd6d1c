//! The names that an author has made up.

use std::collections::BTreeSet;

use crate::Passage;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OwnNames {
    pub(crate) cards: BTreeSet<String>,
    /// Of everything that has a text. A file seldom says which of those are cards.
    pub(crate) described: BTreeSet<String>,
    /// Piles too.
    pub(crate) marks: BTreeSet<String>,
    /// What a script names, and has no text for.
    pub(crate) others: BTreeSet<String>,
}

impl OwnNames {
    pub fn of(passages: &[Passage]) -> Self {
        let name = |passage: &Passage| passage.name.clone();
        Self {
            cards: passages.iter().filter(|passage| passage.is_card).map(name).collect(),
            described: passages.iter().map(name).collect(),
            marks: passages.iter().flat_map(Passage::creations).collect(),
            others: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, more: &Self) {
        self.cards.extend(more.cards.iter().cloned());
        self.described.extend(more.described.iter().cloned());
        self.marks.extend(more.marks.iter().cloned());
        self.others.extend(more.others.iter().cloned());
    }
}
