//! File names that are not Unicode, such as those of a Chinese zip that was unpacked on Linux.
//!
//! The core knows a file by its name as text. So each stray byte is spelled as `�` and its value, as in `�CE.sgs`, and
//! is spelled back on the way to the disk.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};

const MARK: &str = "\u{FFFD}";

pub fn spelled(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        for (index, part) in chunk.valid().split(MARK).enumerate() {
            // A real mark that could be taken for one of ours is spelled by its own bytes.
            let mark = if stray_byte(part).is_some() { "\u{FFFD}EF\u{FFFD}BF\u{FFFD}BD" } else { MARK };
            text.extend([if index == 0 { "" } else { mark }, part]);
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "{MARK}{byte:02X}"));
    }
    text
}

pub fn real(path: &Path) -> PathBuf {
    let Some(text) = path.to_str() else { return path.into() };
    let mut bytes = Vec::new();
    for (index, part) in text.split(MARK).enumerate() {
        match stray_byte(part) {
            _ if index == 0 => bytes.extend(part.bytes()),
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend(MARK.bytes().chain(part.bytes())),
        }
    }
    #[cfg(unix)]
    let name = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes);
    #[cfg(not(unix))]
    let name = String::from_utf8_lossy(&bytes).into_owned();
    if name.is_empty() { ".".into() } else { name.into() }
}

fn stray_byte(after_mark: &str) -> Option<u8> {
    let digits = after_mark.get(..2)?;
    u8::from_str_radix(digits, 16).ok().filter(|byte| !byte.is_ascii() && digits == format!("{byte:02X}"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn every_name_is_spelled_back() {
        let parts: [&[u8]; 7] = [b"\xCE", b"\xEF\xBF", MARK.as_bytes(), b"CE", b"C", "将".as_bytes(), b"\xBD"];
        for number in 0..parts.len().pow(4) {
            let name = [0, 1, 2, 3].map(|place| parts[number / parts.len().pow(place) % parts.len()]).concat();
            let name = OsStr::from_bytes(&name);
            assert_eq!(real(spelled(name).as_ref()).as_os_str(), name);
        }
        assert_eq!(spelled("武将�.sgs".as_ref()), "武将�.sgs");
    }
}
