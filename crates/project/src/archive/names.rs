//! The names in a zip. Windows writes them in its own code page, and does not say which.

use std::io::{Read, Seek};

use encoding_rs::GBK;
use zip::ZipArchive;
use zip::result::ZipResult;

use crate::files::decode;

/// The flag of an entry whose name is known to be UTF-8. macOS writes that too, and leaves the flag off.
const IS_UTF8: u16 = 1 << 11;

/// In order, with `/` between the parts.
pub(super) fn of(zip: &ZipArchive<impl Read + Seek>) -> ZipResult<Vec<String>> {
    let mut raw = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        raw.push((entry.name_raw().to_vec(), entry.flags().as_u16() & IS_UTF8 != 0));
    }
    // Together they tell their encoding better than one does.
    let unmarked: Vec<&[u8]> = raw.iter().filter(|(_, is_utf8)| !is_utf8).map(|(name, _)| &name[..]).collect();
    let together = decoded(&unmarked.join(&b'/'));
    let mut parts = together.split('/');
    let name = |(name, is_utf8): &(Vec<u8>, bool)| match is_utf8 {
        true => String::from_utf8_lossy(name).into_owned(),
        false => parts.by_ref().take(name.split(|&byte| byte == b'/').count()).collect::<Vec<_>>().join("/"),
    };
    // Only now, since the second byte of a character may be that of a backslash.
    Ok(raw.iter().map(name).map(|name| name.replace('\\', "/").replace(char::is_control, "_")).collect())
}

/// Names are too short for the detector: 图片 in GBK is also good UTF-8, and 武将 good Big5.
fn decoded(bytes: &[u8]) -> String {
    let mut pairs = bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2));
    let is_common_gbk = pairs.all(|pair| matches!(pair, [0xA1..=0xA3 | 0xB0..=0xF7, 0xA1..=0xFE]));
    match str::from_utf8(bytes) {
        Ok(text) if !is_common_gbk || text.chars().any(|c| c.len_utf8() > 2) => text.into(),
        Err(_) if !is_common_gbk && let Ok((text, _)) = decode(bytes) => text,
        _ => GBK.decode_without_bom_handling(bytes).0.into_owned(),
    }
}
