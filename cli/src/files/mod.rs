//! Reading and writing files, with errors that name the cause.

use std::fs::Permissions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};
use sgs_diagnostic::{SourceFile, Span, text};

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

/// Takes UTF-8, anything with a byte order mark, or the GB18030 of Chinese Windows. Every line ends in `\n`.
pub fn read_text(path: &Path) -> Result<SourceFile, Failure> {
    Ok(Document::decode(path, &read(path)?)?.source())
}

/// A text file as it was saved, which can be edited and saved the same way.
pub struct Document {
    pub path: PathBuf,
    encoding: &'static Encoding,
    mark: Vec<u8>,
    /// With its own line endings.
    text: String,
}

impl Document {
    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let decode = |encoding: &'static Encoding, skip: usize| {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[skip..])?.into_owned();
            Some(Self { path: path.to_path_buf(), encoding, mark: bytes[..skip].to_vec(), text })
        };
        let document = match Encoding::for_bom(bytes) {
            Some((encoding, mark)) => decode(encoding, mark),
            None => decode(UTF_8, 0).or_else(|| decode(GB18030, 0)),
        };
        let path = path.display();
        document.filter(|document| !document.text.contains('\0')).ok_or_else(|| {
            Failure::unusable(
                "io::encoding",
                text!("{path} is not text in an encoding that sgs knows", "{path} 不是 sgs 能识别的文本编码"),
                text!("Save it as UTF-8.", "请把它另存为 UTF-8。"),
            )
        })
    }

    /// Opens for editing a file that [`read_text`] gave, provided that saving it would change nothing but the edits.
    pub fn reopen(file: &SourceFile) -> Result<Self, Failure> {
        let (path, bytes) = (&file.path, read(Path::new(&file.path))?);
        let mut document = Self::decode(Path::new(path), &bytes)?;
        // Windows has its own byte for the euro sign.
        if document.encoding == GB18030 && document.bytes() != bytes {
            document.encoding = GBK;
        }
        let (cause, help) = if document.source() != *file {
            (text!("it has changed since it was read", "它在读取之后被改动了"), text!("Try again.", "请重试。"))
        } else if document.bytes() != bytes {
            (
                text!("some of its characters would not survive", "其中有些字符无法原样保存"),
                text!("Save it as UTF-8.", "请把它另存为 UTF-8。"),
            )
        } else if std::fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
            (text!("it is read-only", "它是只读的"), text!("Make it writable.", "请去掉它的只读属性。"))
        } else {
            return Ok(document);
        };
        let message = text!("{path} cannot be written: {cause}", "无法写入 {path}：{cause}"; cause);
        Err(Failure::unusable("io::unwritable", message, help))
    }

    pub fn source(&self) -> SourceFile {
        SourceFile { path: self.path.display().to_string(), text: self.text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// The edits are in order, and their spans are of [`Self::source`]. One that touches the edit before it is left
    /// out, since it may no longer apply. Gives the number made.
    pub fn replace(&mut self, edits: &[(Span, String)]) -> usize {
        let dropped: Vec<usize> = self.text.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
        let place = |offset: u32| offset as usize + dropped.partition_point(|&at| at < offset as usize);
        let (mut text, mut copied, mut made) = (String::new(), 0, 0);
        for (span, new) in edits {
            if let Some(kept) = self.text.get(copied..place(span.start)).filter(|kept| made == 0 || !kept.is_empty()) {
                text.extend([kept, new]);
                (copied, made) = (place(span.end), made + 1);
            }
        }
        self.text = text + &self.text[copied..];
        made
    }

    /// Replaces the whole text, with the line ending that most of its lines had.
    pub fn rewrite(&mut self, text: &str) {
        let pairs = self.text.matches("\r\n").count();
        let alone = |ending: char| self.text.matches(ending).count() - pairs;
        let endings = [(alone('\r'), "\r"), (pairs, "\r\n"), (alone('\n'), "\n")];
        let (_, ending) = endings.into_iter().max_by_key(|(count, _)| *count).unwrap_or((0, "\n"));
        self.text = text.replace('\n', ending);
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.mark.clone();
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            bytes.extend(self.text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(self.text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(&self.text).0);
        }
        bytes
    }

    /// A link stays a link, and the file keeps its permissions.
    pub fn save(&self) -> Result<(), Failure> {
        let target = self.path.canonicalize().map_err(|error| unreadable(&self.path, &error))?;
        write_as(&target, &self.bytes(), target.metadata().ok().map(|metadata| metadata.permissions()))
    }
}

/// Writes under a temporary name and renames, so that the file is never half written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_as(path, bytes, None)
}

fn write_as(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> Result<(), Failure> {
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
