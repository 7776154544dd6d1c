//! The result of a run, whether it was played here or merged: on the terminal, as JSON, as CSV and as a page.

use std::path::{Path, PathBuf};

use sgs_balance::{Arm, FirstError, Layout, Plan, Report, Section, Sums};
use sgs_diagnostic::{Locator, Text, text};
use sgs_playtest::SimResult;
use sgs_project::files::{folder_of, has_extension};

use crate::console::{Align, Console, padded};
use crate::disk::{self, DISK};
use crate::failure::{Failure, Outcome, succeed_if};
use crate::language::help;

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

impl Reports {
    pub fn check(&self) -> Outcome {
        check_destination(self.csv.as_deref(), "csv").and(check_destination(self.html.as_deref(), "html"))
    }

    pub fn show(&self, plan: &Plan, sums: &Sums, console: &Console) -> Outcome {
        let report = Report::new(plan, sums);
        let layout = Layout::new(&report, console.lang);
        let csv = self.csv.as_ref().map_or(Ok(()), |path| disk::write(path, &report.csv(console.lang)));
        let html = self.html.as_ref().map_or(Ok(()), |path| disk::write(path, layout.html().as_bytes()));
        if console.json {
            console.print_json(&SimResult::new(report, sums, console.lang));
        } else {
            print(&layout, console);
            sums.first_error().into_iter().for_each(|error| print_error(error, console));
        }
        unless_printed(csv.and(html).map_err(Into::into), console).and(succeed_if(sums.first_error().is_none()))
    }
}

/// A file that cannot be written after the games are played must not cost the result, nor add a second document.
pub fn unless_printed(written: Outcome, console: &Console) -> Outcome {
    let Err(Failure::Unusable(diagnostic)) = written else { return written };
    console.complain(&[*diagnostic], &[]);
    Err(Failure::Unreadable)
}

/// Any other ending might be that of a source file, given by mistake.
pub fn check_destination(path: Option<&Path>, extension: &str) -> Outcome {
    let Some(path) = path else { return Ok(()) };
    disk::require_possible(path)?;
    let name = path.display();
    let (message, help) = if !has_extension(path, extension) || DISK.is_folder(path) {
        (
            text!("{name} is not the name of a .{extension} file", "{name} 不是 .{extension} 文件的名字"),
            text!("Name a file that ends with `.{extension}`.", "请给出以 `.{extension}` 结尾的文件名。"),
        )
    } else if !DISK.is_folder(folder_of(path)) {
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
    let shown = section.rows.iter().filter(|row| !row.is_minor).map(|row| row.cells.clone());
    let cells: Vec<Vec<String>> = std::iter::once(section.columns.clone()).chain(shown).collect();
    let mut lines = padded(&cells, |column| if column == 0 { Align::Left } else { Align::Right }).into_iter();
    let mut next_line = || format!("  {}", lines.next().unwrap_or_default().join("  ")).trim_end().to_string();
    console.print(&format!("\n{}\n{}\n", console.paint(BOLD, &section.title), next_line()));
    for rows in section.rows.chunk_by(|a, b| a.is_minor && b.is_minor) {
        let (row, count) = (&rows[0], rows.len());
        match (row.is_minor, row.stands_out) {
            (true, _) => console.say(&text!("  … {count} more", "  ……另有 {count} 名")),
            (false, true) => console.print(&format!("{}\n", console.paint(BOLD, &next_line()))),
            (false, false) => console.print(&format!("{}\n", next_line())),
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
    console.print_diagnostic(&diagnostic, &Locator::new(&files));
}
