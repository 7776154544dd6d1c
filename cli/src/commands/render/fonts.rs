//! The fonts that were asked for, or else the system's.

use std::path::Path;

use sgs_diagnostic::text;
use sgs_render::{Font, Fonts};

use super::Options;
use crate::{Failure, files};

/// A collection with every weight of a Chinese font has over a hundred.
const MAX_MEGABYTES: u64 = 256;

pub fn load(options: &Options) -> Result<Fonts, Failure> {
    let fonts = if options.font.is_empty() {
        Fonts::installed().or_else(|| options.no_png.then(Fonts::default)).ok_or_else(none_installed)?
    } else {
        Fonts::of(options.font.iter().map(|path| read(path)).collect::<Result<_, _>>()?)
    };
    Ok(match &options.name_font {
        Some(path) => fonts.with_names_in(read(path)?),
        None => fonts,
    })
}

fn read(path: &Path) -> Result<Font, Failure> {
    // A device or a pipe might never end.
    let is_file = path.metadata().map_err(|error| files::unreadable(path, &error))?.is_file();
    let font = if is_file { Font::parse(files::read_up_to(path, MAX_MEGABYTES)?) } else { None };
    font.ok_or_else(|| {
        let path = path.display();
        Failure::unusable(
            "render::bad_font",
            text!("{path} is not a font that sgs can use", "{path} 不是 sgs 能使用的字体"),
            text!(
                "Name a complete .ttf, .otf or .ttc file. Unpack a .zip, and convert a .woff, first.",
                "请指定完整的 .ttf、.otf 或 .ttc 文件。.zip 要先解压，.woff 要先转换。"
            ),
        )
    })
}

fn none_installed() -> Failure {
    Failure::unusable(
        "render::no_font",
        text!("no installed font has Chinese characters", "没有找到已安装的中文字体"),
        text!(
            "Install Noto Sans CJK SC (on Debian or Ubuntu, `sudo apt install fonts-noto-cjk`), or name a font with \
             `--font FILE`. With `--no-png`, no font is needed.",
            "请安装思源黑体（Debian 或 Ubuntu 上运行 `sudo apt install fonts-noto-cjk`），或用 `--font 文件` 指定字体。\
             加上 `--no-png` 则不需要字体。"
        ),
    )
}
