//! What one seat can see. Bots and people are given this, never the game.

use super::{Game, Question};
use crate::ids::*;
use crate::value::{Face, Word};
use crate::vocabulary::{Gender, Phase, Zone};

#[derive(Debug, Clone, PartialEq)]
pub struct View {
    pub seat: Seat,
    pub players: Vec<PlayerView>,
    pub current: Seat,
    pub phase: Option<Phase>,
    pub deck_size: usize,
    /// The cards of the deck that this seat is looking at, from the top.
    pub deck_seen: Vec<CardView>,
    pub discard_pile: Vec<CardView>,
    /// `None` for a face-down card.
    pub processing: Vec<Option<CardView>>,
    /// The tags on the cards that this seat can see.
    pub card_tags: Vec<(CardId, SymbolId)>,
    /// Only the seat that is asked sees that anyone is, since being asked gives away having a choice.
    pub question: Option<Question>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PlayerView {
    pub alive: bool,
    /// Where they sit now.
    pub place: Seat,
    pub general: Option<GeneralId>,
    pub hidden: bool,
    /// Only in their own view.
    pub hidden_general: Option<GeneralId>,
    /// The main and the deputy. Empty for a seat that has one general.
    pub generals: Vec<GeneralView>,
    /// The skills of those that are hidden. Only in their own view.
    pub hidden_skills: Vec<SkillId>,
    /// Whether they are a side of their own.
    pub apart: bool,
    pub kingdom: SymbolId,
    pub gender: Gender,
    /// `None` while it is hidden from this seat.
    pub role: Option<SymbolId>,
    pub hp: i32,
    pub max_hp: i32,
    pub armour: i32,
    pub abolished_slots: Vec<SymbolId>,
    /// One entry for each slot beyond the first of its kind.
    pub extra_slots: Vec<SymbolId>,
    pub judgement_abolished: bool,
    pub face_down: bool,
    pub chained: bool,
    pub skills: Vec<SkillId>,
    pub marks: Vec<(VariableId, i32)>,
    /// The `open` memories, and the seat's own `secret` ones.
    pub memories: Vec<(VariableId, Vec<Word>)>,
    pub hand_size: usize,
    /// The hand cards that this seat can see.
    pub hand: Vec<CardView>,
    pub equipment: Vec<CardView>,
    pub judgement: Vec<CardView>,
    /// Each card on the general with its pile; `None` for one that is face down.
    pub piles: Vec<(SymbolId, Option<CardView>)>,
}

/// One of a seat's two generals.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GeneralView {
    /// Absent for a soldier, and for a hidden one that this seat does not know.
    pub general: Option<GeneralId>,
    pub hidden: bool,
    /// Whether it has lost all its skills.
    pub silenced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CardView {
    pub id: CardId,
    pub printed: Face,
    /// What it stands for in a judgement or equipment zone, and otherwise its printed name.
    pub name: NameId,
    pub zone: Zone,
    /// For a card that stands for a general.
    pub general: Option<GeneralId>,
}

impl Game<'_> {
    pub fn view(&self, seat: Seat) -> View {
        let board = &self.board;
        View {
            seat,
            players: self.seats().map(|other| self.player_view(seat, other)).collect(),
            current: board.current,
            phase: board.phase,
            deck_size: board.deck.len(),
            deck_seen: self.visible(seat, &board.deck).rev().collect(),
            discard_pile: self.visible(seat, &board.discard).collect(),
            processing: board.processing.iter().map(|&id| self.card_view(seat, id)).collect(),
            card_tags: self
                .scopes
                .card_tags
                .iter()
                .filter(|tag| self.can_see(seat, tag.card))
                .map(|tag| (tag.card, tag.tag))
                .collect(),
            question: self.question().filter(|question| question.seat == seat).cloned(),
        }
    }

    pub(crate) fn player_view(&self, viewer: Seat, seat: Seat) -> PlayerView {
        let player = &self.board.players[seat];
        let mut skills: Vec<SkillId> =
            self.holdings.iter().filter(|holding| holding.seat == seat).map(|holding| holding.skill).collect();
        skills.sort_unstable();
        skills.dedup();
        let halves = player.pair.iter().flat_map(|pair| &pair.halves);
        let own_hidden = halves.filter(|half| half.hidden && seat == viewer);
        PlayerView {
            generals: self.generals_seen(viewer, seat).collect(),
            hidden_skills: own_hidden.flat_map(|half| half.skills.iter().copied()).collect(),
            apart: player.pair.as_ref().is_some_and(|pair| pair.apart),
            alive: self.board.is_alive(seat),
            general: player.general,
            hidden: player.hidden.is_some(),
            hidden_general: player.hidden.as_ref().filter(|_| seat == viewer).and_then(|hidden| hidden.general),
            kingdom: player.kingdom,
            gender: player.gender,
            role: player.role.filter(|_| self.is_among(viewer, player.role_known_to)),
            hp: player.hp,
            max_hp: player.max_hp,
            place: self.board.place(seat),
            armour: player.armour,
            abolished_slots: player.abolished_slots.to_vec(),
            extra_slots: player.extra_slots.clone(),
            judgement_abolished: player.judgement_abolished,
            memories: self.memories(viewer, seat),
            face_down: player.face_down,
            chained: player.chained,
            skills,
            marks: self.marks(seat).collect(),
            hand_size: player.hand.len(),
            hand: self.visible(viewer, &player.hand).collect(),
            equipment: self.visible(viewer, &player.equipment).collect(),
            judgement: self.visible(viewer, &player.judgement).collect(),
            piles: self
                .board
                .piled_on(seat)
                .map(|id| (self.board.cards[id].pile, self.card_view(viewer, id)))
                .collect(),
        }
    }

    pub(crate) fn generals_seen(&self, viewer: Seat, seat: Seat) -> impl Iterator<Item = GeneralView> {
        self.pair(seat).into_iter().flat_map(|pair| &pair.halves).map(move |half| GeneralView {
            general: half.general.filter(|_| self.is_among(viewer, half.known_to)),
            hidden: half.hidden,
            silenced: half.silenced,
        })
    }

    fn visible(&self, viewer: Seat, cards: &[CardId]) -> impl DoubleEndedIterator<Item = CardView> {
        cards.iter().filter_map(move |&id| self.card_view(viewer, id))
    }

    fn card_view(&self, viewer: Seat, id: CardId) -> Option<CardView> {
        let card = &self.board.cards[id];
        self.can_see(viewer, id).then(|| CardView {
            id,
            printed: card.printed,
            name: self.zone_name(id),
            zone: card.zone,
            general: self.board.general_behind(id),
        })
    }
}
