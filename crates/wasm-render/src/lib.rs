//! The shell that reads pictures and makes PNG files in a browser.

use std::collections::HashMap;

use serde::Deserialize;
use sgs_card_data::{ArtError, Card};
use sgs_diagnostic::Lang;
use sgs_render::{Drawing, Picture, SlicedFonts};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Rasteriser {
    fonts: SlicedFonts,
    /// By the address at which the page has each.
    pictures: HashMap<String, Picture>,
    lang: Lang,
}

/// A card, with the address of each layer's picture.
#[derive(Deserialize)]
struct Request {
    card: Card,
    addresses: Vec<Option<String>>,
}

#[wasm_bindgen]
impl Rasteriser {
    /// Messages are in Chinese if the locale starts with `zh`.
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Self {
        Self { lang: if locale.starts_with("zh") { Lang::Zh } else { Lang::En }, ..Self::default() }
    }

    #[wasm_bindgen(js_name = addSlice)]
    pub fn add_slice(&mut self, font: usize, bytes: Vec<u8>) -> Result<(), JsError> {
        self.fonts.add(font, bytes).ok_or_else(|| JsError::new("not a font"))
    }

    /// Gives its width and height. `name` is what an error calls it.
    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(&mut self, address: String, name: &str, bytes: &[u8]) -> Result<Vec<f32>, JsError> {
        let picture = Picture::open(bytes, self.fonts.fonts()).map_err(|error| self.explained(error, name))?;
        let size = picture.size().to_vec();
        self.pictures.insert(address, picture);
        Ok(size)
    }

    /// Of the first card, or with a caption, of a sheet of them all.
    pub fn png(&self, requests: Vec<String>, caption: Option<String>) -> Result<Vec<u8>, JsError> {
        // A sheet often has many copies of one card.
        let mut drawings = HashMap::new();
        for request in &requests {
            if !drawings.contains_key(request) {
                drawings.insert(request, self.draw(&serde_json::from_str(request)?)?);
            }
        }
        let (cards, fonts): (Vec<&Drawing>, _) =
            (requests.iter().map(|it| &drawings[it]).collect(), self.fonts.fonts());
        let png = match (caption, cards.first()) {
            (None, Some(card)) => card.png(fonts),
            (caption, _) => sgs_render::sheet(&cards, &caption.unwrap_or_default(), fonts).png(fonts),
        };
        png.map_err(|cause| JsError::new(&cause))
    }

    /// The card's own frame, to paint over.
    pub fn template(&self, card: &str, as_png: bool) -> Result<Vec<u8>, JsError> {
        let fonts = self.fonts.fonts();
        let frame = sgs_render::frame_template(&serde_json::from_str(card)?, fonts);
        if as_png { frame.png(fonts).map_err(|cause| JsError::new(&cause)) } else { Ok(frame.svg().into_bytes()) }
    }
}

impl Rasteriser {
    fn draw(&self, Request { card, addresses }: &Request) -> Result<Drawing, JsError> {
        let images = card.layers.iter().zip(addresses).map(|(layer, address)| {
            let picture = address.as_ref().and_then(|address| self.pictures.get(address));
            let image = picture.map(|picture| picture.embedded(card, layer)).transpose();
            image.map_err(|error| self.explained(error, &layer.picture))
        });
        Ok(sgs_render::draw(card, &images.collect::<Result<Vec<_>, _>>()?, self.fonts.fonts()))
    }

    fn explained(&self, error: ArtError, name: &str) -> JsError {
        let (_, message, help) = error.explain(name);
        JsError::new(&format!("{} — {}", message.get(self.lang), help.get(self.lang)))
    }
}
