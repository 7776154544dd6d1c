//! `sgs draft`: what it reads, and the files that it makes.

use serde_json::{Value, json};

use crate::Folder;

const DRAWS: &str = "结束阶段，你可以摸两张牌。";
const DRAFTED: &str =
    "skill 夜读 {\n    text \"结束阶段，你可以摸两张牌。\"\n    may at end_phase(self) { draw(self, 2) }\n}\n";

impl Folder {
    /// The codes of what `sgs check` says of a source, apart from its wording. It has to compile.
    fn codes_of(&self, source: &str) -> Vec<String> {
        self.write("checked.sgs", source);
        let report: Value = serde_json::from_str(&self.run("check checked.sgs --format json").out).unwrap();
        assert!(report["partly_checked"].is_number(), "{source}\n{report:#}");
        let codes = report["diagnostics"].as_array().unwrap().iter().map(|found| found["code"].as_str().unwrap());
        codes.filter(|code| !code.starts_with("text::") || code.contains("mismatch")).map(String::from).collect()
    }
}

/// The first lines of its generals, and the names and texts of its skills.
fn outline(source: &str) -> Vec<&str> {
    let lines = source.lines().map(str::trim);
    lines.filter(|line| ["general ", "kingdom ", "text "].iter().any(|word| line.starts_with(word))).collect()
}

#[test]
fn one_text_is_drafted_in_either_keyword_language() {
    let (folder, line) = (Folder::with(&[]), format!("draft --name 夜读 --text {DRAWS}"));
    let output = folder.run(&line);
    assert_eq!((output.status, &*output.out, &*output.err), (0, DRAFTED, "drafted 1 skill: 1 complete\n"));
    let expected = json!({
        "name": "夜读", "text": DRAWS, "source": DRAFTED, "complete": true, "unread": [], "readings": [],
    });
    assert_eq!(folder.json(&line, 0), json!([expected]));
    let chinese = folder.run_in(".", "zh_CN.UTF-8", &line).out;
    assert!(chinese.contains("结束阶段开始时(自己) 可以 { 摸牌(自己, 2) }"), "{chinese}");
    assert_eq!(folder.run(&format!("{line} --keywords zh")).out, chinese);
    assert_eq!(folder.run(&format!("{line} --lang zh --keywords en")).out, DRAFTED);
}

#[test]
fn a_draft_in_chinese_keywords_has_no_english_names() {
    let folder = Folder::with(&[]);
    let out = folder
        .run("draft --keywords zh --name 赠药 --text 结束阶段，你可以选择一名其他角色，其摸一张牌，然后其回复1点体力。")
        .out;
    assert!(!out.contains(|letter: char| letter.is_ascii_alphabetic()), "{out}");
    assert_eq!(folder.codes_of(&out), [""; 0]);
}

#[test]
fn what_is_not_understood_is_a_hole_and_is_said() {
    let (folder, line) = (Folder::with(&[]), "draft --name 赏月 --text 结束阶段，你可以摸一张牌，然后对月吟诗。");
    let output = folder.run(line);
    assert!(output.err.contains("赏月: not understood: ") && output.err.ends_with("0 complete\n"), "{}", output.err);
    assert_eq!((output.status, folder.codes_of(&output.out)), (0, vec!["todo::unwritten".into()]));
    let draft = &folder.json(&format!("{line} --deny-warnings"), 1)[0];
    assert!(draft["complete"] == false && draft["unread"][0].as_str().unwrap().contains("吟诗"), "{draft}");
}

#[test]
fn every_row_gets_a_source_that_stands_alone_and_all_make_one_file() {
    let long = "摸牌".repeat(1500);
    let rows = [
        ("夜读", DRAWS),
        ("夜读", "结束阶段，你可以摸一张牌。"),
        ("空白", ""),
        ("english", "Draw two cards in your end phase."),
        ("if", DRAWS),
        ("自己", DRAWS),
        ("1 号/技", "结束阶段，你可以<b>摸两张牌</b>。<br>"),
        ("引號", "当你受到伤害后，你高呼\"万岁\\＂。"),
        ("冗长", &long),
    ];
    let table: String = rows.iter().map(|(name, text)| format!("{name}\t{text}\n")).collect();
    let folder = Folder::with(&[("a.tsv", &format!("name\ttext\n{table}"))]);
    let drafts = folder.json("draft a.tsv", 0);
    let drafts = drafts.as_array().unwrap();
    assert_eq!(drafts.iter().map(|draft| &draft["name"]).collect::<Vec<_>>(), rows.map(|row| json!(row.0)).each_ref());
    let complete: Vec<bool> = drafts.iter().map(|draft| draft["complete"] == true).collect();
    assert_eq!(complete, [true, true, false, false, true, true, true, false, false]);
    for draft in drafts {
        let codes = folder.codes_of(draft["source"].as_str().unwrap());
        assert!(codes.iter().all(|code| code == "todo::unwritten") && draft["complete"] == codes.is_empty(), "{draft}");
    }
    let file = folder.run("draft a.tsv");
    assert!(folder.codes_of(&file.out).iter().all(|code| code == "todo::unwritten"));
    for remark in
        ["夜读: called 夜读_2", "if: called if_", "空白: its text is empty", "english: only Chinese", "9 skills: 5"]
    {
        assert!(file.err.contains(remark), "{remark}: {}", file.err);
    }
}

#[test]
fn skills_of_one_file_share_marks_and_name_one_another() {
    let pasted = "文士 蜀 3体力 男\n积怒：当你受到伤害后，你可以获得1枚“愤”标记。\n蓄怒：结束阶段，你可以获得1枚“愤”标记。\n\
        开卷：准备阶段，你可以获得技能“夜读”。\n夜读：结束阶段，你可以摸两张牌。\n";
    let folder = Folder::with(&[("a.txt", pasted)]);
    let source = folder.run("draft a.txt").out;
    assert_eq!((source.matches("mark 愤").count(), folder.codes_of(&source)), (1, vec![]), "{source}");
    assert_eq!(outline(&source)[0], "general 文士 { kingdom 蜀  hp 3  male  skills 积怒, 蓄怒, 开卷 }");
    let gains = folder.json("draft a.txt", 0)[2]["source"].as_str().unwrap().to_string();
    assert!(gains.ends_with(DRAFTED) && folder.codes_of(&gains).is_empty(), "{gains}");

    folder.write("mine.sgs", DRAFTED);
    let line = "draft --name 开卷 --text 准备阶段，你可以获得技能“夜读”。";
    let complete =
        [line.into(), format!("{line} --with mine.sgs")].map(|line| folder.json(&line, 0)[0]["complete"].clone());
    assert_eq!(complete, [false, true]);
}

#[test]
fn a_header_is_read_in_the_forms_that_people_paste() {
    let forms = [
        ("关羽 蜀 4体力 男", "关羽 { kingdom 蜀  hp 4  male "),
        ("SHU004 卧龙 诸葛亮（蜀，3/4血，男）", "诸葛亮 { id \"SHU004\"  title \"卧龙\"  kingdom 蜀  hp 3/4  male "),
        ("【魏/吴】文鸯 四勾玉 护甲1", "文鸯 { kingdom 魏/吴  hp 4  armour 1  male "),
        (
            "武将：界 张春华\n称号：冷血\n势力：汉\n体力：3\n性别：女",
            "界张春华 { title \"冷血\"  kingdom 汉  hp 3  female ",
        ),
        ("我的设计\n\n神·赵云 神2血", "神·赵云 { kingdom 神  hp 2  male "),
        ("貂蝉/群/３/女", "貂蝉 { kingdom 群  hp 3  female "),
        ("张飞\n蜀 ❤❤❤❤", "张飞 { kingdom 蜀  hp 4  male "),
    ];
    let pasted: String = forms.iter().map(|(header, _)| format!("{header}\n夜读：{DRAWS}\n\n")).collect();
    let folder = Folder::with(&[("a.txt", &format!("{pasted}孙权 男 4血\n夜读：{DRAWS}"))]);
    let output = folder.run("draft a.txt");
    let generals = forms.map(|(_, general)| format!("general {general} skills 夜读 }}"));
    assert_eq!(outline(&output.out), [&["kingdom 汉".into()], &generals[..], &[format!("text \"{DRAWS}\"")]].concat());
    assert_eq!(folder.codes_of(&output.out), [""; 0]);
    assert!(
        output.err.contains("孙权: no general was written") && output.err.contains("文鸯: no gender"),
        "{}",
        output.err
    );
}

#[test]
fn a_skill_is_read_in_the_forms_that_people_paste() {
    let pasted = "【甲一】每回合限一次，你可以将一张红色牌当\n【杀】使用。\n〖乙二〗其他角色死亡时，你可以摸一张牌。\n此技能不可被无效。\n\
        注：这是为了测试而写的说明。\n★丙三（锁定技）：结束阶段，你摸一张牌。\n技能2：丁四 准备阶段，你可以摸一张牌。\n\n戊五\n\
        转换技，结束阶段，\n阳：你摸一张牌；\n阴：你弃一张牌。\nWusheng: You may use a red card as Slash.\n";
    let folder = Folder::with(&[("a.txt", pasted)]);
    let drafts = folder.json("draft a.txt", 0);
    let read =
        drafts.as_array().unwrap().iter().map(|draft| format!("{} {}", draft["name"], draft["text"]).replace('"', ""));
    let expected = [
        "甲一 每回合限一次，你可以将一张红色牌当【杀】使用。",
        "乙二 其他角色死亡时，你可以摸一张牌。此技能不可被无效。",
        "丙三 锁定技，结束阶段，你摸一张牌。",
        "丁四 准备阶段，你可以摸一张牌。",
        "戊五 转换技，结束阶段，阳：你摸一张牌；阴：你弃一张牌。",
    ];
    assert_eq!(read.collect::<Vec<_>>(), expected);
    assert_eq!(folder.run("draft a.txt").err.matches("not taken for a skill's text").count(), 2);
}

#[cfg(unix)]
#[test]
fn standard_input_is_a_general_a_table_or_json() {
    let folder = Folder::with(&[
        ("a", &format!("【夜读】{DRAWS}")),
        ("b", &format!("技能名,描述\n夜读,{DRAWS}")),
        ("c", &json!([{ "name": "夜读", "text": DRAWS }]).to_string()),
        ("d", &format!("# 扩展\n## 夜读\n{DRAWS}")),
    ]);
    for line in ["sgs draft < a", "sgs draft - < b", "sgs draft < c", "sgs draft < d"] {
        assert_eq!(folder.bash(&format!("{line} --lang en")).out, DRAFTED, "{line}");
    }
}

#[test]
fn a_file_is_written_only_where_there_is_none() {
    let (folder, line) = (Folder::with(&[("empty.sgs", "")]), format!("draft --name 夜读 --text {DRAWS} -o"));
    assert_eq!((&*folder.run(&format!("{line} a.sgs")).out, folder.read("a.sgs")), ("", DRAFTED.into()));
    for (file, code) in [("a.sgs", "usage::exists"), ("empty.sgs", "usage::exists"), ("a.txt", "usage::output")] {
        assert_eq!(folder.refusal(&format!("{line} {file}"), 2)["code"], code);
    }
    assert_eq!((folder.read("empty.sgs").len(), &*folder.run("draft a.sgs").out), (0, DRAFTED));
}

#[test]
fn input_with_nothing_to_draft_is_refused() {
    let many = format!("name,text\n{}", "甲,draw\n".repeat(10_001));
    let folder = Folder::with(&[("a.txt", "hello"), ("a.json", "[{"), ("a.csv", &many), ("a.docx", "")]);
    for (line, code) in [
        ("a.txt", "input::no_text"),
        ("--text <br>", "input::no_text"),
        ("a.json", "input::malformed"),
        ("a.csv", "io::too_large"),
        ("a.docx", "io::file_type"),
        ("b.txt", "io::not_found"),
        ("--name 夜读", "usage::arguments"),
        ("a.txt --text 摸牌", "usage::arguments"),
    ] {
        assert_eq!(folder.refusal(&format!("draft {line}"), 2)["code"], code, "{line}");
    }
}
