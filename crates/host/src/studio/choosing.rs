//! What a path on the command line lets the page edit.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_project::files::{Files, Kind, folder_of, has_extension, shell_word, unreadable};
use sgs_project::folders::{enclosing_pack, is_manifest, packs_in};

pub(super) struct Chosen {
    pub root: PathBuf,
    /// For a source that is in no pack, its name. Its neighbours are then none of the page's business.
    pub lone: Option<String>,
}

/// As for every command, a path in a pack stands for the whole pack.
pub(super) fn choose(files: &dyn Files, path: &Path) -> Fallible<Chosen> {
    let is_folder = files.kind(path).map_err(|error| unreadable(path, &error))? == Kind::Folder;
    if !(is_folder || has_extension(path, "sgs") || is_manifest(path)) {
        let path = path.display();
        return Err(refusal(
            "io::file_type",
            text!("{path} cannot be edited where it is", "不能就地编辑 {path}"),
            text!(
                "Name a pack's folder or a .sgs file. Or run `sgs studio` with no path, and open this file in the page.",
                "请指定扩展包的文件夹或 .sgs 文件。也可以不写路径运行 `sgs studio`，再在网页里打开这个文件。"
            ),
        ));
    }
    if let Some(root) = enclosing_pack(files, if is_folder { path } else { folder_of(path) }) {
        return Ok(Chosen { root, lone: None });
    }
    if !is_folder {
        let real = files.resolve(path).map_err(|error| unreadable(path, &error))?;
        let lone = real.file_name().map(|name| name.to_string_lossy().into_owned());
        return Ok(Chosen { root: folder_of(&real).into(), lone });
    }
    let Some(inner) = packs_in(files, path)?.into_iter().find_map(|pack| pack.manifest) else {
        return Ok(Chosen { root: path.into(), lone: None });
    };
    let (path, inner) = (path.display(), shell_word(&folder_of(inner.path.as_ref()).display().to_string()));
    Err(refusal(
        "usage::arguments",
        text!("{path} holds packs, and the studio edits one at a time", "{path} 里装着扩展包，而工坊一次只编辑一个"),
        text!("Name one, as in `sgs studio {inner}`.", "请指定其中一个，如 `sgs studio {inner}`。"),
    ))
}
