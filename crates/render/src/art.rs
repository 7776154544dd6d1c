//! The author's picture, put in its place on the card and reduced to the pixels that fall there.
//!
//! Only pixels are kept, so no script, link or metadata in a picture reaches a card.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use imagesize::ImageType;
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use sgs_card_data::{ArtError, Card, Layer, MAX_MEGABYTES, MAX_MEGAPIXELS, Part, Placement};

use crate::face::{self, Area, CARD, WHOLE};
use crate::{Fonts, jpeg, raster};

const MAX_SVG_DEPTH: u32 = 128;
/// In pixels.
const PORTRAIT: [u32; 2] = [315, 440];

/// A picture whose header has been read, and none of its pixels.
pub struct Picture {
    tree: Tree,
    upright: Transform,
    /// Once it is upright.
    size: [f32; 2],
    is_vector: bool,
}

/// One layer of a card, ready to be drawn.
#[derive(Debug, Clone)]
pub struct Image {
    pub(crate) url: Arc<str>,
    pub(crate) area: Area,
}

impl Picture {
    /// Takes PNG, JPEG, WebP, GIF or SVG, whatever its file was called.
    pub fn open(bytes: &[u8], fonts: &Fonts) -> Result<Self, ArtError> {
        if bytes.len() as u64 > MAX_MEGABYTES << 20 {
            return Err(ArtError::TooLarge);
        }
        let is_vector = is_xml(bytes);
        let tree = if is_vector { vector(bytes, fonts)? } else { bitmap(bytes)? };
        let (upright, size) = jpeg::upright(bytes, [tree.size().width(), tree.size().height()]);
        Ok(Self { tree, upright, size, is_vector })
    }

    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// For a file: the pixels that fall on the card.
    pub fn embedded(&self, card: &Card, layer: &Layer) -> Result<Image, ArtError> {
        let size = CARD.map(raster::pixels);
        let pixels = self.pixels(area(card, layer, self.size), size)?;
        // The rasteriser passes over a picture that it cannot decode. A sound one may have been moved off the card.
        if is_blank(&pixels) && is_blank(&self.pixels(WHOLE, size)?) {
            return Err(ArtError::Damaged);
        }
        let png = raster::encode(&pixels, size, png::ColorType::Rgba);
        let data = BASE64_STANDARD.encode(png.map_err(|_| ArtError::Damaged)?);
        Ok(Image { url: format!("data:image/png;base64,{data}").into(), area: WHOLE })
    }

    /// For a seat at a table: a small PNG in the shape of a card.
    pub fn portrait(&self) -> Result<Vec<u8>, ArtError> {
        let pixels = self.pixels(placed(self.size, WHOLE, Placement::default()), PORTRAIT)?;
        let png = (!is_blank(&pixels)).then(|| raster::encode(&pixels, PORTRAIT, png::ColorType::Rgba).ok());
        png.flatten().ok_or(ArtError::Damaged)
    }

    /// The whole card at this size, with the picture stretched over `area`.
    fn pixels(&self, area: Area, [across, down]: [u32; 2]) -> Result<Vec<u8>, ArtError> {
        let place = Transform::from_scale(area.width / self.size[0], area.height / self.size[1])
            .post_translate(area.x, area.y)
            .post_scale(across as f32 / CARD[0], down as f32 / CARD[1]);
        // Sampling a large picture directly would skip pixels and leave jagged lines.
        let factor =
            if self.is_vector { 1 } else { ((place.sx.min(place.sy).recip() - 0.1).ceil() as u32).clamp(1, 5) };
        let mut large = Pixmap::new(across * factor, down * factor).ok_or(ArtError::TooLarge)?;
        let enlarged = self.upright.post_concat(place).post_scale(factor as f32, factor as f32);
        resvg::render(&self.tree, enlarged, &mut large.as_mut());
        Ok(reduced(&large, factor).ok_or(ArtError::Damaged)?.take_demultiplied())
    }
}

impl Image {
    /// For a screen, where whoever shows the SVG has a picture of this size at `url`. It can keep up with a drag.
    pub fn linked(card: &Card, layer: &Layer, url: &str, size: [f32; 2]) -> Self {
        Self { url: url.into(), area: area(card, layer, size) }
    }
}

fn area(card: &Card, layer: &Layer, size: [f32; 2]) -> Area {
    if layer.part == Part::Frame { WHOLE } else { placed(size, face::window(card), layer.placement) }
}

fn placed([width, height]: [f32; 2], window: Area, Placement { x, y, zoom }: Placement) -> Area {
    let scale = (window.width / width).max(window.height / height);
    // The top is kept, since that is where a face is.
    let (left, top) = (window.x + (window.width - width * scale) / 2.0, window.y);
    let zoomed = |edge: f32, side: f32| side / 2.0 + (edge - side / 2.0) * zoom;
    Area {
        x: zoomed(left, CARD[0]) + x * 10.0,
        y: zoomed(top, CARD[1]) + y * 10.0,
        width: width * scale * zoom,
        height: height * scale * zoom,
    }
}

fn is_blank(pixels: &[u8]) -> bool {
    pixels.chunks_exact(4).all(|pixel| pixel[3] == 0)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_covers_the_card_and_is_zoomed_about_its_centre_before_it_is_moved() {
        let sides = |placement| {
            let Area { x, y, width, height } = placed([100.0, 110.0], WHOLE, placement);
            [x, y, width, height]
        };
        assert_eq!(sides(Placement::default()), [-85.0, 0.0, 800.0, 880.0]);
        assert_eq!(sides(Placement { x: 1.0, y: -2.0, zoom: 0.5 }), [125.0, 200.0, 400.0, 440.0]);
    }
}
