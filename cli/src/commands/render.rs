//! `sgs render`. Everything is read and laid out before the first file is written.

mod fonts;

use std::path::PathBuf;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, counted, text};
use sgs_pictures::{Job, Picture, Subject, Written, art};
use sgs_project::files::has_extension;
use sgs_project::{FileToWrite, JsonDiagnostic, archive};
use sgs_render::Drawing;

use super::opening::{open, text_rules};
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Failure, Outcome};
use crate::flags::Source;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(short, long, value_name = "DIR", help = help("The folder to write to", "要写入的文件夹"))]
    output: PathBuf,
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(help = help("Draw only these generals, cards or packs", "只绘制这些武将、牌或扩展包"))]
    only: Vec<String>,
    #[arg(long, value_name = "FILE", help = help(
        "A .ttf, .otf or .ttc font. Repeat it to supply characters that the first lacks [default: an installed one]",
        ".ttf、.otf 或 .ttc 字体。可以写多次，用来补上前一个字体缺的字 [默认：已安装的字体]",
    ))]
    font: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = help("Another font for names and titles", "名字和称号另用的字体"))]
    name_font: Option<PathBuf>,
    #[arg(long, help = help("Write only SVG, which is quick and needs no font", "只生成 SVG，速度快，也不需要字体"))]
    no_png: bool,
    #[arg(long, help = help("Leave out the print sheets", "不生成打印页"))]
    no_sheets: bool,
}

/// The files that were written, and any warnings.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Rendered {
    files: Vec<Written>,
    diagnostics: Vec<JsonDiagnostic>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = open(&options.source, console)?.checked();
    let text_rules = text_rules(&project, console)?;
    let program = text_rules.program();
    let mut subjects =
        sgs_pictures::chosen(program, &options.only, &|skill| text_rules.text(skill).unwrap_or_default())?;
    let fonts = fonts::load(&options.font, options.name_font.as_deref(), !options.no_png)?;
    let mut diagnostics = if options.source.path.as_ref().is_some_and(|path| has_extension(path, "sgsb")) {
        art::left_out(&subjects)
    } else {
        let zip = options.source.path.as_deref().filter(|path| archive::is_archive(DISK, path));
        let unpacked = zip.map(|path| archive::read(DISK, path)).transpose()?;
        let files = unpacked.as_ref().map_or(DISK, |archive| &archive.files);
        let wanted = art::wanted(&subjects).into_par_iter();
        let loaded =
            wanted.map(|(span, (pack, written))| (span, art::load(files, program, pack, written, &fonts))).collect();
        art::attach(&mut subjects, loaded)
    };
    let drawings: Vec<Drawing> = subjects.par_iter().map(|subject| sgs_render::draw(&subject.card, &fonts)).collect();
    diagnostics.extend(sgs_pictures::flaws(&subjects, &drawings));
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error() || console.deny_warnings) {
        console.diagnostics(&diagnostics, &program.files);
        return Err(Failure::Reported);
    }

    let job = Job {
        program,
        folder: &options.output,
        png: !options.no_png,
        sheets: !options.no_sheets,
        fonts: &fonts,
        lang: console.lang,
    };
    let (written, gallery) = write(&job, &subjects, &drawings)?;
    if console.json {
        console.print_json(&Rendered {
            files: written,
            diagnostics: JsonDiagnostic::all(&diagnostics, &program.files, console.lang),
        });
    } else {
        console.diagnostics(&diagnostics, &program.files);
        let [cards, files] = [(subjects.len(), "card", "张牌"), (written.len(), "file", "个文件")].map(counted);
        let gallery = gallery.display();
        console.say(&text!(
            "drew {cards} in {files}; open {gallery} to see them",
            "已绘制 {cards}，共 {files}；打开 {gallery} 即可查看";
            cards, files
        ));
    }
    Ok(())
}

/// Gives a description of each file, and the path of the gallery.
fn write(job: &Job, subjects: &[Subject], drawings: &[Drawing]) -> Fallible<(Vec<Written>, PathBuf)> {
    let pictures = job.plan(DISK, subjects, drawings)?;
    pictures.iter().try_for_each(|picture| disk::create_folder(job.folder, picture.folder()))?;
    let store = |(written, file): (Written, FileToWrite)| disk::write(&file.path, &file.bytes).map(|()| written);
    let save = |picture: &Picture| job.files_of(picture)?.into_iter().map(store).collect();
    let written: Vec<Vec<Written>> = pictures.par_iter().with_max_len(1).map(save).collect::<Fallible<_>>()?;
    // Last, so that it never shows a picture that is not there.
    let gallery = job.gallery(&pictures)?;
    let path = gallery.1.path.clone();
    Ok((written.into_iter().flatten().chain([store(gallery)?]).collect(), path))
}
