//! `once per turn`, `self.hp times per phase` and `每回合限X次 其中 X = 自己.体力`.

use super::*;

impl Builder<'_> {
    pub(super) fn limit(&self, pair: Pair) -> Limit {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let first = parts.required();
        parts.take_rule(Rule::kw_times);
        let mut limit = Limit { count: 1, computed: None, period: parts.after(Rule::kw_per).map(period), span };
        match first.as_rule() {
            Rule::kw_once => {}
            Rule::number => limit.count = self.number(first),
            Rule::worded_limit => self.read_worded_limit(first, &mut limit),
            _ => limit.computed = Some(self.expression(first)),
        }
        if let Some(unknown) = parts.next() {
            self.define_unknown(unknown, &mut limit);
        }
        limit
    }

    fn read_worded_limit(&self, word: Pair, limit: &mut Limit) {
        let (period, rest) = word.as_str().split_once('限').unwrap_or_default();
        limit.period = Some(match period {
            "每回合" => Period::Turn,
            "每轮" => Period::Round,
            "每局" => Period::Game,
            _ => Period::Phase,
        });
        let (name, whole) = (rest.strip_suffix('次').unwrap_or(rest), self.span(&word));
        if let Some(count) = crate::phrases::number_in(name) {
            limit.count = count;
            return;
        }
        let (start, end) = (whole.start + (period.len() + '限'.len_utf8()) as u32, whole.end - '次'.len_utf8() as u32);
        let span = Span { start, end, ..whole };
        let path = Path::bare(&crate::canonical(name), span);
        limit.computed = Some(Expr::new(ExprKind::Name(path), span));
    }

    fn define_unknown(&self, pair: Pair, limit: &mut Limit) {
        let mut parts = Parts::after_keyword(pair);
        let Word { value: name, span } = self.word(parts.required());
        parts.next();
        if limit.computed.as_ref().and_then(Expr::as_word) != Some(&name) {
            let message = text!("`{name}` is not the count of this limit", "`{name}` 不是这个次数限制里的次数");
            let help = text!(
                "Use one name for both, as in `X times per turn where X = self.hp`.",
                "两处请用同一个名字，如 `每回合限X次 其中 X = 自己.体力`。"
            );
            self.fail(Diagnostic::error("limit::other_name", span, message, help));
        }
        limit.computed = Some(self.expression(parts.required()));
    }
}
