//! The marks in a general's upper corners: its kingdoms on a medallion, and the lord's seal.

use std::f32::consts::TAU;

use crate::canvas::{Align, Canvas, Pen, put};
use crate::fonts::Role;
use crate::frame::{self, PENNANT_MIDDLE};
use crate::palette::{NIGHT, PALE_GOLD, PAPER, Palette, RED};

pub fn kingdoms(canvas: &mut Canvas, kingdoms: &[String], palettes: &[Palette], is_divine: bool) {
    put!(canvas, r#"<g class="emblem" transform="translate({PENNANT_MIDDLE} 78)">"#);
    put!(canvas, r#"<circle cx="2" cy="4" r="66" fill="{NIGHT}" fill-opacity=".35"/>"#);
    let rim = if is_divine { rays() } else { petals() };
    put!(canvas, r#"<path d="{rim}" fill="url(#gold)" stroke="{NIGHT}" stroke-width="2" stroke-linejoin="round"/>"#);
    frame::banded(
        canvas,
        "enamel",
        [0.15, 0.15, 0.85, 0.85],
        palettes,
        if is_divine { [0.2, 0.07] } else { [0.46, 0.2] },
    );
    put!(canvas, r#"<circle r="55" fill="url(#enamel)" stroke="{NIGHT}" stroke-width="2"/>"#);
    put!(canvas, r#"<circle r="50.5" fill="none" stroke="{PALE_GOLD}" stroke-opacity=".7" stroke-width="1.2"/>"#);
    let (reach, size, room) = match kingdoms.len() {
        1 => (0.0, 88.0, 92.0),
        2 => (26.0, 54.0, 56.0),
        count => (29.0, 150.0 / count.max(4) as f32, 40.0),
    };
    for (index, (kingdom, palette)) in kingdoms.iter().zip(palettes).enumerate() {
        let angle = TAU * (0.625 + index as f32 / kingdoms.len() as f32);
        let (place, dark) = ([(reach * angle.cos()).round(), (reach * angle.sin()).round()], palette.shade(0.1));
        let pen = Pen::new(Role::Name, size, if is_divine { PALE_GOLD } else { PAPER }).outlined(&dark);
        canvas.label(kingdom, place, Align::Centre, room, pen);
    }
    put!(canvas, "</g>");
}

fn around(step: u32, steps: u32, radius: f32) -> String {
    let angle = TAU * step as f32 / steps as f32;
    format!("{:.1} {:.1}", radius * angle.sin(), -radius * angle.cos())
}

/// The lobed rim of a bronze mirror.
fn petals() -> String {
    let petal = |step: u32| {
        let [rise, tip, fall, end] =
            [(1, 68.0), (2, 68.0), (3, 68.0), (4, 60.0)].map(|(part, radius)| around(4 * step + part + 2, 32, radius));
        format!("Q{rise} {tip}Q{fall} {end}")
    };
    format!("M{}{}Z", around(2, 32, 60.0), (0..8).map(petal).collect::<String>())
}

fn rays() -> String {
    let point = |step: u32| around(step, 48, [76.0, 59.0, 68.0, 59.0][step as usize % 4]);
    format!("M{}Z", (0..48).map(point).collect::<Vec<_>>().join("L"))
}

pub fn lord(canvas: &mut Canvas) {
    put!(canvas, r#"<g class="lord" transform="translate(562 92)">"#);
    let crown = "M-21-24l-5-22 14 10 12-17 12 17 14-10-5 22z";
    put!(canvas, r#"<path d="{crown}" fill="url(#gold)" stroke="{NIGHT}" stroke-width="2" stroke-linejoin="round"/>"#);
    put!(
        canvas,
        r#"<rect x="-26" y="-24" width="52" height="52" rx="7" fill="{RED}" stroke="{NIGHT}" stroke-width="6"/>"#
    );
    put!(
        canvas,
        r#"<rect x="-26" y="-24" width="52" height="52" rx="7" fill="none" stroke="url(#gold)" stroke-width="3"/>"#
    );
    canvas.label("主", [0.0, 2.0], Align::Centre, 46.0, Pen::new(Role::Name, 44.0, PAPER));
    put!(canvas, "</g>");
}
