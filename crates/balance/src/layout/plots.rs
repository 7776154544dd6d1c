//! A layout with its plots worked out, as the report's page and the studio draw it. Each row has its own piece of plot.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Layout, Row, Scale, Section};
use crate::report::Estimate;

const MOST_STEPS: f64 = 6.0;

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlottedReport {
    title: String,
    heading: String,
    caveat: String,
    verdicts: Vec<String>,
    sections: Vec<PlottedSection>,
    footer: String,
}

#[derive(Debug, Serialize, JsonSchema)]
struct PlottedSection {
    title: String,
    note: String,
    columns: Vec<String>,
    ticks: Vec<Tick>,
    rows: Vec<PlottedRow>,
    can_fold: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
struct PlottedRow {
    cells: Vec<String>,
    stands_out: bool,
    is_minor: bool,
    mark: Option<Interval>,
    baseline: Option<Interval>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Tick {
    label: String,
    x: f64,
    is_zero: bool,
}

/// In hundredths of the plot's width.
#[derive(Debug, Serialize, JsonSchema)]
struct Interval {
    x: f64,
    low: f64,
    high: f64,
}

impl Layout {
    pub fn plotted(&self) -> PlottedReport {
        let Self { title, heading, caveat, verdicts, sections, footer, .. } = self.clone();
        PlottedReport { title, heading, caveat, verdicts, sections: sections.into_iter().map(plot).collect(), footer }
    }
}

fn plot(Section { title, note, columns, rows, scale }: Section) -> PlottedSection {
    let axis = Axis::around(rows.iter().flat_map(|row| row.mark.into_iter().chain(row.baseline)));
    let tick = |value: f64| {
        let label = match scale {
            Scale::Rate => format!("{}%", trimmed(100.0 * value)),
            Scale::Points if value > 0.0 => format!("+{}", trimmed(100.0 * value)),
            Scale::Points => trimmed(100.0 * value).to_string(),
            Scale::Count => trimmed(value).to_string(),
        };
        Tick { label, x: axis.place(value), is_zero: value == 0.0 }
    };
    let place =
        |mark: Estimate| Interval { x: axis.place(mark.value), low: axis.place(mark.low), high: axis.place(mark.high) };
    let row = |Row { cells, stands_out, is_minor, mark, baseline }| PlottedRow {
        cells,
        stands_out,
        is_minor,
        mark: mark.map(place),
        baseline: baseline.map(place),
    };
    let (ticks, can_fold) = (axis.ticks().map(tick).collect(), rows.iter().any(|row| row.is_minor));
    PlottedSection { title, note, columns, ticks, rows: rows.into_iter().map(row).collect(), can_fold }
}

/// From one multiple of a round step to another. It always takes in zero.
struct Axis {
    step: f64,
    first: i32,
    last: i32,
}

impl Axis {
    fn around(marks: impl Iterator<Item = Estimate>) -> Self {
        let (low, high) =
            marks.fold((0.0, 0.01), |(low, high): (f64, f64), mark| (low.min(mark.low), high.max(mark.high)));
        let mut steps = (-2..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| (high / step).ceil() - (low / step).floor() <= MOST_STEPS).unwrap_or(high - low);
        Self { step, first: (low / step).floor() as i32, last: (high / step).ceil() as i32 }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|multiple| f64::from(multiple) * self.step)
    }

    /// In hundredths of the width.
    fn place(&self, value: f64) -> f64 {
        trimmed(100.0 * (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first))
    }
}

fn trimmed(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
