//! The attributes of an author's functions. The prelude's are read when sgs itself is built.

use std::sync::Arc;

use sgs_diagnostic::{Span, Text, text};
use sgs_dsl::ast::{self, Attribute, AttributeArgument as Argument};
use sgs_dsl::{chinese, closest};
use sgs_runtime::program::{LARGEST_HINT, Worth};
use sgs_runtime::vocabulary::Base;

use super::{Compiler, Parameter, declared};
use crate::analysis::Kind;
use crate::namespace::Meaning;
use crate::tree::{Attributes, Callee};

/// Each attribute, how it is written, and whether only a `proc` can have it.
const ATTRIBUTES: [(&str, &str, bool); 6] = [
    ("@text", "@text(\"{who}蓄力{n}点\")", true),
    ("@tacit", "@tacit", true),
    ("@varied", "@varied", true),
    ("@worth", "@worth(who, 0.5 * n)", true),
    ("@note", "@note(\"积蓄力量。\")", false),
    ("@zh", "@zh(蓄力)", false),
];

/// The names in `@zh(蓄力, 积蓄)`, if that is its shape. A word of the language has become English by now.
fn spellings(attribute: &Attribute) -> Option<Vec<&ast::Word>> {
    let names: Option<Vec<_>> = attribute.arguments.iter().map(bare).collect();
    names.filter(|names| {
        !names.is_empty() && names.iter().all(|name| sgs_dsl::is_name(&name.value) && !name.value.is_ascii())
    })
}

fn bare(argument: &Argument) -> Option<&ast::Word> {
    if let Argument::Value { label: None, value, times: None } = argument { Some(value) } else { None }
}

impl Compiler<'_> {
    pub(super) fn declare_spellings(&mut self, index: usize, function: &ast::Function) {
        let attributes = function.attributes.iter().filter(|attribute| attribute.name.value == "@zh");
        for name in attributes.filter_map(spellings).flatten() {
            self.name(name, Meaning::Function(index), self.signatures[index].pack, None);
        }
    }

    pub(super) fn define_attributes(&mut self, index: usize, function: &ast::Function) {
        let (Some(first), Callee::Pure(id) | Callee::Procedure(id)) =
            (function.attributes.first(), self.signatures[index].callee)
        else {
            return;
        };
        let (parameters, pack) = (self.signatures[index].parameters.clone(), self.signatures[index].pack);
        let mut attributes = Attributes { name: function.name.span, first: first.span, ..Attributes::default() };
        let is_text = |attribute: &&Attribute| attribute.name.value == "@text";
        let mut texts = function.attributes.iter().filter(is_text);
        let has_english = texts.any(|text| matches!(text.arguments.get(1), Some(Argument::String(_))));
        for (position, attribute) in function.attributes.iter().enumerate() {
            let Some(example) = self.admit(attribute, &function.attributes[..position], function.pure) else {
                continue;
            };
            match (attribute.name.value.as_str(), &attribute.arguments[..]) {
                ("@tacit", []) => attributes.wording.tacit = true,
                ("@varied", []) => attributes.wording.varied = true,
                ("@note", [Argument::String(note)]) => attributes.note = Some(note.value.clone()),
                ("@zh", _) if spellings(attribute).is_some() => {}
                ("@zh", [only]) if bare(only).is_some_and(|name| chinese(&name.value).is_some()) => {
                    let message = text!("this name is a word of the language", "这个名字是语言里已有的词");
                    self.wrong_argument(attribute.span, message, text!("Call it something else.", "请换一个名字。"));
                }
                ("@worth", [to, Argument::Value { label: None, value, times }]) if let Some(to) = bare(to) => {
                    self.image.functions[id].worth = self.worth(to, value, times.as_ref(), &parameters);
                }
                ("@text", [Argument::String(zh), rest @ ..]) if let Some((en, conditions)) = after_chinese(rest) => {
                    // With no English at all, text is written from the Chinese in either language.
                    let en = en.or(Some(zh).filter(|_| !has_english));
                    attributes.patterns.extend(self.pattern(zh, en, &conditions, &parameters, pack));
                }
                (name, _) => {
                    let message = text!("`{name}` does not take these arguments", "`{name}` 的参数不对");
                    let help = text!("Write it like this: `{example}`.", "请照这样写：`{example}`。");
                    self.wrong_argument(attribute.span, message, help);
                }
            }
        }
        if let Some(body) = &mut self.bodies[id] {
            body.attributes = Some(Arc::new(attributes));
        }
    }

    /// Gives an example of the attribute, if it can stand here.
    fn admit(&mut self, attribute: &Attribute, earlier: &[Attribute], pure: bool) -> Option<&'static str> {
        let (name, span) = (&attribute.name.value, attribute.name.span);
        let Some(&(_, example, needs_effect)) = ATTRIBUTES.iter().find(|row| row.0 == name) else {
            let names = ATTRIBUTES.map(|row| row.0);
            let help = match closest(name, names.into_iter().chain(names.into_iter().filter_map(chinese))) {
                Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
                None => {
                    let all = Text::build(|lang| lang.join(names.map(|name| format!("`{name}`"))));
                    text!("Write one of {all}.", "可以写的有：{all}。"; all)
                }
            };
            self.error(
                "attribute::unknown",
                span,
                text!("there is no attribute `{name}`", "没有 `{name}` 这种注解"),
                help,
            );
            return None;
        };
        if needs_effect && pure {
            let message =
                text!("`{name}` is about effects, and a `fn` has none", "`{name}` 是用来说明效果的，而 `fn` 没有效果");
            let help = text!("Remove it, or make this a `proc`.", "请删掉它，或把这个函数改成 `proc`。");
            self.error("attribute::misplaced", span, message, help);
            return None;
        }
        if let Some(same) = earlier.iter().find(|other| other.name.value == *name && name != "@text") {
            self.duplicate(&attribute.name, same.name.span);
            return None;
        }
        Some(example)
    }

    fn worth(
        &mut self,
        to: &ast::Word,
        value: &ast::Word,
        times: Option<&ast::Word>,
        parameters: &[Parameter],
    ) -> Option<Worth> {
        let to = self.parameter_of_type(to, Base::Player, parameters)?;
        let times = match times {
            Some(times) => Some(self.parameter_of_type(times, Base::Int, parameters)?),
            None => None,
        };
        let number = value.value.parse().ok().filter(|number: &f32| number.abs() <= LARGEST_HINT);
        if number.is_none() {
            let help = text!(
                "Write a number from -{LARGEST_HINT} to {LARGEST_HINT}, as in `0.5` or `0.5 * n`. A card drawn from the deck is worth 1.",
                "请写 -{LARGEST_HINT} 到 {LARGEST_HINT} 之间的数，如 `0.5` 或 `0.5 * n`。从牌堆摸的一张牌价值为 1。"
            );
            self.wrong_argument(value.span, text!("bots cannot use this as a worth", "这不能用作价值"), help);
        }
        Some(Worth { to, value: number?, times })
    }

    fn parameter_of_type(&mut self, name: &ast::Word, base: Base, parameters: &[Parameter]) -> Option<u8> {
        let at = self.parameter_named(&name.value, name.span, parameters)?;
        let (ty, wanted, word) = (parameters[at].ty, base.one(), &name.value);
        if ty != wanted && !ty.is_error() {
            let message = text!(
                "`{word}` has the type `{ty}`, and `{wanted}` is needed here",
                "`{word}` 的类型是 `{ty}`，这里需要 `{wanted}`"
            );
            let help = text!(
                "In `@worth(who, 0.5 * n)`, `who` is the character whom it benefits, and `n` is a number.",
                "在 `@worth(who, 0.5 * n)` 里，前面是受益的角色，乘号后面是一个数。"
            );
            self.wrong_argument(name.span, message, help);
        }
        u8::try_from(at).ok().filter(|_| ty == wanted)
    }

    /// Notes the mention for the editor, or reports that there is no such parameter.
    pub(super) fn parameter_named(&mut self, name: &str, span: Span, parameters: &[Parameter]) -> Option<usize> {
        let names = || parameters.iter().map(|parameter| parameter.source.name.value.as_str());
        let Some(at) = names().position(|other| other == name) else {
            let all = Text::build(|lang| lang.join(names().map(|name| format!("`{name}`"))));
            let help = match parameters {
                [] => text!("It has no parameters.", "它没有参数。"),
                _ => text!("Its parameters are {all}.", "它的参数是：{all}。"; all),
            };
            self.wrong_argument(
                span,
                text!("this `proc` has no parameter `{name}`", "这个 `proc` 没有叫 `{name}` 的参数"),
                help,
            );
            return None;
        };
        self.note(span, |_| Some(declared(&parameters[at].source.name, Kind::Parameter, parameters[at].ty)));
        Some(at)
    }

    pub(super) fn wrong_argument(&mut self, span: Span, message: Text, help: Text) {
        self.error("attribute::argument", span, message, help);
    }
}

type Conditions<'a> = Vec<(&'a ast::Word, &'a ast::Word)>;

/// The English of a `@text`, if it has any, and its conditions.
fn after_chinese(arguments: &[Argument]) -> Option<(Option<&ast::Word>, Conditions<'_>)> {
    let (en, rest) = match arguments {
        [Argument::String(en), rest @ ..] => (Some(en), rest),
        _ => (None, arguments),
    };
    let conditions = rest.iter().map(|argument| match argument {
        Argument::Value { label: Some(label), value, times: None } => Some((label, value)),
        _ => None,
    });
    Some((en, conditions.collect::<Option<_>>()?))
}
