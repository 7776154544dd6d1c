//! A zip as the path of a command.

use std::io::{Cursor, Write};

use encoding_rs::{BIG5, Encoding, GBK, UTF_8};

use crate::{Folder, SKILL};

const MANIFEST: &str = "name = \"mine\"\n[dependencies]\nstandard = {}\n";

/// With its names in that encoding, and no flag to say so, as Windows and macOS write them.
fn zipped(encoding: &'static Encoding, parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let names: Vec<_> = parts.iter().map(|(name, _)| encoding.encode(name).0).collect();
    let stand_in = |at: usize| format!("{at}{}", "@".repeat(names[at].len() - 1));
    for (at, (_, content)) in parts.iter().enumerate() {
        zip.start_file(stand_in(at), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for (at, name) in names.iter().enumerate() {
        while let Some(start) = bytes.windows(name.len()).position(|window| window == stand_in(at).as_bytes()) {
            bytes[start..start + name.len()].copy_from_slice(name);
        }
    }
    bytes
}

#[test]
fn a_zip_is_read_as_its_folder_would_be() {
    let folder = Folder::with(&[]);
    let parts = [("书房\\pack.toml", MANIFEST), ("书房\\武将.sgs", SKILL), ("__MACOSX/书房/._武将.sgs", "\0")];
    for encoding in [UTF_8, GBK] {
        folder.write("a.zip", zipped(encoding, &parts));
        assert_eq!(folder.run("check a.zip").out, "checked 1 file: 0 errors, 0 warnings\n");
    }
    assert_eq!(folder.json("test a.zip", 0)["passed"], 1);
    assert_eq!(folder.refusal("test a.zip --accept", 2)["code"], "usage::accept");
    assert_eq!(folder.refusal("fmt a.zip", 2)["code"], "io::unwritable");
}

#[test]
fn names_are_read_in_the_encoding_of_the_system_that_zipped_them() {
    let folder = Folder::with(&[]);
    // The first is good UTF-8 too, and in the last 許 ends in the byte of a backslash.
    for (encoding, name) in [(GBK, "图片/a.sgs"), (UTF_8, "图片/a.sgs"), (GBK, "武将.sgs"), (BIG5, "書房/武將許褚.sgs")]
    {
        folder.write("a.zip", zipped(encoding, &[(name, "skill")]));
        let file = folder.refusal("check a.zip", 1)["file"].as_str().unwrap().replace('\\', "/");
        assert_eq!(file, format!("a.zip/{name}"));
    }
}

#[test]
fn a_zip_that_is_hostile_or_damaged_is_refused() {
    let folder = Folder::with(&[]);
    let code = |bytes: &[u8]| {
        folder.write("a.zip", bytes);
        folder.refusal("check a.zip", 2)["code"].clone()
    };
    for name in ["../a.sgs", "a\\..\\..\\a.sgs", "/a.sgs", "C:\\a.sgs"] {
        assert_eq!(code(&zipped(UTF_8, &[(name, SKILL)])), "io::outside", "{name}");
    }
    let sound = zipped(UTF_8, &[("a.sgs", SKILL)]);
    let claiming = |size: u32| {
        let (mut bytes, listed) = (sound.clone(), sound.windows(4).position(|four| four == b"PK\x01\x02").unwrap());
        bytes[listed + 24..listed + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    assert_eq!(code(&claiming(1 << 30)), "io::too_large");
    assert_eq!(code(&claiming(10)), "io::unreadable");
    assert_eq!(code(&sound[..sound.len() / 2]), "io::unreadable");
    assert_eq!(code(&zipped(UTF_8, &[("a.exe", "")])), "io::no_sources");
}
