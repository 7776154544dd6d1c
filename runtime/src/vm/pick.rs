//! Picking cards, characters and values, one at a time and with no dead ends.
//!
//! The opening of a clause is pure code with picks in it. A candidate is offered only if some way of finishing
//! the picks lets that code reach `Ready`, which is found out by trying.

mod asking;
mod looks;
mod many;

use std::collections::BTreeSet;

use smallvec::SmallVec;

pub(crate) use looks::Inspection;

use crate::Program;
use crate::game::{Game, Res};
use crate::ids::*;
use crate::item_set::ItemSet;
use crate::program::{PickRegisters, PickSpec, Reg};
use crate::value::{Card, List, Value, Word};
use crate::vocabulary::{Base, Query, Zone};

type Items = SmallVec<[Word; 16]>;

/// One `Pick` instruction in one frame.
#[derive(Clone, Copy)]
pub(super) struct Site {
    spec: PickSpec,
    base: u32,
    first: usize,
    /// The instruction after it.
    rest: u32,
    /// What the rest gives once anything is picked, if that is always the same.
    ending: Option<Word>,
}

impl Site {
    #[inline(always)]
    pub fn new(program: &Program, spec: u32, base: usize, first: Reg, rest: u32) -> Self {
        let (spec, ending) = (program.picks[spec as usize], program.endings[spec as usize]);
        Self { spec, base: base as u32, first: base + usize::from(first), rest, ending }
    }

    fn register(&self, offset: Reg) -> usize {
        self.first + usize::from(offset)
    }

    /// Whether one candidate is as good as another, so that only their number matters.
    #[inline(always)]
    fn takes_any(&self) -> bool {
        self.ending.is_some() && self.spec.filter.is_none()
    }
}

struct Search {
    site: Site,
    chooser: Seat,
    /// Each item once. It lasts as long as the search.
    pool: List<Word>,
    min: usize,
    max: usize,
    picked: SmallVec<[Word; 6]>,
}

impl Search {
    #[inline]
    fn has_picked(&self, item: Word) -> bool {
        self.picked.iter().rev().any(|&other| other == item)
    }

    /// If the rest never reads the result, picking more than the fewest can only spend more.
    #[inline]
    fn has_enough(&self) -> bool {
        self.picked.len() >= self.max || self.site.spec.independent && self.picked.len() >= self.min
    }
}

impl Game<'_> {
    #[inline(always)]
    fn begin_search(&mut self, site: Site, (min, max): (usize, usize)) -> Res<Search> {
        let (chooser, pool) = self.pool_of(&site)?;
        Ok(Search { site, chooser, pool, min, max, picked: SmallVec::new() })
    }

    /// Who picks, and from what.
    #[inline(always)]
    fn pool_of(&mut self, site: &Site) -> Res<(Seat, List<Word>)> {
        let read = |offset| self.registers[site.register(offset)];
        let (chooser, written) =
            (Seat::from_word(read(PickRegisters::CHOOSER)), List::from_word(read(PickRegisters::POOL)));
        self.pay(written.bulk())?;
        let pool = self.pickable(site.spec.kind, written)?;
        let is_a_cost = site.spec.kind == Base::Card && site.spec.opening;
        Ok((chooser, if is_a_cost { self.spendable(pool, chooser, &site.spec) } else { pool }))
    }

    /// The fewest items and the most.
    #[inline(always)]
    fn bounds(&mut self, site: Site) -> Res<(usize, usize)> {
        let read = |offset| self.registers[site.register(offset)];
        let [min, mut max] = [PickRegisters::MIN, PickRegisters::MAX].map(|offset| (read(offset) as i32).max(0));
        if let Some(skill) = site.spec.skill.filter(|_| site.spec.kind == Base::Card) {
            max = self.modified(Query::PickLimit, [read(PickRegisters::CHOOSER), skill.word(), 0], max)?.max(0);
        }
        Ok((min as usize, max as usize))
    }

    /// The physical cards, the living players or the values of a list, each once.
    #[inline(always)]
    fn pickable(&mut self, kind: Base, written: List<Word>) -> Res<List<Word>> {
        // Most lists are so already: small numbers, of which no two have the same low bits.
        let (mut seen, mut clashes, mut all_bits) = (0u64, 0, 0);
        for item in self.heap.iter(written) {
            let bit = 1 << (item & 63);
            (clashes, seen, all_bits) = (clashes | seen & bit, seen | bit, all_bits | item as u64);
        }
        let is_plain = match kind {
            Base::Player => all_bits < 64 && seen & !u64::from(self.board.alive.0) == 0,
            _ => all_bits <= u16::MAX.into() && self.batches.is_empty(),
        };
        if is_plain && clashes == 0 { Ok(written) } else { self.check_pool(kind, written) }
    }

    #[inline(never)]
    fn check_pool(&mut self, kind: Base, written: List<Word>) -> Res<List<Word>> {
        let mut seen = ItemSet::default();
        let is_distinct = self.heap.iter(written).all(|item| seen.insert(item));
        let are_all_here = match kind {
            Base::Card => self.batches.is_empty(),
            Base::Player => self.heap.iter(written).all(|item| self.board.is_alive(Seat::from_word(item))),
            _ => true,
        };
        if is_distinct && are_all_here { Ok(written) } else { self.sift_pool(kind, written) }
    }

    #[cold]
    fn sift_pool(&mut self, kind: Base, written: List<Word>) -> Res<List<Word>> {
        let plain = |item: Word| match kind {
            Base::Card => Card::from_word(item).id().filter(|&id| !self.is_batched(id)).map(|id| Card::live(id).word()),
            Base::Player => self.board.is_alive(Seat::from_word(item)).then_some(item),
            _ => Some(item),
        };
        let mut seen = BTreeSet::new();
        let pool: Vec<Word> = self.heap.iter(written).filter_map(plain).filter(|&item| seen.insert(item)).collect();
        self.heap.checked_list(&pool)
    }

    /// In a probe: what the rest of the opening gives for some way of picking.
    #[inline(never)]
    pub(super) fn search_pick(&mut self, site: Site) -> Res<Option<Word>> {
        let bounds = self.bounds(site)?;
        let mut search = self.begin_search(site, bounds)?;
        if let Some(items) = self.reliance.as_ref().and_then(|reliance| reliance.pick_to_retry(site.rest)) {
            return self.retry_pick(&mut search, items);
        }
        if site.takes_any() && search.min > 0 {
            return Ok(site.ending.filter(|_| search.min <= search.max.min(search.pool.len as usize)));
        }
        if self.is_among_many(&search) { self.complete_among_many(&mut search) } else { self.complete(&mut search, 0) }
    }

    /// The same for just the items that were picked.
    #[cold]
    fn retry_pick(&mut self, search: &mut Search, items: List<Word>) -> Res<Option<Word>> {
        let (spent, mut are_open) = (self.spent.len(), (search.min..=search.max).contains(&(items.len as usize)));
        for item in self.heap.items(items) {
            are_open &= self.heap.iter(search.pool).any(|other| other == item) && self.passes_filter(search, item)?;
            search.picked.push(item);
            self.spent.extend(Card::from_word(item).id().filter(|_| search.site.spec.spends));
        }
        let rest = if are_open { self.try_the_rest(search) } else { Ok(None) };
        self.spent.truncate(spent);
        rest
    }

    /// Tries stopping here, and then adding each candidate from `from` on.
    #[inline(never)]
    fn complete(&mut self, search: &mut Search, from: usize) -> Res<Option<Word>> {
        if search.picked.len() >= search.min
            && let Some(value) = self.try_the_rest(search)?
        {
            return Ok(Some(value));
        }
        if search.has_enough() || search.picked.len() + (search.pool.len as usize).saturating_sub(from) < search.min {
            return Ok(None);
        }
        let mut verdict_on_alike = None;
        self.pay((search.pool.len as usize).saturating_sub(from))?;
        for index in from..search.pool.len as usize {
            let item = self.heap.item(search.pool, index as u32).unwrap_or_default();
            let found = self.complete_with(search, item, index + 1, &mut verdict_on_alike)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Candidates that the rest cannot tell apart share one verdict, which keeps large hands cheap.
    #[inline(always)]
    fn complete_with(
        &mut self,
        search: &mut Search,
        item: Word,
        from: usize,
        verdict_on_alike: &mut Option<Option<Word>>,
    ) -> Res<Option<Word>> {
        if search.has_picked(item) || !self.passes_filter(search, item)? {
            return Ok(None);
        }
        let spec = &search.site.spec;
        let spent = Card::from_word(item).id().filter(|_| spec.spends);
        let is_alike = (spec.independent || !spec.opening)
            && spec.filter.is_none()
            && spent.is_none_or(|id| self.board.cards[id].zone == Zone::Hand);
        if let Some(verdict) = verdict_on_alike.filter(|_| is_alike) {
            return Ok(verdict);
        }
        search.picked.push(item);
        spent.into_iter().for_each(|id| self.spent.push(id));
        let read_before = std::mem::take(&mut self.scratch.read_spent_hand);
        let verdict = if search.has_enough() && search.picked.len() >= search.min {
            self.try_the_rest(search)?
        } else {
            self.nested(|game| game.complete(search, from))?
        };
        if is_alike && !self.scratch.read_spent_hand {
            *verdict_on_alike = Some(verdict);
        }
        self.scratch.read_spent_hand |= read_before;
        spent.and_then(|_| self.spent.pop());
        search.picked.pop();
        Ok(verdict)
    }

    #[inline(never)]
    fn try_the_rest(&mut self, search: &Search) -> Res<Option<Word>> {
        if !search.site.spec.opening || search.site.ending.is_some() && !search.picked.is_empty() {
            return self.tick().map(|()| search.site.ending);
        }
        self.with_picked(search, |game| game.run_pure(search.site.rest, search.site.base))
    }

    #[inline(always)]
    fn passes_filter(&mut self, search: &Search, item: Word) -> Res<bool> {
        search.site.spec.filter.map_or(Ok(true), |filter| self.run_filter(search, filter, item))
    }

    #[inline(never)]
    fn run_filter(&mut self, search: &Search, filter: u32, item: Word) -> Res<bool> {
        self.registers[search.site.register(PickRegisters::ITEM)] = item;
        self.with_picked(search, |game| game.probe_at(filter, search.site.base))
    }

    #[inline(always)]
    fn with_picked<T>(&mut self, search: &Search, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        let mark = self.heap.len();
        self.store_picked(search);
        let result = work(self);
        self.heap.truncate(mark);
        result
    }

    #[inline]
    fn store_picked(&mut self, search: &Search) {
        let start = self.heap.len();
        for &item in &search.picked {
            self.heap.push(item);
        }
        self.registers[search.site.register(PickRegisters::PICKED)] = self.heap.list_from::<Word>(start).word();
    }
}
