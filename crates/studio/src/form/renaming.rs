//! New names for generals and skills, carried into their uses, tests and snapshots.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::analysis;
use sgs_diagnostic::{Fallible, Refusal, SourceFile, Text, refusal, text};
use sgs_project::drafting::{identifier, quoted};
use sgs_project::snapshots;
use sgs_runtime::vocabulary::Base;

use super::outline::{Item, Kind, is_same};
use super::pack::{Pack, missing};

type Edits = BTreeMap<String, Vec<(Range<usize>, String)>>;

impl Pack<'_> {
    /// The card can show any name. Where source cannot have it, or has it already, the general is called otherwise there.
    pub fn name_general(&mut self, general: &str, typed: &str) -> Fallible<String> {
        let name = super::edits::short_line(typed)?;
        if name.is_empty() {
            let help = text!("It keeps its name until you type another.", "填上新的名字之前，仍然沿用原来的。");
            return Err(missing(text!("a general's name", "武将的名字"), help));
        }
        let (item, wanted) = (self.sound(Kind::General, general)?, identifier(&name, "武将_"));
        if item.string("name").unwrap_or(&item.name) == name {
            return Ok(item.name.clone());
        }
        let free = if is_same(&wanted, general) { wanted } else { self.free_name(Kind::General, &wanted) };
        let key = if self.rename(Kind::General, general, &free)?.is_ok() { free } else { item.name.clone() };
        self.set(&key, "name", (key != name).then(|| quoted(&name)).as_deref())?;
        Ok(key)
    }

    pub fn name_skill(&mut self, skill: &str, typed: &str) -> Fallible<()> {
        if typed.trim().is_empty() {
            let help = text!("It keeps its name until you type another.", "填上新的名字之前，仍然沿用原来的。");
            return Err(missing(text!("a skill's name", "技能的名字"), help));
        }
        let (item, name) = (self.sound(Kind::Skill, skill)?, identifier(typed, "技能_"));
        if name != typed.trim() {
            self.notes.push(text!(
                "A skill's name can hold only Chinese characters, letters and digits, and cannot be a keyword, so it is {name}.",
                "技能名只能用汉字、字母和数字，也不能是关键字，所以记作“{name}”。"
            ));
        }
        match self.find(Kind::Skill, &name).filter(|other| other.name != item.name) {
            Some(other) if other.is_placeholder() && !self.lists_both(&item.name, &other.name) => {
                self.take_place_of(&item, &other)
            }
            Some(_) => Err(refusal(
                "name::duplicate",
                text!("this pack has a skill called {name} already", "这个扩展包里已经有技能叫“{name}”了"),
                text!("Call it something else, or reuse that skill.", "请换个名字，或者用“选用现成技能”加上那一个。"),
            )),
            None => self.rename(Kind::Skill, &item.name, &name)?.map_err(|why| refused(&name, why)),
        }
    }

    fn lists_both(&self, one: &str, another: &str) -> bool {
        self.all(Kind::General).any(|general| general.mentions(one) && general.mentions(another))
    }

    /// Another text has named a skill that was not there, and now it is. It goes by way of a name that is in no file.
    fn take_place_of(&mut self, skill: &Item, placeholder: &Item) -> Fallible<()> {
        let mut interim = format!("{}_", placeholder.name);
        while self.files().any(|file| file.text.contains(&interim)) {
            interim.push('_');
        }
        self.rename(Kind::Skill, &skill.name, &interim)?.map_err(|why| refused(&placeholder.name, why))?;
        self.remove(&*self.get(Kind::Skill, &placeholder.name)?)?;
        let edits = |file: &SourceFile| {
            let places = file.text.match_indices(&interim).map(|(at, name)| at..at + name.len());
            (file.path.clone(), places.map(|place| (place, placeholder.name.clone())).collect())
        };
        let edits = self.files().map(edits).collect();
        self.renamed = Some((Kind::Skill, skill.name.clone(), placeholder.name.clone()));
        self.edit_all(edits)
    }

    /// The inner error says why the name cannot be had.
    fn rename(&mut self, kind: Kind, old: &str, new: &str) -> Fallible<Result<(), Text>> {
        if old == new {
            return Ok(Ok(()));
        }
        self.keep_meanings_of(kind, new)?;
        let (item, workspace) = (self.get(kind, old)?, self.memo.workspace(&self.sources));
        let mut found = match workspace.rename(&item.path, item.name_range.start, new) {
            Ok(found) => found,
            Err(why) => return Ok(Err(why)),
        };
        // Running every test twice is slow, and most names are in no trace.
        let mut saved = self.sources.iter().flat_map(|pack| &pack.snapshots);
        if saved.any(|file| file.text.contains(old)) {
            let (more, warning) = workspace.snapshot_edits(&found);
            found.extend(more);
            self.notes.extend(warning.map(|_| {
                text!(
                    "The code has errors, so the saved traces still have the old name. Accept them again once it is mended.",
                    "代码里有错误，试招的快照里还是旧名字。改正之后请重新保存快照。"
                )
            }));
        }
        let mut edits = Edits::new();
        for edit in found {
            edits.entry(edit.place.path).or_default().push((edit.place.range, edit.text));
        }
        self.edit_all(edits)?;
        self.retitle_tests(old, new)?;
        if kind == Kind::Skill {
            self.requote(old, new)?;
        }
        self.renamed = Some((kind, old.into(), new.into()));
        Ok(Ok(()))
    }

    /// The author's own 武圣 will hide the shipped one, so whatever means that now has to say so.
    pub fn keep_meanings_of(&mut self, kind: Kind, name: &str) -> Fallible<()> {
        if !self.items.iter().any(|item| item.mentions(name)) {
            return Ok(());
        }
        let analysis = self.memo.analysis(&self.sources);
        let Some(program) = &analysis.compilation.program else { return Ok(()) };
        let base = if kind == Kind::General { Base::General } else { Base::Skill };
        let mut edits = Edits::new();
        for mention in &analysis.mentions {
            let (file, referent) = (&analysis.compilation.files[mention.span.file.0 as usize], &mention.referent);
            let home = referent.origin.and_then(|origin| analysis.pack_of_file[origin.file.0 as usize]);
            let is_source = analysis.pack_of_file[mention.span.file.0 as usize].is_some();
            if let Some(home) = home.map(|home| &program.packs[home]).filter(|home| !home.selected)
                && is_source
                && referent.kind == analysis::Kind::Constant(base)
                && is_same(file.slice(mention.span), name)
            {
                let start = mention.span.start as usize;
                edits.entry(file.path.clone()).or_default().push((start..start, format!("{}::", home.name)));
            }
        }
        self.edit_all(edits)
    }

    /// A rename leaves a quoted name that a shipped skill has too. The code beside the text shows which is meant.
    fn requote(&mut self, old: &str, new: &str) -> Fallible<()> {
        let mut edits = Edits::new();
        let means_it = |skill: &&Rc<Item>| (skill.name == new || skill.mentions(new)) && !skill.mentions(old);
        for skill in self.all(Kind::Skill).filter(means_it) {
            let Some((text, range)) = &skill.text else { continue };
            let marks = [('“', '”'), ('〖', '〗'), ('「', '」')];
            let now = marks.iter().fold(text.clone(), |text, (open, close)| {
                text.replace(&format!("{open}{old}{close}"), &format!("{open}{new}{close}"))
            });
            edits.entry(skill.path.clone()).or_default().extend((now != *text).then(|| (range.clone(), quoted(&now))));
        }
        self.edit_all(edits)
    }

    /// A test's title is prose, so only a name that opens it and is set off is surely that name.
    fn retitle_tests(&mut self, old: &str, new: &str) -> Fallible<()> {
        let mut edits = Edits::new();
        for test in self.all(Kind::Test) {
            let Some(rest) = test.name.strip_prefix(old).filter(|rest| rest.starts_with(['：', ':', ' '])) else {
                continue;
            };
            let (title, saved) = (format!("{new}{rest}"), snapshots::path_for(&test.path));
            if self.all(Kind::Test).any(|other| other.name == title) {
                continue;
            }
            let mut start = 0;
            for line in self.text(&saved).split_inclusive('\n') {
                if snapshots::heading_of(line) == Some(&test.name) {
                    let at = start + line.find(old).unwrap_or_default();
                    edits.entry(saved.clone()).or_default().push((at..at + old.len(), new.into()));
                }
                start += line.len();
            }
            edits.entry(test.path.clone()).or_default().push((test.name_range.clone(), quoted(&title)));
        }
        self.edit_all(edits)
    }

    fn edit_all(&mut self, edits: Edits) -> Fallible<()> {
        edits.into_iter().try_for_each(|(path, edits)| self.edit(&path, edits))
    }
}

fn refused(name: &str, why: Text) -> Refusal {
    refusal("name::duplicate", text!("it cannot be called {name}", "不能改名为“{name}”"), why)
}
