//! Words that each option or side goes on from: `令此牌：1.伤害+1；2.不能被响应` is read as `：1.令此牌伤害+1；2.令此牌不能被响应`.

use super::STOPS;
use super::chart::Letter;
use super::leeway::standing_for;

/// In letters. The stem is copied for each option.
const LONGEST_STEM: usize = 30;
const MOST_OPTIONS: usize = 6;

/// A stem is only ever words that are no clause by themselves, and make one with the first option.
pub(super) fn shared_out(letters: &[Letter], is_clause: &dyn Fn(&[Letter]) -> bool) -> Vec<Letter> {
    let is_first =
        |at: &usize| matches!(letters[*at].0, '：' | '，') && label(&letters[at + 1..]).is_some_and(|label| label.1);
    let Some(colon) = (1..letters.len()).find(is_first) else { return letters.to_vec() };
    let start = colon - letters[..colon].iter().rev().take_while(|letter| !STOPS.contains(&letter.0)).count();
    let end = (colon..letters.len()).find(|&at| letters[at].0 == '。').unwrap_or(letters.len());
    let stem = &letters[start..colon];
    let options: Option<Vec<(&[Letter], &[Letter])>> = letters[colon + 1..end]
        .split_inclusive(|letter| letter.0 == '；')
        .map(|option| Some(option.split_at(label(option)?.0)))
        .collect();
    let is_short = (1..=LONGEST_STEM).contains(&stem.len());
    let Some(options) = options.filter(|all| is_short && (2..=MOST_OPTIONS).contains(&all.len()) && !is_clause(stem))
    else {
        return letters.to_vec();
    };
    let first = words(options[0].1);
    // In 当：阳，【杀】；阴，【闪】使用, the last words are of both.
    let last = words(options[options.len() - 1].1);
    let tails = (0..=last.len().min(5)).map(|length| &last[last.len() - length..]);
    let Some(tail) = { tails }.find(|tail| is_clause(&[stem, first, tail].concat())) else { return letters.to_vec() };
    let copy = |words: &[Letter], at: usize| standing_for(words.iter().map(|letter| letter.0), at..at);
    let mut shared = [&letters[..start], &letters[colon..=colon]].concat();
    for (index, (label, option)) in options.iter().enumerate() {
        let (own, rest) = option.split_at(words(option).len());
        let (Some(head), Some(foot)) = (own.first(), own.last()) else { return letters.to_vec() };
        let tail = if index + 1 < options.len() { copy(tail, foot.1.end) } else { Vec::new() };
        shared.extend([*label, &copy(stem, head.1.start), own, &tail, rest].concat());
    }
    [&shared, &letters[end..]].concat()
}

/// Up to the first stop.
fn words(letters: &[Letter]) -> &[Letter] {
    letters.split(|letter| STOPS.contains(&letter.0)).next().unwrap_or_default()
}

/// The length of a `1.` or a `阳：`, and whether it is the first of its kind.
fn label(option: &[Letter]) -> Option<(usize, bool)> {
    match option {
        [(figure @ '1'..='9', _), ('.' | '、', _), ..] => Some((2, *figure == '1')),
        [(side @ ('阳' | '阴'), _), ('：' | '，', _), ..] => Some((2, *side == '阳')),
        [(figure @ '①'..='⑤', _), ..] => Some((1, *figure == '①')),
        _ => None,
    }
}
