//! Writing the page that steps through a game. Its data, style and script are all inside it.
//!
//! The script and the style are built from `web/src/trace`, by `npm run trace`.

use std::path::Path;

use minijinja::{Environment, Value, context};
use sgs_diagnostic::{Lang, text};
use sgs_project::files::require_ending;
use sgs_table::Steps;

use crate::console::Console;
use crate::disk;
use crate::failure::Outcome;

pub fn write_page(steps: &Steps, title: &str, path: &Path, console: &Console) -> Outcome {
    require_ending(path, &["html", "htm"], &text!("web page", "网页文件"))?;
    disk::write(path, page(steps, title, console.lang).as_bytes())?;
    console.note_written(path);
    Ok(())
}

fn page(steps: &Steps, title: &str, lang: Lang) -> String {
    // With no `<` in it, nothing in the data can end its element.
    let steps = serde_json::json!(steps).to_string().replace('<', "\\u003c");
    let [steps, style, script] = [&steps, include_str!("page/trace.css"), include_str!("page/trace.js")]
        .map(|part| Value::from_safe_string(part.to_string()));
    let values = context! { zh => lang == Lang::Zh, title, steps, style, script };
    // The name's ending is what turns escaping on.
    let page = Environment::new().render_named_str("page.html", include_str!("page/page.html"), values);
    page.expect("the template is part of the program")
}
