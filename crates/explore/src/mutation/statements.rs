//! Changes to statements: one left out, two in the other order, a question that cannot be declined, a duration.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{Block, Duration, Period, Statement, StatementKind};

use super::ChangeKind;
use super::expressions::is_conjunction;
use super::mutator::Mutator;

/// What happens when a block has run to its end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    /// The clause or the function is over.
    End,
    /// The loop goes round.
    Again,
    Statement,
}

impl Mutator<'_> {
    pub fn block(&mut self, block: &mut Block, next: Next) {
        let count = block.statements.len();
        let after = |index: usize| if index + 1 == count { next } else { Next::Statement };
        for (index, statement) in block.statements.iter_mut().enumerate() {
            self.statement(statement, after(index));
        }
        for index in 1..count {
            let [first, second] = [index - 1, index].map(|index| &block.statements[index]);
            if is_effect(first) && is_effect(second) {
                let (one, other) = (self.code(first.span), self.code(second.span));
                let edit = text!("`{other}` comes before `{one}`", "先 `{other}`，后 `{one}`");
                if self.meets(ChangeKind::Order, first.span, edit) {
                    block.statements.swap(index - 1, index);
                }
            }
        }
        self.drop_each(ChangeKind::Effect, &mut block.statements, |index, statement| {
            does_something(statement, after(index)).then_some(statement.span)
        });
        self.drop_each(ChangeKind::Condition, &mut block.statements, |_, statement| {
            matches!(&statement.value, StatementKind::Require(test) if !is_conjunction(test)).then_some(statement.span)
        });
    }

    fn statement(&mut self, statement: &mut Statement, next: Next) {
        let span = statement.span;
        match &mut statement.value {
            StatementKind::Let { value, .. } | StatementKind::Return(Some(value)) | StatementKind::Require(value) => {
                self.expression(value);
            }
            StatementKind::Expr(effect) => self.expression(effect),
            StatementKind::Assign { target, assignment, value } => {
                self.holder(target);
                self.assignment(assignment, span);
                self.amount(value);
            }
            StatementKind::If { arms, otherwise } => {
                for (condition, arm) in arms {
                    self.condition(condition);
                    self.block(arm, next);
                }
                otherwise.iter_mut().for_each(|block| self.block(block, next));
            }
            StatementKind::For { list: value, body, .. } | StatementKind::Repeat { times: value, body } => {
                self.expression(value);
                self.block(body, Next::Again);
            }
            StatementKind::While { condition, body } => {
                condition.iter_mut().for_each(|condition| self.expression(condition));
                self.block(body, Next::Again);
            }
            StatementKind::Cost(paid) => self.statement(paid, Next::Statement),
            // Its moves are one, so their order means nothing.
            StatementKind::Together(block) => {
                block.statements.iter_mut().for_each(|statement| self.statement(statement, Next::Statement));
                self.drop_each(ChangeKind::Effect, &mut block.statements, |_, statement| {
                    does_something(statement, Next::Statement).then_some(statement.span)
                });
            }
            StatementKind::Afterwards(block) => self.block(block, Next::End),
            StatementKind::Grant { duration, until, clauses } => {
                self.duration(duration, until.is_some(), span);
                if let Some((timing, condition)) = until {
                    self.timing(timing);
                    self.optional_condition(condition);
                    let code = self.code(timing.span);
                    let edit = text!("it does not end at `{code}`", "到了 `{code}` 也不结束");
                    if self.meets(ChangeKind::Duration, timing.span, edit) {
                        *until = None;
                    }
                }
                self.clauses(clauses, false);
            }
            StatementKind::Pick { chooser, optional, choice, otherwise, .. } => {
                chooser.iter_mut().for_each(|chooser| self.expression(chooser));
                self.declinable(optional, span);
                self.choice(choice, true);
                otherwise.iter_mut().for_each(|block| self.block(block, Next::Statement));
            }
            StatementKind::Menu { chooser, optional, options, otherwise, numbering } => {
                chooser.iter_mut().chain(&mut numbering.filter).for_each(|value| self.expression(value));
                numbering.count.iter_mut().for_each(|count| self.count(count));
                self.declinable(optional, span);
                let next = if numbering.count.is_some() { Next::Statement } else { next };
                for option in options {
                    if let Some(limit) = &mut option.limit {
                        self.limit(limit);
                        if self.drops(ChangeKind::Limit, limit.span) {
                            option.limit = None;
                        }
                    }
                    self.block(&mut option.body, next);
                }
                otherwise.iter_mut().for_each(|block| self.block(block, next));
            }
            StatementKind::Return(None)
            | StatementKind::Break
            | StatementKind::Continue
            | StatementKind::Fail
            | StatementKind::Hole(_) => {}
        }
    }

    fn declinable(&mut self, optional: &mut bool, span: Span) {
        if *optional
            && self.meets(ChangeKind::Optional, span, text!("it cannot be declined", "去掉“可以”，变成必须执行"))
        {
            *optional = false;
        }
    }

    fn duration(&mut self, duration: &mut Duration, has_until: bool, span: Span) {
        match duration {
            // Nobody wrote that period.
            Duration::Period(Period::Game) if has_until => {}
            Duration::Period(period) => self.period(ChangeKind::Duration, period, span, "this"),
            Duration::Event(event) => {
                let code = self.code(event.span);
                let edit =
                    text!("it lasts for the turn, and not during `{code}`", "持续整个回合，而不只是 `{code}` 期间");
                if self.meets(ChangeKind::Duration, event.span, edit) {
                    *duration = Duration::Period(Period::Turn);
                }
            }
        }
    }
}

fn is_effect(statement: &Statement) -> bool {
    matches!(statement.value, StatementKind::Expr(_) | StatementKind::For { .. })
}

/// Not a statement that holds others, each of which is left out in its turn, nor a jump to where the code goes anyway.
fn does_something(statement: &Statement, next: Next) -> bool {
    use StatementKind::*;
    match statement.value {
        Continue => next != Next::Again,
        Return(None) => next != Next::End,
        Expr(_) | Assign { .. } | Cost(_) | Grant { .. } | Break | Fail => true,
        _ => false,
    }
}
