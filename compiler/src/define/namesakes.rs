//! Which skill or general a test means, when a standalone pack has one of the same name as another's.

use sgs_dsl::ast;
use sgs_runtime::Place;
use sgs_runtime::ids::{GeneralId, Id, Seat, SkillId};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::Base;

use super::Compiler;
use crate::namespace::{Entry, Meaning, Viewpoint};

impl Compiler<'_> {
    /// One of two, or any in a mode of two generals, is of a pack that has such a mode, unless the test's pack has one.
    pub(super) fn seated_general(
        &mut self,
        scenario: &Scenario,
        path: &ast::Path,
        is_of_two: bool,
    ) -> Option<GeneralId> {
        let from = Viewpoint { pack: scenario.pack, skill: None };
        let is_paired = path.pack.is_none() && (is_of_two || self.image.modes[scenario.mode].paired);
        let is_home =
            |pack| pack == scenario.pack || self.image.modes.iter().any(|mode| mode.paired && mode.pack == pack);
        let found = self.names.visible(&path.name, from).into_iter().find_map(|entry| match entry.meaning {
            Meaning::Constant(Base::General, word) if is_paired && is_home(entry.pack) => Some((word, entry)),
            _ => None,
        });
        let Some((word, entry)) = found else { return self.constant(path, scenario.pack, Base::General) };
        self.check_unambiguous(path, &[entry], from);
        self.note_entry(&path.name, path.span, &entry);
        Some(GeneralId::from_word(word))
    }

    /// The standalone pack's, if the table shows that it is the one meant. `owner` is whose skill the step says it is.
    pub(super) fn seated_namesake(
        &mut self,
        scenario: &Scenario,
        path: &ast::Path,
        owner: Option<Seat>,
    ) -> Option<SkillId> {
        let from = Viewpoint { pack: scenario.pack, skill: None };
        let skill_of = |entry: Entry| match entry.meaning {
            Meaning::Constant(Base::Skill, word) if path.pack.is_none() => Some((SkillId::from_word(word), entry)),
            _ => None,
        };
        let namesakes: Vec<_> = self.names.visible(&path.name, from).into_iter().filter_map(skill_of).collect();
        let held_by = |seat: Seat| {
            let setup = &scenario.seats[seat.index()];
            let chosen = scenario.chosen.iter().filter(|chosen| chosen.place == Place::Seat(seat));
            let generals = setup.general.into_iter().chain(setup.deputy).chain(chosen.map(|chosen| chosen.general));
            let printed = generals.flat_map(|general| &self.image.generals[general].skills);
            printed.chain(&setup.skills).copied().collect::<Vec<_>>()
        };
        let own = owner.map(held_by).unwrap_or_default();
        let at_table: Vec<SkillId> = (0..scenario.seats.len()).map(Seat::from_index).flat_map(held_by).collect();
        // A skill that is gained in play comes from the pack of the skill that gives it.
        let is_kin = |entry: &Entry| {
            entry.pack == scenario.pack
                || self.names.is_last_resort(entry, from)
                    && own.iter().any(|&skill| self.image.skills[skill].pack == entry.pack)
        };
        let &(skill, entry) = (namesakes.iter().find(|(skill, _)| own.contains(skill)))
            .or_else(|| namesakes.iter().find(|(_, entry)| is_kin(entry)))
            .or_else(|| namesakes.iter().find(|(skill, _)| at_table.contains(skill)))
            .filter(|(_, entry)| self.names.is_last_resort(entry, from))?;
        self.note_entry(&path.name, path.span, &entry);
        Some(skill)
    }
}
