//! What a command works on: the packs that a path names, compiled together with the shipped ones.

use std::path::Path;

use sgs_compiler::{Compilation, Options, compile};
use sgs_diagnostic::text;
use sgs_runtime::Program;
use sgs_runtime::program::bundle::{self, PackSource};

use crate::Failure;
use crate::files::{self, has_extension};
use crate::sources::{self, name_of};

pub struct Project {
    pub sources: Vec<PackSource>,
    pub compilation: Compilation,
    /// Whether its files are on disk, where snapshots can be saved.
    pub on_disk: bool,
    /// The one file of a pack that was named, if it was only one.
    pub focus: Option<String>,
}

impl Project {
    pub fn open(path: Option<&Path>, options: Options) -> Result<Self, Failure> {
        let here = || sources::enclosing_pack(Path::new(""));
        let Some(path) = path else {
            return match here() {
                Some(root) => Ok(Self::with_shipped(sources::in_folder(&root)?, options)),
                None => Ok(Self::shipped(options)),
            };
        };
        if std::fs::metadata(path).map_err(|error| files::unreadable(path, &error))?.is_dir() {
            let root = sources::enclosing_pack(path).unwrap_or_else(|| path.to_path_buf());
            return Self::in_folder(&root, sources::in_folder(&root)?, &[], options);
        }
        let root = sources::enclosing_pack(path.parent().unwrap_or(Path::new("")));
        match root {
            _ if has_extension(path, "sgsb") => Self::from_bundle(path, options),
            Some(root) if has_extension(path, "sgs") || sources::is_manifest(path) => {
                let project = Self::with_shipped(sources::in_folder(&root)?, options);
                let mut files = project.sources.iter().flat_map(|pack| &pack.files);
                let focus =
                    files.find(|file| sources::is_same_file(Path::new(&file.path), path)).map(|file| file.path.clone());
                Ok(Self { focus, ..project })
            }
            None if has_extension(path, "sgs") => {
                Self::in_folder(path.parent().unwrap_or(Path::new("")), vec![sources::lone_file(path)?], &[], options)
            }
            _ => {
                let (path, help) = (
                    path.display(),
                    text!(
                        "Name a .sgs file, a folder or a .sgsb bundle.",
                        "请指定 .sgs 文件、文件夹或 .sgsb 打包文件。"
                    ),
                );
                Err(Failure::unusable(
                    "io::file_type",
                    text!("{path} is not a kind of file that sgs reads", "sgs 不能读取 {path} 这种文件"),
                    help,
                ))
            }
        }
    }

    pub fn shipped(options: Options) -> Self {
        Self { on_disk: false, ..Self::of(sources::shipped(true), options) }
    }

    fn of(sources: Vec<PackSource>, options: Options) -> Self {
        Self { compilation: compile(&sources, options), sources, on_disk: true, focus: None }
    }

    /// A pack of the user's replaces the shipped pack of the same name.
    pub fn with_shipped(own: Vec<PackSource>, options: Options) -> Self {
        let names: Vec<Option<String>> = own.iter().map(name_of).collect();
        let mut shipped = sources::shipped(false);
        let all = shipped.len();
        shipped.retain(|pack| !names.contains(&name_of(pack)));
        let whole = Self::of([own.clone(), shipped.clone()].concat(), options);
        if whole.compilation.program.is_some() || shipped.len() == all || names.contains(&None) {
            return whole;
        }
        // The replacement may have broken shipped packs that the user's do not need.
        let (mut needed, mut next) = (own, 0);
        while let Some(manifest) = needed.get(next).map(sources::manifest_of) {
            let wanted = manifest.map(|manifest| manifest.dependencies).unwrap_or_default();
            needed.extend(shipped.extract_if(.., |pack| name_of(pack).is_some_and(|name| wanted.contains_key(&name))));
            next += 1;
        }
        Self::of(needed, options)
    }

    fn from_bundle(path: &Path, options: Options) -> Result<Self, Failure> {
        let bundle = bundle::decode(&files::read(path)?).map_err(|error| {
            let (code, message, help) = error.explain(&path.display().to_string());
            Failure::unusable(code, message, help)
        })?;
        let compilation = match bundle.program.filter(|_| !options.coverage) {
            Some(program) => {
                let (diagnostics, bodies) = Default::default();
                Compilation { files: program.files.clone(), diagnostics, program: Some(program), bodies }
            }
            None => compile(&bundle.sources, options),
        };
        Ok(Self { sources: bundle.sources, compilation, on_disk: false, focus: None })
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
}
