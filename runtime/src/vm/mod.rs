//! The virtual machine.
//!
//! A procedure runs in a frame on the event stack, and gives way whenever it starts an event or asks a question.
//! Pure code never does either, so it runs to its end on the spot.

pub mod natives;
mod pick;

use crate::game::{Answer, Fault, Frame, Game, Prompt, Res, Status};
use crate::ids::*;
use crate::program::{CLAUSE_ARGUMENTS, Function, Op, Operator, Reg};
use crate::trace::Fact;
use crate::value::{Event, List, NONE, Value, Word};
use natives::NATIVES;

/// How deep pure calls and searches may nest. They use the Rust stack.
pub(crate) const MAX_PURE_DEPTH: u32 = 200;

enum Exit {
    /// From `Return`, or from `Ready` in a probe.
    Value(Word),
    Fail,
    /// Resume at this instruction.
    Suspend(u32),
}

impl Game<'_> {
    pub(crate) fn start_code(&mut self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) {
        let base = self.top;
        self.push_code(function, base);
        self.registers[base as usize..][..CLAUSE_ARGUMENTS].copy_from_slice(&arguments);
    }

    fn push_code(&mut self, function: FunctionId, base: u32) {
        let outer_top = self.top;
        let pc = self.enter(&self.program.functions[function], base);
        self.stack.push(Frame::Code { pc, base, outer_top });
    }

    /// Makes room for a function's registers, and returns its first instruction.
    #[inline]
    fn enter(&mut self, function: &Function, base: u32) -> u32 {
        self.top = self.top.max(base + u32::from(function.registers).max(CLAUSE_ARGUMENTS as u32));
        if self.registers.len() < self.top as usize {
            self.registers.resize(self.top as usize, 0);
        }
        function.start
    }

    pub(crate) fn advance_code(&mut self, pc: u32, base: u32, outer_top: u32) -> Res<()> {
        let depth = self.stack.len();
        match self.execute::<false>(pc, base)? {
            Exit::Suspend(pc) => self.stack[depth - 1] = Frame::Code { pc, base, outer_top },
            exit => {
                self.registers[base as usize] = if let Exit::Value(value) = exit { value } else { 0 };
                self.top = outer_top;
                self.stack.pop();
            }
        }
        Ok(())
    }

    /// Runs a function's pure part. `None` means that it failed. A list in the result does not outlive the call.
    #[inline]
    pub(crate) fn probe(&mut self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) -> Res<Option<Word>> {
        let mark = self.heap.len();
        let result = self.evaluate(function, arguments);
        self.heap.truncate(mark);
        result
    }

    /// The same, but keeps what the function allocated.
    #[inline]
    pub(crate) fn evaluate(&mut self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) -> Res<Option<Word>> {
        self.evaluate_function(&self.program.functions[function], arguments)
    }

    #[inline]
    pub(crate) fn evaluate_function(
        &mut self,
        function: &Function,
        arguments: [Word; CLAUSE_ARGUMENTS],
    ) -> Res<Option<Word>> {
        let base = self.top;
        let pc = self.enter(function, base);
        self.registers[base as usize..][..CLAUSE_ARGUMENTS].copy_from_slice(&arguments);
        let result = self.run_pure(pc, base);
        self.top = base;
        result
    }

    /// Probes code that shares the registers of the running function.
    fn probe_at(&mut self, pc: u32, base: u32) -> Res<bool> {
        let mark = self.heap.len();
        let result = self.run_pure(pc, base);
        self.heap.truncate(mark);
        Ok(result?.is_some())
    }

    #[inline]
    fn run_pure(&mut self, pc: u32, base: u32) -> Res<Option<Word>> {
        self.nested(|game| match game.execute::<true>(pc, base)? {
            Exit::Value(value) => Ok(Some(value)),
            Exit::Fail | Exit::Suspend(_) => Ok(None),
        })
    }

    #[inline]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        self.tick()?;
        if self.scratch.pure_depth == MAX_PURE_DEPTH {
            return Err(Fault::RecursedTooDeep);
        }
        self.scratch.pure_depth += 1;
        let result = work(self);
        self.scratch.pure_depth -= 1;
        result
    }

    #[inline]
    fn execute<const PURE: bool>(&mut self, mut pc: u32, base: u32) -> Res<Exit> {
        let result = self.interpret::<PURE>(&mut pc, base as usize);
        if result.is_err() {
            self.scratch.fault_path.push(pc - 1);
        }
        result
    }

    #[inline]
    fn interpret<const PURE: bool>(&mut self, pc: &mut u32, base: usize) -> Res<Exit> {
        let program = self.program;
        let depth = self.stack.len();
        macro_rules! r {
            ($reg:expr) => {
                self.registers[base + usize::from($reg)]
            };
        }
        macro_rules! jump {
            ($to:expr) => {{
                if $to < *pc {
                    self.tick()?;
                }
                *pc = $to;
            }};
        }
        loop {
            let op = program.code[*pc as usize];
            *pc += 1;
            match op {
                Op::Int { dst, value } => r!(dst) = value.into(),
                Op::Constant { dst, index } => r!(dst) = program.constants[index as usize],
                Op::Move { dst, src } => r!(dst) = r!(src),
                Op::Arithmetic { operator, dst, left, right } => {
                    r!(dst) = arithmetic(operator, r!(left) as i32, r!(right) as i32)?.into();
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
                Op::Load { dst, player, variable } => r!(dst) = self.load(Seat::from_word(r!(player)), variable),
                Op::List { dst, first, count } => {
                    let items = &self.registers[base + usize::from(first)..][..count.into()];
                    r!(dst) = self.heap.list(items.iter().copied()).word();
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
                Op::Append { src } => self.scratch.collected.push(r!(src)),
                Op::Collected { mark } => {
                    let start = (r!(mark) as usize).min(self.scratch.collected.len());
                    r!(mark) = self.heap.checked_list(&self.scratch.collected[start..])?.word();
                    self.scratch.collected.truncate(start);
                }
                Op::Native { native, dst, first } if NATIVES[usize::from(native)].pure => {
                    r!(dst) = (NATIVES[usize::from(native)].run)(self, base + usize::from(first))?;
                }
                Op::Call { function, first } => {
                    let (outer_top, callee_base) = (self.top, (base + usize::from(first)) as u32);
                    let start = self.enter(&program.functions[function], callee_base);
                    r!(first) = self.run_pure(start, callee_base)?.unwrap_or(0);
                    self.top = outer_top;
                }
                Op::Return { src } => return Ok(Exit::Value(r!(src))),
                Op::Probe { dst, at } => r!(dst) = self.probe_at(at, base as u32)?.into(),
                Op::Ready { value } if PURE => return Ok(Exit::Value(r!(value))),
                Op::Ready { .. } => {}
                Op::Fail => return Ok(Exit::Fail),
                Op::Cover { branch } => {
                    if let Some(coverage) = &mut self.coverage {
                        coverage.branches[branch as usize] += 1;
                    }
                }
                Op::Pick { spec, first } if PURE => {
                    let found = self.search_pick(pick::Site::new(program, spec, base, first, *pc))?;
                    return Ok(found.map_or(Exit::Fail, Exit::Value));
                }
                _ if PURE => return Err(Fault::Forged),
                Op::Pick { spec, first } => {
                    self.tell(Fact::Running(*pc - 1));
                    if self.ask_pick(pick::Site::new(program, spec, base, first, *pc))? {
                        return Ok(Exit::Suspend(*pc - 1));
                    }
                }
                Op::Choose { menu, chooser, dst } => {
                    self.tell(Fact::Running(*pc - 1));
                    if self.ask_option(menu, Seat::from_word(r!(chooser)), base + usize::from(dst)) {
                        return Ok(Exit::Suspend(*pc - 1));
                    }
                }
                effect => {
                    self.tell(Fact::Running(*pc - 1));
                    self.perform(effect, base)?;
                    if self.stack.len() != depth || !matches!(self.status, Status::Playing) {
                        return Ok(Exit::Suspend(*pc));
                    }
                }
            }
        }
    }

    /// The instructions that change the game, and may start events.
    fn perform(&mut self, op: Op, base: usize) -> Res<()> {
        let at = |reg: Reg| base + usize::from(reg);
        let read = |game: &Self, reg: Reg| game.registers[at(reg)];
        match op {
            Op::Native { native, dst, first } => {
                self.registers[at(dst)] = (NATIVES[usize::from(native)].run)(self, at(first))?;
            }
            Op::Perform { function, first } => self.push_code(function, at(first) as u32),
            Op::SetField { record, index, src } => {
                // What is over is history, and stays as it was.
                let event = Event::from_word(read(self, record));
                if !self.heap.is_finished(event) {
                    self.heap.set_raw(event, index, read(self, src));
                }
            }
            Op::Store { player, variable, src } => {
                self.store(Seat::from_word(read(self, player)), variable, read(self, src))?;
            }
            Op::Commit { clause } => {
                self.spent.clear();
                if clause {
                    self.commit_clause()?;
                }
            }
            Op::Grant { grant, first } => {
                // Captured values are read like the fields of a record, so they follow a header.
                let captured = self.heap.items(List::<Word>::from_word(read(self, first + 2)));
                let env = self.heap.push(0);
                self.heap.list(captured);
                let (owner, scope) = (Value::from_word(read(self, first)), Event::from_word(read(self, first + 1)));
                self.grant(&self.program.grants[grant as usize], owner, scope, env)?;
            }
            Op::Raise { event, dst, fields } => {
                self.registers[at(dst)] = self.start_custom(event, List::from_word(read(self, fields))).word();
            }
            _ => return Err(Fault::Forged),
        }
        Ok(())
    }

    /// Tells whether a question is now waiting. Otherwise the register holds the option taken, or none.
    fn ask_option(&mut self, menu: u32, chooser: Seat, register: usize) -> bool {
        let options = &self.program.menus[menu as usize];
        let available = if self.can_be_asked(chooser) { self.registers[register] } else { 0 };
        let open = (0..options.labels.len() as u8).filter(|&option| available >> option & 1 == 1);
        self.registers[register] = match self.answer.take() {
            Some(Answer::Option(option)) => {
                self.tell(Fact::Option { chooser, menu, option });
                option.into()
            }
            None if open.clone().next().is_some() => {
                self.begin_question(chooser, Prompt::Menu(menu), self.context().skill);
                self.question.answers.extend(open.map(Answer::Option).chain(options.optional.then_some(Answer::Pass)));
                return true;
            }
            _ => NONE,
        };
        false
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
