//! Where an author's picture lies on a card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PrintedLayer")]
pub struct Layer {
    pub part: Part,
    /// Its path, as the author wrote it.
    pub picture: String,
    pub placement: Placement,
    /// Words and HP are above it even so.
    pub over_frame: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PrintedPart")]
pub enum Part {
    Art,
    /// A cut-out, which breaks out of the frame.
    Figure,
    /// It is stretched over the whole card.
    Frame,
}

/// A picture covers the card, keeping its top and its centre. It is then zoomed about the card's centre, and then moved.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    /// Millimetres to the right.
    pub x: f32,
    /// Millimetres down.
    pub y: f32,
    pub zoom: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, zoom: 1.0 }
    }
}
