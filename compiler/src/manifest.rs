//! `pack.toml`.

mod hints;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Diagnostic, FileId, Lang, Span, text};
use sgs_dsl::closest;
use sgs_wording::Dialect;

pub(crate) use hints::check_hints;
pub use hints::{Hinted, Hints, hints};

const EDITION: u32 = 2026;
const KEYS: [&str; 8] = ["name", "version", "edition", "language", "description", "dependencies", "text", "hints"];
const INNER_KEYS: [&str; 5] = ["path", "dialect", "allow", "cards", "skills"];

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// What other packs and `--packs` call it.
    pub name: String,
    #[serde(default)]
    pub version: String,
    /// The edition of the language that it is written in.
    #[serde(default = "first_edition")]
    pub edition: u32,
    /// The language of its traces and snapshots.
    #[serde(default)]
    pub language: Lang,
    #[serde(default)]
    pub description: String,
    /// The packs whose names it can use, and that are played with it.
    #[serde(default)]
    pub dependencies: BTreeMap<String, Dependency>,
    #[serde(default)]
    pub text: TextSettings,
    #[serde(default)]
    pub hints: Hints,
}

/// How the pack's card texts are checked.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextSettings {
    #[serde(default)]
    pub dialect: Dialect,
    /// The checks that are switched off for the whole pack.
    #[serde(default)]
    pub allow: Vec<String>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dependency {
    /// Its folder, relative to this pack's. Without one, it is a shipped pack or one loaded alongside.
    pub path: Option<String>,
}

fn first_edition() -> u32 {
    EDITION
}

impl Manifest {
    pub fn parse(file: FileId, source: &str) -> Result<Self, Box<Diagnostic>> {
        let manifest: Self = toml::from_str(source).map_err(|error| explain(file, source, &error))?;
        let name = &manifest.name;
        if !sgs_dsl::is_name(name) || name == "all" {
            let message = text!("`{name}` cannot be the name of a pack", "`{name}` 不能用作扩展包的名字");
            let help = text!(
                "Use letters, Chinese characters, digits and `_`, and do not start with a digit. `all` is taken.",
                "请使用汉字、字母、数字和 `_`，且不以数字开头。`all` 已被占用。"
            );
            return Err(Diagnostic::error("manifest::name", key_span(file, source, "name"), message, help).into());
        }
        let edition = manifest.edition;
        if edition != EDITION {
            let message = text!("this sgs does not know edition {edition}", "这个 sgs 不认识第 {edition} 版语言");
            let help = text!("Write `edition = {EDITION}`, or update sgs.", "请写 `edition = {EDITION}`，或升级 sgs。");
            return Err(Diagnostic::error("manifest::edition", key_span(file, source, "edition"), message, help).into());
        }
        Ok(manifest)
    }
}

/// Where a key is written, or else the start of the file.
pub fn key_span(file: FileId, source: &str, key: &str) -> Span {
    let is_key = |&start: &usize| {
        !source[..start].ends_with(char::is_alphanumeric)
            && source[start + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(['=', ']'])
    };
    let start = source.match_indices(key).map(|(start, _)| start).find(is_key);
    Span::new(file, start.map_or(0..0, |start| start..start + key.len()))
}

fn explain(file: FileId, source: &str, error: &toml::de::Error) -> Diagnostic {
    let (span, cause) = (Span::new(file, error.span().unwrap_or(0..0)), error.message());
    if cause.starts_with("unknown field") {
        let key = source.get(span.start as usize..span.end as usize).unwrap_or_default();
        let keys = KEYS.join(", ");
        let help = match closest(key, KEYS.into_iter().chain(INNER_KEYS)) {
            Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
            None => text!(
                "The keys are {keys}, `path` in a dependency, `dialect` and `allow` under `[text]`, and `cards` and `skills` under `[hints]`.",
                "可以写的键有 {keys}，依赖项里还可以写 `path`，`[text]` 下还可以写 `dialect` 和 `allow`，`[hints]` 下还可以写 `cards` 和 `skills`。"
            ),
        };
        let message = text!("a manifest has no key `{key}` here", "清单的这个位置没有 `{key}` 这个键");
        return Diagnostic::error("manifest::unknown_key", span, message, help);
    }
    let line = source
        .get(..span.start as usize)
        .map_or("", |before| source[before.rfind('\n').map_or(0, |at| at + 1)..].lines().next().unwrap_or(""));
    let cause = if line.contains(['“', '”', '＝', '，']) && !line.contains('"') {
        text!("TOML takes only ASCII quotation marks and punctuation", "TOML 里只能用英文的引号和标点")
    } else if cause.contains("unquoted key") && !line.is_ascii() {
        text!("a key in Chinese needs quotation marks, as in `\"名字\" = …`", "中文的键要加英文引号，如 `\"名字\" = …`")
    } else if cause.contains("struct Dependency") {
        text!("a dependency is written `name = {{}}`", "依赖项要写成 `名字 = {{}}`")
    } else {
        text!("{cause}", "{cause}")
    };
    let help = text!(
        "A manifest looks like this:\nname = \"mine\"\n[dependencies]\nstandard = {{}}",
        "清单的写法如下：\nname = \"mine\"\n[dependencies]\nstandard = {{}}"
    );
    Diagnostic::error(
        "manifest::invalid",
        span,
        text!("this manifest cannot be read: {cause}", "无法读取清单：{cause}"; cause),
        help,
    )
}
