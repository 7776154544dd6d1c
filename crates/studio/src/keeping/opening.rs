//! Any file that an author may hand to the studio, as new packs.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Text, refusal, text};
use sgs_project::files::{self, Files, Holding, MemoryFiles, folder_of, has_extension};
use sgs_project::packs::{name_of, shipped_manifests};
use sgs_project::{Input, Project, archive};
use sgs_runtime::program::bundle::PackSource;

use super::{WholePack, drafted, gathering};
use crate::Studio;

#[derive(Deserialize, JsonSchema)]
pub(super) struct FileToOpen {
    /// Among the worker's files. The empty path is all of them, as a folder.
    path: String,
    /// For a pack that has none of its own.
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct OpenedFile {
    packs: Vec<WholePack>,
    /// What the author should know: what was left out, guessed or not understood.
    notes: Vec<String>,
    /// For card texts, how many were drafted.
    summary: Option<String>,
}

pub(super) fn open_file(studio: &mut Studio, FileToOpen { path, name }: FileToOpen) -> Fallible<OpenedFile> {
    let (files, path, lang) = (&studio.files, Path::new(&path), studio.lang);
    let (mut notes, mut summary) = (Vec::new(), None);
    let packs = if files.is_folder(path) || has_extension(path, "sgs") {
        let left_out = files::walk(files, folder_of(path), |_| true)?;
        let mut kept = files.clone();
        for path in left_out.iter().filter(|path| Holding::of(path).is_none()) {
            notes.push(not_of_a_pack(&path.display().to_string()));
            kept.remove(path);
        }
        gathering::packs(&kept, folder_of(path), &name, &mut notes)?
    } else if has_extension(path, "zip") {
        let archive = archive::read(files, path)?;
        notes.extend(archive.left_out.iter().map(|name| not_of_a_pack(name)));
        gathering::packs(&archive.files, path, &name, &mut notes)?
    } else if has_extension(path, "sgsb") {
        let sources = Project::of(Input::read(files, Some(path))?, Default::default())?.sources;
        if sources.iter().flat_map(|pack| &pack.files).any(|file| names_a_picture(&file.text)) {
            notes.push(text!("a bundle holds no pictures, so add them again", "打包文件不含图片，插画需要重新添加"));
        }
        gathering::packs(&laid_out(&sources, path), path, &name, &mut notes)?
    } else {
        require_card_texts(path)?;
        let pack = drafted::pack(files, path, name, lang, &mut notes)?;
        summary = notes.pop();
        vec![pack]
    };
    let said = |note: Text| note.get(lang).to_string();
    Ok(OpenedFile { packs, notes: notes.into_iter().map(said).collect(), summary: summary.map(said) })
}

fn not_of_a_pack(name: &str) -> Text {
    text!("left out, since a pack has no use for it: {name}", "扩展包用不到这种文件，没有收入：{name}")
}

fn names_a_picture(source: &str) -> bool {
    source.split('"').any(|string| Holding::of(string.as_ref()) == Some(Holding::Picture))
}

/// The author's own packs of a bundle, each in a folder of its own. Their paths were those of another machine.
fn laid_out(sources: &[PackSource], root: &Path) -> MemoryFiles {
    let shipped: Vec<_> = shipped_manifests().into_iter().map(|manifest| Some(manifest.name)).collect();
    let mut laid = MemoryFiles::default();
    for pack in sources.iter().filter(|pack| pack.selected || !shipped.contains(&name_of(pack))) {
        let all: Vec<_> = pack.manifest.iter().chain(&pack.files).chain(&pack.snapshots).collect();
        let plain = |path: &str| -> PathBuf { path.split(['/', '\\']).filter(|part| !part.starts_with('.')).collect() };
        let paths: Vec<PathBuf> = all.iter().map(|file| plain(&file.path)).collect();
        let (folder, common) = (root.join(name_of(pack).unwrap_or_default()), gathering::common_folder(&paths));
        for (file, path) in all.iter().zip(&paths) {
            laid.insert(folder.join(path.strip_prefix(&common).unwrap_or(path)), file.text.as_str());
        }
    }
    laid
}

/// For the files that are most often brought by mistake. The readers of card text explain the rest.
fn require_card_texts(path: &Path) -> Fallible<()> {
    let help = if has_extension(path, "rar") || has_extension(path, "7z") {
        text!("Unpack it, and make a zip of the pack's folder.", "请先解压，再把扩展包的文件夹压缩成 zip。")
    } else if Holding::of(path) == Some(Holding::Picture) {
        text!("To use it as art, add it to a general's card.", "要用作插画，请在“武将”页把它放到牌面上。")
    } else if Holding::of(path) == Some(Holding::Text) {
        text!("Open the pack's whole folder, or a zip of it.", "请打开扩展包的整个文件夹，或它的 zip 压缩包。")
    } else {
        return Ok(());
    };
    let path = path.display();
    Err(refusal("io::file_type", text!("{path} cannot be opened as a pack", "不能把 {path} 当作扩展包打开"), help))
}
