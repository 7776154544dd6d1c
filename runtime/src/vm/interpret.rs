//! The loop that runs instructions.

use std::hint::cold_path;

use super::compute::{arithmetic, collected, execute};
use super::natives::{self, NATIVES};
use super::{Exit, pick};
use crate::game::budgets::MAX_HEAP;
use crate::game::{Fault, Game, Res, Status};
use crate::ids::*;
use crate::program::{Fused, NEAR};
use crate::trace::Fact;
use crate::value::{Event, List, NONE, Value, Word};

/// What comes of one instruction.
enum Step {
    Next,
    Jump(u32),
    /// From `Return`, or from `Ready` in a probe.
    Give(Word),
    /// A question is waiting, and the instruction will take its answer.
    Ask,
    /// Something was done, which may have started an event.
    Acted,
}

impl Game<'_> {
    #[inline(never)]
    pub(super) fn interpret<const PURE: bool>(&mut self, pc: u32, base: u32) -> Res<Exit> {
        let (code, depth, entry, base) = (&self.program.fused[..], self.stack.len(), pc as usize, base as usize);
        let mut pc = entry;
        if self.registers.len() < base + NEAR {
            self.add_registers(base + NEAR);
        }
        macro_rules! near_registers {
            () => {
                <&mut [Word; NEAR]>::try_from(&mut self.registers[base..base + NEAR]).expect("that is their number")
            };
        }
        let mut registers = near_registers!();
        macro_rules! r {
            ($reg:expr) => {
                registers[usize::from($reg)]
            };
        }
        // Notes the instruction at which a fault arose.
        macro_rules! checked {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => return Err(self.blame(pc - 1, fault)),
                }
            };
        }
        // For whatever needs the whole game, and so may move the registers.
        macro_rules! outside {
            ($result:expr) => {{
                let value = checked!($result);
                registers = near_registers!();
                value
            }};
        }
        macro_rules! jump {
            ($to:expr) => {{
                let to = $to as usize;
                if to < pc {
                    self.scratch.owe(pc - to);
                    checked!(self.scratch.tick(&self.heap));
                }
                pc = to;
            }};
        }
        // Jumps back have paid for all that ran, but for the way from the entry to here.
        macro_rules! leave {
            ($exit:expr) => {{
                self.scratch.owe(pc.saturating_sub(entry));
                return Ok($exit);
            }};
        }
        macro_rules! give_way {
            () => {
                if self.stack.len() != depth || !matches!(self.status, Status::Playing) {
                    leave!(Exit::Suspend(pc as u32));
                }
            };
        }
        loop {
            let fused = &code[pc];
            pc += 1;
            match *fused {
                Fused::Set { dst, value } => r!(dst) = value.into(),
                Fused::SetNone { dst } => r!(dst) = NONE,
                Fused::Move { dst, src } => r!(dst) = r!(src),
                Fused::FillTwo(ref fills) => {
                    fills.apply(registers);
                    pc += 1;
                }
                Fused::FillThree(ref fills) => {
                    fills.apply(registers);
                    pc += 2;
                }
                Fused::Field { dst, record, index } => r!(dst) = self.heap.raw(Event::from_word(r!(record)), index),
                Fused::Arithmetic { operator, dst, left, right } => {
                    r!(dst) = checked!(arithmetic(operator, r!(left) as i32, r!(right) as i32)).into();
                }
                Fused::ListOfOne { dst, item } => r!(dst) = List::<Word>::at(self.heap.push(r!(item)), 1).word(),
                Fused::Jump { to } => jump!(to),
                Fused::JumpIf { test, truth, to } => {
                    if (r!(test) != 0) == truth {
                        jump!(to);
                    }
                }
                Fused::JumpIfNone { test, none, to } => {
                    if (r!(test) == NONE) == none {
                        jump!(to);
                    }
                }
                Fused::JumpIfCompare { comparison, left, right, to } => {
                    if comparison.holds(r!(left), r!(right)) {
                        jump!(to);
                    }
                }
                Fused::SetAndCompare { comparison, left, right, value, by } => {
                    r!(right) = value.into();
                    pc += 1;
                    if comparison.holds(r!(left), value.into()) {
                        jump!(pc.wrapping_add_signed(by.into()));
                    }
                }
                Fused::Next { dst, list, done } => {
                    let word = r!(list);
                    match self.heap.item(List::<Word>::from_word(word), 0) {
                        Some(item) => (r!(list), r!(dst)) = (List::<Word>::rest(word), item),
                        None => jump!(done),
                    }
                }
                Fused::Collect { mark } => r!(mark) = self.scratch.collected.len() as Word,
                Fused::AppendAndJump { src, to } => {
                    if self.scratch.collected.len() > MAX_HEAP as usize {
                        cold_path();
                        checked!(Err(Fault::OutOfMemory));
                    }
                    self.scratch.collected.push(r!(src));
                    pc += 1;
                    jump!(to);
                }
                Fused::Collected { mark } => {
                    r!(mark) = checked!(collected(&mut self.scratch, &mut self.heap, r!(mark)))
                }
                Fused::FirstPicked { dst, list } => {
                    // None has no items either.
                    let word = r!(list);
                    (r!(list), r!(dst)) = match self.heap.item(List::<Word>::from_word(word), 0) {
                        Some(item) => (List::<Word>::rest(word), item),
                        None => (word, word),
                    };
                    pc += 2;
                }
                Fused::Read { native, dst, first } => {
                    let value = outside!(natives::PURE[usize::from(native)](self, base + usize::from(first)));
                    r!(dst) = value;
                }
                Fused::ReadAndJumpIf { native, dst, first, truth, by } => {
                    let value = outside!(natives::PURE[usize::from(native)](self, base + usize::from(first)));
                    r!(dst) = value;
                    pc += 1;
                    if (value != 0) == truth {
                        jump!(pc.wrapping_add_signed(by.into()));
                    }
                }
                Fused::ReadAndCompare { native, dst, first, comparison, right, value, by } => {
                    let read = outside!(natives::PURE[usize::from(native)](self, base + usize::from(first)));
                    (r!(dst), r!(right)) = (read, value.into());
                    pc += 2;
                    if comparison.holds(read, value.into()) {
                        jump!(pc.wrapping_add_signed(by.into()));
                    }
                }
                Fused::FillAndTest { native, dst, first, src, value, truth, by } => {
                    (r!(first), r!(first.wrapping_add(1))) = (r!(src), value.into());
                    pc += 2;
                    let read = outside!(natives::PURE[usize::from(native)](self, base + usize::from(first)));
                    r!(dst) = read;
                    pc += 1;
                    if (read != 0) == truth {
                        jump!(pc.wrapping_add_signed(by.into()));
                    }
                }
                Fused::Effect { .. } | Fused::Perform { .. } | Fused::Commit { .. } if PURE => {
                    checked!(Err(Fault::Forged))
                }
                Fused::Effect { native, dst, first } => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    let value = outside!((NATIVES[usize::from(native)].run)(self, base + usize::from(first)));
                    r!(dst) = value;
                    give_way!();
                }
                Fused::Perform { function, first } => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    self.push_code(function, (base + usize::from(first)) as u32);
                    leave!(Exit::Suspend(pc as u32));
                }
                Fused::Commit { clause } => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    self.spent.clear();
                    outside!(if clause { self.commit_clause() } else { Ok(()) });
                    give_way!();
                }
                Fused::Load { dst, player, variable } => {
                    let seat = Seat::from_word(r!(player));
                    let value = outside!(Res::Ok(self.load(seat, variable)));
                    r!(dst) = value;
                }
                Fused::Pick { spec, first } if PURE => {
                    let found = checked!(self.search_pick(pick::Site::new(self.program, spec, base, first, pc as u32)));
                    leave!(found.map_or(Exit::Fail, Exit::Value));
                }
                Fused::Pick { spec, first } => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    if outside!(self.ask_pick(pick::Site::new(self.program, spec, base, first, pc as u32))) {
                        return Ok(Exit::Suspend(pc as u32 - 1));
                    }
                }
                Fused::Return { src } => leave!(Exit::Value(r!(src))),
                Fused::Ready { value } if PURE => leave!(Exit::Value(r!(value))),
                Fused::Ready { .. } => {}
                Fused::SetAndReady { dst, value } => {
                    r!(dst) = value.into();
                    pc += 1;
                    if PURE {
                        leave!(Exit::Value(value.into()));
                    }
                }
                Fused::Fail => leave!(Exit::Fail),
                Fused::Plain => match outside!(self.step::<PURE>(pc as u32 - 1, base)) {
                    Step::Next => {}
                    Step::Jump(to) => jump!(to),
                    Step::Give(value) => leave!(Exit::Value(value)),
                    Step::Ask => return Ok(Exit::Suspend(pc as u32 - 1)),
                    Step::Acted => give_way!(),
                },
            }
        }
    }

    /// Runs an instruction that is rare, or whose operands do not fit its fused form.
    #[inline(never)]
    fn step<const PURE: bool>(&mut self, pc: u32, base: usize) -> Res<Step> {
        let (op, registers) = (self.program.code[pc as usize], &mut self.registers[base..]);
        macro_rules! r {
            ($reg:expr) => {
                self.registers[base + usize::from($reg)]
            };
        }
        macro_rules! checked {
            ($result:expr) => {
                $result?
            };
        }
        macro_rules! jump {
            ($to:expr) => {
                return Ok(Step::Jump($to))
            };
        }
        execute!(op, self, registers, jump, checked, {
            Op::Load { dst, player, variable } => r!(dst) = self.load(Seat::from_word(r!(player)), variable),
            Op::Native { native, dst, first } if let Some(run) = natives::PURE.get(usize::from(native)) => {
                r!(dst) = run(self, base + usize::from(first))?;
            }
            Op::Call { function, first } => r!(first) = self.call(function, (base + usize::from(first)) as u32)?,
            Op::Return { src } => return Ok(Step::Give(r!(src))),
            Op::Probe { dst, at } => r!(dst) = self.probe_at(at, base as u32)?.into(),
            Op::Ready { value } if PURE => return Ok(Step::Give(r!(value))),
            Op::Ready { .. } => {}
            Op::Cover { branch } => {
                if let Some(coverage) = &mut self.coverage {
                    coverage.branches[branch as usize] += 1;
                }
            }
            _ if PURE => return Err(Fault::Forged),
            Op::Choose { menu, chooser, dst } => {
                self.tell(Fact::Running(pc));
                while self.ask_option(menu, Seat::from_word(r!(chooser)), base + usize::from(dst), pc + 1)? {
                    if !self.answer_at_once()? {
                        return Ok(Step::Ask);
                    }
                }
            }
            effect => {
                self.tell(Fact::Running(pc));
                return self.perform(effect, base).map(|()| Step::Acted);
            }
        });
        Ok(Step::Next)
    }

    #[inline(never)]
    fn call(&mut self, function: FunctionId, base: u32) -> Res<Word> {
        let outer_top = self.top;
        let start = self.enter(&self.program.functions[function], base);
        let result = self.run_pure(start, base)?;
        self.top = outer_top;
        Ok(result.unwrap_or(0))
    }

    #[cold]
    fn blame(&mut self, pc: usize, fault: Fault) -> Fault {
        self.scratch.fault_path.push(pc as u32);
        fault
    }
}
