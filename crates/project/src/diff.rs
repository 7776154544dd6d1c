//! Differences between two texts, line by line. Git's algorithm keeps the time near linear, however much differs.

use std::ops::Range;

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Kept,
    Removed,
    Added,
}

/// Every line of both, in order.
pub fn lines<'t>(old: &'t str, new: &'t str) -> Vec<(Change, &'t str)> {
    let (input, diff) = compare(old, new);
    let (mut lines, mut next) = (Vec::new(), 0);
    let old_line = |index: u32| input.interner[input.before[index as usize]];
    for hunk in diff.hunks() {
        lines.extend((next..hunk.before.start).map(|index| (Change::Kept, old_line(index))));
        next = hunk.before.end;
        lines.extend(hunk.before.map(|index| (Change::Removed, old_line(index))));
        lines.extend(hunk.after.map(|index| (Change::Added, input.interner[input.after[index as usize]])));
    }
    lines.extend((next..input.before.len() as u32).map(|index| (Change::Kept, old_line(index))));
    lines
}

/// Each line after `- `, `+ ` or two spaces.
pub(crate) fn signed(lines: &[(Change, &str)]) -> String {
    let sign = |change| match change {
        Change::Kept => "  ",
        Change::Removed => "- ",
        Change::Added => "+ ",
    };
    lines.iter().flat_map(|&(change, line)| [sign(change), line]).collect()
}

/// Each run of old lines that changes, counted from 0, with the text that takes its place.
pub fn edits(old: &str, new: &str) -> Vec<(Range<u32>, String)> {
    let (input, diff) = compare(old, new);
    let new_line = |index: u32| input.interner[input.after[index as usize]];
    diff.hunks().map(|hunk| (hunk.before, hunk.after.map(new_line).collect())).collect()
}

/// In the form that `patch` reads.
pub fn unified(path: &str, old: &str, new: &str) -> String {
    let (input, diff) = compare(old, new);
    let printer = BasicLineDiffPrinter(&input.interner);
    format!("--- {path}\n+++ {path}\n{}", diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input))
}

fn compare<'t>(old: &'t str, new: &'t str) -> (InternedInput<&'t str>, Diff) {
    let input = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    (input, diff)
}
