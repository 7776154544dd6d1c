//! Giving each finding a file of its own. No file is ever replaced.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Lang, Text, text};
use sgs_explore::Finding;
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Remarks, TroubleKind};

use crate::commands::replay::writing::{Destination, Draft};
use crate::project::Project;
use crate::{Failure, files, sources, subjects};

const FOLDER: &str = "fuzz";
/// How many characters of the skills' names go into a file's name.
const MAX_NAME: usize = 40;

pub struct Filing {
    folder: PathBuf,
    destination: Destination,
    /// What was hunted in, unless it is the shipped packs.
    tested: Option<PathBuf>,
}

pub struct Filed {
    pub test: String,
    pub draft: Draft,
    /// Whether the file, read back and run, fails as the game did.
    pub reproduces: bool,
}

impl Filing {
    /// Refuses a folder that cannot be used, before any time is spent on the hunt.
    pub fn new(project: &Project, path: Option<&Path>, output: Option<&Path>, lang: Lang) -> Result<Self, Failure> {
        let named = path.unwrap_or(Path::new(""));
        let beside = if named.is_file() { named.parent().unwrap_or(Path::new("")) } else { named };
        let root = sources::enclosing_pack(beside);
        let usual = match &root {
            Some(root) => root.join(FOLDER),
            None if named.is_file() => subjects::folder_for(named),
            None => named.join(FOLDER),
        };
        let here = |path: PathBuf| if path.as_os_str().is_empty() { ".".into() } else { path };
        let tested = root.clone().filter(|_| project.on_disk).or(path.map(Path::to_path_buf)).map(here);
        let folder = output.map_or(usual, Path::to_path_buf);
        let destination = Destination::of(&folder, project, lang)?;
        let is_foreign = |other: &PathBuf| root.as_ref().is_none_or(|root| !sources::is_same_file(root, other));
        let shown = folder.display();
        let message = if output.is_none() && folder.is_symlink() {
            text!("{shown} is a link, which could lead anywhere", "{shown} 是一个链接，可能指向任何地方")
        } else if folder.exists() && !folder.is_dir() {
            text!("{shown} is a file, and not a folder", "{shown} 是文件，不是文件夹")
        } else if tested.is_some() && destination.root.as_ref().is_some_and(is_foreign) {
            text!(
                "{shown} is in another pack, which the findings would break",
                "{shown} 在另一个扩展包里，复现测试会使它出错"
            )
        } else {
            return Ok(Self { folder, destination, tested });
        };
        let help = text!("Name another folder with `--output`.", "请用 `--output` 另外指定一个文件夹。");
        Err(Failure::unusable("usage::output", message, help))
    }

    pub fn file_all(&self, program: &Program, findings: &[Finding]) -> Result<Vec<Filed>, Failure> {
        if findings.is_empty() {
            return Ok(Vec::new());
        }
        std::fs::create_dir_all(&self.folder).map_err(|error| {
            let (path, cause) = (self.folder.display(), error.kind());
            Failure::unusable(
                "io::unwritable",
                text!("the folder {path} cannot be made: {cause}", "无法创建文件夹 {path}：{cause}"),
                text!("Name another with `--output`.", "请用 `--output` 另外指定一个。"),
            )
        })?;
        findings.iter().map(|finding| self.file(program, finding)).collect()
    }

    fn file(&self, program: &Program, finding: &Finding) -> Result<Filed, Failure> {
        let (trouble, lang) = (&finding.trouble, self.destination.lang);
        let skills: Vec<&str> = trouble.skills.iter().map(|&skill| program.skills[skill].name.as_str()).collect();
        let names =
            if skills.is_empty() { text!("the game", "游戏") } else { Text::build(|lang| lang.join(&skills)) };
        let (stem, test) = match trouble.kind {
            TroubleKind::EndlessChain => {
                ("endless", text!("the chain of {names} comes to an end", "{names}的连锁会结束"; names))
            }
            TroubleKind::UnboundedGain => {
                ("unbounded", text!("{names} cannot gain without end", "{names}不能无限获利"; names))
            }
            TroubleKind::RuntimeError => ("error", text!("{names} runs without an error", "{names}不会出错"; names)),
            TroubleKind::BrokenInvariant => ("invariant", text!("the engine's invariants hold", "引擎的不变量成立")),
            TroubleKind::NeverFires => ("silent", text!("{names} can fire", "{names}能够发动"; names)),
        };
        let (test, message) = (test.get(lang).to_string(), &trouble.diagnostic.message);
        let comment = text!("Found by `sgs fuzz`: {message}.", "由 `sgs fuzz` 发现：{message}。"; message);
        let source = scenario::source(
            program,
            &Scenario { name: test.clone(), ..finding.scenario.clone() },
            &Remarks::default(),
        );
        let plain = skills.iter().flat_map(|name| "-".chars().chain(name.chars().filter(|c| c.is_alphanumeric())));
        let stem = stem.to_string() + &plain.take(MAX_NAME).collect::<String>();
        for number in 1.. {
            let path =
                self.folder.join(if number == 1 { format!("{stem}.sgs") } else { format!("{stem}-{number}.sgs") });
            let draft = self.destination.draft(&path, self.tested.as_slice(), &comment, &source);
            if path.symlink_metadata().is_err() {
                files::write(&path, draft.file.text.as_bytes())?;
            } else if path.is_symlink() || files::read_text(&path).ok().as_ref() != Some(&draft.file) {
                continue;
            }
            let reproduces = self.destination.confirms(&draft, |program, test| {
                scenario::run(program, test, false).failure.is_some_and(|it| it.code == trouble.diagnostic.code)
            });
            return Ok(Filed { test, draft, reproduces });
        }
        unreachable!("some name is free")
    }
}
