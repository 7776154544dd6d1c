//! A test's `expect`, and the values to show when it is untrue.
//!
//! Each value is a function of its own, which gives nothing unless that value had a part in the failure.

use sgs_diagnostic::Span;
use sgs_dsl::ast::{self, ExprKind, Operator};

use sgs_runtime::ids::FunctionId;
use sgs_runtime::program::script::{Assertion, Clue, ClueKind, Happening};
use sgs_runtime::vocabulary::{Base, Type};

use super::openings::Opening;
use super::{Checker, Place};
use crate::tree::{Block, Body, Expr, Fold, Kind};

/// A condition that came out in a certain way.
#[derive(Clone, Copy)]
struct Premise<'s> {
    source: &'s ast::Expr,
    truth: bool,
    /// Whether it was tested first, so that what it proves to exist can be relied on.
    precedes: bool,
}

/// The clues to one assertion, as they are gathered.
struct Inquiry<'s> {
    premises: Vec<Premise<'s>>,
    clues: Vec<Clue>,
}

impl Checker<'_, '_> {
    /// One for each side of an `and`, so that a failure can point at the part that is untrue.
    pub fn assertions(&mut self, source: &ast::Expr) -> Vec<Assertion> {
        let (mut parts, mut rest) = (Vec::new(), source);
        while let ExprKind::Binary(Operator::And, left, right) = &*rest.kind {
            parts.insert(0, right);
            rest = left;
        }
        parts.insert(0, rest);
        let assertion = |(index, &part): (usize, &&ast::Expr)| {
            let premises: Vec<Premise> =
                parts[..index].iter().map(|&source| Premise { source, truth: true, precedes: true }).collect();
            let (body, test) = self.observe(&premises, |this| this.condition(part, None).test);
            let body = if test.ty.is_error() { Body { block: Block::default(), ..body } } else { body };
            let (test, mut inquiry) = (self.add("expect", body), Inquiry { premises, clues: Vec::new() });
            self.account_for(part, false, &mut inquiry);
            Assertion { span: part.span, test, clues: inquiry.clues }
        };
        parts.iter().enumerate().map(assertion).collect()
    }

    /// What a seat's memory starts with.
    pub fn given_value(&mut self, source: &ast::Expr, ty: Type) -> FunctionId {
        let (body, _) = self.observe(&[], |this| this.typed(source, ty));
        self.add("memory", body)
    }

    /// A side of a `before` that is not written as a step.
    pub fn events(&mut self, source: &ast::Expr) -> Happening {
        let (body, value) = self.observe(&[], |this| this.value(source));
        if !matches!(value.ty.base, Base::Event(_) | Base::Custom(_) | Base::AnyEvent | Base::Error) {
            self.compiler.not_a_happening(source.span);
        }
        Happening::Events { function: self.add("expect", body), is_list: value.ty.list }
    }

    /// Gathers the clues to why a condition came out as `truth`.
    fn account_for<'s>(&mut self, source: &'s ast::Expr, truth: bool, inquiry: &mut Inquiry<'s>) {
        match &*source.kind {
            ExprKind::Not(inner) => self.account_for(inner, !truth, inquiry),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let (decisive, outer) = (*operator == Operator::Or, inquiry.premises.len());
                if truth == decisive {
                    inquiry.premises.push(Premise { source: left, truth, precedes: false });
                }
                self.account_for(left, truth, inquiry);
                inquiry.premises.truncate(outer);
                inquiry.premises.push(Premise { source: left, truth: !decisive, precedes: true });
                self.account_for(right, truth, inquiry);
                inquiry.premises.truncate(outer);
            }
            _ => {
                let before = inquiry.clues.len();
                self.show_operands(source, truth, inquiry);
                if inquiry.clues.len() == before {
                    self.clue(ClueKind::Value, source.span, inquiry, |_| Some(Expr::truth(truth, source.span)));
                }
            }
        }
    }

    fn show_operands(&mut self, source: &ast::Expr, truth: bool, inquiry: &mut Inquiry) {
        match &*source.kind {
            ExprKind::Exists(value) => self.show(ClueKind::Value, value, false, inquiry),
            ExprKind::Binary(Operator::Is, subject, pattern) => {
                self.show(ClueKind::Subject, subject, false, inquiry);
                // A pattern that can stand by itself, as in `card is 甲.declared`.
                if matches!(*pattern.kind, ExprKind::Call { receiver: Some(_), .. }) {
                    self.show(ClueKind::Value, pattern, false, inquiry);
                }
            }
            ExprKind::Binary(Operator::In, item, list) => {
                self.show(ClueKind::Value, list, true, inquiry);
                self.show(ClueKind::Value, item, false, inquiry);
            }
            ExprKind::Binary(_, left, right) => {
                self.show(ClueKind::Value, left, matches!(*right.kind, ExprKind::List(_)), inquiry);
                self.show(ClueKind::Value, right, false, inquiry);
            }
            ExprKind::Call { receiver, name, arguments } => {
                let mut operands = receiver.iter().chain(arguments.iter().map(|argument| &argument.choice.value));
                let name = name.name.as_str();
                if !["any", "all", "empty"].contains(&name) {
                    return operands.for_each(|operand| self.show(ClueKind::Subject, operand, false, inquiry));
                }
                operands.next().into_iter().for_each(|list| self.show(ClueKind::Value, list, true, inquiry));
                if let ("any", true) | ("all", false) = (name, truth) {
                    let kind = ClueKind::Witnesses { pass: truth };
                    self.clue(kind, source.span, inquiry, |this| witnesses(this.value(source)));
                }
            }
            _ => {}
        }
    }

    /// Leaves out a value that the source already tells. Where a list is wanted, a zone stands for its cards.
    fn show(&mut self, kind: ClueKind, source: &ast::Expr, is_list: bool, inquiry: &mut Inquiry) {
        if matches!(*source.kind, ExprKind::Number(_) | ExprKind::Card(..)) {
            return;
        }
        self.clue(kind, source.span, inquiry, |this| {
            let value = if is_list { this.list(source) } else { this.value(source) };
            let is_described = kind == ClueKind::Subject && value.ty.base == Base::Player;
            (is_described || !is_literal(&value)).then_some(value)
        });
        match &*source.kind {
            ExprKind::Binary(Operator::Where, list, _) => self.show(ClueKind::Background, list, true, inquiry),
            ExprKind::Binary(Operator::Add | Operator::Subtract, left, right) => {
                [left, right].into_iter().for_each(|part| self.show(ClueKind::Background, part, false, inquiry));
            }
            ExprKind::Call { receiver: Some(list), name, .. }
                if ["count", "sum", "first", "last"].contains(&name.name.as_str()) =>
            {
                self.show(ClueKind::Background, list, true, inquiry);
            }
            _ => {}
        }
    }

    /// What can only be a pattern has no value, and gives no clue.
    fn clue(
        &mut self,
        kind: ClueKind,
        span: Span,
        inquiry: &mut Inquiry,
        check: impl FnOnce(&mut Self) -> Option<Expr>,
    ) {
        let check = |this: &mut Self| check(this).unwrap_or_else(|| Expr::error(span));
        let observed = self.attempt(|this| this.observe(&inquiry.premises, check));
        if let Some((body, value)) = observed.filter(|(_, value)| !value.ty.is_error()) {
            inquiry.clues.push(Clue { kind, span, ty: value.ty, function: self.add("expect", body) });
        }
    }

    /// Code that gives a value if the premises hold, and that value.
    fn observe(&mut self, premises: &[Premise], check: impl FnOnce(&mut Self) -> Expr) -> (Body, Expr) {
        let mut value = Expr::error(Span::default());
        let body = self.body(|this| {
            this.context.pure = Some(Place::Expectation);
            let mut opening = Opening::default();
            for premise in premises {
                let condition = this.condition(premise.source, None);
                let condition = if premise.truth { condition } else { condition.negated() };
                opening.require(condition.test);
                if premise.precedes {
                    this.learn(condition.if_true);
                }
            }
            value = check(this);
            Block::of(opening.close(value.clone(), Vec::new(), Vec::new()))
        });
        (body, value)
    }
}

/// The items that settle an `any` or an `all`. The latter is checked as "not any that fails".
fn witnesses(test: Expr) -> Option<Expr> {
    match *test.kind {
        Kind::Not(inner) => witnesses(inner),
        Kind::Each { fold: Fold::Any, list, item, body } => Some(list.each(Fold::Filter, item, body)),
        _ => None,
    }
}

fn is_literal(value: &Expr) -> bool {
    match &*value.kind {
        Kind::Constant(_) => true,
        Kind::List(items) => items.iter().all(is_literal),
        Kind::Arithmetic(_, left, right) => is_literal(left) && is_literal(right),
        _ => false,
    }
}
