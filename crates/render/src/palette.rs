//! Colours. Each card is drawn in shades of one hue, with gold and paper.

use sgs_card_data::{Class, kingdom_colour};

pub const GOLD: &str = "#d9b96c";
pub const PAPER: &str = "#f8f1df";
pub const INK: &str = "#221c18";
pub const PALE_GOLD: &str = "#fbe7a6";
pub const NIGHT: &str = "#150e0a";
pub const RED: &str = "#bb2124";

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Palette {
    hue: f32,
    saturation: f32,
}

impl Palette {
    pub fn of_kingdom(name: &str) -> Self {
        let (hue, saturation) = kingdom_colour(name);
        Self { hue, saturation }
    }

    pub fn of_class(class: Class) -> Self {
        let (hue, saturation) = match class {
            Class::Basic => (14.0, 0.50),
            Class::Trick => (200.0, 0.42),
            Class::DelayedTrick => (268.0, 0.28),
            Class::Equipment => (160.0, 0.30),
        };
        Self { hue, saturation }
    }

    /// For jade.
    pub fn vivid(self) -> Self {
        Self { saturation: (self.saturation * 1.35).min(1.0), ..self }
    }

    pub fn muted(self) -> Self {
        Self { saturation: self.saturation * 0.68, ..self }
    }

    /// From 0 for black to 1 for white.
    pub fn shade(self, lightness: f32) -> String {
        let reach = self.saturation * lightness.min(1.0 - lightness);
        let [red, green, blue] = [0.0, 8.0, 4.0].map(|offset: f32| {
            let sector = (offset + self.hue / 30.0) % 12.0;
            ((lightness - reach * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0)) * 255.0).round() as u8
        });
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
