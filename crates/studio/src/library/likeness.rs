//! How much one wording reads like another.
//!
//! Numbers, their measure words and brackets are left out, so 摸两张牌 is 摸牌. Two measures are averaged: the share of
//! the query's runs of one to three characters that a text has, and the best alignment of the two, which rewards their
//! being in order and close together. Rare characters and runs weigh more in both.

use std::collections::{BTreeSet, HashMap};

const LONGEST_RUN: usize = 3;
/// What an alignment pays to pass over a character. A character in one text of ten is worth 2.4.
const GAP: f32 = 0.25;
/// How much it counts that a recipe's heading, and not only its example, has the words.
const HEADING: f32 = 0.2;
/// How far a short text is preferred to a long one that has the same words.
const BREVITY: f32 = 0.3;
/// In a longer query, a character that matches alone is chance.
const SHORT_QUERY: usize = 8;

/// The characters of a text that count.
pub(super) struct Wording {
    letters: Vec<Letter>,
    /// None crosses punctuation.
    runs: BTreeSet<String>,
}

struct Letter {
    folded: char,
    /// Among the characters of the text.
    place: usize,
    /// How many punctuation marks come before it.
    clause: usize,
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let all: Vec<char> = sgs_dsl::simplified(text).chars().collect();
        let (mut letters, mut clause) = (Vec::new(), 0);
        for (place, &written) in all.iter().enumerate() {
            let follows_number = place > 0 && is_number(all[place - 1]);
            let leads_number = all.get(place + 1).is_some_and(|&next| is_number(next));
            let folded = match written {
                _ if is_number(written) || "【】“”〖〗「」『』[]\"".contains(written) => continue,
                '张' | '点' | '名' | '枚' | '个' if follows_number => continue,
                '加' if leads_number => '+',
                '减' if leads_number => '-',
                '+' | '＋' => '+',
                '-' | '－' => '-',
                _ if written.is_alphabetic() && !written.is_ascii() => written,
                _ => {
                    clause += 1;
                    continue;
                }
            };
            letters.push(Letter { folded, place, clause });
        }
        let runs = (1..=LONGEST_RUN).flat_map(|length| letters.windows(length)).filter_map(run).collect();
        Self { letters, runs }
    }

    pub fn clauses(&self) -> impl Iterator<Item = Vec<char>> {
        let clauses = self.letters.chunk_by(|a, b| a.clause == b.clause);
        clauses.map(|clause| clause.iter().map(|letter| letter.folded).collect())
    }
}

fn is_number(c: char) -> bool {
    c.is_numeric() || sgs_dsl::is_numeral(c) || matches!(c, 'X' | 'Y' | 'Z' | 'x' | 'Ｘ')
}

fn run(letters: &[Letter]) -> Option<String> {
    (letters.first()?.clause == letters.last()?.clause).then(|| letters.iter().map(|letter| letter.folded).collect())
}

pub(super) struct Passage {
    pub heading: Wording,
    pub text: Wording,
}

/// How rare each run is among some passages.
pub(super) struct Rarity {
    counts: HashMap<String, usize>,
    passages: f32,
    usual_length: f32,
}

impl Rarity {
    pub fn among<'a>(passages: impl Iterator<Item = &'a Passage>) -> Self {
        let (mut counts, mut number, mut letters) = (HashMap::new(), 0.0, 0);
        for Passage { heading, text } in passages {
            heading.runs.union(&text.runs).for_each(|run| *counts.entry(run.clone()).or_default() += 1);
            (number, letters) = (number + 1.0, letters + text.letters.len());
        }
        Self { counts, passages: number, usual_length: letters as f32 / number }
    }

    /// A run that no passage has is an invented name, or two words side by side, and tells none from another.
    fn weight(&self, run: &str) -> f32 {
        self.counts.get(run).map_or(0.0, |&count| (self.passages / (count + 1) as f32).ln_1p())
    }

    pub fn query(&self, text: &str) -> Query {
        let wording = Wording::of(text);
        let weights = wording.letters.iter().map(|letter| self.weight(&letter.folded.to_string())).collect();
        let telling = wording.runs.iter().map(|run| {
            let is_longest = run.chars().count() == LONGEST_RUN;
            (run.clone(), self.weight(run) / if is_longest { 2.0 } else { 1.0 })
        });
        let usual_length = self.usual_length.max(wording.letters.len() as f32);
        Query { runs: telling.filter(|(_, weight)| *weight > 0.0).collect(), weights, usual_length, wording }
    }
}

pub(super) struct Query {
    wording: Wording,
    /// Of each letter.
    weights: Vec<f32>,
    runs: Vec<(String, f32)>,
    usual_length: f32,
}

impl Query {
    /// About 1 for a text of the usual length that has all of the query, and 0 for one with none of it.
    pub fn likeness(&self, Passage { heading, text }: &Passage) -> f32 {
        let has = |run: &str| text.runs.contains(run) || heading.runs.contains(run);
        // Most words are of two characters, so single ones in common are chance.
        let is_word = |run: &str| run.chars().count() == self.weights.len().min(2);
        if !self.runs.iter().any(|(run, _)| is_word(run) && has(run)) {
            return 0.0;
        }
        let shared = self.share(has);
        let best = |wording| self.alignments(wording).into_iter().flatten().fold(0.0, f32::max);
        let aligned = best(text).max(best(heading)) / self.weights.iter().sum::<f32>();
        let headed = self.share(|run| heading.runs.contains(run)).powi(2);
        let length = text.letters.len().max(self.weights.len()).max(heading.letters.len()) as f32 / self.usual_length;
        (f32::midpoint(shared, aligned) + HEADING * headed) / (1.0 - BREVITY + BREVITY * length.sqrt())
    }

    fn share(&self, is_there: impl Fn(&str) -> bool) -> f32 {
        let there: f32 = self.runs.iter().filter(|(run, _)| is_there(run)).map(|(_, weight)| weight).sum();
        there / self.runs.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::EPSILON)
    }

    /// Smith and Waterman's table: the best score of an alignment that ends after so many letters of each.
    fn alignments(&self, text: &Wording) -> Vec<Vec<f32>> {
        let mut table = vec![vec![0.0_f32; text.letters.len() + 1]; self.weights.len() + 1];
        for (row, (ours, weight)) in self.wording.letters.iter().zip(&self.weights).enumerate() {
            for (column, theirs) in text.letters.iter().enumerate() {
                let matched = if ours.folded == theirs.folded { table[row][column] + weight } else { 0.0 };
                table[row + 1][column + 1] = matched.max(table[row][column + 1].max(table[row + 1][column]) - GAP);
            }
        }
        table
    }

    /// The letters of the text that are in its best alignment.
    fn aligned(&self, text: &Wording) -> BTreeSet<usize> {
        let table = self.alignments(text);
        let cells = (0..table.len()).flat_map(|row| (0..=text.letters.len()).map(move |column| (row, column)));
        let best = cells.rev().max_by(|a, b| table[a.0][a.1].total_cmp(&table[b.0][b.1]));
        let ((mut row, mut column), mut aligned) = (best.unwrap_or_default(), BTreeSet::new());
        while table[row][column] > 0.0 {
            let (above, before) = (table[row - 1][column], table[row][column - 1]);
            if table[row][column] > above.max(before) - GAP {
                (row, column) = (row - 1, column - 1);
                aligned.insert(column);
            } else if above > before {
                row -= 1;
            } else {
                column -= 1;
            }
        }
        aligned
    }

    /// The places of the characters to mark. A number or a bracket between two that match is marked with them.
    pub fn marks(&self, text: &Wording) -> BTreeSet<usize> {
        let aligned = self.aligned(text);
        let is_in_company = |&&letter: &&usize| {
            self.weights.len() <= SHORT_QUERY || aligned.range(letter.saturating_sub(1)..=letter + 1).count() > 1
        };
        let mut letters: BTreeSet<usize> = aligned.iter().filter(is_in_company).copied().collect();
        for (start, window) in text.letters.windows(LONGEST_RUN).enumerate() {
            if run(window).is_some_and(|run| self.wording.runs.contains(&run)) {
                letters.extend(start..start + LONGEST_RUN);
            }
        }
        let places = |&letter: &usize| {
            let this = &text.letters[letter];
            let next = text.letters.get(letter + 1).filter(|_| letters.contains(&(letter + 1)));
            this.place..next.filter(|next| next.clause == this.clause).map_or(this.place + 1, |next| next.place)
        };
        letters.iter().flat_map(places).collect()
    }
}
