//! `afterwards { … }`, which is `during USE { after using(anyone) if event == USE quietly { … } }`.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, ExprKind};
use sgs_runtime::vocabulary::{Base, Record};

use super::Checker;
use super::scope::{Binding, Origin};
use crate::tree::{Block, Expr, Statement};

/// No source can spell it.
const THE_USE: &str = "this use";

impl Checker<'_, '_> {
    pub(super) fn afterwards(&mut self, body: &ast::Block, span: Span) -> Statement {
        let span = Span { end: span.start, ..span };
        let Some(used) = self.use_at_hand(span) else {
            let message =
                text!("there is no card here for `afterwards` to wait for", "这里没有可供 `afterwards` 等待的牌");
            let help = text!(
                "It belongs in a trigger on a use, a target or damage. In a `convert`, write `during using_thus`.",
                "它只能写在关于使用、目标或伤害的触发里。在 `convert` 里请写 `during using_thus`。"
            );
            return Statement::Do(self.error("flow::misplaced", body.span, message, help));
        };
        let (local, value) = self.fresh(used.ty.present(), span);
        let named = Binding::Named { name: THE_USE.into(), value, origin: Origin::Given };
        let scope = ast::Duration::Event(name(THE_USE, span));
        let grant = self.with([named], |this| this.grant(&scope, None, &[follow_up(body, span)], span));
        let found = if used.ty.optional {
            Statement::require(used.kept_in(local).exists())
        } else {
            Statement::store(local, used)
        };
        Statement::Block(Block::of(vec![found, grant]))
    }

    fn use_at_hand(&mut self, span: Span) -> Option<Expr> {
        let event = self.context.event.clone()?;
        match event.ty.base {
            Base::Event(Record::Use) => Some(self.mention(&event, span)),
            Base::Event(Record::Targeting | Record::Damage) => {
                let field = self.fields(event.ty).into_iter().find(|field| field.name == "use")?;
                Some(self.read_field(&event, field, span))
            }
            _ => None,
        }
    }
}

fn name(word: &str, span: Span) -> ast::Expr {
    ast::Expr::new(ExprKind::Name(ast::Path::bare(word, span)), span)
}

fn follow_up(body: &ast::Block, span: Span) -> ast::Clause {
    let choice = ast::Choice { count: None, after_of: false, value: name("anyone", span), span };
    let head = ast::Head {
        name: ast::Path::bare("using", span),
        patterns: vec![ast::Argument { label: None, binder: None, choice }],
    };
    let timing = ast::Timing { preposition: ast::Word { value: "after".into(), span }, head, span };
    let is_that_use = ExprKind::Binary(ast::Operator::Equal, name("event", span), name(THE_USE, span));
    ast::Clause {
        kind: ast::ClauseKind::Trigger { optional: false, timings: vec![timing], body: body.clone() },
        riders: ast::Riders {
            conditions: vec![ast::Expr::new(is_that_use, span)],
            quietly: Some(span),
            ..Default::default()
        },
        span,
    }
}
