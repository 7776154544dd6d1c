//! Finding a name by what is typed.

use pinyin::ToPinyin;

/// As names are compared: simplified, and in lower case.
pub(crate) fn folded(typed: &str) -> String {
    sgs_dsl::simplified(typed).to_lowercase()
}

/// The name itself, and for Chinese its pinyin in full and by initials.
pub(crate) fn search_keys(name: &str) -> Vec<String> {
    let name = folded(name);
    if name.is_ascii() {
        return vec![name];
    }
    let sound = |c: char| c.to_pinyin().map_or_else(|| c.to_string(), |sound| sound.plain().replace('ü', "v"));
    let sounds: Vec<String> = name.chars().map(sound).collect();
    vec![name, sounds.concat(), sounds.iter().filter_map(|sound| sound.chars().next()).collect()]
}
