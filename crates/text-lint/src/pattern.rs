//! Regular expressions that are compiled and run only on a text that could match.
//!
//! Most patterns look for a slip that most texts do not have, and they backtrack. So each first looks for the words
//! that any match must contain.

use std::ops::Range;
use std::sync::OnceLock;

use fancy_regex::{Captures, Expr, LookAround, Regex};

/// A [`Pattern`] that is made when it is first needed.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<$crate::pattern::Pattern> =
            std::sync::LazyLock::new(|| $crate::pattern::Pattern::new($source));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Stands in a text for the part whose surroundings are being looked at, and is `▲` in a pattern.
const PLACE: &str = "\u{E000}";

const SHORTHANDS: [(&str, &str); 8] = [
    ("{n}", r"(?:[0-9]+|[一二两三四五六七八九十]+|[XYxy])"),
    ("{c}", r"[^，。；：,;（）]"),
    ("{s}", r"[^。；]"),
    ("{suit}", "(?:黑桃|红桃|梅花|方片|方块)"),
    ("{tag}", "(?:锁定技|限定技|觉醒技|主公技|转换技|使命技|主将技|副将技|阵法技|宗族技)"),
    ("{start}", r"(?:^|(?<=[，。；：,;\s①②③④⑤]))"),
    ("{end}", r"(?:[，。；：,;）)\s]|$)"),
    ("▲", PLACE),
];

pub(crate) struct Pattern {
    source: String,
    /// A text that matches has a word from each of these lists.
    needs: Vec<Vec<String>>,
    regex: OnceLock<Regex>,
}

impl Pattern {
    pub fn new(source: &str) -> Self {
        let source = SHORTHANDS.iter().fold(source.to_string(), |source, (short, long)| source.replace(short, long));
        let mut needs = needs(&Expr::parse_tree(&source).expect("the pattern is valid").expr);
        needs.sort_by_key(|words| std::cmp::Reverse(rarity(words)));
        Self { source, needs, regex: OnceLock::new() }
    }

    fn regex_for(&self, text: &str) -> Option<&Regex> {
        let could_match = self.needs.iter().all(|words| words.iter().any(|word| text.contains(word.as_str())));
        could_match.then(|| self.regex.get_or_init(|| Regex::new(&self.source).expect("the pattern is valid")))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex_for(text).is_some_and(|regex| regex.is_match(text).unwrap_or(false))
    }

    /// Whether it matches the text with `▲` in place of that part.
    pub fn surrounds(&self, text: &str, part: &Range<usize>) -> bool {
        self.is_in(&[&text[..part.start], PLACE, &text[part.end..]].concat())
    }

    pub fn captures<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.regex_for(text).into_iter().flat_map(|regex| regex.captures_iter(text).map_while(Result::ok))
    }

    /// The range of each match, or of its group `at`.
    pub fn ranges(&self, text: &str) -> Vec<Range<usize>> {
        self.captures(text).filter_map(|found| Some(found.name("at").or(found.get(0))?.range())).collect()
    }
}

/// Long words are rarer than short ones, and one of a few is rarer than one of many.
fn rarity(words: &[String]) -> (usize, std::cmp::Reverse<usize>) {
    (words.iter().map(String::len).min().unwrap_or(0), std::cmp::Reverse(words.len()))
}

fn needs(expr: &Expr) -> Vec<Vec<String>> {
    match (spellings(expr), expr) {
        (Some(words), _) => vec![words],
        (_, Expr::Concat(parts)) => {
            let (mut all, mut run) = (Vec::new(), vec![String::new()]);
            for part in parts {
                // What a lookahead asks for goes on from the words before it, and what follows does not.
                let (ahead, is_last) = match part {
                    Expr::LookAround(inner, LookAround::LookAhead) => (&**inner, true),
                    _ => (part, false),
                };
                let longer = spellings(ahead).and_then(|next| product(&run, &next));
                let is_joined = longer.is_some();
                run = longer.unwrap_or(run);
                if !is_joined || is_last {
                    all.push(std::mem::replace(&mut run, vec![String::new()]));
                    all.extend(needs(part));
                }
            }
            all.push(run);
            all.retain(|words| !words.contains(&String::new()));
            all
        }
        (_, Expr::Alt(branches)) => {
            let rarest = |branch| needs(branch).into_iter().max_by_key(|words| rarity(words));
            branches.iter().map(rarest).collect::<Option<Vec<_>>>().map(|each| each.concat()).into_iter().collect()
        }
        (_, Expr::Group(inner) | Expr::LookAround(inner, LookAround::LookAhead | LookAround::LookBehind))
        | (_, Expr::Repeat { child: inner, lo: 1.., .. }) => needs(inner),
        _ => Vec::new(),
    }
}

/// Every string that it matches, if those are few.
fn spellings(expr: &Expr) -> Option<Vec<String>> {
    match expr {
        Expr::Literal { val, casei: false } => Some(vec![val.clone()]),
        Expr::Delegate { inner, casei: false, .. } => {
            let class = inner.strip_prefix('[')?.strip_suffix(']')?;
            (!class.contains(['^', '-', '\\', '['])).then(|| class.chars().map(String::from).collect())
        }
        Expr::Group(inner) => spellings(inner),
        Expr::Alt(branches) => branches.iter().map(spellings).collect::<Option<Vec<_>>>().map(|each| each.concat()),
        Expr::Concat(parts) => parts.iter().try_fold(vec![String::new()], |run, part| product(&run, &spellings(part)?)),
        _ => None,
    }
}

fn product(heads: &[String], tails: &[String]) -> Option<Vec<String>> {
    const MAX_WORDS: usize = 32;
    let words = heads.iter().flat_map(|head| tails.iter().map(move |tail| format!("{head}{tail}")));
    (heads.len() * tails.len() <= MAX_WORDS).then(|| words.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_needs_only_what_every_match_has() {
        for (source, expected) in [
            ("[火雷]属性(?=伤害)吗", "火属性伤害|雷属性伤害 伤害 吗"),
            ("(?<!不)弃掉?{c}*牌", "弃 牌"),
            ("甲乙|丙.+丁戊", "甲乙|丁戊"),
            ("甲|.", ""),
            ("(?i)ab", ""),
        ] {
            let needs: Vec<String> = Pattern::new(source).needs.iter().map(|words| words.join("|")).collect();
            assert_eq!(needs.join(" "), expected, "{source}");
        }
    }
}
