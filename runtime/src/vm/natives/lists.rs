//! Built-ins on numbers and on lists of anything.

use crate::game::Fault;
use crate::value::{List, Value, Word};

type Words = List<Word>;

/// A list that is not walked, and so costs the same at any length.
#[derive(Clone, Copy)]
struct Unwalked(Words);

impl Value for Unwalked {
    #[inline]
    fn from_word(word: Word) -> Self {
        Self(Words::from_word(word))
    }
    #[inline]
    fn word(self) -> Word {
        self.0.word()
    }
}

natives! {
    pure: true;

    min(_, a: i32, b: i32) a.min(b);
    max(_, a: i32, b: i32) a.max(b);
    range(game, first: i32, last: i32) {
        let numbers: Vec<Word> = (first..=last).take(crate::value::MAX_LIST + 1).map(Word::from).collect();
        game.heap.checked_list(&numbers)?
    };

    count(_, list: Unwalked) list.0.len as i32;
    empty(_, list: Unwalked) list.0.is_empty();
    first(game, list: Unwalked) game.heap.item(list.0, 0);
    last(game, list: Unwalked) game.heap.item(list.0, list.0.len.wrapping_sub(1));
    item(game, list: Unwalked, position: i32) game.heap.item(list.0, (position as u32).wrapping_sub(1)).ok_or(Fault::NoSuchItem)?;
    contains(game, list: Words, item: Word) game.heap.iter(list).any(|other| other == item);
    take(_, list: Words, count: i32) Words::at(list.start, list.len.min(count.max(0) as u32));
    drop(_, list: Words, count: i32) {
        let count = list.len.min(count.max(0) as u32);
        Words::at(list.start + count, list.len - count)
    };
    reversed(game, list: Words) game.heap.list(game.heap.items(list).into_iter().rev());
    repeated(game, item: Word, count: i32) {
        game.heap.checked_list(&vec![item; (count.max(0) as usize).min(crate::value::MAX_LIST + 1)])?
    };
    concat(game, first: Words, second: Words) match (first.len, second.len) {
        (0, _) => second,
        (_, 0) => first,
        _ => {
            let mut items = game.heap.items(first);
            items.extend(game.heap.iter(second));
            game.heap.checked_list(&items)?
        }
    };
    without(game, list: Words, removed: Words) {
        let removed = game.heap.items(removed);
        game.pay(list.len as usize * removed.len() / 2)?;
        let low_bits = removed.iter().fold(0u64, |bits, item| bits | 1 << (item & 63));
        game.heap.filtered(list, |item| low_bits >> (item & 63) & 1 == 0 || !removed.contains(&item))
    };
    same_items(game, a: Words, b: Words) game.heap.iter(a).eq(game.heap.iter(b));
    total(game, list: Words) game.heap.iter(list).try_fold(0i32, |sum, item| sum.checked_add(item as i32)).ok_or(Fault::Overflow)?;
    flatten(game, lists: List<Words>) {
        let items = game.heap.iter(lists).flat_map(|list| game.heap.iter(list));
        let items: Vec<Word> = items.take(crate::value::MAX_LIST + 1).collect();
        game.heap.checked_list(&items)?
    };
    extremes(game, list: Words, keys: Words, lowest: bool) {
        let (items, keys) = (game.heap.items(list), game.heap.items(keys));
        let best = if lowest { keys.iter().min() } else { keys.iter().max() };
        game.heap.list(items.into_iter().zip(&keys).filter(|&(_, key)| Some(key) == best).map(|(item, _)| item))
    };
    sorted(game, list: Words, keys: Words) {
        let mut keyed: Vec<(Word, Word)> = game.heap.iter(keys).zip(game.heap.iter(list)).collect();
        keyed.sort_by_key(|&(key, _)| key);
        game.heap.list(keyed.into_iter().map(|(_, item)| item))
    };
    distinct(game, list: Words) {
        // The search is quadratic, so long lists pay for it in steps.
        game.pay(list.len as usize * list.len as usize / 2)?;
        let mut kept = smallvec::SmallVec::<[Word; 16]>::new();
        for item in game.heap.iter(list) {
            if !kept.contains(&item) {
                kept.push(item);
            }
        }
        game.heap.list(kept)
    };
}
