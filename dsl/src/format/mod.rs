//! `sgs fmt`: laying source out, and converting its keywords between English and Chinese.
//!
//! Invariants:
//! - The layout depends on the code, its comments and its blank lines, and not on where lines were broken. So formatting
//!   twice changes nothing, and neither does converting there and back.
//! - A result is given only after it has been parsed again and found to say the same.

mod conversion;
mod layout;
mod marks;
mod messages;

use sgs_diagnostic::{Diagnostic, FileId, Lang, Span, text};

pub use conversion::OwnNames;
use marks::{Marked, mark};
pub use messages::{in_authors_spelling, in_chinese, keyword_language, prose_in_chinese};

/// Fails with the syntax errors of a file that does not parse.
pub fn format(file: FileId, source: &str) -> Result<String, Vec<Diagnostic>> {
    let before = mark(file, source)?;
    let formatted = layout::lay_out(&before);
    let after = mark(file, &formatted).ok();
    let same = after.is_some_and(|after| after.shape == before.shape && after.texts().eq(before.texts()));
    if same { Ok(formatted) } else { Err(changed(file)) }
}

/// Formats a file with its keywords and built-ins in one language. `own` has the names of its whole pack.
pub fn convert(file: FileId, source: &str, to: Lang, own: &OwnNames) -> Result<String, Vec<Diagnostic>> {
    let before = mark(file, source)?;
    let converted = conversion::convert(source, &before, to, own);
    match mark(file, &converted) {
        Ok(after) if after.shape == before.shape => format(file, &converted),
        _ => Err(changed(file)),
    }
}

/// Source that sgs has written with English keywords, as a person would have it: in Chinese, if the names of its pack
/// are given. What does not parse stays as it is.
pub fn laid_out(source: &str, in_chinese: Option<&OwnNames>) -> String {
    let converted = in_chinese.and_then(|own| convert(FileId(0), source, Lang::Zh, own).ok());
    converted.or_else(|| format(FileId(0), source).ok()).unwrap_or_else(|| source.into())
}

fn changed(file: FileId) -> Vec<Diagnostic> {
    let message = text!("formatting would change the meaning of this file", "格式化会改变这个文件的含义");
    let help = text!(
        "It is left as it was. This is a fault in sgs: please report it with the file.",
        "文件没有被改动。这是 sgs 的缺陷，请连同文件一起反馈。"
    );
    vec![Diagnostic::error("fmt::changed_meaning", Span::new(file, 0..0), message, help)]
}

impl Marked<'_> {
    /// All that must survive a change of layout.
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.words.iter().flat_map(|word| word.comments.iter().map(|comment| comment.text).chain([&*word.text]))
    }
}
