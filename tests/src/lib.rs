//! What the tests and the benchmarks of the whole pipeline share.

pub mod random_games;
