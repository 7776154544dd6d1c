//! Files of tests that sgs writes: in the language of where they go, and tried out before they are put there.

use std::path::{Path, PathBuf};

use sgs_compiler::Options;
use sgs_diagnostic::{Lang, SourceFile, Text};
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;

use super::subjects;
use crate::project::Project;
use crate::{Failure, files, sources};

/// A folder that is to get a file.
pub struct Destination {
    /// The pack that it is in.
    pub pack: Option<PathBuf>,
    pub lang: Lang,
}

impl Destination {
    /// Outside a pack, the language is that of messages.
    pub fn of(folder: &Path, lang: Lang) -> Result<Self, Failure> {
        let pack = sources::enclosing_pack(folder);
        let manifest = pack.as_ref().map(|root| files::read_text(&root.join("pack.toml"))).transpose()?;
        let manifest = sources::manifest_of(&PackSource { manifest, ..PackSource::default() });
        Ok(Self { pack, lang: manifest.map_or(lang, |manifest| manifest.language) })
    }

    /// `tested` is what the test needs besides the shipped packs. Inside a pack that goes without saying.
    pub fn compose(&self, path: &Path, tested: &[PathBuf], comment: &Text, test: &str) -> SourceFile {
        let subjects = tested.iter().filter(|_| self.pack.is_none()).map(|subject| subjects::line(path, subject));
        let comment = comment.get(self.lang).lines().map(|line| format!("// {line}\n"));
        SourceFile { path: path.display().to_string(), text: subjects.chain(comment).chain([test.into()]).collect() }
    }

    /// Whether `sgs test` would find a test in this file, and `holds` of it.
    pub fn confirms(&self, file: &SourceFile, holds: impl Fn(&Program, &Scenario) -> bool) -> bool {
        let project = self.project_with(file.clone()).ok();
        project.as_ref().and_then(Project::program).is_some_and(|program| {
            let mut tests = program.scenarios.iter();
            tests
                .find(|test| program.files[test.span.file.0 as usize] == *file)
                .is_some_and(|test| holds(program, test))
        })
    }

    fn project_with(&self, file: SourceFile) -> Result<Project, Failure> {
        let Some(root) = &self.pack else {
            return Project::lone(
                PackSource { files: vec![file], selected: true, ..PackSource::default() },
                Options::default(),
            );
        };
        let mut packs = sources::in_folder(root)?;
        packs[0].files.push(file);
        Ok(Project::with_shipped(packs, Options::default()))
    }
}

/// Where those of a project's packs that are not the shipped ones were read from, as far as they are still there.
pub fn own_paths(project: &Project) -> Vec<PathBuf> {
    let shipped = sources::shipped(false);
    let own = project.sources.iter().filter(|pack| shipped.iter().all(|other| other.manifest != pack.manifest));
    let paths = own.flat_map(|pack| pack.manifest.as_ref().map_or(&pack.files[..], std::slice::from_ref));
    paths.map(|file| PathBuf::from(&file.path)).filter(|path| path.is_file()).collect()
}
