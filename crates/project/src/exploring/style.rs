//! Writing a test as the file that it is for would have it.

use std::cell::OnceCell;

use sgs_diagnostic::{Lang, SourceFile};
use sgs_dsl::OwnNames;
use sgs_explore::Subject;
use sgs_runtime::Program;
use sgs_runtime::program::Pack;
use sgs_runtime::program::bundle::PackSource;

pub struct Style<'a> {
    /// Of names of tests.
    pub lang: Lang,
    keywords: Lang,
    sources: &'a [PackSource],
    names: OnceCell<OwnNames>,
}

pub fn file_of<'p>(program: &'p Program, subject: &Subject) -> &'p SourceFile {
    &program.files[subject.span.file.0 as usize]
}

pub fn own_files(sources: &[PackSource]) -> impl Iterator<Item = &SourceFile> {
    sources.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.files)
}

impl<'a> Style<'a> {
    /// Names follow the pack's language. In a lone file they follow Chinese keywords, or else the messages.
    pub fn of(sources: &'a [PackSource], program: &Program, subject: &Subject, messages: Lang) -> Self {
        Self::of_file(sources, &program.packs[subject.pack], file_of(program, subject), messages)
    }

    pub fn of_file(sources: &'a [PackSource], pack: &Pack, file: &SourceFile, messages: Lang) -> Self {
        let keywords = if file.text.is_empty() { pack.language } else { sgs_dsl::keyword_language(&file.text) };
        let lang = if pack.manifest.is_some() { pack.language } else { keywords.pick(messages, Lang::Zh) };
        Self { lang, keywords, sources, names: OnceCell::new() }
    }

    /// `source` has English keywords.
    pub fn laid_out(&self, source: &str) -> String {
        let names = || self.names.get_or_init(|| OwnNames::of(own_files(self.sources).map(|file| file.text.as_str())));
        sgs_dsl::laid_out(source, (self.keywords == Lang::Zh).then(names))
    }
}
