//! Finding packs: those that ship inside the binary, and those on disk.

use std::path::{Path, PathBuf};

use sgs_compiler::Manifest;
use sgs_diagnostic::{FileId, SourceFile, text};
use sgs_runtime::program::bundle::PackSource;
use walkdir::{DirEntry, WalkDir};

use crate::Failure;
use crate::files::{self, has_extension};

const MANIFEST: &str = "pack.toml";
/// For one source, manifest or file of snapshots.
const MAX_FILE_MEGABYTES: u64 = 8;

pub fn shipped(selected: bool) -> Vec<PackSource> {
    let same_pack = |(a, _): &(&str, &str), (b, _): &(&str, &str)| a.split('/').next() == b.split('/').next();
    let pack = |files: &[(&str, &str)]| {
        let with = |ending: &str| {
            let wanted = files.iter().filter(|(path, _)| path.ends_with(ending));
            wanted.map(|(path, text)| SourceFile { path: path.to_string(), text: text.to_string() }).collect::<Vec<_>>()
        };
        let snapshots = if selected { with(".snap") } else { Vec::new() };
        PackSource { manifest: with(MANIFEST).pop(), files: with(".sgs"), snapshots, selected }
    };
    sgs_cards::FILES.chunk_by(same_pack).map(pack).collect()
}

/// A wrong manifest is left for the compiler to report.
pub fn manifest_of(pack: &PackSource) -> Option<Manifest> {
    Manifest::parse(FileId(0), &pack.manifest.as_ref()?.text).ok()
}

pub fn name_of(pack: &PackSource) -> Option<String> {
    manifest_of(pack).map(|manifest| manifest.name)
}

/// Windows ignores case, so a pack that was made there must open anywhere.
pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    let names = [MANIFEST, "pack.TOML", "Pack.toml", "Pack.TOML", "PACK.toml", "PACK.TOML"];
    names.into_iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

pub fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

/// The nearest folder, from this one upwards, that has a manifest.
pub fn enclosing_pack(folder: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(folder.join(".")).ok()?.canonicalize().ok()?;
    let levels = absolute.ancestors().position(|ancestor| manifest_in(ancestor).is_some())?;
    let mut root = folder.to_path_buf();
    for _ in 0..levels {
        if root.file_name().is_some() && !root.is_symlink() {
            root.pop();
        } else {
            root.push("..");
        }
    }
    Some(root)
}

/// Whether a command with no path would pass over sources that lie right here.
pub fn has_only_loose_files(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    enclosing_pack(folder).is_none() && entries.any(|entry| has_extension(&entry.path(), "sgs"))
}

/// Every pack in or under a folder, any loose files as one more, and the packs that they depend on by path.
pub fn in_folder(folder: &Path) -> Result<Vec<PackSource>, Failure> {
    let (mut roots, loose) =
        if manifest_in(folder).is_some() { (vec![folder.to_path_buf()], Vec::new()) } else { contents(folder)? };
    let mut reader = Reader::default();
    let mut packs: Vec<PackSource> = roots.iter().map(|root| reader.pack_at(root, true)).collect::<Result<_, _>>()?;
    let mut next = 0;
    while let Some(pack) = packs.get(next) {
        let dependencies = manifest_of(pack).map(|manifest| manifest.dependencies).unwrap_or_default();
        for path in dependencies.into_values().filter_map(|dependency| dependency.path) {
            let root = roots[next].join(path.replace('\\', "/"));
            let is_known = roots.iter().any(|known| is_same_file(known, &root));
            // If there is no pack there, the compiler points at the line that asked for one.
            if !is_known && manifest_in(&root).is_some() {
                packs.push(reader.pack_at(&root, false)?);
                roots.push(root);
            }
        }
        next += 1;
    }
    if !loose.is_empty() {
        packs.push(reader.pack(folder, None, &loose, true)?);
    }
    if packs.is_empty() { Err(no_sources(folder)) } else { Ok(packs) }
}

fn no_sources(path: &Path) -> Failure {
    let path = path.display();
    let help = text!("Name a .sgs file, or a folder that has some.", "请指定一个 .sgs 文件，或含有这种文件的文件夹。");
    Failure::unusable(
        "io::no_sources",
        text!("there is no pack or .sgs file in {path}", "{path} 里没有扩展包或 .sgs 文件"),
        help,
    )
}

/// One source file, or all that are under a folder, whatever their packs.
pub fn files_at(path: &Path) -> Result<Vec<SourceFile>, Failure> {
    let is_folder =
        path.as_os_str().is_empty() || path.metadata().map_err(|error| files::unreadable(path, &error))?.is_dir();
    let (mut folders, mut paths) =
        if is_folder { (vec![path.to_path_buf()], Vec::new()) } else { (Vec::new(), vec![path.to_path_buf()]) };
    while let Some(folder) = folders.pop() {
        let (packs, sources) = contents(&folder)?;
        folders.extend(packs.into_iter().rev());
        paths.extend(sources);
    }
    paths.retain(|path| has_extension(path, "sgs"));
    let mut reader = Reader::default();
    if paths.is_empty() { Err(no_sources(path)) } else { paths.iter().map(|path| reader.read(path)).collect() }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolved = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    resolved(a).is_some_and(|a| Some(a) == resolved(b))
}

/// A file that the user named, which may be a link to anywhere.
pub fn lone_file(path: &Path) -> Result<PackSource, Failure> {
    Reader::default().pack(path.parent().unwrap_or(Path::new("")), None, &[path.to_path_buf()], true)
}

/// Counts what one command reads.
#[derive(Default)]
struct Reader {
    bytes: usize,
}

impl Reader {
    fn pack_at(&mut self, root: &Path, selected: bool) -> Result<PackSource, Failure> {
        self.pack(root, manifest_in(root), &contents(root)?.1, selected)
    }

    fn pack(
        &mut self,
        root: &Path,
        manifest: Option<PathBuf>,
        paths: &[PathBuf],
        selected: bool,
    ) -> Result<PackSource, Failure> {
        let files = paths.iter().map(|path| self.read(path)).collect::<Result<_, _>>()?;
        let mut read = |path: PathBuf| confine(root, &path).and_then(|()| self.read(&path));
        let snapshots = paths.iter().filter(|_| selected).filter_map(|path| snapshots_of(path));
        Ok(PackSource {
            manifest: manifest.map(&mut read).transpose()?,
            snapshots: snapshots.map(read).collect::<Result<_, _>>()?,
            files,
            selected,
        })
    }

    fn read(&mut self, path: &Path) -> Result<SourceFile, Failure> {
        let file = files::read_text_up_to(path, MAX_FILE_MEGABYTES)?;
        self.bytes += file.text.len();
        sgs_compiler::check_size(self.bytes).map(|()| file).map_err(Failure::Unusable)
    }
}

fn snapshots_of(source: &Path) -> Option<PathBuf> {
    ["snap", "SNAP"].into_iter().map(|ending| source.with_extension(ending)).find(|path| path.is_file())
}

/// A pack can come from a stranger, so a link in it must not reach the user's other files.
fn confine(root: &Path, path: &Path) -> Result<(), Failure> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().map_err(|error| files::unreadable(path, &error));
    if !path.is_symlink() || real(path)?.starts_with(real(root)?) {
        return Ok(());
    }
    let path = path.display();
    Err(Failure::unusable(
        "io::outside",
        text!("{path} is a link to a file outside its pack", "{path} 是指向扩展包之外的链接"),
        text!(
            "Copy the file itself into the pack, or name its pack under `[dependencies]`.",
            "请把文件本身复制进来，或在 `[dependencies]` 下写明它所在的扩展包。"
        ),
    ))
}

/// The packs under a folder, and the sources that are in none of them.
fn contents(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Failure> {
    let is_clutter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with(['.', '~', '#']) || name == "__MACOSX")
    };
    let (mut packs, mut sources) = (Vec::new(), Vec::new());
    let is_here = folder.as_os_str().is_empty();
    let start = if is_here { Path::new(".") } else { folder };
    let mut walk =
        WalkDir::new(start).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| !is_clutter(entry));
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_path_buf();
            files::unreadable(&path, &error.into())
        })?;
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf();
        if entry.file_type().is_dir() && manifest_in(&path).is_some() {
            packs.push(path);
            walk.skip_current_dir();
        } else if has_extension(&path, "sgs") && path.is_file() {
            confine(folder, &path)?;
            sources.push(path);
        } else if is_misnamed(&path) {
            let (path, meant) = (path.display(), path.with_extension(""));
            let meant = meant.display();
            return Err(Failure::unusable(
                "io::file_type",
                text!("{path} ends in .txt, so it would not be read", "{path} 以 .txt 结尾，不会被读取"),
                text!(
                    "Rename it {meant}. Windows may be hiding the .txt.",
                    "请把它改名为 {meant}。Windows 可能隐藏了 .txt。"
                ),
            ));
        }
    }
    Ok((packs, sources))
}

/// Notepad adds `.txt` to a new file's name. Beside a file of the right name, it is only a copy.
fn is_misnamed(path: &Path) -> bool {
    let meant = path.with_extension("");
    has_extension(path, "txt") && (has_extension(&meant, "sgs") || is_manifest(&meant)) && !meant.exists()
}
