//! Noun phrases for characters and for their numbers.

use sgs_diagnostic::{Text, text};
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::Base;

use super::{Writer, Written, joined, plain, word};
use crate::behaviour::Term;
use crate::words::measure;

/// `them` as a subject.
pub(super) fn nominative(person: &Text) -> Text {
    Text { en: if person.en == "them" { "they".into() } else { person.en.clone() }, zh: person.zh.clone() }
}

pub(super) fn possessive(person: &Text) -> Text {
    match person.en.as_str() {
        "you" => plain("your", "你的"),
        "them" => plain("their", "其"),
        _ => text!("{person}'s", "{person}的"; person),
    }
}

impl Writer {
    /// In English, as an object.
    pub(super) fn person(&mut self, who: &Term) -> Written {
        if who.is("self") {
            return Ok(plain("you", "你"));
        }
        let is_new = !self.named.contains(who);
        let phrase = self.name_person(who, is_new)?;
        self.introduces(who);
        Ok(phrase)
    }

    fn name_person(&mut self, who: &Term, is_new: bool) -> Written {
        if !is_new {
            let others: Vec<&Term> = self.named.iter().filter(|named| named.ty.base == Base::Player).collect();
            let picks: Vec<&&Term> = others.iter().filter(|named| named.is("pick")).collect();
            match picks.iter().position(|pick| **pick == who) {
                Some(place) if picks.len() == 2 => {
                    return Ok([plain("the former", "前者"), plain("the latter", "后者")][place].clone());
                }
                _ if who.ty.list => return Ok(plain("those characters", "这些角色")),
                _ if others.last() == Some(&who) && (others.len() == 1 || !who.head.starts_with('.')) => {
                    return Ok(plain("them", "其"));
                }
                Some(_) if picks.len() == 1 => return Ok(plain("the chosen character", "你选择的角色")),
                _ if who.is("pick") || who.is("each") => return Err(who.span),
                _ => {}
            }
        }
        let of_event = who.parts.first().is_some_and(|event| event.is("event"));
        Ok(match who.view() {
            (".source", _) if of_event && self.timing.ends_with("recovering") => plain("its source", "来源"),
            (".source", _) => plain("the damage's source", "伤害来源"),
            (".user", _) if of_event => plain("its user", "使用者"),
            (".killer", _) if of_event && self.timing == "at death" => plain("the killer", "杀死你的角色"),
            (".target", _) if of_event && self.is_about_damage() => plain("the damaged character", "受伤角色"),
            (".target", _) if of_event => plain("the target", "目标角色"),
            ("@target", _) => plain("the target", "目标角色"),
            (".player" | ".from", _) if of_event => plain("that character", "该角色"),
            ("@named", _) => plain("the named character", "你指定的角色"),
            ("current_player", _) => plain("the current player", "当前回合角色"),
            ("each", [list]) if list.is("pick") => self.person(list)?,
            ("each", [list]) => {
                let group = self.group(list)?;
                text!("each {group}", "每名{group}"; group)
            }
            ("pick", [_, pool, low, high]) => {
                let (count, group) = (self.range(low, high)?, self.group(pool)?);
                let group = if high.int() == Some(1) {
                    group
                } else {
                    Text { en: group.en.replacen("character", "characters", 1), ..group }
                };
                text!("{count} {group}", "{count}名{group}"; count, group)
            }
            _ => return Err(who.span),
        })
    }

    pub(super) fn range(&mut self, low: &Term, high: &Term) -> Written {
        match (low.int(), high.int()) {
            _ if low == high => self.count(low),
            (Some(0), Some(UNLIMITED)) => Ok(plain("any number of", "任意")),
            (Some(_), Some(UNLIMITED)) => self.count(low).map(|low| text!("at least {low}", "至少{low}"; low)),
            (Some(0 | 1), _) => self.count(high).map(|high| text!("up to {high}", "至多{high}"; high)),
            _ => Err(low.span),
        }
    }

    /// The kind of character that a list holds, in the singular.
    pub(super) fn group(&mut self, list: &Term) -> Written {
        let (source, tests) = list.unfiltered();
        let is_item = |part: &Term| part.is("item");
        match source.view() {
            ("players", _) => self.kind_of_person(&tests, &is_item, false),
            ("others", [who]) if who.is("self") => self.kind_of_person(&tests, &is_item, true),
            ("others", [_]) if tests.is_empty() => Ok(plain("character besides them", "除其以外的角色")),
            ("extremes", [among, keys, least]) if tests.is_empty() && keys.is("map") => {
                let (among, key) = (self.group(among)?, self.attribute(&keys.parts[1])?);
                let end = if least.name() == Some("true") { plain("least", "最小") } else { plain("most", "最大") };
                Ok(text!("{among} with the {end} {key}", "{key}{end}的{among}"; among, key, end))
            }
            _ => Err(list.span),
        }
    }

    pub(super) fn kind_of_person(&mut self, tests: &[Term], is_it: &dyn Fn(&Term) -> bool, mut other: bool) -> Written {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for test in tests {
            let (holds, core) = test.signed();
            match (core.view(), holds) {
                (("!=", [it, me]), true) if is_it(it) && me.is("self") => other = true,
                (("!=", [it, who]), true) if is_it(it) => {
                    after.push(self.person(who).map(|who| text!("besides {who}", "除{who}以外"; who))?)
                }
                (("can_contest" | "can_use" | "can_target" | "can_place", _), true) => {}
                (("is", [it, quality]), true) if is_it(it) && quality.constant => {
                    let name = word(&quality.head);
                    before.push(if quality.ty.base == Base::Kingdom {
                        text!("{name} ", "{name}势力"; name)
                    } else {
                        text!("{name} ", "{name}"; name)
                    });
                }
                (("wounded", [it]), true) if is_it(it) => after.push(plain("who is wounded", "已受伤")),
                (("dying", [it]), false) if is_it(it) => after.push(plain("who is not dying", "不处于濒死状态")),
                (("reaches", [it, who]), true) if is_it(it) => {
                    after.push(
                        self.person(who)
                            .map(|who| text!("who has {who} in attack range", "攻击范围内含有{who}"; who))?,
                    );
                }
                (("reaches", [who, it]), true) if is_it(it) => {
                    let who = self.person(who)?;
                    after.push(Text {
                        en: format!("in {} attack range", possessive(&who).en),
                        zh: format!("{}攻击范围内", who.zh),
                    });
                }
                (("empty" | "wears", [held, ..]), _) if held.contains(is_it) => {
                    after.push(self.holding(core, holds).map(|holding| text!("with {holding}", "{holding}"; holding))?);
                }
                ((sign, [left, right]), true) if left.ty.base == Base::Int && left.contains(is_it) => {
                    let (what, bound) = (self.attribute(left)?, self.bound(sign, right, left)?);
                    after.push(text!("whose {what} is {bound}", "{what}{bound}"; what, bound));
                }
                _ => return Err(test.span),
            }
        }
        let (other, before) = (if other { plain("other ", "其他") } else { Text::default() }, joined(before, "", ""));
        let after = joined(after, " and ", "且");
        let after = if after.zh.is_empty() { after } else { text!(" {after}", "{after}的"; after) };
        Ok(text!("{other}{before}character{after}", "{after}{other}{before}角色"; other, before, after))
    }

    /// A number of a character's, without its owner.
    pub(super) fn attribute(&mut self, amount: &Term) -> Written {
        let en = match amount.view() {
            ("mark" | "pile", [_, name]) => {
                return Ok(Text { en: format!("“{}” count", name.head), zh: format!("“{}”数", name.head) });
            }
            ("count", [list]) if list.is("pile") => return self.attribute(list),
            ("count", [list]) if list.is("equipped") => return Ok(plain("number of equipped cards", "装备区里的牌数")),
            ("distance", [from, _]) => {
                return self.person(from).map(|from| text!("distance from {from}", "与{from}距离"; from));
            }
            ("difference", [a, b]) if a.head == b.head && b.parts.len() == 1 => {
                let (own, theirs) = (self.attribute(a)?, self.quantity(b)?);
                return Ok(text!("{own} differs from {theirs} by a number that", "{own}与{theirs}之差"; own, theirs));
            }
            ("hp", _) => "HP",
            ("max_hp", _) => "maximum HP",
            ("lost_hp", _) => "lost HP",
            ("attack_range", _) => "attack range",
            ("hand_limit", _) => "hand limit",
            ("armour", _) => "armour",
            ("count", _) => "hand size",
            _ => return Err(amount.span),
        };
        measure(amount).map(|(zh, _)| plain(en, zh)).ok_or(amount.span)
    }

    /// What an X stands for.
    pub(super) fn quantity(&mut self, amount: &Term) -> Written {
        Ok(match amount.view() {
            ("#", _) => plain(&amount.number.to_string(), &amount.number.to_string()),
            (head @ ("min" | "max"), [inner, bound] | [bound, inner]) if bound.is("#") => {
                let (inner, number) = (self.quantity(inner)?, bound.number);
                let limit = if head == "min" { plain("at most", "至多") } else { plain("at least", "至少") };
                text!("{inner}, and {limit} {number}", "{inner}且{limit}为{number}"; inner, limit)
            }
            ("difference", [a, b]) => {
                let (a, b) = (self.quantity(a)?, self.quantity(b)?);
                text!("the difference between {a} and {b}", "{a}与{b}之差"; a, b)
            }
            ("/", [inner, two]) if two.int() == Some(2) => self
                .quantity(inner)
                .map(|inner| text!("half of {inner}, rounded down", "{inner}的一半，向下取整"; inner))?,
            (".amount", _) if self.timing.ends_with("recovering") => plain("the amount recovered", "回复值"),
            (".amount", _) if self.is_about_damage() => plain("the amount of damage", "伤害值"),
            (".distance", _) => plain("the distance between the two", "你与受伤角色的距离"),
            ("count", [list]) if !["hand", "pile", "equipped"].contains(&list.view().0) => self.size(list)?,
            (head, [holder, ..]) if head != "distance" => {
                let holder = if head == "count" { &holder.parts[0] } else { holder };
                let (what, mut whose) = (self.attribute(amount)?, possessive(&self.person(holder)?));
                if what.zh.contains('的') {
                    whose.zh = whose.zh.trim_end_matches('的').into();
                }
                text!("{whose} {what}", "{whose}{what}"; whose, what)
            }
            _ => return Err(amount.span),
        })
    }

    fn size(&mut self, list: &Term) -> Written {
        let (source, tests) = list.unfiltered();
        Ok(match list.view() {
            ("players", _) => plain("the number of living characters", "存活角色数"),
            (".targets", _) => plain("its number of targets", "此牌的目标数"),
            (".from_hand", _) => plain("the number of hand cards lost", "你因此失去的手牌数"),
            ("distinct", [all]) if all.is("map") && all.parts[0].is("players") && all.parts[1].is("kingdom") => plain("the number of kingdoms in play", "全场势力数"),
            ("discarded_by", [who, period]) if who.is("self") => {
                Self::period(period).map(|period| text!("the number of hand cards that you discarded {period}", "你{period}弃置过的手牌数"; period))?
            }
            ("pick", _) if list.ty.base == Base::Player => plain("the number of characters chosen", "你选择的角色数"),
            ("pick", _) => plain("the number of cards chosen", "你选择的牌数"),
            _ if list.ty.base == Base::Player => {
                let group = self.group(list)?;
                Text { en: format!("the number of {}", group.en.replacen("character", "characters", 1)), zh: format!("{}数", group.zh) }
            }
            _ if source.is("result") || source.is("pick") => self.kind_of_card(&tests, false).map(|kind| text!("the number of {kind}s among them", "其中{kind}的数量"; kind))?,
            _ => return Err(list.span),
        })
    }
}
