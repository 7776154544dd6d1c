//! Who is on whose side, inferred from who has helped and harmed whom in public.

use std::array::from_fn;

use sgs_runtime::bot_view::{Bookmark, BotView, Happening};
use sgs_runtime::ids::{Id, MAX_SEATS, NameId, Seat, Seats, SymbolId};
use sgs_runtime::program::TargetPool;
use sgs_runtime::vocabulary::Zone;
use smallvec::{SmallVec, smallvec};

use crate::Weights;
use crate::knowledge::{CardValues, Part, Sides};

/// A friend's gain counts for a little less than one's own.
pub const FRIEND: f32 = 0.9;
/// For an enemy who must not die yet.
const WARD: f32 = 0.6;
/// How much more the HP counts of one whose death ends the game.
const VITAL: f32 = 1.4;
/// How much its own HP counts to a bot that has tired of a deadlock.
const RECKLESS: f32 = 0.2;
/// How strongly one deed tells.
pub const TELLING: f32 = 1.6;
/// No role is ever ruled out by conduct alone.
const DOUBT: f32 = 0.004;

/// What a gain to each seat is worth to the bot: 1 for itself, and down to -1 for an enemy.
#[derive(Debug, Clone)]
pub struct Stance {
    goods: [f32; MAX_SEATS],
    lives: [f32; MAX_SEATS],
    /// The chance that their death ends the game.
    vital: [f32; MAX_SEATS],
}

impl Stance {
    pub fn caring_only_for(seat: Seat) -> Self {
        Self::uniform(seat, 0.0)
    }

    pub fn against_all(seat: Seat) -> Self {
        Self::uniform(seat, -1.0)
    }

    fn uniform(seat: Seat, others: f32) -> Self {
        let goods = from_fn(|index| if index == seat.index() { 1.0 } else { others });
        Self { goods, lives: goods, vital: [0.0; MAX_SEATS] }
    }

    pub fn regarding(view: BotView, regard: impl Fn(Seat) -> f32) -> Self {
        let mut stance = Self::against_all(view.seat());
        view.seats().filter(|&seat| seat != view.seat()).for_each(|seat| stance.goods[seat.index()] = regard(seat));
        Self { lives: stance.goods, ..stance }
    }

    pub fn weigh(&mut self, view: BotView, weights: &Weights) {
        for seat in view.seats().take(MAX_SEATS) {
            let index = seat.index();
            let vital = |factor: f32| 1.0 + self.vital[index] * (factor - 1.0);
            let (goods, life) = if seat == view.seat() {
                (vital(weights.vital_own_goods), weights.own_life * vital(weights.vital_friend_life))
            } else if self.goods[index] > 0.0 {
                let goods = weights.friend_goods * vital(weights.vital_friend_goods);
                (goods, weights.friend_life * vital(weights.vital_friend_life))
            } else {
                let exposed = 1.0 + weights.exposed / (1 + view.standing(seat).hand_size) as f32;
                let goods = weights.enemy_goods * vital(weights.vital_enemy_goods);
                (goods, weights.enemy_life * vital(weights.vital_enemy_life) * exposed)
            };
            self.goods[index] *= goods;
            self.lives[index] *= life;
        }
    }

    #[inline]
    pub fn vital(&self, seat: Seat) -> f32 {
        self.vital[seat.index() % MAX_SEATS]
    }

    pub fn make_reckless(&mut self, seat: Seat) {
        self.lives[seat.index() % MAX_SEATS] *= RECKLESS;
    }

    #[inline]
    pub fn toward(&self, seat: Seat) -> f32 {
        self.goods[seat.index() % MAX_SEATS]
    }

    /// The same for their HP.
    #[inline]
    pub fn toward_life(&self, seat: Seat) -> f32 {
        self.lives[seat.index() % MAX_SEATS]
    }
}

/// A number for each seat and each role that was dealt.
type Grid = SmallVec<[f32; 48]>;

/// What anyone who watches the table could work out. It tells no seat a secret, so all those of a game share one.
#[derive(Debug, Clone, Default)]
pub struct Allegiance {
    bookmark: Bookmark,
    /// The living, and those whose roles are open, when `roles` was last worked out.
    noticed: Option<(Seats, Seats, bool)>,
    roles: SmallVec<[Role; 6]>,
    /// How each role regards each other one.
    regard: Grid,
    /// How well each seat's conduct fits each role.
    fit: Grid,
    /// The last stance, with whose it was and the roles that they knew. Most questions come in runs.
    last: Option<(Seat, Known, Stance)>,
}

type Known = [Option<SymbolId>; MAX_SEATS];

#[derive(Debug, Clone, Copy)]
struct Role {
    part: Part,
    dealt: f32,
    alive: f32,
}

impl Allegiance {
    /// Catches up with the game.
    pub fn watch(&mut self, view: BotView, sides: &Sides, card_values: &CardValues) {
        let open: Seats = view.seats().filter(|&seat| view.open_role(seat).is_some()).collect();
        let now = Some((view.alive(), open, view.role(view.seat()).is_some()));
        if self.noticed != now {
            self.noticed = now;
            self.count_roles(view, sides);
        }
        if self.roles.is_empty() || open.count() as usize == view.players() {
            return;
        }
        // Forged bytecode can put any seat in the history.
        let table: Seats = view.seats().collect();
        let (mut bookmark, mut public) = (self.bookmark, None);
        view.read_history(&mut bookmark, |happening| {
            let Some((doer, affected, benefit)) = deed(happening, view, card_values) else { return };
            if !open.has(doer) && table.has(doer) {
                for target in affected.and(table).without(doer).in_order_from(doer) {
                    let odds = public.get_or_insert_with(|| self.odds(view, |seat| view.open_role(seat)));
                    self.note(doer, &odds[target.index() * self.roles.len()..], benefit);
                }
            }
        });
        self.bookmark = bookmark;
    }

    pub fn stance(&mut self, view: BotView) -> Stance {
        let mut known: Known = [None; MAX_SEATS];
        view.seats().zip(&mut known).for_each(|(seat, role)| *role = view.role(seat));
        match &self.last {
            Some((seat, earlier, stance)) if (*seat, earlier) == (view.seat(), &known) => stance.clone(),
            _ => {
                let stance = self.work_out_stance(view);
                self.last = Some((view.seat(), known, stance.clone()));
                stance
            }
        }
    }

    fn work_out_stance(&self, view: BotView) -> Stance {
        let mut stance = Stance::against_all(view.seat());
        let Some(own) = view.role(view.seat()).and_then(|role| self.index_of(role)) else { return stance };
        let (odds, width) = (self.odds(view, |seat| view.role(seat)), self.roles.len());
        let vital = |role: &Role| if role.part.fatal.is_some() { VITAL } else { 1.0 };
        for (seat, odds) in odds.chunks(width).enumerate() {
            let weighed = || odds.iter().zip(&self.regard[own * width..]).map(|(chance, regard)| chance * regard);
            stance.goods[seat] = weighed().sum();
            stance.lives[seat] = weighed().zip(&self.roles).map(|(regard, role)| regard * vital(role)).sum();
            let fatal = odds.iter().zip(&self.roles).filter(|(_, role)| role.part.fatal.is_some());
            stance.vital[seat] = fatal.map(|(chance, _)| chance).sum();
        }
        (stance.goods[view.seat().index()], stance.lives[view.seat().index()]) = (1.0, vital(&self.roles[own]));
        stance
    }

    /// The chance that a seat has a role, as the one who looks would put it.
    pub fn belief(&self, view: BotView) -> impl Fn(Seat, SymbolId) -> f32 {
        let odds = self.odds(view, |seat| view.role(seat));
        move |seat, role| self.index_of(role).map_or(0.0, |role| odds[seat.index() * self.roles.len() + role])
    }

    fn index_of(&self, role: SymbolId) -> Option<usize> {
        self.roles.iter().position(|known| known.part.role == role)
    }

    fn count_roles(&mut self, view: BotView, sides: &Sides) {
        self.last = None;
        let dealt = view.roles_dealt();
        let roles = dealt.chunk_by(|a, b| a == b).map(|same| {
            let is_dead = |&seat: &Seat| !view.alive().has(seat) && view.open_role(seat) == Some(same[0]);
            let (dealt, dead) = (same.len() as f32, view.seats().filter(is_dead).count() as f32);
            Role { part: sides.part(same[0]), dealt, alive: dealt - dead }
        });
        self.roles = roles.collect();
        if self.fit.len() != view.players() * self.roles.len() {
            self.fit = smallvec![1.0; view.players() * self.roles.len()];
        }
        let roles = &self.roles;
        self.regard =
            roles.iter().flat_map(|own| roles.iter().map(|other| regard(own.part, other.part, roles))).collect();
    }

    /// Each seat's chance of each role.
    fn odds(&self, view: BotView, known: impl Fn(Seat) -> Option<SymbolId>) -> Grid {
        let width = self.roles.len();
        let mut odds: Grid = smallvec![0.0; self.fit.len()];
        let mut unplaced: SmallVec<[f32; 8]> = self.roles.iter().map(|role| role.dealt).collect();
        let mut masked = SmallVec::<[usize; 16]>::new();
        for seat in view.seats().filter(|_| width > 0) {
            let row = seat.index() * width;
            match known(seat).and_then(|role| self.index_of(role)) {
                Some(role) => (odds[row + role], unplaced[role]) = (1.0, unplaced[role] - 1.0),
                None => masked.push(row),
            }
        }
        match width {
            _ if masked.is_empty() => {}
            ..=4 => self.share_out::<4>(&mut odds, &masked, &unplaced),
            _ => self.share_out::<MAX_SEATS>(&mut odds, &masked, &unplaced),
        }
        odds
    }

    /// Scales the fits of the masked rows in turn, so that seats add up to one and roles to their number. Rows are
    /// padded to a fixed width, which lets a processor take each in one step.
    fn share_out<const WIDTH: usize>(&self, odds: &mut [f32], masked: &[usize], unplaced: &[f32]) {
        let padded = |row: &[f32]| -> [f32; WIDTH] { from_fn(|role| row.get(role).copied().unwrap_or(0.0)) };
        let (width, unplaced) = (unplaced.len(), padded(unplaced));
        let mut rows: SmallVec<[_; 8]> = masked.iter().map(|&row| padded(&self.fit[row..row + width])).collect();
        for _ in 0..4 {
            let sums = rows.iter().fold([0.0; WIDTH], |sums, row| from_fn(|role| sums[role] + row[role]));
            let scales: [f32; WIDTH] = from_fn(|role| unplaced[role].max(0.0) / sums[role].max(1e-9));
            for row in rows.iter_mut() {
                let scaled: [f32; WIDTH] = from_fn(|role| row[role] * scales[role]);
                let scale = 1.0 / scaled.iter().sum::<f32>().max(1e-9);
                *row = scaled.map(|chance| chance * scale);
            }
        }
        for (&start, row) in masked.iter().zip(&rows) {
            odds[start..start + width].iter_mut().zip(row).for_each(|(cell, &chance)| *cell = chance);
        }
    }

    /// A deed fits a role as far as that role would have wanted it.
    fn note(&mut self, doer: Seat, odds_of_target: &[f32], benefit: f32) {
        self.last = None;
        let width = self.roles.len();
        let fit = &mut self.fit[doer.index() * width..][..width];
        for (fit, regard) in fit.iter_mut().zip(self.regard.chunks(width)) {
            let wanted = TELLING * benefit * regard.iter().zip(odds_of_target).map(|(a, b)| a * b).sum::<f32>();
            *fit *= if wanted >= 0.0 { 1.0 + wanted } else { 1.0 / (1.0 - wanted) };
        }
        let best = fit.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        fit.iter_mut().for_each(|fit| *fit = (*fit / best).max(DOUBT));
    }
}

/// Of several enemy sides, the largest is the most pressing.
fn regard(own: Part, other: Part, roles: &[Role]) -> f32 {
    let is_friend = |part: Part| part.side == own.side && !(own.solitary && part.role == own.role);
    let enemies = || roles.iter().filter(|role| role.part.side.is_some() && role.part.side != own.side);
    let heads = |side| roles.iter().filter(|role| role.part.side == side).map(|role| role.alive).sum::<f32>();
    let rivals = if own.solitary { heads(own.side) - 1.0 } else { 0.0 };
    if own.side.is_none() || other.side.is_none() {
        0.0
    } else if is_friend(other) {
        FRIEND
    } else if other.fatal.is_some_and(|winner| Some(winner) != own.side)
        && enemies().map(|role| role.alive).sum::<f32>() + rivals > 1.0
    {
        WARD
    } else if other.fatal.is_some() {
        -1.0
    } else {
        let share = (heads(other.side) / enemies().map(|role| heads(role.part.side)).fold(1.0, f32::max)).min(1.0);
        -(share * share).max(0.25)
    }
}

/// Who chose to do how much good to whom.
pub fn deed(happening: Happening, view: BotView, card_values: &CardValues) -> Option<(Seat, Seats, f32)> {
    let targets_of = |card: NameId| view.program().names[card].targets;
    let lean = |card: NameId| (card_values.cards[card].lean / 1.5).clamp(-1.0, 1.0);
    Some(match happening {
        Happening::Use { user, against: Some((answered, target)), .. } if target != user => {
            (user, Seats::only(target), -lean(answered))
        }
        Happening::Use { user, card, targets, .. } if targets_of(card)?.count.is_some() => (user, targets, lean(card)),
        Happening::Damage { source: Some(source), target, aimed: true, .. } => (source, Seats::only(target), -0.8),
        Happening::Recovery { source: Some(source), player, card, .. }
            if card.and_then(targets_of).is_none_or(|targets| targets.pool != TargetPool::Everyone) =>
        {
            (source, Seats::only(player), 1.5)
        }
        Happening::Move { from: Some(from), origin, to, destination, mover: Some(mover), .. } => match (origin, to) {
            (Zone::Judgement, _) if mover != from => (mover, Seats::only(from), 2.5),
            (Zone::Hand | Zone::Equipment, _) if mover != from => (mover, Seats::only(from), -0.3),
            (Zone::Hand, Some(to)) if destination.is_personal() => (mover, Seats::only(to), 0.6),
            _ => return None,
        },
        _ => return None,
    })
}
