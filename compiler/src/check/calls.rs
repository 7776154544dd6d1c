//! Calls: which function is meant, and which argument goes where.

use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Type};

use super::Checker;
use super::scope::Binding;
use crate::analysis::{self, Referent};
use crate::define::{Parameter, Signature, Usage, declared, suggestion};
use crate::namespace::{Entry, Meaning, Viewpoint};
use crate::packs::PRELUDE_PACK;
use crate::tree::{Callee, Expr, Fold, Kind};

impl<'a> Checker<'_, 'a> {
    pub(super) fn call(
        &mut self,
        receiver: Option<Expr>,
        path: &ast::Path,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Expr {
        let (name, arguments) = (path.name.as_str(), &*self.spelled_arguments(arguments));
        match (receiver, arguments) {
            (Some(list), [argument]) if self.is_fold(path) => {
                self.note_word(name, path.span, None);
                self.fold(name, list, argument, span)
            }
            (Some(receiver), _) if receiver.ty.is_error() => receiver,
            (Some(pile), _) if pile.ty == Base::Pile.one() && self.overload(path, pile.ty).is_none() => {
                let cards = self.as_list(pile);
                self.call(Some(cards), path, arguments, span)
            }
            (Some(receiver), []) if let Some(member) = self.member(&receiver, path) => member,
            (Some(receiver), _) => match self.overload(path, receiver.ty) {
                Some(function) => self.apply_named(function, path, Some(receiver), arguments, span),
                None => self.unknown_member(&receiver, path),
            },
            (None, _) if name == "history" => {
                self.note_word(name, path.span, None);
                self.history(arguments, span)
            }
            (None, _) => self.free_call(path, arguments, span),
        }
    }

    fn free_call(&mut self, path: &ast::Path, arguments: &[ast::Argument], span: Span) -> Expr {
        let is_function = |meaning| matches!(meaning, Meaning::Function(_));
        let mut entries = self.compiler.entries(path, self.from);
        entries.retain(|entry| is_function(entry.meaning));
        let Some(Meaning::Function(nearest)) = entries.first().map(|entry| entry.meaning) else {
            if let Some((path, arguments)) = sgs_dsl::phrases::call(path, arguments) {
                return self.free_call(&path, &arguments, span);
            }
            self.compiler.not_found(
                path,
                self.from,
                &text!("function", "函数"),
                is_function,
                Usage::Call,
                &["history"],
            );
            // It may well have been an effect, so nothing more is said about it.
            self.effects += 1;
            return Expr::error(span);
        };
        match arguments.split_first() {
            _ if let Some((function, item)) = self.call_on_item(path, &entries, arguments) => {
                self.apply_named(function, path, Some(item), arguments, span)
            }
            Some((first, rest)) if entries.len() > 1 && first.label.is_none() && first.choice.count.is_none() => {
                let first = self.value(&first.choice.value);
                let function = self.overload(path, first.ty).unwrap_or(nearest);
                self.apply_named(function, path, Some(first), rest, span)
            }
            None if span == path.span && self.needs_a_player(nearest) => self.whose(path),
            _ => {
                self.compiler.check_unambiguous(path, &entries, self.from);
                self.apply_named(nearest, path, None, arguments, span)
            }
        }
    }

    /// `players where wears(武器)`: a call that is one argument short in every way is about the item.
    fn call_on_item(
        &mut self,
        path: &ast::Path,
        entries: &[Entry],
        arguments: &[ast::Argument],
    ) -> Option<(usize, Expr)> {
        let is_short = |entry: &Entry| {
            let Meaning::Function(index) = entry.meaning else { return false };
            let signature = &self.compiler.signatures[index];
            let needed = signature.parameters.iter().filter(|parameter| parameter.source.default.is_none());
            signature.pure && needed.count() == arguments.len() + 1
        };
        if arguments.is_empty()
            || arguments.iter().any(|argument| argument.label.is_some())
            || !entries.iter().all(is_short)
        {
            return None;
        }
        let item = self.scope.iter().rev().find_map(|binding| match binding {
            Binding::Item(item) => Some(item.clone()),
            _ => None,
        })?;
        Some((self.overload(path, item.ty)?, self.mention(&item, path.span)))
    }

    fn needs_a_player(&self, function: usize) -> bool {
        let signature = &self.compiler.signatures[function];
        matches!(&signature.parameters[..], [only] if signature.pure && only.ty.base == Base::Player && only.source.default.is_none())
    }

    /// Whether a value of this type can be the function's first argument.
    pub(super) fn takes(&self, function: usize, ty: Type) -> bool {
        self.compiler.signatures[function].parameters.first().is_some_and(|first| match first.ty {
            Type { base: Base::Generic, list: true, .. } => !ty.optional && (ty.list || ty.base == Base::Zone),
            Type { base: Base::Generic, .. } => !ty.list && !ty.optional,
            // One item passes for a list only as an argument. As a subject it would hide better meanings.
            wanted => self.fits(ty, wanted) && (ty.list || !wanted.list),
        })
    }

    /// The function of this name whose first parameter suits the type best.
    pub(super) fn overload(&mut self, path: &ast::Path, ty: Type) -> Option<usize> {
        let mut entries = self.compiler.entries(path, self.from);
        let function = |entry: &Entry| {
            if let Meaning::Function(index) = entry.meaning { Some(index) } else { None }
        };
        entries.retain(|entry| function(entry).is_some_and(|index| self.takes(index, ty)));
        entries.sort_by_key(|entry| {
            function(entry).is_some_and(|index| self.compiler.signatures[index].parameters[0].ty.base != ty.base)
        });
        self.compiler.check_unambiguous(path, &entries, self.from);
        entries.first().and_then(function)
    }

    /// For a function that the source names.
    pub(super) fn apply_named(
        &mut self,
        function: usize,
        path: &ast::Path,
        first: Option<Expr>,
        written: &[ast::Argument],
        span: Span,
    ) -> Expr {
        self.compiler.note(path.span, |compiler| Some(compiler.function_referent(function)));
        self.apply(function, first, written, span)
    }

    pub(super) fn apply(
        &mut self,
        function: usize,
        first: Option<Expr>,
        written: &[ast::Argument],
        span: Span,
    ) -> Expr {
        let (result, signature) = (self.compiler.result_of(function), self.compiler.signatures[function].clone());
        let Some(assigned) = self.assign_arguments(&signature, first.is_some(), written, span) else {
            self.effects += u32::from(!signature.pure);
            return Expr::error(span);
        };
        let selects = written.iter().any(|argument| argument.choice.count.is_some())
            || signature.parameters.iter().any(|parameter| parameter.filter.is_some());
        let (mut first, mut lead, mut generic) = (first, None, None);
        let mut arguments: Vec<Expr> = Vec::new();
        for (parameter, argument) in signature.parameters.iter().zip(assigned) {
            let wanted = substitute(parameter.ty, generic);
            let value = match (first.take(), argument) {
                (Some(value), _) => value,
                (None, Some(argument)) => self.argument(&signature, parameter, argument, lead.as_ref()),
                (None, None) => self.default_argument(&signature, parameter, span),
            };
            let value = if wanted.base == Base::Generic && wanted.list { self.as_list(value) } else { value };
            generic = generic.or((wanted.base == Base::Generic).then_some(value.ty.base));
            let mut value = self.expect(value, substitute(parameter.ty, generic));
            if arguments.is_empty() && selects && value.selection_mut().is_none() {
                let (kept, again) = self.keep(value);
                (value, lead) = (kept, Some(again));
            }
            arguments.push(value);
        }
        self.review_card_call(&signature, &mut arguments, written, span);
        self.review_surprises(&signature, &arguments, written, span);
        if !signature.pure {
            self.check_preventable(&signature, &arguments, span);
            self.note_piles_filled(&arguments);
            self.note_invoked(&signature, &arguments);
            self.context.supplies |= signature.callee == Callee::native(Builtin::Supply);
            self.effect(&signature.name.value, span);
        }
        let result = substitute(result, generic);
        let callee = self.callee_for(function, &mut arguments, span);
        Expr::new(Kind::Call(callee, arguments), if result.is_error() { Base::Error.one() } else { result }, span)
    }

    /// For each parameter, the argument written for it.
    fn assign_arguments<'w>(
        &mut self,
        signature: &Signature,
        has_first: bool,
        written: &'w [ast::Argument],
        span: Span,
    ) -> Option<Vec<Option<&'w ast::Argument>>> {
        let (name, parameters) = (&signature.name.value, &signature.parameters);
        let names = || parameters.iter().map(|parameter| parameter.source.name.value.as_str());
        let in_order = written.iter().filter(|argument| argument.label.is_none()).count() + usize::from(has_first);
        self.offer_labels(written, parameters.iter().skip(in_order.saturating_sub(1)).map(label_referent));
        let mut assigned = vec![None; parameters.len()];
        for (index, argument) in written.iter().enumerate() {
            let position = match &argument.label {
                Some(label) => names().position(|name| name == label.value),
                None => Some(index + usize::from(has_first)).filter(|&position| position < parameters.len()),
            };
            let (code, at, message, help) = match (position, &argument.label) {
                (Some(position), _)
                    if argument.binder.is_none() && assigned[position].is_none() && (position > 0 || !has_first) =>
                {
                    assigned[position] = Some(argument);
                    if let Some(label) = &argument.label {
                        self.compiler.note(label.span, |_| Some(label_referent(&parameters[position])));
                    }
                    continue;
                }
                (None, Some(ast::Word { value: label, span })) => {
                    let help = suggestion(label, names(), usage(signature));
                    (
                        "call::unknown_label",
                        *span,
                        text!("`{name}` has no parameter `{label}`", "`{name}` 没有参数 `{label}`"),
                        help,
                    )
                }
                _ => (
                    "call::extra_argument",
                    argument.choice.span,
                    text!("`{name}` has no place for this argument", "`{name}` 用不上这个参数"),
                    usage(signature).into(),
                ),
            };
            self.error(code, at, message, help);
            return None;
        }
        let is_missing =
            |&position: &usize| assigned[position].is_none() && parameters[position].source.default.is_none();
        if let Some(position) = (usize::from(has_first)..parameters.len()).find(is_missing) {
            // Those that are given fill the first places, so the one left empty need not be the one forgotten.
            let missing = &parameters[position].source.name.value;
            let message = match assigned[..position].iter().any(Option::is_some) {
                true => text!("`{name}` needs more arguments", "`{name}` 的参数不够"),
                false => text!("`{name}` needs its `{missing}`", "`{name}` 缺少参数 `{missing}`"),
            };
            self.error("call::missing_argument", span, message, usage(signature));
            self.glance(|this| {
                for (parameter, argument) in parameters.iter().zip(assigned) {
                    let Some(argument) = argument else { continue };
                    this.argument(signature, parameter, argument, None);
                }
            });
            return None;
        }
        Some(assigned)
    }

    /// A selection is made by the call's first argument if that is a player, and otherwise by the one acting.
    fn argument(
        &mut self,
        signature: &Signature,
        parameter: &Parameter,
        argument: &ast::Argument,
        lead: Option<&Expr>,
    ) -> Expr {
        let choice = &argument.choice;
        if choice.count.is_none() {
            return if parameter.ty == Base::Bool.one() {
                self.condition(&choice.value, None).test
            } else {
                self.hinted(&choice.value, Some(parameter.ty))
            };
        }
        if signature.pure {
            let (name, help) =
                (&signature.name.value, text!("Make the choice first, with `pick`.", "请先用 `pick` 做出选择。"));
            return self.error(
                "choice::misplaced",
                choice.span,
                text!("`{name}` only reads, so it cannot ask", "`{name}` 只用于读取，不能发出询问"),
                help,
            );
        }
        let chooser = lead
            .filter(|lead| lead.ty == Base::Player.one())
            .cloned()
            .unwrap_or_else(|| self.default_chooser(choice.span));
        self.selected_argument(chooser, choice, parameter, lead)
    }

    /// The items of a list that a parameter's own filter allows.
    pub(super) fn allowed_by(&mut self, parameter: &Parameter, lead: Option<&Expr>, list: Expr, fold: Fold) -> Expr {
        let (Some(filter), Some(lead)) = (parameter.filter, lead) else { return list };
        let (local, item) = self.fresh(list.ty.base.one(), list.span);
        let test = Expr::new(Kind::Call(Callee::Pure(filter), vec![lead.clone(), item]), Base::Bool.one(), list.span);
        if fold == Fold::Any { list.each(fold, local, test.negated()).negated() } else { list.each(fold, local, test) }
    }

    /// A default sees its own pack, and of the caller only `self`, `actor` and `event`.
    fn default_argument(&mut self, signature: &Signature, parameter: &Parameter, span: Span) -> Expr {
        let (Some(default), false) = (&parameter.source.default, self.context.in_default) else {
            return self.no_default(signature, parameter, span);
        };
        if super::occurrences::is_the_trigger(default, signature.pack) {
            return self.this_trigger(&signature.name.value, span);
        }
        let (scope, from) = (std::mem::take(&mut self.scope), self.from);
        (self.from, self.context.in_default) = (Viewpoint { pack: signature.pack, skill: None }, true);
        let value = self.attempt(|this| this.typed(default, parameter.ty));
        (self.scope, self.from, self.context.in_default) = (scope, from, false);
        value.map_or_else(|| self.no_default(signature, parameter, span), |value| Expr { span, ..value })
    }

    fn no_default(&mut self, signature: &Signature, parameter: &Parameter, span: Span) -> Expr {
        let (name, missing, ty) = (&signature.name.value, &parameter.source.name.value, self.type_text(parameter.ty));
        let message = text!("`{name}` needs {ty}, and there is none here", "`{name}` 需要{ty}，而这里没有"; ty);
        let help = text!(
            "Pass it as `{missing}: …`. It can be left out only in a clause that has one.",
            "请用 `{missing}: …` 传入。只有在有它的子句里才能省略。"
        );
        self.error("call::no_default", span, message, help)
    }

    fn note_invoked(&mut self, signature: &Signature, arguments: &[Expr]) {
        if let (true, [_, skill]) = (signature.callee == Callee::native(Builtin::Invoke), arguments) {
            let named = skill.as_constant().map(sgs_runtime::value::Value::from_word);
            self.compiler.invoked.extend((!skill.ty.is_error()).then_some((named, skill.span)));
        }
    }

    /// A pile that is given to an effect is one that the skill fills. To take from a pile, code passes its cards.
    fn note_piles_filled(&mut self, arguments: &[Expr]) {
        let Some(skill) = self.owner else { return };
        let piles = arguments.iter().filter(|argument| argument.ty == Base::Pile.one()).filter_map(Expr::as_constant);
        self.compiler.image.skills[skill].piles.extend(piles.map(sgs_runtime::ids::SymbolId::from_word));
    }

    fn check_preventable(&mut self, signature: &Signature, arguments: &[Expr], span: Span) {
        let is_own_event = |event: &Expr| arguments.first().is_some_and(|first| first.is_same_path(event));
        if signature.pack == PRELUDE_PACK
            && signature.name.value == "prevent"
            && self.context.event.as_ref().is_some_and(is_own_event)
        {
            self.require_preventable(span);
        }
    }
}

fn label_referent(parameter: &Parameter) -> Referent {
    declared(&parameter.source.name, analysis::Kind::Parameter, parameter.ty)
}

fn usage(signature: &Signature) -> Text {
    let written = signature.parameters.iter().map(|Parameter { source, ty, .. }| {
        format!("{}: {ty}{}", source.name.value, if source.default.is_some() { " = …" } else { "" })
    });
    let (name, shape) = (&signature.name.value, Lang::En.join(written));
    text!("It is called as `{name}({shape})`.", "它的用法是 `{name}({shape})`。")
}

fn substitute(ty: Type, generic: Option<Base>) -> Type {
    Type { base: generic.filter(|_| ty.base == Base::Generic).unwrap_or(ty.base), ..ty }
}
