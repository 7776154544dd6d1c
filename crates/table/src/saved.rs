//! A game as the bytes of a `.sgsr` file, and those bytes as a game again.

use std::sync::Arc;

use sgs_diagnostic::{Diagnostic, Fallible, Lang, refusal, text};
use sgs_project::Project;
use sgs_project::files::require_ending;
use sgs_runtime::Program;
use sgs_runtime::replay::{Account, FileError, Limit, Replay, RestoreError, Saved};

use crate::stage::{Stage, unplayable};

/// The bytes for a file of this name.
pub fn save(name: &str, project: &Project, replay: &Replay) -> Fallible<Vec<u8>> {
    require_ending(name.as_ref(), &["sgsr"], &text!("saved game", "对局文件"))?;
    let saved = project.program().and_then(|program| Saved::of(replay, program, &project.sources));
    saved.ok_or_else(unplayable)?.to_bytes().map_err(|error| error.explain(name).into())
}

pub struct SavedGame {
    /// What messages call the file.
    name: String,
    saved: Saved,
}

impl SavedGame {
    pub fn read(name: &str, bytes: &[u8]) -> Fallible<Self> {
        Ok(Self { name: name.into(), saved: sgs_project::read_replay(name, bytes)? })
    }

    pub fn account(&self, lang: Lang) -> Option<Account> {
        self.saved.account(lang)
    }

    pub(crate) fn seed(&self, account: &Account) -> String {
        self.saved.secret_seed().map_or_else(|| account.summary.seed.to_string(), |secret| secret.to_string())
    }

    /// With the packs that it was played with. A game that no longer goes as it did is refused.
    pub fn resume(&self) -> Fallible<(Arc<Stage>, Replay)> {
        let stage = self.stage()?;
        match self.restore(stage.program())? {
            (replay, None) => Ok((stage, replay)),
            (_, Some(divergence)) => Err(Box::new(divergence)),
        }
    }

    /// Exactly the packs in the file, and none of today's.
    pub fn stage(&self) -> Fallible<Arc<Stage>> {
        let project = Project::of_replay(&self.saved);
        if let Some(error) = project.compilation.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            self.blame_release()?;
            let (path, cause, release) = (&self.name, &error.message, self.saved.release());
            return Err(refusal(
                "replay::sources",
                text!("the packs in {path} do not compile: {cause}", "{path} 里的扩展包无法编译：{cause}"; cause),
                text!(
                    "Open it with sgs {release}, which saved it, or name today's packs with `sgs replay --with PATH`.",
                    "请用保存它的 sgs {release} 打开，或用 `sgs replay --with 路径` 指定现在的扩展包。"
                ),
            ));
        }
        Stage::new(project)
    }

    /// The game as far as it goes as it did, and how it then differs.
    pub fn restore(&self, program: &Program) -> Fallible<(Replay, Option<Diagnostic>)> {
        let (agreed, cause) = match self.saved.restore(program) {
            Ok(replay) => return Ok((replay, None)),
            Err(RestoreError::TooLong) => return Err(FileError::TooLarge(Limit::Work).explain(&self.name).into()),
            Err(RestoreError::Diverged { agreed, cause }) => (agreed, cause),
        };
        self.blame_release()?;
        let (path, release) = (&self.name, self.saved.release());
        let help = match self.account(Lang::En) {
            Some(_) => text!(
                "The rules differ from those that it was played by. `sgs replay {path}` still shows it as it was.",
                "现在的规则与当时不同。用 `sgs replay {path}` 仍可以查看原样。"
            ),
            None => text!(
                "The rules differ from those that it was played by. To see it as it was, open it with sgs {release} and no `--with`.",
                "现在的规则与当时不同。若要看原样，请用 sgs {release} 打开，且不要加 `--with`。"
            ),
        };
        let message = text!("{path} no longer goes as it did: {cause}", "{path} 已无法照原样重放：{cause}"; cause);
        let error = Diagnostic::error("replay::diverged", None, message, help);
        agreed.map(|replay| (*replay, Some(error.clone()))).ok_or(Box::new(error))
    }

    /// A later release may keep the format, and still have words and rules that this one lacks.
    fn blame_release(&self) -> Fallible<()> {
        if !self.saved.is_from_a_later_release() {
            return Ok(());
        }
        let (path, theirs, ours) = (&self.name, self.saved.release(), env!("CARGO_PKG_VERSION"));
        Err(refusal(
            "replay::newer",
            text!(
                "{path} was saved by sgs {theirs}, and this older sgs, {ours}, cannot play it",
                "{path} 由 sgs {theirs} 保存，这个较旧的 sgs（{ours}）无法重放它"
            ),
            text!("Update sgs.", "请升级 sgs。"),
        ))
    }
}
