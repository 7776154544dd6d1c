//! Revealing a general by using it: invoking one of its skills, or relying on one of its modifiers.
//!
//! While a seat declares something, the modifiers of its hidden generals count wherever they help, so it is offered all
//! that it could do. The finished declaration is then tried again with fewer of them, and only the generals that it
//! cannot do without are revealed.

use super::{Answer, Game, Listener, Prompt, Res};
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Post};
use crate::value::{List, UNLIMITED, Value, Word};
use crate::vocabulary::Query;

/// A set of posts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Posts(pub u8);

impl Posts {
    pub const NONE: Posts = Posts(0);

    pub fn of(post: Option<Post>) -> Self {
        Self(post.map_or(0, |post| 1 << post as u8))
    }

    pub fn has(self, post: Post) -> bool {
        self.0 >> post as u8 & 1 == 1
    }

    pub fn or(self, other: Posts) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Post> {
        Post::BOTH.into_iter().filter(move |&post| self.has(post))
    }

    /// The smallest first, and the main before the deputy.
    fn subsets(self) -> impl Iterator<Item = Posts> {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0).map(Posts)
    }
}

/// What is supposed of one seat's hidden generals, from the first question of a declaration to its end.
#[derive(Debug, Clone)]
pub(crate) struct Reliance {
    pub seat: Seat,
    /// That of the skill which is being invoked. It counts as revealed.
    pub invoked: Posts,
    /// Those whose modifiers count where they help.
    helping: Posts,
    /// What each pick of the opening took, by the instruction after it.
    picks: Vec<(u32, List<Word>)>,
    /// Whether the opening is being tried again, with those picks.
    retrying: bool,
}

impl Reliance {
    pub fn new(seat: Seat, invoked: Posts, helping: Posts) -> Self {
        Self { seat, invoked, helping, picks: Vec::new(), retrying: false }
    }

    pub fn note_pick(&mut self, site: u32, items: List<Word>) {
        self.picks.push((site, items));
    }

    pub fn pick_to_retry(&self, site: u32) -> Option<List<Word>> {
        self.picks.iter().rfind(|pick| self.retrying && pick.0 == site).map(|pick| pick.1)
    }
}

/// Whether a modifier with this value can only add to what its owner may declare.
fn helps(query: Query, kind: &ClauseKind, value: Word) -> bool {
    match (query, kind) {
        (Query::Distance, ClauseKind::Set) => value <= 1,
        (Query::Distance, _) => value < 0,
        (Query::BaseAttackRange | Query::BaseUseLimit, ClauseKind::Set) => value > 1,
        (Query::InRange | Query::MoreTargets, _) | (_, ClauseKind::Add) => value > 0,
        _ => value >= UNLIMITED.into(),
    }
}

fn can_help(hook: Hook) -> bool {
    use Query::*;
    let Hook::Query(query) = hook else { return false };
    matches!(query, Distance | AttackRange | BaseAttackRange | InRange | Reach)
        || matches!(query, UseLimit | BaseUseLimit | MaxTargets | MoreTargets | PickLimit)
}

impl Game<'_> {
    #[inline]
    pub(crate) fn is_about_to_reveal(&self, seat: Seat) -> bool {
        self.reliance.as_ref().is_some_and(|reliance| reliance.seat == seat && reliance.invoked != Posts::NONE)
    }

    /// Whether a hidden clause can be invoked. A standing one never works by itself.
    #[cold]
    pub(super) fn works_hidden(&mut self, listener: &Listener) -> Res<bool> {
        let (clause, owner) = (&self.program.clauses[listener.clause], listener.owner.unwrap_or_default());
        Ok(!matches!(clause.hook, Hook::Query(_) | Hook::Has)
            && self.may_reveal(owner)?
            && !self.forbids(Query::Skill, [owner.word(), clause.skill.word(), 0])?)
    }

    /// What a hidden modifier or prohibition gives, if it is being relied on.
    #[cold]
    pub(super) fn consult_hidden(
        &mut self,
        listener: &Listener,
        post: Post,
        arguments: [Word; 3],
    ) -> Res<Option<Word>> {
        let Some(reliance) = self.reliance.as_ref().filter(|reliance| Some(reliance.seat) == listener.owner) else {
            return Ok(None);
        };
        let (clause, seat, is_invoked) =
            (&self.program.clauses[listener.clause], reliance.seat, reliance.invoked.has(post));
        let Hook::Query(query) = clause.hook else { return Ok(None) };
        let is_helping = reliance.helping.has(post) && can_help(clause.hook) && arguments[0] == seat.word();
        if !(is_invoked || is_helping)
            || query != Query::Skill && self.forbids(Query::Skill, [seat.word(), clause.skill.word(), 0])?
        {
            return Ok(None);
        }
        let value = self.probe(clause.function, listener.arguments(listener.owner, arguments))?;
        Ok(value.filter(|&value| is_invoked || helps(query, &clause.kind, value)))
    }

    /// The hidden generals that have a modifier which could be relied on.
    fn helpers(&mut self, seat: Seat) -> Res<Posts> {
        let helpful =
            self.listeners.all().iter().filter(|listener| {
                listener.owner == Some(seat) && can_help(self.program.clauses[listener.clause].hook)
            });
        let posts = helpful.fold(Posts::NONE, |posts, listener| posts.or(Posts::of(listener.veil.post())));
        Ok(if posts != Posts::NONE && self.may_reveal(seat)? { posts } else { Posts::NONE })
    }

    fn supposing<T>(&mut self, reliance: Reliance, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        let outer = self.reliance.replace(reliance);
        let result = work(self);
        self.reliance = outer;
        result
    }

    /// Call before a seat is asked for a card or its targets.
    #[inline(always)]
    pub(crate) fn begin_relying(&mut self, seat: Seat) -> Res<()> {
        if self.board.concealed.has(seat) && self.reliance.is_none() {
            self.reliance = Some(Reliance::new(seat, Posts::NONE, self.helpers(seat)?));
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn stop_relying(&mut self) {
        if self.reliance.is_some() {
            self.reliance = None;
        }
    }

    /// Probes a clause that `actor` might invoke.
    #[inline(always)]
    pub(crate) fn probe_for(&mut self, listener: &Listener, actor: Option<Seat>, rest: [Word; 3]) -> Res<Option<Word>> {
        match actor {
            Some(actor) if self.board.concealed.has(actor) => Ok(self.probe_relying(listener, actor, rest)?.0),
            _ => self.probe(self.program.clauses[listener.clause].function, listener.arguments(actor, rest)),
        }
    }

    /// Call before `actor` invokes a clause.
    #[inline(always)]
    pub(crate) fn rely_for(&mut self, listener: &Listener, actor: Option<Seat>, rest: [Word; 3]) -> Res<()> {
        if let Some(actor) = actor.filter(|&actor| self.board.concealed.has(actor)) {
            self.reliance = self.probe_relying(listener, actor, rest)?.1;
        }
        Ok(())
    }

    /// What a probe gives, and what has to be supposed for that. What cannot be declined never forces a reveal.
    #[cold]
    fn probe_relying(
        &mut self,
        listener: &Listener,
        actor: Seat,
        rest: [Word; 3],
    ) -> Res<(Option<Word>, Option<Reliance>)> {
        let (clause, invoked) = (&self.program.clauses[listener.clause], Posts::of(listener.veil.post()));
        let probe = |game: &mut Self| game.probe(clause.function, listener.arguments(Some(actor), rest));
        if invoked == Posts::NONE && !clause.is_at_will() {
            return Ok((probe(self)?, None));
        }
        let mut reliance = Reliance::new(actor, invoked, self.helpers(actor)?);
        let mut found = self.supposing(reliance.clone(), probe)?;
        // A condition may ask for the very distance that the help takes away.
        if found.is_none() && std::mem::take(&mut reliance.helping) != Posts::NONE {
            found = self.supposing(reliance.clone(), probe)?;
        }
        Ok((found, Some(reliance)))
    }

    /// The fewest hidden generals with which a declaration stands. It is tried with the picks that were made.
    pub(crate) fn generals_needed(&mut self, stands: impl Fn(&mut Self) -> Res<bool>) -> Res<Posts> {
        let Some(reliance) = self.reliance.clone() else { return Ok(Posts::NONE) };
        let (invoked, others) = (reliance.invoked, Posts(reliance.helping.0 & !reliance.invoked.0));
        for helping in others.subsets().filter(|_| others != Posts::NONE) {
            if self.supposing(Reliance { helping, retrying: true, ..reliance.clone() }, &stands)? {
                return Ok(invoked.or(helping));
            }
        }
        Ok(invoked)
    }

    /// Where the rules are about to ask these queries of a seat, lets it reveal a general whose clause would change the
    /// answer. Tells whether the step that calls this has to run again.
    #[inline(always)]
    pub(crate) fn offer_standing(&mut self, queries: &[Query], seat: Seat, rest: [Word; 2]) -> Res<bool> {
        if self.board.concealed.has(seat) { self.ask_about_standing(queries, seat, rest) } else { Ok(false) }
    }

    #[cold]
    fn ask_about_standing(&mut self, queries: &[Query], seat: Seat, rest: [Word; 2]) -> Res<bool> {
        let (answer, mut offers) = (self.answer.take(), Vec::new());
        let indices: Vec<usize> = queries.iter().flat_map(|&query| self.listeners.range(Hook::Query(query))).collect();
        for index in indices {
            let Listener { clause, owner, veil, .. } = self.listeners[index];
            let Some(post) = veil.post().filter(|_| owner == Some(seat)) else { continue };
            let (offer, reliance) =
                (Answer::Skill { clause, owner }, Reliance::new(seat, Posts::of(Some(post)), Posts::NONE));
            if answer == Some(offer) {
                self.start_revealing(seat, post);
                return Ok(true);
            }
            if answer.is_none()
                && self.may_reveal(seat)?
                && self.supposing(reliance, |game| game.consult(index, [seat.word(), rest[0], rest[1]]))?.is_some()
            {
                offers.push(offer);
            }
        }
        if !offers.is_empty() {
            self.begin_question(seat, Prompt::Trigger, None);
            offers.into_iter().chain([Answer::Pass]).for_each(|offer| self.offer_once(offer));
        }
        Ok(self.waiting)
    }

    /// The hidden general of a clause that the seat is being offered.
    pub(crate) fn post_behind(&self, clause: ClauseId, owner: Option<Seat>) -> Option<Post> {
        let mut listeners = self.listeners.at(self.program.clauses[clause].hook).iter();
        listeners.find(|listener| (listener.clause, listener.owner) == (clause, owner))?.veil.post()
    }
}
