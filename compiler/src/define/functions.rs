//! Functions, procedures and events: everything that is called.

use sgs_diagnostic::{Diagnostic, text};
use sgs_dsl::ast::{self, FunctionBody};
use sgs_prelude::Builtin;
use sgs_runtime::ids::{FunctionId, PackId};
use sgs_runtime::program::CustomEvent;
use sgs_runtime::vocabulary::{Base, Type};

use super::Compiler;
use crate::analysis::Kind;
use crate::check::Checker;
use crate::namespace::{Meaning, Viewpoint};
use crate::packs::PRELUDE_PACK;
use crate::tree::Callee;

/// Inferring a result type checks that function first, on the Rust stack.
const MAX_INFERENCE_DEPTH: usize = 8;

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
    source: Source<'a>,
    checked: bool,
}

#[derive(Clone, Copy)]
enum Source<'a> {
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
            checked: false,
        });
        self.name(name, Meaning::Function(self.signatures.len() - 1), pack, None);
        self.signatures.len() - 1
    }

    pub(super) fn define_functions(&mut self) {
        for index in 0..self.signatures.len() {
            self.resolve_parameters(index);
            self.check_overloads(index);
        }
        for index in 0..self.signatures.len() {
            self.check_function(index);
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
        let first_type = |index: usize| self.signatures[index].parameters.first().map(|parameter| parameter.ty);
        let entries = self.names.visible(&name.value, Viewpoint { pack, skill: None });
        let same = entries.iter().find(|entry| {
            entry.pack == pack && matches!(entry.meaning, Meaning::Function(other) if other < index && first_type(other) == first_type(index))
        });
        if let Some(earlier) = same {
            self.duplicate(name, earlier.span);
        }
    }

    fn check_function(&mut self, index: usize) {
        if std::mem::replace(&mut self.signatures[index].checked, true) {
            return;
        }
        let signature = self.signatures[index].clone();
        let mut checker = Checker::new(self, signature.pack, None);
        match signature.source {
            Source::Function(function) => self.signatures[index].result = Some(checker.function(&signature, function)),
            Source::Event(event) => checker.event_body(&signature, &event.body),
        }
    }

    pub fn result_of(&mut self, index: usize) -> Type {
        if self.signatures[index].result.is_none() && self.inferring < MAX_INFERENCE_DEPTH {
            self.inferring += 1;
            self.check_function(index);
            self.inferring -= 1;
        }
        self.signatures[index].result.unwrap_or_else(|| {
            let name = self.signatures[index].name;
            let word = &name.value;
            let message = text!("the result type of `{word}` cannot be worked out", "无法推断 `{word}` 的结果类型");
            let help = text!(
                "It calls itself, or ends a long chain of calls. Write the type, as in `-> int`.",
                "它调用了自己，或处在很长的调用链上。请写明类型，如 `-> int`。"
            );
            self.diagnostics.push(Diagnostic::error("type::cannot_infer", name.span, message, help));
            Base::Error.one()
        })
    }
}
