//! The search for loops and broken interactions.
