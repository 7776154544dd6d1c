//! One player making another's choices. The rules still ask the one whose choice it is, and only the answerer changes.

use super::{Game, Prompt, Res};
use crate::ids::*;
use crate::program::{Hook, SkillOrigin};
use crate::value::{Card, Value};
use crate::vocabulary::records::{request, using};
use crate::vocabulary::{Query, Record};

impl Game<'_> {
    #[inline(always)]
    pub(super) fn hand_to_decider(&mut self) -> Res<()> {
        let hooks = [Hook::Query(Query::Decider), Hook::Query(Query::TargetDecider)];
        if self.listeners.any_of(hooks) { self.find_decider() } else { Ok(()) }
    }

    #[cold]
    fn find_decider(&mut self) -> Res<()> {
        let subject = self.question.subject;
        self.question.seat = subject;
        if self.is_a_modes_question() {
            return Ok(());
        }
        let usual = self.living_decider(Query::Decider, Card::named(NameId(0)), subject)?;
        let mut decider = usual;
        if let Some((card, is_first_target)) = self.aimed_card() {
            decider = self.living_decider(Query::TargetDecider, card, usual)?;
            self.question.continuing &= decider == usual || !is_first_target;
        }
        self.question.seat = decider;
        Ok(())
    }

    /// Such a question may depend on a hidden role, so it stays with its player.
    pub(super) fn is_a_modes_question(&self) -> bool {
        let is_a_modes = |skill: SkillId| self.program.skills[skill].origin == SkillOrigin::Mode;
        let is_outside_turns = || self.open_events().all(|event| self.heap.record(event) != Record::Turn);
        matches!(self.question.prompt, Prompt::Pick(_) | Prompt::Menu(_))
            && self.question.source.map_or_else(is_outside_turns, is_a_modes)
    }

    fn living_decider(&mut self, query: Query, card: Card, otherwise: Seat) -> Res<Seat> {
        let decider = self.modified(query, [self.question.subject.word(), card.word(), 0], otherwise)?;
        Ok(if self.board.is_alive(decider) { decider } else { otherwise })
    }

    /// The card whose targets are being asked for, and whether it has none yet.
    fn aimed_card(&self) -> Option<(Card, bool)> {
        let (Prompt::Target { card } | Prompt::Name { card }) = self.question.prompt else { return None };
        let fields = self.heap.fields(self.open_events().next_back()?);
        Some(match fields.record() {
            Record::Request => (fields.get(request::CARD)?, fields.get(request::TARGETS).is_empty()),
            Record::Use => (fields.get(using::CARD), false),
            _ => (Card::named(card), false),
        })
    }

    /// Whose choice `viewer` is making just now. For that long, they see the cards that the other sees.
    #[inline]
    pub(crate) fn standing_in_for(&self, viewer: Seat) -> Option<Seat> {
        self.question.on_behalf_of().filter(|_| self.waiting && self.question.seat == viewer)
    }

    /// Picking targets needs no look at a hand.
    #[inline]
    pub(super) fn sees_as_decider(&self, viewer: Seat, card: CardId) -> bool {
        self.standing_in_for(viewer).is_some_and(|subject| {
            !matches!(self.question.prompt, Prompt::Target { .. } | Prompt::Name { .. })
                && (self.board.cards[card].owner == Some(subject) || self.has_glimpsed(subject, card))
        })
    }
}
