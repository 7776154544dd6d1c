//! Colours. Each card is drawn in shades of one hue, with gold and paper.

use sgs_card_data::Class;

pub const GOLD: &str = "#d9b96c";
pub const PAPER: &str = "#f8f1df";
pub const INK: &str = "#221c18";
pub const PALE_GOLD: &str = "#fbe7a6";
pub const NIGHT: &str = "#150e0a";
pub const RED: &str = "#bb2124";

/// The kingdom whose cards are gilded all over.
pub const DIVINE: &str = "神";

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Palette {
    hue: f32,
    saturation: f32,
}

impl Palette {
    /// Players know some kingdoms by their colours. Any other's depends only on its name.
    pub fn of_kingdom(name: &str) -> Self {
        let (hue, saturation) = match name {
            "魏" => (216.0, 0.56),
            "蜀" => (5.0, 0.68),
            "吴" | "吳" => (140.0, 0.46),
            "群" => (35.0, 0.07),
            DIVINE => (42.0, 0.74),
            "晋" | "晉" => (282.0, 0.36),
            _ => {
                // Clear of the hues above.
                const FREE: [[f32; 2]; 4] = [[68.0, 100.0], [170.0, 195.0], [244.0, 264.0], [302.0, 340.0]];
                let mut dice = Dice::from(name);
                let [low, high] = FREE[dice.between(0.0, 4.0) as usize];
                (dice.between(low, high), dice.between(0.32, 0.56))
            }
        };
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

/// Numbers that depend only on a name, so that a card looks the same in every run.
pub struct Dice(u64);

impl From<&str> for Dice {
    fn from(name: &str) -> Self {
        Self(
            name.bytes()
                .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)),
        )
    }
}

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = (self.0 ^ self.0 >> 29).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (high - low) * (self.0 >> 48) as f32 / 65_536.0
    }
}
