//! A kingdom's colour, which is the same on its cards and at the table.

/// The kingdom whose cards are gilded all over.
pub const DIVINE: &str = "神";

/// The hue, in degrees, and the saturation, from 0 to 1.
///
/// Players know some kingdoms by their colours. Any other's depends only on its name.
pub fn kingdom_colour(name: &str) -> (f32, f32) {
    match name {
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
