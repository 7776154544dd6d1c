//! `sgs text lint`, and the wording in `sgs check`.

use std::io::{Cursor, Write};

use crate::Folder;

/// Each diagnostic as `file:line:column code`.
fn found(folder: &Folder, line: &str, status: i32) -> Vec<String> {
    let document = folder.json(line, status);
    let one = |found: &serde_json::Value| {
        format!("{}:{}:{} {}", found["file"], found["line"], found["column"], found["code"]).replace('"', "")
    };
    document["diagnostics"].as_array().unwrap().iter().map(one).collect()
}

fn skill(name: &str, text: &str, more: &str) -> String {
    format!("skill {name} {{\n    text \"{text}\"\n    {more}\n    may at end_phase(self) {{ draw(self, 2) }}\n}}\n")
}

const WRONG: &str = "结束阶段,你可以摸2张牌";
const RIGHT: &str = "结束阶段，你可以摸两张牌。";

#[test]
fn every_kind_of_file_is_pointed_into_and_mended_in_place() {
    let sgs = skill("夜读", "@", "");
    let hosts = [
        ("a.txt", "文士\n夜读：@\n", "2:8"),
        ("a.md", "# 文士\n- **夜读**：@\n", "2:14"),
        ("a.json", "[{\"name\": \"夜读\",\n\"text\": \"@\"}]", "2:14"),
        ("a.csv", "name,text\n夜读,\"@\"\n", "2:9"),
        ("a.TSV", "技能名\t描述\n夜读\t@", "2:8"),
        ("a.lua", "Fk:loadTranslationTable{\n[\":a\"] = \"<b>@</b>\" }", "2:18"),
        ("a.js", "x = {\na_info: '@' }", "2:14"),
        ("a.ts", "const x: Table = {\na_info: `@` }", "2:14"),
        ("a.sgs", &sgs, "2:15"),
    ];
    let folder = Folder::with(&[]);
    hosts.iter().for_each(|(file, host, _)| folder.write(file, host.replace('@', WRONG)));
    let line = format!("text lint {}", hosts.map(|(file, ..)| file).join(" "));
    let firsts: Vec<String> = found(&folder, &line, 0).into_iter().step_by(3).collect();
    assert_eq!(firsts, hosts.map(|(file, _, place)| format!("{file}:{place} text::punctuation")));
    for out in ["made 27 repairs\nchecked 9 texts: 0 errors, 0 warnings\n", "checked 9 texts: 0 errors, 0 warnings\n"] {
        assert_eq!(folder.run(&format!("{line} --fix")).out, out);
        for (file, host, _) in hosts {
            assert_eq!(String::from_utf8(folder.read(file)).unwrap(), host.replace('@', RIGHT));
        }
    }
}

#[test]
fn fixing_keeps_the_encoding_the_mark_and_every_line_ending() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| encoding_rs::GB18030.encode(text).0.into_owned(),
        |text| encoding_rs::GBK.encode(text).0.into_owned(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (folder, host) = (Folder::with(&[]), "€\r\n\r\n@\r\n@\n@\r@");
    encodings
        .iter()
        .enumerate()
        .for_each(|(n, encode)| folder.write(&format!("{n}.txt"), encode(&host.replace('@', WRONG))));
    assert_eq!(found(&folder, "text lint 0.txt 1.txt 2.txt 3.txt 4.txt --fix", 0), [""; 0]);
    for (n, encode) in encodings.iter().enumerate() {
        assert_eq!(folder.read(&format!("{n}.txt")), encode(&host.replace('@', RIGHT)), "{n}");
    }
}

#[test]
fn fixing_leaves_code_markup_and_meaning_alone() {
    let script =
        "x = { a_info: '其它玩' + '家不能恢<b>复</b>体力。', b_info: `你获得\"${name}\"。`, c_info: '你摸X张牌。' }";
    let folder = Folder::with(&[("a.js", script), ("a.json", r#"["\u4f60\u83b7\u5f97\"\u85aa\""]"#)]);
    assert_eq!(found(&folder, "text lint a.js a.json --fix", 1).len(), 4);
    assert_eq!(folder.read("a.js"), script.replace("其它", "其他").as_bytes());
    assert_eq!(folder.read("a.json"), r#"["\u4f60\u83b7\u5f97“薪”。"]"#.as_bytes());
}

#[cfg(unix)]
#[test]
fn fixing_keeps_links_and_permissions_and_spares_a_read_only_file() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[("real.txt", WRONG), ("locked.txt", WRONG)]);
    let path = |name: &str| folder.0.path().join(name);
    std::os::unix::fs::symlink("real.txt", path("link.txt")).unwrap();
    for (name, mode) in [("real.txt", 0o600), ("locked.txt", 0o444)] {
        std::fs::set_permissions(path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    let found = found(&folder, "text lint link.txt locked.txt --fix", 2);
    assert_eq!(found[..2], ["null:null:null io::unwritable", "locked.txt:1:5 text::punctuation"]);
    assert_eq!((folder.read("real.txt"), folder.read("locked.txt")), (RIGHT.into(), WRONG.into()));
    assert!(path("link.txt").is_symlink());
    assert_eq!(path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn flags_choose_the_dialect_the_rules_and_the_columns() {
    let folder = Folder::with(&[("a.csv", "甲,乙\n夜读,每当你翻面后，你摸一张牌。\n")]);
    let line = "text lint a.csv --name-column 甲 --text-column 乙 --deny-warnings";
    assert_eq!(found(&folder, line, 1).len(), 2);
    assert_eq!(
        found(&folder, &format!("{line} --dialect older"), 1),
        ["a.csv:2:4 text::neither_optional_nor_compulsory"]
    );
    assert_eq!(found(&folder, &format!("{line} --allow W5,trigger_opening"), 0), [""; 0]);
    assert_eq!(folder.refusal(&format!("{line} --allow W31"), 2)["help"], "Did you mean `S31`?");
    assert_eq!(folder.run(&format!("{line} --dialect modern")).status, 2);
}

#[test]
fn an_unreadable_file_exits_with_two_and_does_not_hide_the_others() {
    let folder = Folder::with(&[("a.json", "[\n1,]"), ("a.xlsx", ""), ("a.txt", "你摸X张牌。"), ("empty.lua", "")]);
    folder.write("binary.txt", [0xFF, 0x00, 0xFF]);
    let expected = [
        "a.json:2:3 input::malformed",
        "null:null:null io::file_type",
        "null:null:null io::not_found",
        "null:null:null io::encoding",
        "a.txt:1:3 text::variable",
    ];
    assert_eq!(found(&folder, "text lint a.json a.xlsx nowhere.md binary.txt a.txt", 2), expected);
    assert_eq!(folder.refusal("text lint empty.lua", 0)["code"], "input::no_text");
}

#[test]
fn a_pack_sets_its_dialect_and_allows_rules_for_all_or_for_one_skill() {
    let manifest = "name = \"mine\"\n[text]\ndialect = \"older\"\nallow = [\"W23\", \"mismatch\", \"W99\"]\n";
    let text = "回合结束阶段,你可以摸2张牌。";
    let folder = Folder::with(&[
        ("mine/pack.toml", manifest),
        ("mine/a.sgs", &skill("夜读", text, "allow W43, mismatch, punctuaton")),
        ("mine/b.sgs", &skill("晨起", text, "")),
    ]);
    let expected = [
        "mine/pack.toml:4:30 text::unknown_rule",
        "mine/a.sgs:3:26 text::unknown_rule",
        "mine/b.sgs:2:17 text::punctuation",
    ];
    assert_eq!(found(&folder, "text lint mine", 1), expected);
    assert_eq!(found(&folder, "check mine", 1), expected);
    folder.run("text lint mine/a.sgs --fix");
    assert_eq!(folder.read("mine/b.sgs"), skill("晨起", text, "").as_bytes());
}

#[test]
fn a_pile_must_be_made_by_a_skill_of_the_same_general() {
    let skills =
        skill("积薪", "你可以将一张牌置于武将牌上，称为“薪”。", "") + &skill("燃薪", "你可以移去一张“薪”。", "");
    let general = |name: &str, skills: &str| format!("general {name} {{ kingdom 蜀  hp 3  male  skills {skills} }}\n");
    let folder = Folder::with(&[
        ("one.sgs", &(skills.clone() + &general("樵夫", "积薪, 燃薪"))),
        ("two.sgs", &(skills + &general("樵夫", "积薪") + &general("伙夫", "燃薪"))),
    ]);
    assert_eq!(found(&folder, "text lint one.sgs two.sgs", 1), ["two.sgs:7:18 text::never_created"]);
}

#[test]
fn the_shipped_packs_and_the_cookbook_are_clean() {
    let folder = Folder::with(&[]);
    let output = folder.run_in(
        concat!(env!("CARGO_MANIFEST_DIR"), "/.."),
        "C",
        "text lint cards examples/cookbook --deny-warnings",
    );
    assert_eq!((output.status, output.err.as_str()), (0, ""));
}

#[test]
fn a_folder_of_scripts_is_walked() {
    let (lua, js) =
        (format!("return {{ [\":yedu\"] = \"{WRONG}\" }}"), format!("export default {{ yedu_info: \"{WRONG}\" }}"));
    let folder = Folder::with(&[
        ("mod/a.lua", &lua),
        ("mod/deep/b.ts", &js),
        ("mod/plain.js", "let x = 1"),
        ("mod/node_modules/c.js", &js),
        ("mod/notes.txt", WRONG),
    ]);
    let mut files: Vec<String> =
        found(&folder, "text lint mod", 0).iter().map(|line| line.split(':').next().unwrap().into()).collect();
    files.dedup();
    assert_eq!(files, ["mod/a.lua", "mod/deep/b.ts", "null"]);
    folder.json("text lint mod --fix", 0);
    assert_eq!(found(&folder, "text lint mod --deny-warnings", 0), ["null:null:null input::unread"]);
    assert_eq!(folder.read("mod/notes.txt"), WRONG.as_bytes());
}

#[test]
fn names_are_shared_between_the_files_of_a_run_and_dialects_are_not() {
    let folder = Folder::with(&[
        ("mod/a.lua", r#"Fk:loadTranslationTable{ [":a"] = "你可以获得1枚“薪”标记。", ["c"] = "绝斗" }"#),
        ("mod/b.lua", r#"return { [":b"] = "每当你翻面后，你可以移去1枚“薪”标记，视为使用【绝斗】。" }"#),
    ]);
    assert_eq!(found(&folder, "text lint mod", 0), [""; 0]);
    let alone = ["mod/b.lua:1:34 text::never_created", "mod/b.lua:1:44 text::unknown_card"];
    assert_eq!(found(&folder, "text lint mod/b.lua", 1), alone);
}

#[test]
fn a_repair_that_the_encoding_cannot_hold_is_named_and_the_others_are_made() {
    let big5 = |count: &str| {
        let text = format!("夜讀：結束階段，你可以摸{count}張牌，然後獲得技能【英姿】直到回合結束。");
        encoding_rs::BIG5.encode(&text).0.into_owned()
    };
    let folder = Folder::with(&[]);
    folder.write("a.txt", big5("2"));
    let expected = ["a.txt:1:23 text::name_quotes", "a.txt:1:23 input::not_repaired"];
    assert_eq!(found(&folder, "text lint a.txt --dialect noname --fix", 0), expected);
    assert_eq!(folder.read("a.txt"), big5("兩"));
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// One sheet, whose cells each show one of the strings.
fn workbook(strings: &[&str], cells: &[(&str, usize)]) -> Vec<u8> {
    let related = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let strings: Vec<String> = strings.iter().map(|text| format!("<si><t>{text}</t></si>")).collect();
    let cells: Vec<String> = cells.iter().map(|(at, n)| format!(r#"<c r="{at}" t="s"><v>{n}</v></c>"#)).collect();
    zipped(&[
        ("_rels/.rels", &related("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="蜀" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &related("worksheet", "worksheets/a.xml")),
        ("xl/sharedStrings.xml", &format!("<sst>{}</sst>", strings.concat())),
        (
            "xl/worksheets/a.xml",
            &format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", cells.concat()),
        ),
    ])
}

#[test]
fn a_workbook_is_read_by_sheet_and_cell_and_never_rewritten() {
    let strings = ["技能名", "描述", "夜读", "结束阶段，\n你可以摸2张牌。"];
    let bytes = workbook(&strings, &[("A2", 0), ("AB2", 1), ("A3", 2), ("AB3", 3), ("XFD1048576", 3)]);
    let folder = Folder::with(&[]);
    folder.write("a.xlsx", &bytes);
    let document = folder.json("text lint a.xlsx --fix", 0);
    let messages = document["diagnostics"].as_array().unwrap().iter().map(|one| one["message"].as_str().unwrap());
    let places: Vec<&str> = messages.map(|message| message.split(':').next().unwrap()).collect();
    assert_eq!(places, ["蜀!AB3", "蜀!XFD1048576", "a.xlsx was not changed"]);
    assert_eq!(folder.read("a.xlsx"), bytes);
    assert_eq!(folder.refusal("text lint a.xlsx --text-column 甲", 2)["code"], "input::no_column");
}

#[test]
fn a_workbook_that_swells_is_refused() {
    let (folder, megabyte) = (Folder::with(&[]), "a".repeat(1 << 20));
    folder.write("shown.xlsx", workbook(&[&megabyte], &[("A1", 0); 17]));
    folder.write("packed.xlsx", workbook(&[&megabyte.repeat(65)], &[]));
    assert_eq!(found(&folder, "text lint shown.xlsx packed.xlsx", 2), ["null:null:null io::too_large"; 2]);
}

#[test]
fn a_file_that_cannot_be_read_gets_advice_for_what_it_is() {
    let (folder, word) = (Folder::with(&[]), zipped(&[("word/document.xml", "")]));
    for (name, bytes, advice) in [
        ("a.docx", word.clone(), "plain text"),
        ("b.txt", word, "plain text"),
        ("c.xls", Vec::new(), "save it as .xlsx"),
        ("d.csv", workbook(&[], &[]), "End its name with `.xlsx`"),
        ("e.csv", zipped(&[("a.csv", "")]), "Unpack it"),
        ("f.xlsx", b"\xD0\xCF\x11\xE0".into(), "no password"),
        ("g.xlsx", "name,text".into(), "`.csv`"),
    ] {
        folder.write(name, bytes);
        let refusal = folder.refusal(&format!("text lint {name}"), 2);
        assert!(refusal["help"].as_str().unwrap().contains(advice), "{refusal}");
    }
}
