//! What the code of a clause looks at, so that only those clauses are asked which a change could matter to.

use sgs_runtime::Program;
use sgs_runtime::ids::{ClauseId, FunctionId, VariableId};
use sgs_runtime::natives::NATIVES;
use sgs_runtime::program::{Clause, ClauseKind, Hook, Op};
use sgs_runtime::vocabulary::{Period, Phase, Query, Record};

/// The store of `x += n` comes within this many instructions of its load.
const BUMP: usize = 3;

#[derive(Debug, Default)]
pub struct Reading {
    /// Leaving out those that it only counts up or down.
    pub variables: Vec<VariableId>,
    pub stored: Vec<VariableId>,
    pub piles: bool,
    /// Whether it looks at the suit, rank or class of a card.
    pub looks: bool,
    /// Whether all that it does is to cancel a card.
    pub only_cancels: bool,
    /// Whether it sets up a trigger for a while.
    pub prepares: bool,
    /// These two are set only for a standing defence or reach, an awakening, and what closes a turn.
    pub hand: bool,
    pub hp: bool,
}

impl Reading {
    pub(super) fn of(program: &Program, id: ClauseId) -> Self {
        let clause = &program.clauses[id];
        let (mut reading, mut functions, mut read) =
            (Self { only_cancels: true, ..Self::default() }, vec![clause.function], 0);
        while let Some(&function) = functions.get(read) {
            read += 1;
            for called in reading.scan(program, function) {
                functions.extend((!functions.contains(&called)).then_some(called));
            }
        }
        let is_standing = is_awakening(clause) || is_of_position(clause);
        Self { hand: reading.hand && (is_standing || is_closing(clause)), hp: reading.hp && is_standing, ..reading }
    }

    /// Gives the functions that this one leads to.
    fn scan(&mut self, program: &Program, function: FunctionId) -> Vec<FunctionId> {
        let function = &program.functions[function];
        let code = program.code.get(function.start as usize..function.end as usize).unwrap_or_default();
        let mut called = Vec::new();
        for (index, &op) in code.iter().enumerate() {
            self.only_cancels &= match op {
                Op::SetField { index, .. } => {
                    Record::Targeting.fields().iter().any(|field| (field.index, field.name) == (index, "cancelled"))
                }
                Op::Native { native, .. } => NATIVES[usize::from(native)].pure,
                op => !matches!(op, Op::Store { .. } | Op::Grant { .. } | Op::Raise { .. }),
            };
            match op {
                Op::Load { variable, .. } => {
                    let is_plain = |op: &&Op| matches!(op, Op::Int { .. } | Op::Move { .. } | Op::Arithmetic { .. });
                    let next = code[index + 1..].iter().take(BUMP + 1).find(|op| !is_plain(op));
                    if !matches!(next, Some(&Op::Store { variable: stored, .. }) if stored == variable) {
                        self.variables.push(variable);
                    }
                }
                Op::Store { variable, .. } => self.stored.push(variable),
                Op::Native { native, .. } => match NATIVES[usize::from(native)].name {
                    "pile" => self.piles = true,
                    "suit" | "colour" | "rank" | "class" => self.looks = true,
                    "hand" | "hand_count" | "cards" | "cards_count" => self.hand = true,
                    "hp" | "wounded" => self.hp = true,
                    _ => {}
                },
                Op::Call { function, .. } | Op::Perform { function, .. } => called.push(function),
                Op::Grant { grant, .. } => {
                    let is_trigger = |&id: &ClauseId| matches!(program.clauses[id].kind, ClauseKind::Trigger { .. });
                    self.prepares |= program.grants[grant as usize].iter().any(is_trigger);
                    called.extend(program.grants[grant as usize].iter().map(|&id| program.clauses[id].function));
                }
                _ => {}
            }
        }
        called
    }
}

pub fn is_once_a_game(clause: &Clause) -> bool {
    clause.limits.iter().any(|limit| limit.period == Some(Period::Game))
}

/// Whether it fires by itself, once, at a turn or a phase for which its condition holds.
pub fn is_awakening(clause: &Clause) -> bool {
    matches!(clause.hook, Hook::Timing(timing) if matches!(timing.info().record, Record::Turn | Record::Phase))
        && is_once_a_game(clause)
        && !clause.is_at_will()
}

/// Whether it fires in its owner's phases that come after the play phase.
pub fn is_closing(clause: &Clause) -> bool {
    matches!(clause.hook, Hook::Timing(timing) if timing.info().record == Record::Phase)
        && clause.focus.is_some()
        && clause.key.is_some_and(|phase| phase > Phase::Play as u16)
}

/// Whether it bears on who can attack whom.
pub fn is_of_position(clause: &Clause) -> bool {
    use Query::*;
    matches!(clause.hook, Hook::Query(Target | Effect | Distance | AttackRange | BaseAttackRange | InRange))
}
