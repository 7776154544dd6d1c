//! The language of help. It has to be known before the command line is parsed, since parsing may print help.

use std::sync::LazyLock;

use sgs_diagnostic::Lang;

static OF_HELP: LazyLock<Lang> = LazyLock::new(|| {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut flags = words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|word| *word != "--lang");
    match flags.nth(1) {
        Some("zh") => Lang::Zh,
        Some("en") => Lang::En,
        _ => of_locale(),
    }
});

/// For clap's `help` and `about`.
pub fn help(en: &'static str, zh: &'static str) -> &'static str {
    OF_HELP.pick(en, zh)
}

pub fn of_locale() -> Lang {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) { Lang::Zh } else { Lang::En }
}
