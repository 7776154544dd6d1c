//! Adding, copying and deleting generals, and their kingdoms and HP.

use std::rc::Rc;

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_project::drafting::{MAX_HP, identifier, quoted};
use sgs_project::snapshots;

use super::outline::{Item, Kind, is_same};
use super::pack::{Pack, missing};

pub(super) const NEW_GENERAL: &str = "新武将";

impl Pack<'_> {
    /// Gives what source calls it.
    pub fn add_general(&mut self, name: &str) -> Fallible<String> {
        let (key, path) = (self.free_name(Kind::General, &identifier(name, "武将_")), self.main_file());
        self.keep_meanings_of(Kind::General, &key)?;
        let kingdom = self.memo.shipped().kingdoms.first().cloned().unwrap_or_default();
        let shown = if key == name || name == NEW_GENERAL { String::new() } else { format!("name {}", quoted(name)) };
        let source = self.spelt_for(&path, &format!("general {key} {{ {shown}  kingdom {kingdom}  hp 4  male }}"));
        self.append(&path, &source)?;
        Ok(key)
    }

    /// The two share their skills.
    pub fn duplicate_general(&mut self, general: &str) -> Fallible<String> {
        let item = self.sound(Kind::General, general)?;
        let key = self
            .free_name(Kind::General, &identifier(item.name.trim_end_matches(|c: char| c.is_ascii_digit()), "武将_"));
        let (start, end) = (item.name_range.start - item.range.start, item.name_range.end - item.range.start);
        self.append(&item.path, &[&item.source[..start], &key, &item.source[end..]].concat())?;
        self.set(&key, "id", None)?;
        self.set(&key, "name", None)?;
        Ok(key)
    }

    /// With the skills that were only its own, and the tests that could not compile without them.
    pub fn delete_general(&mut self, general: &str) -> Fallible<()> {
        let item = self.get(Kind::General, general)?;
        let needs_it = |other: &&Rc<Item>| {
            let is_named =
                |key| other.paths(key).iter().any(|path| path.pack.is_none() && is_same(&path.name, general));
            is_named("replaces") || matches!(other.kind, Kind::Skill | Kind::Other) && other.mentions(general)
        };
        let skills = item.references("skills");
        let is_leaving = |other: &str| skills.iter().any(|skill| is_same(skill, other));
        if self.items.iter().filter(needs_it).any(|other| !is_leaving(&other.name)) {
            let message = text!("other code names {general}", "还有别的代码用到了“{general}”");
            return Err(refusal("name::unknown", message, text!("Change that first.", "请先到代码里改掉。")));
        }
        self.remove(&item)?;
        let others: Vec<_> = self.all(Kind::General).filter(|other| other.definition.is_some()).cloned().collect();
        for other in others.iter().filter(|other| other.mentions(general)) {
            let mut companions = other.references("companions");
            companions.retain(|companion| !is_same(companion, general));
            self.set_list(&other.name, "companions", &companions)?;
        }
        self.delete_tests_of(general)?;
        self.delete_unused_skills(skills)
    }

    /// With their snapshots.
    pub fn delete_tests_of(&mut self, name: &str) -> Fallible<()> {
        let tests: Vec<_> = self.all(Kind::Test).filter(|test| test.mentions(name)).cloned().collect();
        for test in tests.iter().rev() {
            self.remove(test)?;
            let (saved, mut start, mut section) = (snapshots::path_for(&test.path), 0, None);
            for line in self.text(&saved).split_inclusive('\n') {
                match (snapshots::heading_of(line), section) {
                    (Some(heading), None) if heading == test.name => section = Some(start),
                    (Some(_), Some(_)) => break,
                    _ => {}
                }
                start += line.len();
            }
            section.map_or(Ok(()), |section| self.replace(&saved, section..start, ""))?;
        }
        if let count @ 1.. = tests.len() {
            self.notes.push(text!(
                "The scenarios that named {name} went with it: {count}.",
                "用到“{name}”的 {count} 个试招也一并删除了。"
            ));
        }
        Ok(())
    }

    /// One that no pack has is declared.
    pub fn set_kingdoms(&mut self, general: &str, typed: &[String]) -> Fallible<()> {
        let mut kingdoms: Vec<String> = Vec::new();
        for kingdom in typed.iter().filter(|kingdom| !kingdom.trim().is_empty()) {
            let is_reference = kingdom.split("::").count() == 2 && kingdom.split("::").all(sgs_dsl::is_name);
            let kingdom = if is_reference { kingdom.clone() } else { identifier(kingdom, "势力_") };
            kingdoms.extend(kingdoms.iter().all(|other| !is_same(other, &kingdom)).then_some(kingdom));
        }
        if kingdoms.is_empty() {
            return Err(missing(text!("the kingdom", "势力"), text!("Choose one.", "请选一个。")));
        }
        let known = self.kingdoms();
        for new in kingdoms.iter().filter(|it| !it.contains("::") && known.iter().all(|other| !is_same(other, it))) {
            let item = self.sound(Kind::General, general)?;
            self.insert_before(&item, &self.spelt_for(&item.path, &format!("kingdom {new}")))?;
        }
        self.set_list(general, "kingdom", &kingdoms)
    }

    pub fn kingdoms(&mut self) -> Vec<String> {
        let mut kingdoms = self.memo.shipped().kingdoms.clone();
        for (_, name) in self.items.iter().flat_map(|item| item.declared()).filter(|(kind, _)| kind == "kingdom") {
            kingdoms.extend((!kingdoms.contains(&name.value)).then(|| name.value.clone()));
        }
        kingdoms
    }

    pub fn set_health(&mut self, general: &str, hp: i32, most: i32) -> Fallible<()> {
        let most = within(most, 1, MAX_HP)?;
        let value = if within(hp, 1, most)? == most { hp.to_string() } else { format!("{hp}/{most}") };
        self.set(general, "hp", Some(&value))
    }

    pub fn set_armour(&mut self, general: &str, armour: i32) -> Fallible<()> {
        self.set(general, "armour", (within(armour, 0, MAX_HP)? > 0).then(|| armour.to_string()).as_deref())
    }

    pub fn set_gender(&mut self, general: &str, is_female: bool) -> Fallible<()> {
        let [key, rival] = if is_female { ["female", "male"] } else { ["male", "female"] };
        self.set_flag(general, key, rival)
    }
}

fn within(number: i32, low: i32, high: i32) -> Fallible<i32> {
    Some(number).filter(|number| (low..=high).contains(number)).ok_or_else(|| {
        refusal(
            "definition::out_of_range",
            text!("{number} is out of range here", "{number} 超出了这里允许的范围"),
            text!("Write a number from {low} to {high}.", "请写 {low} 到 {high} 之间的数。"),
        )
    })
}
