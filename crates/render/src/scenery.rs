//! What fills the window of a card that has no art. It depends only on the card's name and colour.

use sgs_card_data::Dice;

use crate::canvas::{Align, Canvas, Pen, printable, put};
use crate::face::{Area, CARD};
use crate::fonts::Role;
use crate::palette::{GOLD, PAPER, Palette};

const DOUBLE_SURNAMES: [&str; 13] =
    ["諸葛", "司馬", "公孫", "诸葛", "司马", "夏侯", "太史", "公孙", "皇甫", "淳于", "毌丘", "欧阳", "上官"];

/// Mountains in mist.
pub fn landscape(canvas: &mut Canvas, name: &str, area: Area, palette: Palette) {
    let (Area { x, y, width, height }, mut dice) = (area, Dice::from(name));
    let haze = palette.muted();
    fade(canvas, "sky", &haze.shade(0.56), "#f8e6c0");
    put!(canvas, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="url(#sky)"/>"#);
    let (sun_x, sun_y) = (x + dice.between(330.0, 400.0).round(), (y + height * dice.between(0.3, 0.36)).round());
    for (radius, opacity) in [(0.31, 0.1), (0.255, 0.18), (0.21, 0.9)] {
        let radius = radius * height;
        put!(
            canvas,
            r##"<circle cx="{sun_x}" cy="{sun_y}" r="{radius:.0}" fill="#fff8e4" fill-opacity="{opacity}"/>"##
        );
    }
    for bird in 0..3 {
        let x = sun_x - 170.0 + 38.0 * bird as f32 + dice.between(-8.0, 8.0);
        let (y, ink) = (y + height * dice.between(0.2, 0.32), palette.shade(0.25));
        put!(canvas, r#"<path d="M{x:.0} {y:.0}q8-5 13 3q5-9 14-7q-9 1-14 11q-5-8-13-7z" fill="{ink}"/>"#);
    }
    let ranges =
        [(0.62, 0.30, 0.64, 0.88), (0.74, 0.28, 0.5, 0.82), (0.88, 0.24, 0.34, 0.66), (0.96, 0.15, 0.17, 0.24)];
    for (index, (foot, rise, peak, mist)) in ranges.into_iter().enumerate() {
        fade(canvas, &format!("range{index}"), &haze.shade(peak), &haze.shade(mist));
        let ridge = ridge(&mut dice, area, y + foot * height, rise * height.max(260.0));
        put!(canvas, r#"<path d="{ridge}" fill="url(#range{index})"/>"#);
    }
}

fn fade(canvas: &mut Canvas, id: &str, top: &str, bottom: &str) {
    canvas.gradient(id, [0.0, 0.0, 0.0, 1.0], &[(0.0, top, 1.0), (0.7, bottom, 1.0)]);
}

/// A few tall peaks, roughened by halving each slope again and again.
fn ridge(dice: &mut Dice, area: Area, foot: f32, rise: f32) -> String {
    let phase = dice.between(0.0, 2.0) as usize;
    let peak =
        |at: usize| if (at + phase).is_multiple_of(2) { dice.between(0.55, 1.0) } else { dice.between(0.0, 0.4) };
    let mut heights: Vec<f32> = (0..7).map(peak).collect();
    for roughness in [0.2, 0.1, 0.045, 0.02] {
        let halve = |pair: &[f32]| [pair[0], (pair[0] + pair[1]) / 2.0 + dice.between(-roughness, roughness)];
        heights = heights.windows(2).flat_map(halve).chain(heights.last().copied()).collect();
    }
    let (left, step) = (area.x - dice.between(0.0, 120.0), (area.width + 120.0) / (heights.len() - 1) as f32);
    let point = |(at, height): (usize, &f32)| format!("L{:.1} {:.1}", left + step * at as f32, foot - rise * height);
    let bottom = CARD[1];
    format!("M{left:.1} {bottom}{}V{bottom}Z", heights.iter().enumerate().map(point).collect::<String>())
}

/// A war banner with the general's surname.
pub fn banner(canvas: &mut Canvas, name: &str, area: Area, palette: Palette) {
    let (scale, cloth, dark) = (area.height / 640.0, palette.shade(0.3), palette.shade(0.12));
    put!(canvas, r#"<g transform="translate({} {}) scale({scale:.3})">"#, area.x + 440.0, area.y + 0.19 * area.height);
    put!(canvas, r#"<path d="M-4 70h8V1400h-8zM-92 88H92v8H-92z" fill="{dark}"/>"#);
    put!(canvas, r#"<path d="M0 24l10 34-10 16-10-16z" fill="{GOLD}" stroke="{dark}" stroke-width="2"/>"#);
    for side in [-88, 88] {
        let streamer = "c-6 60 14 100 10 150s14 70 26 96c-22-20-36-50-33-96s-14-90-9-150z";
        put!(canvas, r#"<path d="M{} 96{streamer}" fill="{cloth}"/>"#, side + 3);
    }
    let outer = "M-76 96H76C72 190 84 270 94 384L14 346L-58 392C-68 280-80 190-76 96Z";
    let inner = "M-65 108H65C62 190 72 270 81 366L13 333L-49 372C-58 280-68 190-65 108Z";
    put!(canvas, r#"<path d="{outer}" fill="{cloth}" stroke="{dark}" stroke-width="2"/>"#);
    put!(canvas, r#"<path d="{inner}" fill="none" stroke="{GOLD}" stroke-width="2.5"/>"#);
    let surname = surname(name);
    let size = if surname.len() == 1 { 106.0 } else { 88.0 };
    for (index, c) in surname.iter().enumerate() {
        let middle = 218.0 + (index as f32 - (surname.len() - 1) as f32 / 2.0) * 96.0;
        let pen = Pen::new(Role::Name, size, PAPER);
        canvas.label(&c.to_string(), [(middle - 170.0) * 0.06, middle], Align::Centre, size, pen);
    }
    put!(canvas, "</g>");
}

/// Passes over a prefix such as SP or 界.
fn surname(name: &str) -> Vec<char> {
    let chinese = name.trim_start_matches(|c: char| c.is_ascii() || !c.is_alphabetic());
    let chinese = chinese.strip_prefix('界').filter(|rest| rest.chars().count() > 1).unwrap_or(chinese);
    let length = if DOUBLE_SURNAMES.iter().any(|surname| chinese.starts_with(surname)) { 2 } else { 1 };
    printable(if chinese.is_empty() { name } else { chinese }).into_iter().take(length).collect()
}

/// A bronze mirror over waves, with the card's name cast in it. The waves go on to the foot of the card.
pub fn medallion(canvas: &mut Canvas, name: &str, area: Area, palette: Palette) {
    let Area { x, y, width, height } = area;
    let [line, ground, rim, face] = [0.42, 0.34, 0.2, 0.14].map(|lightness| palette.shade(lightness));
    put!(canvas, r#"<rect x="{x}" y="{y}" width="{width}" height="{}" fill="{ground}"/>"#, CARD[1] - y);
    let mut waves = String::new();
    for row in 0..=((CARD[1] - y) / 36.0) as u32 + 1 {
        for column in 0..10 {
            let (x, y) = (x + 3.0 + 72.0 * column as f32 - 36.0 * (row % 2) as f32, y + 36.0 * row as f32);
            waves.extend([36.0, 25.0, 14.0].map(|r| format!("M{} {y}a{r} {r} 0 0 1 {} 0", x - r, 2.0 * r)));
        }
    }
    put!(canvas, r#"<path d="{waves}" fill="none" stroke="{line}" stroke-width="2"/>"#);
    if height < 120.0 {
        return;
    }
    put!(
        canvas,
        r#"<g transform="translate({} {}) scale({:.3})">"#,
        x + width / 2.0,
        y + height / 2.0,
        (height / 500.0).min(1.1)
    );
    put!(canvas, r#"<circle r="218" fill="{rim}" stroke="{GOLD}" stroke-width="4"/>"#);
    for step in 0..32 {
        let (turn, fret) = (step as f32 * 11.25, "M-16-184V-207H15V-190H-6V-199H6");
        put!(canvas, r#"<path transform="rotate({turn})" d="{fret}" fill="none" stroke="{GOLD}" stroke-width="2.5"/>"#);
    }
    put!(canvas, r#"<circle r="183" fill="{face}" stroke="{GOLD}" stroke-width="3"/>"#);
    put!(canvas, r#"<circle r="172" fill="{PAPER}"/>"#);
    let chars = printable(name);
    // A name that is not a few Chinese characters is already in the heading, so its initial will do.
    let chars = if chars.len() > 9 || chars.iter().any(char::is_ascii) { &chars[..1] } else { &chars[..] };
    let (across, size) = match chars.len() {
        0 | 1 => (1, 220.0),
        2 => (2, 140.0),
        3 => (3, 102.0),
        4 => (2, 114.0),
        5 | 6 => (3, 88.0),
        _ => (3, 76.0),
    };
    let rows = chars.len().div_ceil(across) as f32;
    for (row, chars) in chars.rchunks(across).rev().enumerate() {
        let middle = (row as f32 - (rows - 1.0) / 2.0) * size * 1.06;
        let pen = Pen::new(Role::Name, size, &rim);
        canvas.label(&String::from_iter(chars), [0.0, middle], Align::Centre, 320.0, pen);
    }
    put!(canvas, "</g>");
}
