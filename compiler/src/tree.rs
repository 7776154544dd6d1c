//! The checked tree: every name resolved, every type known, and every shorthand written out.

use std::ops::Range;
use std::sync::Arc;

use sgs_diagnostic::Span;
use sgs_prelude::pattern::Pattern;
use sgs_prelude::{Builtin, Wording};
use sgs_runtime::ids::{FunctionId, VariableId};
use sgs_runtime::program::{Comparison, Operator, PickSpec};
use sgs_runtime::value::Word;
use sgs_runtime::vocabulary::{Base, Type};

/// A variable of a body, or of a body around it. Each has a register to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Local(pub u32);

#[derive(Debug, Clone)]
pub struct Body {
    /// Its parameters come first.
    pub locals: Range<u32>,
    /// The values that a granted clause keeps from the code that granted it.
    pub captures: Vec<Local>,
    pub block: Block,
    /// The first hole in it, or in a clause that it grants. With one, none of it runs.
    pub hole: Option<Span>,
    /// Of an author's function that has any.
    pub attributes: Option<Arc<Attributes>>,
}

/// What a function's attributes tell the text check and the editor.
#[derive(Debug, Clone, Default)]
pub struct Attributes {
    /// Of the function's name, and of its first attribute.
    pub name: Span,
    pub first: Span,
    /// In Chinese.
    pub note: Option<String>,
    /// At least one has English, if only its Chinese again.
    pub patterns: Vec<Pattern>,
    pub wording: Wording,
}

/// Everything before a `Ready` is the block's *opening*: pure code that can be tried out to see if it is possible.
#[derive(Debug, Clone, Default)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// Set if it is a branch that coverage counts.
    pub branch: Option<Span>,
}

#[derive(Debug, Clone)]
pub enum Statement {
    /// The target is a local, a field or a variable.
    Assign {
        target: Expr,
        value: Expr,
    },
    Do(Expr),
    /// Unless the condition holds, runs `otherwise` and leaves the enclosing block.
    Require {
        condition: Expr,
        otherwise: Block,
    },
    Block(Block),
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    For {
        item: Local,
        list: Expr,
        /// The body opens with a pick or a menu, which is asked for every item before the body runs for any.
        together: bool,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Break,
    Continue,
    Return(Expr),
    /// `todo "…"`.
    Hole(Span),
    /// In an opening: some option of this menu, which comes later, must be possible.
    AnyOption {
        menu: u32,
        options: usize,
    },
    Ready(Expr),
    Commit {
        /// For a clause with a cost: how many of the statements that follow come before the last of it is paid.
        owing: usize,
        clause: bool,
    },
    Grant {
        grant: u32,
        owner: Expr,
        scope: Expr,
        captures: Vec<Local>,
    },
    Menu {
        menu: u32,
        chooser: Expr,
        options: Vec<Block>,
        otherwise: Block,
    },
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: Box<Kind>,
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Constant(Word),
    Local(Local),
    Field(Expr, u16),
    Variable(Expr, VariableId),
    List(Vec<Expr>),
    Call(Callee, Vec<Expr>),
    Arithmetic(Operator, Expr, Expr),
    Compare(Comparison, Expr, Expr),
    Not(Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    Exists(Expr),
    /// A value that is also stored, so that it need not be worked out again.
    Keep(Local, Expr),
    OrElse(Expr, Expr),
    Conditional {
        test: Expr,
        then: Expr,
        otherwise: Expr,
    },
    Each {
        fold: Fold,
        list: Expr,
        item: Local,
        body: Expr,
    },
    Select(Selection),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Callee {
    Native(u16),
    Pure(FunctionId),
    Procedure(FunctionId),
    Event(u16),
}

impl Callee {
    pub(crate) fn native(builtin: Builtin) -> Self {
        Self::Native(native_index(builtin))
    }
}

pub(crate) fn native_index(builtin: Builtin) -> u16 {
    builtin.native().expect("the compiler calls only built-ins that Rust implements")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Filter,
    /// Absent results are left out.
    Map,
    Any,
}

/// A question that picks from a list. An exact one gives none if it is declined or impossible.
#[derive(Debug, Clone)]
pub struct Selection {
    pub chooser: Expr,
    pub pool: Expr,
    pub min: Expr,
    pub max: Expr,
    /// The first of the locals that stand for the instruction's registers.
    pub registers: Local,
    /// A condition on each candidate that depends on what is already picked.
    pub filter: Option<Expr>,
    /// Whether it gives an item rather than a list.
    pub single: bool,
    pub spec: PickSpec,
}

impl Expr {
    pub(crate) fn new(kind: Kind, ty: Type, span: Span) -> Self {
        Self { kind: Box::new(kind), ty, span }
    }

    pub(crate) fn constant(word: Word, ty: Type, span: Span) -> Self {
        Self::new(Kind::Constant(word), ty, span)
    }

    pub(crate) fn int(number: i32, span: Span) -> Self {
        Self::constant(number.into(), Base::Int.one(), span)
    }

    pub(crate) fn truth(truth: bool, span: Span) -> Self {
        Self::constant(truth.into(), Base::Bool.one(), span)
    }

    /// Stands in for an expression whose mistake has been reported.
    pub(crate) fn error(span: Span) -> Self {
        Self::constant(0, Base::Error.one(), span)
    }

    pub(crate) fn native(builtin: Builtin, arguments: Vec<Expr>, ty: Type, span: Span) -> Self {
        Self::new(Kind::Call(Callee::native(builtin), arguments), ty, span)
    }

    pub(crate) fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// Wraps this in a condition.
    fn test(self, kind: impl FnOnce(Expr) -> Kind) -> Self {
        let span = self.span;
        Self::new(kind(self), Base::Bool.one(), span)
    }

    pub(crate) fn negated(self) -> Self {
        self.test(Kind::Not)
    }

    pub(crate) fn exists(self) -> Self {
        self.test(Kind::Exists)
    }

    pub(crate) fn and(self, other: Expr) -> Self {
        self.test(|this| Kind::And(this, other))
    }

    pub(crate) fn or(self, other: Expr) -> Self {
        self.test(|this| Kind::Or(this, other))
    }

    pub(crate) fn compared(self, comparison: Comparison, other: Expr) -> Self {
        self.test(|this| Kind::Compare(comparison, this, other))
    }

    pub(crate) fn kept_in(self, local: Local) -> Self {
        let (ty, span) = (self.ty, self.span);
        Self::new(Kind::Keep(local, self), ty, span)
    }

    pub(crate) fn each(self, fold: Fold, item: Local, body: Expr) -> Self {
        let ty = match fold {
            _ if self.ty.is_error() => self.ty,
            Fold::Filter => self.ty,
            Fold::Map => body.ty.base.many(),
            Fold::Any => Base::Bool.one(),
        };
        let span = self.span;
        Self::new(Kind::Each { fold, list: self, item, body }, ty, span)
    }

    pub fn as_constant(&self) -> Option<Word> {
        if let Kind::Constant(word) = *self.kind { Some(word) } else { None }
    }

    pub fn as_local(&self) -> Option<Local> {
        if let Kind::Local(local) = *self.kind { Some(local) } else { None }
    }

    /// Whether the two are written as the same chain of names.
    pub(crate) fn is_same_path(&self, other: &Expr) -> bool {
        match (&*self.kind, &*other.kind) {
            (Kind::Keep(_, a), _) => a.is_same_path(other),
            (_, Kind::Keep(_, b)) => self.is_same_path(b),
            (Kind::Constant(a), Kind::Constant(b)) => a == b && self.ty.base == other.ty.base,
            (Kind::Local(a), Kind::Local(b)) => a == b,
            (Kind::Field(a, i), Kind::Field(b, j)) => i == j && a.is_same_path(b),
            (Kind::Variable(a, i), Kind::Variable(b, j)) => i == j && a.is_same_path(b),
            (Kind::Call(f, a), Kind::Call(g, b)) => f == g && a.iter().zip(b).all(|(a, b)| a.is_same_path(b)),
            _ => false,
        }
    }

    fn parts(&self) -> Vec<&Expr> {
        match &*self.kind {
            Kind::Constant(_) | Kind::Local(_) => Vec::new(),
            Kind::Field(only, _)
            | Kind::Variable(only, _)
            | Kind::Not(only)
            | Kind::Exists(only)
            | Kind::Keep(_, only) => vec![only],
            Kind::List(items) | Kind::Call(_, items) => items.iter().collect(),
            Kind::Arithmetic(_, a, b)
            | Kind::Compare(_, a, b)
            | Kind::And(a, b)
            | Kind::Or(a, b)
            | Kind::OrElse(a, b) => vec![a, b],
            Kind::Conditional { test, then, otherwise } => vec![test, then, otherwise],
            Kind::Each { list, body, .. } => vec![list, body],
            Kind::Select(Selection { chooser, pool, min, max, filter, .. }) => {
                [chooser, pool, min, max].into_iter().chain(filter).collect()
            }
        }
    }

    pub(crate) fn mentions(&self, local: Local) -> bool {
        self.as_local() == Some(local) || self.parts().iter().any(|part| part.mentions(local))
    }

    /// The first part of it, or the whole, of which the test holds.
    pub(crate) fn find(&self, test: &impl Fn(&Expr) -> bool) -> Option<&Expr> {
        if test(self) { Some(self) } else { self.parts().into_iter().find_map(|part| part.find(test)) }
    }

    pub(crate) fn mentions_constant(&self, base: Base, word: Word) -> bool {
        self.ty.base == base && self.as_constant() == Some(word)
            || self.parts().iter().any(|part| part.mentions_constant(base, word))
    }

    /// A selection of one item that is used as if it could not fail.
    fn stray_selection(&self) -> Option<Span> {
        let is_stray = matches!(&*self.kind, Kind::Select(selection) if selection.single)
            && !self.ty.optional
            && !self.ty.is_error();
        is_stray.then_some(self.span).or_else(|| self.parts().iter().find_map(|part| part.stray_selection()))
    }

    /// The selection that this is, or that it stores and tests.
    pub(crate) fn selection_mut(&mut self) -> Option<&mut Selection> {
        match &mut *self.kind {
            Kind::Select(selection) => Some(selection),
            Kind::Exists(inner) | Kind::Keep(_, inner) => inner.selection_mut(),
            _ => None,
        }
    }
}

impl Selection {
    /// For cards of one's own that are picked to be used or played: the pool with those that are as if in hand.
    pub(crate) fn pool_for_use(&self) -> Option<Expr> {
        let mut pool = self.spec.for_use.then(|| self.pool.clone())?;
        self.widen(&mut pool).then_some(pool)
    }

    fn widen(&self, pool: &mut Expr) -> bool {
        let kept = if let Kind::Keep(local, _) = *self.chooser.kind { Some(local) } else { None };
        let is_chooser = |who: &Expr| who.is_same_path(&self.chooser) || kept.is_some() && who.as_local() == kept;
        match &mut *pool.kind {
            Kind::Each { fold: Fold::Filter, list, .. } => self.widen(list),
            Kind::Call(callee, arguments) if arguments.first().is_some_and(is_chooser) => {
                let wider = [(Builtin::Hand, Builtin::UsableHand), (Builtin::Cards, Builtin::UsableCards)];
                let wider = wider.into_iter().find(|&(own, _)| *callee == Callee::native(own));
                wider.map(|(_, wider)| *callee = Callee::native(wider)).is_some()
            }
            _ => false,
        }
    }
}

impl Statement {
    pub(crate) fn require(condition: Expr) -> Self {
        Self::Require { condition, otherwise: Block::default() }
    }

    /// Looks only at the statement's own expressions, not into its blocks.
    pub(crate) fn stray_selection(&self) -> Option<Span> {
        match self {
            Self::Assign { value, .. } | Self::Do(value) | Self::Return(value) | Self::For { list: value, .. } => {
                value.stray_selection()
            }
            Self::Require { condition, .. } | Self::While { condition, .. } | Self::Menu { chooser: condition, .. } => {
                condition.stray_selection()
            }
            Self::If { arms, .. } => arms.iter().find_map(|(condition, _)| condition.stray_selection()),
            _ => None,
        }
    }

    pub(crate) fn store(local: Local, value: Expr) -> Self {
        Self::Assign { target: Expr::new(Kind::Local(local), value.ty, value.span), value }
    }
}

impl Block {
    pub(crate) fn of(statements: Vec<Statement>) -> Self {
        Self { statements, branch: None }
    }

    pub(crate) fn has_opening(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement, Statement::Ready(_)))
    }

    /// Whether a `break` in it leaves the loop that it is the body of.
    fn breaks(&self) -> bool {
        self.statements.iter().any(|statement| match statement {
            Statement::Break => true,
            Statement::Block(block) | Statement::Require { otherwise: block, .. } => block.breaks(),
            Statement::If { arms, otherwise } => otherwise.breaks() || arms.iter().any(|(_, arm)| arm.breaks()),
            Statement::Menu { options, otherwise, .. } => otherwise.breaks() || options.iter().any(Block::breaks),
            _ => false,
        })
    }

    /// Whether it never runs on into what follows it.
    pub(crate) fn diverges(&self) -> bool {
        for statement in &self.statements {
            match statement {
                Statement::Require { otherwise, .. } if !otherwise.diverges() => return false,
                Statement::Return(_) | Statement::Break | Statement::Continue => return true,
                Statement::Block(block) if block.diverges() => return true,
                Statement::While { condition, body } if condition.as_constant() == Some(1) && !body.breaks() => {
                    return true;
                }
                Statement::If { arms, otherwise }
                    if otherwise.diverges() && arms.iter().all(|(_, arm)| arm.diverges()) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}
