//! Why a skill did or did not fire.

use std::fmt::Write;

use sgs_compiler::Options;
use sgs_diagnostic::Span;
use sgs_project::Project;
use sgs_runtime::scenario;
use sgs_runtime::why::{self, Verdict};

use crate::{SHIPPED, clean, root};

/// Most of these tests fail, as those that an author asks about do.
#[test]
fn each_obstacle_is_named_with_its_source_and_its_values() {
    let project = Project::open(sgs::disk::DISK, Some(&root().join("tests/why")), Options::default()).unwrap();
    let (program, mut shown) = (clean(&project), String::new());
    let source = |span: Span| program.files[span.file.0 as usize].slice(span).lines().next().unwrap();
    for test in &program.scenarios {
        let name = test.name.split(' ').next().unwrap();
        let named = program.skills.entries().filter(|(_, skill)| skill.name == name);
        let skill = named.filter(|(_, skill)| !program.packs[skill.pack].standalone).last().unwrap().0;
        writeln!(shown, "{}", test.name).unwrap();
        for why::Finding { position, moment, reason, .. } in why::explain(program, test, skill).findings {
            writeln!(shown, "  {:?} at {position:?}: {}", reason.verdict, source(reason.span)).unwrap();
            writeln!(shown, "    {}: {}\n    {}：{}", moment.en, reason.message.en, moment.zh, reason.message.zh)
                .unwrap();
            reason.causes.iter().for_each(|&cause| writeln!(shown, "    because of {}", source(cause)).unwrap());
        }
    }
    insta::assert_snapshot!(shown);
}

/// For every skill of the first seat of every shipped test.
#[test]
fn asking_changes_nothing_and_agrees_with_what_fired() {
    let program = clean(&SHIPPED);
    for test in &program.scenarios {
        let Some(general) = test.seats[0].general else { continue };
        let plain = scenario::run(program, test, true);
        for &skill in &program.generals[general].skills {
            let asked = why::explain(program, test, skill);
            let context = format!("{} in {}\n{:#?}", program.skills[skill].name, test.name, asked.findings);
            assert_eq!(asked.report.failure, plain.failure, "{context}");
            // A finding brings out the heading of a phase in which nothing else happens.
            let mut lines = asked.report.trace.lines();
            assert!(plain.trace.lines().all(|line| lines.any(|other| other == line)), "{context}");
            if asked.findings.len() >= why::MAX_FINDINGS {
                continue;
            }
            for &clause in &program.skills[skill].clauses {
                let found: Vec<_> = asked.findings.iter().filter(|finding| finding.clause == clause).collect();
                let fired = found.iter().filter(|finding| finding.reason.verdict == Verdict::Fired).count() as u64;
                assert!(!found.is_empty(), "{context}");
                assert!(found.iter().all(|finding| !finding.reason.message.en.contains("its opening")), "{context}");
                if program.clauses[clause].is_at_will() {
                    assert_eq!(fired, plain.coverage.as_ref().unwrap().clauses[clause], "{context}");
                }
            }
        }
    }
}
