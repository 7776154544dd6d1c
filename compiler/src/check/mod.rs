//! Checking bodies: names, types and purity. The result is the checked tree.

mod afterwards;
mod assignments;
mod calls;
mod card_calls;
mod clauses;
mod code;
mod conditions;
mod conversions;
mod expectations;
mod expressions;
mod folds;
mod heads;
mod holes;
mod lasting;
mod names;
mod needs;
mod numbering;
mod occurrences;
mod offers;
mod old_rules;
mod openings;
mod phrases;
mod questions;
mod relations;
mod rules;
mod scope;
mod statements;
mod subjects;
mod surprises;
mod types;

use sgs_diagnostic::{Help, Span, Text, text};
use sgs_runtime::ids::{PackId, SkillId, VariableId};
use sgs_runtime::vocabulary::{Base, Type};

use crate::define::Compiler;
use crate::namespace::Viewpoint;
use crate::tree::{Body, Expr, Local};
pub(crate) use needs::gather;
use scope::{Binding, LocalInfo};

pub(crate) struct Checker<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    /// The pack that the code belongs to, even while names are looked up in another.
    pack: PackId,
    from: Viewpoint,
    /// The skill, card or mode that clauses belong to.
    owner: Option<SkillId>,
    /// The signature of the function that is being checked.
    function: Option<usize>,
    /// The word and its scope, while the clauses of a `during using_thus` or a `during this_use` are being checked.
    own_uses: Option<(sgs_prelude::Builtin, Expr)>,
    /// Whether the lasting effect being checked is in a clause with `by`.
    granted_by_another: bool,
    /// What the functions made here are named after.
    title: String,
    locals: Vec<LocalInfo>,
    scope: Vec<Binding>,
    context: Context,
    /// How many effects have been checked. If it has not risen, the code in between is pure.
    effects: u32,
    /// Rises whenever the game or a `var` may have changed, which ends what was known of them.
    epoch: u32,
    /// Each `todo` that has been checked, as often as it was.
    holes: Vec<Span>,
    /// The count behind each option's limit. An option is checked once for each timing of its clause.
    option_counts: Vec<(Span, VariableId)>,
}

/// What the code being checked is part of.
#[derive(Clone)]
struct Context {
    /// `self`, `actor` and `event`, where they exist.
    owner: Option<Expr>,
    actor: Option<Expr>,
    event: Option<Expr>,
    /// In a `proc`: the owner of the skill that calls it.
    caller: Option<Expr>,
    /// What a trigger may still do to its event.
    timing: Option<heads::Moment>,
    /// The body of the trigger, and whether its code has asked which time this is, or has called `supply`.
    trigger: Option<Span>,
    counts: bool,
    supplies: bool,
    noticed: surprises::Noticed,
    /// The request that a conversion is meeting.
    request: Option<Expr>,
    /// In a conversion: where the statement that may end its opening starts, and how many effects came before it.
    leading: Option<(u32, u32)>,
    /// Set where effects are not allowed, to a description of the place.
    pure: Option<Place>,
    result: Type,
    in_loop: bool,
    in_together: bool,
    /// Defaults do not nest, so that one cannot lead back to itself.
    in_default: bool,
    first_local: u32,
    /// How many effects had been checked when this code began.
    earlier_effects: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Condition,
    Modifier,
    Function,
    Filter,
    Expectation,
}

impl Context {
    fn new(first_local: u32) -> Self {
        let (owner, actor, event, timing, request, pure) = Default::default();
        let result = Base::Void.one();
        Self {
            owner,
            actor,
            event,
            caller: None,
            timing,
            trigger: None,
            counts: false,
            supplies: false,
            noticed: surprises::Noticed::default(),
            request,
            leading: None,
            pure,
            result,
            in_loop: false,
            in_together: false,
            in_default: false,
            first_local,
            earlier_effects: 0,
        }
    }
}

impl<'c, 'a> Checker<'c, 'a> {
    pub fn new(compiler: &'c mut Compiler<'a>, pack: PackId, owner: Option<SkillId>) -> Self {
        let title = owner.map(|skill| compiler.image.skills[skill].name.clone()).unwrap_or_default();
        let from = Viewpoint { pack, skill: owner };
        // A replacement acts under the id of the skill that it stands in for.
        let owner = owner.map(|skill| compiler.image.skills[skill].replaces.unwrap_or(skill));
        Self {
            compiler,
            pack,
            from,
            owner,
            function: None,
            own_uses: None,
            granted_by_another: false,
            title,
            locals: Vec::new(),
            scope: Vec::new(),
            context: Context::new(0),
            effects: 0,
            epoch: 0,
            holes: Vec::new(),
            option_counts: Vec::new(),
        }
    }

    fn error(&mut self, code: &'static str, span: Span, message: Text, help: impl Into<Help>) -> Expr {
        self.compiler.error(code, span, message, help);
        Expr::error(span)
    }

    /// Runs a check for its result alone. `None` if it found a mistake.
    fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (reported, mentioned) = (self.compiler.diagnostics.checkpoint(), self.compiler.mentioned());
        let result = check(self);
        self.compiler.withdraw_mentions(mentioned);
        (!self.compiler.diagnostics.withdraw_since(reported)).then_some(result)
    }

    /// Checks one function's code. Its first locals are its parameters.
    fn body(&mut self, check: impl FnOnce(&mut Self) -> crate::tree::Block) -> Body {
        let first = self.locals.len() as u32;
        let reads: Vec<u32> = self.locals.iter().map(|local| local.reads).collect();
        let outer = std::mem::replace(&mut self.context, Context::new(first));
        let (effects, holes) = (self.effects, self.holes.len());
        self.context.earlier_effects = effects;
        self.epoch += 1;
        let block = self.scoped(check);
        (self.context, self.effects) = (outer, effects);
        let was_read = |local: &Local| self.locals[local.0 as usize].reads > reads[local.0 as usize];
        Body {
            attributes: None,
            locals: first..self.locals.len() as u32,
            captures: (0..first).map(Local).filter(was_read).collect(),
            block,
            hole: self.holes.get(holes).copied(),
        }
    }

    fn purely<T>(&mut self, place: Place, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.pure;
        self.context.pure = outer.or(Some(place));
        let result = check(self);
        self.context.pure = outer;
        result
    }

    /// Notes something that changes the game.
    fn effect(&mut self, what: &str, span: Span) {
        self.impure(what, span);
        self.effects += 1;
        self.epoch += 1;
    }

    fn impure(&mut self, what: &str, span: Span) {
        let Some(place) = self.context.pure else { return };
        let in_body = text!("Do it inside the braces of a trigger or an action.", "请把它写在触发或行动的花括号里。");
        let (place, help) = match place {
            Place::Condition => (text!("a condition", "条件"), in_body),
            Place::Modifier => (text!("a modifier", "修正"), in_body),
            Place::Function => {
                (text!("a `fn`", "`fn` "), text!("Declare it with `proc` instead.", "请改用 `proc` 声明。"))
            }
            Place::Filter => (text!("a filter", "筛选条件"), text!("Use a `for` loop.", "请改用 `for` 循环。")),
            Place::Expectation => (
                text!("an `expect`", "`expect` "),
                text!("Put it in a `do {{ … }}` step.", "请把它写在 `do {{ … }}` 步骤里。"),
            ),
        };
        let message = text!("`{what}` changes the game or asks a question, which {place} cannot do", "`{what}` 会改变游戏或发出询问，而{place}不能这样做"; place);
        self.error("purity::effect", span, message, help);
    }
}
