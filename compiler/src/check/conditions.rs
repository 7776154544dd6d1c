//! Conditions, and what each outcome proves to exist.
//!
//! A condition can be *about* a subject, as in a filter or after `is`. There a value that is not itself true or
//! false is a pattern: `red` means `it is red`.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, ExprKind, Operator as Sign};
use sgs_prelude::Builtin;
use sgs_runtime::program::Comparison;
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::Checker;
use super::old_rules::OldRule;
use super::scope::{Binding, Fact};
use crate::tree::{Expr, Fold, Kind};

pub(super) struct Condition {
    pub test: Expr,
    pub if_true: Vec<Fact>,
    pub if_false: Vec<Fact>,
}

impl From<Expr> for Condition {
    fn from(test: Expr) -> Self {
        Self { test, if_true: Vec::new(), if_false: Vec::new() }
    }
}

impl Condition {
    pub fn negated(self) -> Self {
        Self { test: self.test.negated(), if_true: self.if_false, if_false: self.if_true }
    }
}

impl Checker<'_, '_> {
    pub(super) fn condition(&mut self, source: &ast::Expr, subject: Option<&Expr>) -> Condition {
        let span = source.span;
        let mut condition = match &*source.kind {
            ExprKind::Not(inner) => self.condition(inner, subject).negated(),
            ExprKind::Binary(Sign::And, left, right) => {
                let left = self.condition(left, subject);
                let right = self.knowing(&left.if_true, |this| this.condition(right, subject));
                Condition {
                    test: left.test.and(right.test),
                    if_true: [left.if_true, right.if_true].concat(),
                    if_false: Vec::new(),
                }
            }
            ExprKind::Binary(Sign::Or, left, right) => {
                let left = self.condition(left, subject);
                let right = self.knowing(&left.if_false, |this| this.condition(right, subject));
                Condition {
                    test: left.test.or(right.test),
                    if_true: Vec::new(),
                    if_false: [left.if_false, right.if_false].concat(),
                }
            }
            ExprKind::Exists(inner) => self.exists(inner),
            ExprKind::Binary(Sign::Is, value, pattern) => {
                let value = self.value(value);
                self.matches(value, pattern)
            }
            ExprKind::Binary(Sign::In, item, list) => self.membership(item, list).into(),
            ExprKind::Binary(Sign::Equal, left, right) => self.equality(left, right, span),
            ExprKind::Binary(Sign::NotEqual, left, right) => self.inequality(left, right, span),
            ExprKind::Binary(sign, left, right) if let Some(comparison) = ordering_of(*sign) => {
                self.typed(left, Base::Int.one()).compared(comparison, self.typed(right, Base::Int.one())).into()
            }
            _ => match subject {
                Some(subject) => self.pattern(subject, source).into(),
                None => self.plain_truth(source).into(),
            },
        };
        condition.test.span = span;
        condition
    }

    fn plain_truth(&mut self, source: &ast::Expr) -> Expr {
        let effects = self.effects;
        let value = self.value(source);
        // An effect that may not come about, such as `ask_use`, is true if it did. A 拼点 would be read as won.
        let is_contest = value.ty.base == Base::Event(Record::Contest);
        if self.effects > effects && value.ty.optional && !is_contest && matches!(value.ty.base, Base::Event(_)) {
            return value.exists();
        }
        let found = self.type_text(value.ty);
        let help = match value.ty {
            Type { base: Base::Error, .. } | Type { base: Base::Bool, list: false, optional: false } => return value,
            Type { optional: true, list: false, .. } if is_contest => text!(
                "For a win, write `beats(…)` instead. For whether it took place, add `exists`.",
                "判断是否赢，请改写成 `beats(…)`；判断是否进行了拼点，请在后面加上 `exists`。"
            ),
            Type { optional: true, .. } => {
                text!("To test that it is there, add `exists`.", "若要判断它是否存在，请在后面加上 `exists`。")
            }
            Type { list: true, .. } => {
                text!("To test that it has items, write `not ….empty`.", "若要判断它不为空，请写 `not ….empty`。")
            }
            Type { base: Base::Int, .. } => {
                text!("Compare it with something, as in `… > 0`.", "请把它和别的数比较，如 `… > 0`。")
            }
            _ => text!(
                "Say what is tested, as in `card is 杀`. For several, write `card is [杀, 决斗]`.",
                "请写明要判断什么，如 `card is 杀`。若有多种，请写 `card is [杀, 决斗]`。"
            ),
        };
        self.error(
            "type::not_a_condition",
            source.span,
            text!("expected a condition, and found {found}", "这里需要条件，实际是{found}"; found),
            help,
        )
    }

    fn exists(&mut self, source: &ast::Expr) -> Condition {
        let value = self.unnarrowed(source, None);
        self.require_optional(&value);
        let (test, fact) = self.existence(value);
        Condition { test, if_true: vec![fact], if_false: Vec::new() }
    }

    pub(super) fn require_optional(&mut self, value: &Expr) {
        if value.ty.optional || value.ty.is_error() {
            return;
        }
        let help = if value.ty.list {
            text!("To test that it has items, write `not ….empty`.", "若要判断它不为空，请写 `not ….empty`。")
        } else {
            text!(
                "Remove the test. For a character, you may mean `.alive`.",
                "请删掉这个判断。若是角色，也许你想写 `.alive`。"
            )
        };
        let found = self.type_text(value.ty);
        self.error(
            "type::always_exists",
            value.span,
            text!("this {found} always exists", "这里的{found}总是存在的"; found),
            help,
        );
    }

    /// `value is pattern`. An absent value matches nothing.
    pub(super) fn matches(&mut self, value: Expr, pattern: &ast::Expr) -> Condition {
        if is_none(pattern) {
            let (test, fact) = self.existence(value);
            return Condition { test: test.negated(), if_true: Vec::new(), if_false: vec![fact] };
        }
        let (exists, fact) = self.existence(value);
        let subject = fact.value.clone();
        if let Some(test) = truth_test(&subject, pattern).filter(|_| !self.keeps(OldRule::TruthsIgnoreTheirSubject)) {
            return Condition { test: exists.and(test), if_true: vec![fact], if_false: Vec::new() };
        }
        let inner = self.with([Binding::Known(fact.clone()), Binding::Item(subject.clone())], |this| {
            this.condition(pattern, Some(&subject))
        });
        Condition { test: exists.and(inner.test), if_true: [vec![fact], inner.if_true].concat(), if_false: Vec::new() }
    }

    fn membership(&mut self, item: &ast::Expr, list: &ast::Expr) -> Expr {
        let list = self.list(list);
        let (local, each) = self.fresh(list.ty.base.one(), item.span);
        if matches!(*item.kind, ExprKind::Card(..)) {
            let test = self.pattern(&each, item);
            return list.each(Fold::Any, local, test);
        }
        let item = self.hinted(item, Some(each.ty));
        if item.ty.present() == each.ty || each.ty.base == Base::Unknown {
            return Self::contains(list, item);
        }
        let (exists, fact) = self.existence(item);
        let test = self.related(each, fact.value);
        exists.and(list.each(Fold::Any, local, test))
    }

    /// Between genders it is more than "not equal", since one who has none is neither alike nor unlike.
    fn inequality(&mut self, left: &ast::Expr, right: &ast::Expr, span: Span) -> Condition {
        let mut equality = self.equality(left, right, span);
        match &mut *equality.test.kind {
            Kind::Compare(comparison, left, _) if left.ty.base == Base::Gender => {
                *comparison = comparison.negated();
                equality
            }
            _ => equality.negated(),
        }
    }

    fn equality(&mut self, left: &ast::Expr, right: &ast::Expr, span: Span) -> Condition {
        if is_none(right) {
            return self.exists(left).negated();
        }
        let left = self.value(left);
        if let (true, ExprKind::List(patterns)) = (left.ty.list || left.ty.base == Base::Zone, &*right.kind) {
            return self.same_items(left, patterns, span).into();
        }
        let right = self.hinted(right, Some(left.ty));
        if left.ty.is_error() || right.ty.is_error() {
            return Expr::error(span).into();
        }
        if left.ty.base == right.ty.base && !left.ty.list && !right.ty.list && left.ty.base != Base::Void {
            return Self::equal(left, right).into();
        }
        if left.ty == right.ty && left.ty.list && !left.ty.optional {
            return Expr::native(Builtin::SameItems, vec![left, right], Base::Bool.one(), span).into();
        }
        let help = if !left.ty.list
            && !right.ty.list
            && self.relation(Expr { ty: left.ty.present(), ..left.clone() }, right.clone()).is_some()
        {
            text!("Write `is` instead, or `is not`.", "请改用 `is` 或 `is not`。")
        } else if [(&left, &right), (&right, &left)]
            .iter()
            .any(|(list, number)| list.ty.list && number.ty == Base::Int.one())
        {
            text!("For how many there are, add `.count`.", "若要数量，请加上 `.count`。")
        } else {
            text!("Compare two values of one type.", "请比较同一类型的两个值。")
        };
        let (left, right) = (self.type_text(left.ty), self.type_text(right.ty));
        self.error(
            "type::comparison",
            span,
            text!("{left} cannot be compared with {right}", "{left}不能与{right}比较"; left, right),
            help,
        )
        .into()
    }

    /// `list == [a, b]`: as many items, each matching its pattern.
    fn same_items(&mut self, list: Expr, patterns: &[ast::Expr], span: Span) -> Expr {
        let list = self.as_list(list);
        let (first, again) = self.keep(list);
        let count = Expr::native(Builtin::Count, vec![first], Base::Int.one(), span);
        let mut test = count.compared(Comparison::Equal, Expr::int(patterns.len() as i32, span));
        let patterns = &patterns[..self.compiler.bounded(patterns.len() as i32, span, 0, 100) as usize];
        for (pattern, position) in patterns.iter().zip(1..) {
            let item = Expr::native(
                Builtin::Item,
                vec![again.clone(), Expr::int(position, span)],
                again.ty.base.one(),
                pattern.span,
            );
            test = test.and(self.matches(item, pattern).test);
        }
        test
    }
}

/// `true` and `false`, as patterns about a condition.
pub(super) fn truth_test(subject: &Expr, pattern: &ast::Expr) -> Option<Expr> {
    match pattern.as_word().filter(|_| subject.ty == Base::Bool.one())? {
        "true" => Some(subject.clone()),
        "false" => Some(subject.clone().negated()),
        _ => None,
    }
}

fn is_none(source: &ast::Expr) -> bool {
    source.as_word() == Some("none")
}

fn ordering_of(sign: Sign) -> Option<Comparison> {
    Some(match sign {
        Sign::Less => Comparison::Less,
        Sign::LessOrEqual => Comparison::LessOrEqual,
        Sign::Greater => Comparison::Greater,
        Sign::GreaterOrEqual => Comparison::GreaterOrEqual,
        _ => return None,
    })
}
