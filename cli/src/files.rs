//! Reading and writing files, with errors that name the cause.

use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, GB18030, UTF_8};
use sgs_diagnostic::{SourceFile, text};

use crate::Failure;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let path = path.display();
    if error.kind() == io::ErrorKind::NotFound {
        let help = text!(
            "Check the path. Put it in quotation marks if it has spaces.",
            "请检查路径。路径里有空格时要加上引号。"
        );
        return Failure::unusable(
            "io::not_found",
            text!("there is no file or folder {path}", "找不到文件或文件夹 {path}"),
            help,
        );
    }
    let help = text!("Check that you may read it.", "请确认你有读取它的权限。");
    Failure::unusable("io::unreadable", text!("{path} cannot be read: {error}", "无法读取 {path}：{error}"), help)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(path).map_err(|error| unreadable(path, &error))
}

/// Takes UTF-8, anything with a byte order mark, or the GB18030 of Chinese Windows.
pub fn read_text(path: &Path) -> Result<SourceFile, Failure> {
    let bytes = read(path)?;
    let decode = |encoding: &'static Encoding, skip: usize| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[skip..])
    };
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => decode(encoding, mark),
        None => decode(UTF_8, 0).or_else(|| decode(GB18030, 0)),
    };
    let path = path.display().to_string();
    match text.filter(|text| !text.contains('\0')) {
        Some(text) => Ok(SourceFile { path, text: text.replace("\r\n", "\n").replace('\r', "\n") }),
        None => Err(Failure::unusable(
            "io::encoding",
            text!("{path} is not text in an encoding that sgs knows", "{path} 不是 sgs 能识别的文本编码"),
            text!("Save it as UTF-8.", "请把它另存为 UTF-8。"),
        )),
    }
}

/// Writes under a temporary name and renames, so that the file is never half written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| {
        let (path, cause) = (path.display(), error.kind());
        let cause = if cause == io::ErrorKind::NotFound {
            text!("its folder does not exist", "它所在的文件夹不存在")
        } else {
            text!("{cause}", "{cause}")
        };
        let help = text!(
            "Check that its folder exists, is writable and has room.",
            "请确认它所在的文件夹存在、可写，且还有空间。"
        );
        Failure::unusable(
            "io::unwritable",
            text!("{path} cannot be written: {cause}", "无法写入 {path}：{cause}"; cause),
            help,
        )
    })
}
