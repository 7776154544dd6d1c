//! What the JPEG decoder does not tell: which way up a photograph is, and whether all of it is there.

use std::io::Cursor;

use exif::{In, Reader, Tag};
use resvg::tiny_skia::Transform;

/// Phones store a photograph sideways, and say so in its Exif data. This gives what turns a
/// stored JPEG of this size upright, and its size then.
pub fn upright(jpeg: &[u8], [w, h]: [f32; 2]) -> (Transform, [f32; 2]) {
    let ([a, b, c, d, x, y], size) = match orientation(jpeg) {
        Some(2) => ([-1.0, 0.0, 0.0, 1.0, w, 0.0], [w, h]),
        Some(3) => ([-1.0, 0.0, 0.0, -1.0, w, h], [w, h]),
        Some(4) => ([1.0, 0.0, 0.0, -1.0, 0.0, h], [w, h]),
        Some(5) => ([0.0, 1.0, 1.0, 0.0, 0.0, 0.0], [h, w]),
        Some(6) => ([0.0, 1.0, -1.0, 0.0, h, 0.0], [h, w]),
        Some(7) => ([0.0, -1.0, -1.0, 0.0, h, w], [h, w]),
        Some(8) => ([0.0, -1.0, 1.0, 0.0, 0.0, w], [h, w]),
        _ => return (Transform::identity(), [w, h]),
    };
    (Transform::from_row(a, b, c, d, x, y), size)
}

/// Whether the pixels have an end. If not, the decoder would fill in grey.
pub fn is_whole(jpeg: &[u8]) -> bool {
    let scan = segments(jpeg).find(|&(marker, _)| marker == 0xDA).map_or(jpeg, |(_, rest)| rest);
    scan.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

/// Each marker of the header, with all that follows its length.
fn segments(jpeg: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = jpeg.strip_prefix(b"\xFF\xD8");
    std::iter::from_fn(move || {
        let bytes @ &[0xFF, marker, high, low, ..] = rest? else { return None };
        rest = bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..);
        Some((marker, &bytes[4..]))
    })
}

fn orientation(jpeg: &[u8]) -> Option<u32> {
    // Editors often leave some other field broken.
    let read = Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(jpeg));
    let exif = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_thumbnail_is_not_the_end_of_the_picture() {
        let jpeg = b"\xFF\xD8\xFF\xE1\0\x04\xFF\xD9\xFF\xDA\0\x02pixels\xFF\xD9";
        assert!(is_whole(jpeg) && !is_whole(&jpeg[..jpeg.len() - 4]));
    }

    #[test]
    fn a_sideways_photograph_is_turned_and_a_broken_header_is_ignored() {
        let jpeg = b"\xFF\xD8\xFF\xE0\0\x02\xFF\xE1\0\x22Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        assert_eq!(upright(jpeg, [4.0, 3.0]), (Transform::from_row(0.0, 1.0, -1.0, 0.0, 3.0, 0.0), [3.0, 4.0]));
        assert!((0..jpeg.len()).all(|length| orientation(&jpeg[..length]).is_none()));
    }
}
