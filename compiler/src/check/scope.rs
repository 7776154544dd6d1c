//! The names that are in scope, what bare words are about, and what is known to exist.

use sgs_diagnostic::{Help, Span, text};
use sgs_dsl::ast;
use sgs_runtime::vocabulary::{Base, Type};

use super::Checker;
use crate::analysis;
use crate::tree::{Expr, Kind, Local};

pub(super) struct LocalInfo {
    pub reads: u32,
    pub mutable: bool,
    /// The result of a cost, which has no value until the opening is over.
    pub paid: bool,
    /// Whether it names cards from the bottom of the deck, the lowest first.
    pub lowest_first: bool,
}

#[derive(Clone)]
pub(super) enum Binding {
    /// A local or a seat.
    Named {
        name: String,
        value: Expr,
        origin: Origin,
    },
    /// An argument of a query, which counts as a field.
    Argument {
        name: &'static str,
        value: Expr,
    },
    /// The event of a clause, whose fields are in scope.
    Event(Expr),
    /// The item of a filter. Its fields, and functions that take it, are in scope.
    Item(Expr),
    /// The one who picks, for words such as `hand`.
    Chooser(Expr),
    Known(Fact),
}

/// Where a name in scope comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// A statement. It is reported if it goes unused.
    Declared(Span),
    /// The `c` of `c => …`.
    Binder(Span),
    Parameter(Span),
    Seat,
    /// The language, as with `materials`.
    Given,
}

/// That an option was tested and has a value, or what a number will be once a cost is paid.
#[derive(Clone)]
pub(super) struct Fact {
    pub path: Expr,
    pub value: Expr,
    /// Set for something that can change, which is known only until it might have.
    pub epoch: Option<u32>,
}

impl Checker<'_, '_> {
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, earlier_error) = (self.scope.len(), self.compiler.diagnostics.last_error());
        let holes = self.holes.len();
        let result = check(self);
        // What is still to be written may use any name.
        let is_whole = self.holes.len() == holes;
        for binding in self.scope.split_off(depth) {
            if let Binding::Named { name, value, origin: Origin::Declared(span) } = binding
                && value.as_local().is_some_and(|local| self.locals[local.0 as usize].reads == 0)
                && is_whole
                && !name.starts_with('_')
                && self.compiler.diagnostics.last_error().filter(|&error| Some(error) != earlier_error) < Some(span)
            {
                let help = text!("Use it, remove it, or call it `_{name}`.", "请使用它、删掉它，或改名为 `_{name}`。");
                let help = Help::replacing(help, [format!("_{name}")]);
                let message = text!("`{name}` is never used", "`{name}` 从未被用到");
                self.compiler.warning("name::unused", span, message, help);
            }
        }
        result
    }

    pub(super) fn with<T>(
        &mut self,
        bindings: impl IntoIterator<Item = Binding>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scoped(|this| {
            this.scope.extend(bindings);
            check(this)
        })
    }

    pub(super) fn knowing<T>(&mut self, facts: &[Fact], check: impl FnOnce(&mut Self) -> T) -> T {
        self.with(facts.iter().cloned().map(Binding::Known), check)
    }

    pub(super) fn learn(&mut self, facts: Vec<Fact>) {
        self.scope.extend(facts.into_iter().map(Binding::Known));
    }

    /// A new local, and the expression that reads it.
    pub(super) fn fresh(&mut self, ty: Type, span: Span) -> (Local, Expr) {
        let local = Local(self.locals.len() as u32);
        self.locals.push(LocalInfo { reads: 0, mutable: false, paid: false, lowest_first: false });
        (local, Expr::new(Kind::Local(local), ty, span))
    }

    pub(super) fn declare(&mut self, name: &ast::Word, ty: Type) -> Local {
        let (local, value) = self.fresh(ty, name.span);
        self.bind(&name.value, value, Origin::Declared(name.span));
        self.compiler.note_declared(name, analysis::Kind::Local, ty);
        local
    }

    pub(super) fn bind(&mut self, name: &str, value: Expr, origin: Origin) {
        self.scope.push(Binding::Named { name: sgs_dsl::canonical(name).into_owned(), value, origin });
    }

    /// A value from the scope, as mentioned at `span`.
    pub(super) fn mention(&mut self, value: &Expr, span: Span) -> Expr {
        if let Some(local) = value.as_local() {
            let info = &mut self.locals[local.0 as usize];
            info.reads += 1;
            self.effects += u32::from(info.paid);
        }
        Expr { span, ..value.clone() }
    }

    /// An expression that evaluates `value`, and one that gives the same value again for nothing.
    pub(super) fn keep(&mut self, value: Expr) -> (Expr, Expr) {
        let is_fixed = value.as_local().is_some_and(|local| !self.locals[local.0 as usize].mutable);
        if is_fixed || value.as_constant().is_some() {
            return (value.clone(), value);
        }
        let (local, again) = self.fresh(value.ty, value.span);
        (value.kept_in(local), again)
    }

    /// The test that a value exists, and what is known if it does.
    pub(super) fn existence(&mut self, value: Expr) -> (Expr, Fact) {
        let epoch = self.can_change(&value).then_some(self.epoch);
        let (first, again) = self.keep(value.clone());
        (first.exists(), Fact { value: again.with_type(value.ty.present()), path: value, epoch })
    }

    fn can_change(&self, value: &Expr) -> bool {
        match &*value.kind {
            Kind::Constant(_) => false,
            Kind::Local(local) => self.locals[local.0 as usize].mutable,
            Kind::Field(record, _) => self.can_change(record),
            _ => true,
        }
    }

    /// The value as far as it is known: without its option, or less what a cost will take.
    pub(super) fn narrowed(&mut self, value: Expr) -> Expr {
        if !value.ty.optional && value.ty != Base::Int.one() {
            return value;
        }
        let known = self.scope.iter().rev().find_map(|binding| match binding {
            Binding::Known(fact)
                if fact.epoch.is_none_or(|epoch| epoch == self.epoch) && fact.path.is_same_path(&value) =>
            {
                Some(fact.value.clone())
            }
            _ => None,
        });
        known.map_or(value.clone(), |known| self.mention(&known, value.span))
    }

    /// After an assignment, what was known of its target no longer holds.
    pub(super) fn forget(&mut self, target: &Expr) {
        self.epoch += 1;
        for binding in &mut self.scope {
            if let Binding::Known(fact) = binding
                && fact.path.is_same_path(target)
            {
                fact.epoch = Some(0);
            }
        }
    }
}
