//! Moments and reasons, in both languages.

mod checks;

use sgs_diagnostic::{Lang, Text, text};

use super::{Inquiry, Reason, Verdict};
use crate::game::{Game, Listener};
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Limit};
use crate::trace::Names;
use crate::value::{Event, Value, Word};
use crate::vocabulary::records::{aim, request};
use crate::vocabulary::{Base, Period, Phase, Query, Record, Type};

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub game: &'a Game<'a>,
    pub seats: &'a [String],
}

impl Inquiry {
    pub(super) fn words<'a>(&'a self, game: &'a Game<'a>) -> Words<'a> {
        Words { game, seats: &self.seat_names }
    }
}

impl<'a> Words<'a> {
    fn names(&self, lang: Lang) -> Names<'a> {
        Names { game: self.game, seats: self.seats, lang }
    }

    fn seat(&self, seat: Seat) -> &'a str {
        self.names(Lang::En).seat(seat)
    }

    fn value(&self, ty: Type, word: Word) -> Text {
        Text::build(|lang| self.names(lang).told(ty, word))
    }

    fn card_names(&self, names: impl IntoIterator<Item = NameId> + Clone) -> Text {
        Text::build(|lang| lang.join(names.clone().into_iter().map(|name| self.names(lang).name(name))))
    }

    /// Each with its owner.
    pub fn skills(&self, listeners: &[Listener]) -> Text {
        Text::build(|lang| {
            let mut skills: Vec<String> = Vec::new();
            for listener in listeners {
                let skill = self.names(lang).skill(self.game.program.clauses[listener.clause].skill);
                let owned =
                    listener.owner.map(|owner| format!("{}{}{skill}", self.seat(owner), lang.pick("'s ", "的")));
                skills.extend(Some(owned.unwrap_or(skill.into())).filter(|skill| !skills.contains(skill)));
            }
            lang.join(skills)
        })
    }

    /// What a clause listens for.
    pub fn hook(&self, clause: ClauseId) -> Text {
        let (program, clause) = (self.game.program, &self.game.program.clauses[clause]);
        let written = match (clause.hook, clause.key) {
            (Hook::Timing(timing), Some(key)) => {
                let declared = program.events.get(usize::from(key)).filter(|_| timing.info().record == Record::Custom);
                let word = declared.map_or(Phase::from_word(key.into()).spelling(), |event| &event.name);
                format!("{} {word}", timing.info().preposition)
            }
            (hook, _) => hook.describe(),
        };
        text!("{written}", "{written}")
    }

    pub fn timing(&self, clause: ClauseId, event: Event, actor: Option<Seat>) -> Text {
        let (hook, clause) = (self.hook(clause), &self.game.program.clauses[clause]);
        let Hook::Timing(timing) = clause.hook else { return hook };
        let subject = self.game.about(timing, event).subject;
        let about = subject.map(|seat| format!("({})", self.seat(seat))).unwrap_or_default();
        match actor.filter(|&actor| Some(actor) != subject).map(|actor| self.seat(actor)) {
            Some(actor) => text!("{hook}{about}, for {actor}", "{hook}{about}，轮到{actor}"; hook),
            None => text!("{hook}{about}", "{hook}{about}"; hook),
        }
    }

    pub fn request(&self, event: Event) -> Text {
        let heap = &self.game.heap;
        let player = self.seat(heap.get(event, request::PLAYER));
        let wanted = self.card_names(heap.items(heap.get(event, request::WANTED)));
        match (heap.get(event, request::AT_WILL), heap.get(event, request::TO_USE)) {
            (true, _) => text!("{player}'s play phase", "{player}的出牌阶段"),
            (_, true) => text!("{player} needs to use {wanted}", "{player}需要使用{wanted}"; wanted),
            (_, false) => text!("{player} needs to play {wanted}", "{player}需要打出{wanted}"; wanted),
        }
    }

    pub fn query(&self, query: Query, arguments: [Word; 3]) -> Text {
        Text::build(|lang| {
            let values =
                query.info().parameters().zip(arguments).map(|((_, ty), word)| self.names(lang).told(ty, word));
            format!("{}({})", query.info().word, values.collect::<Vec<_>>().join(", "))
        })
    }

    pub fn lending(&self, seat: Seat) -> Text {
        let seat = self.seat(seat);
        text!("{seat}'s skills", "{seat}拥有的技能")
    }

    pub fn reason(&self, clause: ClauseId, verdict: Verdict, message: Text) -> Reason {
        Reason { verdict, message, span: self.game.program.clauses[clause].span, causes: Vec::new() }
    }

    fn caused_by(&self, cause: Listener, reason: Reason) -> Reason {
        Reason { causes: vec![self.game.program.clauses[cause.clause].span], ..reason }
    }

    pub fn not_self(&self, listener: &Listener, subject: Option<Seat>) -> Reason {
        let [subject, owner] = [subject, listener.owner].map(|seat| self.value(Base::Player.maybe(), seat.word()));
        let message = text!("{subject} does not match `self`, which is {owner}", "{subject}不是技能的拥有者{owner}"; subject, owner);
        self.reason(listener.clause, Verdict::Pattern, message)
    }

    pub fn no_repeats(&self, clause: ClauseId, times: Word) -> Reason {
        self.reason(clause, Verdict::Condition, text!("its `per` comes to {times}", "它的重复次数是 {times}"))
    }

    pub fn offered(&self, clause: ClauseId, seat: Seat, is_answered: bool) -> Reason {
        let seat = self.seat(seat);
        if is_answered {
            self.reason(
                clause,
                Verdict::Declined,
                text!("offered to {seat}, and not taken", "{seat}可以发动，但没有发动"),
            )
        } else {
            self.reason(
                clause,
                Verdict::Offered,
                text!("on offer to {seat} when the test ended", "测试结束时，{seat}可以发动"),
            )
        }
    }

    pub fn unchanged(&self, clause: ClauseId) -> Reason {
        let message = text!(
            "nothing that it watches has changed since its last chance",
            "自上次可以发动以来，它留意的值都没有变化"
        );
        self.reason(clause, Verdict::Condition, message)
    }

    pub fn forestalled(&self, clause: ClauseId, is_prevented: bool) -> Reason {
        let message = if is_prevented {
            text!("the event was prevented before its turn came", "还没轮到它，事件就被防止了")
        } else {
            text!("the timing was over before its turn came", "还没轮到它，这个时机就结束了")
        };
        self.reason(clause, Verdict::Forestalled, message)
    }

    pub fn unanswerable(&self, clause: ClauseId, seat: Seat, targeting: Event) -> (Text, Reason) {
        let (seat, card) =
            (self.seat(seat), self.value(Base::Card.one(), self.game.heap.get(targeting, aim::CARD).word()));
        let message = text!("{seat} is not asked, as the card cannot be answered", "此牌不能被{seat}响应");
        (text!("answering {card}", "响应{card}"; card), self.reason(clause, Verdict::Prohibited, message))
    }

    pub fn suppressed(&self, clause: ClauseId, by: Option<Listener>) -> Reason {
        let Some(by) = by else {
            let message = text!("its card is being spent on this", "这张装备牌正要被用掉");
            return self.reason(clause, Verdict::Suppressed, message);
        };
        let skill = self.skills(&[by]);
        self.caused_by(
            by,
            self.reason(clause, Verdict::Suppressed, text!("suppressed by {skill}", "因{skill}而失效"; skill)),
        )
    }

    pub fn overridden(&self, clause: ClauseId, by: Listener) -> Reason {
        let skill = self.skills(&[by]);
        let message = text!("overridden by the `=` of {skill}", "被{skill}的 `=` 覆盖"; skill);
        self.caused_by(by, self.reason(clause, Verdict::Overridden, message))
    }

    pub fn applied(&self, clause: ClauseId, ty: Option<Type>, word: Word) -> Reason {
        let value = self.value(ty.unwrap_or(Base::Int.one()), word);
        let message = match self.game.program.clauses[clause].kind {
            ClauseKind::Add => text!("applied, {word:+}", "生效，{word:+}"),
            ClauseKind::Set => text!("applied, = {value}", "生效，改为 {value}"; value),
            ClauseKind::Has => text!("gives {value}", "视为拥有 {value}"; value),
            _ => text!("forbids it", "禁止生效"),
        };
        self.reason(clause, Verdict::Applied, message)
    }

    pub fn limit(&self, clause: ClauseId, limit: Limit, used: i32) -> Reason {
        let period = Text::build(|lang| limit.period.unwrap_or(Period::Game).shown(lang));
        let message =
            text!("its limit is used up: {used} this {period}", "次数已用完：本{period}已发动 {used} 次"; period);
        let (program, reason) = (self.game.program, self.reason(clause, Verdict::Limit, message));
        if limit.whole_skill {
            Reason { span: self.game.version_of(program.clauses[clause].skill).span, ..reason }
        } else {
            reason
        }
    }

    pub fn unwanted(&self, clause: ClauseId, made: &[NameId]) -> Reason {
        let names = self.card_names(made.iter().copied());
        let message = if made.is_empty() {
            text!("it has no name to convert to", "没有可以转化成的牌名")
        } else {
            text!("it makes {names}, which is not wanted here", "它转化出的是{names}，这里用不上"; names)
        };
        self.reason(clause, Verdict::Unwanted, message)
    }

    pub fn dead(&self, clause: ClauseId, seat: Seat) -> Reason {
        let seat = self.seat(seat);
        self.reason(clause, Verdict::Dead, text!("{seat} is dead", "{seat}已经死亡"))
    }

    pub fn not_lord(&self, clause: ClauseId, seat: Seat) -> Reason {
        let seat = self.seat(seat);
        let message = text!("it is a lord skill, and {seat} is not the lord", "这是主公技，而{seat}不是主公");
        self.reason(clause, Verdict::NotLord, message)
    }

    pub fn not_held(&self, clause: ClauseId, former: Option<Seat>, is_equipment: bool) -> Reason {
        let message = match (former.map(|seat| self.seat(seat)), is_equipment) {
            (Some(seat), true) => text!("{seat} no longer has it equipped", "{seat}已不再装备着它"),
            (Some(seat), false) => text!("{seat} no longer has the skill", "{seat}已不再拥有这个技能"),
            (None, true) => text!("nobody has it equipped", "没有角色装备着它"),
            (None, false) => text!("nobody has the skill", "没有角色拥有这个技能"),
        };
        self.reason(clause, Verdict::NotHeld, message)
    }

    pub fn never_came(&self, clause: ClauseId) -> Reason {
        let message = match self.game.program.clauses[clause].hook {
            Hook::Timing(_) => text!("this timing never came for it", "这个时机一直没有到来"),
            Hook::Query(_) | Hook::Has => text!("the rules never asked it", "规则一直没有用到它"),
            Hook::Action => text!("no play phase came for it", "一直没有轮到能发动它的出牌阶段"),
            Hook::Conversion => text!("no card that it could make was ever needed", "一直没有需要它所转化的牌"),
        };
        self.reason(clause, Verdict::NeverCame, message)
    }
}
