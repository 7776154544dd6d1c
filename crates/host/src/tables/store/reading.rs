//! What is asked of the store.

use rusqlite::{Connection, OptionalExtension, Result, params};
use sgs_room::records::{Archive, GameRecord, Moves, RoomRecord};
use sgs_runtime::program::bundle::PackSource;

use super::{Store, from_json};

pub struct StoredRoom {
    pub record: RoomRecord,
    pub archives: Vec<Archive>,
    pub latest: Option<StoredGame>,
}

pub struct StoredGame {
    pub record: GameRecord,
    pub moves: Moves,
}

impl Store {
    pub async fn room(&self, room: String) -> Result<StoredRoom> {
        self.read(move |database| {
            let record =
                database.query_row("SELECT record FROM rooms WHERE id = ?1", [&room], |row| from_json(row, 0))?;
            let archives = database
                .prepare("SELECT archive FROM games WHERE room = ?1 AND archive NOT NULL ORDER BY number")?
                .query_map([&room], |row| from_json(row, 0))?
                .collect::<Result<_>>()?;
            let latest: Option<u32> =
                database.query_row("SELECT max(number) FROM games WHERE room = ?1", [&room], |row| row.get(0))?;
            Ok(StoredRoom { record, archives, latest: latest.map(|number| game(database, &room, number)).transpose()? })
        })
        .await
    }

    pub async fn game_record(&self, room: String, number: u32) -> Result<Option<GameRecord>> {
        self.read(move |database| game_record(database, &room, number).optional()).await
    }

    pub async fn game(&self, room: String, number: u32) -> Result<StoredGame> {
        self.read(move |database| game(database, &room, number)).await
    }

    /// The games that are over, and whose files are still to be made.
    pub async fn unarchived(&self) -> Result<Vec<(String, u32)>> {
        self.read(|database| {
            let mut due = database.prepare("SELECT room, number FROM games WHERE flags IS NOT flags_archived")?;
            due.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        })
        .await
    }

    pub async fn file(&self, room: String, game: u32, name: String) -> Result<Option<Vec<u8>>> {
        let query = "SELECT bytes FROM files WHERE room = ?1 AND game = ?2 AND name = ?3";
        self.read(move |database| database.query_row(query, params![room, game, name], |row| row.get(0)).optional())
            .await
    }

    pub async fn sources(&self, packs: i64) -> Result<Vec<PackSource>> {
        let query = "SELECT sources FROM packs WHERE id = ?1";
        self.read(move |database| database.query_row(query, [packs], |row| from_json(row, 0))).await
    }
}

fn game_record(database: &Connection, room: &str, number: u32) -> Result<GameRecord> {
    let query = "SELECT record FROM games WHERE room = ?1 AND number = ?2";
    database.query_row(query, params![room, number], |row| from_json(row, 0))
}

fn game(database: &Connection, room: &str, number: u32) -> Result<StoredGame> {
    let moves: Vec<Moves> = database
        .prepare("SELECT record FROM moves WHERE room = ?1 AND game = ?2 ORDER BY id")?
        .query_map(params![room, number], |row| from_json(row, 0))?
        .collect::<Result<_>>()?;
    Ok(StoredGame { record: game_record(database, room, number)?, moves: Moves::joined(moves) })
}
