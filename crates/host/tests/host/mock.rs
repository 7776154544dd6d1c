//! A room with no host: its clock and its entropy are the test's.

use std::sync::Arc;

use serde_json::Value;
use sgs_room::messages::Order;
use sgs_room::records::{GameRecord, Moves, Write};
use sgs_room::{Fresh, Packs, Room, Settings, Time, Told};
use sgs_table::Stage;

use crate::Screen;

pub struct Counting(u8);

impl Fresh for Counting {
    fn token(&mut self) -> String {
        format!("token {}", self.seed()[0])
    }

    fn seed(&mut self) -> [u8; 32] {
        self.0 += 1;
        [self.0; 32]
    }
}

pub struct Browser {
    told: Told,
    pub screen: Screen,
    /// Every byte that it was sent, and when.
    pub heard: Vec<(Time, String)>,
}

pub struct Mock {
    room: Room,
    stage: Arc<Stage>,
    fresh: Counting,
    pub now: Time,
    pub browsers: Vec<Browser>,
    pub writes: Vec<Write>,
}

impl Mock {
    /// With a game begun. The first `people` browsers have the first seats, and one more watches.
    pub fn playing(stage: &Arc<Stage>, settings: Settings, people: usize, luck: u8) -> Self {
        let mut mock = Self::waiting(stage, settings, people, luck);
        mock.order(0, Order::Start {});
        mock.join(None);
        mock
    }

    pub fn waiting(stage: &Arc<Stage>, settings: Settings, people: usize, luck: u8) -> Self {
        let (mut fresh, packs) = (Counting(luck), Packs { id: 1, stage: stage.clone() });
        let (room, token) = Room::create(packs, settings, "甲", &mut fresh).unwrap();
        let mut mock = Self { room, stage: stage.clone(), fresh, now: 0, browsers: Vec::new(), writes: Vec::new() };
        mock.join(Some(&token));
        (1..people).for_each(|_| mock.join(None));
        mock
    }

    pub fn join(&mut self, token: Option<&str>) {
        let person = self.room.join("客", token, &mut self.fresh, self.now).unwrap();
        self.browsers.push(Browser {
            told: Told::new(&self.room, person),
            screen: Screen::default(),
            heard: Vec::new(),
        });
        self.deliver();
    }

    pub fn screen(&self, browser: usize) -> &Screen {
        &self.browsers[browser].screen
    }

    /// Gives what that browser is sent for it.
    pub fn order(&mut self, browser: usize, order: Order) -> Vec<Value> {
        let told = &mut self.browsers[browser].told;
        self.room.obey(told.person, order, &mut self.fresh, self.now).inspect(|reply| told.reply(reply));
        self.deliver().swap_remove(browser)
    }

    pub fn answer(&mut self, browser: usize, answer: usize) -> Vec<Value> {
        self.order(browser, Order::Answer { ask: self.screen(browser).ask_id(), answer })
    }

    /// Gives the last answer, which declines wherever that is allowed.
    pub fn decline(&mut self, browser: usize) -> Vec<Value> {
        self.answer(browser, self.screen(browser).answers().len() - 1)
    }

    pub fn wait(&mut self, time: Time) {
        let end = self.now + time;
        while let Some(alarm) = self.room.alarm().filter(|&alarm| alarm <= end) {
            self.now = self.now.max(alarm);
            self.room.tick(self.now);
            self.deliver();
        }
        self.now = end;
    }

    fn deliver(&mut self) -> Vec<Vec<Value>> {
        self.writes.extend(self.room.take_writes());
        let messages = self.room.tell(self.browsers.iter_mut().map(|browser| &mut browser.told), self.now);
        let take = |(browser, message): (&mut Browser, Option<String>)| {
            browser.heard.extend(message.clone().map(|message| (self.now, message)));
            message.map_or(Vec::new(), |message| browser.screen.take(&message))
        };
        self.browsers.iter_mut().zip(messages).map(take).collect()
    }

    /// The latest, as a store would give it back.
    pub fn stored_game(&self) -> (GameRecord, Moves) {
        let record = self.writes.iter().rev().find_map(|it| if let Write::Game(game) = it { Some(game) } else { None });
        let record = record.unwrap().clone();
        let of_it = |write: &Write| match write {
            Write::Moves(game, moves) if *game == record.number => Some(moves.clone()),
            _ => None,
        };
        let moves = Moves::joined(self.writes.iter().filter_map(of_it));
        (record, moves)
    }

    /// Another room, made from this one's writes, with the same browsers come back.
    pub fn restarted(&self) -> Self {
        let record =
            self.writes.iter().rev().find_map(|it| if let Write::Room(room, _) = it { Some(room) } else { None });
        let mut room = Room::restore(Packs { id: 1, stage: self.stage.clone() }, record.unwrap().clone(), Vec::new());
        let ((game, moves), now) = (self.stored_game(), self.now + 60_000);
        room.resume(Some(self.stage.clone()), game, moves, now);
        let (stage, fresh, writes) = (self.stage.clone(), Counting(self.fresh.0), self.writes.clone());
        let mut mock = Self { room, stage, fresh, now, browsers: Vec::new(), writes };
        self.browsers.iter().for_each(|browser| mock.join(Some(&browser.screen.token())));
        mock
    }
}
