//! Saved games on disk.

use std::path::Path;

use sgs_compiler::Options;
use sgs_diagnostic::{Diagnostic, text};
use sgs_runtime::Program;
use sgs_runtime::replay::{FileError, Limit, Replay, RestoreError, Saved};

use crate::console::Console;
use crate::project::Project;
use crate::{Failure, files};

pub const EXTENSION: &str = "sgsr";

/// A saved game, with the packs that it was played with.
pub struct Loaded {
    pub project: Project,
    pub replay: Replay,
}

pub fn save(path: &Path, project: &Project, replay: &Replay) -> Result<(), Failure> {
    files::require_ending(path, &[EXTENSION], &text!("saved game", "对局文件"))?;
    let saved = Saved::of(replay, program(project)?, &project.sources).ok_or_else(unplayable)?;
    files::write(path, &saved.to_bytes().map_err(|error| refusal(path, &error))?)
}

/// A game that no longer goes as it did is refused.
pub fn load(path: &Path, _: &Console) -> Result<Loaded, Failure> {
    let saved = read(path)?;
    let project = compile(path, &saved)?;
    match restore(path, &saved, program(&project)?)? {
        (replay, None) => Ok(Loaded { project, replay }),
        (_, Some(divergence)) => Err(Failure::Unusable(Box::new(divergence))),
    }
}

pub fn read(path: &Path) -> Result<Saved, Failure> {
    Saved::from_bytes(&files::read(path)?).map_err(|error| refusal(path, &error))
}

fn refusal(path: &Path, error: &FileError) -> Failure {
    let (code, message, help) = error.explain(&path.display().to_string());
    Failure::unusable(code, message, help)
}

/// A later release may keep the format, and still have words and rules that this one lacks.
fn blame_release(path: &Path, saved: &Saved) -> Result<(), Failure> {
    if !saved.is_from_a_later_release() {
        return Ok(());
    }
    let (path, theirs, ours) = (path.display(), saved.release(), env!("CARGO_PKG_VERSION"));
    Err(Failure::unusable(
        "replay::newer",
        text!(
            "{path} was saved by sgs {theirs}, and this older sgs, {ours}, cannot play it",
            "{path} 由 sgs {theirs} 保存，这个较旧的 sgs（{ours}）无法重放它"
        ),
        text!("Update sgs.", "请升级 sgs。"),
    ))
}

/// Exactly the packs in the file, and none of today's.
pub(super) fn compile(path: &Path, saved: &Saved) -> Result<Project, Failure> {
    let sources = saved.sources();
    let compilation = sgs_compiler::compile(&sources, Options::default());
    if let Some(error) = compilation.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        blame_release(path, saved)?;
        let (path, cause, release) = (path.display(), &error.message, saved.release());
        return Err(Failure::unusable(
            "replay::sources",
            text!("the packs in {path} do not compile: {cause}", "{path} 里的扩展包无法编译：{cause}"; cause),
            text!(
                "Open it with sgs {release}, which saved it, or name today's packs with `sgs replay --with PATH`.",
                "请用保存它的 sgs {release} 打开，或用 `sgs replay --with 路径` 指定现在的扩展包。"
            ),
        ));
    }
    Ok(Project { sources, compilation, on_disk: false, focus: None })
}

/// The game as far as it goes as it did, and how it then differs.
pub(super) fn restore(path: &Path, saved: &Saved, program: &Program) -> Result<(Replay, Option<Diagnostic>), Failure> {
    let (agreed, cause) = match saved.restore(program) {
        Ok(replay) => return Ok((replay, None)),
        Err(RestoreError::TooLong) => return Err(refusal(path, &FileError::TooLarge(Limit::Work))),
        Err(RestoreError::Diverged { agreed, cause }) => (agreed, cause),
    };
    blame_release(path, saved)?;
    let (path, release) = (path.display(), saved.release());
    let error = Diagnostic::error(
        "replay::diverged",
        None,
        text!("{path} no longer goes as it did: {cause}", "{path} 已无法照原样重放：{cause}"; cause),
        text!(
            "The rules differ from those that it was played by. To see it as it was, open it with sgs {release} and no `--with`.",
            "现在的规则与当时不同。若要看原样，请用 sgs {release} 打开，且不要加 `--with`。"
        ),
    );
    agreed.map(|replay| (*replay, Some(error.clone()))).ok_or(Failure::Unusable(Box::new(error)))
}

pub(super) fn program(project: &Project) -> Result<&Program, Failure> {
    project.program().ok_or_else(unplayable)
}

pub(super) fn unplayable() -> Failure {
    Failure::unusable(
        "run::invariant",
        text!("the same seed and answers did not give the same game", "相同的种子和回答没有得到相同的对局"),
        text!(
            "This is a fault in sgs. Please report it with the packs and the seed.",
            "这是 sgs 的缺陷，请连同扩展包和种子一起反馈。"
        ),
    )
}
