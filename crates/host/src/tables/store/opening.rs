//! Making the store, or taking it over from the host before.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};
use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use sgs_room::Time;
use sgs_room::messages::Summary;
use sgs_runtime::program::bundle::PackSource;

use super::{from_json, to_json};

const FILE: &str = "rooms.sqlite";
/// Raise this when the schema or a record changes, and go on reading the older ones.
const FORMAT_VERSION: i32 = 1;
const APPLICATION: i32 = i32::from_be_bytes(*b"SGSH");
const PAGE_BYTES: u64 = 4096;

pub struct Found {
    /// What today's packs are called.
    pub packs: i64,
    /// Each with when it was last used.
    pub rooms: Vec<(String, Time, Summary)>,
}

pub fn open(folder: &Path, most_bytes: u64, sources: &[PackSource]) -> Fallible<(Connection, Found)> {
    make_folder(folder).map_err(|error| unusable(folder, &error))?;
    let failed = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => in_use(folder),
        _ => unusable(folder, &error),
    };
    let file = sgs_disk::long_paths::for_library(&folder.join(FILE)).map_err(|error| unusable(folder, &error))?;
    let mut database = Connection::open(file).map_err(failed)?;
    let (application, version, is_empty) = lock(&database).map_err(failed)?;
    if application != APPLICATION && !is_empty {
        return Err(unusable(folder, &format!("{FILE} is another program's")));
    }
    if version > FORMAT_VERSION {
        let folder = folder.display();
        return Err(refused(
            text!(
                "the store in {folder} has format {version}, and this sgs reads up to {FORMAT_VERSION}",
                "{folder} 里的存档是第 {version} 版格式，这个 sgs 最高只能读第 {FORMAT_VERSION} 版"
            ),
            text!("Update sgs.", "请升级 sgs。"),
        ));
    }
    let found = prepare(&mut database, is_empty, most_bytes, sources).map_err(failed)?;
    Ok((database, found))
}

/// It holds the seeds and the tokens, so it is for its owner alone, and not for a repository.
fn make_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    fs::write(folder.join(".gitignore"), "*\n")
}

/// Gives whose file it is, its version, and whether it has no tables.
fn lock(database: &Connection) -> rusqlite::Result<(i32, i32, bool)> {
    database.busy_timeout(Duration::ZERO)?;
    database.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")?;
    let number = |query| database.query_row(query, [], |row| row.get::<_, i32>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    Ok((number("PRAGMA application_id")?, number("PRAGMA user_version")?, tables == 0))
}

fn prepare(
    database: &mut Connection,
    is_new: bool,
    most_bytes: u64,
    sources: &[PackSource],
) -> rusqlite::Result<Found> {
    database.pragma_update(None, "page_size", PAGE_BYTES)?;
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.pragma_update(None, "synchronous", "FULL")?;
    database.pragma_update(None, "fullfsync", true)?;
    database.pragma_update(None, "foreign_keys", true)?;
    database.pragma_update(None, "max_page_count", (most_bytes / PAGE_BYTES).max(1))?;
    let transaction = database.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    if is_new {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
        transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    }
    let played = |pack: &PackSource| PackSource { snapshots: Vec::new(), ..pack.clone() };
    let sources = to_json(&Vec::from_iter(sources.iter().map(played)));
    transaction.execute("DELETE FROM packs WHERE sources != ?1 AND id NOT IN (SELECT packs FROM games)", [&sources])?;
    let known = transaction.query_row("SELECT id FROM packs WHERE sources = ?1", [&sources], |row| row.get(0));
    let add =
        || transaction.query_row("INSERT INTO packs (sources) VALUES (?1) RETURNING id", [&sources], |row| row.get(0));
    let packs = known.optional()?.map_or_else(add, Ok)?;
    let rooms = transaction
        .prepare("SELECT id, used, summary FROM rooms")?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?, from_json(row, 2)?)))?
        .collect::<rusqlite::Result<_>>()?;
    transaction.commit()?;
    Ok(Found { packs, rooms })
}

fn in_use(folder: &Path) -> Refusal {
    let folder = folder.display();
    refused(
        text!("another host is using the store in {folder}", "另一个 sgs host 正在使用 {folder} 里的存档"),
        text!("Stop it, or name another folder with `--store`.", "请先关掉它，或用 `--store` 换一个文件夹。"),
    )
}

fn unusable(folder: &Path, error: &dyn Display) -> Refusal {
    let folder = folder.display();
    refused(
        text!("the store in {folder} cannot be used: {error}", "无法使用 {folder} 里的存档：{error}"),
        text!(
            "If it is full, make room or raise `--store-limit`. Otherwise name another folder with `--store`.",
            "若是空间不足，请清理磁盘或调高 `--store-limit`。否则请用 `--store` 换一个文件夹。"
        ),
    )
}

fn refused(message: Text, help: Text) -> Refusal {
    refusal("host::store", message, help)
}
