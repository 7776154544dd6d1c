//! Holes: `todo "phrase"` stands for a part of the card text that has no code yet.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast;
use sgs_runtime::program::{SkillOrigin, Written};

use super::Checker;
use crate::tree::Statement;

impl Checker<'_, '_> {
    pub(super) fn hole(&mut self, phrase: &ast::Word, span: Span) -> Statement {
        self.holes.push(span);
        let skills = &mut self.compiler.image.skills;
        let Some(skill) = self.from.skill.filter(|&skill| skills[skill].origin != SkillOrigin::Mode) else {
            let message = text!("a `todo` belongs in a skill or a card", "`todo` 只能写在技能或牌里");
            let help = text!(
                "Write this code, or put the `todo` in the clause that needs it.",
                "请写出这段代码，或把 `todo` 写在用到它的子句里。"
            );
            self.error("todo::misplaced", span, message, help);
            return Statement::Hole(span);
        };
        let (holes, phrase) = (&mut skills[skill].holes, &phrase.value);
        if !holes.iter().any(|hole| hole.span == span) {
            holes.push(Written { value: phrase.clone(), span });
        }
        let message = text!("“{phrase}” is still to be written", "“{phrase}”还没有写成代码");
        let help = text!(
            "Put its code in place of the `todo`. Until then, the clause that holds it never runs.",
            "请把 `todo` 换成它的代码。在此之前，它所在的子句不会生效。"
        );
        self.compiler.warning("todo::unwritten", span, message, help);
        Statement::Hole(span)
    }
}

/// A clause that is a hole is checked as an action that starts with one.
pub(super) fn as_action(phrase: &ast::Word, body: Option<&ast::Block>, span: Span) -> ast::Block {
    let hole = ast::Statement { value: ast::StatementKind::Hole(phrase.clone()), span };
    let written = body.iter().flat_map(|body| body.statements.iter().cloned());
    ast::Block { statements: [hole].into_iter().chain(written).collect(), span: body.map_or(span, |body| body.span) }
}
