//! Openings: what must be possible before a clause or an option is offered at all.
//!
//! The opening is a block's leading `let`, `require`, `pick` and `cost` statements. A cost is split in two: its
//! arguments are chosen in the opening, and it is paid once the whole opening is over (principle 8).

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, StatementKind};
use sgs_prelude::Builtin;
use sgs_runtime::ids::VariableId;
use sgs_runtime::program::{Comparison, Operator, Variable};
use sgs_runtime::vocabulary::{Base, Period};

use super::old_rules::OldRule;
use super::scope::Fact;
use super::{Checker, Place};
use crate::define::Signature;
use crate::tree::{Block, Callee, Expr, Fold, Kind, Local, Statement};

#[derive(Default)]
pub(super) struct Opening {
    pub statements: Vec<Statement>,
    payments: Vec<Statement>,
    /// The statement that ended the opening, which had to be checked to find that out.
    first_effect: Vec<Statement>,
    /// The numbers that costs take from.
    debited: Vec<Expr>,
    /// The names of `cost let`.
    results: Vec<Local>,
}

/// How a block comes to run.
#[derive(Clone, Copy)]
pub(super) enum Offer<'e> {
    Compulsory,
    /// A clause that this player may invoke.
    Clause(&'e Expr),
    /// An option that this player may choose.
    Option(&'e Expr),
}

/// How much of an effect has to be possible.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Cost,
    /// It is all that the block does, so it must do something.
    OnlyEffect,
    FirstEffect,
}

impl Opening {
    pub fn require(&mut self, condition: Expr) {
        self.statements.push(Statement::require(condition));
    }

    /// `declared` runs once the opening has succeeded, and before anything is paid.
    pub fn close(mut self, ready: Expr, mut declared: Vec<Statement>, rest: Vec<Statement>) -> Vec<Statement> {
        self.statements.push(Statement::Ready(ready));
        for index in 0..self.statements.len() {
            let (earlier, later) = self.statements.split_at_mut(index + 1);
            if let Some((local, selected)) = picked_by(&mut earlier[index])
                && let Some(selection) = selected.selection_mut()
            {
                (selection.spec.opening, selection.spec.exact) = (true, true);
                selection.spec.independent = !later.iter().any(|statement| mentions(statement, local));
            }
        }
        for (later, statement) in declared.iter_mut().rev().enumerate().filter(|_| !self.payments.is_empty()) {
            if let Statement::Commit { clause: true, owing } = statement {
                *owing = later + self.payments.len();
            }
        }
        [self.statements, declared, self.payments, self.first_effect, rest].concat()
    }

    /// Takes out the first effect, if it is a call of this built-in.
    pub fn take_first_effect(&mut self, builtin: Builtin) -> Option<Expr> {
        let [Statement::Do(call)] = &self.first_effect[..] else { return None };
        let call =
            matches!(&*call.kind, Kind::Call(callee, _) if *callee == Callee::native(builtin)).then(|| call.clone())?;
        self.first_effect.clear();
        Some(call)
    }

    /// Judges the rest of the opening as if the cards picked into this local were gone.
    pub fn spend(&mut self, spent: Local) {
        for (_, selected) in self.statements.iter_mut().filter_map(picked_by).filter(|(local, _)| *local == spent) {
            selected
                .selection_mut()
                .into_iter()
                .for_each(|selection| selection.spec.spends = selection.spec.kind == Base::Card);
        }
    }
}

fn picked_by(statement: &mut Statement) -> Option<(Local, &mut Expr)> {
    let Statement::Require { condition, .. } = statement else { return None };
    let Kind::Exists(kept) = &mut *condition.kind else { return None };
    if let Kind::Keep(local, selected) = &mut *kept.kind { Some((*local, selected)) } else { None }
}

fn mentions(statement: &Statement, local: Local) -> bool {
    match statement {
        Statement::Require { condition: value, .. } | Statement::Assign { value, .. } | Statement::Ready(value) => {
            value.mentions(local)
        }
        _ => true,
    }
}

/// The call that a statement makes, or whose result it names.
pub(super) fn call_in(statement: &mut Statement) -> Option<(Callee, &mut Vec<Expr>)> {
    let (Statement::Do(value) | Statement::Assign { value, .. }) = statement else { return None };
    if let Kind::Call(callee, arguments) = &mut *value.kind { Some((*callee, arguments)) } else { None }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn option(
        &mut self,
        chooser: &Expr,
        source: &ast::MenuOption,
        numbers: &super::numbering::Numbers,
        number: i32,
    ) -> Block {
        let span = source.body.span;
        self.scoped(|this| {
            let (mut opening, mut declared) = (Opening::default(), vec![Statement::Commit { clause: false, owing: 0 }]);
            if let Some(written) = &source.limit {
                let (limit, int) = (this.limit(written, false), Base::Int.one());
                let count = Variable {
                    limit_of: this.owner,
                    ..Variable::memory("chosen".into(), int, limit.period.unwrap_or(Period::Game))
                };
                let holder = this.context.owner.clone().unwrap_or_else(|| chooser.clone());
                let count = Expr::new(Kind::Variable(holder, this.option_count(written.span, count)), int, span);
                let most = written.computed.as_ref().map_or(Expr::int(limit.count, span), |most| {
                    this.purely(Place::Condition, |this| this.typed(most, int))
                });
                opening.require(count.clone().compared(Comparison::Less, most));
                let more = Expr::new(Kind::Arithmetic(Operator::Add, count.clone(), Expr::int(1, span)), int, span);
                declared.push(Statement::Assign { target: count, value: more });
            }
            this.number_option(
                &mut opening,
                &mut declared,
                numbers,
                Expr::int(number, Span { end: span.start, ..span }),
            );
            let rest = this.open(&mut opening, &source.body.statements, Offer::Option(chooser));
            let rest = this.statements(rest);
            Block { statements: opening.close(Expr::int(1, span), declared, rest), branch: Some(span) }
        })
    }

    fn option_count(&mut self, limit: Span, count: Variable) -> VariableId {
        let known = self.option_counts.iter().find(|(span, _)| *span == limit);
        if let Some(&(_, id)) = known.filter(|_| !self.keeps(OldRule::OptionLimitsAreForEachTiming)) {
            return id;
        }
        let id = self.compiler.image.variables.add(count);
        self.option_counts.push((limit, id));
        id
    }

    /// Past the opening its costs have been paid, and their results are values like any other.
    fn settle_costs(&mut self, opening: &Opening) {
        if !self.keeps(OldRule::PaidResultsEndEveryOpening) {
            opening.results.iter().for_each(|local| self.locals[local.0 as usize].paid = false);
        }
    }

    /// Checks the opening of these statements, and returns those that are left.
    pub(super) fn open<'s>(
        &mut self,
        opening: &mut Opening,
        source: &'s [ast::Statement],
        offer: Offer,
    ) -> &'s [ast::Statement] {
        let rest = self.read_opening(opening, source, offer);
        self.settle_costs(opening);
        self.context.noticed.is_past_opening = true;
        self.warn_of_range_before_cost(&opening.statements);
        std::mem::take(&mut opening.debited).iter().for_each(|number| self.forget(number));
        rest
    }

    fn read_opening<'s>(
        &mut self,
        opening: &mut Opening,
        source: &'s [ast::Statement],
        offer: Offer,
    ) -> &'s [ast::Statement] {
        let mut has_cost = false;
        for (index, statement) in source.iter().enumerate() {
            let (effects, rest) = (self.effects, &source[index + 1..]);
            let can_open = match &statement.value {
                StatementKind::Cost(cost) => {
                    has_cost = true;
                    self.cost(opening, cost);
                    continue;
                }
                // It may stand for a condition, a pick or a cost, so more of those can follow it.
                StatementKind::Hole(_) => {
                    has_cost = true;
                    true
                }
                StatementKind::Let { .. } | StatementKind::Require(_) => true,
                StatementKind::Pick { chooser, optional: false, otherwise: None, .. } => {
                    chooser.is_none() || matches!(offer, Offer::Option(_))
                }
                StatementKind::Expr(_) | StatementKind::Menu { .. } => false,
                _ => return &source[index..],
            };
            let is_conversion = self.context.request.is_some() && matches!(offer, Offer::Compulsory);
            self.context.leading = is_conversion.then_some((statement.span.start, effects));
            self.context.noticed.is_past_opening |= !can_open;
            if !can_open {
                self.settle_costs(opening);
            }
            let mut checked = self.statement(statement);
            if can_open && self.effects == effects {
                opening.statements.push(checked);
                continue;
            }
            if let (Offer::Clause(decider) | Offer::Option(decider), false) = (offer, has_cost)
                && self.effects == effects + 1
                && let Some((_, arguments)) = call_in(&mut checked)
                && Self::are_selected_by(decider, arguments)
            {
                self.prepare(
                    opening,
                    &mut checked,
                    if rest.is_empty() { Demand::OnlyEffect } else { Demand::FirstEffect },
                );
            }
            if let (Statement::Menu { menu, options, otherwise, .. }, Offer::Clause(_) | Offer::Option(_)) =
                (&checked, offer)
                && rest.is_empty()
                && !has_cost
                && otherwise.branch.is_none()
            {
                opening.statements.push(Statement::AnyOption { menu: *menu, options: options.len() });
            }
            if let StatementKind::Menu { numbering, otherwise: None, .. } = &statement.value
                && matches!(numbering.count, Some(ast::Count::Exactly(_) | ast::Count::Between(..)))
                && rest.is_empty()
                && !has_cost
                && !matches!(offer, Offer::Compulsory)
            {
                opening.statements.extend(super::numbering::first_round(&checked).into_iter().flatten());
            }
            self.hoist_selections(checked, &mut opening.first_effect);
            return rest;
        }
        &[]
    }

    fn are_selected_by(decider: &Expr, arguments: &mut [Expr]) -> bool {
        let lead = arguments.first().cloned();
        let lead_local =
            lead.as_ref().and_then(|lead| if let Kind::Keep(local, _) = *lead.kind { Some(local) } else { None });
        arguments.iter_mut().filter_map(Expr::selection_mut).all(|selection| match &lead {
            Some(lead) if lead_local.is_some() && selection.chooser.as_local() == lead_local => {
                lead.is_same_path(decider)
            }
            _ => selection.chooser.is_same_path(decider),
        })
    }

    fn cost(&mut self, opening: &mut Opening, source: &ast::Statement) {
        if let StatementKind::Hole(phrase) = &source.value {
            return opening.payments.push(self.hole(phrase, source.span));
        }
        let (effects, reported) = (self.effects, self.compiler.diagnostics.checkpoint());
        let mut payment = match &source.value {
            StatementKind::Expr(effect) => Statement::Do(self.value(effect)),
            _ => self.statement(source),
        };
        let is_one_effect = self.effects == effects + 1;
        if let (StatementKind::Let { .. }, Statement::Assign { target, .. }) = (&source.value, &payment) {
            target.as_local().into_iter().for_each(|local| self.locals[local.0 as usize].paid = true);
            opening.results.extend(target.as_local());
        }
        let is_assignment = matches!(source.value, StatementKind::Assign { .. });
        if is_one_effect && !is_assignment && call_in(&mut payment).is_some() {
            self.prepare(opening, &mut payment, Demand::Cost);
        } else if let (true, true, Statement::Assign { target, value }) = (is_one_effect, is_assignment, &mut payment) {
            if let Kind::Arithmetic(Operator::Subtract, held, amount) = &mut *value.kind {
                self.store_arguments(std::slice::from_mut(amount), &mut opening.statements);
                let (local, left) = self.fresh(target.ty, source.span);
                let difference =
                    Kind::Arithmetic(Operator::Subtract, std::mem::replace(held, target.clone()), amount.clone());
                opening.statements.push(Statement::store(local, Expr::new(difference, left.ty, source.span)));
                opening.require(left.clone().compared(Comparison::GreaterOrEqual, Expr::int(0, source.span)));
                opening.debited.push(target.clone());
                self.learn(vec![Fact { path: target.clone(), value: left, epoch: None }]);
            }
        } else if self.compiler.diagnostics.checkpoint() == reported {
            let help = text!(
                "Write one effect, such as `cost discard(self, 1 hand)` or `cost self.怒 -= 1`.",
                "请写一个效果，如 `cost discard(self, 1 hand)` 或 `cost self.怒 -= 1`。"
            );
            self.error(
                "cost::not_an_effect",
                source.span,
                text!("a cost is exactly one effect", "一项消耗只能是一个效果"),
                help,
            );
        }
        opening.payments.push(payment);
    }

    fn signature_of(&self, callee: Callee) -> Option<Signature<'a>> {
        self.compiler.callees.get(&callee).map(|&index| self.compiler.signatures[index].clone())
    }

    /// Moves the choice of a call's arguments into the opening, with whatever must hold of them.
    fn prepare(&mut self, opening: &mut Opening, statement: &mut Statement, demand: Demand) {
        let Some((callee, arguments)) = call_in(statement) else { return };
        let Some(signature) = self.signature_of(callee).filter(|signature| !signature.pure) else { return };
        let selected: Vec<bool> = arguments.iter_mut().map(|argument| argument.selection_mut().is_some()).collect();
        let moves_cards = arguments.iter().any(|argument| argument.ty == Base::Card.many());
        if !selected.contains(&true) && (demand == Demand::FirstEffect || signature.requires.is_none() && !moves_cards)
        {
            return;
        }
        let spent: Vec<Option<Local>> = arguments.iter().map(cards_named).collect();
        self.store_arguments(arguments, &mut opening.statements);
        for (index, (parameter, argument)) in signature.parameters.iter().zip(arguments.iter()).enumerate() {
            if demand == Demand::Cost {
                spent[index].or(argument.as_local()).into_iter().for_each(|local| opening.spend(local));
            }
            if selected[index] || parameter.ty.base != Base::Card {
                continue;
            }
            if demand == Demand::Cost && parameter.filter.is_some() {
                let list = if parameter.ty.list {
                    argument.clone()
                } else {
                    Expr::new(Kind::List(vec![argument.clone()]), Base::Card.many(), argument.span)
                };
                opening.require(self.allowed_by(parameter, arguments.first(), list, Fold::Any));
            }
        }
        let lists = arguments.iter().filter(|argument| argument.ty == Base::Card.many());
        let nothing_moves = lists
            .map(|list| Expr::native(Builtin::Empty, vec![list.clone()], Base::Bool.one(), list.span))
            .reduce(Expr::and);
        if let Some(nothing_moves) = nothing_moves.filter(|_| demand == Demand::OnlyEffect && !selected.contains(&true))
        {
            opening.require(nothing_moves.negated());
        }
        if let Some(requires) = signature.requires.filter(|_| demand != Demand::FirstEffect) {
            let span = arguments.first().map_or(signature.name.span, |first| first.span);
            let declared = arguments.iter().take(signature.parameters.len()).cloned().collect();
            opening.require(Expr::new(Kind::Call(Callee::Pure(requires), declared), Base::Bool.one(), span));
        }
    }

    /// Evaluates arguments into locals, by statements that leave the block if a selection cannot be made.
    pub(super) fn store_arguments(&mut self, arguments: &mut [Expr], statements: &mut Vec<Statement>) {
        for argument in
            arguments.iter_mut().filter(|argument| argument.as_constant().is_none() && argument.as_local().is_none())
        {
            let (local, stored) = self.fresh(argument.ty, argument.span);
            let value = std::mem::replace(argument, stored);
            statements.push(match *value.kind {
                Kind::Select(_) => Self::require_selected(local, value, Block::default()),
                _ => Statement::store(local, value),
            });
        }
    }
}

/// The local behind an argument, even if it is one card that was made a list.
fn cards_named(argument: &Expr) -> Option<Local> {
    match &*argument.kind {
        Kind::Call(callee, arguments) if *callee == Callee::native(Builtin::Movable) => arguments[0].as_local(),
        _ => argument.as_local(),
    }
}
