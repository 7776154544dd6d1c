//! Source of the cookbook or the shipped packs, in the keywords of its reader.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::{OwnNames, Token, TokenKind, tokens};

static NAMES: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| include_str!("names.txt").lines().filter_map(|line| line.split_once(" = ")).collect());

/// Laid out as by `sgs fmt`. In Chinese it also has Chinese for the names that we made up, and no English comments.
/// Nothing, if it does not parse.
pub fn spelt(source: &str, lang: Lang) -> Option<String> {
    if lang == Lang::En {
        return sgs_dsl::format(FileId(0), source).ok();
    }
    let is_remark = |line: &str| line.trim_start().starts_with("// ");
    let source: String = source.split_inclusive('\n').filter(|line| !is_remark(line)).collect();
    let converted = sgs_dsl::convert(FileId(0), &source, lang, &OwnNames::of([source.as_str()])).ok()?;
    let slot = |part: &str| part.strip_suffix('}').map_or(part.into(), |name| format!("{}}}", name_in(name, lang)));
    let rename = |token: Token| match (token.kind, &converted[token.range]) {
        (TokenKind::Word, word) => name_in(word, lang).to_string(),
        // The slots of a `@text` are parameters.
        (TokenKind::String, string) => string.split_inclusive(['{', '}']).map(slot).collect(),
        (_, other) => other.to_string(),
    };
    sgs_dsl::format(FileId(0), &tokens(&converted).map(rename).collect::<String>()).ok()
}

/// What [`spelt`] makes of a name.
pub fn name_in(name: &str, lang: Lang) -> &str {
    lang.pick(name, NAMES.get(name).copied().or_else(|| sgs_dsl::chinese(name)).unwrap_or(name))
}
