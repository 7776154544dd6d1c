//! What can be known before play, so that less code runs in it.

use sgs_prelude::Builtin;
use sgs_runtime::program::{Op, PickSpec, Reg};
use sgs_runtime::vocabulary::Base;

use super::Lowering;
use crate::tree::{Body, Callee, Expr, Kind, Local, Statement};

/// Whether the opening reads neither the owner nor the actor, which are the first two parameters.
pub(super) fn has_impersonal_opening(body: &Body) -> bool {
    let is_impersonal = |value: &Expr| body.locals.clone().take(2).all(|local| !value.mentions(Local(local)));
    let mut statements = body.block.statements.iter().skip_while(|statement| {
        matches!(statement, Statement::Require { condition, otherwise }
            if otherwise.statements.is_empty() && is_impersonal(condition))
    });
    matches!(statements.next(), Some(Statement::Ready(value)) if is_impersonal(value))
}

/// A function's picks of characters or of cards are not secret unless it has someone else pick the same kind of thing.
pub(super) fn open_unrivalled_picks(picks: &mut [PickSpec]) {
    for kind in [Base::Player, Base::Card] {
        let is_rivalled = picks.iter().any(|spec| spec.kind == kind && spec.secret && !spec.by_actor);
        picks.iter_mut().filter(|spec| spec.kind == kind).for_each(|spec| spec.secret &= is_rivalled);
    }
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
        let is_can_discard = |callee| callee == Callee::native(Builtin::CanDiscard);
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

/// For `count` or `empty` of a list whose length a built-in gives without making it: that built-in, and its argument.
pub(super) fn counter(of: Builtin, callee: Callee, arguments: &[Expr]) -> Option<(Callee, &[Expr])> {
    let [list] = arguments else { return None };
    let Kind::Call(Callee::Native(maker), arguments) = &*list.kind else { return None };
    let counter = match Builtin::of_native(*maker) {
        Builtin::Hand => Builtin::HandCount,
        Builtin::Equipped => Builtin::EquippedCount,
        Builtin::Cards => Builtin::CardsCount,
        Builtin::AllCards => Builtin::AllCardsCount,
        _ => return None,
    };
    (callee == Callee::native(of)).then(|| (Callee::native(counter), &arguments[..]))
}

fn binary_call(expr: &Expr) -> Option<(Callee, &Expr, &Expr)> {
    let Kind::Call(callee, arguments) = &*expr.kind else { return None };
    if let [first, second] = &arguments[..] { Some((*callee, first, second)) } else { None }
}
