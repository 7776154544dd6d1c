//! Breaking a paragraph into lines: Unicode's rules, and the stricter ones of Chinese typesetting.

use std::ops::Range;

const NEVER_FIRST: &str = "，。、；：？！）】》〉」』〕］｝”’…—·～％,.;:?!)]}%";
const NEVER_LAST: &str = "（【《〈「『〔［｛“‘([{①②③④⑤⑥⑦⑧⑨";

/// `widths` has one entry for each character. A line has no spaces at its end.
pub fn lines(chars: &[char], widths: &[f32], limit: f32) -> Vec<Range<usize>> {
    let breaks = opportunities(chars);
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < chars.len() {
        let (mut most, mut used) = (start + 1, widths[start]);
        while most < chars.len() && (used + widths[most] <= limit || chars[most] == ' ') {
            used += widths[most];
            most += 1;
        }
        let last = |allowed: &dyn Fn(usize) -> bool| (start + 1..=most).rev().find(|&at| allowed(at));
        // A word longer than the line has to be cut somewhere.
        let end = last(&|at| breaks[at]).or_else(|| last(&|at| is_tidy(chars, at))).unwrap_or(most);
        let spaces = chars[start..end].iter().rev().take_while(|&&c| c == ' ').count();
        lines.push(start..end - spaces);
        start = end;
    }
    lines
}

/// Whether a line may end before each character, and after the last.
fn opportunities(chars: &[char]) -> Vec<bool> {
    let text: String = chars.iter().collect();
    let mut offsets = unicode_linebreak::linebreaks(&text).map(|(offset, _)| offset).peekable();
    let allowed = text.char_indices().enumerate().map(|(at, (offset, c))| {
        // Unicode cannot tell which way a quotation mark faces, but in Chinese it is known.
        let by_quote = at > 0 && (c == '“' || chars[at - 1] == '”');
        (offsets.next_if_eq(&offset).is_some() || by_quote) && is_tidy(chars, at)
    });
    allowed.chain([true]).collect()
}

fn is_tidy(chars: &[char], at: usize) -> bool {
    let numbers_an_option = matches!(chars[..at], [.., '：' | '；' | '，', '1'..='9', '.' | '、']);
    let before = chars[..at].iter().rfind(|&&c| c != ' ');
    !numbers_an_option
        && before.is_none_or(|&c| !NEVER_LAST.contains(c))
        && chars.get(at).is_none_or(|&c| !NEVER_FIRST.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn broken(text: &str, limit: usize) -> Vec<String> {
        let chars: Vec<char> = text.chars().collect();
        let lines = lines(&chars, &vec![1.0; chars.len()], limit as f32);
        lines.into_iter().map(|line| chars[line].iter().collect()).collect()
    }

    #[test]
    fn punctuation_takes_its_neighbour_to_the_next_line() {
        assert_eq!(broken("出牌阶段，摸牌", 4), ["出牌阶", "段，摸牌"]);
        assert_eq!(broken("你使用【杀】时", 4), ["你使用", "【杀】时"]);
        assert_eq!(broken("称之为“田”的牌", 4), ["称之为", "“田”的", "牌"]);
    }

    #[test]
    fn no_width_strands_a_mark_or_loses_a_character() {
        let text = "选择一项：1.弃置一张“星”（至多为【杀】）；2.令其距离-1，然后获得“【闪】”。";
        for limit in 6..45 {
            let lines = broken(text, limit);
            assert_eq!(lines.concat(), text);
            for line in &lines {
                assert!(line.chars().count() <= limit, "{lines:?}");
                assert!(!line.starts_with(['，', '。', '；', '：', '）', '】', '”']), "{lines:?}");
                assert!(!line.ends_with(['（', '【', '“', '-', '.']), "{lines:?}");
            }
        }
    }

    #[test]
    fn a_word_is_cut_only_when_it_is_longer_than_the_line() {
        assert_eq!(broken("draw two cards", 9), ["draw two", "cards"]);
        assert_eq!(broken("abcdefgh，", 4), ["abcd", "efg", "h，"]);
        assert_eq!(broken("。。。", 2), ["。。", "。"]);
    }
}
