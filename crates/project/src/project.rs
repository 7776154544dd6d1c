//! What a command works on: the packs that a path names, compiled together with the shipped ones.

use std::path::Path;

use sgs_compiler::{Compilation, Options, compile};
use sgs_diagnostic::{Diagnostic, Fallible, Span, Text, refusal, text};
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;

use crate::files::Files;
use crate::input::{Input, OwnPacks, decode_bundle};
use crate::packs::{self, manifest_of, name_of};
use crate::test_folders;

pub struct Project {
    pub sources: Vec<PackSource>,
    pub compilation: Compilation,
    /// Whether its paths lead to files, beside which snapshots can be saved.
    pub in_files: bool,
    /// The one file of a pack that was named, if it was only one.
    pub focus: Option<String>,
}

impl Project {
    pub fn open(files: &dyn Files, path: Option<&Path>, options: Options) -> Fallible<Self> {
        Self::of(Input::read(files, path)?, options)
    }

    pub fn of(input: Input, options: Options) -> Fallible<Self> {
        match input {
            Input::Shipped => Ok(Self::shipped(options)),
            Input::Own(OwnPacks { packs, in_files, focus }) => {
                Ok(Self { in_files, focus, ..Self::with_shipped(packs, options) })
            }
            Input::Bundle { path, bytes } => {
                let bundle = decode_bundle(&path, &bytes)?;
                let Some(program) = bundle.program.filter(|_| !options.coverage) else {
                    return Ok(Self::exactly(bundle.sources, options));
                };
                let (diagnostics, bodies) = Default::default();
                let compilation =
                    Compilation { files: program.files.clone(), diagnostics, program: Some(program), bodies };
                Ok(Self { sources: bundle.sources, compilation, in_files: false, focus: None })
            }
        }
    }

    pub fn shipped(options: Options) -> Self {
        Self::exactly(packs::shipped(true), options)
    }

    /// These packs and no others.
    pub fn exactly(sources: Vec<PackSource>, options: Options) -> Self {
        Self { compilation: compile(&sources, options), sources, in_files: false, focus: None }
    }

    /// The packs in a replay, compiled by the rules that it was saved under.
    pub fn of_replay(saved: &sgs_runtime::replay::Saved) -> Self {
        Self::exactly(saved.sources(), Options { rules: saved.rules(), ..Options::default() })
    }

    pub fn with_shipped(own: Vec<PackSource>, options: Options) -> Self {
        let compiled = |sources| Self { in_files: true, ..Self::exactly(sources, options) };
        let mut shipped = packs::shipped_beside(&own);
        let whole = compiled([own.clone(), shipped.clone()].concat());
        let replaces_none = || shipped.len() == packs::shipped(false).len();
        if whole.program().is_some() || replaces_none() || own.iter().any(|pack| name_of(pack).is_none()) {
            return whole;
        }
        // The replacement may have broken shipped packs that the user's do not need.
        let (mut needed, mut next) = (own, 0);
        while let Some(manifest) = needed.get(next).map(manifest_of) {
            let wanted = manifest.map(|manifest| manifest.dependencies).unwrap_or_default();
            needed.extend(shipped.extract_if(.., |pack| name_of(pack).is_some_and(|name| wanted.contains_key(&name))));
            next += 1;
        }
        compiled(needed)
    }

    /// With the checked tree, which a bundle does not store.
    pub fn checked(self) -> Self {
        if self.program().is_some() && self.compilation.bodies.is_empty() {
            return Self { compilation: compile(&self.sources, Options::default()), ..self };
        }
        self
    }

    pub fn program(&self) -> Option<&Program> {
        self.compilation.program.as_ref()
    }

    /// The program, if it compiled with no error, and when warnings are denied with none of those either.
    pub fn accepted(&self, deny_warnings: bool) -> Option<&Program> {
        let is_fatal = |diagnostic: &Diagnostic| deny_warnings || diagnostic.is_error();
        self.program().filter(|_| !self.compilation.diagnostics.iter().any(is_fatal))
    }

    /// Adds what is wrong with the card texts to the diagnostics, and names the texts that were only partly checked.
    pub fn with_texts_checked(self) -> (Self, Vec<String>) {
        let mut project = self.checked();
        let of_texts = sgs_text_rules::review_texts(&project.compilation, None);
        project.compilation.diagnostics.extend(of_texts.diagnostics);
        project.compilation.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        let name = |&skill| Some(project.program()?.skills[skill].name.clone());
        let partly_checked = of_texts.partly_checked.iter().filter_map(name).collect();
        (project, partly_checked)
    }

    /// The tests that were asked for. Of a pack's one file, those are its own and those in the folder named after it.
    pub fn has_in_focus(&self, test: &Scenario) -> bool {
        let path = Path::new(self.path_of(test.span));
        self.focus
            .as_deref()
            .map(Path::new)
            .is_none_or(|focus| path == focus || path.starts_with(test_folders::folder_for(focus)))
    }

    pub fn path_of(&self, span: Span) -> &str {
        self.compilation.files.get(span.file.0 as usize).map_or("", |file| &file.path)
    }

    /// Refuses with this message, unless there are files to save into.
    pub(crate) fn require_files(&self, message: Text) -> Fallible<()> {
        let help = text!("Give the path of the pack's folder.", "请给出扩展包文件夹的路径。");
        if self.in_files { Ok(()) } else { Err(refusal("usage::accept", message, help)) }
    }

    /// Refuses a change to the user's files, from `old` bytes of text to `new`, after which they could not be loaded.
    pub(crate) fn check_growth(&self, old: usize, new: usize) -> Fallible<()> {
        let own = self.sources.iter().filter(|pack| pack.selected);
        let files = own.flat_map(|pack| pack.files.iter().chain(&pack.manifest).chain(&pack.snapshots));
        check_new_size(files.map(|file| file.text.len()).sum::<usize>() + new - old)
    }
}

pub(crate) fn check_new_size(bytes: usize) -> Fallible<()> {
    sgs_compiler::check_size(bytes).map_err(|error| {
        let cause = &error.message;
        refusal(
            error.code,
            text!("after this change, {cause}", "这样改动之后，{cause}"; cause),
            text!(
                "Nothing was written. Shorten the tests, or split the pack.",
                "没有写入任何内容。请缩短测试，或拆分扩展包。"
            ),
        )
    })
}
