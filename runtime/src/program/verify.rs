//! Checks that no instruction can reach outside its function, its registers or the program's tables.
//!
//! Ids held in registers are not checked here: every table lookup is total (see [`Table`]).

use std::fmt;

use super::script::{Scenario, StepKind};
use super::*;
use crate::natives::NATIVES;
use crate::value::MAX_NAMES;

/// Budgets are checked at jumps and calls, so this bounds what can happen between two checks.
const MAX_INSTRUCTIONS: usize = 1 << 16;

/// Why an image cannot run. The compiler never produces one of these.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invalid(String);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn ensure(holds: bool, what: impl FnOnce() -> String) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid(what())) }
}

impl Image {
    pub fn verify(self) -> Result<Program, Invalid> {
        self.verify_tables()?;
        let functions = self.functions.iter().chain(&self.witnesses);
        let length: u64 =
            functions.clone().map(|function| u64::from(function.end.saturating_sub(function.start))).sum();
        // Functions that share long stretches of code would make this check itself slow.
        ensure(length <= (self.code.len() + self.functions.len()) as u64, || "functions overlap".into())?;
        for function in functions {
            self.verify_function(function)?;
        }
        for scenario in &self.scenarios {
            ensure(self.scenario_is_sound(scenario), || format!("the test {} is malformed", scenario.name))?;
        }
        Ok(Program::new(self))
    }

    fn verify_tables(&self) -> Result<(), Invalid> {
        let sizes = [
            self.files.len(),
            self.packs.len(),
            self.symbols.len(),
            self.variables.len(),
            self.names.len(),
            self.skills.len(),
            self.generals.len(),
            self.modes.len(),
            self.clauses.len(),
        ];
        let fits = sizes.iter().all(|size| (1..=usize::from(u16::MAX)).contains(size));
        ensure(fits && self.names.len() <= MAX_NAMES && !self.functions.is_empty(), || "a table's size".into())?;
        ensure(self.spans.len() == self.code.len(), || "the source map does not match the code".into())?;
        ensure(self.menus.iter().all(|menu| menu.labels.len() < 32), || "a menu is too long".into())?;
        let worths = self.functions.iter().filter_map(|function| Some(function.worth?.value));
        let mut hints = self.hints.iter().map(|&(_, value)| value).chain(worths);
        ensure(hints.all(|value| value.abs() <= LARGEST_HINT), || "a hint is out of range".into())?;
        let focused = |clause: &Clause| clause.focus.is_none_or(|focus| focus < 3);
        ensure(self.clauses.iter().all(focused), || "a clause is about a missing argument".into())?;
        let seatable = |mode: &Mode| mode.players.iter().all(|&count| (1..=MAX_SEATS).contains(&count.into()));
        ensure(self.modes.iter().all(seatable), || "a mode has too many players".into())
    }

    fn verify_function(&self, function: &Function) -> Result<(), Invalid> {
        let body = self.code.get(function.start as usize..function.end as usize).unwrap_or_default();
        let ends = matches!(body.last(), Some(Op::Return { .. } | Op::Fail | Op::Jump { .. }));
        ensure(ends, || format!("{} runs off its end", function.name))?;
        ensure(body.len() <= MAX_INSTRUCTIONS, || {
            format!("{} has over {MAX_INSTRUCTIONS} instructions", function.name)
        })?;
        for (offset, &op) in body.iter().enumerate() {
            ensure(self.op_is_sound(op, function), || format!("instruction {offset} of {}", function.name))?;
        }
        Ok(())
    }

    fn op_is_sound(&self, op: Op, function: &Function) -> bool {
        let run = |first: Reg, count: usize| usize::from(first) + count <= function.registers.into();
        let regs = |regs: &[Reg]| regs.iter().all(|&reg| run(reg, 1));
        let inside = |pc: u32| (function.start..function.end).contains(&pc);
        match op {
            Op::Fail | Op::Commit { .. } | Op::Paid => true,
            Op::Int { dst, .. } => regs(&[dst]),
            Op::Constant { dst, index } => regs(&[dst]) && (index as usize) < self.constants.len(),
            Op::Move { dst, src } => regs(&[dst, src]),
            Op::Arithmetic { dst, left, right, .. } => regs(&[dst, left, right]),
            Op::Jump { to } => inside(to),
            Op::JumpIf { test, to, .. } | Op::JumpIfNone { test, to, .. } => regs(&[test]) && inside(to),
            Op::JumpIfCompare { left, right, to, .. } => regs(&[left, right]) && inside(to),
            Op::Field { dst: other, record, .. } | Op::SetField { record, src: other, .. } => regs(&[other, record]),
            Op::Load { dst: other, player, .. } | Op::Store { player, src: other, .. } => regs(&[other, player]),
            Op::List { dst, first, count } => regs(&[dst]) && run(first, count.into()),
            Op::Next { dst, list, done } => regs(&[dst, list]) && inside(done),
            Op::Collect { mark } | Op::Collected { mark } => regs(&[mark]),
            Op::Append { src } | Op::Return { src } | Op::Ready { value: src } => regs(&[src]),
            Op::Native { native, dst, first } => {
                regs(&[dst]) && NATIVES.get(usize::from(native)).is_some_and(|native| run(first, native.arity))
            }
            Op::Call { function, first } | Op::Perform { function, first } => {
                regs(&[first]) && self.functions.holds(function)
            }
            Op::Pick { spec, first } => {
                run(first, PickRegisters::COUNT.into())
                    && self.picks.get(spec as usize).is_some_and(|spec| spec.filter.is_none_or(inside))
            }
            Op::Choose { menu, chooser, dst } => regs(&[chooser, dst]) && (menu as usize) < self.menus.len(),
            Op::Probe { dst, at } => regs(&[dst]) && inside(at),
            Op::Grant { grant, first } => run(first, 3) && (grant as usize) < self.grants.len(),
            Op::Raise { event, dst, fields } => regs(&[dst, fields]) && usize::from(event) < self.events.len(),
            Op::Cover { branch } => (branch as usize) < self.branches.len(),
        }
    }

    fn scenario_is_sound(&self, scenario: &Scenario) -> bool {
        let seated = |seat: Seat| seat.index() < scenario.seats.len();
        let acts = scenario.steps.iter().all(|step| match &step.kind {
            StepKind::Act(act) | StepKind::Cannot(act) => seated(act.seat),
            StepKind::Offered { seat, .. } => seated(*seat),
            StepKind::Expect(_) | StepKind::Order(_) | StepKind::Do(_) | StepKind::Stop => true,
        });
        let acts = acts && scenario.memories.iter().all(|given| seated(given.seat));
        let placed = scenario.cards.iter().all(|card| card.owner.map_or(!card.zone.is_personal(), seated));
        acts && placed && seated(scenario.first) && scenario.seats.len() <= MAX_SEATS && scenario.cards.len() < 10_000
    }
}
