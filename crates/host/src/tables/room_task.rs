//! One room at work: it takes what has come, works it out, stores the changes, and only then tells anyone.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sgs_diagnostic::{Text, text};
use sgs_room::messages::{Notice, Order};
use sgs_room::records::{Archive, Write};
use sgs_room::{Room, Time, Told};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::Host;
use super::entropy::System;
use super::limits::{self, Allowance};
use super::store::{StoredGame, trouble};

const INBOX: usize = 32;
/// Rooms take turns, so that a busy host needs few threads. One whose work takes longer goes on without its turn.
const TURN: Duration = Duration::from_millis(10);
const BETWEEN_TRIES: Duration = Duration::from_secs(2);
/// How many orders are kept while the room stands still. A browser sends an unacknowledged answer again.
const MOST_DEFERRED: usize = 256;

pub enum Event {
    Join { connection: u64, name: String, token: Option<String>, outbox: mpsc::Sender<String> },
    Order { connection: u64, order: Box<Order> },
    Leave { connection: u64 },
    Archived(Archive),
}

struct Table {
    room: Room,
    connections: Vec<Connection>,
}

struct Connection {
    id: u64,
    told: Told,
    outbox: mpsc::Sender<String>,
}

pub fn spawn(host: Arc<Host>, id: String) -> mpsc::Sender<Event> {
    let (inbox, mut events) = mpsc::channel(INBOX);
    tokio::spawn(async move {
        match load(&host, &id).await {
            Ok(room) => run(&host, &id, Table { room, connections: Vec::new() }, events).await,
            Err(error) => {
                tracing::error!(room = id, error, "the room cannot be read from the store");
                events.close();
                while let Some(event) = events.recv().await {
                    if let Event::Join { outbox, .. } = event {
                        turn_away(&outbox, text!("The host cannot read this room.", "主机无法读取这个房间的存档。"));
                    }
                }
            }
        }
    });
    inbox
}

async fn load(host: &Host, id: &str) -> Result<Room, Box<dyn std::error::Error + Send + Sync>> {
    let stored = host.store.room(id.into()).await?;
    let mut room = Room::restore(host.packs.clone(), stored.record, stored.archives);
    let Some(StoredGame { record, moves }) = stored.latest else { return Ok(room) };
    let (stage, now) = (host.stage(record.packs).await?, host.now());
    let resume = move || {
        room.resume(stage, record, moves, now);
        room
    };
    Ok(spawn_blocking(resume).await?)
}

/// When it ends its connections do, and the next to come finds the room as it was stored.
async fn run(host: &Host, id: &str, mut table: Table, mut inbox: mpsc::Receiver<Event>) {
    let (mut events, mut work) = (Vec::new(), Allowance::new(limits::WORK));
    loop {
        if events.is_empty() {
            let alarm = table.room.alarm().map(|alarm| Duration::from_millis(alarm.saturating_sub(host.now())));
            let came = timeout(alarm.unwrap_or(limits::ROOM_IDLE), inbox.recv_many(&mut events, INBOX)).await;
            if came == Ok(0) || came.is_err() && table.connections.is_empty() {
                return;
            }
        }
        let turn = host.turns.acquire().await;
        let (now, taken) = (host.now(), std::mem::take(&mut events));
        let mut working = spawn_blocking(move || {
            let began = Instant::now();
            let outcome = table.work_out(taken, now);
            (table, outcome, began.elapsed())
        });
        let in_time = timeout(TURN, &mut working).await;
        drop(turn);
        let worked = if let Ok(worked) = in_time { worked } else { working.await };
        let Ok((after, (writes, messages), spent)) = worked else {
            return tracing::error!(room = id, "the room failed, and will start again from the store");
        };
        table = after;
        let has_stalled = !writes.is_empty() && store(host, id, writes.into(), &table, &mut inbox, &mut events).await;
        table.send(messages, &mut events);
        if has_stalled {
            table.room.carry_on(host.now());
            table.broadcast(&Notice::Stalled { reason: None });
            // Nobody has that connection, but it makes the room look again.
            events.push(Event::Leave { connection: u64::MAX });
        }
        let rest = work.spend(spent.as_secs_f64());
        if !rest.is_zero() {
            tracing::warn!(room = id, ?rest, "the room's packs take too long, so it rests");
            sleep(rest).await;
            table.room.carry_on(host.now());
        }
    }
}

/// Tries until it succeeds, keeping what comes meanwhile for later. Tells whether the room stood still.
async fn store(
    host: &Host,
    id: &str,
    writes: Arc<[Write]>,
    table: &Table,
    inbox: &mut mpsc::Receiver<Event>,
    deferred: &mut Vec<Event>,
) -> bool {
    let mut has_stalled = false;
    while let Err(error) = host.store.keep(id, writes.clone(), host.now()).await {
        let stalled = Notice::Stalled { reason: Some(trouble(&error).into()) };
        if !std::mem::replace(&mut has_stalled, true) {
            let said = text!("The room waits until it can store its game.", "房间已暂停，能保存之后会自动继续。");
            tracing::error!(room = id, %error, "{} {}", trouble(&error).get(host.lang), said.get(host.lang));
            table.broadcast(&stalled);
        }
        let keep_for_later = async {
            while let Some(event) = inbox.recv().await {
                if let Event::Join { outbox, .. } = &event {
                    let _ = outbox.try_send(stalled.alone());
                }
                deferred
                    .extend((deferred.len() < MOST_DEFERRED || !matches!(event, Event::Order { .. })).then_some(event));
            }
        };
        let _ = timeout(BETWEEN_TRIES, keep_for_later).await;
    }
    let summary =
        writes.iter().find_map(|write| if let Write::Room(_, summary) = write { Some(summary) } else { None });
    host.rooms.update(id, summary, host.now());
    if writes.iter().any(|write| matches!(write, Write::Game(game) if game.over)) {
        host.game_ended.notify_one();
    }
    has_stalled
}

impl Table {
    /// Gives what to store, and then what to send to each connection.
    fn work_out(&mut self, events: Vec<Event>, now: Time) -> (Vec<Write>, Vec<Option<String>>) {
        events.into_iter().for_each(|event| self.take(event, now));
        self.room.tick(now);
        (self.room.take_writes(), self.room.tell(self.connections.iter_mut().map(|it| &mut it.told), now))
    }

    fn take(&mut self, event: Event, now: Time) {
        match event {
            Event::Join { outbox, .. } if self.connections.len() >= limits::SOCKETS_OF_A_ROOM => {
                turn_away(&outbox, text!("The room has too many connections.", "这个房间的连接太多了。"));
            }
            Event::Join { connection: id, name, token, outbox } => {
                match self.room.join(&name, token.as_deref(), &mut System, now) {
                    Ok(person) => self.connections.push(Connection { id, told: Told::new(&self.room, person), outbox }),
                    Err(reason) => turn_away(&outbox, reason),
                }
            }
            Event::Order { connection, order } => {
                if let Some(Connection { told, .. }) = self.connections.iter_mut().find(|it| it.id == connection)
                    && let Some(reply) = self.room.obey(told.person, *order, &mut System, now)
                {
                    told.reply(&reply);
                }
            }
            Event::Leave { connection } => {
                for gone in self.connections.extract_if(.., |it| it.id == connection) {
                    self.room.leave(gone.told.person);
                }
            }
            Event::Archived(archive) => self.room.shelve(archive),
        }
    }

    /// One that is too far behind is let go. Its browser starts afresh when it comes back.
    fn send(&mut self, messages: Vec<Option<String>>, events: &mut Vec<Event>) {
        for (connection, message) in self.connections.iter().zip(messages) {
            if message.is_some_and(|message| connection.outbox.try_send(message).is_err()) {
                events.insert(0, Event::Leave { connection: connection.id });
            }
        }
    }

    fn broadcast(&self, notice: &Notice) {
        self.connections.iter().for_each(|connection| drop(connection.outbox.try_send(notice.alone())));
    }
}

fn turn_away(outbox: &mpsc::Sender<String>, reason: Text) {
    let _ = outbox.try_send(Notice::Closed { reason: reason.into() }.alone());
}
