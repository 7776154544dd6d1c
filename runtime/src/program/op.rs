//! The instruction set of a register machine. Jumps are absolute.

use serde::{Deserialize, Serialize};

use crate::ids::{FunctionId, SkillId, VariableId};
use crate::vocabulary::Base;

/// A register of the running function.
pub type Reg = u16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    #[inline]
    pub(crate) fn holds(self, left: i64, right: i64) -> bool {
        // A bit each for greater, equal and less, which spares the machine a jump.
        let outcomes = match self {
            Self::Equal => 0b010,
            Self::NotEqual => 0b101,
            Self::Less => 0b001,
            Self::LessOrEqual => 0b011,
            Self::Greater => 0b100,
            Self::GreaterOrEqual => 0b110,
        };
        outcomes >> (left.cmp(&right) as i8 + 1) & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
#[repr(u8)]
pub enum Op {
    Int { dst: Reg, value: i32 },
    Constant { dst: Reg, index: u32 },
    Move { dst: Reg, src: Reg },
    Arithmetic { operator: Operator, dst: Reg, left: Reg, right: Reg },

    Jump { to: u32 },
    JumpIf { test: Reg, truth: bool, to: u32 },
    JumpIfNone { test: Reg, none: bool, to: u32 },
    JumpIfCompare { comparison: Comparison, left: Reg, right: Reg, to: u32 },

    /// Reads a field of an event, or a captured value.
    Field { dst: Reg, record: Reg, index: u16 },
    SetField { record: Reg, index: u16, src: Reg },
    Load { dst: Reg, player: Reg, variable: VariableId },
    Store { player: Reg, variable: VariableId, src: Reg },

    /// Makes a list of `count` registers.
    List { dst: Reg, first: Reg, count: u16 },
    /// Takes the first item off the list in `list`, or jumps when there is none.
    Next { dst: Reg, list: Reg, done: u32 },
    /// Starts building a list, remembering in `mark` where it begins.
    Collect { mark: Reg },
    Append { src: Reg },
    /// Replaces `mark` with the finished list.
    Collected { mark: Reg },

    /// Calls a built-in whose arguments start at `first`.
    Native { native: u16, dst: Reg, first: Reg },
    /// Calls a pure function. Its registers start at `first`, which also receives the result.
    Call { function: FunctionId, first: Reg },
    /// The same for a procedure, which gets a frame of its own because it may ask questions.
    Perform { function: FunctionId, first: Reg },
    Return { src: Reg },

    /// Asks for items one at a time. See [`PickRegisters`].
    Pick { spec: u32, first: Reg },
    /// Asks which option. `dst` holds a mask of those available, and receives an index or none.
    Choose { menu: u32, chooser: Reg, dst: Reg },
    /// Runs the pure code at `at`, and tells whether it reached `Ready`.
    Probe { dst: Reg, at: u32 },
    /// A probe succeeds here. Real execution passes through.
    Ready { value: Reg },
    /// A probe fails here. Real execution returns.
    Fail,
    /// The declaration is over: what was picked no longer counts as spent, and a clause counts as invoked.
    Commit { clause: bool },
    /// The costs of a clause have been paid. One with no cost has none of these.
    Paid,

    /// Installs clauses. `first` holds the owner, the event that they last for, and a list of captured values.
    Grant { grant: u32, first: Reg },
    /// Starts an event that a pack declared, with the fields in a list.
    Raise { event: u16, dst: Reg, fields: Reg },
    /// Counts a branch for coverage.
    Cover { branch: u32 },
}

/// The registers of a `Pick`, as offsets from its first.
pub struct PickRegisters;

impl PickRegisters {
    pub const CHOOSER: Reg = 0;
    pub const POOL: Reg = 1;
    pub const MIN: Reg = 2;
    pub const MAX: Reg = 3;
    /// The list so far, and in the end the result; none if declined or impossible.
    pub const PICKED: Reg = 4;
    /// The candidate that the filter is asked about.
    pub const ITEM: Reg = 5;
    pub const COUNT: Reg = 6;
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PickSpec {
    pub kind: Base,
    /// The skill or card that asks.
    pub skill: Option<SkillId>,
    /// Code to probe for each candidate, when that depends on what is already picked.
    pub filter: Option<u32>,
    /// May be declined at its first question.
    pub optional: bool,
    /// Takes at least the minimum or nothing, rather than as many as it can.
    pub exact: bool,
    /// Part of a declaration: only choices that let the code reach `Ready` are offered.
    pub opening: bool,
    /// The cards are a cost, so the rest of the declaration is judged without them.
    pub spends: bool,
    /// The rest of the declaration never reads the result.
    pub independent: bool,
    /// The order of picking matters even when everything is picked.
    pub ordered: bool,
    /// The chooser is the one who acts.
    pub by_actor: bool,
    /// A `pick` statement whose answer someone else may be asked to guess.
    pub secret: bool,
    /// It opens a `for … together`, so the answer is sealed until all have answered.
    pub together: bool,
    /// A piece of equipment asks, and its pool names that card or its slot. So it can pick itself.
    pub names_own_card: bool,
    /// The cards are to be used or played, so those that the chooser has as if in hand will do.
    pub for_use: bool,
}

impl PickSpec {
    /// A plain pick of as many as can be had.
    pub fn of(kind: Base) -> Self {
        let (optional, exact, opening, spends, independent, ordered) = Default::default();
        let (by_actor, secret, names_own_card, for_use) = Default::default();
        Self {
            kind,
            skill: None,
            filter: None,
            optional,
            exact,
            opening,
            spends,
            independent,
            ordered,
            by_actor,
            secret,
            together: false,
            names_own_card,
            for_use,
        }
    }
}

impl Op {
    /// The instruction that this one may go to.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump { to } | Op::JumpIf { to, .. } | Op::JumpIfNone { to, .. } | Op::JumpIfCompare { to, .. } => {
                Some(to)
            }
            Op::Next { done, .. } => Some(done),
            Op::Probe { at, .. } => Some(at),
            _ => None,
        }
    }
}
