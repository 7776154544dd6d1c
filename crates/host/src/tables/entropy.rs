//! Seeds, tokens and the names of rooms, from the operating system.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sgs_room::Fresh;

/// 32 that are hard to take for one another.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

pub struct System;

impl Fresh for System {
    /// The page knows a link that was cut short by its length.
    fn token(&mut self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(bytes::<24>())
    }

    fn seed(&mut self) -> [u8; 32] {
        bytes()
    }
}

pub fn room_id() -> String {
    bytes::<12>().into_iter().map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()
}

fn bytes<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).expect("the system has entropy");
    bytes
}
