//! The row at the top of a general: its HP as 勾玉, or on the 国战 face as 阴阳鱼, and its armour.

use sgs_card_data::General;

use crate::canvas::{Align, Canvas, Pen, put};
use crate::fonts::Role;
use crate::palette::{INK, NIGHT, PAPER, Palette};

/// More HP than this is written as a number.
const MAX_PIPS: u32 = 8;
const LEFT: f32 = 150.0;
const ROW: f32 = 60.0;
const JADE: &str =
    "M-1-22C11-23 20-13 20 0C20 14 9 24-6 24C-12 24-17 22-19 19C-10 19-3 16-2 9C-11 9-17 2-17-7C-17-15-10-21-1-22Z";
/// Half of a disc. Turned round, it is the other half.
const FISH: &str = "M0-24A24 24 0 0 1 0 24A12 12 0 0 1 0 0A12 12 0 0 0 0-24Z";

pub fn draw(canvas: &mut Canvas, general: &General, palettes: &[Palette]) {
    let [first, last] = [palettes[0], palettes[palettes.len() - 1]].map(Palette::vivid);
    let [light, middle, dark] = [first.shade(0.82), first.shade(0.54), last.shade(0.36)];
    let change = last.shade(0.54);
    let stops = [(0.0, &*light, 1.0), (0.45, &*middle, 1.0), (0.55, &*change, 1.0), (1.0, &*dark, 1.0)];
    canvas.gradient("jade", [0.2, 0.0, 0.8, 1.0], &stops);

    let General { hp, starting_hp, paired, .. } = *general;
    let mut right = match (hp > MAX_PIPS, paired) {
        (false, false) => jades(canvas, starting_hp, hp),
        (false, true) => fishes(canvas, starting_hp, hp),
        (true, false) => jades(canvas, 1, 1),
        (true, true) => fishes(canvas, 2, 2),
    };
    if hp > MAX_PIPS {
        let [start, most] = [starting_hp, hp].map(|count| count as f32 / if paired { 2.0 } else { 1.0 });
        let number = if starting_hp < hp { format!("×{start}/{most}") } else { format!("×{most}") };
        let pen = Pen::new(Role::Bold, 40.0, PAPER).outlined(NIGHT);
        right += 8.0 + canvas.label(&number, [right + 2.0, ROW], Align::Left, 240.0, pen);
    }
    if general.armour > 0 {
        shield(canvas, general.armour, right + 25.0);
    }
}

/// HP that it starts without is hollow. Gives the right edge.
fn jades(canvas: &mut Canvas, full: u32, all: u32) -> f32 {
    let step = if all > 6 { 41.0 } else { 47.0 };
    for index in 0..all {
        put!(canvas, r#"<g transform="translate({} {ROW}) rotate(-14)">"#, LEFT + 23.0 + step * index as f32);
        piece(canvas, JADE, (index < full).then_some("url(#jade)"));
        if index < full {
            put!(
                canvas,
                r#"<circle cx="-3" cy="-7" r="4" fill="{NIGHT}" fill-opacity=".8" stroke="{PAPER}" stroke-width="1.2"/>"#
            );
            let glint = "M5-16C12-13 15-6 15 1";
            put!(
                canvas,
                r##"<path d="{glint}" fill="none" stroke="#fff" stroke-opacity=".75" stroke-width="2.2" stroke-linecap="round"/>"##
            );
        }
        put!(canvas, "</g>");
    }
    LEFT + step * all as f32
}

/// Two to a disc. Gives the right edge.
fn fishes(canvas: &mut Canvas, full: u32, all: u32) -> f32 {
    for index in 0..all {
        let (x, is_second) = (LEFT + 28.0 + 58.0 * (index / 2) as f32, index % 2 == 1);
        put!(
            canvas,
            r#"<g class="fish" transform="translate({x} {ROW}) rotate({})">"#,
            if is_second { 0 } else { 180 }
        );
        let (body, eye) = if is_second { (PAPER, NIGHT) } else { ("url(#jade)", PAPER) };
        piece(canvas, FISH, (index < full).then_some(body));
        if index < full {
            put!(canvas, r#"<circle cy="12" r="3.8" fill="{eye}"/>"#);
        }
        put!(canvas, "</g>");
    }
    LEFT + 58.0 * all.div_ceil(2) as f32
}

/// Edged both dark and light, to stand out from any art.
fn piece(canvas: &mut Canvas, shape: &str, fill: Option<&str>) {
    let (class, fill) = fill.map_or(("lost", "none"), |fill| ("hp", fill));
    put!(canvas, r#"<path d="{shape}" fill="none" stroke="{NIGHT}" stroke-width="6" stroke-linejoin="round"/>"#);
    let paint = format!(r#"fill="{fill}" stroke="{PAPER}" stroke-width="2" stroke-linejoin="round""#);
    put!(canvas, r#"<path class="{class}" d="{shape}" {paint}/>"#);
}

fn shield(canvas: &mut Canvas, armour: u32, x: f32) {
    let outline = format!("M{x} {}q9 7 20 7v17c0 13-10 21-20 26c-10-5-20-13-20-26v-17q11 0 20-7z", ROW - 25.0);
    canvas.gradient("steel", [0.0, 0.0, 1.0, 1.0], &[(0.0, "#fff", 1.0), (0.5, "#d5dbe0", 1.0), (1.0, "#87939f", 1.0)]);
    put!(canvas, r#"<path d="{outline}" fill="none" stroke="{NIGHT}" stroke-width="7" stroke-linejoin="round"/>"#);
    put!(canvas, r#"<path class="armour" d="{outline}" fill="url(#steel)" stroke="url(#gold)" stroke-width="3"/>"#);
    canvas.label(&armour.to_string(), [x, ROW - 1.0], Align::Centre, 32.0, Pen::new(Role::Bold, 29.0, INK));
}
