//! Lines of text: one skill to a line, perhaps after its name, and perhaps running on.

use std::ops::Range;

use sgs_diagnostic::FileId;

use super::headings::is_for_remarks;
use super::{Place, Reading};
use crate::Passage;
use crate::likeness::{Likeness, has_terms, is_sentence, likeness, opens_plainly};
use crate::pattern::pattern;

pub fn read(file: FileId, source: &str, reading: &mut Reading) {
    let mut prose = Prose::new(Place::Listed);
    for line in lines(source) {
        let mut passage = Passage::new(file, "");
        passage.push_verbatim(source, line);
        prose.line(passage, reading);
    }
    prose.finish(reading);
}

/// Without the space at their ends.
pub(super) fn lines(source: &str) -> impl Iterator<Item = Range<usize>> {
    source.split_inclusive('\n').scan(0, |start, line| {
        *start += line.len();
        Some(*start - line.len()..*start - line.len() + line.trim_end().len())
    })
}

pub(super) struct Prose {
    /// Where a line with no name stands.
    pub unnamed: Place,
    /// The name for a text that has none.
    pub heading: String,
    /// The text so far, which the next line may go on with.
    open: Option<(Passage, Place)>,
    blank_lines: usize,
}

impl Prose {
    pub fn new(unnamed: Place) -> Self {
        Self { unnamed, heading: String::new(), open: None, blank_lines: 0 }
    }

    pub fn line(&mut self, line: Passage, reading: &mut Reading) {
        let indent = line.text.len() - line.text.trim_start_matches([' ', '\t', '\u{3000}', '>']).len();
        if indent == line.text.len() {
            self.blank_lines += 1;
            return;
        }
        let (lead, name) = lead(&line.text);
        let mut passage = line.part(lead..line.text.len());
        if !self.goes_on(&line, indent, &name, &passage) {
            // A name may have a line to itself.
            let title = self.open.as_ref().and_then(|(last, _)| title(last));
            self.finish(reading);
            let place = match self.unnamed {
                _ if is_for_remarks(if name.is_empty() { title.as_deref().unwrap_or("") } else { &name }) => {
                    Place::Aside
                }
                unnamed if name.is_empty() => unnamed,
                Place::Aside => Place::Elsewhere,
                _ => Place::Labelled,
            };
            passage.name = if name.is_empty() { title.unwrap_or_else(|| self.heading.clone()) } else { name };
            self.open = Some((passage, place));
        }
        self.blank_lines = 0;
    }

    pub fn finish(&mut self, reading: &mut Reading) {
        if let Some((passage, place)) = self.open.take() {
            reading.take(passage, place);
        }
    }

    /// Adds a line to the text before it, if that stopped in mid-sentence or this is its next part.
    fn goes_on(&mut self, line: &Passage, indent: usize, name: &str, body: &Passage) -> bool {
        /// No card has more, and each line looks at all that came before it.
        const MAX_LENGTH: usize = 8000;
        let is_open = |last: &Passage| last.text.len() < MAX_LENGTH && self.blank_lines < 2 && title(last).is_none();
        let Some((last, _)) = self.open.as_mut().filter(|(last, _)| is_open(last)) else { return false };
        let rest = line.text[indent..].strip_prefix(['-', '*', '+', '•']).and_then(|rest| rest.strip_prefix(' '));
        let (is_item, rest) = (rest.is_some(), rest.unwrap_or(&line.text[indent..]));
        let (before, next) = (Passage::plain(&last.text).text, Passage::plain(&body.text).text);
        if !has_terms(&before) && !is_sentence(&before) {
            return false;
        }
        let (is_adjacent, is_new) = (self.blank_lines == 0, !name.is_empty() || likeness(&next) == Likeness::Timed);
        let option = pattern!(r"^(?<at>[1-9])[.、．)）]").ranges(rest).pop().and_then(|at| rest[at].parse::<u8>().ok());
        let is_option = option.is_some_and(|number| match number {
            1 => before.ends_with(['：', ':', '项']),
            _ => ['.', '、', ')', '）'].iter().any(|mark| before.contains(&format!("{}{mark}", number - 1))),
        });
        let is_part = pattern!("^(?:[②-⑨]|(?:[阳阴陽陰]|成功|失[败敗]|背水)[：:])").is_in(rest);
        let is_cut = before.ends_with(['：', '；', '，', '、', ':', ';', ',']) && name.is_empty();
        let is_unfinished = before.ends_with(|c: char| c.is_alphanumeric() || "】”）".contains(c))
            && !pattern!("。（[^（]*）$").is_in(&before)
            && is_adjacent
            && !is_new
            && !is_item
            && option.is_none();
        let is_wrapped = is_unfinished && is_sentence(&before) && !opens_plainly(&next) && has_ending(&next);
        if is_option || is_part || is_cut && (is_adjacent || !is_new) {
            let end = last.span(0..last.text.len()).end as usize;
            last.push('\n', end..end);
        } else if !is_wrapped {
            if is_unfinished && is_sentence(&next) {
                last.freeze_end();
            }
            return false;
        }
        last.append(&line.part(line.text.len() - rest.len()..line.text.len()));
        true
    }
}

fn has_ending(text: &str) -> bool {
    text.contains(['。', '，', '；', ',']) || pattern!("^{n}?[张点名枚]").is_in(text)
}

/// The name that is all there is on a line.
fn title(line: &Passage) -> Option<String> {
    if line.text.trim().is_empty() {
        return Some(line.name.clone());
    }
    let name = pattern!(r"^[*【〖]*(?!.{2}技)(?<at>[一-龥]{2,4})[*】〗：:]*$").ranges(&line.text).pop()?;
    Some(line.text[name].to_string()).filter(|name| !has_terms(name))
}

/// The length of a list marker and of a short name that is set off from the text, and that name.
fn lead(line: &str) -> (usize, String) {
    let lead = pattern!(concat!(
        r"^\s*(?:>\s*)*(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\d+[.)、]\s*)?(?:",
        r"(?:\*\*[【〖]?|[【〖\[])(?!.{2}技)(?<set>[^*】〗\]，。]{1,6}?)[：:]?(?:[】〗]?\*\*|[】〗\]])",
        r"(?:[：:\s]+|$|(?<=\*\*)(?![，。,])|(?=.{2}技，|[当當]你|你|..[阶階]段))|",
        r"(?<bare>(?![^：:\s]{0,4}(?:[阶階]段|一[项項]|[定醒公换換命]技[：:\s]))[^\s，。；：:【】“”]{2,4})(?:[：:]|——|\t| +(?![\dX]+ ?[张点名枚張點]))",
        r")?\s*"
    ));
    let Some(found) = lead.captures(line).next() else { return (0, String::new()) };
    let name = found.name("set").or(found.name("bare")).map_or("", |name| name.as_str());
    (found.get(0).map_or(0, |whole| whole.end()), name.into())
}
