//! Every phrase that the rules can make of a text, with the few cheapest meanings of each.
//!
//! Card text has no word breaks, so nothing is ruled out early. The chart is filled from the end: when a place is
//! reached, every phrase that starts later is known, and a rule is matched in one go.
//!
//! Invariant: the work is bounded whatever the text. Past the budget, phrases are simply missing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::leeway;
use super::phrase::Phrase;
use super::rules::{Category, Item, Rules, Symbol};
use super::template::{NOTHING, Template};

/// How many meanings are kept for one category over one stretch.
const BEAM: usize = 4;
/// In symbols matched. The longest real texts take a twentieth of it.
const BUDGET: u32 = 2_000_000;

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
    kept: Vec<Vec<Vec<usize>>>,
    /// The candidates at the present place: the shortest first, and of those the cheapest.
    agenda: BinaryHeap<Reverse<(usize, u32, usize)>>,
    budget: u32,
    /// Whether a phrase may stray from its rule, as `leeway` allows.
    is_lenient: bool,
    /// If so, for each place, the other letters that its own can stand for.
    likes: Vec<Vec<char>>,
}

impl<'a> Chart<'a> {
    pub fn of(
        sets: [&'a Rules; 2],
        letters: &'a [Letter],
        is_lenient: bool,
        words: impl Fn(usize) -> Vec<Word>,
    ) -> Self {
        let (edges, agenda) = Default::default();
        let kept = vec![vec![Vec::new(); sets[1].categories.len()]; letters.len() + 1];
        let budget = if is_lenient { BUDGET / 10 } else { BUDGET };
        let likes = letters.iter().filter(|_| is_lenient).map(|letter| leeway::likes(letter.0).collect()).collect();
        let mut chart = Self { sets, letters, edges, kept, agenda, budget, is_lenient, likes };
        for start in (0..letters.len()).rev() {
            for (category, end, meaning) in words(start) {
                let source = Source::Word(meaning);
                chart.propose(Edge { category, start, end, cost: 1, source, filled: Vec::new(), digest: 0 });
            }
            let likes =
                chart.likes.get(start).cloned().unwrap_or_default().into_iter().map(|like| (like, leeway::COST));
            for (letter, strayed) in [(letters[start].0, 0)].into_iter().chain(likes) {
                for (set, rules) in sets.iter().enumerate() {
                    for &(production, at) in rules.by_char.get(&letter).into_iter().flatten() {
                        chart.advance(set, (production, at + 1), start..start + 1, strayed, &mut Vec::new());
                    }
                }
            }
            while let Some(Reverse((.., edge))) = chart.agenda.pop() {
                chart.consider(edge);
            }
        }
        chart
    }

    pub fn starting(&self, start: usize, category: Category) -> impl Iterator<Item = (usize, &Edge)> {
        self.kept[start][category].iter().map(|&edge| (edge, &self.edges[edge]))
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
        if rivals().count() >= BEAM {
            return;
        }
        let digest = self.digest(self.meaning(edge), &edge.filled);
        if rivals().any(|(_, rival)| rival.digest == digest) {
            return;
        }
        self.edges[index].digest = digest;
        self.kept[stretch.start][category].push(index);
        for (set, rules) in self.sets.into_iter().enumerate() {
            for &(production, at) in rules.by_category.get(&category).into_iter().flatten() {
                let Symbol::Slot { slot, .. } = rules.productions[production].symbols[at] else { continue };
                self.advance(set, (production, at + 1), stretch.clone(), 0, &mut vec![(slot, index)]);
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

    /// Matches the rest of a production, whose front has matched the stretch. `strayed` is what leeway has cost it.
    fn advance(
        &mut self,
        set: usize,
        item: Item,
        mut stretch: Range<usize>,
        strayed: u32,
        filled: &mut Vec<(usize, usize)>,
    ) {
        let (production, mut at) = item;
        let rule = &self.sets[set].productions[production];
        while let Some(left) = self.budget.checked_sub(1) {
            self.budget = left;
            let next = self.letters.get(stretch.end).map(|letter| letter.0);
            // A rule strays once at most, though each phrase in it may too.
            if self.is_lenient && strayed == 0 {
                let likes = self.likes.get(stretch.end).map_or(&[][..], Vec::as_slice);
                for (symbols, letters) in strayings(rule.symbols[at], next, likes).into_iter().flatten() {
                    let longer = stretch.start..stretch.end + letters;
                    self.advance(set, (production, at + symbols), longer, leeway::COST, filled);
                }
            }
            match rule.symbols[at] {
                Symbol::Char(c) if next == Some(c) => (at, stretch.end) = (at + 1, stretch.end + 1),
                Symbol::Char(_) => return,
                Symbol::Jump(to) => at = to,
                Symbol::Fork(other) => {
                    self.advance(set, (production, at + 1), stretch.clone(), strayed, filled);
                    at = other;
                }
                Symbol::Slot { slot, category } => {
                    for index in 0..self.kept[stretch.end][category].len() {
                        let part = self.kept[stretch.end][category][index];
                        filled.push((slot, part));
                        self.advance(set, (production, at + 1), stretch.start..self.edges[part].end, strayed, filled);
                        filled.pop();
                    }
                    return;
                }
                Symbol::End => {
                    let cost = rule.cost + strayed + filled.iter().map(|&(_, part)| self.edges[part].cost).sum::<u32>();
                    let (source, Range { start, end }) = (Source::Rule { set, production }, stretch);
                    let filled = filled.clone();
                    return self.propose(Edge { category: rule.category, start, end, cost, source, filled, digest: 0 });
                }
            }
        }
    }
}

/// The ways to go on that leeway allows, each by so many symbols and letters.
fn strayings(symbol: Symbol, next: Option<char>, likes: &[char]) -> [Option<(usize, usize)>; 3] {
    let spare = next.is_some_and(leeway::is_spare).then_some((0, 1));
    match symbol {
        Symbol::Char(wanted) if next != Some(wanted) => {
            [spare, likes.contains(&wanted).then_some((1, 1)), leeway::may_be_unsaid(wanted).then_some((1, 0))]
        }
        Symbol::Slot { .. } => [spare, None, None],
        _ => [None; 3],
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
