//! Keeping code in step with text.
//!
//! An edit changes only texts and names. Afterwards, each skill whose brief is no longer the same is drafted again,
//! provided that its code was the draft of the old one. Nothing records who wrote what, so this holds for any pack.

use std::rc::Rc;

use sgs_diagnostic::{Fallible, Lang};
use sgs_project::drafting::quoted;
use sgs_text_rules::Draft;

use super::drafts::{Briefs, is_draft};
use super::outline::{Item, Kind, is_same};
use super::pack::Pack;

/// What the author has said about one skill's code.
#[derive(Clone, Copy)]
pub(super) enum Wish<'a> {
    Keep(&'a str),
    Replace(&'a str),
}

pub(super) struct Redraft {
    pub name: String,
    pub old: Option<Rc<Draft>>,
    pub new: Rc<Draft>,
}

impl Pack<'_> {
    /// `before` is the pack as it was before the edit.
    pub fn follow(&mut self, before: &[Rc<Item>], wish: Option<Wish>) -> Fallible<()> {
        let redrafts = self.due(before, wish);
        for redraft in &redrafts {
            self.write_draft(redraft)?;
        }
        self.declare_for(&redrafts)?;
        self.remove_unused(before)?;
        self.depend_on_what_is_named(before)?;
        let drafted = self.items.clone();
        if self.give_up_on_faulty(&redrafts)? {
            self.remove_unused(&drafted)?;
        }
        Ok(())
    }

    fn due(&mut self, before: &[Rc<Item>], wish: Option<Wish>) -> Vec<Redraft> {
        let items = self.items.clone();
        let (old_briefs, new_briefs) = (Briefs::of(before), Briefs::of(&items));
        let mut redrafts = Vec::new();
        for skill in items.iter().filter(|item| item.kind == Kind::Skill) {
            let name = match &self.renamed {
                Some((Kind::Skill, old, new)) if *new == skill.name => old,
                _ => &skill.name,
            };
            let was = before.iter().find(|item| item.is(Kind::Skill, name));
            let was_bare = was.map_or_else(|| skill.is_bare(), |was| was.is_bare());
            let (brief, old_brief) = (new_briefs.brief(skill), was.map(|was| old_briefs.brief(was)));
            let is_wanted = match wish {
                Some(Wish::Keep(kept)) if is_same(kept, &skill.name) => continue,
                Some(Wish::Replace(replaced)) => is_same(replaced, &skill.name),
                _ => false,
            };
            let is_as_it_was = old_brief.as_ref() == Some(&brief) && was.is_some_and(|was| was.source == skill.source);
            if is_as_it_was && !is_wanted {
                continue;
            }
            let old = old_brief.filter(|_| !was_bare).map(|brief| self.memo.draft(&brief));
            let is_untouched = was_bare || was.zip(old.as_ref()).is_some_and(|(was, old)| is_draft(was, old));
            if is_wanted || is_untouched {
                redrafts.push(Redraft { name: skill.name.clone(), old, new: self.memo.draft(&brief) });
            }
        }
        redrafts
    }

    fn write_draft(&mut self, Redraft { name, old, new }: &Redraft) -> Fallible<()> {
        let skill = self.get(Kind::Skill, name)?;
        let mut edits = Vec::new();
        if !is_draft(&skill, new) {
            edits.push((skill.range.clone(), self.spelt_for(&skill.path, new.skill_for(self.keywords(&skill.path)))));
        }
        // `sgs draft` puts its readings above the skill.
        let says = |draft: &Draft, comment: &str| {
            draft.readings.iter().any(|reading| [Lang::En, Lang::Zh].iter().any(|&lang| reading.get(lang) == comment))
        };
        for line in self.comments_above(&skill) {
            let comment = self.text(&skill.path)[line.clone()].trim_start_matches('/').trim();
            let is_stale = old.as_ref().is_some_and(|old| says(old, comment)) && !says(new, comment);
            edits.extend(is_stale.then(|| (line, String::new())));
        }
        self.edit(&skill.path, edits)
    }

    /// A draft compiles by itself, but may not beside the rest: one skill's mark can be another's pile. It is then one hole.
    fn give_up_on_faulty(&mut self, redrafts: &[Redraft]) -> Fallible<bool> {
        if redrafts.is_empty() {
            return Ok(false);
        }
        let has_code = |name: &&String| self.find(Kind::Skill, name).is_some_and(|skill| !skill.is_bare());
        let names: Vec<&String> = redrafts.iter().map(|redraft| &redraft.name).filter(has_code).collect();
        let faulty: Vec<&String> = names.into_iter().filter(|name| self.has_error(name)).collect();
        for name in &faulty {
            self.make_bare(name)?;
        }
        Ok(!faulty.is_empty())
    }

    /// Whether the compiler refuses a skill, or the declaration of a name that it uses.
    pub fn has_error(&mut self, skill: &str) -> bool {
        let (analysis, Some(skill)) = (self.memo.analysis(&self.sources), self.find(Kind::Skill, skill)) else {
            return false;
        };
        let errors = analysis.compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.filter_map(|error| error.span).any(|span| {
            let (file, start) = (&analysis.compilation.files[span.file.0 as usize], span.start as usize);
            let holds = |item: &Item| item.path == file.path && item.range.contains(&start);
            holds(&skill) || skill.mentions(file.slice(span)) && self.all(Kind::Names).any(|names| holds(names))
        })
    }

    pub fn make_bare(&mut self, name: &str) -> Fallible<()> {
        let skill = self.get(Kind::Skill, name)?;
        let source = self.spelt_for(&skill.path, &bare(name, skill.text()));
        self.replace(&skill.path, skill.range.clone(), source)
    }
}

/// A skill that is one hole, with English keywords.
pub(super) fn bare(name: &str, text: &str) -> String {
    let line = if text.is_empty() { String::new() } else { format!("text {}\n", quoted(text)) };
    format!("skill {name} {{\n{line}todo {}\n}}", quoted(text))
}
