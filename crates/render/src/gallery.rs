//! A web page of cards, with no script.

use minijinja::Environment;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Gallery {
    /// A language tag, such as `zh`.
    pub language: String,
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Debug, Serialize)]
pub struct Section {
    pub heading: String,
    pub tiles: Vec<Tile>,
    pub sheets_heading: String,
    /// Addresses, like those of the tiles, are relative to the page.
    pub sheets: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Tile {
    pub picture: String,
    pub caption: String,
    /// The card's words, for searching and for screen readers.
    pub text: Vec<String>,
}

impl Gallery {
    pub fn html(&self) -> Result<String, String> {
        // The name's ending is what turns escaping on.
        let page = Environment::new().render_named_str("gallery.html", include_str!("gallery.html"), self);
        page.map_err(|error| error.to_string())
    }
}
