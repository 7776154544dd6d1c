//! The picks that end their opening. Whatever such a pick takes will do, so it needs no search.

use super::{Image, Op, PickRegisters, Reg};
use crate::value::Word;
use crate::vocabulary::Base;

/// How many instructions may lie between such a pick and its `Ready`.
const LONGEST: usize = 8;

/// What a register is known to hold.
#[derive(Clone, Copy)]
enum Held {
    Unknown,
    /// The list of what was picked, which is not empty.
    Picked,
    Item,
    Number(Word),
}

/// For each pick, what the rest of its opening gives once anything is picked, if that is always the same.
pub(super) fn of_picks(image: &Image) -> Vec<Option<Word>> {
    let mut endings = vec![None; image.picks.len()];
    for (pc, &op) in image.code.iter().enumerate() {
        if let Op::Pick { spec, first } = op
            && let Some(pick) = image.picks.get(spec as usize)
        {
            endings[spec as usize] = match pick.kind {
                _ if !pick.opening => Some(0),
                // An item of another kind might be none.
                Base::Card | Base::Player => ending(&image.code[pc + 1..], first.saturating_add(PickRegisters::PICKED)),
                _ => None,
            };
        }
    }
    endings
}

fn ending(rest: &[Op], picked: Reg) -> Option<Word> {
    let mut written = vec![(picked, Held::Picked)];
    for &op in rest.iter().take(LONGEST) {
        let held = |register: Reg| written.iter().rfind(|it| it.0 == register).map_or(Held::Unknown, |it| it.1);
        match op {
            Op::Int { dst, value } => written.push((dst, Held::Number(value.into()))),
            Op::Move { dst, src } => written.push((dst, held(src))),
            Op::JumpIfNone { test, none: true, .. } if !matches!(held(test), Held::Unknown) => {}
            Op::Next { dst, list, .. } if matches!(held(list), Held::Picked) => {
                written.extend([(list, Held::Unknown), (dst, Held::Item)]);
            }
            Op::Ready { value } if let Held::Number(number) = held(value) => return Some(number),
            _ => return None,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_known_only_if_nothing_else_is_tested() {
        let after = |test: Op| {
            let take = [Op::Move { dst: 9, src: 4 }, Op::Next { dst: 8, list: 4, done: 2 }];
            ending(&[&take[..], &[test, Op::Int { dst: 7, value: 3 }, Op::Ready { value: 7 }]].concat(), 4)
        };
        assert_eq!(after(Op::JumpIfNone { test: 8, none: true, to: 99 }), Some(3));
        assert_eq!(after(Op::JumpIfNone { test: 1, none: true, to: 99 }), None);
        assert_eq!(after(Op::JumpIf { test: 8, truth: false, to: 99 }), None);
        // There may be no second item.
        assert_eq!(after(Op::Next { dst: 8, list: 4, done: 99 }), None);
    }
}
