//! Expressions, with precedence left to the Pratt parser.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::*;

const MAX_HEIGHT: u32 = 128;

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::kw_or))
        .op(left(Rule::kw_and))
        .op(Op::prefix(Rule::kw_not))
        .op(left(Rule::comparison) | left(Rule::kw_is) | left(Rule::is_not) | left(Rule::kw_in) | left(Rule::not_in))
        .op(left(Rule::or_else))
        .op(left(Rule::sum))
        .op(left(Rule::product))
        .op(Op::prefix(Rule::negate))
        .op(Op::postfix(Rule::member)
            | Op::postfix(Rule::face)
            | Op::postfix(Rule::index)
            | Op::postfix(Rule::kw_exists))
});

impl Builder<'_> {
    pub(super) fn expression(&self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::expression | Rule::counted => {
                let mut parts = Parts::of(pair);
                let mut list = self.expression(parts.required());
                while let Some(filter) = self.expression_after(&mut parts, Rule::kw_where) {
                    list = self.binary(Operator::Where, list, filter);
                }
                return list;
            }
            Rule::counted_word => ExprKind::Name(self.path(pair)),
            Rule::named_filter => {
                let mut parts = Parts::of(pair);
                ExprKind::NamedFilter(self.word(parts.required()), self.expression(parts.required()))
            }
            Rule::operation => return self.operation(pair),
            Rule::conditional => self.conditional(Parts::of(pair)),
            Rule::number => ExprKind::Number(self.number(pair)),
            Rule::suit => ExprKind::Suit(suit(&pair)),
            Rule::this_period => match Parts::after_keyword(pair).required() {
                word if word.as_rule() == Rule::kw_skill => ExprKind::ThisSkill,
                word => ExprKind::Period(period(word)),
            },
            Rule::list => ExprKind::List(Parts::of(pair).map(|item| self.expression(item)).collect()),
            Rule::parenthesised => return Expr { span, ..self.expression(Parts::of(pair).required()) },
            _ => {
                let mut parts = Parts::of(pair);
                let name = self.path(parts.required());
                match parts.next() {
                    Some(arguments) => {
                        ExprKind::Call { receiver: None, name: name.into(), arguments: self.arguments(arguments) }
                    }
                    None => ExprKind::Name(name),
                }
            }
        };
        self.node(kind, span)
    }

    pub(super) fn expression_after(&self, parts: &mut Parts, keyword: Rule) -> Option<Expr> {
        parts.after(keyword).map(|value| self.expression(value))
    }

    fn conditional(&self, mut parts: Parts) -> ExprKind {
        let mut arms = Vec::new();
        while let Some(condition) = self.expression_after(&mut parts, Rule::kw_if) {
            arms.push((condition, self.expression(parts.required())));
            parts.next();
        }
        ExprKind::Conditional { arms, otherwise: self.expression(parts.required()) }
    }

    fn operation(&self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        let parts = pair.into_inner();
        // The Pratt parser recurses on each prefix operator.
        if parts.len() > 8 * MAX_HEIGHT as usize {
            return self.too_long(span);
        }
        PRECEDENCE
            .map_primary(|primary| self.expression(primary))
            .map_prefix(|prefix, operand| {
                let span = self.span(&prefix).to(operand.span);
                let is_not = prefix.as_rule() == Rule::kw_not;
                self.node(if is_not { ExprKind::Not(operand) } else { ExprKind::Negate(operand) }, span)
            })
            .map_postfix(|operand, postfix| self.postfix(operand, postfix))
            .map_infix(|left, infix, right| {
                let whole = self.binary(operator(&infix), left, right);
                let (negated, span) = (matches!(infix.as_rule(), Rule::is_not | Rule::not_in), whole.span);
                if negated { self.node(ExprKind::Not(whole), span) } else { whole }
            })
            .parse(parts)
    }

    fn postfix(&self, operand: Expr, postfix: Pair) -> Expr {
        let (rule, span) = (postfix.as_rule(), operand.span.to(self.span(&postfix)));
        let mut parts = Parts::of(postfix);
        let kind = match rule {
            Rule::member => {
                let name = self.path(parts.required());
                let arguments = parts.next().map_or_else(Vec::new, |arguments| self.arguments(arguments));
                ExprKind::Call { receiver: Some(operand), name: name.into(), arguments }
            }
            Rule::face => ExprKind::Card(operand, self.face(&mut parts)),
            Rule::index => ExprKind::Index(operand, self.expression(parts.required())),
            _ => ExprKind::Exists(operand),
        };
        self.node(kind, span)
    }

    fn binary(&self, operator: Operator, left: Expr, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        self.node(ExprKind::Binary(operator, left, right), span)
    }

    pub(super) fn node(&self, kind: ExprKind, span: Span) -> Expr {
        Some(Expr::new(kind, span)).filter(|node| node.height <= MAX_HEIGHT).unwrap_or_else(|| self.too_long(span))
    }

    fn too_long(&self, span: Span) -> Expr {
        let message = text!("this expression has more than {MAX_HEIGHT} levels", "这个表达式超过了 {MAX_HEIGHT} 层");
        let help = text!("Name its parts with `let`.", "请用 `let` 给其中的部分起名字。");
        self.fail(Diagnostic::error("syntax::too_deep", span, message, help));
        Expr { kind: Box::new(ExprKind::Number(0)), span, height: 1 }
    }

    pub(super) fn arguments(&self, pair: Pair) -> Vec<Argument> {
        let argument = |pair| {
            let mut parts = Parts::of(pair);
            let label = parts.take_rule(Rule::argument_label).map(|label| self.word(Parts::of(label).required()));
            let Some(mut lambda) = parts.take_rule(Rule::lambda).map(Parts::of) else {
                return Argument { label, binder: None, choice: self.choice(parts.required()) };
            };
            let (binder, value) = (Some(self.word(lambda.required())), self.expression(lambda.required()));
            Argument { label, binder, choice: Choice { count: None, after_of: false, span: value.span, value } }
        };
        Parts::of(pair).map(argument).collect()
    }

    pub(super) fn choice(&self, pair: Pair) -> Choice {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let first = parts.required();
        match parts.take_rule(Rule::owned) {
            Some(owned) => self.owned(self.expression(first), Parts::of(owned), span),
            None => self.count_and_pool(first, parts, span),
        }
    }

    /// `target.1 card` is `1 of target.cards`.
    fn owned(&self, owner: Expr, mut parts: Parts, span: Span) -> Choice {
        let choice = self.count_and_pool(parts.required(), parts, span);
        let value = choice.value.with_list(|list| {
            let ExprKind::Name(word) = &*list.kind else { return None };
            let name =
                Path { name: if word.name == "card" { "cards".into() } else { word.name.clone() }, ..word.clone() };
            Some(self.node(ExprKind::Call { receiver: Some(owner), name: name.into(), arguments: Vec::new() }, span))
        });
        Choice { after_of: true, value: value.unwrap_or(choice.value), ..choice }
    }

    fn count_and_pool(&self, first: Pair, mut parts: Parts, span: Span) -> Choice {
        let count = if first.as_rule() == Rule::kw_all {
            Count::All
        } else if let Some(high) = self.expression_after(&mut parts, Rule::closed_range) {
            Count::Between(self.expression(first), Some(high))
        } else if parts.has(Rule::open_range) {
            Count::Between(self.expression(first), None)
        } else {
            Count::Exactly(self.expression(first))
        };
        match (parts.next(), count) {
            (Some(pool), count) => {
                let mut parts = Parts::of(pool);
                let after_of = parts.has(Rule::kw_of);
                Choice { count: Some(count), after_of, value: self.expression(parts.required()), span }
            }
            (None, Count::Exactly(value) | Count::Between(value, _)) => {
                Choice { count: None, after_of: false, value, span }
            }
            (None, Count::All) => unreachable!("the grammar puts a pool after `all`"),
        }
    }
}

fn operator(pair: &Pair) -> Operator {
    match (pair.as_rule(), pair.as_str()) {
        (Rule::kw_or, _) => Operator::Or,
        (Rule::kw_and, _) => Operator::And,
        (Rule::kw_is | Rule::is_not, _) => Operator::Is,
        (Rule::kw_in | Rule::not_in, _) => Operator::In,
        (_, "==") => Operator::Equal,
        (_, "!=") => Operator::NotEqual,
        (_, "<") => Operator::Less,
        (_, "<=") => Operator::LessOrEqual,
        (_, ">") => Operator::Greater,
        (_, ">=") => Operator::GreaterOrEqual,
        (_, "??") => Operator::OrElse,
        (_, "+") => Operator::Add,
        (_, "-") => Operator::Subtract,
        (_, "*") => Operator::Multiply,
        (_, "/") => Operator::Divide,
        _ => Operator::Remainder,
    }
}

impl ExprKind {
    pub(crate) fn height_of_children(&self) -> u32 {
        let of_choice = |choice: &Choice| match &choice.count {
            Some(Count::Exactly(count) | Count::Between(count, None)) => count.height.max(choice.value.height),
            Some(Count::Between(low, Some(high))) => low.height.max(high.height).max(choice.value.height),
            Some(Count::All) | None => choice.value.height,
        };
        match self {
            ExprKind::NamedFilter(_, test) => test.height,
            ExprKind::Number(_) | ExprKind::Suit(_) | ExprKind::Period(_) | ExprKind::ThisSkill | ExprKind::Name(_) => {
                0
            }
            ExprKind::Not(only) | ExprKind::Negate(only) | ExprKind::Exists(only) | ExprKind::Card(only, _) => {
                only.height
            }
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => left.height.max(right.height),
            ExprKind::List(items) => items.iter().map(|item| item.height).max().unwrap_or(0),
            ExprKind::Call { receiver, arguments, .. } => {
                let heights = arguments.iter().map(|argument| of_choice(&argument.choice));
                heights.chain(receiver.as_ref().map(|receiver| receiver.height)).max().unwrap_or(0)
            }
            // Each arm is checked inside the `else` of the one before.
            ExprKind::Conditional { arms, otherwise } => arms
                .iter()
                .rev()
                .fold(otherwise.height, |rest, (test, value)| 1 + rest.max(test.height).max(value.height)),
        }
    }
}
