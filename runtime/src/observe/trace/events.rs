//! What an event is called while it is still being resolved.

use super::Names;
use super::names::say;
use crate::value::Event;
use crate::vocabulary::Record;
use crate::vocabulary::records::*;

impl Names<'_> {
    /// `None` for one that is only the engine's way of doing things. Cards are given by name alone.
    pub(super) fn event(&self, event: Event) -> Option<String> {
        let who = |field| self.seat(self.get(event, field));
        Some(match self.game.heap.record(event) {
            Record::Turn => {
                let who = who(turn::PLAYER);
                say!(self, "{who}'s turn", "{who}的回合")
            }
            Record::Phase => self.phase(event),
            Record::Drawing => {
                let (who, amount) = (who(drawing::PLAYER), self.get(event, drawing::AMOUNT));
                say!(self, "{who} is to draw {amount}", "{who}将摸{amount}张牌")
            }
            Record::Request if self.get(event, request::AT_WILL) || self.get(event, request::CARD).is_some() => {
                return None;
            }
            Record::Request => {
                let mut wanted = self.game.heap.iter(self.get(event, request::WANTED));
                let (who, card) = (who(request::PLAYER), self.name(wanted.next()?));
                say!(self, "{who} needs {card}", "{who}需要{card}")
            }
            Record::Use => {
                let (who, card) = (who(using::USER), self.name_of(self.get(event, using::CARD)));
                let on = self.on(self.get(event, using::TARGETS));
                if self.get(event, using::FROM_JUDGEMENT) {
                    say!(self, "{card} resolves for {who}", "{who}结算{card}")
                } else {
                    say!(self, "{who} uses {card}{on}", "{who}{on}使用{card}")
                }
            }
            Record::Targeting if self.get(self.get(event, aim::USE), using::UNTARGETED) => return None,
            Record::Targeting => {
                let (card, who) = self.card_and_target(event);
                say!(self, "the effect of {card} on {who}", "{card}对{who}的效果")
            }
            Record::Play => {
                let (who, card) = (who(play::USER), self.name_of(self.get(event, play::CARD)));
                say!(self, "{who} plays {card}", "{who}打出{card}")
            }
            Record::Damage => {
                let (who, amount) = (who(damage::TARGET), self.get(event, damage::AMOUNT));
                match self.get(event, damage::SOURCE).map(|source| self.seat(source)) {
                    Some(source) => {
                        say!(self, "{amount} damage to {who} from {source}", "{source}对{who}的{amount}点伤害")
                    }
                    None => say!(self, "{amount} damage to {who}", "对{who}的{amount}点伤害"),
                }
            }
            Record::HpLoss => {
                let (who, amount) = (who(hp_loss::PLAYER), self.get(event, hp_loss::AMOUNT));
                say!(self, "{who} loses {amount} HP", "{who}失去{amount}点体力")
            }
            Record::Recovery => {
                let (who, amount) = (who(recovery::PLAYER), self.get(event, recovery::AMOUNT));
                say!(self, "{who} recovers {amount}", "{who}回复{amount}点体力")
            }
            Record::Dying => {
                let (who, hp) = (who(dying::PLAYER), self.game.board.players[self.get(event, dying::PLAYER)].hp);
                say!(self, "{who} is dying, at {hp} HP", "{who}濒死，体力为{hp}")
            }
            Record::Death => {
                let who = who(death::PLAYER);
                say!(self, "{who} dies", "{who}死亡")
            }
            Record::Judgement => {
                let (who, skill) = (who(judgement::PLAYER), self.get(event, judgement::SKILL));
                let why = skill.map(|skill| self.aside(self.skill(skill))).unwrap_or_default();
                say!(self, "{who} judges{why}", "{who}判定{why}")
            }
            Record::Contest => {
                let (who, rival) = (who(contest::PLAYER), who(contest::RIVAL));
                say!(self, "{who} sets a card against {rival}'s", "{who}与{rival}拼点")
            }
            Record::Invocation => {
                let skill = self.skill(self.get(event, invocation::SKILL));
                match self.get(event, invocation::OWNER).map(|owner| self.seat(owner)) {
                    Some(who) => say!(self, "{who}'s {skill}", "{who}的“{skill}”"),
                    None => say!(self, "a rule of {skill}", "{skill}的规则"),
                }
            }
            Record::Custom => return self.custom(event),
            Record::Status if self.get(event, status::WILL_CHAIN) => {
                let who = who(status::PLAYER);
                say!(self, "{who}'s being chained", "{who}横置")
            }
            Record::Status if self.get(event, status::WILL_UNCHAIN) => {
                let who = who(status::PLAYER);
                say!(self, "{who}'s being unchained", "{who}重置")
            }
            Record::Status if self.get(event, status::WILL_TURN) => {
                let who = who(status::PLAYER);
                say!(self, "{who}'s turning over", "{who}翻面")
            }
            Record::CountChange
            | Record::MarkChange
            | Record::PileChange
            | Record::KingdomChange
            | Record::SlotChange
            | Record::HoldingChange
            | Record::Occurrence
            | Record::Upcoming
            | Record::Rider
            | Record::Glimpse
            | Record::Round
            | Record::HpChange
            | Record::Move
            | Record::Batch
            | Record::Status
            | Record::Showing
            | Record::Revealing
            | Record::SkillChange => return None,
        })
    }
}
