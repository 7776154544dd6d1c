//! Card text to clauses, each with its few best readings.
//!
//! The rules are data, in the folder `grammar`, together with the `@text` patterns of the prelude and of the packs.
//! Nothing here knows what a word refers to. That is `binding`'s job.

mod cases;
mod chart;
mod leeway;
mod lexicon;
mod numbering;
mod patterns;
mod phrase;
mod rules;
mod slashes;
mod stems;
mod template;

use std::ops::Range;
use std::sync::LazyLock;

use sgs_compiler::Compilation;
use sgs_runtime::Program;

use chart::{Chart, Letter};
pub(crate) use lexicon::Lexicon;
pub(crate) use phrase::Phrase;
use rules::Rules;

static FILES: &[&str] = &[
    include_str!("../../grammar/words.txt"),
    include_str!("../../grammar/deeds.txt"),
    include_str!("../../grammar/history.txt"),
    include_str!("../../grammar/people.txt"),
    include_str!("../../grammar/states.txt"),
    include_str!("../../grammar/cards.txt"),
    include_str!("../../grammar/amounts.txt"),
    include_str!("../../grammar/timings.txt"),
    include_str!("../../grammar/tests.txt"),
    include_str!("../../grammar/moves.txt"),
    include_str!("../../grammar/uses.txt"),
    include_str!("../../grammar/effects.txt"),
    include_str!("../../grammar/changes.txt"),
    include_str!("../../grammar/standing.txt"),
    include_str!("../../grammar/memories.txt"),
    include_str!("../../grammar/limits.txt"),
    include_str!("../../grammar/options.txt"),
    include_str!("../../grammar/delays.txt"),
    include_str!("../../grammar/clauses.txt"),
];

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules::default();
    FILES.iter().try_for_each(|file| rules.read(file)).expect("the grammar is part of the program, and is tested");
    patterns::add_prelude(&mut rules);
    rules
});

/// Whether any rule has this character in it. One that none has is of a word that could mean anything.
pub(crate) fn is_in_rules(c: char) -> bool {
    static CHARACTERS: LazyLock<std::collections::HashSet<char>> =
        LazyLock::new(|| FILES.iter().flat_map(|file| file.chars()).collect());
    CHARACTERS.contains(&c)
}

/// What comes between clauses, from the weakest.
const STOPS: [char; 6] = ['（', '）', '，', '：', '；', '。'];

/// Any reading of a stretch is better than none, and a short hole is better than a long one.
const HOLE_COST: u32 = 100;
const CLAUSE_COST: u32 = 2;
/// For a clause that follows another with no stop.
const RUN_ON_COST: u32 = 3;
/// Each hole that is tried again costs a chart of its own.
const MOST_RETRIED: usize = 6;

pub(crate) struct Grammar {
    pub lexicon: Lexicon,
    of_packs: Rules,
}

#[derive(Debug, Clone)]
pub(crate) struct Clause {
    /// In bytes of the text.
    pub range: Range<usize>,
    /// The strongest stop before it, or a space.
    pub stop: char,
    /// The cheapest first, each with its cost. There are none if it was not understood.
    pub readings: Vec<(Phrase, u32)>,
}

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub clauses: Vec<Clause>,
    /// What is said in brackets and holds for a whole rule, such as the value of X.
    pub notes: Vec<Phrase>,
}

impl Grammar {
    pub fn of(compilation: &Compilation, program: &Program) -> Self {
        let mut of_packs = Rules::beside(&RULES);
        patterns::add_packs(&mut of_packs, compilation);
        Self { lexicon: Lexicon::of(program), of_packs }
    }

    /// `name` is that of the skill whose text it is.
    pub fn parse(&self, name: &str, text: &str) -> Parsed {
        let (mut letters, mut notes) = (letters(text), Vec::new());
        let reader = Reader { grammar: self, name, text: letters.iter().map(|letter| letter.0).collect() };
        let mut from = 0;
        while let Some(open) = (from..letters.len()).find(|&at| letters[at].0 == '（') {
            from = open + 1;
            let Some(close) = (open..letters.len()).find(|&at| letters[at].0 == '）') else { break };
            let inside = &letters[open + 1..close];
            if let Some(note) = as_note(readings(&reader.chart(inside, false), 0..inside.len(), &["Note"])) {
                notes.push(note);
                letters.drain(open..=close);
                from = open;
            }
        }
        let read = |piece: &[Letter]| readings(&reader.chart(piece, false), 0..piece.len(), &["Clause", "Opening"]);
        let letters = stems::shared_out(&letters, &|piece| !read(piece).is_empty());
        let letters = cases::spelled_out(&letters, &|piece| !read(piece).is_empty());
        let mut clauses = reader.with_leeway(clauses(&reader.chart(&letters, false), &letters), &letters);
        slashes::pair_up(&mut clauses, &letters, &read);
        numbering::drop_rule_numbers(&mut clauses);
        notes.extend(definitions(&mut clauses));
        notes.sort_by_key(|note| note.range.start);
        Parsed { clauses, notes }
    }

    /// Lets other texts name this skill, and the marks, piles and labels of its text.
    pub fn learn(&mut self, name: &str, text: &str) {
        self.lexicon.learn(name, &letters(text).iter().map(|letter| letter.0).collect::<String>());
    }
}

/// Of one text, since the names in any piece are explained by the whole.
struct Reader<'a> {
    grammar: &'a Grammar,
    name: &'a str,
    text: String,
}

impl Reader<'_> {
    fn chart<'a>(&'a self, letters: &'a [Letter], is_lenient: bool) -> Chart<'a> {
        let words = |at| self.grammar.lexicon.words(&RULES, self.name, &self.text, letters, at);
        Chart::of([&RULES, &self.grammar.of_packs], letters, is_lenient, words)
    }

    /// With a second try at each hole.
    fn with_leeway(&self, strict: Vec<Clause>, letters: &[Letter]) -> Vec<Clause> {
        let mut tries = 0..MOST_RETRIED;
        let retried = |clause: Clause| {
            if !clause.readings.is_empty() || tries.next().is_none() {
                return vec![clause];
            }
            let piece = leeway::reworded(clause.letters(letters));
            let mut found = clauses(&self.chart(&piece, true), &piece);
            if found.is_empty() || found.iter().any(|found| found.readings.is_empty()) {
                return vec![clause];
            }
            found[0].stop = clause.stop;
            found
        };
        strict.into_iter().flat_map(retried).collect()
    }
}

impl Clause {
    /// Its own, of those of the text.
    fn letters<'l>(&self, all: &'l [Letter]) -> &'l [Letter] {
        let before = |byte: usize| all.partition_point(|letter| letter.1.start < byte);
        &all[before(self.range.start)..before(self.range.end)]
    }

    fn is(&self, head: &str) -> bool {
        self.readings.first().is_some_and(|(phrase, _)| phrase.is(head))
    }
}

fn as_note(readings: Vec<(Phrase, u32)>) -> Option<Phrase> {
    let range = readings.first()?.0.range.clone();
    Some(Phrase::new("|", readings.into_iter().map(|(phrase, _)| phrase).collect(), range))
}

/// Takes out each `X为…` that is not alone in its brackets.
fn definitions(clauses: &mut Vec<Clause>) -> Vec<Phrase> {
    for at in 1..clauses.len() {
        if clauses[at - 1].is("define") {
            clauses[at].stop = stronger(clauses[at - 1].stop, clauses[at].stop);
        }
    }
    clauses.extract_if(.., |clause| clause.is("define")).filter_map(|clause| as_note(clause.readings)).collect()
}

fn stronger(stop: char, another: char) -> char {
    std::cmp::max_by_key(stop, another, |c| STOPS.iter().position(|known| known == c))
}

/// Without spaces, and with one form of each stop and quotation mark.
fn letters(text: &str) -> Vec<Letter> {
    let mut is_quoting = false;
    let usual = |(at, typed): (usize, char)| {
        let c = match typed {
            '"' | '\'' | '“' | '”' | '‘' | '’' | '「' | '」' | '『' | '』' | '〖' | '〗' => {
                is_quoting = !is_quoting;
                if is_quoting { '“' } else { '”' }
            }
            ',' => '，',
            ':' => '：',
            ';' | '﹔' => '；',
            '(' => '（',
            ')' => '）',
            '[' => '【',
            ']' => '】',
            '\n' | '！' => '。',
            '．' => '.',
            '＋' => '+',
            '－' | '−' => '-',
            '～' => '~',
            '／' => '/',
            'x' | 'y' => typed.to_ascii_uppercase(),
            '０'..='９' => char::from_digit(typed as u32 - '０' as u32, 10)?,
            '\u{FE0E}' | '\u{FE0F}' | '•' | '●' => return None,
            _ if typed.is_whitespace() => return None,
            _ => typed,
        };
        Some((c, at..at + typed.len_utf8()))
    };
    text.char_indices().filter_map(usual).collect()
}

fn readings(chart: &Chart, stretch: Range<usize>, categories: &[&str]) -> Vec<(Phrase, u32)> {
    let edges = categories.iter().filter_map(|name| RULES.category(name));
    let edges = edges.flat_map(|category| chart.starting(stretch.start, category));
    let mut found: Vec<_> = edges
        .filter(|(_, edge)| edge.end == stretch.end)
        .map(|(index, edge)| (chart.phrase(index), edge.cost))
        .collect();
    found.sort_by_key(|(_, cost)| *cost);
    found
}

/// The cheapest way to cut the text into clauses and holes. An `Opening` needs no stop after it, and a `Marker` is
/// as good as one.
fn clauses(chart: &Chart, letters: &[Letter]) -> Vec<Clause> {
    const KINDS: [&str; 3] = ["Clause", "Opening", "Marker"];
    let is_stop = |at: usize| letters.get(at).is_none_or(|letter| STOPS.contains(&letter.0));
    // For each place: the cost of the rest, where its first piece ends, and which kinds that may be. Then the same
    // for a rest that runs on from the clause before, and so cannot start with a hole.
    type Plan = (u32, usize, &'static [&'static str]);
    let mut free: Vec<Plan> = vec![(0, 0, &[]); letters.len() + 1];
    let mut run_on = free.clone();
    for start in (0..letters.len()).rev() {
        let mut best: Plan = if is_stop(start) { (free[start + 1].0, start + 1, &[]) } else { (u32::MAX / 2, 0, &[]) };
        for (index, kind) in KINDS.iter().enumerate() {
            for (_, edge) in RULES.category(kind).into_iter().flat_map(|category| chart.starting(start, category)) {
                let (rest, kinds) = match *kind {
                    _ if is_stop(edge.end) || is_stop(edge.end - 1) => (free[edge.end].0, &KINDS[..]),
                    "Marker" => (free[edge.end].0, &KINDS[index..]),
                    "Opening" => (run_on[edge.end].0 + RUN_ON_COST, &KINDS[index..=index]),
                    _ => continue,
                };
                best = std::cmp::min_by_key(best, (edge.cost + CLAUSE_COST + rest, edge.end, kinds), |plan| plan.0);
            }
        }
        run_on[start] = best;
        let end = (start + 1..).find(|&end| is_stop(end)).unwrap_or(start);
        let hole = (HOLE_COST * (1 + end - start) as u32 + free[end].0, end, &[][..]);
        free[start] = std::cmp::min_by_key(best, hole, |plan| plan.0);
    }
    let (mut clauses, mut at, mut stop, mut runs_on) = (Vec::new(), 0, ' ', false);
    while at < letters.len() {
        let (_, end, kinds) = if runs_on { run_on[at] } else { free[at] };
        if kinds.is_empty() && is_stop(at) {
            stop = stronger(stop, letters[at].0);
        } else {
            let range = letters[at].1.start..letters[end - 1].1.end;
            clauses.push(Clause { range, stop, readings: readings(chart, at..end, kinds) });
            stop = ' ';
        }
        (at, runs_on) = (end, kinds == ["Opening"]);
    }
    clauses
}
