//! The formatter and the two spellings, on every source that the project has.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use sgs_compiler::Options;
use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::{OwnNames, SPELLINGS, TokenKind, canonical, chinese_at, tokens};
use sgs_project::Project;
use sgs_runtime::scenario;
use sgs_runtime::vocabulary::Base;

use crate::{SHIPPED, clean, files_under, lone_file};

fn format(source: &str) -> String {
    sgs_dsl::format(FileId(0), source).unwrap_or_else(|errors| panic!("{errors:?} in\n{source}"))
}

fn convert(source: &str, to: Lang) -> String {
    sgs_dsl::convert(FileId(0), source, to, &OwnNames::of([source]))
        .unwrap_or_else(|errors| panic!("{errors:?} in\n{source}"))
}

fn sources(folders: &[&str]) -> Vec<String> {
    folders
        .iter()
        .flat_map(|folder| files_under(folder, "sgs"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn converting_there_and_back_changes_nothing() {
    for source in sources(&["cards", "examples", "tests/language"]) {
        let english = format(&source);
        let chinese = convert(&english, Lang::Zh);
        assert_eq!(sgs_dsl::keyword_language(&chinese), Lang::Zh, "{chinese}");
        assert_eq!(convert(&chinese, Lang::En), english);
    }
}

#[test]
fn the_shipped_packs_play_the_same_in_chinese() {
    let mut packs = SHIPPED.sources.clone();
    for pack in &mut packs {
        let own = OwnNames::of(pack.files.iter().map(|file| file.text.as_str()));
        for file in &mut pack.files {
            file.text = sgs_dsl::convert(FileId(0), &file.text, Lang::Zh, &own).unwrap();
        }
    }
    let project = Project::with_shipped(packs, Options::default());
    let (chinese, english) = (clean(&project), clean(&SHIPPED));
    assert_eq!(chinese.scenarios.len(), english.scenarios.len());
    for (ours, theirs) in chinese.scenarios.iter().zip(&english.scenarios) {
        let report = scenario::run(chinese, ours, false);
        assert_eq!(
            (report.failure, report.trace),
            (None, scenario::run(english, theirs, false).trace),
            "{}",
            ours.name
        );
    }
}

/// The build checks the words that the prelude declares.
#[test]
fn every_keyword_and_type_has_a_chinese_spelling() {
    // These stand only in phrases.
    let bound = ["ends", "instead", "start", "this", "times", "T"];
    let words = sgs_dsl::keywords().chain(Base::named().map(|base| base.names().0.to_string()));
    let missing: BTreeSet<String> =
        words.filter(|word| chinese_at(word, &[]).is_none() && !bound.contains(&word.as_str())).collect();
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn a_chinese_spelling_means_one_word() {
    for row in SPELLINGS.iter() {
        for chinese in row.chinese {
            let (read, english) = (canonical(chinese), row.english);
            let is_inflection =
                english.strip_suffix('s') == Some(&read) || english.starts_with("choose") && read == "pick";
            assert!(read == english || is_inflection, "{chinese} is both {read} and {english}");
        }
    }
}

const MESSY: &str = r#"

// 开头的注释
general 甲将{kingdom　魏；hp ４
  male
  skills 回击、整备,   // 两个技能
  马术}
skill 回击 { text "这一行描述非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常非常长。"
may after damaged（self） if source exists and source is not self and source.hand.count>=self.hand.count and self.hp<3 once per turn { // 为什么


        cost discard(self,1 hand,);damage(self,source,-1+2)

  // 结尾的注释
}
modify hand_limit(self)+=if self.wounded{1}else{2} }
锁定技 skill 远行 { modify distance(from: self) -= 1 }
skill 整备 {
    action { pick friends:1.. others; pick gifts: 1..2 hand
        choose 摸牌 { draw(self, 1) } or 弃牌 {}
        give(self, // 自己
            gifts, friends[1]) }
}
test "宽度按显示列计算" { seat 甲: 甲将 { hand 诸葛连弩[♦A], 青龙偃月刀[♠5], 南蛮入侵[♣7], 万箭齐发[♥A], 桃园结义[♥A], 五谷丰登[♥3]  hp -1 }
甲 uses 杀 [♠ 7] on 乙 }
"#;

#[test]
fn lays_out_a_messy_file() {
    let formatted = format(MESSY);
    assert_eq!(format(&formatted), formatted);
    insta::assert_snapshot!(format!("{formatted}\n---\n\n{}", convert(MESSY, Lang::Zh)));
}

#[test]
fn own_names_survive_conversion() {
    let english = format(
        "skill 展示 {\nmemory 次数上限: int\naction {\nlet 目标 = self\nlet card = 1\n\
         choose 摸牌 { draw(目标, card) } or 红色 { show(self.hand) }\n}\n}\n\
         test \"t\" {\nseat 甲 { skills 展示 }\n甲 invokes 展示 choosing 摸牌\n甲 invokes 展示 choosing 红色\nexpect 甲.hand.count == 1\n}",
    );
    let chinese = convert(&english, Lang::Zh);
    assert!(chinese.contains("选择一项 摸牌 { 摸牌(目标, card) } 或 红色"), "{chinese}");
    assert_eq!(convert(&chinese, Lang::En), english);
    for source in [english, chinese] {
        let project = lone_file("own.sgs", &source);
        let report = scenario::run(clean(&project), &clean(&project).scenarios[0], false);
        assert_eq!(report.failure, None);
        assert!(report.trace.contains("甲 invokes 展示"), "{}", report.trace);
    }
}

#[test]
fn spellings_mix_in_one_file() {
    let source = "武將 關二 { 勢力 蜀  hp 4  男性  技能 武聖 }\n\
        測試 「繁簡與中英」 {\nseat 甲: 关二 { 手牌 閃[♦2] }\n座位 乙\n甲 使用 殺 via 武圣 用 闪 on 乙\n斷言 乙.hp == 3 且 甲.手牌.empty\n}";
    let project = lone_file("mixed.sgs", source);
    let program = clean(&project);
    assert_eq!(scenario::run(program, &program.scenarios[0], false).failure, None);
    assert!(program.generals.iter().any(|general| general.name == "關二"));
}

#[test]
fn messages_use_the_spelling_of_the_file() {
    let help = |source: &str| {
        let compilation = lone_file("a.sgs", source).compilation;
        let [error] = &compilation.diagnostics[..] else { panic!("{:?}", compilation.diagnostics) };
        sgs_dsl::in_authors_spelling(error, &compilation.files).help.zh
    };
    assert_eq!(help("武将 甲 { 势力 魏  男性 }"), "请加上一行，如 `体力 4`。");
    assert_eq!(help("general 甲 { kingdom 魏  male }"), "请加上一行，如 `hp 4`。");
    assert_eq!(help("技能 甲 { 出牌阶段内 { 摸排(自己, 1) } }"), "你是不是想写 `摸牌`？");
    assert_eq!(help("技能 甲 { 受到伤害后(自己) 若来源存在 { 摸牌(自己, 1) } }"), "请用空格隔开：`若 来源 存在`。");
    assert_eq!(help("测试 \"t\" {\n座位 甲\n甲使用杀\n}"), "请用空格隔开：`甲 使用 杀`。");
}

/// Comments, breaks, stray tokens and deletions anywhere: the file is refused as a syntax error, or it is formatted
/// for good with every comment kept.
#[test]
fn formatting_any_edit_is_stable() {
    let all = sources(&["tests/language", "examples"]).concat();
    let definitions: Vec<String> = all.split_inclusive("\n}\n").map(str::to_string).collect();
    let insertions =
        [" // 注\n", "\n// 释\n", "\n", "\n\n", ";", " ", ",", "(", "{ }", "1", " 若 ", "-", "\"", "..", ""];
    let edit = (any::<prop::sample::Index>(), prop::sample::select(insertions.to_vec()));
    let cases = (prop::sample::select(definitions), prop::collection::vec(edit, 1..3), any::<bool>());
    let config = Config { cases: 3000, failure_persistence: None, ..Config::default() };
    let comments = |text: &str| tokens(text).filter(|token| token.kind == TokenKind::Comment).count();
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&cases, |(definition, edits, in_chinese)| {
        let mut source = if in_chinese { convert(&definition, Lang::Zh) } else { definition };
        for (place, insertion) in edits {
            let range = place.get(&tokens(&source).collect::<Vec<_>>()).range.clone();
            source.replace_range(range.start..if insertion.is_empty() { range.end } else { range.start }, insertion);
        }
        match sgs_dsl::format(FileId(0), &source) {
            Ok(formatted) => {
                prop_assert_eq!(&format(&formatted), &formatted);
                prop_assert_eq!(
                    comments(&convert(&source, if in_chinese { Lang::En } else { Lang::Zh })),
                    comments(&source)
                );
            }
            Err(errors) => prop_assert!(errors.iter().all(|error| error.code.starts_with("syntax::")), "{source}"),
        }
        Ok(())
    });
    outcome.unwrap();
}
