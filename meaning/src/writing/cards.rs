//! Noun phrases for cards.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::people::possessive;
use super::{Writer, Written, joined, or, plain, word};
use crate::behaviour::Term;

fn aspect(of: &Term) -> Written {
    match of.view().0 {
        "suit" => Ok(plain("suit", "花色")),
        "colour" => Ok(plain("colour", "颜色")),
        "class" => Ok(plain("class", "类别")),
        _ => Err(of.span),
    }
}

impl Writer {
    /// Cards, skills and the like that are given by name.
    pub(super) fn names(&mut self, names: &Term) -> Written {
        match (names.name(), names.view()) {
            (Some(name), _) if names.ty.base == Base::Name => Ok(text!("【{name}】", "【{name}】")),
            (Some(name), _) if [Base::Skill, Base::Pile].contains(&names.ty.base) => Ok(text!("“{name}”", "“{name}”")),
            (Some(name), _) => Ok(word(name)),
            (_, ("list", items)) => Ok(or(items.iter().map(|item| self.names(item)).collect::<Written<Vec<_>>>()?)),
            _ => Err(names.span),
        }
    }

    /// The kind of card that passes all these tests, in the singular.
    pub(super) fn kind_of_card(&mut self, tests: &[Term], in_hand: bool) -> Written {
        let (mut adjectives, mut clauses, mut noun) = (Vec::new(), Vec::new(), None);
        for test in tests.iter().flat_map(|test| test.split("and")) {
            let (holds, core) = test.signed();
            match (core.view(), holds) {
                // A card that has moved on is out of reach, which no text says.
                (("is", [_, zone]), true)
                    if ["processing_area", "discard_pile"].contains(&zone.name().unwrap_or_default()) => {}
                (("can_discard" | "can_play", _), true) => {}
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
                    noun = Some(or(kinds.collect::<Written<Vec<_>>>()?));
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
                    let (aspect, other) = (aspect(own)?, self.cards(&theirs.parts[0], None)?);
                    clauses.push(
                        text!(" of {same} {aspect} as {other}", "与{other}{aspect}{same}的"; aspect, same, other),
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
        let noun = Text { zh: noun.zh.replace('或', &format!("或{}", adjectives.zh)), ..noun };
        Ok(text!("{adjectives}{noun}{clauses}", "{clauses}{adjectives}{noun}"; adjectives, noun, clauses))
    }

    /// The owner goes unsaid if it is `actor`.
    pub(super) fn cards(&mut self, cards: &Term, actor: Option<&Term>) -> Written {
        let (that, those, rest) =
            (plain("that card", "此牌"), plain("those cards", "这些牌"), plain("the rest", "其余的牌"));
        let (count, pool) = match cards.view() {
            ("pick", [.., high]) if !self.introduces(cards) => {
                return Ok(if high.int() == Some(1) { that } else { those });
            }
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
            (".card" | "@card", _) => return Ok(that),
            _ => (None, cards),
        };
        let (source, tests) = pool.unfiltered();
        let mut kind = self.kind_of_card(&tests, source.is("hand"))?;
        let is_whole = count.is_none() && kind.zh == "牌";
        let (owner, place) = match source.view() {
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
        if count.as_ref().is_none_or(|count| count.en != "1") {
            kind.en = kind.en.replace("card", "cards");
        }
        let amount = count.map_or(
            text!("all {kind}", "所有{kind}"; kind),
            |count| text!("{count} {kind}", "{count}张{kind}"; count, kind),
        );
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
        let (plural, count) = (if count.int() == Some(1) { "" } else { "s" }, self.count(count)?);
        Ok(text!("the {end} {count} card{plural} of the deck", "牌堆{end}的{count}张牌"; end, count))
    }
}
