//! The virtual machine.
//!
//! A procedure runs in a frame on the event stack, and gives way whenever it starts an event or asks a question.
//! Pure code never does either, so it runs to its end on the spot.

pub(crate) mod compute;
mod interpret;
pub mod natives;
mod pick;

use crate::game::budgets::MAX_REGISTERS;
use crate::game::{Answer, Fault, Frame, Game, Prompt, Res};
use crate::ids::*;
use crate::program::{CLAUSE_ARGUMENTS, Function, Guard, NEAR, Op, Reg};
use crate::trace::Fact;
use crate::value::{Card, Event, List, NONE, Value, Word};
use natives::NATIVES;
pub(crate) use pick::Inspection;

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
    #[inline(always)]
    fn enter(&mut self, function: &Function, base: u32) -> u32 {
        self.top = self.top.max(base + u32::from(function.registers).max(CLAUSE_ARGUMENTS as u32));
        if self.registers.len() < self.top as usize {
            self.add_registers(self.top as usize + NEAR);
        }
        function.start
    }

    #[cold]
    fn add_registers(&mut self, count: usize) {
        self.registers.resize(count, 0);
    }

    pub(crate) fn advance_code(&mut self, pc: u32, base: u32, outer_top: u32) -> Res<()> {
        let depth = self.stack.len();
        match self.interpret::<false>(pc, base)? {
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
    #[inline(always)]
    pub(crate) fn probe(&mut self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) -> Res<Option<Word>> {
        let function = &self.program.functions[function];
        match function.guard.as_ref().map_or(Some(true), |guard| self.passes(guard, &arguments)) {
            Some(false) => Ok(None),
            Some(true) if function.constant.is_some() => Ok(function.constant),
            _ => self.run_probe(function, &arguments),
        }
    }

    /// `None` for a live card, whose name a skill may change.
    #[inline(never)]
    fn passes(&self, guard: &Guard, arguments: &[Word; CLAUSE_ARGUMENTS]) -> Option<bool> {
        let argument = *arguments.get(usize::from(guard.argument))?;
        let word = guard.field.map_or(argument, |field| self.heap.raw(Event::from_word(argument), field));
        let Some(card) = Option::<Card>::from_word(word) else { return Some(false) };
        card.is_fixed().then(|| guard.test.passes(self.program, card.fixed_name()))
    }

    #[inline(never)]
    fn run_probe(&mut self, function: &Function, arguments: &[Word; CLAUSE_ARGUMENTS]) -> Res<Option<Word>> {
        let mark = self.heap.len();
        let result = self.evaluate_function(function, *arguments);
        self.heap.truncate(mark);
        result
    }

    /// The same, but keeps what the function allocated.
    #[inline]
    pub(crate) fn evaluate(&mut self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) -> Res<Option<Word>> {
        self.evaluate_function(&self.program.functions[function], arguments)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn run_pure(&mut self, pc: u32, base: u32) -> Res<Option<Word>> {
        self.nested(|game| match game.interpret::<true>(pc, base)? {
            Exit::Value(value) => Ok(Some(value)),
            Exit::Fail | Exit::Suspend(_) => Ok(None),
        })
    }

    #[inline(always)]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        self.tick()?;
        if self.scratch.pure_depth == MAX_PURE_DEPTH || self.top > MAX_REGISTERS {
            return Err(Fault::RecursedTooDeep);
        }
        self.scratch.pure_depth += 1;
        let result = work(self);
        self.scratch.pure_depth -= 1;
        result
    }

    /// The instructions that change the game and may start events, but for those that always have a fused form.
    #[inline(always)]
    fn perform(&mut self, op: Op, base: usize) -> Res<()> {
        let at = |reg: Reg| base + usize::from(reg);
        let read = |game: &Self, reg: Reg| game.registers[at(reg)];
        match op {
            Op::Native { native, dst, first } => {
                self.registers[at(dst)] = (NATIVES[usize::from(native)].run)(self, at(first))?;
            }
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
            Op::Paid if self.board.concealed.is_empty() => {}
            Op::Paid => self.reveal_once_paid(),
            Op::Grant { grant, first } => {
                // Captured values are read like the fields of a record, so they follow a header.
                let captured = self.heap.items(List::<Word>::from_word(read(self, first + 2)));
                self.pay(captured.len())?;
                let env = self.heap.push(0);
                self.heap.list(captured);
                let (owner, scope) = (Value::from_word(read(self, first)), Event::from_word(read(self, first + 1)));
                self.grant(&self.program.grants[grant as usize], owner, scope, env)?;
            }
            Op::Raise { event, dst, fields } => {
                let fields = List::from_word(read(self, fields));
                self.pay(fields.bulk())?;
                self.registers[at(dst)] = self.start_custom(event, fields).word();
            }
            _ => return Err(Fault::Forged),
        }
        Ok(())
    }

    /// Tells whether a question is now waiting. Otherwise the register holds the option taken, or none.
    #[inline(never)]
    fn ask_option(&mut self, menu: u32, chooser: Seat, register: usize, next: u32) -> Res<bool> {
        let options = &self.program.menus[menu as usize];
        let available = if self.can_be_asked(chooser) { self.registers[register] } else { 0 };
        let open = (0..options.labels.len() as u8).filter(|&option| available >> option & 1 == 1);
        self.registers[register] = match self.answer.take() {
            Some(Answer::Option(option)) => {
                let secret = options.together && self.seal_option(chooser, menu, option)?;
                self.tell(Fact::Option { chooser, menu, option, secret });
                option.into()
            }
            None if open.clone().next().is_some() => {
                self.begin_question(chooser, Prompt::Menu(menu), self.context().skill);
                // In a choice of several, one more option that has no label is to stop.
                let may_pass = options.optional || available >> options.labels.len().min(62) & 1 == 1;
                self.question.answers.extend(open.map(Answer::Option).chain(may_pass.then_some(Answer::Pass)));
                return Ok(true);
            }
            None if self.discretion.is_some() && self.stop_for_nothing(chooser, Prompt::Menu(menu), Answer::Pass) => {
                return Ok(true);
            }
            _ => NONE,
        };
        self.review_secrets(next).map(|()| false)
    }
}
