//! Turning pest's list of failed rules into an error in the author's vocabulary.

use pest::error::{Error, ErrorVariant, InputLocation};
use sgs_diagnostic::{Diagnostic, Lang, Span, Text, text};

use crate::lex::{is_word_character, plain};
use crate::scan::Chunk;
use crate::{Rule, closest, is_name, spaced};

pub(crate) fn explain(chunk: &Chunk, source: &str, error: &Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let expected: &[Rule] = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives,
        ErrorVariant::CustomError { .. } => &[],
    };
    let (start, found) = token_at(&chunk.text, at);
    let keywords: Vec<String> = expected.iter().flat_map(|&rule| keywords_of(rule)).collect();
    if let Some(error) = missing_spaces(chunk, start).or_else(|| misspelt_keyword(chunk, start, found, &keywords)) {
        return error;
    }
    let written = |span: Span| plain(&source[span.start as usize..span.end as usize]);
    let wanted = Text::build(|lang| list(expected, lang));
    // A keyword that is a phrase in English fails on its second word.
    let is_inside_phrase = chunk
        .piece_at(start)
        .is_some_and(|piece| chunk.pieces[piece].here.start < start && start < chunk.pieces[piece].here.end);
    let is_reserved = expected == [Rule::identifier] && found.starts_with(char::is_alphabetic) && !is_name(found);
    let help = (is_inside_phrase || is_reserved)
        .then(|| {
            text!(
                "It is a keyword. If you meant it as a name, choose another.",
                "它是关键字。若是想用作名字，请换一个。"
            )
        })
        .or_else(|| hint(found, expected))
        .unwrap_or_else(|| text!("What can come here: {wanted}.", "这里可以写：{wanted}。"; wanted));
    if found.trim().is_empty() {
        // There is nothing to underline, so point at the last thing written.
        let (start, last) = token_before(&chunk.text, start);
        let span = chunk.span(start, start + last.len());
        let last = written(span);
        let message = text!("something is missing after `{last}`", "`{last}` 后面缺少内容");
        let stop = text!(
            "A statement needs no full stop: remove it, or add the name after it.",
            "语句末尾不用写句号：请删掉它，或在后面补上名字。"
        );
        let help = if last == "." { stop } else { help };
        return Diagnostic::error("syntax::missing", span, message, help);
    }
    let span = chunk.span(start, start + found.len());
    let word = written(span);
    let message = match found {
        "\"\"" => text!("a string cannot come here", "这里不能写字符串"),
        _ => text!("`{word}` cannot come here", "这里不能写 `{word}`"),
    };
    Diagnostic::error("syntax::unexpected", span, message, help)
}

/// Chinese is written without spaces, so words run together read as one name, and the parser fails on it or after it.
fn missing_spaces(chunk: &Chunk, failed_at: usize) -> Option<Diagnostic> {
    let last = chunk.piece_at(failed_at)?;
    chunk.pieces[last.saturating_sub(1)..=last].iter().find_map(|piece| {
        let (before, word) = (&chunk.text[..piece.here.start], &chunk.text[piece.here.clone()]);
        let is_on_line = !chunk.text[piece.here.start..failed_at].contains('\n');
        let leads = before.trim_end_matches(' ').ends_with(['\n', '{']) || before.trim().is_empty();
        let meant = spaced(word, |_| false, leads || piece.here.start == failed_at).filter(|_| is_on_line)?;
        let message = text!("`{word}` is several words run together", "`{word}` 是几个词连在了一起");
        let help = text!("Put spaces between them: `{meant}`.", "请用空格隔开：`{meant}`。");
        Some(Diagnostic::error("syntax::missing_spaces", chunk.span(piece.here.start, piece.here.end), message, help))
    })
}

/// A misspelt keyword reads as a name, so the parser may fail on it or only on a word after it.
fn misspelt_keyword(chunk: &Chunk, start: usize, found: &str, keywords: &[String]) -> Option<Diagnostic> {
    let line_start = chunk.text[..start].rfind(['\n', '{', ';']).map_or(0, |index| index + 1);
    let (first_start, first) = token_at(&chunk.text, line_start);
    let leaders = if line_start == 0 { DEFINITION_WORDS } else { LEADING_WORDS };
    let here = closest(found, keywords.iter().map(String::as_str)).filter(|_| found.starts_with(is_word_character));
    let leading = closest(first, leaders.iter().copied()).filter(|_| first.len() > 3 && !leaders.contains(&first));
    let (start, word, meant) =
        here.map(|meant| (start, found, meant)).or(leading.map(|meant| (first_start, first, meant)))?;
    let message = text!("`{word}` is not a keyword", "`{word}` 不是关键字");
    let help = text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？");
    Some(Diagnostic::error("syntax::unknown_keyword", chunk.span(start, start + word.len()), message, help))
}

const DEFINITION_WORDS: &[&str] = &[
    "general", "skill", "card", "deck", "fn", "proc", "event", "mode", "test", "kingdom", "role", "nature", "slot",
    "tag", "mark", "pile", "secret", "open", "memory",
];
const LEADING_WORDS: &[&str] = &[
    "seat",
    "deck",
    "expect",
    "start",
    "discarded",
    "generals",
    "pick",
    "cost",
    "require",
    "return",
    "repeat",
    "while",
    "together",
    "until",
    "during",
];
const CLAUSE_WORDS: &[&str] = &["may", "before", "when", "after", "at", "last", "instead"];

fn keywords_of(rule: Rule) -> Vec<String> {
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

fn hint(found: &str, expected: &[Rule]) -> Option<Text> {
    let continues_expression = expected.contains(&Rule::comparison);
    Some(match found {
        "=" if continues_expression => text!("To compare, write `==`.", "比较是否相等请写 `==`。"),
        "&" | "&&" => text!("Write `and`.", "请写 `and`。"),
        "|" => text!("Write `or`.", "请写 `or`。"),
        "!" => text!("Write `not`, or `!=` to compare.", "请写 `not`；比较是否不等请写 `!=`。"),
        "[" if expected.contains(&Rule::skill) || expected.contains(&Rule::EOI) => {
            text!("Write tags with no brackets: `锁定技 skill 名字`.", "标签不用括号：`锁定技 skill 名字`。")
        }
        "on" | "对" if expected.contains(&Rule::kw_uses) => {
            text!("Name the targets last: `甲 uses 杀 on 乙`.", "请把目标写在最后：`甲 uses 杀 on 乙`。")
        }
        "as" if expected.contains(&Rule::kw_via) => text!(
            "Name the result first: `甲 uses 杀 via 武圣 with 闪`.",
            "请先写转化后的牌：`甲 uses 杀 via 武圣 with 闪`。"
        ),
        "?" if continues_expression => text!(
            "Test an option with `if … exists`, or give a fallback with `??`.",
            "请用 `if … exists` 判断，或用 `??` 给出替代值。"
        ),
        "+" if !continues_expression => text!("To add one, write `+= 1`.", "若要加一，请写 `+= 1`。"),
        "#" => text!("A comment starts with `//`.", "注释以 `//` 开头。"),
        "'" | "‘" | "”" => {
            text!("A string goes between double quotation marks.", "字符串要写在一对双引号之间。")
        }
        _ if continues_expression
            && expected.contains(&Rule::p_close_brace)
            && found.starts_with(is_word_character) =>
        {
            text!("Start a new statement on a new line, or after `;`.", "新的语句请另起一行，或用 `;` 隔开。")
        }
        _ => return None,
    })
}

fn list(expected: &[Rule], lang: Lang) -> String {
    // After a whole expression any operator may follow, which is rarely the point.
    let continues_expression = expected.contains(&Rule::comparison);
    let is_operator = |rule: &Rule| {
        use Rule::*;
        continues_expression
            && matches!(
                rule,
                kw_and | kw_or | kw_is | kw_in | kw_not | kw_where | kw_exists | kw_of | p_open | pool | member | face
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
    if items.is_empty() {
        items.extend(DEFINITION_WORDS.iter().map(|word| format!("`{word}`")));
    }
    lang.join(items)
}

fn describe(rule: Rule) -> Option<(&'static str, &'static str)> {
    use Rule::*;
    let same = |symbol| Some((symbol, symbol));
    match rule {
        identifier | word | path | paths | label | head | call => Some(("a name", "名字")),
        expression | operation | choice | argument | conditional => Some(("a value", "值")),
        expression_statement => Some(("a statement", "语句")),
        comparison => Some(("an operator", "运算符")),
        string => Some(("a string in quotation marks", "带引号的字符串")),
        number | signed_number | counts | count_range => Some(("a number", "数字")),
        suit => Some(("a suit (♠ ♥ ♣ ♦)", "花色（♠ ♥ ♣ ♦）")),
        rank => Some(("a rank (A, 2 to 10, J, Q, K)", "点数（A、2 至 10、J、Q、K）")),
        type_name | list_type => Some(("a type", "类型")),
        stock | stocked | card_reference | deck_row => Some(("a card", "一张牌")),
        act => Some(("a step such as `甲 uses 杀`", "步骤，如 `甲 uses 杀`")),
        assignment => same("`=`, `+=`, `-=`"),
        p_open | arguments | parameters => same("`(`"),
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

/// The word, string or single character at or after `at`, on the same line.
fn token_at(text: &str, at: usize) -> (usize, &str) {
    let rest = text[at..].trim_start_matches(' ');
    let word = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
    let other = if rest.starts_with('"') { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
    (text.len() - rest.len(), rest.get(..if word > 0 { word } else { other }).unwrap_or(rest))
}

fn token_before(text: &str, at: usize) -> (usize, &str) {
    let before = text[..at].trim_end();
    let word_start = before.trim_end_matches(is_word_character).len();
    let other = if before.ends_with('"') { 2 } else { before.chars().last().map_or(0, char::len_utf8) };
    let start = if word_start < before.len() { word_start } else { before.len() - other };
    (start, &before[start..])
}
