//! The little of a file that a diagnostic shows, however large the file and however long its lines.

use std::ops::Range;

use sgs_diagnostic::harmless;

/// In bytes, so a hundred and sixty Chinese characters.
const MAX_LINE: usize = 480;
/// What is kept of a longer line on either side of a label, and of the label itself.
const MARGIN: usize = 48;
const MAX_LABEL_LINES: usize = 16;

/// Text with gaps. A gap keeps its line breaks, so that lines keep their numbers.
pub struct Cutting {
    pub text: String,
    /// Where in the file the text starts, which is the start of a line.
    pub start: usize,
    /// Where each label now lies.
    pub labels: Vec<Range<usize>>,
}

impl Cutting {
    pub fn of(source: &str, labels: &[Range<usize>]) -> Self {
        let labels: Vec<Range<usize>> = labels.iter().map(|label| shortened(source, label.clone())).collect();
        let mut pieces: Vec<Range<usize>> = labels.iter().flat_map(|label| surroundings(source, label)).collect();
        pieces.sort_by_key(|piece| piece.start);
        let mut end = pieces.first().map_or(0, |piece| line_at(source, piece.start).start);
        let start = end;
        let (mut text, mut moved) = (String::new(), vec![0..0; labels.len()]);
        for piece in pieces {
            let kept = piece.start.max(end)..piece.end.max(end);
            text += &gap(&source[end..kept.start]);
            for (label, moved) in labels.iter().zip(&mut moved) {
                for (from, to) in [(label.start, &mut moved.start), (label.end, &mut moved.end)] {
                    if (kept.start..=kept.end).contains(&from) {
                        *to = text.len() + harmless(&source[kept.start..from]).len();
                    }
                }
            }
            text += &harmless(&source[kept.clone()]);
            end = kept.end;
        }
        text += &gap(&source[end..source.len().min(line_at(source, end).end + 1)]);
        Self { text, start, labels: moved }
    }
}

/// A label over too much is drawn over its beginning.
fn shortened(source: &str, label: Range<usize>) -> Range<usize> {
    let mut lines = source[label.clone()].split('\n').enumerate();
    if lines.all(|(index, line)| index < MAX_LABEL_LINES && line.len() <= MAX_LINE) {
        return label;
    }
    let first_line_end = line_at(source, label.start).end.min(label.end);
    label.start..first_line_end.min(source.floor_char_boundary(label.start + MARGIN))
}

/// The line before a label, its own, and the line after.
fn surroundings(source: &str, label: &Range<usize>) -> Vec<Range<usize>> {
    let (first, last) = (line_at(source, label.start), line_at(source, label.end));
    let (mut start, mut end) = (first.start, last.end);
    if first.len() > MAX_LINE {
        start = start.max(source.floor_char_boundary(label.start.saturating_sub(MARGIN)));
    }
    if last.len() > MAX_LINE {
        end = end.min(source.floor_char_boundary(label.end + MARGIN));
    }
    let neighbours = [first.start.checked_sub(1), (last.end < source.len()).then_some(last.end + 1)];
    let beginning = |line: Range<usize>| {
        if line.len() > MAX_LINE { line.start..source.floor_char_boundary(line.start + MARGIN) } else { line }
    };
    neighbours.into_iter().flatten().map(|at| beginning(line_at(source, at))).chain(Some(start..end)).collect()
}

/// Without its line break.
fn line_at(source: &str, at: usize) -> Range<usize> {
    let start = source[..at].rfind('\n').map_or(0, |before| before + 1);
    start..source[at..].find('\n').map_or(source.len(), |length| at + length)
}

/// `…` marks a line that it cuts.
fn gap(left_out: &str) -> String {
    let mark = |is_whole: bool| if is_whole { "" } else { "…" };
    match left_out.matches('\n').count() {
        0 => mark(left_out.is_empty()).into(),
        breaks => [mark(left_out.starts_with('\n')), &"\n".repeat(breaks), mark(left_out.ends_with('\n'))].concat(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn sources() -> impl Strategy<Value = String> {
        let run =
            (prop::sample::select(&["杀", "a", "\n", "\x1b", "\u{202E}"][..]), prop_oneof![1..4_usize, 1..700_usize]);
        prop::collection::vec(run, 1..12)
            .prop_map(|runs| runs.iter().map(|(text, times)| text.repeat(*times)).collect())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_label_keeps_its_line_and_its_beginning(source in sources(), ends: [[prop::sample::Index; 2]; 2]) {
            let labels = ends.map(|ends| {
                let [a, b] = ends.map(|end| source.floor_char_boundary(end.index(source.len() + 1)));
                a.min(b)..a.max(b)
            });
            let cutting = Cutting::of(&source, &labels);
            prop_assert!(cutting.text.lines().all(|line| line.len() <= 12 * MAX_LINE));
            for (label, moved) in labels.into_iter().zip(cutting.labels) {
                let lines = source[..cutting.start].matches('\n').count() + cutting.text[..moved.start].matches('\n').count();
                prop_assert_eq!(lines, source[..label.start].matches('\n').count());
                prop_assert!(harmless(&source[label]).starts_with(&cutting.text[moved]));
            }
        }
    }
}
