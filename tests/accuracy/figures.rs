//! A measured share, and the bound that it is held to.

use std::fmt;
use std::ops::RangeInclusive;

pub struct Figure {
    pub name: String,
    pub part: usize,
    pub whole: usize,
    /// In percent, for the project's own texts.
    pub bounds: RangeInclusive<usize>,
}

pub const UNBOUNDED: RangeInclusive<usize> = 0..=100;

impl Figure {
    pub fn new(name: impl Into<String>, (part, whole): (usize, usize), bounds: RangeInclusive<usize>) -> Self {
        Self { name: name.into(), part, whole, bounds }
    }

    /// To have measured nothing is to fail.
    fn holds(&self) -> bool {
        let allowed = self.bounds.start() * self.whole..=self.bounds.end() * self.whole;
        self.bounds == UNBOUNDED || self.whole > 0 && allowed.contains(&(100 * self.part))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, part, whole, .. } = self;
        write!(out, "{name}: {part} of {whole} ({:.1}%)", 100.0 * *part as f64 / *whole.max(&1) as f64)
    }
}

/// Prints them all. If they are of the project's own texts, it fails for any that is out of its bounds.
pub fn report(figures: &[Figure], are_own: bool) {
    figures.iter().for_each(|figure| println!("{figure}"));
    let broken = figures.iter().filter(|figure| are_own && !figure.holds());
    let broken: Vec<String> = broken.map(|figure| format!("{figure} is outside {:?}%", figure.bounds)).collect();
    assert!(broken.is_empty(), "{broken:#?}");
}
