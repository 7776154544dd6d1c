//! `list` and `show`.

use serde_json::{Value, json};

use crate::Folder;

fn entry(list: &Value, field: &str, value: &str) -> Value {
    list.as_array().unwrap().iter().find(|entry| entry[field] == value).unwrap().clone()
}

#[test]
fn listings_have_the_fields_that_scripts_rely_on() {
    let folder = Folder::with(&[]);
    let expected = json!({
        "id": "LE 001", "pack": "wind", "name": "关羽", "key": "神关羽", "title": "鬼神再临",
        "kingdom": "神", "hp": 5, "gender": "male", "skills": ["武神", "武魂"],
        "kingdoms": ["神"], "starting_hp": 5, "armour": 0, "hidden": false, "designer": "", "artist": "",
    });
    assert_eq!(entry(&folder.json("list generals", 0), "id", "LE 001"), expected);
    assert_eq!(entry(&folder.json("list skills", 0), "name", "若愚")["tags"], json!(["主公技", "觉醒技"]));
    assert_eq!(
        entry(&folder.json("list deck", 0), "pack", "sp"),
        json!({ "pack": "sp", "suit": "♦", "rank": "Q", "name": "银月枪" })
    );
    assert_eq!(entry(&folder.json("list cards", 0), "name", "闪")["copies"], 24);
    assert_eq!(
        entry(&folder.json("list modes", 0), "name", "identity")["players"],
        json!([2, 3, 4, 5, 6, 7, 8, 9, 10])
    );
}

#[test]
fn show_finds_every_version_and_a_modes_options() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.json("show 关羽", 0).as_array().unwrap().len(), 3);
    assert!(
        folder.run("show 马超").out.starts_with("general 马超  一骑当千  SHU 006\n  蜀, 4 HP, male\n  马术：锁定技，")
    );
    let source = "\n\n锁定技 马术 {\n    描述 ";
    assert!(folder.run("show 马术 --lang zh").out.contains(source));
    assert!(folder.json("show 马术", 0)[0]["source"].as_str().unwrap().ends_with("-= 1\n}"));
    assert!(folder.run("show killer").out.contains("--option doctor=true|false"));
    assert_eq!(folder.refusal("show 关于", 2)["help"], "Did you mean `关羽`?");
}

#[test]
fn a_table_has_headings_over_its_columns_in_either_language() {
    let folder = Folder::with(&[("a.sgs", crate::SKILL)]);
    assert_eq!(
        folder.run("list generals a.sgs").out,
        "id  pack   key   kingdom  hp  title  skills\n    local  文士  蜀       3          夜读\n"
    );
    let cards = folder.run("list cards --lang zh").out;
    let words = |line: usize| cards.lines().nth(line).unwrap().split_whitespace().take(4).collect::<Vec<_>>();
    assert_eq!((words(0), words(1)[2]), (vec!["扩展包", "名字", "类别", "张数"], "基本牌"));
}

#[test]
fn a_general_is_shown_with_all_that_it_starts_with_and_its_credits() {
    let source = "general 甲 { kingdom 魏/晋  hp 3/4  armour 2  male  skills 伏  designer \"乙\"  artist \"丙\" }
        隐匿技 skill 伏 { at entering(self) { draw(self, 1) } }";
    let folder = Folder::with(&[("a.sgs", source)]);
    let listed = folder.run("list generals a.sgs").out;
    let row: Vec<&str> = listed.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["local", "甲", "魏/晋", "3/4", "2", "伏", "乙", "丙"]);
    let facts = "魏/晋, 3/4 HP, 2 armour, male, starts hidden, designed by 乙, drawn by 丙\n";
    assert!(folder.run("show 甲 a.sgs").out.contains(facts));
    let entry = &folder.json("list generals a.sgs", 0)[0];
    assert_eq!((&entry["kingdom"], &entry["hp"], &entry["starting_hp"]), (&json!("魏"), &json!(4), &json!(3)));
}

/// The sources in this bundle do not compile, so only a command that leaves them alone can succeed.
#[test]
fn listing_what_has_no_text_does_not_compile_a_bundle_again() {
    let folder = Folder::with(&[("a.sgs", crate::SKILL)]);
    let mut project =
        sgs_project::Project::open(sgs::disk::DISK, Some(&folder.0.path().join("a.sgs")), Default::default()).unwrap();
    project.sources.iter_mut().find(|pack| pack.selected).unwrap().files[0].text = "}".into();
    folder.write("a.sgsb", sgs_runtime::program::bundle::encode(&project.sources, project.program().unwrap()).unwrap());
    let statuses =
        ["generals", "deck", "modes", "skills"].map(|what| folder.run(&format!("list {what} a.sgsb")).status);
    assert_eq!(statuses, [0, 0, 0, 1]);
}
