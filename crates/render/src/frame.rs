//! The built-in frame: lacquer in the kingdom's colour, edged with gold, and wide enough to forgive a bad cut.

use std::fmt::Write;

use crate::canvas::{Canvas, put};
use crate::palette::{GOLD, NIGHT, PALE_GOLD, Palette};

/// The middle of the pennant that the name stands on.
pub const PENNANT_MIDDLE: f32 = 78.0;
/// The opening in the border, whose upper right corner is stepped.
const OPENING: &str = "M24 24H574V36H594V56H606V836H24Z";

/// `gold` is for anything on the card to use.
pub fn define_paints(canvas: &mut Canvas, palettes: &[Palette]) {
    let sheen = [(0.0, PALE_GOLD), (0.3, "#c4953f"), (0.52, "#f7e3a1"), (0.8, "#b3832f"), (1.0, "#ecd189")];
    canvas.gradient("gold", [0.0, 0.0, 1.0, 1.0], &sheen.map(|(at, colour)| (at, colour, 1.0)));
    banded(canvas, "lacquer", [0.0, 0.3, 1.0, 0.7], palettes, [0.36, 0.2]);
}

/// A band for each kingdom, each going from one lightness to another.
pub fn banded(canvas: &mut Canvas, id: &str, line: [f32; 4], palettes: &[Palette], lightness: [f32; 2]) {
    let ends = palettes.iter().enumerate().flat_map(|(index, palette)| {
        [0, 1].map(|end| ((index + end) as f32 / palettes.len() as f32, palette.shade(lightness[end])))
    });
    let ends: Vec<(f32, String)> = ends.collect();
    canvas.gradient(id, line, &ends.iter().map(|(at, colour)| (*at, colour.as_str(), 1.0)).collect::<Vec<_>>());
}

pub fn border(canvas: &mut Canvas, palettes: &[Palette]) {
    for (width, opacity) in [(22, 0.08), (14, 0.12), (8, 0.3)] {
        put!(
            canvas,
            r#"<path d="{OPENING}" fill="none" stroke="{NIGHT}" stroke-width="{width}" stroke-opacity="{opacity}"/>"#
        );
    }
    put!(canvas, r#"<path class="border" d="M0 0H630V880H0Z{OPENING}" fill="url(#lacquer)" fill-rule="evenodd"/>"#);
    let mut fret = String::new();
    for step in 0..27 {
        let _ = write!(fret, "M{} 19v-11h15v8h-8v-4m-7 7h20", 26 + 20 * step);
    }
    for step in 0..38 {
        let y = 70 + 20 * step;
        let _ = write!(fret, "M611 {y}h11v15h-8v-8h4m-7-7v20M19 {y}h-11v15h8v-8h-4m7-7v20");
    }
    put!(canvas, r#"<path d="{fret}" fill="none" stroke="{GOLD}" stroke-width="1.4" stroke-opacity=".5"/>"#);
    put!(canvas, r#"<path d="M0 836H630V880H0Z" fill="{}" fill-opacity=".6"/>"#, palettes[0].muted().shade(0.07));
    put!(canvas, r#"<path d="{OPENING}" fill="none" stroke="url(#gold)" stroke-width="3.5"/>"#);
    put!(canvas, r#"<path d="M605 8l17 17-17 17-17-17z" fill="none" stroke="{GOLD}" stroke-width="2"/>"#);
    put!(canvas, r#"<path d="M605 16l9 9-9 9-9-9z" fill="url(#gold)"/>"#);
}

/// It hangs from the top of the card, and its tails end at `foot`.
pub fn pennant(canvas: &mut Canvas, foot: f32, palettes: &[Palette], is_dark: bool) {
    let outline = |inset: f32| {
        let (left, right, foot) = (PENNANT_MIDDLE - 54.0 + inset, PENNANT_MIDDLE + 54.0 - inset, foot - 1.7 * inset);
        let (shoulder, bend) = (foot - 36.0 + 0.6 * inset, foot - 14.0);
        format!(
            "M{left} 24V{shoulder:.1}Q{} {bend:.1} {PENNANT_MIDDLE} {foot:.1}Q{} {bend:.1} {right} {shoulder:.1}V24",
            PENNANT_MIDDLE - 16.0,
            PENNANT_MIDDLE + 16.0
        )
    };
    let (outer, inner) = (outline(0.0), outline(7.0));
    banded(canvas, "silk", [0.0, 0.0, 1.0, 0.0], palettes, if is_dark { [0.13, 0.06] } else { [0.37, 0.25] });
    canvas.gradient("dusk", [0.0, 0.0, 0.0, 1.0], &[(0.2, NIGHT, 0.0), (1.0, NIGHT, 0.42)]);
    put!(canvas, r#"<path d="{outer}" transform="translate(5 5)" fill="{NIGHT}" fill-opacity=".28"/>"#);
    put!(canvas, r#"<path d="{outer}" fill="url(#silk)"/>"#);
    let mut damask = String::new();
    for row in 0..((foot - 150.0) / 23.5) as u32 {
        for column in 0..2 - row % 2 {
            let (x, y) = (31.0 + 47.0 * column as f32 + 23.5 * (row % 2) as f32, 100.0 + 23.5 * row as f32);
            let _ = write!(damask, "M{x} {y}l23.5-23.5 23.5 23.5-23.5 23.5zm15 0l8.5-8.5 8.5 8.5-8.5 8.5z");
        }
    }
    put!(canvas, r#"<path d="{damask}" fill="none" stroke="{PALE_GOLD}" stroke-opacity=".11" stroke-width="1.5"/>"#);
    put!(canvas, r#"<path d="{outer}" fill="url(#dusk)" stroke="url(#gold)" stroke-width="3.5"/>"#);
    put!(canvas, r#"<path d="{inner}" fill="none" stroke="{GOLD}" stroke-opacity=".6" stroke-width="1.2"/>"#);
}

/// Gilded clouds that drift in over the border.
pub fn clouds(canvas: &mut Canvas) {
    let cloud = "M-88 20C-66 18-58 12-50 4C-58-14-36-28-22-16C-20-40 18-42 22-16C42-24 56-2 42 12C36 24 18 26 6 21C-20 32-56 28-88 20Z";
    let curls = "M-22-16C-14-8-20 4-30 2C-36 0-35-7-30-8M22-16C22-2 4 4-2-8C-5-16 4-21 8-15M6 21C16 16 22 6 31 6";
    for (x, y, scale) in [(604, 168, 0.95), (612, 214, 0.6), (606, 400, 0.72), (470, 22, 0.62)] {
        put!(
            canvas,
            r##"<g transform="translate({x} {y}) scale({scale})" stroke="#6b4512" stroke-width="2.4" stroke-linecap="round">"##
        );
        put!(canvas, r#"<path class="cloud" d="{cloud}" fill="url(#gold)"/><path d="{curls}" fill="none"/></g>"#);
    }
}
