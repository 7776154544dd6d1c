//! Words as a card has them. They are read only where they are no name, so an author's own names always win.

use std::borrow::Cow;

use sgs_dsl::ast;
use sgs_dsl::phrases::{self, Sort};
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::Checker;
use super::scope::Binding;
use crate::define::Compiler;
use crate::namespace::{Meaning, Viewpoint};
use crate::tree::Expr;

/// What a card calls the `amount` of each event that has one.
const AMOUNTS: [(Record, &[&str]); 4] = [
    (Record::Damage, &["伤害", "此伤害", "该伤害", "伤害值", "伤害量", "伤害数", "伤害点数"]),
    (Record::Recovery, &["回复值", "回复量"]),
    (Record::Drawing, &["摸牌数", "摸牌数量"]),
    (Record::HpLoss, &["失去的体力", "失去的体力值"]),
];
/// These also stand for the damage itself.
const THE_DAMAGE: [&str; 3] = ["伤害", "此伤害", "该伤害"];

impl Checker<'_, '_> {
    pub(super) fn spelled_choice<'s>(&self, written: &'s ast::Choice) -> Cow<'s, ast::Choice> {
        phrases::selection(written, &|name| self.sort_of(name)).map_or(Cow::Borrowed(written), Cow::Owned)
    }

    pub(super) fn spelled_arguments<'s>(&self, written: &'s [ast::Argument]) -> Cow<'s, [ast::Argument]> {
        let mut arguments = Cow::Borrowed(written);
        for (index, argument) in written.iter().enumerate().filter(|(_, argument)| argument.binder.is_none()) {
            if let Cow::Owned(choice) = self.spelled_choice(&argument.choice) {
                arguments.to_mut()[index].choice = choice;
            }
        }
        arguments
    }

    pub(super) fn spelled_timing<'s>(&self, written: &'s ast::Timing) -> Cow<'s, ast::Timing> {
        phrases::timing(written, &|name| self.sort_of(name)).map_or(Cow::Borrowed(written), Cow::Owned)
    }

    /// `伤害 += 1` and `防止(伤害)`, about the nearest event of that kind.
    pub(super) fn event_word(&mut self, path: &ast::Path, hint: Option<Type>) -> Option<Expr> {
        let event = self.event_called(path)?;
        let wants_event = hint.is_some_and(|hint| matches!(hint.base, Base::Event(_) | Base::AnyEvent));
        if wants_event && THE_DAMAGE.contains(&path.name.as_str()) {
            return Some(self.mention(&event, path.span));
        }
        self.member(&event, &ast::Path { name: "amount".into(), ..path.clone() })
    }

    pub(super) fn suit_word(&mut self, path: &ast::Path) -> Option<Expr> {
        phrases::suit(&path.name, path.span).filter(|_| path.pack.is_none()).map(|suit| self.value(&suit))
    }

    /// `伤害.来源`: what comes before a dot is never the number.
    pub(super) fn receiver(&mut self, source: &ast::Expr) -> Expr {
        let is_damage = source.as_word().is_some_and(|word| THE_DAMAGE.contains(&word) && self.sort_of(word).is_none());
        let value = self.hinted(source, is_damage.then_some(Base::AnyEvent.one()));
        self.surely_present(value)
    }

    fn event_called(&self, path: &ast::Path) -> Option<Expr> {
        let (record, _) =
            AMOUNTS.iter().find(|(_, words)| path.pack.is_none() && words.contains(&path.name.as_str()))?;
        self.scope.iter().rev().find_map(|binding| match binding {
            Binding::Event(event) | Binding::Item(event) if event.ty == Base::Event(*record).one() => {
                Some(event.clone())
            }
            _ => None,
        })
    }

    fn sort_of(&self, name: &str) -> Option<Sort> {
        let is_in_scope = |binding: &Binding| match binding {
            Binding::Named { name: bound, .. } => bound == name,
            Binding::Argument { name: bound, .. } => *bound == name,
            Binding::Event(event) | Binding::Item(event) => {
                self.fields(event.ty).iter().any(|field| field.name == name)
            }
            Binding::Chooser(_) | Binding::Known(_) => false,
        };
        self.compiler.sort_of(name, self.from).or_else(|| self.scope.iter().any(is_in_scope).then_some(Sort::Other))
    }
}

impl Compiler<'_> {
    /// Of a name that needs no scope.
    pub fn sort_of(&self, name: &str, from: Viewpoint) -> Option<Sort> {
        let entries = self.names.visible(name, from);
        let is_quality = |meaning| {
            use Base::{General, Kingdom, Name, Role, Skill, Slot, Tag};
            matches!(meaning, Meaning::Constant(Name | Slot | Tag | Kingdom | Role | General | Skill, _))
        };
        if entries.iter().any(|entry| matches!(entry.meaning, Meaning::Constant(Base::Nature, _))) {
            return Some(Sort::Nature);
        } else if entries.iter().any(|entry| is_quality(entry.meaning)) {
            return Some(Sort::Quality);
        }
        let is_defined =
            !entries.is_empty() || ["self", "actor", "it"].contains(&name) || self.field_names.contains(name);
        is_defined.then_some(Sort::Other)
    }
}
