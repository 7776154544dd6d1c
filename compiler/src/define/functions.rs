//! Functions, procedures and events: everything that is called.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, FunctionBody};
use sgs_dsl::canonical;
use sgs_prelude::Builtin;
use sgs_runtime::ids::{FunctionId, PackId};
use sgs_runtime::program::CustomEvent;
use sgs_runtime::vocabulary::{Base, Type};

use super::Compiler;
use super::inference::Progress;
use crate::analysis::Kind;
use crate::check::Checker;
use crate::namespace::Meaning;
use crate::packs::PRELUDE_PACK;
use crate::tree::Callee;

#[derive(Clone)]
pub(crate) struct Signature<'a> {
    pub name: &'a ast::Word,
    pub pack: PackId,
    pub callee: Callee,
    pub pure: bool,
    pub parameters: Vec<Parameter<'a>>,
    /// Unknown until the body has been checked, if it is not written.
    pub result: Option<Type>,
    /// Takes the same arguments, and tells whether the effect can be paid as a cost.
    pub requires: Option<FunctionId>,
    pub(super) source: Source<'a>,
    pub(super) progress: Progress,
}

impl<'a> Signature<'a> {
    pub(super) fn function(&self) -> Option<&'a ast::Function> {
        if let Source::Function(function) = self.source { Some(function) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Function(&'a ast::Function),
    Event(&'a ast::Event),
}

#[derive(Clone)]
pub(crate) struct Parameter<'a> {
    pub source: &'a ast::Parameter,
    pub ty: Type,
    /// Takes the call's first argument and one item, and tells whether that item can be selected.
    pub filter: Option<FunctionId>,
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_function(&mut self, pack: PackId, function: &'a ast::Function) {
        let name = &function.name;
        let builtin = Builtin::named(&name.value).filter(|_| pack == PRELUDE_PACK);
        let callee = match builtin.filter(|_| function.builtin) {
            Some(builtin) => Callee::native(builtin),
            None => {
                if function.builtin || matches!(function.body, FunctionBody::Missing) {
                    let (word, help) = (
                        &name.value,
                        text!(
                            "Write `= value` or `{{ … }}` after it, with no `builtin`.",
                            "请在后面写上 `= 值` 或 `{{ … }}`，且不要写 `builtin`。"
                        ),
                    );
                    self.error(
                        "definition::no_body",
                        name.span,
                        text!("`{word}` needs a body", "`{word}` 需要函数体"),
                        help,
                    );
                }
                let id = self.reserve_function(name.value.clone(), pack);
                match builtin {
                    Some(Builtin::DiscardExcess) => self.image.discard_excess = id,
                    Some(Builtin::ChooseReplaced) => self.image.choose_replaced = id,
                    _ => {}
                }
                if function.pure { Callee::Pure(id) } else { Callee::Procedure(id) }
            }
        };
        let result = match (&function.result, &function.body) {
            (Some(written), _) => Some(self.resolve_type(written, pack)),
            (None, FunctionBody::Value(_)) => None,
            (None, _) => Some(Base::Void.one()),
        };
        let requires =
            function.requires.as_ref().map(|_| self.reserve_function(format!("{}: requires", name.value), pack));
        let index = self.add_signature(pack, name, callee, Source::Function(function));
        (self.signatures[index].result, self.signatures[index].requires) = (result, requires);
        self.declare_spellings(index, function);
    }

    pub(super) fn declare_event(&mut self, pack: PackId, event: &'a ast::Event) {
        let (number, name) = (self.events.len() as u16, event.name.value.clone());
        let body = self.reserve_function(name.clone(), pack);
        self.image.events.push(CustomEvent { name, fields: Vec::new(), body });
        let index = self.add_signature(pack, &event.name, Callee::Event(number), Source::Event(event));
        self.signatures[index].result = Some(Base::Custom(number).one());
        self.events.push(index);
    }

    fn add_signature(&mut self, pack: PackId, name: &'a ast::Word, callee: Callee, source: Source<'a>) -> usize {
        let (parameters, result, requires) = Default::default();
        self.callees.entry(callee).or_insert(self.signatures.len());
        self.signatures.push(Signature {
            name,
            pack,
            callee,
            pure: matches!(source, Source::Function(function) if function.pure),
            parameters,
            result,
            requires,
            source,
            progress: Progress::Unchecked,
        });
        self.name(name, Meaning::Function(self.signatures.len() - 1), pack, None);
        self.signatures.len() - 1
    }

    pub(super) fn define_functions(&mut self) {
        for index in 0..self.signatures.len() {
            self.resolve_parameters(index);
            self.check_overloads(index);
        }
        self.check_functions();
        self.find_lasting_procs();
        for index in 0..self.signatures.len() {
            if let Source::Function(function) = self.signatures[index].source {
                self.define_attributes(index, function);
            }
        }
    }

    fn resolve_parameters(&mut self, index: usize) {
        let Signature { name, pack, source, .. } = self.signatures[index];
        let written = match source {
            Source::Function(function) => &function.parameters,
            Source::Event(event) => &event.fields,
        };
        for (position, source) in written.iter().enumerate() {
            if let Some(earlier) = written[..position].iter().find(|earlier| earlier.name.value == source.name.value) {
                self.duplicate(&source.name, earlier.name.span);
            }
            let filter = source
                .filter
                .as_ref()
                .map(|_| self.reserve_function(format!("{}: {}", name.value, source.name.value), pack));
            let ty = self.resolve_type(&source.ty, pack);
            if let Callee::Event(event) = self.signatures[index].callee {
                self.image.events[usize::from(event)].fields.push(ty);
                self.field_names.insert(&source.name.value);
                self.note_declared(&source.name, Kind::Field(None), ty);
            } else {
                self.note_declared(&source.name, Kind::Parameter, ty);
            }
            self.signatures[index].parameters.push(Parameter { source, ty, filter });
        }
    }

    /// Functions of one name in one pack must differ in their first parameter.
    fn check_overloads(&mut self, index: usize) {
        let Signature { name, pack, .. } = self.signatures[index];
        let first_type = self.signatures[index].parameters.first().map(|parameter| parameter.ty);
        let earlier = *self.overloads.entry((pack, canonical(&name.value).into(), first_type)).or_insert(name.span);
        if earlier != name.span {
            self.duplicate(name, earlier);
        }
    }

    /// Gives its result type.
    pub(super) fn check_body(&mut self, index: usize) -> Option<Type> {
        let signature = self.signatures[index].clone();
        let mut checker = Checker::new(self, signature.pack, None);
        match signature.source {
            Source::Function(function) => Some(checker.function(index, &signature, function)),
            Source::Event(event) => {
                checker.event_body(&signature, &event.body);
                signature.result
            }
        }
    }
}
