use std::collections::BTreeSet;

use serde_json::Value;
use sgs_dsl::{SPELLINGS, canonical};
use sgs_ide::is_keyword;

use super::{Desk, PATH};

#[test]
fn colours_each_word_by_what_it_means_here() {
    let source = "锁定技 甲 { // 注\n 受到伤害后(自己, 杀) { 设 牌数 = 2\n 摸牌(来源, 牌数 }\n when using(self) { draw(user, 1) }";
    let colours = Desk::with(source).workspace.colours(PATH);
    let shown = colours.iter().map(|colour| format!("{}:{:?}", &source[colour.range.clone()], colour.category));
    assert_eq!(
        shown.collect::<Vec<_>>().join(" "),
        "锁定技:Constant 甲:Skill // 注:Comment 受到伤害后:Event 自己:Keyword 杀:Card 设:Keyword 牌数:Local 2:Number \
         when:Keyword using:Event self:Keyword draw:Function user:Field 1:Number"
    );
}

/// Each of these words in both spellings, as the alternatives of a regular expression.
fn alternatives(is_wanted: impl Fn(&str) -> bool) -> String {
    let chinese = SPELLINGS.iter().flat_map(|row| row.chinese).filter(|word| is_wanted(&canonical(word)));
    let english = SPELLINGS.iter().map(|row| row.english.to_string()).chain(sgs_dsl::keywords());
    let english = english.filter(|word| !word.contains(' ') && is_wanted(word));
    let words: BTreeSet<String> =
        english.chain(chinese.map(|word| word.replace('#', r"(?:\d+|[一两二三四五六七八九十])"))).collect();
    Vec::from_iter(words).join("|")
}

/// `UPDATE_DOCS=1 cargo test` rewrites it.
#[test]
fn the_grammar_for_vs_code_has_the_words_of_the_vocabulary() {
    const PATH: &str = "editors/vscode/syntaxes/sgs.tmLanguage.json";
    let mut grammar: Value = serde_json::from_slice(&std::fs::read(crate::root().join(PATH)).unwrap()).unwrap();
    let definers = alternatives(|word| ["general", "skill", "card", "fn", "proc", "event", "mode"].contains(&word));
    let values = alternatives(|word| SPELLINGS.iter().any(|row| row.topic == "Values" && row.english == word));
    let rules = &mut grammar["repository"];
    rules["definer"]["match"] = format!(r"^({definers})\s+([\w&☆·]+)").into();
    rules["constant"]["match"] = format!(r"(?:{values})(?![\w&☆·])").into();
    rules["keyword"]["match"] = format!(r"(?:{})(?![\w&☆·])", alternatives(is_keyword)).into();
    crate::reference::check_page(&format!("../{PATH}"), &format!("{grammar:#}\n"));
}
