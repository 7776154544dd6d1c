//! The skills and cards that bear on how a general's skills resolve: the FAQ to publish with its card.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, Text, counted, text};
use sgs_dsl::same_name;
use sgs_explore::{Bearing, Subject, Workers, interactions};
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::SkillOrigin;

use super::lab::{Lab, parts_for};
use super::style::Style;
use super::versions::indented;
use crate::diff;
use crate::names::{Qualified, unknown};
use crate::project::Project;

/// What `sgs show --interactions` found.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Interactions {
    /// The general, or the one skill or card that was asked about.
    name: String,
    skills: Vec<String>,
    interactions: Vec<Interaction>,
    /// How many other skills and cards there are.
    partners: usize,
    /// How many tables were played.
    games: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Interaction {
    skill: String,
    /// The other skill or card.
    with: String,
    pack: String,
    /// The first general who has that, if any does.
    general: Option<String>,
    effect: Bearing,
    /// A test of it.
    scenario: String,
    trace: String,
    /// Of the same steps, if the other did nothing.
    trace_without: String,
}

impl Interactions {
    /// `wanted` is a general, a skill or a card, as `sgs show` takes it. `progress` is told how many of its skills are
    /// done, of how many.
    pub fn of(
        project: &Project,
        program: &Program,
        wanted: &str,
        lang: Lang,
        workers: &impl Workers,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Fallible<Self> {
        let (name, skills) = find(program, wanted)?;
        let packs = skills.iter().map(|&skill| program.skills[skill].pack);
        let lab =
            Lab::new(&project.sources, program, BTreeMap::from_iter(packs.map(|it| (it, parts_for(program, it)))))?;
        let (program, everyone) = (lab.program(), Subject::all(lab.program(), |_| true));
        let partners = Vec::from_iter(everyone.iter().filter(|it| !skills.contains(&it.skill) && it.mode.is_none()));
        let own = Vec::from_iter(skills.iter().filter_map(|&skill| lab.subjects.iter().find(|it| it.skill == skill)));
        let (mut all, mut games) = (Vec::new(), 0);
        for (done, subject) in (0..).zip(&own) {
            progress(done, own.len() as u64);
            let (found, tables) = interactions(program, lab.kit(subject), subject, &partners, workers);
            let style = Style::of(&project.sources, program, subject, lang);
            let mut found = Vec::from_iter(found.into_iter().map(|it| {
                let partner = partners[it.partner];
                Interaction {
                    skill: subject.name.clone(),
                    with: partner.name.clone(),
                    pack: program.packs[partner.pack].name.clone(),
                    general: partner.general.map(|general| program.generals[general].key.clone()),
                    effect: it.bearing,
                    scenario: style.laid_out(it.source.get(style.lang)),
                    trace: it.trace.get(lang).into(),
                    trace_without: it.trace_without.get(lang).into(),
                }
            }));
            found.sort_by_key(|it| Reverse(it.effect));
            all.extend(found);
            games += tables;
        }
        let skills = own.iter().map(|subject| subject.name.clone()).collect();
        Ok(Self { name, skills, interactions: all, partners: partners.len(), games })
    }

    pub fn describe(&self, lang: Lang) -> String {
        let of_skill = |skill: &String| {
            let entries =
                Vec::from_iter(self.interactions.iter().filter(|it| it.skill == *skill).map(|it| it.describe(lang)));
            let none = lang.pick("Nothing was seen to bear on it.", "没有发现影响它结算的技能或牌。");
            format!("{skill}\n{}\n", indented(&if entries.is_empty() { none.into() } else { entries.join("\n") }))
        };
        let [found, games] =
            [(self.interactions.len(), "interaction", "条相互作用"), (self.games, "game", "局")].map(counted);
        let (name, partners) = (&self.name, self.partners);
        let total = text!(
            "{name}: {found} with {partners} other skills and cards, in {games}. Lines with + are the other's doing, and those with - would happen without it.",
            "{name}：与其他 {partners} 个技能和牌共试了 {games}，发现 {found}。带 + 的行由对方引起，带 - 的行是没有它时会发生的事。"; found, games
        );
        self.skills.iter().map(of_skill).collect::<String>() + total.get(lang)
    }
}

impl Interaction {
    fn describe(&self, lang: Lang) -> String {
        let Self { skill, with, .. } = self;
        let other = self
            .general
            .as_ref()
            .map_or(Text::build(|_| with.clone()), |who| text!("{with} ({who})", "{with}（{who}）"));
        let head = match self.effect {
            Bearing::Prevents => text!("{other} can prevent {skill}", "{other}可以阻止{skill}"; other),
            Bearing::Changes => text!("{other} changes how {skill} resolves", "{other}会改变{skill}的结算"; other),
            Bearing::Interrupts => text!("{other} acts in the middle of {skill}", "{other}会插入{skill}的结算"; other),
        };

        // Two rules that are always on may leave no line, and then only the test shows how they meet.
        let trace = diff::signed(&diff::lines(&self.trace_without, &self.trace));
        format!(
            "{}\n{}",
            head.get(lang),
            indented(if self.trace == self.trace_without { &self.scenario } else { &trace })
        )
    }
}

/// The user's own comes before a shipped one of the same name.
fn find(program: &Program, wanted: &str) -> Fallible<(String, Vec<SkillId>)> {
    let name = Qualified::of(wanted);
    let generals = program.generals.iter().skip(1);
    let generals = generals.map(|it| (it.pack, vec![&it.key, &it.name, &it.id], it.skills.clone()));
    let skills = program.skills.entries().skip(1).filter(|(_, skill)| skill.origin != SkillOrigin::Mode);
    let all = Vec::from_iter(generals.chain(skills.map(|(id, skill)| (skill.pack, vec![&skill.name], vec![id]))));

    let rank = |(home, names, _): &&(PackId, Vec<&String>, Vec<SkillId>)| {
        (!program.packs[*home].selected, program.gives_way(*home), !same_name(names[0], name.name))
    };
    let (_, names, skills) =
        all.iter().filter(|(home, names, _)| name.means(program, *home, names)).min_by_key(rank).ok_or_else(|| {
            unknown(
                &text!("general, skill or card", "武将、技能或牌"),
                wanted,
                &Vec::from_iter(all.iter().map(|it| it.1[0].as_str())),
            )
        })?;
    Ok((names[0].clone(), skills.clone()))
}
