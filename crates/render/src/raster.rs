//! From SVG to pixels, and from pixels to PNG.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use crate::Fonts;

const DPI: f32 = 300.0;
const UNITS_PER_INCH: f32 = 254.0;

pub fn pixels(units: f32) -> u32 {
    (units / UNITS_PER_INCH * DPI).round() as u32
}

/// `Rgb` is on white, and `Rgba` on nothing.
pub fn png(svg: &str, [width, height]: [u32; 2], colour: png::ColorType, fonts: &Fonts) -> Result<Vec<u8>, String> {
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { image_href, font: fonts })
        .map_err(|error| error.to_string())?;
    let (mut pixmap, is_opaque) = (Pixmap::new(width, height).ok_or("empty picture")?, colour == png::ColorType::Rgb);
    if is_opaque {
        pixmap.fill(Color::WHITE);
    }
    let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    let data = if is_opaque { without_alpha(pixmap.data()) } else { pixmap.take_demultiplied() };
    encode(&data, [width, height], colour).map_err(|error| error.to_string())
}

fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    let mut rgb = Vec::with_capacity(rgba.len() / 4 * 3);
    rgba.chunks_exact(4).for_each(|pixel| rgb.extend_from_slice(&pixel[..3]));
    rgb
}

/// Records the resolution, so that the picture prints at its true size.
pub fn encode(data: &[u8], [width, height]: [u32; 2], colour: png::ColorType) -> Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, per_metre) = (Vec::new(), pixels(10_000.0));
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(bytes)
}
