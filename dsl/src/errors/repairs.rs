//! The usual slips, most of them habits of card text, each with an edit after which the line parses.

use sgs_diagnostic::{Help, text};

use super::{Stop, timing_meant, token_at, token_before};
use crate::lex::is_word_character;
use crate::{Rule, canonical, is_name};

/// What is written, and what may be meant by it.
const SYNONYMS: [(&str, &str); 16] = [
    ("≤ 不大于 小于等于 不超过", "<="),
    ("≥ 不小于 大于等于", ">="),
    ("≠ 不等于", "!="),
    ("小于 少于", "<"),
    ("大于 多于", ">"),
    ("等于", "=="),
    ("等于 is", "="),
    ("× 乘 乘以", "*"),
    ("÷ 除以", "/"),
    ("&& 而且 并 和", "and"),
    ("||", "or"),
    ("男", "male"),
    ("女", "female"),
    ("血量 血", "hp"),
    ("当成 当做 作为", "as"),
    ("cannot 不可以 无法", "forbid"),
];
/// Words that a sentence needs and code does not.
const FILLERS: [&str; 10] = ["则", "那么", "就", "然后", "并", "再", "的话", "中", "内", "时"];

impl Stop<'_> {
    /// It is surer than any guess at a keyword.
    pub fn repair(&self) -> Option<Help> {
        self.respelling().or_else(|| self.removal()).or_else(|| self.rewording()).or_else(|| self.insertion())
    }

    fn end(&self) -> usize {
        self.start + self.found.len()
    }

    fn is_mended_by(&self, new: &str) -> bool {
        !self.found.trim().is_empty() && self.is_mended(self.start, self.end(), &format!(" {new} "))
    }

    /// If the line then parses.
    fn writing(&self, start: usize, end: usize, new: &str) -> Option<Help> {
        let advice = || self.editing(start, end, new, Help::write(new).text);
        self.is_mended(start, end, &format!(" {} ", canonical(new))).then(advice)
    }

    fn respelling(&self) -> Option<Help> {
        let Self { chunk, start, found, expected } = *self;
        let found = if chunk.text[start..].starts_with("||") { "||" } else { found };
        let mut synonyms = SYNONYMS.iter().filter(|(words, _)| words.split(' ').any(|word| word == found));
        let write = |new: &str| self.writing(start, start + found.len(), new);
        match found {
            _ if let Some(help) = synonyms.find_map(|(_, meant)| write(meant)) => Some(help),
            "=" if expected.contains(&Rule::comparison) && self.is_mended_by("==") => {
                Some(Help::replacing(text!("To compare, write `==`.", "比较是否相等请写 `==`。"), ["=="]))
            }
            "=" if expected == [Rule::p_colon] => write(":"),
            "+" | "-" if expected.contains(&Rule::assignment) => write(&format!("{found}=")),
            "play_phase" if self.is_mended_by("action") => Some(
                text!(
                    "For something done at will, write `action` or `action once per phase`.",
                    "主动发动的技能请写 `action` 或 `action once per phase`。"
                )
                .into(),
            ),
            _ if let Some(limit) = self.limit_meant() => write(&limit),
            _ if self.expects_clause() => timing_meant(found, chunk.text[self.end()..].trim_start().starts_with('(')),
            _ => None,
        }
    }

    /// `每回合一次` lacks its 限.
    fn limit_meant(&self) -> Option<String> {
        let with_word = |(at, _)| format!("{}限{}", &self.found[..at], &self.found[at..]);
        let mut attempts = self.found.char_indices().filter(|_| self.found.ends_with('次')).map(with_word);
        attempts.find(|attempt| canonical(attempt).is_ascii())
    }

    fn removal(&self) -> Option<Help> {
        let (text, start, found, end) = (&self.chunk.text, self.start, self.found, self.end());
        let (before_start, before) = token_before(text, start);
        let (name_start, name) = token_at(text, end);
        let (closer_start, closer) = token_at(text, name_start + name.len());
        let ends_statement = found.trim().is_empty() || found == "}";
        let no_full_stop = text!(
            "A statement needs no full stop: remove it, or add the name after it.",
            "语句末尾不用写句号：请删掉它，或在后面补上名字。"
        );
        let is_measure = found.starts_with(['点', '枚']) || ["张", "名", "个", "次"].contains(&found);
        Some(match found {
            _ if before == "." && ends_statement && self.is_mended(before_start, before_start + 1, "") => {
                self.editing(before_start, before_start + 1, "", no_full_stop)
            }
            "." if (name.trim().is_empty() || name == "}") && self.is_mended_by("") => {
                Help::replacing(no_full_stop, [""])
            }
            "[" if closer == "]"
                && !text[..start].trim().is_empty()
                && self.is_mended(start, closer_start + 1, &format!(" {name} ")) =>
            {
                let advice = text!("A name needs no brackets: `{name}`.", "名字不用加括号：`{name}`。");
                self.editing(start, closer_start + 1, name, advice)
            }
            "\"\"" if self.is_mended_by("x") => text!("A name needs no quotation marks.", "名字不用加引号。").into(),
            ":" | "," | "." if self.is_mended_by("") || before.ends_with('技') => {
                Help::replacing(text!("Leave it out, with a space in its place.", "请删掉它，留一个空格即可。"), [" "])
            }
            _ if is_measure
                && before.parse::<u32>().is_ok()
                && !self.is_in_selection(before)
                && self.is_mended_by("") =>
            {
                Help::replacing(text!("Write only the number.", "只需写数字，不用写量词。"), [""])
            }
            _ if FILLERS.contains(&found) && self.is_mended_by("") => {
                Help::replacing(text!("Leave it out.", "请删掉它。"), [""])
            }
            // 本回合内.
            _ => {
                let stem =
                    FILLERS.iter().find_map(|filler| before.strip_suffix(filler)).filter(|stem| !stem.is_empty())?;
                return self.writing(before_start, before_start + before.len(), stem);
            }
        })
    }

    fn rewording(&self) -> Option<Help> {
        let words: Vec<&str> = self.line().split_whitespace().collect();
        let start = self.start - self.line().trim_start().len();
        match words[..] {
            ["seat", seat, general] if is_name(seat) && is_name(general) => Some(
                text!(
                    "Put a colon before the general: `seat {seat}: {general}`.",
                    "武将前面要加冒号：`seat {seat}: {general}`。"
                )
                .into(),
            ),
            [_] if !self.chunk.is_test() || self.expected.contains(&Rule::comparison) => self.subject_first(start),
            _ => None,
        }
    }

    /// `自己 摸牌(1)`, `令 目标 摸牌(1)`.
    fn subject_first(&self, start: usize) -> Option<Help> {
        let (head, rest) = self.chunk.text[start..].split_once('(').filter(|(head, _)| !head.contains(['\n', '{']))?;
        let (["令" | "让", who, verb] | [who, verb]) = head.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let new = format!("{verb}({who}{}", if rest.trim_start().starts_with(')') { "" } else { ", " });
        let (end, is_sentence) = (start + head.len() + 1, is_name(verb) && who.split('.').all(is_name));
        let advice = text!(
            "Who does it goes first in the brackets: `{verb}({who}, …)`.",
            "请把角色写在括号里的最前面：`{verb}({who}, …)`。"
        );
        (is_sentence && self.expected.contains(&Rule::comparison) && self.is_mended(start, end, &new))
            .then(|| self.editing(start, end, &new, advice))
    }

    fn insertion(&self) -> Option<Help> {
        let Self { chunk, start, found, expected } = *self;
        let (before_start, before) = token_before(&chunk.text, start);
        let keyword = |word: &str| {
            let (new, advice) =
                (format!("{word} {found}"), text!("Write `{word}` before it.", "请在它前面加上 `{word}`。"));
            self.is_mended_by(&new).then(|| self.inserting(&format!("{word} "), advice))
        };
        let is_test_of_value = ["if", "require", "where", "expect", "while"]
            .iter()
            .any(|word| self.line().split(' ').any(|other| other == *word));
        match found {
            _ if !found.starts_with(is_word_character) || self.is_in_selection(before) => None,
            "use" | "play" if expected.contains(&Rule::kw_to) => {
                self.writing(start, self.end(), &format!("to {found}"))
            }
            _ if let Some(help) = expected.contains(&Rule::kw_modify).then(|| keyword("modify")).flatten() => {
                Some(help)
            }
            _ if let Some(joined) = self.joined_count(before_start, before) => Some(joined),
            _ if self.lacks_comma(before) => {
                Some(self.inserting(", ", text!("Put a comma before it.", "请在它前面加上逗号。")))
            }
            _ if is_test_of_value && is_name(before) && is_name(found) && !self.rest().contains('(') => {
                self.writing(before_start, self.end(), &format!("{before}.{found}"))
            }
            _ => None,
        }
    }

    fn inserting(&self, new: &str, advice: sgs_diagnostic::Text) -> Help {
        self.editing(self.start, self.start, new, advice)
    }

    /// `至多 2名角色`, `1 张红色牌`.
    fn joined_count(&self, before_start: usize, before: &str) -> Option<Help> {
        let is_count = ["至多", "至少", "最多", "任意"].contains(&before) || self.found.starts_with(['张', '名']);
        let advice = text!(
            "Write a count as one word, with no space: `至多2名角色`, `1张红色牌`.",
            "数量要连写成一个词，中间不留空格，如 `至多2名角色`、`1张红色牌`。"
        );
        (is_count && before_start + before.len() < self.start).then(|| advice.into())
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
            && self.gets_past(self.start, self.start, ",", self.end())
    }
}
