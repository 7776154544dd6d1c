//! W23 and W24: which numbers take Chinese numerals, and which Arabic.

use sgs_dsl::{numeral, numeral_value};

use super::Linter;
use crate::Dialect;
use crate::pattern::pattern;

impl Linter<'_> {
    pub(super) fn numerals(&mut self, text: &str) {
        let value = |written: &str| written.parse().ok().or(numeral_value(written)).unwrap_or_default();
        // After a letter or a sign, a number is part of a formula, such as 1D6.
        let counts = pattern!(
            r"(?<![\d~～+\-*×÷^%A-Za-z第/□])(?<!\d[至到或])(?<!\d\.)(?<at>[1-9]|10|(?<![十第唯])二)(?=[张名](?![称字])|次(?![数方幂])|(?<=选择.)项)"
        );
        for range in counts.ranges(text) {
            let as_count = pattern!(
                r"(?<![项级为于\d][、，,])(?<![项级为于])▲[张名项]|(?:限|至[多少]|[于过了]|发动|判定|使用)▲次|[于为]▲[张名]"
            );
            self.report(23, range.clone(), self.safe_in(as_count, &range, numeral(value(&text[range.clone()]))));
        }
        if self.dialect != Dialect::Older {
            let points =
                pattern!(r"(?<![二三四五六七八九十百第每同另唯任这那])(?<at>[一两二三四五六七八九十])(?=点(?!数)|枚)");
            for range in points.ranges(text) {
                let as_amount = pattern!(
                    "(?<![一两二三四五六七八九][至到或、/])▲(?:枚|点(?:{c}{0,5}伤害|体力|护甲|血|生命|[“「]))"
                );
                self.report(
                    24,
                    range.clone(),
                    self.safe_in(as_amount, &range, value(&text[range.clone()]).to_string()),
                );
            }
        }
        let alone = pattern!("▲(?:{end}|[的且并时]|以内|直到)");
        for range in pattern!(r"(?:距离(?:不?[大小]于|为)|[+-])(?<at>[一两二三四五])(?![名张个半十])").ranges(text)
        {
            self.report(24, range.clone(), self.safe_in(alone, &range, value(&text[range.clone()]).to_string()));
        }
        // HP and its maximum are changed for good, which a sign would not say.
        let modifiers = pattern!(
            r"(?:(?<!体力)上限|距离|伤害|范围|数|(?<!体力)值|目标)(?<at>[加减][一两二三四五1-9])(?![点张名个枚半至项次种倍些十\d])"
        );
        for range in modifiers.ranges(text) {
            let (sign, amount) = text[range.clone()].split_at('加'.len_utf8());
            let new = format!("{}{}", if sign == "加" { '+' } else { '-' }, value(amount));
            self.report(24, range.clone(), self.safe_in(alone, &range, new));
        }
    }
}
