//! Noun phrases for cards.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::merging::listed;
use super::people::possessive;
use super::{Writer, Written, joined, or, plain, word};
use crate::rule_tree::Term;

pub(super) fn aspect(of: &Term) -> Written {
    match of.view().0 {
        "suit" => Ok(plain("suit", "花色")),
        "colour" => Ok(plain("colour", "颜色")),
        "class" => Ok(plain("class", "类别")),
        "rank" => Ok(plain("rank", "点数")),
        _ => Err(of.span),
    }
}

/// What a value of this type is of a card.
pub(super) fn aspect_of(kind: Base) -> Option<Text> {
    Some(match kind {
        Base::Suit => plain("suit", "花色"),
        Base::Colour => plain("colour", "颜色"),
        Base::Class => plain("class", "类别"),
        Base::Name => plain("name", "牌名"),
        _ => return None,
    })
}

impl Writer {
    /// Cards, skills and the like that are given by name.
    pub(super) fn names(&mut self, names: &Term) -> Written {
        match (names.name(), names.view()) {
            (Some(name), _) if names.ty.base == Base::Name => Ok(text!("【{name}】", "【{name}】")),
            (Some(name), _) if [Base::Skill, Base::Pile].contains(&names.ty.base) => Ok(text!("“{name}”", "“{name}”")),
            (Some(name), _) => Ok(word(name)),
            (_, ("list", items)) => Ok(or(items.iter().map(|item| self.names(item)).collect::<Written<Vec<_>>>()?)),
            (_, ("both", items)) => {
                Ok(joined(items.iter().map(|item| self.names(item)).collect::<Written<Vec<_>>>()?, " and ", "和"))
            }
            (_, (".phase", _)) => Ok(plain("phase", "该阶段")),
            // A name in another script is the code's own, and means nothing to a player.
            (_, ("memory", [holder, name])) if holder.is("self") && !name.head.is_ascii() => {
                Ok(text!("“{name}”", "“{name}”"))
            }
            (_, ("pick", _)) if names.ty.base == Base::Skill && self.named.contains(names) => {
                Ok(plain("that skill", "该技能"))
            }
            (_, ("where", [all, test])) if all.is("card_names") => {
                self.kind_of_card(std::slice::from_ref(test), false).map(|kind| text!("any {kind}", "任意{kind}"; kind))
            }
            (_, ("where", [all, test])) if all.is("skills") && test.is("is") => {
                let (whose, tag) = (possessive(&self.person(&all.parts[0])?), self.names(&test.parts[1])?);
                Ok(text!("{whose} {tag} skills", "{whose}{tag}"; whose, tag))
            }
            _ => Err(names.span),
        }
    }

    /// The kind of card that passes all these tests, in the singular.
    pub(super) fn kind_of_card(&mut self, tests: &[Term], mut in_hand: bool) -> Written {
        let (mut adjectives, mut clauses, mut noun) = (Vec::new(), Vec::new(), None);
        for test in tests.iter().flat_map(|test| test.split("and")) {
            let (holds, core) = test.signed();
            match (core.view(), holds) {
                // A card that has moved on is out of reach, which no text says.
                (("is", [_, zone]), true)
                    if ["processing_area", "discard_pile"].contains(&zone.name().unwrap_or_default()) => {}
                (("can_discard" | "can_play", _), true) => {}
                (("is", [_, zone]), true) if zone.name() == Some("hand_zone") => in_hand = true,
                (("is", [_, quality]), true) if quality.is("pick") => {
                    let aspect = aspect_of(quality.ty.base).ok_or(test.span)?;
                    clauses.push(text!(" of that {aspect}", "该{aspect}的"; aspect));
                }
                (("is", [_, quality]), false) if [Base::Suit, Base::Class, Base::Name].contains(&quality.ty.base) => {
                    adjectives.push(self.names(quality).map(|name| text!("non-{name} ", "非{name}的"; name))?)
                }
                (("and", [named, worn]), false)
                    if named.is("is") && worn.is("is") && worn.parts[1].name() == Some("equipment_zone") =>
                {
                    let name = self.names(&named.parts[1])?;
                    clauses.push(text!(" other than the equipped {name}", "除装备区里的{name}以外的"; name));
                }
                (("==", [owner, me]), true) if owner.is("owner") && me.is("self") => {}
                (("is", [_, quality]), true) if quality.constant => {
                    let name = self.names(quality)?;
                    match quality.ty.base {
                        Base::Suit | Base::Colour | Base::Nature => adjectives.push(text!("{name} ", "{name}"; name)),
                        _ if noun.is_some() => return Err(test.span),
                        Base::Name => noun = Some(name),
                        Base::Slot => noun = Some(text!("{name} card", "{name}牌"; name)),
                        Base::Class | Base::Tag if name.zh.ends_with('牌') => {
                            noun = Some(text!("{name} card", "{name}"; name))
                        }
                        _ => return Err(test.span),
                    }
                }
                (("ordinary_trick", _), true) if noun.is_none() => {
                    noun = Some(plain("ordinary trick card", "普通锦囊牌"))
                }
                (("or", _), true) if noun.is_none() => {
                    let kinds = test.split("or").into_iter().map(|kind| self.kind_of_card(&[kind], false));
                    let kinds = kinds.collect::<Written<Vec<_>>>()?;
                    let is_mounts = kinds.len() == 2 && kinds.iter().all(|kind| kind.zh.ends_with("坐骑牌"));
                    noun = Some(if is_mounts { plain("mount", "坐骑牌") } else { listed(kinds, " or ", "或") });
                }
                (("converted", _), false) => adjectives.push(plain("unconverted ", "非转化的")),
                (("any", [picked, differs]), false) if picked.is("picked") && differs.is("!=") => {
                    clauses.push(
                        aspect(&differs.parts[0]).map(|aspect| text!(" of one {aspect}", "{aspect}相同的"; aspect))?,
                    );
                }
                (("contains", [taken, own]), false) if taken.is("map") && taken.parts[0].is("picked") => {
                    clauses.push(
                        aspect(own)
                            .map(|aspect| text!(" each of a different {aspect}", "{aspect}各不相同的"; aspect))?,
                    );
                }
                ((sign @ ("==" | "!="), [own, theirs]), true) if own.head == theirs.head && own.parts.len() == 1 => {
                    let same = if sign == "==" { plain("the same", "相同") } else { plain("a different", "不同") };
                    let than = if sign == "==" { "as" } else { "from" };
                    let (aspect, other) = (aspect(own)?, self.cards(&theirs.parts[0], None)?);
                    clauses.push(
                        text!(" of {same} {aspect} {than} {other}", "与{other}{aspect}{same}的"; aspect, same, other),
                    );
                }
                _ => return Err(test.span),
            }
        }
        let noun = match noun {
            // Only equipment is ever anywhere but the hand.
            Some(noun) if in_hand && ["装备", "武器", "防具", "坐骑"].iter().any(|gear| noun.zh.contains(gear)) =>
            {
                text!("{noun} from the hand", "手牌中的{noun}"; noun)
            }
            Some(noun) => noun,
            None if in_hand => plain("hand card", "手牌"),
            None => plain("card", "牌"),
        };
        let (adjectives, clauses) = (joined(adjectives, "", ""), joined(clauses, "", ""));
        // An adjective reaches every alternative.
        let noun = Text {
            zh: noun.zh.replace('或', &format!("或{}", adjectives.zh)).replace('、', &format!("、{}", adjectives.zh)),
            ..noun
        };
        Ok(text!("{adjectives}{noun}{clauses}", "{clauses}{adjectives}{noun}"; adjectives, noun, clauses))
    }

    /// The owner goes unsaid if it is `actor`.
    pub(super) fn cards(&mut self, cards: &Term, actor: Option<&Term>) -> Written {
        let phrase = self.name_cards(cards, actor)?;
        if cards.is("pick") {
            self.introduces(cards);
        }
        Ok(phrase)
    }

    fn name_cards(&mut self, cards: &Term, actor: Option<&Term>) -> Written {
        let (that, those, rest) =
            (plain("that card", "此牌"), plain("those cards", "这些牌"), plain("the rest", "其余的牌"));
        let (count, pool) = match cards.view() {
            ("pick", [.., high]) if self.named.contains(cards) => {
                let is_latest = self.named.iter().rfind(|named| named.ty.base == Base::Card) == Some(cards);
                return Ok(match high.int() {
                    _ if !is_latest => plain("what was chosen", "所选的牌"),
                    Some(1) => that,
                    _ => those,
                });
            }
            ("pick", [_, pool, low, high])
                if low == high && low.is("count") && low.parts[0].is("suits") && is_one_of_each_suit(pool) =>
            {
                return Ok(plain("a card of each suit from among them", "其中每种花色的牌各一张"));
            }
            ("pick", [_, pool, low, high])
                if low == high && low.is("count") && low.parts[0].is("pick") && self.named.contains(&low.parts[0]) =>
            {
                (Some(plain("as many", "等量")), pool)
            }
            ("result", [call]) if call.is("random") => {
                let (count, cards) = (self.article(&call.parts[1])?, self.cards(&call.parts[0], actor)?);
                return Ok(Text {
                    en: cards.en.replacen("all", &format!("{} random one of the", count.en), 1),
                    zh: cards.zh.replacen("所有", &format!("随机{}张", count.zh), 1),
                });
            }
            ("result", [call]) if call.is("show") && call.parts[0].is("pick") => {
                return self
                    .cards(&call.parts[0], actor)
                    .map(|cards| if cards.zh == "所选的牌" { those } else { cards });
            }
            ("convert", [_, name]) if name.is("@name") => return Ok(that),
            ("pick", [_, pool, low, _]) if low.is("count") && low.parts[0] == *pool => (None, pool),
            ("pick", [_, pool, low, high]) => (Some(self.range(low, high)?), pool),
            ("result", [call]) => {
                return Ok(match call.view() {
                    ("judge", _) => plain("the judgement card", "判定牌"),
                    ("retrial", _) => plain("the replaced card", "原判定牌"),
                    ("deck_cards", [count, bottom]) => self.of_deck(count, bottom)?,
                    _ if call.contains(&|part| {
                        part.is("pick") && part.ty.base == Base::Card && part.parts[3].int() == Some(1)
                    }) =>
                    {
                        that
                    }
                    _ => those,
                });
            }
            (".card" | "@card", _) => return Ok(self.this_card()),
            _ => (None, cards),
        };
        let (source, tests) = pool.unfiltered();
        let mut kind = self.kind_of_card(&tests, source.is("hand"))?;
        let is_whole = count.is_none() && kind.zh == "牌";
        let in_discards = plain("the discard pile", "弃牌堆中");
        let is_discarded = tests.iter().any(|test| test.is("is") && test.parts[1].name() == Some("discard_pile"));
        let (owner, place) = match source.view() {
            ("list", [own, theirs]) if is_whole && own.is(".card") && theirs.is(".rival_card") => {
                return Ok(plain("both compared cards", "两张拼点牌"));
            }
            ("discarded_by", [who, period]) if is_discarded && kind.zh == "牌" => {
                let (who, period) = (super::people::nominative(&self.person(who)?), Self::period(period)?);
                kind = text!("hand card that {who} discarded {period}", "{who}{period}弃置的手牌"; who, period);
                (None, in_discards)
            }
            ("flatten", [each])
                if is_discarded
                    && kind.zh == "牌"
                    && let Some(period) = discards_of(each) =>
            {
                kind = Self::period(period)
                    .map(|period| text!("card discarded {period}", "{period}被弃置的牌"; period))?;
                (None, in_discards)
            }
            ("flatten", [each]) if each.is("map") && each.parts[0].is(".targets") && each.parts[1].is("hand") => {
                kind = self.kind_of_card(&tests, true)?;
                (None, plain("a target", "目标角色的"))
            }
            ("hand" | "cards", [owner]) => (Some(owner), Text::default()),
            ("equipped", [owner]) => (Some(owner), plain("equipment zone", "装备区里的")),
            ("delayed_tricks", [owner]) => (Some(owner), plain("judgement zone", "判定区里的")),
            ("all_cards", [owner]) => (Some(owner), plain("zones", "区域里的")),
            ("pile", [owner, name]) if tests.is_empty() => {
                kind = self.names(name)?;
                (Some(owner), Text::default())
            }
            ("cards_in", [zone]) => {
                (None, Text { en: format!("the {}", word(&zone.head).en), zh: format!("{}中的", word(&zone.head).zh) })
            }
            ("materials", _) if is_whole && self.timing.ends_with("damaged") => {
                return Ok(plain("the card that dealt it", "造成此伤害的牌"));
            }
            ("materials", _) if is_whole => return Ok(that),
            ("revealed" | "without", _) if is_whole => return Ok(rest),
            ("result", _) if is_whole => return self.cards(source, actor),
            ("result" | "revealed" | ".cards", _) => (None, plain("among them", "其中")),
            _ => return Err(cards.span),
        };
        if count.as_ref().is_none_or(|count| count.en != "a" && !count.en.ends_with(" 1")) {
            kind.en = kind
                .en
                .split_inclusive(' ')
                .map(|word| if word.trim_end() == "card" { word.replace("card", "cards") } else { word.into() })
                .collect();
            kind.en = kind.en.replace("that cards", "that card");
        }
        let amount = count.map_or(text!("all {kind}", "所有{kind}"; kind), |count| {
            let unit = if count.zh == "等量" { "的" } else { "张" };
            text!("{count} {kind}", "{count}{unit}{kind}"; count, kind)
        });
        Ok(match (owner.filter(|owner| Some(*owner) != actor), place.zh.is_empty()) {
            (None, true) => amount,
            (None, false) if owner.is_some() => text!("{amount} from the {place}", "{place}{amount}"; amount, place),
            (None, false) => text!("{amount} from {place}", "{place}{amount}"; amount, place),
            (Some(owner), true) => {
                let (who, is_each) = (self.person(owner)?, owner.is("each") && owner.parts[0].is("pick"));
                let (link, each) = (
                    if who.zh == "其" { "" } else { "的" },
                    if is_each { plain("each of ", "各") } else { Text::default() },
                );
                text!("{amount} from {each}{who}", "{who}{link}{each}{amount}"; amount, who, each)
            }
            (Some(owner), false) => {
                let who = self.person(owner)?;
                let whose = Text { zh: who.zh.clone(), ..possessive(&who) };
                text!("{amount} from {whose} {place}", "{whose}{place}{amount}"; amount, whose, place)
            }
        })
    }

    pub(super) fn of_deck(&mut self, count: &Term, bottom: &Term) -> Written {
        let end = if bottom.name() == Some("true") { plain("bottom", "底") } else { plain("top", "顶") };
        let (plural, count) = (count.int() != Some(1), self.count(count)?);
        let (cards, count) = (if plural { format!("{} cards", count.en) } else { "card".into() }, count.zh);
        Ok(text!("the {end} {cards} of the deck", "牌堆{end}的{count}张牌"; end))
    }
}

fn is_one_of_each_suit(pool: &Term) -> bool {
    let (source, tests) = pool.unfiltered();
    let is_new_suit = |test: &Term| matches!(test.negated().view(), ("contains", [taken, own]) if own.is("suit") && taken.contains(&|part| part.is("picked")));
    (source.is("revealed") || source.is("result")) && matches!(&tests[..], [only] if is_new_suit(only))
}

/// The period in `(moves(period) where discarded).map(cards)`.
fn discards_of(each: &Term) -> Option<&Term> {
    let ("map", [moves, cards]) = each.view() else { return None };
    let (all, tests) = moves.unfiltered();
    let is_discarding = matches!(&tests[..], [only] if only.is("is") && only.parts[1].name() == Some("discarded"));
    all.parts.first().filter(|_| all.is("moves") && cards.is(".cards") && is_discarding)
}
