//! Writing the page that steps through a game.

use std::path::Path;

use sgs_diagnostic::{Diagnostic, text};
use sgs_project::files::require_ending;
use sgs_runtime::Game;

use crate::console::Console;
use crate::disk;
use crate::failure::Outcome;

pub fn write_page(game: &Game, title: &str, failure: Option<&Diagnostic>, path: &Path, console: &Console) -> Outcome {
    require_ending(path, &["html", "htm"], &text!("web page", "网页文件"))?;
    disk::write(path, sgs_project::tracing::page(game, title, failure).as_bytes())?;
    let path = path.display();
    console.note(&text!("wrote {path}", "已写入 {path}"));
    Ok(())
}
