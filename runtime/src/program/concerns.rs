//! What can be read off a clause's code of when it might apply. Each errs toward running the code.

use sgs_prelude::Builtin;

use super::{Clause, ClauseKind, Function, Hook, Image, Names, Op};
use crate::ids::NameId;
use crate::vocabulary::Timing;
use crate::vocabulary::records::request;

/// The register in which a trigger is given its event.
const EVENT: u16 = 3;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Concern {
    /// For a trigger that hears of a need: the name without which it fails.
    pub needed: Option<NameId>,
    /// For a trigger: whether it is never due more than once at a timing.
    pub is_once: bool,
    /// For a `has`: whether it reads only who has which skills, equipment, marks and memories, and who is the lord.
    pub is_steady: bool,
    /// For a conversion that works out its names: whether they stay the same for the whole game.
    pub has_steady_names: bool,
}

impl Concern {
    pub(super) fn of(clause: &Clause, image: &Image) -> Self {
        let function = &image.functions[clause.function];
        let code_of = |it: &Function| image.code.get(it.start as usize..it.end as usize).unwrap_or_default();
        let code = code_of(function);
        let hears_needs = matches!(clause.hook, Hook::Timing(Timing::Needing | Timing::NeedingToUse));
        Self {
            needed: name_needed(code, function.start).filter(|_| hears_needs && clause.counted.is_none()),
            is_once: matches!(clause.hook, Hook::Timing(_)) && is_always_one(code, function.start),
            is_steady: clause.hook == Hook::Has && code.iter().all(is_steady),
            has_steady_names: matches!(clause.kind, ClauseKind::Conversion(Names::Computed(names))
                if code_of(&image.functions[names]).iter().all(is_about_names)),
        }
    }
}

/// `start` is where the code lies in the program.
fn name_needed(code: &[Op], start: u32) -> Option<NameId> {
    use Op::*;
    let &[
        Field { dst: field, record: EVENT, index },
        Move { dst: list, src },
        Int { dst: item, value },
        Native { native, dst, first },
        JumpIf { test, truth: false, to },
        ..,
    ] = code
    else {
        return None;
    };
    let is_a_test_of_names = (index, src, first, Some(item), test)
        == (request::WANTED.0, field, list, list.checked_add(1), dst)
        && Builtin::of_native(native) == Builtin::Contains;
    let otherwise = code.get(to.wrapping_sub(start) as usize);
    (is_a_test_of_names && otherwise == Some(&Fail)).then_some(NameId(value as u16))
}

/// Whether a probe that succeeds always gives 1.
fn is_always_one(code: &[Op], start: u32) -> bool {
    let is_ready = |to: u32| matches!(code.get(to.wrapping_sub(start) as usize), Some(Op::Ready { .. }));
    let is_jumped_to = code.iter().any(|&op| { op }.target_mut().is_some_and(|&mut to| is_ready(to)));
    let gives_one = |pair: &[Op]| match pair[1] {
        Op::Ready { value } => pair[0] == Op::Int { dst: value, value: 1 },
        _ => true,
    };
    !is_ready(start) && !is_jumped_to && code.windows(2).all(gives_one)
}

fn is_steady(op: &Op) -> bool {
    use Builtin::*;
    match *op {
        Op::Native { native, .. } => matches!(
            Builtin::of_native(native),
            Wears | Lord | Skills | OwnSkills | HasTag | Count | Empty | First | Contains | Concat | Without
        ),
        Op::Field { .. } | Op::Call { .. } | Op::Pick { .. } | Op::Probe { .. } => false,
        _ => true,
    }
}

/// With only these, the only cards are those made from a name, and nothing about them can change.
fn is_about_names(op: &Op) -> bool {
    use Builtin::*;
    match *op {
        Op::Native { native, .. } => {
            let native = Builtin::of_native(native);
            matches!(native, CardNames | VirtualCard | Name | BaseName | CardIs | CardHasTag | Class | Delayed | Slot)
                || matches!(native, Nature | TakesTargets | SingleTarget | Contains | Concat | Without | Distinct)
        }
        Op::Field { .. } | Op::Load { .. } | Op::Call { .. } | Op::Pick { .. } | Op::Cover { .. } => false,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(builtin: Builtin) -> Op {
        Op::Native { native: builtin.native().unwrap(), dst: 7, first: 8 }
    }

    #[test]
    fn a_name_is_needed_only_if_the_clause_fails_without_it() {
        let needed = |field: u16, builtin, otherwise| {
            let start = [Op::Field { dst: 5, record: EVENT, index: field }, Op::Move { dst: 8, src: 5 }];
            let test = [Op::Int { dst: 9, value: 2 }, call(builtin), Op::JumpIf { test: 7, truth: false, to: 106 }];
            name_needed(&[&start[..], &test, &[Op::Ready { value: 7 }, otherwise]].concat(), 100)
        };
        assert_eq!(needed(request::WANTED.0, Builtin::Contains, Op::Fail), Some(NameId(2)));
        assert_eq!(needed(request::WANTED.0, Builtin::Contains, Op::Ready { value: 7 }), None);
        assert_eq!(needed(request::TARGETS.0, Builtin::Contains, Op::Fail), None);
        assert_eq!(needed(request::WANTED.0, Builtin::Item, Op::Fail), None);
    }

    #[test]
    fn a_trigger_is_once_only_if_every_way_to_its_end_gives_one() {
        let (int, ready) = (|value| Op::Int { dst: 7, value }, Op::Ready { value: 7 });
        assert!(is_always_one(&[int(1), ready, Op::Fail], 100));
        assert!(!is_always_one(&[call(Builtin::Hp), ready, Op::Fail], 100));
        assert!(!is_always_one(&[int(2), Op::JumpIf { test: 0, truth: true, to: 103 }, int(1), ready, Op::Fail], 100));
    }

    #[test]
    fn names_that_depend_on_the_table_or_on_a_memory_are_worked_out_each_time() {
        let remembered = Op::Load { dst: 7, player: 0, variable: Default::default() };
        let code =
            [call(Builtin::CardNames), call(Builtin::Class), call(Builtin::Hand), call(Builtin::CanUse), remembered];
        assert_eq!(code.each_ref().map(is_about_names), [true, true, false, false, false]);
    }

    #[test]
    fn code_that_looks_at_a_hand_or_at_health_is_not_steady() {
        let builtins = [Builtin::Wears, Builtin::Hand, Builtin::Hp];
        assert_eq!(builtins.map(|builtin| is_steady(&call(builtin))), [true, false, false]);
    }
}
