//! The named texts that are to be drafted, from the command line or from any file that holds card text.

use std::path::Path;

use sgs_diagnostic::{Fallible, FileId, Refusal, SourceFile, Span, Text, refusal, text};
use sgs_dsl::ast::{Definition, SettingValue};
use sgs_text_lint::{Cells, Columns, FileKind, Passage, Place, Reading};

use super::header::Header;
use super::owners;
use super::spelling::{one_line, shortened};
use crate::files::{self, Files};
use crate::lint::{Context, Loose};

/// A file of more could not be loaded again.
const MAX_TEXTS: usize = 10_000;

#[derive(Default)]
pub struct Manuscript {
    pub(super) entries: Vec<Entry>,
    pub(super) generals: Vec<Header>,
    /// What was in the input, and is in no draft.
    pub(super) remarks: Vec<Text>,
}

pub(super) struct Entry {
    /// As it was given. It may be empty.
    pub name: String,
    pub given: String,
    /// Without markup, and on one line.
    pub text: String,
    /// The position of the general that it belongs to.
    pub general: Option<usize>,
}

/// Why there is nothing to draft, with the file that the diagnostic points into.
pub struct Unreadable {
    pub diagnostic: Refusal,
    pub files: Vec<SourceFile>,
}

impl From<Refusal> for Unreadable {
    fn from(diagnostic: Refusal) -> Self {
        Self { diagnostic, files: Vec::new() }
    }
}

impl Entry {
    pub fn of(name: &str, passage: &Passage) -> Self {
        let text = one_line(passage);
        Self { name: name.trim().into(), given: text.clone(), text, general: None }
    }
}

impl Manuscript {
    pub fn of_one(name: &str, text: &str) -> Fallible<Self> {
        let entry = Entry { given: text.into(), ..Entry::of(name, &Passage::plain(text)) };
        if entry.text.is_empty() {
            let help = text!("Put the skill's text after `--text`.", "请在 `--text` 后面写上技能的描述。");
            return Err(refusal("input::no_text", text!("the text is empty", "描述是空的"), help));
        }
        Ok(Self { entries: vec![entry], ..Self::default() })
    }

    pub fn read(files: &dyn Files, path: &Path, columns: &Columns) -> Result<Self, Unreadable> {
        Self::read_file(files, path, columns, false)
    }

    /// For a pack of its own, in which every skill belongs to a general.
    pub fn read_with_owners(files: &dyn Files, path: &Path) -> Result<Self, Unreadable> {
        let mut manuscript = Self::read_file(files, path, &Columns::default(), true)?;
        manuscript.give_every_skill_an_owner();
        Ok(manuscript)
    }

    fn read_file(files: &dyn Files, path: &Path, columns: &Columns, with_owners: bool) -> Result<Self, Unreadable> {
        if files::has_extension(path, "sgs") {
            return Self::of_source(files::read_text(files, path)?);
        }
        let mut manuscript = Self::default();
        match Loose::read(files, path, columns, &mut Context::default())? {
            Loose::Text { kind: FileKind::Plain, source, .. } => return Self::of_text(source, columns, with_owners),
            Loose::Text { kind: FileKind::Markdown, source, .. } => {
                manuscript.add_prose(&source.text, true, columns)?
            }
            Loose::Text { source, reading: Err(diagnostic), .. } => {
                return Err(Unreadable { diagnostic, files: vec![source] });
            }
            Loose::Text { kind, source, reading: Ok(reading) } => {
                manuscript.add_text(*reading, kind, &source.text, with_owners)
            }
            Loose::Workbook(sheets) => {
                for (sheet, reading) in sheets {
                    let rows = if with_owners { sheet.rows() } else { Vec::new() };
                    manuscript.add_rows(reading, FileKind::Table, &sheet.source.text, &rows);
                }
            }
        }
        Ok(manuscript.finished()?)
    }

    /// For text with no ending to say what kind it is: JSON, a table, Markdown or plain lines.
    pub fn of_pasted(source: SourceFile, columns: &Columns) -> Result<Self, Unreadable> {
        Self::of_text(source, columns, false)
    }

    fn of_text(source: SourceFile, columns: &Columns, with_owners: bool) -> Result<Self, Unreadable> {
        let (mut manuscript, text) = (Self::default(), source.text.as_str());
        let start: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
        let kind = match start.as_str() {
            "[{" | "[\"" | "{\"" => Some(FileKind::Json),
            _ => text.trim_start().lines().next().filter(|line| line.contains(['\t', ','])).map(|_| FileKind::Table),
        };
        match kind.map(|kind| (kind, sgs_text_lint::read(kind, FileId(0), text, columns))) {
            Some((kind, Ok(reading))) => manuscript.add_text(reading, kind, text, with_owners),
            Some((_, Err(diagnostic))) if diagnostic.code == "input::malformed" => {
                return Err(Unreadable { diagnostic, files: vec![source] });
            }
            _ => manuscript.add_prose(text, text.lines().any(|line| line.starts_with(['#', '|'])), columns)?,
        }
        Ok(manuscript.finished()?)
    }

    /// The texts of its skills, whatever code they have.
    fn of_source(source: SourceFile) -> Result<Self, Unreadable> {
        let parsed = sgs_dsl::parse(FileId(0), &source.text, sgs_dsl::Tests::Skip);
        if let Some(error) = parsed.diagnostics.into_iter().next() {
            return Err(Unreadable { diagnostic: error.into(), files: vec![source] });
        }
        let entry = |definition: &Definition| {
            let Definition::Skill(skill) = definition else { return None };
            let setting = skill.body.settings.iter().find(|setting| setting.key.value == "text")?;
            let SettingValue::Text(text) = &setting.value else { return None };
            Some(Entry::of(&skill.name.value, &Passage::plain(&text.value)))
        };
        Ok(Self { entries: parsed.definitions.iter().filter_map(entry).collect(), ..Self::default() }.finished()?)
    }

    fn add_text(&mut self, reading: Reading, kind: FileKind, source: &str, with_owners: bool) {
        let rows = if with_owners && kind == FileKind::Table { owners::rows_of_table(source) } else { Vec::new() };
        self.add_rows(reading, kind, source, &rows);
    }

    /// Each text that its place calls one gets a draft, even if it is empty or is not about the game.
    fn add_rows(&mut self, reading: Reading, kind: FileKind, source: &str, rows: &[Cells]) {
        let (owners, mut start) = (self.add_owners(rows), 0);
        let is_row = |passage: &Passage, place| {
            let is_text = matches!(place, Place::Declared | Place::Column);
            (is_text || place == Place::Labelled && kind == FileKind::Json) && !passage.name.is_empty()
        };
        for passage in self.passages(reading, source, is_row) {
            start = start.max(passage.span(0..0).start as usize);
            let owner = owners[..owners.partition_point(|(row, _)| *row <= start)].last();
            let general = owner.map(|(_, general)| *general);
            self.entries.push(Entry { general, ..Entry::of(&passage.name_as_typed, &passage) });
        }
    }

    /// In order, those that the reader took and those of the rest that are wanted. The others are remarked on.
    pub(super) fn passages(
        &mut self,
        reading: Reading,
        source: &str,
        is_wanted: impl Fn(&Passage, Place) -> bool,
    ) -> Vec<Passage> {
        let Reading { passages, passed_over, unread, .. } = reading;
        let wanted = passed_over.into_iter().filter(|other| is_wanted(&other.passage, other.place));
        let read = passages.into_iter().map(|passage| (passage.span(0..0).start, passage));
        let mut placed: Vec<_> = wanted.map(|other| (other.at, other.passage)).chain(read).collect();
        placed.sort_by_key(|(at, _)| *at);
        let passages: Vec<Passage> = placed.into_iter().map(|(_, passage)| passage).collect();
        let whole = passages.iter().filter(|passage| !passage.text.is_empty());
        let taken: Vec<Span> = whole.map(|passage| passage.span(0..passage.text.len())).collect();
        let is_taken = |span: &Span| {
            let before_its_end = &taken[..taken.partition_point(|other| other.start < span.end)];
            before_its_end.last().is_some_and(|other| other.end > span.start)
        };
        for span in unread.into_iter().filter(|span| !is_taken(span)) {
            let words = shortened(source.get(span.start as usize..span.end as usize).unwrap_or_default());
            self.remarks.push(text!("not taken for a skill's text: {words}", "没有当作技能描述：{words}"));
        }
        passages
    }

    fn finished(self) -> Fallible<Self> {
        match self.entries.len() {
            0 => Err(refusal(
                "input::no_text",
                text!("no card text was found", "没有找到任何描述"),
                text!(
                    "Write a skill to a line, in Chinese, as in `英姿：摸牌阶段，你可以多摸一张牌。`, or head a table's columns `name` and `text`.",
                    "请每行写一个技能，如 `英姿：摸牌阶段，你可以多摸一张牌。`；表格的表头请写成“技能名”和“描述”。"
                ),
            )),
            count if count > MAX_TEXTS => Err(refusal(
                "io::too_large",
                text!(
                    "there are {count} texts, and at most {MAX_TEXTS} are drafted at once",
                    "共有 {count} 条描述，而一次最多起草 {MAX_TEXTS} 条"
                ),
                text!("Split the file.", "请把文件拆开。"),
            )),
            _ => Ok(self),
        }
    }
}
