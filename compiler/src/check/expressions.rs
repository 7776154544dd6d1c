//! Expressions that give values.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, ExprKind, Operator as Sign};
use sgs_prelude::Builtin;
use sgs_runtime::program::Operator;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Type};

use super::Checker;
use crate::define::period_of;
use crate::tree::{Expr, Kind};

impl Checker<'_, '_> {
    pub(super) fn typed(&mut self, source: &ast::Expr, ty: Type) -> Expr {
        if ty == Base::Bool.one() {
            return self.condition(source, None).test;
        }
        let value = self.hinted(source, Some(ty));
        self.expect(value, ty)
    }

    pub(super) fn value(&mut self, source: &ast::Expr) -> Expr {
        self.hinted(source, None)
    }

    pub(super) fn list(&mut self, source: &ast::Expr) -> Expr {
        let value = self.value(source);
        self.as_list(value)
    }

    /// The hint only settles which of several things with one name is meant.
    pub(super) fn hinted(&mut self, source: &ast::Expr, hint: Option<Type>) -> Expr {
        let value = self.unnarrowed(source, hint);
        self.narrowed(value)
    }

    pub(super) fn unnarrowed(&mut self, source: &ast::Expr, hint: Option<Type>) -> Expr {
        let span = source.span;
        match &*source.kind {
            _ if self.compiler.is_waiting() => Expr::error(span),
            ExprKind::Number(number) => Expr::int(*number, span),
            ExprKind::Suit(suit) => Expr::constant((*suit).into(), Base::Suit.one(), span),
            ExprKind::Period(period) => Expr::constant(period_of(*period).word(), Base::Period.one(), span),
            ExprKind::ThisSkill => match self.owner {
                Some(skill) => Expr::constant(skill.word(), Base::Skill.one(), span),
                None => self.error(
                    "name::out_of_place",
                    span,
                    text!("there is no `this skill` here", "这里没有 `this skill`"),
                    text!("Name the skill, or pass it in.", "请写明技能的名字，或把它作为参数传入。"),
                ),
            },
            ExprKind::Name(path) => self.name(path, hint),
            ExprKind::List(items) => self.list_literal(items, hint, span),
            ExprKind::Call { receiver, name, arguments } => {
                let receiver = receiver.as_ref().map(|receiver| self.receiver(receiver));
                Expr { span, ..self.call(receiver, name, arguments, span) }
            }
            ExprKind::Index(list, position) => {
                let (list, position) = (self.list(list), self.typed(position, Base::Int.one()));
                let ty = list.ty.base.one();
                Expr::native(Builtin::Item, vec![list, position], ty, span)
            }
            ExprKind::Card(..) => {
                let message = text!("a card with a suit is a pattern, not a value", "带花色的牌名是匹配条件，不是值");
                let help = text!(
                    "Use it after `is` or `where`, or before `in`.",
                    "请把它写在 `is`、`where` 之后，或 `in` 之前。"
                );
                self.error("type::pattern", span, message, help)
            }
            ExprKind::Negate(operand) => {
                let operand = self.typed(operand, Base::Int.one());
                Self::negate(operand, span)
            }
            ExprKind::Conditional { arms, otherwise } => self.conditional(arms, otherwise, hint, span),
            ExprKind::Binary(Sign::Where, list, filter) => {
                let list = self.list(list);
                Expr { span, ..self.filtered(list, filter) }
            }
            ExprKind::Binary(Sign::OrElse, first, second) => self.or_else(first, second, hint, span),
            ExprKind::Binary(sign, left, right) => match arithmetic_of(*sign) {
                Some(operator) => {
                    let left = self.hinted(left, hint);
                    self.arithmetic(operator, left, right, span)
                }
                None => self.condition(source, None).test,
            },
            ExprKind::NamedFilter(..) => unreachable!("the grammar puts one only after `where`"),
            ExprKind::Not(_) | ExprKind::Exists(_) => self.condition(source, None).test,
        }
    }

    pub(super) fn negate(operand: Expr, span: Span) -> Expr {
        match operand.as_constant() {
            Some(number) => Expr::constant(-number, operand.ty, span),
            None => Expr::new(Kind::Arithmetic(Operator::Subtract, Expr::int(0, span), operand), Base::Int.one(), span),
        }
    }

    /// On lists, `+` joins and `-` takes out.
    pub(super) fn arithmetic(&mut self, operator: Operator, left: Expr, right: &ast::Expr, span: Span) -> Expr {
        let left = if left.ty == Base::Zone.one() { self.as_list(left) } else { left };
        if !left.ty.list || !matches!(operator, Operator::Add | Operator::Subtract) {
            let (left, right) = if left.ty.is_error() {
                (left, self.value(right))
            } else {
                (self.expect(left, Base::Int.one()), self.typed(right, Base::Int.one()))
            };
            let ty = if left.ty.is_error() { left.ty } else { Base::Int.one() };
            return Expr::new(Kind::Arithmetic(operator, left, right), ty, span);
        }
        let right = self.hinted(right, Some(left.ty));
        let ty = Self::join(left.ty, right.ty).base.many();
        let arguments = vec![self.expect(left, ty), self.expect(right, ty)];
        Expr::native(if operator == Operator::Add { Builtin::Concat } else { Builtin::Without }, arguments, ty, span)
    }

    fn list_literal(&mut self, items: &[ast::Expr], hint: Option<Type>, span: Span) -> Expr {
        let hint = hint.map(|hint| hint.base.one());
        let items: Vec<Expr> = items.iter().map(|item| self.hinted(item, hint)).collect();
        // A card's name stands for its skill only in a list that wants skills.
        let wanted = hint
            .filter(|hint| hint.base == Base::Skill && items.iter().any(|item| item.ty.base == Base::Name))
            .or(items.first().map(|first| first.ty.base.one()));
        let Some(wanted) = wanted else { return Expr::constant(0, Base::Unknown.many(), span) };
        let items = items.into_iter().map(|item| self.expect(item, wanted)).collect();
        Expr::new(Kind::List(items), if wanted.is_error() { wanted } else { wanted.base.many() }, span)
    }

    fn or_else(&mut self, first: &ast::Expr, second: &ast::Expr, hint: Option<Type>, span: Span) -> Expr {
        let first = self.unnarrowed(first, hint);
        self.require_optional(&first);
        let second = self.hinted(second, Some(first.ty));
        let ty = Type { optional: second.ty.optional, ..Self::join(first.ty, second.ty) };
        let (first, second) = (self.expect(first, Type { optional: true, ..ty }), self.expect(second, ty));
        Expr::new(Kind::OrElse(first, second), ty, span)
    }

    fn conditional(
        &mut self,
        arms: &[(ast::Expr, ast::Expr)],
        otherwise: &ast::Expr,
        hint: Option<Type>,
        span: Span,
    ) -> Expr {
        let Some(((test, then), rest)) = arms.split_first() else { return self.hinted(otherwise, hint) };
        let test = self.condition(test, None);
        let then = self.knowing(&test.if_true, |this| this.hinted(then, hint));
        let otherwise =
            self.knowing(&test.if_false, |this| this.conditional(rest, otherwise, hint.or(Some(then.ty)), span));
        let ty = Self::join(then.ty, otherwise.ty);
        let (then, otherwise) = (self.expect(then, ty), self.expect(otherwise, ty));
        Expr::new(Kind::Conditional { test: test.test, then, otherwise }, ty, span)
    }
}

fn arithmetic_of(sign: Sign) -> Option<Operator> {
    Some(match sign {
        Sign::Add => Operator::Add,
        Sign::Subtract => Operator::Subtract,
        Sign::Multiply => Operator::Multiply,
        Sign::Divide => Operator::Divide,
        Sign::Remainder => Operator::Remainder,
        _ => return None,
    })
}
