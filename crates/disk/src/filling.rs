//! Filling a folder with new files: all of them or none, and never over anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, SourceFile, refusal, text};
use sgs_project::files::{is_device, is_of_the_desktop, unreadable};

use crate::DISK;
use crate::names::real;
use crate::naming::{require_possible, require_unreserved};

/// What Git, an editor or the desktop keeps there does not count.
pub fn require_unused(folder: &Path) -> Fallible<()> {
    require_possible(folder)?;
    // A pack travels, and under such a name Windows could neither unpack it nor check it out.
    require_unreserved(folder, is_device)?;
    let is_content = |name: &String| !name.starts_with('.') && !is_of_the_desktop(name);
    let is_taken = if DISK.is_folder(folder) {
        DISK.list(folder).map_err(|error| unreadable(folder, &error))?.iter().any(is_content)
    } else {
        DISK.is_taken(folder)
    };
    if !is_taken {
        return Ok(());
    }
    let folder = folder.display();
    Err(refusal(
        "usage::exists",
        text!("{folder} is already there, and is not an empty folder", "{folder} 已经存在，而且不是空文件夹"),
        text!("Nothing was changed. Choose another name.", "没有改动任何文件。请换一个名字。"),
    ))
}

/// Gives the paths of the files.
pub fn fill(folder: &Path, files: &[SourceFile]) -> Fallible<Vec<String>> {
    let mut made = Vec::new();
    if let Err(error) = make(&real(folder), files, &mut made) {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        let (folder, cause) = (folder.display(), error.kind());
        return Err(refusal(
            "io::unwritable",
            text!("a pack cannot be made in {folder}: {cause}", "无法在 {folder} 里新建扩展包：{cause}"),
            text!("Choose a place that you may write to, and that has room.", "请换一个可写且还有空间的位置。"),
        ));
    }
    Ok(files.iter().map(|file| folder.join(&file.path).display().to_string()).collect())
}

fn make(folder: &Path, files: &[SourceFile], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let outermost_first = folder.ancestors().collect::<Vec<_>>().into_iter().rev();
    for missing in outermost_first.filter(|path| !path.as_os_str().is_empty() && !path.exists()) {
        fs::create_dir(missing)?;
        made.push(missing.into());
    }
    for file in files {
        let path = folder.join(&file.path);
        let mut created = File::create_new(&path)?;
        made.push(path);
        created.write_all(file.text.as_bytes())?;
        created.sync_all()?;
    }
    Ok(())
}
