//! Which generals were edited between two versions of a pack.

use std::collections::BTreeMap;

use sgs_diagnostic::{FileId, Span};
use sgs_dsl::Tests;
use sgs_dsl::ast::Definition;
use sgs_runtime::ids::{GeneralId, Table};
use sgs_runtime::{Program, Setup};

/// Those of `new` that `old` has too, with other facts or with another definition of a skill.
pub fn changed_generals(new: (&Program, &Setup), old: (&Program, &Setup)) -> Vec<GeneralId> {
    let [new_sources, old_sources] = [new, old].map(|(program, setup)| sources(program, setup));
    let is_changed = |&id: &GeneralId| {
        let namesakes = || old.0.generals.entries().filter(|(_, general)| general.key == new.0.generals[id].key);
        namesakes().next().is_some() && namesakes().all(|(other, _)| old_sources[other] != new_sources[id])
    };
    new.0.generals.ids().filter(is_changed).collect()
}

/// The facts of each general, and the source of its skills and of those in play that replace them, without the layout.
fn sources(program: &Program, setup: &Setup) -> Table<GeneralId, String> {
    let mut by_name: BTreeMap<Span, &str> = BTreeMap::new();
    for (file, id) in program.files.iter().zip(0..).skip(1) {
        for definition in sgs_dsl::parse(FileId(id), &file.text, Tests::Skip).definitions {
            if let Definition::Skill(skill) = definition {
                by_name.insert(skill.name.span, file.slice(skill.span));
            }
        }
    }
    let in_play = program.with_dependencies(&setup.packs);
    let source = |id: GeneralId| {
        let general = &program.generals[id];
        let replacements = program.skills.iter().filter(|skill| {
            in_play.contains(&skill.pack) && skill.replaces.is_some_and(|replaced| general.skills.contains(&replaced))
        });
        let skills = general.skills.iter().map(|&skill| &program.skills[skill]).chain(replacements);
        let code = skills.filter_map(|skill| by_name.get(&skill.span)).flat_map(|source| source.split_whitespace());
        let symbols =
            general.tags.iter().copied().chain(general.kingdoms()).map(|symbol| program.symbols[symbol].name.as_str());
        let (hp, armour) = (general.printed_hp(), general.armour);
        format!("{hp} {armour} {:?} {}", general.gender, symbols.chain(code).collect::<String>())
    };
    program.generals.ids().map(source).collect()
}
