//! Finding the pictures that a pack names. A pack may come from a stranger, so it can name only its own files.

use std::io;
use std::path::{Component, Path, PathBuf};

use sgs_card_data::{ArtError, Problem};
use sgs_diagnostic::{Diagnostic, FileId, Help, text};
use sgs_project::files::{Files, folder_of};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::Written;

use crate::subjects::Subject;

/// A picture's path as it was written, and the folder that it starts from.
#[derive(Debug, Clone)]
pub struct Source {
    pub folder: PathBuf,
    pub written: Written,
}

/// For a bundle, whose paths mean nothing on this machine.
pub fn left_out(subjects: &[Subject]) -> Vec<Diagnostic> {
    let warning = |art: &Source| {
        let message =
            text!("a bundle holds no pictures, so its cards have no art", "打包文件不含图片，所以牌面没有插画");
        let help = text!("Give the path of the pack's folder instead.", "请改用扩展包文件夹的路径。");
        Diagnostic::warning("render::art_in_bundle", art.written.span, message, help)
    };
    subjects.iter().find_map(|subject| subject.sources.first()).map(warning).into_iter().collect()
}

/// That of the pack's manifest, or else of the lone file.
pub(crate) fn folder(program: &Program, pack: PackId, file: FileId) -> PathBuf {
    let anchor = program.files.get(program.packs[pack].manifest.unwrap_or(file).0 as usize);
    let folder = anchor.and_then(|file| Path::new(&file.path).parent()).filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new(".")).into()
}

impl Source {
    pub fn of_art(program: &Program, pack: PackId, art: &Written) -> Self {
        Self { folder: folder(program, pack, art.span.file), written: art.clone() }
    }

    /// The real path of a file in the pack's folder.
    pub fn locate(&self, files: &dyn Files) -> Result<PathBuf, Problem> {
        let name = &self.written.value;
        // Windows users write either kind of slash.
        let relative = PathBuf::from(name.replace('\\', "/"));
        // Judged first by its spelling, so that the message is the same whether or not the file exists.
        let depth = relative.components().try_fold(0_usize, |depth, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        if depth.is_none() || name.contains(":/") || name.contains(":\\") {
            return Err(outside(name));
        }
        let path = self.folder.join(relative);
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => missing(files, path.strip_prefix(".").unwrap_or(&path)),
            _ => unreadable(name, &error),
        };
        let real = files.resolve(&path).map_err(failed)?;
        if !real.starts_with(files.resolve(&self.folder).map_err(failed)?) {
            return Err(outside(name));
        }
        if files.is_file(&real) { Ok(real) } else { Err(ArtError::UnknownFormat.explain(name)) }
    }
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Problem {
    (
        "render::art_unreadable",
        text!("the picture {name} cannot be read: {error}", "无法读取图片 {name}：{error}"),
        text!("Check its path, and that you may read it.", "请检查路径，并确认你有读取它的权限。"),
    )
}

fn outside(name: &str) -> Problem {
    (
        "render::art_outside",
        text!("the picture {name} is outside the pack's folder", "图片 {name} 不在扩展包的文件夹里"),
        text!(
            "Copy the file itself into that folder, and give its path from there, as in `\"pictures/x.png\"`.",
            "请把图片文件本身复制到该文件夹里，并写从那里算起的路径，例如 `\"pictures/x.png\"`。"
        ),
    )
}

fn missing(files: &dyn Files, path: &Path) -> Problem {
    // Windows hides extensions and ignores case, so these are the usual slips.
    let stem = |path: &Path| path.file_prefix().map(|stem| stem.to_ascii_lowercase());
    let neighbours = files.list(folder_of(path)).into_iter().flatten();
    let alike = neighbours.map(|name| folder_of(path).join(name)).filter(|other| {
        let is_source = other.extension().is_some_and(|ending| ending == "sgs" || ending == "snap");
        stem(other) == stem(path) && files.is_file(other) && !is_source
    });
    let help = match alike.min().as_deref().and_then(Path::file_name).map(|name| name.display()) {
        Some(meant) => Help::did_you_mean(&meant.to_string()).text,
        None => text!(
            "Put the picture there, or correct the path, which starts from the pack's folder. Without the picture, the card gets a design of its own.",
            "请把图片放到那里，或改正路径（从扩展包的文件夹算起）。不指定图片则使用默认图案。"
        ),
    };
    let path = path.display();
    ("render::art_missing", text!("there is no picture {path}", "找不到图片 {path}"), help)
}
