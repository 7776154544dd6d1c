//! Plain text and Markdown: one skill to a line, perhaps after its name.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use sgs_diagnostic::FileId;

use super::{Columns, is_about_the_game};
use crate::Passage;

/// A list marker, and then a short name that is set off from the text.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?:\*\*[【〖]?|[【〖\[])(?!.{2}技)(?<set>[^*】〗\]，。]{1,6}?)[：:]?(?:[】〗]?\*\*|[】〗\]])(?:[：:\s]+|(?<=\*\*)(?![，。,])|(?=.{2}技，|[当當]你|你|出牌[阶階]段))";
    let bare = r"(?<bare>(?!.{0,4}(?:[阶階]段|一[项項]|技[：:]))[^\s，。；：:【】“”]{2,4})(?:[：:]|——|\t| {1,})";
    Regex::new(&format!(r"^\s*(?:>\s*)*(?:[-*+•]\s+|\d+[.)、]\s*)?(?:{name}|{bare})?\s*"))
        .expect("the pattern is valid")
});

fn lines(source: &str) -> impl Iterator<Item = Range<usize>> {
    source.split_inclusive('\n').scan(0, |start, line| {
        *start += line.len();
        Some(*start - line.len()..*start - line.len() + line.trim_end().len())
    })
}

fn line_passage(file: FileId, source: &str, line: Range<usize>) -> Option<Passage> {
    let lead = LEAD.captures(&source[line.clone()]).ok()??;
    let name = lead.name("set").or(lead.name("bare")).map_or("", |name| name.as_str());
    let mut passage = Passage::new(file, name);
    passage.push_verbatim(source, line.start + lead.get(0)?.end()..line.end);
    (is_about_the_game(&passage.text) || !name.is_empty() && passage.text.ends_with('。')).then_some(passage)
}

/// Adds a line to the text on the line before it, if that stopped in mid-sentence or this is its next part.
fn continues(passages: &mut [Passage], source: &str, line: Range<usize>) -> bool {
    let text = source[line.clone()].trim_start_matches([' ', '\t', '\u{3000}', '>', '-']);
    let Some(last) = passages.last_mut().filter(|last| !last.text.is_empty() && !text.is_empty()) else { return false };
    let end = last.span(0..last.text.len()).end as usize;
    let is_next_line = line.start - end < 8 && source[end..line.start].matches('\n').count() == 1;
    let is_named =
        LEAD.captures(text).ok().flatten().is_some_and(|lead| lead.name("set").or(lead.name("bare")).is_some());
    let is_part = text.starts_with(['②', '③', '④', '⑤'])
        || ["阳：", "阴：", "陽：", "陰：", "成功：", "失败：", "失敗："].iter().any(|part| text.starts_with(part));
    let is_more = is_next_line && (is_part || !is_named && last.text.ends_with(['：', '；', '，', '、']));
    if is_more {
        last.push('\n', end..end);
        last.push_verbatim(source, line.end - text.len()..line.end);
    }
    is_more
}

pub fn plain(file: FileId, source: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    for line in lines(source) {
        if !continues(&mut passages, source, line.clone()) {
            passages.extend(line_passage(file, source, line));
        }
    }
    passages
}

pub fn markdown(file: FileId, source: &str, columns: &Columns) -> Vec<Passage> {
    let (mut passages, mut in_code, mut heading) = (Vec::new(), false, "");
    // The columns of the table that is being read.
    let mut table: Option<(Option<usize>, Option<usize>)> = None;
    for line in lines(source) {
        let text = source[line.clone()].trim_start();
        let is_fence = text.starts_with("```") || text.starts_with("~~~");
        in_code ^= is_fence;
        table = table.filter(|_| text.starts_with('|'));
        if in_code || is_fence || text.starts_with("<!--") {
            continue;
        } else if text.starts_with('#') {
            heading = text.trim_start_matches('#').trim();
        } else if text.starts_with('|') {
            let bars: Vec<usize> =
                source[line.clone()].match_indices('|').map(|(at, _)| line.start + at).chain([line.end]).collect();
            let cells: Vec<Range<usize>> = bars.windows(2).map(|pair| pair[0] + 1..pair[1].max(pair[0] + 1)).collect();
            let find = |is: &dyn Fn(&str) -> bool| cells.iter().position(|cell| is(&source[cell.clone()]));
            match table {
                None => table = Some((find(&|cell| columns.is_name(cell)), find(&|cell| columns.is_text(cell)))),
                Some((name, text)) => {
                    let cell = |index: Option<usize>| cells.get(index?).cloned();
                    let mut passage = Passage::new(file, cell(name).map_or("", |name| source[name].trim()));
                    cell(text).into_iter().for_each(|text| passage.push_verbatim(source, text));
                    passages.push(passage);
                }
            }
        } else if !continues(&mut passages, source, line.clone())
            && let Some(mut passage) = line_passage(file, source, line)
        {
            if passage.name.is_empty() {
                passage.name = heading.to_string();
            }
            passages.push(passage);
        }
    }
    passages
}
