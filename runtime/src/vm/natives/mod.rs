//! The built-ins that Rust implements. The prelude declares each one, with its types, defaults and description.
//!
//! A declaration with no body here does not compile, and nor does a body with no declaration.

use sgs_prelude::{Builtin, NATIVE_COUNT, PURE_NATIVE_COUNT};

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

/// Has a constant for each body, by the name of its built-in.
struct Bodies;

macro_rules! natives {
    (pure: $pure:literal; $($name:ident($game:pat_param $(, $argument:ident: $type:ty)*) $body:expr;)*) => {
        #[allow(non_upper_case_globals)]
        #[deny(dead_code, reason = "the prelude does not declare this built-in")]
        impl super::Bodies {$(pub(super) const $name: super::Native = super::Native {
            name: stringify!($name),
            arity: <[&str]>::len(&[$(stringify!($argument)),*]),
            pure: $pure,
            run: |game, first| {
                let Some(&[$($argument),*]) = game.registers.get(first..).and_then(<[_]>::first_chunk) else {
                    std::hint::cold_path();
                    return Err(crate::game::Fault::Forged);
                };
                if const { false $(|| !matches!(<$type as crate::value::Value>::SHAPE, crate::value::Shape::Other))* }
                    && !game.scratch.inspections.is_empty()
                {
                    game.note_look(const { super::builtin(stringify!($name)) }, &[$((<$type as crate::value::Value>::SHAPE, $argument)),*]);
                }
                $(let $argument = <$type as crate::value::Value>::from_word($argument);)*
                game.pay(0 $(+ crate::value::Value::bulk($argument))*)?;
                let $game = &mut *game;
                let result = $body;
                game.pay(crate::value::Value::bulk(result))?;
                Ok(crate::value::Value::word(result))
            },
        };)*}
    };
}

mod details;
mod effects;
mod facts;
mod lists;
mod pairs;
mod rules;
mod zones;

macro_rules! table {
    ($($name:ident $arity:literal $pure:literal;)*) => {
        [$({
            let body = Bodies::$name;
            assert!(
                body.arity == $arity && body.pure == $pure,
                concat!("`", stringify!($name), "` differs from the prelude in its parameters, or in `fn` against `proc`"),
            );
            body
        }),*]
    };
}

macro_rules! names {
    ($($name:ident $arity:literal $pure:literal;)*) => {
        [$(stringify!($name)),*]
    };
}

/// The declaration of the body with this name. It is looked up as the crate is compiled.
const fn builtin(name: &str) -> Builtin {
    const NAMES: [&str; NATIVE_COUNT] = sgs_prelude::with_natives!(names);
    let mut index = 0;
    while !NAMES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    Builtin::of_native(index as u16)
}

/// One flat table, so that a call is a single lookup. `Builtin::native` gives the place of each.
pub static NATIVES: [Native; NATIVE_COUNT] = sgs_prelude::with_natives!(table);

/// The pure built-ins, which come first in [`NATIVES`], with nothing between them to fill the cache.
pub(super) static PURE: [Run; PURE_NATIVE_COUNT] = {
    let (mut all, mut index) = ([NATIVES[0].run; _], 0);
    while index < all.len() {
        assert!(NATIVES[index].pure);
        all[index] = NATIVES[index].run;
        index += 1;
    }
    all
};
