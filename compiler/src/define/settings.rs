//! Reading the keys and values inside a definition.

use sgs_diagnostic::{Diagnostic, Span, text};
use sgs_dsl::ast::{self, Setting, SettingValue};
use sgs_runtime::program::{Skill, Written};

use super::Compiler;

/// The grammar has fixed which keys there can be, and the shape of each one's value.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a>(pub &'a [Setting]);

impl<'a> Settings<'a> {
    pub fn get(self, key: &str) -> Option<&'a Setting> {
        self.0.iter().find(|setting| setting.key.value == key)
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn value(self, key: &str) -> Option<&'a SettingValue> {
        self.get(key).map(|setting| &setting.value)
    }

    pub fn word(self, key: &str) -> Option<&'a ast::Word> {
        if let SettingValue::Text(word) = self.value(key)? { Some(word) } else { None }
    }

    pub fn text(self, key: &str) -> Option<String> {
        self.word(key).map(|word| word.value.clone())
    }

    pub fn written(self, key: &str) -> Option<Written> {
        self.word(key).map(|word| Written { value: word.value.clone(), span: word.span })
    }

    pub fn copy_text_to(self, skill: &mut Skill, accepted: &[ast::Word]) {
        skill.accepted = accepted.iter().map(|word| Written { value: word.value.clone(), span: word.span }).collect();
        (skill.text, skill.text_span) = (self.text("text"), self.word("text").map(|text| text.span));
        let allowed = self.paths("allow").iter();
        skill.allowed = allowed.map(|path| Written { value: path.written().to_string(), span: path.span }).collect();
    }

    pub fn number(self, key: &str) -> Option<&'a ast::Spanned<i32>> {
        if let SettingValue::Number(number) = self.value(key)? { Some(number) } else { None }
    }

    /// A number alone is that many out of that many.
    pub fn fraction(self, key: &str) -> Option<(&'a ast::Spanned<i32>, &'a ast::Spanned<i32>)> {
        match self.value(key)? {
            SettingValue::Fraction(part, whole) => Some((part, whole)),
            _ => self.number(key).map(|number| (number, number)),
        }
    }

    pub fn paths(self, key: &str) -> &'a [ast::Path] {
        if let Some(SettingValue::Paths(paths)) = self.value(key) { paths } else { &[] }
    }

    pub fn ranges(self, key: &str) -> &'a [ast::Spanned<(i32, i32)>] {
        if let Some(SettingValue::Counts(ranges)) = self.value(key) { ranges } else { &[] }
    }

    pub fn names(self, key: &str) -> Vec<String> {
        self.paths(key).iter().map(|path| path.written().to_string()).collect()
    }

    pub fn limit(self) -> Option<&'a ast::Limit> {
        if let SettingValue::Limit(limit) = self.value("limit")? { Some(limit) } else { None }
    }

    pub fn block(self, key: &str) -> Option<&'a ast::Block> {
        if let SettingValue::Block(block) = self.value(key)? { Some(block) } else { None }
    }
}

/// Keys of which a definition can have only one.
const EXCLUSIVE: [&[&str]; 2] = [&["male", "female"], &["basic", "trick", "delayed", "equipment"]];

impl Compiler<'_> {
    /// Reports keys that are given twice, or that contradict each other.
    pub(super) fn settings<'s>(&mut self, settings: &'s [Setting]) -> Settings<'s> {
        let mut seen: Vec<&ast::Word> = Vec::new();
        for key in settings
            .iter()
            .map(|setting| &setting.key)
            .filter(|key| !["pile", "mark", "memory", "option"].contains(&key.value.as_str()))
        {
            let rivals = |earlier: &&&ast::Word| {
                let both_in =
                    |group: &&[&str]| group.contains(&key.value.as_str()) && group.contains(&earlier.value.as_str());
                earlier.value == key.value || EXCLUSIVE.iter().any(both_in)
            };
            match seen.iter().find(rivals) {
                Some(earlier) => self.repeated(&key.value, key.span, &earlier.value, earlier.span),
                None => seen.push(key),
            }
        }
        Settings(settings)
    }

    pub(super) fn repeated(&mut self, key: &str, span: Span, earlier: &str, earlier_span: Span) {
        let (message, help) = if key == earlier {
            (
                text!("`{key}` is given twice", "`{key}` 写了两次"),
                text!(
                    "Keep one. Several values go after one key, with commas.",
                    "请只保留一个。多个值请写在同一个键后面，用逗号隔开。"
                ),
            )
        } else {
            (
                text!("`{key}` contradicts `{earlier}`", "`{key}` 与 `{earlier}` 矛盾"),
                text!("Keep one.", "请只保留一个。"),
            )
        };
        let error = Diagnostic::error("definition::repeated", span, message, help);
        self.diagnostics.push(error.with_related(earlier_span, text!("the other one", "另一处在这里")));
    }

    pub(super) fn missing(&mut self, name: &ast::Word, key: &str, example: &str) {
        let word = &name.value;
        let message = text!("{word} has no {key}", "“{word}”缺少 {key}");
        self.error(
            "definition::missing",
            name.span,
            message,
            text!("Add a line such as `{example}`.", "请加上一行，如 `{example}`。"),
        );
    }

    pub fn bounded(&mut self, number: i32, span: Span, low: i32, high: i32) -> i32 {
        if !(low..=high).contains(&number) {
            let message = text!("{number} is out of range here", "{number} 超出了这里允许的范围");
            self.error(
                "definition::out_of_range",
                span,
                message,
                text!("Write a number from {low} to {high}.", "请写 {low} 到 {high} 之间的数。"),
            );
        }
        number.clamp(low, high)
    }
}
