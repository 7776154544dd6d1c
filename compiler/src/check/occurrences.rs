//! `first_time` and `nth_time`: a trigger that asks how often its head has been met.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast;
use sgs_runtime::ids::{FunctionId, PackId};
use sgs_runtime::value::NONE;
use sgs_runtime::vocabulary::Base;

use super::Checker;
use super::heads::Moment;
use super::openings::Opening;
use crate::packs::PRELUDE_PACK;
use crate::tree::{Block, Expr, Kind};

/// The prelude's default `_trigger`, which no source can work out and the compiler fills in.
pub(super) fn is_the_trigger(default: &ast::Expr, pack: PackId) -> bool {
    pack == PRELUDE_PACK && default.as_word() == Some("_trigger")
}

impl Checker<'_, '_> {
    /// What the runtime finds this trigger's count by: where its body is written, its owner and its event.
    pub(super) fn this_trigger(&mut self, function: &str, span: Span) -> Expr {
        let (Some(body), Some(event)) = (self.context.trigger, self.context.event.clone()) else {
            let message = text!("`{function}` can be asked only in a trigger", "`{function}` 只能用在触发里");
            let help = text!(
                "Elsewhere, count what has happened, as in `uses(this turn).count(user is self)`.",
                "在别处请从历史里数，如 `uses(this turn).count(user is self)`。"
            );
            return self.error("name::out_of_place", span, message, help);
        };
        self.context.counts = true;
        let owner = self.context.owner.clone().unwrap_or(Expr::constant(NONE, Base::Player.maybe(), span));
        let place = [body.file.0 as i32, body.start as i32].map(|number| Expr::int(number, span));
        let words = place.into_iter().chain([owner, event].map(|value| Expr { span, ..value }));
        Expr::new(Kind::List(words.collect()), Base::Int.many(), span)
    }

    /// A function that holds wherever the head's patterns do. Their mistakes have been reported already.
    pub(super) fn patterns_alone(&mut self, moment: Moment, timing: &ast::Timing) -> FunctionId {
        let body = self.body(|this| {
            let event = this.enter_clause(false, &[moment.event], timing.span).remove(0);
            let mut opening = Opening::default();
            this.attempt(|this| this.timing_patterns(&mut opening, moment, &event, &timing.head));
            Block::of(opening.close(Expr::int(1, timing.span), Vec::new(), Vec::new()))
        });
        self.compiler.add_function(format!("{}: counted", self.title), self.pack, body)
    }
}
