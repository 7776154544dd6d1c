//! A report in words and tables, which the terminal and the page both show.

mod page;
mod plots;
mod tables;
mod verdicts;

use sgs_diagnostic::{Lang, Text, text};

use crate::Report;
use crate::report::{ChoiceUse, Estimate, Summary};
pub use plots::PlottedReport;

#[derive(Debug, Clone)]
pub struct Layout {
    lang: Lang,
    title: String,
    pub heading: String,
    pub caveat: String,
    /// The findings, a sentence each.
    pub verdicts: Vec<String>,
    pub sections: Vec<Section>,
    pub footer: String,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub title: String,
    /// How to read it.
    note: String,
    /// The first is for names, and the rest for numbers.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    scale: Scale,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// Whether it is one that the reader came for.
    pub stands_out: bool,
    /// Whether a summary may leave it out.
    pub is_minor: bool,
    mark: Option<Estimate>,
    /// What the mark is compared with.
    baseline: Option<Estimate>,
}

/// What the marks of a section measure.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    Rate,
    /// A difference of rates.
    Points,
    Count,
}

impl Layout {
    pub fn new(report: &Report, lang: Lang) -> Self {
        let Summary { mode, mode_title, .. } = &report.summary;
        let name = report.general.as_ref().map_or(lang.pick(mode, mode_title), |general| &general.name);
        Self {
            lang,
            title: text!("Balance of {name}", "{name} 平衡性报告").get(lang).into(),
            heading: heading(&report.summary).get(lang).into(),
            caveat: caveat().get(lang).into(),
            verdicts: verdicts::of(report).iter().map(|verdict| verdict.get(lang).into()).collect(),
            sections: tables::of(report, lang),
            footer: footer(&report.summary).get(lang).into(),
        }
    }
}

pub(crate) fn heading(summary: &Summary) -> Text {
    let Summary { games, mode, mode_title, players, .. } = summary;
    let listed = |lang: Lang, lead: &str, items: &[String]| {
        if items.is_empty() { String::new() } else { format!("{lead}{}", lang.join(items)) }
    };
    let roster = summary.generals_from.as_deref().unwrap_or_default();
    let packs = Text::build(|lang| {
        listed(lang, lang.pick(", with ", "；扩展包："), &summary.packs)
            + &listed(lang, lang.pick(", dealing only the generals of ", "；将池只含："), roster)
    });
    let options = Text::build(|lang| listed(lang, lang.pick(", options ", "；选项："), &summary.options));
    let stopped = if summary.interrupted { text!(" (interrupted)", "（中途停止）") } else { Text::default() };
    let mode = Text { en: mode.clone(), zh: mode_title.clone() };
    let plural = Text { en: if *games == 1 { "" } else { "s" }.into(), zh: String::new() };
    text!(
        "{games} game{plural} of {mode} for {players} players{packs}{options}{stopped}",
        "{mode}，{players} 人，共 {games} 局{plural}{packs}{options}{stopped}";
        mode, packs, options, stopped, plural
    )
}

/// For whoever would play the same games again.
pub(crate) fn footer(summary: &Summary) -> Text {
    let Summary { mode, bots, seed, turns, decisions, digest, .. } = summary;
    text!(
        "Mode {mode}, bots {bots}, seed {seed}: {turns} turns, {decisions} decisions, digest {digest}",
        "重现用的记录：模式 {mode}，机器人 {bots}，种子 {seed}，{turns} 个回合，{decisions} 次决策，摘要 {digest}"
    )
}

pub(crate) fn caveat() -> Text {
    text!(
        "These are bots' figures. People play differently, above all with skills that need planning or teamwork.",
        "这些是机器人对局的数据。真人的打法不同，需要谋划或配合的技能尤其如此。"
    )
}

pub(crate) fn choice_name(choice: &ChoiceUse) -> Text {
    let wording = &choice.wording;
    match choice.option {
        Some(number) => text!("option {number}: {wording}", "第{number}项：{wording}"),
        None => text!("may: {wording}", "可以：{wording}"),
    }
}

fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

fn points(difference: f64) -> String {
    format!("{:+.1}", (1000.0 * difference).round() / 10.0 + 0.0)
}
