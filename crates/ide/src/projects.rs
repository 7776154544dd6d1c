//! Which packs a document is compiled with.
//!
//! A project is named by what `sgs test` would be given for it: the folder of a pack, or a lone file.

use std::path::{Component, Path, PathBuf};

use sgs_diagnostic::Fallible;
use sgs_project::files::{folder_of, has_extension, read_text, walk};
use sgs_project::folders::{enclosing_pack, manifest_in, packs_in};
use sgs_project::packs::{manifest_of, name_of};
use sgs_project::{Files, Input, test_folders};
use sgs_runtime::program::bundle::PackSource;

/// How far below a workspace folder packs are looked for.
const MAX_DEPTH: usize = 4;

/// Without `.` and `..`, so that a file has one name however a manifest leads to it.
pub fn tidy(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy.display().to_string()
}

/// Its pack, or else the file that its folder of tests is named after, or else itself.
pub(crate) fn project_of(files: &dyn Files, document: &str) -> String {
    let path = Path::new(document);
    // A pack does not follow a link to a folder, so a document that is reached through one is not in it.
    let pack = || enclosing_pack(files, folder_of(path)).filter(|root| path.starts_with(root));
    let tested = || {
        let owned = |folder: &Path| Some((folder.to_path_buf(), test_folders::owner_of(files, folder)?));
        let (folder, owner) = path.ancestors().skip(1).find_map(owned)?;
        Some(if has_extension(&owner, "sgs") { owner } else { folder })
    };
    path.has_root().then(|| pack().or_else(tested)).flatten().map_or(document.into(), |project| tidy(&project))
}

/// The author's own packs. Empty for a document that no command would read, such as one with no name yet.
pub(crate) fn read(files: &dyn Files, project: &str) -> Fallible<Vec<PackSource>> {
    let path = Path::new(project);
    if !path.has_root() || !files.is_folder(path) && !has_extension(path, "sgs") {
        return Ok(Vec::new());
    }
    let Input::Own(own) = Input::read_for_tests(files, Some(path), &[])? else { return Ok(Vec::new()) };
    let mut packs = with_neighbours(files, path, own.packs)?;
    for pack in &mut packs {
        let all = pack.files.iter_mut().chain(&mut pack.manifest).chain(&mut pack.snapshots);
        all.for_each(|file| file.path = tidy(file.path.as_ref()));
    }
    Ok(packs)
}

/// A dependency with no path is the pack of that name beside this one if there is one, as when a folder of packs is checked.
fn with_neighbours(files: &dyn Files, root: &Path, mut packs: Vec<PackSource>) -> Fallible<Vec<PackSource>> {
    let has = |packs: &[PackSource], name: &str| packs.iter().any(|pack| name_of(pack).is_some_and(|own| own == name));
    let named = |root: PathBuf| {
        let manifest = read_text(files, &manifest_in(files, &root)?).ok();
        Some((name_of(&PackSource { manifest, ..PackSource::default() })?, root))
    };
    let (beside, mut next): (Vec<(String, PathBuf)>, _) =
        (beside(files, root).into_iter().filter_map(named).collect(), 0);
    while let Some(pack) = packs.get(next) {
        for needed in manifest_of(pack).into_iter().flat_map(|manifest| manifest.dependencies.into_keys()) {
            // A copy that is kept as a backup has the same name, in a folder with a longer one.
            let nearest =
                beside.iter().filter(|(name, _)| *name == needed).min_by_key(|(_, root)| root.as_os_str().len());
            let Some((_, root)) = nearest.filter(|_| !has(&packs, &needed)) else { continue };
            for found in packs_in(files, root)? {
                if name_of(&found).is_some_and(|name| !has(&packs, &name)) {
                    packs.push(PackSource { selected: false, snapshots: Vec::new(), ..found });
                }
            }
        }
        next += 1;
    }
    Ok(packs)
}

/// The other packs in the same folder as this one. A lone file has none.
fn beside(files: &dyn Files, root: &Path) -> Vec<PathBuf> {
    let Some(parent) = root.parent().filter(|_| manifest_in(files, root).is_some()) else { return Vec::new() };
    let others = files.list(parent).unwrap_or_default().into_iter().map(|name| parent.join(name));
    others.filter(|other| other != root && manifest_in(files, other).is_some()).collect()
}

/// Those beside a pack that depend on it, or that it depends on.
pub(crate) fn related(files: &dyn Files, root: &str) -> Vec<String> {
    let uses = |user: &str, root: &str| {
        let packs = read(files, user).unwrap_or_default();
        packs
            .iter()
            .flat_map(|pack| &pack.manifest)
            .any(|manifest| folder_of(manifest.path.as_ref()) == Path::new(root))
    };
    let others = beside(files, root.as_ref()).into_iter().map(|other| tidy(&other));
    others.filter(|other| uses(root, other) || uses(other, root)).collect()
}

/// The packs in or under a folder.
pub(crate) fn under(files: &dyn Files, folder: &str) -> Vec<String> {
    let (folder, mut roots) = (Path::new(folder), Vec::new());
    let mut visit = |inner: &Path| {
        roots.extend(manifest_in(files, inner).map(|_| tidy(inner)));
        let depth = inner.components().count() - folder.components().count();
        depth < MAX_DEPTH && !inner.ends_with("target") && files.list(inner).is_ok()
    };
    visit(folder);
    // A folder that cannot be read has no pack to offer.
    let _ = walk(files, folder, visit);
    roots
}
