//! Changes to `pictures.toml`, and the files of the pictures that the author brings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Fallible, refusal, text};
use sgs_pictures::looks::{self, Look, Looks, Scope};
use sgs_project::files::{self, Files};

use super::{declared, page_path};
use crate::jobs::Nothing;
use crate::{Answered, Studio};

const FOLDER: &str = "pictures";
/// With eight hexadecimal digits after it, it ends the name of a picture that the studio stored.
const MARK: &str = "-sgs";

/// The new text of each file that changes.
pub(super) type Changes = BTreeMap<String, String>;

#[derive(Deserialize, JsonSchema)]
pub(super) struct LookChange {
    scope: Scope,
    /// Of the general, the kingdom or the card.
    name: String,
    /// The keys that go back to their defaults, before those of `set` are set.
    unset: Vec<String>,
    set: Look,
}

pub(super) fn change(studio: &mut Studio, LookChange { scope, name, unset, set }: LookChange) -> Answered<Changes> {
    let path = home(studio)?.join(looks::FILE);
    let text = looks::changed(&text_at(studio, &path)?, scope, &name, |look| {
        // By way of JSON, so that the keys are not listed once more.
        let mut keys = serde_json::json!(look);
        for key in unset {
            keys[key].take();
        }
        for (key, value) in
            serde_json::json!(set).as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
        {
            keys[key] = value.clone();
        }
        *look = serde_json::from_value(keys).unwrap_or_else(|_| look.clone());
    })?;
    Ok([(page_path(&path), text)].into())
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct NewPicture {
    /// What it is a picture of.
    name: String,
    /// Random, so that two tabs never take the same name.
    mark: u32,
    extension: String,
}

/// The path to write in source, and the file's own.
pub(super) fn place_for_picture(studio: &mut Studio, picture: NewPicture) -> Answered<[String; 2]> {
    let [name, extension] = [picture.name, picture.extension].map(|part| sgs_pictures::safe_stem(&part));
    let written = format!("{FOLDER}/{name}{MARK}{:08x}.{extension}", picture.mark);
    let file = page_path(&home(studio)?.join(&written));
    Ok([written, file])
}

/// Those that the studio stored and nothing names any more. A file that the author put there is never among them.
pub(super) fn unused_pictures(studio: &mut Studio, _: Nothing) -> Answered<Vec<String>> {
    let (program, folder) = (declared(studio)?, home(studio)?.join(FOLDER));
    // By their text, since a definition that does not parse may name one too.
    let looks = Looks::read(&studio.files, &program);
    if looks.diagnostics.iter().any(|found| found.is_error()) {
        return Ok(Vec::new());
    }
    let is_named = |name: &str| program.files.iter().chain(&looks.files).any(|file| file.text.contains(name));
    let is_ours = |name: &str| {
        let mark = name.rsplit_once('.').and_then(|(stem, _)| stem.rsplit_once(MARK));
        mark.is_some_and(|(_, mark)| mark.len() == 8 && u32::from_str_radix(mark, 16).is_ok())
    };
    let names = studio.files.list(&folder).unwrap_or_default();
    Ok(names.iter().filter(|name| is_ours(name) && !is_named(name)).map(|name| page_path(&folder.join(name))).collect())
}

/// The folder of the pack that is being edited.
pub(super) fn home(studio: &mut Studio) -> Answered<PathBuf> {
    let program = declared(studio)?;
    let own = program.packs.entries().filter(|(_, pack)| pack.selected);
    own.filter_map(|(id, _)| looks::folder_of_pack(&program, id)).min().ok_or_else(|| {
        let message = text!("there is no general or card to draw", "没有可以绘制的武将或牌");
        refusal("render::nothing", message, text!("Add a general first.", "请先添加一名武将。")).into()
    })
}

/// Empty if there is no such file.
pub(super) fn text_at(studio: &Studio, path: &Path) -> Fallible<String> {
    Ok(if studio.files.is_file(path) { files::read_text(&studio.files, path)?.text } else { String::new() })
}
