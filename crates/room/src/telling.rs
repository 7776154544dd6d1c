//! Bringing browsers up to date. One to whom nothing is new is sent nothing, and no message has a number.

use std::hash::{DefaultHasher, Hash, Hasher};

use sgs_runtime::ONLOOKER;

use crate::game::HostedGame;
use crate::messages::{Notice, Preferences};
use crate::{Room, Time};

/// What one connection has been sent.
#[derive(Debug)]
pub struct Told {
    pub person: u32,
    room: u64,
    chat: usize,
    game: OfGame,
    /// To go with the next message, before and after the rest.
    first: Option<String>,
    last: Vec<String>,
}

#[derive(Debug, Default)]
struct OfGame {
    number: u32,
    view: u64,
    discards: Vec<u16>,
    log: usize,
    wait: u64,
    ask: Option<u64>,
    preferences: Preferences,
    ending: bool,
}

impl Told {
    /// For one who has just joined.
    pub fn new(room: &Room, person: u32) -> Self {
        let first = Some(room.welcome(person).to_json());
        Self { person, room: 0, chat: 0, game: OfGame::default(), first, last: Vec::new() }
    }

    pub fn reply(&mut self, notice: &Notice) {
        self.last.push(notice.to_json());
    }
}

impl Room {
    /// The message for each of these, if there is one. Send none until the room's writes are stored.
    pub fn tell<'t>(&self, all: impl Iterator<Item = &'t mut Told>, now: Time) -> Vec<Option<String>> {
        let state = Notice::Room { room: Box::new(self.state()) }.to_json();
        let state_hash = hash(&state);
        let message = |told: &mut Told| {
            let mut notices = Vec::from_iter(told.first.take());
            notices.extend(replace(&mut told.room, state_hash).then(|| state.clone()));
            let unheard = self.chat_length - std::mem::replace(&mut told.chat, self.chat_length);
            if unheard > 0 {
                let lines = self.chat.iter().skip(self.chat.len().saturating_sub(unheard)).cloned().collect();
                notices.push(Notice::Chat { lines }.to_json());
            }
            if let Some(game) = &self.game {
                told.game.catch_up(game, told.person, now, &mut notices);
            }
            notices.append(&mut told.last);
            (!notices.is_empty()).then(|| format!("[{}]", notices.join(",")))
        };
        all.map(message).collect()
    }
}

impl OfGame {
    fn catch_up(&mut self, game: &HostedGame, person: u32, now: Time, notices: &mut Vec<String>) {
        let viewer = game.seat_of(person).unwrap_or(ONLOOKER);
        if self.number != game.record.number {
            *self = Self { number: game.record.number, ..Self::default() };
        }
        let view = game.view_of(viewer);
        notices.extend(replace(&mut self.view, hash(view)).then(|| view.into()));
        notices.extend(game.discards_after(&mut self.discards).as_ref().map(Notice::to_json));
        if let Some(log) = game.log_of(viewer).filter(|log| log.length > self.log) {
            notices
                .push(Notice::Log { lines: log.lines_after(std::mem::replace(&mut self.log, log.length)) }.to_json());
        }
        let waiting = game.waiting(now);
        if replace(&mut self.wait, hash(&waiting.as_ref().map(|(deadline, it)| (deadline, it.kind, &it.seats)))) {
            notices.push(Notice::Waiting { waiting: waiting.map(|(_, waiting)| waiting) }.to_json());
        }
        if let Some(preferences) = game.preferences_of(viewer).filter(|&it| *it != self.preferences) {
            self.preferences = preferences.clone();
            notices.push(Notice::Preferences { preferences: preferences.clone() }.to_json());
        }
        let asked = game.question_of(viewer);
        if replace(&mut self.ask, asked.map(|(id, _)| id)) {
            notices.push(asked.map_or_else(|| Notice::Asked { ask: None }.to_json(), |(_, json)| json.into()));
        }
        if replace(&mut self.ending, game.record.over) {
            notices.extend(game.ending().as_ref().map(Notice::to_json));
        }
    }
}

/// Tells whether it is another.
fn replace<T: PartialEq>(known: &mut T, now: T) -> bool {
    std::mem::replace(known, now) != *known
}

fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
