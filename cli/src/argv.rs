//! The command line as it was typed.

use crate::disk::DISK;
use crate::disk::names::spelled;

/// The first is the program's own name.
pub fn words() -> Vec<String> {
    let words = std::env::args_os().map(|word| spelled(&word));
    words
        .flat_map(|word| if cfg!(windows) { parted(word, |path| DISK.is_folder(path.as_ref())) } else { vec![word] })
        .collect()
}

/// Windows PowerShell completes a folder as `'.\a b\'`, and passes it on as `".\a b\"`. The last backslash hides the
/// closing quotation mark, so that mark and the words after it arrive as part of the name.
fn parted(word: String, is_folder: impl Fn(&str) -> bool) -> Vec<String> {
    match word.split_once('"').filter(|(path, _)| path.contains('\\') && is_folder(path)) {
        Some((path, rest)) => [path].into_iter().chain(rest.split_ascii_whitespace()).map(String::from).collect(),
        None => vec![word],
    }
}

/// What follows a flag, for when the command line has not been parsed or cannot be.
pub fn value_of(flag: &str) -> Option<String> {
    let words = words();
    words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|word| *word != flag).nth(1).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_is_parted_from_what_follows_it() {
        let parted = |word: &str| parted(word.into(), |path| [r".\我的 包", "包"].contains(&path));
        assert_eq!(parted(r#".\我的 包" --lang en"#), [r".\我的 包", "--lang", "en"]);
        for word in [r#"包" 标记"#, r#".\别的" --watch"#, r".\我的 包"] {
            assert_eq!(parted(word), [word]);
        }
    }
}
