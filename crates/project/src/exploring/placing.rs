//! Where in a file a test goes: after its skill, and after the tests that follow that skill.

use sgs_dsl::{code_within, defines_nothing, definition_ranges};

/// The end of the last line of the definition at `offset`, or of the last of the tests that follow it.
pub fn place_after(text: &str, offset: usize) -> usize {
    let mut ranges = definition_ranges(text).into_iter().skip_while(|range| range.end <= offset);
    let own = ranges.next().unwrap_or(0..text.len());
    let last = ranges.take_while(|range| defines_nothing(&text[range.clone()])).last().unwrap_or(own);
    let end = code_within(text, last.clone()).map_or(last.start, |code| code.end);
    text[end..last.end].find('\n').map_or(last.end, |rest| end + rest + 1)
}

/// What to insert at `offset`, so that each of the tests stands between empty lines.
pub fn set_apart<'t>(text: &str, offset: usize, tests: impl Iterator<Item = &'t str>) -> String {
    let (before, after) = text.split_at(offset);
    let [start, end] = [!before.ends_with('\n'), !after.is_empty() && !after.starts_with('\n')]
        .map(|is_due| if is_due { "\n" } else { "" });
    format!("{start}{}{end}", tests.map(|test| format!("\n{test}")).collect::<String>())
}
