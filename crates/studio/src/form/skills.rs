//! A general's list of skills, and each one's text.

use std::rc::Rc;

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_ide::code_in;
use sgs_project::drafting::{MAX_TEXT, identifier, on_one_line, quoted};

use super::following::bare;
use super::outline::{Item, Kind, is_same};
use super::pack::Pack;

pub(super) const NEW_SKILL: &str = "新技能";

impl Pack<'_> {
    /// Puts it beside the general's others, and not yet in its list. Gives what source calls it.
    pub fn define_skill(&mut self, general: &str, name: &str, text: &str) -> Fallible<String> {
        let name = self.free_name(Kind::Skill, &identifier(name, NEW_SKILL));
        self.place_skill(general, &bare(&name, text))?;
        Ok(name)
    }

    fn place_skill(&mut self, general: &str, source: &str) -> Fallible<()> {
        let item = self.sound(Kind::General, general)?;
        let beside = self.family(&item).into_iter().filter(|skill| skill.path == item.path);
        let last = beside.chain([item.clone()]).max_by_key(|item| item.range.end).unwrap_or(item);
        self.insert_after(&last, &self.spelt_for(&last.path, source))
    }

    pub fn list_skill(&mut self, general: &str, reference: &str) -> Fallible<()> {
        let mut skills = self.sound(Kind::General, general)?.references("skills");
        let shipped = self.memo.shipped();
        let meaning = |reference: &str| match self.own_skill(reference) {
            Some(own) => Some(own.name.clone()),
            None => shipped.skill(reference).map(|skill| skill.reference()),
        };
        let Some(meant) = meaning(reference) else { return self.get(Kind::Skill, reference).map(drop) };
        if skills.iter().any(|skill| meaning(skill).as_ref() == Some(&meant)) {
            return Ok(());
        }
        // The pack is named only where the bare name would mean another skill.
        let (pack, name) = meant.split_once("::").unwrap_or(("", &meant));
        let is_plain = meaning(name).as_ref() == Some(&meant) && !shipped.is_standalone(pack);
        skills.push(if is_plain { name.into() } else { meant.clone() });
        self.set_list(general, "skills", &skills)
    }

    /// Its definition goes too, unless another general or skill has a use for it.
    pub fn remove_skill(&mut self, general: Option<&str>, reference: &str) -> Fallible<()> {
        if let Some(general) = general {
            let mut skills = self.sound(Kind::General, general)?.references("skills");
            skills.retain(|skill| !is_same(skill, reference));
            self.set_list(general, "skills", &skills)?;
        }
        self.delete_unused_skills(vec![reference.into()])
    }

    /// Of these and of those that they give, all that nothing else names.
    pub fn delete_unused_skills(&mut self, references: Vec<String>) -> Fallible<()> {
        let mut leaving = self.with_those_given(references.iter().filter_map(|it| self.own_skill(it)).collect());
        loop {
            let stays = |item: &&Rc<Item>| !leaving.iter().any(|skill| Rc::ptr_eq(skill, item));
            let staying: Vec<_> = self.items.iter().filter(stays).collect();
            let uses = |item: &Item, name| !matches!(item.kind, Kind::Test | Kind::Names) && item.mentions(name);
            let Some(at) = leaving.iter().position(|skill| staying.iter().any(|item| uses(item, &skill.name))) else {
                break;
            };
            leaving.remove(at);
        }
        for skill in leaving {
            self.remove(&*self.get(Kind::Skill, &skill.name)?)?;
            self.delete_tests_of(&skill.name)?;
        }
        Ok(())
    }

    pub fn move_skill(&mut self, general: &str, reference: &str, by: isize) -> Fallible<()> {
        let mut skills = self.sound(Kind::General, general)?.references("skills");
        let Some(at) = skills.iter().position(|skill| is_same(skill, reference)) else { return Ok(()) };
        let skill = skills.remove(at);
        skills.insert(at.saturating_add_signed(by).min(skills.len()), skill);
        self.set_list(general, "skills", &skills)
    }

    /// Gives the general a copy of its own, in place of a skill that is shipped or that it shares.
    pub fn fork_skill(&mut self, general: &str, reference: &str) -> Fallible<String> {
        let shipped = self.memo.shipped();
        let shipped = || shipped.skill(reference).and_then(|skill| skill.definition()).map(Rc::new);
        let original =
            self.own_skill(reference).or_else(shipped).map_or_else(|| self.get(Kind::Skill, reference), Ok)?;
        let name = self.free_name(Kind::Skill, &original.name);
        let at = self.sound(Kind::General, general)?.references("skills").iter().position(|it| is_same(it, reference));
        self.keep_meanings_of(Kind::Skill, &name)?;
        let [start, end] = [original.name_range.start, original.name_range.end].map(|at| at - original.range.start);
        self.place_skill(general, &[&original.source[..start], &name, &original.source[end..]].concat())?;
        let mut skills = self.sound(Kind::General, general)?.references("skills");
        match at {
            Some(at) => skills[at].clone_from(&name),
            None => skills.push(name.clone()),
        }
        self.set_list(general, "skills", &skills)?;
        // Its code may rest on what its pack keeps to itself. It is then drafted afresh.
        let copy = self.get(Kind::Skill, &name)?;
        self.depend_on_what_is_named(
            &self.items.iter().filter(|it| !Rc::ptr_eq(it, &copy)).cloned().collect::<Vec<_>>(),
        )?;
        if self.has_error(&name) {
            self.make_bare(&name)?;
        }
        Ok(name)
    }

    /// Only the string changes here, even in a skill that does not parse.
    pub fn set_text(&mut self, skill: &str, typed: &str) -> Fallible<()> {
        let (item, text) = (self.get(Kind::Skill, skill)?, card_text(typed)?);
        if item.text() == text {
            return Ok(());
        } else if let Some((_, range)) = &item.text {
            return self.replace(&item.path, range.clone(), quoted(&text));
        }
        let (item, file) = (self.sound(Kind::Skill, skill)?, self.text(&item.path));
        let brace = code_in(file, item.range.clone()).into_iter().find(|token| token.text == "{");
        let at = brace.map_or(item.range.end, |brace| brace.range.end);
        let line = format!("{} {}", self.keyword(&item.path, "text", "skill"), quoted(&text));
        let is_last_on_line = file[at..].trim_start_matches([' ', '\t']).starts_with('\n');
        self.replace(&item.path, at..at, if is_last_on_line { format!("\n    {line}") } else { format!(" {line} ") })
    }

    /// The author's skills that a general has, and then those that they give.
    pub fn family(&self, general: &Item) -> Vec<Rc<Item>> {
        self.with_those_given(general.references("skills").iter().filter_map(|it| self.own_skill(it)).collect())
    }

    pub fn with_those_given(&self, mut family: Vec<Rc<Item>>) -> Vec<Rc<Item>> {
        let mut next = 0;
        while let Some(skill) = family.get(next).cloned() {
            let named = self.all(Kind::Skill).filter(|other| skill.mentions(&other.name));
            let new: Vec<_> = named.filter(|other| !family.iter().any(|it| Rc::ptr_eq(it, other))).cloned().collect();
            family.extend(new);
            next += 1;
        }
        family
    }
}

pub(super) fn card_text(typed: &str) -> Fallible<String> {
    let text = on_one_line(typed);
    match text.chars().count() {
        0..=MAX_TEXT => Ok(text),
        count => Err(refusal(
            "syntax::too_long",
            text!(
                "this text has {count} characters, and a skill's can have {MAX_TEXT}",
                "这段描述有 {count} 个字，而一个技能最多写 {MAX_TEXT} 个字"
            ),
            text!("Shorten it, or split it into two skills.", "请缩短，或拆成两个技能。"),
        )),
    }
}
