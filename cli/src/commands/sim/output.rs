//! The result of a run, whether it was played here or merged: on the terminal, as JSON, as CSV and as a page.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_balance::{Arm, FirstError, Layout, Plan, Report, Section, Sums};
use sgs_diagnostic::{Text, text};
use unicode_width::UnicodeWidthStr;

use crate::commands::{Outcome, succeed_if};
use crate::console::{Console, JsonDiagnostic};
use crate::language::help;
use crate::{Failure, files};

const BOLD: u8 = 1;

#[derive(Debug, clap::Args)]
pub struct Reports {
    #[arg(long, value_name = "FILE", help = help("Also write every figure to this .csv file", "同时把所有数据写入这个 .csv 文件"))]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help(
        "Also write a report with plots to this .html file",
        "同时把带图表的报告写入这个 .html 文件",
    ))]
    html: Option<PathBuf>,
}

/// What `sgs sim` and `sgs merge` print.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SimResult {
    #[serde(flatten)]
    report: Report,
    /// That of the earliest game that had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_error: Option<GameError>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct GameError {
    /// Its number in the run, from 0.
    game: u64,
    arm: Arm,
    diagnostic: JsonDiagnostic,
}

impl Reports {
    pub fn check(&self) -> Outcome {
        check_destination(self.csv.as_deref(), "csv").and(check_destination(self.html.as_deref(), "html"))
    }

    pub fn show(&self, plan: &Plan, sums: &Sums, console: &Console) -> Outcome {
        let report = Report::new(plan, sums);
        let layout = Layout::new(&report, console.lang);
        let csv = self.csv.as_ref().map_or(Ok(()), |path| files::write(path, &report.csv(console.lang)));
        let html = self.html.as_ref().map_or(Ok(()), |path| files::write(path, layout.html().as_bytes()));
        if console.json {
            let first_error = sums.first_error().map(|error| {
                let (diagnostic, files) = error.diagnostic();
                GameError { game: error.game, arm: error.arm, diagnostic: console.describe(&diagnostic, &files) }
            });
            console.print_json(&SimResult { report, first_error });
        } else {
            print(&layout, console);
            sums.first_error().into_iter().for_each(|error| print_error(error, console));
        }
        unless_printed(csv.and(html), console).and(succeed_if(sums.first_error().is_none()))
    }
}

/// A file that cannot be written after the games are played must not cost the result, nor add a second document.
pub(super) fn unless_printed(written: Outcome, console: &Console) -> Outcome {
    let Err(Failure::Unusable(diagnostic)) = written else { return written };
    console.complain(&[*diagnostic], &[]);
    Err(Failure::Unreadable)
}

/// Any other ending might be that of a source file, given by mistake.
pub(super) fn check_destination(path: Option<&Path>, extension: &str) -> Outcome {
    let Some(path) = path else { return Ok(()) };
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = path.display();
    let (message, help) = if !files::has_extension(path, extension) || path.is_dir() {
        (
            text!("{name} is not the name of a .{extension} file", "{name} 不是 .{extension} 文件的名字"),
            text!("Name a file that ends with `.{extension}`.", "请给出以 `.{extension}` 结尾的文件名。"),
        )
    } else if !folder.is_dir() {
        (
            text!("the folder of {name} does not exist", "{name} 所在的文件夹不存在"),
            text!("Create it first.", "请先创建它。"),
        )
    } else {
        return Ok(());
    };
    Err(Failure::unusable("usage::output", message, help))
}

fn print(layout: &Layout, console: &Console) {
    console.print(&format!("{}\n{}\n", layout.heading, layout.caveat));
    layout.sections.iter().for_each(|section| print_section(section, console));
    console.print(&format!("\n{}\n", layout.footer));
    if !layout.verdicts.is_empty() {
        console.print(&format!("\n{}\n", layout.verdicts.join("\n")));
    }
}

fn print_section(section: &Section, console: &Console) {
    let shown = || section.rows.iter().filter(|row| !row.is_minor).map(|row| &row.cells).chain([&section.columns]);
    let widest = |column: usize| shown().map(|cells| cells[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..section.columns.len()).map(widest).collect();
    let line = |cells: &[String]| {
        let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 0 { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        padded.collect::<String>().trim_end().to_string()
    };
    console.print(&format!("\n{}\n{}\n", console.paint(BOLD, &section.title), line(&section.columns)));
    for rows in section.rows.chunk_by(|a, b| a.is_minor && b.is_minor) {
        let (row, count) = (&rows[0], rows.len());
        match (row.is_minor, row.stands_out) {
            (true, _) => console.say(&text!("  … {count} more", "  ……另有 {count} 名")),
            (false, true) => console.print(&format!("{}\n", console.paint(BOLD, &line(&row.cells)))),
            (false, false) => console.print(&format!("{}\n", line(&row.cells))),
        }
    }
}

fn print_error(error: &FirstError, console: &Console) {
    let (game, (diagnostic, files)) = (error.game, error.diagnostic());
    let arm = match error.arm {
        Arm::Main => Text::default(),
        Arm::StandIn => text!(", with a stand-in", "（替身的对局）"),
        Arm::Against => text!(" of the other version", "（对比的版本）"),
    };
    console.say(&text!("\nThe first error was in game {game}{arm}:", "\n第一个错误出现在第 {game} 局{arm}："; arm));
    console.print_diagnostic(&diagnostic, &files);
}
