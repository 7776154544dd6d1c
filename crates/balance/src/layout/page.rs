//! The report as one web page, with no script and nothing to fetch. Each row carries its own piece of the plot.

use minijinja::{Environment, Value, context};

use super::{Layout, Row, Scale, Section};
use crate::report::Estimate;

const MOST_STEPS: f64 = 6.0;

impl Layout {
    pub fn html(&self) -> String {
        let page = context! {
            language => self.lang,
            title => self.title,
            heading => self.heading,
            caveat => self.caveat,
            verdicts => self.verdicts,
            sections => self.sections.iter().map(section).collect::<Value>(),
            footer => self.footer,
            all_rows => self.lang.pick("Show every row", "显示所有行"),
            lines => self.lang.pick("The lines in the plots are 95% confidence intervals.", "图中的横线是 95% 置信区间。"),
        };
        // The name's ending is what turns escaping on.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), page)
            .expect("the template is sound")
    }
}

fn section(section: &Section) -> Value {
    let marks = section.rows.iter().flat_map(|row| row.mark.into_iter().chain(row.baseline));
    let axis = Axis::around(marks);
    let tick = |value: f64| {
        let label = match section.scale {
            Scale::Rate => format!("{}%", trimmed(100.0 * value)),
            Scale::Points if value > 0.0 => format!("+{}", trimmed(100.0 * value)),
            Scale::Points => trimmed(100.0 * value).to_string(),
            Scale::Count => trimmed(value).to_string(),
        };
        context! { label, x => axis.place(value), is_zero => value == 0.0 }
    };
    let mark = |mark: Estimate| context! { x => axis.place(mark.value), low => axis.place(mark.low), high => axis.place(mark.high) };
    let row = |row: &Row| {
        let Row { cells, stands_out, is_minor, .. } = row;
        context! { cells, stands_out, is_minor, mark => row.mark.map(mark), baseline => row.baseline.map(mark) }
    };
    context! {
        title => section.title,
        note => section.note,
        columns => section.columns,
        ticks => axis.ticks().map(tick).collect::<Value>(),
        rows => section.rows.iter().map(row).collect::<Value>(),
        can_fold => section.rows.iter().any(|row| row.is_minor),
    }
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
