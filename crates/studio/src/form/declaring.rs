//! The marks, piles, tags, kingdoms and unwritten skills that generals and drafts share: each is declared once, and
//! goes with its last use.

use std::rc::Rc;

use sgs_diagnostic::Fallible;
use sgs_ide::range_of;
use sgs_text_rules::Draft;

use super::following::Redraft;
use super::outline::{Item, Kind, is_same};
use super::pack::Pack;

impl Pack<'_> {
    pub fn declare_for(&mut self, redrafts: &[Redraft]) -> Fallible<()> {
        for redraft in redrafts {
            for line in &redraft.new.declarations {
                match line.strip_prefix("skill ").and_then(|rest| rest.split(' ').next()) {
                    Some(name) if self.find(Kind::Skill, name).is_some() => {}
                    Some(_) => {
                        let skill = self.get(Kind::Skill, &redraft.name)?;
                        self.insert_after(&skill, &self.spelt_for(&skill.path, line))?;
                    }
                    None => self.declare(line.rsplit_once(' ').unwrap_or_default(), &redraft.name, redrafts)?,
                }
            }
        }
        Ok(())
    }

    fn declare(&mut self, (kind, name): (&str, &str), skill: &str, redrafts: &[Redraft]) -> Fallible<()> {
        let olds = redrafts.iter().filter_map(|redraft| redraft.old.as_deref());
        let (old, new) = (kinds_in(olds, name), kinds_in(redrafts.iter().map(|redraft| &*redraft.new), name));
        let is_redrafted = |item: &Item| redrafts.iter().any(|redraft| item.is(Kind::Skill, &redraft.name));
        let has_code = |item: &Item| matches!(item.kind, Kind::Skill | Kind::Other);
        // A later text can show that what was taken for a mark is a pile, or that a pile is secret.
        if self.items.iter().filter(|item| has_code(item) && item.mentions(name)).all(|item| is_redrafted(item)) {
            for stale in old.iter().filter(|kind| !new.contains(kind)) {
                self.undeclare(stale, name)?;
            }
        }
        let mut declared = self.items.iter().flat_map(|item| item.declared());
        if declared.any(|(other, word)| is_same(&word.value, name) && without_secrecy(&other) == without_secrecy(kind))
        {
            return Ok(());
        }
        let kind = new.iter().find(|other| without_secrecy(other) == without_secrecy(kind)).unwrap_or(&kind);
        let skill = self.get(Kind::Skill, skill)?;
        self.insert_before(&skill, &self.spelt_for(&skill.path, &format!("{kind} {name}")))
    }

    /// Only what was in use before is removed, so a name that is declared ahead of its use stays.
    pub fn remove_unused(&mut self, before: &[Rc<Item>]) -> Fallible<()> {
        let is_used = |items: &[Rc<Item>], kind: &str, name: &str| {
            let uses = |item: &Item| match item.kind {
                Kind::Names => false,
                // A mark is often named after its skill, which a general lists.
                Kind::General if ["mark", "pile"].contains(&without_secrecy(kind)) => false,
                _ => item.mentions(name) || kind == "kingdom" && item.mentions(&format!("{name}势力技")),
            };
            items.iter().any(|item| uses(item))
        };
        let is_spent = |kind: &str, name: &str| is_used(before, kind, name) && !is_used(&self.items, kind, name);
        let declared = self.all(Kind::Names).flat_map(|item| item.declared());
        let names: Vec<_> = declared
            .map(|(kind, word)| (kind, word.value.clone()))
            .filter(|(kind, name)| is_spent(kind, name))
            .collect();
        let skills = self.all(Kind::Skill).filter(|skill| skill.is_placeholder() && is_spent("skill", &skill.name));
        let skills: Vec<String> = skills.map(|skill| skill.name.clone()).collect();
        for (kind, name) in names {
            self.undeclare(&kind, &name)?;
        }
        for name in skills {
            self.remove(&*self.get(Kind::Skill, &name)?)?;
        }
        Ok(())
    }

    fn undeclare(&mut self, kind: &str, name: &str) -> Fallible<()> {
        let position =
            |item: &Item| item.declared().iter().position(|(other, word)| other == kind && is_same(&word.value, name));
        let Some((item, at)) = self.all(Kind::Names).find_map(|item| Some((item.clone(), position(item)?))) else {
            return Ok(());
        };
        let places: Vec<_> = item.declared().iter().map(|(_, word)| range_of(word.span)).collect();
        let range = match at {
            _ if places.len() == 1 => return self.remove(&item),
            0 => places[0].start..places[1].start,
            _ => places[at - 1].end..places[at].end,
        };
        self.edit(&item.path, vec![self.cut(&item.path, range)])
    }
}

/// What these drafts declare a name as. A pile that any of them keeps secret is secret.
fn kinds_in<'d>(drafts: impl Iterator<Item = &'d Draft>, name: &str) -> Vec<&'d str> {
    let lines = drafts.flat_map(|draft| &draft.declarations).filter_map(|line| line.rsplit_once(' '));
    let kinds: Vec<&str> = lines.filter(|(_, other)| is_same(other, name)).map(|(kind, _)| kind).collect();
    kinds.iter().copied().filter(|kind| !kinds.contains(&&*format!("secret {kind}"))).collect()
}

fn without_secrecy(kind: &str) -> &str {
    kind.trim_start_matches("secret ")
}
