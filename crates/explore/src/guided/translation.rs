//! Carrying a scenario from one version of some packs to another, by names.

use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, Detail, Scenario, StepKind, Verb};
use sgs_runtime::vocabulary::Zone;

use super::kit::Kit;

pub struct Translation<'a> {
    kits: [&'a Kit; 2],
    packs: Table<PackId, Option<PackId>>,
    names: Table<NameId, Option<NameId>>,
    pub skills: Table<SkillId, Option<SkillId>>,
    generals: Table<GeneralId, Option<GeneralId>>,
    symbols: Table<SymbolId, Option<SymbolId>>,
    variables: Table<VariableId, Option<VariableId>>,
    modes: Table<ModeId, Option<ModeId>>,
    /// An option that has only been relabelled is still the same option.
    labels: Vec<(&'a str, &'a str)>,
}

/// The pack of the other program that is the same one. A pack that is compared may have changed its name.
pub fn counterpart(from: &Program, to: &Program, pack: PackId) -> Option<PackId> {
    let (own, mut selected) = (&from.packs[pack], to.packs.entries().filter(|(_, other)| other.selected));
    let namesake = to.packs.entries().find(|(_, other)| other.name == own.name && other.selected == own.selected);
    let renamed = selected.next().filter(|_| own.selected && selected.next().is_none());
    let replaced = to.packs.entries().find(|(_, other)| other.name == own.name);
    namesake.or(renamed).or(replaced).map(|(id, _)| id)
}

fn matched<I: Id, T, K: PartialEq>(
    [from, to]: [&Table<I, T>; 2],
    packs: &Table<PackId, Option<PackId>>,
    key: impl Fn(&T) -> (PackId, &str, K),
) -> Table<I, Option<I>> {
    let find = |item| {
        let (pack, name, kind) = key(item);
        let is_same =
            |other| matches!(key(other), (home, own, its) if own == name && Some(home) == packs[pack] && its == kind);
        to.entries().find(|(_, other)| is_same(other)).map(|(id, _)| id)
    };
    from.iter().map(find).collect()
}

impl<'a> Translation<'a> {
    pub fn new([from, to]: [&'a Program; 2], kits: [&'a Kit; 2]) -> Self {
        let packs = from.packs.ids().map(|pack| counterpart(from, to, pack)).collect();
        let skills =
            matched([&from.skills, &to.skills], &packs, |it| (it.pack, &it.name, std::mem::discriminant(&it.origin)));
        let mark = |name: &String| {
            to.variables.entries().filter(|(_, it)| it.mark && it.name == *name).map(|it| it.0).collect::<Vec<_>>()
        };
        let variable = |id: VariableId| {
            let name = &from.variables[id].name;
            let nth = from.variables.iter().take(id.index()).filter(|it| it.mark && it.name == *name).count();
            mark(name).get(nth).copied()
        };
        let mut labels = Vec::new();
        for (id, twin) in skills.entries().filter(|(id, _)| from.packs[from.skills[*id].pack].selected) {
            let of = |program: &'a Program, skill| {
                let menus = program.menus.iter().filter(|menu| menu.skill == skill);
                Vec::from_iter(menus.flat_map(|menu| &menu.labels).map(String::as_str))
            };
            let (ours, theirs) = (of(from, Some(id)), of(to, *twin));
            let relabelled =
                ours.iter().zip(&theirs).filter(|(our, their)| !theirs.contains(our) && !ours.contains(their));
            labels.extend(relabelled.filter(|_| ours.len() == theirs.len()).map(|(our, their)| (*our, *their)));
        }
        Self {
            kits,
            names: matched([&from.names, &to.names], &packs, |it| (it.pack, &it.name, ())),
            generals: matched([&from.generals, &to.generals], &packs, |it| (it.pack, &it.key, ())),
            symbols: matched([&from.symbols, &to.symbols], &packs, |it| (it.pack, &it.name, it.kind)),
            modes: matched([&from.modes, &to.modes], &packs, |it| (it.pack, &it.name, ())),
            variables: from.variables.ids().map(variable).collect(),
            skills,
            labels,
            packs,
        }
    }

    pub fn name(&self, name: NameId) -> Option<NameId> {
        self.names[name]
    }

    /// Absent if it has something that the other version does not.
    pub fn scenario(&self, scenario: &Scenario) -> Option<Scenario> {
        let mut new = scenario.clone();
        (new.pack, new.mode) = (self.packs[new.pack]?, self.modes[new.mode]?);
        carry(&self.generals, new.pool.iter_mut().flatten())?;
        for seat in &mut new.seats {
            carry(&self.generals, &mut seat.general)?;
            carry(&self.symbols, seat.kingdom.iter_mut().chain(&mut seat.role))?;
            carry(&self.skills, &mut seat.skills)?;
            carry(&self.variables, seat.marks.iter_mut().map(|(mark, _)| mark))?;
        }
        carry(&self.names, new.cards.iter_mut().map(|card| &mut card.face.name))?;
        carry(&self.symbols, new.cards.iter_mut().filter(|card| card.zone == Zone::Pile).map(|card| &mut card.pile))?;
        for step in &mut new.steps {
            match &mut step.kind {
                StepKind::Act(act) | StepKind::Cannot(act) => self.act(act)?,
                StepKind::Do(code) => {
                    let (aside, seats) = self.kits[0].aside_of(*code)?;
                    *code = self.kits[1].asides.iter().find(|other| other.part.code == aside.part.code)?.at(seats)?;
                }
                _ => {}
            }
        }
        Some(new)
    }

    fn act(&self, act: &mut Act) -> Option<()> {
        match &mut act.verb {
            Verb::Use { card, via } | Verb::Play { card, via } => {
                card.name = self.names[card.name]?;
                carry(&self.skills, via)?;
            }
            Verb::Invoke(skill, _) | Verb::Decline(Some(skill)) => *skill = self.skills[*skill]?,
            _ => {}
        }
        for detail in &mut act.details {
            match detail {
                Detail::Card(card, _) => card.name = self.names[card.name]?,
                Detail::Word { label, .. } if let Some((_, new)) = self.labels.iter().find(|(old, _)| old == label) => {
                    *label = new.to_string();
                }
                _ => {}
            }
        }
        Some(())
    }
}

fn carry<'a, I: Id + 'a>(table: &Table<I, Option<I>>, ids: impl IntoIterator<Item = &'a mut I>) -> Option<()> {
    ids.into_iter().try_for_each(|id| table[*id].map(|new| *id = new))
}
