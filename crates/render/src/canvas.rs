//! Writing SVG. All text goes through here, to be escaped and checked against the fonts.

use std::collections::BTreeSet;

use crate::art::Image;
use crate::face::Area;
use crate::fonts::{Fonts, Role, Typeface};
use crate::raster;

/// A finished card or sheet.
#[derive(Debug, Clone, Default)]
pub struct Drawing {
    pub(crate) size: [f32; 2],
    pub(crate) title: String,
    pub(crate) body: String,
    /// Whether some of its words did not fit.
    pub cut: bool,
    /// Its characters that no font has.
    pub lacking: BTreeSet<char>,
    /// What it has in the font for names, and in that for text, so that a shell can fetch just enough of each.
    pub names: BTreeSet<String>,
    pub characters: BTreeSet<char>,
    is_see_through: bool,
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
        let colour = if self.is_see_through { png::ColorType::Rgba } else { png::ColorType::Rgb };
        raster::png(&self.svg(), self.size.map(raster::pixels), colour, fonts)
    }

    pub(crate) fn see_through(self) -> Self {
        Self { is_see_through: true, ..self }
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
    /// For words that have to be read against any picture.
    pub outline: Option<&'a str>,
}

impl<'a> Pen<'a> {
    pub fn new(role: Role, size: f32, colour: &'a str) -> Self {
        Self { role, size, colour, outline: None }
    }

    pub fn outlined(self, colour: &'a str) -> Self {
        Self { outline: Some(colour), ..self }
    }
}

/// A character, with its left edge and its middle.
pub(crate) type Placed = (char, [f32; 2]);

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl<'a> Canvas<'a> {
    pub fn new(size: [f32; 2], title: &str, fonts: &'a Fonts) -> Self {
        Self { fonts, drawing: Drawing { size, title: title.into(), ..Drawing::default() } }
    }

    pub fn typeface(&mut self, role: Role, text: &[char]) -> Typeface<'a> {
        if role != Role::Name {
            self.drawing.characters.extend(text);
        } else if !text.is_empty() {
            self.drawing.names.insert(text.iter().collect());
        }
        self.fonts.typeface(role, text)
    }

    /// Each character has its own place, so a viewer with other fonts keeps the layout.
    pub fn glyphs(&mut self, glyphs: &[Placed], typeface: &Typeface, Pen { role, size, colour, outline }: Pen) {
        if glyphs.is_empty() {
            return;
        }
        let chars = glyphs.iter().map(|&(c, _)| c);
        self.drawing.lacking.extend(chars.clone().filter(|&c| typeface.lacks(c)));
        let along = |axis: usize, shift: f32| -> Vec<String> {
            glyphs.iter().map(|(_, place)| format!("{:.1}", place[axis] + shift)).collect()
        };
        let (x, mut y) = (along(0, 0.0), along(1, size * 0.36));
        if y.iter().all(|other| *other == y[0]) {
            y.truncate(1);
        }
        let (x, y, font, text) = (x.join(" "), y.join(" "), typeface.attributes(size), escaped(chars));
        // A name is thickened in any font, to hold its own against its outline.
        let thickening = if role == Role::Name { Some(0.02) } else { typeface.needs_thickening().then_some(0.035) };
        let thickening = thickening.map(|ems| ems * size);
        let outline = outline.map(|colour| (colour, Some(2.5 + size * 0.08)));
        for (colour, stroke) in outline.into_iter().chain([(colour, thickening)]) {
            let stroke =
                stroke.map(|width| format!(r#" stroke="{colour}" stroke-width="{width:.2}" stroke-linejoin="round""#));
            let stroke = stroke.unwrap_or_default();
            put!(self, r#"<text xml:space="preserve" x="{x}" y="{y}" {font} fill="{colour}"{stroke}>{text}</text>"#);
        }
    }

    /// One line, which shrinks to `room` and is cut short only when it would be too small to read. Gives its width.
    pub fn label(&mut self, text: &str, [x, middle]: [f32; 2], align: Align, room: f32, pen: Pen) -> f32 {
        const SMALLEST: f32 = 13.0;
        let chars = printable(text);
        let typeface = self.typeface(pen.role, &chars);
        let mut widths: Vec<(char, f32)> = chars.into_iter().map(|c| (c, typeface.advance(c))).collect();
        let mut ems: f32 = widths.iter().map(|(_, width)| width).sum();
        let size = (room / ems).max(SMALLEST).min(pen.size);
        if ems * size > room + 0.1 {
            while let Some((_, width)) = widths.pop_if(|_| (ems + 1.0) * size > room) {
                ems -= width;
            }
            widths.push(('…', 1.0));
            ems += 1.0;
            self.cut_short();
        }
        let mut x = match align {
            Align::Left => x,
            Align::Centre => x - ems * size / 2.0,
            Align::Right => x - ems * size,
        };
        let place = |(c, width): (char, f32)| {
            x += width * size;
            (c, [x - width * size, middle])
        };
        self.glyphs(&widths.into_iter().map(place).collect::<Vec<_>>(), &typeface, Pen { size, ..pen });
        ems * size
    }

    /// In ems.
    pub fn width_of(&self, text: &str, role: Role) -> f32 {
        let chars = printable(text);
        let typeface = self.fonts.typeface(role, &chars);
        chars.iter().map(|&c| typeface.advance(c)).sum()
    }

    pub fn cut_short(&mut self) {
        self.drawing.cut = true;
        self.drawing.characters.insert('…');
    }

    /// Along a line across the shape that it fills, from 0 to 1 each way. A stop is an offset, a colour and an opacity.
    pub fn gradient(&mut self, id: &str, [x1, y1, x2, y2]: [f32; 4], stops: &[(f32, &str, f32)]) {
        let stop = |(at, colour, opacity): &(f32, &str, f32)| {
            format!(r#"<stop offset="{at:.3}" stop-color="{colour}" stop-opacity="{opacity}"/>"#)
        };
        let stops: String = stops.iter().map(stop).collect();
        put!(self, r#"<linearGradient id="{id}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}">{stops}</linearGradient>"#);
    }

    pub fn image(&mut self, class: &str, image: &Image) {
        let (Area { x, y, width, height }, url) = (image.area, escaped(image.url.chars()));
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        put!(self, r#"<image class="{class}" {place} preserveAspectRatio="none" xlink:href="{url}"/>"#);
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
