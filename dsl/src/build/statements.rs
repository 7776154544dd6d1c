//! Blocks and statements.

use super::*;

impl Builder<'_> {
    pub(super) fn block(&self, pair: Pair) -> Block {
        let span = self.span(&pair);
        Block { statements: Parts::of(pair).map(|statement| self.statement(statement)).collect(), span }
    }

    fn statement(&self, pair: Pair) -> Statement {
        let span = self.span(&pair);
        let value = match pair.as_rule() {
            Rule::kw_break => StatementKind::Break,
            Rule::kw_continue => StatementKind::Continue,
            Rule::kw_fail => StatementKind::Fail,
            Rule::pick | Rule::offer | Rule::menu => self.question(None, pair),
            Rule::named_menu => self.named_menu(Parts::after_keyword(pair)),
            Rule::grant => self.grant(Parts::of(pair)),
            Rule::expression_statement => self.expression_statement(pair),
            rule => {
                let mut parts = Parts::of(pair);
                let keyword = parts.required().as_rule();
                self.keyword_statement(rule, keyword, parts)
            }
        };
        Spanned { value, span }
    }

    fn keyword_statement(&self, rule: Rule, keyword: Rule, mut parts: Parts) -> StatementKind {
        match rule {
            Rule::let_statement => {
                let name = self.word(parts.required());
                let ty = parts.take_rule(Rule::type_name).map(|ty| self.type_name(ty));
                parts.next();
                StatementKind::Let {
                    name,
                    mutable: keyword == Rule::kw_var,
                    ty,
                    value: self.expression(parts.required()),
                }
            }
            Rule::if_statement => {
                let mut arms = vec![(self.expression(parts.required()), self.block(parts.required()))];
                while parts.after(Rule::kw_else).is_some() {
                    arms.push((self.expression(parts.required()), self.block(parts.required())));
                }
                StatementKind::If { arms, otherwise: self.otherwise(&mut parts) }
            }
            Rule::for_statement => {
                let name = self.word(parts.required());
                parts.next();
                let (list, together) = (self.expression(parts.required()), parts.has(Rule::kw_together));
                StatementKind::For { name, list, together, body: self.block(parts.required()) }
            }
            Rule::while_statement | Rule::loop_statement => {
                let condition = parts.take_rule(Rule::expression).map(|condition| self.expression(condition));
                StatementKind::While { condition, body: self.block(parts.required()) }
            }
            Rule::repeat_statement => {
                StatementKind::Repeat { times: self.expression(parts.required()), body: self.block(parts.required()) }
            }
            Rule::return_statement => StatementKind::Return(parts.next().map(|value| self.expression(value))),
            Rule::require_statement => StatementKind::Require(self.expression(parts.required())),
            Rule::cost_statement => StatementKind::Cost(Box::new(self.statement(parts.required()))),
            Rule::hole => StatementKind::Hole(self.word(parts.required())),
            Rule::afterwards => StatementKind::Afterwards(self.block(parts.required())),
            Rule::together_statement => StatementKind::Together(self.block(parts.required())),
            _ => unreachable!("the grammar has no other statement"),
        }
    }

    fn grant(&self, mut parts: Parts) -> StatementKind {
        let period = parts.after(Rule::kw_this).map(period);
        let duration = self
            .expression_after(&mut parts, Rule::kw_during)
            .map_or(Duration::Period(period.unwrap_or(Period::Game)), Duration::Event);
        let until = parts.take_rule(Rule::ending).map(Parts::after_keyword).map(|mut ending| {
            (self.timing(ending.required()), ending.next().map(|condition| self.operand_of(condition)))
        });
        StatementKind::Grant { duration, until, clauses: parts.map(|clause| self.clause(clause)).collect() }
    }

    fn expression_statement(&self, pair: Pair) -> StatementKind {
        let mut parts = Parts::of(pair);
        let first = self.expression(parts.required());
        match parts.next() {
            None => StatementKind::Expr(first),
            Some(sign) if sign.as_rule() == Rule::assignment => StatementKind::Assign {
                target: first,
                assignment: assignment(&sign),
                value: self.expression(parts.required()),
            },
            Some(question) => self.question(Some(first), question),
        }
    }

    /// A `pick`, a `may` or a `chooses`.
    fn question(&self, chooser: Option<Expr>, pair: Pair) -> StatementKind {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let optional = parts.has(Rule::kw_may);
        if rule != Rule::offer {
            parts.next();
        }
        if rule == Rule::pick {
            let (name, choice) = (self.word(parts.required()), self.choice(parts.required()));
            return StatementKind::Pick { chooser, optional, name, choice, otherwise: self.otherwise(&mut parts) };
        }
        let count = parts.take_rule(Rule::option_count).map(|count| self.option_count(Parts::of(count)));
        let filter = parts.take_rule(Rule::option_filter).map(|filter| self.operand_of(filter));
        let numbering = Box::new(Numbering { name: None, count, filter });
        let mut options = Vec::new();
        while let Some(option) = parts.take_rule(Rule::option) {
            let mut option = Parts::of(option);
            options.push(MenuOption {
                label: option.take_rule(Rule::label).map(|label| self.name(label)),
                limit: option.take_rule(Rule::limit).map(|limit| self.limit(limit)),
                body: self.block(option.required()),
            });
            parts.take_rule(Rule::kw_or);
        }
        StatementKind::Menu { chooser, optional, options, otherwise: self.otherwise(&mut parts), numbering }
    }

    fn named_menu(&self, mut parts: Parts) -> StatementKind {
        let name = self.word(parts.required());
        parts.next();
        let chooser = parts.take_rule(Rule::operation).map(|chooser| self.expression(chooser));
        let mut menu = self.question(chooser, parts.required());
        if let StatementKind::Menu { numbering, .. } = &mut menu {
            numbering.name = Some(name);
        }
        menu
    }

    fn option_count(&self, mut parts: Parts) -> Count {
        let Some(first) = parts.take_rule(Rule::operation).map(|first| self.expression(first)) else {
            return Count::All;
        };
        match self.expression_after(&mut parts, Rule::closed_range) {
            None if !parts.has(Rule::open_range) => Count::Exactly(first),
            high => Count::Between(first, high),
        }
    }

    fn otherwise(&self, parts: &mut Parts) -> Option<Block> {
        parts.take_rule(Rule::otherwise).map(|otherwise| self.block(Parts::after_keyword(otherwise).required()))
    }
}
