//! The paper panel that holds the rules text.

use crate::canvas::{Canvas, Pen, put};
use crate::card::Card;
use crate::fitting::{self, Block, LABEL_PADDING, Room, Style};
use crate::fonts::Fonts;
use crate::frame::WINDOW;
use crate::palette::{GOLD, INK, PAPER, Palette};

const BOTTOM: f32 = 826.0;
const MARGIN: [f32; 2] = [25.0, 17.0];

pub struct Panel {
    pub top: f32,
    block: Block,
}

impl Panel {
    pub fn of(card: &Card, fonts: &Fonts) -> Self {
        let most_height = BOTTOM - WINDOW.y - 2.0 * MARGIN[1];
        let room = Room { width: WINDOW.width - 2.0 * MARGIN[0], usual_height: 250.0, most_height };
        let block = fitting::fit(&card.passages, &card.tags, &room, fonts);
        let top = (BOTTOM - block.height - 2.0 * MARGIN[1]).min(WINDOW.y + WINDOW.height);
        Self { top: top.round(), block }
    }

    pub fn draw(&self, canvas: &mut Canvas, palette: Palette) {
        let (Self { top, block }, x, width) = (self, WINDOW.x, WINDOW.width);
        let (height, size, accent) = (BOTTOM - top, block.size, palette.shade(0.3));
        put!(canvas, r#"<rect x="{x}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>"#);
        put!(canvas, r#"<path d="M{x} {top}h{width}" stroke="{GOLD}" stroke-width="4"/>"#);
        canvas.drawing.cut |= block.cut;
        for line in &block.lines {
            let middle = top + (height - block.height) / 2.0 + line.middle;
            for run in line.glyphs.chunk_by(|a, b| a.style == b.style) {
                let (first, last, mut left) = (run[0], run[run.len() - 1], x + MARGIN[0]);
                if first.style == Style::Label {
                    let (y, length) = (middle - 0.61 * size, last.x + last.width + 2.0 * LABEL_PADDING * size);
                    let (x, depth) = (left - 3.0, 1.22 * size);
                    put!(
                        canvas,
                        r#"<rect x="{x}" y="{y:.1}" width="{length:.1}" height="{depth:.1}" rx="4" fill="{accent}"/>"#
                    );
                    left = x + LABEL_PADDING * size;
                }
                let colour = match first.style {
                    Style::Plain | Style::Tag => INK,
                    Style::Label => PAPER,
                };
                let glyphs: Vec<_> = run.iter().map(|glyph| (glyph.c, left + glyph.x)).collect();
                canvas.glyphs(&glyphs, middle, Pen { role: first.style.role(), size, colour });
            }
        }
    }
}
