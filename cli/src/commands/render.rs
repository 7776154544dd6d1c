//! `sgs render`. Everything is read and laid out before the first file is written.

mod art;
mod fonts;
mod names;
mod output;
mod subjects;

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Lang, Text, text};
use sgs_render::Drawing;
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;

use super::{Outcome, counted};
use crate::arguments::Source;
use crate::console::{Console, JsonDiagnostic};
use crate::language::help;
use crate::{Failure, files};
use subjects::Subject;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    #[arg(short, long, value_name = "DIR", help = help("The folder to write to", "要写入的文件夹"))]
    pub output: PathBuf,
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(help = help("Draw only these generals, cards or packs", "只绘制这些武将、牌或扩展包"))]
    pub only: Vec<String>,
    #[arg(long, value_name = "FILE", help = help(
        "A .ttf, .otf or .ttc font. Repeat it to supply characters that the first lacks [default: an installed one]",
        ".ttf、.otf 或 .ttc 字体。可以写多次，用来补上前一个字体缺的字 [默认：已安装的字体]",
    ))]
    pub font: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = help("Another font for names and titles", "名字和称号另用的字体"))]
    pub name_font: Option<PathBuf>,
    #[arg(long, help = help("Write only SVG, which is quick and needs no font", "只生成 SVG，速度快，也不需要字体"))]
    pub no_png: bool,
    #[arg(long, help = help("Leave out the print sheets", "不生成打印页"))]
    pub no_sheets: bool,
}

/// The files that were written, and any warnings.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Rendered {
    files: Vec<output::Written>,
    diagnostics: Vec<JsonDiagnostic>,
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
        console
            .print_json(&Rendered { files: written, diagnostics: console.describe_all(&diagnostics, &program.files) });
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
