//! The draft of one skill in its pack.
//!
//! Invariant: it depends on the pack's texts and on its hand-written definitions, and never on the code of a skill. So
//! it can be worked out again at any time, whatever the code is, and an error in another skill does not stop it.

use std::collections::BTreeSet;
use std::rc::Rc;

use sgs_diagnostic::{Diagnostic, Lang, SourceFile};
use sgs_dsl::{TokenKind, canonical};
use sgs_project::drafting::{self, Request};
use sgs_project::packs;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Draft, Wanted};

use super::Memo;
use super::outline::{Item, Kind, quoted_in, value_of};
use super::pack::spelt;

/// Each is drafted along with the skill.
const MAX_KIN: usize = 8;
const MAX_KEPT: usize = 500;

/// All that a draft depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Brief {
    name: String,
    text: String,
    /// The name and text of each skill that it names, or that quotes a name that it quotes.
    kin: Vec<(String, String)>,
    /// The author's cards, functions and other names, as source.
    context: String,
}

/// Makes the briefs of one state of a pack.
pub(super) struct Briefs<'i> {
    items: &'i [Rc<Item>],
    /// Each skill, and the names that its text quotes.
    skills: Vec<(&'i Item, BTreeSet<String>)>,
    /// What the context of every brief has.
    common: String,
}

impl<'i> Briefs<'i> {
    pub fn of(items: &'i [Rc<Item>]) -> Self {
        let all = |kind| items.iter().map(|item| &**item).filter(move |item| item.kind == kind);
        let mut others: Vec<&Item> = all(Kind::Other).filter(|item| item.definition.is_some()).collect();
        others.dedup_by_key(|item| (&item.path, item.range.start));
        let is_needed = |name: &str| others.iter().any(|item| item.mentions(name));
        let mut lines: Vec<String> = others.iter().map(|item| item.source.clone()).collect();
        lines.extend(
            all(Kind::Skill).filter(|skill| is_needed(&skill.name)).map(|it| format!("skill {} {{}}", it.name)),
        );
        lines.extend(declarations(items).filter(|(_, name)| is_needed(name)).map(|(kind, it)| format!("{kind} {it}")));
        let skills = all(Kind::Skill).map(|skill| (skill, quoted_in(skill.text()))).collect();
        Self { items, skills, common: lines.into_iter().map(|line| line + "\n").collect() }
    }

    pub fn brief(&self, skill: &Item) -> Brief {
        let (quoted, text) = (quoted_in(skill.text()), canonical(skill.text()));
        let others = || self.skills.iter().filter(|(other, _)| other.name != skill.name);
        let is_kin = |(other, theirs): &&(&Item, BTreeSet<String>)| {
            let is_shared = |name: &String| theirs.contains(name) && !other.text().contains(&format!("【{name}】"));
            !other.text().is_empty() && (quoted.contains(&*canonical(&other.name)) || quoted.iter().any(is_shared))
        };
        let kin = others().filter(is_kin).take(MAX_KIN).map(|(other, _)| (other.name.clone(), other.text().into()));
        // A mark that another text explains is known from that text, and one that a draft made up is not known at all.
        let is_hand_written = |kind: &str, name: &str| {
            let is_unexplained = |(other, theirs): &(&Item, BTreeSet<String>)| {
                other.mentions(name) && !theirs.contains(&*canonical(name)) && !other.text().contains(name)
            };
            !["mark", "pile", "secret pile", "tag"].contains(&kind) || others().any(is_unexplained)
        };
        let mut context = self.common.clone();
        for (kind, name) in declarations(self.items).filter(|(_, name)| text.contains(&*canonical(name))) {
            let line = format!("{kind} {name}\n");
            if is_hand_written(&kind, name) && !context.contains(&line) {
                context += &line;
            }
        }
        Brief { name: skill.name.clone(), text: skill.text().into(), kin: kin.collect(), context }
    }
}

fn declarations(items: &[Rc<Item>]) -> impl Iterator<Item = (String, &str)> {
    let declared = items.iter().filter(|item| item.kind != Kind::Other).flat_map(|item| item.declared());
    declared.map(|(kind, name)| (kind, name.value.as_str()))
}

impl Memo {
    pub(super) fn draft(&mut self, brief: &Brief) -> Rc<Draft> {
        if let Some(draft) = self.drafts.get(brief) {
            return draft.clone();
        }
        let request = Request { own: self.context_of(brief), keywords: Lang::En, lang: Lang::En };
        let kin = brief.kin.iter().map(|(name, text)| Wanted { name, text }).collect();
        let draft = Rc::new(drafting::among(Wanted { name: &brief.name, text: &brief.text }, kin, &request));
        if self.drafts.len() >= MAX_KEPT {
            self.drafts.clear();
        }
        self.drafts.insert(brief.clone(), draft.clone());
        draft
    }

    /// With an error in it, nothing at all could be drafted, so then it is left out.
    fn context_of(&mut self, brief: &Brief) -> Vec<PackSource> {
        if brief.context.is_empty() {
            return Vec::new();
        }
        let own = vec![packs::lone(vec![SourceFile { path: "context.sgs".into(), text: brief.context.clone() }])];
        let known = self.context.take().filter(|(context, _)| *context == brief.context);
        let compiles = known.map_or_else(
            || !self.analyse(&own).compilation.diagnostics.iter().any(Diagnostic::is_error),
            |(_, compiles)| compiles,
        );
        self.context = Some((brief.context.clone(), compiles));
        if compiles { own } else { Vec::new() }
    }
}

/// Whether a skill's code is this draft, in either language and however it is laid out. A comment in it is an edit.
pub(super) fn is_draft(skill: &Item, draft: &Draft) -> bool {
    let written = substance(&skill.source);
    // Converting a file's keywords leaves its names as they were.
    let ways = [(Lang::Zh, Lang::Zh), (Lang::En, Lang::En), (Lang::En, Lang::Zh), (Lang::Zh, Lang::En)];
    ways.into_iter().any(|(names, keywords)| substance(&spelt(draft.skill_for(names), keywords, Vec::new())) == written)
}

fn substance(source: &str) -> Vec<String> {
    let mut words = Vec::new();
    for token in sgs_dsl::tokens(source).filter(|token| token.text != ";") {
        match token.kind {
            TokenKind::String => words.push(format!("\"{}", value_of(&token))),
            TokenKind::Comment => words.push(token.text.into()),
            _ => words.extend(token.reading().split_whitespace().map(String::from)),
        }
    }
    words
}
