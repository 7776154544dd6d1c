//! Blocks and statements.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, StatementKind};
use sgs_prelude::Builtin;
use sgs_runtime::program::{Comparison, Operator};
use sgs_runtime::value::NONE;
use sgs_runtime::vocabulary::Base;

use super::Checker;
use super::openings::call_in;
use crate::tree::{Block, Expr, Kind, Statement};

impl Checker<'_, '_> {
    pub(super) fn block(&mut self, source: &ast::Block) -> Block {
        Block { statements: self.scoped(|this| this.statements(&source.statements)), branch: Some(source.span) }
    }

    pub(super) fn optional_block(&mut self, source: Option<&ast::Block>) -> Block {
        source.map(|block| self.block(block)).unwrap_or_default()
    }

    pub(super) fn statements(&mut self, source: &[ast::Statement]) -> Vec<Statement> {
        let mut statements = Vec::new();
        for (index, statement) in source.iter().enumerate() {
            let leaves = |earlier: &ast::Statement| {
                matches!(
                    earlier.value,
                    StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue | StatementKind::Fail
                )
            };
            if index > 0 && leaves(&source[index - 1]) {
                let help =
                    text!("Remove it, or move it before the line that leaves.", "请删掉它，或把它移到上一行之前。");
                self.compiler.warning(
                    "flow::unreachable",
                    statement.span,
                    text!("this can never run", "这里永远不会执行"),
                    help,
                );
            }
            let checked = self.statement(statement);
            self.hoist_selections(checked, &mut statements);
        }
        statements
    }

    /// A call that needs one item picked is skipped if there is none. If its result is named, so is the rest of
    /// the block.
    pub(super) fn hoist_selections(&mut self, mut statement: Statement, into: &mut Vec<Statement>) {
        let mut staged = Vec::new();
        if let Some((_, arguments)) = call_in(&mut statement)
            && arguments.iter_mut().any(|argument| argument.selection_mut().is_some_and(|selection| selection.single))
        {
            self.store_arguments(arguments, &mut staged);
        }
        if let Some(span) = statement.stray_selection() {
            let message =
                text!("if there were nothing to pick, this would have no value", "若没有可选的对象，这里就没有值");
            self.error(
                "choice::misplaced",
                span,
                message,
                text!("Make the choice first, with `pick`.", "请先用 `pick` 做出选择。"),
            );
        }
        let stands_alone = matches!(statement, Statement::Do(_)) && !staged.is_empty();
        staged.push(statement);
        if stands_alone { into.push(Statement::Block(Block::of(staged))) } else { into.extend(staged) }
    }

    pub(super) fn statement(&mut self, source: &ast::Statement) -> Statement {
        let span = source.span;
        match &source.value {
            StatementKind::Let { name, mutable, ty, value } => {
                let statement = self.let_statement(name, *mutable, ty.as_ref(), value);
                self.note_order(&statement);
                statement
            }
            StatementKind::Assign { target, assignment, value } => self.assignment(target, *assignment, value, span),
            StatementKind::Expr(value) => self.effect_statement(value),
            StatementKind::If { arms, otherwise } => self.if_statement(arms, otherwise.as_ref()),
            StatementKind::For { name, list, together, body: written } => {
                let list = self.list(list);
                self.scoped(|this| {
                    let (item, mut body) = (this.declare(name, list.ty.base.one()), this.loop_body(written));
                    let together = *together && this.ask_together(written, &mut body);
                    Statement::For { item, list, together, body }
                })
            }
            StatementKind::While { condition, body } => {
                self.epoch += 1;
                let condition = condition
                    .as_ref()
                    .map_or(Expr::truth(true, span).into(), |condition| self.condition(condition, None));
                let body = self.knowing(&condition.if_true, |this| this.repeated_block(body));
                Statement::While { condition: condition.test, body }
            }
            StatementKind::Repeat { times, body } => self.repeat(times, body),
            StatementKind::Return(value) => self.return_statement(value.as_ref(), span),
            StatementKind::Break => self.jump(Statement::Break, "break", span),
            StatementKind::Continue => self.jump(Statement::Continue, "continue", span),
            StatementKind::Fail => self.fail(span),
            StatementKind::Hole(phrase) => self.hole(phrase, span),
            StatementKind::Require(condition) => {
                let condition = self.condition(condition, None);
                self.learn(condition.if_true);
                Statement::require(condition.test)
            }
            StatementKind::Cost(cost) => {
                let help = text!(
                    "Move it before every effect of a clause or an option. For a later payment, write `may {{ cost … }}`.",
                    "请把它移到子句或选项的所有效果之前。若要中途支付，请写 `may {{ cost … }}`。"
                );
                self.error("cost::misplaced", span, text!("a cost cannot come here", "消耗不能写在这里"), help);
                self.statement(cost)
            }
            StatementKind::Together(block) => self.together(block, span),
            StatementKind::Grant { duration, until, clauses } => self.grant(duration, until.as_ref(), clauses, span),
            StatementKind::Pick { chooser, optional, name, choice, otherwise } => {
                self.pick(chooser.as_ref(), *optional, name, choice, otherwise.as_ref())
            }
            StatementKind::Afterwards(body) => self.afterwards(body, span),
            StatementKind::Menu { chooser, optional, options, otherwise, numbering } => {
                self.numbered_menu(chooser.as_ref(), *optional, options, otherwise.as_ref(), numbering, span)
            }
        }
    }

    fn effect_statement(&mut self, source: &ast::Expr) -> Statement {
        let (effects, reported) = (self.effects, self.compiler.diagnostics.checkpoint());
        let value = self.value(source);
        if self.effects == effects && self.compiler.diagnostics.checkpoint() == reported && !value.ty.is_error() {
            let help = if self.context.result.base != Base::Void {
                text!("To give it as the result, write `return` before it.", "若要把它作为结果，请在前面写 `return`。")
            } else if let Some(help) = self.effect_instead_of(&value).filter(|_| value.ty.base == Base::Bool) {
                help
            } else if value.ty.base == Base::Bool {
                text!(
                    "To test it, write `if` or `require` before it. To assign, write a single `=`.",
                    "若要判断，请在前面写 `if` 或 `require`。若要赋值，请只写一个 `=`。"
                )
            } else {
                text!("Use its value, or remove it.", "请使用它的值，或把它删掉。")
            };
            self.error(
                "flow::no_effect",
                source.span,
                text!("this statement does nothing", "这条语句没有任何作用"),
                help,
            );
        }
        Statement::Do(value)
    }

    fn if_statement(&mut self, source: &[(ast::Expr, ast::Block)], otherwise: Option<&ast::Block>) -> Statement {
        let (mut arms, mut afterwards, mut all_leave) = (Vec::new(), Vec::new(), true);
        let otherwise = self.scoped(|this| {
            for (condition, block) in source {
                let condition = this.condition(condition, None);
                let block = this.knowing(&condition.if_true, |this| this.block(block));
                all_leave &= block.diverges();
                afterwards.extend(condition.if_false.iter().filter(|_| all_leave).cloned());
                this.learn(condition.if_false);
                arms.push((condition.test, block));
            }
            // With no `else`, the branch in which nothing runs is filed under the last condition.
            otherwise.map_or(
                Block { statements: Vec::new(), branch: source.last().map(|(condition, _)| condition.span) },
                |block| this.block(block),
            )
        });
        self.learn(afterwards);
        Statement::If { arms, otherwise }
    }

    fn loop_body(&mut self, body: &ast::Block) -> Block {
        self.epoch += 1;
        self.repeated_block(body)
    }

    fn repeated_block(&mut self, body: &ast::Block) -> Block {
        let outer = std::mem::replace(&mut self.context.in_loop, true);
        let body = self.block(body);
        self.context.in_loop = outer;
        body
    }

    fn repeat(&mut self, times: &ast::Expr, body: &ast::Block) -> Statement {
        let (span, times) = (times.span, self.typed(times, Base::Int.one()));
        let (local, left) = self.fresh(times.ty, span);
        let fewer = Expr::new(Kind::Arithmetic(Operator::Subtract, left.clone(), Expr::int(1, span)), left.ty, span);
        let body = Block::of(vec![Statement::store(local, fewer), Statement::Block(self.loop_body(body))]);
        let condition = left.compared(Comparison::Greater, Expr::int(0, span));
        Statement::Block(Block::of(vec![Statement::store(local, times), Statement::While { condition, body }]))
    }

    fn misplaced(&mut self, word: &str, span: Span, help: sgs_diagnostic::Text) {
        self.error("flow::misplaced", span, text!("`{word}` cannot come here", "`{word}` 不能写在这里"), help);
    }

    fn check_not_together(&mut self, word: &str, span: Span) {
        if self.context.in_together {
            self.misplaced(
                word,
                span,
                text!(
                    "The moves of a `together` are made at its end. Use `if`.",
                    "`together` 里的移动要到末尾才执行，请改用 `if`。"
                ),
            );
        }
    }

    fn jump(&mut self, statement: Statement, word: &str, span: Span) -> Statement {
        if !self.context.in_loop {
            self.check_not_together(word, span);
            self.misplaced(
                word,
                span,
                text!(
                    "It belongs in a loop. To stop a skill, write `return`.",
                    "它只能写在循环里。若要结束技能，请写 `return`。"
                ),
            );
        }
        statement
    }

    fn return_statement(&mut self, value: Option<&ast::Expr>, span: Span) -> Statement {
        self.check_not_together("return", span);
        let result = self.context.result;
        Statement::Return(match value {
            Some(value) if result.base != Base::Void => self.typed(value, result),
            Some(value) => {
                let help = text!(
                    "Write `return` alone. A function states its result, as in `-> int`.",
                    "请只写 `return`。函数要有结果，需写明类型，如 `-> int`。"
                );
                self.value(value);
                self.error(
                    "flow::return",
                    value.span,
                    text!("there is nothing to return a value to", "这里不能返回值"),
                    help,
                )
            }
            None if result.base == Base::Void => Expr::int(0, span),
            None => self.expect(Expr::constant(NONE, Base::Unknown.maybe(), span), result),
        })
    }

    /// A conversion gives up: no card is used or played after all.
    fn fail(&mut self, span: Span) -> Statement {
        self.check_not_together("fail", span);
        let Some(request) = self.context.request.clone() else {
            self.misplaced(
                "fail",
                span,
                text!(
                    "It belongs in a `convert`. To stop a skill, write `return`.",
                    "它只能写在 `convert` 里。若要结束技能，请写 `return`。"
                ),
            );
            return Statement::Return(Expr::error(span));
        };
        self.effects += 1;
        Statement::Return(Expr::native(Builtin::Refuse, vec![request], Base::Void.one(), span))
    }

    fn together(&mut self, source: &ast::Block, span: Span) -> Statement {
        self.effect("together", span);
        let outer = (self.context.in_loop, self.context.in_together);
        (self.context.in_loop, self.context.in_together) = (false, true);
        let block = Block { branch: None, ..self.block(source) };
        (self.context.in_loop, self.context.in_together) = outer;
        let mark = |name| Statement::Do(Expr::native(name, Vec::new(), Base::Void.one(), span));
        Statement::Block(Block::of(vec![mark(Builtin::BeginBatch), Statement::Block(block), mark(Builtin::EndBatch)]))
    }
}
