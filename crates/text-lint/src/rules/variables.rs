//! E25: each X or Y is defined once, and used.

use std::ops::Range;

use sgs_diagnostic::text;

use super::Linter;
use super::Repair::Advice;
use crate::passage::COMPUTED;
use crate::pattern::pattern;

impl Linter<'_> {
    pub(super) fn variables(&mut self, text: &str) {
        /// Each is looked at against the whole text.
        const MAX_MENTIONS: usize = 50;
        for letter in ["X", "Y"] {
            // X2 is twice as much.
            let all = pattern!(r"(?<![A-MO-Za-mo-z])[XYxy](?![A-Za-z\d])").ranges(text);
            let all = all.into_iter().filter(|range| text[range.clone()].eq_ignore_ascii_case(letter));
            let (definitions, uses): (Vec<_>, Vec<_>) =
                all.take(MAX_MENTIONS).partition(|range| is_definition(text, range));
            // What code computes at either end may hold the rest.
            let is_whole = !text.ends_with(COMPUTED) && !text.starts_with(COMPUTED) || text.ends_with(['。', '）']);
            // Two values for two cases are one definition.
            let is_again = |first: &Range<usize>, second: &Range<usize>| {
                let between = &text[first.end..second.start];
                let is_used_between = uses.iter().any(|used| (first.end..second.start).contains(&used.start));
                let is_other_case = pattern!("否则|若|如果|反之|[时则]，?$").is_in(between);
                !(is_other_case || is_used_between && between.contains(['。', '；', '\n']))
            };
            let (range, advice) = match (&definitions[..], &uses[..]) {
                ([], [first, others @ ..]) if is_whole && !uses.iter().any(|used| is_free(text, used)) => {
                    if (!others.is_empty() || text.contains("等量")) && is_chosen(text, first) {
                        continue;
                    }
                    (first, text!("Add （{letter}为…）.", "请加上“（{letter}为……）”。"))
                }
                ([only], []) if !text.contains(COMPUTED) && !is_free(text, only) && is_stated(text, only) => {
                    (only, text!("Use {letter}, or delete its definition.", "请用上{letter}，或删掉它的定义。"))
                }
                ([first, second, ..], _)
                    if is_stated(text, first) && is_stated(text, second) && is_again(first, second) =>
                {
                    (
                        second,
                        text!(
                            "{letter} is already defined. Use another letter.",
                            "{letter}已经定义过了，请换一个字母。"
                        ),
                    )
                }
                _ => continue,
            };
            self.report(25, range.clone(), Advice(advice));
        }
    }
}

/// As in X为你的手牌数.
fn is_stated(text: &str, letter: &Range<usize>) -> bool {
    pattern!(r"(?<!若)(?<!至[多少])▲(?:[、和与及/,][XYZ])*(?:的?值|的?数量)?(?:均|分别|初始值?|始终|即)?(?:为|是|等于|等同|=|∈)")
        .surrounds(text, letter)
}

/// Also where a number is given the letter for a name, or the letter is explained on the spot.
fn is_definition(text: &str, letter: &Range<usize>) -> bool {
    is_stated(text, letter)
        || pattern!(r"(?:(?:记|定义|设|称)[^。；]{0,24}[为作]|之[差和])▲|▲（(?![XY]|向[上下]|至[多少])")
            .surrounds(text, letter)
}

/// A text can rewrite the X of a skill that it names, or leave the player to choose it within bounds.
fn is_free(text: &str, letter: &Range<usize>) -> bool {
    pattern!(r"(?:[”〗□][中里]?的?|”{c}{0,8}的|描述中的(?:[XY][或和与])?|[”〗]{s}*其中的|攻击范围：)▲|▲(?:至[多少]|最[多少]|不[大小]于|不得|由你)")
        .surrounds(text, letter)
}

/// A cost of X cards that may be declined is as many as the player likes.
fn is_chosen(text: &str, letter: &Range<usize>) -> bool {
    pattern!("可以?(?:弃置?|移[去除]|失去|重铸|展示|消耗|减|将|交给{c}{1,8})▲[张点枚个]").surrounds(text, letter)
}
