//! Giving each finding a file of its own. No file is ever replaced.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{SourceFile, Text, text};
use sgs_hunt::Finding;
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Remarks, TroubleKind};

use crate::commands::replay::writing::{Destination, own_paths};
use crate::console::Console;
use crate::project::Project;
use crate::{Failure, files, sources};

const FOLDER: &str = "fuzz";
/// How many characters of the skills' names go into a file's name.
const MAX_NAME: usize = 40;

pub struct Filing {
    folder: PathBuf,
    tested: Vec<PathBuf>,
}

pub struct Filed {
    pub test: String,
    pub file: SourceFile,
}

impl Filing {
    pub fn new(project: &Project, path: Option<&Path>, output: Option<&Path>) -> Self {
        let named = path.unwrap_or(Path::new(""));
        let beside = if named.is_file() { named.parent().unwrap_or(Path::new("")) } else { named };
        let home = sources::enclosing_pack(beside).unwrap_or_else(|| beside.to_path_buf());
        let tested = if files::has_extension(named, "sgsb") { vec![named.to_path_buf()] } else { own_paths(project) };
        let folder = output.map_or_else(|| home.join(FOLDER), Path::to_path_buf);
        // Earlier findings are among the loose files, and no test needs another.
        let is_a_finding =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending == "sgs") && holds_only_tests(project, path);
        Self { tested: tested.into_iter().filter(|path| !is_a_finding(path)).collect(), folder }
    }

    pub fn file_all(&self, program: &Program, findings: &[Finding], console: &Console) -> Result<Vec<Filed>, Failure> {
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
        let destination = Destination::of(&self.folder, console.lang)?;
        findings.iter().map(|finding| self.file(program, finding, &destination)).collect()
    }

    fn file(&self, program: &Program, finding: &Finding, destination: &Destination) -> Result<Filed, Failure> {
        let (trouble, lang) = (&finding.trouble, destination.lang);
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
            let file = destination.compose(&path, &self.tested, &comment, &source);
            if path.symlink_metadata().is_err() {
                files::write(&path, file.text.as_bytes())?;
            } else if files::read_text(&path).ok().as_ref() != Some(&file) {
                continue;
            }
            return Ok(Filed { test, file });
        }
        unreachable!("some name is free")
    }
}

fn holds_only_tests(project: &Project, path: &Path) -> bool {
    let mut files = project.sources.iter().flat_map(|pack| &pack.files).filter(|file| Path::new(&file.path) == path);
    files.any(|file| sgs_dsl::parse(Default::default(), &file.text, sgs_dsl::Tests::Skip).definitions.is_empty())
}
