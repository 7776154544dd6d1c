//! The shell around the rooms of `sgs host`: the clock, entropy, the store and the network.
//!
//! Each room that is in use is a task. Whatever runs a pack's code does so on a thread of the blocking pool, and nothing
//! is sent of a change until the store has it.

mod api;
mod archiver;
mod clients;
mod entropy;
pub mod limits;
mod links;
mod registry;
mod room_task;
mod socket;
mod store;
mod versions;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use axum::Router;
use sgs_diagnostic::{Fallible, Lang};
use sgs_room::{Packs, Time};
use sgs_table::Stage;
use tokio::sync::{Notify, Semaphore};

pub use api::{Replies, Requests};
pub use axum::http::Uri;
pub use links::{Links, public_url};

pub struct Config {
    pub stage: Arc<Stage>,
    /// A PNG for each general who has art.
    pub portraits: BTreeMap<String, Vec<u8>>,
    /// The folder for the store and for finished games.
    pub folder: PathBuf,
    pub store_bytes: u64,
    pub address: SocketAddr,
    /// Where a reverse proxy shows it.
    pub public: Option<Uri>,
    /// Of the log.
    pub lang: Lang,
}

pub struct Host {
    packs: Packs,
    portraits: Vec<(String, axum::body::Bytes)>,
    folder: PathBuf,
    store_bytes: u64,
    lang: Lang,
    pub links: Links,
    store: store::Store,
    versions: versions::Versions,
    rooms: registry::Registry,
    clients: clients::Clients,
    glossaries: api::Glossaries,
    /// For requests that run a pack's code outside any room. Each needs one to begin.
    workers: Semaphore,
    /// One for each core. A room needs one to begin on a piece of work.
    turns: Semaphore,
    game_ended: Notify,
    started: (Time, Instant),
}

impl Host {
    /// Takes the store, with the rooms that it has.
    pub fn open(config: Config) -> Fallible<Arc<Self>> {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time;
        let sources = &config.stage.project().sources;
        let (store, found) = store::Store::open(&config.folder, config.store_bytes, sources)?;
        let packs = Packs { id: found.packs, stage: config.stage };
        Ok(Arc::new(Self {
            versions: versions::Versions::of(&packs),
            packs,
            portraits: config.portraits.into_iter().map(|(general, png)| (general, png.into())).collect(),
            folder: config.folder,
            store_bytes: config.store_bytes,
            lang: config.lang,
            clients: clients::Clients::new(config.public.is_some()),
            links: Links::new(config.address, config.public),
            store,
            rooms: registry::Registry::of(found.rooms),
            glossaries: api::Glossaries::default(),
            workers: Semaphore::new(2),
            turns: Semaphore::new(std::thread::available_parallelism().map_or(2, usize::from)),
            game_ended: Notify::new(),
            started: (since_1970, Instant::now()),
        }))
    }

    /// Everything under `/api`.
    pub fn router(self: &Arc<Self>) -> Router {
        api::router(self.clone())
    }

    /// What goes on beside the requests. It never ends.
    pub async fn look_after(self: Arc<Self>) {
        tokio::join!(archiver::run(&self), registry::sweep(&self));
    }

    pub fn games_in_progress(&self) -> usize {
        self.rooms.games_in_progress()
    }

    /// It does not jump when the machine's clock is set.
    fn now(&self) -> Time {
        self.started.0 + self.started.1.elapsed().as_millis() as Time
    }
}

/// Sends what the host has to say to standard error.
pub fn log_to_terminal() {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).log_internal_errors(false).init();
}
