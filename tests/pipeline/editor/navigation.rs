use sgs_ide::{Category, Symbol};

use super::{Desk, PATH, pack};

impl Desk {
    fn definition(&mut self, source: &str) -> Option<String> {
        self.edit(source);
        self.workspace.definition(PATH, self.cursor).map(|place| self.show(&place))
    }

    fn rename(&mut self, source: &str, new: &str) -> Result<&str, String> {
        self.edit(source);
        let edits = self.workspace.rename(PATH, self.cursor, new).map_err(|why| why.en)?;
        self.workspace.apply(&edits);
        Ok(self.text())
    }
}

#[test]
fn goes_to_the_definition_that_is_meant() {
    let mut desk = Desk::with("");
    for (source, file, name) in [
        ("general 某 { skills 武‸圣 }", "standard/", ":武圣"),
        ("武将 某 { 技能 武聖‸ }", "standard/", ":武圣"),
        ("general 某 { skills 武‸圣 }\nskill 武圣 {}", "mine/a.sgs:2", ":武圣"),
        ("general 某 { skills standard::武‸圣 }\nskill 武圣 {}", "standard/", ":武圣"),
        ("技能 甲 { 出牌阶段内 { 摸‸牌(自己, 1) } }", "prelude.sgs", ":draw"),
        ("skill 甲 { action {\n let n = 1\n draw(self,, 1\n draw(self, ‸n)\n", "mine/a.sgs:2", ":n"),
        ("test \"t\" {\n seat 甲\n 甲‸ ends play\n}", "mine/a.sgs:2", ":甲"),
    ] {
        let found = desk.definition(source).expect(source);
        assert!(found.starts_with(file) && found.ends_with(name), "{source}: {found}");
    }
    assert_eq!(desk.definition("// 武‸圣"), None);
}

#[test]
fn finds_references_across_packs_and_not_their_namesakes() {
    let user = pack("user", &["mine"], "general 某 { skills mine::夜读 }\nfn f(夜读: int) = 夜读\n");
    let mut desk = Desk::among("skill 夜‸读 {}\ngeneral 文士 { skills 夜讀 } // 夜读\n", vec![user]);
    let places = desk.workspace.references(PATH, desk.cursor);
    let shown: Vec<String> = places.iter().map(|place| desk.show(place)).collect();
    assert_eq!(shown, ["mine/a.sgs:1:夜读", "mine/a.sgs:2:夜讀", "user/a.sgs:1:夜读"]);
}

#[test]
fn renames_in_code_in_texts_and_in_other_packs() {
    let source = "技能 蓄势 {\n 描述 \"出牌阶段限一次，你可以获得1枚“怒”标记。\"\n 标记 怒\n 出牌阶段限一次 { 自己.怒‸ += 1 } // 怒\n}\n";
    let mut desk = Desk::among("", vec![pack("user", &["mine"], "fn f(who: player) = who.怒\n")]);
    let expected = source.replace('‸', "").replacen('怒', "战意", 3);
    assert_eq!(desk.rename(source, "战意"), Ok(expected.as_str()));
    assert_eq!(desk.workspace.text("user/a.sgs"), Some("fn f(who: player) = who.战意\n"));
}

#[test]
fn renames_a_parameter_with_its_labels_and_a_local_in_its_own_scope() {
    let mut desk = Desk::with("");
    assert_eq!(
        desk.rename("fn f(‸n: int) = n\nfn g(n: int) = f(n: n)", "数"),
        Ok("fn f(数: int) = 数\nfn g(n: int) = f(数: n)")
    );
    let tests = "test \"a\" {\n seat 甲‸\n 甲 ends play\n expect 甲.alive\n}\ntest \"b\" { seat 甲 }";
    assert_eq!(desk.rename(tests, "我方"), Ok(&*tests.replace('‸', "").replacen('甲', "我方", 3)));
}

#[test]
fn refuses_a_rename_that_would_change_what_anything_means() {
    let mut desk = Desk::with("");
    for (source, new, why) in [
        ("general 某 { skills 武‸圣 }", "武神", "not defined in any of your packs"),
        ("fn ‸f() = 1", "若", "cannot be a name"),
        ("fn ‸f() = 1", "受到伤害后", "cannot be a name"),
        ("fn ‸f() = 1", "a b", "cannot be a name"),
        ("skill ‸甲 {}\nskill 乙 {}", "乙", "would cause an error"),
        ("skill ‸甲 {}\nfn f() = 武圣", "武圣", "would come to mean something else"),
        ("fn f(a: int) -> int {\n let ‸b = 1\n return a + b\n}", "a", "mine/a.sgs:"),
        ("fn ‸f() = 1\nfn g() -> int {\n return f(,,\n}", "h", "A mistake hides what `f` means at mine/a.sgs:3"),
        ("‸", "h", "no name here"),
    ] {
        let refusal = desk.rename(source, new).expect_err(source);
        assert!(refusal.contains(why), "{source}: {refusal}");
    }
}

#[test]
fn outlines_a_half_typed_file_and_searches_by_pinyin() {
    let source = "武将 文士 { 势力 蜀 }\n锁定技 夜读 {\n 标记 墨\n 结束阶段开始时(自己) { 摸牌( }\n 修正 手牌上限(自己) += 1\n\n测试 “夜读：摸牌” { 座位 甲 }\n";
    let mut desk = Desk::with(source);
    let outline = desk.workspace.outline(PATH);
    let names =
        |symbols: &[Symbol]| symbols.iter().map(|symbol| (symbol.name.clone(), symbol.category)).collect::<Vec<_>>();
    let expected = [("文士", Category::General), ("夜读", Category::Skill), ("夜读：摸牌", Category::Test)];
    assert_eq!(names(&outline), expected.map(|(name, category)| (name.to_string(), category)));
    assert_eq!(outline[1].children[0].name, "墨");
    assert_eq!(&source[outline[2].whole.clone()], "测试 “夜读：摸牌” { 座位 甲 }");
    assert_eq!(names(&desk.workspace.search("wenshi")), [("文士".to_string(), Category::General)]);
    assert_eq!(names(&desk.workspace.search("關羽")), [("关羽".to_string(), Category::General)]);
}
