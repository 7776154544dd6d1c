//! Writing SVG. All text goes through here, to be escaped and checked against the fonts.

use std::collections::BTreeSet;

use crate::fonts::{Fonts, Role};
use crate::raster;

/// A finished card or sheet.
#[derive(Debug, Clone)]
pub struct Drawing {
    pub(crate) size: [f32; 2],
    pub(crate) title: String,
    pub(crate) body: String,
    /// Whether some of its words did not fit.
    pub cut: bool,
    /// Its characters that no font has.
    pub lacking: BTreeSet<char>,
}

impl Drawing {
    pub fn svg(&self) -> String {
        let (Self { size: [width, height], body, .. }, title) = (self, escaped(printable(&self.title)));
        let (across, down) = (width / 10.0, height / 10.0);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{across}mm\" height=\"{down}mm\" viewBox=\"0 0 {width} {height}\" xml:lang=\"zh-Hans\">\n\
             <title>{title}</title>\n{body}</svg>\n"
        )
    }

    /// At 300 dpi. The error is the rasteriser's own account.
    pub fn png(&self, fonts: &Fonts) -> Result<Vec<u8>, String> {
        raster::png(&self.svg(), self.size.map(raster::pixels), fonts)
    }
}

/// Adds an element, written as a format string.
macro_rules! put {
    ($canvas:expr, $($format:tt)+) => {{
        let element = format!($($format)+);
        $canvas.drawing.body.push_str(&element);
        $canvas.drawing.body.push('\n');
    }};
}
pub(crate) use put;

pub(crate) struct Canvas<'a> {
    pub fonts: &'a Fonts,
    pub drawing: Drawing,
}

#[derive(Clone, Copy)]
pub(crate) struct Pen<'a> {
    pub role: Role,
    pub size: f32,
    pub colour: &'a str,
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl<'a> Canvas<'a> {
    pub fn new(size: [f32; 2], title: &str, fonts: &'a Fonts) -> Self {
        let drawing = Drawing { size, title: title.into(), body: String::new(), cut: false, lacking: BTreeSet::new() };
        Self { fonts, drawing }
    }

    /// Each character has its own place, so a viewer with other fonts keeps the layout.
    pub fn glyphs(&mut self, glyphs: &[(char, f32)], middle: f32, pen: Pen) {
        if glyphs.is_empty() {
            return;
        }
        let chars = glyphs.iter().map(|&(c, _)| c);
        self.drawing.lacking.extend(chars.clone().filter(|&c| self.fonts.lacks(c)));
        let places: Vec<String> = glyphs.iter().map(|(_, x)| format!("{x:.1}")).collect();
        let (places, baseline, text) = (places.join(" "), middle + pen.size * 0.37, escaped(chars));
        let font = self.fonts.attributes(pen.role, pen.size, pen.colour);
        put!(self, r#"<text xml:space="preserve" x="{places}" y="{baseline:.1}" {font}>{text}</text>"#);
    }

    /// One line, which shrinks to `room` and is cut short only when it would be too small to read.
    pub fn label(&mut self, text: &str, [x, middle]: [f32; 2], align: Align, room: f32, pen: Pen) {
        const SMALLEST: f32 = 13.0;
        let measure = |c| (c, self.fonts.advance(c, pen.role));
        let mut glyphs: Vec<(char, f32)> = printable(text).into_iter().map(measure).collect();
        let mut ems: f32 = glyphs.iter().map(|(_, width)| width).sum();
        let size = (room / ems).max(SMALLEST).min(pen.size);
        if ems * size > room + 0.1 {
            while let Some((_, width)) = glyphs.pop_if(|_| (ems + 1.0) * size > room) {
                ems -= width;
            }
            glyphs.push(('…', 1.0));
            ems += 1.0;
            self.drawing.cut = true;
        }
        let mut x = match align {
            Align::Left => x,
            Align::Centre => x - ems * size / 2.0,
            Align::Right => x - ems * size,
        };
        for (_, place) in &mut glyphs {
            let width = std::mem::replace(place, x);
            x += width * size;
        }
        self.glyphs(&glyphs, middle, Pen { size, ..pen });
    }
}

/// Without what XML forbids or nobody can see, and with single spaces.
pub(crate) fn printable(text: &str) -> Vec<char> {
    let is_hidden = |c: &char| {
        c.is_control()
            || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
            || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().filter(|c| !is_hidden(c)).collect()
}

fn escaped(chars: impl IntoIterator<Item = char>) -> String {
    let text: String = chars.into_iter().collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
