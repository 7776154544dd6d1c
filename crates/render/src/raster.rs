//! From SVG to pixels, and from pixels to PNG.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use crate::Fonts;

const DPI: f32 = 300.0;
const UNITS_PER_INCH: f32 = 254.0;

pub fn pixels(units: f32) -> u32 {
    (units / UNITS_PER_INCH * DPI).round() as u32
}

pub fn png(svg: &str, [width, height]: [u32; 2], fonts: &Fonts) -> Result<Vec<u8>, String> {
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { image_href, font: fonts })
        .map_err(|error| error.to_string())?;
    let mut pixmap = Pixmap::new(width, height).ok_or("empty picture")?;
    pixmap.fill(Color::WHITE);
    let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    let mut rgb = Vec::with_capacity(pixmap.data().len() / 4 * 3);
    pixmap.data().chunks_exact(4).for_each(|pixel| rgb.extend_from_slice(&pixel[..3]));
    encode(&rgb, [width, height], png::ColorType::Rgb).map_err(|error| error.to_string())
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
