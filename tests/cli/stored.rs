//! What earlier releases stored still opens, and what a later one stored says so.

use std::path::Path;

use crate::Folder;

/// A copy of the files of the first release.
pub fn first_release() -> Folder {
    let (folder, root) = (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/stored/1"));
    for entry in walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        folder.write(entry.path().strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn a_pack_checks_and_matches_its_snapshots() {
    let folder = first_release();
    assert_eq!(folder.run("check pack").out, "checked 2 files: 0 errors, 0 warnings\n");
    assert_eq!(folder.run("test pack").out, "6 passed, 0 failed\n");
}

/// It holds the shipped packs of its day as well, and `check` compiles them all again.
#[test]
fn a_bundle_runs_and_its_sources_compile() {
    let folder = first_release();
    assert_eq!(folder.run("test pack.sgsb").out, "6 passed, 0 failed\n");
    assert_eq!(folder.run("check pack.sgsb").status, 0);
    assert_eq!(folder.json("sim pack.sgsb --games 10 --bot random", 0)["errors"], 0);
}

#[test]
fn a_zip_from_the_studio_matches_its_snapshots() {
    assert_eq!(first_release().run("test pack.zip").out, "1 passed, 0 failed\n");
}

#[test]
fn a_file_from_a_later_release_says_so() {
    let cases = [
        ("pack/pack.toml", "edition = 2026", "edition = 2030\nauthors = []", "check pack", 1),
        ("pack/english.snap", "format 1", "format 2", "test pack", 2),
        ("pack.sgsb", "\x1a\x01\0\0\0", "\x1a\x02\0\0\0", "test pack.sgsb", 2),
    ];
    for (path, old, new, line, status) in cases {
        let folder = first_release();
        let bytes = folder.read(path);
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        folder.write(path, [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat());
        assert!(folder.refusal(line, status)["help"].as_str().unwrap().contains("Update"), "{path}");
    }
}
