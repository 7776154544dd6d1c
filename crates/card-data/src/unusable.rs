//! Why a picture cannot be drawn.

use sgs_diagnostic::{Text, text};

pub const MAX_MEGABYTES: u64 = 64;
pub const MAX_MEGAPIXELS: usize = 64;

/// A code, a message and a repair.
pub type Problem = (&'static str, Text, Text);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ArtError {
    UnknownFormat,
    /// It cannot be decoded, or has nothing to see.
    Damaged,
    TooLarge,
    /// With the parser's account of it.
    BadSvg(String),
    /// An SVG that needs this file or address.
    External(String),
}

impl ArtError {
    pub fn explain(self, name: &str) -> Problem {
        let resave = text!(
            "Open it in a picture editor, and save it as PNG or JPEG.",
            "请用图片编辑软件打开它，另存为 PNG 或 JPEG。"
        );
        let (message, help) = match self {
            Self::External(address) => {
                let address: String = address.chars().take(80).collect();
                return (
                    "render::art_external",
                    text!("the picture {name} needs another file: {address}", "图片 {name} 引用了别的文件：{address}"),
                    text!(
                        "Embed that in the SVG, or export the whole as PNG.",
                        "请把它嵌入 SVG，或把整张图导出为 PNG。"
                    ),
                );
            }
            Self::UnknownFormat => (
                text!(
                    "{name} is not a PNG, JPEG, WebP, GIF or UTF-8 SVG picture",
                    "{name} 不是 PNG、JPEG、WebP、GIF 或 UTF-8 编码的 SVG 图片"
                ),
                resave,
            ),
            Self::Damaged => (text!("the picture {name} is damaged or blank", "图片 {name} 已损坏或是空白的"), resave),
            Self::BadSvg(cause) => {
                (text!("{name} is not a usable SVG picture: {cause}", "{name} 不是可用的 SVG 图片：{cause}"), resave)
            }
            Self::TooLarge => (
                text!(
                    "the picture {name} is over {MAX_MEGABYTES} MB or {MAX_MEGAPIXELS} megapixels",
                    "图片 {name} 超过了 {MAX_MEGABYTES} MB 或 {MAX_MEGAPIXELS} 百万像素"
                ),
                text!("Scale it down. A height of 1500 pixels is enough.", "请把它缩小，高 1500 像素就够了。"),
            ),
        };
        ("render::art_unreadable", message, help)
    }
}
