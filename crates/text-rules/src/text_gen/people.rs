//! Noun phrases for characters.

use sgs_diagnostic::{Text, text};
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::Base;

use super::english::plural;
use super::merging::listed;
use super::relatives::Filtered;
use super::{Writer, Written, joined, plain, word};
use crate::rule_tree::Term;
use crate::words::numeral;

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
    /// One character or several. In English, as an object.
    pub(super) fn person(&mut self, who: &Term) -> Written {
        if who.is("self") {
            return Ok(plain("you", "你"));
        }
        if let Some(alias) = self.alias(who) {
            return Ok(alias);
        }
        if let Some((_, same)) = self.same.iter().find(|(field, _)| field == who).cloned() {
            return self.person(&same);
        }
        if let Some(pronoun) = self.pronoun(who) {
            return pronoun;
        }
        let phrase = self.describe_person(who)?;
        // One that depends on a filter's item is nobody in particular.
        if who.is("pick")
            || who.is("each")
            || who.is("result")
            || !who.ty.list && self.aliases.is_empty() && (who.head.starts_with(['.', '@']) || who.is("actor"))
        {
            self.introduces(who);
        }
        Ok(phrase)
    }

    /// For someone whom the text has named already.
    fn pronoun(&self, who: &Term) -> Option<Written> {
        if !self.named.contains(who) || who.is("each") && who.parts[0].is("var") {
            return None;
        }
        let people =
            |list: bool| self.named.iter().filter(move |one| one.ty.base == Base::Player && one.ty.list == list);
        let others: Vec<&Term> = people(who.ty.list).collect();
        let picks: Vec<&Term> = others.iter().copied().filter(|named| named.is("pick")).collect();
        let is_latest = others.last() == Some(&who) && (others.len() == 1 || !who.head.starts_with('.'));
        Some(Ok(match picks.iter().position(|pick| *pick == who) {
            _ if who.ty.list && is_latest => plain("those characters", "这些角色"),
            Some(place) if picks.len() == 2 => {
                [plain("the former", "前者"), plain("the latter", "后者")][place].clone()
            }
            Some(place) if picks.len() > 2 => {
                let (number, ordinal) = (place + 1, numeral(place as i32 + 1).replace('两', "二"));
                text!("the character of choice {number}", "第{ordinal}次选择的角色")
            }
            Some(_) if !who.parts[0].is("self") && others.len() > 1 => plain("the chosen character", "被选择的角色"),
            _ if is_latest => plain("them", "其"),
            Some(_) => plain("the chosen character", "你选择的角色"),
            None if who.is("each") => plain("the character in question", "当前执行的角色"),
            None if who.is("result") => plain("the character so found", "以此法确定的角色"),
            None => return None,
        }))
    }

    fn describe_person(&mut self, who: &Term) -> Written {
        Ok(match who.view() {
            ("if", [test, target, user])
                if matches!(test.view(), ("==", [same, me]) if same == user && me.is("self"))
                    && target.is(".target")
                    && user.is(".user")
                    && user.parts == target.parts =>
            {
                plain("the other party", "对方")
            }
            ("var", _) if let Some(answer) = self.answer_of(who) => text!("each who chose {answer}", "{answer}者"),
            ("actor", _) => plain("the one who invokes it", "发动者"),
            ("@target", _) => plain("the target", "目标角色"),
            ("@user", _) => plain("its user", "使用者"),
            ("@named", _) => plain("the named character", "你指定的角色"),
            ("@player" | "@holder" | "@from" | "@to", _) => plain("that character", "该角色"),
            ("each", [list]) if list.is("pick") || self.answer_of(list).is_some() => self.person(list)?,
            ("each", [list]) if list.is("list") || list.is("concat") || list.is("without") => {
                self.person(list).map(|all| text!("each of {all}", "{all}各"; all))?
            }
            ("each", [list]) => {
                let group = self.group(list)?;
                let zh = group
                    .zh
                    .rsplit_once("之中的")
                    .map_or(format!("每名{}", group.zh), |(all, kind)| format!("{all}之中每名{kind}"));
                Text { en: format!("each {}", group.en), zh }
            }
            ("pick", [_, pool, low, high]) => self.chosen_people(pool, low, high)?,
            ("result", [call]) if call.is("random") || call.is("random_one") => {
                let count = call.parts.get(1).map_or(Ok(plain("a", "一")), |count| self.article(count))?;
                let group = self.group(&call.parts[0])?;
                text!("{count} random {group}", "随机{count}名{group}"; count, group)
            }
            ("result", [call]) if call.is("joint_contest") => plain("the winner", "拼点赢的角色"),
            ("list" | "concat", parts @ [_, ..]) => {
                listed(parts.iter().map(|part| self.person(part)).collect::<Written<_>>()?, " and ", "和")
            }
            ("sole", [list]) => self.group(list).map(|group| text!("the only {group}", "唯一{group}"; group))?,
            ("where" | "extremes" | "others" | "players", _) => {
                self.group(who).map(plural).map(|group| text!("all {group}", "所有{group}"; group))?
            }
            _ => self.general_value(who)?,
        })
    }

    fn chosen_people(&mut self, pool: &Term, low: &Term, high: &Term) -> Written {
        // A second character of the same kind is just another.
        let Filtered { source, item, mut tests } = Filtered::of(pool);
        let earlier: Vec<&Term> = self.named.iter().filter(|named| named.ty.base == Base::Player).collect();
        let sets_apart = |test: &mut Term| match test.view() {
            ("!=", [_, first]) | ("can_use", [first, ..]) => earlier == [first] && first.is("pick"),
            _ => false,
        };
        let is_anyone = source.is("players") || source.is("others") && source.parts[0].is("self");
        if is_anyone && high.int() == Some(1) && low == high && tests.extract_if(.., sets_apart).count() > 0 {
            let kind = self.kind_of_person(&tests, &item, source.is("others"))?;
            return Ok(text!("a second {kind}", "另一名{kind}"; kind));
        }
        let (count, group) = (self.range(low, high)?, self.group(pool)?);
        let group = if high.int() == Some(1) { group } else { plural(group) };
        Ok(match group.zh.strip_prefix("这些角色中的") {
            Some(kind) => Text { en: format!("{} {}", count.en, group.en), zh: format!("其中{}名{kind}", count.zh) },
            None => text!("{count} {group}", "{count}名{group}"; count, group),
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
            (_, Some(UNLIMITED)) => self.count(low).map(|low| text!("at least {low}", "至少{low}"; low)),
            (Some(0 | 1), _) => self.count(high).map(|high| text!("up to {high}", "至多{high}"; high)),
            _ => {
                let (low, high) = (self.count(low)?, self.count(high)?);
                Ok(text!("{low} to {high}", "{low}至{high}"; low, high))
            }
        }
    }

    /// The kind of character that a list holds, in the singular.
    pub(super) fn group(&mut self, list: &Term) -> Written {
        let Filtered { source, item, mut tests } = Filtered::of(list);
        match source.view() {
            ("players", _) => return self.kind_of_person(&tests, &item, false),
            ("others", [who]) => {
                tests.insert(0, Term::test("!=", vec![item.clone(), who.clone()], source.span));
                return self.kind_of_person(&tests, &item, false);
            }
            _ => {}
        }
        let kind = self.kind_of_person(&tests, &item, false)?;
        let whole = match source.view() {
            (".targets", [event]) if self.is_at_hand(event) => {
                return Ok(Text {
                    en: kind.en.replacen("character", "target character", 1),
                    zh: format!("{}目标角色", kind.zh.trim_end_matches("角色")),
                });
            }
            ("extremes", [among, keys, least]) if keys.is("map") => self.extreme(among, keys, least)?,
            _ => {
                let all = self.person(&source)?;
                let is_described = (all.zh.ends_with("的角色") || all.zh.ends_with("其他角色"))
                    && !source.is("list")
                    && !source.is("concat");
                let zh = if is_described {
                    all.zh
                } else {
                    format!("{}{}中的角色", all.zh, if source.is("list") || source.is("concat") { "之" } else { "" })
                };
                Text { en: format!("character among {}", all.en), zh }
            }
        };
        Ok(match whole.zh.strip_suffix("角色").filter(|_| !tests.is_empty()) {
            Some(narrowing) => {
                Text { en: format!("{} who <is> also a {}", kind.en, whole.en), zh: format!("{narrowing}{}", kind.zh) }
            }
            None => whole,
        })
    }

    /// 手牌数最少的其他角色.
    fn extreme(&mut self, among: &Term, keys: &Term, least: &Term) -> Written {
        let (key, is_least) = (&keys.parts[1], least.name() == Some("true"));
        // Whoever is nearest to someone is not that character.
        if let (("others", [from]), ("distance", [same, _]), true) = (among.view(), key.view(), is_least)
            && from == same
        {
            return self.person(from).map(|from| text!("character nearest to {from}", "与{from}距离最近的角色"; from));
        }
        let (among, key) = (self.group(among)?, self.superlative(keys, is_least)?);
        Ok(match among.zh.rsplit_once('的') {
            Some((kind, noun)) => Text {
                en: format!("{} and, of those, {}", among.en, key.en),
                zh: format!("{kind}的角色中{}的{noun}", key.zh),
            },
            None => text!("{among} with {key}", "{key}的{among}"; among, key),
        })
    }

    pub(super) fn kind_of_person(&mut self, tests: &[Term], it: &Term, mut other: bool) -> Written {
        let (mut before, mut rest) = (Vec::new(), Vec::new());
        let quality = |test: &Term| match test.view() {
            ("is", [who, quality]) if who == it && quality.constant => match quality.ty.base {
                Base::Kingdom => Some(Text { zh: format!("{}势力", quality.head), ..word(&quality.head) }),
                Base::Gender => Some(word(&quality.head)),
                _ => None,
            },
            _ => None,
        };
        for test in tests.iter().flat_map(|test| test.split("and")) {
            if matches!(test.view(), ("!=", [who, me]) if who == it && me.is("self")) {
                other = true;
            } else if let Some(qualities) = test.split("or").iter().map(quality).collect::<Option<Vec<_>>>() {
                let quality = listed(qualities, " or ", "或");
                before.push(text!("{quality} ", "{quality}"; quality));
            } else {
                rest.push(test);
            }
        }
        let together = self.among_picked(&mut rest, it)?;
        let (other, before) = (if other { plain("other ", "其他") } else { Text::default() }, joined(before, "", ""));
        let after = joined([together, self.relative(it, &rest)?], "", "");
        Ok(text!("{other}{before}character{after}", "{after}{other}{before}角色"; other, before, after))
    }
}
