//! The witness of a clause: its opening again, with a note of where it fails and of the values there.
//!
//! The checked tree has every shorthand written out, so what the author wrote is told from its shape and its spans.

use sgs_diagnostic::Span;
use sgs_prelude::Builtin;
use sgs_runtime::program::{Check, CheckKind, Op, Operator};
use sgs_runtime::vocabulary::Base;

use super::Lowering;
use crate::tree::{Block, Callee, Expr, Fold, Kind, Selection, Statement};

/// What a condition is a part of.
#[derive(Clone, Copy, Default)]
struct Within<'e> {
    /// What it is a pattern for.
    subject: Option<&'e Expr>,
    /// The `requires` that it belongs to, and the call that has to meet that.
    requirement: Option<(CheckKind, Span)>,
}

impl Lowering<'_> {
    /// A witness runs only after the clause's own probe has failed.
    pub(super) fn witness(&mut self, block: &Block, clause: Span) {
        let (fail, mut debit) = (self.label(), None);
        for statement in block.statements.iter().take_while(|statement| !matches!(statement, Statement::Ready(_))) {
            self.scoped(|this| match statement {
                Statement::Require { condition, .. } => this.witness_requirement(condition, debit, clause),
                Statement::AnyOption { .. } => {
                    let span = options_span(block).unwrap_or(clause);
                    this.note(CheckKind::Options, span, span, &[]);
                }
                _ => this.statement(statement, fail),
            });
            debit = if let Statement::Assign { value, .. } = statement { Some(value) } else { None };
        }
        self.emit(Op::Ready { value: 0 });
        self.place(fail);
        self.emit(Op::Fail);
    }

    pub(super) fn witness_hole(&mut self, hole: Span) {
        self.begin_check();
        self.note(CheckKind::Hole, hole, hole, &[]);
        self.emit(Op::Fail);
    }

    /// `stored` is the value that the statement before has worked out.
    fn witness_requirement(&mut self, condition: &Expr, stored: Option<&Expr>, clause: Span) {
        let span = condition.span;
        if let Some(selection) = selection_in(condition) {
            // A search that fails does not come back here, so the note goes first, and a later one overrides it.
            self.begin_check();
            self.operand(&selection.chooser);
            self.operand(&selection.pool);
            let values = [&selection.min, &selection.pool, unfiltered(&selection.pool)];
            self.note(CheckKind::Pick { cost: selection.spec.spends }, span, span, &values);
            return self.check(condition, |_| {});
        }
        let (kind, values) = match (&*condition.kind, stored.map(|stored| (&*stored.kind, stored.span))) {
            (_, Some((Kind::Arithmetic(Operator::Subtract, held, amount), cost))) if cost == span => {
                (CheckKind::Debit, vec![held, amount])
            }
            (Kind::Call(callee, values), _) if span == clause && *callee == Callee::native(Builtin::Accepts) => {
                (CheckKind::Acceptance, values.iter().collect())
            }
            (Kind::Field(..) | Kind::Not(_), _) if span == clause => (CheckKind::Purpose, Vec::new()),
            (Kind::Not(inner), _) if inner.span == span => (CheckKind::Cards, Vec::new()),
            (Kind::Call(Callee::Pure(id), arguments), _) if self.image.functions[*id].name.ends_with(": requires") => {
                let within = Within { subject: None, requirement: Some((CheckKind::Requirement(*id), span)) };
                self.write_out(*id, arguments, |this, test| this.witness_condition(test, within));
                return;
            }
            _ => return self.witness_condition(condition, Within::default()),
        };
        self.check(condition, |this| this.note(kind, span, span, &values));
    }

    fn witness_condition(&mut self, condition: &Expr, within: Within) {
        let subject = subject_of(condition);
        match (&*condition.kind, subject) {
            // A pattern in a head has no words for its subject, and one with an `and` is worth taking apart.
            (Kind::And(exists, pattern), Some(subject))
                if subject.span == condition.span || matches!(*pattern.kind, Kind::And(..)) =>
            {
                let within = Within { subject: Some(subject), ..within };
                self.witness_part(exists, pattern.span, within);
                self.witness_condition(pattern, within);
            }
            (Kind::And(left, right), None) => {
                self.witness_condition(left, within);
                self.witness_condition(right, within);
            }
            _ => self.witness_part(condition, condition.span, within),
        }
    }

    fn witness_part(&mut self, test: &Expr, words: Span, within: Within) {
        let plain = if within.subject.is_some() { CheckKind::Pattern } else { CheckKind::Condition };
        let (kind, span) = within.requirement.unwrap_or((plain, words));
        let is_telling = |value: &&Expr| {
            let is_written = value.span != words && words.start <= value.span.start && value.span.end <= words.end;
            let is_plain = !matches!(value.ty.base, Base::Event(_) | Base::Custom(_) | Base::AnyEvent);
            is_written && value.as_constant().is_none() && (is_plain || value.ty.optional || value.ty.list)
        };
        let values: Vec<&Expr> =
            within.subject.into_iter().chain(operands(test, false).into_iter().filter(is_telling)).collect();
        self.check(test, |this| this.note(kind, span, words, &values));
    }

    fn check(&mut self, test: &Expr, on_failure: impl FnOnce(&mut Self)) {
        let holds = self.label();
        self.begin_check();
        self.jump_if(test, true, holds);
        self.scoped(on_failure);
        self.emit(Op::Fail);
        self.place(holds);
    }

    fn note(&mut self, kind: CheckKind, span: Span, words: Span, values: &[&Expr]) {
        let first = self.temporaries(2);
        self.constant(self.image.checks.len() as i64, first);
        let shown = values.iter().map(|value| (value.span, value.ty)).collect();
        self.image.checks.push(Check { kind, span, words, values: shown });
        let window = self.window(values.iter().copied());
        self.emit(Op::List { dst: first + 1, first: window, count: values.len() as u16 });
        self.call_native(Builtin::NoteCheck, first, first);
    }

    fn begin_check(&mut self) {
        let unused = self.temporary();
        self.call_native(Builtin::BeginCheck, unused, unused);
    }
}

/// The values that were certainly worked out if the condition came out as `truth`.
fn operands(condition: &Expr, truth: bool) -> Vec<&Expr> {
    match &*condition.kind {
        Kind::Not(inner) => operands(inner, !truth),
        Kind::And(..) if let Some(subject) = subject_of(condition) => vec![subject],
        Kind::And(left, right) | Kind::Or(left, right) => {
            let has_read_both = truth == matches!(*condition.kind, Kind::And(..));
            [operands(left, truth), if has_read_both { operands(right, truth) } else { Vec::new() }].concat()
        }
        Kind::Compare(_, left, right) => vec![left, right],
        Kind::Exists(value) | Kind::Each { list: value, .. } => vec![value],
        Kind::Call(_, arguments) => arguments.iter().collect(),
        _ => Vec::new(),
    }
}

/// A match begins with a test, which nobody wrote, that its subject exists.
fn subject_of(condition: &Expr) -> Option<&Expr> {
    let Kind::And(first, _) = &*condition.kind else { return None };
    let Kind::Exists(subject) = &*first.kind else { return None };
    (subject.span == first.span).then_some(subject)
}

fn selection_in(expr: &Expr) -> Option<&Selection> {
    match &*expr.kind {
        Kind::Select(selection) => Some(selection),
        Kind::Exists(inner) | Kind::Keep(_, inner) => selection_in(inner),
        _ => None,
    }
}

fn unfiltered(pool: &Expr) -> &Expr {
    if let Kind::Each { fold: Fold::Filter, list, .. } = &*pool.kind { unfiltered(list) } else { pool }
}

fn options_span(block: &Block) -> Option<Span> {
    block.statements.iter().find_map(|statement| match statement {
        Statement::Menu { options, .. } => options.first()?.branch,
        _ => None,
    })
}
