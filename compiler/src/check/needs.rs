//! The warning for a `when needing` that looks as if it were meant for the play phase too.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, ClauseKind, ExprKind};
use sgs_runtime::ids::NameId;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::Base;

use super::Checker;
use crate::namespace::Meaning;

/// A trigger that tests one of these has been limited to some occasions on purpose.
const OCCASIONS: [&str; 4] = ["against", "in_turn", "in_phase", "current_player"];
/// So has one that denies one of these.
const PURPOSES: [&str; 2] = ["to_use", "at_will"];

impl Checker<'_, '_> {
    pub(super) fn warn_of_play_phase(&mut self, timing: &ast::Timing, riders: &ast::Riders) {
        let Some((subject, patterns)) = timing.head.patterns.split_first() else { return };
        let mut words = Vec::new();
        for source in patterns.iter().map(|pattern| &pattern.choice.value).chain(&riders.conditions) {
            gather(source, true, &mut words);
        }
        let limits = |name: &str, holds: bool| OCCASIONS.contains(&name) || !holds && PURPOSES.contains(&name);
        let is_labelled = |pattern: &ast::Argument| {
            let holds = pattern.choice.value.as_word() != Some("false");
            pattern.label.as_ref().is_some_and(|label| limits(&label.value, holds))
        };
        let is_limited =
            patterns.iter().any(is_labelled) || words.iter().any(|(path, holds)| limits(&path.name, *holds));
        let entries = words.iter().flat_map(|(path, _)| self.compiler.entries(path, self.from));
        let cards_have_targets = entries.filter_map(|entry| match entry.meaning {
            Meaning::Constant(Base::Name, name) => {
                Some(self.compiler.image.names[NameId::from_word(name)].targets.is_some())
            }
            _ => None,
        });
        let skill = self.from.skill.and_then(|skill| self.compiler.skill_sources.get(&skill));
        if subject.choice.value.as_word() != Some("self")
            || is_limited
            || cards_have_targets.max() == Some(false)
            || skill.is_some_and(|skill| skill.body.clauses.iter().any(serves_play_phase))
        {
            return;
        }
        self.compiler.warning(
            "timing::not_in_play_phase",
            timing.span,
            text!(
                "`when needing` does not come when cards are used at will in the play phase",
                "出牌阶段主动使用牌时，没有 `when needing` 这个时机"
            ),
            text!(
                "Write `when needing_to_use`, which does. To leave the play phase out, add `if not at_will`.",
                "请改用 `when needing_to_use`，它包括出牌阶段。若本就不含出牌阶段，请加上 `if not at_will`。"
            ),
        );
    }
}

fn serves_play_phase(clause: &ast::Clause) -> bool {
    match &clause.kind {
        ClauseKind::Trigger { timings, .. } => timings.iter().any(|timing| timing.head.name.name == "needing_to_use"),
        kind => matches!(kind, ClauseKind::Action { .. } | ClauseKind::Conversion { .. } | ClauseKind::Hole { .. }),
    }
}

/// The names in a condition, each with whether it stands under an even number of `not`s.
pub(crate) fn gather<'s>(source: &'s ast::Expr, holds: bool, words: &mut Vec<(&'s ast::Path, bool)>) {
    match &*source.kind {
        ExprKind::Name(path) => words.push((path, holds)),
        ExprKind::Call { receiver, name, .. } => {
            words.push((name, holds));
            receiver.iter().for_each(|inner| gather(inner, holds, words));
        }
        ExprKind::Not(inner) => gather(inner, !holds, words),
        ExprKind::Exists(inner) => gather(inner, holds, words),
        ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|side| gather(side, holds, words)),
        ExprKind::List(items) => items.iter().for_each(|item| gather(item, holds, words)),
        _ => {}
    }
}
