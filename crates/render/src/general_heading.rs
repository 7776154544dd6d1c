//! The band at the top of a general: its kingdoms, name, title, HP and armour.

use crate::canvas::{Align, Canvas, Pen, put};
use crate::card::General;
use crate::fonts::Role;
use crate::palette::{GOLD, INK, PAPER, Palette};

/// More HP than this is written as a number.
const MAX_PIPS: u32 = 6;
const RIGHT: f32 = 592.0;

pub fn draw(canvas: &mut Canvas, name: &str, general: &General, palette: Palette) {
    let last = general.kingdoms.last().map_or(palette, |kingdom| Palette::of_kingdom(kingdom));
    let (light, dark) = (palette.shade(0.36), last.shade(0.21));
    put!(
        canvas,
        r#"<linearGradient id="band"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></linearGradient>"#
    );
    put!(canvas, r#"<rect x="24" y="24" width="582" height="122" fill="url(#band)"/>"#);
    seal(canvas, &general.kingdoms);

    let row = if general.lord { 108.0 } else { 85.0 };
    let left = health(canvas, general, row, palette);
    let left = if general.armour > 0 { shield(canvas, general.armour, [left, row]) } else { left };
    if general.lord {
        put!(canvas, r#"<path class="lord" d="M500 70l-4-24 11 9 8-15 8 15 11-9-4 24z" fill="{GOLD}"/>"#);
        canvas.label("主公", [590.0, 57.0], Align::Right, 50.0, pen(25.0, GOLD));
    }
    let room = if general.lord { left.min(494.0) } else { left } - 162.0;
    let middle = if general.title.is_empty() { 84.0 } else { 69.0 };
    canvas.label(name, [150.0, middle], Align::Left, room, pen(62.0, PAPER));
    canvas.label(&general.title, [152.0, 121.0], Align::Left, room, pen(24.0, "#f0d898"));
}

fn pen(size: f32, colour: &str) -> Pen<'_> {
    Pen { role: Role::Name, size, colour }
}

/// Several kingdoms stand round it, each in its own colour.
fn seal(canvas: &mut Canvas, kingdoms: &[String]) {
    put!(canvas, r#"<circle cx="87" cy="85" r="47" fill="none" stroke="{GOLD}" stroke-width="2"/>"#);
    put!(canvas, r#"<circle cx="87" cy="85" r="42" fill="{PAPER}"/>"#);
    let (reach, size, room, lightness) = match kingdoms.len() {
        1 => (0.0, 56.0, 72.0, 0.21),
        2 => (20.0, 33.0, 36.0, 0.33),
        count => (23.0, 100.0 / count.max(4) as f32, 28.0, 0.33),
    };
    for (index, kingdom) in kingdoms.iter().enumerate() {
        let angle = std::f32::consts::TAU * (0.625 + index as f32 / kingdoms.len() as f32);
        let place = [(87.0 + reach * angle.cos()).round(), (84.0 + reach * angle.sin()).round()];
        canvas.label(kingdom, place, Align::Centre, room, pen(size, &Palette::of_kingdom(kingdom).shade(lightness)));
    }
}

/// HP that it starts without is hollow. Gives the left edge.
fn health(canvas: &mut Canvas, general: &General, row: f32, palette: Palette) -> f32 {
    let General { hp, starting_hp, .. } = *general;
    let number = if starting_hp < hp { format!("×{starting_hp}/{hp}") } else { format!("×{hp}") };
    let (pips, digits) = if hp > MAX_PIPS { (1, 8.0 + 22.0 * number.chars().count() as f32) } else { (hp, 0.0) };
    let left = RIGHT - digits - 33.0 * pips as f32;
    for pip in 0..pips {
        let (drop, glint) = ("c4 10 14 17 14 27a14 14 0 0 1-28 0c0-10 10-17 14-27z", "m-8 27a8 8 0 0 0 7 8");
        let (start, fill) = (format!("M{} {}", left + 16.0 + 33.0 * pip as f32, row - 21.0), palette.shade(0.58));
        if pip >= starting_hp {
            put!(canvas, r#"<path class="lost" d="{start}{drop}" fill="none" stroke="{PAPER}" stroke-width="2.5"/>"#);
            continue;
        }
        put!(canvas, r#"<path class="hp" d="{start}{drop}" fill="{fill}" stroke="{PAPER}" stroke-width="2.5"/>"#);
        put!(
            canvas,
            r#"<path d="{start}{glint}" fill="none" stroke="{PAPER}" stroke-width="2" stroke-linecap="round"/>"#
        );
    }
    if hp > MAX_PIPS {
        let pen = Pen { role: Role::Bold, ..pen(36.0, PAPER) };
        canvas.label(&number, [RIGHT, row + 2.0], Align::Right, digits - 2.0, pen);
    }
    left
}

/// Drawn to the left of a point. Gives its own left edge.
fn shield(canvas: &mut Canvas, armour: u32, [right, row]: [f32; 2]) -> f32 {
    let (x, top, outline) = (right - 22.0, row - 21.0, "l17 6v15c0 11-9 17-17 21c-8-4-17-10-17-21v-15z");
    put!(canvas, r#"<path class="armour" d="M{x} {top}{outline}" fill="{PAPER}" stroke="{GOLD}" stroke-width="2.5"/>"#);
    canvas.label(&armour.to_string(), [x, row - 1.0], Align::Centre, 28.0, Pen { role: Role::Bold, ..pen(25.0, INK) });
    right - 42.0
}
