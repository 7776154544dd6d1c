//! Pictures of cards, print sheets and galleries.
//!
//! Everything is drawn from plain data, as SVG in tenths of a millimetre, and a PNG is that SVG rasterised.
//!
//! Invariants: an author's words only ever appear escaped, and an author's picture only as pixels, so no output refers
//! to anything outside itself. Nothing here knows the compiler, or opens a file: the shell hands it fonts.

mod art;
mod breaking;
mod canvas;
mod card;
mod fitting;
mod fonts;
mod frame;
mod gallery;
mod general_heading;
mod jpeg;
mod palette;
mod panel;
mod raster;
mod scenery;
mod sheet;

pub use art::{Art, ArtError, MAX_MEGAPIXELS};
pub use canvas::Drawing;
pub use card::{Card, Class, GameCard, General, Kind, Passage, Suit};
pub use fonts::{Font, Fonts};
pub use frame::draw;
pub use gallery::{Gallery, Section, Tile};
pub use resvg::usvg::fontdb::Database as FontDatabase;
pub use sheet::{CARDS_PER_SHEET, sheet};
