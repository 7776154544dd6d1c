//! Generals as people paste them: a header, and then a skill to a line or to a paragraph.

use sgs_diagnostic::{Fallible, FileId, Span};
use sgs_dsl::simplified;
use sgs_text_lint::{Columns, FileKind, Passage, Place};

use super::header::Header;
use super::manuscript::{Entry, Manuscript};

impl Manuscript {
    pub(super) fn add_prose(&mut self, source: &str, is_markdown: bool, columns: &Columns) -> Fallible<()> {
        let lines: Vec<&str> = source.lines().collect();
        let (mut section, mut general, mut at) = (String::new(), None, 0);
        let kind = if is_markdown { FileKind::Markdown } else { FileKind::Plain };
        while let Some(line) = lines.get(at) {
            if let Some((header, length)) = header_at(&lines[at..]) {
                self.add_section(&std::mem::take(&mut section), general, kind, columns)?;
                general = Some(self.generals.len());
                self.generals.push(header);
                at += length;
            } else {
                let is_cut = section.trim_end_matches('\n').ends_with(['，', '、', '将', '当', '张', '的', '用', '出']);
                section.push_str(&labelled(line).filter(|_| !is_cut).unwrap_or_else(|| line.to_string()));
                section.push('\n');
                at += 1;
            }
        }
        self.add_section(&section, general, kind, columns)
    }

    fn add_section(&mut self, source: &str, general: Option<usize>, kind: FileKind, columns: &Columns) -> Fallible<()> {
        let mut reading = sgs_text_lint::read(kind, FileId(0), source, columns)?;
        reading.unread = sentences(source);
        // A sentence that is left out could make half a skill pass for the whole, so a doubtful one becomes a hole.
        let is_wanted = |passage: &Passage, place| match place {
            Place::Declared | Place::Column => !passage.name.is_empty(),
            _ => {
                let before = source[..passage.span(0..0).start as usize].trim_end_matches([' ', '\t', '\u{3000}']);
                let is_attached = place == Place::Labelled || before.ends_with("。\n");
                let is_note = ["注：", "注:", "例："].iter().any(|label| passage.text.starts_with(label));
                is_attached && !is_note && (passage.text.ends_with(['。', '.']) || passage.text.contains('你'))
            }
        };
        let first = self.entries.len();
        for passage in self.passages(reading, source, is_wanted) {
            let before = &source[..passage.span(0..0).start as usize];
            let lead = simplified(&before[before.rfind('\n').map_or(0, |end| end + 1)..]);
            let has_label = lead.contains('|') || !passage.name.is_empty() && lead.contains(&passage.name);
            let entry = Entry { general, ..Entry::of(&passage.name_as_typed, &passage) };
            let goes_on = |last: &&mut Entry| {
                !has_label && !last.name.is_empty() && (entry.name.is_empty() || entry.name == last.name)
            };
            match self.entries[first..].last_mut().filter(goes_on) {
                Some(last) => {
                    let runs_together =
                        last.text.ends_with(char::is_alphanumeric) && entry.text.starts_with(char::is_alphanumeric);
                    last.text.extend(runs_together.then_some(' '));
                    last.text.push_str(&entry.text);
                    last.given.clone_from(&last.text);
                }
                None => self.entries.push(entry),
            }
        }
        Ok(())
    }
}

/// The lines that are too long to be a name, and are no heading.
fn sentences(source: &str) -> Vec<Span> {
    const MAX_NAME: usize = 8;
    let (mut end, mut found) = (0, Vec::new());
    for line in source.split_inclusive('\n') {
        end += line.len();
        let is_heading = line.starts_with('#') || source[end..].trim_start_matches(['|', ' ', ':']).starts_with("--");
        if line.chars().filter(|c| c.is_alphanumeric()).count() > MAX_NAME && !is_heading {
            found.push(Span::new(FileId(0), end - line.len()..end));
        }
    }
    found
}

/// The header that these lines start with, and how many of them it takes.
fn header_at(lines: &[&str]) -> Option<(Header, usize)> {
    const MAX_LINES: usize = 24;
    let (mut header, mut found) = (Header::of_line(lines[0])?, None);
    let is_whole = |header: &Header| header.is_named() && header.facts() >= 2;
    for (at, line) in lines.iter().enumerate().take(MAX_LINES).filter(|(_, line)| !line.trim().is_empty()) {
        // Once it has a name, a line with nothing but another is a skill's.
        // And words that stand apart above a name head the whole document.
        let is_apart = at > 0 && (lines[at - 1].trim().is_empty() || line.starts_with('#'));
        let goes_on = |next: Header| {
            let is_rival = next.is_named() && header.is_named() && is_apart;
            (next.facts() > 0 || !is_whole(&header)) && !is_rival && header.absorb(&next)
        };
        if at > 0 && !Header::of_line(line).is_some_and(goes_on) {
            break;
        }
        found = is_whole(&header).then(|| (header.clone(), at + 1));
    }
    found
}

/// A line that starts with a skill's name, in the one form that the readers are sure to take for that.
fn labelled(line: &str) -> Option<String> {
    const BRACKETS: [(char, char); 6] =
        [('【', '】'), ('〖', '〗'), ('「', '」'), ('『', '』'), ('[', ']'), ('“', '”')];
    const COLONS: [char; 2] = ['：', ':'];
    let is_numeral = |c: char| c.is_ascii_digit() || sgs_dsl::is_numeral(c) || ('①'..='⑨').contains(&c);
    let bare = line.trim_start_matches(|c: char| c.is_whitespace() || "★☆◆◇●○■□▲△※".contains(c));
    let counted = ["技能", "衍生技"].iter().find_map(|word| bare.strip_prefix(word));
    let counted =
        counted.and_then(|rest| rest.trim_start_matches(is_numeral).strip_prefix(['：', ':', ' ', '、', '.']));
    let line = counted.unwrap_or(bare).trim_start();
    let bracketed = BRACKETS.iter().find_map(|&(open, close)| {
        let (name, rest) = line.strip_prefix(open)?.split_once(close)?;
        // A text may well open with the name of a card, or of a mark.
        let is_subject = rest.starts_with(['对', '的', '和', '或', '、', '，', '不', '标', '造', '(']);
        (rest.starts_with(COLONS) || open != '“' && !is_subject).then_some((name, rest))
    });
    let (name, rest) = match bracketed.or_else(|| Some(line.split_at(line.find(['：', ':', '（', '('])?))) {
        Some(parts) => parts,
        None => return counted.map(|_| line.into()),
    };
    // 咆哮（锁定技）：…
    let tagged = rest.trim_start().strip_prefix(['（', '(']).and_then(|rest| rest.split_once(['）', ')']));
    let tagged = tagged.filter(|(tags, _)| tags.ends_with('技'));
    let (tags, rest) = tagged.map_or((String::new(), rest), |(tags, rest)| (format!("{tags}，"), rest));
    let is_name = (2..=6).contains(&name.trim().chars().count())
        && name.trim().chars().all(|c| c.is_alphanumeric() || "·&".contains(c))
        && !["阶段", "一项", "两项", "定技", "醒技", "公技", "换技", "命技", "成功", "失败", "背水", "你"]
            .iter()
            .any(|word| simplified(name).contains(word));
    let is_set_off = bracketed.is_some() || tagged.is_some() || rest.starts_with(COLONS);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "：:—".contains(c));
    if is_name && is_set_off {
        Some(format!("【{}】：{tags}{rest}", name.trim()))
    } else {
        counted.map(|_| line.into())
    }
}
