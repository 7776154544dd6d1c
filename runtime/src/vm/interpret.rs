//! The loop that runs instructions.

use super::compute::execute;
use super::{Exit, natives, pick};
use crate::game::{Fault, Game, Res, Status};
use crate::ids::*;
use crate::trace::Fact;
use crate::value::Word;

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
            execute!(*op, self, registers, jump, checked, {
                Op::Load { dst, player, variable } => {
                    let seat = Seat::from_word(r!(player));
                    let value = outside!(Res::Ok(self.load(seat, variable)));
                    r!(dst) = value;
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
            });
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
