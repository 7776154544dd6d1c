//! Changes one fact in a text, or one in its code, and counts how often `sgs check` notices.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{SeedableRng, rngs::StdRng};
use sgs_compiler::{Compilation, Options, compile};
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{TextRules, Verdict};

use super::changes::{Change, Kinds};
use super::figures::{Figure, UNBOUNDED};

const AGREEING: &str = "that still agree";

/// In percent. Some changes keep the meaning, and some leave a text as nonsense.
const MOST_AGREEING: usize = 4;
const FEWEST_CAUGHT: usize = 75;

/// A skill or card, and the changes of its code that are still to be tried.
struct Subject {
    id: SkillId,
    waiting: Vec<Change>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// How many changes to try in each text and each piece of code, if not all.
    pub sample: Option<usize>,
    pub seed: u64,
    /// Whether a miss is followed by the holes and the differences that the check saw.
    pub explains: bool,
}

/// Also gives a line for each miss.
pub fn measure(sources: &[PackSource], compilation: &Compilation, plan: Plan) -> (Vec<Figure>, Vec<String>) {
    let mut random = StdRng::seed_from_u64(plan.seed);
    let mut changes = |kinds: &Kinds, source: &str, within: &[Range<usize>]| {
        let mut all = kinds.changes(source, within, &mut random);
        if let Some(size) = plan.sample {
            all.shuffle(&mut random);
            all.truncate(size);
        }
        all
    };
    let text_rules = TextRules::of(compilation).expect("the packs do not compile");
    let (program, of_text, of_code) = (text_rules.program(), Kinds::of_text(), Kinds::of_code());
    let tally = || Tally { explains: plan.explains, ..Tally::default() };
    let (mut texts, mut codes, mut subjects) = (tally(), tally(), Vec::new());
    for (id, skill) in program.skills.entries().filter(|(_, skill)| program.packs[skill.pack].selected) {
        let (Some(span), Some(text), false) = (skill.text_span, &skill.text, skill.origin == SkillOrigin::Mode) else {
            continue;
        };
        if !text_rules.review(id).unwrap().conflicts.is_empty() {
            println!("{} is left out: it conflicts before any change", skill.name);
            continue;
        }
        for change in changes(&of_text, text, std::slice::from_ref(&(0..text.len()))) {
            let changed = [&text[..change.range.start], &change.replacement, &text[change.range.end..]].concat();
            // A card has no tags, so to leave out the word changes nothing.
            if !matches!(skill.origin, SkillOrigin::Card(_)) || text.strip_prefix("锁定技，") != Some(&changed) {
                texts.add(&change, text, &text_rules, id, &changed);
            }
        }
        let source = &program.files[span.file.0 as usize].text;
        let code = code_of(source, skill.span.start as usize, span.start as usize..span.end as usize);
        subjects.push(Subject { id, waiting: changes(&of_code, source, &code) });
    }
    let (dependent, independent) = subjects.into_iter().partition(|subject| copies_code(program, subject.id));
    [dependent, independent].into_iter().for_each(|subjects| change_code(sources, program, subjects, &mut codes));
    let figures = texts.figures("text").chain(codes.figures("code")).collect();
    (figures, [texts.misses, codes.misses].concat())
}

/// Whether a change in some other definition would show in this one too.
fn copies_code(program: &Program, id: SkillId) -> bool {
    let skill = &program.skills[id];
    matches!(skill.origin, SkillOrigin::Card(name) if program.names[name].parent.is_some())
        || skill.clauses.iter().any(|&clause| program.clauses[clause].borrowed.is_some())
}

/// Each definition is judged by itself, so one compilation serves for a change in every one of them.
fn change_code(sources: &[PackSource], program: &Program, mut subjects: Vec<Subject>, tally: &mut Tally) {
    while subjects.iter().any(|subject| !subject.waiting.is_empty()) {
        let mut batches: Vec<Vec<(SkillId, Change)>> =
            vec![subjects.iter_mut().filter_map(|subject| Some((subject.id, subject.waiting.pop()?))).collect()];
        while let Some(mut batch) = batches.pop() {
            let (compilation, size) = (compile_with(sources, program, &mut batch), batch.len());
            if let Some(text_rules) = TextRules::of(&compilation) {
                for (id, change) in &batch {
                    let skill = &program.skills[*id];
                    let source = &program.files[skill.span.file.0 as usize].text;
                    tally.add(change, source, &text_rules, *id, skill.text.as_ref().unwrap());
                }
                continue;
            }
            // A change that does not compile is caught too, but says nothing about this check.
            batch.retain(|(id, _)| !has_error(&compilation, program, *id));
            if batch.len() == size {
                batches.extend((size > 1).then(|| batch.split_off(size / 2)));
            }
            batches.extend((!batch.is_empty() && size > 1).then_some(batch));
        }
    }
}

/// Every line keeps its number.
fn compile_with(sources: &[PackSource], program: &Program, batch: &mut [(SkillId, Change)]) -> Compilation {
    let mut sources = sources.to_vec();
    // Unselected packs compile without their tests, which a change need not keep passing.
    sources.iter_mut().for_each(|pack| pack.selected = false);
    batch.sort_by_key(|(_, change)| change.range.start);
    for (id, change) in batch.iter().rev() {
        let path = &program.files[program.skills[*id].span.file.0 as usize].path;
        let file = sources.iter_mut().flat_map(|pack| &mut pack.files).find(|file| file.path == *path).unwrap();
        file.text.replace_range(change.range.clone(), &change.replacement);
    }
    compile(&sources, Options::default())
}

fn has_error(changed: &Compilation, original: &Program, id: SkillId) -> bool {
    let (home, text) = (original.skills[id].span, original.skills[id].text_span.unwrap());
    let (before, after) = (&original.files[home.file.0 as usize].text, &changed.files[home.file.0 as usize].text);
    let line_of = |source: &str, at: usize| source[..at].matches('\n').count();
    let end = code_of(before, home.start as usize, text.start as usize..text.end as usize).last().unwrap().end;
    let lines = line_of(before, home.start as usize)..=line_of(before, end);
    let errors = changed.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).filter_map(|error| error.span);
    errors.filter(|span| span.file == home.file).any(|span| lines.contains(&line_of(after, span.start as usize)))
}

/// The code of the definition whose name is here, without its text and its comments.
fn code_of(source: &str, name: usize, text: Range<usize>) -> Vec<Range<usize>> {
    let start = source[..name].rfind('\n').map_or(0, |at| at + 1);
    let line_end = start + source[start..].find('\n').unwrap_or(source.len() - start);
    let end = if text.start < line_end { line_end } else { start + source[start..].find("\n}").unwrap_or(0) };
    let mut at = text.end;
    let lines = source[text.end..end].split_inclusive('\n').map(|line| {
        at += line.len();
        // A card's class and range are printed apart from its text.
        let is_printed =
            ["equipment ", "range ", "basic", "trick"].iter().any(|word| line.trim_start().starts_with(word))
                && !line.contains("modify");
        at - line.len()..at - line.len() + if is_printed { 0 } else { line.find("//").unwrap_or(line.len()) }
    });
    std::iter::once(start..name).chain(lines).collect()
}

#[derive(Default)]
struct Tally {
    rows: BTreeMap<(bool, &'static str), (usize, usize)>,
    misses: Vec<String>,
    explains: bool,
}

impl Tally {
    /// `source` is what the change was made in, as it was before.
    fn add(&mut self, change: &Change, source: &str, text_rules: &TextRules, id: SkillId, text: &str) {
        let (review, name) = (text_rules.review_text(id, text), &text_rules.program().skills[id].name);
        let caught = !review.conflicts.is_empty();
        let rows = [(false, change.kind), (true, if change.is_swap { "swaps" } else { "slips" }), (true, "total")];
        let agrees = review.verdict() == Verdict::Agrees;
        let others = [((true, "as errors"), review.fails()), ((true, AGREEING), agrees)];
        for (row, caught) in rows.map(|row| (row, caught)).into_iter().chain(others) {
            let (found, tried) = self.rows.entry(row).or_default();
            (*found, *tried) = (*found + usize::from(caught), *tried + 1);
        }
        if !caught {
            let is_near = |c: &char| !"\n\"".contains(*c);
            let before: Vec<char> = source[..change.range.start].chars().rev().take_while(is_near).take(16).collect();
            let after: String = source[change.range.end..].chars().take_while(is_near).take(10).collect();
            let (before, old): (String, _) = (before.iter().rev().collect(), &source[change.range.clone()]);
            let (before, old, new) = (before.trim_start(), old.trim(), change.replacement.trim());
            let verdict = if agrees { "agrees" } else { "unchecked" };
            self.misses.push(format!("{verdict} {name} {before}[{old}→{new}]{after}").replace('\n', " "));
            if self.explains {
                let stages = text_rules.explain(name, text, Some(id));
                let is_shown = |line: &&str| ["  hole", "  diff", "  order"].iter().any(|kind| line.starts_with(kind));
                self.misses.extend(stages.lines().filter(is_shown).map(String::from));
            }
        }
    }

    fn figures(&self, side: &str) -> impl Iterator<Item = Figure> {
        self.rows.iter().map(move |((_, kind), caught)| match *kind {
            AGREEING => Figure::new(format!("changes of {side} {AGREEING}"), *caught, 0..=MOST_AGREEING),
            "total" => Figure::new(format!("changes of {side} caught, total"), *caught, FEWEST_CAUGHT..=100),
            _ => Figure::new(format!("changes of {side} caught, {kind}"), *caught, UNBOUNDED),
        })
    }
}
