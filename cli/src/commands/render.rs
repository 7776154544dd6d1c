//! `sgs render`. Everything is read and laid out before the first file is written.

pub(super) mod fonts;

use std::path::PathBuf;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, counted, text};
use sgs_pictures::drawing::{self, Job, Written, images};
use sgs_pictures::looks::Looks;
use sgs_pictures::{Picture, Subject, art};
use sgs_project::files::has_extension;
use sgs_project::{FileToWrite, JsonDiagnostic};
use sgs_render::Drawing;

use super::opening::{open, text_rules, unzipped};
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
    #[arg(long, value_name = "FILE", help = help(
        "Another font for names and titles. Repeat it for names that the first cannot write",
        "名字和称号另用的字体。可以写多次，前一个字体写不全的名字就用后面的",
    ))]
    name_font: Vec<PathBuf>,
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
    disk::require_possible(&options.output)?;
    let project = open(&options.source, console)?.checked();
    let text_rules = text_rules(&project, console)?;
    let program = text_rules.program();
    let zip = unzipped(&options.source)?;
    let home = zip.as_ref().map_or(DISK, |files| files);
    let looks = if project.in_files || zip.is_some() { Looks::read(home, program) } else { Looks::default() };
    let (text_of, files) =
        (|skill| text_rules.text(skill).unwrap_or_default(), [&program.files[..], &looks.files].concat());
    let subjects = sgs_pictures::chosen(program, &looks, &options.only, &text_of)?;
    let fonts = fonts::load(&options.font, &options.name_font, !options.no_png)?;
    let (mut diagnostics, mut loaded) = (looks.diagnostics.clone(), images::Loaded::new());
    if options.source.path.as_ref().is_some_and(|path| has_extension(path, "sgsb")) {
        diagnostics.extend(art::left_out(&subjects));
    } else {
        loaded =
            images::wanted(&subjects).into_par_iter().map(|(key, wanted)| (key, wanted.load(home, &fonts))).collect();
        diagnostics.extend(images::errors(&loaded));
    }
    let draw = |subject: &Subject| sgs_render::draw(&subject.card, &images::of(subject, &loaded), &fonts);
    let drawings: Vec<Drawing> = subjects.par_iter().map(draw).collect();
    diagnostics.extend(drawing::flaws(&subjects, &drawings));
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error() || console.deny_warnings) {
        console.diagnostics(&diagnostics, &files);
        return Err(Failure::Reported);
    }

    let job = Job {
        subjects: &subjects,
        drawings: &drawings,
        folder: &options.output,
        png: !options.no_png,
        fonts: &fonts,
        lang: console.lang,
    };
    let pictures = sgs_pictures::plan(&subjects, !options.no_sheets, console.lang);
    job.spare_the_art(DISK, &pictures, &looks.sources(program))?;
    let (written, gallery) = write(&job, &pictures)?;
    if console.json {
        console.print_json(&Rendered {
            files: written,
            diagnostics: JsonDiagnostic::all(&diagnostics, &files, console.lang),
        });
    } else {
        console.diagnostics(&diagnostics, &files);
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
fn write(job: &Job, pictures: &[Picture]) -> Fallible<(Vec<Written>, PathBuf)> {
    pictures.iter().try_for_each(|picture| disk::create_folder(job.folder, picture.folder()))?;
    let store = |(written, file): (Written, FileToWrite)| disk::write(&file.path, &file.bytes).map(|()| written);
    let save = |picture: &Picture| job.files_of(picture)?.into_iter().map(store).collect();
    let written: Vec<Vec<Written>> = pictures.par_iter().with_max_len(1).map(save).collect::<Fallible<_>>()?;
    // Last, so that it never shows a picture that is not there.
    let gallery = job.gallery(pictures)?;
    let path = gallery.1.path.clone();
    Ok((written.into_iter().flatten().chain([store(gallery)?]).collect(), path))
}
