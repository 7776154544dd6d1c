//! An author's patterns of card text, as in `@text("{who}蓄力{n}点")`.

use sgs_diagnostic::{Span, Text, text};
use sgs_dsl::ast::{self, ExprKind};
use sgs_prelude::pattern::{self, ANY, Mistake, Pattern};
use sgs_runtime::ids::PackId;
use sgs_runtime::vocabulary::Base;

use super::{Compiler, Parameter};
use crate::namespace::{Meaning, Viewpoint};

const OPENERS: [char; 2] = ['{', '｛'];
const CLOSERS: [char; 2] = ['}', '｝'];

impl Compiler<'_> {
    pub(super) fn pattern(
        &mut self,
        zh: &ast::Word,
        en: Option<&ast::Word>,
        conditions: &[(&ast::Word, &ast::Word)],
        parameters: &[Parameter],
        pack: PackId,
    ) -> Option<Pattern> {
        let chinese = self.with_canonical_slots(zh, parameters)?;
        let english = match en {
            Some(en) => Some(self.with_canonical_slots(en, parameters)?),
            None => None,
        };
        for (label, value) in conditions {
            let at = self.parameter_named(&label.value, label.span, parameters)?;
            self.check_condition(&parameters[at], value, pack);
        }
        let conditions: Vec<_> = conditions.iter().map(|(label, value)| (&*label.value, &*value.value)).collect();
        let defaults: Vec<_> =
            parameters.iter().map(|parameter| parameter.source.default.as_ref().map(as_condition)).collect();
        let slots: Vec<_> = (parameters.iter().zip(&defaults))
            .map(|(parameter, default)| pattern::Parameter {
                name: &parameter.source.name.value,
                kind: parameter.ty.kind(),
                default: default.as_deref(),
            })
            .collect();
        let (message, help) = match Pattern::new(&chinese, english.as_deref(), &conditions, &slots) {
            Ok(pattern) => return Some(pattern),
            Err(mistake) => explain(&mistake),
        };
        self.error("attribute::pattern", Span { end: en.unwrap_or(zh).span.end, ..zh.span }, message, help);
        None
    }

    /// A slot is written like the rest of the source: in either spelling, and with either width of brace.
    fn with_canonical_slots(&mut self, string: &ast::Word, parameters: &[Parameter]) -> Option<String> {
        // Unless it has escapes, the string is its value between two quotation marks of one length.
        let around = (string.span.end - string.span.start) as usize - string.value.len();
        let is_verbatim = [2, 6].contains(&around) && !string.value.contains(['"', '\\']);
        let (mut result, mut at) = (String::new(), 0);
        for part in string.value.split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
            match part.strip_suffix(CLOSERS).filter(|_| result.ends_with('{')) {
                Some(slot) => {
                    let (name, aspect) = slot.split_once(['.', '。', '．']).map_or((slot, None), |(a, b)| (a, Some(b)));
                    let start = string.span.start + (around / 2 + at + name.len() - name.trim_start().len()) as u32;
                    let span = Span { start, end: start + name.trim().len() as u32, ..string.span };
                    let name = reading(name);
                    self.parameter_named(
                        &name,
                        if is_verbatim && !name.is_empty() { span } else { string.span },
                        parameters,
                    )?;
                    result += &aspect.map_or(format!("{name}}}"), |aspect| format!("{name}.{}}}", reading(aspect)));
                }
                None => result += &part.replace(OPENERS, "{").replace(CLOSERS, "}"),
            }
            at += part.len();
        }
        Some(result)
    }

    fn check_condition(&mut self, parameter: &Parameter, value: &ast::Word, pack: PackId) {
        let (ty, word) = (parameter.ty, value.value.as_str());
        let entries = self.names.visible(word, Viewpoint { pack, skill: None });
        let is_constant = entries.iter().any(|entry| match entry.meaning {
            Meaning::Constant(base, _) => base == ty.base || (base, ty.base) == (Base::Name, Base::Card),
            meaning => matches!(meaning, Meaning::Broken),
        });
        let fits = match word {
            ANY => true,
            "none" => ty.optional,
            "self" => ty.base == Base::Player,
            "♠" | "♥" | "♣" | "♦" => ty.base == Base::Suit,
            _ => is_constant && word != "unlimited" || ty.base == Base::Int && word.parse::<i32>().is_ok(),
        };
        if !fits && !ty.is_error() {
            let message = text!("`{word}` is not a constant of the type `{ty}`", "`{word}` 不是 `{ty}` 类型的常量");
            let help = text!(
                "Give the value that these words are for, or `any` if it makes no difference.",
                "请写出这种说法所对应的值；与它无关则写 `any`。"
            );
            self.wrong_argument(value.span, message, help);
        }
    }
}

/// As the grammar would read it.
fn reading(name: &str) -> String {
    sgs_dsl::tokens(name.trim()).map(|token| token.reading().into_owned()).collect()
}

/// No argument is ever found to be a default that takes more than a word.
fn as_condition(default: &ast::Expr) -> String {
    match &*default.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::List(items) if items.is_empty() => "[]".into(),
        _ => default.as_word().unwrap_or_default().into(),
    }
}

fn explain(mistake: &Mistake) -> (Text, Text) {
    match mistake {
        Mistake::Unmatched => (
            text!("a brace in this pattern has no partner", "这个句式里有不配对的花括号"),
            text!("A slot is a parameter's name between braces.", "空位的写法是把参数名放在一对花括号里。"),
        ),
        Mistake::NoWords => (
            text!("this pattern has no words of its own", "这个句式没有自己的文字"),
            text!("Write what a card would say, around the slots.", "请在空位前后写上牌面描述会用的文字。"),
        ),
        Mistake::Unknown(slot) => (
            text!("`{slot}` cannot be a slot", "`{slot}` 不能用作空位"),
            text!("A slot is a parameter, or the `name` of one that is a card.", "空位只能是参数，或一张牌的 `name`。"),
        ),
        Mistake::Repeated(name) => (
            text!("this pattern has two slots for `{name}`", "这个句式里 `{name}` 出现了两次"),
            text!("Write 其 or 之 the second time.", "第二次请写“其”或“之”。"),
        ),
        Mistake::Unsayable(name) => (
            text!(
                "`{name}` is true or false, and has no words to fill a slot",
                "`{name}` 是真假值，没有可以填进空位的文字"
            ),
            text!(
                "Write one `@text` for each, and end them with `{name}: true` and `{name}: false`.",
                "请各写一条 `@text`，末尾分别加上 `{name}: true` 和 `{name}: false`。"
            ),
        ),
        Mistake::Untranslated(name) => (
            text!("the English has no slot for `{name}`", "英文句式里没有 `{name}` 的空位"),
            text!("Give it the slots that the Chinese has.", "中文句式里的空位，英文句式里也要有。"),
        ),
        Mistake::Omitted(name) => (
            text!("this pattern says nothing of `{name}`", "这个句式没有提到 `{name}`"),
            text!(
                "Give it a slot. If it makes no difference to the words, end the attribute with `{name}: any`.",
                "请给它留一个空位。如果它不影响描述，请在注解末尾加上 `{name}: any`。"
            ),
        ),
    }
}
