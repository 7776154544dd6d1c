//! Large packs, made on the spot.

use std::path::Path;

use sgs_dsl::tokens;
use sgs_project::packs;

const GENERALS_IN_A_FILE: usize = 20;

/// `甲` stands for a general's own syllables. Each has two skills and a test, as the shipped ones do on average.
const GENERALS: [&str; 2] = [
    r#"general 甲公 { title "试作"  kingdom 魏  hp 4  male  skills 甲击, 甲渡 }

skill 甲击 {
    text "当你受到伤害后，你可以判定，若结果为黑色，你对伤害来源造成1点伤害。"
    may after damaged(self) if source exists {
        if judge(self) is black { damage(self, source, 1) }
    }
}

skill 甲渡 {
    text "你可以将一张梅花手牌当【顺手牵羊】使用。"
    convert 1 hand where ♣ as 顺手牵羊 to use
}

test "甲击 strikes back on black" {
    seat 左 { hand 杀 }
    seat 右: 甲公
    deck 杀[♣2]
    左 uses 杀 on 右
    右 invokes 甲击
    expect 左.hp == 3 and 右.hp == 3
}
"#,
    r#"武将 甲姬 { 称号 "试作"  势力 吴  体力 3  女性  技能 甲屯, 甲济 }

技能 甲屯 {
    描述 "结束阶段，你可以将一张手牌置于你的武将牌上，称为“甲粮”。"
    专属牌堆 甲粮
    结束阶段开始时(自己) 可以 { 置于武将牌上(自己, 1张手牌, 甲粮) }
}

技能 甲济 {
    描述 "出牌阶段限一次，你可以令一名已受伤的角色选择一项：1.摸两张牌；2.回复1点体力。"
    出牌阶段限一次 {
        选择 友: 角色 限于 已受伤
        友 选择一项 甲取 { 摸牌(友, 2) } 或 甲养 { 回复体力(友, 1) }
    }
}

测试 "甲济 heals" {
    座位 左: 甲姬
    座位 右 { 体力 2 }
    左 发动 甲济 指定 右
    右 选择 甲养
    断言 右.体力 == 3
}
"#,
];

fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

/// In each copy the packs have a number after their names, and depend on each other.
pub fn copies_of_the_shipped(folder: &Path, copies: usize) {
    let packs = packs::shipped(false);
    let names: Vec<String> = packs.iter().map(|pack| packs::manifest_of(pack).unwrap().name).collect();
    for (copy, file) in (0..copies).flat_map(|copy| {
        packs.iter().flat_map(|pack| pack.files.iter().chain(&pack.manifest)).map(move |file| (copy, file))
    }) {
        let rename = |written: &str| match names.iter().find(|name| *name == written.trim_matches('"')) {
            Some(name) => written.replace(name, &format!("{name}{copy}")),
            None => written.to_string(),
        };
        let text: String = tokens(&file.text).map(|token| rename(&file.text[token.range])).collect();
        write(&folder.join(file.path.replacen('/', &format!("{copy}/"), 1)), &text);
    }
}

/// One pack, half in English keywords and half in Chinese.
pub fn roster(folder: &Path, generals: usize) {
    let syllables: Vec<char> = "赵钱孙李周郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施孔曹严华金陶姜戚谢邹喻柏".chars().collect();
    let general = |number: usize| {
        let name = String::from_iter([number / syllables.len(), number % syllables.len()].map(|at| syllables[at]));
        GENERALS[number / GENERALS_IN_A_FILE % GENERALS.len()].replace('甲', &name)
    };
    write(
        &folder.join("pack.toml"),
        "name = \"roster\"\nversion = \"0.1.0\"\nedition = 2026\n\n[dependencies]\nstandard = {}\n",
    );
    for (file, numbers) in Vec::from_iter(0..generals).chunks(GENERALS_IN_A_FILE).enumerate() {
        write(
            &folder.join(format!("{file}.sgs")),
            &numbers.iter().copied().map(general).collect::<Vec<_>>().join("\n"),
        );
    }
}
