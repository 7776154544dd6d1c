//! Markdown: prose and tables, without the syntax around them, which a repair must leave as it is.

use std::ops::Range;

use sgs_diagnostic::FileId;

use super::grid::{Grid, Row};
use super::headings::{Columns, is_for_remarks};
use super::prose::{Prose, lines};
use super::{Place, Reading};
use crate::Passage;
use crate::passage::COMPUTED;
use crate::pattern::pattern;

pub fn read(file: FileId, source: &str, columns: &Columns, reading: &mut Reading) {
    let (mut prose, mut table) = (Prose::new(Place::Elsewhere), None);
    // What ends the block of code, the comment or the front matter that is open.
    let mut closer: Option<&str> = None;
    let (mut lines, mut in_list, mut after_gap) = (lines(source).peekable(), false, true);
    while let Some(line) = lines.next() {
        let (whole, next) = (&source[line.clone()], lines.peek().map_or("", |next| &source[next.clone()]));
        let text = whole.trim_start_matches([' ', '\t', '>']);
        let is_indented = whole.starts_with("    ") || whole.starts_with('\t');
        let is_code = is_indented && after_gap && !in_list;
        in_list = pattern!(r"^(?:[-*+]|\d+[.)])\s").is_in(text)
            || in_list && (text.is_empty() || whole.starts_with([' ', '\t']));
        after_gap = text.is_empty() || is_code;
        table = table.filter(|_| text.contains('|'));
        let was_closed = closer.is_none();
        closer = match closer {
            Some(end) => {
                Some(end).filter(|end| if end.ends_with('>') { !text.contains(end) } else { !text.starts_with(end) })
            }
            None if line.start == 0 && text == "---" && pattern!(r"^\w+:(?: |$)").is_in(next) => Some("---"),
            None => opened(text),
        };
        if !was_closed
            || closer.is_some()
            || is_code
            || pattern!(r"^(?:<!--.*-->$|<pre|\[[^\]]+\]: +[!-~]+)").is_in(text)
        {
            prose.finish(reading);
            let mut passage = Passage::new(file, "");
            passage.push_verbatim(source, line);
            reading.take(passage, Place::Aside);
        } else if is_rule(text) {
            prose.finish(reading);
        } else if table.is_some() || text.starts_with('|') || text.contains('|') && is_rule(next) {
            prose.finish(reading);
            table.get_or_insert_with(|| Grid::new(columns)).read(row(file, source, line), reading);
        } else if text.starts_with('#') {
            prose.finish(reading);
            let heading = text.trim_matches(['#', ' ', '*', '【', '】', '〖', '〗']);
            prose.unnamed = match heading.chars().count() {
                _ if is_for_remarks(heading) => Place::Aside,
                2 | 3 => Place::Listed,
                _ => Place::Elsewhere,
            };
            prose.heading = heading.into();
            reading.take(inline(file, source, line.end - text.trim_start_matches('#').len()..line.end), Place::Aside);
        } else {
            prose.line(inline(file, source, line), reading);
        }
    }
    prose.finish(reading);
}

/// What will close the block that this line opens.
fn opened(line: &str) -> Option<&str> {
    let fence = pattern!("^(?:[-*+] +)?(?<at>`{3,}(?=[^`]*$)|~{3,})").ranges(line).pop().map(|fence| &line[fence]);
    let tag = [("<!--", "-->"), ("<pre", "</pre>"), ("<script", "</script>"), ("<style", "</style>")];
    fence.or_else(|| tag.into_iter().find(|(open, end)| line.starts_with(open) && !line.contains(end)).map(|tag| tag.1))
}

/// The line under a table's header, or across the page.
fn is_rule(line: &str) -> bool {
    line.contains(['-', '=']) && line.chars().all(|c| "|-=: ".contains(c))
}

fn row(file: FileId, source: &str, line: Range<usize>) -> Row {
    let bars = source[line.clone()].match_indices('|').map(|(at, _)| line.start + at);
    let (mut start, mut cells) = (line.start, Vec::new());
    for end in bars.filter(|at| !source[..*at].ends_with('\\')).chain([line.end]) {
        let is_edge = start == line.start && source[start..end].trim_matches([' ', '>']).is_empty();
        cells.extend((!is_edge).then(|| inline(file, source, start..end)));
        start = end + 1;
    }
    cells.into_iter().enumerate().collect()
}

/// The words of a line. Bold stays, since it may set a name off.
fn inline(file: FileId, source: &str, line: Range<usize>) -> Passage {
    let syntax = pattern!(concat!(
        r"\\(?<escaped>[!-/:-@\[-`{-~])|\\$|`+(?<code>[^`]{1,300})`+|!\[[^\]]{0,300}\]\([^)]{0,300}\)|\[\^[^\]]{1,30}\]",
        r"|\[(?<link>[^\[\]]{1,300})\](?:\([^)]{0,300}\)|\[[!-Z^-~]{0,30}\])|(?<struck>~~[^~]{1,300}~~)",
        r"|(?<math>\$[ -#%-~]{1,100}\$)|(?<bold>\*\*+|__+)|(?<mark>[*_])(?<emphasised>[^\s*_][^*_]{0,300})[*_](?![*_])"
    ));
    let (mut passage, mut copied, text) = (Passage::new(file, ""), line.start, &source[line.clone()]);
    let shifted = |range: Range<usize>| line.start + range.start..line.start + range.end;
    for found in syntax.captures(text) {
        let group = |name: &str| found.name(name).map(|group| shifted(group.range()));
        let Some(whole) = found.get(0).map(|whole| shifted(whole.range())) else { continue };
        passage.push_verbatim(source, copied..whole.start);
        copied = whole.end;
        if let Some(escaped) = group("escaped") {
            source[escaped].chars().for_each(|c| passage.push(c, whole.clone()));
        } else if group("math").is_some() || group("code").is_some_and(|code| source[code].is_ascii()) {
            passage.push(COMPUTED, whole);
        } else if let Some(words) = group("code").or(group("link")).or(group("emphasised")) {
            passage.push_verbatim(source, words);
            passage.freeze(whole);
        } else if let Some(bold) = group("bold") {
            passage.push_verbatim(source, bold.clone());
            // Between two letters it stops being emphasis once one of them is a bracket or a comma.
            let (before, after) = (source[..bold.start].chars().next_back(), source[bold.end..].chars().next());
            if before.zip(after).is_some_and(|(before, after)| before.is_alphanumeric() && after.is_alphanumeric()) {
                passage.freeze(bold.start - 1..bold.end + 1);
            }
        }
    }
    passage.push_verbatim(source, copied..line.end);
    passage
}
