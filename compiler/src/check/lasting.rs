//! Lasting effects: how long they last, and whose they are.

use sgs_diagnostic::Span;
use sgs_dsl::ast::{self, Duration};
use sgs_prelude::Builtin;
use sgs_runtime::ids::SkillId;
use sgs_runtime::value::{NONE, Value};
use sgs_runtime::vocabulary::Base;

use super::openings::Opening;
use super::{Checker, Place};
use crate::define::period_of;
use crate::tree::{Block, Callee, Expr, Kind, Statement};

impl Checker<'_, '_> {
    pub(super) fn grant(
        &mut self,
        duration: &Duration,
        until: Option<&(ast::Timing, Option<ast::Expr>)>,
        source: &[ast::Clause],
        span: Span,
    ) -> Statement {
        let scope = self.scope_of(duration, span);
        let until = until.map(|(timing, condition)| (timing, condition.as_ref()));
        if self.owner.is_none() {
            return self.grant_of_nobody(source, until, span);
        }
        let is_call_of =
            |&word: &Builtin| matches!(&*scope.kind, Kind::Call(callee, _) if *callee == Callee::native(word));
        let narrowing = [Builtin::UsingThus, Builtin::ThisUse].into_iter().find(is_call_of);
        let (scope, again) = if narrowing.is_some() { self.keep(scope) } else { (scope.clone(), scope) };
        let outer = std::mem::replace(&mut self.own_uses, narrowing.map(|word| (word, again)));
        let is_by_another = self.actor_is_owner() == Some(false);
        let was_by_another = std::mem::replace(&mut self.granted_by_another, is_by_another);
        let (grant, captures) = self.granted_clauses(source, until);
        self.granted_by_another = was_by_another;
        self.own_uses = outer;
        self.effect("this turn { … }", span);
        Statement::Grant { grant, owner: self.grantor(span), scope, captures }
    }

    /// Absent where either is.
    pub(super) fn actor_is_owner(&self) -> Option<bool> {
        Some(self.context.actor.as_ref()?.is_same_path(self.context.owner.as_ref()?))
    }

    fn scope_of(&mut self, duration: &Duration, span: Span) -> Expr {
        let (event, period) = (Base::AnyEvent.one(), Base::Period.one());
        let value = match duration {
            Duration::Period(which) => Expr::constant(period_of(*which).word(), period, span),
            Duration::Event(scope) => self.purely(Place::Condition, |this| this.hinted(scope, Some(event))),
        };
        if value.ty == period {
            self.check_is_running(&value);
            Expr::native(Builtin::Scope, vec![value], event, span)
        } else {
            self.expect(value, event)
        }
    }

    fn grantor(&self, span: Span) -> Expr {
        let owner = self.context.owner.clone().or_else(|| self.context.caller.clone());
        owner.unwrap_or(Expr::constant(NONE, Base::Player.maybe(), span))
    }

    /// In a `proc` this only looks for mistakes. Each skill that calls it gets clauses of its own.
    fn grant_of_nobody(
        &mut self,
        source: &[ast::Clause],
        until: Option<(&ast::Timing, Option<&ast::Expr>)>,
        span: Span,
    ) -> Statement {
        let Some(function) = self.function else {
            self.compiler.nobody_to_own(span);
            return Statement::Do(Expr::error(span));
        };
        self.compiler.lasting.procs.insert(function);
        let image = &self.compiler.image;
        let (clauses, grants, functions) = (image.clauses.len(), image.grants.len(), image.functions.len());
        self.owner = Some(SkillId::default());
        self.granted_clauses(source, until);
        self.owner = None;
        let image = &mut self.compiler.image;
        image.clauses.truncate(clauses);
        image.grants.truncate(grants);
        image.functions.truncate(functions);
        self.compiler.bodies.truncate(functions);
        self.effect("this turn { … }", span);
        Statement::Block(Block::default())
    }

    /// What to call for a function. One with a lasting effect is the skill's own copy, which is also told the owner.
    pub(super) fn callee_for(&mut self, function: usize, arguments: &mut Vec<Expr>, span: Span) -> Callee {
        let callee = self.compiler.signatures[function].callee;
        match self.owner.filter(|&skill| skill != SkillId::default()) {
            _ if !matches!(callee, Callee::Procedure(_)) => {}
            Some(skill) if self.compiler.lasting.procs.contains(&function) => {
                arguments.push(self.grantor(span));
                return self.compiler.copy_for(function, skill);
            }
            None => self.compiler.note_call(self.function, function, span),
            Some(_) => {}
        }
        callee
    }

    /// In `during using_thus` or `during this_use`, a trigger hears only of those cards.
    pub(super) fn require_own_use(&mut self, opening: &mut Opening, event: &Expr) {
        let (Some((word, scope)), Some(skill), span) = (self.own_uses.clone(), self.owner, event.span) else { return };
        let mut arguments = vec![event.clone(), self.mention(&scope, span)];
        arguments.extend((word == Builtin::UsingThus).then(|| Expr::constant(skill.word(), Base::Skill.one(), span)));
        let test = if word == Builtin::UsingThus { Builtin::IsUsedThus } else { Builtin::IsOfUse };
        opening.require(Expr::native(test, arguments, Base::Bool.one(), span));
    }
}
