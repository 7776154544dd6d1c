//! Stepping through bytecode without performing it.
//!
//! Pure instructions run as they would in the game. Every other one stops the thread, and the caller says what came
//! of it. A thread is small, so that it can be copied to follow each way that a choice might go.

use smallvec::SmallVec;

use super::DryRun;
use crate::game::Res;
use crate::ids::*;
use crate::item_set::ItemSet;
use crate::natives::NATIVES;
use crate::program::{CLAUSE_ARGUMENTS, Op, PickRegisters, PickSpec, Reg, Worth};
use crate::value::{Card, Event, List, Value, Word};
use crate::vm::compute::execute;
use crate::vocabulary::records::custom;
use crate::vocabulary::{Base, Record};

pub type Items = SmallVec<[Word; 16]>;

const MAX_CALLS: usize = 32;
/// A thread starts with so many, and seldom has to grow.
const USUAL_REGISTERS: usize = 48;

#[derive(Debug, Default)]
pub struct Thread {
    pub(super) registers: SmallVec<[Word; USUAL_REGISTERS]>,
    pub(super) at: Position,
    pub(super) callers: SmallVec<[Position; 4]>,
    /// Where the arguments and the result of the instruction that stopped it are.
    first: usize,
    result: usize,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Position {
    pub pc: u32,
    pub base: u32,
}

#[derive(Debug, Clone, Copy)]
#[rustfmt::skip]
pub enum Stop {
    /// It has returned, met an error or used up its steps.
    End,
    /// An opening cannot be carried out.
    Failed,
    Ready(Word),
    /// A built-in with an effect, by its index in [`NATIVES`]. See [`Thread::argument`] and [`Thread::give`].
    Effect(u16),
    /// A procedure that has a `@worth` has just been entered. See [`Thread::argument`].
    Valued(Worth),
    Write { event: Event, field: u16, value: Word },
    Store { seat: Seat, variable: VariableId, value: Word },
    /// See [`DryRun::offer`].
    Pick(PickSpec),
    /// Give it the number of an option, or none.
    Choose { menu: u32, chooser: Seat },
    /// `captured` is the third argument of each clause's function.
    Grant { grant: u32, owner: Seat, captured: Word },
}

/// What a pick can take.
#[derive(Debug, Clone)]
pub struct Offer {
    pub spec: PickSpec,
    pub chooser: Seat,
    pub pool: Items,
    pub min: usize,
    pub max: usize,
}

impl Clone for Thread {
    #[inline(always)]
    fn clone(&self) -> Self {
        // A copy of a fixed size needs no call.
        let registers = self.registers[..].try_into().map(SmallVec::from_buf);
        let registers = registers.unwrap_or_else(|_| SmallVec::from_slice(&self.registers));
        let mut callers = SmallVec::new();
        self.callers.iter().for_each(|&caller| callers.push(caller));
        Self { registers, callers, ..*self }
    }
}

impl Thread {
    #[inline]
    pub fn argument<T: Value>(&self, index: usize) -> T {
        T::from_word(self.registers.get(self.first + index).copied().unwrap_or(0))
    }

    /// The instruction that stopped it. See [`BotView::site`](super::BotView::site).
    #[inline]
    pub fn site(&self) -> u32 {
        self.at.pc.wrapping_sub(1)
    }

    /// Sets the result of the instruction that stopped it.
    #[inline]
    pub fn give(&mut self, result: impl Value) {
        if let Some(register) = self.registers.get_mut(self.result) {
            *register = result.word();
        }
    }
}

impl DryRun<'_> {
    #[inline(always)]
    pub fn start(&self, function: FunctionId, arguments: [Word; CLAUSE_ARGUMENTS]) -> Thread {
        let mut thread = Thread { registers: SmallVec::from_buf([0; USUAL_REGISTERS]), ..Thread::default() };
        self.enter(&mut thread, function, 0);
        thread.registers[..CLAUSE_ARGUMENTS].copy_from_slice(&arguments);
        thread
    }

    #[inline]
    fn enter(&self, thread: &mut Thread, function: FunctionId, base: usize) {
        let function = &self.game.program.functions[function];
        let end = base + usize::from(function.registers).max(CLAUSE_ARGUMENTS);
        if end > thread.registers.len() {
            thread.registers.resize(end, 0);
        }
        thread.at = Position { pc: function.start, base: base as u32 };
    }

    /// Runs to the next instruction that is not pure.
    #[inline]
    pub fn advance(&mut self, thread: &mut Thread) -> Stop {
        self.run(thread).unwrap_or(Stop::End)
    }

    fn run(&mut self, thread: &mut Thread) -> Option<Stop> {
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let base = thread.at.base as usize;
            let (function, first) = match self.run_within_function(thread)? {
                Op::Call { function, first } | Op::Perform { function, first } => (function, base + usize::from(first)),
                Op::Return { src } => {
                    thread.registers[base] = thread.registers[base + usize::from(src)];
                    thread.at = thread.callers.pop()?;
                    continue;
                }
                Op::Raise { event, dst, fields } => {
                    let heap = &mut self.game.heap;
                    let fields = heap.items(List::<Word>::from_word(thread.registers[base + usize::from(fields)]));
                    let raised = heap.event(Record::Custom);
                    heap.list(fields);
                    heap.set(raised, custom::INDEX, event.into());
                    thread.registers[base + usize::from(dst)] = raised.word();
                    let first = thread.registers.len();
                    thread.registers.extend([0, 0, 0, raised.word()]);
                    (self.game.program.events.get(usize::from(event))?.body, first)
                }
                op => return self.stop_at(op, thread),
            };
            (thread.callers.len() < MAX_CALLS).then(|| thread.callers.push(thread.at))?;
            self.enter(thread, function, first);
            if let Some(worth) = self.game.program.functions[function].worth {
                thread.first = first;
                return Some(Stop::Valued(worth));
            }
        }
    }

    /// Gives the first instruction that leaves the function or is not pure.
    fn run_within_function(&mut self, thread: &mut Thread) -> Option<Op> {
        let (code, entry) = (&self.game.program.code[..], thread.at.pc);
        let (registers, mut pc) = (&mut thread.registers[thread.at.base as usize..], entry);
        macro_rules! checked {
            ($result:expr) => {
                Res::ok($result)?
            };
        }
        // Long code is paid for as it is in a game.
        macro_rules! jump {
            ($to:expr) => {{
                self.steps_left = self.steps_left.checked_sub(1)?;
                checked!(self.game.pay(pc.saturating_sub($to) as usize));
                pc = $to;
            }};
        }
        loop {
            let op = code[pc as usize];
            pc += 1;
            execute!(op, self.game, registers, jump, checked, {
                Op::Load { dst, player, variable } => {
                    registers[dst as usize] = self.game.load(Seat::from_word(registers[player as usize]), variable);
                }
                Op::Native { native, dst, first } if NATIVES[usize::from(native)].pure => {
                    registers[dst as usize] = self.read(native, &registers[usize::from(first)..])?;
                }
                // An option that cannot be paid shows itself by failing when it is followed.
                Op::Probe { dst, .. } => registers[dst as usize] = 1,
                Op::Commit { .. } | Op::Paid | Op::Cover { .. } => {}
                _ => {
                    checked!(self.game.pay(pc.saturating_sub(entry) as usize));
                    thread.at.pc = pc;
                    return Some(op);
                }
            });
        }
    }

    fn stop_at(&mut self, op: Op, thread: &mut Thread) -> Option<Stop> {
        let at = |register: Reg| thread.at.base as usize + usize::from(register);
        let read = |register: Reg| thread.registers[at(register)];
        let (stop, first, result) = match op {
            Op::Ready { value } => return Some(Stop::Ready(read(value))),
            Op::Fail => return Some(Stop::Failed),
            Op::SetField { record, index, src } => {
                return Some(Stop::Write { event: Event::from_word(read(record)), field: index, value: read(src) });
            }
            Op::Store { player, variable, src } => {
                return Some(Stop::Store { seat: Seat::from_word(read(player)), variable, value: read(src) });
            }
            Op::Grant { grant, first } => {
                let heap = &mut self.game.heap;
                let values = heap.items(List::<Word>::from_word(read(first + 2)));
                let captured = heap.push(0).into();
                heap.list(values);
                return Some(Stop::Grant { grant, owner: Seat::from_word(read(first)), captured });
            }
            Op::Native { native, dst, first } => (Stop::Effect(native), first, dst),
            Op::Pick { spec, first } => {
                (Stop::Pick(self.game.program.picks[spec as usize]), first, first + PickRegisters::PICKED)
            }
            Op::Choose { menu, chooser, dst } => {
                (Stop::Choose { menu, chooser: Seat::from_word(read(chooser)) }, dst, dst)
            }
            _ => return None,
        };
        (thread.first, thread.result) = (at(first), at(result));
        Some(stop)
    }

    /// For a thread that has stopped at a pick. Give it a list, or none if the pick is declined or impossible.
    pub fn offer(&self, thread: &Thread, spec: PickSpec) -> Offer {
        let register = |offset: Reg| thread.argument::<Word>(offset.into());
        let (mut pool, mut seen) = (Items::new(), ItemSet::default());
        for item in self.game.heap.iter(List::<Word>::from_word(register(PickRegisters::POOL))) {
            let item = match spec.kind {
                Base::Card => Card::from_word(item).id().map(|id| Card::live(id).word()),
                Base::Player => self.game.board.is_alive(Seat::from_word(item)).then_some(item),
                _ => Some(item),
            };
            if let Some(item) = item.filter(|&item| seen.insert(item) || !seen.contains(item) && !pool.contains(&item))
            {
                pool.push(item);
            }
        }
        let count = |offset| (register(offset) as i32).max(0) as usize;
        let (min, max) = (count(PickRegisters::MIN), count(PickRegisters::MAX));
        Offer { spec, chooser: Seat::from_word(register(PickRegisters::CHOOSER)), pool, min, max }
    }

    /// What the pick that the game is asking about has taken so far.
    pub fn picked(&self, thread: &Thread) -> Items {
        self.items(thread.argument(PickRegisters::PICKED.into()))
    }

    /// Whether a pick's filter lets it take `item` next.
    pub fn admits(&mut self, thread: &Thread, spec: PickSpec, picked: &[Word], item: Word) -> bool {
        let Some(filter) = spec.filter else { return true };
        let mut trial = thread.clone();
        trial.give(self.list(picked));
        trial.registers[thread.first + usize::from(PickRegisters::ITEM)] = item;
        trial.at.pc = filter;
        matches!(self.advance(&mut trial), Stop::Ready(_))
    }
}
