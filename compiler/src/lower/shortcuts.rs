//! What can be known before play, so that less code runs in it.

use sgs_runtime::natives;
use sgs_runtime::program::{CardTest, Comparison, Guard, Op, Reg};
use sgs_runtime::value::{Value, Word};

use super::Lowering;
use crate::tree::{Body, Callee, Expr, Kind, Local, Statement};

/// The opening's guard, and what it then gives if it tests nothing else.
pub(super) fn of_opening(body: &Body) -> (Option<Guard>, Option<Word>) {
    let (guard, rest) = match &body.block.statements[..] {
        [Statement::Require { condition, otherwise }, rest @ ..]
            if body.block.has_opening()
                && otherwise.statements.is_empty()
                && let Some(guard) = guard(condition, body) =>
        {
            (Some(guard), rest)
        }
        all => (None, all),
    };
    (guard, if let [Statement::Ready(value), ..] = rest { value.as_constant() } else { None })
}

/// For a match of a card that is a parameter, or a field of one.
fn guard(condition: &Expr, body: &Body) -> Option<Guard> {
    let Kind::And(exists, pattern) = &*condition.kind else { return None };
    let Kind::Exists(subject) = &*exists.kind else { return None };
    let (card, value) = match &*subject.kind {
        Kind::Keep(local, value) => (*local, value),
        _ => (subject.as_local()?, subject),
    };
    let (parameter, field) = match &*value.kind {
        Kind::Field(event, index) => (event.as_local()?, Some(*index)),
        _ => (value.as_local()?, None),
    };
    let argument = u8::try_from(parameter.0.checked_sub(body.locals.start)?).ok()?;
    Some(Guard { argument, field, test: card_test(pattern, card)? })
}

fn card_test(pattern: &Expr, card: Local) -> Option<CardTest> {
    let rest_of = |call: &Expr, name: &str| match &*call.kind {
        Kind::Call(Callee::Native(native), arguments)
            if natives::find(name) == Some(*native) && arguments[0].as_local() == Some(card) =>
        {
            Some(arguments.get(1).and_then(Expr::as_constant))
        }
        _ => None,
    };
    let name = |call: &Expr| rest_of(call, "card_is")?.map(Value::from_word);
    match &*pattern.kind {
        Kind::Or(one, other) => Some(CardTest::EitherName(name(one)?, name(other)?)),
        Kind::Compare(Comparison::Equal, call, class) => {
            rest_of(call, "class").and(Option::from_word(class.as_constant()?)).map(CardTest::Class)
        }
        _ => name(pattern).map(CardTest::Name),
    }
}

/// Whether the opening reads neither the owner nor the actor, which are the first two parameters.
pub(super) fn has_impersonal_opening(body: &Body) -> bool {
    let is_impersonal = |value: &Expr| body.locals.clone().take(2).all(|local| !value.mentions(Local(local)));
    let mut statements = body.block.statements.iter().skip_while(|statement| {
        matches!(statement, Statement::Require { condition, otherwise }
            if otherwise.statements.is_empty() && is_impersonal(condition))
    });
    matches!(statements.next(), Some(Statement::Ready(value)) if is_impersonal(value))
}

/// A jump to the function's end becomes that end.
pub(super) fn thread_jumps(code: &mut [Op], start: usize) {
    for pc in (start..code.len()).rev() {
        if let Op::Jump { to } = code[pc]
            && let Some(&end @ (Op::Return { .. } | Op::Fail)) = code.get(to as usize)
        {
            code[pc] = end;
        }
    }
}

impl Lowering<'_> {
    /// For a filter that is just `can_discard(who, item)`, as every `discard` has. One built-in does that for a
    /// whole list, and at once if nothing is forbidden.
    pub(super) fn discarder<'e>(&self, filter: &'e Expr, item: Local) -> Option<&'e Expr> {
        let (callee, who, card) = binary_call(filter)?;
        let is_can_discard = |callee| natives::find("can_discard").map(Callee::Native) == Some(callee);
        let passes_on = |body: &Body| match &body.block.statements[..] {
            [Statement::Return(value)] => binary_call(value).is_some_and(|(callee, first, second)| {
                let parameters = [0, 1].map(|index| Some(Local(body.locals.start + index)));
                is_can_discard(callee) && [first.as_local(), second.as_local()] == parameters
            }),
            _ => false,
        };
        let is_it = is_can_discard(callee)
            || matches!(callee, Callee::Pure(id) if self.bodies[id].as_ref().is_some_and(passes_on));
        (is_it && card.as_local() == Some(item) && who.as_local().is_some_and(|who| who != item)).then_some(who)
    }

    /// The first register of values that are side by side already.
    pub(super) fn lined_up(&self, values: &[Expr]) -> Option<Reg> {
        let first = self.register(values.first()?.as_local()?);
        let is_in_place =
            |(value, register): (&Expr, Reg)| value.as_local().is_some_and(|local| self.register(local) == register);
        values.iter().zip(first..).all(is_in_place).then_some(first)
    }
}

fn binary_call(expr: &Expr) -> Option<(Callee, &Expr, &Expr)> {
    let Kind::Call(callee, arguments) = &*expr.kind else { return None };
    if let [first, second] = &arguments[..] { Some((*callee, first, second)) } else { None }
}
