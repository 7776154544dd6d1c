//! The two spellings of every keyword and built-in, as the prelude gives them.
//!
//! The spellings of a word are one name, as are its traditional and simplified forms. Everything after the scanner
//! sees only the canonical one: English if there is one, and otherwise simplified Chinese.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use sgs_prelude::released;
pub use sgs_prelude::{SPELLINGS, Spelling};

use crate::scripts::simplified;

static BY_CHINESE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    SPELLINGS.iter().rev().flat_map(|row| row.chinese.iter().map(|chinese| (*chinese, row.english))).collect()
});

static BY_ENGLISH: LazyLock<HashMap<&str, Vec<&Spelling>>> = LazyLock::new(|| {
    let mut rows: HashMap<&str, Vec<&Spelling>> = HashMap::new();
    SPELLINGS.iter().for_each(|row| rows.entry(row.english).or_default().push(row));
    rows
});

/// Whether they differ at most in traditional against simplified characters.
pub fn same_name(a: &str, b: &str) -> bool {
    simplified(a) == simplified(b)
}

/// What the grammar reads in place of a word. It may be a phrase: `受到伤害后` is `after damaged`.
pub fn canonical(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    let word = simplified(word);
    if let Some(english) = BY_CHINESE.get(&*word) {
        return (*english).into();
    }
    numbered(&word).map_or(word, Cow::Owned)
}

/// Joins the two words of a timing into one that the grammar can also read as a name.
pub(crate) const TIE: &str = "‿";

/// A reading as the grammar gets it. A pack may have a name that a later release made the spelling of a timing.
pub(crate) fn tied<'r>(reading: &'r str, written: &str) -> Cow<'r, str> {
    // Any spelling of a released timing but the usual one may have come later.
    let is_released = |row: &Spelling| released::has_timing(reading) && same_name(row.chinese[0], written);
    let yields = |row: &&Spelling| row.places == ["timing"] && !is_released(row);
    if reading.contains(' ') && BY_ENGLISH.get(reading).is_some_and(|rows| rows.iter().all(yields)) {
        reading.replace(' ', TIE).into()
    } else {
        reading.into()
    }
}

/// `每轮限2次`, `两张手牌`.
fn numbered(word: &str) -> Option<String> {
    let measure = word.find(['张', '名', '次'])?;
    let (before, after) = word.split_at(measure);
    let stem = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let (stem, number) = match before.chars().last()? {
        _ if stem != before => (stem, before[stem.len()..].to_string()),
        last => (before.strip_suffix(last)?, crate::numeral_value(&last.to_string()).filter(|n| *n > 0)?.to_string()),
    };
    let exact = BY_CHINESE.get(format!("{stem}{number}{after}").as_str());
    Some(exact.or_else(|| BY_CHINESE.get(format!("{stem}#{after}").as_str()))?.replace('#', &number))
}

/// The usual Chinese for an English word or phrase, such as `draw` or `after damaged`.
pub fn chinese(english: &str) -> Option<&'static str> {
    chinese_at(english, &[]).or_else(|| Some(BY_ENGLISH.get(english)?.first()?.chinese[0]))
}

/// The spelling that suits one of these places, or else the one that suits any.
pub fn chinese_at(english: &str, places: &[&str]) -> Option<&'static str> {
    let rows = BY_ENGLISH.get(english)?;
    let special = rows.iter().find(|row| row.places.iter().any(|place| places.contains(place)));
    Some(special.or_else(|| rows.iter().find(|row| row.places.is_empty()))?.chinese[0])
}

/// Every Chinese spelling of an English word or phrase.
pub(crate) fn all_chinese(english: &str) -> impl Iterator<Item = &'static str> + use<> {
    BY_ENGLISH.get(english).into_iter().flatten().flat_map(|row| row.chinese.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_word_are_one_name() {
        for (written, read) in [
            ("摸牌", "draw"),
            ("受到傷害後", "after damaged"),
            ("區域裡的牌", "all_cards"),
            ("為", "is"),
            ("背面朝上", "face_down"),
            ("裝備著", "wears"),
            ("關羽", "关羽"),
            ("羣", "群"),
            ("一张牌", "1 card"),
            ("两张手牌", "2 hand"),
            ("至少1名其他角色", "1.. others"),
            ("每轮限12次", "12 times per round"),
            ("张飞", "张飞"),
            ("一名惊人", "一名惊人"),
        ] {
            assert_eq!(canonical(written), read);
        }
    }

    #[test]
    fn every_spelling_is_already_simplified() {
        for word in SPELLINGS.iter().flat_map(|row| row.chinese) {
            assert_eq!(simplified(word), *word);
        }
    }
}
