//! What a repair leaves alone in a file: its syntax, its prose, and its author's own names.

use sgs_diagnostic::FileId;
use sgs_text_lint::FileKind::{self, Json, Lua, Markdown, Plain, Script, Table};
use sgs_text_lint::{Columns, Dialect, Known, lint, read};

fn fixed(kind: FileKind, source: &str) -> String {
    let known = Known { cards: ["杀".into()].into(), skills: ["英姿".into()].into(), ..Known::default() };
    let mut source = source.to_string();
    for _ in 0..10 {
        let passages = read(kind, FileId(0), &source, &Columns::default()).unwrap().passages;
        if let Some((span, new)) = lint(&passages, &known, Dialect::Online).into_iter().find_map(|found| found.fix) {
            source.replace_range(span.start as usize..span.end as usize, &new);
        }
    }
    source
}

#[test]
fn what_is_not_card_text_is_never_rewritten() {
    for (kind, source) in [
        (Markdown, "# 缘起\n\n写这个包,是因为我嫌玩家的牌太少。\n\n你可以把这些牌打印出来,约上2名朋友一起玩"),
        (Markdown, "## 基本规则\n\n出牌阶段,玩家可以使用任意张牌"),
        (Markdown, "---\ntitle: 你可以摸2张牌\n---\n\n    你可以摸2张牌\n\n<!--\n你可以摸2张牌\n-->"),
        (Markdown, "````\n```\n你可以摸2张牌\n```\n````"),
        (Plain, "设计思路：结束阶段,你可以摸2张牌就够了"),
        (Table, "武将,描述,技能描述\n甲,\"魏国的士兵,如果阵亡便无人记得\","),
        (Plain, "将部分恢复体力改为回复体力"),
        (Markdown, "| 名称 | 描述 |\n|-|-|\n| 甲包 | 完整(20个技能,最大) |"),
        (Json, r#"{"description": "一个扩展包,有2张新牌"}"#),
        (Script, "x = { description: '你的端口(可选),供玩家查看' }"),
        (Script, "x = { prompt: '你可以弃置1张牌' }; if (a == '结束阶段,你可以摸2张牌。') {}"),
        (Script, "x = { a_info: (b ? '你可以摸两张牌' : '你可以摸一张牌') + '并翻面。' }"),
        (Lua, "t = { [':a'] = '你可以摸%(n)d张牌，然后弃置{a,b}张牌。' }"),
    ] {
        assert_eq!(fixed(kind, source), source);
    }
}

#[test]
fn markdown_keeps_its_syntax() {
    for source in [
        "**【分粮】** 你可以选择一项：\\\n1.摸@张牌；\\\n2.回复1点体力。",
        "- 夜读：你可以摸@张牌，或使用[杀](cards.md#a(b)。",
        "- 夜读：你可以摸@张牌，或使用**杀**时翻面。",
        "- 夜读：你可以摸@张牌`draw(a, 2)`，或使用`杀`。",
        "- 夜读：你可以摸@张牌![图(1)](a.png)[^1]。",
        "- 夜读：结束阶段，你可以摸@张牌并\n  回复1点体力。",
        "- 夜读：你可以选择一项：\n\n  1. 摸@张牌；\n  2. 回复1点体力。",
    ] {
        assert_eq!(fixed(Markdown, &source.replace('@', "2")), source.replace('@', "两"));
    }
}

#[test]
fn a_name_that_may_be_a_card_keeps_its_brackets() {
    for card in ["出牌阶段，对你使用。你回复1点体力。", "锁定技，你的手牌上限+1。"] {
        for (name, text) in
            [("花糕", "锁定技，【花糕】对你无效。"), ("花糕", "你可以获得【花糕】。"), ("英姿", "你可以获得【英姿】。")]
        {
            let source = format!("x = {{ a: '{name}', a_info: '{card}', b_info: '{text}' }}");
            assert_eq!(fixed(Script, &source), source);
        }
    }
    assert_eq!(fixed(Plain, "夜读：你可以获得【英姿】。"), "夜读：你可以获得“英姿”。");
    assert_eq!(fixed(Plain, "守土：锁定技:你的手牌上限+1。"), "守土：锁定技，你的手牌上限+1。");
}
