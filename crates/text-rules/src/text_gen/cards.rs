//! Noun phrases for cards.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::effects::doer;
use super::english::plural;
use super::people::possessive;
use super::relatives::Filtered;
use super::{Writer, Written, joined, plain, word};
use crate::rule_tree::Term;
use crate::words::is_among;

/// What an effect has done to the cards that it gives.
pub(super) fn done_by(call: &Term) -> Option<Text> {
    Some(match call.view().0 {
        "give" => plain("given", "给出"),
        "discard" | "discard_down_to" | "discard_from_each" => plain("discarded", "弃置"),
        "gain" | "gain_random" | "gain_from_each" | "exchange" | "exchange_any" => plain("gained", "获得"),
        "draw" | "draw_up_to" => plain("drawn", "摸"),
        "recast" => plain("recast", "重铸"),
        "show" if call.parts[0].is("result") && call.parts[0].parts[0].is("deck_cards") => plain("revealed", "亮出"),
        "show" => plain("shown", "展示"),
        "reveal" => plain("revealed", "亮出"),
        "peek" | "look" => plain("looked at", "观看"),
        "put_away" => plain("removed", "移去"),
        "put_pile" | "put_pile_face_down" => plain("put aside", "置于武将牌上"),
        "put_top" | "arrange_top" => plain("put on the deck", "置于牌堆顶"),
        "put_bottom" => plain("put under the deck", "置于牌堆底"),
        "put_equipment" | "move_table_card" => plain("moved", "移动"),
        _ => return None,
    })
}

/// The cards that an effect gives are mostly those that it was given.
fn origin(cards: &Term) -> &Term {
    const MAKERS: &str = "random random_one gain_random retrial exchange exchange_any move_table_card proc shuffled";
    match cards.view() {
        ("result", [call]) if !is_among(&call.head, MAKERS) && !call.head.starts_with("one_of_each") => {
            call.parts.iter().find(|part| part.ty.base == Base::Card).map_or(cards, origin)
        }
        ("first", [list]) if list.is_one_item() => origin(list),
        _ => cards,
    }
}

impl Writer {
    /// The card that the event is about.
    pub(super) fn this_card(&self) -> Text {
        self.card.as_ref().map_or(plain("that card", "此牌"), |card| text!("that {card}", "此{card}"; card))
    }

    /// A card of a name that may have been picked.
    pub(super) fn card_named(&mut self, name: &Term) -> Written {
        let name = self.names(name)?;
        let zh = match name.zh.strip_suffix("牌名") {
            Some("该") => "所选牌名的牌".into(),
            Some(_) => format!("{}的牌", name.zh),
            None => name.zh.replace("任意", ""),
        };
        Ok(Text { en: name.en.replace("that card name", "card of that name"), zh })
    }

    /// Takes note of the cards that an effect has just dealt with, for what refers to them later.
    pub(super) fn handled(&mut self, call: &Term) {
        let result = Term::new("result", vec![call.clone()], call.ty, call.span);
        if call.ty.base == Base::Card {
            let cards = origin(&result).clone();
            self.named.retain(|named| *named != cards);
            self.named.push(cards);
        }
    }

    /// The owner goes unsaid if it is `actor`.
    pub(super) fn cards(&mut self, cards: &Term, actor: Option<&Term>) -> Written {
        if let Some(alias) = self.alias(cards) {
            return Ok(alias);
        }
        let first = origin(cards);
        if cards.constant || cards.ty.base == Base::Name {
            self.names(cards)
        } else if first.is(".card") && first != cards {
            self.cards(first, actor)
        } else if self.named.contains(first) && (first != cards || is_among(&cards.head, "pick result each")) {
            self.mention_again(cards)
        } else if first != cards {
            self.cards(first, actor)
        } else {
            let phrase = self.describe_cards(cards, actor)?;
            if is_among(&cards.head, "pick result each") {
                self.introduces(cards);
            }
            Ok(self.as_of_then(cards, phrase))
        }
    }

    fn mention_again(&mut self, cards: &Term) -> Written {
        let first = origin(cards);
        match first.parts.first().filter(|_| first.is("result")).map(|call| call.view().0) {
            Some("judge") => return Ok(plain("the judgement card", "判定牌")),
            Some("retrial") => return Ok(plain("the replaced card", "原判定牌")),
            _ => {}
        }
        let is_latest = self.named.iter().rfind(|named| named.ty.base == Base::Card) == Some(first);
        match first.is_one_item() {
            true if is_latest && !self.has_event_card => return Ok(plain("that card", "此牌")),
            false if is_latest => return Ok(plain("those cards", "这些牌")),
            _ => {}
        }
        self.by_deed(cards)
    }

    /// 以此法弃置的牌.
    fn by_deed(&mut self, cards: &Term) -> Written {
        let (first, done) = (origin(cards), self.done.clone());
        let gave = |call: &Term| {
            let result = Term::new("result", vec![call.clone()], call.ty, call.span);
            origin(&result) == first && done_by(call).is_some() && !(call.is("look") && first.is("pick"))
        };
        let named = cards.parts.first().filter(|call| cards.is("result") && done_by(call).is_some());
        let Some((call, how)) =
            named.or(done.iter().rfind(|call| gave(call))).and_then(|call| Some((call, done_by(call)?)))
        else {
            return match first.view() {
                ("pick", [chooser, ..]) => self.chosen_by(chooser, &plain("cards", "牌")),
                _ => Ok(plain("the said card", "该牌")),
            };
        };
        let has_rival = done.iter().any(|other| other != call && done_by(other).as_ref() == Some(&how) && !gave(other));
        let who = match doer(call).filter(|who| has_rival || !who.is("self")) {
            Some(who) => self.person(who).map(|who| text!(" by {who}", "{who}"; who))?,
            None => Text::default(),
        };
        let s = if first.is_one_item() { "" } else { "s" };
        Ok(text!("the card{s} so {how}{who}", "{who}以此法{how}的牌"; who, how))
    }

    /// As what is counted, which is far from where it was named.
    pub(super) fn counted_cards(&mut self, list: &Term) -> Written {
        let Filtered { source, item, tests } = Filtered::of(list);
        if !is_among(&source.head, "pick result") || !self.named.contains(origin(&source)) {
            return self.cards(list, None);
        }
        let (all, kind) = (self.by_deed(&source)?, plural(self.kind_of_card(&tests, &item, false)?));
        Ok(Text {
            en: all.en.replacen("cards ", "card ", 1).replacen("card", &kind.en, 1),
            zh: format!("{}{}", all.zh.trim_end_matches('牌'), kind.zh),
        })
    }

    fn describe_cards(&mut self, cards: &Term, actor: Option<&Term>) -> Written {
        match cards.view() {
            ("pick", [_, pool, low, high]) if low == high && low.is("count") => match &low.parts[0] {
                all if all.is("suits") && is_one_of_each_suit(pool) => {
                    Ok(plain("a card of each suit from among them", "其中每种花色的牌各一张"))
                }
                all if all.is("pick") && self.named.last() == Some(all) => {
                    self.out_of(Some(plain("as many", "等量")), pool, actor)
                }
                all if all == pool => self.out_of(None, pool, actor),
                _ => self.count(low).and_then(|count| self.out_of(Some(count), pool, actor)),
            },
            ("pick", [_, pool, low, high]) => {
                self.range(low, high).and_then(|count| self.out_of(Some(count), pool, actor))
            }
            ("result", [call]) => match call.view() {
                ("random" | "random_one", [pool, count @ ..]) => {
                    let count = count.first().map_or(Ok(plain("a", "一")), |count| self.article(count))?;
                    self.out_of(Some(text!("{count} random", "随机{count}"; count)), pool, actor)
                }
                ("deck_cards", [count, bottom]) => self.of_deck(count, bottom),
                ("create", [name, suit, rank]) => {
                    let suit = if suit.name() == Some("none") { Text::default() } else { self.names(suit)? };
                    let rank = if rank.int() == Some(0) {
                        Text::default()
                    } else {
                        self.say(" of rank {0}", "点数为{0}的", &[rank])?
                    };
                    let name = self.card_named(name)?;
                    Ok(
                        text!("a {suit} {name}{rank} from outside the game", "游戏外的一张{rank}{suit}{name}"; suit, name, rank),
                    )
                }
                ("create_from_general", parts) => self.say("{0} as a {1}", "视为{1}的{0}", &[&parts[0], &parts[1]]),
                (head, _) if head.starts_with("one_of_each") => {
                    self.general_value(call).map(|each| Text { zh: each.zh.replace("中的所有牌", ""), ..each })
                }
                _ => self.general_value(cards),
            },
            ("each", [list]) => self.cards(list, actor),
            ("convert", [_, name]) if name.is("@name") => Ok(self.this_card()),
            ("convert", [cards, name]) => self.say("a {1} made of {0}", "由{0}转化的{1}", &[cards, name]),
            ("restyle", [card, suit, rank]) if suit.name() != Some("none") && rank.name() != Some("none") => {
                self.say("{0} as a {1} of rank {2}", "{0}的花色视为{1}且点数视为{2}", &[card, suit, rank])
            }
            ("printed", [card]) => self.say("{0} as it is printed", "{0}的牌面", &[card]),
            ("@card", _) => Ok(self.this_card()),
            (".card", [event])
                if event.is("event") && self.event.as_ref().is_none_or(|own| own == event || own.ty != event.ty) =>
            {
                match super::fields::record_of(event) {
                    "judgement" | "contest" => self.general_value(cards),
                    "damage" if self.card.is_none() => self.general_value(cards),
                    _ => Ok(self.this_card()),
                }
            }
            ("list", [own, theirs]) if own.is(".card") && theirs.is(".rival_card") => {
                Ok(plain("both compared cards", "两张拼点牌"))
            }
            ("concat" | "list", parts @ [_, ..]) => Ok(joined(
                parts.iter().map(|part| self.cards(part, actor)).collect::<Written<Vec<_>>>()?,
                " and ",
                "和",
            )),
            ("materials", [card]) if actor.is_some() => self.cards(card, actor),
            ("revealed", _) => Ok(plain("the rest", "其余的牌")),
            ("without", [all, _]) if self.named.contains(origin(all)) && is_among(&all.head, "pick result") => {
                Ok(plain("the rest", "其余的牌"))
            }
            ("take", [deck, count]) if deck.is("cards_in") && deck.parts[0].name() == Some("draw_pile") => {
                self.of_deck(count, deck)
            }
            ("where", _) => self.out_of(None, cards, actor),
            _ if place_of(cards).is_some() => self.out_of(None, cards, actor),
            _ => self.general_value(cards),
        }
    }

    /// So many of a list, or else all of it.
    pub(super) fn out_of(&mut self, count: Option<Text>, pool: &Term, actor: Option<&Term>) -> Written {
        let Filtered { source, item, mut tests } = Filtered::of(pool);
        let is_in_discards = |test: &mut Term| test.is("is") && test.parts[1].name() == Some("discard_pile");
        let is_discarded = tests.extract_if(.., is_in_discards).count() > 0;
        let owner = source.parts.first().filter(|owner| place_of(&source).is_some() && owner.ty.base == Base::Player);
        let who = owner
            .filter(|owner| Some(*owner) != actor || source.is("field"))
            .map(|owner| self.person(owner))
            .transpose()?;
        let whole = match source.view() {
            _ if place_of(&source).is_some() => None,
            ("revealed", _) => Some(plain("them", "这些牌")),
            (".cards", [event]) if self.is_at_hand(event) => Some(plain("them", "这些牌")),
            ("flatten", [each])
                if each.is("map") && place_of(&each.parts[1]).is_some() && each.parts[0].ty.base == Base::Player =>
            {
                let owners = self.group(&each.parts[0]).map(|group| Text {
                    zh: if group.zh == "角色" { "场上角色".into() } else { group.zh },
                    en: format!("any {}", group.en),
                })?;
                Some(self.calling(&super::relatives::item_of(each), owners, |this| this.cards(&each.parts[1], None))?)
            }
            _ => Some(self.cards(&source, actor.filter(|_| !source.is("concat")))?),
        };
        let mut kind = match source.view() {
            ("pile", [_, name]) => {
                let (which, name) = (self.relative(&item, &tests)?, self.names(name)?);
                text!("{name}{which}", "{which}{name}"; which, name)
            }
            (head, _) => self.kind_of_card(&tests, &item, head == "hand" || head == "usable_hand")?,
        };
        if count.is_none()
            && kind.zh == "牌"
            && let Some(whole) =
                whole.as_ref().filter(|_| !is_discarded || is_among(&source.head, "materials list result pick"))
        {
            return Ok(whole.clone());
        }
        if count
            .as_ref()
            .is_none_or(|count| !["a", "a random"].contains(&count.en.as_str()) && !count.en.ends_with(" 1"))
        {
            kind = plural(kind);
        }
        let is_each = owner.is_some_and(|owner| owner.is("each") && owner.parts[0].is("pick"));
        let each = if is_each && who.as_ref().is_some_and(|who| who.zh != "其") {
            plain("each of ", "各")
        } else {
            Text::default()
        };
        let many = count.map_or(plain("all", "所有"), |count| {
            let unit = if count.zh == "等量" { "的" } else { "张" };
            text!("{count}", "{count}{unit}"; count)
        });
        let amount = text!("{many} {kind}", "{many}{kind}"; many, kind);
        if let Some(whole) = whole {
            let within = if is_discarded { plain(" in the discard pile", "弃牌堆中") } else { Text::default() };
            let all = whole.zh.replace("中的所有牌", "").replace("所有", "");
            let zh = match (all.strip_suffix("的牌"), all.strip_suffix("手牌")) {
                _ if all == "这些牌" || all == "此牌" => {
                    format!("其中{}{}", if is_discarded { "仍在弃牌堆中的" } else { "" }, amount.zh)
                }
                _ if source.is("concat") && !all.ends_with('堆') => format!("{}{all}中的{}", within.zh, amount.zh),
                (Some(which), _) => format!("{}{which}的{}", within.zh, amount.zh),
                (_, Some(which)) => format!(
                    "{}{which}{}",
                    within.zh,
                    amount.zh.replace(&format!("{}牌", many.zh), &format!("{}手牌", many.zh)).replace("色牌", "色手牌")
                ),
                _ => format!("{}{all}中的{}", within.zh, amount.zh),
            };
            let zh = if all.ends_with("手牌") && !zh.ends_with("手牌") {
                format!("{}{all}中的{}", within.zh, amount.zh)
            } else {
                zh
            };
            return Ok(Text { en: format!("{} from among {}{}", amount.en, whole.en, within.en), zh });
        }
        let place = place_of(&source).unwrap_or_default();
        Ok(match (who, place.zh.is_empty()) {
            (None, true) => amount,
            (None, false) => text!("{amount} from the {place}", "{place}{amount}"; amount, place),
            (Some(who), true) => {
                let link = if who.zh == "其" { "" } else { "的" };
                text!("{amount} from {each}{who}", "{who}{link}{each}{amount}"; amount, who, each)
            }
            (Some(who), false) => {
                let whose = Text { zh: who.zh.clone(), ..possessive(&who) };
                text!("{amount} from {each}{whose} {place}", "{whose}{place}{each}{amount}"; amount, whose, place, each)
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

/// Where the cards of a list lie. It is empty if their owner says enough.
fn place_of(list: &Term) -> Option<Text> {
    Some(match list.view() {
        ("hand" | "usable_hand" | "cards" | "usable_cards" | "pile", _) => Text::default(),
        ("equipped", _) => plain("equipment zone", "装备区里的"),
        ("delayed_tricks", _) => plain("judgement zone", "判定区里的"),
        ("all_cards", _) => plain("zones", "区域里的"),
        ("field", _) => plain("cards on the table", "场上的"),
        ("cards_in", [zone]) if zone.constant => {
            Text { zh: format!("{}中的", word(&zone.head).zh), ..word(&zone.head) }
        }
        _ => return None,
    })
}

fn is_one_of_each_suit(pool: &Term) -> bool {
    let (source, tests) = pool.unfiltered();
    let is_new_suit = |test: &Term| matches!(test.negated().view(), ("contains", [taken, own]) if own.is("suit") && taken.contains(&|part| part.is("picked")));
    (source.is("revealed") || source.is("result")) && matches!(&tests[..], [only] if is_new_suit(only))
}
