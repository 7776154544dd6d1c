//! How often the chosen general's skills were offered and used.

use std::collections::BTreeMap;

use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::tally::Tally;
use sgs_runtime::{Answer, Coverage, Game};

use super::deal::Deal;
use crate::playing::Played;
use crate::sums::{ByName, SkillSums, Sum, entry};

/// The number of questions at which each skill was among the answers.
#[derive(Debug, Default)]
pub(super) struct Offers(BTreeMap<SkillId, u64>);

impl Offers {
    pub fn count(&mut self, game: &Game, deal: Deal) {
        let Some(question) = game.question() else { return };
        let skill_of = |answer: &Answer| match *answer {
            Answer::Skill { clause, owner } | Answer::Convert { clause, owner, .. } if owner == Some(deal.seat) => {
                let (program, skill) = (game.program(), game.program().clauses[clause].skill);
                // A later general in the same seat has skills of its own.
                let sitter = game.sitter(deal.seat);
                let is_theirs = sitter.general == Some(deal.general) && sitter.deputy.is_none()
                    || program.generals[deal.general].skills.contains(&skill);
                is_theirs.then_some(skill)
            }
            _ => None,
        };
        let mut skills: Vec<SkillId> = question.answers.iter().filter_map(skill_of).collect();
        skills.sort();
        skills.dedup();
        skills.into_iter().for_each(|skill| *self.0.entry(skill).or_default() += 1);
    }
}

pub(super) fn count(
    played: &Played,
    deal: Deal,
    tally: &Tally,
    offers: &Offers,
    coverage: Option<&Coverage>,
    sums: &mut ByName<SkillSums>,
) {
    let program = played.game.program();
    let mut skills = BTreeMap::<SkillId, SkillSums>::new();
    for (&skill, &offered) in &offers.0 {
        skills.entry(skill).or_default().offered = offered;
    }
    let is_a_partners =
        |skill| played.sitter(deal.seat).deputy.is_some() && !program.generals[deal.general].skills.contains(&skill);
    for (&clause, &times) in tally.invoked.iter().filter(|(clause, _)| !is_a_partners(program.clauses[**clause].skill))
    {
        let clause = &program.clauses[clause];
        let skill = skills.entry(clause.skill).or_default();
        *if clause.is_at_will() { &mut skill.taken } else { &mut skill.compulsory } += times;
        // The only answer to a question is given without asking.
        (skill.offered, skill.games) = (skill.offered.max(skill.taken), 1);
    }
    for &id in &program.generals[deal.general].skills {
        skills.entry(id).or_default();
    }
    let applied = coverage.iter().flat_map(|coverage| coverage.applied_for.entries());
    for (clause, _) in applied.filter(|(_, seats)| seats.has(deal.seat)) {
        skills.entry(program.clauses[clause].skill).and_modify(|skill| skill.games = 1);
    }
    for (id, counted) in skills.iter().filter(|(id, _)| program.skills[**id].origin == SkillOrigin::General) {
        entry(sums, &program.skills[*id].name).add(counted);
    }
}
