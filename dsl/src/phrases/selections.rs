//! `至多2名角色`, `X张牌`, `来源的一张红色手牌`: a count, a measure word, qualities and a pool.

use super::qualities::pattern;
use super::{Names, Part, named, number_in};
use crate::ast::{Choice, Count, Expr, ExprKind, Operator, Path};
use crate::canonical;

const MEASURES: [char; 4] = ['张', '名', '个', '位'];
/// The longer first. `1张杀` has none.
const CARDS: [(&str, &str); 10] = [
    ("装备区里的牌", "equipped"),
    ("装备区的牌", "equipped"),
    ("判定区里的牌", "delayed_tricks"),
    ("判定区的牌", "delayed_tricks"),
    ("区域里的牌", "all_cards"),
    ("区域内的牌", "all_cards"),
    ("手牌", "hand"),
    ("卡牌", "cards"),
    ("牌", "cards"),
    ("", "cards"),
];

/// The selection that a name, or a name after a dot, spells. Any `where` after it is kept.
pub fn selection(written: &Choice, names: Names) -> Option<Choice> {
    let mut read = None;
    let value = written.value.with_list(|list| {
        let (owner, word) = match &*list.kind {
            ExprKind::Name(word) => (None, word),
            ExprKind::Call { receiver: Some(owner), name, arguments } if arguments.is_empty() => (Some(owner), &**name),
            _ => return None,
        };
        let may_be_phrase = written.count.is_none() && word.pack.is_none() && !word.name.is_ascii();
        let part = Some(Part::of(word)).filter(|_| may_be_phrase && names(&word.name).is_none())?;
        let (count, pool) = counted(part, owner, names).or_else(|| owned(part, names).filter(|_| owner.is_none()))?;
        read = Some(count);
        Some(pool)
    })?;
    Some(Choice { count: read, after_of: false, value, span: written.span })
}

fn owned(part: Part, names: Names) -> Option<(Count, Expr)> {
    part.text.match_indices('的').find_map(|(at, _)| {
        let (owner, rest) = part.split_at(at);
        names(&canonical(owner.text))?;
        counted(rest.after(&["的"])?, Some(&owner.as_name()), names)
    })
}

fn counted(part: Part, owner: Option<&Expr>, names: Names) -> Option<(Count, Expr)> {
    if let Some(rest) = part.after(&["任意数量的", "任意数量"]) {
        return Some((
            Count::Between(number(1, part), None),
            cards(rest, owner, names).or_else(|| players(rest, owner, names))?,
        ));
    }
    part.text.match_indices(MEASURES).find_map(|(at, measure)| {
        let (amount, rest) = part.split_at(at);
        let rest = rest.after(&[measure])?;
        let pool = if measure == "张" { cards(rest, owner, names) } else { players(rest, owner, names) }?;
        Some((count(amount, names)?, pool))
    })
}

/// On a card, 至多 and 任意 never allow none: that is what 可以 is for.
fn count(part: Part, names: Names) -> Option<Count> {
    let value = |part: Part| match number_in(part.text) {
        Some(n) => Some(number(n, part)),
        // An X that is not defined is reported as that.
        None => (names(&canonical(part.text)).is_some() || ["X", "Y"].contains(&part.text)).then(|| part.as_name()),
    };
    let range = || {
        let (low, high) = ["..", "至", "到"].iter().find_map(|word| part.text.split_once(word))?;
        Some(Count::Between(number(number_in(low)?, part), Some(number(number_in(high)?, part))))
    };
    if let Some(exact) = value(part) {
        Some(Count::Exactly(exact))
    } else if let Some(most) = part.after(&["至多", "最多"]) {
        Some(Count::Between(number(1, part), Some(value(most)?)))
    } else if let Some(least) = part.after(&["至少", "最少"]) {
        Some(Count::Between(value(least)?, None))
    } else if ["任意", "任意多"].contains(&part.text) {
        Some(Count::Between(number(1, part), None))
    } else {
        part.after(&["任意"]).and_then(value).map(Count::Exactly).or_else(range)
    }
}

fn cards(part: Part, owner: Option<&Expr>, names: Names) -> Option<Expr> {
    CARDS.iter().filter(|_| !part.text.is_empty()).find_map(|(ending, pool)| {
        let (qualities, noun) = part.before(ending)?;
        let list = owner.map_or_else(
            || named(pool, noun.span),
            |owner| {
                let (receiver, name) = (Some(owner.clone()), Path::bare(pool, noun.span).into());
                Expr::new(ExprKind::Call { receiver, name, arguments: Vec::new() }, owner.span.to(noun.span))
            },
        );
        narrowed(list, qualities, names)
    })
}

fn players(part: Part, owner: Option<&Expr>, names: Names) -> Option<Expr> {
    let (before, noun) = part.before("角色").filter(|_| owner.is_none())?;
    let among_others = before.after(&["其他的", "其他"]).or_else(|| Some(before.before("其他")?.0));
    let pool = named(if among_others.is_some() { "others" } else { "players" }, noun.span);
    narrowed(pool, among_others.unwrap_or(before), names)
}

fn narrowed(list: Expr, qualities: Part, names: Names) -> Option<Expr> {
    if qualities.text.is_empty() {
        return Some(list);
    }
    let span = qualities.span.to(list.span);
    Some(Expr::new(ExprKind::Binary(Operator::Where, list, pattern(qualities, names)?), span))
}

fn number(n: i32, part: Part) -> Expr {
    Expr::new(ExprKind::Number(n), part.span)
}
