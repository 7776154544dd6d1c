//! Guessing what a misspelt word was meant to be.

use pinyin::ToPinyin;

/// The candidate nearest in spelling or, for Chinese, in sound; or none if nothing is near.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let sound = sound_of(word);
    let distance = |candidate: &str| {
        if candidate == word || candidate.chars().count().abs_diff(length) > 3 {
            return None;
        }
        let edits = strsim::damerau_levenshtein(&word.to_lowercase(), &candidate.to_lowercase());
        let allowed = if word.is_ascii() { length.div_ceil(4) } else { length / 2 };
        // An input method makes slips that sound right, so those are the likeliest.
        let same_sound = !word.is_ascii() && !candidate.is_ascii() && sound_of(candidate) == sound;
        if same_sound { Some((0, edits)) } else { (edits <= allowed).then_some((1, edits)) }
    };
    if length > 64 {
        return None;
    }
    candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate))).min().map(|(_, best)| best)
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
    fn prefers_a_word_that_sounds_the_same() {
        assert_eq!(closest("无胜", ["无双", "武圣"]), Some("武圣"));
        assert_eq!(closest("recvoer", ["recover", "reveal"]), Some("recover"));
        assert_eq!(closest("桃", ["杀", "闪"]), None);
    }
}
