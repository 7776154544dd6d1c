//! One spelling for characters that can be typed in several ways, and the way back to the author's own.

/// None for a character that cannot be seen. Full-width punctuation stays, since the rules ask for it.
pub(crate) fn usual(c: char) -> Option<char> {
    match c {
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' | '\u{FE0E}' | '\u{FE0F}' => None,
        '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '＋' | '－' | '／' | '＝' | '．' | '～' => {
            char::from_u32(c as u32 - 0xFEE0)
        }
        '−' | '–' => Some('-'),
        _ => sgs_dsl::simplified(c.encode_utf8(&mut [0; 4])).chars().next(),
    }
}

/// A few characters, such as 乾 and 著, are at home in either script, so one that is only simplified settles it.
pub(crate) fn is_traditional(text: &str) -> bool {
    sgs_dsl::simplified(text) != text && !text.contains(|c| "张时当为体伤阶弃获杀闪发选锁对将与数点".contains(c))
}

/// In traditional text these are the ordinary quotation marks, and not a dialect's.
pub(crate) fn curly_quote(c: char) -> Option<char> {
    match c {
        '「' | '『' => Some('“'),
        '」' | '』' => Some('”'),
        _ => None,
    }
}

/// The game's words in which a character does not take its commonest traditional form.
const RARER_FORMS: [(&str, &str); 10] = [
    ("五谷", "五穀"),
    ("重復", "重複"),
    ("復制", "複製"),
    ("防御", "防禦"),
    ("若幹", "若干"),
    ("一並", "一併"),
    ("於吉", "于吉"),
    ("於禁", "于禁"),
    ("文醜", "文丑"),
    ("皇後", "皇后"),
];

/// With as many characters as the words have.
pub(crate) fn traditional(words: &str) -> String {
    let by_character: String = words.chars().map(sgs_dsl::traditional).collect();
    RARER_FORMS.iter().fold(by_character, |words, (common, right)| words.replace(common, right))
}
