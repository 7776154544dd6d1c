//! A text's clauses and their code, and filling a hole.

use super::{Desk, PATH};

impl Desk {
    /// As `clause => code | code`.
    fn links(&mut self) -> Vec<String> {
        let (links, text) = (self.workspace.links(PATH, self.cursor).unwrap(), self.text());
        let shown = |link: &sgs_ide::Link| {
            let code: Vec<&str> = link.code.iter().map(|range| &text[range.clone()]).collect();
            format!("{} => {}", &text[link.clause.clone()], code.join(" | "))
        };
        links.clauses.iter().map(shown).collect()
    }

    fn filled(&mut self, clauses: &str) -> &str {
        let edit = self.workspace.filling(PATH, self.cursor, clauses).unwrap();
        self.workspace.apply(&[edit]);
        self.text()
    }
}

#[test]
fn each_clause_is_linked_with_its_timing_keywords_tests_and_effects() {
    let source = r#"技能 夜读 {
    描述 "每回合限一次，当你受到伤害后，若你没有手牌，你可以选择一项：1.摸X张牌（X为你的体力值）；2.回复1点体力。"
    受到伤害后(自己) 若 自己.手牌.为空 每回合限一次 可以 {
        设 几张 = 自己.体力
        选择一项 { 摸牌(自己, 几张) } 或 { 回复体力(自己, 1) }
    }
}"#;
    let expected = [
        "每回合限一次 => 每回合限一次",
        "当你受到伤害后 => 受到伤害后(自己)",
        "若你没有手牌 => 自己.手牌.为空",
        "你可以选择一项 => 可以 | 选择一项",
        "1.摸X张牌 => 摸牌(自己, 几张)",
        "X为你的体力值 => 自己.体力",
        "2.回复1点体力 => 回复体力(自己, 1)",
    ];
    assert_eq!(Desk::with(source).links(), expected);
}

#[test]
fn a_clause_that_is_not_understood_has_the_code_that_is_left_over_even_in_a_procedure() {
    let source = r#"proc 歇息(who: player) { recover(who, 1) }
skill ‸夜读 {
    text "结束阶段，你摸一张牌，然后高枕无忧，然后翻面。"
    at end_phase(self) { draw(self, 2); 歇息(self); turn_over(self) }
}"#;
    let expected = [
        "结束阶段 => at end_phase(self)",
        "你摸一张牌 => draw(self, 2)",
        "然后高枕无忧 => 歇息(self)",
        "然后翻面 => turn_over(self)",
    ];
    assert_eq!(Desk::with(source).links(), expected);
}

#[test]
fn a_hole_takes_as_much_of_a_recipe_as_can_stand_there() {
    let recipe = "may after damaged(self) {\n    draw(self, 1)\n    turn_over(self)\n}";
    let filled = |body: &str, clauses| {
        let mut desk = Desk::with(&format!("skill 夜读 {{\n    {body}\n}}"));
        desk.filled(clauses).trim_start_matches("skill 夜读 {\n    ").strip_suffix("\n}").unwrap().to_string()
    };
    assert_eq!(
        filled("‸todo \"甲\"", recipe),
        "may after damaged(self) {\n        draw(self, 1)\n        turn_over(self)\n    }"
    );
    assert_eq!(filled("‸todo \"甲\" { draw(self, 2) }", recipe), "may after damaged(self) { draw(self, 2) }");
    assert_eq!(
        filled("action {\n        ‸todo \"甲\"\n    }", recipe),
        "action {\n        draw(self, 1)\n        turn_over(self)\n    }"
    );
    assert_eq!(
        filled("action {\n        ‸todo \"甲\"\n    }", "受到伤害后(自己) 若 (来源 存在) 可以 { 翻面(来源) }"),
        "action {\n        若 (来源 存在) {\n            翻面(来源)\n        }\n    }"
    );
    assert_eq!(
        filled("action { ‸todo \"甲\" }", "modify hand_limit(self) += 1"),
        "action { todo \"甲\" }\n    modify hand_limit(self) += 1"
    );
}

#[test]
fn a_keystroke_checks_the_text_of_its_own_definition_only() {
    let wrong = |name| {
        format!("skill {name} {{ text \"结束阶段，你可以摸两张牌。\"  may at end_phase(self) {{ draw(self, 3) }} }}\n")
    };
    let mut desk = Desk::with(&(wrong("夜读") + &wrong("‸晨读")));
    let (definition, problems) = desk.workspace.problems_near(PATH, desk.cursor);
    assert_eq!(desk.text()[definition].trim(), wrong("晨读").trim());
    let all = desk.workspace.problems_in_file(PATH);
    assert_eq!((all.len(), &problems[..]), (2, &all[1..]));
}
