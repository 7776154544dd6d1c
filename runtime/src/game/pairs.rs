//! A seat with two generals, a main and a deputy, each of which is hidden or face up.
//!
//! Invariant: the board shows only what is face up. A hidden general lies in the seat's [`Pair`], and its clauses are
//! listeners with a [`Veil`], which the seat does not hold and which do nothing unasked.

use std::sync::Arc;

use super::{Game, Holding, Listener, Res, Source, Veil};
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Post};
use crate::trace::{Fact, PostChange};
use crate::value::Value;
use crate::vocabulary::{Gender, Query};

#[derive(Debug, Clone)]
pub(crate) struct Pair {
    pub halves: [Half; 2],
    /// The one that its first reveal gives the seat.
    pub kingdom: SymbolId,
    /// The maximum HP that it began with, which everyone knows.
    pub dealt_hp: i32,
    /// Whether halving left half a point over, until the two are first face up together.
    pub spare_hp: bool,
    /// Whether these two have been face up together.
    pub introduced: bool,
    /// Whether the seat is a side of its own.
    pub apart: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Half {
    /// Absent for a soldier, who stands in for a general that was removed.
    pub general: Option<GeneralId>,
    pub gender: Gender,
    /// Those that it has in this post, and has not lost.
    pub skills: Vec<SkillId>,
    pub hidden: bool,
    /// Whether it has lost all its skills.
    pub silenced: bool,
    /// Those who know who it is, even while it is hidden.
    pub known_to: Seats,
}

impl Pair {
    pub fn half(&self, post: Post) -> &Half {
        &self.halves[post as usize]
    }

    pub fn hidden_posts(&self) -> impl Iterator<Item = Post> {
        Post::BOTH.into_iter().filter(|&post| self.half(post).hidden)
    }

    fn shown(&self) -> impl Iterator<Item = &Half> {
        self.halves.iter().filter(|half| !half.hidden)
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn pair(&self, seat: Seat) -> Option<&Pair> {
        self.board.players[seat].pair.as_deref()
    }

    pub(crate) fn half(&self, seat: Seat, post: Post) -> Option<&Half> {
        self.pair(seat).map(|pair| pair.half(post))
    }

    pub(crate) fn is_hidden(&self, seat: Seat, post: Post) -> bool {
        self.half(seat, post).is_some_and(|half| half.hidden)
    }

    pub(crate) fn edit_pair(&mut self, seat: Seat, edit: impl FnOnce(&mut Pair)) {
        self.board.players[seat].pair.as_mut().map(Arc::make_mut).map(edit);
    }

    fn edit_half(&mut self, seat: Seat, post: Post, edit: impl FnOnce(&mut Half)) {
        self.edit_pair(seat, |pair| edit(&mut pair.halves[post as usize]));
    }

    /// The hidden general that alone would give the seat this skill.
    pub(crate) fn post_hiding(&self, seat: Seat, skill: SkillId) -> Option<Post> {
        let pair = self.pair(seat).filter(|_| !self.has_skill(seat, skill))?;
        pair.hidden_posts().find(|&post| pair.half(post).skills.contains(&skill))
    }

    pub(super) fn hidden_half(&self, seat: Seat, post: Post, id: GeneralId) -> Half {
        let general = &self.program.generals[id];
        let suits = |&skill: &SkillId| self.version_of(skill).post.is_none_or(|only| only == post);
        let (skills, known_to) = (general.skills.iter().copied().filter(suits).collect(), Seats::only(seat));
        Half { general: Some(id), gender: general.gender, skills, hidden: true, silenced: false, known_to }
    }

    /// Gives a seat two hidden generals, and full HP.
    pub(crate) fn seat_pair(&mut self, seat: Seat, generals: [GeneralId; 2]) {
        self.unseat_general(seat);
        let (hp, kingdom) = (self.program.hp_of_pair(generals), self.program.kingdom_of_pair(generals));
        let halves = Post::BOTH.map(|post| self.hidden_half(seat, post, generals[post as usize]));
        let (dealt_hp, spare_hp) = ((hp / 2).max(1), hp % 2 == 1);
        let player = &mut self.board.players[seat];
        player.pair = Some(Arc::new(Pair { halves, kingdom, dealt_hp, spare_hp, introduced: false, apart: false }));
        (player.kingdom, player.hp, player.max_hp) = (SymbolId(0), dealt_hp, dealt_hp);
        generals.into_iter().for_each(|general| self.withdraw_general(general));
        self.follow_pair(seat);
    }

    /// Takes a seat's two generals away without a word, and gives the skills that it had from them.
    pub(super) fn dissolve_pair(&mut self, seat: Seat) -> Vec<SkillId> {
        let Some(pair) = self.board.players[seat].pair.take() else { return Vec::new() };
        self.veil_skills(seat);
        pair.shown().flat_map(|half| half.skills.iter().copied()).collect()
    }

    /// Brings the board and the listeners into step with a seat's pair. Skills that went are the caller's to remove.
    pub(crate) fn follow_pair(&mut self, seat: Seat) {
        let Some(pair) = self.board.players[seat].pair.clone() else { return };
        let (player, is_alive) = (&mut self.board.players[seat], self.board.alive.has(seat));
        player.general = pair.shown().find_map(|half| half.general);
        player.gender = pair.shown().next().map_or(Gender::Genderless, |half| half.gender);
        for &skill in pair.shown().flat_map(|half| &half.skills).filter(|_| is_alive) {
            self.add_holding(Holding { seat, skill, source: Source::Own });
        }
        self.veil_skills(seat);
    }

    /// Installs afresh the clauses of a seat's hidden generals, and the second copy of a skill that both have.
    pub(crate) fn veil_skills(&mut self, seat: Seat) {
        let program = self.program;
        self.listeners.remove_where(program, |listener| listener.owner == Some(seat) && listener.veil != Veil::None);
        self.board.concealed = self.board.concealed.without(seat);
        let Some(pair) = self.board.players[seat].pair.clone().filter(|_| self.board.is_alive(seat)) else { return };
        for post in pair.hidden_posts() {
            self.board.concealed = self.board.concealed.with(seat);
            for &skill in &pair.half(post).skills {
                let version = self.version_of(skill);
                let is_withheld = version.lord_only && self.board.lord != Some(seat);
                if !is_withheld && version.kingdom.is_none_or(|kingdom| kingdom == pair.kingdom) {
                    self.install_veiled(seat, skill, Veil::Hidden(post));
                }
            }
        }
        if let [main, deputy] = &pair.halves
            && !(main.hidden || deputy.hidden)
        {
            for &skill in main.skills.iter().filter(|skill| deputy.skills.contains(skill)) {
                self.install_veiled(seat, skill, Veil::Twin);
            }
        }
    }

    /// Of a skill that the seat has already, only what adds to a number counts again.
    pub(super) fn install_veiled(&mut self, seat: Seat, skill: SkillId, veil: Veil) {
        let is_held = self.has_skill(seat, skill);
        for &id in &self.version_of(skill).clauses {
            let clause = &self.program.clauses[id];
            // Nobody else can invoke what they do not know of, and a follow-up has had nothing to follow.
            let is_wanted = if is_held { clause.kind == ClauseKind::Add } else { !clause.shared && !clause.quiet };
            if is_wanted {
                self.listeners.add(self.program, Listener { veil, ..Listener::new(id, Some(seat)) });
            }
        }
    }

    /// What a hidden `has` would give is offered as if it were on that general.
    #[cold]
    pub(super) fn lend_in_secret(&mut self) -> Res<()> {
        self.listeners.remove_where(self.program, |listener| matches!(listener.veil, Veil::Lent(_)));
        for listener in self.listeners.at(Hook::Has).to_vec() {
            if let (Veil::Hidden(post), Some(seat)) = (listener.veil, listener.owner) {
                for skill in self.skills_lent(&listener, seat)? {
                    if !self.has_skill(seat, skill) {
                        self.install_veiled(seat, skill, Veil::Lent(post));
                    }
                }
            }
        }
        Ok(())
    }

    pub(crate) fn may_reveal(&mut self, seat: Seat) -> Res<bool> {
        Ok(!self.forbids(Query::Revealing, [seat.word(), 0, 0])?)
    }

    /// Turns a general face up without a word. The first to be turned fixes the seat's side.
    pub(crate) fn turn_face_up(&mut self, seat: Seat, post: Post) -> Res<()> {
        if let Some(kingdom) = self.kingdom_to_join(seat) {
            let apart = self.is_kept_out(seat, kingdom)?;
            self.edit_pair(seat, |pair| pair.apart = apart);
            self.board.players[seat].kingdom = kingdom;
        }
        self.edit_half(seat, post, |half| (half.hidden, half.known_to) = (false, Seats::ALL));
        self.edit_pair(seat, |pair| {
            if pair.hidden_posts().next().is_none() {
                (pair.introduced, pair.spare_hp) = (true, false);
            }
        });
        self.follow_pair(seat);
        Ok(())
    }

    /// As at a death. This is no reveal: nothing forbids it, and nothing hears of it.
    pub(crate) fn turn_up_generals(&mut self, seat: Seat) -> Res<()> {
        for post in Post::BOTH {
            if self.is_hidden(seat, post) {
                self.turn_face_up(seat, post)?;
                self.tell(Fact::Post { seat, post, change: PostChange::TurnedUp });
            }
        }
        Ok(())
    }

    pub(crate) fn hide_general(&mut self, seat: Seat, post: Post) -> Res<()> {
        let can_hide = self.half(seat, post).is_some_and(|half| !half.hidden && half.general.is_some());
        if can_hide && self.board.is_alive(seat) {
            self.take_skills(seat, post, PostChange::Hidden, |half| half.hidden = true)?;
        }
        Ok(())
    }

    pub(crate) fn silence_general(&mut self, seat: Seat, post: Post) -> Res<()> {
        self.take_skills(seat, post, PostChange::Silenced, |half| (half.skills, half.silenced) = (Vec::new(), true))
    }

    /// Leaves a soldier in its place.
    pub(crate) fn remove_general(&mut self, seat: Seat, post: Post) -> Res<()> {
        let Some(general) = self.half(seat, post).and_then(|half| half.general) else { return Ok(()) };
        self.turn_face_up(seat, post)?;
        self.take_skills(seat, post, PostChange::Removed(general), |half| {
            (half.general, half.skills) = (None, Vec::new());
        })
    }

    /// Puts a general in a soldier's place, hidden for the moment. The caller reveals it.
    pub(crate) fn enlist(&mut self, seat: Seat, post: Post, general: GeneralId) {
        let half = self.hidden_half(seat, post, general);
        half.skills.iter().for_each(|&skill| self.reset_limits(seat, skill));
        self.edit_pair(seat, |pair| (pair.halves[post as usize], pair.introduced) = (half, false));
        self.withdraw_general(general);
    }

    pub(crate) fn look_at_general(&mut self, viewer: Seat, seat: Seat, post: Post) {
        if self.is_hidden(seat, post) {
            self.edit_half(seat, post, |half| half.known_to = half.known_to.with(viewer));
            self.tell(Fact::Post { seat, post, change: PostChange::Seen { by: viewer, named: true } });
        }
    }

    /// For a skill that is lost for good, so that no later reveal brings it back.
    pub(super) fn strike_from_pair(&mut self, seat: Seat, skill: SkillId) {
        if self.pair(seat).is_some() {
            self.edit_pair(seat, |pair| {
                let shown = pair.halves.iter_mut().filter(|half| !half.hidden);
                shown.for_each(|half| half.skills.retain(|&other| other != skill));
            });
            self.veil_skills(seat);
        }
    }

    /// Makes a change after which a general gives no skills. Those that the other one also gives are kept.
    fn take_skills(&mut self, seat: Seat, post: Post, change: PostChange, edit: impl FnOnce(&mut Half)) -> Res<()> {
        let Some(half) = self.half(seat, post) else { return Ok(()) };
        let (mut going, before) = (if half.hidden { Vec::new() } else { half.skills.clone() }, self.skills_had());
        self.edit_half(seat, post, edit);
        let is_kept = |skill| self.pair(seat).is_some_and(|pair| pair.shown().any(|half| half.skills.contains(&skill)));
        going.retain(|&skill| !is_kept(skill));
        let lost = self.remove_holdings(|holding| {
            holding.seat == seat && holding.source == Source::Own && going.contains(&holding.skill)
        });
        self.follow_pair(seat);
        self.tell(Fact::Post { seat, post, change });
        self.announce_skills_since(&before)?;
        self.settle()?;
        lost.into_iter().try_for_each(|skill| self.see_off(seat, skill))
    }
}
