//! What is printed on a card, as plain data.
//!
//! `sgs_pictures` makes it and `sgs_render` draws it. In a browser those are two modules, and it goes between them as JSON.

mod card;
mod colour;
mod layer;
mod unusable;

pub use card::{Card, Class, GameCard, General, Kind, Passage, Suit};
pub use colour::{DIVINE, Dice, kingdom_colour};
pub use layer::{Layer, Part, Placement};
pub use unusable::{ArtError, MAX_MEGABYTES, MAX_MEGAPIXELS, Problem};

pub const CARDS_PER_SHEET: usize = 9;
