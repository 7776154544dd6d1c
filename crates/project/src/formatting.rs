//! Laying out the sources at a path, and converting their keywords.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Capped, Diagnostic, Fallible, FileId, Lang, SourceFile};
use sgs_dsl::OwnNames;

use crate::files::{Document, FileToWrite, Files, folder_of};
use crate::folders::{enclosing_pack, sources_at};
use crate::json::JsonDiagnostic;
use crate::project::check_new_size;

pub struct Formatting {
    pub sources: Vec<SourceFile>,
    /// The new text of each source, if it differs.
    formatted: Vec<Option<String>>,
    pub errors: Vec<Diagnostic>,
}

/// What `sgs fmt` did.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    /// How many files it read.
    files: usize,
    /// Those that it rewrote, or with `--check` would have.
    changed: Vec<String>,
    /// Why the files that it left alone could not be formatted.
    diagnostics: Vec<JsonDiagnostic>,
}

impl Formatting {
    /// With no path, it is of the pack that contains the working folder, or else of that folder.
    pub fn of(files: &dyn Files, path: Option<&Path>, keywords: Option<Lang>) -> Fallible<Self> {
        let here = || enclosing_pack(files, Path::new("")).unwrap_or_else(|| ".".into());
        let path = path.map_or_else(here, Path::to_path_buf);
        let sources = sources_at(files, &path)?;
        let conversion = keywords.map(|lang| (lang, own_names(files, &path, &sources)));
        let mut errors = Capped::default();
        let format = |(file, id): (&SourceFile, FileId)| {
            let result = match &conversion {
                Some((lang, own)) => sgs_dsl::convert(id, &file.text, *lang, own),
                None => sgs_dsl::format(id, &file.text),
            };
            result.map_err(|found| errors.extend(found)).ok().filter(|text| *text != file.text)
        };
        let formatted = sources.iter().zip((0..).map(FileId)).map(format).collect();
        Ok(Self { sources, formatted, errors: errors.into_sorted() })
    }

    pub fn changes(&self) -> impl Iterator<Item = (&SourceFile, &str)> {
        self.sources.iter().zip(&self.formatted).filter_map(|(file, text)| Some((file, text.as_deref()?)))
    }

    /// Each in the encoding and with the line endings that it has.
    pub fn to_write(&self, files: &dyn Files) -> Fallible<Vec<FileToWrite>> {
        let texts = self.sources.iter().zip(&self.formatted).map(|(file, text)| text.as_ref().unwrap_or(&file.text));
        check_new_size(texts.map(String::len).sum())?;
        let edited = |(file, text)| {
            let mut document = Document::reopen(files, file)?;
            document.rewrite(text);
            document.edited(files)
        };
        self.changes().map(edited).collect()
    }

    pub fn report(&self, lang: Lang) -> Report {
        Report {
            files: self.sources.len(),
            changed: self.changes().map(|(file, _)| file.path.clone()).collect(),
            diagnostics: JsonDiagnostic::all(&self.errors, &self.sources, lang),
        }
    }
}

/// A file is converted as it would be with the rest of its pack.
fn own_names(files: &dyn Files, path: &Path, sources: &[SourceFile]) -> OwnNames {
    let folder = if files.is_folder(path) { path } else { folder_of(path) };
    let pack = enclosing_pack(files, folder).and_then(|root| sources_at(files, &root).ok());
    OwnNames::of(pack.as_deref().unwrap_or(sources).iter().map(|file| file.text.as_str()))
}
