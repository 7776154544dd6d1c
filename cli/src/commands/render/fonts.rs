//! The fonts that were asked for, or else the system's.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use sgs_project::files::{self, Kind};
use sgs_render::{Font, FontDatabase, Fonts};

use crate::disk::DISK;

/// A collection with every weight of a Chinese font has over a hundred.
const MAX_MEGABYTES: u64 = 256;

pub fn load(named: &[PathBuf], for_names: &[PathBuf], is_needed: bool) -> Fallible<Fonts> {
    let fonts = if named.is_empty() {
        let mut installed = FontDatabase::new();
        installed.load_system_fonts();
        Fonts::best_of(&installed).or_else(|| (!is_needed).then(Fonts::default)).ok_or_else(none_installed)?
    } else {
        Fonts::of(named.iter().map(|path| read(path)).collect::<Result<_, _>>()?)
    };
    Ok(fonts.with_names_in(for_names.iter().map(|path| read(path)).collect::<Result<_, _>>()?))
}

fn read(path: &Path) -> Fallible<Font> {
    // A device or a pipe might never end.
    let is_file = DISK.kind(path).map_err(|error| files::unreadable(path, &error))? == Kind::File;
    let font = if is_file { Font::parse(files::read_up_to(DISK, path, MAX_MEGABYTES)?) } else { None };
    font.ok_or_else(|| {
        let path = path.display();
        refusal(
            "render::bad_font",
            text!("{path} is not a font that sgs can use", "{path} 不是 sgs 能使用的字体"),
            text!(
                "Name a complete .ttf, .otf or .ttc file. Unpack a .zip, and convert a .woff, first.",
                "请指定完整的 .ttf、.otf 或 .ttc 文件。.zip 要先解压，.woff 要先转换。"
            ),
        )
    })
}

fn none_installed() -> Refusal {
    let install = match std::env::consts::OS {
        "windows" => text!(
            "In Settings, search for Optional features, and add Chinese (Simplified) Supplemental Fonts",
            "请在“设置”里搜索“可选功能”，添加“简体中文补充字体”"
        ),
        "macos" => text!("In Font Book, download Songti SC or Kaiti SC", "请在“字体册”里下载“宋体-简”或“楷体-简”"),
        _ => text!(
            "Install Noto Sans CJK SC (`fonts-noto-cjk` on Debian and Ubuntu, `google-noto-sans-cjk-fonts` on Fedora, \
             `noto-fonts-cjk` on Arch)",
            "请安装思源黑体（Debian 和 Ubuntu 的软件包是 `fonts-noto-cjk`，Fedora 是 `google-noto-sans-cjk-fonts`，\
             Arch 是 `noto-fonts-cjk`）"
        ),
    };
    refusal(
        "render::no_font",
        text!("no installed font has Chinese characters", "没有找到已安装的中文字体"),
        text!(
            "{install}, or name a font with `--font FILE`. With `--no-png`, no font is needed.",
            "{install}，或用 `--font 文件` 指定字体。加上 `--no-png` 则不需要字体。"; install
        ),
    )
}
