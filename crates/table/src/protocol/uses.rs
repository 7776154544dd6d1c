//! Who aims which card at whom, as the whole table sees it.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_runtime::bot_view::{Bookmark, Happening};
use sgs_runtime::ids::Seat;
use sgs_runtime::trace::Names;

use super::view::number;

#[derive(Debug, Serialize, JsonSchema)]
pub struct CardUse {
    user: u32,
    /// The name that it is used as.
    card: String,
    targets: Vec<u32>,
    /// The target that it has got to.
    now_on: Option<u32>,
}

/// The innermost last.
pub fn resolving(names: Names, seat: Seat) -> Vec<CardUse> {
    let (mut uses, mut now_on) = (Vec::new(), None);
    for happening in names.game.bot_view(seat).resolving() {
        if let Happening::Targeting { target, .. } = happening {
            now_on = Some(number(target));
        } else if let Some(used) = card_use(names, happening) {
            uses.push(CardUse { now_on: now_on.take(), ..used });
        }
    }
    uses.reverse();
    uses
}

/// How many there have been, and the latest.
pub fn so_far(names: Names, seat: Seat) -> (usize, Option<CardUse>) {
    let (mut count, mut latest) = (0, None);
    names.game.bot_view(seat).read_history(&mut Bookmark::default(), |happening| {
        if matches!(happening, Happening::Use { .. }) {
            count += 1;
            latest.get_or_insert(happening);
        }
    });
    (count, latest.and_then(|happening| card_use(names, happening)))
}

fn card_use(names: Names, happening: Happening) -> Option<CardUse> {
    let Happening::Use { user, card, targets, .. } = happening else { return None };
    let targets = targets.in_order_from(Seat(0)).map(number).collect();
    Some(CardUse { user: number(user), card: names.name(card).into(), targets, now_on: None })
}
