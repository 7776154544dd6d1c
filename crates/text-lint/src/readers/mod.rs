//! Finding card text in the files that authors keep it in. Code is only ever scanned, never run.
//!
//! A reader gives every piece of text in its file, and says what kind of [`Place`] it stood in. From that and from its
//! wording, each is read as card text, read but never repaired, or listed as not read.
//!
//! Invariant: a sentence about the game is never dropped, unless its engine shows it as something else.

mod assignments;
mod csv;
mod grid;
mod headings;
mod json;
mod literals;
mod markdown;
mod prose;
mod scripts;
mod workbook;

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

use crate::likeness::{Likeness, has_terms, is_remark, is_sentence, likeness, opens_plainly};
use crate::pattern::pattern;
use crate::{Dialect, OwnNames, Passage};
pub use csv::tables;
pub use grid::Cells;
pub use headings::Columns;
pub use workbook::{Sheet, sheets};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Plain,
    Markdown,
    Json,
    /// CSV or TSV. The separator is found from the header.
    Table,
    /// FreeKill and QSanguosha.
    Lua,
    /// 无名杀, in JavaScript or TypeScript.
    Script,
}

impl FileKind {
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "txt" | "text" => Self::Plain,
            "md" | "markdown" => Self::Markdown,
            "json" => Self::Json,
            "csv" | "tsv" => Self::Table,
            "lua" => Self::Lua,
            "js" | "mjs" | "cjs" | "ts" | "mts" => Self::Script,
            _ => return None,
        })
    }
}

/// What one file holds.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub passages: Vec<Passage>,
    /// What might be card text, and was not taken for it.
    pub unread: Vec<Span>,
    /// The words that were not taken for card text, although their place would suit it.
    pub passed_over: Vec<PassedOver>,
    pub names: OwnNames,
    /// The house style of the engine that its code is written for, if that shows.
    pub dialect: Option<Dialect>,
    /// Where the latest piece of text ended.
    reached: u32,
}

#[derive(Debug, Clone)]
pub struct PassedOver {
    pub passage: Passage,
    pub place: Place,
    /// Where it starts in its file, or if it is empty, where the text before it ends.
    pub at: u32,
}

/// What a file's layout says of a piece of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Where only card text goes: under an engine's key for it, or under a heading such as 技能描述.
    Declared,
    /// In a table's one column of descriptions, which need not be of skills.
    Column,
    /// After a name, or under a key such as `description`, which other things have too.
    Labelled,
    /// In a list of texts, with nothing to say what it is.
    Listed,
    /// In a paragraph, or in a column for something else.
    Elsewhere,
    /// A string from which code puts a text together.
    Part,
    /// Any other string in code.
    Code,
    /// Among remarks or examples, or in a block of code.
    Aside,
}

enum Treatment {
    Read,
    /// It may be something else, so it is never rewritten.
    Doubted,
    Unread,
    Ignored,
}

pub fn read(kind: FileKind, file: FileId, source: &str, columns: &Columns) -> Result<Reading, Box<Diagnostic>> {
    let mut reading = Reading::default();
    match kind {
        FileKind::Plain => prose::read(file, source, &mut reading),
        FileKind::Markdown => markdown::read(file, source, columns, &mut reading),
        FileKind::Json => json::read(file, source, columns, &mut reading)?,
        FileKind::Table => csv::read(file, source, columns, &mut reading)?,
        FileKind::Lua => scripts::read(file, source, literals::Syntax::Lua, &mut reading),
        FileKind::Script => scripts::read(file, source, literals::Syntax::JavaScript, &mut reading),
    }
    Ok(reading.finished())
}

impl Reading {
    fn take(&mut self, passage: Passage, place: Place) {
        let whole = passage.span(0..passage.text.len());
        let at = if passage.text.is_empty() { self.reached } else { whole.start };
        self.reached = self.reached.max(whole.end);
        let is_declared = matches!(place, Place::Declared | Place::Column);
        if passage.text.is_ascii() && !is_declared {
            let labelled = (place == Place::Labelled).then(|| passage.cleaned());
            return self.passed_over.extend(labelled.map(|passage| PassedOver { passage, place, at }));
        }
        let mut passage = passage.cleaned();
        match treatment(&passage, place) {
            treatment @ (Treatment::Ignored | Treatment::Unread) => {
                self.unread.extend(matches!(treatment, Treatment::Unread).then(|| passage.span(0..passage.text.len())));
                if is_declared || matches!(place, Place::Labelled | Place::Listed | Place::Elsewhere) {
                    self.passed_over.push(PassedOver { passage, place, at });
                }
            }
            treatment => {
                passage.is_doubtful = matches!(treatment, Treatment::Doubted);
                passage.may_be_part = matches!(place, Place::Part | Place::Code);
                // A card's text is headed by its class, or says on whom it is used.
                passage.is_card |= pattern!(
                    r"^(?:(?:基本|装备|(?:延时类?)?锦囊)牌[\s·•/（]|出牌阶段(?:限一次)?[，,]对{c}+使用[。，,；])"
                )
                .is_in(&passage.text);
                self.passages.push(passage);
            }
        }
    }

    fn finished(mut self) -> Self {
        self.passages.sort_by_key(|passage| passage.span(0..0));
        self.unread.sort();
        self.names.add(&OwnNames::of(&self.passages));
        self
    }

    /// Says what was not read. `place` words where each is, and is asked in order.
    pub fn unread_note(&self, place: impl FnMut(Span) -> String) -> Option<Diagnostic> {
        const MAX_LISTED: usize = 100;
        let (first, count) = (*self.unread.first()?, self.unread.len());
        let mut places: Vec<String> = self.unread.iter().copied().take(MAX_LISTED).map(place).collect();
        places.dedup();
        places.extend((count > MAX_LISTED).then(|| "…".into()));
        let places = places.join(", ");
        let message = match count {
            1 => text!("this was not read as card text", "这段文字没有当作描述来检查"),
            _ => text!(
                "{count} passages were not read as card text: {places}",
                "有 {count} 段文字没有当作描述来检查：{places}"
            ),
        };
        let help = text!(
            "If it is a skill's text, write it whole and in Chinese, after the skill's name or under the key or heading for texts.",
            "如果这是技能描述，请用中文写完整，并放在技能名之后，或放在描述所用的键或表头之下。"
        );
        Some(Diagnostic::note("input::unread", first, message, help))
    }
}

fn treatment(passage: &Passage, place: Place) -> Treatment {
    use {Likeness::*, Place::*, Treatment::*};
    let text = &passage.text;
    if !passage.is_chinese() {
        let is_text =
            matches!(place, Declared | Column) && text.contains(' ') || has_terms(text) && text.contains('。');
        return if is_text { Unread } else { Ignored };
    }
    let is_whole = text.ends_with('。');
    let has_subject = || pattern!("你|角色|玩家").is_in(text);
    match (place, likeness(text)) {
        (Declared | Column, Unrelated) if is_remark(text) => Unread,
        (Declared | Column, Unrelated) if has_terms(text) && opens_plainly(text) => Read,
        (Declared | Column, Unrelated) => Doubted,
        // A list of changes is in the same words, but is about nobody.
        (Listed, Plain) if !has_subject() => Doubted,
        (Elsewhere, Plain) if !has_subject() => Unread,
        (Declared, Possible) | (Declared | Column | Labelled | Listed | Elsewhere, Plain | Timed) => Read,
        (Column | Labelled | Listed, Possible) => Doubted,
        (Part, Plain | Timed) | (Code, Timed) if is_whole => Doubted,
        (Labelled, Unrelated) if is_sentence(text) => Unread,
        (Listed | Elsewhere, Unrelated) if text.contains('你') && is_whole => Unread,
        (Code, Plain) if is_whole => Unread,
        // Most strings in code are prompts and lines of the log.
        (_, Unrelated) | (Code, Prose | Possible | Plain) => Ignored,
        _ => Unread,
    }
}
