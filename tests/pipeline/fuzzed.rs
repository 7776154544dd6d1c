//! The targets of `scripts/fuzz`, on one seed each and on every input that once broke a law.

#[path = "../../fuzz/src/targets/mod.rs"]
mod targets;

use targets::{TARGETS, Target};

#[test]
fn each_target_takes_its_first_seed() {
    for target in &TARGETS {
        target.run(&(target.seeds)()[0]);
    }
}

#[test]
fn a_text_with_a_full_width_quotation_mark_is_drafted_as_source() {
    Target::named("draft").unwrap().run("轮数＂。".as_bytes());
}
