//! The `红色非基本` of `1张红色非基本牌`, as a pattern.

use super::{Names, Part, Sort, named};
use crate::ast::{Expr, ExprKind, Operator};
use crate::canonical;

const SUITS: [&str; 4] = ["黑桃", "红桃 红心", "梅花 草花", "方片 方块"];
const BUILT_IN: [(&str, &str); 11] = [
    ("红色 红", "red"),
    ("黑色 黑", "black"),
    ("基本", "basic"),
    ("锦囊", "trick"),
    ("装备", "equipment"),
    ("普通锦囊 非延时锦囊 非延时类锦囊", "ordinary_trick"),
    ("延时锦囊 延时类锦囊", "delayed"),
    ("男性", "male"),
    ("女性", "female"),
    ("已受伤 受伤", "wounded"),
    ("已横置 横置", "chained"),
];

/// `红桃` and the like.
pub fn suit(word: &str, span: sgs_diagnostic::Span) -> Option<Expr> {
    let suit = SUITS.iter().position(|words| words.split(' ').any(|other| other == word))?;
    Some(Expr::new(ExprKind::Suit(suit as u8), span))
}

/// Either alternatives with 或, or qualities that must all hold. A mixture could be grouped in two ways.
pub(super) fn pattern(part: Part, names: Names) -> Option<Expr> {
    let (mut whole, mut rest, is_choice) = (None::<Expr>, part, part.text.contains('或'));
    while !rest.text.is_empty() {
        if is_choice && whole.is_some() {
            rest = rest.after(&["或者", "或"])?;
        }
        let (next, after) = quality(rest, names).or_else(|| {
            let (denied, after) = quality(rest.after(&["非", "不是", "不为", "未"]).filter(|_| !is_choice)?, names)?;
            Some((Expr::new(ExprKind::Not(denied), rest.span), after))
        })?;
        let operator = if is_choice { Operator::Or } else { Operator::And };
        whole = Some(match whole {
            Some(earlier) => Expr::new(ExprKind::Binary(operator, earlier, next), part.span),
            None => next,
        });
        rest = after.after(&["牌", "势力", "属性"]).unwrap_or(after);
        rest = rest.after(&["的"]).unwrap_or(rest);
    }
    whole
}

/// The longest that it starts with, and what follows.
fn quality<'a>(part: Part<'a>, names: Names) -> Option<(Expr, Part<'a>)> {
    part.text.char_indices().rev().find_map(|(at, last)| {
        let (word, rest) = part.split_at(at + last.len_utf8());
        let is_among = |words: &str| words.split(' ').any(|other| other == word.text);
        let quality = if matches!(names(&canonical(word.text)), Some(Sort::Quality | Sort::Nature)) {
            word.as_name()
        } else if let Some(suit) = suit(word.text, word.span) {
            suit
        } else {
            named(BUILT_IN.iter().find(|(words, _)| is_among(words))?.1, word.span)
        };
        Some((quality, rest))
    })
}
