//! Chosen generals, and the figures that balance is judged by.

mod seating;
