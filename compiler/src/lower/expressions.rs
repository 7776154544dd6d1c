//! Expressions, as values and as jumps.

use sgs_prelude::Builtin;
use sgs_runtime::ids::FunctionId;
use sgs_runtime::program::{Comparison, Op, PickRegisters, PickSpec, Reg};
use sgs_runtime::value::Word;
use sgs_runtime::vocabulary::{Base, Gender};

use super::shortcuts::counter;
use super::{Frame, Label, Lowering};
use crate::packs::PRELUDE_PACK;
use crate::tree::{Callee, Expr, Fold, Kind, Local, Selection, Statement};

impl Lowering<'_> {
    /// A register that holds the value, until the enclosing scope frees it.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        match &*expr.kind {
            Kind::Local(local) => self.register(*local),
            Kind::Keep(local, value) => {
                let register = self.register(*local);
                self.value(value, register);
                register
            }
            _ => {
                let register = self.temporary();
                self.value(expr, register);
                register
            }
        }
    }

    /// `dst` may be written before the value is complete, so the expression must not read it.
    pub(super) fn value(&mut self, expr: &Expr, dst: Reg) {
        self.at(expr, |this| this.compute(expr, dst));
    }

    fn at(&mut self, expr: &Expr, work: impl FnOnce(&mut Self)) {
        self.blame(expr);
        self.scoped(work);
    }

    fn compute(&mut self, expr: &Expr, dst: Reg) {
        match &*expr.kind {
            Kind::Constant(word) => self.constant(*word, dst),
            Kind::Local(_) | Kind::Keep(..) => {
                let src = self.operand(expr);
                self.emit(Op::Move { dst, src });
            }
            Kind::Field(record, index) => {
                let record = self.operand(record);
                self.emit(Op::Field { dst, record, index: *index });
            }
            Kind::Variable(player, variable) => {
                let player = self.operand(player);
                self.emit(Op::Load { dst, player, variable: *variable });
            }
            Kind::List(items) => {
                let first = self.window(items.iter());
                self.emit(Op::List { dst, first, count: items.len() as u16 });
            }
            Kind::Call(callee, arguments)
                if let Some((counter, arguments)) = counter(Builtin::Count, *callee, arguments) =>
            {
                self.call(expr, counter, arguments, dst)
            }
            Kind::Call(callee, arguments) => {
                if !self.inline(*callee, arguments, |this, body| this.value(body, dst)) {
                    self.call(expr, *callee, arguments, dst);
                }
            }
            Kind::Arithmetic(operator, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.blame(expr);
                self.emit(Op::Arithmetic { operator: *operator, dst, left, right });
            }
            Kind::OrElse(first, second) => {
                let done = self.label();
                self.value(first, dst);
                self.emit(Op::JumpIfNone { test: dst, none: false, to: done });
                self.value(second, dst);
                self.place(done);
            }
            Kind::Conditional { test, then, otherwise } => {
                let (other, done) = (self.label(), self.label());
                self.jump_if(test, false, other);
                self.arm(then, dst);
                self.emit(Op::Jump { to: done });
                self.place(other);
                self.arm(otherwise, dst);
                self.place(done);
            }
            Kind::Each { fold: Fold::Filter, list, item, body } if let Some(who) = self.discarder(body, *item) => {
                let first = self.window([who, list].into_iter());
                self.blame(expr);
                self.call_native(Builtin::Discardable, dst, first);
            }
            Kind::Each { fold: fold @ (Fold::Filter | Fold::Map), list, item, body } => {
                self.collect(*fold, list, *item, body, dst)
            }
            Kind::Select(selection) => self.select(selection, dst),
            Kind::Compare(..) | Kind::Not(_) | Kind::And(..) | Kind::Or(..) | Kind::Exists(_) | Kind::Each { .. } => {
                let done = self.label();
                self.constant(0, dst);
                self.jump_if(expr, false, done);
                self.constant(1, dst);
                self.place(done);
            }
        }
    }

    fn blame(&mut self, expr: &Expr) {
        if !self.inlining {
            self.span = expr.span;
        }
    }

    fn arm(&mut self, value: &Expr, dst: Reg) {
        if !self.inlining && !matches!(*value.kind, Kind::Conditional { .. }) {
            self.cover(value.span);
        }
        self.value(value, dst);
    }

    pub(super) fn constant(&mut self, word: Word, dst: Reg) {
        let op = i32::try_from(word).map(|value| Op::Int { dst, value }).unwrap_or_else(|_| {
            let constants = &mut self.image.constants;
            let index = constants.iter().position(|&other| other == word).unwrap_or_else(|| {
                constants.push(word);
                constants.len() - 1
            });
            Op::Constant { dst, index: index as u32 }
        });
        self.emit(op);
    }

    /// Jumps if the condition comes out as `truth`, and otherwise falls through.
    pub(super) fn jump_if(&mut self, expr: &Expr, truth: bool, to: Label) {
        self.at(expr, |this| this.branch(expr, truth, to));
    }

    fn branch(&mut self, expr: &Expr, truth: bool, to: Label) {
        match &*expr.kind {
            Kind::Constant(word) if (*word != 0) == truth => self.emit(Op::Jump { to }),
            Kind::Constant(_) => {}
            Kind::Not(inner) => self.jump_if(inner, !truth, to),
            Kind::And(left, right) | Kind::Or(left, right) => {
                let decisive = matches!(*expr.kind, Kind::Or(..));
                let past = self.label();
                self.jump_if(left, decisive, if decisive == truth { to } else { past });
                self.jump_if(right, truth, to);
                self.place(past);
            }
            // One who has no gender is neither of another's nor of the opposite.
            Kind::Compare(comparison, left, right)
                if left.ty.base == Base::Gender && left.as_constant().or(right.as_constant()).is_none() =>
            {
                let (past, [left, right]) = (self.label(), [left, right].map(|gender| self.operand(gender)));
                let none = self.operand(&Expr::int(Gender::Genderless as i32, expr.span));
                for left in [left, right] {
                    let to = if truth { past } else { to };
                    self.emit(Op::JumpIfCompare { comparison: Comparison::Equal, left, right: none, to });
                }
                let comparison = if truth { *comparison } else { comparison.negated() };
                self.emit(Op::JumpIfCompare { comparison, left, right, to });
                self.place(past);
            }
            Kind::Compare(comparison, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.emit(Op::JumpIfCompare {
                    comparison: if truth { *comparison } else { comparison.negated() },
                    left,
                    right,
                    to,
                });
            }
            Kind::Exists(inner) => {
                let test = self.operand(inner);
                if inner.ty.optional {
                    self.emit(Op::JumpIfNone { test, none: !truth, to });
                } else if truth {
                    self.emit(Op::Jump { to });
                }
            }
            Kind::Each { fold: Fold::Any, list, item, body } => {
                let past = self.label();
                let (found, exhausted) = if truth { (to, past) } else { (past, to) };
                let again = self.iterate(list, *item, exhausted);
                self.jump_if(body, false, again);
                self.emit(Op::Jump { to: found });
                self.place(past);
            }
            Kind::Call(callee, arguments)
                if let Some((counter, arguments)) = counter(Builtin::Empty, *callee, arguments) =>
            {
                let test = self.temporary();
                self.call(expr, counter, arguments, test);
                self.emit(Op::JumpIf { test, truth: !truth, to });
            }
            Kind::Call(callee, arguments)
                if self.inline(*callee, arguments, |this, body| this.jump_if(body, truth, to)) => {}
            _ => {
                let test = self.operand(expr);
                self.emit(Op::JumpIf { test, truth, to });
            }
        }
    }

    /// Emits the head of a loop over a list, and returns its label.
    pub(super) fn iterate(&mut self, list: &Expr, item: Local, done: Label) -> Label {
        let (rest, again) = (self.temporary(), self.label());
        self.value(list, rest);
        self.place(again);
        self.emit(Op::Next { dst: self.register(item), list: rest, done });
        again
    }

    fn collect(&mut self, fold: Fold, list: &Expr, item: Local, body: &Expr, dst: Reg) {
        // The list comes first: getting it may ask a question, and a half-built list does not survive one.
        let (rest, again, done) = (self.temporary(), self.label(), self.label());
        self.value(list, rest);
        self.emit(Op::Collect { mark: dst });
        self.place(again);
        self.emit(Op::Next { dst: self.register(item), list: rest, done });
        let src = if fold == Fold::Filter {
            self.jump_if(body, false, again);
            self.register(item)
        } else {
            let src = self.operand(body);
            if body.ty.optional {
                self.emit(Op::JumpIfNone { test: src, none: true, to: again });
            }
            src
        };
        self.emit(Op::Append { src });
        self.emit(Op::Jump { to: again });
        self.place(done);
        self.emit(Op::Collected { mark: dst });
    }

    /// Puts values in consecutive registers, above all others.
    pub(super) fn window<'e>(&mut self, values: impl ExactSizeIterator<Item = &'e Expr>) -> Reg {
        let first = self.temporaries(values.len().max(1));
        for (offset, value) in values.enumerate() {
            self.value(value, first.saturating_add(offset as Reg));
        }
        first
    }

    fn call(&mut self, expr: &Expr, callee: Callee, arguments: &[Expr], dst: Reg) {
        let first = match (callee, arguments) {
            (Callee::Native(_), [only]) => self.operand(only),
            (Callee::Native(_), _) if let Some(first) = self.lined_up(arguments) => first,
            _ => self.window(arguments.iter()),
        };
        self.blame(expr);
        self.note_comparisons(callee, arguments, first);
        match callee {
            Callee::Native(native) => return self.emit(Op::Native { native, dst, first }),
            Callee::Pure(function) => self.emit(Op::Call { function, first }),
            Callee::Procedure(function) => self.emit(Op::Perform { function, first }),
            Callee::Event(event) => {
                self.emit(Op::List { dst: first, first, count: arguments.len() as u16 });
                self.emit(Op::Raise { event, dst: first, fields: first });
            }
        }
        self.emit(Op::Move { dst, src: first });
    }

    /// The built-ins on lists of anything cannot know that they tell cards apart, which the search of a pick must.
    fn note_comparisons(&mut self, callee: Callee, arguments: &[Expr], first: Reg) {
        if [Builtin::Distinct, Builtin::Without, Builtin::SameItems].map(Callee::native).contains(&callee) {
            for (list, _) in (first..).zip(arguments).filter(|(_, argument)| argument.ty == Base::Card.many()) {
                let unused = self.temporary();
                self.call_native(Builtin::NoteComparison, unused, list);
            }
        }
    }

    pub(super) fn call_native(&mut self, builtin: Builtin, dst: Reg, first: Reg) {
        self.emit(Op::Native { native: crate::tree::native_index(builtin), dst, first });
    }

    /// Writes out a prelude function that is a single expression. Those never call themselves.
    fn inline(&mut self, callee: Callee, arguments: &[Expr], lower: impl FnOnce(&mut Self, &Expr)) -> bool {
        let (Callee::Pure(id) | Callee::Procedure(id)) = callee else { return false };
        self.image.functions[id].pack == PRELUDE_PACK && self.write_out(id, arguments, lower)
    }

    /// False unless the function is a single expression.
    pub(super) fn write_out(
        &mut self,
        id: FunctionId,
        arguments: &[Expr],
        lower: impl FnOnce(&mut Self, &Expr),
    ) -> bool {
        let Some(body) = &self.bodies[id] else { return false };
        let [Statement::Return(value)] = &body.block.statements[..] else { return false };
        let mut own: Vec<Reg> = arguments.iter().map(|argument| self.operand(argument)).collect();
        let rest = body.locals.len() - own.len();
        let first = self.temporaries(rest);
        own.extend((0..rest).map(|offset| first + offset as Reg));
        let frame = std::mem::replace(&mut self.frame, Frame { first: body.locals.start, own, captured: Vec::new() });
        let inlining = std::mem::replace(&mut self.inlining, true);
        lower(self, value);
        (self.frame, self.inlining) = (frame, inlining);
        true
    }

    fn select(&mut self, selection: &Selection, dst: Reg) {
        let first = self.register(selection.registers);
        self.value(&selection.chooser, first + PickRegisters::CHOOSER);
        self.value(selection.pool_for_use().as_ref().unwrap_or(&selection.pool), first + PickRegisters::POOL);
        self.value(&selection.min, first + PickRegisters::MIN);
        self.value(&selection.max, first + PickRegisters::MAX);
        let filter = selection.filter.as_ref().map(|filter| {
            let (start, refuse, past) = (self.label(), self.label(), self.label());
            self.emit(Op::Jump { to: past });
            self.place(start);
            self.jump_if(filter, false, refuse);
            self.emit(Op::Ready { value: first });
            self.place(refuse);
            self.emit(Op::Fail);
            self.place(past);
            start
        });
        self.image.picks.push(PickSpec { filter, ..selection.spec });
        self.emit(Op::Pick { spec: self.image.picks.len() as u32 - 1, first });
        let picked = first + PickRegisters::PICKED;
        self.emit(Op::Move { dst, src: picked });
        if selection.single {
            let done = self.label();
            self.emit(Op::JumpIfNone { test: picked, none: true, to: done });
            self.emit(Op::Next { dst, list: picked, done });
            self.place(done);
        }
    }
}
