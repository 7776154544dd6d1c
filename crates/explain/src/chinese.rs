//! Explanations are written with English keywords. A reader of Chinese gets them as `sgs fmt --keywords zh` would.

use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::OwnNames;

use super::catalogue::{Example, ExampleFile, Explanation};

/// An entry changes as a whole or not at all, so that its two examples can be compared. One that does not parse cannot
/// be converted, and has its Chinese written out.
pub fn respell(entry: &mut Explanation) {
    let (Some(wrong), Some(right)) =
        (entry.wrong.as_ref().and_then(converted), entry.right.as_ref().and_then(converted))
    else {
        return;
    };
    // The words of a manifest or of a command line are not keywords.
    let is_about_code = !wrong.files.is_empty() && wrong.files.iter().all(is_source);
    if is_about_code {
        let within = if entry.code.starts_with("test::") { "test" } else { "skill" };
        entry.explanation = sgs_dsl::prose_in_chinese(&entry.explanation, within, "");
    }
    (entry.wrong, entry.right) = (Some(wrong), Some(right));
}

fn converted(example: &Example) -> Option<Example> {
    let own = OwnNames::of(example.files.iter().filter(|file| is_source(file)).map(|file| file.text.as_str()));
    let convert = |file: &ExampleFile| {
        let text = match is_source(file) {
            true => sgs_dsl::convert(FileId(0), &file.text, Lang::Zh, &own).ok()?,
            false => file.text.clone(),
        };
        Some(ExampleFile { path: file.path.clone(), text })
    };
    Some(Example {
        files: example.files.iter().map(convert).collect::<Option<_>>()?,
        commands: example.commands.clone(),
    })
}

fn is_source(file: &ExampleFile) -> bool {
    file.path.ends_with(".sgs")
}
