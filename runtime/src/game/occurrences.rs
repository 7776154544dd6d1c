//! `first_time` and `nth_time`: how often a trigger's timing and patterns have been met, whether or not it was invoked.
//!
//! Each time is a record in the history, made as the timing is raised. So an event that arises during the first is the
//! second even if the trigger hears it sooner, and one that is prevented still counts.

use sgs_diagnostic::Span;

use super::{Game, Listener, Res, Stretch};
use crate::ids::*;
use crate::value::{Event, List, Value, Word};
use crate::vocabulary::Record;
use crate::vocabulary::records::occurrence::{EVENT, FILE, OWNER, START, SUBJECT};

/// Where a trigger's body is written, and its owner.
type Counter = (i32, i32, Option<Seat>);

impl Game<'_> {
    /// `raised_at` is the end of the history when the timing was raised: a clause that was granted twice counts once.
    #[cold]
    pub(super) fn count_occurrence(
        &mut self,
        listener: &Listener,
        (patterns, body): (FunctionId, Span),
        event: Event,
        subject: Option<Seat>,
        raised_at: Event,
    ) -> Res<()> {
        let counter @ (file, start, owner) = (body.file.0 as i32, body.start as i32, listener.owner);
        let is_counted = self.heap.history(Record::Occurrence, raised_at).any(|time| self.counter_of(time) == counter);
        if !is_counted && self.probe(patterns, listener.arguments(owner, [event.word(), 0, 0]))?.is_some() {
            let fields = [FILE.is(file), START.is(start), OWNER.is(owner), EVENT.is(event), SUBJECT.is(subject)];
            let time = self.heap.create(Record::Occurrence, fields);
            self.remember(time);
        }
        Ok(())
    }

    /// `trigger` is its counter and then its event. Gives 0 for an event that was not counted in this period.
    pub(crate) fn nth_time(&mut self, period: Stretch, overall: bool, trigger: List<Word>) -> Res<i32> {
        let [file, start, owner, event] = self.heap.items(trigger)[..] else { return Ok(0) };
        let (counter, mut walked): (Counter, usize) = ((file as i32, start as i32, Value::from_word(owner)), 0);
        let all = self.history_from(Record::Occurrence, period).inspect(|_| walked += 1);
        let own = all.filter(|&time| period.reaches(time) && self.counter_of(time) == counter);
        let up_to_this = own.skip_while(|&time| self.heap.get(time, EVENT).word() != event);
        let subjects: Vec<Option<Seat>> = up_to_this.map(|time| self.heap.get(time, SUBJECT)).collect();
        self.pay(walked)?;
        Ok(subjects.iter().filter(|&subject| overall || Some(subject) == subjects.first()).count() as i32)
    }

    fn counter_of(&self, time: Event) -> Counter {
        (self.heap.get(time, FILE), self.heap.get(time, START), self.heap.get(time, OWNER))
    }
}
