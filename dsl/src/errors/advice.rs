//! What to say of a slip that no one edit mends.

use sgs_diagnostic::{Help, Text, text};

use super::{Stop, token_before};
use crate::lex::is_word_character;
use crate::{Rule, is_name};

impl Stop<'_> {
    /// For slips that are plain enough to be told before any guess at a keyword.
    pub fn sure_advice(&self) -> Option<Help> {
        let Self { chunk, start, found, expected } = *self;
        let (line, rest, (_, before)) = (self.line().trim(), self.rest(), token_before(&chunk.text, start));
        let is_alone = found.trim().is_empty() || found.starts_with(|c: char| c.is_ascii_digit());
        let advice = match found {
            _ if line.starts_with("pick") && !line.contains(':') && is_alone => {
                text!(
                    "Name what is picked, as in `pick victim: other`.",
                    "请给选出的东西起个名字，如 `pick 某人: other`。"
                )
            }
            _ if self.expects_clause() && line.is_empty() && (found == "once" || rest.contains(" times")) => text!(
                "A limit follows `action` or a timing, as in `after damaged(self) once per turn {{ … }}`.",
                "次数限制要写在 `action` 或时机的后面，如 `after damaged(self) once per turn {{ … }}`。"
            ),
            _ if self.expects_clause() && found.ends_with('技') => {
                text!(
                    "A tag goes before the skill: `{found} skill 名字 {{ … }}`.",
                    "标签要写在技能前面：`{found} skill 名字 {{ … }}`。"
                )
            }
            _ if ["this phase", "this turn", "this round", "this game"].contains(&line) && !is_alone => text!(
                "What lasts goes between braces, as in `{line} {{ modify hand_limit(self) += 2 }}`.",
                "持续的效果要写在花括号里，如 `{line} {{ modify hand_limit(self) += 2 }}`。"
            ),
            _ if self.is_in_selection(before) => text!(
                "Write the count and the cards as one word, as in `1张红桃牌`, or narrow them down with `where`, as in `1 card where ♥`.",
                "请把数量和牌连写成一个词，如 `1张红桃牌`；或用 `where` 限定，如 `1 card where ♥`。"
            ),
            _ if expected == [Rule::string] && !found.trim().is_empty() && !found.starts_with(['\'', '‘', '”']) => {
                text!("Put the words between quotation marks.", "请把这段文字写在一对引号之间。")
            }
            _ if before == "\"\""
                && rest.contains("\"\"")
                && found.starts_with(is_word_character)
                && !chunk.is_test() =>
            {
                text!(
                    "A string ends at its second quotation mark. Inside it, write “ and ” instead.",
                    "字符串到第二个引号就结束了。字符串里面请改用中文引号“和”。"
                )
            }
            "gender" if expected.contains(&Rule::kw_male) => {
                text!("Write only `male` or `female`.", "只需写 `male` 或 `female`。")
            }
            _ => return None,
        };
        Some(advice.into())
    }

    /// `1张♥牌`, `一张【杀】`.
    pub(super) fn is_in_selection(&self, before: &str) -> bool {
        let is_marked = |text: &str| text.trim_start().starts_with(['♠', '♥', '♣', '♦', '[']);
        self.found == "张" && is_marked(&self.rest()[self.found.len()..])
            || before.ends_with('张') && (is_marked(self.found) || self.found.starts_with(is_word_character))
    }

    /// Advice that has not been tried out.
    pub fn advice(&self) -> Option<Text> {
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
                && self.line().trim_start().starts_with("if ")
                && !expected.contains(&Rule::p_close)
                && self.rest().contains(['(', '=']) =>
            {
                text!(
                    "Put what happens between braces: `if … {{ … }}`.",
                    "请把要执行的内容写在花括号里：`if … {{ … }}`。"
                )
            }
            _ if continues_expression && is_name(self.line().trim()) && found.starts_with(is_word_character) => text!(
                "An effect is written as a call, such as `draw(self, 2)` or `skip(discard_phase)`.",
                "效果要写成调用的形式，如 `draw(self, 2)`、`skip(discard_phase)`。"
            ),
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
