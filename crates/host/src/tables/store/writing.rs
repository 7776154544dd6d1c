//! The changes that are made to the store.

use std::sync::Arc;

use rusqlite::{Connection, params};
use sgs_room::records::{Archive, Write};
use sgs_room::{Time, limits};

use super::{Store, Unstored, to_json};

const HOUR: Time = 3_600_000;

impl Store {
    /// All of them, or none.
    pub async fn keep(&self, room: &str, writes: Arc<[Write]>, now: Time) -> Result<(), Unstored> {
        let room = room.to_string();
        self.write(move |database| {
            writes.iter().try_for_each(|write| apply(database, &room, write, now))?;
            let mut touch = database.prepare_cached("UPDATE rooms SET used = ?2 WHERE id = ?1 AND used + ?3 < ?2")?;
            touch.execute(params![room, now, HOUR]).map(drop)
        })
        .await
    }

    /// The files of a game that had this many flags. The room's oldest games make way.
    pub async fn shelve(
        &self,
        room: &str,
        flags: usize,
        archive: Archive,
        files: Vec<(String, Vec<u8>)>,
    ) -> Result<(), Unstored> {
        let (room, game) = (room.to_string(), archive.game);
        self.write(move |database| {
            let shelved = database.execute(
                "UPDATE games SET flags_archived = ?3, archive = ?4 WHERE room = ?1 AND number = ?2",
                params![room, game, flags, to_json(&archive)],
            )?;
            for (name, bytes) in files.iter().filter(|_| shelved > 0) {
                database.execute("REPLACE INTO files VALUES (?1, ?2, ?3, ?4)", params![room, game, name, bytes])?;
            }
            let oldest = "DELETE FROM games WHERE room = ?1 AND number + ?3 <= ?2 AND flags = flags_archived";
            database.execute(oldest, params![room, game, limits::PAST_GAMES]).map(drop)
        })
        .await
    }

    pub async fn forget(&self, room: String) -> Result<(), Unstored> {
        self.write(move |database| database.execute("DELETE FROM rooms WHERE id = ?1", [&room]).map(drop)).await
    }
}

fn apply(database: &Connection, room: &str, write: &Write, now: Time) -> rusqlite::Result<()> {
    let run =
        |statement, values: &[&dyn rusqlite::ToSql]| database.prepare_cached(statement)?.execute(values).map(drop);
    match write {
        Write::Room(record, summary) => run(
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET used = ?2, summary = ?3, record = ?4",
            params![room, now, to_json(summary), to_json(record)],
        ),
        Write::Game(game) => run(
            "INSERT INTO games (room, number, packs, record, flags) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET record = ?4, flags = ?5",
            params![room, game.number, game.packs, to_json(game), game.over.then_some(game.flags.len())],
        ),
        Write::Moves(game, moves) => {
            run("INSERT INTO moves (room, game, record) VALUES (?1, ?2, ?3)", params![room, game, to_json(moves)])
        }
    }
}
