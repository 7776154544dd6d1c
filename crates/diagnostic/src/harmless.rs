//! A pack can come from a stranger, so its text must not be able to command a terminal or disguise itself.

use std::borrow::Cow;

/// Whether it could move the cursor, start an escape sequence, or reorder the text around it.
pub fn is_harmful(c: char) -> bool {
    let reorders = matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    reorders || (c.is_control() && !matches!(c, '\n' | '\t'))
}

/// With `�` for each harmful character. The `\r` of a line ending is not one.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_harmful) {
        return text.into();
    }
    let is_kept = |at: usize, c: char| !is_harmful(c) || text[at..].starts_with("\r\n");
    text.char_indices().map(|(at, c)| if is_kept(at, c) { c } else { char::REPLACEMENT_CHARACTER }).collect()
}
