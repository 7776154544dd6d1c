//! What people type: names, chat and notes.

use sgs_diagnostic::{Text, is_harmful, text};

use crate::limits;

pub fn name(typed: &str) -> Result<String, Text> {
    let name = line(typed, limits::NAME)?;
    name.chars().any(|c| !is_blank(c)).then_some(name).ok_or_else(|| text!("Give a name.", "请填一个名字。"))
}

/// On one line, without what could command a terminal or turn the text around.
pub fn line(typed: &str, most: usize) -> Result<String, Text> {
    let words = typed.split(|c: char| c.is_whitespace() || c.is_control() || is_harmful(c));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.chars().count() > most {
        return Err(text!("That is longer than {most} characters.", "最多只能写 {most} 个字。"));
    }
    Ok(line)
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{3164}' | '\u{FEFF}')
}
