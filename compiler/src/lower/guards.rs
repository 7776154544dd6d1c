//! Reading from an opening's code what its probe would give, so that most probes run none of it.

use sgs_prelude::Builtin;
use sgs_runtime::program::{CLAUSE_ARGUMENTS, CardTest, Comparison, Function, Guard, Image, Op, Reg};
use sgs_runtime::value::{Value, Word};

/// An argument, or a field of one.
type Place = (u8, Option<u16>);

/// What a register holds.
#[derive(Clone, Copy)]
enum Held {
    Unknown,
    Constant(Word),
    Read(Place),
    ClassOf(Place),
    Passes(Place, CardTest),
}

/// The test of a card that the opening cannot get past without, and what it then gives if it tests nothing else.
pub(super) fn of_opening(image: &Image, function: &Function) -> (Option<Guard>, Option<Word>) {
    let mut held = vec![Held::Unknown; function.registers.into()];
    (0..).zip(&mut held[..CLAUSE_ARGUMENTS]).for_each(|(argument, held)| *held = Held::Read((argument, None)));
    let mut reading = Reading { image, held, guard: None, alternative: None, present: Vec::new() };
    let stop = (function.start..function.end).find(|&pc| reading.follow(pc).is_none());
    let guarded = reading.guard.map(|(place, _)| place);
    let constant = match stop.map(|pc| image.code[pc as usize]) {
        Some(Op::Ready { value })
            if let Held::Constant(word) = reading.get(value)
                && reading.alternative.is_none()
                && reading.present.iter().all(|&place| Some(place) == guarded) =>
        {
            Some(word)
        }
        _ => None,
    };
    (reading.guard.map(|((argument, field), test)| Guard { argument, field, test }), constant)
}

struct Reading<'a> {
    image: &'a Image,
    held: Vec<Held>,
    guard: Option<(Place, CardTest)>,
    /// The first half of an `or`, and where it goes when it holds.
    alternative: Option<(Place, CardTest, u32)>,
    /// What must not be none. A guard tests that too, for its own card.
    present: Vec<Place>,
}

impl Reading<'_> {
    /// `None` at the first instruction that is not understood, or that might have a fault.
    fn follow(&mut self, pc: u32) -> Option<()> {
        let (dst, value) = match self.image.code[pc as usize] {
            Op::Int { dst, value } => (dst, Held::Constant(value.into())),
            Op::Constant { dst, index } => (dst, Held::Constant(self.image.constants[index as usize])),
            Op::Move { dst, src } => (dst, self.get(src)),
            Op::Field { dst, record, index } => match self.get(record) {
                Held::Read((argument, None)) => (dst, Held::Read((argument, Some(index)))),
                _ => (dst, Held::Unknown),
            },
            Op::Native { native, dst, first } => match (Builtin::of_native(native), self.get(first)) {
                (Builtin::Class, Held::Read(card)) => (dst, Held::ClassOf(card)),
                (Builtin::CardIs, Held::Read(card)) if let Held::Constant(name) = self.get(first + 1) => {
                    (dst, Held::Passes(card, CardTest::Name(Value::from_word(name))))
                }
                _ => return None,
            },
            test => return self.follow_test(test, pc),
        };
        self.held[usize::from(dst)] = value;
        Some(())
    }

    fn follow_test(&mut self, op: Op, pc: u32) -> Option<()> {
        let fails = |to: u32| self.image.code[to as usize] == Op::Fail;
        let is_first = self.guard.is_none() && self.alternative.is_none();
        match op {
            Op::JumpIfNone { test, none: true, to }
                if is_first
                    && fails(to)
                    && let Held::Read(place) = self.get(test) =>
            {
                self.present.push(place);
            }
            Op::JumpIf { test, truth: true, to } if is_first && let Held::Passes(card, test) = self.get(test) => {
                self.alternative = Some((card, test, to));
            }
            Op::JumpIf { test, truth: false, to }
                if fails(to)
                    && let Held::Passes(card, test) = self.get(test) =>
            {
                let test = match (self.alternative, test) {
                    _ if is_first => test,
                    (Some((same, CardTest::Name(one), past)), CardTest::Name(other))
                        if (same, past) == (card, pc + 1) =>
                    {
                        // The first half jumps over whatever the second has worked out.
                        self.held.fill(Held::Unknown);
                        CardTest::EitherName(one, other)
                    }
                    _ => return None,
                };
                (self.guard, self.alternative) = (Some((card, test)), None);
            }
            Op::JumpIfCompare { comparison: Comparison::NotEqual, left, right, to }
                if is_first
                    && fails(to)
                    && let (Held::ClassOf(card), Held::Constant(class)) = (self.get(left), self.get(right)) =>
            {
                self.guard = Some((card, CardTest::Class(Option::from_word(class)?)));
            }
            _ => return None,
        }
        Some(())
    }

    fn get(&self, register: Reg) -> Held {
        self.held.get(usize::from(register)).copied().unwrap_or(Held::Unknown)
    }
}
