//! The protocol's names for our categories, and descriptions as Markdown.

use gen_lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};
use sgs_ide::{Category, Description};

pub const TOKEN_TYPES: [&str; 14] = [
    "class",
    "struct",
    "namespace",
    "function",
    "event",
    "enumMember",
    "property",
    "variable",
    "parameter",
    "type",
    "keyword",
    "comment",
    "string",
    "number",
];
pub const TOKEN_MODIFIERS: [&str; 2] = ["declaration", "defaultLibrary"];

/// As a token, as a completion, and as a symbol.
pub fn kinds_of(category: Category) -> (&'static str, Item, Symbol) {
    match category {
        Category::General => ("class", Item::Class, Symbol::Class),
        Category::Skill => ("class", Item::Interface, Symbol::Interface),
        Category::Card => ("struct", Item::Struct, Symbol::Struct),
        Category::Deck => ("keyword", Item::Keyword, Symbol::Array),
        Category::Mode => ("namespace", Item::Module, Symbol::Module),
        // The VS Code extension finds scenarios by this kind.
        Category::Test => ("string", Item::Method, Symbol::Method),
        Category::Function => ("function", Item::Function, Symbol::Function),
        Category::Event => ("event", Item::Event, Symbol::Event),
        Category::Constant => ("enumMember", Item::EnumMember, Symbol::EnumMember),
        Category::State => ("property", Item::Property, Symbol::Property),
        Category::Local => ("variable", Item::Variable, Symbol::Variable),
        Category::Parameter => ("parameter", Item::Variable, Symbol::Variable),
        Category::Field => ("property", Item::Field, Symbol::Field),
        Category::Type => ("type", Item::TypeParameter, Symbol::TypeParameter),
        Category::Keyword => ("keyword", Item::Keyword, Symbol::Key),
        Category::Comment => ("comment", Item::Text, Symbol::String),
        Category::String => ("string", Item::Text, Symbol::String),
        Category::Number => ("number", Item::Value, Symbol::Number),
    }
}

pub fn markdown(description: &Description) -> String {
    let longest_run = description.code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let code =
        Some(&description.code).filter(|code| !code.is_empty()).map(|code| format!("{fence}sgs\n{code}\n{fence}"));
    code.into_iter()
        .chain(description.paragraphs.iter().map(|paragraph| inert(paragraph)))
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub fn plain(description: &Description) -> String {
    let parts = [&description.code].into_iter().chain(&description.paragraphs).filter(|part| !part.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join("\n\n")
}

/// An author's words make no link, picture or markup. Only code between backticks keeps its marks.
fn inert(paragraph: &str) -> String {
    let has_code = paragraph.matches('`').count().is_multiple_of(2) && !paragraph.contains("``");
    let (mut inert, mut in_code) = (String::new(), false);
    for (at, c) in paragraph.trim_start().char_indices() {
        in_code ^= has_code && c == '`';
        let is_markup = "\\*_[]<>&~|".contains(c) || c == '`' && !has_code || at == 0 && "#+-=".contains(c);
        inert.extend((is_markup && !in_code).then_some('\\').into_iter().chain([c]));
    }
    inert
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_authors_words_stay_words() {
        let paragraphs = ["![a](b) <img> `x[1]`", "# `[a](b)"].map(String::from).into();
        let expected = "````sgs\ntitle \"```\"\n````\n\n!\\[a\\](b) \\<img\\> `x[1]`\n\n\\# \\`\\[a\\](b)";
        assert_eq!(markdown(&Description { code: "title \"```\"".into(), paragraphs }), expected);
    }
}
