//! What the checker knows of particular built-ins on cards: which picks are for a use, and which calls would mislead.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast;
use sgs_runtime::value::NONE;

use super::Checker;
use crate::define::Signature;
use crate::packs::PRELUDE_PACK;
use crate::tree::{Expr, Fold, Kind, Statement};

impl Checker<'_, '_> {
    /// Call this before the call counts as an effect.
    pub(super) fn review_card_call(
        &mut self,
        signature: &Signature,
        arguments: &mut [Expr],
        written: &[ast::Argument],
        span: Span,
    ) {
        if signature.pack != PRELUDE_PACK {
            return;
        }
        match (signature.name.value.as_str(), arguments) {
            ("use" | "play" | "retrial", [_, card, ..]) | ("supply", [card, ..]) => {
                card.selection_mut().into_iter().for_each(|selection| selection.spec.for_use = true);
            }
            (name @ ("moves_thus" | "drawn_thus" | "gained_thus" | "discarded_thus"), [period, ..])
                if period.as_constant() == Some(NONE) =>
            {
                self.read_own_moves(name, span)
            }
            ("rider", arguments) => self.check_rider(arguments, span),
            ("restyle", _) => written.iter().for_each(|argument| self.check_restyling(argument)),
            ("put_bottom", [cards]) if self.is_lowest_first(cards) => self.compiler.warning(
                "call::reversed_order",
                cards.span,
                text!("these cards go back in the opposite order", "这些牌放回去之后顺序会颠倒"),
                text!(
                    "`bottom: true` lists the lowest card first, and `put_bottom` takes it last. Add `.reversed` to keep their order, or let the player order them with `pick … : all of …`.",
                    "`bottom: true` 把最下面的牌列在最前，而 `put_bottom` 把最后一张放在最下面。要保持原顺序，请加上 `.reversed`；也可以用 `pick … : all of …` 让玩家排序。"
                ),
            ),
            _ => {}
        }
    }

    /// What this invocation has moved is known only after its effects. So reading it ends the opening, as `cost let` does.
    fn read_own_moves(&mut self, name: &str, span: Span) {
        if self.effects > self.context.earlier_effects {
            self.effects += 1;
            return;
        }
        let message = text!(
            "`{name}` needs a period, as nothing has moved yet here",
            "这里还没有牌移动过，`{name}` 需要一个时段"
        );
        let help = text!(
            "Alone it means this invocation, after its effects. Elsewhere write, say, `{name}(this turn)`.",
            "单独写时指本次发动，要写在效果之后。在别处请写成 `{name}(this turn)` 这样。"
        );
        self.error("call::no_default", span, message, help);
    }

    fn check_restyling(&mut self, argument: &ast::Argument) {
        let Some(label) = argument.label.as_ref().filter(|_| argument.choice.value.as_word() == Some("none")) else {
            return;
        };
        let remover = match label.value.as_str() {
            "suit" => "without_suit",
            "rank" => "without_rank",
            _ => return,
        };
        let what = &label.value;
        self.compiler.warning(
            "call::changes_nothing",
            label.span.to(argument.choice.span),
            text!("`{what}: none` leaves the card as it is", "`{what}: none` 不会改变这张牌"),
            text!(
                "To take it away, write `{remover}(card)`. To keep it, leave the argument out.",
                "若要去掉它，请写 `{remover}(card)`；若要保留，请删掉这个参数。"
            ),
        );
    }

    pub(super) fn note_order(&mut self, statement: &Statement) {
        if let Statement::Assign { target, value } = statement
            && let Some(local) = target.as_local().filter(|_| self.is_lowest_first(value))
        {
            let info = &mut self.locals[local.0 as usize];
            info.lowest_first = !info.mutable;
        }
    }

    /// Whether a list is of several cards from the bottom of the deck, in the order in which they were taken.
    fn is_lowest_first(&self, cards: &Expr) -> bool {
        match &*cards.kind {
            Kind::Local(local) => self.locals[local.0 as usize].lowest_first,
            Kind::Keep(_, list) | Kind::Each { fold: Fold::Filter, list, .. } => self.is_lowest_first(list),
            Kind::Call(callee, arguments) if *callee == crate::tree::Callee::native(sgs_prelude::Builtin::Without) => {
                self.is_lowest_first(&arguments[0])
            }
            Kind::Call(callee, arguments) if let [.., count, bottom] = &arguments[..] => {
                let signature = self.compiler.callees.get(callee).map(|&index| &self.compiler.signatures[index]);
                signature.is_some_and(|signature| {
                    signature.pack == PRELUDE_PACK && ["peek", "reveal", "deck_cards"].contains(&&*signature.name.value)
                }) && bottom.as_constant() == Some(1)
                    && count.as_constant() != Some(1)
            }
            _ => false,
        }
    }
}
