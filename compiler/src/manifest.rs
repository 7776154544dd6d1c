//! `pack.toml`.

mod hints;
mod tidying;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Diagnostic, FileId, Help, Lang, Span, Text, data_error, text};
use sgs_dsl::{closest, simplified};
use sgs_runtime::program::bundle::PackSource;
use sgs_text_lint::Dialect;

pub use hints::Hints;
pub(crate) use hints::take_hints;
use tidying::Tidied;

const EDITION: u32 = 2026;
const MAX_KILOBYTES: usize = 64;
const KEYS: [&str; 9] =
    ["name", "version", "edition", "language", "description", "standalone", "dependencies", "text", "hints"];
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
    /// Whether it is another edition of the game. Every pack then sees its names, after all others, and its generals
    /// are dealt in place of those of the packs that it depends on.
    #[serde(default)]
    pub standalone: bool,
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

#[derive(Deserialize)]
struct Edition {
    edition: u32,
}

fn first_edition() -> u32 {
    EDITION
}

impl Manifest {
    pub fn parse(file: FileId, source: &str) -> Result<Self, Box<Diagnostic>> {
        if source.len() > MAX_KILOBYTES << 10 {
            let cause = text!("it is larger than {MAX_KILOBYTES} KB", "它超过了 {MAX_KILOBYTES} KB");
            return Err(invalid(Span::new(file, 0..0), &cause).into());
        }
        let tidied = Tidied::of(source);
        // A later edition may have keys that this one lacks, so it is looked at first.
        if let Ok(Edition { edition }) = toml::from_str(&tidied.text)
            && edition != EDITION
        {
            let message = text!("this sgs does not know edition {edition}", "这个 sgs 不认识第 {edition} 版语言");
            let help = match edition > EDITION {
                true => text!(
                    "The pack was written for a newer sgs. Update yours.",
                    "这个扩展包是为更新版本的 sgs 写的，请升级。"
                ),
                false => text!("Write `edition = {EDITION}`.", "请写 `edition = {EDITION}`。"),
            };
            return Err(Diagnostic::error("manifest::edition", key_span(file, source, "edition"), message, help).into());
        }
        let mut manifest: Self = toml::from_str(&tidied.text).map_err(|error| {
            explain(Span::new(file, tidied.original(error.span().unwrap_or(0..0))), source, error.message())
        })?;
        manifest.name = simplified(&manifest.name).into();
        let name = &manifest.name;
        if !sgs_dsl::is_name(name) || name == "all" {
            let message = text!("`{name}` cannot be the name of a pack", "`{name}` 不能用作扩展包的名字");
            let help = text!(
                "Use letters, Chinese characters, digits and `_`, and do not start with a digit. `all` is taken.",
                "请使用汉字、字母、数字和 `_`，且不以数字开头。`all` 已被占用。"
            );
            return Err(Diagnostic::error("manifest::name", key_span(file, source, "name"), message, help).into());
        }
        Ok(manifest)
    }
}

/// Where a key is written, or else the start of the file.
pub fn key_span(file: FileId, source: &str, key: &str) -> Span {
    let is_key = |&start: &usize| {
        !source[..start].ends_with(char::is_alphanumeric)
            && source[start + key.len()..]
                .trim_start_matches(|c: char| c.is_whitespace() || "\"'”」".contains(c))
                .starts_with(['=', ']', '＝', '】', '］'])
    };
    let start = source.match_indices(key).map(|(start, _)| start).find(is_key);
    Span::new(file, start.map_or(0..0, |start| start..start + key.len()))
}

fn explain(span: Span, source: &str, cause: &str) -> Diagnostic {
    if cause.starts_with("unknown field") {
        let key = source.get(span.start as usize..span.end as usize).unwrap_or_default();
        let keys = KEYS.join(", ");
        let help = match closest(key, KEYS.into_iter().chain(INNER_KEYS)) {
            Some(meant) => Help::did_you_mean(meant),
            None => text!(
                "The keys are {keys}, `path` in a dependency, `dialect` and `allow` under `[text]`, and `cards` and `skills` under `[hints]`.",
                "可以写的键有 {keys}，依赖项里还可以写 `path`，`[text]` 下还可以写 `dialect` 和 `allow`，`[hints]` 下还可以写 `cards` 和 `skills`。"
            ).into(),
        };
        let message = text!("a manifest has no key `{key}` here", "清单的这个位置没有 `{key}` 这个键");
        return Diagnostic::error("manifest::unknown_key", span, message, help);
    }
    let cause = match cause.contains("struct Dependency") {
        true => text!("a dependency is written `name = {{}}`", "依赖项要写成 `名字 = {{}}`"),
        false => data_error(cause),
    };
    invalid(span, &cause)
}

fn invalid(span: Span, cause: &Text) -> Diagnostic {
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

/// The `[dependencies]` of a manifest that sees all of these packs, but for the standalone ones.
pub fn usual_dependencies(packs: &[PackSource]) -> String {
    let manifests = packs.iter().filter_map(|pack| Manifest::parse(FileId(0), &pack.manifest.as_ref()?.text).ok());
    let lines =
        manifests.filter(|manifest| !manifest.standalone).map(|manifest| format!("{:?} = {{}}\n", manifest.name));
    format!("[dependencies]\n{}", lines.collect::<String>())
}
