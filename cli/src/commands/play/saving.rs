//! The game is on disk whenever a player is asked anything, so no way of leaving loses it.
//!
//! Invariant: a file is replaced only if it still holds what this run read from it or last wrote to it. So no other
//! game is lost, not even to a second run that was resumed from the same file.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sgs_diagnostic::{Fallible, Refusal, Text, harmless, refusal, text};
use sgs_project::files::shell_word;
use sgs_table::Session;

use crate::console::Console;
use crate::disk::{self, DISK};

/// What to say on leaving. It is locked while the file is written, so that Ctrl-C waits for that.
static FAREWELL: Mutex<String> = Mutex::new(String::new());

pub struct Saves {
    /// Where the game goes after each answer.
    path: PathBuf,
    /// What each of this run's files is known to hold, by its real path.
    own: BTreeMap<PathBuf, Vec<u8>>,
}

impl Saves {
    /// A game resumed from a file that its player named goes on in a new one, so that it can be tried again.
    pub fn start(
        named: Option<&Path>,
        resumed: Option<(&Path, Vec<u8>)>,
        session: &Session,
        console: &Console,
    ) -> Fallible<Self> {
        let is_automatic = |path: &&Path| {
            let number = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("game-"));
            number.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let chosen = named.or(resumed.as_ref().map(|(path, _)| *path).filter(is_automatic));
        let path = chosen.map_or_else(|| unused_name("game", "sgsr"), Path::to_path_buf);
        let own = resumed.into_iter().map(|(path, bytes)| (real_path(path), bytes)).collect();
        let mut saves = Self { path: path.clone(), own };
        if named.is_some() && !saves.write(&path, session)? {
            return Err(taken(&path));
        }
        saves.autosave(session, console)?;
        // Without a handler Ctrl-C still loses nothing. It only leaves without a word.
        let _ = ctrlc::set_handler(|| {
            let farewell = FAREWELL.lock().unwrap_or_else(PoisonError::into_inner);
            // Standard output may be stuck on a full pipe.
            let _ = write!(std::io::stderr(), "\n{}", harmless(&farewell));
            std::process::exit(0);
        });
        Ok(saves)
    }

    pub fn autosave(&mut self, session: &Session, console: &Console) -> Fallible<()> {
        let mut farewell = FAREWELL.lock().unwrap_or_else(PoisonError::into_inner);
        let before = self.path.clone();
        let mut outcome = self.write(&before, session);
        while outcome == Ok(false) {
            self.path = unused_name("game", "sgsr");
            outcome = self.write(&self.path.clone(), session);
        }
        let (path, other) = (self.path.display(), before.display());
        let last_words = match outcome {
            Ok(_) => saved(&self.path, session),
            Err(_) => text!("The latest answers could not be saved in {path}.", "最近的回答未能保存到 {path}。"),
        };
        *farewell = format!("{}\n", last_words.get(console.lang));
        drop(farewell);
        if self.path != before {
            console.say(&text!(
                "Another game has been saved in {other}, so this one goes on in {path}.",
                "{other} 里已经保存了另一局，所以这局改存到 {path}。"
            ));
        }
        outcome.map(drop)
    }

    /// Gives what to say of it.
    pub fn keep_copy(&mut self, path: &Path, session: &Session) -> Fallible<Text> {
        if self.write(path, session)? { Ok(saved(path, session)) } else { Err(taken(path)) }
    }

    /// False if the file holds something else.
    fn write(&mut self, path: &Path, session: &Session) -> Fallible<bool> {
        let bytes = sgs_table::save(&path.display().to_string(), session.stage().project(), session.replay())?;
        let expected = self.own.get(&real_path(path)).map_or(&[][..], Vec::as_slice);
        let is_written = disk::replace_if_unchanged(path, expected, &bytes)?;
        if is_written {
            self.own.insert(real_path(path), bytes);
        }
        Ok(is_written)
    }

    pub fn say_farewell(&self, console: &Console) {
        console.print(&std::mem::take(&mut *FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)));
    }
}

fn real_path(path: &Path) -> PathBuf {
    DISK.resolve(path).unwrap_or_else(|_| path.into())
}

fn taken(path: &Path) -> Refusal {
    let (path, word) = (path.display(), shell_word(&path.display().to_string()));
    refusal(
        "usage::exists",
        text!("{path} is already there, and was left as it is", "{path} 已经存在，没有改动它"),
        text!(
            "Choose another name, or go on with that game by `sgs play --resume {word} --save {word}`.",
            "请换一个名字；或用 `sgs play --resume {word} --save {word}` 继续那一局。"
        ),
    )
}

fn saved(path: &Path, session: &Session) -> Text {
    let path = shell_word(&path.display().to_string());
    if session.game().question().is_none() {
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
    names.find(|name| !DISK.is_taken(name)).unwrap_or_default()
}
