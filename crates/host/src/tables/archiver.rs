//! Turning finished games into files, one game at a time. It goes by the store, so a host that is killed loses none.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use sgs_diagnostic::text;
use sgs_room::records::{Archive, Made};
use tokio::sync::oneshot;

use super::Host;
use super::room_task::Event;
use super::store::{StoredGame, Unstored};
use crate::listening::STACK_BYTES;

const BETWEEN_TRIES: Duration = Duration::from_secs(30);

pub async fn run(host: &Host) {
    loop {
        let due = host.store.unarchived().await;
        let mut has_failed = due.is_err();
        for (room, number) in due.unwrap_or_default() {
            if let Err(error) = archive(host, &room, number).await {
                tracing::error!(room, game = number, %error, "the game's files are not stored yet");
                has_failed = true;
            }
        }
        if has_failed { tokio::time::sleep(BETWEEN_TRIES).await } else { host.game_ended.notified().await }
    }
}

async fn archive(host: &Host, room: &str, number: u32) -> Result<(), Unstored> {
    let StoredGame { record, moves } = host.store.game(room.into(), number).await?;
    let (stage, flags) = (host.stage(record.packs).await?, record.flags.len());
    let (games, most_bytes, lang) = (host.folder.join("games"), host.store_bytes, host.lang);
    let folder = games.join(format!("{room}-{number}"));
    let make = move || {
        let (archive, files) = sgs_room::archive(&*stage?, &record, &moves);
        let (path, count) = (folder.display(), archive.scenarios.len());
        let said = text!(
            "A game is over. Its replay, and the scenarios of {count} flagged moments, are in {path}",
            "一局结束了。录像和 {count} 处标记的测试保存在 {path}"
        );
        match require_room(&games, most_bytes).and_then(|()| write_all(&folder, &files)) {
            Ok(()) => tracing::info!("{}", said.get(lang)),
            Err(error) => tracing::error!(%path, %error, "the game's files can only be downloaded from its room"),
        }
        Some((archive, files))
    };
    let (archive, files) = on_its_own_thread(make).await.flatten().unwrap_or_else(|| {
        let reason = text!("This sgs cannot play the game again.", "这个 sgs 无法重放这一局。");
        (Archive { game: number, replay: Made::Failed(reason.into()), scenarios: Vec::new() }, Vec::new())
    });
    host.store.shelve(room, flags, archive.clone(), files).await?;
    if let Some(inbox) = host.rooms.if_in_memory(room) {
        // A room that is resting must not hold up the others' files.
        tokio::spawn(async move { inbox.send(Event::Archived(archive)).await });
    }
    Ok(())
}

/// An allocator keeps for each thread the most that it has needed, and this needs far more than a room does.
async fn on_its_own_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (reply, done) = oneshot::channel();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(reply.send(work()))).ok()?;
    done.await.ok()
}

/// Nothing is ever removed from `games`, and anyone can add to it by playing.
fn require_room(games: &Path, most_bytes: u64) -> io::Result<()> {
    let entries = |folder: &Path| fs::read_dir(folder).ok().into_iter().flatten().flatten().collect::<Vec<_>>();
    let files = entries(games).into_iter().flat_map(|game| entries(&game.path()));
    let bytes: u64 = files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    if bytes < most_bytes { Ok(()) } else { Err(io::Error::other("the folder of games has reached --store-limit")) }
}

/// Each is whole or absent. One that is there is left, since the author may have worked on it.
fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut missing = files.iter().filter(|(name, _)| !folder.join(name).exists());
    let written = missing.try_for_each(|(name, bytes)| sgs_disk::write(&folder.join(name), bytes));
    written.map_err(|refusal| io::Error::other(refusal.message.en))
}
