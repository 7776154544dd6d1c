//! `*.lua` as a shell of Windows passes it on.

use crate::{Folder, SKILL};

#[test]
fn a_pattern_stands_for_the_files_that_it_matches() {
    let text = "夜读：结束阶段,你可以摸两张牌。\n";
    let names = ["[魏]/甲.txt", "[魏]/乙丙.txt", "[魏]/~$甲.txt", "[魏]/.甲.txt", "[魏]/丁.md", "魏/戊.txt"];
    let folder = Folder::with(&names.map(|name| (name, text)));
    for (pattern, matched) in
        [("[魏]/*.txt", &[names[1], names[0]][..]), ("[魏]/?.txt", &names[..1]), ("**/戊.*", &names[5..])]
    {
        let report = folder.json(&format!("text lint {pattern}"), 0);
        let files: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(|found| &found["file"]).collect();
        assert_eq!(files, matched, "{pattern}");
    }
    assert_eq!(folder.refusal("text lint *.lua", 2)["code"], "io::not_found");
}

#[test]
fn where_one_path_is_wanted_it_has_to_match_one() {
    let folder = Folder::with(&[("甲.sgs", SKILL), ("乙.sgs", "}")]);
    assert_eq!(folder.run("check 甲*").out, "checked 1 file: 0 errors, 0 warnings\n");
    let refusal = folder.refusal("fmt *.sgs", 2);
    assert!(refusal["help"].as_str().unwrap().starts_with("It matches several files"), "{refusal}");
}
