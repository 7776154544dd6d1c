//! The parts of a text that are not rules: a credit, a line of flavour, an author's remark.

use std::ops::Range;

use crate::likeness::{has_terms, is_remark};
use crate::pattern::pattern;

pub(super) struct Aside {
    range: Range<usize>,
    /// A remark is held to no convention. Any other aside only has no word of the game, and is never rewritten.
    pub is_remark: bool,
}

impl Aside {
    pub fn holds(&self, part: &Range<usize>) -> bool {
        self.range.start <= part.start && part.end <= self.range.end
    }
}

/// Among its sentences, and what it has in brackets or quotes.
pub(super) fn of(text: &str) -> Vec<Aside> {
    let enclosed = pattern!("[（(“](?<at>[^（()）“”]{3,})[）)”]").ranges(text);
    let sentences = pattern!("[^。\n]{4,}").ranges(text);
    let aside = |range: Range<usize>| {
        // A sentence is judged without what it encloses.
        let is_own = |at: usize| {
            !enclosed.iter().any(|inner| *inner != range && inner.start > range.start && inner.contains(&at))
        };
        let own = text[range.clone()].char_indices().filter(|(offset, _)| is_own(range.start + offset));
        let words: String = own.map(|(_, c)| c).collect();
        // The first sentence is what makes it card text.
        let is_remark = range.start > 0 && is_remark(&words);
        (is_remark || range.start > 0 && !has_terms(&words)).then_some(Aside { range, is_remark })
    };
    enclosed.iter().cloned().chain(sentences).filter_map(aside).collect()
}
