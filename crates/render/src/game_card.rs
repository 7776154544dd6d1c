//! What a game card has in place of a general's marks: its suit, rank, name, class and range.

use sgs_card_data::{GameCard, Suit};

use crate::canvas::{Align, Canvas, Pen, put};
use crate::face::Area;
use crate::fonts::Role;
use crate::palette::{INK, NIGHT, PALE_GOLD, PAPER, Palette, RED};

pub const WINDOW: Area = Area { x: 24.0, y: 160.0, width: 582.0, height: 676.0 };

/// The paper that the name is written on.
pub fn scroll(canvas: &mut Canvas) {
    let edge = "M24 172H236C270 172 296 176 315 190C334 176 360 172 394 172H606";
    canvas.gradient(
        "scroll",
        [0.0, 0.0, 0.0, 1.0],
        &[(0.0, "#e6d3a6", 1.0), (0.45, PAPER, 1.0), (1.0, "#ecdcb6", 1.0)],
    );
    put!(canvas, r#"<path d="{edge}" fill="none" stroke="{NIGHT}" stroke-opacity=".3" stroke-width="14"/>"#);
    put!(canvas, r#"<path d="{edge}V24H24Z" fill="url(#scroll)" stroke="url(#gold)" stroke-width="4"/>"#);
}

pub fn heading(canvas: &mut Canvas, name: &str, card: &GameCard, panel_top: f32, palette: Palette) {
    if let Some(suit) = card.suit {
        let colour = if matches!(suit, Suit::Heart | Suit::Diamond) { RED } else { INK };
        let middle = if card.rank.is_empty() { 98 } else { 128 };
        canvas.label(&card.rank, [78.0, 66.0], Align::Centre, 74.0, Pen::new(Role::Bold, 60.0, colour).outlined(PAPER));
        let paint = format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width="4" paint-order="stroke""#);
        put!(canvas, r#"<path transform="translate(78 {middle}) scale(1.2)" d="{}" {paint}/>"#, outline(suit));
    }
    let is_long = canvas.width_of(name, Role::Name) > 3.5 && card.suit.is_some();
    let (x, room) = if is_long { (356.0, 450.0) } else { (315.0, 390.0) };
    canvas.label(name, [x, 100.0], Align::Centre, room, Pen::new(Role::Name, 112.0, INK).outlined(PAPER));

    let (middle, pen) = (panel_top - 6.0, Pen::new(Role::Bold, 23.0, PAPER));
    let half = ((canvas.width_of(&card.caption, Role::Bold) * pen.size).min(250.0) / 2.0 + 14.0).round();
    let plate = format!("M{} {}h{}l16 19-16 19h-{2}l-16-19z", 315.0 - half, middle - 19.0, 2.0 * half);
    let enamel = format!(r#"fill="{}" stroke="url(#gold)" stroke-width="3""#, palette.shade(0.22));
    put!(canvas, r#"<path d="{plate}" {enamel}/>"#);
    canvas.label(&card.caption, [315.0, middle], Align::Centre, 250.0, pen);
    if let Some(range) = card.range {
        let middle = panel_top - 40.0;
        put!(canvas, r#"<circle cx="546" cy="{middle}" r="49" {enamel}/>"#);
        canvas.label("攻击范围", [546.0, middle - 20.0], Align::Centre, 70.0, Pen::new(Role::Text, 17.0, PALE_GOLD));
        canvas.label(&range.to_string(), [546.0, middle + 15.0], Align::Centre, 66.0, Pen { size: 48.0, ..pen });
    }
}

/// Drawn, because fonts lack the suits or show them as emoji.
fn outline(suit: Suit) -> &'static str {
    match suit {
        Suit::Spade => "M0-23C6-12 21-6 21 6C21 17 7 19 2 10Q3 19 9 23H-9Q-3 19-2 10C-7 19-21 17-21 6C-21-6-6-12 0-23Z",
        Suit::Heart => "M0 22C-6 11-22 3-22-9C-22-23-4-25 0-11C4-25 22-23 22-9C22 3 6 11 0 22Z",
        Suit::Club => "M-6-3A11 11 0 1 1 6-3A10.5 10.5 0 1 1 2 10Q3 19 9 23H-9Q-3 19-2 10A10.5 10.5 0 1 1-6-3Z",
        Suit::Diamond => "M0-23Q8-10 19 0Q8 10 0 23Q-8 10-19 0Q-8-10 0-23Z",
    }
}
