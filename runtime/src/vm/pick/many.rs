//! Searching a pick of several from many cards, whose subsets are too many to try.
//!
//! The cards are sorted into classes that the rest of the opening has not told apart, and only how many to take of each
//! is tried. At first that is one class to a zone. Whenever the code looks closer, the search begins again.

use std::collections::BTreeMap;

use super::looks::Inspection;
use super::{Items, Search};
use crate::game::{Game, OldRule, Res};
use crate::item_set::ItemSet;
use crate::value::{Card, Value, Word};
use crate::vocabulary::Base;

/// Up to this many cards, trying every subset is quick.
const FEW: u32 = 10;

/// The cards that are not yet picked.
struct Classes {
    /// In the pool's order, each with its class.
    cards: Vec<(Word, usize)>,
    count: usize,
    /// How many looks they were sorted by.
    looks: usize,
}

impl Game<'_> {
    #[inline]
    pub(super) fn is_among_many(&self, search: &Search) -> bool {
        let spec = &search.site.spec;
        search.pool.len > FEW
            && spec.kind == Base::Card
            && spec.opening
            && search.max > search.picked.len() + 1
            && !self.keeps(OldRule::EverySubsetIsTried)
    }

    /// What the rest of the opening gives for some way of picking.
    #[cold]
    pub(super) fn complete_among_many(&mut self, search: &mut Search) -> Res<Option<Word>> {
        self.by_classes(search, |game, search, classes| {
            let found = game.complete_from(search, classes, None)?;
            Ok((found.is_some() || game.are_current(classes)).then_some(found))
        })
    }

    /// The cards that can be picked next, with a way to finish.
    #[cold]
    pub(super) fn candidates_among_many(&mut self, search: &mut Search) -> Res<Items> {
        self.by_classes(search, |game, search, classes| {
            let (mut verdicts, mut candidates) = (vec![None; classes.count], Items::new());
            for &(item, class) in &classes.cards {
                if verdicts[class].is_none() {
                    verdicts[class] = Some(game.can_finish_with(search, classes, item)?);
                    if !game.are_current(classes) {
                        return Ok(None);
                    }
                }
                candidates.extend((verdicts[class] == Some(true)).then_some(item));
            }
            Ok(Some(candidates))
        })
    }

    /// Repeats an attempt until it gives a result. It gives none if its classes turn out too coarse.
    fn by_classes<T>(
        &mut self,
        search: &mut Search,
        attempt: impl Fn(&mut Self, &mut Search, &Classes) -> Res<Option<T>>,
    ) -> Res<T> {
        self.scratch.inspections.push(Inspection { pool: self.heap.iter(search.pool).collect(), looks: Vec::new() });
        let result = self.nested(|game| {
            loop {
                let classes = game.classify(search)?;
                if let Some(result) = attempt(game, search, &classes)? {
                    return Ok(result);
                }
            }
        });
        self.scratch.inspections.pop();
        result
    }

    fn classify(&mut self, search: &Search) -> Res<Classes> {
        // Working out a card's face runs modifiers. What they look at is not what the opening does.
        let inspections = std::mem::take(&mut self.scratch.inspections);
        let looks = inspections.last().map_or(&[][..], |inspection| &inspection.looks);
        let (picked, mut numbers): (ItemSet, _) = (search.picked.iter().copied().collect(), BTreeMap::new());
        let unpicked = self.heap.items(search.pool).into_iter().filter(|&item| !picked.contains(item));
        let classified = |item| {
            self.tick()?;
            let (likeness, next) =
                (self.likeness(Card::from_word(item).id().unwrap_or_default(), looks)?, numbers.len());
            Ok((item, *numbers.entry(likeness).or_insert(next)))
        };
        let (cards, looks) = (unpicked.map(classified).collect::<Res<_>>(), looks.len());
        self.scratch.inspections = inspections;
        Ok(Classes { cards: cards?, count: numbers.len(), looks })
    }

    fn are_current(&self, classes: &Classes) -> bool {
        self.scratch.inspections.last().is_none_or(|inspection| inspection.looks.len() == classes.looks)
    }

    fn can_finish_with(&mut self, search: &mut Search, classes: &Classes, item: Word) -> Res<bool> {
        if !self.passes_filter(search, item)? {
            return Ok(false);
        }
        self.add_pick(search, item);
        let found = self.complete_from(search, classes, Some(item))?;
        self.undo_pick(search);
        Ok(found.is_some())
    }

    /// Walks the subsets in the pool's order. Once a card has been put back, none later of its class is taken in its place.
    fn complete_from(&mut self, search: &mut Search, classes: &Classes, except: Option<Word>) -> Res<Option<Word>> {
        let (mut is_closed, mut closed) = (vec![false; classes.count], Vec::new());
        // The position of each card that is taken, and how many classes were closed then.
        let (mut taken, mut next, mut is_untried) = (Vec::<(usize, usize)>::new(), 0, true);
        let found = loop {
            let count = search.picked.len();
            self.tick()?;
            if std::mem::take(&mut is_untried) && count >= search.min {
                self.pay(count)?;
                if let Some(value) = self.try_the_rest(search)? {
                    break Some(value);
                }
            }
            if !self.are_current(classes) {
                break None;
            }
            let left = &classes.cards[next..];
            let left = if search.has_enough() || count + left.len() < search.min { &[] } else { left };
            let skipped = left.iter().position(|&(item, class)| !is_closed[class] && Some(item) != except);
            self.pay(skipped.unwrap_or(left.len()))?;
            if let Some(skipped) = skipped {
                next += skipped + 1;
                if self.passes_filter(search, left[skipped].0)? {
                    self.add_pick(search, left[skipped].0);
                    taken.push((next - 1, closed.len()));
                    is_untried = true;
                }
            } else {
                let Some((position, closed_then)) = taken.pop() else { break None };
                self.undo_pick(search);
                closed.drain(closed_then..).for_each(|class| is_closed[class] = false);
                let class = classes.cards[position].1;
                (is_closed[class], next) = (true, position + 1);
                closed.push(class);
            }
        };
        taken.iter().for_each(|_| self.undo_pick(search));
        Ok(found)
    }

    fn add_pick(&mut self, search: &mut Search, item: Word) {
        search.picked.push(item);
        self.spent.extend(search.site.spec.spends.then(|| Card::from_word(item).id().unwrap_or_default()));
    }

    fn undo_pick(&mut self, search: &mut Search) {
        search.picked.pop();
        if search.site.spec.spends {
            self.spent.pop();
        }
    }
}
