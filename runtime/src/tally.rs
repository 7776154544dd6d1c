//! What each seat did in a game, counted.
