//! A room, and what its people's orders do to it. An order that is refused changes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use sgs_diagnostic::{Text, text};
use sgs_runtime::SecretSeed;
use sgs_runtime::ids::Seat;
use sgs_table::Stage;

use crate::game::{Answered, HostedGame};
use crate::messages::{ChatLine, GameState, Member, Notice, Order, RoomState, Summary};
use crate::records::{Archive, Flag, GameRecord, Moves, RoomRecord, Write};
use crate::{Settings, Time, limits, typed};

/// What is played with, and what the store calls it.
#[derive(Clone)]
pub struct Packs {
    pub id: i64,
    pub stage: Arc<Stage>,
}

/// Where what nobody may guess comes from.
pub trait Fresh {
    fn token(&mut self) -> String;

    fn seed(&mut self) -> [u8; 32];
}

pub struct Room {
    record: RoomRecord,
    /// For the games to come.
    packs: Packs,
    pub(crate) game: Option<HostedGame>,
    games: u32,
    /// When each of the latest began.
    starts: Vec<Time>,
    archives: Vec<Archive>,
    /// A person for each connection.
    connected: Vec<u32>,
    pub(crate) chat: VecDeque<ChatLine>,
    /// How many lines there have been.
    pub(crate) chat_length: usize,
    stored: Option<(RoomRecord, Summary)>,
    stored_game: Option<GameRecord>,
    /// Those of a game that another has replaced.
    unstored: Vec<Write>,
}

impl Room {
    /// With its maker in the first seat. Gives their token too.
    pub fn create(packs: Packs, settings: Settings, name: &str, fresh: &mut dyn Fresh) -> Result<(Self, String), Text> {
        let settings = settings.checked(packs.stage.program())?;
        let mut record = RoomRecord { settings, people: Vec::new(), seats: Vec::new() };
        let token = fresh.token();
        let maker = record.admit(name, token.clone(), |_| true)?;
        record.fit_seats();
        record.take_free_seat(maker);
        Ok((Self::of(packs, record), token))
    }

    /// As it was stored. Its latest game, if it has had one, follows with [`Self::resume`].
    pub fn restore(packs: Packs, record: RoomRecord, archives: Vec<Archive>) -> Self {
        Self { archives, ..Self::of(packs, record) }
    }

    fn of(packs: Packs, record: RoomRecord) -> Self {
        let (starts, archives, connected, chat, unstored) = Default::default();
        let (game, stored, stored_game) = (None, None, None);
        Self {
            record,
            packs,
            game,
            games: 0,
            starts,
            archives,
            connected,
            chat,
            chat_length: 0,
            stored,
            stored_game,
            unstored,
        }
    }

    /// `stage` has the packs that the game began with, or is absent if they no longer compile. A game that cannot be
    /// played is over.
    pub fn resume(&mut self, stage: Option<Arc<Stage>>, record: GameRecord, moves: Moves, now: Time) {
        self.games = record.number;
        self.game = stage.and_then(|stage| HostedGame::open(stage, record.clone(), moves, now).ok());
        if self.game.is_none() && !record.over {
            self.unstored.push(Write::Game(GameRecord { over: true, ..record.clone() }));
        }
        self.stored_game = Some(record);
    }

    /// Notes a connection, and gives whose it is. Someone new takes a free seat, between games.
    pub fn join(&mut self, name: &str, token: Option<&str>, fresh: &mut dyn Fresh, now: Time) -> Result<u32, Text> {
        self.tick(now);
        let id = match token.and_then(|token| self.record.holder_of(token)) {
            Some(id) => id,
            None => {
                let is_playing = |id| self.game.as_ref().is_some_and(|game| game.seat_of(id).is_some());
                let id = self.record.admit(name, fresh.token(), |id| self.connected.contains(&id) || is_playing(id))?;
                if !self.is_playing() {
                    self.record.take_free_seat(id);
                }
                id
            }
        };
        if self.connected.is_empty() {
            self.carry_on(now);
        }
        if let Some(game) = &mut self.game {
            game.seat_of(id).into_iter().for_each(|seat| game.set_away(seat, false));
            game.advance(now);
        }
        self.connected.push(id);
        Ok(id)
    }

    /// Gives whoever is waited for their whole time again, after the room has stood still.
    pub fn carry_on(&mut self, now: Time) {
        if let Some(game) = &mut self.game {
            game.restart_wait(now);
            game.advance(now);
        }
    }

    pub(crate) fn welcome(&self, id: u32) -> Notice {
        Notice::Welcome { you: id, token: self.record.person(id).map(|it| it.token.clone()).unwrap_or_default() }
    }

    /// One of this person's connections has ended.
    pub fn leave(&mut self, id: u32) {
        if let Some(index) = self.connected.iter().position(|&other| other == id) {
            self.connected.remove(index);
        }
    }

    /// When to call [`Self::tick`]. A game stands still while nobody at all is there.
    pub fn alarm(&self) -> Option<Time> {
        self.game.as_ref().and_then(HostedGame::alarm).filter(|_| !self.connected.is_empty())
    }

    pub fn tick(&mut self, now: Time) {
        if self.alarm().is_some_and(|alarm| alarm <= now) {
            self.game.iter_mut().for_each(|game| game.advance(now));
        }
    }

    /// Gives any reply, which is for that person alone and is not to be sent until the writes are stored.
    pub fn obey(&mut self, id: u32, order: Order, fresh: &mut dyn Fresh, now: Time) -> Option<Notice> {
        self.tick(now);
        let reply = self.carry_out(id, order, fresh, now);
        reply.unwrap_or_else(|reason| Some(Notice::Refused { reason: reason.into() }))
    }

    fn carry_out(&mut self, id: u32, order: Order, fresh: &mut dyn Fresh, now: Time) -> Result<Option<Notice>, Text> {
        match order {
            Order::Join { .. } => return Err(text!("You are in the room already.", "你已经在房间里了。")),
            Order::Rename { name } => self.record.rename(id, &name)?,
            Order::Sit { seat } => self.between_games().and_then(|()| self.record.sit(id, seat))?,
            Order::Vacate { seat } => {
                self.between_games()?;
                if *self.record.seat(seat)? != Some(id) {
                    self.as_owner(id)?;
                }
                *self.record.seat(seat)? = None;
            }
            Order::Configure { settings } => {
                self.as_owner(id).and(self.between_games())?;
                self.record.settings = settings.checked(self.packs.stage.program())?;
                self.record.fit_seats();
            }
            Order::Start {} => self.as_owner(id).and(self.between_games()).and_then(|()| self.start(fresh, now))?,
            Order::Stop {} => self.as_owner(id).map(|()| self.stop(id))?,
            Order::Answer { ask, answer } => {
                return self.answer(id, ask, now, |game, seat| game.answer(seat, ask, answer));
            }
            Order::Skip { ask } => return self.answer(id, ask, now, |game, seat| game.skip(seat, ask)),
            Order::Think {} => self.at_seat(id, now, HostedGame::think)?,
            Order::Prefer { preferences } if preferences.hidden_skills.len() > limits::LISTED => {
                return Err(text!("That is too many skills.", "技能太多了。"));
            }
            Order::Prefer { preferences } => self.at_seat(id, now, |game, seat| game.prefer(seat, preferences))??,
            Order::Away { away } => self.at_seat(id, now, |game, seat| game.set_away(seat, away))?,
            Order::Chat { text } => self.say(id, typed::line(&text, limits::TEXT)?),
            Order::Mark {} => self.game.iter_mut().for_each(|game| game.mark(id)),
            Order::Flag { note } => return self.flag(id, &note).map(|()| Some(Notice::Flagged {})),
        }
        Ok(None)
    }

    fn start(&mut self, fresh: &mut dyn Fresh, now: Time) -> Result<(), Text> {
        let (most, minutes) = (limits::GAMES, limits::GAMES_MINUTES);
        self.starts.retain(|&start| now < start + minutes * 60_000);
        if self.starts.len() >= most {
            return Err(text!(
                "A room begins at most {most} games in {minutes} minutes. Wait a little.",
                "每个房间 {minutes} 分钟内最多开 {most} 局，请稍等。"
            ));
        }
        let record = GameRecord {
            number: self.games + 1,
            packs: self.packs.id,
            settings: self.record.settings.clone(),
            seed: SecretSeed(fresh.seed()),
            bots_seed: fresh.seed().into_iter().fold(0, |seed, byte| seed << 8 | u64::from(byte)),
            players: self.record.seats.clone(),
            flags: Vec::new(),
            over: false,
            stopped: None,
        };
        let game = HostedGame::open(self.packs.stage.clone(), record, Moves::default(), now);
        let game = game.map_err(|refusal| refusal.message)?;
        self.starts.push(now);
        self.note_game();
        (self.games, self.game) = (game.record.number, Some(game));
        Ok(())
    }

    fn stop(&mut self, id: u32) {
        let name = self.name_of(id);
        if let Some(game) = self.game.as_mut().filter(|game| !game.record.over) {
            game.record.stopped = Some(text!("{name} ended the game.", "{name}结束了这一局。").into());
            game.finish();
        }
    }

    fn answer(
        &mut self,
        id: u32,
        ask: u64,
        now: Time,
        give: impl FnOnce(&mut HostedGame, Seat) -> Answered,
    ) -> Result<Option<Notice>, Text> {
        match self.at_seat(id, now, give)? {
            Answered::NotOffered => Err(text!("That answer is not on offer.", "没有这个选项。")),
            answered => Ok(Some(Notice::Acknowledged { ask, taken: answered == Answered::Taken })),
        }
    }

    fn at_seat<T>(&mut self, id: u32, now: Time, act: impl FnOnce(&mut HostedGame, Seat) -> T) -> Result<T, Text> {
        let seated = self.game.as_mut().and_then(|game| Some((game.seat_of(id)?, game)));
        let (seat, game) = seated.ok_or_else(|| text!("You have no seat in this game.", "这一局里没有你的座位。"))?;
        let result = act(game, seat);
        game.advance(now);
        Ok(result)
    }

    fn say(&mut self, from: u32, text: String) {
        if !text.is_empty() {
            self.chat.push_back(ChatLine { from, name: self.name_of(from), text });
            self.chat.drain(..self.chat.len().saturating_sub(limits::CHAT_LINES));
            self.chat_length += 1;
        }
    }

    /// Nobody else hears of it until the game is over: a note may tell of a hand.
    fn flag(&mut self, by: u32, note: &str) -> Result<(), Text> {
        let (name, note) = (self.name_of(by), typed::line(note, limits::TEXT)?);
        let game = self.game.as_mut().ok_or_else(|| text!("No game has begun.", "还没有开始对局。"))?;
        let (all, each, answers) = (limits::FLAGS, limits::FLAGS_OF_ONE, game.take_mark(by));
        let flags = &mut game.record.flags;
        if flags.len() >= all || flags.iter().filter(|flag| flag.by == by).count() >= each {
            return Err(text!(
                "A game takes {all} flags, and {each} from one person.",
                "每局最多标记 {all} 处，每人最多 {each} 处。"
            ));
        }
        flags.push(Flag { by, name, note, answers });
        Ok(())
    }

    fn name_of(&self, id: u32) -> String {
        self.record.person(id).map(|person| person.name.clone()).unwrap_or_default()
    }

    fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.record.over)
    }

    fn between_games(&self) -> Result<(), Text> {
        (!self.is_playing()).then_some(()).ok_or_else(|| text!("A game is being played.", "对局正在进行。"))
    }

    /// The first to have come, of those who are here. During a game that is the first of all or one of its players.
    fn owner(&self) -> Option<u32> {
        let may_own = |&(place, id): &(usize, u32)| {
            self.connected.contains(&id) && (place == 0 || !self.is_playing() || self.record.seats.contains(&Some(id)))
        };
        self.record.people.iter().map(|person| person.id).enumerate().find(may_own).map(|(_, id)| id)
    }

    fn as_owner(&self, id: u32) -> Result<(), Text> {
        let refused = || text!("Only the room's owner can do that.", "只有房主可以这样做。");
        (self.owner() == Some(id)).then_some(()).ok_or_else(refused)
    }

    /// Takes the place of any earlier one of the same game.
    pub fn shelve(&mut self, archive: Archive) {
        self.archives.retain(|other| other.game != archive.game);
        self.archives.push(archive);
        self.archives.sort_by_key(|archive| archive.game);
        self.archives.drain(..self.archives.len().saturating_sub(limits::PAST_GAMES));
    }

    /// All that has changed since this was last called.
    pub fn take_writes(&mut self) -> Vec<Write> {
        self.note_game();
        let summary = self.summary();
        if self.stored.as_ref().is_none_or(|stored| (&stored.0, &stored.1) != (&self.record, &summary)) {
            self.unstored.insert(0, Write::Room(self.record.clone(), summary.clone()));
            self.stored = Some((self.record.clone(), summary));
        }
        std::mem::take(&mut self.unstored)
    }

    fn note_game(&mut self) {
        let Some(game) = &mut self.game else { return };
        if self.stored_game.as_ref() != Some(&game.record) {
            self.unstored.push(Write::Game(self.stored_game.insert(game.record.clone()).clone()));
        }
        self.unstored.extend(game.take_moves().map(|moves| Write::Moves(game.record.number, moves)));
    }

    pub fn summary(&self) -> Summary {
        let Settings { title, listed, mode, players, .. } = self.record.settings.clone();
        let seated = self.record.seats.iter().flatten().map(|&id| self.name_of(id)).collect();
        Summary { title, listed, mode, seats: players, seated, playing: self.is_playing() }
    }

    /// It is the same for everyone.
    pub(crate) fn state(&self) -> RoomState {
        let seat_of = |id| self.game.as_ref().and_then(|game| Some((game, game.seat_of(id)?)));
        let is_listed =
            |id| self.connected.contains(&id) || self.record.seats.contains(&Some(id)) || seat_of(id).is_some();
        let people = self.record.people.iter().filter(|person| is_listed(person.id)).map(|person| Member {
            id: person.id,
            name: person.name.clone(),
            connected: self.connected.contains(&person.id),
            away: seat_of(person.id).is_some_and(|(game, seat)| game.is_away(seat)),
        });
        RoomState {
            settings: self.record.settings.clone(),
            people: people.collect(),
            owner: self.owner(),
            seats: self.record.seats.clone(),
            game: self.game.as_ref().map(|HostedGame { record, .. }| GameState {
                number: record.number,
                players: record.players.clone(),
                over: record.over,
                stopped: record.stopped.clone(),
            }),
            archives: self.archives.clone(),
        }
    }
}
