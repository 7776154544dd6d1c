use super::{Desk, PATH, shipped};

impl Desk {
    /// Applies the fix whose title starts so, which must leave nothing wrong.
    fn fix(&mut self, source: &str, title: &str) -> String {
        self.edit(source);
        let fixes = self.workspace.fixes(PATH, self.cursor..self.cursor);
        let fix = fixes.iter().find(|fix| fix.title.en.starts_with(title));
        let edit = fix
            .unwrap_or_else(|| panic!("{source}: {fixes:?} for {:?}", self.workspace.problems_in_file(PATH)))
            .edit
            .clone();
        self.workspace.apply(&[edit]);
        assert_eq!(self.problems(), [""; 0], "{}", self.text());
        self.text().to_string()
    }
}

#[test]
fn makes_the_repair_that_the_help_names() {
    let mut desk = Desk::with("");
    for (source, mended) in [
        ("proc p(who: player) { dr‸ew(who, 1) }", "proc p(who: player) { draw(who, 1) }"),
        ("过程 p(甲: 角色) { 摸‸排(甲, 1) }", "过程 p(甲: 角色) { 摸牌(甲, 1) }"),
        ("fn f() = standard::无‸胜", "fn f() = standard::武圣"),
        ("sk‸il 甲 { has 马术 }", "skill 甲 { has 马术 }"),
        ("fn f(a: bool) = a ‸|| a", "fn f(a: bool) = a or a"),
        ("函数 f(a: 真假值) = a ‸&& a", "函数 f(a: 真假值) = a 且 a"),
        ("proc p(n: int) { if n ‸= 1 { return } }", "proc p(n: int) { if n == 1 { return } }"),
        ("proc p() { let ‸n = 1 }", "proc p() { let _n = 1 }"),
        ("武将 某 { 势力 蜀  体‸力4  男性 }", "武将 某 { 势力 蜀  体力 4  男性 }"),
        ("skill 甲 { after dam‸aged { draw(self, 1) } }", "skill 甲 { after damaged(self) { draw(self, 1) } }"),
        ("技能 甲 { 受到‸伤害后 { 摸牌(自己, 1) } }", "技能 甲 { 受到伤害后(自己) { 摸牌(自己, 1) } }"),
        ("技能 甲 { 当你受到‸伤害之后(自己) { 摸牌(自己, 1) } }", "技能 甲 { 受到伤害后(自己) { 摸牌(自己, 1) } }"),
        ("技能 甲 { 手牌‸上限(自己) += 1 }", "技能 甲 { 修正 手牌上限(自己) += 1 }"),
        ("过程 p(n: 数字) { 须 n ‸不小于 2 }", "过程 p(n: 数字) { 须 n >= 2 }"),
        ("武将 某 { 势力‸：蜀  体力 4  男性 }", "武将 某 { 势力 蜀  体力 4  男性 }"),
        ("过程 p(甲: 角色) { 摸牌(甲 ‸1) }", "过程 p(甲: 角色) { 摸牌(甲 , 1) }"),
        ("过程 p(甲: 角色) { 摸牌(甲, 1 ‸张) }", "过程 p(甲: 角色) { 摸牌(甲, 1 ) }"),
        ("过程 p(甲: 角色) {\n 摸牌(甲, 1)‸。\n}", "过程 p(甲: 角色) {\n 摸牌(甲, 1)\n}"),
    ] {
        assert_eq!(desk.fix(source, ""), mended);
    }
}

#[test]
fn adds_a_missing_dependency_to_the_manifest() {
    let mut desk = Desk::among("", vec![shipped("maneuver")]);
    desk.fix("fn f() = ‸酒", "Add `maneuver`");
    assert!(desk.workspace.text("mine/pack.toml").unwrap().ends_with("[dependencies]\nstandard = {}\nmaneuver = {}\n"));
    let inline = "name = \"mine\"\ndependencies = { standard = {} }\n";
    let (at, entry) = sgs_ide::dependency_to_insert(inline, "书房").unwrap();
    assert_eq!((&inline[at..], entry.as_str()), (" standard = {} }\n", " \"书房\" = {},"));
}

#[test]
fn mends_writes_or_excuses_a_text() {
    let skill = |text: &str| format!("技能 夜读 {{{text}\n    结束阶段开始时(自己) 可以 {{ 摸牌(自己, 2) }}\n}}\n");
    let (mut desk, right) = (Desk::with(""), skill("\n    描述 \"结束阶段，你可以摸两张牌。\""));
    assert_eq!(desk.fix(&skill("‸"), "Add the text"), right);
    assert_eq!(desk.fix(&right.replace("两张", "‸2张"), ""), right);
    assert_eq!(desk.fix(&right.replace("两张", "‸三张"), "Rewrite the text"), right);
    assert!(
        desk.fix(&right.replace("两张", "‸三张"), "The text is right").contains("摸三张牌。\"\n    忽略 mismatch\n")
    );
}
