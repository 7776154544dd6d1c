//! The packs that stored games began with. Each version is compiled once, for as long as any game needs it.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use sgs_project::Project;
use sgs_room::Packs;
use sgs_table::Stage;
use tokio::sync::Mutex;

use super::Host;

pub struct Versions(Mutex<HashMap<i64, Weak<Stage>>>);

impl Versions {
    pub fn of(todays: &Packs) -> Self {
        Self(Mutex::new(HashMap::from([(todays.id, Arc::downgrade(&todays.stage))])))
    }
}

impl Host {
    /// Absent if this sgs cannot compile them.
    pub(super) async fn stage(&self, packs: i64) -> rusqlite::Result<Option<Arc<Stage>>> {
        if packs == self.packs.id {
            return Ok(Some(self.packs.stage.clone()));
        }
        let mut known = self.versions.0.lock().await;
        if let Some(stage) = known.get(&packs).and_then(Weak::upgrade) {
            return Ok(Some(stage));
        }
        let sources = self.store.sources(packs).await?;
        let compile = || Stage::new(Project::exactly(sources, Default::default())).ok();
        let stage = tokio::task::spawn_blocking(compile).await.ok().flatten();
        known.extend(stage.as_ref().map(|stage| (packs, Arc::downgrade(stage))));
        Ok(stage)
    }
}
