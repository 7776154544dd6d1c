use sgs_diagnostic::Lang;

use super::{Desk, PATH};

impl Desk {
    fn hover(&mut self, source: &str, lang: Lang) -> String {
        self.edit(source);
        let (_, description) = self.workspace.hover(PATH, self.cursor, lang).expect(source);
        format!("{}\n{}", description.code, description.paragraphs.join("\n"))
    }
}

#[test]
fn tells_what_each_kind_of_word_is() {
    let (mut desk, mut page) = (Desk::with(""), String::new());
    for (source, lang) in [
        ("skill 甲 { action { dr‸aw(self, 1) } }", Lang::En),
        ("技能 甲 { 出牌阶段内 { 摸‸牌(自己, 1) } }", Lang::Zh),
        ("技能 甲 { 出牌阶段内 { 使‸用(自己, 杀) } }", Lang::Zh),
        ("fn f(g: general) = g.h‸p", Lang::Zh),
        ("skill 甲 { after dam‸aged(self) {} }", Lang::En),
        ("技能 甲 { 受到伤‸害时(自己) {} }", Lang::Zh),
        ("技能 甲 { 结束阶段‸开始时(自己) {} }", Lang::Zh),
        ("技能 甲 { 受到伤害时(自己) { 数‸值 += 1 } }", Lang::Zh),
        ("技能 甲 { 修正 手牌‸上限(自己) += 1 }", Lang::Zh),
        ("技能 甲 { 出牌阶段内 { 代‸价 弃置(自己, 1张手牌) } }", Lang::Zh),
        ("技能 甲 { 出牌阶段内 { 选择 cards: 2张手牌\n 弃置(自己, car‸ds) } }", Lang::Zh),
        ("锁定‸技 甲 { 修正 手牌上限(自己) += 1 }", Lang::Zh),
        ("// 一个数。\nfn 一() -> int = 1\nfn 二() = 一‸() + 1", Lang::En),
        ("general 某 { skills 英‸姿 }", Lang::En),
        (
            "技能 夜‸读 {\n 描述 \"结束阶段，你可以摸两张牌。\"\n 结束阶段开始时(自己) 可以 { 摸牌(自己, 3) }\n}",
            Lang::Zh,
        ),
        ("skill 半‸成 {\n action { draw(self, \n}", Lang::En),
    ] {
        page += &format!("> {}\n{}\n\n", source.replace('\n', " ⏎"), desk.hover(source, lang));
    }
    insta::assert_snapshot!(page);
}

#[test]
fn a_note_is_for_readers_of_chinese_and_the_comment_for_the_rest() {
    let (mut desk, source) = (Desk::with(""), "// Rests.\n@note(\"休息。\")\nproc nap() { }\nproc twice() { n‸ap() }");
    assert_eq!(desk.hover(source, Lang::En), "proc nap()\nRests.");
    assert_eq!(desk.hover(source, Lang::Zh), "proc nap()\n休息。");
}

#[test]
fn shows_the_parameter_that_is_being_typed() {
    let mut desk = Desk::with("");
    for (source, parameter) in [
        ("skill 甲 { action { damage(self, ‸", "target: player"),
        ("skill 甲 { action { damage(self, self, max(1, 2)‸) } }", "amount: int"),
        ("skill 甲 { action { self.draw(‸) } }", "count: int"),
        ("skill 甲 { action { damage(self, nature: ‸", "nature: nature = normal"),
        ("技能 甲 { 出牌阶段内 { 造成伤害（自己，自己，‸", "数值: 数字"),
        ("技能 甲 { 出牌阶段内 { 造成伤害(自己, 属性：‸", "属性: 属性 = 无属性"),
    ] {
        desk.edit(source);
        let call = desk.workspace.call_at(PATH, desk.cursor, Lang::En).expect(source);
        assert_eq!(&call.description.code[call.parameters[call.active].clone()], parameter, "{source}");
    }
}
