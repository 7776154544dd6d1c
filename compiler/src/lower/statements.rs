//! Blocks and statements.

use sgs_runtime::program::{Comparison, Op, Operator, Reg};

use super::{Label, Lowering};
use crate::tree::{Block, Expr, Kind, Local, Statement};

impl Lowering<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        let (fail, end) = (self.label(), self.label());
        let (mut opening, mut last_payment) = (block.has_opening(), None);
        if let (false, Some(span)) = (opening, block.branch) {
            self.cover(span);
        }
        for (index, statement) in block.statements.iter().enumerate() {
            let is_ready = matches!(statement, Statement::Ready(_));
            // What ends at `Ready` is only ever probed, and counts as reached when the probe succeeds.
            let only_probed = index + 1 == block.statements.len();
            let branch = block.branch.filter(|_| is_ready);
            branch.filter(|_| only_probed).into_iter().for_each(|span| self.cover(span));
            self.scoped(|this| this.statement(statement, if opening { fail } else { end }));
            branch.filter(|_| !only_probed).into_iter().for_each(|span| self.cover(span));
            opening &= !is_ready;
            match *statement {
                Statement::Commit { owing: owing @ 1.., .. } => last_payment = Some(index + owing),
                _ if last_payment == Some(index) => self.emit(Op::Paid),
                _ => {}
            }
        }
        if block.has_opening() {
            self.emit(Op::Jump { to: end });
            self.place(fail);
            self.emit(Op::Fail);
        }
        self.place(end);
    }

    /// `leave` is where a failed requirement goes.
    pub(super) fn statement(&mut self, statement: &Statement, leave: Label) {
        match statement {
            Statement::Assign { target, value } => self.assign(target, value),
            Statement::Do(expr) => drop(self.operand(expr)),
            Statement::Require { condition, otherwise } if otherwise.statements.is_empty() => {
                self.jump_if(condition, false, leave)
            }
            Statement::Require { condition, otherwise } => {
                let holds = self.label();
                self.jump_if(condition, true, holds);
                self.block(otherwise);
                self.emit(Op::Jump { to: leave });
                self.place(holds);
            }
            Statement::Block(block) => self.block(block),
            Statement::If { arms, otherwise } => {
                let done = self.label();
                for (condition, arm) in arms {
                    let next = self.label();
                    self.jump_if(condition, false, next);
                    self.block(arm);
                    self.emit(Op::Jump { to: done });
                    self.place(next);
                }
                self.block(otherwise);
                self.place(done);
            }
            Statement::For { item, list, together: true, body } => self.ask_together(*item, list, body),
            Statement::For { item, list, body, .. } => {
                let done = self.label();
                let again = self.iterate(list, *item, done);
                self.loop_body(body, again, done);
            }
            Statement::While { condition, body } => {
                let (again, done) = (self.label(), self.label());
                self.place(again);
                self.jump_if(condition, false, done);
                self.loop_body(body, again, done);
            }
            Statement::Break | Statement::Continue => {
                let &(again, done) = self.loops.last().expect("the checker allows these only in a loop");
                self.emit(Op::Jump { to: if matches!(statement, Statement::Break) { done } else { again } });
            }
            Statement::Return(value) => {
                let src = self.operand(value);
                self.emit(Op::Return { src });
            }
            Statement::Hole(_) => {}
            Statement::AnyOption { menu, options } => {
                let (possible, dst) = (self.label(), self.temporary());
                for at in self.option_starts(*menu, *options) {
                    self.emit(Op::Probe { dst, at });
                    self.emit(Op::JumpIf { test: dst, truth: true, to: possible });
                }
                self.emit(Op::Jump { to: leave });
                self.place(possible);
            }
            Statement::Ready(value) => {
                let value = self.operand(value);
                self.emit(Op::Ready { value });
            }
            Statement::Commit { clause, .. } => self.emit(Op::Commit { clause: *clause }),
            Statement::Grant { grant, owner, scope, captures } => self.grant(*grant, owner, scope, captures),
            Statement::Menu { menu, chooser, options, otherwise } => self.menu(*menu, chooser, options, otherwise),
        }
    }

    fn loop_body(&mut self, body: &Block, again: Label, done: Label) {
        self.loops.push((again, done));
        self.block(body);
        self.loops.pop();
        self.emit(Op::Jump { to: again });
        self.place(done);
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        let op = match &*target.kind {
            Kind::Local(local) if !value.mentions(*local) => return self.value(value, self.register(*local)),
            Kind::Local(local) => Op::Move { dst: self.register(*local), src: self.operand(value) },
            Kind::Field(record, index) => {
                Op::SetField { record: self.operand(record), index: *index, src: self.operand(value) }
            }
            Kind::Variable(player, variable) => {
                Op::Store { player: self.operand(player), variable: *variable, src: self.operand(value) }
            }
            _ => unreachable!("the checker allows no other target"),
        };
        self.emit(op);
    }

    fn grant(&mut self, grant: u32, owner: &Expr, scope: &Expr, captures: &[Local]) {
        let first = self.temporaries(3);
        self.value(owner, first);
        self.value(scope, first + 1);
        let values = self.temporaries(captures.len());
        for (offset, &local) in captures.iter().enumerate() {
            self.emit(Op::Move { dst: values.saturating_add(offset as u16), src: self.register(local) });
        }
        self.emit(Op::List { dst: first + 2, first: values, count: captures.len() as u16 });
        self.emit(Op::Grant { grant, first });
    }

    fn option_starts(&mut self, menu: u32, count: usize) -> Vec<Label> {
        let starts = self.options.remove(&menu).unwrap_or_else(|| (0..count).map(|_| self.label()).collect());
        self.options.insert(menu, starts.clone());
        starts
    }

    fn menu(&mut self, menu: u32, chooser: &Expr, options: &[Block], otherwise: &Block) {
        let choice = self.ask_option(menu, chooser, options.len());
        self.take_option(menu, choice, options, otherwise, false);
    }

    /// Gives the register that holds the index of the option chosen, or none.
    pub(super) fn ask_option(&mut self, menu: u32, chooser: &Expr, count: usize) -> Reg {
        let (chooser, choice, scratch) = (self.operand(chooser), self.temporary(), self.temporary());
        self.constant(0, choice);
        for (index, at) in self.option_starts(menu, count).into_iter().enumerate() {
            let closed = self.label();
            self.emit(Op::Probe { dst: scratch, at });
            self.emit(Op::JumpIf { test: scratch, truth: false, to: closed });
            self.constant(1 << index, scratch);
            self.emit(Op::Arithmetic { operator: Operator::Add, dst: choice, left: choice, right: scratch });
            self.place(closed);
        }
        self.emit(Op::Choose { menu, chooser, dst: choice });
        choice
    }

    /// If the choice `is_stale`, the option may have become impossible, and then none is taken.
    pub(super) fn take_option(&mut self, menu: u32, choice: Reg, options: &[Block], otherwise: &Block, is_stale: bool) {
        let (starts, scratch) = (self.option_starts(menu, options.len()), self.temporary());
        for (index, &to) in starts.iter().enumerate() {
            self.constant(index as i64, scratch);
            let jump = |comparison, to| Op::JumpIfCompare { comparison, left: choice, right: scratch, to };
            if is_stale {
                let next = self.label();
                self.emit(jump(Comparison::NotEqual, next));
                self.emit(Op::Probe { dst: scratch, at: to });
                self.emit(Op::JumpIf { test: scratch, truth: true, to });
                self.place(next);
            } else {
                self.emit(jump(Comparison::Equal, to));
            }
        }
        let done = self.label();
        self.block(otherwise);
        for (option, start) in options.iter().zip(starts) {
            self.emit(Op::Jump { to: done });
            self.place(start);
            self.block(option);
        }
        self.place(done);
    }
}
