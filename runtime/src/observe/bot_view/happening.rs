//! Events as the whole table sees them: who did what to whom, and never which hidden card it was.

use super::BotView;
use crate::Game;
use crate::ids::*;
use crate::value::{Card, Event};
use crate::vocabulary::records::*;
use crate::vocabulary::{Phase, Record, Zone};

#[derive(Debug, Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub enum Happening {
    Turn { player: Seat },
    Phase { player: Seat, phase: Phase },
    Drawing { player: Seat, amount: i32 },
    Request { player: Seat },
    /// `against` is the card that this one answers, and whom that was aimed at.
    Use { user: Seat, card: NameId, targets: Seats, against: Option<(NameId, Seat)> },
    /// `stands` until it is cancelled or has no effect. `responses` is absent if the target cannot answer it.
    Targeting { user: Seat, card: NameId, target: Seat, stands: bool, responses: Option<i32>, bonus: i32 },
    /// `spreads` if it would pass along a chain. `aimed` unless a card or a chain brought it.
    Damage { source: Option<Seat>, target: Seat, amount: i32, spreads: bool, aimed: bool },
    HpLoss { player: Seat, amount: i32 },
    Recovery { player: Seat, source: Option<Seat>, amount: i32, card: Option<NameId> },
    Death { player: Seat },
    Chaining { player: Seat },
    TurningOver { player: Seat },
    Judgement { player: Seat },
    Move { from: Option<Seat>, origin: Zone, to: Option<Seat>, destination: Zone, mover: Option<Seat>, count: i32 },
    Other,
}

const TOLD: [Record; 5] = [Record::Use, Record::Damage, Record::Recovery, Record::Move, Record::Death];

/// How far the history has been read.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bookmark([Event; TOLD.len()]);

impl BotView<'_, '_> {
    /// Tells the uses, damage, recoveries, moves and deaths since the bookmark, kind by kind, and moves it on.
    #[inline]
    pub fn read_history(self, bookmark: &mut Bookmark, mut tell: impl FnMut(Happening)) {
        for (record, last_read) in TOLD.into_iter().zip(&mut bookmark.0) {
            let known = *last_read;
            let unread = self.game.heap.history(record, Event::GAME).take_while(|&event| event != known);
            for (index, event) in unread.enumerate() {
                if index == 0 {
                    *last_read = event;
                }
                tell(self.game.happening(event));
            }
        }
    }

    /// What the card that this seat is asked for would be a reply to.
    pub fn window(self) -> Option<Happening> {
        let (heap, event) = (&self.game.heap, self.question().and(self.game.open_events().next_back())?);
        let window = (heap.record(event) == Record::Request).then(|| heap.get(event, request::WINDOW))?;
        Some(self.game.happening(window?))
    }

    /// The events that are being resolved, the innermost first.
    pub fn resolving(self) -> impl Iterator<Item = Happening> {
        self.game.open_events().rev().map(move |event| self.game.happening(event))
    }
}

fn name(card: Card) -> NameId {
    card.fixed_face().unwrap_or_default().name
}

impl Game<'_> {
    pub(super) fn happening(&self, event: Event) -> Happening {
        let (heap, fields) = (&self.heap, self.heap.fields(event));
        macro_rules! get {
            ($field:expr) => {
                fields.get($field)
            };
        }
        match fields.record() {
            Record::Turn => Happening::Turn { player: get!(turn::PLAYER) },
            Record::Phase => Happening::Phase { player: get!(phase::PLAYER), phase: get!(phase::PHASE) },
            Record::Drawing => Happening::Drawing { player: get!(drawing::PLAYER), amount: get!(drawing::AMOUNT) },
            Record::Request => Happening::Request { player: get!(request::PLAYER) },
            Record::Use => Happening::Use {
                user: get!(using::USER),
                card: name(get!(using::CARD)),
                targets: heap.iter(get!(using::TARGETS)).collect(),
                against: get!(using::AGAINST)
                    .map(|answered| (name(heap.get(answered, aim::CARD)), heap.get(answered, aim::TARGET))),
            },
            Record::Targeting => {
                let (used, target) = (heap.fields(get!(aim::USE)), get!(aim::TARGET));
                let is_answerable = get!(aim::CANCELLABLE)
                    && get!(aim::ANSWERABLE)
                    && used.get(using::CANCELLABLE)
                    && used.get(using::ANSWERABLE);
                Happening::Targeting {
                    user: get!(aim::USER),
                    card: name(get!(aim::CARD)),
                    target,
                    stands: get!(aim::EFFECTIVE) && !get!(aim::CANCELLED),
                    responses: is_answerable.then(|| get!(aim::RESPONSES)),
                    bonus: get!(aim::BONUS).saturating_add(used.get(using::BONUS)),
                }
            }
            Record::Damage => Happening::Damage {
                source: get!(damage::SOURCE),
                target: get!(damage::TARGET),
                amount: get!(damage::AMOUNT),
                spreads: get!(damage::NATURE) != SymbolId(0) && !get!(damage::CHAINED),
                aimed: get!(damage::CARD).is_none() && !get!(damage::CHAINED) && !get!(damage::TRANSFERRED),
            },
            Record::HpLoss => Happening::HpLoss { player: get!(hp_loss::PLAYER), amount: get!(hp_loss::AMOUNT) },
            Record::Recovery => Happening::Recovery {
                player: get!(recovery::PLAYER),
                source: get!(recovery::SOURCE),
                amount: get!(recovery::AMOUNT),
                card: get!(recovery::CARD).map(name),
            },
            Record::Death => Happening::Death { player: get!(death::PLAYER) },
            Record::Status if get!(status::WILL_CHAIN) => Happening::Chaining { player: get!(status::PLAYER) },
            Record::Status if get!(status::WILL_TURN) => Happening::TurningOver { player: get!(status::PLAYER) },
            Record::Judgement => Happening::Judgement { player: get!(judgement::PLAYER) },
            Record::Move => Happening::Move {
                from: get!(moving::FROM),
                origin: get!(moving::ORIGIN),
                to: get!(moving::TO),
                destination: get!(moving::DESTINATION),
                mover: get!(moving::BY),
                count: get!(moving::CARDS).len as i32,
            },
            _ => Happening::Other,
        }
    }
}
