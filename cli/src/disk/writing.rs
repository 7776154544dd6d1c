//! Writing a file whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use sgs_project::files::{FileToWrite, folder_of, unwritable};
use tempfile::NamedTempFile;

use super::names::real;

/// Writes under a temporary name and renames. So a link is replaced, and what it pointed to is left alone.
pub fn write(path: &Path, bytes: &[u8]) -> Fallible<()> {
    prepare(path, bytes)?.persist(real(path)).map(drop).map_err(|failure| failed(path, &failure.error))
}

/// Every file is found writable before any is written.
pub fn write_all(files: &[FileToWrite]) -> Fallible<()> {
    files.iter().try_for_each(|file| check_target(&file.path).map(drop))?;
    files.iter().try_for_each(|file| write(&file.path, &file.bytes))
}

pub fn require_new(path: &Path) -> Fallible<()> {
    if real(path).symlink_metadata().is_ok() { Err(taken(path)) } else { Ok(()) }
}

/// Never over another, even one that has only just been made.
pub fn write_new(FileToWrite { path, bytes }: &FileToWrite) -> Fallible<()> {
    prepare(path, bytes)?.persist_noclobber(real(path)).map(drop).map_err(|failure| match failure.error.kind() {
        ErrorKind::AlreadyExists => taken(path),
        _ => failed(path, &failure.error),
    })
}

fn taken(path: &Path) -> Refusal {
    let path = path.display();
    let message = text!("{path} is already there, and was left as it is", "{path} 已经存在，没有改动它");
    refusal("usage::exists", message, text!("Choose another name.", "请换一个名字。"))
}

/// Writes only if the file holds `expected`, or is not there. False if someone else has written it.
pub fn replace_if_unchanged(path: &Path, expected: &[u8], bytes: &[u8]) -> Fallible<bool> {
    let (prepared, target) = (prepare(path, bytes)?, real(path));
    let attempt = || -> io::Result<bool> {
        if !target.exists() && !target.is_symlink() {
            return prepared.persist_noclobber(&target).map(|_| true).map_err(|failure| failure.error);
        }
        // Of two who find it unchanged at the same moment, one waits. On Windows a lock would forbid the renaming.
        #[cfg(unix)]
        let _lock = fs::File::open(&target).inspect(|file| _ = file.lock());
        if target.metadata()?.len() != expected.len() as u64 || fs::read(&target)? != expected {
            return Ok(false);
        }
        prepared.persist(&target).map(|_| true).map_err(|failure| failure.error)
    };
    attempt()
        .or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(false) } else { Err(failed(path, &error)) })
}

/// One that is read-only stays, as it would if it were written.
pub fn remove(path: &Path) -> Fallible<()> {
    check_target(path)?;
    fs::remove_file(real(path)).map_err(|error| failed(path, &error))
}

fn prepare(path: &Path, bytes: &[u8]) -> Fallible<NamedTempFile> {
    let permissions = check_target(path)?;
    let attempt = || -> io::Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(real(folder_of(path)))?;
        permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.as_file().sync_all().map(|()| file)
    };
    attempt().map_err(|error| failed(path, &error))
}

/// The permissions of the file that would be replaced. A rename would replace even a read-only one, or a device.
fn check_target(path: &Path) -> Fallible<Option<Permissions>> {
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
    fs::create_dir_all(real(&path)).map_err(|error| failed(&path, &error))
}

fn failed(path: &Path, error: &io::Error) -> Refusal {
    let cause = match error.kind() {
        ErrorKind::NotFound => text!("its folder does not exist", "它所在的文件夹不存在"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text!("the disk is full", "磁盘已满"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            text!("its folder is read-only, or another program has it open", "它所在的文件夹只读，或它正被别的程序占用")
        }
        kind => text!("{kind}", "{kind}"),
    };
    let help = text!(
        "Check that its folder exists, is writable and has room.",
        "请确认它所在的文件夹存在、可写，且还有空间。"
    );
    unwritable(path, &cause, help)
}
