//! The texts of cards, skills and generals, for reading at the table.

use sgs_diagnostic::Lang;
use sgs_dsl::same_name;
use sgs_runtime::ids::{CardId, GeneralId, NameId, SkillId};
use sgs_runtime::program::{General, SkillOrigin};
use sgs_runtime::trace::Names;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, CardView, PlayerView, Prompt, Question, View};
use sgs_text_rules::TextRules;
use unicode_width::UnicodeWidthStr;

/// A name and its text.
pub type Entry = (String, String);

#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub names: Names<'a>,
    pub text_rules: &'a TextRules<'a>,
}

impl Texts<'_> {
    /// A skill with no text gets one written from its code.
    pub fn skill(&self, skill: SkillId) -> Entry {
        let (program, skill) = (self.text_rules.program(), self.names.version_of(skill));
        match program.skills[skill].origin {
            SkillOrigin::Card(name) => self.card(name),
            SkillOrigin::General => {
                let text = program.skills[skill].text.clone().or_else(|| self.generated(skill));
                (program.skills[skill].name.clone(), text.unwrap_or_default())
            }
            SkillOrigin::Mode => {
                let mode = program.modes.iter().find(|mode| mode.skill == skill);
                (program.skills[skill].name.clone(), mode.and_then(|mode| mode.text.clone()).unwrap_or_default())
            }
        }
    }

    fn generated(&self, skill: SkillId) -> Option<String> {
        Some(self.text_rules.write(skill).ok()?.get(self.names.lang).into())
    }

    /// Texts are mostly Chinese, so a player in English also gets what the code says.
    pub(crate) fn with_translation(&self, skill: SkillId) -> Vec<Entry> {
        let entry = self.skill(skill);
        let is_wanted =
            self.names.lang == Lang::En && self.text_rules.program().skills[skill].origin != SkillOrigin::Mode;
        let english = is_wanted.then(|| self.generated(self.names.version_of(skill))).flatten();
        let english = english.filter(|text| *text != entry.1).map(|text| (" ".repeat(entry.0.width()), text));
        [entry].into_iter().chain(english).collect()
    }

    pub(crate) fn card(&self, name: NameId) -> Entry {
        let program = self.text_rules.program();
        let (card, lang) = (&program.names[name], self.names.lang);
        let range = card.range.map(|range| lang.pick(format!("Range {range}. "), format!("攻击范围{range}。")));
        let text = card.text.as_ref().or(program.names[program.root(name)].text.as_ref());
        (card.name.clone(), range.unwrap_or_default() + text.map_or("", String::as_str))
    }

    fn summary(&self, general: &General) -> Entry {
        let (hp, armour, lang) = (general.printed_hp(), general.armour, self.names.lang);
        let kingdom = general.kingdoms().map(|kingdom| self.names.symbol(kingdom)).collect::<Vec<_>>().join("/");
        let armour = (armour > 0).then(|| lang.pick(format!(", {armour} armour"), format!("，{armour}护甲")));
        let (armour, gender) = (armour.unwrap_or_default(), general.gender.shown(lang));
        let summary = lang
            .pick(format!("{kingdom}, {hp} HP{armour}, {gender}"), format!("{kingdom}，{hp}体力{armour}，{gender}"));
        let generals = &self.text_rules.program().generals;
        let companions = lang.join(general.companions.iter().map(|&other| &generals[other].key));
        let companions = (!companions.is_empty())
            .then(|| lang.pick(format!(", companion of {companions}"), format!("，与{companions}珠联璧合")));
        (general.key.clone(), summary + &companions.unwrap_or_default())
    }

    pub fn own_skills(&self, player: &PlayerView) -> Vec<Entry> {
        self.names
            .own_skills(player)
            .chain(player.hidden_skills.iter().copied())
            .map(|skill| self.skill(skill))
            .collect()
    }

    /// What to read beside an answer.
    pub fn of_answer(&self, view: &View, question: &Question, answer: Answer) -> Vec<Entry> {
        let program = self.text_rules.program();
        match (answer, question.prompt) {
            (Answer::Card(id), _) => visible(view, id).map(|card| self.card(card.name)).into_iter().collect(),
            (Answer::Skill { clause, .. } | Answer::Convert { clause, .. }, _) => {
                vec![self.skill(program.clauses[clause].borrowed.unwrap_or(program.clauses[clause].skill))]
            }
            (Answer::Value(word), Prompt::Pick(Base::General)) => {
                let general = &program.generals[GeneralId::from_word(word)];
                [self.summary(general)]
                    .into_iter()
                    .chain(general.skills.iter().map(|&skill| self.skill(skill)))
                    .collect()
            }
            (Answer::Value(word), Prompt::Pick(Base::Skill)) => vec![self.skill(SkillId::from_word(word))],
            (Answer::Value(word), Prompt::Pick(Base::Name)) => vec![self.card(NameId::from_word(word))],
            _ => Vec::new(),
        }
    }

    /// A seat by its number or its name, or else anything of that name. Empty if there is nothing.
    pub fn about(&self, view: &View, name: &str) -> Vec<Entry> {
        let program = self.text_rules.program();
        let is_meant = |seat| name.parse() == Ok(usize::from(seat) + 1) || self.names.seats[usize::from(seat)] == name;
        if let Some((player, seat)) = view.players.iter().zip(0u8..).find(|&(_, seat)| is_meant(seat)) {
            let cards = player.equipment.iter().chain(&player.judgement).map(|card| program.names[card.name].skill);
            let title = (self.names.seats[usize::from(seat)].clone(), self.names.conditions(player).join("  "));
            let skills = self.names.own_skills(player).chain(player.hidden_skills.iter().copied()).chain(cards);
            return [title].into_iter().chain(skills.flat_map(|skill| self.with_translation(skill))).collect();
        }
        let generals = program.generals.iter().filter(|general| same_name(&general.key, name)).flat_map(|general| {
            let skills = general.skills.iter().flat_map(|&skill| self.with_translation(skill));
            [self.summary(general)].into_iter().chain(skills)
        });
        // Every card and mode has a skill of its own name.
        let skills = program.skills.entries().filter(|(_, skill)| same_name(&skill.name, name));
        let mut entries: Vec<Entry> = generals.chain(skills.flat_map(|(id, _)| self.with_translation(id))).collect();
        for (id, _) in program.names.entries().filter(|(_, card)| same_name(&card.name, name)) {
            entries.extend(Some(self.card(id)).filter(|entry| !entries.contains(entry)));
        }
        entries
    }

    pub fn known_names(&self) -> impl Iterator<Item = &str> {
        let program = self.text_rules.program();
        let generals = program.generals.iter().map(|general| general.key.as_str());
        generals.chain(program.skills.iter().map(|skill| skill.name.as_str()))
    }
}

pub fn visible(view: &View, id: CardId) -> Option<&CardView> {
    let held = view.players.iter().flat_map(|player| {
        let piled = player.piles.iter().flat_map(|(_, card)| card);
        player.hand.iter().chain(&player.equipment).chain(&player.judgement).chain(piled)
    });
    held.chain(view.processing.iter().flatten())
        .chain(&view.deck_seen)
        .chain(&view.discard_pile)
        .find(|card| card.id == id)
}
