//! One growing run of words for lists and event records.
//!
//! Nothing is freed, so an address stays good for the whole game and the records double as its history. Pure code
//! cannot store anything, so what a probe allocates is dropped when it ends. Each turn begins by sealing the last
//! into the [`Past`], so that a clone copies only the present one.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::past::Past;
use super::{Fault, Res};
use crate::value::{Event, List, MAX_LIST, Value, Word};
use crate::vocabulary::records::Field;
use crate::vocabulary::{Phase, Record};

/// The order of the fields is kept for the same reason as a [`Game`](super::Game)'s.
#[derive(Debug, Clone)]
#[repr(C)]
pub(crate) struct Heap {
    recent: Vec<Word>,
    /// The address of the first recent word.
    base: u32,
    sealed: Past,
    /// The latest remembered event of each kind. Its header leads to the one before.
    latest: [Event; Record::ALL.len()],
}

// A record's header: its kind, three flags, the phase that it happened in, and the previous event of its kind.
const KIND: Word = 0xFF;
const PREVENTED: Word = 1 << 8;
const SCOPED: Word = 1 << 9;
const FINISHED: Word = 1 << 10;
const PHASE_SHIFT: u32 = 16;
const PREVIOUS_SHIFT: u32 = 32;

/// In words.
const USUAL_GAME: usize = 1 << 15;
/// In words, with its header.
const LARGEST_RECORD: usize = 32;

/// The fields of one record, for reading several at once.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'h>(&'h [Word]);

impl Fields<'_> {
    #[inline(always)]
    pub fn record(self) -> Record {
        record_of(self.0.first().copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn is_prevented(self) -> bool {
        self.0.first().is_some_and(|header| header & PREVENTED != 0)
    }

    #[inline(always)]
    pub fn get<T: Value>(self, field: Field<T>) -> T {
        T::from_word(self.0.get(1 + usize::from(field.0)).copied().unwrap_or(0))
    }
}

impl<T: Value> Field<T> {
    /// For [`Heap::create`].
    #[inline(always)]
    pub(crate) fn is(self, value: T) -> (u16, Word) {
        (self.0, value.word())
    }
}

#[inline(always)]
fn record_of(header: Word) -> Record {
    Record::ALL.get((header & KIND) as usize).copied().unwrap_or(Record::Batch)
}

#[inline(always)]
fn place_in_history(phase: Option<Phase>, previous: Event) -> Word {
    phase.map_or(0, |phase| phase as Word + 1) << PHASE_SHIFT | previous.word() << PREVIOUS_SHIFT
}

impl Heap {
    pub fn new() -> Self {
        // Address 0 is `Event::GAME`.
        let mut recent = Vec::with_capacity(1024);
        recent.push(Record::Batch as Word);
        Self { sealed: Past::default(), base: 0, recent, latest: [Event::GAME; Record::ALL.len()] }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.base + self.recent.len() as u32
    }

    #[inline]
    pub fn truncate(&mut self, len: u32) {
        self.recent.truncate((len - self.base) as usize);
    }

    /// A clone that can grow by this many words without moving.
    pub fn with_room(&self, words: usize) -> Self {
        let mut recent = Vec::with_capacity(self.recent.len() + words);
        recent.extend_from_slice(&self.recent);
        Self { recent, sealed: self.sealed.clone(), ..*self }
    }

    pub fn seal(&mut self) {
        self.base = self.len();
        self.sealed.append(&self.recent);
        self.recent.clear();
    }

    /// For a game that is not sealed as it goes.
    #[inline]
    pub fn reserve_for_game(&mut self) {
        self.recent.reserve(USUAL_GAME.saturating_sub(self.recent.len()));
    }

    pub fn pack(&mut self) {
        self.sealed.pack();
        self.recent.shrink_to_fit();
    }

    pub fn is_sealed(&self, event: Event) -> bool {
        event.0 < self.base
    }

    #[inline(always)]
    pub fn read(&self, address: u32) -> Word {
        match self.recent.get(address.wrapping_sub(self.base) as usize) {
            Some(&word) => word,
            None => {
                cold_path();
                self.read_sealed(address)
            }
        }
    }

    #[inline(never)]
    fn read_sealed(&self, address: u32) -> Word {
        self.sealed.onward(address).first().copied().unwrap_or(0)
    }

    #[inline(never)]
    fn sealed_onward(&self, address: u32) -> &[Word] {
        self.sealed.onward(address)
    }

    /// The words from an address on. No list or record lies across a seal.
    #[inline(always)]
    fn onward(&self, address: u32) -> &[Word] {
        let words = self.recent.get(address.wrapping_sub(self.base) as usize..);
        words.unwrap_or_else(|| {
            cold_path();
            self.sealed_onward(address)
        })
    }

    #[inline(always)]
    pub fn write(&mut self, address: u32, word: Word) {
        match self.recent.get_mut(address.wrapping_sub(self.base) as usize) {
            Some(slot) => *slot = word,
            None => self.write_sealed(address, word),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_sealed(&mut self, address: u32, word: Word) {
        self.sealed.write(address, word);
    }

    #[inline(always)]
    pub fn push(&mut self, word: Word) -> u32 {
        self.recent.push(word);
        self.len() - 1
    }

    /// For lists whose length the table bounds.
    #[inline]
    pub fn list<T: Value>(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.len();
        self.recent.extend(items.into_iter().map(T::word));
        self.list_from(start)
    }

    /// The words pushed since the heap had this length.
    #[inline]
    pub fn list_from<T>(&self, start: u32) -> List<T> {
        List::at(start, (self.len() - start).min(MAX_LIST as u32))
    }

    #[inline]
    pub fn filtered<T: Value>(&mut self, list: List<T>, wanted: impl Fn(T) -> bool) -> List<T> {
        let (start, copied) = (self.len(), self.copy(list));
        let mut kept = copied;
        for index in copied..self.recent.len() {
            self.recent[kept] = self.recent[index];
            kept += usize::from(wanted(T::from_word(self.recent[kept])));
        }
        self.recent.truncate(kept);
        self.list_from(start)
    }

    pub fn without_item<T: Value>(&mut self, list: List<T>, index: usize) -> List<T> {
        let (start, copied) = (self.len(), self.copy(list));
        self.recent.remove(copied + index);
        self.list_from(start)
    }

    /// Pushes a list's items again, and gives their position among the recent words.
    #[inline]
    fn copy<T>(&mut self, list: List<T>) -> usize {
        let (end, start, len) = (self.recent.len(), list.start as usize, list.len as usize);
        match start.checked_sub(self.base as usize) {
            Some(start) if start + len <= end => self.recent.extend_from_within(start..start + len),
            _ => self.recent.extend_from_slice(self.sealed.onward(list.start).get(..len).unwrap_or_default()),
        }
        end
    }

    /// For lists that a program can grow at will.
    pub fn checked_list(&mut self, items: &[Word]) -> Res<List<Word>> {
        if items.len() > MAX_LIST { Err(Fault::ListTooLong) } else { Ok(self.list(items.iter().copied())) }
    }

    #[inline(always)]
    pub fn item<T: Value>(&self, list: List<T>, index: u32) -> Option<T> {
        if index < list.len { Some(T::from_word(self.read(list.start + index))) } else { None }
    }

    #[inline]
    pub fn iter<T: Value>(&self, list: List<T>) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator {
        self.words(list).iter().map(|&word| T::from_word(word))
    }

    #[inline(always)]
    pub fn words<T>(&self, list: List<T>) -> &[Word] {
        let words = if list.is_empty() { &[] } else { self.onward(list.start) };
        words.get(..list.len as usize).unwrap_or_default()
    }

    /// A copy that can be walked while the game changes.
    #[inline]
    pub fn items<T: Value>(&self, list: List<T>) -> SmallVec<[T; 16]> {
        self.iter(list).collect()
    }

    pub fn appended<T: Value>(&mut self, list: List<T>, item: T) -> List<T> {
        // Lists never change, so one that ends the heap can be the beginning of a longer one.
        let is_last = list.start >= self.base && list.start + list.len == self.len();
        let start = if is_last { list.start } else { self.len() };
        if !is_last && !list.is_empty() {
            self.copy(list);
        }
        self.push(item.word());
        self.list_from(start)
    }

    #[inline(always)]
    pub fn event(&mut self, record: Record) -> Event {
        self.create(record, [])
    }

    /// A new record with some of its fields set.
    #[inline(always)]
    pub fn create<const N: usize>(&mut self, record: Record, fields: [(u16, Word); N]) -> Event {
        self.write_record(record, record as Word, fields, [])
    }

    /// The same, with the fields given in two lots.
    #[inline(always)]
    pub fn create_with<const N: usize, const M: usize>(
        &mut self,
        record: Record,
        fields: [(u16, Word); N],
        more: [(u16, Word); M],
    ) -> Event {
        self.write_record(record, record as Word, fields, more)
    }

    /// The same, entered in the history at once.
    #[inline(always)]
    pub fn create_remembered<const N: usize>(
        &mut self,
        record: Record,
        phase: Option<Phase>,
        fields: [(u16, Word); N],
    ) -> Event {
        let event = Event(self.len());
        let previous = std::mem::replace(&mut self.latest[record as usize], event);
        self.write_record(record, record as Word | place_in_history(phase, previous), fields, [])
    }

    #[inline(always)]
    fn write_record<const N: usize, const M: usize>(
        &mut self,
        record: Record,
        header: Word,
        fields: [(u16, Word); N],
        more: [(u16, Word); M],
    ) -> Event {
        let (event, initial) = (Event(self.len()), record.initial());
        let mut words = [0; LARGEST_RECORD];
        words[0] = header;
        words[1..=initial.len()].copy_from_slice(initial);
        for (index, word) in fields {
            words[1 + usize::from(index)] = word;
        }
        for (index, word) in more {
            words[1 + usize::from(index)] = word;
        }
        self.recent.extend_from_slice(&words[..=initial.len()]);
        event
    }

    #[inline(always)]
    pub fn fields(&self, event: Event) -> Fields<'_> {
        Fields(self.onward(event.0))
    }

    /// The same for a record whose kind is known. Its length is tested once, and not for each field.
    #[inline(always)]
    pub fn fields_of(&self, record: Record, event: Event) -> Fields<'_> {
        let (start, len) = (event.0.wrapping_sub(self.base) as usize, 1 + record.initial().len());
        Fields(self.recent.get(start..start.wrapping_add(len)).unwrap_or_else(|| {
            cold_path();
            self.sealed_onward(event.0).get(..len).unwrap_or(&[0; LARGEST_RECORD][..len])
        }))
    }

    /// A new record with the same fields as `original`, and no past.
    pub fn copy_event(&mut self, original: Event) -> Event {
        let record = self.record(original);
        let copy = self.event(record);
        for index in 0..record.initial().len() as u16 {
            self.set_raw(copy, index, self.raw(original, index));
        }
        copy
    }

    #[inline(always)]
    pub fn record(&self, event: Event) -> Record {
        record_of(self.read(event.0))
    }

    #[inline(always)]
    pub fn raw(&self, event: Event, index: u16) -> Word {
        self.read(event.0.wrapping_add(1 + u32::from(index)))
    }

    #[inline(always)]
    pub fn set_raw(&mut self, event: Event, index: u16, word: Word) {
        self.write(event.0.wrapping_add(1 + u32::from(index)), word);
    }

    #[inline(always)]
    pub fn get<T: Value>(&self, event: Event, field: Field<T>) -> T {
        T::from_word(self.raw(event, field.0))
    }

    #[inline(always)]
    pub fn set<T: Value>(&mut self, event: Event, field: Field<T>, value: T) {
        self.set_raw(event, field.0, value.word());
    }

    #[inline(always)]
    pub fn is_prevented(&self, event: Event) -> bool {
        self.read(event.0) & PREVENTED != 0
    }

    pub fn prevent(&mut self, event: Event) {
        self.write(event.0, self.read(event.0) | PREVENTED);
    }

    /// Whether anything has to be cleared away when the event ends.
    #[inline(always)]
    pub fn is_scope(&self, event: Event) -> bool {
        self.read(event.0) & SCOPED != 0
    }

    pub fn mark_scope(&mut self, event: Event) {
        if event != Event::GAME && !self.is_scope(event) {
            self.write(event.0, self.read(event.0) | SCOPED);
        }
    }

    /// Tells whether the event [is a scope](Self::is_scope).
    #[inline(always)]
    pub fn finish(&mut self, event: Event) -> bool {
        match self.recent.get_mut(event.0.wrapping_sub(self.base) as usize) {
            _ if event == Event::GAME => false,
            Some(header) => {
                *header |= FINISHED;
                *header & SCOPED != 0
            }
            None => {
                self.write_sealed(event.0, self.read(event.0) | FINISHED);
                self.is_scope(event)
            }
        }
    }

    pub fn is_finished(&self, event: Event) -> bool {
        self.read(event.0) & FINISHED != 0
    }

    /// Enters the event in the history.
    #[inline(always)]
    pub fn remember(&mut self, event: Event, phase: Option<Phase>) {
        let header = self.read(event.0);
        let Some(latest) = self.latest.get_mut((header & KIND) as usize) else { return };
        let previous = std::mem::replace(latest, event);
        self.write(event.0, header & 0xFFFF | place_in_history(phase, previous));
    }

    pub fn phase_of(&self, event: Event) -> Option<Phase> {
        Phase::ALL.get(((self.read(event.0) >> PHASE_SHIFT & 7) as usize).wrapping_sub(1)).copied()
    }

    /// The remembered events of one kind from `since` on, the latest first.
    #[inline]
    pub fn history(&self, record: Record, since: Event) -> impl Iterator<Item = Event> {
        let mut next = self.latest[record as usize];
        // The bound on length holds even if forged bytecode has bent the chain into a loop.
        (0..MAX_LIST).map_while(move |_| {
            let event = Some(next).filter(|&event| event >= since && event != Event::GAME)?;
            next = Event((self.read(event.0) >> PREVIOUS_SHIFT) as u32);
            Some(event)
        })
    }
}
