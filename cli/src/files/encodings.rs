//! Telling how a text file was saved, and saving it that way again.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, and has made up its mind by then.
const SAMPLE: usize = 1 << 16;

#[derive(Debug, Clone)]
pub struct Saving {
    encoding: &'static Encoding,
    /// The byte order mark, if there was one.
    mark: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Undecodable {
    NotText,
    /// It is UTF-8 but for a few bytes, the first of them on this line.
    DamagedAt(usize),
}

pub fn decode(bytes: &[u8]) -> Result<(String, Saving), Undecodable> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (mark, body) = bytes.split_at(mark);
    let text = match encoding.decode_without_bom_handling_and_without_replacement(body) {
        Some(text) if !text.contains('\0') => text.into_owned(),
        None if encoding == UTF_8 => {
            let sound = &body[..Encoding::utf8_valid_up_to(body)];
            return Err(Undecodable::DamagedAt(1 + sound.iter().filter(|&&byte| byte == b'\n').count()));
        }
        _ => return Err(Undecodable::NotText),
    };
    // Windows has its own byte for the euro sign.
    let is_gbk = encoding == GB18030 && text.contains('€') && encoding.encode(&text).0 != body;
    Ok((text, Saving { encoding: if is_gbk { GBK } else { encoding }, mark: mark.to_vec() }))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if bytes.contains(&0) {
        // Any source or table has some ASCII, whose other byte is zero.
        let ascii = |low: usize| {
            let is_ascii = |unit: &&[u8]| unit[1 - low] == 0 && matches!(unit[low], b'\t' | b'\n' | b' '..=b'~');
            bytes.chunks_exact(2).filter(is_ascii).map(|unit| if unit[low] <= b' ' { 4 } else { 1 }).sum::<usize>()
        };
        let (little, big) = (ascii(0), ascii(1));
        // A stray zero in another encoding leaves the line breaks without theirs.
        let breaks = bytes.iter().filter(|&&byte| byte == b'\n').count();
        return match little.max(big) {
            most if most <= breaks.max(8) => UTF_8,
            most if most == little => UTF_16LE,
            _ => UTF_16BE,
        };
    }
    // Damaged UTF-8 often passes for GB18030, and would be read as nonsense.
    let (mut chinese, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        chinese += chunk.valid().chars().filter(|c| c.len_utf8() == 3).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    if chinese >= 4 * damaged {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let wide = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    detector.feed(&wide[..wide.len().min(SAMPLE)], false);
    if detector.guess(None, Utf8Detection::Deny) == BIG5 { BIG5 } else { GB18030 }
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
        for (line, encoding) in shipped_lines().flat_map(|line| [UTF_8, GB18030, UTF_16LE, UTF_16BE].map(|e| (line, e)))
        {
            let bytes = Saving { encoding, mark: Vec::new() }.encode(line).unwrap();
            let (text, saving) = decode(&bytes).unwrap();
            assert_eq!((text.as_str(), saving.encoding), (line, encoding));
        }
    }

    #[test]
    fn damaged_utf8_is_not_taken_for_another_encoding() {
        let mut bytes = "// 注释\n技能 英姿 {\n    描述 \"摸牌阶段，你可以多摸一张牌。\"\n}\n".as_bytes().to_vec();
        bytes.remove(40);
        assert_eq!(decode(&bytes).unwrap_err(), Undecodable::DamagedAt(3));
    }

    #[test]
    fn a_stray_zero_does_not_make_it_utf16() {
        for text in ["mark 怒 \0\n", "mark 怒\0\nmark 忍\n", "\0\0"] {
            assert_eq!(decode(text.as_bytes()).unwrap_err(), Undecodable::NotText, "{text}");
        }
    }

    #[test]
    fn the_euro_of_windows_survives() {
        let bytes = GBK.encode("// 这个武将的价格是 5€\n").0;
        let (text, saving) = decode(&bytes).unwrap();
        assert_eq!(saving.encode(&text).unwrap(), *bytes);
    }
}
