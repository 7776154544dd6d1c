//! The store: one SQLite file, and one thread that uses it.
//!
//! A write is on disk when its future is done. Those that arrive while one is being flushed share the next flush.

mod opening;
mod reading;
mod writing;

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use rusqlite::{Connection, ErrorCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sgs_diagnostic::{Fallible, Text, text};
use sgs_runtime::program::bundle::PackSource;
use tokio::sync::oneshot;

pub use opening::Found;
pub use reading::StoredGame;

type Change = Box<dyn Fn(&Connection) -> rusqlite::Result<()> + Send>;

/// Why something was not stored.
pub type Unstored = Arc<rusqlite::Error>;

enum Job {
    Write(Change, oneshot::Sender<Result<(), Unstored>>),
    Read(Box<dyn FnOnce(&Connection) + Send>),
}

pub struct Store {
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Store {
    /// No other host can open it until this is dropped, or its process ends.
    pub fn open(folder: &Path, most_bytes: u64, sources: &[PackSource]) -> Fallible<(Self, Found)> {
        let (database, found) = opening::open(folder, most_bytes, sources)?;
        let (jobs, queue) = mpsc::channel();
        Ok((Self { running: Some((jobs, std::thread::spawn(move || work(database, &queue)))) }, found))
    }

    async fn write(
        &self,
        change: impl Fn(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<(), Unstored> {
        self.submit(|reply| Job::Write(Box::new(change), reply)).await
    }

    async fn read<T: Send + 'static>(&self, query: impl FnOnce(&Connection) -> T + Send + 'static) -> T {
        self.submit(|reply| Job::Read(Box::new(|database| drop(reply.send(query(database)))))).await
    }

    async fn submit<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> T {
        let (reply, done) = oneshot::channel();
        let _ = self.running.as_ref().map(|(jobs, _)| jobs.send(job(reply)));
        done.await.expect("the store's thread lasts as long as the store")
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

fn work(mut database: Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let (mut writes, mut reads) = (Vec::new(), Vec::new());
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(change, reply) => writes.push((change, reply)),
                Job::Read(query) => reads.push(query),
            }
        }
        // If they fail together, each is tried alone, so that one room's fault is not another's.
        let are_stored = writes.len() > 1 && commit(&mut database, writes.iter().map(|(change, _)| change)).is_ok();
        for (change, reply) in writes {
            let _ = reply.send(if are_stored { Ok(()) } else { commit(&mut database, [&change]).map_err(Arc::new) });
        }
        reads.into_iter().for_each(|query| query(&database));
    }
}

fn commit<'c>(database: &mut Connection, changes: impl IntoIterator<Item = &'c Change>) -> rusqlite::Result<()> {
    let transaction = database.transaction()?;
    changes.into_iter().try_for_each(|change| change(&transaction))?;
    transaction.commit()
}

/// For those at the table, who are told no path.
pub fn trouble(error: &rusqlite::Error) -> Text {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => text!("The host's disk is full.", "主机的磁盘已满。"),
        _ => text!("The host cannot use its disk.", "主机无法读写磁盘。"),
    }
}

fn to_json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("plain data always encodes")
}

fn from_json<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}
