//! Keeping `pictures.toml` in step with the names in the source. A file with a mistake is left as it is.

use sgs_diagnostic::Span;
use sgs_ide::Edit;
use sgs_pictures::looks::{self, Look, Looks, Scope};

use super::looks::{Changes, home, text_at};
use super::{declared, page_path};
use crate::Studio;

/// What has become of a general.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Renamed,
    Copied,
    Deleted,
}

/// The files are still those from before. `new` is what it, or its copy, is now called.
pub(crate) fn follow_general(studio: &mut Studio, fate: Fate, old: &str, new: &str) -> Changes {
    match fate {
        Fate::Renamed => rewrite(studio, |text| looks::renamed(text, Scope::General, old, new).ok()?),
        Fate::Deleted => {
            rewrite(studio, |text| looks::changed(text, Scope::General, old, |look| *look = Look::default()).ok())
        }
        Fate::Copied => {
            let Ok(program) = declared(studio) else { return Changes::new() };
            let own =
                program.generals.iter().find(|general| general.key == old && program.packs[general.pack].selected);
            let original = own.map(|own| Looks::read(&studio.files, &program).look(own.pack, Scope::General, old));
            rewrite(studio, |text| {
                let original = original?;
                looks::changed(text, Scope::General, new, |look| *look = original).ok()
            })
        }
    }
}

/// For the edits of a rename in the code, which may be that of a general or a card.
pub(crate) fn follow_rename(studio: &mut Studio, edits: &[Edit], new: &str) -> Changes {
    let Ok(program) = declared(studio) else { return Changes::new() };
    let is_edited = |span: Span| {
        let Some(file) = program.files.get(span.file.0 as usize) else { return false };
        let is_there = |edit: &&Edit| edit.place.range.start == span.start as usize;
        edits.iter().filter(is_there).any(|edit| page_path(edit.place.path.as_ref()) == page_path(file.path.as_ref()))
    };
    let generals = program.generals.iter().map(|general| (Scope::General, &general.key, general.span));
    let mut all = generals.chain(program.names.iter().map(|card| (Scope::Card, &card.name, card.span)));
    let Some((scope, old, _)) = all.find(|&(.., span)| is_edited(span)) else { return Changes::new() };
    rewrite(studio, |text| looks::renamed(text, scope, old, new).ok()?)
}

fn rewrite(studio: &mut Studio, change: impl FnOnce(&str) -> Option<String>) -> Changes {
    let rewritten = home(studio).ok().and_then(|folder| {
        let path = folder.join(looks::FILE);
        let old = text_at(studio, &path).ok().filter(|text| !text.is_empty())?;
        Some((page_path(&path), change(&old).filter(|new| new.trim_end() != old.trim_end())?))
    });
    rewritten.into_iter().collect()
}
