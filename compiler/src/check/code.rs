//! The bodies that are not clauses: functions, the parts of a card, the stages of a mode, and expectations.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, FunctionBody, TargetCount};
use sgs_runtime::ids::{FunctionId, MAX_SEATS, SkillId};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::program::{TargetPool, Targets};
use sgs_runtime::value::NONE;
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::openings::Opening;
use super::scope::{Binding, Origin};
use super::{Checker, Place};
use crate::analysis::{Kind, Referent};
use crate::define::{Compiler, Parameter, Signature, suggestion};
use crate::tree::{Block, Body, Callee, Expr, Statement};

impl<'c, 'a> Checker<'c, 'a> {
    /// Returns its result type.
    pub fn function(&mut self, index: usize, signature: &Signature, source: &ast::Function) -> Type {
        self.function = Some(index);
        let parameters = &signature.parameters;
        for parameter in parameters {
            self.check_default(parameter);
            if let (Some(id), Some(filter)) = (parameter.filter, &parameter.source.filter) {
                self.compiler.bodies[id] = Some(self.body(|this| {
                    this.declare_parameters(&parameters[..1]);
                    let (_, item) = this.fresh(parameter.ty.base.one(), filter.span);
                    Block::of(vec![Statement::Return(this.about_item(&item, filter))])
                }));
            }
        }
        if let (Some(id), Some(requires)) = (signature.requires, &source.requires) {
            self.compiler.bodies[id] = Some(self.body(|this| {
                this.declare_parameters(parameters);
                Block::of(vec![Statement::Return(
                    this.purely(Place::Condition, |this| this.condition(requires, None).test),
                )])
            }));
        }
        let mut result = signature.result;
        if let Callee::Pure(id) | Callee::Procedure(id) = signature.callee {
            self.compiler.bodies[id] = Some(self.body(|this| {
                this.declare_parameters(parameters);
                this.context.pure = source.pure.then_some(Place::Function);
                this.function_body(source, &mut result)
            }));
        }
        result.unwrap_or(Base::Error.one())
    }

    /// A `proc` as one skill has it. Its last parameter is that skill's owner.
    pub fn copy_of(&mut self, signature: &Signature, source: &ast::Function, skill: SkillId) -> Body {
        (self.owner, self.title) = (Some(skill), self.compiler.image.skills[skill].name.clone());
        self.body(|this| {
            this.declare_parameters(&signature.parameters);
            this.context.caller = Some(this.fresh(Base::Player.maybe(), source.name.span).1);
            this.function_body(source, &mut { signature.result })
        })
    }

    /// A default is checked again at each call. Here it is given every context that it might ask for.
    fn check_default(&mut self, parameter: &Parameter) {
        let is_own = |default: &&ast::Expr| !super::occurrences::is_the_trigger(default, self.pack);
        let Some(default) = parameter.source.default.as_ref().filter(is_own) else { return };
        let owner = self.owner.replace(Default::default());
        self.body(|this| {
            let event = this.enter_clause(false, &[parameter.ty], default.span).pop();
            this.context.event = event;
            this.purely(Place::Condition, |this| this.typed(default, parameter.ty));
            Block::default()
        });
        self.owner = owner;
    }

    fn function_body(&mut self, source: &ast::Function, result: &mut Option<Type>) -> Block {
        match &source.body {
            FunctionBody::Missing => Block::default(),
            FunctionBody::Value(value) => {
                let value = result.map(|ty| self.typed(value, ty)).unwrap_or_else(|| self.value(value));
                result.get_or_insert(value.ty);
                let mut statements = Vec::new();
                self.hoist_selections(Statement::Return(value), &mut statements);
                Block::of(statements)
            }
            FunctionBody::Block(block) => {
                let ty = result.unwrap_or(Base::Void.one());
                self.context.result = ty;
                let reported = self.compiler.diagnostics.checkpoint();
                let block = self.block(block);
                if self.compiler.diagnostics.checkpoint() == reported
                    && !matches!(ty.base, Base::Void | Base::Error)
                    && !ty.optional
                    && !block.diverges()
                {
                    let name = &source.name.value;
                    let help = text!(
                        "End every path with `return`, or add `?` to its result type.",
                        "请让每条路径都以 `return` 结束，或在结果类型后加上 `?`。"
                    );
                    self.error(
                        "flow::return",
                        source.name.span,
                        text!("`{name}` can end without a result", "`{name}` 可能没有给出结果就结束了"),
                        help,
                    );
                }
                Block::of(vec![Statement::Block(block), Statement::Return(Expr::constant(NONE, ty, source.name.span))])
            }
        }
    }

    fn declare_parameters(&mut self, parameters: &[Parameter]) {
        for Parameter { source, ty, .. } in parameters {
            let (_, value) = self.fresh(*ty, source.name.span);
            self.bind(&source.name.value, value, Origin::Parameter(source.name.span));
        }
    }

    fn about_item(&mut self, item: &Expr, source: &ast::Expr) -> Expr {
        self.with([Binding::Item(item.clone())], |this| {
            this.purely(Place::Filter, |this| this.condition(source, Some(item)).test)
        })
    }

    pub fn event_body(&mut self, signature: &Signature, source: &ast::Block) {
        let (Callee::Event(index), Some(ty)) = (signature.callee, signature.result) else { return };
        let body = self.body(|this| {
            let event = this.enter_clause(false, &[ty], source.span).remove(0);
            (this.context.owner, this.context.actor) = (None, None);
            this.enter_event(event);
            this.block(source)
        });
        let id = self.compiler.image.events[usize::from(index)].body;
        self.compiler.bodies[id] = Some(body);
    }

    pub(super) fn add(&mut self, part: &str, body: Body) -> FunctionId {
        self.compiler.add_function(format!("{}: {part}", self.title), self.from.pack, body)
    }

    /// Code that runs on nobody's behalf.
    pub fn stage(&mut self, part: &str, source: &ast::Block) -> FunctionId {
        let body = self.body(|this| Block { branch: this.owner.and(Some(source.span)), ..this.block(source) });
        self.add(part, body)
    }

    /// A card's `effect`, `before` or `after`, in which `self` is its user.
    pub fn card_code(
        &mut self,
        part: &str,
        record: Record,
        condition: Option<&ast::Expr>,
        source: &ast::Block,
    ) -> FunctionId {
        let body = self.body(|this| {
            let event = this.enter_clause(false, &[Base::Event(record).one()], source.span).remove(0);
            this.enter_event(event);
            let mut opening = Opening::default();
            condition.into_iter().for_each(|condition| this.require_condition(&mut opening, condition));
            let statements = opening.close(Expr::int(1, source.span), Vec::new(), this.statements(&source.statements));
            Block { statements, branch: Some(source.span) }
        });
        self.add(part, body)
    }

    pub fn targets(&mut self, source: &ast::Target) -> Targets {
        let pools = [
            ("self", TargetPool::User),
            ("other", TargetPool::Others),
            ("others", TargetPool::Others),
            ("player", TargetPool::Everyone),
            ("players", TargetPool::Everyone),
        ];
        let word = &source.pool.value;
        if self.compiler.is_cursor(word) {
            self.compiler.offer(pools.map(|(name, _)| Referent::unplaced(name, Kind::Word, None)));
        }
        self.note_word(word, source.pool.span, None);
        let pool = pools.iter().find(|(name, _)| name == word).map_or_else(
            || {
                let help = suggestion(
                    word,
                    pools.map(|(name, _)| name),
                    text!(
                        "Write `self`, `other` or `player`, and narrow it down with `where`.",
                        "请写 `self`、`other` 或 `player`，再用 `where` 限定。"
                    ),
                );
                self.error(
                    "definition::card",
                    source.pool.span,
                    text!("a card cannot target `{word}`", "牌的目标不能写 `{word}`"),
                    help,
                );
                TargetPool::Everyone
            },
            |&(_, pool)| pool,
        );
        let count = match source.count {
            Some(TargetCount::Between(low, high)) => {
                let most = if pool == TargetPool::User { 1 } else { MAX_SEATS as i32 };
                let low = self.compiler.bounded(low, source.span, 1, most);
                Some((low, self.compiler.bounded(high, source.span, low, MAX_SEATS as i32)))
            }
            None if pool != TargetPool::User => Some((1, 1)),
            Some(TargetCount::All) | None => None,
        };
        let within = source.within.as_ref().map(|reach| {
            self.aiming("within", reach.span, |this, _| {
                let user = this.default_chooser(reach.span);
                let reach = this.with([Binding::Chooser(user)], |this| {
                    this.purely(Place::Condition, |this| this.typed(reach, Base::Int.one()))
                });
                vec![Statement::Ready(reach)]
            })
        });
        let [filter, naming] =
            [("where", &source.filter, 1), ("naming", &source.naming, 2)].map(|(part, test, subject)| {
                test.as_ref().map(|test| {
                    self.aiming(part, test.span, |this, arguments| {
                        vec![
                            Statement::require(
                                this.purely(Place::Condition, |this| this.about_item(&arguments[subject], test)),
                            ),
                            Statement::Ready(Expr::int(1, test.span)),
                        ]
                    })
                })
            });
        let in_attack_range = source.within.as_ref().is_some_and(|reach| reach.as_word() == Some("attack_range"));
        Targets { pool, count, within, in_attack_range, filter, naming }
    }

    /// A function of the card, the target and the one named.
    fn aiming(
        &mut self,
        part: &str,
        span: Span,
        check: impl FnOnce(&mut Self, &[Expr]) -> Vec<Statement>,
    ) -> FunctionId {
        let body = self.body(|this| {
            let arguments = this.enter_clause(false, &[Base::Card.one(), Base::Player.one(), Base::Player.one()], span);
            let user = this.default_chooser(span);
            let named = [("user", user), ("card", arguments[0].clone()), ("target", arguments[1].clone())];
            this.scope.extend(named.map(|(name, value)| Binding::Argument { name, value }));
            Block::of(check(this, &arguments))
        });
        self.add(part, body)
    }

    /// For the code in a test, where each seat has a name.
    pub fn at_table(compiler: &'c mut Compiler<'a>, scenario: &Scenario) -> Self {
        let mut checker =
            Self { title: format!("test \"{}\"", scenario.name), ..Self::new(compiler, scenario.pack, None) };
        for (seat, index) in scenario.seats.iter().zip(0..) {
            checker.bind(&seat.name, Expr::constant(index, Base::Player.one(), scenario.span), Origin::Seat);
        }
        checker
    }
}
