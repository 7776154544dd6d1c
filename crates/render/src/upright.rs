//! Words that run down the card. Chinese stands upright, a few letters share a line, and a longer run lies on its side.

use crate::canvas::{Canvas, Pen, Placed, printable, put};
use crate::fonts::{Fonts, Role};

const SMALLEST: f32 = 16.0;
/// Of letters that share a line, and of those on their side, against the Chinese.
const ACROSS_SCALE: f32 = 0.62;
const SIDEWAYS_SCALE: f32 = 0.86;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stance {
    Upright,
    Across,
    Sideways,
}

pub struct Column {
    chars: Vec<char>,
    /// Each character's stance and width in ems.
    cells: Vec<(Stance, f32)>,
}

impl Column {
    pub fn of(text: &str, fonts: &Fonts) -> Self {
        let chars = printable(text);
        let typeface = fonts.typeface(Role::Name, &chars);
        let cells = stances(&chars).into_iter().zip(chars.iter().map(|&c| typeface.advance(c))).collect();
        Self { chars, cells }
    }

    /// In ems.
    pub fn length(&self) -> f32 {
        self.cells.chunk_by(|a, b| a.0 == b.0).map(length_of).sum()
    }

    /// The size at which it fits, if that can be read.
    pub fn size_in(&self, room: f32, largest: f32) -> f32 {
        (room / self.length()).clamp(SMALLEST, largest)
    }

    /// Down from `top`. What passes `room` is cut short.
    pub fn draw(mut self, canvas: &mut Canvas, [x, mut top]: [f32; 2], room: f32, pen: Pen) {
        let (typeface, size) = (canvas.typeface(Role::Name, &self.chars), pen.size);
        if self.length() * size > room + 0.1 {
            let kept = self.chars.len().min((4.0 * room / size) as usize);
            self.cells.truncate(kept);
            while (self.length() + 1.0) * size > room && self.cells.pop().is_some() {}
            self.chars.truncate(self.cells.len());
            self.chars.push('…');
            self.cells.push((Stance::Sideways, 1.0));
            canvas.cut_short();
        }
        let mut chars = self.chars.iter().copied();
        for run in self.cells.chunk_by(|a, b| a.0 == b.0) {
            let (width, length) = (run.iter().map(|cell| cell.1).sum::<f32>(), length_of(run) * size);
            let cells = run.iter().map(|cell| cell.1).zip(chars.by_ref());
            match run[0].0 {
                Stance::Upright => {
                    let place = |(row, (width, c)): (usize, (f32, char))| {
                        (c, [x - width * size / 2.0, top + (row as f32 + 0.5) * size])
                    };
                    canvas.glyphs(&cells.enumerate().map(place).collect::<Vec<_>>(), &typeface, pen);
                }
                Stance::Across => {
                    let size = size * ACROSS_SCALE.min(width.recip());
                    let glyphs = in_line(cells, [x - width * size / 2.0, top + length / 2.0], size);
                    canvas.glyphs(&glyphs, &typeface, Pen { size, ..pen });
                }
                Stance::Sideways => {
                    let size = size * SIDEWAYS_SCALE;
                    put!(canvas, r#"<g transform="translate({x} {top:.1}) rotate(90)">"#);
                    canvas.glyphs(&in_line(cells, [0.0, -0.06 * size], size), &typeface, Pen { size, ..pen });
                    put!(canvas, "</g>");
                }
            }
            top += length;
        }
    }
}

fn in_line(cells: impl Iterator<Item = (f32, char)>, [mut x, middle]: [f32; 2], size: f32) -> Vec<Placed> {
    let place = |(width, c): (f32, char)| {
        x += width * size;
        (c, [x - width * size, middle])
    };
    cells.map(place).collect()
}

fn length_of(run: &[(Stance, f32)]) -> f32 {
    match run[0].0 {
        Stance::Upright => run.len() as f32,
        Stance::Across => ACROSS_SCALE,
        Stance::Sideways => SIDEWAYS_SCALE * run.iter().map(|cell| cell.1).sum::<f32>(),
    }
}

fn stances(chars: &[char]) -> Vec<Stance> {
    let turns = |c: &char| "（）【】《》〈〉「」『』—…～()[]-~".contains(*c);
    let is_narrow = |c: &char| *c < '\u{1100}' || turns(c) || *c == '’';
    let of_run = |run: &[char]| {
        let stance = match run {
            _ if !is_narrow(&run[0]) => Stance::Upright,
            _ if run.len() <= 3 && !run.iter().any(turns) => Stance::Across,
            _ => Stance::Sideways,
        };
        std::iter::repeat_n(stance, run.len())
    };
    chars.chunk_by(|a, b| is_narrow(a) == is_narrow(b)).flat_map(of_run).collect()
}

#[cfg(test)]
mod tests {
    use super::Stance::{Across, Sideways, Upright};
    use super::*;

    #[test]
    fn a_prefix_shares_a_line_and_a_word_lies_on_its_side() {
        let runs = |text| {
            let mut stances = stances(&printable(text));
            stances.dedup();
            stances
        };
        assert_eq!(runs("SP赵云"), [Across, Upright]);
        assert_eq!(runs("颜良&文丑"), [Upright, Across, Upright]);
        assert_eq!(runs("Jeanne d’Arc"), [Sideways]);
        assert_eq!(runs("马良（旧）"), [Upright, Sideways, Upright, Sideways]);
    }
}
