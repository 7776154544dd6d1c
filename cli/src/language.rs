//! The language of help. It has to be known before the command line is parsed, since parsing may print help.

use std::sync::LazyLock;

use sgs_diagnostic::Lang;

use crate::argv::value_of;

/// The words that clap writes itself. One that contains another comes first.
const CLAP_WORDS: [(&str, &str); 16] = [
    ("Usage:", "用法："),
    ("Commands:", "命令："),
    ("Arguments:", "参数："),
    ("Options:", "选项："),
    ("[OPTIONS]", "[选项]"),
    ("<COMMAND>", "<命令>"),
    ("[default: ", "[默认："),
    ("[alias: ", "[别名："),
    ("[aliases: ", "[别名："),
    ("[possible values: ", "[可选："),
    ("Possible values:", "可选的值："),
    ("Print this message or the help of the given subcommand(s)", "显示这份帮助，或某个命令的帮助"),
    ("Print help (see more with '--help')", "显示帮助（用 --help 查看详情）"),
    ("Print help (see a summary with '-h')", "显示帮助（用 -h 查看摘要）"),
    ("Print help", "显示帮助"),
    ("Print version", "显示版本"),
];

static OF_HELP: LazyLock<Lang> = LazyLock::new(|| match value_of("--lang").as_deref() {
    Some("zh") => Lang::Zh,
    Some("en") => Lang::En,
    _ => of_locale(),
});

/// For clap's `help` and `about`.
pub fn help(en: &'static str, zh: &'static str) -> &'static str {
    OF_HELP.pick(en, zh)
}

/// For text that clap has put together.
pub fn translated(text: String, lang: Lang) -> String {
    CLAP_WORDS.iter().filter(|_| lang == Lang::Zh).fold(text, |text, (en, zh)| text.replace(en, zh))
}

pub fn of_locale() -> Lang {
    // These systems have a setting of their own, which a script cannot change for one command.
    let asked = std::env::var("LC_ALL").ok().filter(|name| cfg!(any(windows, target_os = "macos")) && !name.is_empty());
    if asked.or_else(sys_locale::get_locale).is_some_and(|locale| locale.starts_with("zh")) {
        Lang::Zh
    } else {
        Lang::En
    }
}
