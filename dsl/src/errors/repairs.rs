//! The usual slips, most of them habits of card text, and what to write instead.

use pest::Parser;
use sgs_diagnostic::{Text, text};

use super::{Stop, place_of, token_at, token_before};
use crate::lex::is_word_character;
use crate::{Grammar, Rule, SPELLINGS, is_name};

/// Comparisons as card text words them.
const COMPARISONS: [(&str, &str); 6] = [
    ("≤ 不大于 小于等于 不超过", "<="),
    ("≥ 不小于 大于等于", ">="),
    ("≠ 不等于", "!="),
    ("小于 少于", "<"),
    ("大于 多于", ">"),
    ("等于", "=="),
];

impl Stop<'_> {
    /// A change after which the line parses. It is surer than any guess at a keyword.
    pub fn repair(&self) -> Option<Text> {
        let (text, start, found) = (&self.chunk.text, self.start, self.found);
        let (end, (before_start, before)) = (start + found.len(), token_before(text, start));
        let instead = |new: &str| self.is_mended(start, end, new);
        let meant = |meant: &str| text!("Write `{meant}`.", "请写 `{meant}`。");
        let (name_start, name) = token_at(text, end);
        let (closer_start, closer) = token_at(text, name_start + name.len());
        let comparison = COMPARISONS.iter().find(|(words, _)| words.split(' ').any(|word| word == found));
        Some(match found {
            _ if before == "." && self.is_mended(before_start, before_start + 1, "") => text!(
                "A statement needs no full stop: remove it, or add the name after it.",
                "语句末尾不用写句号：请删掉它，或在后面补上名字。"
            ),
            _ if let Some(help) = self.unnamed_pick() => help,
            _ if let ["seat", seat, general] = self.line().split_whitespace().collect::<Vec<_>>()[..]
                && is_name(seat)
                && is_name(general) =>
            {
                text!(
                    "Put a colon before the general: `seat {seat}: {general}`.",
                    "武将前面要加冒号：`seat {seat}: {general}`。"
                )
            }
            _ if found.trim().is_empty() => return None,
            _ if let Some((_, sign)) = comparison.filter(|(_, sign)| instead(sign)) => meant(sign),
            "[" if closer == "]"
                && !self.starts_definition()
                && self.is_mended(start, closer_start + 1, &format!(" {name} ")) =>
            {
                text!("A name needs no brackets: `{name}`.", "名字不用加括号：`{name}`。")
            }
            "\"\"" if instead("x") => text!("A name needs no quotation marks.", "名字不用加引号。"),
            ":" | "," | "." if instead(" ") || before.ends_with('技') => {
                text!("Leave it out, with a space in its place.", "请删掉它，留一个空格即可。")
            }
            _ if self.expected == [Rule::string] && !found.starts_with(['\'', '‘', '”']) => {
                text!("Put the words between quotation marks.", "请把这段文字写在一对引号之间。")
            }
            "play_phase" if instead("action") => text!(
                "For something done at will, write `action` or `action once per phase`.",
                "主动发动的技能请写 `action` 或 `action once per phase`。"
            ),
            _ if let Some(timing) = self.timing() => meant(&format!("{timing}(self)")),
            _ if self.expected.contains(&Rule::kw_modify) && instead(&format!("modify {found}")) => {
                text!("Write `modify` before it.", "请在它前面加上 `modify`。")
            }
            _ if before == "\"\"" && name == "\"\"" => text!(
                "A string ends at its second quotation mark. Inside it, write “ and ” instead.",
                "字符串到第二个引号就结束了。字符串里面请改用中文引号“和”。"
            ),
            "男" | "女" if instead("male") => meant(if found == "男" { "male" } else { "female" }),
            "gender" if self.expected.contains(&Rule::kw_male) => {
                text!("Write only `male` or `female`.", "只需写 `male` 或 `female`。")
            }
            "张" | "点" | "名" | "个" | "次" | "枚" if before.parse::<u32>().is_ok() => {
                text!("Write only the number.", "只需写数字，不用写量词。")
            }
            "血量" | "血" if instead("hp") => meant("hp"),
            _ if self.lacks_comma(before) => text!("Put a comma before it.", "请在它前面加上逗号。"),
            _ => return None,
        })
    }

    /// Whether, with this part replaced, the parser gets past the line.
    fn is_mended(&self, start: usize, end: usize, new: &str) -> bool {
        self.progress(start, end, new).is_none_or(|read| read.trim_end().contains('\n'))
    }

    /// What the parser reads after a replaced part before it stops, if it stops.
    fn progress(&self, start: usize, end: usize, new: &str) -> Option<String> {
        let text = [&self.chunk.text[..start], new, &self.chunk.text[end..]].concat();
        let stop = place_of(&Grammar::parse(Rule::file, &text).err()?);
        Some(text.get(start + new.len()..stop).unwrap_or_default().into())
    }

    /// Others may be missing further on, so it is enough to get past the next word.
    fn lacks_comma(&self, before: &str) -> bool {
        let is_item =
            |word: &str| word.starts_with(is_word_character) && (is_name(word) || word.parse::<u32>().is_ok());
        let is_in_call = self.expected.contains(&Rule::p_close);
        let is_keyword = self.found.is_ascii() && !is_in_call;
        self.expected.contains(&Rule::p_comma)
            && is_item(before)
            && is_item(self.found)
            && !is_keyword
            && self.progress(self.start, self.start, ",").is_none_or(|read| read.len() >= self.found.len())
    }

    fn starts_definition(&self) -> bool {
        self.chunk.text[..self.start].trim().is_empty()
    }

    /// The statement, as far as it was read.
    fn line(&self) -> &str {
        self.chunk.text[..self.start].rsplit(['\n', '{', ';']).next().unwrap_or_default()
    }

    fn unnamed_pick(&self) -> Option<Text> {
        let line = self.line();
        let is_alone = self.found.trim().is_empty() || self.found.parse::<u32>().is_ok();
        (line.trim_start().starts_with("pick") && !line.contains(':') && is_alone).then(|| {
            text!("Name what is picked, as in `pick victim: other`.", "请给选出的东西起个名字，如 `pick 某人: other`。")
        })
    }

    /// The timing that is meant by a phase alone, or by words such as 当你受到伤害之后.
    fn timing(&self) -> Option<String> {
        if !self.expected.contains(&Rule::trigger) && !self.expected.contains(&Rule::timing) {
            return None;
        }
        if self.found.ends_with("_phase") {
            return Some(format!("at {}", self.found));
        }
        let words = self.found.replace("之后", "后").replace("之前", "前");
        let timings = SPELLINGS.iter().filter(|row| row.places == ["timing"] && row.english.contains(' '));
        let contained = timings.filter(|row| row.chinese.iter().any(|spelling| words.contains(spelling)));
        contained.max_by_key(|row| row.chinese[0].len()).map(|row| row.english.into())
    }

    /// Advice that has not been tried out.
    pub fn hint(&self) -> Option<Text> {
        let Self { chunk, start, found, expected } = *self;
        // A keyword that is a phrase in English fails on its second word.
        let piece = chunk.piece_at(start).map(|piece| &chunk.pieces[piece].here);
        let is_inside_phrase = piece.is_some_and(|piece| piece.start < start && start < piece.end);
        let is_reserved = expected == [Rule::identifier] && found.starts_with(char::is_alphabetic) && !is_name(found);
        let continues_expression = expected.contains(&Rule::comparison);
        Some(match found {
            _ if is_inside_phrase || is_reserved => text!(
                "It is a keyword. If you meant it as a name, choose another.",
                "它是关键字。若是想用作名字，请换一个。"
            ),
            "," if expected.contains(&Rule::kw_by) => text!(
                "Separate the parts of a clause with spaces: `after damaged(self) may {{ … }}`.",
                "子句的各部分之间用空格隔开：`after damaged(self) may {{ … }}`。"
            ),
            "=" if continues_expression => text!("To compare, write `==`.", "比较是否相等请写 `==`。"),
            "&" | "&&" => text!("Write `and`.", "请写 `and`。"),
            "|" => text!("Write `or`.", "请写 `or`。"),
            "!" => text!("Write `not`, or `!=` to compare.", "请写 `not`；比较是否不等请写 `!=`。"),
            "[" if expected.contains(&Rule::skill) || expected.contains(&Rule::EOI) => {
                text!("Write tags with no brackets: `锁定技 skill 名字`.", "标签不用括号：`锁定技 skill 名字`。")
            }
            "on" | "对" if expected.contains(&Rule::kw_uses) => {
                text!("Name the targets last: `甲 uses 杀 on 乙`.", "请把目标写在最后：`甲 uses 杀 on 乙`。")
            }
            "as" if expected.contains(&Rule::kw_via) => text!(
                "Name the result first: `甲 uses 杀 via 武圣 with 闪`.",
                "请先写转化后的牌：`甲 uses 杀 via 武圣 with 闪`。"
            ),
            "?" if continues_expression => text!(
                "Test an option with `if … exists`, or give a fallback with `??`.",
                "请用 `if … exists` 判断，或用 `??` 给出替代值。"
            ),
            "+" if !continues_expression => text!("To add one, write `+= 1`.", "若要加一，请写 `+= 1`。"),
            "#" => text!("A comment starts with `//`.", "注释以 `//` 开头。"),
            "'" | "‘" | "”" => {
                text!("A string goes between double quotation marks.", "字符串要写在一对双引号之间。")
            }
            _ if continues_expression
                && expected.contains(&Rule::p_close_brace)
                && found.starts_with(is_word_character) =>
            {
                text!("Start a new statement on a new line, or after `;`.", "新的语句请另起一行，或用 `;` 隔开。")
            }
            _ => return None,
        })
    }
}
