//! JSON as text that is harmless to a terminal.

use std::fmt::Write;

use sgs_diagnostic::is_harmful;

/// JSON escapes only some of what a terminal acts on. Escaping the rest changes no value.
pub fn written(json: serde_json::Result<String>) -> String {
    let json = json.expect("outputs are plain data");
    let mut out = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if is_harmful(c) {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out + "\n"
}
