//! Reading the pictures that `art` names. A pack may come from a stranger, so it can name only its own files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use sgs_diagnostic::{Diagnostic, Span, Text, text};
use sgs_project::files::{Files, folder_of};
use sgs_render::{Art, ArtError, Fonts, MAX_MEGAPIXELS};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::Written;

use crate::subjects::Subject;

const MAX_MEGABYTES: u64 = 64;

/// Each picture that the subjects name, once, by the place where it is named.
pub fn wanted<'p>(subjects: &[Subject<'p>]) -> BTreeMap<Span, (PackId, &'p Written)> {
    subjects.iter().filter_map(|subject| subject.art).map(|art| (art.1.span, art)).collect()
}

/// Gives each subject its picture, of those [`wanted`], and tells of those that cannot be used.
pub fn attach(subjects: &mut [Subject], loaded: BTreeMap<Span, Result<Art, Problem>>) -> Vec<Diagnostic> {
    for subject in subjects {
        subject.card.art = subject.art.and_then(|(_, art)| loaded[&art.span].as_ref().ok().cloned());
    }
    let failed = loaded.into_iter().filter_map(|(span, result)| Some((span, result.err()?)));
    failed.map(|(span, (code, message, help))| Diagnostic::error(code, span, message, help)).collect()
}

/// For a bundle, whose paths mean nothing on this machine.
pub fn left_out(subjects: &[Subject]) -> Vec<Diagnostic> {
    let warning = |(_, art): (PackId, &Written)| {
        let message =
            text!("a bundle holds no pictures, so its cards have no art", "打包文件不含图片，所以牌面没有插画");
        let help = text!("Give the path of the pack's folder instead.", "请改用扩展包文件夹的路径。");
        Diagnostic::warning("render::art_in_bundle", art.span, message, help)
    };
    subjects.iter().find_map(|subject| subject.art).map(warning).into_iter().collect()
}

/// The pack's folder, and the path in it. Windows users write either kind of slash.
pub(crate) fn place(program: &Program, pack: PackId, art: &Written) -> (PathBuf, PathBuf) {
    let anchor = program.files.get(program.packs[pack].manifest.unwrap_or(art.span.file).0 as usize);
    let folder = anchor.and_then(|file| Path::new(&file.path).parent()).filter(|folder| *folder != Path::new(""));
    (folder.unwrap_or(Path::new(".")).into(), art.value.replace('\\', "/").into())
}

/// A code, a message and a repair.
pub type Problem = (&'static str, Text, Text);

pub fn load(files: &dyn Files, program: &Program, pack: PackId, art: &Written, fonts: &Fonts) -> Result<Art, Problem> {
    let ((folder, relative), name) = (place(program, pack, art), &art.value);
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
    let path = folder.join(relative);
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => missing(files, &path),
        _ => (
            "render::art_unreadable",
            text!("the picture {name} cannot be read: {error}", "无法读取图片 {name}：{error}"),
            text!("Check its path, and that you may read it.", "请检查路径，并确认你有读取它的权限。"),
        ),
    };
    let real = files.resolve(&path).map_err(unreadable)?;
    if !real.starts_with(files.resolve(&folder).map_err(unreadable)?) {
        return Err(outside(name));
    } else if !files.is_file(&real) {
        return Err(undecodable(name, ArtError::UnknownFormat));
    }
    let limit = MAX_MEGABYTES << 20;
    let bytes = files.read(&real, limit + 1).map_err(unreadable)?;
    let art = if bytes.len() as u64 > limit { Err(ArtError::TooLarge) } else { Art::decode(&bytes, fonts) };
    art.map_err(|error| undecodable(name, error))
}

fn outside(name: &str) -> Problem {
    (
        "render::art_outside",
        text!("the picture {name} is outside the pack's folder", "图片 {name} 不在扩展包的文件夹里"),
        text!(
            "Copy the file itself into that folder, and give its path from there, as in `art \"pictures/x.png\"`.",
            "请把图片文件本身复制到该文件夹里，并写从那里算起的路径，例如 `art \"pictures/x.png\"`。"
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
        Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
        None => text!(
            "Put the picture there, or correct the path, which starts from the pack's folder. Without `art`, the card gets a design of its own.",
            "请把图片放到那里，或改正路径（从扩展包的文件夹算起）。不写 `art` 则使用默认图案。"
        ),
    };
    let path = path.display();
    ("render::art_missing", text!("there is no picture {path}", "找不到图片 {path}"), help)
}

fn undecodable(name: &str, error: ArtError) -> Problem {
    let resave = text!(
        "Open it in a picture editor, and save it as PNG or JPEG.",
        "请用图片编辑软件打开它，另存为 PNG 或 JPEG。"
    );
    let (message, help) = match error {
        ArtError::External(address) => {
            let address: String = address.chars().take(80).collect();
            return (
                "render::art_external",
                text!("the picture {name} needs another file: {address}", "图片 {name} 引用了别的文件：{address}"),
                text!("Embed that in the SVG, or export the whole as PNG.", "请把它嵌入 SVG，或把整张图导出为 PNG。"),
            );
        }
        ArtError::UnknownFormat => (
            text!(
                "{name} is not a PNG, JPEG, WebP, GIF or UTF-8 SVG picture",
                "{name} 不是 PNG、JPEG、WebP、GIF 或 UTF-8 编码的 SVG 图片"
            ),
            resave,
        ),
        ArtError::Damaged => (text!("the picture {name} is damaged or blank", "图片 {name} 已损坏或是空白的"), resave),
        ArtError::BadSvg(cause) => {
            (text!("{name} is not a usable SVG picture: {cause}", "{name} 不是可用的 SVG 图片：{cause}"), resave)
        }
        ArtError::TooLarge => (
            text!(
                "the picture {name} is over {MAX_MEGABYTES} MB or {MAX_MEGAPIXELS} megapixels",
                "图片 {name} 超过了 {MAX_MEGABYTES} MB 或 {MAX_MEGAPIXELS} 百万像素"
            ),
            text!("Scale it down. A width of 700 pixels is enough.", "请把它缩小，宽 700 像素就够了。"),
        ),
    };
    ("render::art_unreadable", message, help)
}
