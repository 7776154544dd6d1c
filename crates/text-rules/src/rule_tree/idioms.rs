//! One shape for what code can say in several ways, so that a text need not follow the author's arithmetic.

use sgs_runtime::vocabulary::Base;

use super::Term;

impl Term {
    /// Besides the built-ins, this gives:
    ///
    /// - `alike` and `unlike`, of a list and what its items all share or all differ in;
    /// - `crosses`, of a running total and the number that it has just reached;
    /// - `recover_to`, of a character and the HP that they end with.
    pub fn idiomatic(self) -> Term {
        let named =
            |head: &str, parts: &[&Term]| Term::new(head, parts.iter().copied().cloned().collect(), self.ty, self.span);
        let signed = |test: Term, holds: bool| if holds { test } else { test.negated() };
        let is_of = |term: &Term, head: &str, who: &Term| term.is(head) && term.parts.first() == Some(who);
        match self.view() {
            ("-", [most, hp]) if most.is("max_hp") && is_of(hp, "hp", &most.parts[0]) => {
                named("lost_hp", &[&most.parts[0]])
            }
            (sign @ ("<" | "!=" | "==" | ">="), [hp, most]) if most.is("max_hp") && is_of(hp, "hp", &most.parts[0]) => {
                signed(named("wounded", &[&most.parts[0]]), ["<", "!="].contains(&sign))
            }
            (sign @ ("==" | "!="), [now, who] | [who, now]) if now.is("current_player") && who.is("self") => {
                signed(named("in_turn", &[who]), sign == "==")
            }
            (sign @ ("<=" | ">"), [gap, range])
                if gap.is("distance") && is_of(range, "attack_range", &gap.parts[0]) =>
            {
                signed(named("reaches", &[&gap.parts[0], &gap.parts[1]]), sign == "<=")
            }
            ("draw", [who, lack])
                if lack.is("-") && lack.parts[1].is("count") && is_of(&lack.parts[1].parts[0], "hand", who) =>
            {
                named("draw_up_to", &[who, &lack.parts[0]])
            }
            ("recover", [who, lack]) if lack.is("-") && is_of(&lack.parts[1], "hp", who) => {
                named("recover_to", &[who, &lack.parts[0]])
            }
            // To a text, a character's cards in a move are already only those that are their own.
            ("if", [_, all, own])
                if all.is(".cards")
                    && own.is("concat")
                    && own.parts[0].is(".from_hand")
                    && own.parts[1].is(".from_equipment") =>
            {
                all.clone()
            }
            ("empty", [list]) if list.is("where") && list.ty.base != Base::Card => {
                named("any", &[&list.parts[0], &list.parts[1]]).numbered(list.number).negated()
            }
            ("or", [one, another]) if let Some(colour) = colour_of(one, another) => {
                named("is", &[&one.parts[0], &Term::named(colour, Base::Colour.one(), self.span)])
            }
            ("and", [class, other])
                if class.is("is")
                    && class.parts[1].name() == Some("trick")
                    && is_of(&other.negated(), "delayed", &class.parts[0]) =>
            {
                named("ordinary_trick", &[&class.parts[0]])
            }
            ("and", [now, before]) if crosses(now, before) => named("crosses", &[&now.parts[0], &now.parts[1]]),
            (sign, [size, bound]) => match (size.view(), variety(size), is_zero(sign, bound)) {
                (_, Some([list, aspect]), _) if bound.int() == Some(1) && ["==", "<=", "!=", ">"].contains(&sign) => {
                    signed(named("alike", &[list, aspect]), ["==", "<="].contains(&sign))
                }
                (_, Some([list, aspect]), _) if is_of(bound, "count", list) && ["==", "!=", "<"].contains(&sign) => {
                    signed(named("unlike", &[list, aspect]), sign == "==")
                }
                (("count", [list]), _, Some(holds)) => signed(named("empty", &[list]).idiomatic(), holds),
                (("mark", _), _, Some(holds)) => signed(named("empty", &[size]), holds),
                (("lost_hp", [who]), _, Some(holds)) => signed(named("wounded", &[who]), !holds),
                _ => self,
            },
            _ => self,
        }
    }
}

/// For a number that is never negative: whether the comparison says that it is zero, or says that it is not.
fn is_zero(sign: &str, bound: &Term) -> Option<bool> {
    match (sign, bound.int()?) {
        ("==" | "<=", 0) | ("<", 1) => Some(true),
        ("!=" | ">", 0) | (">=", 1) => Some(false),
        _ => None,
    }
}

/// The list and the aspect in `list.map(aspect).distinct.count`.
fn variety(size: &Term) -> Option<[&Term; 2]> {
    let ("count", [kinds]) = size.view() else { return None };
    let ("distinct", [all]) = kinds.view() else { return None };
    let ("map", [list, aspect]) = all.view() else { return None };
    Some([list, aspect])
}

/// `total >= n and total - latest < n`.
fn crosses(now: &Term, before: &Term) -> bool {
    matches!((now.view(), before.view()), ((">=", [total, goal]), ("<", [earlier, same]))
        if total.is("memory") && goal == same && earlier.is("-") && earlier.parts[0] == *total)
}

/// `card is ♥ or card is ♦` is `card is red`.
fn colour_of(one: &Term, another: &Term) -> Option<&'static str> {
    let (("is", [card, first]), ("is", [same, second])) = (one.view(), another.view()) else { return None };
    match (first.name()?, second.name().filter(|_| card == same)?) {
        ("♥", "♦") | ("♦", "♥") => Some("red"),
        ("♠", "♣") | ("♣", "♠") => Some("black"),
        _ => None,
    }
}
