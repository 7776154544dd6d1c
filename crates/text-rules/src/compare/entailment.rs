//! What follows from a test, and what it rules out.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::normal::compares_strictly;
use crate::rule_tree::Term;

/// Whether both cannot hold.
pub(super) fn are_exclusive(one: &Term, another: &Term) -> bool {
    match (one.view(), another.view()) {
        (("is", [a, x]), ("is", [b, y])) if a == b && x.constant && y.constant => {
            let classes = |kind: &Term| [kind.name() == Some("杀"), matches!(kind.name(), Some("trick" | "equipment"))];
            x != y && x.ty.base == y.ty.base && x.ty.base != Base::Tag
                || classes(x)[0] && classes(y)[1]
                || classes(x)[1] && classes(y)[0]
        }
        (("option", [a, x]), ("option", [b, y])) => a == b && x != y,
        (("<", both), (">", same)) | ((">", both), ("<", same)) => both == same,
        (("<" | ">", both), ("==", same)) | (("==", both), ("<" | ">", same)) => both == same,
        _ => one.ty.base == Base::Bool && one.negated() == *another,
    }
}

/// From the deed's other tests.
pub(super) fn follows(test: &Term, deed: &Deed) -> bool {
    deed.context.iter().filter(|known| *known != test).any(|known| {
        known.split("or").iter().all(|way| are_exclusive(way, &test.negated()))
            || matches!(test.view(), ("!=", [a, b]) if a.ty.base == Base::Player && compares_strictly(known, a, b))
            || test.is("exists")
                && known.signed().0 != known.signed().1.is("empty")
                && known.contains(&|part| part.is("damage_by") && part.parts == test.parts)
            || is_within(known, test)
            || test.is("any") && known.is("per") && known.parts[0].is("count") && counts_those(&known.parts[0], test)
            || test.is("or") && test.split("or").contains(known)
    })
}

/// Whether it is the number of the things of which the test asks for any.
fn counts_those(count: &Term, any: &Term) -> bool {
    count.parts[0].is("where") && count.parts[0].parts == any.parts
}

/// Whether a number that passes the one comparison passes the other.
fn is_within(narrow: &Term, wide: &Term) -> bool {
    let ((known, [a, closer]), (sign, [b, bound])) = (narrow.view(), wide.view()) else { return false };
    let Some((closer, bound)) = closer.int().zip(bound.int()).filter(|_| a == b) else { return false };
    match (known, sign) {
        (">=" | "==", ">=") => closer >= bound,
        ("<=" | "==", "<=") => closer <= bound,
        (">=", "!=") => closer > bound,
        ("<=", "!=") => closer < bound,
        ("==", "!=") => closer != bound,
        _ => false,
    }
}
