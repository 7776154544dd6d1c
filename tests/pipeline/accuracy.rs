//! A quick seeded sample of each accuracy benchmark, held to its floors.

#[path = "../accuracy/changes.rs"]
mod changes;
#[path = "../accuracy/drift.rs"]
mod drift;
#[path = "../accuracy/figures.rs"]
mod figures;
#[path = "../accuracy/rewordings.rs"]
mod rewordings;
#[path = "../accuracy/wording.rs"]
mod wording;

use crate::SHIPPED;

#[test]
fn the_linter_finds_planted_slips() {
    let program = SHIPPED.program().unwrap();
    figures::report(&wording::measure(program, &wording::texts_of(program), 2, 0).0, true);
}

#[test]
fn the_check_notices_a_changed_fact() {
    let plan = drift::Plan { sample: Some(1), seed: 1, explains: false };
    figures::report(&drift::measure(&SHIPPED.sources, &SHIPPED.compilation, plan).0, true);
}

#[test]
fn the_check_seldom_faults_a_right_text() {
    figures::report(&rewordings::measure(&SHIPPED, Some(rewordings::HELD_OUT), false).unwrap(), true);
}

#[test]
#[should_panic(expected = "is outside")]
fn a_figure_below_its_floor_fails() {
    figures::report(&[figures::Figure::new("found", (89, 100), 90..=100)], true);
}
