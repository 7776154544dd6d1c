//! What a new version of some packs changes for players: what is printed, and what happens.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, FileId, Lang, Text, counted, text};
use sgs_dsl::definition_ranges;
use sgs_explore::{Comparison, Subject, Version, Workers, compare, counterpart};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;

use super::lab::{Lab, parts_for};
use super::printed::{self, Changed, Reworded};
use super::style::Style;
use super::suggestions::words_of;
use crate::project::Project;

/// What `sgs diff` found.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Differences {
    generals: Vec<Changed>,
    /// Those that came or went, or whose tags changed.
    skills: Vec<Changed>,
    /// With their copies in the deck.
    cards: Vec<Changed>,
    modes: Vec<Changed>,
    texts: Vec<Reworded>,
    /// Each skill, card or mode that was seen to behave differently.
    behaviour: Vec<Behaviour>,
    /// Each whose code differs, whether or not its behaviour was seen to.
    searched: Vec<Searched>,
    /// How many have the same code in both versions, and so were not played.
    unchanged: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Behaviour {
    skill: String,
    /// A test that passes in the new version. In the old one it fails, or has another trace.
    scenario: String,
    old_trace: String,
    new_trace: String,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Searched {
    skill: String,
    /// How many were played in both versions.
    games: usize,
    /// In the two versions together.
    branches: usize,
    branches_reached: usize,
    differs: bool,
}

/// A project that compiles, with its program.
pub type Opened<'a> = (&'a Project, &'a Program);

impl Differences {
    /// `progress` is told how many skills have been compared, of how many.
    pub fn of(
        old: Opened,
        new: Opened,
        lang: Lang,
        workers: &impl Workers,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Fallible<Self> {
        let (old_lab, new_lab) = (lab_of(old, new.1)?, lab_of(new, old.1)?);
        let (before, after) = (old_lab.program(), new_lab.program());
        let earlier = |subject: &Subject| {
            let is_alike = |other: &Subject| {
                (other.card.is_some(), other.mode.is_some()) == (subject.card.is_some(), subject.mode.is_some())
            };
            let pack = counterpart(after, before, subject.pack);
            old_lab
                .subjects
                .iter()
                .find(|other| other.name == subject.name && Some(other.pack) == pack && is_alike(other))
        };
        let mut pairs =
            Vec::from_iter(new_lab.subjects.iter().filter_map(|subject| Some((earlier(subject)?, subject))));
        let (kept, mut old_code, mut new_code) = (pairs.len(), Code::of(before), Code::of(after));
        pairs.retain(|(old, new)| old_code.behind(old) != new_code.behind(new));
        let done = AtomicU64::new(0);
        let compared = workers.map(&pairs, |&(old, new)| {
            progress(done.fetch_add(1, Ordering::Relaxed), pairs.len() as u64);
            let old = Version { program: before, kit: old_lab.kit(old), subject: old };
            compare(old, Version { program: after, kit: new_lab.kit(new), subject: new }, &pairs)
        });
        let (mut behaviour, mut searched) = (Vec::new(), Vec::new());
        for ((_, subject), Comparison { games, branches, branches_reached, difference }) in pairs.iter().zip(compared) {
            let (skill, style) = (subject.name.clone(), Style::of(&new.0.sources, after, subject, lang));
            searched.push(Searched {
                skill: skill.clone(),
                games,
                branches,
                branches_reached,
                differs: difference.is_some(),
            });
            behaviour.extend(difference.map(|difference| Behaviour {
                skill,
                scenario: style.laid_out(difference.source.get(style.lang)),
                old_trace: difference.old_trace.get(lang).into(),
                new_trace: difference.new_trace.get(lang).into(),
            }));
        }
        let [generals, skills, cards, modes] = printed::changes(old.1, new.1);
        let (texts, unchanged) = (printed::texts(old.1, new.1), kept - pairs.len());
        Ok(Self { generals, skills, cards, modes, texts, behaviour, searched, unchanged })
    }

    pub fn describe(&self, lang: Lang) -> String {
        let lists = [
            (text!("Generals", "武将"), &self.generals),
            (text!("Skills", "技能"), &self.skills),
            (text!("Cards", "牌"), &self.cards),
            (text!("Modes", "模式"), &self.modes),
        ];
        let lists =
            lists.map(|(title, changes)| (title, changes.iter().map(|it| it.describe(lang)).collect::<String>()));
        let texts = self.texts.iter().map(Reworded::describe).collect();
        let behaviour = Vec::from_iter(self.behaviour.iter().map(|it| it.describe(lang))).join("\n");
        let sections =
            lists.into_iter().chain([(text!("Texts", "描述"), texts), (text!("Behaviour", "行为"), behaviour)]);
        let sections = sections.filter(|(_, body)| !body.is_empty());
        let changes: String =
            sections.map(|(title, body)| format!("{}\n{}\n", title.get(lang), indented(&body))).collect();
        let nothing =
            changes.is_empty().then(|| text!("No change for players was found.", "没有发现对玩家有影响的改动。"));
        let remarks = nothing.into_iter().chain(self.searched.iter().filter(|it| !it.differs).map(Searched::describe));
        changes + &Vec::from_iter(remarks.chain([self.effort()]).map(|remark| remark.get(lang).to_string())).join("\n")
    }

    fn effort(&self) -> Text {
        let (searched, differing, unchanged) = (self.searched.len(), self.behaviour.len(), self.unchanged);
        let games = counted((self.searched.iter().map(|it| it.games).sum(), "game", "局"));
        text!(
            "{differing} of the {searched} with other code behaved differently, in {games}. With the same code, and not played: {unchanged}.",
            "两个版本都有的技能、牌和模式中，{unchanged} 个代码相同；其余 {searched} 个共比较了 {games}，{differing} 个行为不同。"; games
        )
    }
}

impl Behaviour {
    fn describe(&self, lang: Lang) -> String {
        let trace = |title: &str, trace: &str| {
            format!(
                "{title}\n{}",
                indented(if trace.is_empty() {
                    lang.pick("(nothing happens)", "（没有发生任何事）")
                } else {
                    trace
                })
            )
        };
        let traces = trace(lang.pick("Before:", "旧版："), &self.old_trace)
            + &trace(lang.pick("Now:", "新版："), &self.new_trace);
        format!("{}\n{}", self.skill, indented(&(self.scenario.clone() + &traces)))
    }
}

impl Searched {
    fn describe(&self) -> Text {
        let (Self { skill, branches, branches_reached, .. }, games) = (self, counted((self.games, "game", "局")));
        text!(
            "{skill} has other code, and did the same in {games}, which reached {branches_reached} of the {branches} branches of its two versions.",
            "{skill} 的代码有改动，但在 {games}里表现相同；这些对局走到了新旧两版 {branches} 个分支中的 {branches_reached} 个。"; games
        )
    }
}

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect()
}

/// Its kits also have what the other version calls for.
fn lab_of((project, program): Opened, other: &Program) -> Fallible<Lab> {
    let parts = |pack: PackId| {
        let mut parts = parts_for(program, pack);
        let theirs = counterpart(program, other, pack).map(|pack| parts_for(other, pack)).unwrap_or_default();
        let more = Vec::from_iter(theirs.into_iter().filter(|part| !parts.contains(part)));
        parts.extend(more);
        (pack, parts)
    };
    let selected = program.packs.entries().filter(|(_, pack)| pack.selected);
    Lab::new(&project.sources, program, selected.map(|(pack, _)| parts(pack)).collect())
}

/// The definitions of a program, as the grammar reads them.
struct Code<'p> {
    program: &'p Program,
    definitions: BTreeMap<FileId, Vec<std::ops::Range<usize>>>,
}

impl<'p> Code<'p> {
    fn of(program: &'p Program) -> Self {
        Self { program, definitions: BTreeMap::new() }
    }

    /// All that decides what the subject does: its own definition, those whose code it runs, and its memories and piles.
    fn behind(&mut self, subject: &Subject) -> BTreeSet<Vec<String>> {
        let program = self.program;
        let functions = subject.functions.iter().map(|&function| &program.functions[function]);
        let spans = functions.flat_map(|function| &program.spans[function.start as usize..function.end as usize]);
        let parent = subject.card.and_then(|card| program.names[card].parent).map(|parent| program.names[parent].span);
        let mut places = BTreeSet::new();
        for span in spans.copied().chain([subject.span]).chain(parent).filter(|span| span.file != FileId(0)) {
            let text = &program.files[span.file.0 as usize].text;
            let ranges = self.definitions.entry(span.file).or_insert_with(|| definition_ranges(text));
            let range = ranges.get(ranges.partition_point(|range| range.end <= span.start as usize));
            places.extend(range.map(|range| (span.file, range.start, range.end)));
        }
        let definitions =
            places.into_iter().map(|(file, start, end)| words_of(&program.files[file.0 as usize].text[start..end]));
        definitions.chain([subject.declarations(program)]).collect()
    }
}
