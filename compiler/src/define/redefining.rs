//! Checking a definition again, in another version, once everything has been defined.
//!
//! It keeps its id, so whatever names it needs no change. What was made of the old version stays in the tables, unused.

use sgs_diagnostic::Span;
use sgs_dsl::ast::{self, Declaration, Definition};
use sgs_runtime::ids::{NameId, SkillId};
use sgs_runtime::vocabulary::Period;

use super::functions::Source;
use super::{Compiler, period_of};
use crate::namespace::Meaning;

impl<'a> Compiler<'a> {
    /// The old version is the one whose name is at the same place. `cards` has the source of every card.
    pub fn redefine(&mut self, definition: &'a Definition, cards: &[&ast::Card]) -> Option<()> {
        match definition {
            Definition::Skill(source) => {
                let id = self.skill_at(source.name.span)?;
                self.skill_sources.insert(id, source);
                self.redeclare(&source.body);
                self.redefine_skill(id);
            }
            Definition::Card(source) => {
                let id = self.card_at(source.name.span)?;
                self.redeclare(&source.body);
                self.define_card(id, source);
                // A variant has copies of whatever it does not restate.
                for card in cards {
                    let variant = self.card_at(card.name.span)?;
                    if self.image.names[variant].parent == Some(id) {
                        self.define_card(variant, card);
                    }
                }
            }
            Definition::Mode(source) => {
                let (id, _) = self.image.modes.entries().find(|(_, mode)| mode.span == source.name.span)?;
                self.redeclare(&source.body);
                self.define_mode(id, source);
            }
            Definition::Function(source) => self.redefine_function(source.name.span, Source::Function(source))?,
            Definition::Event(source) => self.redefine_function(source.name.span, Source::Event(source))?,
            Definition::Declaration(declaration) => self.redeclare_memory(declaration),
            Definition::General(_) | Definition::Deck(_) | Definition::Test(_) => return None,
        }
        self.prepare_invoked_skills();
        self.define_copies();
        Some(())
    }

    /// Drops what only the checking of tests needs.
    pub fn forget_tests(&mut self) {
        (self.test_names, self.labels) = Default::default();
    }

    fn skill_at(&self, name: Span) -> Option<SkillId> {
        self.image.skills.entries().find(|(_, skill)| skill.span == name).map(|(id, _)| id)
    }

    fn card_at(&self, name: Span) -> Option<NameId> {
        self.image.names.entries().find(|(_, card)| card.span == name).map(|(id, _)| id)
    }

    /// Those that borrow or invoke it have copies of its clauses.
    fn redefine_skill(&mut self, id: SkillId) {
        let Compiler { image, invoked, .. } = self;
        let skill = &image.skills[id];
        if !skill.invocable.is_empty() {
            invoked.push((Some(skill.replaces.unwrap_or(id)), skill.span));
        }
        let borrows = |other: &SkillId| {
            image.skills[*other].clauses.iter().any(|&clause| image.clauses[clause].borrowed == Some(id))
        };
        let borrowers: Vec<SkillId> = self.skill_sources.keys().copied().filter(borrows).collect();
        std::iter::once(id).chain(borrowers).for_each(|skill| self.define_skill(skill));
    }

    fn redefine_function(&mut self, name: Span, source: Source<'a>) -> Option<()> {
        let index = self.signatures.iter().position(|signature| signature.name.span == name)?;
        self.signatures[index].source = source;
        self.check_body(index);
        self.outdate_copies(index);
        Some(())
    }

    fn redeclare(&mut self, body: &ast::Body) {
        body.declarations.iter().for_each(|declaration| self.redeclare_memory(declaration));
    }

    fn redeclare_memory(&mut self, declaration: &Declaration) {
        let Declaration::Memory { name, period, .. } = declaration else { return };
        for entry in self.names.everywhere(&name.value).iter().filter(|entry| entry.span == name.span) {
            if let Meaning::Variable(id) = entry.meaning {
                self.image.variables[id].period = period.map_or(Period::Game, period_of);
            }
        }
    }
}
