//! The page that steps through a game. Its data, style and script are all inside it.

use minijinja::{Environment, Value, context};
use serde_json::json;
use sgs_diagnostic::{Diagnostic, Lang, Locator};
use sgs_runtime::Game;

/// For a game whose trace is `with_timeline`. The page is in the language of that trace.
pub fn page(game: &Game, title: &str, failure: Option<&Diagnostic>) -> String {
    let lang = game.names().lang;
    let failure = failure.map(|failure| {
        let at = failure.span.map(|span| Locator::new(&game.program().files).place(span));
        let at = at.map(|(file, line)| format!("{file}:{line}"));
        context! { message => failure.message.get(lang), help => failure.help.get(lang), at }
    });
    let mut timeline = json!(game.timeline().unwrap_or_default());
    if lang == Lang::Zh {
        respell_timings(&mut timeline);
    }
    // With no `<` in it, nothing in the data can end its element.
    let timeline = timeline.to_string().replace('<', "\\u003c");
    let [timeline, style, script] = [&timeline, include_str!("page.css"), include_str!("page.js")]
        .map(|part| Value::from_safe_string(part.to_string()));
    let values = context! { zh => lang == Lang::Zh, title, failure, timeline, style, script };
    // The name's ending is what turns escaping on.
    let page = Environment::new().render_named_str("page.html", include_str!("page.html"), values);
    page.expect("the template is part of the program")
}

/// The runtime knows a timing only by its English keywords.
fn respell_timings(timeline: &mut serde_json::Value) {
    for word in timeline["words"].as_array_mut().into_iter().flatten() {
        if let Some([kind, serde_json::Value::String(label)]) = word.as_array_mut().map(Vec::as_mut_slice)
            && *kind == "timing"
        {
            *label = sgs_dsl::in_chinese(label, "skill");
        }
    }
}
