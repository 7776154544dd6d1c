//! Words as a card has them, such as `至多2名角色` and `使用杀后`, read as the code that they stand for.
//!
//! Each is also a name that an author may have defined, and then it means what they said. So the parser leaves it as a
//! name, and the compiler asks here with what it knows of names. A phrase that could mean two things is not read.

mod qualities;
mod selections;
mod timings;

use sgs_diagnostic::Span;

pub use qualities::suit;
pub use selections::selection;
pub use timings::timing;

use crate::ast::{Argument, Choice, Expr, ExprKind, Path, Spanned};
use crate::canonical;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// What a card, a character or a skill can be: 杀, 武器, 魏.
    Quality,
    /// A quality of a card, or of damage itself.
    Nature,
    Other,
}

/// What a name in its canonical spelling is, if it is defined.
pub type Names<'a> = &'a dyn Fn(&str) -> Option<Sort>;

/// `横置(x)` and `重置(x)`, as calls of the built-in that does both.
pub fn call(name: &Path, arguments: &[Argument]) -> Option<(Path, Vec<Argument>)> {
    let chained = match (name.name.as_str(), &name.pack, arguments) {
        ("横置", None, [_]) => "true",
        ("重置", None, [_]) => "false",
        _ => return None,
    };
    let pack = Some(Box::new(Spanned { value: "sgs".into(), span: name.span }));
    let state = argument(named(chained, Span { start: name.span.end, ..name.span }));
    Some((Path { pack, name: "set_chained".into(), ..name.clone() }, [arguments, &[state]].concat()))
}

/// In Chinese numerals or in digits.
pub fn number_in(word: &str) -> Option<i32> {
    crate::numeral_value(word).or_else(|| word.parse().ok())
}

/// `两次`, `2次`.
pub(crate) fn times_in(word: &str) -> Option<i32> {
    number_in(word.strip_suffix('次')?)
}

/// A stretch of a phrase, which knows where it is in the file.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a str,
    span: Span,
}

impl<'a> Part<'a> {
    fn of(word: &'a Path) -> Self {
        Self { text: &word.name, span: word.span }
    }

    /// A letter or a digit may be full-width in the file, so the cut is measured from a side that has none.
    fn split_at(self, at: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(at);
        let Span { start, end, .. } = self.span;
        let is_plain = !tail.chars().any(|c| c.is_ascii());
        let cut = if is_plain { end.saturating_sub(tail.len() as u32) } else { start + at as u32 }.clamp(start, end);
        (
            Self { text: head, span: Span { end: cut, ..self.span } },
            Self { text: tail, span: Span { start: cut, ..self.span } },
        )
    }

    /// What follows the first of these that it starts with.
    fn after(self, openings: &[&str]) -> Option<Self> {
        Some(self.split_at(openings.iter().find(|opening| self.text.starts_with(**opening))?.len()).1)
    }

    /// What comes before this ending, and the ending.
    fn before(self, ending: &str) -> Option<(Self, Self)> {
        Some(self.split_at(self.text.strip_suffix(ending)?.len()))
    }

    fn as_name(self) -> Expr {
        named(&canonical(self.text), self.span)
    }
}

fn named(name: &str, span: Span) -> Expr {
    Expr::new(ExprKind::Name(Path::bare(name, span)), span)
}

fn argument(value: Expr) -> Argument {
    Argument { label: None, binder: None, choice: Choice { count: None, after_of: false, span: value.span, value } }
}
