//! An event and its fields: what they are called, what testing one says, and what changing one does.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::{Writer, Written, plain};
use crate::rule_tree::Term;

/// A field, the events in which it has these words, and the words. The first row that fits is taken.
const NOUNS: &[(&str, &str, &str, &str)] = &[
    (".source", "damage", "the damage's source", "伤害来源"),
    (".source", "", "its source", "来源"),
    (".target", "damage", "the damaged character", "受伤角色"),
    (".target", "", "the target", "目标角色"),
    (".targets", "", "its targets", "此牌的目标角色"),
    (".user", "play", "the one who played it", "打出此牌的角色"),
    (".user", "", "its user", "使用者"),
    (".named", "", "the named character", "被指定的角色"),
    (".killer", "", "the killer", "杀死其的角色"),
    (".player", "turn turn_phase drawing", "the current player", "当前回合角色"),
    (".player", "near_death", "the dying character", "濒死角色"),
    (".player", "death", "the dead character", "死亡的角色"),
    (".player", "judgement", "the one who judges", "判定的角色"),
    (".player", "recovery", "the one who recovers", "回复体力的角色"),
    (".player", "hp_loss", "the one who loses HP", "失去体力的角色"),
    (".player", "request", "the one who needs it", "需要此牌的角色"),
    (".player", "contest", "the one who compares", "发起拼点的角色"),
    (".player", "invocation", "the one who invoked it", "发动技能的角色"),
    (".player", "", "that character", "该角色"),
    (".owner", "", "the skill's owner", "该技能的拥有者"),
    (".rival", "", "the other party", "拼点的对方"),
    (".winner", "", "the winner", "拼点赢的角色"),
    (".from", "", "the one who lost them", "失去牌的角色"),
    (".to", "", "the one who gains them", "获得牌的角色"),
    (".mover", "", "the one who moved them", "移动这些牌的角色"),
    (".card", "judgement", "the judgement card", "判定牌"),
    (".card", "contest", "the compared card", "拼点牌"),
    (".card", "damage", "the card that dealt it", "造成此伤害的牌"),
    (".card", "", "the card used", "被使用的牌"),
    (".rival_card", "", "the other party's compared card", "对方的拼点牌"),
    (".cards", "showing", "the cards shown", "被展示的牌"),
    (".cards", "", "the cards moved", "此次移动的牌"),
    (".from_hand", "", "the hand cards lost", "此次失去的手牌"),
    (".from_equipment", "", "the equipped cards lost", "此次失去的装备区里的牌"),
    (".wanted", "", "the card needed", "所需的牌"),
    (".amount", "damage", "the amount of damage", "伤害值"),
    (".amount", "recovery", "the amount recovered", "回复值"),
    (".amount", "hp_loss", "the HP lost", "此次失去的体力值"),
    (".amount", "drawing", "the number of cards to draw", "摸牌数"),
    (".distance", "", "the distance from its source to its target", "伤害来源与受伤角色的距离"),
    (".absorbed", "", "the armour lost to it", "护甲抵挡的伤害值"),
    (".change", "", "the change", "变化量"),
    (".old_hp", "", "the HP before it", "变化前的体力值"),
    (".old_count", "", "the number before it", "变化前的数量"),
    (".old_kingdom", "", "the kingdom before it", "变化前的势力"),
    (".number", "", "the number of the round", "游戏轮数"),
    (".rank", "", "the rank of the compared card", "拼点牌的点数"),
    (".rival_rank", "", "the rank of the other party's card", "对方拼点牌的点数"),
    (".bonus", "", "its extra damage", "此牌的额外伤害"),
    (".repeats", "", "the extra times that it resolves", "此牌额外结算的次数"),
    (".responses", "", "the number of cards that answer it", "响应此牌所需的牌数"),
    (".nature", "", "the damage's nature", "此伤害的属性"),
    (".phase", "", "that phase", "该阶段"),
    (".skill", "invocation skill_change holding_change", "that skill", "该技能"),
    (".skill", "", "the skill that caused it", "导致此事的技能"),
    (".slot", "", "that slot", "该装备栏"),
    (".kingdom", "", "the new kingdom", "变化后的势力"),
    (".mark", "", "that mark", "该标记"),
    (".pile", "", "those cards", "这些牌"),
    (".origin", "", "the zone that they left", "这些牌原来的区域"),
    (".destination", "", "the zone that they enter", "这些牌进入的区域"),
    (".reason", "", "the reason that they move", "移动的原因"),
    (".against", "", "the card that it answers", "被响应的牌"),
    (".cause", "", "the damage that caused it", "导致此事的伤害"),
];

/// A field that is true or false: the English with a place for `not`, and the Chinese for each answer.
const TESTS: &[(&str, &str, &str, &str)] = &[
    (".from_hand", "it is {not}from the hand", "此牌为手牌", "此牌不为手牌"),
    (".first", "that is {not}its first target", "该目标为第一个目标", "该目标不为第一个目标"),
    (".extra", "it is {not}an extra one", "此{period}为额外{period}", "此{period}不为额外{period}"),
    (".to_use", "it is {not}to be used", "需要的是使用此牌", "需要的是打出此牌"),
    (".at_will", "it is {not}used at will", "此牌是主动使用的", "此牌不是主动使用的"),
    (".counted", "it is {not}counted", "此牌计入次数", "此牌不计入次数"),
    (".cancellable", "it is {not}cancellable", "此牌能被抵消", "此牌不能被抵消"),
    (".answerable", "it is {not}answerable", "此牌能被响应", "此牌不能被响应"),
    (".effective", "it is {not}effective", "此牌对该目标有效", "此牌对该目标无效"),
    (".cancelled", "it is {not}cancelled", "此牌已被抵消", "此牌未被抵消"),
    (".direct", "the damage is {not}dealt by a card to its target", "此伤害由牌直接造成", "此伤害不由牌直接造成"),
    (".from_chain", "the damage is {not}passed along a chain", "此伤害为传导伤害", "此伤害不为传导伤害"),
    (".emptied_hand", "the last hand card is {not}among them", "失去了最后的手牌", "未失去最后的手牌"),
];

/// The name that source has for the kind of an event.
pub(super) fn record_of(event: &Term) -> &'static str {
    if let Base::Event(record) = event.ty.base { record.name() } else { "" }
}

impl Writer {
    /// Whether it is the rule's own event or a part of it, which needs no introduction.
    pub(super) fn is_at_hand(&self, event: &Term) -> bool {
        match event.view() {
            (".use" | ".cause", [whole]) => self.is_at_hand(whole),
            ("event" | "result" | "each", _) => true,
            _ => false,
        }
    }

    /// The event itself.
    pub(super) fn occasion(&mut self, event: &Term) -> Written {
        Ok(match record_of(event) {
            "use" | "targeting" | "play" => self.this_card(),
            "damage" => plain("that damage", "此伤害"),
            "turn" => plain("that turn", "此回合"),
            "turn_phase" => plain("that phase", "此阶段"),
            "contest" => plain("that comparison", "此次拼点"),
            "judgement" => plain("that judgement", "此次判定"),
            "move" => plain("that move", "此次移动"),
            "recovery" => plain("that recovery", "此次回复"),
            "hp_loss" => plain("that loss of HP", "此次失去体力"),
            "drawing" => plain("that draw", "此次摸牌"),
            "near_death" => plain("that dying", "此次濒死"),
            "invocation" => plain("that invocation", "此次发动"),
            _ => plain("that event", "此事件"),
        })
    }

    pub(super) fn field(&mut self, field: &str, event: &Term, whole: &Term) -> Written {
        let record = record_of(event);
        match field {
            ".use" if record == "damage" => return Ok(plain("the card that dealt it", "造成此伤害的牌")),
            ".use" => return self.value(event),
            ".card" if !self.is_at_hand(event) && ["use", "play", "targeting"].contains(&record) => {
                return self.value(event);
            }
            ".killer" if self.is_own_event && event.is("event") => return Ok(plain("the killer", "杀死你的角色")),
            ".distance" if self.is_own_event && self.timing.ends_with("dealing") => {
                let target = Term::new(".target", vec![event.clone()], Base::Player.one(), whole.span);
                let who = self.person(&target)?;
                return Ok(Text {
                    en: format!("your distance to {} as the damage was taken", who.en),
                    zh: format!("{}受到此伤害时你与其的距离", who.zh),
                });
            }
            ".card" if record == "contest" && self.is_own_event && event.is("event") => {
                return Ok(plain("your compared card", "你的拼点牌"));
            }
            ".change" if self.timing == "after recovering" => return Ok(plain("the amount recovered", "回复值")),
            _ => {}
        }
        let row =
            NOUNS.iter().find(|row| row.0 == field && (row.1.is_empty() || crate::words::is_among(record, row.1)));
        let noun = row.map(|row| plain(row.2, row.3)).ok_or(whole.span)?;
        // A granted rule has an event of its own, whose field of that name this is not.
        let is_outer = event.is("event") && self.event.as_ref().is_some_and(|own| own != event && own.ty == event.ty);
        if is_outer && !["turn", "turn_phase"].contains(&record) {
            return Ok(text!("{noun} at first", "原{noun}"; noun));
        }
        let is_of_damage = event.is(".use") && record_of(&event.parts[0]) == "damage";
        if self.is_at_hand(event) && !is_of_damage || self.alias(event).is_some() && field == ".winner" {
            return Ok(noun);
        }
        let event = self.value(event)?;
        let noun = Text { en: noun.en.replacen("its ", "the ", 1), zh: noun.zh.trim_start_matches("此牌的").into() };
        Ok(text!("{noun} of {event}", "{event}的{noun}"; noun, event))
    }

    pub(super) fn field_test(&mut self, field: &Term, holds: bool) -> Written {
        let row = TESTS.iter().find(|row| field.is(row.0)).ok_or(field.span)?;
        let period = if record_of(&field.parts[0]) == "turn" { "回合" } else { "阶段" };
        let mut zh = if holds { row.2 } else { row.3 }.replace("{period}", period);
        if !self.is_at_hand(&field.parts[0]) {
            let event = self.value(&field.parts[0])?.zh;
            zh = zh.replace("此牌", &event).replace("此伤害", &event);
        }
        Ok(Text { en: row.1.replace("{not}", if holds { "" } else { "not " }), zh })
    }

    /// As a verb phrase.
    pub(super) fn change_field(&mut self, target: &Term, sign: &str, value: &Term) -> Written {
        let (record, is_false) = (record_of(&target.parts[0]), value.name() == Some("false"));
        let (en, zh) = match (target.view().0, record, sign) {
            (".amount", "drawing", "+") => ("draw {0} more cards", "多摸{0}张牌"),
            (".amount", "drawing", "-") => ("draw {0} fewer", "少摸{0}张牌"),
            (".amount", "drawing", _) => ("draw {0} cards instead", "改为摸{0}张牌"),
            (".amount", "damage", "+") => ("raise that damage by {0}", "令此伤害+{0}"),
            (".amount", "damage", "-") => ("lower that damage by {0}", "令此伤害-{0}"),
            (".amount", "damage", _) => ("change that damage to {0}", "令此伤害改为{0}点"),
            (".bonus", "targeting", "+") => ("raise its damage to that target by {0}", "令此牌对该目标的伤害+{0}"),
            (".bonus", "targeting", "-") => ("lower its damage to that target by {0}", "令此牌对该目标的伤害-{0}"),
            (".bonus", _, "+") => ("raise its damage by {0}", "令此牌的伤害+{0}"),
            (".bonus", _, "-") => ("lower its damage by {0}", "令此牌的伤害-{0}"),
            (".repeats", _, "+") => ("make that card resolve {0} more times", "令此牌额外结算{0}次"),
            (".responses", _, "=") => {
                ("make the target need {0} cards for each answer", "令此牌的目标每次需依次使用或打出{0}张牌才能响应")
            }
            (".user_responses", _, "=") => {
                ("make its user need {0} cards for each answer", "令此牌的使用者每次需依次打出{0}张牌才能响应")
            }
            (".cancelled", ..) if is_false => ("make that card take effect anyway", "令此牌依然生效"),
            (".cancelled", ..) if value.constant || value.contains(&|part| part.is(".responses")) => {
                ("cancel that card", "抵消此牌")
            }
            (".answerable" | ".effective", "targeting", _) if is_false => {
                let who = Term::new(".target", target.parts.to_vec(), Base::Player.one(), target.span);
                let who =
                    if self.is_own_event && self.timing.ends_with("ed") { Term::player("self", who.span) } else { who };
                return match target.is(".effective") {
                    true => self.say("make that card have no effect on {0}", "令此牌对{0}无效", &[&who]),
                    false => self.say("stop {0} from answering that card", "令{0}不能响应此牌", &[&who]),
                };
            }
            (".answerable", ..) if is_false => ("make that card unanswerable", "令此牌不能被响应"),
            (".cancellable", ..) if is_false => ("make that card uncancellable", "令此牌不能被抵消"),
            (".counted", ..) if is_false => ("make that card not count toward its limit", "令此牌不计入次数"),
            (".reversed", ..) if value.name() == Some("true") => ("reverse the order of its targets", "令此牌逆序结算"),
            (".source", ..) if value.is("self") => ("become its source", "成为此伤害的来源"),
            (".nature", ..) => ("change that damage to {0} damage", "令此伤害改为{0}伤害"),
            (".phase", ..) => ("change it to a {0}", "将此阶段改为{0}"),
            (".cards", _, "=")
                if let ("where", [all, kept]) = value.view()
                    && all == target =>
            {
                return self.say(
                    "keep {0} from moving",
                    "防止{0}移动",
                    &[&value.with_parts(vec![all.clone(), kept.negated()])],
                );
            }
            (".cards", _, "-") => ("keep {0} from moving", "防止{0}移动"),
            (".card", ..) if value.is("rename") && value.parts[0] == *target => {
                return self.say("change that card to a {0}", "将此牌改为{0}", &[&value.parts[1]]);
            }
            (".card", ..) if value.parts.first() == Some(target) => {
                return self.value(value).map(|card| text!("count {card}", "令{card}"; card));
            }
            _ if value.ty.base == Base::Bool => {
                let outcome = self.field_test(target, !is_false)?;
                let change = text!("have it that {outcome}", "令{outcome}"; outcome);
                return Some(change).filter(|_| value.constant).ok_or(value.span);
            }
            _ => {
                let what = self.general_value(target)?;
                return self.change_of(&what, sign, value);
            }
        };
        self.say(en, zh, &[value])
    }

    /// 令回复值+1, 将…改为….
    pub(super) fn change_of(&mut self, what: &Text, sign: &str, value: &Term) -> Written {
        let is_number = value.ty.base == Base::Int && !value.ty.list;
        let by = if is_number { self.number(value).map(|number| plain(&number, &number))? } else { self.value(value)? };
        Ok(match (sign, is_number) {
            ("+", true) => text!("raise {what} by {by}", "令{what}+{by}"; what, by),
            ("-", true) => text!("lower {what} by {by}", "令{what}-{by}"; what, by),
            ("+", false) => text!("add {by} to {what}", "将{by}加入{what}"; what, by),
            ("-", false) => text!("take {by} out of {what}", "将{by}移出{what}"; what, by),
            _ => text!("change {what} to {by}", "将{what}改为{by}"; what, by),
        })
    }
}
