//! The output folder: which files it gets, and what is in each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, Refusal, refusal, text};
use sgs_project::files::{FileToWrite, Files, folder_of};
use sgs_render::{CARDS_PER_SHEET, Drawing, Fonts, Gallery, Passage, Section, Tile};
use sgs_runtime::Program;

use crate::art;
use crate::names::Names;
use crate::subjects::Subject;

const GALLERY: &str = "gallery.html";

pub struct Job<'a> {
    pub program: &'a Program,
    pub folder: &'a Path,
    /// Whether there is a PNG beside each SVG.
    pub png: bool,
    pub sheets: bool,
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

pub struct Picture<'a> {
    /// From the output folder, without an extension.
    stem: String,
    pack: &'a str,
    content: Content<'a>,
}

enum Content<'a> {
    Card(&'a Subject<'a>, &'a Drawing),
    /// With its caption. It is put together only when it is written, since with art it is large.
    Sheet(Vec<&'a Drawing>, String),
}

impl Picture<'_> {
    /// From the output folder.
    pub fn folder(&self) -> &Path {
        folder_of(self.stem.as_ref())
    }
}

impl Job<'_> {
    pub fn plan<'a>(
        &self,
        files: &dyn Files,
        subjects: &'a [Subject],
        drawings: &'a [Drawing],
    ) -> Fallible<Vec<Picture<'a>>> {
        let (mut names, mut pictures) = (Names::default(), Vec::new());
        let all: Vec<(&Subject, &Drawing)> = subjects.iter().zip(drawings).collect();
        for cards in all.chunk_by(|(a, _), (b, _)| a.pack == b.pack) {
            let pack = &cards[0].0.card.pack;
            let folder = names.claim("", pack);
            for &(subject, drawing) in cards {
                let folder = format!("{folder}/{}s/", kind_of(subject));
                let name = subject.described(|suit| format!("-{suit:?}-").to_lowercase());
                let stem = names.claim(&folder, name.trim_end_matches('-'));
                pictures.push(Picture { stem, pack, content: Content::Card(subject, drawing) });
            }
            let copies = cards.iter().flat_map(|&(subject, drawing)| std::iter::repeat_n(drawing, subject.copies));
            let copies: Vec<&Drawing> = copies.filter(|_| self.sheets).collect();
            let count = copies.len().div_ceil(CARDS_PER_SHEET);
            for (number, cards) in (1..).zip(copies.chunks(CARDS_PER_SHEET)) {
                let caption =
                    text!("{pack} {number}/{count} · print at 100%", "{pack} {number}/{count} · 请按 100% 打印");
                let content = Content::Sheet(cards.to_vec(), caption.get(self.lang).into());
                pictures.push(Picture { stem: format!("{folder}/sheets/{number:02}"), pack, content });
            }
        }
        self.spare_the_art(files, &pictures).map(|()| pictures)
    }

    /// The last is the one that the gallery shows.
    fn formats(&self) -> &'static [&'static str] {
        if self.png { &["svg", "png"] } else { &["svg"] }
    }

    fn path(&self, picture: &Picture, format: &str) -> PathBuf {
        self.folder.join(format!("{}.{format}", picture.stem))
    }

    /// A card and the picture on it may well both be called generals/曹操.png.
    fn spare_the_art(&self, files: &dyn Files, pictures: &[Picture]) -> Fallible<()> {
        let generals = self.program.generals.iter().map(|general| (general.pack, &general.art));
        let all = generals.chain(self.program.names.iter().map(|card| (card.pack, &card.art)));
        let places = all.filter_map(|(pack, art)| Some(art::place(self.program, pack, art.as_ref()?)));
        let art: HashSet<PathBuf> =
            places.filter_map(|(folder, path)| files.resolve(&folder.join(path)).ok()).collect();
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
            Content::Card(subject, drawing) => (*drawing, kind_of(subject), Some(&subject.key), subject.copies),
            Content::Sheet(cards, caption) => {
                (&sgs_render::sheet(cards, caption, self.fonts), "sheet", None, cards.len())
            }
        };
        let file = |&format: &&'static str| {
            let path = self.path(picture, format);
            let bytes = match format {
                "png" => drawing.png(self.fonts).map_err(|cause| failed(&path, &cause))?,
                _ => drawing.svg().into_bytes(),
            };
            let shown = Some(Shown { pack: picture.pack.into(), name: name.cloned(), copies });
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
                    Content::Card(subject, _) => tiles.push(tile(subject, address)),
                    Content::Sheet(..) => sheets.push(address),
                }
            }
            let sheets_heading = text!("Print sheets:", "打印页：").get(self.lang).into();
            Section { heading: pictures[0].pack.into(), tiles, sheets_heading, sheets }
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

fn kind_of(subject: &Subject) -> &'static str {
    if subject.face.is_some() { "card" } else { "general" }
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
