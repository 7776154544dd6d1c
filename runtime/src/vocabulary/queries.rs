//! The questions that the rules put to `modify` and `forbid` clauses.

use serde::{Deserialize, Serialize};
use sgs_prelude::{ENTRIES, Entry};

use super::Type;

#[derive(Debug, Clone, Copy)]
pub struct QueryInfo {
    pub word: &'static str,
    pub entry: &'static Entry,
    parameters: &'static [(&'static str, &'static str)],
    result: Option<&'static str>,
}

impl QueryInfo {
    /// The first parameter is always a player.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Type)> {
        self.parameters.iter().map(|&(name, spelling)| (name, Type::spelled(spelling)))
    }

    /// What is modified; `None` for a prohibition.
    pub fn result(&self) -> Option<Type> {
        self.result.map(Type::spelled)
    }
}

macro_rules! queries {
    ($($variant:ident $word:literal $parameters:tt ($result:expr) $entry:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Query {
            $($variant),*
        }

        impl Query {
            pub const ALL: &[Query] = &[$(Query::$variant),*];

            pub fn info(self) -> &'static QueryInfo {
                const INFO: &[QueryInfo] =
                    &[$(QueryInfo { word: $word, entry: &ENTRIES[$entry], parameters: &$parameters, result: $result }),*];
                &INFO[self as usize]
            }
        }
    };
}

sgs_prelude::with_queries!(queries);
