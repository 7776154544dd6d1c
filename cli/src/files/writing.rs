//! Writing a file whole or not at all.

use std::fs::Permissions;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use sgs_diagnostic::{Text, text};

use super::has_extension;
use crate::Failure;

/// Any other name might be a source file, given by mistake. The first ending is the one to suggest.
pub fn require_ending(path: &Path, endings: &[&str], kind: &Text) -> Result<(), Failure> {
    if endings.iter().any(|ending| has_extension(path, ending)) {
        return Ok(());
    }
    let (path, ending) = (path.display(), endings[0]);
    Err(Failure::unusable(
        "usage::output",
        text!("{path} is not the name of a {kind}", "{path} 不是{kind}的名字"; kind),
        text!("End it with `.{ending}`.", "文件名请以 `.{ending}` 结尾。"),
    ))
}

/// Writes under a temporary name and renames. So a link is replaced, and what it pointed to is left alone.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let permissions = check_target(path)?;
    let attempt = || -> io::Result<()> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| failed(path, &error))
}

/// The permissions of the file that would be replaced. A rename would replace even a read-only one, or a device.
pub(super) fn check_target(path: &Path) -> Result<Option<Permissions>, Failure> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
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
pub fn create_folder(root: &Path, inner: &Path) -> Result<(), Failure> {
    let mut steps = inner.ancestors().filter(|step| step.file_name().is_some()).map(|step| root.join(step));
    if let Some(link) = steps.find(|step| step.is_symlink()) {
        let cause = text!("it is a link", "它是一个链接");
        return Err(unwritable(&link, &cause, text!("Remove the link.", "请删除这个链接。")));
    }
    let path = root.join(inner);
    std::fs::create_dir_all(&path).map_err(|error| failed(&path, &error))
}

fn failed(path: &Path, error: &io::Error) -> Failure {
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

pub(super) fn unwritable(path: &Path, cause: &Text, help: Text) -> Failure {
    let path = path.display();
    Failure::unusable(
        "io::unwritable",
        text!("{path} cannot be written: {cause}", "无法写入 {path}：{cause}"; cause),
        help,
    )
}
