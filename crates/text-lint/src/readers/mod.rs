//! Finding card text in the files that authors keep it in. Code is only ever scanned, never run.

mod json;
mod literals;
mod prose;
mod scripts;
mod tables;

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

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
            // FreeKill's packs put skills in 〖〗, as 无名杀's do.
            Self::Lua if source.contains("Fk:") => Dialect::Noname,
            Self::Lua if source.contains("sgs.") || source.contains("return {") => Dialect::Older,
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
        is_among(
            heading,
            self.name.as_deref(),
            &["name", "skill", "技能名", "技能名称", "技能", "名称", "名字", "牌名"],
        )
    }

    fn is_text(&self, heading: &str) -> bool {
        is_among(
            heading,
            self.text.as_deref(),
            &["text", "description", "desc", "描述", "技能描述", "效果", "技能效果", "info"],
        )
    }
}

fn is_among(heading: &str, given: Option<&str>, usual: &[&str]) -> bool {
    const MAX_HEADING: usize = 200;
    if heading.len() > MAX_HEADING {
        return false;
    }
    let key = |name: &str| {
        let usual = name.chars().filter_map(crate::spelling::usual);
        usual.filter(|c| !c.is_whitespace() && !"*`_“”「」:：".contains(*c)).collect::<String>().to_lowercase()
    };
    let heading = key(heading);
    let is = |wanted: &&str| heading == key(wanted);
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
    let finished = |passage: Passage| {
        let mut passage = passage.cleaned();
        // FreeKill and QSanguosha head a card's text with its class.
        passage.is_card |= ["基本牌", "锦囊牌", "装备牌", "延时锦囊牌", "延时类锦囊牌"].iter().any(|class| {
            passage.text.strip_prefix(class).is_some_and(|rest| rest.starts_with(['\n', '·', '•', '/', ' ', '（']))
        });
        passage
    };
    Ok(passages.into_iter().map(finished).filter(Passage::is_chinese).collect())
}

/// Titles, lists of stats, quotations and biographies are not sentences about the game.
fn is_about_the_game(text: &str) -> bool {
    let text = sgs_dsl::simplified(text);
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has(&["你", "技，", "技。", "技,"])
        || has(&["角色", "阶段", "玩家", "伤害", "牌", "体力", "距离", "回合", "【"]) && has(&["，", "。", ",", "可以"])
}

/// Where a column was asked for, or is needed, and is not there.
fn no_column(span: Span, wanted: &str) -> Box<Diagnostic> {
    let help = text!(
        "Head the columns `name` and `text`, or 技能名 and 描述, or name them with `--name-column` and `--text-column`.",
        "请把表头写成 `name` 和 `text`，或“技能名”和“描述”，也可以用 `--name-column` 和 `--text-column` 指明。"
    );
    let message = text!("this file has no column `{wanted}`", "这个文件里没有 `{wanted}` 这一列");
    Diagnostic::error("input::no_column", span, message, help).into()
}
