//! Noun phrases for characters.

use sgs_diagnostic::{Text, text};
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::Base;

use super::{Writer, Written, joined, plain, word};
use crate::rule_tree::Term;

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

pub(super) fn plural(kind: Text) -> Text {
    Text {
        en: kind.en.replacen("character", "characters", 1).replace("who has", "who have").replace("who is", "who are"),
        ..kind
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
        if !is_new && !who.is("var") && !who.parts.first().is_some_and(|list| list.is("var")) {
            let others: Vec<&Term> = self.named.iter().filter(|named| named.ty.base == Base::Player).collect();
            let picks: Vec<&&Term> = others.iter().filter(|named| named.is("pick") && !named.ty.list).collect();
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
            ("lord", _) => plain("the lord", "主公"),
            ("if", [test, target, user])
                if test.parts.first() == Some(user)
                    && target.is(".target")
                    && user.is(".user")
                    && test.is("==")
                    && test.parts[1].is("self")
                    && user.parts == target.parts =>
            {
                plain("the other party", "对方")
            }
            ("var", _) if let Some(answer) = self.answer_of(who) => text!("each who chose {answer}", "{answer}者"),
            (".killer", _) if of_event && self.timing == "at death" => plain("the killer", "杀死你的角色"),
            (".target", _) if of_event && self.is_about_damage() => plain("the damaged character", "受伤角色"),
            (".target", _) if of_event => plain("the target", "目标角色"),
            ("@target", _) => plain("the target", "目标角色"),
            (".player" | ".from", _) if of_event => plain("that character", "该角色"),
            ("@named", _) => plain("the named character", "你指定的角色"),
            ("current_player", _) => plain("the current player", "当前回合角色"),
            ("each", [list]) if list.is("pick") || list.is("var") => self.person(list)?,
            ("each", [list]) => {
                let group = self.group(list)?;
                text!("each {group}", "每名{group}"; group)
            }
            ("pick", [_, pool, low, high]) => {
                // A second character of the same kind is just another.
                let (source, mut tests) = pool.unfiltered();
                let earlier: Vec<&Term> = self.named.iter().filter(|named| named.ty.base == Base::Player).collect();
                let sets_apart = |test: &mut Term| match test.view() {
                    ("!=", [_, first]) => earlier == [first] && first.is("pick"),
                    ("can_use", [first, ..]) => earlier == [first] && first.is("pick"),
                    _ => false,
                };
                if high.int() == Some(1)
                    && low == high
                    && tests.extract_if(.., sets_apart).count() > 0
                    && (source.is("players") || source.is("others") && source.parts[0].is("self"))
                {
                    let kind = self.kind_of_person(&tests, &|part| part.is("item"), source.is("others"))?;
                    return Ok(text!("a second {kind}", "另一名{kind}"; kind));
                }
                let (count, group) = (self.range(low, high)?, self.group(pool)?);
                let group = if high.int() == Some(1) { group } else { plural(group) };
                text!("{count} {group}", "{count}名{group}"; count, group)
            }
            _ => return Err(who.span),
        })
    }

    /// What the characters in this list chose to do.
    pub(super) fn answer_of(&self, list: &Term) -> Option<&str> {
        self.polls.iter().find(|(those, _)| those == list)?.1.name()
    }

    pub(super) fn range(&mut self, low: &Term, high: &Term) -> Written {
        match (low.int(), high.int()) {
            _ if low == high => self.article(low),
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
            (".targets", _) if tests.is_empty() => Ok(plain("target character", "目标角色")),
            ("extremes", [among, keys, least]) if tests.is_empty() && keys.is("map") => {
                let (key, is_least) = (&keys.parts[1], least.name() == Some("true"));
                // Whoever is nearest to someone is not that character.
                if let (("others", [from]), ("distance", [same, _]), true) = (among.view(), key.view(), is_least)
                    && from == same
                {
                    return self
                        .person(from)
                        .map(|from| text!("character nearest to {from}", "与{from}距离最近的角色"; from));
                }
                let (among, key) = (self.group(among)?, self.attribute(key)?);
                let end = match (is_least, key.zh.ends_with('数')) {
                    (true, is_count) => plain("lowest", if is_count { "最少" } else { "最小" }),
                    (false, is_count) => plain("highest", if is_count { "最多" } else { "最大" }),
                };
                Ok(match among.zh.rsplit_once('的') {
                    Some((kind, noun)) => Text {
                        en: format!("{} and, of those, the {} {}", among.en, end.en, key.en),
                        zh: format!("{kind}且{}{}的{noun}", key.zh, end.zh),
                    },
                    None => text!("{among} with the {end} {key}", "{key}{end}的{among}"; among, key, end),
                })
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
                (("wounded", [it]), false) if is_it(it) => after.push(plain("who is unwounded", "未受伤")),
                (("contains", [targets, it]), false) if is_it(it) && targets.is(".targets") => {
                    after.push(plain("who is not yet a target", "不为此牌目标"))
                }
                (("any", [skills, tagged]), true)
                    if skills.is("skills") && is_it(&skills.parts[0]) && tagged.is("is") =>
                {
                    after
                        .push(self.names(&tagged.parts[1]).map(|tag| text!("who has a {tag} skill", "拥有{tag}"; tag))?)
                }
                (("was_picked", [it, period, ..]), false) if is_it(it) => {
                    after.push(Self::period(period).map(
                        |period| text!("not yet chosen for this skill {period}", "{period}未以此法选择过"; period),
                    )?)
                }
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
                    after.push(
                        self.holding(core, holds).map(|holding| text!("who has {holding}", "{holding}"; holding))?,
                    );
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
}
