//! The instructions that only compute, which mean the same in a game and in a bot's dry run.

use crate::game::{Fault, Heap, Res, Scratch};
use crate::program::Operator;
use crate::value::{Value, Word};

/// A `match` on an instruction, with the arms for those that only compute, and then the caller's.
///
/// It is a macro so that each interpreter's loop stays one jump table. `$jump!(to)` goes to an instruction, and
/// `$checked!(result)` gives the value of a [`Res`] or leaves.
macro_rules! execute {
    ($op:expr, $game:expr, $registers:ident, $jump:ident, $checked:ident, { $($arms:tt)* }) => {{
        use $crate::game::Fault;
        use $crate::game::budgets::MAX_HEAP;
        use $crate::program::Op;
        use $crate::value::{Event, List, NONE, Value, Word};
        match $op {
            Op::Int { dst, value } => $registers[dst as usize] = value.into(),
            Op::Constant { dst, index } => $registers[dst as usize] = $game.program.constants[index as usize],
            Op::Move { dst, src } => $registers[dst as usize] = $registers[src as usize],
            Op::Arithmetic { operator, dst, left, right } => {
                let (left, right) = ($registers[left as usize] as i32, $registers[right as usize] as i32);
                $registers[dst as usize] = $checked!($crate::vm::compute::arithmetic(operator, left, right)).into();
            }
            Op::Jump { to } => $jump!(to),
            Op::JumpIf { test, truth, to } => {
                if ($registers[test as usize] != 0) == truth {
                    $jump!(to);
                }
            }
            Op::JumpIfNone { test, none, to } => {
                if ($registers[test as usize] == NONE) == none {
                    $jump!(to);
                }
            }
            Op::JumpIfCompare { comparison, left, right, to } => {
                if comparison.holds($registers[left as usize], $registers[right as usize]) {
                    $jump!(to);
                }
            }
            Op::Field { dst, record, index } => {
                $registers[dst as usize] = $game.heap.raw(Event::from_word($registers[record as usize]), index);
            }
            Op::List { dst, first, count } => {
                $checked!($game.scratch.pay(&$game.heap, count.into()));
                let start = $game.heap.len();
                for &item in &$registers[first.into()..][..count.into()] {
                    $game.heap.push(item);
                }
                $registers[dst as usize] = $game.heap.list_from::<Word>(start).word();
            }
            Op::Next { dst, list, done } => {
                let word = $registers[list as usize];
                match $game.heap.item(List::<Word>::from_word(word), 0) {
                    Some(item) => {
                        $registers[list as usize] = List::<Word>::rest(word);
                        $registers[dst as usize] = item;
                    }
                    None => $jump!(done),
                }
            }
            Op::Collect { mark } => $registers[mark as usize] = $game.scratch.collected.len() as Word,
            Op::Append { .. } if $game.scratch.collected.len() > MAX_HEAP as usize => {
                $checked!(Err(Fault::OutOfMemory))
            }
            Op::Append { src } => $game.scratch.collected.push($registers[src as usize]),
            Op::Collected { mark } => {
                let start = $registers[mark as usize];
                $registers[mark as usize] =
                    $checked!($crate::vm::compute::collected(&mut $game.scratch, &mut $game.heap, start));
            }
            $($arms)*
        }
    }};
}
pub(crate) use execute;

/// Makes a list of what has been appended since the mark.
#[inline(never)]
pub(crate) fn collected(scratch: &mut Scratch, heap: &mut Heap, mark: Word) -> Res<Word> {
    let start = (mark as u32 as usize).min(scratch.collected.len());
    let list = heap.checked_list(&scratch.collected[start..])?;
    scratch.collected.truncate(start);
    Ok(list.word())
}

/// Division rounds down, as card text does unless it says otherwise.
#[inline]
pub(crate) fn arithmetic(operator: Operator, left: i32, right: i32) -> Res<i32> {
    let is_rounded_up = || left % right != 0 && (left < 0) != (right < 0);
    let result = match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide | Operator::Remainder if right == 0 => return Err(Fault::DivisionByZero),
        Operator::Divide => left.checked_div(right).map(|quotient| quotient - i32::from(is_rounded_up())),
        Operator::Remainder => left.checked_rem(right).map(|rest| if is_rounded_up() { rest + right } else { rest }),
    };
    result.ok_or(Fault::Overflow)
}
