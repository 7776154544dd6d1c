//! The rules text, on thin paper over the lower art. Each skill's name is on a tab beside it.

use sgs_card_data::{Card, Kind};

use crate::canvas::{Align, Canvas, Pen, put};
use crate::fitting::{self, Block, Room, Style, TAB_HEIGHT};
use crate::fonts::Role;
use crate::frame;
use crate::palette::{INK, NIGHT, PAPER, Palette};

const BOTTOM: f32 = 834.0;
const RIGHT: f32 = 592.0;
const MARGIN: f32 = 18.0;
const LEAST_HEIGHT: f32 = 120.0;
const TAB_LEFT: f32 = 16.0;

pub struct Panel {
    pub top: f32,
    /// Where the text starts.
    left: f32,
    block: Block,
}

impl Panel {
    pub fn of(canvas: &Canvas, card: &Card) -> Self {
        let (left, right) = match card.kind {
            Kind::General(_) => {
                let widest = card.passages.iter().map(|passage| canvas.width_of(&passage.label, Role::Name));
                ((widest.fold(0.0, f32::max) * 22.0 + 58.0).clamp(130.0, 200.0).round(), RIGHT)
            }
            Kind::Game(_) => (46.0, 584.0),
        };
        let room = Room { width: right - left, heights: [230.0, 340.0, 470.0] };
        let block = fitting::fit(&card.passages, &card.tags, &room, canvas.fonts);
        let is_bare = block.lines.is_empty() && matches!(card.kind, Kind::General(_));
        let height = if is_bare { 0.0 } else { (block.height + 2.0 * MARGIN).max(LEAST_HEIGHT) };
        Self { top: (BOTTOM - height).round(), left, block }
    }

    pub fn draw(&self, canvas: &mut Canvas, card: &Card, palettes: &[Palette]) {
        let Self { top, left, block } = self;
        if block.lines.is_empty() {
            return;
        }
        let (height, size, tint) = (BOTTOM - top, block.size, palettes[0].muted().shade(0.92));
        canvas.gradient("paper", [0.0, 0.0, 0.0, 1.0], &[(0.0, PAPER, 0.88), (1.0, &tint, 0.94)]);
        put!(canvas, r#"<rect class="panel" x="26" y="{top}" width="578" height="{height}" fill="url(#paper)"/>"#);
        put!(canvas, r#"<rect x="26" y="{}" width="578" height="6" fill="{NIGHT}" fill-opacity=".55"/>"#, top - 4.0);
        put!(canvas, r#"<rect x="25" y="{}" width="580" height="3" fill="url(#gold)"/>"#, top - 2.5);
        frame::banded(canvas, "tab", [0.0, 0.0, 1.0, 0.0], palettes, [0.2, 0.34]);
        if block.cut {
            canvas.cut_short();
        }
        let tag_colour = palettes[0].shade(0.22);
        for line in &block.lines {
            let middle = top + 2.0 + (height - block.height) / 2.0 + line.middle;
            if let Some(label) = line.opens.map(|index| &card.passages[index].label).filter(|label| !label.is_empty()) {
                self.tab(canvas, label, middle);
            }
            for run in line.glyphs.chunk_by(|a, b| a.style == b.style) {
                let (style, chars) = (run[0].style, run.iter().map(|glyph| glyph.c).collect::<Vec<_>>());
                let glyphs: Vec<_> = run.iter().map(|glyph| (glyph.c, [left + glyph.x, middle])).collect();
                let typeface = canvas.typeface(style.role(), &chars);
                let pen = Pen::new(style.role(), size, if style == Style::Tag { &tag_colour } else { INK });
                canvas.glyphs(&glyphs, &typeface, pen);
            }
        }
    }

    /// It points at the first line of its text.
    fn tab(&self, canvas: &mut Canvas, label: &str, middle: f32) {
        let (half, point) = (TAB_HEIGHT * self.block.size / 2.0, self.left - 9.0);
        let (top, bottom, shoulder) = (middle - half, middle + half, point - 14.0);
        let outline = format!(
            "M{TAB_LEFT} {top:.1}H{shoulder}L{point} {middle:.1}L{shoulder} {bottom:.1}H{TAB_LEFT}l6-{half:.1}z"
        );
        put!(canvas, r#"<path d="{outline}" transform="translate(1.5 2.5)" fill="{NIGHT}" fill-opacity=".35"/>"#);
        put!(canvas, r#"<path class="tab" d="{outline}" fill="url(#tab)" stroke="url(#gold)" stroke-width="2"/>"#);
        let (from, to) = (TAB_LEFT + 10.0, shoulder + 2.0);
        let pen = Pen::new(Role::Name, 1.26 * self.block.size, "#fff");
        canvas.label(label, [(from + to) / 2.0, middle], Align::Centre, to - from, pen);
    }
}
