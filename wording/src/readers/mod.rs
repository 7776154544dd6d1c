//! Finding card text in the files that authors keep it in. Code is only ever scanned, never run.

mod json;
mod literals;
mod prose;
mod scripts;
mod tables;

use sgs_diagnostic::{Diagnostic, FileId};

use crate::{Dialect, Passage};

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

    /// The house style of the engine that a file is written for.
    pub fn usual_dialect(self, source: &str) -> Dialect {
        match self {
            Self::Script => Dialect::Noname,
            Self::Lua if source.contains("sgs.LoadTranslationTable") => Dialect::Older,
            _ => Dialect::Online,
        }
    }
}

/// The headings or keys to read, if they are not the usual ones.
#[derive(Debug, Clone, Default)]
pub struct Columns {
    pub name: Option<String>,
    pub text: Option<String>,
}

impl Columns {
    fn is_name(&self, heading: &str) -> bool {
        is_among(heading, self.name.as_deref(), &["name", "skill", "技能名", "技能名称", "技能", "名称", "名字"])
    }

    fn is_text(&self, heading: &str) -> bool {
        is_among(
            heading,
            self.text.as_deref(),
            &["text", "description", "desc", "描述", "技能描述", "效果", "技能效果"],
        )
    }
}

fn is_among(heading: &str, given: Option<&str>, usual: &[&str]) -> bool {
    let is = |wanted: &&str| heading.trim().eq_ignore_ascii_case(wanted);
    given.map_or_else(|| usual.iter().any(is), |given| is(&given))
}

pub fn read(kind: FileKind, file: FileId, source: &str, columns: &Columns) -> Result<Vec<Passage>, Box<Diagnostic>> {
    let passages = match kind {
        FileKind::Plain => prose::plain(file, source),
        FileKind::Markdown => prose::markdown(file, source, columns),
        FileKind::Json => json::read(file, source, columns)?,
        FileKind::Table => tables::read(file, source, columns)?,
        FileKind::Lua => scripts::lua(file, source),
        FileKind::Script => scripts::javascript(file, source),
    };
    Ok(passages.into_iter().map(Passage::without_markup).filter(|passage| passage.text.contains(is_chinese)).collect())
}

pub(crate) fn is_chinese(c: char) -> bool {
    ('\u{4E00}'..='\u{9FFF}').contains(&c)
}
