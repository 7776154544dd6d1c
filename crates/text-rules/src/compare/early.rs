//! Values that are read, and cards that are picked, before an effect that changes them and used after it.
//!
//! The rule tree has a name's value in place of the name, so only its span still tells when it was worked out.

use sgs_runtime::vocabulary::Base;

use super::deeds::{Deed, word};
use crate::rule_tree::Term;

/// Adds `early(value)` to the context of each deed that uses one.
pub(super) fn mark(deeds: &mut [Deed]) {
    for at in 0..deeds.len() {
        let (before, deed) = (&deeds[..at], &deeds[at]);
        let is_between = |value: &Term, earlier: &Deed| {
            let [read, effect, used] = [value.span, earlier.action.span, deed.action.span];
            earlier.rule == deed.rule
                && !earlier.excludes(deed)
                && [read.file, used.file] == [effect.file; 2]
                && read.end <= effect.start
                && effect.end <= used.start
        };
        let mut early = Vec::new();
        deed.action.each(&mut |value| {
            if before.iter().any(|earlier| changes(&earlier.action, value) && is_between(value, earlier)) {
                early.push(word("early", vec![value.clone()], value.span));
            }
        });
        for pick in deed.context.iter().filter(|term| term.is("picks") && deed.action.parts.contains(&term.parts[0])) {
            let is_new = !before.iter().any(|earlier| earlier.action.parts.contains(&pick.parts[0]));
            if is_new
                && before.iter().any(|earlier| fills(&earlier.action, &pick.parts[1]) && is_between(pick, earlier))
            {
                early.push(word("early", vec![pick.parts[0].clone()], pick.span));
            }
        }
        deeds[at].context.extend(early);
    }
}

fn fills(action: &Term, pool: &Term) -> bool {
    matches!((action.view(), pool.view()),
        (("draw" | "draw_up_to" | "gain", [who, ..]), ("hand" | "cards" | "all_cards", [owner])) if who == owner)
}

fn changes(action: &Term, value: &Term) -> bool {
    match (value.view(), action.view()) {
        (("count", [list]), ("discard" | "give", [who, cards, ..])) => {
            list.is("hand") && list.parts[0] == *who && cards.ty.base == Base::Card && cards != list
        }
        (("count", [list]), _) => fills(action, list),
        (("hp" | "lost_hp", [who]), ("recover" | "lose_hp", [same, ..]) | ("damage", [_, same, ..]))
        | (("max_hp" | "lost_hp", [who]), ("gain_max_hp" | "lose_max_hp", [same, ..])) => who == same,
        _ => false,
    }
}
