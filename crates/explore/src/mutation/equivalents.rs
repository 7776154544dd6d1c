//! Changes that could make no difference, and so are not made.
//!
//! The rest of them are found by compiling: a change that gives the same code as the original is no mutant.

use sgs_dsl::ast::{ClauseKind, Expr, ExprKind, Head, Operator};
use sgs_runtime::vocabulary::{FieldInfo, Query, Timing};

/// Each is false of a character and themselves.
const BETWEEN_TWO: [&str; 2] = ["reaches", "can_contest"];
/// Such a card is never equipped.
const NEVER_WORN: [&str; 4] = ["basic", "trick", "ordinary_trick", "delayed"];

/// The fields that every head of a clause requires to be the owner, as `target` is in `after damaged(self)`.
pub(super) fn words_for_the_owner(clause: &ClauseKind) -> Vec<&'static str> {
    let each: Vec<Vec<&str>> = match clause {
        ClauseKind::Trigger { timings, .. } => timings.iter().map(|timing| of_timing(&timing.head)).collect(),
        ClauseKind::Modifier { heads, .. } | ClauseKind::Prohibition { heads } => heads.iter().map(of_query).collect(),
        _ => Vec::new(),
    };
    let first = each.first().into_iter().flatten().copied();
    first.filter(|word| each.iter().all(|words| words.contains(word))).collect()
}

fn of_timing(head: &Head) -> Vec<&'static str> {
    let word = if head.name.name.ends_with("_phase") { "phase" } else { &head.name.name };
    let Some(info) = Timing::ALL.iter().map(|timing| timing.info()).find(|info| info.word == word) else {
        return Vec::new();
    };
    let fields = info.record.fields().iter();
    let is_owner = |field: &&FieldInfo| is_owners(head, field.name, (Some(field.index) == info.subject).then_some(0));
    fields.filter(is_owner).map(|field| field.name).collect()
}

fn of_query(head: &Head) -> Vec<&'static str> {
    let query = Query::ALL.iter().map(|query| query.info()).find(|info| info.word == head.name.name);
    let parameters = query.into_iter().flat_map(|info| info.parameters().enumerate());
    parameters.filter(|&(place, (name, _))| is_owners(head, name, Some(place))).map(|(_, (name, _))| name).collect()
}

/// Whether the pattern with this label, or with none and in this place, is `self`.
fn is_owners(head: &Head, name: &str, place: Option<usize>) -> bool {
    head.patterns.iter().enumerate().any(|(index, pattern)| {
        pattern.label.as_ref().map_or(Some(index) == place, |label| label.value == name)
            && pattern.choice.value.as_word() == Some("self")
    })
}

/// Whether the filters leave the same items of this pool as of the one that it is taken for.
pub(super) fn is_settled_by(pool: &str, filters: &[&Expr], is_never_worn: &dyn Fn(&Expr) -> bool) -> bool {
    let holds = |test: &dyn Fn(&Expr) -> bool| filters.iter().any(|filter| implies(filter.as_filter().1, test));
    match pool {
        "other" | "others" | "player" | "players" => holds(&leaves_out_the_owner),
        "hand" | "card" | "cards" => {
            holds(&|test| test.as_word().is_some_and(|word| NEVER_WORN.contains(&word)) || is_never_worn(test))
        }
        _ => false,
    }
}

/// Whether the condition cannot hold without a part that passes the test.
fn implies(condition: &Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
    match &*condition.kind {
        ExprKind::Binary(Operator::And, left, right) => implies(left, test) || implies(right, test),
        ExprKind::Binary(Operator::Or, left, right) => implies(left, test) && implies(right, test),
        _ => test(condition),
    }
}

/// `self.reaches(it)`, `hp > self.hp`, `not self`.
fn leaves_out_the_owner(test: &Expr) -> bool {
    let is_owner = |value: &Expr| value.as_word() == Some("self");
    match &*test.kind {
        ExprKind::Not(inner) => is_owner(inner),
        ExprKind::Call { receiver, name, arguments } if BETWEEN_TWO.contains(&name.name.as_str()) => {
            let pair = receiver.iter().chain(arguments.iter().map(|argument| &argument.choice.value));
            matches!(
                Vec::from_iter(pair.map(Expr::as_word))[..],
                [Some("self"), Some("it")] | [Some("it"), Some("self")]
            )
        }
        ExprKind::Binary(Operator::Less | Operator::Greater | Operator::NotEqual, left, right) => matches!(
            &*right.kind,
            ExprKind::Call { receiver: Some(owner), name, .. } if is_owner(owner) && left.as_word() == Some(&name.name)
        ),
        _ => false,
    }
}
