//! The shell that lays out cards for a browser's screen.
//!
//! It calls nothing of `sgs_render` that reads a picture or makes pixels, so the linker leaves the rasteriser out, and a
//! first card costs a small download. `sgs_wasm_render` has the rest.

use serde::{Deserialize, Serialize};
use sgs_card_data::Card;
use sgs_render::{Drawing, Image, SlicedFonts};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Typesetter(SlicedFonts);

#[derive(Deserialize)]
struct Request {
    card: Card,
    /// For each layer, the address at which the page has its picture, and that picture's size.
    pictures: Vec<Option<(String, [f32; 2])>>,
}

#[derive(Serialize)]
struct Layout {
    svg: String,
    cut: bool,
    lacking: String,
    names: Vec<String>,
    characters: String,
}

#[wasm_bindgen]
impl Typesetter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addSlice)]
    pub fn add_slice(&mut self, font: usize, bytes: Vec<u8>) -> Result<(), JsError> {
        self.0.add(font, bytes).ok_or_else(|| JsError::new("not a font"))
    }

    pub fn covers(&self, font: usize, text: &str) -> bool {
        self.0.covers(font, text)
    }

    /// An SVG that links to its pictures, and what it needs of the fonts.
    pub fn layout(&self, request: &str) -> Result<String, JsError> {
        let Request { card, pictures } = serde_json::from_str(request)?;
        let images = card
            .layers
            .iter()
            .zip(pictures)
            .map(|(layer, picture)| picture.map(|(address, size)| Image::linked(&card, layer, &address, size)));
        let drawing = sgs_render::draw(&card, &images.collect::<Vec<_>>(), self.0.fonts());
        let (svg, Drawing { cut, lacking, names, characters, .. }) = (drawing.svg(), drawing);
        let [lacking, characters] = [lacking, characters].map(String::from_iter);
        Ok(serde_json::to_string(&Layout { svg, cut, lacking, names: Vec::from_iter(names), characters })?)
    }
}
