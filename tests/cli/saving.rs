//! A write that cannot be finished leaves the file as it was.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::{Folder, SKILL};

const OLD_SNAPSHOTS: &str = "---\ndescription: \"sgs traces, format 1\"\n---\n";

/// Each command that writes, with the file that it would replace.
const WRITERS: [(&str, &str); 7] = [
    ("fmt a.sgs --keywords zh", "a.sgs"),
    ("test a.sgs --accept", "a.snap"),
    ("build a.sgs -o a.sgsb", "a.sgsb"),
    ("trace a.sgs --test 夜读 --html a.html", "a.html"),
    ("sim a.sgs --games 2 --bot random --csv a.csv", "a.csv"),
    ("text lint texts.txt --fix", "texts.txt"),
    ("render a.sgs -o . --no-png", "local/generals/文士.svg"),
];

fn folder() -> Folder {
    let texts = ("texts.txt", "夜读：结束阶段,你可以摸两张牌。\n");
    let folder = Folder::with(&[("a.sgs", SKILL), ("a.snap", OLD_SNAPSHOTS), texts]);
    WRITERS
        .iter()
        .filter(|(_, path)| !folder.0.path().join(path).exists())
        .for_each(|(_, path)| folder.write(path, "old"));
    folder
}

fn files(folder: &Folder) -> Vec<Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder.0.path()).sort_by_file_name().into_iter();
    entries.filter_map(|entry| fs::read(entry.unwrap().path()).ok()).collect()
}

/// A limit on the size of files stands in for a full disk: both make a write fail after the file is opened.
#[test]
fn with_no_room() {
    for (line, _) in WRITERS {
        let folder = folder();
        let before = files(&folder);
        let output = folder.bash(&format!("trap '' XFSZ; ulimit -f 0; sgs {line}"));
        assert!(output.status == 2 && output.err.contains("io::unwritable"), "{line}: {}", output.err);
        assert_eq!(files(&folder), before, "{line}");
    }
}

/// Without the trap, the same limit kills the process in the middle of its write.
#[test]
fn killed_while_writing() {
    for (line, path) in WRITERS {
        let folder = folder();
        let before = folder.read(path);
        let output = folder.bash(&format!("ulimit -c 0 -f 0; sgs {line} > /dev/null; kill -l $?"));
        assert_eq!((output.out.as_str(), folder.read(path)), ("XFSZ\n", before), "{line}");
    }
}

#[test]
fn a_read_only_file_is_kept_and_another_keeps_its_permissions() {
    for (line, path) in WRITERS {
        let folder = folder();
        let (before, whole_path) = (folder.read(path), folder.0.path().join(path));
        fs::set_permissions(&whole_path, Permissions::from_mode(0o444)).unwrap();
        assert_eq!((folder.run(line).status, &folder.read(path)), (2, &before), "{line}");
        fs::set_permissions(&whole_path, Permissions::from_mode(0o600)).unwrap();
        assert_eq!(folder.run(line).status, 0, "{line}");
        assert!(folder.read(path) != before && whole_path.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
    }
}

#[test]
fn a_pipe_is_not_replaced_by_a_file() {
    let output = Folder::with(&[("a.sgs", SKILL)]).bash("mkfifo a.sgsb; sgs build a.sgs -o a.sgsb; test -p a.sgsb");
    assert!(output.status == 0 && output.err.contains("io::unwritable"), "{}", output.err);
}
