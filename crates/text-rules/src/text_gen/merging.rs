//! Saying once what several phrases have in common.

use sgs_diagnostic::Text;

use super::{joined, plain};

/// 甲、乙或丙.
pub(super) fn listed(mut parts: Vec<Text>, en: &str, zh: &str) -> Text {
    let last = parts.pop().unwrap_or_default();
    joined([joined(parts, ", ", "、"), last], en, zh)
}

/// Phrases that differ only in one verb, as one phrase with 或.
pub(super) fn with_one_verb(phrases: &[Text]) -> Option<Text> {
    const VERBS: [&str; 5] = ["使用", "打出", "弃置", "造成", "受到"];
    let [first, second, ..] = phrases else { return None };
    let at = first.zh.char_indices().zip(second.zh.chars()).find(|((_, a), b)| a != b)?.0.0;
    let (before, after) = (&first.zh[..at], first.zh.get(at + VERBS[0].len()..)?);
    let words: Vec<Vec<&str>> = phrases.iter().map(|phrase| phrase.en.split(' ').collect()).collect();
    let place = words[0].iter().zip(&words[1]).position(|(a, b)| a != b)?;
    let verb = |(phrase, own): (&Text, &Vec<&str>)| {
        let zh = phrase.zh.strip_prefix(before)?.strip_suffix(after).filter(|verb| VERBS.contains(verb))?;
        (own.len() == words[0].len()).then(|| plain(own[place], zh))
    };
    let verbs = listed(phrases.iter().zip(&words).map(verb).collect::<Option<_>>()?, " or ", "或");
    let en = [&words[0][..place], &[verbs.en.as_str()], &words[0][place + 1..]].concat().join(" ");
    Some(Text { en, zh: format!("{before}{}{after}", verbs.zh) })
}

/// Two sentences that offer different costs for one effect.
pub(super) fn with_one_effect(sentences: &[Text]) -> Option<Text> {
    let [one, another] = sentences else { return None };
    let merged = |one: &str, another: &str, [may, then, or]: [&str; 3]| {
        let [(first, effect), (second, same)] =
            [one.strip_prefix(may)?.split_once(then)?, another.strip_prefix(may)?.split_once(then)?];
        (effect == same && !format!("{first}{second}").contains([',', '，']))
            .then(|| format!("{may}{first}{or}{second}{then}{effect}"))
    };
    Some(Text {
        en: merged(&one.en, &another.en, ["you may ", ", then ", " or "])?,
        zh: merged(&one.zh, &another.zh, ["你可以", "，然后", "或"])?,
    })
}

/// Triggers that differ only in their timing, as one.
pub(super) fn with_one_body(sentences: &[Text]) -> Option<Text> {
    let parted = |sentence: &Text| {
        let ((when, what), (head, body)) = (sentence.en.split_once(", ")?, sentence.zh.split_once('，')?);
        head.starts_with('当').then(|| (plain(when, head), plain(what, body)))
    };
    let (heads, bodies): (Vec<Text>, Vec<Text>) = sentences.iter().map(parted).collect::<Option<_>>()?;
    let body = bodies.first().filter(|first| bodies.iter().all(|body| body == *first))?;
    Some(joined([joined(heads, ", or ", "，或"), body.clone()], ", ", "，"))
}
