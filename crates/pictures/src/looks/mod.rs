//! `pictures.toml`, which says how a pack's cards look. Nothing else reads it, so no bundle or replay holds it.

mod reading;
mod writing;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Diagnostic, Fallible, FileId, Help, SourceFile, Span, refusal, text};
use sgs_dsl::{closest, same_name};
use sgs_project::files::{self, Files};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::Written;
use sgs_runtime::vocabulary::Base;

pub use reading::{MAX_SHIFT, ZOOMS};
pub use writing::{changed, renamed};

use crate::art::{self, Source};

pub const FILE: &str = sgs_project::packs::LOOKS;
const VERSION: u32 = 1;

/// What one table of the file is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "LookScope")]
pub enum Scope {
    Pack,
    Kingdom,
    General,
    Card,
}

/// One table of the file, by its keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub zoom: Option<f32>,
    pub over_frame: Option<bool>,
    pub figure: Option<String>,
    pub figure_x: Option<f32>,
    pub figure_y: Option<f32>,
    pub figure_zoom: Option<f32>,
    pub frame: Option<String>,
    pub emblem: Option<bool>,
    pub hegemony: Option<bool>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub scope: Scope,
    /// Empty for the pack.
    pub name: Written,
    pub look: Look,
    figure_span: Span,
    frame_span: Span,
}

/// Those of every selected pack.
#[derive(Default)]
pub struct Looks {
    packs: Vec<PackLooks>,
    /// They come after the program's files, and the spans here count on that.
    pub files: Vec<SourceFile>,
    /// A file with an error counts for nothing.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct PackLooks {
    pack: PackId,
    folder: PathBuf,
    entries: Vec<Entry>,
}

impl Scope {
    const ALL: [Self; 4] = [Self::Pack, Self::Kingdom, Self::General, Self::Card];

    fn table(self) -> &'static str {
        match self {
            Self::Pack => "pack",
            Self::Kingdom => "kingdoms",
            Self::General => "generals",
            Self::Card => "cards",
        }
    }
}

impl Entry {
    fn is_about(&self, scope: Scope, name: &str) -> bool {
        self.scope == scope && (scope == Scope::Pack || same_name(&self.name.value, name))
    }
}

impl Looks {
    pub fn read(files: &dyn Files, program: &Program) -> Self {
        let mut looks = Self::default();
        for (pack, _) in program.packs.entries().filter(|(_, pack)| pack.selected) {
            let Some(folder) = folder_of_pack(program, pack) else { continue };
            match looks.entries_in(files, program, &folder) {
                Ok(entries) => {
                    // Lone files in one folder share the file, and are drawn one at a time.
                    if program.packs[pack].manifest.is_some() {
                        looks.diagnostics.extend(entries.iter().filter_map(|entry| unused(program, pack, entry)));
                    }
                    looks.packs.push(PackLooks { pack, folder, entries });
                }
                Err(error) => looks.diagnostics.push(*error),
            }
        }
        looks
    }

    fn entries_in(&mut self, files: &dyn Files, program: &Program, folder: &Path) -> Fallible<Vec<Entry>> {
        let path = folder.join(FILE);
        let path = path.strip_prefix(".").unwrap_or(&path);
        if !files.is_file(path) {
            return Ok(Vec::new());
        }
        let real = |path: &Path| files.resolve(path).map_err(|error| files::unreadable(path, &error));
        if !real(path)?.starts_with(real(folder)?) {
            let path = path.display();
            let message = text!("{path} is a link to a file outside its pack", "{path} 是指向扩展包之外的链接");
            return Err(refusal(
                "io::outside",
                message,
                text!("Copy the file itself into the pack.", "请把文件本身复制进来。"),
            ));
        }
        let (id, file) = (FileId((program.files.len() + self.files.len()) as u32), files::read_text(files, path)?);
        let entries = reading::entries(id, &file.text);
        self.files.push(file);
        entries
    }

    pub(crate) fn of(&self, pack: PackId) -> Option<&PackLooks> {
        self.packs.iter().find(|looks| looks.pack == pack)
    }

    /// What the file says in this very table.
    pub fn look(&self, pack: PackId, scope: Scope, name: &str) -> Look {
        let entry = self.of(pack).and_then(|looks| looks.entry(scope, name));
        entry.map(|entry| entry.look.clone()).unwrap_or_default()
    }

    /// Every picture that the program or these files name.
    pub fn sources(&self, program: &Program) -> Vec<Source> {
        let generals = program.generals.iter().map(|general| (general.pack, &general.art));
        let all = generals.chain(program.names.iter().map(|card| (card.pack, &card.art)));
        let art = all.filter_map(|(pack, art)| Some(Source::of_art(program, pack, art.as_ref()?)));
        let entries = self.packs.iter().flat_map(|looks| looks.entries.iter().map(move |entry| (looks, entry)));
        art.chain(entries.flat_map(|(looks, entry)| [looks.figure(entry), looks.frame(entry)]).flatten()).collect()
    }
}

impl PackLooks {
    pub fn entry(&self, scope: Scope, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.is_about(scope, name))
    }

    pub fn figure(&self, entry: &Entry) -> Option<Source> {
        self.source(entry.look.figure.as_deref()?, entry.figure_span)
    }

    pub fn frame(&self, entry: &Entry) -> Option<Source> {
        self.source(entry.look.frame.as_deref()?, entry.frame_span)
    }

    fn source(&self, path: &str, span: Span) -> Option<Source> {
        (!path.is_empty())
            .then(|| Source { folder: self.folder.clone(), written: Written { value: path.into(), span } })
    }
}

/// For files that are in no pack, it is the highest that has a general or a card.
pub fn folder_of_pack(program: &Program, pack: PackId) -> Option<PathBuf> {
    let generals = program.generals.iter().map(|general| (general.pack, general.span));
    let all = generals.chain(program.names.iter().map(|card| (card.pack, card.span)));
    let own = all.filter(|(owner, _)| *owner == pack).map(|(_, span)| span.file).chain(program.packs[pack].manifest);
    own.map(|file| art::folder(program, pack, file)).min_by_key(|folder| folder.components().count())
}

fn unused(program: &Program, pack: PackId, entry: &Entry) -> Option<Diagnostic> {
    let (kind, known): (_, Vec<&str>) = match entry.scope {
        Scope::Pack => return None,
        Scope::Kingdom => {
            let kingdoms = program.symbols.iter().filter(|symbol| symbol.kind == Base::Kingdom);
            (text!("kingdom", "势力"), kingdoms.map(|symbol| &*symbol.name).collect())
        }
        Scope::General => {
            let own = program.generals.iter().filter(|general| general.pack == pack);
            (text!("general", "武将"), own.map(|general| &*general.key).collect())
        }
        Scope::Card => (text!("card", "牌"), program.names.iter().map(|card| &*card.name).collect()),
    };
    let name = &entry.name.value;
    if known.iter().any(|other| same_name(other, name)) {
        return None;
    }
    let help = match closest(name, known) {
        Some(meant) => Help::did_you_mean(meant),
        None => text!("If it was renamed, rename it here too.", "如果它改过名，请把这里也改过来。").into(),
    };
    let message = text!("the pack has no {kind} {name}, so this does nothing", "扩展包里没有{kind}“{name}”，这段设置不起作用"; kind);
    Some(Diagnostic::warning("render::looks_unused", entry.name.span, message, help))
}
