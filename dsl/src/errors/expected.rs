//! What the grammar would have accepted, in words.

use sgs_diagnostic::Lang;

use super::keywords::DEFINITION_WORDS;
use crate::Rule;

const CLAUSE_WORDS: &[&str] = &["may", "before", "when", "after", "at", "last", "instead"];

pub(super) fn keywords_of(rule: Rule) -> Vec<String> {
    let words: &[&str] = match rule {
        Rule::trigger => CLAUSE_WORDS,
        Rule::timing => &CLAUSE_WORDS[1..],
        Rule::declaration => &["kingdom", "role", "nature", "slot", "tag", "mark", "pile", "secret"],
        Rule::limit => &["once"],
        Rule::condition => &["if"],
        Rule::skill => &["skill"],
        Rule::mode_option | Rule::choice_of_option => &["option"],
        Rule::function => &["fn", "proc"],
        Rule::otherwise => &["else"],
        _ => return Vec::from_iter(format!("{rule:?}").strip_prefix("kw_").map(str::to_string)),
    };
    words.iter().map(|word| word.to_string()).collect()
}

pub(super) fn list(expected: &[Rule], lang: Lang) -> String {
    // A skill can hold some twenty-five things, and a list of them all would hide the usual ones.
    if expected.contains(&Rule::trigger)
        && expected.contains(&Rule::kw_borrow)
        && expected.contains(&Rule::kw_text)
        && !expected.contains(&Rule::kw_effect)
    {
        let usual = lang.pick(
            "`text`, or a clause such as `after damaged(self)`, `action`, `convert`, `modify` or `forbid`",
            "`text`，或 `after damaged(self)`、`action`、`convert`、`modify`、`forbid` 等子句",
        );
        return usual.into();
    }
    // After a whole expression any operator may follow, which is rarely the point.
    let continues_expression = expected.contains(&Rule::comparison);
    let is_operator = |rule: &Rule| {
        use Rule::*;
        continues_expression
            && matches!(
                rule,
                owned
                    | kw_and
                    | kw_or
                    | kw_is
                    | kw_in
                    | kw_not
                    | kw_where
                    | kw_exists
                    | kw_of
                    | p_open
                    | pool
                    | member
                    | face
            )
    };
    let mut items: Vec<String> = Vec::new();
    for &rule in expected.iter().filter(|rule| !is_operator(rule)) {
        let described = describe(rule).map(|(en, zh)| vec![lang.pick(en, zh).to_string()]);
        for item in described.unwrap_or_else(|| keywords_of(rule).iter().map(|word| format!("`{word}`")).collect()) {
            if !items.contains(&item) {
                items.push(item);
            }
        }
    }
    // Elsewhere a `/` is one more thing that could follow, and rarely the point.
    if items.is_empty() && expected.contains(&Rule::p_slash) {
        return "`/`".into();
    }
    if items.is_empty() {
        items.extend(DEFINITION_WORDS.iter().map(|word| format!("`{word}`")));
    }
    lang.join(items)
}

fn describe(rule: Rule) -> Option<(&'static str, &'static str)> {
    use Rule::*;
    let same = |symbol| Some((symbol, symbol));
    match rule {
        identifier | word | path | hidden | paths | allowances | label | head | call => Some(("a name", "名字")),
        expression | operation | choice | argument | attribute_argument | conditional => Some(("a value", "值")),
        expression_statement => Some(("a statement", "语句")),
        comparison => Some(("an operator", "运算符")),
        string => Some(("a string in quotation marks", "带引号的字符串")),
        number | signed_number | decimal | counts | count_range => Some(("a number", "数字")),
        suit => Some(("a suit (♠ ♥ ♣ ♦)", "花色（♠ ♥ ♣ ♦）")),
        rank => Some(("a rank (A, 2 to 10, J, Q, K)", "点数（A、2 至 10、J、Q、K）")),
        worded_times => Some(("a number", "数字")),
        type_name | list_type => Some(("a type", "类型")),
        stock | stocked | card_reference | deck_row => Some(("a card", "一张牌")),
        act => Some(("a step such as `甲 uses 杀`", "步骤，如 `甲 uses 杀`")),
        assignment => same("`=`, `+=`, `-=`"),
        p_open | arguments | attribute_arguments | parameters => same("`(`"),
        p_close => same("`)`"),
        p_open_brace | block | option => same("`{`"),
        p_close_brace => same("`}`"),
        p_close_bracket => same("`]`"),
        p_comma => same("`,`"),
        p_colon => same("`:`"),
        p_equals => same("`=`"),
        p_arrow => same("`->`"),
        _ => None,
    }
}
