//! Every room of the host, and the way in to those that are in memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use sgs_room::Time;
use sgs_room::messages::Summary;
use tokio::sync::mpsc;

use super::room_task::{self, Event};
use super::{Host, limits};

const BETWEEN_SWEEPS: Duration = Duration::from_secs(600);

pub struct Registry(Mutex<HashMap<String, Entry>>);

struct Entry {
    used: Time,
    summary: Summary,
    inbox: Option<mpsc::Sender<Event>>,
}

impl Entry {
    fn inbox(&self) -> Option<mpsc::Sender<Event>> {
        self.inbox.clone().filter(|inbox| !inbox.is_closed())
    }
}

impl Registry {
    pub fn of(stored: Vec<(String, Time, Summary)>) -> Self {
        let entries = stored.into_iter().map(|(id, used, summary)| (id, Entry { used, summary, inbox: None }));
        Self(Mutex::new(entries.collect()))
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.0.lock().expect("nothing panics with the lock")
    }

    /// False if the host has all that it may.
    pub fn add(&self, id: &str, summary: Summary, now: Time) -> bool {
        let mut all = self.all();
        all.len() < limits::ROOMS && all.insert(id.into(), Entry { used: now, summary, inbox: None }).is_none()
    }

    pub fn remove(&self, id: &str) {
        self.all().remove(id);
    }

    pub fn has(&self, id: &str) -> bool {
        self.all().contains_key(id)
    }

    pub fn update(&self, id: &str, summary: Option<&Summary>, now: Time) {
        if let Some(entry) = self.all().get_mut(id) {
            entry.used = now;
            summary.inspect(|summary| entry.summary.clone_from(summary));
        }
    }

    /// The latest to be used is first.
    pub fn listed(&self, most: usize) -> Vec<(String, Summary)> {
        let all = self.all();
        let mut listed: Vec<_> = all.iter().filter(|(_, entry)| entry.summary.listed).collect();
        listed.sort_by_key(|&(id, entry)| (std::cmp::Reverse(entry.used), id));
        listed.into_iter().take(most).map(|(id, entry)| (id.clone(), entry.summary.clone())).collect()
    }

    pub fn games_in_progress(&self) -> usize {
        self.all().values().filter(|entry| entry.summary.playing).count()
    }

    pub fn if_in_memory(&self, id: &str) -> Option<mpsc::Sender<Event>> {
        self.all().get(id)?.inbox()
    }
}

impl Host {
    /// Brings the room into memory, if it is not there.
    pub(super) fn inbox(self: &Arc<Self>, id: &str) -> Option<mpsc::Sender<Event>> {
        let mut all = self.rooms.all();
        let entry = all.get_mut(id)?;
        entry.used = self.now();
        entry.inbox = entry.inbox().or_else(|| Some(room_task::spawn(self.clone(), id.into())));
        entry.inbox.clone()
    }
}

/// Forgets the rooms that nobody uses. Their finished games stay in the folder.
pub async fn sweep(host: &Host) {
    loop {
        let oldest = host.now().saturating_sub(limits::ROOM_LIFE.as_millis() as Time);
        let is_unused = |_: &String, entry: &mut Entry| entry.used < oldest && entry.inbox().is_none();
        let unused: Vec<String> = host.rooms.all().extract_if(is_unused).map(|(id, _)| id).collect();
        for room in unused {
            if let Err(error) = host.store.forget(room.clone()).await {
                tracing::warn!(room, %error, "an unused room is still in the store");
            }
        }
        host.clients.forget_the_quiet();
        tokio::time::sleep(BETWEEN_SWEEPS).await;
    }
}
