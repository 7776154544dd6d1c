//! Warnings of code that compiles, and does something other than the card text that it looks like.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Class, Timing};

use super::Checker;
use crate::define::Signature;
use crate::packs::PRELUDE_PACK;
use crate::tree::{Callee, Expr, Kind, Selection, Statement};

/// What the clause being checked has said so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Noticed {
    pub is_quiet: bool,
    /// Whether running it turns a 转换技 over.
    pub is_invocation: bool,
    pub is_past_opening: bool,
    /// Whether its timing is about `anyone` or `other`.
    is_about_many: bool,
    /// Whether its head or its opening has a pattern about a card.
    tests_a_card: bool,
    /// Whether it has asked about a card in a way that could rule out equipment and delayed tricks.
    tests_a_kind: bool,
    minds_chains: bool,
}

impl Checker<'_, '_> {
    pub(super) fn notice_word(&mut self, word: &str) {
        let noticed = &mut self.context.noticed;
        noticed.minds_chains |= ["direct", "from_chain"].contains(&word);
        noticed.tests_a_kind |= ["ordinary_trick", "delayed", "zone", "against"].contains(&word);
    }

    pub(super) fn notice_pattern(&mut self, pattern: &ast::Argument, is_subject: bool) {
        match &pattern.label {
            Some(label) => self.notice_word(&label.value),
            None if is_subject => {
                self.context.noticed.is_about_many = matches!(pattern.choice.value.as_word(), Some("anyone" | "other"))
            }
            None => {}
        }
    }

    pub(super) fn notice_match(&mut self, subject: &Expr, value: &Expr) {
        let noticed = &mut self.context.noticed;
        let is_basic = value.ty.base == Base::Class && value.as_constant() == Some(Class::Basic.word());
        noticed.tests_a_card |= !noticed.is_past_opening
            && subject.ty.base == Base::Card
            && matches!(*subject.kind, Kind::Local(_) | Kind::Field(..));
        noticed.tests_a_kind |= is_basic || matches!(value.ty.base, Base::Name | Base::Tag | Base::Zone);
    }

    pub(super) fn review_surprises(
        &mut self,
        signature: &Signature,
        arguments: &[Expr],
        written: &[ast::Argument],
        span: Span,
    ) {
        if signature.pack != PRELUDE_PACK || self.context.in_default {
            return;
        }
        let (name, noticed) = (signature.name.value.as_str(), self.context.noticed);
        self.notice_word(name);
        let labelled =
            |wanted: &str| written.iter().find(|one| one.label.as_ref().is_some_and(|label| label.value == wanted));
        let is_switched = noticed.is_invocation && noticed.is_past_opening;
        match name {
            "first_time" | "nth_time" if noticed.is_about_many && written.len() == 1 => self.compiler.warning(
                "call::for_each_character",
                span,
                text!("`{name}` keeps a count for each character", "`{name}` 对每名角色分开计数"),
                text!(
                    "For one count among them all, add `overall: true`. To keep one for each, add `overall: false`.",
                    "若要不分角色一起计数，请加上 `overall: true`；确实要分开计数，请加上 `overall: false`。"
                ),
            ),
            "yang" | "yin" if is_switched && arguments.iter().all(|argument| argument.span == span) => self.compiler.warning(
                "call::already_switched",
                span,
                text!("the skill has already turned over here", "到这里技能已经切换过了"),
                text!(
                    "For the side that was invoked, write `was_{name}`. For the side that it has now, write `{name}(self)`.",
                    "若指发动时的状态，请写 `was_{name}`；若指现在的状态，请写 `{name}(self)`。"
                ),
            ),
            "use" | "can_use" if labelled("on").is_some() => {
                if let Some(argument) = labelled("any_distance").filter(|one| one.choice.value.as_word() == Some("false")) {
                    self.compiler.warning(
                        "call::changes_nothing",
                        argument.choice.span,
                        text!("targets that are given in `on` may be at any distance", "写在 `on` 里的目标总是没有距离限制"),
                        text!("To mind the distance, test `can_use_on` first.", "若要受距离限制，请先用 `can_use_on` 判断。"),
                    );
                }
            }
            _ => {}
        }
        if !signature.pure {
            arguments.iter().for_each(|argument| self.check_is_running(argument));
        }
        if !signature.pure && !["show", "look", "tag", "untag"].contains(&name) {
            arguments.iter().for_each(|argument| self.warn_of_landed_card(argument));
        }
    }

    /// `since_last_turn` and the like have no end to wait for.
    pub(super) fn check_is_running(&mut self, period: &Expr) {
        let Kind::Call(callee, _) = &*period.kind else { return };
        let signature = self.compiler.callees.get(callee).map(|&index| &self.compiler.signatures[index]);
        if period.ty.base == Base::Period && signature.is_some_and(|signature| signature.pack == PRELUDE_PACK) {
            let message = text!("nothing can last for a period that is past", "效果不能持续于已经过去的时段");
            let help = text!(
                "This period is only for reading history. Write `this turn`, `this round` or the like.",
                "这个时段只能用来读取历史。请写 `this turn`、`this round` 等。"
            );
            self.error("call::past_period", period.span, message, help);
        }
    }

    fn is_own_field(&self, value: &Expr, timing: Timing, name: &str) -> bool {
        let (Kind::Field(event, index), Some(own)) = (&*value.kind, &self.context.event) else { return false };
        self.context.timing.is_some_and(|moment| moment.timing == timing)
            && event.is_same_path(own)
            && timing.info().record.field(name).is_some_and(|field| field.index == *index)
    }

    fn warn_of_landed_card(&mut self, argument: &Expr) {
        if let Kind::Call(callee, card) = &*argument.kind
            && *callee == Callee::native(Builtin::Movable)
            && self.is_own_field(&card[0], Timing::AfterUsing, "card")
            && !self.context.noticed.tests_a_kind
        {
            self.compiler.warning(
                "call::card_has_landed",
                argument.span,
                text!("equipment and delayed tricks have landed by now, and will not move", "装备牌和延时锦囊牌此时已经就位，不会被移动"),
                text!(
                    "To move those too, write `card.materials`. To leave them, add `if card is (basic or ordinary_trick)`.",
                    "若也要移动它们，请写 `card.materials`；若不要，请加上 `if card is (basic or ordinary_trick)`。"
                ),
            );
        }
    }

    /// For `amount += …`.
    pub(super) fn warn_of_chain(&mut self, target: &Expr) {
        let noticed = self.context.noticed;
        if noticed.tests_a_card && !noticed.minds_chains && self.is_own_field(target, Timing::Dealing, "amount") {
            self.compiler.warning(
                "timing::again_along_chain",
                target.span,
                text!("this is added again for each character along a chain", "连环传导时，每传导一次都会再加一次"),
                text!(
                    "For 此牌造成的伤害+1, add `if direct`, or write `bonus += 1` at `when using`.",
                    "若是“此牌造成的伤害+1”，请加上 `if direct`，或在 `when using` 写 `bonus += 1`。"
                ),
            );
        }
    }

    /// A granted clause has an `actor` of its own, which is the owner unless it says `by`.
    pub(super) fn warn_of_lost_actor(&mut self, span: Span) {
        if self.granted_by_another && self.actor_is_owner() == Some(true) {
            self.compiler.warning(
                "name::actor_is_owner",
                span,
                text!("in a lasting effect, `actor` is the owner of the skill", "在持续效果里，`actor` 是技能的拥有者"),
                text!(
                    "For the one who invoked it, write `let invoker = actor` before the effect. For the owner, write `self`.",
                    "若指发动者，请在持续效果之前写 `let invoker = actor`；若指拥有者，请写 `self`。"
                ),
            );
        }
    }

    /// For a pattern that has been taken to be about the card of a damage.
    pub(super) fn warn_of_card_nature(&mut self, pattern: &ast::Expr) {
        let Some(word) = pattern.as_word() else { return };
        if self.attempt(|this| this.value(pattern)).is_some_and(|value| value.ty == Base::Nature.one()) {
            self.compiler.warning(
                "timing::nature_of_card",
                pattern.span,
                text!(
                    "this asks about the nature of the card, and not of the damage",
                    "这里判断的是牌的属性，而不是伤害的属性"
                ),
                text!(
                    "For all such damage, write `nature: {word}`. For the card, write `card: {word}`.",
                    "若指所有这种属性的伤害，请写 `nature: {word}`；若指牌，请写 `card: {word}`。"
                ),
            );
        }
    }

    /// A pick that comes before a cost is judged with the cards still worn.
    pub(super) fn warn_of_range_before_cost(&mut self, opening: &[Statement]) {
        let is_call_of = |part: &Expr, natives: &[Builtin]| matches!(&*part.kind, Kind::Call(callee, _) if natives.iter().any(|&native| *callee == Callee::native(native)));
        let reads_range = |part: &Expr| is_call_of(part, &[Builtin::Reaches, Builtin::Distance, Builtin::AttackRange]);
        let spends_equipment = |part: &Expr| match &*part.kind {
            Kind::Select(Selection { spec, pool, .. }) if spec.spends => {
                pool.find(&|part| is_call_of(part, &[Builtin::Cards, Builtin::Equipped])).is_some()
            }
            _ => false,
        };
        let (mut picked_by_range, mut is_stale) = (None, false);
        for statement in opening {
            let Statement::Require { condition, .. } = statement else { continue };
            if condition.find(&spends_equipment).is_some() {
                is_stale = picked_by_range.is_some();
            } else if let Some(range) = condition.find(&reads_range) {
                let is_pick = condition.find(&|part| matches!(*part.kind, Kind::Select(_))).is_some();
                (picked_by_range, is_stale) = (is_pick.then_some(range.span), false);
            }
        }
        if let Some(span) = picked_by_range.filter(|_| is_stale) {
            self.compiler.warning(
                "cost::after_range",
                span,
                text!("this counts equipment that the cost below may spend", "这里算上了下面的消耗可能用掉的装备"),
                text!(
                    "Put the cost first, or test the range with a `require` after it.",
                    "请把消耗写在前面，或在消耗之后用 `require` 判断距离。"
                ),
            );
        }
    }
}
