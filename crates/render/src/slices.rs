//! Fonts that arrive a slice at a time, as on the web. A card comes out the same whatever the order of arrival.

use crate::fonts::{Font, Fonts};

/// Font 0 is for text, and the rest are for names, best first.
#[derive(Default)]
pub struct SlicedFonts {
    slices: Vec<Vec<Font>>,
    fonts: Fonts,
}

impl SlicedFonts {
    /// Nothing, if the bytes are not a font.
    pub fn add(&mut self, font: usize, bytes: Vec<u8>) -> Option<()> {
        self.slices.resize(self.slices.len().max(font + 1), Vec::new());
        self.slices[font].push(Font::parse(bytes)?);
        self.fonts = Fonts::of(self.slices[0].clone()).with_names_in(self.slices[1..].concat());
        Some(())
    }

    /// Whether the slices so far of one font can write all of a text.
    pub fn covers(&self, font: usize, text: &str) -> bool {
        let slices = self.slices.get(font).map_or(&[][..], Vec::as_slice);
        text.chars().all(|c| c == ' ' || slices.iter().any(|slice| slice.has(c)))
    }

    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }
}
