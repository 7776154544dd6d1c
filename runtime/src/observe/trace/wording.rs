//! The line for each fact, in both languages.

use super::names::say;
use super::outline::Shape;
use super::{Fact, Names};
use crate::ids::*;
use crate::program::{ClauseKind, SkillOrigin, TargetPool};
use crate::value::{Event, List, Value};
use crate::vocabulary::records::*;
use crate::vocabulary::{Base, Phase, Record};

impl Names<'_> {
    pub(super) fn get<T: Value>(&self, event: Event, field: Field<T>) -> T {
        self.game.heap.get(event, field)
    }

    /// `None` for a fact that goes without saying. `cards` is what the reader knows of [`Fact::private_cards`].
    pub(super) fn word(&self, fact: Fact, cards: &str, is_first: bool) -> Option<(String, Shape)> {
        Some(match fact {
            Fact::Turn(event) => (self.turn(event), Shape::InsteadOfDivider),
            Fact::BeforePhase(event) => {
                let phase = self.phase(event);
                (say!(self, "-- before the {phase} --", "-- {phase}开始前 --"), Shape::Divider)
            }
            // A scenario starts in the play phase unless it says otherwise.
            Fact::Phase(event) if is_first && self.get(event, phase::PHASE) == Phase::Play => {
                (String::new(), Shape::Divider)
            }
            Fact::Phase(event) => (format!("-- {} --", self.phase(event)), Shape::Divider),
            Fact::PhaseOver(event) => match (self.get(event, phase::OUTER), self.phase(event)) {
                (Some(interrupted), _) => (format!("-- {} --", self.phase(interrupted)), Shape::Divider),
                (None, phase) => (say!(self, "-- after the {phase} --", "-- {phase}结束后 --"), Shape::Divider),
            },
            Fact::Round { number, starts: true } => {
                (say!(self, "-- start of round {number} --", "-- 第{number}轮开始 --"), Shape::Divider)
            }
            Fact::Round { number, starts: false } => {
                (say!(self, "-- end of round {number} --", "-- 第{number}轮结束 --"), Shape::Divider)
            }
            Fact::BeforeTurn(seat) => {
                let who = self.seat(seat);
                (say!(self, "-- before {who}'s turn --", "-- {who}的回合开始前 --"), Shape::Divider)
            }
            Fact::TurnEnd => (say!(self, "-- end of the turn --", "-- 回合结束 --"), Shape::Divider),
            Fact::Skipped(event) => {
                let (who, phase) = (self.seat(self.get(event, phase::PLAYER)), self.phase(event));
                (say!(self, "{who} skips the {phase}", "{who}跳过{phase}"), Shape::InsteadOfDivider)
            }
            Fact::PhaseChanged(event) => {
                let phase = self.phase(event);
                (say!(self, "this is now the {phase}", "此阶段改为{phase}"), Shape::Plain)
            }
            Fact::Use(event) => (self.using(event), Shape::Heading(event)),
            Fact::Play(event) => {
                let (who, card) = (self.seat(self.get(event, play::USER)), self.card(self.get(event, play::CARD)));
                let via = self.via(self.get(event, play::SKILL));
                (say!(self, "{who} plays {card}{via}", "{who}{via}打出{card}"), Shape::Heading(event))
            }
            Fact::Invocation(event) => return self.invocation(event, self.get(event, invocation::TARGETS)),
            Fact::VeiledInvocation(event) => return self.invocation(event, List::EMPTY),
            Fact::Paired(seat) => (self.pairing(seat), Shape::Plain),
            Fact::Post { seat, post, change } => self.post_change(seat, post, change),
            Fact::Custom(event) => (self.custom(event)?, Shape::Heading(event)),
            Fact::Damage(event) => (self.damage(event), Shape::Heading(event)),
            Fact::HpLoss(event) => {
                let (seat, amount) = (self.get(event, hp_loss::PLAYER), self.get(event, hp_loss::AMOUNT));
                let (who, change) = (self.seat(seat), self.hp_change(seat, -amount));
                (
                    say!(self, "{who} loses {amount} HP {change}", "{who}失去{amount}点体力{change}"),
                    Shape::Heading(event),
                )
            }
            Fact::Recovery(event) => {
                let (seat, amount) = (self.get(event, recovery::PLAYER), self.get(event, recovery::AMOUNT));
                let (who, change) = (self.seat(seat), self.hp_change(seat, amount));
                (
                    say!(self, "{who} recovers {amount} {change}", "{who}回复{amount}点体力{change}"),
                    Shape::Heading(event),
                )
            }
            Fact::Dying(event) => {
                let who = self.seat(self.get(event, dying::PLAYER));
                (say!(self, "{who} is dying", "{who}进入濒死状态"), Shape::Heading(event))
            }
            Fact::Death(event) => (self.death(event), Shape::Heading(event)),
            Fact::Judgement(event) => {
                let (who, card) =
                    (self.seat(self.get(event, judgement::PLAYER)), self.card(self.get(event, judgement::CARD)));
                (say!(self, "{who} judges {card}", "{who}判定：{card}"), Shape::Heading(event))
            }
            Fact::Contest(event) => {
                let (who, card) =
                    (self.seat(self.get(event, contest::PLAYER)), self.card(self.get(event, contest::CARD)));
                let (rival, theirs) =
                    (self.seat(self.get(event, contest::RIVAL)), self.card(self.get(event, contest::RIVAL_CARD)));
                let line =
                    say!(self, "{who} sets {card} against {rival}'s {theirs}", "{who}用{card}与{rival}的{theirs}拼点");
                (line, Shape::Heading(event))
            }
            // Whom a skill picks is told by its invocation, or by what it does to them.
            Fact::Values { kind: Base::Player, .. } if !self.game.is_mode_acting() => return None,
            Fact::Values { declaring: true, .. } => (self.plain(fact, cards)?, Shape::Deferred),
            plain => (self.plain(plain, cards)?, Shape::Plain),
        })
    }

    fn plain(&self, fact: Fact, cards: &str) -> Option<String> {
        let program = self.game.program;
        Some(match fact {
            Fact::Move(part) => return self.moving(part, cards),
            // The line that says it was skipped follows.
            Fact::Prevented(event) if self.game.heap.record(event) == Record::Phase => return None,
            Fact::Prevented(event) => self.prevented(event),
            Fact::TargetAdded { used, target } => {
                let (who, card) = (self.seat(target), self.name_of(self.get(used, using::CARD)));
                say!(self, "{who} becomes a target of {card}", "{who}成为{card}的目标")
            }
            Fact::NoEffect { targeting, because } => {
                let (card, who) = self.card_and_target(targeting);
                let why = because.map(|skill| self.aside(self.skill(skill))).unwrap_or_default();
                say!(self, "{card} has no effect on {who}{why}", "{card}对{who}无效{why}")
            }
            Fact::Cancelled(targeting) => {
                let (card, who) = self.card_and_target(targeting);
                if self.get(self.get(targeting, aim::USE), using::AIMS).len > 1 {
                    say!(self, "{card} is cancelled for {who}", "{card}对{who}的效果被抵消")
                } else {
                    say!(self, "{card} is cancelled", "{card}被抵消")
                }
            }
            Fact::Retrial(event) => {
                let card = self.card(self.get(event, judgement::CARD));
                say!(self, "the judgement becomes {card}", "判定牌改为{card}")
            }
            Fact::ContestResult(None) => say!(self, "it is a tie", "双方都没赢"),
            Fact::ContestResult(Some(winner)) => {
                let who = self.seat(winner);
                say!(self, "{who} wins it", "{who}赢")
            }
            Fact::Look { viewer, .. } => match viewer.map(|seat| self.seat(seat)) {
                Some(who) => say!(self, "{who} looks at {cards}", "{who}观看{cards}"),
                None => say!(self, "everyone sees {cards}", "展示{cards}"),
            },
            Fact::Reshuffle => say!(self, "the discard pile is shuffled into the deck", "弃牌堆洗入牌堆"),
            Fact::Option { chooser, menu, option, .. } | Fact::DisclosedOption { chooser, menu, option } => {
                let menu = program.menus.get(menu as usize).filter(|menu| menu.labelled)?;
                self.choice(chooser, menu.labels.get(usize::from(option))?)
            }
            Fact::Recast { seat, card, skill } => {
                let (who, card, via) = (self.seat(seat), self.card(card), self.via(Some(skill)));
                say!(self, "{who} takes {card} to recast{via}", "{who}{via}将要重铸{card}")
            }
            Fact::ConversionFailed => say!(self, "no card comes of it", "未能使用或打出"),
            Fact::Values { chooser, kind, values, .. } | Fact::Disclosed { chooser, kind, values } => self
                .choice(chooser, &self.lang.join(self.game.heap.iter(values).map(|word| self.value(kind.one(), word)))),
            Fact::Over(outcome) => match (outcome.side.map(|side| self.symbol(side)), outcome.winners) {
                (Some(side), winners) => {
                    let winners = self.seats(winners.in_order_from(Seat(0)));
                    say!(self, "the game is won by {side}: {winners}", "游戏结束，{side}获胜：{winners}")
                }
                (None, _) => say!(self, "the game is drawn", "游戏结束，平局"),
            },
            Fact::Tagged { tag, .. } => {
                let tag = self.symbol(tag);
                say!(self, "tagged {tag}: {cards}", "{cards}被标记为“{tag}”")
            }
            Fact::Repeated(event) => {
                let card = self.name_of(self.get(event, using::CARD));
                say!(self, "{card} resolves again", "{card}额外结算一次")
            }
            Fact::Abandoned => say!(self, "everything that was being resolved is abandoned", "终止一切结算"),
            other => return self.state(other),
        })
    }

    fn choice(&self, chooser: Seat, what: &str) -> String {
        let who = self.seat(chooser);
        say!(self, "{who} chooses {what}", "{who}选择{what}")
    }

    pub(super) fn aside(&self, remark: &str) -> String {
        say!(self, " ({remark})", "（{remark}）")
    }

    pub(super) fn via(&self, skill: Option<SkillId>) -> String {
        skill.map(|skill| self.skill(skill)).map(|skill| say!(self, " ({skill})", "通过“{skill}”")).unwrap_or_default()
    }

    pub(super) fn on(&self, targets: List<Seat>) -> String {
        let targets = self.seats(self.game.heap.iter(targets));
        if targets.is_empty() { targets } else { say!(self, " on {targets}", "对{targets}") }
    }

    fn hp_change(&self, seat: Seat, change: i32) -> String {
        if change < 0 && self.game.board.players[seat].hidden.is_some() {
            return say!(self, "(hidden)", "（隐匿）");
        }
        let before = self.game.board.players[seat].hp;
        let after = before.saturating_add(change);
        say!(self, "({before} -> {after})", "（{before} -> {after}）")
    }

    pub(super) fn card_and_target(&self, targeting: Event) -> (&str, &str) {
        (self.name_of(self.get(targeting, aim::CARD)), self.seat(self.get(targeting, aim::TARGET)))
    }

    fn turn(&self, event: Event) -> String {
        match (self.seat(self.get(event, turn::PLAYER)), self.get(event, turn::EXTRA)) {
            (who, false) => say!(self, "== {who}'s turn ==", "== {who}的回合 =="),
            (who, true) => say!(self, "== {who}'s extra turn ==", "== {who}的额外回合 =="),
        }
    }

    pub(super) fn phase(&self, event: Event) -> String {
        let phase = self.get(event, phase::PHASE).shown(self.lang);
        if self.get(event, phase::EXTRA) { say!(self, "extra {phase}", "额外的{phase}") } else { phase }
    }

    pub(super) fn using(&self, event: Event) -> String {
        let (user, targets) = (self.get(event, using::USER), self.get(event, using::TARGETS));
        let (who, card) = (self.seat(user), self.card(self.get(event, using::CARD)));
        if self.get(event, using::FROM_JUDGEMENT) {
            let on = if self.game.heap.iter(targets).all(|target| target == user) {
                String::new()
            } else {
                self.on(targets)
            };
            return say!(self, "{card} resolves for {who}{on}", "{who}{on}结算{card}");
        }
        let pool = self.game.kind_of(self.get(event, using::CARD)).targets.map(|targets| targets.pool);
        let obvious = pool == Some(TargetPool::User) && self.game.heap.iter(targets).eq([user]);
        let on = if obvious { String::new() } else { self.on(targets) };
        let named =
            self.seats(self.game.heap.iter(self.get(event, using::AIMS)).filter_map(|aim| self.get(aim, aim::NAMED)));
        let naming = if named.is_empty() { named } else { say!(self, ", naming {named}", "，指定{named}") };
        let via = self.via(self.get(event, using::SKILL));
        say!(self, "{who} uses {card}{on}{naming}{via}", "{who}{via}{on}使用{card}{naming}")
    }

    fn invocation(&self, event: Event, targets: List<Seat>) -> Option<(String, Shape)> {
        let program = self.game.program;
        let clause = &program.clauses[self.get(event, invocation::CLAUSE)];
        let (actor, owner) = (self.get(event, invocation::PLAYER), self.get(event, invocation::OWNER));
        let (who, skill, on) = (self.seat(actor), self.skill(clause.skill), self.on(targets));
        // A trigger that fires for each of several targets says which.
        let aimed = self.get(event, invocation::CAUSE).filter(|&cause| {
            self.game.heap.record(cause) == Record::Targeting
                && self.get(self.get(cause, aim::USE), using::AIMS).len > 1
        });
        let aimed = aimed.map(|cause| self.get(cause, aim::TARGET)).filter(|&target| on.is_empty() && target != actor);
        let on = aimed.map(|target| self.seat(target)).map_or(on, |target| say!(self, " on {target}", "对{target}"));
        let borrowed = clause.borrowed.map(|borrowed| self.aside(self.skill(borrowed))).unwrap_or_default();
        let skill = format!("{skill}{borrowed}");
        let whose = owner.filter(|&owner| owner != actor).map(|owner| self.seat(owner));
        let whose = whose.map(|owner| say!(self, "{owner}'s ", "{owner}的")).unwrap_or_default();
        Some(match clause.kind {
            ClauseKind::Trigger { optional: false } if program.skills[clause.skill].origin == SkillOrigin::Mode => {
                return None;
            }
            ClauseKind::Trigger { optional: false } => {
                let who = self.seat(owner.unwrap_or(actor));
                (say!(self, "{who}'s {skill} applies{on}", "{who}的“{skill}”{on}生效"), Shape::Heading(event))
            }
            // The use or play will name the skill, so this is only for what the conversion does first.
            ClauseKind::Conversion(_) => {
                let name = self.name(self.get(event, invocation::NAME));
                let on = self.on(self
                    .get(event, invocation::CAUSE)
                    .map_or(List::EMPTY, |asking| self.get(asking, request::TARGETS)));
                let line = say!(
                    self,
                    "{who} invokes {whose}{skill} for {name}{on}",
                    "{who}发动{whose}“{skill}”，声明{on}{name}"
                );
                (line, Shape::QuietHeading(event))
            }
            _ => {
                (say!(self, "{who} invokes {whose}{skill}{on}", "{who}{on}发动{whose}“{skill}”"), Shape::Heading(event))
            }
        })
    }

    pub(super) fn custom(&self, event: Event) -> Option<String> {
        let declared = self.game.program.events.get(self.get(event, custom::INDEX) as usize)?;
        // The prelude's events are only hooks inside its own procedures.
        if self.game.program.functions[declared.body].pack == PackId(0) {
            return None;
        }
        let fields =
            declared.fields.iter().zip(1..).map(|(&ty, index)| self.value(ty, self.game.heap.raw(event, index)));
        let fields = self.lang.join(fields);
        Some(if fields.is_empty() {
            declared.name.clone()
        } else {
            format!("{}{}", declared.name, self.aside(&fields))
        })
    }

    fn damage(&self, event: Event) -> String {
        let (target, amount) = (self.get(event, damage::TARGET), self.get(event, damage::AMOUNT));
        let (who, change) = (self.seat(target), self.hp_change(target, self.get(event, damage::ABSORBED) - amount));
        let nature = Some(self.get(event, damage::NATURE)).filter(|&nature| nature != SymbolId(0));
        let nature =
            nature.map(|nature| self.symbol(nature)).map(|name| say!(self, "{name} ", "{name}")).unwrap_or_default();
        match self.get(event, damage::SOURCE).map(|source| self.seat(source)) {
            Some(source) => say!(
                self,
                "{who} takes {amount} {nature}damage from {source} {change}",
                "{who}受到{source}造成的{amount}点{nature}伤害{change}"
            ),
            None => say!(
                self,
                "{who} takes {amount} {nature}damage {change}",
                "{who}受到{amount}点无来源的{nature}伤害{change}"
            ),
        }
    }

    fn death(&self, event: Event) -> String {
        let seat = self.get(event, death::PLAYER);
        let role = self.game.board.players[seat].role.map(|role| self.aside(self.symbol(role))).unwrap_or_default();
        match (self.seat(seat), self.get(event, death::KILLER).map(|killer| self.seat(killer))) {
            (who, Some(killer)) => say!(self, "{who}{role} is killed by {killer}", "{who}{role}被{killer}杀死"),
            (who, None) => say!(self, "{who}{role} dies", "{who}{role}死亡"),
        }
    }

    fn prevented(&self, event: Event) -> String {
        match self.game.heap.record(event) {
            Record::Damage => {
                let who = self.seat(self.get(event, damage::TARGET));
                say!(self, "the damage to {who} is prevented", "防止{who}受到的伤害")
            }
            Record::Targeting => {
                let (card, who) = self.card_and_target(event);
                say!(self, "{who} is no longer a target of {card}", "{who}不再是{card}的目标")
            }
            record => {
                let (en, zh) = Base::Event(record).names();
                let what = self.event(event).filter(|_| matches!(record, Record::Custom | Record::Status));
                let what = what.unwrap_or_else(|| self.lang.pick(format!("the {}", en.replace('_', " ")), zh.into()));
                say!(self, "{what} is prevented", "防止{what}")
            }
        }
    }
}
