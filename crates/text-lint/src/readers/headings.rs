//! What the heading of a column, a key or a label says of the text under it.

use sgs_diagnostic::{Diagnostic, Span, text};

use crate::pattern::pattern;

/// The headings or keys to read, if they are not the usual ones.
#[derive(Debug, Clone, Default)]
pub struct Columns {
    pub name: Option<String>,
    pub text: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Name,
    /// The text of a skill or card, and nothing else.
    CardText,
    /// Some text, which a general or a whole pack may have too.
    Description,
    Remarks,
    Other,
}

impl Columns {
    pub(super) fn heading(&self, written: &str) -> Heading {
        const MAX_HEADING: usize = 200;
        if written.len() > MAX_HEADING {
            return Heading::Other;
        }
        let key = plain(written);
        let is_given = |given: &Option<String>| given.as_ref().map(|given| plain(given) == key);
        // A number or a note in brackets tells two columns of one kind apart.
        let stem = pattern!(r"^(?<at>.+?)[0-9一二三四五]?(?:[（(].*[）)])?$").ranges(&key).pop().unwrap_or_default();
        let stem = &key[stem];
        let is_name = || pattern!("^(?:(?:skill|card)?name|skill|(?:技能|卡?牌)名[称字]?|技能|名称|名字)$").is_in(stem);
        let is_text = || {
            pattern!(
                r"^(?:(?:skill|card)?(?:text|desc(?:ription)?|info|effect)|[^，。,你]{0,4}(?:描述|效果)|内容|文本)$"
            )
            .is_in(stem)
        };
        match is_given(&self.text) {
            Some(true) => Heading::CardText,
            _ if is_given(&self.name).unwrap_or_else(is_name) => Heading::Name,
            Some(false) => Heading::Other,
            None if pattern!("^(?:技能|卡牌)[0-9一二三四五]?(?:描述|效果|说明|内容|文本|介绍)$").is_in(stem) => {
                Heading::CardText
            }
            None if is_for_remarks(stem) => Heading::Remarks,
            None if is_text() => Heading::Description,
            None => Heading::Other,
        }
    }
}

fn plain(heading: &str) -> String {
    let usual = heading.chars().filter_map(crate::spelling::usual);
    usual.filter(|c| !c.is_whitespace() && !"*`_“”「」:：".contains(*c)).collect::<String>().to_lowercase()
}

/// Whether authors put their own words, and not a skill's, under this heading or after this label.
pub(super) fn is_for_remarks(heading: &str) -> bool {
    pattern!(
        "^(?!.*技能)(?:.*(?:备注|注意|注释|提示|简介|介绍|背景|生平|台词|语音|作者|思路|设计|评价|点评|攻略|规则|玩法|安装|更新|日志|改动|问答|前言|须知|示例|举例|faq|changelog|comment|remark)|(?:注|说明|例如?|问|答|ps|notes?)$)"
    )
    .is_in(&plain(heading))
}

/// Where a column was asked for, or is needed, and is not there.
pub(super) fn no_column(span: impl Into<Option<Span>>, wanted: &str) -> Box<Diagnostic> {
    let help = text!(
        "Head the columns `name` and `text`, or 技能名 and 描述, or name them with `--name-column` and `--text-column`.",
        "请把表头写成 `name` 和 `text`，或“技能名”和“描述”，也可以用 `--name-column` 和 `--text-column` 指明。"
    );
    let message = text!("this file has no column `{wanted}`", "这个文件里没有 `{wanted}` 这一列");
    Diagnostic::error("input::no_column", span, message, help).into()
}
