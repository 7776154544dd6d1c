//! The game is on disk whenever a player is asked anything, so no way of leaving loses it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sgs_diagnostic::{Text, text};
use sgs_runtime::replay::Replay;

use crate::Failure;
use crate::commands::{Outcome, replay};
use crate::console::{Console, harmless};
use crate::project::Project;

/// What to say on leaving. It is locked while the file is written, so that Ctrl-C waits for that.
static FAREWELL: Mutex<String> = Mutex::new(String::new());

pub struct Autosave<'a> {
    path: PathBuf,
    pub project: &'a Project,
}

impl<'a> Autosave<'a> {
    /// A game resumed from a file that its player named goes on in a new one, so that it can be tried again.
    pub fn start(
        named: Option<&Path>,
        resumed: Option<&Path>,
        project: &'a Project,
        replay: &Replay,
        console: &Console,
    ) -> Result<Self, Failure> {
        let is_automatic = |path: &&Path| {
            let number = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("game-"));
            number.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let path =
            named.or(resumed.filter(is_automatic)).map_or_else(|| unused_name("game", "sgsr"), Path::to_path_buf);
        let autosave = Self { path, project };
        autosave.save(replay, false, console)?;
        // Without a handler Ctrl-C still loses nothing. It only leaves without a word.
        let _ = ctrlc::set_handler(|| {
            let farewell = FAREWELL.lock().unwrap_or_else(PoisonError::into_inner);
            // Standard output may be stuck on a full pipe.
            let _ = write!(std::io::stderr(), "\n{}", harmless(&farewell));
            std::process::exit(0);
        });
        Ok(autosave)
    }

    pub fn save(&self, replay: &Replay, is_over: bool, console: &Console) -> Outcome {
        let mut farewell = FAREWELL.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = replay::save(&self.path, self.project, replay);
        let path = self.path.display();
        let last_words = match outcome {
            Ok(()) => saved(&self.path, is_over),
            Err(_) => text!("The latest answers could not be saved in {path}.", "最近的回答未能保存到 {path}。"),
        };
        *farewell = format!("{}\n", last_words.get(console.lang));
        outcome
    }

    pub fn say_farewell(&self, console: &Console) {
        console.print(&std::mem::take(&mut *FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)));
    }
}

pub fn saved(path: &Path, is_over: bool) -> Text {
    let path = path.display().to_string();
    let path = if path.contains(char::is_whitespace) { format!("\"{path}\"") } else { path };
    if is_over {
        text!(
            "Saved. To step through it: sgs replay {path} --html game.html",
            "已保存。逐步回看：sgs replay {path} --html game.html"
        )
    } else {
        text!("Saved. To go on: sgs play --resume {path}", "已保存。继续这局：sgs play --resume {path}")
    }
}

pub fn unused_name(stem: &str, extension: &str) -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("{stem}-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
