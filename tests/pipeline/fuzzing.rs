//! Planted faults: each is found once, shrunk, and written as a test that fails until the fault is mended.

use sgs_diagnostic::SourceFile;
use sgs_explore::{Alone, Finding, Plan, hunt};
use sgs_project::Project;
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Remarks, TroubleKind};

use crate::replays::in_chinese;
use crate::{SHIPPED, clean, lone_file};

/// It depends on `standard` alone, so that there are few generals to meet.
fn pack(source: &str) -> Project {
    let file = |path: &str, text: &str| SourceFile { path: path.into(), text: text.into() };
    let manifest = Some(file("pack.toml", "name = 'planted'\ndependencies.standard = {}"));
    let own =
        PackSource { manifest, files: vec![file("planted.sgs", source)], selected: true, ..PackSource::default() };
    Project::with_shipped(vec![own], Default::default())
}

fn findings(program: &Program, games: usize) -> Vec<Finding> {
    let tested = program.packs.entries().filter(|(_, pack)| pack.selected).map(|(id, _)| id).collect();
    hunt(program, &Plan { tested, others: Vec::new(), games, seed: 0 }, &Alone, &|_, _| {}).findings
}

/// The code with which the only test fails.
fn verdict(project: &Project) -> Option<&'static str> {
    let program = clean(project);
    scenario::run(program, &program.scenarios[0], false).failure.map(|failure| failure.code)
}

/// The test is run with Chinese keywords on the fault, and with English ones on the repair.
///
/// `source` has the fault, and the repair goes where it says `/*mend*/`. Gives the test that was written.
fn plant(source: &str, repair: &str, kind: TroubleKind, code: &str, skills: &[&str]) -> String {
    let source = format!("general 试 {{ kingdom 魏  hp 4  male  skills 祸 }}\n{source}\n");
    let (faulty, mended) = (source.replace("/*mend*/", ""), source.replace("/*mend*/", repair));
    let project = pack(&faulty);
    let program = clean(&project);
    let found = findings(program, 48);
    let written = |found: &Finding| {
        scenario::source(program, &Scenario { name: "found".into(), ..found.scenario.clone() }, &Remarks::default())
    };
    let [only] = &found[..] else { panic!("{}", found.iter().map(written).collect::<String>()) };
    let (test, trouble) = (written(only), &only.trouble);
    let names: Vec<&str> = trouble.skills.iter().map(|&skill| program.skills[skill].name.as_str()).collect();
    assert_eq!((trouble.kind, trouble.diagnostic.code, &names[..]), (kind, code, skills));
    assert!(test.lines().count() <= 14 && only.scenario.cards.len() <= 8, "{test}");
    assert_eq!(verdict(&pack(&(faulty + &in_chinese(&test)))), Some(code));
    assert_eq!(verdict(&pack(&(mended + &test))), None);
    test
}

#[test]
fn a_compulsory_skill_that_sets_itself_off() {
    let source = "skill 祸 { after damaged(self) /*mend*/ { recover(self, 1); damage(self, self, 1) } }";
    plant(source, "once per turn", TroubleKind::EndlessChain, "test::endless_chain", &["祸"]);
}

#[test]
fn a_chain_that_only_ends_because_the_deck_does() {
    let source = "skill 祸 { after gaining(self) /*mend*/ { draw(self, 1) } }";
    plant(source, "once per turn", TroubleKind::EndlessChain, "test::endless_chain", &["祸"]);
}

#[test]
fn an_optional_chain_that_gains_nothing() {
    let source = "skill 祸 { may at end_phase(self) or after turning_over(self) /*mend*/ { turn_over(self) } }";
    plant(source, "2 times per turn", TroubleKind::EndlessChain, "test::endless_chain", &["祸"]);
}

#[test]
fn an_action_that_draws_more_than_it_costs() {
    let source = "skill 祸 { action { cost discard(self, 1 hand); draw(self, 2 /*mend*/) } }";
    let test = plant(source, "- 1", TroubleKind::UnboundedGain, "test::unbounded_gain", &["祸"]);
    assert!(test.contains("    seat 甲: 试 { hand blank }\n    seat 乙\n    cannot repeat { 甲 invokes 祸 }\n"));
}

#[test]
fn free_damage_although_its_victims_would_run_out() {
    let source = "skill 祸 { action /*mend*/ { pick victim: other; damage(self, victim, 1) } }";
    plant(source, "once per phase", TroubleKind::UnboundedGain, "test::unbounded_gain", &["祸"]);
}

#[test]
fn extra_turns_for_ever() {
    let source = "skill 祸 { at end_phase(self) /*mend*/ { extra_turn(self) } }";
    plant(source, "once per round", TroubleKind::UnboundedGain, "test::unbounded_gain", &["祸"]);
}

#[test]
fn a_loop_that_takes_two_generals() {
    let source = "skill 祸 { after losing_hp(other) /*mend*/ { recover(player, 1) } }";
    let test = plant(source, "once per turn", TroubleKind::UnboundedGain, "test::unbounded_gain", &["苦肉", "祸"]);
    assert!(test.contains(": 黄盖") && test.contains(": 试"));
}

#[test]
fn a_loop_of_two_actions() {
    let source = "skill 祸 { mark 粮\n action { cost discard(self, 1 hand); self.粮 += 2 }\n\
        action { cost self.粮 -= 1 /*mend*/; draw(self, 1) } }";
    plant(source, "+ 1", TroubleKind::UnboundedGain, "test::unbounded_gain", &["祸"]);
}

#[test]
fn a_division_by_zero_in_a_rare_state() {
    let source = "skill 祸 { may after damaged(self) if source exists /*mend*/ { draw(self, 2 / source.hand.count) } }";
    plant(source, "and not source.hand.empty", TroubleKind::RuntimeError, "run::division_by_zero", &["祸"]);
}

#[test]
fn an_error_in_a_card() {
    let source = "skill 祸 { modify hand_limit(self) += 1 }\ndeck { 险 ♠2 }\n\
        card 险 { trick  target other /*mend*/\n effect { gain(user, target.equipped[1]) } }";
    plant(source, "where not equipped.empty", TroubleKind::RuntimeError, "run::no_such_item", &["险"]);
}

#[test]
fn an_error_in_a_mode() {
    let source = "skill 祸 { modify hand_limit(self) += 1 }\nmode 混战 { players 3  packs standard\n\
        deal { deal_hands(4) }\nplay { play_rounds() }\n\
        after death(anyone) /*mend*/ { draw(players[2], 1) }\nafter death(anyone) if players.count == 1 { end_in_draw() } }";
    plant(source, "if players.count > 1", TroubleKind::RuntimeError, "run::no_such_item", &["混战"]);
}

#[test]
fn questions_that_never_end() {
    let source = "skill 祸 { at end_phase(self) { loop { choose 甲 { } or 乙 { /*mend*/ } } } }";
    plant(source, "break", TroubleKind::EndlessChain, "test::never_ends", &["祸"]);
}

#[test]
fn a_skill_that_can_never_fire() {
    let source = "skill 祸 { may after damaged(self) if self.hp > self.max_hp /*mend*/ { draw(self, 1) } }";
    plant(source, "- 2", TroubleKind::NeverFires, "test::never_fires", &["祸"]);
}

/// No pack is known to break one, so the table is set up wrong by hand.
#[test]
fn a_broken_invariant() {
    let project = lone_file("table.sgs", "test \"t\" { seat 甲 { hp 4  max_hp 4 }; seat 乙; try { 甲 ends play } }");
    let (program, mut test) = (clean(&project), clean(&project).scenarios[0].clone());
    assert!(scenario::trouble_in(program, &test).is_none());
    test.seats[0].hp = Some(5);
    let trouble = scenario::trouble_in(program, &test).unwrap();
    assert_eq!((trouble.kind, trouble.diagnostic.code), (TroubleKind::BrokenInvariant, "run::invariant"));
}

/// Anyone can doubt 蛊惑, whoever's step comes first, and a game is over once all the doubters are dead.
#[test]
fn a_loop_that_the_others_can_stop_is_no_finding() {
    let source = "test \"doubted late\" { seat 甲: 于吉 { hand blank }; seat 乙\n\
            cannot repeat { 乙 accepts; 甲 uses 无中生有 via 蛊惑; 甲 uses 无懈可击 via 蛊惑 } }\n\
        test \"doubted to death\" { seat 甲: 于吉 { hand 无中生有[♥J] }; seat 乙 { hp 1 }\n\
            cannot repeat { 甲 uses 无中生有 via 蛊惑 } }\n\
        test \"nobody may doubt\" { seat 甲: 于吉 { hand blank }; seat 乙: 周泰 { hp 0  pile 创 杀 }\n\
            cannot repeat { 甲 uses 无中生有 via 蛊惑 } }";
    let project = lone_file("doubts.sgs", source);
    let program = clean(&project);
    let codes = program.scenarios.iter().map(|test| scenario::run(program, test, false).failure.map(|it| it.code));
    assert_eq!(codes.collect::<Vec<_>>(), [None, None, Some("test::unbounded_gain")]);
}

#[test]
fn what_is_only_strong_is_no_finding() {
    let source = "general 试 { kingdom 魏  hp 4  male  skills 常, 强, 闲, 耗 }\n\
        skill 常 { action 5 times per phase { draw(self, 3) } }\n\
        skill 强 { action { cost discard(self, 1 hand); pick victim: other; damage(self, victim, 1) } }\n\
        skill 闲 { action { pick shown: hand; show(shown) } }\n\
        skill 耗 { mark 财\n at game_start { self.财 += 50 }\n action { cost self.财 -= 1; draw(self, 1) } }";
    let project = pack(source);
    let found = findings(clean(&project), 48);
    assert_eq!(found.iter().map(|found| &found.trouble.diagnostic.message.en).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_standard_pack_has_no_findings() {
    let program = clean(&SHIPPED);
    let plan = Plan { tested: program.packs_named([&"standard".into()]), others: Vec::new(), games: 1, seed: 0 };
    let report = hunt(program, &plan, &Alone, &|_, _| {});
    assert_eq!((report.findings.len(), report.games >= 25 * 24 / 2), (0, true));
}
