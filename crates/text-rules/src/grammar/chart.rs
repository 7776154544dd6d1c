//! Every phrase that the rules can make of a text, with the few cheapest meanings of each.
//!
//! Card text has no word breaks, so nothing is ruled out early. The chart is filled from the end: when a place is
//! reached, every phrase that starts later is known, and a rule is matched in one go.
//!
//! Invariant: the work is bounded whatever the text. Past the budget, phrases are simply missing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::phrase::Phrase;
use super::rules::{Category, Item, Rules, Symbol};
use super::template::{NOTHING, Template};

/// How many meanings are kept for one category over one stretch.
const BEAM: usize = 4;
/// In symbols matched. The longest real texts take a twentieth of it.
const BUDGET: u32 = 2_000_000;
/// For each liberty that a text takes with a rule's wording, and how many one phrase may hold.
const LIBERTY_COST: u32 = 5;
const MOST_LIBERTIES: u32 = 2;

/// A character, and the bytes of the text that it stands for.
pub(super) type Letter = (char, Range<usize>);

/// A name or a number: its category, where it ends, and its meaning.
pub(super) type Word = (Category, usize, Template);

pub(super) struct Edge {
    pub end: usize,
    pub cost: u32,
    category: Category,
    start: usize,
    source: Source,
    /// For each slot that is filled, the edge that fills it.
    filled: Vec<(usize, usize)>,
    /// Equal for equal meanings.
    digest: u64,
    /// In it and in its parts.
    liberties: u32,
}

/// The front of a production, and the stretch that it has matched.
#[derive(Clone, Copy)]
struct Front {
    set: usize,
    production: usize,
    at: usize,
    start: usize,
    end: usize,
    /// Those taken with this production's own wording, and those within its slots.
    own_liberties: u32,
    inner_liberties: u32,
}

impl Front {
    fn new(set: usize, (production, first): Item, stretch: Range<usize>) -> Self {
        let Range { start, end } = stretch;
        Self { set, production, at: first + 1, start, end, own_liberties: 0, inner_liberties: 0 }
    }

    fn liberties(&self) -> u32 {
        self.own_liberties + self.inner_liberties
    }

    /// Further on by some symbols and some letters that do not match.
    fn loosely(self, symbols: usize, end: usize) -> Self {
        Self { at: self.at + symbols, end, own_liberties: self.own_liberties + 1, ..self }
    }
}

enum Source {
    Word(Template),
    Rule { set: usize, production: usize },
}

pub(super) struct Chart<'a> {
    sets: [&'a Rules; 2],
    letters: &'a [Letter],
    edges: Vec<Edge>,
    /// For each place and category, the edges that were kept.
    kept: Vec<HashMap<Category, Vec<usize>>>,
    /// The candidates at the present place: the shortest first, and of those the cheapest.
    agenda: BinaryHeap<Reverse<(usize, u32, usize)>>,
    budget: u32,
    /// For each place, where the words that start there and can be passed over end.
    fillers: Vec<Vec<usize>>,
    /// For each place, the other characters that its own can stand for.
    stands_for: Vec<&'a [char]>,
}

impl<'a> Chart<'a> {
    pub fn of(sets: [&'a Rules; 2], letters: &'a [Letter], words: impl Fn(usize) -> Vec<Word>) -> Self {
        let (edges, agenda) = Default::default();
        let kept = vec![HashMap::new(); letters.len() + 1];
        let stands_for =
            letters.iter().map(|letter| sets[0].alike.get(&letter.0).map_or(&[][..], Vec::as_slice)).collect();
        let fillers = vec![Vec::new(); letters.len() + 1];
        let mut chart = Self { sets, letters, edges, kept, agenda, budget: BUDGET, fillers, stands_for };
        let filler = sets[0].category("Filler");
        for start in (0..letters.len()).rev() {
            for (category, end, meaning) in words(start) {
                let (source, filled) = (Source::Word(meaning), Vec::new());
                chart.propose(Edge { category, start, end, cost: 1, source, filled, digest: 0, liberties: 0 });
            }
            let letter = letters[start].0;
            for &c in std::iter::once(&letter).chain(chart.stands_for[start]) {
                for (set, rules) in sets.iter().enumerate() {
                    for &item in rules.by_char.get(&c).into_iter().flatten() {
                        let front = Front::new(set, item, start..start + 1);
                        chart.advance(Front { own_liberties: u32::from(c != letter), ..front }, &mut Vec::new());
                    }
                }
            }
            while let Some(Reverse((.., edge))) = chart.agenda.pop() {
                chart.consider(edge);
            }
            let passed = filler.into_iter().flat_map(|filler| chart.starting(start, filler));
            let ends = passed.filter(|(_, edge)| edge.liberties == 0).map(|(_, edge)| edge.end).collect();
            chart.fillers[start] = ends;
        }
        chart
    }

    pub fn starting(&self, start: usize, category: Category) -> impl Iterator<Item = (usize, &Edge)> {
        self.kept[start].get(&category).into_iter().flatten().map(|&edge| (edge, &self.edges[edge]))
    }

    pub fn phrase(&self, edge: usize) -> Phrase {
        let edge = &self.edges[edge];
        let range = self.letters[edge.start].1.start..self.letters[edge.end - 1].1.end;
        // A slot that a meaning names twice is one phrase, and is bound once.
        let filled: Vec<(usize, Phrase)> = edge.filled.iter().map(|&(slot, part)| (slot, self.phrase(part))).collect();
        let meaning = self.meaning(edge);
        // A rule may pass over words that only describe. If it loses a choice, it has not read them.
        if filled.iter().any(|(slot, part)| !names_slot(meaning, *slot) && part.has(&["some"])) {
            return Phrase::new("lost_pick", Vec::new(), range);
        }
        instance(meaning, &filled, &range)
    }

    fn meaning<'e>(&'e self, edge: &'e Edge) -> &'e Template {
        match &edge.source {
            Source::Word(meaning) => meaning,
            &Source::Rule { set, production } => &self.sets[set].productions[production].meaning,
        }
    }

    fn propose(&mut self, edge: Edge) {
        self.agenda.push(Reverse((edge.end, edge.cost, self.edges.len())));
        self.edges.push(edge);
    }

    fn consider(&mut self, index: usize) {
        let edge = &self.edges[index];
        let (category, stretch) = (edge.category, edge.start..edge.end);
        let rivals = || self.starting(stretch.start, category).filter(|(_, rival)| rival.end == stretch.end);
        // Words that a rule has just as they stand are not also taken loosely.
        if rivals().count() >= BEAM || rivals().any(|(_, rival)| rival.liberties < edge.liberties) {
            return;
        }
        let digest = self.digest(self.meaning(edge), &edge.filled);
        if rivals().any(|(_, rival)| rival.digest == digest) {
            return;
        }
        self.edges[index].digest = digest;
        self.kept[stretch.start].entry(category).or_default().push(index);
        for (set, rules) in self.sets.into_iter().enumerate() {
            for &(production, at) in rules.by_category.get(&category).into_iter().flatten() {
                let Symbol::Slot { slot, .. } = rules.productions[production].symbols[at] else { continue };
                let front = Front::new(set, (production, at), stretch.clone());
                self.advance(Front { inner_liberties: self.edges[index].liberties, ..front }, &mut vec![(slot, index)]);
            }
        }
    }

    fn digest(&self, meaning: &Template, filled: &[(usize, usize)]) -> u64 {
        let (head, parts) = match meaning {
            Template::Node(head, parts) => (&**head, &parts[..]),
            Template::Slot(wanted) => match filled.iter().find(|(slot, _)| slot == wanted) {
                Some(&(_, part)) => return self.edges[part].digest,
                None => (NOTHING, &[][..]),
            },
        };
        let mut hasher = DefaultHasher::new();
        head.hash(&mut hasher);
        parts.iter().for_each(|part| self.digest(part, filled).hash(&mut hasher));
        hasher.finish()
    }

    /// Matches the rest of a production.
    fn advance(&mut self, mut front: Front, filled: &mut Vec<(usize, usize)>) {
        let rule = &self.sets[front.set].productions[front.production];
        while let Some(left) = self.budget.checked_sub(1) {
            self.budget = left;
            let letter = self.letters.get(front.end).map(|letter| letter.0);
            match rule.symbols[front.at] {
                Symbol::Char(c) if letter == Some(c) => (front.at, front.end) = (front.at + 1, front.end + 1),
                Symbol::Char(c) => return self.take_liberties(front, Some(c), filled),
                Symbol::Jump(to) => front.at = to,
                Symbol::Fork(other) => {
                    self.advance(Front { at: front.at + 1, ..front }, filled);
                    front.at = other;
                }
                Symbol::Slot { slot, category } => {
                    for part in self.kept[front.end].get(&category).cloned().unwrap_or_default() {
                        let Edge { end, liberties, .. } = self.edges[part];
                        let next = Front {
                            at: front.at + 1,
                            end,
                            inner_liberties: front.inner_liberties + liberties,
                            ..front
                        };
                        if next.liberties() <= MOST_LIBERTIES {
                            filled.push((slot, part));
                            self.advance(next, filled);
                            filled.pop();
                        }
                    }
                    return self.take_liberties(front, None, filled);
                }
                Symbol::End => {
                    let parts: u32 = filled.iter().map(|&(_, part)| self.edges[part].cost).sum();
                    return self.propose(Edge {
                        category: rule.category,
                        start: front.start,
                        end: front.end,
                        cost: rule.cost + parts + LIBERTY_COST * front.own_liberties,
                        source: Source::Rule { set: front.set, production: front.production },
                        filled: filled.clone(),
                        digest: 0,
                        liberties: front.liberties(),
                    });
                }
            }
        }
    }

    /// Goes on past a word that says nothing, or past the rule's next character if the text has a like one or none.
    fn take_liberties(&mut self, front: Front, wanted: Option<char>, filled: &mut Vec<(usize, usize)>) {
        if front.liberties() >= MOST_LIBERTIES {
            return;
        }
        for index in 0..self.fillers[front.end].len() {
            self.advance(front.loosely(0, self.fillers[front.end][index]), filled);
        }
        let (Some(wanted), Some(stands_for)) = (wanted, self.stands_for.get(front.end)) else { return };
        if self.sets[0].omissible.contains(&wanted) {
            self.advance(front.loosely(1, front.end), filled);
        } else if stands_for.contains(&wanted) {
            self.advance(front.loosely(1, front.end + 1), filled);
        }
    }
}

fn names_slot(meaning: &Template, slot: usize) -> bool {
    match meaning {
        Template::Slot(named) => *named == slot,
        Template::Node(_, parts) => parts.iter().any(|part| names_slot(part, slot)),
    }
}

fn instance(meaning: &Template, filled: &[(usize, Phrase)], range: &Range<usize>) -> Phrase {
    match meaning {
        Template::Slot(wanted) => match filled.iter().find(|(slot, _)| slot == wanted) {
            Some((_, phrase)) => phrase.clone(),
            None => Phrase::new(NOTHING, Vec::new(), range.clone()),
        },
        Template::Node(head, parts) => {
            let parts: Vec<Phrase> = parts.iter().map(|part| instance(part, filled, range)).collect();
            match (&**head, &parts[..]) {
                ("fill", [blank, filler, body]) => body.filled(&blank.head, filler),
                _ => Phrase::new(head, parts, range.clone()),
            }
        }
    }
}
