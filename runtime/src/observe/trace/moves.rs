//! The line for a move of cards. Those that follow from a use, play or judgement go without saying.

use super::Names;
use super::names::say;
use crate::value::Event;
use crate::vocabulary::records::moving;
use crate::vocabulary::{Reason, Zone};

impl Names<'_> {
    pub(super) fn moving(&self, part: Event, cards: &str) -> Option<String> {
        let heap = &self.game.heap;
        let seat = |field| heap.get::<Option<crate::ids::Seat>>(part, field).map(|seat| self.seat(seat));
        let (from, to, mover) = (seat(moving::FROM), seat(moving::TO).unwrap_or("?"), seat(moving::BY));
        let (origin, reason) = (heap.get(part, moving::ORIGIN), heap.get(part, moving::REASON));
        let routine = matches!(reason, Reason::Use | Reason::Play | Reason::Judge | Reason::Compare);
        let holder = from.filter(|_| origin.is_personal());
        let owned = holder.map_or(cards.to_string(), |who| say!(self, "{who}'s {cards}", "{who}的{cards}"));
        Some(match (heap.get(part, moving::DESTINATION), reason, holder) {
            _ if heap.get(part, moving::DESTROYED) => say!(self, "destroyed: {owned}", "{owned}被销毁"),
            (Zone::Hand, Reason::Draw, _) => say!(self, "{to} draws {cards}", "{to}摸{cards}"),
            (Zone::Hand, Reason::Give, Some(who)) => {
                say!(self, "{who} gives {cards} to {to}", "{who}将{cards}交给{to}")
            }
            (Zone::Hand, _, Some(who)) if origin == Zone::Pile => {
                say!(self, "{to} gains {cards} from {who}'s pile", "{to}获得{who}武将牌上的{cards}")
            }
            (Zone::Hand, _, Some(who)) => say!(self, "{to} gains {cards} from {who}", "{to}获得{who}的{cards}"),
            (Zone::Hand, ..) if origin == Zone::Outside => {
                say!(self, "{to} gains {cards} from outside the game", "{to}从游戏外获得{cards}")
            }
            (Zone::Hand, ..) if origin == Zone::Processing => say!(self, "{to} gains {cards}", "{to}获得{cards}"),
            (Zone::Hand, ..) => {
                let origin = origin.shown(self.lang);
                say!(self, "{to} gains {cards} from the {origin}", "{to}从{origin}获得{cards}")
            }
            (Zone::Discard, Reason::Discard, Some(who)) => match mover.filter(|&mover| mover != who) {
                Some(mover) => say!(self, "{mover} discards {owned}", "{mover}弃置{owned}"),
                None => say!(self, "{who} discards {cards}", "{who}弃置{cards}"),
            },
            (Zone::Discard, Reason::Recast, Some(who)) => say!(self, "{who} recasts {cards}", "{who}重铸{cards}"),
            (Zone::Processing, ..) if heap.get(part, moving::FACE_DOWN) && mover.is_some() => {
                say!(self, "{to} lays {cards} face down", "{to}扣置{cards}")
            }
            (Zone::Processing, ..) if origin == Zone::Judgement => return None,
            _ if routine => return None,
            (Zone::Processing, ..) if origin == Zone::Deck => say!(self, "turned up: {cards}", "亮出{cards}"),
            (Zone::Deck, ..) if heap.get(part, moving::BOTTOM) => {
                say!(self, "to the bottom of the deck: {owned}", "{owned}置于牌堆底")
            }
            (Zone::Deck, ..) if !heap.get(part, moving::PLACES).is_empty() => {
                say!(self, "into the deck: {owned}", "{owned}置入牌堆")
            }
            (Zone::Deck, ..) => say!(self, "to the top of the deck: {owned}", "{owned}置于牌堆顶"),
            (Zone::Pile, ..) => {
                let pile = self.symbol(heap.get(part, moving::PILE));
                say!(self, "to {to}'s {pile}: {owned}", "{owned}置为{to}的“{pile}”")
            }
            (Zone::Equipment, ..) if let Some(name) = heap.get(part, moving::AS_NAME) => {
                let name = self.name(name);
                say!(self, "to {to}'s equipment zone: {owned} as {name}", "{owned}当{name}置入{to}的装备区")
            }
            (zone @ (Zone::Equipment | Zone::Judgement), ..) => {
                let zone = zone.shown(self.lang);
                say!(self, "to {to}'s {zone}: {owned}", "{owned}置入{to}的{zone}")
            }
            (Zone::Outside, ..) => say!(self, "out of the game: {owned}", "{owned}移出游戏"),
            (zone, ..) => {
                let zone = zone.shown(self.lang);
                say!(self, "to the {zone}: {owned}", "{owned}置入{zone}")
            }
        })
    }
}
