//! Files as people save and type them give the same result as clean ones.

use encoding_rs::{BIG5, GB18030};

use crate::{Folder, SKILL};

const MANIFEST: &str = "name = \"mine\"\nedition = 2026\nlanguage = \"zh\"\n[dependencies]\nstandard = {}\n";

/// Each way of saving a text, by name.
pub fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, windows) = (format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    vec![
        ("UTF-8 with a mark", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("GB18030 with CRLF", GB18030.encode(&windows).0.into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
    ]
}

/// A trace shows names as they are written, so these are the same in either script.
fn source() -> String {
    SKILL.replace("夜读 draws two", "draws two").replace("夜读", "夜行")
}

/// A pack whose snapshot was taken from clean files.
fn pack() -> Folder {
    let folder = Folder::with(&[("pack.toml", MANIFEST), ("a.sgs", &source())]);
    assert_eq!(folder.json("test --accept", 0)["accepted"], 1);
    folder
}

fn assert_reads_as_clean(folder: &Folder, variant: &str) {
    let (check, test) = (folder.run("check --deny-warnings"), folder.run("test"));
    assert_eq!((check.status, test.out.as_str()), (0, "1 passed, 0 failed\n"), "{variant}: {}", check.err);
}

fn full_width(text: &str) -> String {
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '!'..='~' if c != '"' && !c.is_ascii_alphabetic() => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    let parts = text.split('"').enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.chars().map(wide).collect() } else { format!("“{part}”") })
        .collect()
}

#[test]
fn any_encoding_and_line_ending() {
    let folder = pack();
    let files =
        ["pack.toml", "a.sgs", "a.snap"].map(|path| (path, savings(&String::from_utf8(folder.read(path)).unwrap())));
    for index in 0..files[0].1.len() {
        files.iter().for_each(|(path, savings)| folder.write(path, &savings[index].1));
        assert_reads_as_clean(&folder, files[0].1[index].0);
    }
}

#[test]
fn any_width_quotation_marks_and_script() {
    let folder = pack();
    let traditional = source().replace("结束阶段", "結束階段").replace("两张", "兩張");
    let variants = [
        ("full width", full_width(MANIFEST), full_width(&source()).into_bytes()),
        ("tabs", MANIFEST.replace(' ', "\t"), source().replace("  ", "\t").into()),
        (
            "corner brackets",
            MANIFEST.replace("\"zh\"", "‘zh’"),
            full_width(&source()).replace('“', "「").replace('”', "」").into(),
        ),
        ("traditional", MANIFEST.into(), traditional.clone().into()),
        ("Big5", MANIFEST.into(), BIG5.encode(&traditional).0.into()),
    ];
    for (variant, manifest, source) in variants {
        folder.write("pack.toml", manifest);
        folder.write("a.sgs", source);
        assert_reads_as_clean(&folder, variant);
    }
}

#[test]
fn a_manifest_takes_chinese_names_bare_and_in_either_script() {
    let user = "name = “学堂” # 不要写成 \"学堂\n【dependencies】\nstandard = {}\n書房 = { path = '..\\书房' }\n";
    let folder = Folder::with(&[
        ("书房/pack.toml", &MANIFEST.replace("mine", "书房")),
        ("书房/a.sgs", SKILL),
        ("学堂/pack.toml", user),
        ("学堂/a.sgs", "general 学子 { kingdom 吴  hp 4  female  skills 書房::夜讀 }\n"),
    ]);
    assert_eq!(folder.json("list generals 学堂", 0)[0]["pack"], "学堂");
    folder.write("学堂/pack.toml", "name　＝　“学堂”\n\n作者　＝　“我”\n");
    let error = folder.refusal("check 学堂", 1);
    assert_eq!((&error["message"], &error["line"]), (&"a manifest has no key `作者` here".into(), &3.into()));
}

#[test]
fn upper_case_names_among_clutter() {
    let (clean, folder) = (pack(), Folder::with(&[]));
    for (from, to) in [("pack.toml", "PACK.TOML"), ("a.sgs", "A.SGS"), ("a.snap", "A.SNAP")] {
        folder.write(to, clean.read(from));
    }
    for clutter in
        ["A.SGS~", "A.sgs.bak", ".A.sgs.swp", "#A.sgs#", "~$A.sgs", "._A.SGS", "__MACOSX/A.SGS", ".git/A.sgs"]
    {
        folder.write(clutter, SKILL);
    }
    assert_reads_as_clean(&folder, "upper case");
    assert_eq!(folder.json("text lint PACK.TOML", 0), clean.json("text lint pack.toml", 0));
    folder.write("A.SGS", source().replace("draws two", "摸两张"));
    folder.run("test --accept");
    assert!(String::from_utf8(folder.read("A.SNAP")).unwrap().contains("摸两张"));
}

#[test]
fn accepting_keeps_how_the_snapshots_were_saved() {
    let folder = pack();
    let old = String::from_utf8(folder.read("a.snap")).unwrap();
    folder.write("a.sgs", source().replace("draws two", "摸两张"));
    for ((variant, before), (_, after)) in savings(&old).into_iter().zip(savings(&old.replace("draws two", "摸两张")))
    {
        folder.write("a.snap", before);
        folder.run("test --accept");
        assert_eq!(folder.read("a.snap"), after, "{variant}");
    }
}

#[test]
fn a_name_on_the_command_line_is_in_either_script() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    for line in ["show 关羽", "sim --general 关羽 --role 反贼 --games 2", "trace a.sgs --test draws --why 夜读"]
    {
        let traditional = line.replace('关', "關").replace('贼', "賊").replace('读', "讀");
        assert_eq!(folder.json(&traditional, 0), folder.json(line, 0), "{line}");
    }
}

#[test]
fn the_ending_that_notepad_adds_is_pointed_out() {
    let folder = pack();
    folder.write("a.sgs.txt", source());
    assert_reads_as_clean(&folder, "a copy");
    folder.write("b.sgs.txt", "mark 怒\n");
    assert_eq!(folder.refusal("check", 2)["message"], "b.sgs.txt ends in .txt, so it would not be read");
}

#[test]
fn a_hint_names_its_skill_in_either_script() {
    for (defined, hinted) in [("夜讀", "夜讀"), ("夜讀", "夜读"), ("夜读", "夜讀")] {
        let manifest = format!("{MANIFEST}[hints.skills]\n\"{hinted}\" = 1\n");
        let folder = Folder::with(&[("pack.toml", &manifest), ("a.sgs", &SKILL.replace("夜读", defined))]);
        assert_eq!(folder.json("check", 0)["diagnostics"], serde_json::json!([]), "{defined} {hinted}");
    }
}
