//! Finding a name by what is typed.

use pinyin::ToPinyin;

/// As names are compared: simplified, and in lower case.
pub fn folded(typed: &str) -> String {
    sgs_dsl::simplified(typed).to_lowercase()
}

/// Its commonest reading in pinyin, as it is typed, or else itself.
pub fn sound(c: char) -> String {
    c.to_pinyin().map_or_else(|| c.to_lowercase().to_string(), |sound| sound.plain().replace('ü', "v"))
}

/// The name itself, and for Chinese its pinyin in full and by initials.
pub(crate) fn search_keys(name: &str) -> Vec<String> {
    let name = folded(name);
    if name.is_ascii() {
        return vec![name];
    }
    let sounds: Vec<String> = name.chars().map(sound).collect();
    vec![name, sounds.concat(), sounds.iter().filter_map(|sound| sound.chars().next()).collect()]
}
