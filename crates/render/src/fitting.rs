//! Fitting the rules text to its box: smaller type first, then a taller box, then the smallest type that prints.

use crate::breaking;
use crate::canvas::printable;
use crate::card::Passage;
use crate::fonts::{Fonts, Role};

/// The largest, the smallest that is comfortable, and the smallest of all, in half units.
const SIZES: [u8; 3] = [52, 42, 32];
/// These three are in ems.
const LEADING: f32 = 1.36;
const PASSAGE_GAP: f32 = 0.36;
pub const LABEL_PADDING: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Tag,
    Label,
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
    pub width: f32,
}

#[derive(Debug)]
pub struct Line {
    pub middle: f32,
    pub glyphs: Vec<Glyph>,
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
    pub usual_height: f32,
    pub most_height: f32,
}

/// Text up to a line break that the author wrote, measured in ems.
#[derive(Default)]
struct Paragraph {
    chars: Vec<char>,
    styles: Vec<Style>,
    widths: Vec<f32>,
    gap: f32,
}

pub fn fit(passages: &[Passage], tags: &[String], room: &Room, fonts: &Fonts) -> Block {
    let paragraphs: Vec<Paragraph> = passages.iter().flat_map(|passage| paragraphs(passage, tags, fonts)).collect();
    let [largest, comfortable, smallest] = SIZES;
    let usual = (comfortable..=largest).rev().map(|size| (size, room.usual_height));
    let grown = (smallest..=comfortable).rev().map(|size| (size, room.most_height));
    let attempt = |(size, height): (u8, f32)| set(&paragraphs, f32::from(size) / 2.0, room.width, height);
    usual.chain(grown).map(attempt).find(|block| !block.cut).unwrap_or_else(|| attempt((smallest, room.most_height)))
}

fn paragraphs(passage: &Passage, tags: &[String], fonts: &Fonts) -> Vec<Paragraph> {
    let mut all = vec![Paragraph { gap: PASSAGE_GAP, ..Paragraph::default() }];
    let label = printable(&passage.label).into_iter().map(|c| (c, Style::Label));
    all[0].extend(label, fonts);
    for (index, line) in passage.text.lines().map(printable).filter(|line| !line.is_empty()).enumerate() {
        if index > 0 {
            all.push(Paragraph::default());
        } else if !all[0].chars.is_empty() {
            all[0].extend([(' ', Style::Plain)], fonts);
            let space = all[0].widths.len() - 1;
            all[0].widths[space] = 2.0 * LABEL_PADDING + 0.35;
        }
        all[index].extend(line.iter().copied().zip(styles(&line, tags)), fonts);
    }
    all
}

impl Paragraph {
    fn extend(&mut self, chars: impl IntoIterator<Item = (char, Style)>, fonts: &Fonts) {
        for (c, style) in chars {
            // Half of a closing bracket is blank, which would leave a hole before another mark.
            let is_crowded =
                self.chars.last().is_some_and(|&last| "】）》”".contains(last)) && "，。、；：）】".contains(c);
            if let Some(width) = self.widths.last_mut().filter(|width| is_crowded && **width > 0.9) {
                *width /= 2.0;
            }
            self.chars.push(c);
            self.styles.push(style);
            self.widths.push(fonts.advance(c, style.role()));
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
        let mut gap = if block.lines.is_empty() { 0.0 } else { paragraph.gap };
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
            let stretches = |at: usize| paragraph.styles[at] != Style::Label && !paragraph.chars[at].is_ascii_graphic();
            let gaps = range.clone().rev().skip(1).filter(|&at| stretches(at)).count();
            let extra = if is_justified && gaps > 0 { (slack / gaps as f32).clamp(0.0, 0.25) } else { 0.0 };
            let mut x = 0.0;
            let place = |at: usize| {
                let (c, style, width) = (paragraph.chars[at], paragraph.styles[at], paragraph.widths[at] * size);
                let glyph = Glyph { c, style, x, width };
                x += width + if stretches(at) { extra * size } else { 0.0 };
                glyph
            };
            block.lines.push(Line { middle: bottom - LEADING * size / 2.0, glyphs: range.map(place).collect() });
            block.height = bottom;
        }
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Room = Room { width: 520.0, usual_height: 250.0, most_height: 600.0 };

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
        let [short, longer, long, longest] = [2, 24, 50, 110].map(|count| fitted(&"你摸一张牌，".repeat(count)));
        assert_eq!(short.size, 26.0);
        assert!(longer.size < 26.0 && longer.height <= ROOM.usual_height);
        assert!(long.size == 21.0 && long.height > ROOM.usual_height);
        assert!(longest.size < 21.0 && !longest.cut);
    }

    #[test]
    fn text_stays_in_its_box_and_is_whole_unless_it_says_so() {
        for count in (1..200).step_by(7) {
            let text = "使用【杀】+1，".repeat(count);
            let block = fitted(&text);
            let mut glyphs = block.lines.iter().flat_map(|line| &line.glyphs);
            assert!(block.height <= ROOM.most_height && glyphs.all(|glyph| glyph.x + glyph.width <= ROOM.width + 0.1));
            let shown = in_style(&block, Style::Plain);
            assert!(if block.cut { shown.ends_with('…') } else { shown.trim() == text }, "{count}");
        }
        assert!(fitted(&"牌".repeat(2000)).cut);
    }

    #[test]
    fn a_tag_is_bold_only_where_it_is_declared() {
        let block = fitted("主公技，锁定技，其非锁定技失效。你失去技能，锁定技，除外（锁定技、主公技）。");
        assert_eq!(in_style(&block, Style::Tag), "主公技锁定技");
        assert_eq!(in_style(&block, Style::Label), "夜读");
    }

    #[test]
    fn a_line_break_of_the_author_is_kept() {
        assert_eq!(fitted("阳：摸牌。\n\n  阴：弃牌。").lines.len(), 2);
    }
}
