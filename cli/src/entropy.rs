//! Seeds for games that were given none.

use std::hash::{BuildHasher, RandomState};

/// Short enough to type again.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
