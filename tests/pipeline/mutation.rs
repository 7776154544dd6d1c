//! Changing one thing at a time, to see what the tests notice.

use sgs_compiler::revision::with_baseline;
use sgs_diagnostic::Lang;
use sgs_dsl::ast::Definition;
use sgs_explore::Alone;
use sgs_explore::mutation::{Judge, Mutation, mutate};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario;

use crate::{clean, lone_file};

/// Judged by the assertions of its tests, with no snapshots.
fn mutation_of(source: &str) -> Mutation {
    let project = lone_file("a.sgs", source);
    let program = clean(&project);
    program.scenarios.iter().for_each(|test| assert_eq!(scenario::run(program, test, false).failure, None));
    let mutation = with_baseline(&project.sources, |baseline| {
        let judges = baseline.program.scenarios.iter().map(|scenario| Judge { scenario, snapshot: None });
        mutate(baseline, &|_| true, &Vec::from_iter(judges), &Alone, &|_, _| {})
    });
    mutation.unwrap()
}

fn edits(mutation: &Mutation) -> Vec<&str> {
    mutation.survivors.iter().map(|survivor| survivor.change.edit.en.as_str()).collect()
}

fn assert_has(edits: &[&str], wanted: &[&str]) {
    wanted.iter().for_each(|edit| assert!(edits.contains(edit), "{edit} is not among {edits:#?}"));
}

#[test]
fn with_no_test_every_kind_of_slip_survives_in_either_spelling() {
    let english = mutation_of(
        "skill 试 { may after damaged(self, 杀) if self.hp < 3 once per turn {
            cost discard(self, 1 hand where ♥)
            pick friend: other
            draw(friend, 2)
            recover(self, 1)
            this turn { modify hand_limit(friend) += 1 }
        } }",
    );
    assert_eq!(english.mutants, english.survivors.len());
    let wanted = [
        "it cannot be declined",
        "`after damaged` becomes `when damaged`",
        "`self` becomes `anyone`",
        "`杀` becomes `闪`",
        "in `self.hp < 3`, `<` becomes `>`",
        "`self.hp < 3` is left out",
        "`per turn` becomes `per round`",
        "`hand` becomes `cards`",
        "`♥` becomes `♦`",
        "`other` becomes `player`",
        "`friend` becomes `self`",
        "`2` becomes `3`",
        "`recover(self, 1)` comes before `draw(friend, 2)`",
        "`recover(self, 1)` is left out",
        "`this turn` becomes `this phase`",
    ];
    assert_has(&edits(&english), &wanted);
    let chinese =
        mutation_of("技能 试 { 受到杀造成的伤害后(自己) 可以 { 代价 弃置(自己, 一张红桃手牌); 摸牌(自己, 2) } }");
    assert_has(&edits(&chinese), &[wanted[1], wanted[2], wanted[3], wanted[7], wanted[8], "`1` becomes `2`"]);
}

#[test]
fn a_change_that_could_make_no_difference_is_not_made() {
    let mutation = mutation_of(
        "skill 试 { after damaged(self) {
            pick victim: other where self.reaches(it)
            discard(target, 1 hand where 杀)
            loop { draw(victim, 1); may { continue } else { break } }
        } }",
    );
    let edits = edits(&mutation);
    assert_has(&edits, &["`break` is left out", "`target` becomes `victim`"]);
    for same in
        ["`other` becomes `player`", "`hand` becomes `cards`", "`target` becomes `self`", "`continue` is left out"]
    {
        assert!(!edits.contains(&same), "{same}");
    }
}

#[test]
fn a_test_in_which_the_skill_never_fires_can_notice_and_a_survivor_is_told_in_card_terms() {
    let skill = "skill 试 { may after damaged(self) { 抽(self) } }\nproc 抽(who: player) { draw(who, 2) }\n";
    let fires =
        "test \"a\" { seat 甲 { skills 试 }; do { damage(none, 甲, 1) }; 甲 invokes 试; expect 甲.hand.count >= 2 }\n";
    let silent = "test \"b\" { seat 甲 { skills 试 }; seat 乙; do { damage(none, 乙, 1) }; 甲 cannot invoke 试 }\n";
    let (weak, stronger) = (mutation_of(&[skill, fires].concat()), mutation_of(&[skill, fires, silent].concat()));
    assert_eq!(edits(&stronger), ["`after damaged` becomes `when damaged`", "`2` becomes `3`"]);
    assert_eq!((weak.mutants, weak.survivors.len()), (stronger.mutants, 3));
    let in_the_function = weak.survivors[2].on_the_card.as_ref().unwrap();
    assert_eq!(in_the_function.zh, "“你可以摸两张牌”变成“你可以摸三张牌”");
    let widened = weak.survivors.iter().find(|survivor| survivor.change.edit.en.ends_with("`anyone`")).unwrap();
    let told = widened.on_the_card.as_ref().unwrap();
    assert!(told.get(Lang::Zh).starts_with("“当你受到伤害后”变成“当一名角色"), "{told:?}");
    assert!(told.get(Lang::En).starts_with("“After you take damage” becomes “After any character"), "{told:?}");
}

#[test]
fn a_mutant_that_never_ends_is_noticed() {
    let mutation = mutation_of(
        "skill 试 { action { var left = 1; loop { left -= 1; if left == 0 { break } } } }
        test \"a\" { seat 甲 { skills 试 }; 甲 invokes 试; expect 甲.hp == 4 }",
    );
    assert!(mutation.mutants > 5 && !edits(&mutation).contains(&"`break` is left out"), "{mutation:#?}");
}

/// Or else every mutant of that definition would count as noticed.
#[test]
fn a_definition_that_is_compiled_again_unchanged_plays_as_it_did() {
    let checked = with_baseline(&sgs_project::packs::shipped(true), |baseline| {
        let (program, mut checked) = (&baseline.program, 0);
        let trace = |program, test: &Scenario| {
            let report = scenario::run(program, test, false);
            (report.trace, report.failure)
        };
        for (_, definition) in &baseline.definitions {
            let name = match definition {
                Definition::Skill(skill) => &skill.name,
                Definition::Card(card) => &card.name,
                Definition::Mode(mode) => &mode.name,
                Definition::Function(function) => &function.name,
                _ => continue,
            };
            let revision = baseline.revise(definition).unwrap_or_else(|| panic!("{}", name.value));
            let after_it = |test: &&Scenario| test.span.file == name.span.file && test.span > name.span;
            for test in program.scenarios.iter().filter(after_it).take(3) {
                let report = scenario::run(&revision.program, test, false);
                assert_eq!((report.trace, report.failure), trace(program, test), "{}", name.value);
                checked += 1;
            }
        }
        checked
    });
    assert!(checked.unwrap() > 500);
}
