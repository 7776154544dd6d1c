//! `after any_change(a, b)`: a trigger that has had its chance gets the next only once one of those values has changed.

use smallvec::SmallVec;

use super::{Game, Listener, OldRule, Res};
use crate::ids::*;
use crate::value::{List, Value, Word};

type Values = SmallVec<[Word; 16]>;

/// What a trigger's values were when it was last invoked or declined. It is dropped as soon as they are seen to differ.
#[derive(Debug, Clone)]
pub(crate) struct Watch {
    listener: Listener,
    actor: Option<Seat>,
    values: Values,
}

impl Game<'_> {
    #[inline]
    pub(super) fn awaits_change(&self, listener: &Listener, actor: Option<Seat>) -> bool {
        self.scopes.watches.iter().any(|watch| is_same(&watch.listener, listener) && watch.actor == actor)
    }

    #[inline]
    pub(super) fn begin_watch(&mut self, listener: &Listener, actor: Option<Seat>) -> Res<()> {
        if self.program.clauses[listener.clause].watched.is_some() && !self.keeps(OldRule::NothingIsWatched) {
            let values = self.watched_values(listener, actor)?;
            self.scopes.watches.push(Watch { listener: *listener, actor, values });
        }
        Ok(())
    }

    /// Ends the watches whose values have changed, or whose skill is gone.
    #[inline(always)]
    pub(crate) fn review_watches(&mut self) -> Res<()> {
        if self.scopes.watches.is_empty() { Ok(()) } else { self.end_watches() }
    }

    #[cold]
    fn end_watches(&mut self) -> Res<()> {
        for watch in std::mem::take(&mut self.scopes.watches) {
            let hook = self.program.clauses[watch.listener.clause].hook;
            self.pay(self.listeners.range(hook).len())?;
            if self.listeners.at(hook).iter().any(|listener| is_same(listener, &watch.listener))
                && self.watched_values(&watch.listener, watch.actor)? == watch.values
            {
                self.scopes.watches.push(watch);
            }
        }
        Ok(())
    }

    fn watched_values(&mut self, listener: &Listener, actor: Option<Seat>) -> Res<Values> {
        let Some(function) = self.program.clauses[listener.clause].watched else { return Ok(Values::new()) };
        let mark = self.heap.len();
        let values = self.evaluate(function, listener.arguments(actor, [0; 3]))?;
        let values = self.heap.items(values.map_or(List::EMPTY, List::from_word));
        self.heap.truncate(mark);
        Ok(values)
    }
}

fn is_same(one: &Listener, other: &Listener) -> bool {
    (one.clause, one.owner, one.env) == (other.clause, other.owner, other.env)
}
