//! Fitting the rules text to its box: smaller type first, then a taller box, then the smallest type that prints.

use std::ops::RangeInclusive;

use sgs_card_data::Passage;

use crate::breaking;
use crate::canvas::printable;
use crate::fonts::{Fonts, Role};

/// For each height of the box in turn, the sizes to try, in half units.
const SIZES: [RangeInclusive<u8>; 3] = [42..=50, 36..=42, 32..=36];
/// These three are in ems.
const LEADING: f32 = 1.32;
const PASSAGE_GAP: f32 = 0.42;
pub const TAB_HEIGHT: f32 = 1.56;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Tag,
}

impl Style {
    pub fn role(self) -> Role {
        if self == Style::Plain { Role::Text } else { Role::Bold }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub c: char,
    pub style: Style,
    pub x: f32,
}

#[derive(Debug)]
pub struct Line {
    pub middle: f32,
    pub glyphs: Vec<Glyph>,
    /// The index of the passage that it starts.
    pub opens: Option<usize>,
}

#[derive(Debug)]
pub struct Block {
    pub size: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    /// Whether its end had to be left out.
    pub cut: bool,
}

pub struct Room {
    pub width: f32,
    /// The usual one, one that still leaves most of the art, and the most.
    pub heights: [f32; 3],
}

/// Text up to a line break that the author wrote, measured in ems.
#[derive(Default)]
struct Paragraph {
    chars: Vec<char>,
    styles: Vec<Style>,
    widths: Vec<f32>,
    opens: Option<usize>,
}

pub fn fit(passages: &[Passage], tags: &[String], room: &Room, fonts: &Fonts) -> Block {
    let of_passage = |(index, passage)| paragraphs(index, passage, tags, fonts);
    let paragraphs: Vec<Paragraph> = passages.iter().enumerate().flat_map(of_passage).collect();
    let attempt = |(size, height): (u8, f32)| set(&paragraphs, f32::from(size) / 2.0, room.width, height);
    let steps = SIZES.into_iter().zip(room.heights);
    let mut blocks = steps.flat_map(|(sizes, height)| sizes.rev().map(move |size| (size, height))).map(attempt);
    blocks.find(|block| !block.cut).unwrap_or_else(|| attempt((*SIZES[2].start(), room.heights[2])))
}

fn paragraphs(index: usize, passage: &Passage, tags: &[String], fonts: &Fonts) -> Vec<Paragraph> {
    let mut lines: Vec<Vec<char>> = passage.text.lines().map(printable).filter(|line| !line.is_empty()).collect();
    // A skill with no text still needs a line for its tab.
    if lines.is_empty() && !passage.label.is_empty() {
        lines.push(vec![' ']);
    }
    let paragraph = |(number, line): (usize, &Vec<char>)| {
        let mut paragraph = Paragraph { opens: (number == 0).then_some(index), ..Paragraph::default() };
        paragraph.extend(line.iter().copied().zip(styles(line, tags)), fonts);
        paragraph
    };
    lines.iter().enumerate().map(paragraph).collect()
}

impl Paragraph {
    fn extend(&mut self, chars: impl IntoIterator<Item = (char, Style)>, fonts: &Fonts) {
        let [plain, bold] = [Role::Text, Role::Bold].map(|role| fonts.typeface(role, &[]));
        for (c, style) in chars {
            // Half of a closing bracket is blank, which would leave a hole before another mark.
            let is_crowded =
                self.chars.last().is_some_and(|&last| "】）》”".contains(last)) && "，。、；：）】".contains(c);
            if let Some(width) = self.widths.last_mut().filter(|width| is_crowded && **width > 0.9) {
                *width /= 2.0;
            }
            self.chars.push(c);
            self.styles.push(style);
            self.widths.push(if style == Style::Plain { &plain } else { &bold }.advance(c));
        }
    }
}

/// A tag is bold where it is declared, as in 主公技，锁定技，…, and not where it is only mentioned.
fn styles(chars: &[char], tags: &[String]) -> Vec<Style> {
    let (mut styles, mut opens_sentence) = (Vec::new(), true);
    let is_mark = |c: &char| "，,。；;".contains(*c);
    for clause in chars.split_inclusive(is_mark) {
        let words: String = clause.iter().filter(|c| !is_mark(c)).collect();
        let is_tag = opens_sentence && tags.iter().any(|tag| tag == words.trim());
        styles.extend(clause.iter().map(|c| if is_tag && !is_mark(c) { Style::Tag } else { Style::Plain }));
        opens_sentence = is_tag || !matches!(clause.last(), Some('，' | ','));
    }
    styles
}

fn set(paragraphs: &[Paragraph], size: f32, width: f32, height: f32) -> Block {
    let mut block = Block { size, height: 0.0, lines: Vec::new(), cut: false };
    for paragraph in paragraphs {
        let mut opens = paragraph.opens;
        let mut gap = if block.lines.is_empty() || opens.is_none() { 0.0 } else { PASSAGE_GAP };
        for range in breaking::lines(&paragraph.chars, &paragraph.widths, width / size) {
            let bottom = block.height + (std::mem::take(&mut gap) + LEADING) * size;
            if bottom > height {
                if let Some(last) = block.lines.last_mut().and_then(|line| line.glyphs.last_mut()) {
                    last.c = '…';
                }
                return Block { cut: true, ..block };
            }
            // Both edges are straight, unless that would leave a line full of holes.
            let slack = width / size - paragraph.widths[range.clone()].iter().sum::<f32>();
            let is_justified = range.end < paragraph.chars.len() && slack < 3.5;
            let stretches = |at: usize| !paragraph.chars[at].is_ascii_graphic();
            let gaps = range.clone().rev().skip(1).filter(|&at| stretches(at)).count();
            let extra = if is_justified && gaps > 0 { (slack / gaps as f32).clamp(0.0, 0.25) } else { 0.0 };
            let mut x = 0.0;
            let place = |at: usize| {
                let (c, style, width) = (paragraph.chars[at], paragraph.styles[at], paragraph.widths[at] * size);
                let glyph = Glyph { c, style, x };
                x += width + if stretches(at) { extra * size } else { 0.0 };
                glyph
            };
            let (middle, glyphs) = (bottom - LEADING * size / 2.0, range.map(place).collect());
            block.lines.push(Line { middle, glyphs, opens: opens.take() });
            block.height = bottom;
        }
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Room = Room { width: 520.0, heights: [250.0, 400.0, 600.0] };

    fn fitted(text: &str) -> Block {
        let tags = ["锁定技".into(), "主公技".into()];
        fit(&[Passage { label: "夜读".into(), text: text.into() }], &tags, &ROOM, &Fonts::default())
    }

    fn in_style(block: &Block, style: Style) -> String {
        let glyphs = block.lines.iter().flat_map(|line| &line.glyphs);
        glyphs.filter(|glyph| glyph.style == style).map(|glyph| glyph.c).collect()
    }

    #[test]
    fn type_shrinks_before_the_box_grows() {
        let [short, longer, long, longest] = [2, 30, 50, 110].map(|count| fitted(&"你摸一张牌，".repeat(count)));
        assert_eq!(short.size, 25.0);
        assert!(longer.size < 25.0 && longer.height <= ROOM.heights[0]);
        assert!(long.size == 21.0 && long.height > ROOM.heights[0]);
        assert!(longest.size < 21.0 && !longest.cut);
    }

    #[test]
    fn text_stays_in_its_box_and_is_whole_unless_it_says_so() {
        for count in (1..200).step_by(7) {
            let text = "使用【杀】+1，".repeat(count);
            let block = fitted(&text);
            let mut glyphs = block.lines.iter().flat_map(|line| &line.glyphs);
            assert!(
                block.height <= ROOM.heights[2] && glyphs.all(|glyph| glyph.x + 0.6 * block.size <= ROOM.width + 0.1)
            );
            let shown = in_style(&block, Style::Plain);
            assert!(if block.cut { shown.ends_with('…') } else { shown.trim() == text }, "{count}");
        }
        assert!(fitted(&"牌".repeat(2000)).cut);
    }

    #[test]
    fn a_tag_is_bold_only_where_it_is_declared() {
        let block = fitted("主公技，锁定技，其非锁定技失效。你失去技能，锁定技，除外（锁定技、主公技）。");
        assert_eq!(in_style(&block, Style::Tag), "主公技锁定技");
    }

    #[test]
    fn a_line_break_of_the_author_is_kept() {
        let opened = |text| fitted(text).lines.iter().map(|line| line.opens).collect::<Vec<_>>();
        assert_eq!(opened("阳：摸牌。\n\n  阴：弃牌。"), [Some(0), None]);
    }

    #[test]
    fn a_skill_with_no_text_keeps_a_line_for_its_tab() {
        assert_eq!(fitted("").lines[0].opens, Some(0));
    }
}
