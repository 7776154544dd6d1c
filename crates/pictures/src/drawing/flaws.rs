//! Warnings about cards that could not be drawn in full.

use std::collections::BTreeSet;

use sgs_diagnostic::{Diagnostic, Lang, Text, text};
use sgs_render::Drawing;

use crate::subjects::Subject;

/// Each is told once, however many cards share it.
pub fn flaws(subjects: &[Subject], drawings: &[Drawing]) -> Vec<Diagnostic> {
    const MAX_LISTED: usize = 12;
    let (mut flaws, mut cut, mut lacking) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for (subject, drawing) in subjects.iter().zip(drawings) {
        let name = &subject.key;
        if drawing.cut && cut.insert(subject.span) {
            flaws.push(Diagnostic::warning(
                "render::too_long",
                subject.span,
                text!(
                    "the words of {name} do not fit on a card, and are cut short",
                    "{name}的文字在牌面上放不下，已被截断"
                ),
                text!("Shorten whatever ends in … on its picture.", "请缩短图片上以 … 结尾的那部分文字。"),
            ));
        }
        let new: Vec<char> = drawing.lacking.iter().copied().filter(|&c| lacking.insert(c)).collect();
        if !new.is_empty() {
            let listed = new.iter().take(MAX_LISTED).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
            let listed: Vec<String> = listed.chain((new.len() > MAX_LISTED).then(|| "…".into())).collect();
            let listed = Text::build(|lang: Lang| lang.join(&listed));
            flaws.push(Diagnostic::warning(
                "render::missing_character",
                subject.span,
                text!("the font lacks {listed}, which {name} needs", "字体里没有{name}要用的 {listed}"; listed),
                text!(
                    "Use other characters, or give a font that has them with `--font FILE`, which can be repeated.",
                    "请换用别的字，或用 `--font 文件` 指定含有这些字的字体（可以指定多个）。"
                ),
            ));
        }
    }
    flaws
}
