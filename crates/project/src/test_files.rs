//! Files of tests that sgs writes: in the manner of where they go, and tried out before they are put there.

use std::path::{Path, PathBuf};

use sgs_compiler::Options;
use sgs_diagnostic::{Fallible, Lang, SourceFile, Text, harmless, text};
use sgs_dsl::OwnNames;
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;

use crate::files::{FileToWrite, Files, shell_word, with_slashes};
use crate::input::Input;
use crate::project::Project;
use crate::{folders, packs, test_folders};

/// A folder that is to get a file. It need not be there yet.
pub struct Destination<'f> {
    files: &'f dyn Files,
    folder: PathBuf,
    /// The folder of the pack that it is in.
    pub root: Option<PathBuf>,
    /// That pack, and those that it depends on.
    packs: Vec<PackSource>,
    /// Of comments and names of tests.
    pub lang: Lang,
    pub keywords: Lang,
    names: OwnNames,
}

/// A file, and what has to be loaded with it.
pub struct Draft {
    pub file: SourceFile,
    with: Vec<PathBuf>,
}

impl<'f> Destination<'f> {
    /// It follows the pack that it is in, or else the author's files in `project`, or else the language of messages.
    pub fn of(files: &'f dyn Files, folder: &Path, project: &Project, lang: Lang) -> Fallible<Self> {
        let existing = folder.ancestors().find(|ancestor| files.is_folder(ancestor));
        let root = existing.and_then(|folder| folders::enclosing_pack(files, folder));
        let packs = root.as_deref().map(|root| folders::packs_in(files, root)).transpose()?.unwrap_or_default();
        let model = packs.first().or(project.sources.iter().find(|pack| pack.selected && project.in_files));
        let lang = model.and_then(packs::manifest_of).map_or(lang, |manifest| manifest.language);
        let texts = || model.into_iter().flat_map(|pack| &pack.files).map(|file| file.text.as_str());
        let written_in =
            |keywords| texts().filter(|text| sgs_dsl::keyword_language(text) == keywords).map(str::len).sum::<usize>();
        let keywords = [Lang::En, Lang::Zh].into_iter().max_by_key(|&other| (written_in(other), other == lang));
        let (keywords, names) = (keywords.unwrap_or(lang), OwnNames::of(texts()));
        Ok(Self { files, folder: folder.into(), root, packs, lang, keywords, names })
    }

    /// `tested` is what the test needs besides the shipped packs. In a pack it gets only what the pack has.
    pub fn draft(&self, path: &Path, tested: &[PathBuf], comment: &Text, test: &str) -> Draft {
        let owner = test_folders::owner_of(self.files, &self.folder);
        let is_seen =
            |path: &&PathBuf| self.root.is_some() || owner.as_ref().is_some_and(|it| self.files.is_same(it, path));
        let with = tested.iter().filter(|path| !is_seen(path)).cloned().collect();
        let mut draft = Draft { file: SourceFile { path: with_slashes(path), text: String::new() }, with };
        let command = draft.command();
        let needs = (!draft.with.is_empty()).then(|| text!("To run it: {command}", "运行方法：{command}"));
        let lines = [comment].into_iter().chain(&needs).flat_map(|text| text.get(self.lang).lines());
        let source = lines.map(|line| format!("// {}\n", harmless(line))).chain([test.into()]).collect::<String>();
        draft.file.text = sgs_dsl::laid_out(&source, (self.keywords == Lang::Zh).then_some(&self.names));
        draft
    }

    /// Whether its command would find a test in the draft, and `holds` of it.
    pub fn confirms(&self, draft: &Draft, holds: impl Fn(&Program, &Scenario) -> bool) -> bool {
        let mut packs = self.packs.clone();
        if packs.is_empty() {
            packs.push(packs::lone(Vec::new()));
        }
        packs[0].files.retain(|file| !self.files.is_same(file.path.as_ref(), draft.file.path.as_ref()));
        packs[0].files.push(draft.file.clone());
        let input = Input::in_folder(self.files, &self.folder, packs, &draft.with);
        let project = input.and_then(|input| Project::of(input, Options::default())).ok();
        project.as_ref().and_then(Project::program).is_some_and(|program| {
            let test = program.scenarios.iter().find(|test| program.files[test.span.file.0 as usize] == draft.file);
            test.is_some_and(|test| holds(program, test))
        })
    }
}

impl Draft {
    pub fn to_write(&self) -> Fallible<FileToWrite> {
        FileToWrite::to_read_again(self.file.path.as_ref(), self.file.text.clone().into())
    }

    /// What to type to run it.
    pub fn command(&self) -> String {
        let with = self.with.iter().map(|path| format!(" --with {}", shell_word(&with_slashes(path))));
        format!("sgs test {}{}", shell_word(&self.file.path), with.collect::<String>())
    }
}
