//! Whom a card can be used on.

use super::{Game, Res};
use crate::ids::*;
use crate::program::{CardKind, Hook, TargetPool, Targets};
use crate::value::{Card, UNLIMITED, Value};
use crate::vocabulary::records::using;
use crate::vocabulary::{Query, Record};

/// One use that is being considered.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Aiming {
    pub user: Seat,
    /// A fixed card.
    pub card: Card,
    pub any_distance: bool,
    /// Whether the card's limit applies.
    pub counted: bool,
}

impl<'p> Game<'p> {
    #[inline(always)]
    pub(crate) fn kind_of(&self, fixed: Card) -> &'p CardKind {
        &self.program.names[fixed.fixed_name()]
    }

    /// Whether the card could be used, with its first target among those given.
    #[inline(always)]
    pub(crate) fn has_targets(&mut self, aiming: Aiming, among: Seats) -> Res<bool> {
        let Some(targets) = &self.kind_of(aiming.card).targets else { return Ok(false) };
        let fewest = targets.count.map_or(1, |(min, _)| min);
        Ok(!self.find_targets(aiming, self.target_pool(aiming.user, targets).and(among), 1)?.is_empty()
            && (fewest <= 1 || self.legal_targets(aiming)?.count() >= fewest))
    }

    pub(crate) fn legal_targets(&mut self, aiming: Aiming) -> Res<Seats> {
        let Some(targets) = &self.kind_of(aiming.card).targets else { return Ok(Seats::NONE) };
        self.find_targets(aiming, self.target_pool(aiming.user, targets), UNLIMITED)
    }

    /// For a target that a skill names. Unlike a player, a skill can aim a card "for yourself" at someone else.
    pub(crate) fn can_target(&mut self, aiming: Aiming, target: Seat) -> Res<bool> {
        let Some(targets) = &self.kind_of(aiming.card).targets else { return Ok(false) };
        let excluded = targets.pool == TargetPool::Others && target == aiming.user;
        Ok(!excluded && !self.find_targets(aiming, self.board.alive.and(Seats::only(target)), 1)?.is_empty())
    }

    fn target_pool(&self, user: Seat, targets: &Targets) -> Seats {
        self.board.alive.and(match targets.pool {
            TargetPool::User => Seats::only(user),
            TargetPool::Others => Seats::ALL.without(user),
            TargetPool::Everyone => Seats::ALL,
        })
    }

    /// May stop at `enough` targets.
    #[inline(always)]
    fn find_targets(&mut self, aiming: Aiming, pool: Seats, enough: i32) -> Res<Seats> {
        let kind = self.kind_of(aiming.card);
        let Some(targets) = &kind.targets else { return Ok(Seats::NONE) };
        // A card that stays on the table has to be one physical card.
        let stays = kind.delayed || kind.slot.is_some();
        if stays && aiming.card.id().is_none() {
            return Ok(Seats::NONE);
        }
        let is_free = targets.within.is_none()
            && targets.filter.is_none()
            && targets.naming.is_none()
            && kind.limit.is_none()
            && !kind.delayed
            && pool.and(self.listeners.subjects(Hook::Query(Query::Target))).is_empty()
            && (!stays || pool == Seats::only(aiming.user) && self.has_place_for(aiming.user, kind));
        if is_free { Ok(pool) } else { self.test_targets(aiming, kind, targets, pool, enough) }
    }

    /// Whether a card's limit is used up, with no skill that might lift it.
    #[inline]
    pub(crate) fn is_used_up(&self, user: Seat, card: Card) -> bool {
        !self.has_own_limits(user) && self.uses_so_far(user, card).is_some_and(|(used, limit)| used >= limit)
    }

    #[inline(always)]
    fn has_own_limits(&self, user: Seat) -> bool {
        self.is_asked(Query::UseLimit, [user.word(), 0, 0]) || self.is_asked(Query::BaseUseLimit, [user.word(), 0, 0])
    }

    /// The limit that a card starts from for this user, given its printed one.
    #[inline(always)]
    pub(crate) fn base_use_limit(&mut self, user: Seat, card: Card, printed: i32) -> Res<i32> {
        self.modified(Query::BaseUseLimit, [user.word(), card.word(), 0], printed)
    }

    /// A card that stays on the table is one card, and can lie in only one zone.
    #[inline(always)]
    pub(crate) fn more_targets(&mut self, user: Seat, card: Card) -> Res<i32> {
        let more = self.modified(Query::MoreTargets, [user.word(), card.word(), 0], 0)?;
        Ok(if more <= 0 || self.kind_of(card).delayed || self.kind_of(card).slot.is_some() { 0 } else { more })
    }

    /// The most targets that can be picked for a card that has a choice of them.
    #[inline(always)]
    pub(crate) fn most_targets(&mut self, user: Seat, card: Card, (min, max): (i32, i32)) -> Res<i32> {
        if self.kind_of(card).delayed {
            return Ok(max);
        }
        let most = self.modified(Query::MaxTargets, [user.word(), card.word(), 0], max)?.max(min);
        Ok(most.saturating_add(self.more_targets(user, card)?))
    }

    #[inline(never)]
    fn test_targets(
        &mut self,
        aiming: Aiming,
        kind: &CardKind,
        targets: &Targets,
        pool: Seats,
        mut enough: i32,
    ) -> Res<Seats> {
        let Aiming { user, card, .. } = aiming;
        let uses = if aiming.counted && kind.limit.is_some() { self.uses_so_far(user, card) } else { None };
        if uses.is_some_and(|(used, limit)| used >= limit) && !self.has_own_limits(user) {
            return Ok(Seats::NONE);
        }
        let call = |target: Seat| [user.word(), user.word(), 0, card.word(), target.word(), 0];
        let reach = match targets.within {
            Some(_) if targets.in_attack_range && !aiming.any_distance => Some(self.attack_range(user)?),
            Some(function) if !aiming.any_distance => self.probe(function, call(user))?.map(i32::from_word),
            _ => None,
        };
        let mut found = Seats::NONE;
        for target in pool.in_order_from(user) {
            let arguments = [user.word(), card.word(), target.word()];
            if let Some(usual) = reach {
                let reach = self.modified(Query::Reach, arguments, usual)?;
                let mut is_near = self.distance(user, target)? <= reach;
                if targets.in_attack_range && reach == usual {
                    is_near = self.modified(Query::InRange, [user.word(), target.word(), 0], is_near)?;
                }
                if !is_near {
                    continue;
                }
            }
            if let Some((used, printed)) = uses {
                let base = self.base_use_limit(user, card, printed)?;
                if used >= self.modified(Query::UseLimit, arguments, base)? {
                    continue;
                }
            }
            if let Some(filter) = targets.filter
                && self.probe(filter, call(target))?.is_none()
            {
                continue;
            }
            if !self.has_place_for(target, kind)
                || kind.delayed && self.holds_delayed(target, card.fixed_name())
                || self.forbids(Query::Target, [target.word(), card.word(), user.word()])?
                || targets.naming.is_some() && self.nameable(user, card, target, 1)?.is_empty()
            {
                continue;
            }
            found = found.with(target);
            enough -= 1;
            if enough == 0 {
                break;
            }
        }
        Ok(found)
    }

    /// How often the card has been used in its limit's period, and that limit.
    #[inline]
    pub(crate) fn uses_so_far(&self, user: Seat, card: Card) -> Option<(i32, i32)> {
        let (limit, period) = self.kind_of(card).limit?;
        let root = |card: Card| self.program.kinships[card.fixed_name()].root;
        let (period, mut count) = (self.period(period), 0);
        for event in self.heap.history(Record::Use, period) {
            let used = self.heap.fields(event);
            count += i32::from(
                root(used.get(using::CARD)) == root(card)
                    && used.get(using::COUNTED)
                    && used.get(using::USER) == user
                    && self.start_of(period).is_none_or(|start| event >= start),
            );
        }
        Some((count, limit))
    }

    /// False if the slot or the zone that this kind of card would stay in is abolished.
    #[inline(always)]
    pub(crate) fn has_place_for(&self, seat: Seat, kind: &CardKind) -> bool {
        let player = &self.board.players[seat];
        !(kind.delayed && player.judgement_abolished
            || kind.slot.is_some_and(|slot| player.abolished_slots.contains(&slot)))
    }

    pub(crate) fn holds_delayed(&self, seat: Seat, name: NameId) -> bool {
        self.board.players[seat].judgement.iter().any(|&id| self.zone_name(id) == name)
    }

    /// Those who can be named along with a target, as for 借刀杀人.
    pub(crate) fn nameable(&mut self, user: Seat, card: Card, target: Seat, enough: i32) -> Res<Seats> {
        let mut found = Seats::NONE;
        let Some(function) = self.kind_of(card).targets.and_then(|targets| targets.naming) else { return Ok(found) };
        for named in self.board.in_order(self.board.alive) {
            let arguments = [user.word(), user.word(), 0, card.word(), target.word(), named.word()];
            if found.count() < enough && self.probe(function, arguments)?.is_some() {
                found = found.with(named);
            }
        }
        Ok(found)
    }
}
