//! A value as an author would describe it, with no temporary names.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use sgs_compiler::tree::Attributes;
use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::{Base, Type};

/// Names are replaced by what they stand for, so terms could double at each line.
const MAX_SIZE: usize = 500;

pub(crate) const UNLIMITED: i32 = 1_000_000;

/// A head and its parts. The head is one of:
///
/// - a constant's name, with `constant` set; or `#` for the integer in `number`;
/// - a built-in's name, an operator, `is`, `not`, `and`, `or`, `if`, `list`, or a field such as `.source`;
/// - `self`, `actor`, `event`, or a query's parameter such as `@card`;
/// - `mark` or `memory`, of a holder and a name, with its period in `number`;
/// - `where`, `map` or `any`, of a list and a body in which `item` has the same `number`;
/// - `each`, of the list that a `for` goes through;
/// - `pick`, of a chooser, a pool, the fewest and the most;
/// - `proc`, for a call of an author's procedure that has patterns, which are in `own`;
/// - `result`, of the effect that gave it; `var`, for a name that changes; `?`, for what is too large to follow.
#[derive(Clone)]
pub(crate) struct Term {
    pub head: Rc<str>,
    pub parts: Rc<[Term]>,
    pub number: i32,
    pub constant: bool,
    pub ty: Type,
    pub span: Span,
    pub own: Option<Arc<Attributes>>,
    size: usize,
}

impl Term {
    /// The `number` of a skill that is a piece of equipment's.
    pub const OF_CARD: i32 = 1;

    pub fn new(head: &str, parts: Vec<Term>, ty: Type, span: Span) -> Self {
        let size = 1 + parts.iter().map(|part| part.size).sum::<usize>();
        if size > MAX_SIZE {
            return Self::new("?", Vec::new(), ty, span);
        }
        Self { head: head.into(), parts: parts.into(), number: 0, constant: false, ty, span, own: None, size }
    }

    pub fn leaf(head: &str, ty: Type, span: Span) -> Self {
        Self::new(head, Vec::new(), ty, span)
    }

    pub fn player(head: &str, span: Span) -> Self {
        Self::leaf(head, Base::Player.one(), span)
    }

    /// In simplified characters, as texts are read.
    pub fn named(name: &str, ty: Type, span: Span) -> Self {
        Self { constant: true, ..Self::leaf(&sgs_dsl::simplified(name), ty, span) }
    }

    pub fn integer(number: i32, span: Span) -> Self {
        Self::leaf("#", Base::Int.one(), span).numbered(number)
    }

    pub fn test(head: &str, parts: Vec<Term>, span: Span) -> Self {
        Self::new(head, parts, Base::Bool.one(), span)
    }

    pub fn numbered(self, number: i32) -> Self {
        Self { number, ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// For matching. A constant never matches, whatever an author has called it.
    pub fn view(&self) -> (&str, &[Term]) {
        (if self.constant { "" } else { &self.head }, &self.parts)
    }

    pub fn is(&self, head: &str) -> bool {
        self.view().0 == head
    }

    pub fn name(&self) -> Option<&str> {
        self.constant.then_some(&*self.head)
    }

    pub fn int(&self) -> Option<i32> {
        self.is("#").then_some(self.number)
    }

    pub fn negated(&self) -> Self {
        match (self.view(), opposite(self.view().0)) {
            (("not", [inner]), _) => inner.clone(),
            ((_, parts), Some(head)) => Self::test(head, parts.to_vec(), self.span),
            _ => Self::test("not", vec![self.clone()], self.span),
        }
    }

    /// Whether a test is said without `not`, and what is left of it.
    pub fn signed(&self) -> (bool, &Term) {
        if let ("not", [inner]) = self.view() { (false, inner) } else { (true, self) }
    }

    /// The operands of a chain of `and`, or of `or`.
    pub fn split(&self, operator: &str) -> Vec<Term> {
        if self.is(operator) {
            self.parts.iter().flat_map(|part| part.split(operator)).collect()
        } else {
            vec![self.clone()]
        }
    }

    pub fn contains(&self, wanted: &dyn Fn(&Term) -> bool) -> bool {
        wanted(self) || self.parts.iter().any(|part| part.contains(wanted))
    }

    /// With each part for which `new` gives something changed to that.
    pub fn rewritten(&self, new: &dyn Fn(&Term) -> Option<Term>) -> Term {
        new(self).unwrap_or_else(|| self.with_parts(self.parts.iter().map(|part| part.rewritten(new)).collect()))
    }

    /// A filter's body, about this value.
    pub fn with_item(&self, number: i32, value: &Term) -> Term {
        self.rewritten(&|part| (part.is("item") && part.number == number).then(|| value.clone()))
    }

    pub fn of_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// How many heads it has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The outermost part that is wanted.
    pub fn find(&self, wanted: &dyn Fn(&Term) -> bool) -> Option<&Term> {
        Some(self).filter(|term| wanted(term)).or_else(|| self.parts.iter().find_map(|part| part.find(wanted)))
    }

    pub fn each(&self, visit: &mut dyn FnMut(&Term)) {
        visit(self);
        self.parts.iter().for_each(|part| part.each(visit));
    }

    /// With other parts.
    pub fn with_parts(&self, parts: Vec<Term>) -> Term {
        let size = 1 + parts.iter().map(|part| part.size).sum::<usize>();
        if size > MAX_SIZE {
            Self::leaf("?", self.ty, self.span)
        } else {
            Self { parts: parts.into(), size, ..self.clone() }
        }
    }

    /// Whether it is one thing, or a list that was made to have one, such as the result of drawing a card.
    pub fn is_one_item(&self) -> bool {
        match self.view() {
            _ if !self.ty.list => true,
            ("pick", [.., most]) => most.int() == Some(1),
            ("list", [_]) => true,
            ("result", [call]) => call.parts.iter().any(|part| match part.ty.base {
                Base::Int => part.int() == Some(1),
                Base::Card => !call.is("random") && part.is_one_item(),
                _ => false,
            }),
            _ => false,
        }
    }

    /// A list without its filters, and their tests.
    pub fn unfiltered(&self) -> (&Term, Vec<Term>) {
        let ("where", [list, test]) = self.view() else { return (self, Vec::new()) };
        let (source, mut tests) = list.unfiltered();
        tests.extend(test.split("and"));
        (source, tests)
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        (&self.head, self.number, &self.parts) == (&other.head, other.number, &other.parts)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.view() {
            ("#", _) => write!(out, "{}", self.number),
            ("picked_one", _) => write!(out, "{}#{}", self.ty.base.names().0, self.number),
            (_, []) => write!(out, "{}", self.head),
            (head, parts) => {
                write!(out, "{head}({})", parts.iter().map(Term::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

const COMPARISONS: [(&str, &str, &str); 6] =
    [("<", ">=", ">"), ("<=", ">", ">="), (">", "<=", "<"), (">=", "<", "<="), ("==", "!=", "=="), ("!=", "==", "!=")];

/// The comparison that holds just when this one fails.
pub(crate) fn opposite(sign: &str) -> Option<&'static str> {
    COMPARISONS.iter().find(|row| row.0 == sign).map(|row| row.1)
}

/// The same comparison, read from the other side.
pub(crate) fn mirrored(sign: &str) -> Option<&'static str> {
    COMPARISONS.iter().find(|row| row.0 == sign).map(|row| row.2)
}
