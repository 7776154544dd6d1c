//! The timing that is meant by words as a card has them.

use sgs_diagnostic::{Help, text};

use crate::SPELLINGS;

/// Words that a timing contains, when what they mean takes more than a timing.
const COMPOSED: [(&[&str], &str); 6] = [
    (&["杀死"], "after death(anyone) if killer is self"),
    (&["击杀"], "after death(anyone) if killer is self"),
    (&["失去", "最后"], "after losing(self) if emptied_hand"),
    (&["失去", "装备"], "after losing(self) if not from_equipment.empty"),
    (&["失去", "手牌"], "after losing(self) if not from_hand.empty"),
    (&["受到", "点伤害", "后"], "after damaged(self) per amount"),
];

/// For a word that is no timing. The edit replaces that word, and keeps any patterns that follow it.
pub fn timing_meant(word: &str, has_patterns: bool) -> Option<Help> {
    let word = word.replace("之后", "后").replace("之前", "前");
    if let Some((_, card)) = word.split_once("使用或打出") {
        let (when, card) = (if word.ends_with('后') { "after" } else { "when" }, card.trim_end_matches(['时', '后']));
        let patterns = if ["", "牌"].contains(&card) { "self".into() } else { format!("self, {card}") };
        let both = format!("{when} using({patterns}) or {when} playing({patterns})");
        return Some(text!("Write both timings: `{both}`.", "请把两个时机都写出来：`{both}`。").into());
    }
    if let Some((_, code)) = COMPOSED.iter().find(|(parts, _)| parts.iter().all(|part| word.contains(part))) {
        return Some(Help::write(code).text.into());
    }
    let timing = named_by(&word).or_else(|| worded_like(&word))?;
    let has_subject = !["at game_start", "at round_start", "at round_end", "after reshuffle"].contains(&timing);
    let whole = if has_subject { format!("{timing}(self)") } else { timing.into() };
    Some(Help::replacing(Help::write(&whole).text, [if has_patterns { timing } else { &whole }]))
}

fn timings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = SPELLINGS.iter().filter(|row| row.places == ["timing"] && row.english.contains(' '));
    rows.flat_map(|row| row.chinese.iter().map(|chinese| (row.english, *chinese)))
}

/// For a phase or an event alone, such as `turn_start`.
fn named_by(word: &str) -> Option<&'static str> {
    let meant = |preposition| timings().find(|(english, _)| english.split_once(' ') == Some((preposition, word)));
    ["at", "when", "after"].into_iter().find_map(meant).map(|(english, _)| english)
}

/// The longest timing that the word has with other words among it, or else the shortest that it abbreviates.
fn worded_like(word: &str) -> Option<&'static str> {
    let is_within = |short: &str, long: &str| {
        let mut rest = long.chars();
        short.chars().count() > 2 && short.chars().all(|c| rest.any(|other| other == c))
    };
    let contained = timings().filter(|(_, chinese)| is_within(chinese, word)).max_by_key(|(_, chinese)| chinese.len());
    let abbreviated =
        || timings().filter(|(_, chinese)| is_within(word, chinese)).min_by_key(|(_, chinese)| chinese.len());
    contained.or_else(abbreviated).map(|(english, _)| english)
}
