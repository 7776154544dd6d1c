//! What the TOML and JSON libraries say of a file that they cannot read, in Chinese too. They give only English words.

use crate::Text;

/// The first that fits is used. Each `{}` stands for any words, which the Chinese takes by their number.
const SHAPES: &[(&str, &str)] = &[
    ("{} at line {} column {}", "第 {2} 行第 {3} 列：{1}"),
    ("missing field `{}`", "缺少 `{1}`"),
    ("duplicate field `{}`", "`{1}` 写了两次"),
    ("unknown field `{}`, there are no fields", "这里不能写 `{1}`"),
    ("unknown field `{}`, expected {}", "这里不能写 `{1}`，可以写 {2}"),
    ("unknown variant `{}`, expected {}", "不认识 `{1}`，可以写 {2}"),
    ("invalid type: {}, expected {}", "这里需要{2}，实际是{1}"),
    ("invalid value: {}, expected {}", "这里需要{2}，实际是{1}"),
    ("invalid length {}, expected {}", "项数不对，实际有 {1} 项"),
    ("data did not match any variant{}", "不符合任何一种允许的写法"),
    ("EOF while parsing{}", "内容还没写完就结束了"),
    ("expected value", "这里需要一个值，文字要加英文双引号"),
    ("expected ident", "这里需要一个值，文字要加英文双引号"),
    ("key must be a string", "键要写在英文双引号之间"),
    ("trailing comma", "末尾多了一个逗号"),
    ("trailing characters", "结尾之后还有多余的内容"),
    ("control character{}", "字符串里不能直接写换行或控制字符"),
    ("{}recursion{}", "嵌套太深"),
    ("{}escape{}", "`\\` 后面的转义写法不对；路径里请改用 `/`"),
    ("{}unicode{}", "`\\` 后面的转义写法不对；路径里请改用 `/`"),
    ("number out of range", "数字太大了"),
    ("{}overflowed{}", "数字太大了"),
    ("duplicate key{}", "同一个键写了两次"),
    ("cannot extend value{}", "同一个键写了两次"),
    ("string values must be quoted{}", "文字要加引号"),
    ("missing opening quote{}", "缺少开头的引号"),
    ("key with no value{}", "键后面缺少 `=` 和值"),
    ("missing assignment{}", "键后面缺少 `=` 和值"),
    ("missing value{}", "`=` 后面缺少值"),
    ("missing comma{}", "缺少逗号"),
    ("extra comma{}", "多了一个逗号"),
    ("extra {}", "多了一个 `=`"),
    ("unclosed inline table{}", "`{` 没有在本行闭合"),
    ("unclosed {}", "`[` 没有闭合"),
    ("missing {} open{}", "缺少左括号"),
    ("invalid {}string{}", "字符串没有在本行结束，或含有不能写的字符"),
    ("invalid unquoted key{}", "键里有不能直接写的字符，请给它加上引号"),
    ("unquoted keys cannot be empty{}", "缺少键"),
    ("unexpected key or value{}", "这里有多余的内容：每行只能写一项，文字要加引号"),
    ("invalid {}number{}", "数字的写法不对；若是文字，请加上引号"),
    ("invalid float{}", "数字的写法不对；若是文字，请加上引号"),
    ("invalid boolean{}", "真假值要写 `true` 或 `false`；若是文字，请加上引号"),
    ("expected `{}` or `{}`", "这里需要 `{1}` 或 `{2}`"),
    ("expected `{}`", "这里需要 `{1}`"),
];

/// What is found or expected, within a message.
const THINGS: &[(&str, &str)] = &[
    ("one of {}", "{1}"),
    ("`{}` or `{}`", "`{1}` 或 `{2}`"),
    ("string \"{}\"", "字符串 \"{1}\""),
    ("integer `{}`", "整数 `{1}`"),
    ("floating point `{}`", "小数 `{1}`"),
    ("boolean `{}`", "真假值 `{1}`"),
    ("a string", "带引号的字符串"),
    ("variant identifier", "带引号的字符串"),
    ("a boolean", " `true` 或 `false`"),
    ("null", " `null`"),
    ("unit value", " `null`"),
    ("sequence", "列表 `[…]`"),
    ("a sequence", "列表 `[…]`"),
    ("map", "键值表 `{…}`"),
    ("a map", "键值表 `{…}`"),
    ("struct {}", "键值表 `{…}`"),
    ("internally tagged enum {}", "键值表 `{…}`"),
    ("u8", " 0 到 255 的整数"),
    ("u16", " 0 到 65535 的整数"),
    ("u32", "不太大的非负整数"),
    ("u64", "非负整数"),
    ("usize", "非负整数"),
    ("i32", "不太大的整数"),
    ("i64", "整数"),
    ("f32", "数字"),
    ("f64", "数字"),
    ("`{}", "`{1}"),
];

/// The English is the library's own.
pub fn data_error(message: &str) -> Text {
    Text { en: message.to_string(), zh: in_chinese(message.trim()) }
}

fn in_chinese(message: &str) -> String {
    let Some((shape, chinese, parts)) = first_fit(SHAPES, message) else { return "这里的写法不对".into() };
    let part = |(index, part): (usize, &str)| match shape {
        _ if index == 0 && shape.contains(" at line ") => in_chinese(part),
        _ if shape.starts_with("invalid") && !shape.contains("length")
            || index == 1 && shape.starts_with("unknown") =>
        {
            first_fit(THINGS, part).map_or_else(|| "另一种值".into(), |(_, thing, parts)| filled(thing, &parts))
        }
        _ => part.to_string(),
    };
    filled(chinese, &parts.into_iter().enumerate().map(part).collect::<Vec<_>>())
}

fn first_fit<'m>(table: &[(&'static str, &'static str)], message: &'m str) -> Option<Fit<'m>> {
    table.iter().find_map(|&(shape, chinese)| Some((shape, chinese, gaps(shape, message)?)))
}

/// A shape, its Chinese, and what stands in its gaps.
type Fit<'m> = (&'static str, &'static str, Vec<&'m str>);

/// Read from the end, since the first gap is the one that quotes the file, and may hold anything.
fn gaps<'m>(shape: &str, message: &'m str) -> Option<Vec<&'m str>> {
    let Some((opening, shape)) = shape.split_once("{}") else { return (shape == message).then(Vec::new) };
    let mut fixed = shape.rsplit("{}");
    let (mut rest, mut parts) = (message.strip_prefix(opening)?.strip_suffix(fixed.next()?)?, Vec::new());
    for words in fixed {
        let (before, part) = rest.rsplit_once(words)?;
        parts.insert(0, part);
        rest = before;
    }
    parts.insert(0, rest);
    Some(parts)
}

fn filled(chinese: &str, parts: &[impl AsRef<str>]) -> String {
    let numbered = parts.iter().enumerate().rev();
    numbered
        .fold(chinese.into(), |text: String, (index, part)| text.replace(&format!("{{{}}}", index + 1), part.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_the_library_quotes_and_none_of_its_english() {
        for (english, chinese) in [
            ("missing field `op` at line 1 column 2", "第 1 行第 2 列：缺少 `op`"),
            (
                "invalid type: string \"a, expected b\", expected u8",
                "这里需要 0 到 255 的整数，实际是字符串 \"a, expected b\"",
            ),
            ("unknown variant `cn`, expected `en` or `zh`", "不认识 `cn`，可以写 `en` 或 `zh`"),
            ("unknown variant `x`, expected one of `a`, `b`, `c`", "不认识 `x`，可以写 `a`, `b`, `c`"),
            ("expected `,` or `}` at line 3 column 1", "第 3 行第 1 列：这里需要 `,` 或 `}`"),
            ("words that no version has said yet", "这里的写法不对"),
        ] {
            assert_eq!(data_error(english), Text { en: english.into(), zh: chinese.into() });
        }
    }
}
