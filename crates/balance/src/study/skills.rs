//! How often the chosen general's skills were offered and used, and what was chosen inside them.

use std::collections::BTreeMap;

use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::tally::Tally;
use sgs_runtime::{Answer, Coverage, Game, Prompt};

use super::deal::Deal;
use crate::playing::Played;
use crate::sums::{ByName, Label, SkillSums, Sum, entry};

#[derive(Debug, Default)]
pub(super) struct Offers {
    skills: BTreeMap<SkillId, SkillSums>,
    /// The last turn in whose play each skill was offered, and whether it was taken.
    in_play: BTreeMap<SkillId, (u32, bool)>,
}

impl Offers {
    /// Call before the answer is given.
    pub fn count(&mut self, game: &Game, given: Answer, deal: Deal) {
        let (Some(question), program) = (game.question(), game.program()) else { return };
        // A later general in the same seat has skills of its own.
        let is_theirs = |owner, skill| {
            let sitter = game.sitter(deal.seat);
            owner == deal.seat
                && (sitter.general == Some(deal.general) && sitter.deputy.is_none()
                    || program.generals[deal.general].skills.contains(&skill))
        };
        let skill_of = |answer: &Answer| match *answer {
            Answer::Skill { clause, owner } | Answer::Convert { clause, owner, .. } => {
                Some(program.clauses[clause].skill).filter(|&skill| owner.is_some_and(|owner| is_theirs(owner, skill)))
            }
            _ => None,
        };
        let mut skills: Vec<SkillId> = question.answers.iter().filter_map(skill_of).collect();
        skills.sort();
        skills.dedup();
        for skill in skills {
            let turn = (question.prompt == Prompt::Act).then(|| game.turns());
            // One that is put off for another skill of the same timing will be offered again.
            let is_put_off = question.prompt == Prompt::Trigger && given != Answer::Pass;
            self.count_offer(skill, turn, skill_of(&given) == Some(skill), is_put_off);
        }
        if let Some((_, skill)) = game.asking_skill().filter(|&(owner, skill)| is_theirs(owner, skill)) {
            for choice in game.choices() {
                let place = format!("{:04}:{:08}", choice.span.file.0, choice.span.start);
                let sums = self.skills.entry(skill).or_default().choices.entry(place).or_default();
                sums.offered += 1;
                sums.taken += u64::from(choice.is_taken_by(given));
                sums.label =
                    Label { option: choice.option.map(|option| u32::from(option) + 1), wording: choice.wording };
            }
        }
    }

    fn count_offer(&mut self, skill: SkillId, turn_of_play: Option<u32>, is_taken: bool, is_put_off: bool) {
        let sums = self.skills.entry(skill).or_default();
        sums.offered += 1;
        let earlier = self.in_play.get(&skill).filter(|&&(turn, _)| Some(turn) == turn_of_play);
        let was_taken = earlier.is_some_and(|&(_, taken)| taken);
        sums.chances += u64::from(earlier.is_none() && (is_taken || !is_put_off));
        sums.chances_taken += u64::from(is_taken && !was_taken);
        self.in_play.extend(turn_of_play.map(|turn| (skill, (turn, is_taken || was_taken))));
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
    let mut skills = offers.skills.clone();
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
