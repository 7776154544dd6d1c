//! What an editor is told of a body: the names in scope that words resolve to, and those that could stand at the cursor.

use sgs_diagnostic::Span;
use sgs_dsl::ast;
use sgs_runtime::vocabulary::{Base, Phase, Query, Timing, Type};

use super::names::Field;
use super::scope::{Binding, Origin};
use super::{Checker, folds};
use crate::analysis::{Kind, Referent};
use crate::define::Compiler;
use crate::namespace::Meaning;
use crate::tree::Expr;

impl Checker<'_, '_> {
    /// For a word that the source implies and does not hold.
    pub(super) fn implied_name(&mut self, name: &str, span: Span) -> Expr {
        let mentioned = self.compiler.mentioned();
        let value = self.name(&ast::Path::bare(name, span), None);
        self.compiler.withdraw_mentions(mentioned);
        value
    }

    /// Reads, for its names alone, code that a mistake keeps from being checked: the arguments of a half-typed call.
    pub(super) fn glance(&mut self, read: impl FnOnce(&mut Self)) {
        if self.compiler.recorder.is_some() {
            let reported = self.compiler.diagnostics.checkpoint();
            read(self);
            self.compiler.diagnostics.withdraw_since(reported);
        }
    }

    pub(super) fn note_word(&mut self, name: &str, span: Span, ty: Option<Type>) {
        self.compiler.note(span, |_| Some(Referent::unplaced(name, Kind::Word, ty)));
    }

    /// Everything that a bare word can be.
    pub(super) fn offer_names(&mut self, path: &ast::Path, hint: Option<Type>) -> Expr {
        let word = |name, ty| Referent::unplaced(name, Kind::Word, Some(ty));
        let mut offers: Vec<Referent> = Vec::new();
        for binding in self.scope.iter().rev().filter(|_| path.pack.is_none()) {
            match binding {
                Binding::Named { name, value, origin } => offers.extend(origin.referent(self.compiler, name, value.ty)),
                Binding::Argument { name, value } => offers.push(argument_referent(name, value.ty)),
                Binding::Event(event) => offers.extend(self.fields(event.ty).iter().map(Field::referent)),
                Binding::Item(item) => {
                    offers.extend([word("it", item.ty)].into_iter().chain(self.members(item.ty, path, true)));
                    let patterns = ["other", "anyone"].into_iter().filter(|_| item.ty.base == Base::Player);
                    offers.extend(patterns.map(|name| word(name, item.ty)));
                }
                Binding::Chooser(chooser) => {
                    let pools = [("card", Base::Card), ("player", Base::Player), ("other", Base::Player)];
                    offers.extend(pools.map(|(name, base)| word(name, base.many())));
                    offers.extend(self.members(chooser.ty, path, true));
                }
                Binding::Known(_) => {}
            }
        }
        if path.pack.is_none() {
            let context = &self.context;
            let given = [("self", &context.owner), ("actor", &context.actor), ("event", &context.event)];
            offers.extend(given.into_iter().filter_map(|(name, value)| Some(word(name, value.as_ref()?.ty))));
            offers.extend(["none", "history"].map(|name| Referent::unplaced(name, Kind::Word, None)));
        }
        let is_usable = |meaning| match meaning {
            Meaning::Function(index) => self.context.pure.is_none() || self.compiler.signatures[index].pure,
            _ => !matches!(meaning, Meaning::Mode(_)),
        };
        offers.extend(self.compiler.visible_referents(path, self.from, is_usable));
        self.compiler.offer(offers);
        self.compiler.recorder.iter_mut().for_each(|recorder| recorder.wanted = recorder.wanted.or(hint));
        Expr::error(path.span)
    }

    /// An option is offered what it would have once tested.
    pub(super) fn offer_members(&mut self, receiver: &Expr, path: &ast::Path) -> Expr {
        let ty = receiver.ty.present();
        let mut offers = self.members(ty, path, false);
        if ty.list || ty.base == Base::Zone {
            offers.extend(folds::NAMES.map(|name| Referent::unplaced(name, Kind::Word, None)));
        }
        self.compiler.offer(offers);
        Expr::error(path.span)
    }

    /// What can follow a dot or, if `bare`, what can stand alone in a pattern about this type.
    fn members(&self, ty: Type, path: &ast::Path, bare: bool) -> Vec<Referent> {
        let belongs = |meaning| match meaning {
            Meaning::Function(index) => {
                let signature = &self.compiler.signatures[index];
                let stands_alone = signature.parameters.iter().skip(1).all(|rest| rest.source.default.is_some());
                let is_allowed = signature.pure || !bare && self.context.pure.is_none();
                is_allowed && (stands_alone || !bare) && self.takes(index, ty)
            }
            Meaning::Variable(_) | Meaning::Constant(Base::Pile, _) => ty == Base::Player.one(),
            _ => false,
        };
        let mut members = self.compiler.visible_referents(path, self.from, belongs);
        members.sort_by_key(|member| matches!(member.kind, Kind::Function { pure: false } | Kind::Event));
        self.fields(ty).iter().map(Field::referent).chain(members).collect()
    }

    /// Offers the labels that could take the place of an argument or a pattern that is just the cursor.
    pub(super) fn offer_labels(&mut self, arguments: &[ast::Argument], labels: impl Iterator<Item = Referent>) {
        let is_cursor = |argument: &ast::Argument| match &argument.label {
            Some(label) => self.compiler.is_cursor(&label.value),
            None => argument.choice.value.as_word().is_some_and(|word| self.compiler.is_cursor(word)),
        };
        if arguments.iter().any(is_cursor) {
            let is_written =
                |name: &str| arguments.iter().flat_map(|other| &other.label).any(|label| label.value == name);
            let open = labels.filter(|label| !is_written(&label.name));
            self.compiler.offer(open.map(|label| Referent { kind: Kind::Label, ..label }));
        }
    }

    /// `suits` tells the timings that go with the preposition.
    pub(super) fn offer_timings(&mut self, path: &ast::Path, suits: impl Fn(Timing) -> bool) {
        let mut offers = Vec::new();
        for timing in Timing::ALL.iter().copied().filter(|&timing| suits(timing)) {
            match timing.info().word {
                "" => offers.extend(self.compiler.event_referents(path, self.from)),
                "phase" => {
                    let words = Phase::ALL.iter().map(|phase| phase.spelling()).chain(["phase"]);
                    offers.extend(words.map(|word| timing_referent(word, timing)));
                }
                word => offers.push(timing_referent(word, timing)),
            }
        }
        self.compiler.offer(offers);
    }
}

impl Origin {
    pub(super) fn referent(self, compiler: &Compiler, name: &str, ty: Type) -> Option<Referent> {
        let (kind, origin) = match self {
            Origin::Declared(span) | Origin::Binder(span) => (Kind::Local, Some(span)),
            Origin::Parameter(span) => (Kind::Parameter, Some(span)),
            Origin::Given => (Kind::Word, None),
            Origin::Seat => return compiler.seat_referent(name),
        };
        Some(Referent { name: name.to_string(), kind, ty: Some(ty), origin })
    }
}

impl Field<'_> {
    pub(super) fn referent(&self) -> Referent {
        Referent { name: self.name.to_string(), kind: Kind::Field(self.record), ty: Some(self.ty), origin: self.origin }
    }
}

pub(super) fn argument_referent(name: &str, ty: Type) -> Referent {
    Referent::unplaced(name, Kind::Field(None), Some(ty))
}

pub(super) fn timing_referent(word: &str, timing: Timing) -> Referent {
    Referent::unplaced(word, Kind::Timing(timing), Some(Base::Event(timing.info().record).one()))
}

pub(super) fn query_referent(query: Query) -> Referent {
    Referent::unplaced(query.info().word, Kind::Query(query), query.info().result())
}
