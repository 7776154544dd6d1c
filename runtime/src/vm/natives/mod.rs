//! The built-ins that Rust implements. The prelude declares each one, with its types, defaults and description.

use crate::game::{Game, Res};
use crate::value::Word;

#[derive(Clone, Copy)]
pub struct Native {
    pub name: &'static str,
    pub arity: usize,
    /// A pure built-in changes nothing and asks nothing.
    pub pure: bool,
    pub(crate) run: Run,
}

/// Takes the position of the first argument among the game's registers.
type Run = fn(&mut Game, usize) -> Res<Word>;

macro_rules! natives {
    ($table:ident, pure: $pure:literal; $($name:ident($game:pat_param $(, $argument:ident: $type:ty)*) $body:expr;)*) => {
        pub(super) const $table: &[super::Native] = &[$(super::Native {
            name: stringify!($name),
            arity: <[&str]>::len(&[$(stringify!($argument)),*]),
            pure: $pure,
            run: |game, first| {
                let Some(&[$($argument),*]) = game.registers.get(first..).and_then(<[_]>::first_chunk) else {
                    std::hint::cold_path();
                    return Err(crate::game::Fault::Forged);
                };
                $(let $argument = <$type as crate::value::Value>::from_word($argument);)*
                game.pay(0 $(+ crate::value::Value::bulk($argument))*)?;
                let $game = &mut *game;
                let result = $body;
                game.pay(crate::value::Value::bulk(result))?;
                Ok(crate::value::Value::word(result))
            },
        }),*];
    };
}

mod effects;
mod facts;
mod lists;

const GROUPS: [&[Native]; 3] = [facts::FACTS, lists::LISTS, effects::EFFECTS];

/// One flat table, so that a call is a single lookup.
pub static NATIVES: [Native; GROUPS[0].len() + GROUPS[1].len() + GROUPS[2].len()] = {
    let mut all = [GROUPS[0][0]; _];
    let (mut group, mut index, mut next) = (0, 0, 0);
    while group < GROUPS.len() {
        all[next] = GROUPS[group][index];
        (index, next) = (index + 1, next + 1);
        if index == GROUPS[group].len() {
            (group, index) = (group + 1, 0);
        }
    }
    all
};

/// The pure built-ins, which come first in [`NATIVES`], with nothing between them to fill the cache.
pub(super) static PURE: [Run; GROUPS[0].len() + GROUPS[1].len()] = {
    let (mut all, mut index) = ([NATIVES[0].run; _], 0);
    while index < all.len() {
        assert!(NATIVES[index].pure);
        all[index] = NATIVES[index].run;
        index += 1;
    }
    all
};

pub fn find(name: &str) -> Option<u16> {
    NATIVES.iter().position(|native| native.name == name).map(|index| index as u16)
}
