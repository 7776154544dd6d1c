//! Bytes to text, and back to bytes in the way that they were saved.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};
use sgs_diagnostic::{Refusal, refusal, text};

/// The detector is slow, and has made up its mind by then.
const SAMPLE: usize = 1 << 16;

#[derive(Debug, Clone)]
pub struct Saving {
    encoding: &'static Encoding,
    /// The byte order mark, if there was one.
    mark: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    /// The first that is not UTF-8 text.
    line: usize,
}

pub fn decode(bytes: &[u8]) -> Result<(String, Saving), Undecodable> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let (mark, body) = bytes.split_at(mark);
    let decoded = encoding.decode_without_bom_handling_and_without_replacement(body);
    let Some(text) = decoded.filter(|text| !text.contains('\0')) else {
        let sound = body[..Encoding::utf8_valid_up_to(body)].iter().take_while(|&&byte| byte != 0);
        return Err(Undecodable { line: 1 + sound.filter(|&&byte| byte == b'\n').count() });
    };
    // GBK is read as GB18030 is. Written, it lacks the rarer characters and has Windows' own byte for the euro sign.
    let is_gb18030 = encoding == GBK && (!text.contains('€') || GB18030.encode(&text).0 == body);
    Ok((text.into_owned(), Saving { encoding: if is_gb18030 { GB18030 } else { encoding }, mark: mark.to_vec() }))
}

/// The detector knows dozens of encodings, and of those only three are read.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)], false);
    Some(detector.guess(None, Utf8Detection::Allow)).filter(|guess| [UTF_8, BIG5].contains(guess)).unwrap_or(GBK)
}

impl Undecodable {
    pub fn explain(&self, path: &Path) -> Refusal {
        let (path, line) = (path.display(), self.line);
        refusal(
            "io::encoding",
            text!(
                "{path} is not UTF-8 text at line {line}, and is in no other encoding that sgs knows",
                "{path} 的第 {line} 行不是 UTF-8 文本，整个文件也不是 sgs 能识别的其他编码"
            ),
            text!(
                "Save it as UTF-8. If it is that already, type that line again.",
                "请把它另存为 UTF-8。如果已经是 UTF-8，请重新输入那一行。"
            ),
        )
    }
}

impl Saving {
    /// Nothing, if the encoding lacks one of the characters.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = self.mark.clone();
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, is_lossy) = self.encoding.encode(text);
            if is_lossy {
                return None;
            }
            bytes.extend_from_slice(&encoded);
        }
        Some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shipped_lines() -> impl Iterator<Item = &'static str> {
        sgs_cards::FILES.iter().flat_map(|(_, text)| text.lines()).filter(|line| line.starts_with("general "))
    }

    #[test]
    fn a_single_line_is_enough_to_tell_its_encoding() {
        assert!(shipped_lines().count() > 80);
        for (line, encoding) in shipped_lines().flat_map(|line| [UTF_8, GB18030].map(|e| (line, e))) {
            let bytes = Saving { encoding, mark: Vec::new() }.encode(line).unwrap();
            let (text, saving) = decode(&bytes).unwrap();
            assert_eq!((text.as_str(), saving.encoding), (line, encoding));
        }
    }

    #[test]
    fn damaged_utf8_is_not_taken_for_another_encoding() {
        let mut bytes = "// 注释\n技能 英姿 {\n    描述 \"摸牌阶段，你可以多摸一张牌。\"\n}\n".as_bytes().to_vec();
        bytes.remove(40);
        assert_eq!(decode(&bytes).unwrap_err(), Undecodable { line: 3 });
    }

    #[test]
    fn a_zero_is_not_text() {
        for text in ["mark 怒 \0\n", "mark 怒\0\nmark 忍\n", "\0\0"] {
            assert_eq!(decode(text.as_bytes()).unwrap_err(), Undecodable { line: 1 }, "{text}");
        }
    }

    #[test]
    fn the_euro_of_windows_survives() {
        let bytes = GBK.encode("// 这个武将的价格是 5€\n").0;
        let (text, saving) = decode(&bytes).unwrap();
        assert_eq!(saving.encode(&text).unwrap(), *bytes);
    }
}
