//! Pictures of cards.
