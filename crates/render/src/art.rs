//! The author's picture, cropped to the card's window and reduced to its pixels.
//!
//! Only pixels are kept, so no script, link or metadata in a picture reaches a card.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use imagesize::ImageType;
use resvg::tiny_skia::{IntSize, Pixmap};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::frame::WINDOW;
use crate::{Fonts, jpeg, raster};

pub const MAX_MEGAPIXELS: usize = 64;
const MAX_SVG_DEPTH: u32 = 128;

#[derive(Debug, Clone)]
pub struct Art {
    pub(crate) data_url: Arc<str>,
}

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

impl Art {
    /// Takes PNG, JPEG, WebP, GIF or SVG, whatever its file was called.
    pub fn decode(bytes: &[u8], fonts: &Fonts) -> Result<Self, ArtError> {
        let tree = if is_xml(bytes) { vector(bytes, fonts)? } else { bitmap(bytes)? };
        let (upright, [width, height]) = jpeg::upright(bytes, [tree.size().width(), tree.size().height()]);
        let size @ [across, down] = [WINDOW.width, WINDOW.height].map(raster::pixels);
        let scale = (across as f32 / width).max(down as f32 / height);
        // The top is kept, since that is where a face is.
        let cover = upright.post_scale(scale, scale).post_translate((across as f32 - width * scale) / 2.0, 0.0);
        // Sampling a large picture directly would skip pixels and leave jagged lines.
        let factor = if is_xml(bytes) { 1 } else { (scale.recip().ceil() as u32).clamp(1, 6) };
        let mut large = Pixmap::new(across * factor, down * factor).ok_or(ArtError::TooLarge)?;
        let enlarged = cover.post_scale(factor as f32, factor as f32);
        resvg::render(&tree, enlarged, &mut large.as_mut());
        let pixels = reduced(&large, factor).ok_or(ArtError::Damaged)?.take_demultiplied();
        // The rasteriser passes over a picture that it cannot decode.
        if pixels.chunks_exact(4).all(|pixel| pixel[3] == 0) {
            return Err(ArtError::Damaged);
        }
        let png = raster::encode(&pixels, size, png::ColorType::Rgba).map_err(|_| ArtError::Damaged)?;
        Ok(Self { data_url: format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)).into() })
    }
}

fn is_xml(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"<")
}

fn vector(bytes: &[u8], fonts: &Fonts) -> Result<Tree, ArtError> {
    let problem = OnceLock::new();
    let refuse = |error| problem.set(error).ok().and(None);
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|href, _, _| refuse(ArtError::External(href.into()))),
        resolve_data: Box::new(|mime, data, _, _| match checked(&data) {
            Ok((kind, _)) => Some(kind),
            Err(ArtError::UnknownFormat) => refuse(ArtError::BadSvg(format!("<image> {mime}"))),
            Err(error) => refuse(error),
        }),
    };
    let options = Options { max_depth: MAX_SVG_DEPTH, ..Options::default() };
    let tree = Tree::from_data(bytes.trim_ascii_start(), &options, &Resolvers { image_href, font: fonts });
    match problem.into_inner() {
        Some(error) => Err(error),
        None => tree.map_err(|error| ArtError::BadSvg(error.to_string())),
    }
}

/// As the only element of an SVG, so that one rasteriser serves for every format.
fn bitmap(bytes: &[u8]) -> Result<Tree, ArtError> {
    let (kind, [width, height]) = checked(bytes)?;
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"><image href="art"/></svg>"#
    );
    let image_href =
        ImageHrefResolver { resolve_string: Box::new(|_, _, _| Some(kind.clone())), ..ImageHrefResolver::default() };
    Tree::from_str(&svg, &Options::default(), &Resolvers { image_href, ..Resolvers::default() })
        .map_err(|_| ArtError::Damaged)
}

/// Reads only the header, before any memory is spent on pixels.
fn checked(bytes: &[u8]) -> Result<(ImageKind, [usize; 2]), ArtError> {
    let kind = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => ImageKind::PNG,
        Ok(ImageType::Jpeg) if !jpeg::is_whole(bytes) => return Err(ArtError::Damaged),
        Ok(ImageType::Jpeg) => ImageKind::JPEG,
        Ok(ImageType::Webp) => ImageKind::WEBP,
        Ok(ImageType::Gif) => ImageKind::GIF,
        _ => return Err(ArtError::UnknownFormat),
    };
    let size = imagesize::blob_size(bytes).map_err(|_| ArtError::Damaged)?;
    if size.width.saturating_mul(size.height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(ArtError::TooLarge);
    }
    Ok((kind(Arc::new(bytes.to_vec())), [size.width, size.height]))
}

/// Averages each square of `factor` × `factor` pixels.
fn reduced(large: &Pixmap, factor: u32) -> Option<Pixmap> {
    let size = IntSize::from_wh(large.width() / factor, large.height() / factor)?;
    let (factor, stride) = (factor as usize, size.width() as usize * 4);
    let mut sums = vec![0; stride * size.height() as usize];
    for (y, row) in large.data().chunks_exact(stride * factor).enumerate() {
        let sums = &mut sums[y / factor * stride..][..stride];
        for (sum, pixels) in sums.chunks_exact_mut(4).zip(row.chunks_exact(4 * factor)) {
            pixels.iter().enumerate().for_each(|(at, &value)| sum[at % 4] += usize::from(value));
        }
    }
    Pixmap::from_vec(sums.into_iter().map(|sum| (sum / (factor * factor)) as u8).collect(), size)
}
