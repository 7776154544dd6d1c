//! The output folder: which files it gets, and what is in each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_card_data::Passage;
use sgs_diagnostic::{Fallible, Lang, Refusal, refusal, text};
use sgs_project::files::{FileToWrite, Files};
use sgs_render::{Drawing, Fonts, Gallery, Section, Tile};

use crate::art::Source;
use crate::plan::{Content, Picture};
use crate::subjects::Subject;

const GALLERY: &str = "gallery.html";

pub struct Job<'a> {
    pub subjects: &'a [Subject],
    /// One for each subject.
    pub drawings: &'a [Drawing],
    pub folder: &'a Path,
    /// Whether there is a PNG beside each SVG.
    pub png: bool,
    pub fonts: &'a Fonts,
    pub lang: Lang,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Written {
    file: String,
    /// `general`, `card`, `sheet` or `gallery`.
    kind: &'static str,
    /// `svg`, `png` or `html`.
    format: &'static str,
    /// The gallery has none of this.
    #[serde(flatten)]
    shown: Option<Shown>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Shown {
    pack: String,
    /// Null for a sheet.
    name: Option<String>,
    /// Of the card in its deck, or the cards on the sheet.
    copies: usize,
}

impl Job<'_> {
    /// The last is the one that the gallery shows.
    fn formats(&self) -> &'static [&'static str] {
        if self.png { &["svg", "png"] } else { &["svg"] }
    }

    fn path(&self, picture: &Picture, format: &str) -> PathBuf {
        self.folder.join(format!("{}.{format}", picture.stem))
    }

    /// A card and the picture on it may well both be called generals/曹操.png.
    pub fn spare_the_art(&self, files: &dyn Files, pictures: &[Picture], art: &[Source]) -> Fallible<()> {
        let art: HashSet<PathBuf> = art.iter().filter_map(|source| source.locate(files).ok()).collect();
        let mut paths =
            pictures.iter().flat_map(|picture| self.formats().iter().map(|format| self.path(picture, format)));
        let Some(path) = paths.find(|path| files.resolve(path).is_ok_and(|real| art.contains(&real))) else {
            return Ok(());
        };
        let path = path.display();
        Err(refusal(
            "usage::output",
            text!("{path} is a card's art, and would be overwritten", "{path} 是牌面的插画，会被覆盖"),
            text!("Give `-o` another folder.", "请用 `-o` 指定另一个文件夹。"),
        ))
    }

    /// One file for each format.
    pub fn files_of(&self, picture: &Picture) -> Fallible<Vec<(Written, FileToWrite)>> {
        let (drawing, kind, name, copies) = match &picture.content {
            &Content::Card(index) => {
                let subject = &self.subjects[index];
                (&self.drawings[index], subject.kind(), Some(&subject.key), subject.copies)
            }
            Content::Sheet(cards, caption) => {
                let cards: Vec<&Drawing> = cards.iter().map(|&index| &self.drawings[index]).collect();
                (&sgs_render::sheet(&cards, caption, self.fonts), "sheet", None, cards.len())
            }
        };
        let file = |&format: &&'static str| {
            let path = self.path(picture, format);
            let bytes = match format {
                "png" => drawing.png(self.fonts).map_err(|cause| failed(&path, &cause))?,
                _ => drawing.svg().into_bytes(),
            };
            let shown = Some(Shown { pack: picture.pack.clone(), name: name.cloned(), copies });
            Ok((Written { file: path.display().to_string(), kind, format, shown }, FileToWrite { path, bytes }))
        };
        self.formats().iter().map(file).collect()
    }

    pub fn gallery(&self, pictures: &[Picture]) -> Fallible<(Written, FileToWrite)> {
        let format = self.formats()[self.formats().len() - 1];
        let section = |pictures: &[Picture]| {
            let (mut tiles, mut sheets) = (Vec::new(), Vec::new());
            for picture in pictures {
                let address = format!("{}.{format}", picture.stem);
                match picture.content {
                    Content::Card(index) => tiles.push(tile(&self.subjects[index], address)),
                    Content::Sheet(..) => sheets.push(address),
                }
            }
            let sheets_heading = text!("Print sheets:", "打印页：").get(self.lang).into();
            Section { heading: pictures[0].pack.clone(), tiles, sheets_heading, sheets }
        };
        let sections: Vec<Section> = pictures.chunk_by(|a, b| a.pack == b.pack).map(section).collect();
        let title = self.lang.join(sections.iter().map(|section| &section.heading));
        let (gallery, path) =
            (Gallery { language: self.lang.pick("en", "zh").into(), title, sections }, self.folder.join(GALLERY));
        let bytes = gallery.html().map_err(|cause| failed(&path, &cause))?.into();
        Ok((
            Written { file: path.display().to_string(), kind: "gallery", format: "html", shown: None },
            FileToWrite { path, bytes },
        ))
    }
}

fn tile(subject: &Subject, picture: String) -> Tile {
    let mut caption = subject.described(|suit| format!(" {}", suit.spelling()));
    if subject.copies > 1 {
        caption = format!("{caption} ×{}", subject.copies);
    }
    let line =
        |Passage { label, text }: &Passage| if label.is_empty() { text.clone() } else { format!("{label}：{text}") };
    Tile { picture, caption, text: subject.card.passages.iter().map(line).collect() }
}

fn failed(path: &Path, cause: &str) -> Refusal {
    let path = path.display();
    refusal(
        "render::failed",
        text!("{path} cannot be drawn: {cause}", "无法绘制 {path}：{cause}"),
        text!("This is a fault in sgs. Please report it, with the pack.", "这是 sgs 的问题，请连同扩展包一起报告。"),
    )
}
