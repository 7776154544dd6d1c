//! What each name means. Names belong to their pack, and one name may stand for things of different kinds.

use std::collections::BTreeMap;

use sgs_diagnostic::Span;
use sgs_dsl::canonical;
use sgs_runtime::ids::*;
use sgs_runtime::value::Word;
use sgs_runtime::vocabulary::Base;

use crate::packs::PRELUDE_PACK;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Constant(Base, Word),
    /// A mark or a memory.
    Variable(VariableId),
    /// An index into the signatures.
    Function(usize),
    Mode(ModeId),
    /// An option of a mode, by its position, and its type.
    Option(i32, Base),
    /// Its definition has a syntax error, which has been reported.
    Broken,
}

impl Meaning {
    fn is_same_kind(self, other: Meaning) -> bool {
        match (self, other) {
            (Meaning::Constant(a, _), Meaning::Constant(b, _)) => a == b,
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub meaning: Meaning,
    pub pack: PackId,
    pub span: Span,
    /// The only skill that can see it.
    pub private_to: Option<SkillId>,
    /// Whether other packs cannot see it.
    pub internal: bool,
}

impl Entry {
    /// For a name that is written nowhere.
    pub fn unplaced(meaning: Meaning, pack: PackId) -> Self {
        Self { meaning, pack, span: Span::default(), private_to: None, internal: false }
    }

    fn group(&self) -> (Option<SkillId>, PackId) {
        (self.private_to, self.pack)
    }
}

/// Where a name is being looked up from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Viewpoint {
    pub pack: PackId,
    pub skill: Option<SkillId>,
}

#[derive(Clone, Default)]
pub(crate) struct Namespace {
    /// In the order of [`Entry::group`], so that a name that thousands of skills each declare is still found at once.
    entries: BTreeMap<String, Vec<Entry>>,
    /// For each pack, those that it depends on, in order.
    pub sees: Table<PackId, Vec<PackId>>,
    pub standalone: Vec<PackId>,
}

/// The distance of a standalone pack, from any other.
const FARTHEST: u8 = 4;

impl Namespace {
    /// Returns the place of an earlier definition that this one clashes with. Functions may be overloaded.
    pub fn declare(&mut self, name: &str, entry: Entry) -> Option<Span> {
        let entries = self.entries.entry(canonical(name).into_owned()).or_default();
        let end = entries.partition_point(|other| other.group() <= entry.group());
        let may_clash = !matches!(entry.meaning, Meaning::Function(_) | Meaning::Broken);
        let rivals = entries[..end].iter().rev().take_while(|other| may_clash && other.group() == entry.group());
        let earlier = rivals.filter(|other| other.meaning.is_same_kind(entry.meaning)).last().map(|other| other.span);
        if earlier.is_none() {
            entries.insert(end, entry);
        }
        earlier
    }

    /// How far away an entry is, if it can be seen: the skill, the pack, its dependencies, the prelude, and
    /// the standalone packs.
    pub fn distance(&self, entry: &Entry, from: Viewpoint) -> Option<u8> {
        match entry.private_to {
            Some(skill) => (from.skill == Some(skill)).then_some(0),
            None if entry.pack == from.pack => Some(1),
            None if entry.internal => None,
            None if entry.pack == PRELUDE_PACK => Some(3),
            None if self.standalone.contains(&entry.pack) => Some(FARTHEST),
            None => self.sees[from.pack].binary_search(&entry.pack).ok().map(|_| 2),
        }
    }

    /// Whether a bare name means it only if that name means nothing else.
    pub fn is_last_resort(&self, entry: &Entry, from: Viewpoint) -> bool {
        self.distance(entry, from) == Some(FARTHEST)
    }

    pub fn everywhere(&self, name: &str) -> &[Entry] {
        self.entries.get(&*canonical(name)).map_or(&[], Vec::as_slice)
    }

    pub fn built_in(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.everywhere(name).iter().take_while(|entry| entry.group() == (None, PRELUDE_PACK))
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The nearest first.
    pub fn visible(&self, name: &str, from: Viewpoint) -> Vec<Entry> {
        let all = self.everywhere(name);
        let private_to = |skill: Option<SkillId>| {
            &all[all.partition_point(|entry| entry.private_to < skill)
                ..all.partition_point(|entry| entry.private_to <= skill)]
        };
        let mut visible = [private_to(None), if from.skill.is_some() { private_to(from.skill) } else { &[] }].concat();
        visible.retain(|entry| self.distance(entry, from).is_some());
        visible.sort_by_key(|entry| self.distance(entry, from));
        visible
    }

    /// Another pack's entry that is just as good as the first of these.
    pub fn rival(&self, entries: &[Entry], from: Viewpoint) -> Option<Entry> {
        let (first, rest) = entries.split_first()?;
        let ties = |other: &&Entry| {
            other.pack != first.pack
                && other.meaning != first.meaning
                && other.meaning.is_same_kind(first.meaning)
                && self.distance(other, from) == self.distance(first, from)
        };
        rest.iter().find(ties).copied()
    }

    pub fn spellings(&self, from: Viewpoint, wanted: impl Fn(Meaning) -> bool) -> impl Iterator<Item = &str> {
        let offered = move |entry: &Entry| wanted(entry.meaning) && self.distance(entry, from).is_some();
        self.entries.iter().filter(move |(_, entries)| entries.iter().any(&offered)).map(|(name, _)| name.as_str())
    }
}
