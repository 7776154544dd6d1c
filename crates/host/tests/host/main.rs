//! The hosted table: rooms on a mock clock, and a real host on loopback.

mod discretion;
mod guards;
mod mock;
mod network;
mod rooms;
mod secrecy;
mod storing;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde_json::Value;
use sgs_diagnostic::SourceFile;
use sgs_project::{Project, packs};
use sgs_room::Settings;
use sgs_table::Stage;

const SMALL_SOURCE: &str = include_str!("../packs/small.sgs");

static SHIPPED: LazyLock<Arc<Stage>> = LazyLock::new(|| staged(Project::shipped(Default::default())));
static SMALL: LazyLock<Arc<Stage>> = LazyLock::new(|| small(SMALL_SOURCE));

fn staged(project: Project) -> Arc<Stage> {
    let errors: Vec<_> = project.compilation.diagnostics.iter().filter(|it| it.is_error()).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    Stage::new(project).unwrap()
}

/// With the `standard` pack alone.
fn small(source: &str) -> Arc<Stage> {
    let file = SourceFile { path: "/home/author/mine.sgs".into(), text: source.into() };
    let standard = packs::shipped(false).into_iter().filter(|pack| packs::name_of(pack).unwrap() == "standard");
    staged(Project::exactly([packs::lone(vec![file])].into_iter().chain(standard).collect(), Default::default()))
}

fn settings(mode: &str, players: u8) -> Settings {
    Settings {
        title: "试玩".into(),
        listed: true,
        mode: mode.into(),
        players,
        packs: Vec::new(),
        options: Vec::new(),
        promise: None,
        answer_seconds: 30,
        window_seconds: 4,
        pace_milliseconds: 700,
        english: false,
    }
}

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(name)
}

/// What a page makes of its messages.
#[derive(Default)]
struct Screen {
    /// The latest notice of each type.
    latest: serde_json::Map<String, Value>,
    log: Vec<String>,
    chat: Vec<String>,
    /// Of a message that is still coming.
    pieces: String,
}

impl Screen {
    fn take(&mut self, message: &str) -> Vec<Value> {
        if let Some(piece) = message.strip_prefix('+') {
            self.pieces += piece;
            return Vec::new();
        }
        let notices: Vec<Value> = serde_json::from_str(&(std::mem::take(&mut self.pieces) + message)).unwrap();
        for notice in &notices {
            let texts =
                || notice["lines"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap().to_string());
            match notice["type"].as_str().unwrap() {
                "log" => self.log.extend(texts()),
                "chat" => self.chat.extend(texts()),
                _ => {}
            }
            self.latest.insert(notice["type"].as_str().unwrap().into(), notice.clone());
        }
        notices
    }

    fn get(&self, kind: &str, field: &str) -> &Value {
        self.latest.get(kind).map_or(&Value::Null, |notice| &notice[field])
    }

    fn ask(&self) -> Option<&Value> {
        Some(self.get("asked", "ask")).filter(|ask| !ask.is_null())
    }

    fn ask_id(&self) -> u64 {
        self.ask().expect("nothing is asked")["id"].as_u64().unwrap()
    }

    fn answers(&self) -> &[Value] {
        self.ask().map_or(&[], |ask| ask["question"]["answers"].as_array().unwrap())
    }

    fn room(&self) -> &Value {
        self.get("room", "room")
    }

    fn token(&self) -> String {
        self.get("welcome", "token").as_str().unwrap().into()
    }

    fn is_over(&self) -> bool {
        self.room()["game"]["over"] == true
    }
}
