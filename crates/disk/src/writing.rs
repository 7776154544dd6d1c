//! Writing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use sgs_project::files::{FileToWrite, folder_of, unwritable};
use tempfile::TempPath;

use crate::held;
use crate::long_paths::for_library;
use crate::names::real;
use crate::naming::require_possible;

/// Writes under a temporary name and renames. So a link is replaced, and what it pointed to is left alone.
pub fn write(path: &Path, bytes: &[u8]) -> Fallible<()> {
    let mut prepared = prepare(path, bytes)?;
    held::changing(|| prepared.rename_over(path)).map_err(|error| failed(path, &error))
}

/// Every file is found writable before any is written.
pub fn write_all(files: &[FileToWrite]) -> Fallible<()> {
    files.iter().try_for_each(|file| check_target(&file.path).map(drop))?;
    files.iter().try_for_each(|file| write(&file.path, &file.bytes))
}

pub fn require_new(path: &Path) -> Fallible<()> {
    require_possible(path)?;
    if real(path).symlink_metadata().is_ok() { Err(taken(path)) } else { Ok(()) }
}

/// Never over another, even one that has only just been made.
pub fn write_new(FileToWrite { path, bytes }: &FileToWrite) -> Fallible<()> {
    let mut prepared = prepare(path, bytes)?;
    held::changing(|| prepared.rename_to_new(path)).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(path),
        _ => failed(path, &error),
    })
}

fn taken(path: &Path) -> Refusal {
    let path = path.display();
    let message = text!("{path} is already there, and was left as it is", "{path} 已经存在，没有改动它");
    refusal("usage::exists", message, text!("Choose another name.", "请换一个名字。"))
}

/// Writes only if the file holds `expected`, or is not there. False if someone else has written it.
pub fn replace_if_unchanged(path: &Path, expected: &[u8], bytes: &[u8]) -> Fallible<bool> {
    let (mut prepared, target) = (prepare(path, bytes)?, real(path));
    let attempt = || -> io::Result<bool> {
        if !target.exists() && !target.is_symlink() {
            return prepared.rename_to_new(path).map(|()| true);
        }
        // Of two who find it unchanged at the same moment, one waits. On Windows a lock would forbid the renaming.
        #[cfg(unix)]
        let _lock = File::open(&target).inspect(|file| _ = file.lock());
        if target.metadata()?.len() != expected.len() as u64 || fs::read(&target)? != expected {
            return Ok(false);
        }
        prepared.rename_over(path).map(|()| true)
    };
    // Whoever held it may have been saving it, so each attempt compares again.
    held::changing(attempt)
        .or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(false) } else { Err(failed(path, &error)) })
}

/// One that is read-only stays, as it would if it were written.
pub fn remove(path: &Path) -> Fallible<()> {
    check_target(path)?;
    held::changing(|| fs::remove_file(real(path))).map_err(|error| failed(path, &error))
}

/// A whole file under a temporary name, which is removed unless it is renamed.
struct Prepared(Option<TempPath>);

impl Prepared {
    /// Unlike the library's, this renaming succeeds on Windows under a reader that allows deletion.
    fn rename_over(&mut self, path: &Path) -> io::Result<()> {
        let temporary = self.0.as_mut().ok_or(ErrorKind::NotFound)?;
        fs::rename(&temporary, real(path)).map(|()| temporary.disable_cleanup(true))
    }

    fn rename_to_new(&mut self, path: &Path) -> io::Result<()> {
        self.0.take().ok_or(ErrorKind::NotFound)?.persist_noclobber(for_library(path)?).map_err(|failure| {
            self.0 = Some(failure.path);
            failure.error
        })
    }
}

fn prepare(path: &Path, bytes: &[u8]) -> Fallible<Prepared> {
    let permissions = check_target(path)?;
    let attempt = || -> io::Result<Prepared> {
        let mut file =
            tempfile::Builder::new().make_in(for_library(folder_of(path))?, |name| File::create_new(name))?;
        permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.as_file().sync_all().map(|()| Prepared(Some(file.into_temp_path())))
    };
    attempt().map_err(|error| failed(path, &error))
}

/// The permissions of the file that would be replaced. A rename would replace even a read-only one, or a device.
fn check_target(path: &Path) -> Fallible<Option<Permissions>> {
    require_possible(path)?;
    let Ok(metadata) = real(path).metadata() else { return Ok(None) };
    if !metadata.is_file() {
        let cause = text!("it is a folder or a device", "它是文件夹或设备");
        return Err(unwritable(path, &cause, text!("Give the name of a file.", "请给出一个文件名。")));
    }
    if metadata.permissions().readonly() {
        let cause = text!("it is read-only", "它是只读的");
        return Err(unwritable(path, &cause, text!("Make it writable.", "请去掉它的只读属性。")));
    }
    Ok(Some(metadata.permissions()))
}

/// The user named only `root`, so no link may lead the way from there.
pub fn create_folder(root: &Path, inner: &Path) -> Fallible<()> {
    let mut steps = inner.ancestors().filter(|step| step.file_name().is_some()).map(|step| root.join(step));
    if let Some(link) = steps.find(|step| real(step).is_symlink()) {
        let cause = text!("it is a link", "它是一个链接");
        return Err(unwritable(&link, &cause, text!("Remove the link.", "请删除这个链接。")));
    }
    let path = root.join(inner);
    require_possible(&path)?;
    fs::create_dir_all(real(&path)).map_err(|error| failed(&path, &error))
}

fn failed(path: &Path, error: &io::Error) -> Refusal {
    let cause = match error.kind() {
        ErrorKind::NotFound => text!("its folder does not exist", "它所在的文件夹不存在"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text!("the disk is full", "磁盘已满"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            text!("its folder is read-only, or another program has it open", "它所在的文件夹只读，或它正被别的程序占用")
        }
        ErrorKind::InvalidFilename => text!("its name is too long, or is not allowed", "它的名字太长，或不被允许"),
        ErrorKind::ResourceBusy => {
            let cause = text!("another program has it open", "它正被别的程序占用");
            let help = text!(
                "Close it there, and try again. If none has, check that you may change it.",
                "请在那里关闭它，再试一次。若没有程序占用它，请确认你有改动它的权限。"
            );
            return unwritable(path, &cause, help);
        }
        kind => text!("{kind}", "{kind}"),
    };
    let help = text!(
        "Check that its folder exists, is writable and has room.",
        "请确认它所在的文件夹存在、可写，且还有空间。"
    );
    unwritable(path, &cause, help)
}
