//! Revealing a hidden general (明置).

use super::Step::{Do, Raise};
use super::{Flow, Procedure, Step};
use crate::game::{Aiming, Game, Posts, Res};
use crate::ids::*;
use crate::program::{Op, Post};
use crate::trace::{Fact, PostChange};
use crate::value::{Event, Value};
use crate::vocabulary::records::{invocation, request, revealing};
use crate::vocabulary::{Record, Timing};

pub(super) const REVEAL: &[Step] = &[Do(turn_over), Raise(Timing::WhenRevealing), Raise(Timing::AfterRevealing)];

impl Game<'_> {
    pub(crate) fn start_revealing(&mut self, seat: Seat, post: Post) {
        let fields = [revealing::PLAYER.is(seat), revealing::DEPUTY.is(post == Post::Deputy)];
        let event = self.heap.create(Record::Revealing, fields);
        self.start(Procedure::Reveal, event);
    }

    fn reveal_each(&mut self, seat: Seat, posts: Posts) {
        posts.iter().rev().for_each(|post| self.start_revealing(seat, post));
    }

    /// Works out which generals a clause that has just been declared reveals. That waits until any cost is paid.
    #[cold]
    pub(super) fn reveal_for_clause(&mut self, event: Event) -> Res<()> {
        let (listener, actor) = (self.listener_of(event), self.heap.get(event, invocation::PLAYER));
        let cause = self.heap.get(event, invocation::CAUSE);
        let (function, name) = (self.program.clauses[listener.clause].function, self.heap.get(event, invocation::NAME));
        let needed = self.generals_needed(|game| {
            let is_open =
                game.probe(function, listener.arguments(Some(actor), [cause.word(), name.word(), 0]))?.is_some();
            Ok(is_open
                && cause.filter(|_| name != NameId(0)).map_or(Ok(true), |asking| game.stands_as_aimed(asking))?)
        })?;
        self.stop_relying();
        self.heap.set(event, invocation::REVEALS, needed.0.into());
        let code = &self.program.functions[function];
        let code = self.program.code.get(code.start as usize..code.end as usize).unwrap_or_default();
        if !code.iter().any(|op| matches!(op, Op::Paid)) {
            self.reveal_once_paid();
        }
        Ok(())
    }

    pub(crate) fn reveal_once_paid(&mut self) {
        let event = self.context().event;
        if self.heap.record(event) == Record::Invocation {
            let posts = Posts(self.heap.get(event, invocation::REVEALS) as u8);
            self.reveal_each(self.heap.get(event, invocation::PLAYER), posts);
        }
    }

    /// The same for a card that meets a request. Tells whether any general is being revealed.
    #[cold]
    pub(super) fn reveal_for_card(&mut self, asking: Event) -> Res<bool> {
        let needed = self.generals_needed(|game| game.stands_as_aimed(asking))?;
        self.stop_relying();
        self.reveal_each(self.heap.get(asking, request::PLAYER), needed);
        Ok(needed != Posts::NONE)
    }

    /// Whether a request's card could be used on the targets that it has been given.
    pub(crate) fn stands_as_aimed(&mut self, asking: Event) -> Res<bool> {
        let (need, targets) = (self.need(asking), self.heap.items(self.heap.get(asking, request::TARGETS)));
        let is_aimed = !targets.is_empty() && self.heap.get(asking, request::WINDOW).is_none();
        let Some(card) = self.heap.get(asking, request::CARD).filter(|_| is_aimed) else { return Ok(true) };
        let materials = self.materials(card);
        let spent = std::mem::replace(&mut self.spent, materials);
        let stands = self.admits_targets(need.aiming(card), &targets);
        self.spent = spent;
        stands
    }

    fn admits_targets(&mut self, aiming: Aiming, targets: &[Seat]) -> Res<bool> {
        let (Aiming { user, card, .. }, legal) = (aiming, self.legal_targets(aiming)?);
        let beyond = targets.iter().filter(|&&target| !legal.has(target)).count() as i32;
        Ok(match self.kind_of(card).targets.and_then(|targets| targets.count) {
            Some(count) => beyond == 0 && targets.len() as i32 <= self.most_targets(user, card, count)?,
            None => !legal.is_empty() && beyond <= self.more_targets(user, card)?,
        })
    }
}

fn turn_over(game: &mut Game, event: Event) -> Res<Flow> {
    let (seat, post) = (game.heap.get(event, revealing::PLAYER), Post::of(game.heap.get(event, revealing::DEPUTY)));
    let Some(pair) = game.pair(seat).filter(|pair| pair.half(post).hidden && game.board.is_alive(seat)) else {
        return Ok(Flow::Stop);
    };
    let completes = pair.hidden_posts().count() == 1 && !pair.introduced;
    let [main, deputy] = Post::BOTH.map(|post| pair.half(post).general.unwrap_or_default());
    let (general, spare_hp) = (pair.half(post).general.unwrap_or_default(), completes && pair.spare_hp);
    game.heap.set(event, revealing::GENERAL, general);
    game.heap.set(event, revealing::FIRST, game.open_side(seat).is_none());
    game.heap.set(event, revealing::COMPANIONS, completes && game.program.are_companions(main, deputy));
    game.heap.set(event, revealing::SPARE_HP, spare_hp);
    let before = game.skills_had();
    game.turn_face_up(seat, post)?;
    game.remember(event);
    game.tell(Fact::Post { seat, post, change: PostChange::Revealed(event) });
    game.announce_skills_since(&before)?;
    game.settle().map(|()| Flow::Next)
}
