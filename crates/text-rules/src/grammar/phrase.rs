//! What a piece of text says, before any word in it is tied to what it refers to.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use super::template::NOTHING;

/// A rule's meaning with its slots filled. `binding` says what each head does.
#[derive(Clone)]
pub(crate) struct Phrase {
    pub head: Rc<str>,
    pub parts: Rc<[Phrase]>,
    /// In bytes of the text.
    pub range: Range<usize>,
}

impl Phrase {
    pub fn new(head: &str, parts: Vec<Phrase>, range: Range<usize>) -> Self {
        Self { head: head.into(), parts: parts.into(), range }
    }

    pub fn view(&self) -> (&str, &[Phrase]) {
        (&self.head, &self.parts)
    }

    pub fn is(&self, head: &str) -> bool {
        *self.head == *head
    }

    pub fn is_nothing(&self) -> bool {
        self.is(NOTHING)
    }

    /// The text of a string, or else a bare name.
    pub fn word(&self) -> &str {
        self.head.trim_start_matches('"')
    }

    /// The part with this label, unless it was left out.
    pub fn labelled(&self, label: &str) -> Option<&Phrase> {
        let part = self.parts.iter().find(|part| part.head.strip_suffix(':') == Some(label))?;
        part.parts.first().filter(|value| !value.is_nothing())
    }

    pub fn contains(&self, wanted: &dyn Fn(&Phrase) -> bool) -> bool {
        wanted(self) || self.parts.iter().any(|part| part.contains(wanted))
    }

    pub fn has(&self, heads: &[&str]) -> bool {
        self.contains(&|part| heads.contains(&&*part.head))
    }

    /// With `filler` wherever the bare word `blank` stands. A part without it stays the same phrase, and is bound once.
    pub fn filled(&self, blank: &str, filler: &Phrase) -> Phrase {
        let is_blank = |part: &Phrase| part.is(blank) && part.parts.is_empty();
        if is_blank(self) {
            filler.clone()
        } else if self.contains(&is_blank) {
            Self { parts: self.parts.iter().map(|part| part.filled(blank, filler)).collect(), ..self.clone() }
        } else {
            self.clone()
        }
    }

    /// One phrase for each way of taking a side of every `either` in it.
    pub fn variants(&self) -> Vec<Phrase> {
        const MOST: usize = 12;
        if !self.has(&["either"]) || self.has_own_variants() {
            return vec![self.clone()];
        } else if self.is("either") {
            return self.parts.iter().flat_map(Phrase::variants).collect();
        }
        let mut rows = vec![Vec::new()];
        for choices in self.parts.iter().map(Phrase::variants) {
            if rows.len() * choices.len() > MOST {
                // No binding knows `either`, so the clause is left unread.
                return vec![self.clone()];
            }
            let longer = |row: &Vec<Phrase>| {
                choices.iter().map(|choice| [&row[..], std::slice::from_ref(choice)].concat()).collect::<Vec<_>>()
            };
            rows = rows.iter().flat_map(longer).collect();
        }
        rows.into_iter().map(|parts| Self { parts: parts.into(), ..self.clone() }).collect()
    }

    fn has_own_variants(&self) -> bool {
        ["past", "objects", "rule"].contains(&&*self.head)
    }
}

impl PartialEq for Phrase {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<String> = self.parts.iter().map(|part| format!("{part:?}")).collect();
        if parts.is_empty() { out.write_str(self.word()) } else { write!(out, "{}({})", self.head, parts.join(", ")) }
    }
}
