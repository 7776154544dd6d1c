//! W33: an effect that is granted says how long it lasts.

use sgs_diagnostic::text;

use super::Linter;
use super::Repair::Advice;
use crate::pattern::pattern;

impl Linter<'_> {
    pub(super) fn durations(&mut self, text: &str, lead: usize) {
        let (mut start, mut is_invoked) = (lead, false);
        for sentence in text[lead..].split_inclusive('。') {
            is_invoked = is_invoked && pattern!("^(?:若如此做|然后)").is_in(sentence)
                || pattern!(
                        r"(?:[时后]|阶段(?:限{n}次)?)[，,]{s}*(?:可以?|令)|^(?:每{c}{1,4}限{n}次[，,])?{c}*[时后][，,]|^你?(?:可以)?弃置"
                    ).is_in(sentence,
                );
            let granted = pattern!(
                r"(?<at>不能(?:使用|打出)(?!则|的)|(?:手牌上限|攻击范围|的距离)[+-]{n}|(?:技能?|防具)[失无]效)(?![^，。；]*(?:响应|抵消))"
            );
            let is_open = |range: &std::ops::Range<usize>| {
                let (before, after) = (&sentence[..range.start], &text[start + range.end..]);
                let clause = &before[before.rfind(['，', '；', '：']).unwrap_or(0)..];
                // A part of its own that opens with a standing rule grants nothing.
                if !before.contains('：')
                    && pattern!(r"[；②-⑨\n]\s*(?:锁定技，)?(?:你的|你计算|其他角色计算){c}*$")
                        .is_in(&sentence[..range.end])
                {
                    return false;
                }
                // What is said of one card ends with that card.
                is_invoked && !pattern!("[此该]【|此牌").is_in(clause) && !is_governed(before) && !is_ended(after)
            };
            if let Some(range) = granted.ranges(sentence).into_iter().find(is_open) {
                let advice = text!("Add 本回合, 直到…, or 本局游戏.", "请加上“本回合”“直到……”或“本局游戏”。");
                self.report(33, start + range.start..start + range.end, Advice(advice));
            }
            start += sentence.len();
        }
    }
}

/// Whether a duration comes earlier in the sentence, and not in a timing, a condition or another branch.
fn is_governed(before: &str) -> bool {
    let branch = before.rfind('；').map_or(0, |at| at + '；'.len_utf8());
    let opening = before[..branch].find(['：', '若']).unwrap_or(0);
    let clauses = before[..opening].split('，').chain(before[branch..].split('，'));
    let duration = pattern!(
        r"(?:[本此该]回合|当前回合|[本此该]阶段|本轮|本局|回合内|阶段内|下回合)(?!角色|内?(?:结束|开始)时|{c}*过)|直[到至]|永久|下一?[个次张]|(?:结算|结束|开始|完毕|完成)之?前|结算(?:过程)?中|期间"
    );
    let is_condition = |clause: &str| pattern!("^(?:若|如果)(?!.*则)|^每?当.*[时后]$").is_in(clause);
    clauses.filter(|clause| !is_condition(clause)).any(|clause| duration.is_in(clause))
}

/// Whether the rest of its clause says when it ends, or a later 直到 does.
fn is_ended(after: &str) -> bool {
    pattern!("^{c}*(?:[本此该](?:回合|阶段|轮)|本局|永久)|直[到至]|持续|^{c}*[至到]{c}*(?:(?:回合|阶段|轮)(?:结束|开始)|结算)")
        .is_in(after)
}
