//! What a player is shown of options that have no label, and of a choice that is another's.

use sgs_diagnostic::Lang;
use sgs_runtime::scenario;
use sgs_runtime::trace::Trace;

use crate::{clean, lone_file};

/// The prompt and the answers at which `steps` stop.
fn shown(skill: &str, steps: &str) -> Vec<String> {
    let source = format!("skill 试 {{ {skill} }}\ntest \"t\" {{ seat 甲 {{ skills 试 }}; seat 乙; {steps} }}\n");
    let project = lone_file("a.sgs", &source);
    let (program, trace) = (clean(&project), Trace::new(Lang::Zh, ["甲", "乙"].map(String::from).into()));
    let (report, game) = scenario::run_traced(program, &program.scenarios[0], trace);
    assert_eq!(report.failure, None);
    let (question, names) = (game.question().unwrap(), game.names());
    let answers = question.answers.iter().map(|&answer| names.answer(question, answer));
    std::iter::once(names.prompt(question)).chain(answers).collect()
}

#[test]
fn an_option_with_no_label_shows_its_text_or_else_its_code() {
    let (code, steps) = ("action { choose { draw(self, 1) } or { lose_hp(self, 1) } }", "甲 invokes 试; stop at 甲");
    let worded = format!("text \"出牌阶段，你可以选择一项：1.摸一张牌；2.失去1点体力。\"\n{code}");
    assert_eq!(shown(&worded, steps), ["试：请选择一项", "第1项（摸一张牌）", "第2项（失去1点体力）"]);
    assert_eq!(shown(code, steps), ["试：请选择一项", "第1项（draw(self, 1)）", "第2项（lose_hp(self, 1)）"]);
}

#[test]
fn a_decider_is_told_whose_choice_it_is() {
    let skill = "modify decider(other) = self\naction { others[1] chooses 左 {} or 右 {} }";
    assert_eq!(shown(skill, "甲 invokes 试; stop at 甲"), ["（替乙选择）试：请选择一项", "左", "右"]);
}
