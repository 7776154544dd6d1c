//! `for who in list together { … }` is two loops. The first only asks, and the second acts on the answers.

use sgs_prelude::Builtin;
use sgs_runtime::program::{Op, Reg};

use super::Lowering;
use crate::tree::{Block, Expr, Kind, Local, Statement, native_index};

impl Lowering<'_> {
    pub(super) fn ask_together(&mut self, item: Local, list: &Expr, body: &Block) {
        let Some((question, rest)) = body.statements.split_first() else { return };
        let answers = self.gather_answers(item, list, question);

        let (again, done, answer) = (self.label(), self.label(), self.temporary());
        self.place(again);
        self.emit(Op::Next { dst: self.register(item), list: answers, done });
        self.emit(Op::Next { dst: answer, list: answers, done });
        body.branch.into_iter().for_each(|span| self.cover(span));
        self.loops.push((again, done));
        match (question, picked_in(question)) {
            (Statement::Menu { menu, options, otherwise, .. }, _) => {
                self.take_option(*menu, answer, options, otherwise, true)
            }
            (Statement::Require { otherwise, .. }, Some((local, _))) => {
                let picked = self.label();
                self.emit(Op::JumpIfNone { test: answer, none: false, to: picked });
                self.block(otherwise);
                self.emit(Op::Jump { to: again });
                self.place(picked);
                self.emit(Op::Move { dst: self.register(local), src: answer });
            }
            _ => {}
        }
        for statement in rest {
            self.scoped(|this| this.statement(statement, again));
        }
        self.loops.pop();
        self.emit(Op::Jump { to: again });
        self.place(done);
    }

    /// Gives the register of a list in which each item is followed by its answer.
    fn gather_answers(&mut self, item: Local, list: &Expr, question: &Statement) -> Reg {
        let (answers, asked) = (self.temporaries(4), self.label());
        let (added, pair) = (answers + 1, answers + 2);
        self.emit(Op::List { dst: answers, first: pair, count: 0 });
        let again = self.iterate(list, item, asked);
        let answer = match (question, picked_in(question)) {
            (Statement::Menu { menu, chooser, options, .. }, _) => self.ask_option(*menu, chooser, options.len()),
            (_, selection) => selection.map_or(pair, |(_, selection)| self.operand(selection)),
        };
        self.emit(Op::Move { dst: pair, src: self.register(item) });
        self.emit(Op::Move { dst: pair + 1, src: answer });
        self.emit(Op::List { dst: added, first: pair, count: 2 });
        self.emit(Op::Native { native: native_index(Builtin::Concat), dst: answers, first: answers });
        self.emit(Op::Jump { to: again });
        self.place(asked);
        self.emit(Op::Native { native: native_index(Builtin::UnsealAnswers), dst: added, first: added });
        answers
    }
}

/// The name that a `pick` gives, and its selection.
fn picked_in(question: &Statement) -> Option<(Local, &Expr)> {
    let Statement::Require { condition, .. } = question else { return None };
    let Kind::Exists(kept) = &*condition.kind else { return None };
    if let Kind::Keep(local, selection) = &*kept.kind { Some((*local, selection)) } else { None }
}
