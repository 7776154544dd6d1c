//! Figures from many games, and reports of them.
