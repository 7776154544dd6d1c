//! The periods that history can be read over: those that are running, and stretches such as "since your last turn".

use super::{Game, Res};
use crate::ids::*;
use crate::value::{Event, Value, Word};
use crate::vocabulary::records::turn;
use crate::vocabulary::{Period, Record};

/// A value of the type `period`.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Stretch {
    Running(Period),
    /// The events from the first address up to the second.
    Between(Event, Event),
}

const BITS: u32 = 30;
const NO_END: Event = Event((1 << BITS) - 1);

impl Value for Stretch {
    #[inline]
    fn from_word(word: Word) -> Self {
        let address = |shift: u32| Event((word >> shift) as u32 & NO_END.0);
        if word >> (2 * BITS) == 1 {
            Self::Between(address(BITS), address(0))
        } else {
            Self::Running(Period::from_word(word))
        }
    }

    #[inline]
    fn word(self) -> Word {
        match self {
            Self::Running(period) => period.word(),
            Self::Between(start, end) => 1 << (2 * BITS) | start.word() << BITS | end.word(),
        }
    }
}

impl Game<'_> {
    /// The remembered events of one kind from the start of a stretch until now, the latest first.
    #[inline]
    pub(crate) fn history_from(&self, record: Record, stretch: Stretch) -> impl Iterator<Item = Event> {
        let (oldest, start) = match stretch {
            Stretch::Running(period) => {
                let period = self.period(period);
                (period, self.start_of(period).unwrap_or(period))
            }
            Stretch::Between(start, _) => (start, start),
        };
        self.heap.history(record, oldest).filter(move |&event| event >= start || event == oldest)
    }

    pub(crate) fn since(&self, earlier: Option<Event>) -> Stretch {
        let start = earlier.map(|event| self.start_of(event).unwrap_or(Event(event.0.saturating_add(1))));
        Stretch::Between(start.unwrap_or(Event::GAME).min(NO_END), NO_END)
    }

    /// The latest turn of theirs that has ended, or else all that has come after it.
    pub(crate) fn around_turn(&mut self, who: Seat, inside: bool) -> Res<Stretch> {
        let (heap, mut walked) = (&self.heap, 0);
        let turns = heap.history(Record::Turn, Event::GAME).inspect(|_| walked += 1);
        let ended = |event| Some((heap.get(event, turn::START)?, heap.get(event, turn::END)?));
        let (start, end) =
            turns.filter(|&event| heap.get(event, turn::PLAYER) == who).find_map(ended).unwrap_or_default();
        self.pay(walked)?;
        Ok(if inside { Stretch::Between(start, end) } else { Stretch::Between(end, NO_END) })
    }
}

impl Stretch {
    /// Whether an event that is not before its start is in it.
    #[inline]
    pub(crate) fn reaches(self, event: Event) -> bool {
        !matches!(self, Self::Between(_, end) if event >= end)
    }
}
