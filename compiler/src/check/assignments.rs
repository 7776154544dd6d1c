//! Naming values, and changing variables and events.

use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::ast::{self, Assignment};
use sgs_runtime::program::Operator;
use sgs_runtime::vocabulary::{Base, Record, Timing};

use super::Checker;
use crate::define::effect_on;
use crate::packs::PRELUDE_PACK;
use crate::tree::{Expr, Kind, Statement};

impl Checker<'_, '_> {
    pub(super) fn let_statement(
        &mut self,
        name: &ast::Word,
        mutable: bool,
        ty: Option<&ast::TypeName>,
        source: &ast::Expr,
    ) -> Statement {
        let mut value = match ty.map(|ty| self.compiler.resolve_type(ty, self.from.pack)) {
            Some(ty) => self.typed(source, ty).with_type(ty),
            None => self.value(source),
        };
        let word = &name.value;
        if value.ty.base == Base::Void {
            let help = text!("Write it as a statement of its own.", "请把它单独写成一条语句。");
            value = self.error(
                "type::mismatch",
                source.span,
                text!("this gives no value to call `{word}`", "它没有结果，不能命名为 `{word}`"),
                help,
            );
        } else if value.ty.base == Base::Unknown {
            let help = text!("Write its type, as in `{word}: [card] = []`.", "请写明类型，如 `{word}: [card] = []`。");
            value = self.error(
                "type::cannot_infer",
                name.span,
                text!("the type of `{word}` cannot be worked out", "无法推断 `{word}` 的类型"),
                help,
            );
        }
        let local = self.declare(name, value.ty);
        self.locals[local.0 as usize].mutable = mutable;
        Statement::store(local, value)
    }

    pub(super) fn assignment(
        &mut self,
        target: &ast::Expr,
        assignment: Assignment,
        source: &ast::Expr,
        span: Span,
    ) -> Statement {
        let effects = self.effects;
        let target = self.unnarrowed(target, Some(Base::Int.one()));
        let is_repeatable = self.effects == effects || assignment == Assignment::Set;
        let value = match assignment {
            Assignment::Set => self.typed(source, target.ty),
            Assignment::Add | Assignment::Subtract => {
                let held = self.narrowed(target.clone());
                let value = self.arithmetic(
                    if assignment == Assignment::Add { Operator::Add } else { Operator::Subtract },
                    held,
                    source,
                    span,
                );
                self.expect(value, target.ty)
            }
        };
        if let Some(help) = self.why_fixed(&target, is_repeatable) {
            self.error("assign::read_only", target.span, text!("this cannot be changed here", "这里不能修改它"), help);
        } else if target.as_local().is_none() {
            self.effect("=", span);
        }
        if assignment == Assignment::Add {
            self.warn_of_chain(&target);
        }
        self.forget(&target);
        Statement::Assign { target, value }
    }

    fn why_fixed(&self, target: &Expr, is_repeatable: bool) -> Option<Text> {
        match &*target.kind {
            _ if target.ty.is_error() => None,
            _ if !is_repeatable => {
                Some(text!("Name what comes before the dot with `let` first.", "请先用 `let` 给点号之前的部分命名。"))
            }
            Kind::Variable(..) => None,
            Kind::Local(local) if local.0 < self.context.first_local => Some(text!(
                "A lasting effect keeps a copy of this value. Use a `memory` for one that changes.",
                "持续效果保存的是这个值的副本。会变化的值请用 `memory`。"
            )),
            Kind::Local(local) if self.locals[local.0 as usize].mutable => None,
            Kind::Local(_) => {
                Some(text!("Only a name declared with `var` can change.", "只有用 `var` 声明的名字才能修改。"))
            }
            Kind::Field(event, index) => self.why_field_fixed(event, *index),
            _ if let Some(help) = self.effect_instead_of(target) => Some(help),
            _ => Some(text!(
                "Use an effect: HP, say, changes through `recover`, `damage` and `lose_hp`.",
                "请使用效果：例如体力要通过 `recover`、`damage` 和 `lose_hp` 改变。"
            )),
        }
    }

    /// For a built-in that reads a state, where changing that state was meant.
    pub(super) fn effect_instead_of(&self, reading: &Expr) -> Option<Text> {
        let Kind::Call(callee, _) = &*reading.kind else { return None };
        let signature = &self.compiler.signatures[*self.compiler.callees.get(callee)?];
        effect_on(&signature.name.value).filter(|_| signature.pack == PRELUDE_PACK)
    }

    fn why_field_fixed(&self, event: &Expr, index: u16) -> Option<Text> {
        let moment =
            self.context.timing.filter(|_| self.context.event.as_ref().is_some_and(|own| own.is_same_path(event)));
        let Base::Event(record) = event.ty.base else {
            let is_over = moment.is_some_and(|moment| moment.timing == Timing::AfterCustom);
            return is_over.then(|| {
                text!(
                    "It is over by now. Change it `before` or `when` it happens.",
                    "此时它已经结束。请在 `before` 或 `when` 时修改。"
                )
            });
        };
        let field = record.fields().iter().find(|field| field.index == index)?.name;
        let timings: Vec<Timing> = Timing::ALL
            .iter()
            .copied()
            .filter(|timing| timing.info().record == record && timing.info().writable.contains(&field))
            .collect();
        if timings.is_empty() {
            return Some(text!(
                "`{field}` is a fact about the event, which nothing changes.",
                "`{field}` 是事件的既定事实，无法修改。"
            ));
        }
        let is_own = self.context.event.as_ref().is_some_and(|own| own.is_same_path(event));
        if !is_own && !matches!(record, Record::Use | Record::Targeting) {
            return Some(text!(
                "Only the trigger that hears this event can change it.",
                "只有监听这个事件的触发才能修改它。"
            ));
        }
        // A card's own code can change whatever a skill could.
        let is_open = moment.is_none_or(|moment| moment.is_reply || timings.contains(&moment.timing));
        let timings = Lang::En
            .join(timings.iter().map(|timing| format!("`{} {}`", timing.info().preposition, timing.info().word)));
        (!is_open)
            .then(|| text!("`{field}` can be changed only at {timings}.", "`{field}` 只能在这些时机修改：{timings}。"))
    }
}
