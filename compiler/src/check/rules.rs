//! The clauses that hold all the time: `modify`, `forbid` and `has`.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, Assignment};
use sgs_runtime::program::{ClauseKind, Hook};
use sgs_runtime::vocabulary::{Base, Type};

use super::clauses::Draft;
use super::openings::Opening;
use super::scope::Binding;
use super::{Checker, Place};
use crate::tree::{Block, Expr};

impl Checker<'_, '_> {
    /// A modifier or, with no change given, a prohibition.
    pub(super) fn rule(
        &mut self,
        head: &ast::Head,
        change: Option<(&ast::Spanned<Assignment>, &ast::Expr)>,
        clause: &ast::Clause,
    ) -> Option<Draft> {
        let (query, span) = (self.query(head, change.is_some())?, clause.span);
        let (names, types): (Vec<&'static str>, Vec<Type>) = query.info().parameters().unzip();
        let (mut focus, result) = (None, query.info().result().unwrap_or(Base::Int.one()));
        let body = self.body(|this| {
            let arguments: Vec<_> = names.iter().copied().zip(this.enter_clause(false, &types, span)).collect();
            let mut opening = Opening::default();
            focus = this.query_patterns(&mut opening, &arguments, head);
            this.scope.extend(arguments.into_iter().map(|(name, value)| Binding::Argument { name, value }));
            this.require_riders(&mut opening, &clause.riders);
            let value = change.map_or(Expr::int(1, span), |(sign, value)| {
                if result.list && sign.value != Assignment::Add {
                    let message = text!("this list can only be added to", "这个列表只能加入");
                    this.error("type::mismatch", sign.span, message, text!("Write `+=`.", "请写 `+=`。"));
                } else if sign.value != Assignment::Set && result.base != Base::Int && !result.list {
                    this.error(
                        "type::mismatch",
                        sign.span,
                        text!("only a number can be added to", "只有数字才能加减"),
                        text!("Write `=`.", "请写 `=`。"),
                    );
                }
                let value = this.purely(Place::Modifier, |this| this.typed(value, result));
                if sign.value == Assignment::Subtract { Self::negate(value, span) } else { value }
            });
            Block { statements: opening.close(value, Vec::new(), Vec::new()), branch: Some(span) }
        });
        let kind = change.map_or(ClauseKind::Forbid, |(sign, _)| {
            if sign.value == Assignment::Set { ClauseKind::Set } else { ClauseKind::Add }
        });
        Some(Draft {
            hook: Hook::Query(query),
            kind,
            key: None,
            focus,
            recasts: false,
            has_rider: false,
            watched: None,
            counted: None,
            body,
        })
    }

    pub(super) fn lending(&mut self, skills: &ast::Expr, clause: &ast::Clause) -> Draft {
        let body = self.body(|this| {
            this.enter_clause(clause.riders.actors.is_some(), &[], clause.span);
            let mut opening = Opening::default();
            this.require_riders(&mut opening, &clause.riders);
            let skills = this.purely(Place::Modifier, |this| this.typed(skills, Base::Skill.many()));
            Block { statements: opening.close(skills, Vec::new(), Vec::new()), branch: Some(clause.span) }
        });
        self.offered(Hook::Has, ClauseKind::Has, &clause.riders, body)
    }
}
