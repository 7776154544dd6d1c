//! What each reader finds, and what it leaves alone.

use sgs_diagnostic::FileId;
use sgs_text_lint::FileKind::{self, Json, Lua, Markdown, Plain, Script, Table};
use sgs_text_lint::{Columns, Dialect, read};

/// Each as `name=text`, with `!` before a card, or else the code of the error.
fn texts_in(kind: FileKind, source: &str, columns: &Columns) -> Vec<String> {
    match read(kind, FileId(0), source, columns) {
        Ok(all) => all
            .passages
            .iter()
            .map(|one| format!("{}{}={}", if one.is_card { "!" } else { "" }, one.name, one.text))
            .collect(),
        Err(error) => vec![error.code.to_string()],
    }
}

fn texts(kind: FileKind, source: &str) -> Vec<String> {
    texts_in(kind, source, &Columns::default())
}

const PLAIN: &str = "文士 蜀 3体力\n\n夜读：你可以翻面。\n【晨起】锁定技，你不能翻面。\n出牌阶段，你可以选择一项：\n1.翻面；\n2.摸一张牌。\n";
const MARKDOWN: &str = "# 文士\n\n他生于乱世。\n\n- **夜读**：**锁定技**，你不能翻面。\n\n## 晨起\n\n你可以翻面。\n\n\
    ```\n你不是描述。\n```\n\n| 技能名 | 描述 |\n|---|---|\n| 午休 | 你可以摸一张牌。 |\n";
const LUA: &str = r#"
-- [":old"] = "你已被注释。",
--[==[ [":older"] = "你也是。" ]==]
Fk:loadTranslationTable{
  ["yedu"] = "夜读",
  [":yedu"] = "<font color=\"blue\"><b>锁定技，</b></font>你不能"..
    '翻面。',
  ["$yedu1"] = "我还要读！",
  [":yedu:"] = "请你选择:",
  [":chenqi"] = [[你可以摸]] .. count(1, 2) .. "张牌。",
  [":brush"] = "装备牌·武器<br /><b>攻击范围</b>：2。",
  [":english"] = "You may use a 杀 twice.",
}"#;
const SCRIPT: &str = r#"
const quote = /["']/; // old_info: "你已被注释。"
export default { card: { brush: { ai: { order: 1 }, type: "equip" } }, translate: {
  yedu: "夜读", yedu_info: `你可以发动${get.poptip({ id: "a", name: `晨起` })}。`,
  'yedu_info_guozhan': '你可以' + "翻面。",
  brush: "笔", brush_info: "你的攻击范围+1。",
} };
lib.translate["chenqi_info"] = "你可以摸一张牌。";
const late = { name: "午休", info: "你不能翻面。" };"#;

#[test]
fn plain_text_has_a_skill_to_a_line_unless_it_runs_on() {
    let expected =
        ["夜读=你可以翻面。", "晨起=锁定技，你不能翻面。", "=出牌阶段，你可以选择一项：\n1.翻面；\n2.摸一张牌。"];
    assert_eq!(texts(Plain, PLAIN), expected);
    assert_eq!(texts(Plain, "你摸X张牌。（X为你的体力值）\n隐匿。若你已受伤，你摸一张牌。").len(), 2);
}

#[test]
fn markdown_has_lists_headings_and_tables() {
    assert_eq!(texts(Markdown, MARKDOWN), ["夜读=锁定技，你不能翻面。", "晨起=你可以翻面。", "午休=你可以摸一张牌。"]);
}

#[test]
fn json_has_records_at_any_depth_or_a_map() {
    let nested = r#"{"name": "文士", "skills": [{"text": "\u4f60可以翻面。", "name": "夜读"}]}"#;
    for source in [nested, r#"{"夜读": "你可以翻面。", "作者": "某人"}"#, r#"{"夜读": {"描述": "你可以翻面。"}}"#]
    {
        assert_eq!(texts(Json, source), ["夜读=你可以翻面。"]);
    }
    assert_eq!(texts(Json, r#"{"text": "你"#), ["input::malformed"]);
}

#[test]
fn a_table_is_read_whatever_its_separator_and_quoting() {
    for source in [
        "name,text\n夜读,\"你可以移去\"\"薪\"\"。\"\n",
        "技能表\n\n描述;技能名\n你可以移去\"薪\"。;夜读",
        "Name\tText\t\n\t\t\n夜读\t你可以移去\"薪\"。\t\n",
    ] {
        assert_eq!(texts(Table, source), ["夜读=你可以移去\"薪\"。"]);
    }
    assert_eq!(texts(Table, "name\ttext\n夜读\t\"薪\"对你可见。"), ["夜读=\"薪\"对你可见。"]);
    let columns = Columns { name: Some("甲".into()), text: Some("乙".into()) };
    assert_eq!(texts_in(Table, "甲,乙\n夜读,你可以翻面。", &columns), ["夜读=你可以翻面。"]);
    assert_eq!(texts_in(Table, "丙,乙\n夜读,你可以翻面。", &columns), ["input::no_column"]);
}

#[test]
fn a_broken_table_is_refused() {
    assert_eq!(texts(Table, "甲,乙\n夜读,你可以翻面。"), ["input::no_column"]);
    assert_eq!(texts(Table, "name,text\n夜读,\"你可以翻面。"), ["input::malformed"]);
    assert_eq!(texts(Table, "name,text\n夜读,准备阶段,你可以翻面。"), ["input::malformed"]);
}

#[test]
fn lua_has_descriptions_under_a_colon() {
    assert_eq!(
        texts(Lua, LUA),
        ["夜读=锁定技，你不能翻面。", "chenqi=你可以摸□张牌。", "!brush=装备牌·武器\n攻击范围：2。"]
    );
    let dialect = |source| read(Lua, FileId(0), source, &Columns::default()).unwrap().dialect;
    let sources = [LUA, "-- From Fk:loadTranslationTable\nsgs.LoadTranslationTable{}", "return {}"];
    assert_eq!(sources.map(dialect), [Some(Dialect::Noname), Some(Dialect::Older), None]);
}

#[test]
fn javascript_has_descriptions_under_info() {
    let expected = [
        "夜读=你可以发动□。",
        "夜读=你可以翻面。",
        "!笔=你的攻击范围+1。",
        "chenqi=你可以摸一张牌。",
        "午休=你不能翻面。",
    ];
    assert_eq!(texts(Script, SCRIPT), expected);
}

#[test]
fn a_file_cut_short_anywhere_gives_passages_that_lie_inside_it() {
    let table = "name,text\n夜读,\"你可以移去\"\"薪\"\"。\"\n";
    for (kind, whole) in
        [(Plain, PLAIN), (Markdown, MARKDOWN), (Lua, LUA), (Script, SCRIPT), (Json, SCRIPT), (Table, table)]
    {
        for source in whole.char_indices().flat_map(|(at, _)| [&whole[..at], &whole[at..]]) {
            for passage in read(kind, FileId(0), source, &Columns::default()).unwrap_or_default().passages {
                let span = passage.span(0..passage.text.len());
                assert!(source.get(span.start as usize..span.end as usize).is_some(), "{source}");
            }
        }
    }
}

#[test]
fn a_text_is_found_wherever_its_author_put_it() {
    for (kind, host) in [
        (Table, "武将,描述,技能名,技能描述\n甲,,夜读,@"),
        (Table, "技能名,描述,技能名,描述\n,,夜读,@"),
        (Table, "技能1,效果1,技能2,效果2\n,,夜读,@"),
        (Table, "技能名,描述,第二稿\n夜读,,@"),
        (Markdown, "| 技能名称 | 描述（新版） |\n|---|---|\n| 夜读 | @ |"),
        (Markdown, "技能 | 甲案\n--- | ---\n夜读 | @"),
        (Markdown, "**夜读**\n\n@"),
        (Plain, "【夜读】\n@"),
        (Json, r#"{"name": "包", "description": "", "skills": {"夜读": "@"}}"#),
        (Script, "x = { c: { intro: '@', name: '夜读' } }"),
        (Script, "x = { a: '夜读', a_info: mode == 'b' ? '' : '@' }"),
        (Script, "x = { a: '夜读', a_info: wrap('@') }"),
        (Lua, "t = { ['a'] = '夜读', [':a'] = ('@'):format(1) }"),
    ] {
        let text = "结束阶段，你可以摸2张牌。";
        assert_eq!(texts(kind, &host.replace('@', text)), [format!("夜读={text}")], "{host}");
    }
    assert_eq!(texts(Script, "x = { a_info: tip('锁定技') + '。你不能翻面。' }"), ["a=□。你不能翻面。"]);
    assert_eq!(texts(Plain, "夜读：结束阶段，你可以摸\n两张牌。"), ["夜读=结束阶段，你可以摸两张牌。"]);
}

#[test]
fn what_may_be_a_text_and_is_not_read_is_listed() {
    for (kind, host, unread) in [
        (Markdown, "# 我的包\n\n@", "做这个包，是因为我觉得大家的手牌太少。"),
        (Markdown, "```\n@\n```", "结束阶段，你可以摸2张牌。"),
        (Table, "技能名,描述,备注\n夜读,,@", "你可以改成摸2张牌。"),
        (Script, "x = { description: '@' }", "你的昵称，供别的玩家查看"),
        (Script, "x = { a_info: ['@', more].join('') }", "结束阶段，你可以"),
        (Lua, "t = { [':a'] = '@' }", "You may draw a card."),
    ] {
        let source = host.replace('@', unread);
        let reading = read(kind, FileId(0), &source, &Columns::default()).unwrap();
        let listed: Vec<&str> =
            reading.unread.iter().map(|span| &source[span.start as usize..span.end as usize]).collect();
        assert_eq!((reading.passages.len(), listed), (0, vec![unread]), "{host}");
    }
}

#[test]
fn every_example_of_a_rule_is_taken_for_card_text() {
    let cases = include_str!("../src/rules/examples.txt").lines();
    for text in cases.flat_map(|case| case.split(' ').skip(1).step_by(2)) {
        assert_eq!((texts(Plain, text).len(), texts(Markdown, &format!("- 夜读：{text}")).len()), (1, 1), "{text}");
    }
}
