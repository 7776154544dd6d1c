//! Guessing what a misspelt word was meant to be.

use pinyin::ToPinyin;

use crate::vocabulary::{all_chinese, canonical};

/// The candidate nearest in spelling or, for Chinese, in sound; or none if nothing is near. A Chinese word is also
/// compared with the Chinese spellings of keywords and built-ins.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let sound = sound_of(word);
    let lowercase = word.to_lowercase();
    let distance = |(candidate, is_built_in): (&str, bool)| {
        let other_length = candidate.chars().count();
        if candidate == word
            || (length == 1 && word.is_ascii() != candidate.is_ascii())
            || other_length.abs_diff(length) > 3
        {
            return None;
        }
        // Many built-ins end alike: 弃牌 is no slip for 发牌.
        let allowed = match word.is_ascii() {
            true => length.div_ceil(4),
            false if is_built_in && !candidate.contains(word) && candidate.chars().next() != word.chars().next() => {
                (length - 1) / 2
            }
            false => length / 2,
        };
        // An input method makes slips that sound right, so those are the likeliest.
        let same_sound = !word.is_ascii() && !candidate.is_ascii() && sound_of(candidate) == sound;
        if !same_sound && other_length.abs_diff(length) > allowed {
            return None;
        }
        let edits = strsim::damerau_levenshtein(&lowercase, &candidate.to_lowercase());
        // Unicode orders 汉字 by radical and strokes, so look-alikes such as 己 and 已 are neighbours.
        let is_neighbour = |(a, b): (char, char)| !a.is_ascii() && u32::from(a).abs_diff(u32::from(b)) == 1;
        let looks_unlike = !word.chars().zip(candidate.chars()).any(is_neighbour);
        (same_sound || edits <= allowed).then_some((!same_sound, edits, looks_unlike))
    };
    if length > 64 {
        return None;
    }
    let spellings = |candidate: &'a str| {
        let chinese = (!word.is_ascii()).then(|| all_chinese(candidate)).into_iter().flatten();
        // 张手牌 stands only after a count.
        let alone = chinese.filter(|spelling| !spelling.starts_with(['张', '名']));
        alone.map(|spelling| -> (&'a str, bool) { (spelling, true) }).chain([(candidate, false)])
    };
    candidates
        .into_iter()
        .flat_map(spellings)
        .filter_map(|candidate| Some((distance(candidate)?, candidate.0)))
        .min()
        .map(|(_, best)| best)
}

/// The words of `若来源存在`, which lacks its spaces. `is_name` tells the author's own. If it `may_guess`, what lies
/// between known words is taken for a name.
pub fn spaced(word: &str, is_name: impl Fn(&str) -> bool, may_guess: bool) -> Option<String> {
    const MAX_CHARACTERS: usize = 32;
    let ends: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
    if word.is_ascii() || ends.len() > MAX_CHARACTERS {
        return None;
    }
    let is_spelling = |part: &str| !part.is_ascii() && canonical(part).is_ascii();
    // Most single characters are keywords only by chance, as in 无中生有.
    let is_telling = |part: &str| is_spelling(part) && (part.chars().count() > 1 || "若且或".contains(part));
    let cost = |part: &str| match part {
        _ if is_telling(part) || is_name(part) || part.bytes().all(|c| c.is_ascii_digit()) => Some(1),
        _ if may_guess => Some(1 + 2 * part.chars().count()),
        _ => is_spelling(part).then_some(1),
    };
    let mut cuts: Vec<Option<(usize, Vec<&str>)>> = vec![Some((0, Vec::new()))];
    for &end in &ends[1..] {
        let extended = cuts.iter().zip(&ends).filter_map(|(before, &start)| {
            let ((total, parts), part) = (before.as_ref()?, &word[start..end]);
            Some((total + cost(part)?, [parts, &[part][..]].concat()))
        });
        cuts.push(extended.min());
    }
    let (_, parts) = cuts.pop()??;
    (parts.len() > 1 && parts.iter().any(|part| is_telling(part))).then(|| parts.join(" "))
}

pub fn sound_alike(a: &str, b: &str) -> bool {
    sound_of(a) == sound_of(b)
}

fn sound_of(word: &str) -> String {
    word.chars().map(|c| c.to_pinyin().map_or_else(|| c.to_string(), |sound| sound.plain().to_string())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_missing_spaces() {
        assert_eq!(spaced("若来源存在", |_| false, false).as_deref(), Some("若 来源 存在"));
        assert_eq!(spaced("体力4", |_| false, false).as_deref(), Some("体力 4"));
        assert_eq!(spaced("甲使用无中生有", |_| false, true).as_deref(), Some("甲 使用 无中生有"));
        assert_eq!(spaced("摸牌大师", |_| false, false), None);
    }

    #[test]
    fn prefers_a_word_that_sounds_the_same() {
        assert_eq!(closest("无胜", ["无双", "武圣"]), Some("武圣"));
        assert_eq!(closest("recvoer", ["recover", "reveal"]), Some("recover"));
        assert_eq!(closest("摸排", ["draw", "discard"]), Some("摸牌"));
        assert_eq!(closest("桃", ["杀", "闪"]), None);
    }
}
