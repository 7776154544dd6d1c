//! Conversions: cards, or nothing at all, used or played as another card.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::ids::NameId;
use sgs_runtime::program::{ClauseKind, Hook, Names};
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Record, Type};

use super::clauses::{Draft, Setting};
use super::old_rules::OldRule;
use super::openings::Opening;
use super::scope::Origin;
use super::{Checker, Place};
use crate::tree::{Block, Expr, Kind, Statement};

impl Checker<'_, '_> {
    pub(super) fn conversion(
        &mut self,
        materials: Option<&ast::Choice>,
        names: &ast::Expr,
        purposes: &[ast::Word],
        source: Option<&ast::Block>,
        clause: &ast::Clause,
        setting: Setting,
    ) -> Draft {
        let (riders, span) = (&clause.riders, clause.span);
        let is_for = |verb: &str| purposes.iter().any(|purpose| purpose.value == verb);
        let (to_use, to_play) = (is_for("use") || is_for("recast"), is_for("play"));
        let parameters = [Base::Event(Record::Request).one(), Base::Name.one()];
        let names = self.conversion_names(names, riders, &parameters);
        let mut has_rider = false;
        let body = self.body(|this| {
            let [request, name] = &this.enter_clause(riders.actors.is_some(), &parameters, span)[..] else {
                unreachable!("two were declared")
            };
            let mut opening = Opening::default();
            this.enter_event(request.clone());
            this.context.request = Some(request.clone());
            if to_use != to_play {
                let is_use = this.implied_name("to_use", span);
                opening.require(if to_use { is_use } else { is_use.negated() });
            }
            this.require_riders(&mut opening, riders);
            let cards = materials.map_or(Expr::constant(0, Base::Card.many(), span), |materials| {
                this.materials(&mut opening, &this.spelled_choice(materials))
            });
            let (local, card) = this.fresh(Base::Card.one(), span);
            opening.statements.push(Statement::store(
                local,
                Expr::native(Builtin::Convert, vec![cards.clone(), name.clone()], card.ty, span),
            ));
            this.bind("materials", cards, Origin::Given);
            this.bind("card", card.clone(), Origin::Given);
            let rest = this.open_body(&mut opening, source.map_or(&[], |source| &source.statements), false, setting);
            let with_card =
                |native, ty: Base| Expr::native(native, vec![request.clone(), card.clone()], ty.one(), span);
            let rider = opening.take_first_effect(Builtin::Rider);
            let mut accepted = with_card(Builtin::Accepts, Base::Bool);
            if let Some(Kind::Call(_, arguments)) = rider.as_ref().map(|rider| &*rider.kind) {
                let tried = [request, &card, &arguments[0], &arguments[1]].map(Expr::clone).into();
                (accepted, has_rider) = (Expr::native(Builtin::AcceptsRidden, tried, accepted.ty, span), true);
            }
            opening.require(accepted);
            let declared = rider.into_iter().chain([with_card(Builtin::Declare, Base::Void)]).map(Statement::Do);
            let declared = declared.chain([Statement::Commit { clause: true, owing: 0 }]).collect();
            Block { statements: opening.close(Expr::int(1, span), declared, rest), branch: Some(span) }
        });
        Draft {
            recasts: is_for("recast"),
            has_rider,
            ..self.offered(Hook::Conversion, ClauseKind::Conversion(names), riders, body)
        }
    }

    /// The targets are chosen before any other effect of the body, so a rider that frees them cannot come later.
    pub(super) fn check_rider(&mut self, arguments: &[Expr], span: Span) {
        let frees_targets = arguments[0].as_constant() != Some(0) || arguments[1].as_constant() != Some(1);
        let is_first =
            self.context.leading.is_some_and(|(start, effects)| start == span.start && effects == self.effects);
        if frees_targets && !is_first {
            let message =
                text!("this rider comes too late to free the card of a limit", "写在这里太晚了，不能解除这张牌的限制");
            let help = text!(
                "Make it the first effect of a `convert`, outside any `if`. A condition can be its argument: `any_distance: card is red`.",
                "请把它写成 `convert` 的第一个效果，且不要放在 `if` 里。条件可以写成参数：`any_distance: card is red`。"
            );
            self.error("flow::misplaced", span, message, help);
        }
    }

    fn conversion_names(&mut self, source: &ast::Expr, riders: &ast::Riders, parameters: &[Type]) -> Names {
        let mut only = None;
        let body = self.body(|this| {
            let request = this.enter_clause(riders.actors.is_some(), parameters, source.span).remove(0);
            this.enter_event(request);
            let mut opening = Opening::default();
            this.require_riders(&mut opening, riders);
            let names = this.purely(Place::Condition, |this| this.hinted(source, Some(Base::Name.many())));
            only = names.as_constant().filter(|_| names.ty == Base::Name.one());
            Block::of(opening.close(this.expect(names, Base::Name.many()), Vec::new(), Vec::new()))
        });
        only.map_or_else(
            || Names::Computed(self.compiler.add_function(format!("{}: names", self.title), self.pack, body)),
            |name| Names::One(NameId::from_word(name)),
        )
    }

    fn materials(&mut self, opening: &mut Opening, source: &ast::Choice) -> Expr {
        let chooser = self.default_chooser(source.span);
        let effects = self.effects;
        let cards = match source.count {
            Some(_) => {
                let mut selection = self.selection(chooser, source);
                (selection.spec.ordered, selection.spec.for_use) = (false, true);
                Self::selected(selection, source.span)
            }
            None => {
                let help = text!(
                    "Write a count first, as in `1 card`, `2 hand` or `1 of self.田`.",
                    "请先写数量，如 `1 card`、`2 hand` 或 `1 of self.田`。"
                );
                self.error(
                    "choice::no_count",
                    source.span,
                    text!("this does not say how many cards", "这里没有写明几张牌"),
                    help,
                )
            }
        };
        if self.effects > effects {
            self.purely(Place::Condition, |this| this.impure("convert", source.span));
        }
        let cards = self.expect(cards, Base::Card.many());
        let (local, again) = self.fresh(cards.ty, source.span);
        opening.statements.push(Self::require_selected(local, cards, Block::default()));
        opening.spend(local);
        if matches!(source.count, Some(ast::Count::All)) && !self.keeps(OldRule::AllOfNothingConverts) {
            let span = Span { end: source.span.start, ..source.span };
            opening.require(Expr::native(Builtin::Empty, vec![again.clone()], Base::Bool.one(), span).negated());
        }
        again
    }
}
