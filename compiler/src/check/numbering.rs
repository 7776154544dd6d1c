//! The numbers of a menu's options: naming the one taken, filtering them, and taking several.
//!
//! A choice of several is a loop around one menu. Each round takes one option that has not been taken.

use sgs_diagnostic::Span;
use sgs_dsl::ast::{self, Count};
use sgs_prelude::Builtin;
use sgs_runtime::program::Comparison;
use sgs_runtime::vocabulary::Base;

use super::openings::Opening;
use super::scope::Origin;
use super::{Checker, Place};
use crate::analysis;
use crate::tree::{Block, Expr, Kind, Local, Statement};

/// What each option has to test and to note.
#[derive(Default)]
pub(super) struct Numbers<'s> {
    filter: Option<&'s ast::Expr>,
    /// Whether the only option was taken, the number of the one that was, or the list of those that were.
    taken: Option<(Local, Expr)>,
    /// In `all of`, the number whose turn it is.
    due: Option<Expr>,
}

impl Checker<'_, '_> {
    pub(super) fn numbered_menu(
        &mut self,
        chooser: Option<&ast::Expr>,
        optional: bool,
        options: &[ast::MenuOption],
        otherwise: Option<&ast::Block>,
        source: &ast::Numbering,
        span: Span,
    ) -> Statement {
        let mut numbers = Numbers { filter: source.filter.as_ref(), ..Numbers::default() };
        let ty = match (&source.count, &source.name) {
            (None, None) => return self.menu(chooser, optional, options, otherwise, &numbers, span),
            (None, _) if options.len() == 1 => Base::Bool.one(),
            (None, _) => Base::Int.one(),
            (Some(_), _) => Base::Int.many(),
        };
        let (local, taken) = self.fresh(ty, span);
        numbers.taken = Some((local, taken.clone()));
        let mut statements = vec![Statement::store(local, Expr::constant(0, ty, span))];
        if let Some(count) = &source.count {
            let (item, round) = self.fresh(Base::Int.one(), span);
            let last = Expr::int(options.len() as i32, span);
            let (least, most) = self.option_bounds(count, last.clone(), &mut statements);
            let is_all = matches!(count, Count::All);
            numbers.due = is_all.then(|| round.clone());
            // A `break` in an option would leave this loop, and not the author's.
            let outer = std::mem::replace(&mut self.context.in_loop, false);
            self.epoch += 1;
            let mut menu = self.menu(chooser, optional && is_all, options, None, &numbers, span);
            self.context.in_loop = outer;
            if let (Statement::Menu { options, otherwise, .. }, false) = (&mut menu, is_all) {
                options.extend(stopping(&round, least, optional));
                otherwise.statements.push(Statement::Break);
            }
            let is_small = most.as_constant().is_some_and(|most| most <= options.len() as i64);
            let most =
                if is_small { most } else { Expr::native(Builtin::Min, vec![most, last], Base::Int.one(), span) };
            let list = Expr::native(Builtin::Range, vec![Expr::int(1, span), most], ty, span);
            statements.push(Statement::For { item, list, together: false, body: Block::of(vec![menu]) });
            if let Some(otherwise) = otherwise {
                let took_none = Expr::native(Builtin::Empty, vec![taken.clone()], Base::Bool.one(), span);
                let arms = vec![(took_none, self.block(otherwise))];
                statements.push(Statement::If { arms, otherwise: Block::default() });
            }
        } else {
            statements.push(self.menu(chooser, optional, options, otherwise, &numbers, span));
        }
        if let Some(name) = &source.name {
            self.bind(&name.value, taken, Origin::Declared(name.span));
            self.compiler.note_declared(name, analysis::Kind::Local, ty);
        }
        Statement::Block(Block::of(statements))
    }

    /// The fewest, where there may be more, and the most. Both are worked out once.
    fn option_bounds(&mut self, count: &Count, last: Expr, statements: &mut Vec<Statement>) -> (Option<Expr>, Expr) {
        let mut bound = |source: &ast::Expr| {
            let mut value = self.purely(Place::Condition, |this| this.typed(source, Base::Int.one()));
            let (local, stored) = self.fresh(value.ty, value.span);
            if value.as_constant().is_none() {
                statements.push(Statement::store(local, std::mem::replace(&mut value, stored)));
            }
            value
        };
        match count {
            Count::All => (None, last),
            Count::Exactly(count) => (None, bound(count)),
            Count::Between(low, high) => (Some(bound(low)), high.as_ref().map_or(last, bound)),
        }
    }

    /// `number` has an empty span, as nobody wrote it.
    pub(super) fn number_option(
        &mut self,
        opening: &mut Opening,
        declared: &mut Vec<Statement>,
        numbers: &Numbers,
        number: Expr,
    ) {
        if let Some(filter) = numbers.filter {
            opening.require(self.purely(Place::Filter, |this| this.matches(number.clone(), filter).test));
        }
        let Some((local, taken)) = numbers.taken.clone() else { return };
        let (ty, span) = (taken.ty, number.span);
        let value = if ty.list {
            opening.require(match numbers.due.clone() {
                Some(due) => number.clone().compared(Comparison::Equal, due),
                None => Self::contains(taken.clone(), number.clone()).negated(),
            });
            Expr::native(Builtin::Concat, vec![taken, Expr::new(Kind::List(vec![number]), ty, span)], ty, span)
        } else {
            number.with_type(ty)
        };
        declared.push(Statement::store(local, value));
    }
}

/// An option after the last, which is never run. While it is possible, the menu can be declined.
fn stopping(round: &Expr, least: Option<Expr>, optional: bool) -> Option<Block> {
    let one = Expr::int(1, round.span);
    let has_enough = least.map(|least| round.clone().compared(Comparison::Greater, least));
    let has_not_begun = optional.then(|| round.clone().compared(Comparison::Equal, one.clone()));
    let may_stop = has_enough.into_iter().chain(has_not_begun).reduce(Expr::or)?;
    Some(Block::of(vec![Statement::require(may_stop), Statement::Ready(one)]))
}

/// For an opening: that some option of a choice of several is possible at first.
pub(super) fn first_round(several: &Statement) -> Option<Vec<Statement>> {
    let Statement::Block(block) = several else { return None };
    let (Statement::For { item, list, body, .. }, preparations) = block.statements.split_last()? else { return None };
    let Statement::Menu { menu, options, .. } = body.statements.first()? else { return None };
    let round = Statement::store(*item, Expr::int(1, list.span));
    Some([preparations, &[round, Statement::AnyOption { menu: *menu, options: options.len() }]].concat())
}
