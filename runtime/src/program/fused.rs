//! The code as the VM runs it: the commonest instructions, alone or a few together, in a form that needs fewer tests.
//!
//! Invariant: the entry at each position does just what the instructions from that position on would do, for as many
//! as it stands for. So a jump can land anywhere, and positions mean the same as in the image.

use super::{Comparison, Op, Operator, Reg};
use crate::ids::{FunctionId, VariableId};
use crate::value::{NONE, Word};
use sgs_prelude::PURE_NATIVE_COUNT;

/// One of a function's first [`NEAR`] registers, which the VM reaches with no test of bounds.
pub(crate) type Near = u8;
pub(crate) const NEAR: usize = 1 << Near::BITS;

#[derive(Debug, Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub(crate) enum Fused {
    /// The image's own instruction is run.
    Plain,
    Set { dst: Near, value: i32 },
    SetNone { dst: Near },
    Move { dst: Near, src: Near },
    FillTwo(Fills<2>),
    FillThree(Fills<3>),
    Field { dst: Near, record: Near, index: u16 },
    Arithmetic { operator: Operator, dst: Near, left: Near, right: Near },
    ListOfOne { dst: Near, item: Near },

    Jump { to: u32 },
    JumpIf { test: Near, truth: bool, to: u32 },
    JumpIfNone { test: Near, none: bool, to: u32 },
    JumpIfCompare { comparison: Comparison, left: Near, right: Near, to: u32 },
    /// Sets `right` first. `by` is from the instruction after the two.
    SetAndCompare { comparison: Comparison, left: Near, right: Near, value: i16, by: i16 },

    Next { dst: Near, list: Near, done: u32 },
    Collect { mark: Near },
    AppendAndJump { src: Near, to: u32 },
    Collected { mark: Near },
    /// A `Move` of what a pick took, a `JumpIfNone` and a `Next`, which together leave its first item or none in `dst`.
    FirstPicked { dst: Near, list: Near },

    /// A pure built-in.
    Read { native: u16, dst: Near, first: Near },
    ReadAndJumpIf { native: u16, dst: Near, first: Near, truth: bool, by: i16 },
    /// A `Read`, and then a `SetAndCompare` of its result.
    ReadAndCompare { native: u8, dst: Near, first: Near, comparison: Comparison, right: Near, value: u8, by: i8 },
    /// A `ReadAndJumpIf` whose two arguments are first filled, from a register and with a number.
    FillAndTest { native: u8, dst: Near, first: Near, src: Near, value: u8, truth: bool, by: i8 },
    /// Any other built-in.
    Effect { native: u16, dst: Near, first: Near },
    Perform { function: FunctionId, first: Reg },
    Commit { clause: bool },
    Load { dst: Near, player: Near, variable: VariableId },
    Pick { spec: u32, first: Reg },
    Return { src: Near },
    Ready { value: Near },
    SetAndReady { dst: Near, value: i32 },
    Fail,
}

const _: () = assert!(size_of::<Fused>() == 8);

/// Moves and small numbers in a row, as come before most calls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Fills<const N: usize> {
    /// A bit for each whose source is a register, and not the number itself.
    moves: u8,
    targets: [Near; N],
    sources: [u8; N],
}

impl<const N: usize> Fills<N> {
    fn of(code: &[Op]) -> Option<Self> {
        let mut fills = Self { moves: 0, targets: [0; N], sources: [0; N] };
        for (index, op) in code.first_chunk::<N>()?.iter().enumerate() {
            (fills.targets[index], fills.sources[index]) = match *op {
                Op::Int { dst, value } => (near(dst)?, value.try_into().ok()?),
                Op::Move { dst, src } => (near(dst)?, near(src)?),
                _ => return None,
            };
            fills.moves |= u8::from(matches!(op, Op::Move { .. })) << index;
        }
        Some(fills)
    }

    #[inline(always)]
    pub fn apply(&self, registers: &mut [Word; NEAR]) {
        for index in 0..N {
            let source = self.sources[index];
            let (is_move, held) = (self.moves >> index & 1 == 1, registers[usize::from(source)]);
            registers[usize::from(self.targets[index])] = std::hint::select_unpredictable(is_move, held, source.into());
        }
    }
}

fn near(register: Reg) -> Option<Near> {
    register.try_into().ok()
}

/// No function ends in the first instruction of a group, so none runs on into the next function.
pub(super) fn fuse(code: &[Op], constants: &[Word]) -> Vec<Fused> {
    let groups = |pc: usize| long_test(&code[pc..], pc).or_else(|| group(&code[pc..], pc));
    let at = |pc: usize| groups(pc).or_else(|| single(code[pc], constants)).unwrap_or(Fused::Plain);
    (0..code.len()).map(at).collect()
}

/// Such tests are most of what a filter does.
fn long_test(code: &[Op], pc: usize) -> Option<Fused> {
    let by = |to: u32, length: i64| i8::try_from(i64::from(to) - (pc as i64 + length)).ok();
    let pure = |native: u16| u8::try_from(native).ok().filter(|_| is_pure(native));
    Some(match *code {
        [
            Op::Native { native, dst, first },
            Op::Int { dst: set, value },
            Op::JumpIfCompare { comparison, left, right, to },
            ..,
        ] if (left, right) == (dst, set) && left != right => {
            let (native, dst, first, right) = (pure(native)?, near(dst)?, near(first)?, near(right)?);
            Fused::ReadAndCompare {
                native,
                dst,
                first,
                comparison,
                right,
                value: value.try_into().ok()?,
                by: by(to, 3)?,
            }
        }
        [
            Op::Move { dst: moved, src },
            Op::Int { dst: set, value },
            Op::Native { native, dst, first },
            Op::JumpIf { test, truth, to },
            ..,
        ] if (moved, Some(set), test) == (first, first.checked_add(1), dst) && near(set).is_some() => {
            let (native, dst, first, src) = (pure(native)?, near(dst)?, near(first)?, near(src)?);
            Fused::FillAndTest { native, dst, first, src, value: value.try_into().ok()?, truth, by: by(to, 4)? }
        }
        _ => return None,
    })
}

fn group(code: &[Op], pc: usize) -> Option<Fused> {
    let by = |to: u32| i16::try_from(i64::from(to) - (pc as i64 + 2)).ok();
    Some(match *code {
        [Op::Int { dst, value }, Op::Ready { value: ready }, ..] if ready == dst => {
            Fused::SetAndReady { dst: near(dst)?, value }
        }
        [Op::Int { dst, value }, Op::JumpIfCompare { comparison, left, right, to }, ..] if right == dst => {
            let (left, right, value) = (near(left)?, near(right)?, value.try_into().ok()?);
            Fused::SetAndCompare { comparison, left, right, value, by: by(to)? }
        }
        [Op::Native { native, dst, first }, Op::JumpIf { test, truth, to }, ..] if test == dst && is_pure(native) => {
            Fused::ReadAndJumpIf { native, dst: near(dst)?, first: near(first)?, truth, by: by(to)? }
        }
        [Op::Move { dst, src }, absent, next, ..]
            if dst != src
                && absent == (Op::JumpIfNone { test: src, none: true, to: pc as u32 + 3 })
                && next == (Op::Next { dst, list: src, done: pc as u32 + 3 }) =>
        {
            Fused::FirstPicked { dst: near(dst)?, list: near(src)? }
        }
        [Op::Append { src }, Op::Jump { to }, ..] => Fused::AppendAndJump { src: near(src)?, to },
        _ => return Fills::of(code).map(Fused::FillThree).or_else(|| Fills::of(code).map(Fused::FillTwo)),
    })
}

fn single(op: Op, constants: &[Word]) -> Option<Fused> {
    Some(match op {
        Op::Int { dst, value } => Fused::Set { dst: near(dst)?, value },
        Op::Constant { dst, index } if constants.get(index as usize) == Some(&NONE) => {
            Fused::SetNone { dst: near(dst)? }
        }
        Op::Move { dst, src } => Fused::Move { dst: near(dst)?, src: near(src)? },
        Op::Field { dst, record, index } => Fused::Field { dst: near(dst)?, record: near(record)?, index },
        Op::Arithmetic { operator, dst, left, right } => {
            Fused::Arithmetic { operator, dst: near(dst)?, left: near(left)?, right: near(right)? }
        }
        Op::List { dst, first, count: 1 } => Fused::ListOfOne { dst: near(dst)?, item: near(first)? },
        Op::Collected { mark } => Fused::Collected { mark: near(mark)? },
        Op::Jump { to } => Fused::Jump { to },
        Op::JumpIf { test, truth, to } => Fused::JumpIf { test: near(test)?, truth, to },
        Op::JumpIfNone { test, none, to } => Fused::JumpIfNone { test: near(test)?, none, to },
        Op::JumpIfCompare { comparison, left, right, to } => {
            Fused::JumpIfCompare { comparison, left: near(left)?, right: near(right)?, to }
        }
        Op::Next { dst, list, done } => Fused::Next { dst: near(dst)?, list: near(list)?, done },
        Op::Collect { mark } => Fused::Collect { mark: near(mark)? },
        Op::Native { native, dst, first } if is_pure(native) => {
            Fused::Read { native, dst: near(dst)?, first: near(first)? }
        }
        Op::Native { native, dst, first } => Fused::Effect { native, dst: near(dst)?, first: near(first)? },
        Op::Perform { function, first } => Fused::Perform { function, first },
        Op::Commit { clause } => Fused::Commit { clause },
        Op::Load { dst, player, variable } => Fused::Load { dst: near(dst)?, player: near(player)?, variable },
        Op::Pick { spec, first } => Fused::Pick { spec, first },
        Op::Return { src } => Fused::Return { src: near(src)? },
        Op::Ready { value } => Fused::Ready { value: near(value)? },
        Op::Fail => Fused::Fail,
        _ => return None,
    })
}

fn is_pure(native: u16) -> bool {
    usize::from(native) < PURE_NATIVE_COUNT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fill_sees_those_before_it_and_any_can_be_jumped_to() {
        let code = [Op::Int { dst: 1, value: 2 }, Op::Move { dst: 2, src: 1 }, Op::Move { dst: 1, src: 0 }, Op::Fail];
        let [Fused::FillThree(all), Fused::FillTwo(last), Fused::Move { .. }, Fused::Fail] = fuse(&code, &[])[..]
        else {
            panic!("{:?}", fuse(&code, &[]))
        };
        let (mut from_first, mut from_second) = ([-7; NEAR], [-7; NEAR]);
        from_second[1] = 5;
        all.apply(&mut from_first);
        last.apply(&mut from_second);
        assert_eq!((&from_first[..3], &from_second[..3]), (&[-7, -7, 2][..], &[-7, -7, 5][..]));
    }

    #[test]
    fn what_does_not_fit_is_not_fused() {
        let compare = Op::JumpIfCompare { comparison: Comparison::Less, left: 0, right: 1, to: 40_000 };
        let code =
            [Op::Int { dst: 256, value: 1 }, Op::Int { dst: 1, value: -1 }, Op::Int { dst: 1, value: 1 }, compare];
        let expected = [Fused::Plain, Fused::Set { dst: 1, value: -1 }, Fused::Set { dst: 1, value: 1 }];
        assert_eq!(fuse(&code, &[])[..3], expected);
    }
}
