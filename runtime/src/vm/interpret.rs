//! The loop that runs instructions.

use super::{Exit, natives, pick};
use crate::game::budgets::MAX_HEAP;
use crate::game::{Fault, Game, Res, Status};
use crate::ids::*;
use crate::program::{Op, Operator};
use crate::trace::Fact;
use crate::value::{Event, List, NONE, Value, Word};

impl Game<'_> {
    #[inline(never)]
    pub(super) fn interpret<const PURE: bool>(&mut self, pc: u32, base: usize) -> Res<Exit> {
        let (program, depth, mut pc) = (self.program, self.stack.len(), pc as usize);
        let (code, entry) = (&program.code[..], pc);
        let mut registers = &mut self.registers[base..];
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
                registers = &mut self.registers[base..];
                value
            }};
        }
        macro_rules! jump {
            ($to:expr) => {{
                if ($to as usize) < pc {
                    self.scratch.owe(pc - $to as usize);
                    checked!(self.scratch.tick(&self.heap));
                }
                pc = $to as usize;
            }};
        }
        // Jumps back have paid for all that ran, but for the way from the entry to here.
        macro_rules! leave {
            ($exit:expr) => {{
                self.scratch.owe(pc.saturating_sub(entry));
                return Ok($exit);
            }};
        }
        loop {
            let op = &code[pc];
            pc += 1;
            match *op {
                Op::Int { dst, value } => r!(dst) = value.into(),
                Op::Constant { dst, index } => r!(dst) = program.constants[index as usize],
                Op::Move { dst, src } => r!(dst) = r!(src),
                Op::Arithmetic { operator, dst, left, right } => {
                    r!(dst) = checked!(arithmetic(operator, r!(left) as i32, r!(right) as i32)).into();
                }
                Op::Jump { to } => jump!(to),
                Op::JumpIf { test, truth, to } => {
                    if (r!(test) != 0) == truth {
                        jump!(to);
                    }
                }
                Op::JumpIfNone { test, none, to } => {
                    if (r!(test) == NONE) == none {
                        jump!(to);
                    }
                }
                Op::JumpIfCompare { comparison, left, right, to } => {
                    if comparison.holds(r!(left), r!(right)) {
                        jump!(to);
                    }
                }
                Op::Field { dst, record, index } => r!(dst) = self.heap.raw(Event::from_word(r!(record)), index),
                Op::Load { dst, player, variable } => {
                    let seat = Seat::from_word(r!(player));
                    let value = outside!(Res::Ok(self.load(seat, variable)));
                    r!(dst) = value;
                }
                Op::List { dst, first, count } => {
                    checked!(self.scratch.pay(&self.heap, count.into()));
                    let start = self.heap.len();
                    for &item in &registers[first.into()..][..count.into()] {
                        self.heap.push(item);
                    }
                    r!(dst) = self.heap.list_from::<Word>(start).word();
                }
                Op::Next { dst, list, done } => {
                    let items = List::<Word>::from_word(r!(list));
                    match self.heap.item(items, 0) {
                        Some(item) => {
                            r!(list) = List::<Word>::at(items.start + 1, items.len - 1).word();
                            r!(dst) = item;
                        }
                        None => jump!(done),
                    }
                }
                Op::Collect { mark } => r!(mark) = self.scratch.collected.len() as Word,
                Op::Append { .. } if self.scratch.collected.len() > MAX_HEAP as usize => {
                    checked!(Err(Fault::OutOfMemory))
                }
                Op::Append { src } => self.scratch.collected.push(r!(src)),
                Op::Collected { mark } => {
                    let start = (r!(mark) as usize).min(self.scratch.collected.len());
                    r!(mark) = checked!(self.heap.checked_list(&self.scratch.collected[start..])).word();
                    self.scratch.collected.truncate(start);
                }
                Op::Native { native, dst, first } if let Some(run) = natives::PURE.get(usize::from(native)) => {
                    let value = outside!(run(self, base + usize::from(first)));
                    r!(dst) = value;
                }
                Op::Call { function, first } => {
                    let value = outside!(self.call(function, (base + usize::from(first)) as u32));
                    r!(first) = value;
                }
                Op::Return { src } => leave!(Exit::Value(r!(src))),
                Op::Probe { dst, at } => {
                    let is_ready = outside!(self.probe_at(at, base as u32));
                    r!(dst) = is_ready.into();
                }
                Op::Ready { value } if PURE => leave!(Exit::Value(r!(value))),
                Op::Ready { .. } => {}
                Op::Fail => leave!(Exit::Fail),
                Op::Cover { branch } => {
                    if let Some(coverage) = &mut self.coverage {
                        coverage.branches[branch as usize] += 1;
                    }
                }
                Op::Pick { spec, first } if PURE => {
                    let found = checked!(self.search_pick(pick::Site::new(program, spec, base, first, pc as u32)));
                    leave!(found.map_or(Exit::Fail, Exit::Value));
                }
                _ if PURE => checked!(Err(Fault::Forged)),
                Op::Pick { spec, first } => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    if outside!(self.ask_pick(pick::Site::new(program, spec, base, first, pc as u32))) {
                        return Ok(Exit::Suspend(pc as u32 - 1));
                    }
                }
                Op::Choose { menu, chooser, dst } => {
                    let chooser = Seat::from_word(r!(chooser));
                    self.tell(Fact::Running(pc as u32 - 1));
                    if outside!(self.ask_option(menu, chooser, base + usize::from(dst), pc as u32)) {
                        return Ok(Exit::Suspend(pc as u32 - 1));
                    }
                }
                effect => {
                    self.tell(Fact::Running(pc as u32 - 1));
                    outside!(self.perform(effect, base));
                    if self.stack.len() != depth || !matches!(self.status, Status::Playing) {
                        leave!(Exit::Suspend(pc as u32));
                    }
                }
            }
        }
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

/// Division rounds down, as card text does unless it says otherwise.
#[inline]
fn arithmetic(operator: Operator, left: i32, right: i32) -> Res<i32> {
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
