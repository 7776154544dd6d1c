//! The plain facts that some words state or could mean, whether or not they parse.

use std::ops::Range;

use sgs_diagnostic::Span;
use sgs_dsl::{is_numeral, numeral_value};

use super::facts::{FACTS, Fact, TABLE, UNITS};
use crate::binding::TEXT;
use crate::grammar::is_in_rules;

/// Words that come to a number.
const IMPLIED_NUMBERS: [(&str, &str); 8] = [
    ("1", "A 此 之 该 其 首 唯 下 仅 每 各 有 无 未"),
    ("2", "半 倍 双 奇 偶 另 再 多个 多名 多张 彼此 互"),
    ("3", "类"),
    ("4", "花色"),
    ("11", "J"),
    ("12", "Q"),
    ("13", "K"),
    ("X", "X Y 等 任意 所有 全 数 半 至 每 余 这些 倍 值 相同 之"),
];

fn is_figure(c: char) -> bool {
    c.is_ascii_digit() || is_numeral(c)
}

/// How many bytes at the start of the text the pattern takes.
fn matched(pattern: &str, text: &str) -> Option<usize> {
    let Some((before, after)) = pattern.split_once('#') else {
        return text.starts_with(pattern).then_some(pattern.len());
    };
    let rest = text.strip_prefix(before)?;
    let past = rest.trim_start_matches(|c| is_figure(c) || c == 'X');
    (past.len() < rest.len() && past.starts_with(after)).then(|| text.len() - past.len() + after.len())
}

/// Those of a stretch of a text.
pub(super) fn of_words(text: &str, range: Range<usize>) -> Vec<Fact> {
    let (words, mut facts) = (&text[range.clone()], Vec::new());
    let mut add = |(aspect, value, is_stated): (&'static str, &str, bool), at: usize, length: usize| {
        let span = Span::new(TEXT, range.start + at..range.start + at + length);
        facts.push(Fact { aspect, value: value.into(), is_stated, span });
    };
    for known in &TABLE.words {
        // Only words that state something hide those inside them.
        let mut hidden = 0;
        for (at, first) in words.char_indices() {
            let could_start = |pattern: &str| pattern.starts_with([first, '#']);
            let found = known.iter().filter(|(pattern, _)| at >= hidden && could_start(pattern));
            let found: Vec<_> =
                found.filter_map(|(pattern, entry)| Some((matched(pattern, &words[at..])?, *entry))).collect();
            let longest = found.iter().filter(|(_, entry)| entry.2).map(|(length, _)| *length).max().unwrap_or(0);
            for (length, entry) in found.into_iter().filter(|(length, entry)| *length >= longest && entry.1 != "-") {
                add(entry, at, length);
            }
            hidden = hidden.max(at + longest);
        }
    }
    for (at, first) in words.char_indices() {
        let rest = &words[at..];
        if let Some((aspect, close)) = [('【', "name", '】'), ('“', "skill", '”'), ('〖', "skill", '〗')]
            .iter()
            .find(|row| row.0 == first)
            .map(|row| (row.1, row.2))
            && let Some((name, _)) = rest[first.len_utf8()..].split_once(close)
        {
            add((aspect, name, true), at, name.len() + 2 * first.len_utf8());
        } else if (is_figure(first) || first == 'X') && !words[..at].ends_with(is_figure) {
            numbers(&words[..at], rest, &mut |fact, length| add(fact, at, length));
        }
        if rest.starts_with("抵消") || rest.starts_with("响应") {
            ["杀", "闪", "无懈可击"].into_iter().for_each(|name| add(("name", name, false), at, 2 * first.len_utf8()));
        }
        for (value, _) in IMPLIED_NUMBERS.iter().filter(|row| row.1.split(' ').any(|word| rest.starts_with(word))) {
            UNITS.into_iter().for_each(|(unit, _)| add((unit, value, false), at, first.len_utf8()));
            add(("bound", value, false), at, first.len_utf8());
        }
    }
    facts
}

/// Of the number that `rest` starts with.
fn numbers(before: &str, rest: &str, add: &mut impl FnMut((&'static str, &str, bool), usize)) {
    let after = rest.strip_prefix('X').unwrap_or_else(|| rest.trim_start_matches(is_figure));
    let figures = &rest[..rest.len() - after.len()];
    let number: Option<i32> = figures.parse().ok().or_else(|| numeral_value(figures));
    let value = number.map_or("X".into(), |number| number.to_string());
    // The number of an option.
    if after.starts_with(['.', '．']) {
        return;
    }
    let measure = after.chars().next().and_then(|next| Some((UNITS.iter().find(|row| row.1.contains(next))?.0, next)));
    let (unit, length) =
        measure.map_or(("number", figures.len()), |(unit, word)| (unit, figures.len() + word.len_utf8()));
    let is_after = |words: &str| words.split(' ').any(|word| before.ends_with(word));
    let highs: &[i32] = match () {
        () if is_after("不小于 不少于 达到 大于等于 大于或等于") => &[0],
        () if is_after("不大于 不多于 不超过 小于等于 小于或等于 大于 多于 超过") => &[1],
        () if is_after("小于 少于 不足") => &[0],
        () => &[0, 1],
    };
    let is_bound = highs.len() == 1;
    for high in highs.iter().filter_map(|more| number?.checked_add(*more)) {
        add(("bound", &high.to_string(), is_bound), length);
    }
    // 一个, 一种 and 一项 only say "a".
    let is_stated = !is_bound
        && !is_after("这 此 该 第 上 下 每")
        && (unit != "number" || number.is_some() && !figures.starts_with(is_numeral));
    for (other, _) in UNITS.into_iter().filter(|(other, _)| [unit, *other].contains(&"number") || *other == unit) {
        add((other, &value, is_stated && other == unit), length);
    }
}

/// Whether unread words state nothing that is known, or have a word among them that is not known at all.
pub(super) fn could_mean_anything(words: &str) -> bool {
    let is_telling = |fact: &Fact| fact.is_stated && !fact.goes_without_saying() && fact.aspect != "choice";
    let mut is_name = false;
    let is_foreign = |c: char| {
        is_name = is_name && !"”】〗」".contains(c) || "“【〖「".contains(c);
        !is_name && c.is_alphabetic() && !is_figure(c) && !is_in_rules(c) && !FACTS.contains(c)
    };
    words.chars().any(is_foreign) || !of_words(words, 0..words.len()).iter().any(is_telling)
}
