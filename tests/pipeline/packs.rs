//! What holds of the shipped packs and the cookbook as a whole.

use sgs_compiler::{Options, compile};
use sgs_diagnostic::FileId;
use sgs_dsl::Tests;
use sgs_dsl::ast::Definition;
use sgs_project::Project;
use sgs_project::packs::manifest_of;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::{Coverage, Program, Setup, scenario};
use unicode_width::UnicodeWidthStr;

use crate::games::{play, setup};
use crate::{SHIPPED, clean, root};

fn idle_skills<'p>(program: &'p Program, coverage: &Coverage) -> Vec<&'p str> {
    let skills = program
        .skills
        .entries()
        .filter(|(_, skill)| skill.origin == SkillOrigin::General && program.packs[skill.pack].selected);
    skills.filter(|(id, _)| coverage.times(program, *id) == 0).map(|(_, skill)| skill.name.as_str()).collect()
}

#[test]
fn the_roster_and_the_decks_are_whole() {
    let program = clean(&SHIPPED);
    let sizes = program.packs.entries().skip(1).map(|(id, pack)| {
        (pack.name.as_str(), program.generals.iter().filter(|general| general.pack == id).count(), pack.deck.len())
    });
    let mut sizes: Vec<_> = sizes.filter(|&(_, generals, cards)| generals + cards > 0).collect();
    sizes.sort();
    let expected = [
        ("breakthrough", 25, 1),
        ("ex", 0, 4),
        ("fame2011", 11, 0),
        ("fire", 10, 0),
        ("forest", 10, 0),
        ("hegemony", 60, 108),
        ("maneuver", 0, 52),
        ("mountain", 10, 0),
        ("sp", 14, 1),
        ("standard", 25, 104),
        ("wind", 10, 0),
    ];
    assert_eq!(sizes, expected);
    let mut texts = program.skills.iter().filter(|skill| program.packs[skill.pack].selected);
    assert!(texts.all(|skill| skill.text.is_some() || skill.origin == SkillOrigin::Mode));
}

#[test]
fn every_ruling_is_a_scenario() {
    let program = clean(&SHIPPED);
    let is_missing = |ruling: &String| !program.scenarios.iter().any(|test| test.name.starts_with(ruling));
    let rulings =
        (1..=85).map(|number| format!("R{number:02} ")).chain((1..=12).map(|number| format!("K{number:02} ")));
    assert_eq!(rulings.filter(is_missing).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_scenarios_reach_every_skill_and_nearly_every_branch() {
    let options = Options { coverage: true, ..Options::default() };
    for project in [
        Project::shipped(options),
        Project::open(sgs::disk::DISK, Some(&root().join("examples/cookbook")), options).unwrap(),
    ] {
        let program = clean(&project);
        let mut coverage = Coverage::new(program);
        program.scenarios.iter().for_each(|test| coverage.add(&scenario::run(program, test, true).coverage.unwrap()));
        assert_eq!(idle_skills(program, &coverage), [""; 0]);
        assert!(coverage.branches.iter().filter(|&&hits| hits > 0).count() * 100 >= coverage.branches.len() * 95);
    }
}

#[test]
fn each_pack_works_with_only_its_dependencies() {
    let whole = clean(&SHIPPED);
    for (id, pack) in whole.packs.entries().skip(1) {
        let needed: Vec<&str> =
            whole.with_dependencies(&[id]).iter().map(|&id| whole.packs[id].name.as_str()).collect();
        let mut sources = SHIPPED.sources.clone();
        sources.retain(|source| needed.contains(&manifest_of(source).unwrap().name.as_str()));
        sources.iter_mut().for_each(|source| source.selected = manifest_of(source).unwrap().name == pack.name);
        let program = compile(&sources, Options::default()).program.unwrap();
        assert!(
            program.scenarios.iter().all(|test| scenario::run(&program, test, false).failure.is_none()),
            "{}",
            pack.name
        );
        play(&program, setup(&program, "identity", 5, &["all"]), 100, None);
    }
}

/// That many of identity with every pack, and a few of 国战 with these.
fn coverage_of_games(program: &Program, games: u64, paired: &[&str]) -> Coverage {
    let covered = |mode, packs: &[&str], games| {
        play(program, Setup { coverage: true, ..setup(program, mode, 8, packs) }, games, Some(200)).coverage.unwrap()
    };
    let mut coverage = covered("identity", &["all"], games);
    coverage.add(&covered("hegemony", paired, 200));
    coverage
}

#[test]
fn games_with_every_pack_set_off_every_skill_that_can_be_dealt() {
    let program = clean(&SHIPPED);
    let coverage = coverage_of_games(program, 20_000, &["hegemony"]);
    // These three are on the second form of 神吕布, which only `hulao` has.
    assert_eq!(idle_skills(program, &coverage), ["修罗", "神威", "神戟"]);
}

#[test]
fn the_cookbook_plays_ten_thousand_games_among_all_the_packs() {
    let project = Project::open(sgs::disk::DISK, Some(&root().join("examples/cookbook")), Options::default()).unwrap();
    let program = clean(&project);
    let coverage = coverage_of_games(program, 10_000, &["hegemony", "cookbook"]);
    assert_eq!(idle_skills(program, &coverage), [""; 0]);
}

#[test]
fn skills_read_like_their_text() {
    let mut lengths = Vec::new();
    for file in SHIPPED.sources.iter().flat_map(|pack| &pack.files) {
        let is_code = |line: &&str| !line.contains("text \"");
        assert_eq!(file.text.lines().filter(is_code).find(|line| line.width() > 120), None, "{}", file.path);
        for definition in sgs_dsl::parse(FileId(0), &file.text, Tests::Skip).definitions {
            if let Definition::Skill(skill) = definition {
                // The first line and the last hold only its name and its braces.
                lengths.push(file.slice(skill.span).lines().filter(is_code).count() - 2);
            }
        }
    }
    lengths.sort();
    let (median, ninth_decile) = (lengths[lengths.len() / 2], lengths[lengths.len() * 9 / 10]);
    println!(
        "{} skills: median {median} lines, nine in ten at most {ninth_decile}, longest {:?}",
        lengths.len(),
        lengths.last()
    );
    assert!(median <= 6 && ninth_decile <= 15);
}
