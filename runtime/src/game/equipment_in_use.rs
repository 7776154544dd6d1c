//! Equipment cannot be spent while its own skill is resolving (principle 12).

use super::{Frame, Game, OldRule};
use crate::events::Procedure;
use crate::ids::*;
use crate::program::{PickSpec, SkillOrigin};
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::Zone;
use crate::vocabulary::records::invocation;

impl Game<'_> {
    /// The cards of a pool that `chooser` may pick in an opening.
    #[inline]
    pub(crate) fn spendable(&mut self, pool: List<Word>, chooser: Seat, spec: &PickSpec) -> List<Word> {
        let is_a_cards = |skill: SkillId| matches!(self.program.skills[skill].origin, SkillOrigin::Card(_));
        let is_at_work = |frame: &Frame| {
            matches!(*frame, Frame::Event { event, procedure: Procedure::Invoke, .. }
                if is_a_cards(self.heap.get(event, invocation::SKILL)))
        };
        let may_hold_back = !self.board.players[chooser].equipment.is_empty()
            && (spec.skill.is_some_and(is_a_cards) || self.stack.iter().any(is_at_work));
        if may_hold_back { self.without_equipment_in_use(pool, chooser, spec) } else { pool }
    }

    #[inline(never)]
    fn without_equipment_in_use(&mut self, pool: List<Word>, chooser: Seat, spec: &PickSpec) -> List<Word> {
        let worn = &self.board.players[chooser].equipment;
        let is_held_back = |id: &CardId| match spec.skill {
            // While its clause is only being tried, there is no invocation to find.
            Some(skill) if self.gives_skill(*id, skill) => !spec.names_own_card,
            _ => self.invocations_of(*id, chooser).next().is_some(),
        };
        if !worn.iter().any(is_held_back) || self.keeps(OldRule::EquipmentInUseIsSpendable) {
            return pool;
        }
        let held_back: Vec<Word> = worn.iter().filter(|id| is_held_back(id)).map(|&id| Card::live(id).word()).collect();
        self.heap.filtered(pool, |item| !held_back.contains(&item))
    }

    /// Whether a card is made of equipment that `wearer` is using for some skill other than the running one.
    pub(crate) fn is_in_use(&self, card: Card, wearer: Seat) -> bool {
        let is_in_use = |&id: &CardId| {
            let place = &self.board.cards[id];
            (place.zone, place.owner) == (Zone::Equipment, Some(wearer))
                && self.invocations_of(id, wearer).any(|event| event != self.context().event)
        };
        self.materials(card).iter().any(is_in_use) && !self.keeps(OldRule::EquipmentInUseIsSpendable)
    }

    #[inline]
    fn invocations_of(&self, id: CardId, wearer: Seat) -> impl Iterator<Item = Event> {
        self.stack.iter().filter_map(move |frame| {
            let &Frame::Event { event, procedure: Procedure::Invoke, .. } = frame else { return None };
            let is_theirs = self.heap.get(event, invocation::OWNER) == Some(wearer);
            (is_theirs && self.gives_skill(id, self.heap.get(event, invocation::SKILL))).then_some(event)
        })
    }

    #[inline]
    fn gives_skill(&self, id: CardId, skill: SkillId) -> bool {
        matches!(self.program.skills[skill].origin, SkillOrigin::Card(name) if self.program.counts_as(self.zone_name(id), name))
    }
}
