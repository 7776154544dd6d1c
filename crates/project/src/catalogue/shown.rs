//! Everything of one name, with its source and the verdict on its text.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, FileId, Lang, Span, text};
use sgs_dsl::{OwnNames, code_within, definition_ranges};
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::vocabulary::Class;
use sgs_text_rules::TextRules;

use super::entries::{CardEntry, GeneralEntry, ModeEntry, SkillEntry};
use super::texts::Judgement;
use crate::names::{Qualified, unknown};

/// Something of the wanted name, and where it is defined.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Shown {
    #[serde(flatten)]
    thing: Thing,
    file: String,
    line: usize,
    /// Its definition, as it is written.
    source: String,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Thing {
    General {
        #[serde(flatten)]
        entry: GeneralEntry,
        skill_details: Vec<JudgedSkill>,
    },
    Skill {
        #[serde(flatten)]
        skill: JudgedSkill,
        /// Those who have it.
        generals: Vec<String>,
    },
    Card {
        #[serde(flatten)]
        entry: CardEntry,
        /// Null if it has no text of its own.
        review: Option<Judgement>,
        /// The card that it counts as.
        variant_of: Option<String>,
    },
    Mode {
        #[serde(flatten)]
        entry: ModeEntry,
        /// What wins are counted under.
        sides: Vec<String>,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
struct JudgedSkill {
    #[serde(flatten)]
    entry: SkillEntry,
    /// Null if it has no text of its own.
    review: Option<Judgement>,
}

/// `wanted` is a name, `pack::name`, or a general's id.
pub fn find(text_rules: &TextRules, wanted: &str, lang: Lang) -> Fallible<Vec<Shown>> {
    let program = text_rules.program();
    let name = Qualified::of(wanted);
    let (mut found, mut last_resorts, mut known) = (Vec::new(), Vec::new(), Vec::new());
    // The first name is the one to suggest.
    let mut consider = |names: &[&String], home: PackId, span: Span, thing: &dyn Fn() -> Thing| {
        known.push(names[0].clone());
        if name.means(program, home, names) {
            let (file, line) = text_rules.locator().place(span);
            let shown = Shown { thing: thing(), file: file.to_string(), line, source: definition_at(program, span) };
            if program.gives_way(home) { &mut last_resorts } else { &mut found }.push(shown);
        }
    };
    let review = |id: SkillId| Judgement::of(text_rules, id, lang);
    let judged = |id: SkillId| JudgedSkill { entry: SkillEntry::of(text_rules, id), review: review(id) };
    for general in program.generals.iter().skip(1) {
        consider(&[&general.key, &general.name, &general.id], general.pack, general.span, &|| Thing::General {
            entry: GeneralEntry::of(program, general),
            skill_details: general.skills.iter().copied().map(judged).collect(),
        });
    }
    for (id, skill) in program.skills.entries().skip(1).filter(|(_, skill)| skill.origin == SkillOrigin::General) {
        consider(&[&skill.name], skill.pack, skill.span, &|| {
            let owners = program.generals.iter().filter(|general| general.skills.contains(&id));
            Thing::Skill { skill: judged(id), generals: owners.map(|general| general.key.clone()).collect() }
        });
    }
    for card in program.names.iter().skip(1) {
        consider(&[&card.name], card.pack, card.span, &|| Thing::Card {
            entry: CardEntry::of(text_rules, card),
            review: review(card.skill),
            variant_of: card.parent.map(|parent| program.names[parent].name.clone()),
        });
    }
    for (_, mode) in program.named_modes() {
        consider(&[&mode.name], mode.pack, mode.span, &|| Thing::Mode {
            entry: ModeEntry::of(program, mode),
            sides: mode.sides.iter().map(|&side| program.symbols[side].name.clone()).collect(),
        });
    }
    let found = if found.is_empty() { last_resorts } else { found };
    if found.is_empty() {
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        return Err(unknown(&text!("general, skill, card or mode", "武将、技能、牌或模式"), wanted, &known));
    }
    Ok(found)
}

/// Without the comments that follow it, which belong to the next one.
fn definition_at(program: &Program, span: Span) -> String {
    let text = program.files.get(span.file.0 as usize).map_or("", |file| &file.text);
    let range = definition_ranges(text).into_iter().find(|range| range.contains(&(span.start as usize)));
    let written = range.and_then(|range| Some(&text[range.start..code_within(text, range)?.end]));
    written.unwrap_or_default().trim_start().into()
}

impl Shown {
    pub fn describe(&self, lang: Lang) -> String {
        let verdict = |review: &Option<Judgement>, indent| {
            review.as_ref().map(|review| review.describe(indent).get(lang).to_string()).unwrap_or_default()
        };
        let (summary, pack) = match &self.thing {
            Thing::General { entry: entry @ GeneralEntry { key, id, title, pack, .. }, skill_details } => {
                let line = |JudgedSkill { entry, review }: &JudgedSkill| {
                    format!(
                        "\n  {}：{}{}",
                        entry.name,
                        entry.text.as_deref().unwrap_or_default(),
                        verdict(review, "    ")
                    )
                };
                let (skills, facts): (String, _) = (skill_details.iter().map(line).collect(), entry.summary());
                let summary = text!(
                    "general {key}  {title}  {id}\n  {facts}{skills}",
                    "武将 {key}  {title}  {id}\n  {facts}{skills}";
                    facts
                );
                (summary, pack)
            }
            Thing::Skill { skill: JudgedSkill { entry: SkillEntry { name, text, pack, .. }, review }, generals } => {
                let (text, generals, verdict) =
                    (text.as_deref().unwrap_or_default(), generals.join(" "), verdict(review, "  "));
                (
                    text!(
                        "skill {name}\n  {text}\n  generals: {generals}{verdict}",
                        "技能 {name}\n  {text}\n  武将：{generals}{verdict}"
                    ),
                    pack,
                )
            }
            Thing::Card { entry: CardEntry { name, text, class, slot, copies, range, pack, .. }, review, .. } => {
                let class =
                    Class::ALL.iter().find(|known| Some(known.spelling()) == *class).map(|class| class.shown(lang));
                let (kind, text, verdict) = (
                    slot.clone().or(class).unwrap_or_default(),
                    text.as_deref().unwrap_or_default(),
                    verdict(review, "  "),
                );
                let range = range.map(|range| text!(", range {range}", "，攻击范围 {range}")).unwrap_or_default();
                (
                    text!("card {name} ({kind}{range})\n  {text}\n  copies: {copies}{verdict}", "牌 {name}（{kind}{range}）\n  {text}\n  张数：{copies}{verdict}"; range),
                    pack,
                )
            }
            Thing::Mode { entry: ModeEntry { name, text, players, packs, options, pack, .. }, sides } => {
                let options = options.iter().map(|option| {
                    format!(
                        "\n  --option {}={}  {}",
                        option.name,
                        option.values,
                        option.text.as_deref().unwrap_or_default()
                    )
                });
                let (options, players): (String, Vec<String>) =
                    (options.collect(), players.iter().map(u8::to_string).collect());
                let (text, [players, packs, sides]) =
                    (text.as_deref().unwrap_or_default(), [&players, packs, sides].map(|all| all.join(" ")));
                let summary = text!(
                    "mode {name}\n  {text}\n  players: {players}\n  packs: {packs}\n  sides: {sides}{options}",
                    "模式 {name}\n  {text}\n  人数：{players}\n  扩展包：{packs}\n  阵营：{sides}{options}"
                );
                (summary, pack)
            }
        };
        let Self { file, line, source, .. } = self;
        let in_chinese = || sgs_dsl::convert(FileId(0), source, Lang::Zh, &OwnNames::of([source.as_str()])).ok();
        let source = (lang == Lang::Zh).then(in_chinese).flatten().unwrap_or_else(|| source.clone());
        let source = source.trim_end();
        text!("{summary}\n  in {pack}, at {file}:{line}\n\n{source}", "{summary}\n  属于 {pack}，位于 {file}:{line}\n\n{source}"; summary)
            .get(lang)
            .into()
    }
}
