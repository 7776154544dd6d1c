//! Who has which skill and why, and keeping the listeners in step with that.

use smallvec::SmallVec;

use super::{Game, Listener, Res, Veil};
use crate::events::Procedure;
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Post, Skill};
use crate::trace::Fact;
use crate::value::{Event, List, UNLIMITED, Value};
use crate::vocabulary::records::skill_change;
use crate::vocabulary::{Query, Record, Timing};
use crate::why::Moment;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Holding {
    pub seat: Seat,
    pub skill: SkillId,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// On the general, or gained since.
    Own,
    Equipment(CardId),
    /// From a `has` clause.
    Lent,
}

type Lent = SmallVec<[Holding; 8]>;

/// A skill that lends a skill that lends a skill settles within this many rounds.
const LENDING_ROUNDS: usize = 8;

impl<'p> Game<'p> {
    /// The definition that a skill has in this game. Of several replacements, the last pack's wins.
    #[inline(always)]
    pub(crate) fn version_of(&self, skill: SkillId) -> &'p Skill {
        &self.program.skills[if self.replacements.is_empty() { skill } else { self.replacement_of(skill) }]
    }

    #[cold]
    fn replacement_of(&self, skill: SkillId) -> SkillId {
        self.heap
            .iter(self.replacements)
            .rfind(|&other| self.program.skills[other].replaces == Some(skill))
            .unwrap_or(skill)
    }

    pub(crate) fn has_skill(&self, seat: Seat, skill: SkillId) -> bool {
        self.holdings.iter().any(|holding| holding.seat == seat && holding.skill == skill)
    }

    /// Tells whether the player did not have it before. A skill held for two reasons still acts once.
    pub(crate) fn add_holding(&mut self, holding: Holding) -> bool {
        let Holding { seat, skill, source } = holding;
        self.listeners.lent_as_of = None;
        self.coverage.iter_mut().for_each(|coverage| _ = coverage.arrived.insert(skill));
        let withheld = source == Source::Own && {
            let Skill { lord_only, post, .. } = *self.version_of(skill);
            lord_only && self.board.lord != Some(seat) || post == Some(Post::Deputy) && self.pair(seat).is_none()
        };
        if withheld || self.holdings.contains(&holding) {
            return false;
        }
        if source == Source::Own && self.is_foreign(seat, skill) {
            self.scopes.dormant.retain(|other| *other != holding);
            self.scopes.dormant.push(holding);
            return false;
        }
        let is_new = !self.has_skill(seat, skill);
        self.holdings.push(holding);
        if is_new {
            self.install(holding, Event::GAME, |_| true);
        }
        is_new
    }

    /// Installs those of a skill's clauses whose hook is wanted.
    pub(crate) fn install(&mut self, holding: Holding, scope: Event, wanted: impl Fn(Hook) -> bool) {
        let card = if let Source::Equipment(id) = holding.source { Some(id) } else { None };
        for &clause in &self.version_of(holding.skill).clauses {
            if wanted(self.program.clauses[clause].hook) {
                self.heap.mark_scope(scope);
                self.listeners.add(self.program, Listener { card, scope, ..Listener::new(clause, Some(holding.seat)) });
            }
        }
    }

    /// Lets a skill that is gone still hear one timing, which the caller raises next.
    pub(crate) fn linger(&mut self, holding: Holding, timing: Timing) {
        let is_wanted = |hook| hook == Hook::Timing(timing);
        if self.version_of(holding.skill).clauses.iter().any(|&clause| is_wanted(self.program.clauses[clause].hook)) {
            let scope = self.heap.event(Record::Batch);
            self.start(Procedure::Scope, scope);
            self.install(holding, scope, is_wanted);
        }
    }

    /// Returns the skills that are now lost altogether.
    pub(crate) fn remove_holdings(&mut self, doomed: impl Fn(&Holding) -> bool) -> SmallVec<[SkillId; 4]> {
        let mut lost = SmallVec::new();
        self.listeners.lent_as_of = None;
        self.scopes.dormant.retain(|holding| !doomed(holding));
        while let Some(index) = self.holdings.iter().position(&doomed) {
            let Holding { seat, skill, .. } = self.holdings.remove(index);
            let program = self.program;
            let is_its = |listener: &Listener| {
                let held = !listener.is_granted() && listener.scope == Event::GAME && listener.veil == Veil::None;
                listener.owner == Some(seat) && held && program.clauses[listener.clause].skill == skill
            };
            for &clause in &self.version_of(skill).clauses {
                self.listeners.remove_at(program, program.clauses[clause].hook, is_its);
            }
            match self.holdings.iter().find(|other| other.seat == seat && other.skill == skill) {
                Some(&other) => self.install(other, Event::GAME, |_| true),
                None => lost.push(skill),
            }
        }
        lost
    }

    pub(crate) fn gain_skill(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        let before = self.skills_had();
        let is_new = self.board.is_alive(seat) && self.add_holding(Holding { seat, skill, source: Source::Own });
        self.announce_skills_since(&before)?;
        self.settle()?;
        if !is_new {
            return Ok(());
        }
        self.tell(Fact::Skill { seat, skill, gained: true });
        self.announce_skill(Timing::SkillGained, seat, skill)
    }

    pub(crate) fn lose_skill(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        let holding = Holding { seat, skill, source: Source::Own };
        let had = self.has_skill(seat, skill);
        let before = self.skills_had();
        self.remove_holdings(|other| *other == holding);
        self.strike_from_pair(seat, skill);
        self.announce_skills_since(&before)?;
        self.end_loans(seat, skill)?;
        self.settle()?;
        if !had || self.has_skill(seat, skill) {
            return Ok(());
        }
        self.tell(Fact::Skill { seat, skill, gained: false });
        self.see_off(seat, skill)
    }

    /// What follows the loss of a skill.
    pub(super) fn see_off(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        self.release_piles(seat, skill);
        self.linger(Holding { seat, skill, source: Source::Own }, Timing::SkillLost);
        self.announce_skill(Timing::SkillLost, seat, skill)
    }

    /// Ends the lasting effects by which a player has this skill for a while.
    fn end_loans(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        for listener in self.listeners.at(Hook::Has).to_vec() {
            let mut lent = Lent::new();
            if listener.is_granted() {
                self.add_skills_lent(&listener, seat, &mut lent)?;
            }
            if lent.iter().any(|holding| holding.skill == skill) {
                self.listeners
                    .remove_where(self.program, |other| (other.env, other.clause) == (listener.env, listener.clause));
            }
        }
        Ok(())
    }

    fn announce_skill(&mut self, timing: Timing, seat: Seat, skill: SkillId) -> Res<()> {
        let event = self.heap.event(Record::SkillChange);
        self.heap.set(event, skill_change::PLAYER, seat);
        self.heap.set(event, skill_change::SKILL, skill);
        self.raise(timing, event)
    }

    pub(crate) fn is_yin(&self, seat: Seat, skill: SkillId) -> bool {
        self.scopes.yin.contains(&(seat, skill))
    }

    pub(crate) fn alternate(&mut self, seat: Seat, skill: SkillId) -> Res<()> {
        match self.scopes.yin.iter().position(|&entry| entry == (seat, skill)) {
            Some(index) => _ = self.scopes.yin.remove(index),
            None => self.scopes.yin.push((seat, skill)),
        }
        self.settle()?;
        self.tell(Fact::Alternated { seat, skill });
        self.announce_skill(Timing::Switched, seat, skill)
    }

    /// Seats a general as it starts a game: perhaps wounded, armoured or hidden.
    pub(crate) fn seat_general(&mut self, seat: Seat, id: GeneralId, kingdom: Option<SymbolId>, extra_hp: i32) {
        self.set_general(seat, id);
        let (general, player) = (&self.program.generals[id], &mut self.board.players[seat]);
        player.kingdom = kingdom.unwrap_or(general.kingdom);
        player.max_hp = general.hp.saturating_add(extra_hp).clamp(1, UNLIMITED);
        player.hp = general.starting_hp.saturating_add(extra_hp).clamp(-UNLIMITED, player.max_hp);
        player.armour = player.armour.max(general.armour);
        self.follow_kingdom(seat);
        self.hide(seat);
    }

    /// Gives a seat a general's HP, kingdom, gender and skills in place of the last one's.
    pub(crate) fn set_general(&mut self, seat: Seat, id: GeneralId) {
        self.unseat_general(seat);
        let (general, is_alive) = (&self.program.generals[id], self.board.is_alive(seat));
        let player = &mut self.board.players[seat];
        (player.general, player.kingdom, player.gender) = (Some(id), general.kingdom, general.gender);
        (player.hp, player.max_hp) = (general.hp, general.hp);
        for &skill in general.skills.iter().filter(|_| is_alive) {
            self.add_holding(Holding { seat, skill, source: Source::Own });
        }
        self.follow_kingdom(seat);
        self.withdraw_general(id);
    }

    /// Takes away the skills of whichever generals a seat has.
    pub(super) fn unseat_general(&mut self, seat: Seat) {
        self.unhide(seat);
        let of_pair = self.dissolve_pair(seat);
        let of_one = self.board.players[seat].general.map_or(&[][..], |old| &self.program.generals[old].skills);
        let printed = if of_pair.is_empty() { of_one } else { &of_pair };
        self.remove_holdings(|holding| {
            holding.seat == seat && holding.source == Source::Own && printed.contains(&holding.skill)
        });
        printed.iter().for_each(|&skill| self.release_piles(seat, skill));
    }

    pub(crate) fn withdraw_general(&mut self, id: GeneralId) {
        let index = self.heap.iter(self.pool).position(|other| other == id);
        if let Some(index) = index {
            self.pool = self.heap.without_item(self.pool, index);
        }
    }

    /// Call after any change that a `has` clause or an `any_change` trigger might be watching.
    #[inline(always)]
    pub(crate) fn settle(&mut self) -> Res<()> {
        if self.heeds_changes() { self.follow_changes() } else { Ok(()) }
    }

    /// False while there is nothing to [settle](Self::settle).
    #[inline(always)]
    pub(crate) fn heeds_changes(&self) -> bool {
        let scopes = &self.scopes;
        rarely(
            self.listeners.heeds_changes() | scopes.lending | scopes.has_standing_views
                || !scopes.watches.is_empty()
                || !self.board.reprieved.is_empty(),
        )
    }

    #[inline(never)]
    fn follow_changes(&mut self) -> Res<()> {
        if (self.listeners.any(Hook::Has) || self.scopes.lending) && !self.lending_stands() {
            self.refresh_lent_skills()?;
        }
        self.refresh_standing_views()?;
        self.review_watches()?;
        self.raise(Timing::Changed, Event::GAME)?;
        if self.board.reprieved.is_empty() { Ok(()) } else { self.review_reprieves() }
    }

    /// Whether the `has` clauses are sure to lend what they last did.
    #[inline]
    pub(super) fn lending_stands(&self) -> bool {
        self.listeners.lent_as_of == Some((self.board.alive, self.board.lord)) && self.lending_is_plain()
    }

    /// False while something else could change what a `has` gives, or is counting each time that one is asked.
    fn lending_is_plain(&self) -> bool {
        self.spent.is_empty()
            && self.board.concealed.is_empty()
            && !self.listeners.any(Hook::Query(Query::Skill))
            && self.coverage.is_none()
            && self.listeners.inquiry.is_none()
    }

    #[inline(never)]
    pub(super) fn refresh_lent_skills(&mut self) -> Res<()> {
        let (mut had, mut has_settled) = (None, false);
        for _ in 0..LENDING_ROUNDS {
            let mut due = Lent::new();
            self.find_lent_skills(&mut due)?;
            self.scopes.lending = !due.is_empty();
            if self.holdings.iter().filter(|holding| holding.source == Source::Lent).eq(&due) {
                has_settled = true;
                break;
            }
            // What is lent from the start was never gained.
            if had.is_none() && self.board.round > 0 && self.hears(Timing::SkillsChanged) {
                had = Some(self.skills_had());
            }
            let before = self.holdings.len();
            let is_over = |holding: &Holding| holding.source == Source::Lent && !due.contains(holding);
            for Holding { seat, skill, .. } in self.holdings.iter().copied().filter(is_over).collect::<Lent>() {
                self.release_piles(seat, skill);
            }
            self.remove_holdings(is_over);
            let kept = self.holdings.len();
            for holding in due {
                self.add_holding(holding);
            }
            if before == kept && kept == self.holdings.len() {
                has_settled = true;
                break;
            }
        }
        let is_steady = |listener: &Listener| self.program.concerns[listener.clause].is_steady;
        let stands = has_settled && self.lending_is_plain() && self.listeners.at(Hook::Has).iter().all(is_steady);
        self.listeners.lent_as_of = stands.then_some((self.board.alive, self.board.lord));
        if !self.board.concealed.is_empty() {
            self.lend_in_secret()?;
        }
        had.map_or(Ok(()), |had| self.announce_skills_since(&had))
    }

    fn find_lent_skills(&mut self, due: &mut Lent) -> Res<()> {
        for index in self.listeners.range(Hook::Has) {
            let listener = self.listeners[index];
            for seat in self.board.in_order(self.actors(&listener).and(self.board.alive)) {
                self.inquire(|| Moment::Lending(listener, seat));
                self.add_skills_lent(&listener, seat, due)?;
            }
        }
        Ok(())
    }

    fn add_skills_lent(&mut self, listener: &Listener, seat: Seat, to: &mut Lent) -> Res<()> {
        if self.actors(listener).has(seat) && self.works(listener)? { self.lend(listener, seat, to) } else { Ok(()) }
    }

    /// Whether a player has a skill, or would if the one that lends it were not suppressed.
    pub(crate) fn is_entitled_to(&mut self, seat: Seat, skill: SkillId) -> Res<bool> {
        let mut lent = Lent::new();
        for index in self.listeners.range(Hook::Has) {
            let listener = self.listeners[index];
            if self.actors(&listener).has(seat) && listener.veil.post().is_none() && !self.works(&listener)? {
                self.lend(&listener, seat, &mut lent)?;
            }
        }
        Ok(self.has_skill(seat, skill) || lent.iter().any(|holding| holding.skill == skill))
    }

    pub(super) fn skills_lent(&mut self, listener: &Listener, seat: Seat) -> Res<Vec<SkillId>> {
        let mut lent = Lent::new();
        self.lend(listener, seat, &mut lent)?;
        Ok(lent.iter().map(|holding| holding.skill).collect())
    }

    fn lend(&mut self, listener: &Listener, seat: Seat, to: &mut Lent) -> Res<()> {
        let (mark, function) = (self.heap.len(), self.program.clauses[listener.clause].function);
        let skills =
            self.evaluate(function, listener.arguments(Some(seat), [0; 3]))?.map_or(List::EMPTY, List::from_word);
        self.make_room(to.len() + skills.len as usize)?;
        for skill in self.heap.iter(skills) {
            to.push(Holding { seat, skill, source: Source::Lent });
        }
        self.heap.truncate(mark);
        if !skills.is_empty() && listener.veil.post().is_none() {
            self.cover_passive(listener);
        }
        Ok(())
    }

    /// The players who might act on a listener.
    #[inline]
    pub(crate) fn actors(&self, listener: &Listener) -> Seats {
        let clause = &self.program.clauses[listener.clause];
        // What the dead set going goes on, like a rule (principle 9).
        let goes_on = |owner: &Seat| {
            listener.is_granted()
                && !self.board.is_alive(*owner)
                && clause.kind == ClauseKind::Trigger { optional: false }
        };
        if clause.shared {
            self.board.alive
        } else {
            listener.owner.filter(|owner| !goes_on(owner)).map_or(Seats::NONE, Seats::only)
        }
    }
}
