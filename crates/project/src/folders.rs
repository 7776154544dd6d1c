//! Finding packs among files.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Refusal, SourceFile, refusal, text};
use sgs_runtime::program::bundle::PackSource;

use crate::files::{self, Files, Kind, folder_of, has_extension, unreadable, walk};
use crate::packs::{MANIFEST, manifest_of};

/// Windows ignores case, so a pack that was made there must open anywhere.
pub fn manifest_in(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let names = [MANIFEST, "pack.TOML", "Pack.toml", "Pack.TOML", "PACK.toml", "PACK.TOML"];
    names.into_iter().map(|name| folder.join(name)).find(|path| files.is_file(path))
}

pub fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

/// The nearest folder, from this one upwards, that has a manifest.
pub fn enclosing_pack(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let levels = files.resolve(folder).ok()?.ancestors().position(|ancestor| manifest_in(files, ancestor).is_some())?;
    let mut root = folder.to_path_buf();
    for _ in 0..levels {
        if root.file_name().is_some() && !files.is_link(&root) {
            root.pop();
        } else {
            root.push("..");
        }
    }
    Some(root)
}

/// Whether a command with no path would pass over sources that lie right here.
pub fn has_only_loose_files(files: &dyn Files, folder: &Path) -> bool {
    let mut names = files.list(folder).into_iter().flatten();
    enclosing_pack(files, folder).is_none() && names.any(|name| has_extension(name.as_ref(), "sgs"))
}

/// Every pack in or under a folder, any loose files as one more, and the packs that they depend on by path.
pub fn packs_in(files: &dyn Files, folder: &Path) -> Fallible<Vec<PackSource>> {
    let is_pack = manifest_in(files, folder).is_some();
    let (mut roots, loose) = if is_pack { (vec![folder.to_path_buf()], Vec::new()) } else { contents(files, folder)? };
    let mut reader = Reader::new(files);
    let mut packs: Vec<PackSource> = roots.iter().map(|root| reader.pack_at(root, true)).collect::<Fallible<_>>()?;
    let mut next = 0;
    while let Some(pack) = packs.get(next) {
        let dependencies = manifest_of(pack).map(|manifest| manifest.dependencies).unwrap_or_default();
        for path in dependencies.into_values().filter_map(|dependency| dependency.path) {
            let root = roots[next].join(path.replace('\\', "/"));
            let is_known = roots.iter().any(|known| files.is_same(known, &root));
            // If there is no pack there, the compiler points at the line that asked for one.
            if !is_known && manifest_in(files, &root).is_some() {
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

pub fn no_sources(path: &Path) -> Refusal {
    let path = path.display();
    let help = text!("Name a .sgs file, or a folder that has some.", "请指定一个 .sgs 文件，或含有这种文件的文件夹。");
    refusal("io::no_sources", text!("there is no pack or .sgs file in {path}", "{path} 里没有扩展包或 .sgs 文件"), help)
}

/// One source file, or all that are under a folder, whatever their packs.
pub fn sources_at(files: &dyn Files, path: &Path) -> Fallible<Vec<SourceFile>> {
    let is_folder = files.kind(path).map_err(|error| unreadable(path, &error))? == Kind::Folder;
    let (mut folders, mut paths) =
        if is_folder { (vec![path.to_path_buf()], Vec::new()) } else { (Vec::new(), vec![path.to_path_buf()]) };
    while let Some(folder) = folders.pop() {
        let (packs, sources) = contents(files, &folder)?;
        folders.extend(packs.into_iter().rev());
        paths.extend(sources);
    }
    paths.retain(|path| has_extension(path, "sgs"));
    let mut reader = Reader::new(files);
    if paths.is_empty() { Err(no_sources(path)) } else { paths.iter().map(|path| reader.read(path)).collect() }
}

/// A file that the user named, which may be a link to anywhere.
pub fn lone_file(files: &dyn Files, path: &Path) -> Fallible<PackSource> {
    Reader::new(files).pack(folder_of(path), None, &[path.to_path_buf()], true)
}

/// The sources under a folder that are in no pack. There may be none.
pub(crate) fn loose_files(files: &dyn Files, folder: &Path) -> Fallible<PackSource> {
    Reader::new(files).pack(folder, None, &contents(files, folder)?.1, true)
}

/// Counts what one command reads.
struct Reader<'f> {
    files: &'f dyn Files,
    bytes: usize,
}

impl<'f> Reader<'f> {
    fn new(files: &'f dyn Files) -> Self {
        Self { files, bytes: 0 }
    }

    fn pack_at(&mut self, root: &Path, selected: bool) -> Fallible<PackSource> {
        self.pack(root, manifest_in(self.files, root), &contents(self.files, root)?.1, selected)
    }

    fn pack(
        &mut self,
        root: &Path,
        manifest: Option<PathBuf>,
        paths: &[PathBuf],
        selected: bool,
    ) -> Fallible<PackSource> {
        let (files, sources) = (self.files, paths.iter().map(|path| self.read(path)).collect::<Fallible<_>>()?);
        let mut read = |path: PathBuf| confine(files, root, &path).and_then(|()| self.read(&path));
        let snapshots = paths.iter().filter(|_| selected).filter_map(|path| snapshots_of(files, path));
        Ok(PackSource {
            manifest: manifest.map(&mut read).transpose()?,
            snapshots: snapshots.map(read).collect::<Fallible<_>>()?,
            files: sources,
            selected,
        })
    }

    fn read(&mut self, path: &Path) -> Fallible<SourceFile> {
        let file = files::read_text(self.files, path)?;
        self.bytes += file.text.len();
        sgs_compiler::check_size(self.bytes).map(|()| file)
    }
}

fn snapshots_of(files: &dyn Files, source: &Path) -> Option<PathBuf> {
    ["snap", "SNAP"].into_iter().map(|ending| source.with_extension(ending)).find(|path| files.is_file(path))
}

/// A pack can come from a stranger, so a link in it must not reach the user's other files.
fn confine(files: &dyn Files, root: &Path, path: &Path) -> Fallible<()> {
    let real = |path: &Path| files.resolve(path).map_err(|error| unreadable(path, &error));
    if !files.is_link(path) || real(path)?.starts_with(real(root)?) {
        return Ok(());
    }
    let path = path.display();
    Err(refusal(
        "io::outside",
        text!("{path} is a link to a file outside its pack", "{path} 是指向扩展包之外的链接"),
        text!(
            "Copy the file itself into the pack, or name its pack under `[dependencies]`.",
            "请把文件本身复制进来，或在 `[dependencies]` 下写明它所在的扩展包。"
        ),
    ))
}

/// The packs under a folder, and the sources that are in none of them.
fn contents(files: &dyn Files, folder: &Path) -> Fallible<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut packs, mut sources) = (Vec::new(), Vec::new());
    let is_plain = |inner: &Path| manifest_in(files, inner).inspect(|_| packs.push(inner.to_path_buf())).is_none();
    for path in walk(files, folder, is_plain)? {
        if has_extension(&path, "sgs") && files.is_file(&path) {
            confine(files, folder, &path)?;
            sources.push(path);
        } else if is_misnamed(files, &path) {
            let (path, meant) = (path.display(), path.with_extension(""));
            let meant = meant.display();
            return Err(refusal(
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
fn is_misnamed(files: &dyn Files, path: &Path) -> bool {
    let meant = path.with_extension("");
    has_extension(path, "txt") && (has_extension(&meant, "sgs") || is_manifest(&meant)) && files.kind(&meant).is_err()
}
