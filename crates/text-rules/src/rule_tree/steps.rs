//! Statements.

use sgs_compiler::tree::{Block, Expr, Kind, Statement};
use sgs_runtime::program::{ClauseKind, Limit, Operator};

use super::{Choice, Reader, Step, Term};

impl Reader<'_> {
    /// A name that is assigned twice cannot be replaced by its value.
    pub(super) fn mark_variables(&mut self, block: &Block) {
        let mut targets = Vec::new();
        assigned_in(block, &mut targets);
        for (index, target) in targets.iter().enumerate() {
            if let Some(local) = target.as_local()
                && targets[..index].iter().any(|earlier| earlier.as_local() == Some(local))
            {
                let variable = Term::leaf("var", target.ty, target.span).numbered(self.next_serial());
                self.bind(local, variable);
            }
        }
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn block(&mut self, block: &Block) -> Vec<Step> {
        self.apart(|this| this.statements(&block.statements)).0
    }

    fn statement(&mut self, statement: &Statement) {
        let step = match statement {
            Statement::Assign { target, value } => return self.assign(target, value),
            Statement::Do(effect) => {
                self.term(effect);
                return;
            }
            // The compiler's own test of an option's number.
            Statement::Require { condition, .. } if is_of_number(condition) => return,
            Statement::Require { condition, otherwise } => return self.require(condition, otherwise),
            Statement::Block(block) => match repetition(block) {
                Some((times, body)) => Step::Repeat { times: self.term(times), body: self.block(body) },
                None => return self.statements(&block.statements),
            },
            Statement::If { arms, otherwise } => return self.branch(arms, otherwise),
            Statement::For { item, list, body, together } => {
                let list = self.term(list);
                self.asides.extend(together.then(|| Term::test("together", Vec::new(), list.span)));
                let each =
                    Term::new("each", vec![list.clone()], list.ty.base.one(), list.span).numbered(self.next_serial());
                self.bind(*item, each.clone());
                Step::For { item: each, list, body: self.block(body) }
            }
            Statement::While { condition, body } => {
                let (test, body) = (self.term(condition), self.block(body));
                recovery(&test, &body).unwrap_or(Step::While { test, body })
            }
            Statement::Return(value) => {
                self.asides.push(Term::test("return", Vec::new(), value.span));
                self.term(value);
                Step::Stop
            }
            Statement::Hole(span) => Step::Do(Term::leaf("?", sgs_runtime::vocabulary::Base::Void.one(), *span)),
            Statement::Break => Step::Stop,
            Statement::Continue => Step::Again,
            Statement::AnyOption { .. } | Statement::Ready(_) | Statement::Commit { .. } => return,
            Statement::Grant { grant, scope, .. } => {
                let (scope, mut until, mut rules) = (self.term(scope), None, Vec::new());
                for &clause in &self.program.grants[*grant as usize] {
                    match self.program.clauses[clause].kind {
                        ClauseKind::Expiry => until = Some(Box::new(self.clause(clause))),
                        _ => rules.push(self.clause(clause)),
                    }
                }
                Step::Grant { scope, until, rules }
            }
            Statement::Menu { menu, chooser, options, otherwise } => {
                let (menu, chooser) = (&self.program.menus[*menu as usize], self.term(chooser));
                for (at, statement) in options
                    .iter()
                    .enumerate()
                    .flat_map(|(at, option)| option.statements.iter().map(move |statement| (at, statement)))
                {
                    if let Statement::Require { condition, .. } = statement
                        && (at == menu.labels.len() || is_of_number(condition))
                    {
                        let test = self.apart(|this| this.term(condition)).1;
                        let kind = if at == menu.labels.len() { "may_stop" } else { "offered" };
                        self.asides.push(Term::test(kind, vec![test], chooser.span));
                    }
                }
                let choice = |(at, option): (usize, &Block)| Choice {
                    label: menu.labels.get(at).filter(|_| menu.labelled).map(|label| sgs_dsl::simplified(label).into()),
                    limit: self.option_limit(option),
                    steps: self.block(option),
                };
                let options = options.iter().take(menu.labels.len()).enumerate().map(choice).collect();
                Step::Menu { chooser, optional: menu.optional, options, otherwise: self.block(otherwise) }
            }
        };
        self.steps.push(step);
    }

    fn is_counter(&self, value: &Expr) -> bool {
        matches!(*value.kind, Kind::Variable(_, id) if self.program.variables[id].limit_of.is_some())
    }

    fn option_limit(&self, option: &Block) -> Option<Limit> {
        let Statement::Require { condition, .. } = option.statements.first()? else { return None };
        let Kind::Compare(_, counter, most) = &*condition.kind else { return None };
        let (Kind::Variable(_, id), true) = (&*counter.kind, self.is_counter(counter)) else { return None };
        Some(Limit {
            count: most.as_constant()? as i32,
            computed: None,
            period: Some(self.program.variables[*id].period),
            whole_skill: false,
        })
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        let is_variable = |local: u32| self.locals.get(&local).is_some_and(|term| term.is("var"));
        if let Some(local) = target.as_local().filter(|local| !is_variable(local.0)) {
            let value = self.term(value);
            return self.bind(local, value);
        }
        if self.is_counter(target) {
            return;
        }
        let (target, value) = (self.place(target), self.term(value));
        let (sign, value) = match value.view() {
            ("+" | "concat", [held, more]) if *held == target => ("+", more.clone()),
            ("-" | "without", [held, less]) if *held == target => ("-", less.clone()),
            _ => ("=", value),
        };
        self.steps.push(Step::Set { target, sign, value });
    }

    fn require(&mut self, condition: &Expr, otherwise: &Block) {
        // The compiler's own test that a cost can be paid is written nowhere, so its two sides share a span.
        if matches!(&*condition.kind, Kind::Compare(_, left, right) if self.is_counter(left) || left.span == right.span && right.as_constant() == Some(0) && right.ty.base == sgs_runtime::vocabulary::Base::Int)
        {
            return;
        }
        let test = self.term(condition);
        let fallback = self.block(otherwise);
        match (test.view(), self.steps.last_mut()) {
            (("exists", [picked]), Some(Step::Pick { pick, otherwise, .. })) if picked == pick => *otherwise = fallback,
            _ if test.is_idle() => {}
            _ => self.steps.push(Step::Require(test)),
        }
    }

    fn branch(&mut self, arms: &[(Expr, Block)], last: &Block) {
        // From the last arm back, so that a long chain needs no deep recursion here.
        let read: Vec<_> =
            arms.iter().map(|(test, block)| (self.apart(|this| this.term(test)), self.block(block))).collect();
        let mut rest = self.block(last);
        for (index, ((mut before, test), then)) in read.into_iter().enumerate().rev() {
            const MAX_NESTED: usize = 16;
            let (otherwise, after) = if index < MAX_NESTED { (rest, Vec::new()) } else { (Vec::new(), rest) };
            if test.is_idle() && otherwise.is_empty() {
                before.extend(then);
            } else {
                before.push(Step::If { test, then, otherwise });
            }
            before.extend(after);
            rest = before;
        }
        self.steps.extend(rest);
    }
}

fn is_of_number(condition: &Expr) -> bool {
    condition.span.start == condition.span.end
}

/// To recover a point at a time while HP is below a number is to recover to it.
fn recovery(test: &Term, body: &[Step]) -> Option<Step> {
    let (("<", [hp, goal]), [Step::Do(call)]) = (test.view(), body) else { return None };
    let ("recover", [who, amount]) = call.view() else { return None };
    (hp.is("hp") && hp.parts[0] == *who && amount.int() == Some(1))
        .then(|| Step::Do(Term::new("recover_to", vec![who.clone(), goal.clone()], call.ty, call.span)))
}

/// The count and the body, if this is what `repeat` becomes.
fn repetition(block: &Block) -> Option<(&Expr, &Block)> {
    let [Statement::Assign { value: times, .. }, Statement::While { body, .. }] = &block.statements[..] else {
        return None;
    };
    let [Statement::Assign { value: fewer, .. }, Statement::Block(body)] = &body.statements[..] else { return None };
    (matches!(*fewer.kind, Kind::Arithmetic(Operator::Subtract, ..)) && fewer.span == times.span)
        .then_some((times, body))
}

fn assigned_in<'b>(block: &'b Block, targets: &mut Vec<&'b Expr>) {
    for statement in &block.statements {
        match statement {
            Statement::Assign { target, .. } => targets.push(target),
            Statement::Block(inner)
            | Statement::Require { otherwise: inner, .. }
            | Statement::For { body: inner, .. }
            | Statement::While { body: inner, .. } => assigned_in(inner, targets),
            Statement::If { arms, otherwise } => {
                arms.iter().map(|(_, arm)| arm).chain([otherwise]).for_each(|inner| assigned_in(inner, targets));
            }
            Statement::Menu { options, otherwise, .. } => {
                options.iter().chain([otherwise]).for_each(|inner| assigned_in(inner, targets));
            }
            _ => {}
        }
    }
}
