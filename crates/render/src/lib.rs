//! Pictures of cards, print sheets and galleries.
//!
//! Everything is drawn from plain data, as SVG in tenths of a millimetre, and a PNG is that SVG rasterised. No filter is
//! used, since a browser redraws the SVG at every keystroke and a printer may ignore one.
//!
//! Invariants: an author's words only ever appear escaped, and an author's picture only as pixels, so no file refers
//! to anything outside itself. Nothing here knows the compiler, or opens a file: the shell hands it fonts.

mod art;
mod breaking;
mod canvas;
mod emblem;
mod face;
mod fitting;
mod fonts;
mod frame;
mod gallery;
mod game_card;
mod general;
mod health;
mod jpeg;
mod palette;
mod panel;
mod raster;
mod scenery;
mod sheet;
mod slices;
mod upright;

pub use art::{Image, Picture};
pub use canvas::Drawing;
pub use face::{draw, frame_template};
pub use fonts::{Font, Fonts};
pub use gallery::{Gallery, Section, Tile};
pub use resvg::usvg::fontdb::Database as FontDatabase;
pub use sheet::sheet;
pub use slices::SlicedFonts;
