//! Giving each finding a file of its own. No file is ever replaced.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Lang, Text, refusal, text};
use sgs_explore::Finding;
use sgs_project::files::{folder_of, read_text};
use sgs_project::test_files::{Destination, Draft};
use sgs_project::{Files, Project, folders, test_folders};
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Remarks, TroubleKind};

const FOLDER: &str = "fuzz";
/// How many characters of the skills' names go into a file's name.
const MAX_NAME: usize = 40;

pub struct Filing<'f> {
    files: &'f dyn Files,
    pub folder: PathBuf,
    destination: Destination<'f>,
    /// What was hunted in, unless it is the shipped packs.
    tested: Option<PathBuf>,
}

pub struct Filed {
    pub test: String,
    pub draft: Draft,
    /// False if an earlier run left the very same file.
    pub is_new: bool,
    /// Whether the file, read back and run, fails as the game did.
    pub reproduces: bool,
}

impl<'f> Filing<'f> {
    /// Refuses a folder that cannot be used, before any time is spent on the hunt.
    pub fn new(
        files: &'f dyn Files,
        project: &Project,
        path: Option<&Path>,
        output: Option<&Path>,
        lang: Lang,
    ) -> Fallible<Self> {
        let named = path.unwrap_or(Path::new(""));
        let beside = if files.is_file(named) { folder_of(named) } else { named };
        let root = folders::enclosing_pack(files, beside);
        let usual = match &root {
            Some(root) => root.join(FOLDER),
            None if files.is_file(named) => test_folders::folder_for(named),
            None => named.join(FOLDER),
        };
        let here = |path: PathBuf| if path.as_os_str().is_empty() { ".".into() } else { path };
        let tested = root.clone().filter(|_| project.in_files).or(path.map(Path::to_path_buf)).map(here);
        let folder = output.map_or(usual, Path::to_path_buf);
        let destination = Destination::of(files, &folder, project, lang)?;
        let is_foreign = |other: &PathBuf| root.as_ref().is_none_or(|root| !files.is_same(root, other));
        let shown = folder.display();
        let message = if output.is_none() && files.is_link(&folder) {
            text!("{shown} is a link, which could lead anywhere", "{shown} 是一个链接，可能指向任何地方")
        } else if files.kind(&folder).is_ok() && !files.is_folder(&folder) {
            text!("{shown} is a file, and not a folder", "{shown} 是文件，不是文件夹")
        } else if tested.is_some() && destination.root.as_ref().is_some_and(is_foreign) {
            text!(
                "{shown} is in another pack, which the findings would break",
                "{shown} 在另一个扩展包里，复现测试会使它出错"
            )
        } else {
            return Ok(Self { files, folder, destination, tested });
        };
        let help = text!("Name another folder with `--output`.", "请用 `--output` 另外指定一个文件夹。");
        Err(refusal("usage::output", message, help))
    }

    /// The file is to be written, if it is new, before the next finding is filed.
    pub fn file(&self, program: &Program, finding: &Finding) -> Filed {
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
            let is_new = !self.files.is_taken(&path);
            if !is_new && (self.files.is_link(&path) || read_text(self.files, &path).ok().as_ref() != Some(&draft.file))
            {
                continue;
            }
            let reproduces = self.destination.confirms(&draft, |program, test| {
                scenario::run(program, test, false).failure.is_some_and(|it| it.code == trouble.diagnostic.code)
            });
            return Filed { test, draft, is_new, reproduces };
        }
        unreachable!("some name is free")
    }
}
