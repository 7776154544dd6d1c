//! This package only holds the tests and benchmarks that need the whole pipeline.
