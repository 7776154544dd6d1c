//! An A4 page of cards. They touch, so that one cut serves two, and the crop marks are in the margins.

use sgs_card_data::CARDS_PER_SHEET;

use crate::canvas::{Align, Canvas, Drawing, Pen, put};
use crate::face::CARD;
use crate::fonts::{Fonts, Role};

const A4: [f32; 2] = [2100.0, 2970.0];
const ACROSS: usize = CARDS_PER_SHEET.isqrt();

/// Takes the first [`CARDS_PER_SHEET`] cards.
pub fn sheet(cards: &[&Drawing], caption: &str, fonts: &Fonts) -> Drawing {
    let cards = &cards[..cards.len().min(CARDS_PER_SHEET)];
    let edge = |axis: usize, index: usize| (A4[axis] - ACROSS as f32 * CARD[axis]) / 2.0 + index as f32 * CARD[axis];
    let mut canvas = Canvas::new(A4, caption, fonts);
    put!(canvas, r##"<rect width="{}" height="{}" fill="#fff"/>"##, A4[0], A4[1]);
    for (index, card) in cards.iter().enumerate() {
        // Ids must differ from card to card. An author's quotation marks are escaped, so no text can match.
        let body = card.body.replace(" id=\"", &format!(" id=\"c{index}-"));
        let body = body.replace("\"url(#", &format!("\"url(#c{index}-"));
        let (x, y) = (edge(0, index % ACROSS), edge(1, index / ACROSS));
        put!(canvas, "<g class=\"card\" transform=\"translate({x} {y})\">\n{body}</g>");
    }
    let rows = cards.len().div_ceil(ACROSS);
    let (top, bottom, left, right) =
        (edge(1, 0) - 15.0, edge(1, rows) + 15.0, edge(0, 0) - 15.0, edge(0, ACROSS) + 15.0);
    let upright = (0..=ACROSS).map(|column| edge(0, column)).map(|x| format!("M{x} {top}v-50M{x} {bottom}v50"));
    let level = (0..=rows).map(|row| edge(1, row)).map(|y| format!("M{left} {y}h-50M{right} {y}h50"));
    let marks: String = upright.chain(level).collect();
    put!(canvas, r##"<path class="crop" d="{marks}" stroke="#000" stroke-width="1.5"/>"##);
    let pen = Pen::new(Role::Text, 24.0, "#555");
    canvas.label(caption, [A4[0] / 2.0, top - 35.0], Align::Centre, CARD[0] - 40.0, pen);
    canvas.drawing
}
