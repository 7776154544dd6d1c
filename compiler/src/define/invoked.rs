//! The skills that code invokes. Their triggers are checked once more, as they run away from their timings.

use sgs_diagnostic::text;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::ClauseKind;

use super::Compiler;
use crate::check::Checker;

impl Compiler<'_> {
    pub(super) fn prepare_invoked_skills(&mut self) {
        let calls = std::mem::take(&mut self.invoked);
        let wanted: Vec<SkillId> = Vec::from_iter(self.skill_sources.keys().copied().filter(|&id| {
            let id = self.image.skills[id].replaces.unwrap_or(id);
            calls.iter().any(|(skill, _)| skill.is_none_or(|skill| skill == id))
        }));
        for id in wanted {
            let (source, skill) = (self.skill_sources[&id], &self.image.skills[id]);
            let is_action = |&clause: &_| self.image.clauses[clause].kind == ClauseKind::Action;
            let (pack, mut clauses) = (skill.pack, Vec::from_iter(skill.clauses.iter().copied().filter(is_action)));
            let mut checker = Checker::new(self, pack, Some(id));
            clauses.extend(source.body.clauses.iter().filter_map(|clause| checker.detached(clause)));
            self.image.skills[id].invocable = clauses;
        }
        for (id, span) in calls.into_iter().filter_map(|(skill, span)| Some((skill?, span))) {
            let skill = &self.image.skills[id];
            if skill.invocable.is_empty() && skill.replaces.is_none() && self.examines(skill.span) {
                let name = &skill.name;
                let message = text!(
                    "{name} has no action, and no trigger that can run without its event",
                    "“{name}”没有行动，也没有离开其事件仍能执行的触发"
                );
                let help = text!(
                    "To have it at its usual time, write `borrow {name} {{ … }}` or `this turn {{ has {name} }}`.",
                    "若要在它原本的时机发动，请写 `borrow {name} {{ … }}` 或 `this turn {{ has {name} }}`。"
                );
                self.error("clause::not_invocable", span, message, help);
            }
        }
    }
}
