//! `sgs render`. Everything is read and laid out before the first file is written.

mod art;
mod fonts;
mod names;
mod output;
mod subjects;

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::{Value, json};
use sgs_diagnostic::{Diagnostic, Lang, Text, text};
use sgs_render::Drawing;
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;

use super::{Outcome, counted};
use crate::arguments::Source;
use crate::console::Console;
use crate::{Failure, files};
use subjects::Subject;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Draw only these generals, cards or packs
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// A .ttf, .otf or .ttc font. Repeat it to supply characters that the first lacks [default: an installed one]
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// Another font for names and titles
    #[arg(long, value_name = "FILE")]
    pub name_font: Option<PathBuf>,
    /// Write only SVG, which is quick and needs no font
    #[arg(long)]
    pub no_png: bool,
    /// Leave out the print sheets
    #[arg(long)]
    pub no_sheets: bool,
}

pub fn run(program: &Program, options: &Options, console: &Console, text_of: &dyn Fn(SkillId) -> String) -> Outcome {
    let mut subjects = subjects::chosen(program, &options.only, text_of)?;
    let fonts = fonts::load(options)?;
    let is_bundle = options.source.path.as_ref().is_some_and(|path| files::has_extension(path, "sgsb"));
    let mut diagnostics =
        if is_bundle { art::left_out(&subjects) } else { art::attach(program, &mut subjects, &fonts) };
    let drawings: Vec<Drawing> = subjects.par_iter().map(|subject| sgs_render::draw(&subject.card, &fonts)).collect();
    diagnostics.extend(flaws(&subjects, &drawings));
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error() || console.deny_warnings) {
        console.diagnostics(&diagnostics, &program.files);
        return Err(Failure::Reported);
    }

    let job = output::Job { program, options, fonts: &fonts, lang: console.lang };
    let written = job.write(&subjects, &drawings)?;
    if console.json {
        let diagnostics: Value = diagnostics.iter().map(|flaw| console.to_json(flaw, &program.files)).collect();
        console.print_json(&json!({ "files": written, "diagnostics": diagnostics }));
    } else {
        console.diagnostics(&diagnostics, &program.files);
        let [cards, files] = [(subjects.len(), "card", "张牌"), (written.len(), "file", "个文件")].map(counted);
        let gallery = options.output.join(output::GALLERY).display().to_string();
        console.say(&text!(
            "drew {cards} in {files}; open {gallery} to see them",
            "已绘制 {cards}，共 {files}；打开 {gallery} 即可查看";
            cards, files
        ));
    }
    Ok(())
}

/// Each is told once, however many cards share it.
fn flaws(subjects: &[Subject], drawings: &[Drawing]) -> Vec<Diagnostic> {
    const MAX_LISTED: usize = 12;
    let (mut flaws, mut cut, mut lacking) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for (subject, drawing) in subjects.iter().zip(drawings) {
        let name = &subject.key;
        if drawing.cut && cut.insert(subject.span) {
            flaws.push(Diagnostic::warning(
                "render::too_long",
                subject.span,
                text!(
                    "the words of {name} do not fit on a card, and are cut short",
                    "{name}的文字在牌面上放不下，已被截断"
                ),
                text!("Shorten whatever ends in … on its picture.", "请缩短图片上以 … 结尾的那部分文字。"),
            ));
        }
        let new: Vec<char> = drawing.lacking.iter().copied().filter(|&c| lacking.insert(c)).collect();
        if !new.is_empty() {
            let listed = new.iter().take(MAX_LISTED).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
            let listed: Vec<String> = listed.chain((new.len() > MAX_LISTED).then(|| "…".into())).collect();
            let listed = Text::build(|lang: Lang| lang.join(&listed));
            flaws.push(Diagnostic::warning(
                "render::missing_character",
                subject.span,
                text!("the font lacks {listed}, which {name} needs", "字体里没有{name}要用的 {listed}"; listed),
                text!(
                    "Use other characters, or give a font that has them with `--font FILE`, which can be repeated.",
                    "请换用别的字，或用 `--font 文件` 指定含有这些字的字体（可以指定多个）。"
                ),
            ));
        }
    }
    flaws
}
