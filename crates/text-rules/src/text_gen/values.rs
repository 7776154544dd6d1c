//! Noun phrases for a value of any type, and for those that are neither characters, cards nor numbers.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Record};

use super::history::is_history;
use super::merging::listed;
use super::relatives::{Filtered, item_of};
use super::{Writer, Written, plain, word};
use crate::rule_tree::Term;
use crate::words::this_period;

/// What a value of this type is called, and the measure word that counts it.
pub(super) fn noun_of(kind: Base) -> Option<(Text, &'static str)> {
    let (en, zh, unit) = match kind {
        Base::Player => ("character", "角色", "名"),
        Base::Card => ("card", "牌", "张"),
        Base::Int => ("number", "数字", "个"),
        Base::Suit => ("suit", "花色", "种"),
        Base::Colour => ("colour", "颜色", "种"),
        Base::Class => ("class", "类别", "种"),
        Base::Name => ("card name", "牌名", "个"),
        Base::Skill => ("skill", "技能", "个"),
        Base::General => ("general", "武将牌", "张"),
        Base::Kingdom => ("kingdom", "势力", "个"),
        Base::Gender => ("gender", "性别", "种"),
        Base::Role => ("role", "身份", "种"),
        Base::Nature => ("nature", "属性", "种"),
        Base::Slot => ("equipment slot", "装备栏", "个"),
        Base::Phase => ("phase", "阶段", "个"),
        Base::Zone => ("zone", "区域", "个"),
        Base::Event(Record::Contest) => ("comparison", "拼点", "次"),
        Base::Event(Record::Damage) => ("damage", "伤害", "次"),
        Base::Tag | Base::Pile | Base::Mark => ("item", "项", ""),
        _ => return None,
    };
    Some((plain(en, zh), unit))
}

impl Writer {
    pub(super) fn value(&mut self, value: &Term) -> Written {
        match value.ty.base {
            Base::Period => self.period(value),
            _ if value.constant => self.names(value),
            Base::Player => self.person(value),
            Base::Card => self.cards(value, None),
            Base::Int if !value.ty.list => self.quantity(value),
            _ => self.names(value),
        }
    }

    pub(super) fn period(&mut self, period: &Term) -> Written {
        match (period.name(), period.view()) {
            (Some(name), _) => Ok(Text { en: format!("this {name}"), zh: this_period(name).into() }),
            (_, ("since", [event])) => self.say("since {0}", "自{0}起", &[event]),
            _ => self.general_value(period),
        }
    }

    /// Cards, skills and the like that are given by name.
    pub(super) fn names(&mut self, names: &Term) -> Written {
        if let Some(alias) = self.alias(names) {
            return Ok(alias);
        }
        let noun = noun_of(names.ty.base).map(|(noun, _)| noun).ok_or(names.span);
        Ok(match (names.name(), names.view()) {
            (Some("none"), _) => plain("none", "无"),
            (Some(name), _) => match names.ty.base {
                Base::Name => text!("【{name}】", "【{name}】"),
                Base::Skill if names.number == Term::OF_CARD => text!("【{name}】", "【{name}】"),
                Base::Skill | Base::Pile | Base::Mark => text!("“{name}”", "“{name}”"),
                Base::Tag if !name.ends_with(['技', '牌']) => text!("“{name}”", "“{name}”"),
                _ => word(name),
            },
            (_, ("list", items @ [_, ..])) if items.iter().all(|item| item.parts.is_empty()) => {
                listed(self.each_value(items)?, " or ", "或")
            }
            (_, ("both", items)) => listed(self.each_value(items)?, " and ", "和"),
            (_, ("pick" | "each" | "result", _)) if self.named.contains(names) => {
                let (noun, is_alike) = (noun?, |named: &&Term| named.ty.base == names.ty.base && named.is("pick"));
                match names.parts.first().filter(|_| self.named.iter().filter(is_alike).count() > 1 && names.is("pick"))
                {
                    Some(chooser) => self.chosen_by(chooser, &noun)?,
                    None if names.is_one_item() => text!("that {noun}", "该{noun}"; noun),
                    None => text!("those {noun}s", "这些{noun}"; noun),
                }
            }
            (_, ("pick", [_, pool, low, high])) => {
                let count = self.range(low, high)?;
                self.some_of(&count, pool).inspect(|_| self.named.push(names.clone()))?
            }
            (_, ("result", [call])) if call.is("random") || call.is("random_one") => {
                let count = call.parts.get(1).map_or(Ok(plain("a", "一")), |count| self.article(count))?;
                let count = text!("{count} random", "随机{count}"; count);
                self.some_of(&count, &call.parts[0]).inspect(|_| self.named.push(names.clone()))?
            }
            (_, ("each", [list])) => self.names(list).inspect(|_| self.named.push(names.clone()))?,
            (_, ("where", _)) if !is_history(names) => {
                let kind = self.kind_of_value(names)?;
                if names.ty.base == Base::Name { text!("any {kind}", "任意{kind}"; kind) } else { kind }
            }
            _ => self.general_value(names)?,
        })
    }

    pub(super) fn chosen_by(&mut self, chooser: &Term, noun: &Text) -> Written {
        let who = self.person(chooser)?;
        Ok(text!("the {noun} chosen by {who}", "{who}选择的{noun}"; noun, who))
    }

    fn each_value(&mut self, items: &[Term]) -> Written<Vec<Text>> {
        items.iter().map(|item| self.value(item)).collect()
    }

    /// 一种花色, 【杀】或【决斗】中的一个牌名.
    fn some_of(&mut self, count: &Text, pool: &Term) -> Written {
        let Filtered { source, tests, .. } = Filtered::of(pool);
        let is_listed = source.is("list")
            && tests.iter().all(super::conditions::goes_unsaid)
            && source.parts.iter().all(|item| item.constant);
        if is_listed && count.en == "a" && [Base::Name, Base::Skill, Base::Phase].contains(&pool.ty.base) {
            return self.names(&source);
        }
        let (kind, (noun, unit)) = (self.kind_of_value(pool)?, noun_of(pool.ty.base).ok_or(pool.span)?);
        let kind = if pool.ty.base == Base::Name && !kind.zh.ends_with("牌名") {
            text!("name of a {kind}", "{kind}的牌名"; kind)
        } else {
            kind
        };
        let zh = match kind.zh.strip_suffix(&noun.zh).filter(|owner| owner.ends_with(['的', '其'])) {
            Some(owner) => format!("{owner}{}{unit}{}", count.zh, noun.zh),
            None if let Some(kind) = kind.zh.strip_prefix('其').filter(|kind| !kind.starts_with('他')) => {
                format!("其{}{unit}{kind}", count.zh)
            }
            None => format!("{}{unit}{}", count.zh, kind.zh),
        };
        Ok(Text { en: format!("{} {}", count.en, kind.en), zh })
    }

    /// The kind of thing that a list holds, in the singular.
    pub(super) fn kind_of_value(&mut self, list: &Term) -> Written {
        let Filtered { source, item, tests } = Filtered::of(list);
        let (noun, _) = noun_of(list.ty.base).ok_or(list.span)?;
        let is_every = match (source.view(), list.ty.base) {
            (("card_names", _), _) if !tests.is_empty() => return self.kind_of_card(&tests, &item, false),
            (("suits" | "slots" | "kingdoms" | "card_names", _), _) => true,
            (("list", items), Base::Colour) => items.len() == 2,
            (("list", items), Base::Class) => items.len() == 3,
            (("list", items), Base::Suit) => items.len() == 4,
            _ => false,
        };
        let (noun, which) = match list.ty.base {
            Base::Skill => (self.skill_kind(&item, &tests)?, Text::default()),
            _ => (noun, self.relative(&item, &tests)?),
        };
        if is_every {
            return Ok(text!("{noun}{which}", "{which}{noun}"; noun, which));
        }
        let all = self.value(&source)?;
        let owner = noun_of(list.ty.base).and_then(|(noun, _)| all.zh.strip_suffix(&noun.zh));
        let owner = owner.filter(|owner| owner.ends_with(['的', '其'])).map_or(format!("{}中的", all.zh), String::from);
        let is_bare = which.zh.is_empty() && !noun.zh.contains('的');
        let owner = if is_bare { &owner } else { owner.trim_end_matches('的') };
        Ok(Text {
            en: format!("{} among {}{}", noun.en, all.en, which.en),
            zh: format!("{owner}{}{}", which.zh, noun.zh),
        })
    }

    /// The wordings that are the same for every type.
    pub(super) fn general_value(&mut self, value: &Term) -> Written {
        if let Some(phrase) = self.read_of_history(value) {
            return phrase;
        }
        match value.view() {
            ("memory" | "var", _) => self.record(value),
            ("event" | "result" | "each", _) if matches!(value.ty.base, Base::Event(_) | Base::Custom(_)) => {
                self.occasion(value)
            }
            (field, [event]) if field.starts_with('.') => self.field(field, event, value),
            ("taken", _) => Ok(plain("the number of the option taken", "所选项的序号")),
            ("@skill", _) => Ok(plain("that skill", "该技能")),
            ("@name", _) => Ok(plain("the name declared", "声明的牌名")),
            ("distinct" | "flatten" | "in_turn_order", [list]) => self.value(list),
            ("result", [call]) if call.is("shuffled") => {
                self.say("{0} in a random order", "随机排序的{0}", &[&call.parts[0]])
            }
            ("reversed", [list]) => self.say("{0} in reverse order", "逆序的{0}", &[list]),
            ("sorted", [list, keys]) if keys.is("map") => {
                let (list, key) = (self.value(list)?, self.aspect(&item_of(keys), &keys.parts[1])?);
                Ok(text!("{list} in rising order of {key}", "按{key}从小到大排列的{list}"; list, key))
            }
            ("extremes", [list, keys, least]) if keys.is("map") => {
                let (list, key) = (self.value(list)?, self.superlative(keys, least.name() == Some("true"))?);
                let (noun, _) = noun_of(value.ty.base).ok_or(value.span)?;
                Ok(text!("the {noun}s among {list} with {key}", "{list}中{key}的{noun}"; noun, list, key))
            }
            ("map", [list, read]) => {
                let (list, aspect) = (self.value(list)?, self.aspect(&item_of(value), read)?);
                let list = super::bare(list);
                Ok(text!("the {aspect} of {list}", "{list}的{aspect}"; aspect, list))
            }
            ("list" | "concat", items @ [_, ..]) => Ok(listed(self.each_value(items)?, " and ", "和")),
            ("without", [all, some]) => {
                let (noun, _) = noun_of(value.ty.base).ok_or(value.span)?;
                let (all, some) = (self.value(all)?, self.value(some)?);
                Ok(text!("each {noun} among {all} besides {some}", "{all}中除{some}以外的{noun}"; all, some, noun))
            }
            ("first", [list]) if list.is_one_item() => self.value(list),
            (end @ ("first" | "last" | "item" | "take" | "drop"), [list, place @ ..]) => {
                let (noun, unit) = noun_of(value.ty.base).ok_or(value.span)?;
                let place = place.first().map_or(Ok(plain("1", "一")), |place| self.count(place))?;
                let which = match end {
                    "last" => text!("the last", "最后一{unit}"),
                    "take" => text!("the first {place}", "前{place}{unit}"; place),
                    "drop" => text!("all after the first {place}", "前{place}{unit}以外的"; place),
                    _ => Text {
                        en: format!("number {}", place.en),
                        zh: format!("第{}{unit}", place.zh.replace('两', "二")),
                    },
                };
                self.value(list)
                    .map(|list| text!("{which} {noun} of {list}", "{list}中的{which}{noun}"; which, list, noun))
            }
            ("if", [test, then, otherwise]) => {
                let (usual, test, then) = (self.value(otherwise)?, self.condition(test)?, self.value(then)?);
                Ok(text!("{usual} (or {then} if {test})", "{usual}（若{test}则改为{then}）"; usual, test, then))
            }
            ("??", [usual, fallback]) => {
                let (usual, fallback) = (self.value(usual)?, self.value(fallback)?);
                Ok(
                    text!("{usual} (or {fallback} if there is none)", "{usual}（若没有则改为{fallback}）"; usual, fallback),
                )
            }
            ("granted_by", [when]) => self.say("the skill that gave {0}", "给予{0}的技能", &[when]),
            ("turn_of", [event]) => self.say("the turn of {0}", "{0}所在的回合", &[event]),
            ("extra_targets", [_, far]) if far.name() == Some("true") => Ok(plain(
                "the characters who could also be its targets at any distance",
                "不计距离限制时可以成为此牌目标的其他角色",
            )),
            ("skill_of_card", [name]) => self.names(name),
            (head @ ("drawn_thus" | "gained_thus" | "discarded_thus"), [period, whose, who, skill]) => {
                let done = match head {
                    "drawn_thus" => plain("drawn", "摸"),
                    "gained_thus" => plain("gained", "获得"),
                    _ => plain("discarded", "弃置"),
                };
                let mut given =
                    |part: &Term| if part.name() == Some("none") { Ok(Text::default()) } else { self.value(part) };
                let (whose, period, means) = (given(whose)?, given(period)?, self.means(who, skill)?);
                let by = if whose.zh.is_empty() { "" } else { "by " };
                let how = super::joined([text!("{by}{whose}", "{whose}"; whose), period, means], " ", "");
                Ok(text!("the cards {done} {how}", "{how}{done}的牌"; how, done))
            }
            ("entered_discard_pile", [period, gone]) if gone.name() == Some("false") => {
                self.say("the cards in the discard pile that entered it {0}", "弃牌堆中{0}进入弃牌堆的牌", &[period])
            }
            _ => {
                let pattern = self.pattern_for(value).ok_or(value.span)?;
                self.fill(&pattern, value)
            }
        }
    }

    /// 以此法, or 因“制衡”.
    pub(super) fn means(&mut self, owner: &Term, skill: &Term) -> Written {
        if owner.is("self") && skill.name() == Some(&self.name) {
            return Ok(plain("in this way", "以此法"));
        }
        self.say("through {0}", "因{0}", &[skill])
    }
}
