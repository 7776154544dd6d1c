//! The operations that run an expression for each item of a list.

use sgs_diagnostic::{Lang, Span, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::vocabulary::{Base, Record};

use super::scope::{Binding, Origin};
use super::{Checker, Place};
use crate::analysis::{Kind, Referent};
use crate::namespace::{Entry, Meaning};
use crate::tree::{Expr, Fold, Local};

pub(super) const NAMES: [&str; 8] = ["any", "all", "count", "map", "sum", "least", "most", "sorted_by"];

impl Checker<'_, '_> {
    /// `sorted_by` is younger than the language, so it gives way to an author's own function of that name.
    pub(super) fn is_fold(&self, path: &ast::Path) -> bool {
        let is_function = |entry: &Entry| matches!(entry.meaning, Meaning::Function(_));
        NAMES.contains(&path.name.as_str())
            && (path.name != "sorted_by" || !self.compiler.entries(path, self.from).iter().any(is_function))
    }

    pub(super) fn filtered(&mut self, list: Expr, filter: &ast::Expr) -> Expr {
        let (binder, filter) = filter.as_filter();
        let (item, test) = self.for_item(&list, binder, |this, subject| this.condition(filter, subject).test);
        list.each(Fold::Filter, item, test)
    }

    /// With a binder, as in `c => …`, the item has that name and bare words are not about it.
    fn for_item(
        &mut self,
        list: &Expr,
        binder: Option<&ast::Word>,
        check: impl FnOnce(&mut Self, Option<&Expr>) -> Expr,
    ) -> (Local, Expr) {
        let (local, item) = self.fresh(list.ty.base.one(), list.span);
        let binding = self.item_binding(&item, binder);
        (
            local,
            self.with([binding], |this| {
                this.purely(Place::Filter, |this| check(this, binder.is_none().then_some(&item)))
            }),
        )
    }

    pub(super) fn item_binding(&mut self, item: &Expr, binder: Option<&ast::Word>) -> Binding {
        let Some(name) = binder else { return Binding::Item(item.clone()) };
        self.compiler.note_declared(name, Kind::Local, item.ty);
        Binding::Named { name: name.value.clone(), value: item.clone(), origin: Origin::Binder(name.span) }
    }

    pub(super) fn fold(&mut self, name: &str, list: Expr, argument: &ast::Argument, span: Span) -> Expr {
        if argument.label.is_some() || argument.choice.count.is_some() {
            let help = text!(
                "Write it with no label or count, as in `hand.any(red)`.",
                "请不要写标签或数量，如 `hand.any(red)`。"
            );
            return self.error(
                "call::extra_argument",
                argument.choice.span,
                text!("`{name}` takes one expression about each item", "`{name}` 需要一个关于每一项的表达式"),
                help,
            );
        }
        let (list, source, int) = (self.as_list(list), &argument.choice.value, Base::Int.one());
        let (item, body) = self.for_item(&list, argument.binder.as_ref(), |this, subject| match name {
            "any" | "all" | "count" => this.condition(source, subject).test,
            "map" => match this.value(source) {
                pile if pile.ty == Base::Pile.one()
                    && pile.as_constant().is_some()
                    && subject.is_some_and(|item| item.ty == Base::Player.one()) =>
                {
                    this.as_list(pile)
                }
                value => value,
            },
            _ => this.typed(source, int),
        });
        match name {
            "any" => list.each(Fold::Any, item, body),
            "all" => list.each(Fold::Any, item, body.negated()).negated(),
            "count" => Expr::native(Builtin::Count, vec![list.each(Fold::Filter, item, body)], int, span),
            "sum" => Expr::native(Builtin::Total, vec![list.each(Fold::Map, item, body)], int, span),
            "map" if body.ty.is_error() => body,
            "map" if body.ty.base == Base::Void => self.expect(body, int),
            "map" if body.ty.list => {
                let ty = body.ty.present();
                Expr::native(Builtin::Flatten, vec![list.each(Fold::Map, item, body)], ty, span)
            }
            "map" => list.each(Fold::Map, item, body),
            _ => {
                let (ty, (first, again)) = (list.ty, self.keep(list));
                let keys = again.each(Fold::Map, item, body);
                if name == "sorted_by" {
                    return Expr::native(Builtin::Sorted, vec![first, keys], ty, span);
                }
                Expr::native(Builtin::Extremes, vec![first, keys, Expr::truth(name == "least", span)], ty, span)
            }
        }
    }

    /// `history(damage, this turn)`, whose first argument is a kind of event.
    pub(super) fn history(&mut self, arguments: &[ast::Argument], span: Span) -> Expr {
        let kind = arguments
            .first()
            .filter(|_| arguments.iter().all(|argument| argument.label.is_none()))
            .and_then(|kind| kind.choice.value.as_word());
        let base = kind.and_then(|kind| self.compiler.base_named(kind, self.from.pack));
        if let Some(ast::ExprKind::Name(path)) = arguments.first().map(|kind| &*kind.choice.value.kind) {
            self.compiler.note(path.span, |compiler| compiler.type_referent(base?));
            if self.compiler.is_cursor(&path.name) {
                let kinds = Record::public().filter(|record| record.is_remembered());
                let mut offers: Vec<Referent> =
                    kinds.filter_map(|kind| self.compiler.type_referent(Base::Event(kind))).collect();
                offers.extend(self.compiler.event_referents(path, self.from));
                self.compiler.offer(offers);
            }
        }
        let (record, declared, period) = match (base, arguments) {
            (Some(Base::Event(record)), [_, period]) if record.is_remembered() => (record, 0, period),
            (Some(Base::Custom(event)), [_, period]) => (Record::Custom, event, period),
            _ => {
                let kinds = Record::public().filter(|record| record.is_remembered()).map(|record| record.name());
                let kinds = Lang::En.join(kinds);
                let message = text!("`history` takes a kind of event and a period", "`history` 需要一种事件和一个时段");
                let help = text!(
                    "Write, say, `history(damage, this turn)`. The kinds are `{kinds}`.",
                    "例如 `history(damage, this turn)`。事件有 `{kinds}`。"
                );
                return self.error("call::history", span, message, help);
            }
        };
        let period = self.typed(&period.choice.value, Base::Period.one());
        let arguments = vec![Expr::int(record as i32, span), Expr::int(declared.into(), span), period];
        Expr::native(Builtin::History, arguments, base.unwrap_or(Base::Error).many(), span)
    }
}
