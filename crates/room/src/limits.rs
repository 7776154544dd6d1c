//! What one room allows. `docs/hosting.md` states each.

use std::ops::RangeInclusive;

pub const PEOPLE: usize = 64;
/// In characters, like the next.
pub const NAME: usize = 16;
pub const TEXT: usize = 200;
/// Of the chat, for one who comes in.
pub const CHAT_LINES: usize = 50;
/// Of a seat's log, for one who comes back.
pub const LOG_LINES: usize = 128;
/// In one game.
pub const FLAGS: usize = 20;
pub const FLAGS_OF_ONE: usize = 5;
/// That a room may begin in [`GAMES_MINUTES`]. Each becomes files on the host's disk.
pub const GAMES: usize = 20;
pub const GAMES_MINUTES: u64 = 10;
/// Of one seat's preferences, in one game. Each is stored.
pub const CHANGES: usize = 200;
/// Of acts, by one seat in one game. Each is stored.
pub const TAKINGS_BACK: usize = 500;
/// Whose files a room lists.
pub const PAST_GAMES: usize = 10;
/// Packs or options in the settings, and hidden skills in a seat's preferences.
pub const LISTED: usize = 32;

pub const ANSWER_SECONDS: RangeInclusive<u32> = 5..=600;
pub const WINDOW_SECONDS: RangeInclusive<u32> = 2..=20;
pub const PACE_MILLISECONDS: RangeInclusive<u32> = 0..=2000;
