//! Whole generals, or a lone sentence, from pasted text.

use sgs_diagnostic::{Fallible, SourceFile, refusal, text};
use sgs_project::drafting::{Header, Manuscript, Section, identifier, quoted};
use sgs_text_lint::Columns;
use sgs_text_rules::Wanted;

use super::edits::short_line;
use super::generals::NEW_GENERAL;
use super::outline::Kind;
use super::pack::{Pack, missing};
use super::skills::{NEW_SKILL, card_text};

/// Each is drafted while the author waits.
const MAX_PASTED: usize = 60;

impl Pack<'_> {
    /// Skills with no header go to `general`, or to a new one. Gives the first general that got anything.
    pub fn paste(&mut self, general: Option<&str>, pasted: &str) -> Fallible<String> {
        if pasted.trim().is_empty() {
            return Err(missing(
                text!("the text", "描述"),
                text!("Write a sentence of card text.", "请写一句技能描述。"),
            ));
        }
        let manuscript =
            Manuscript::of_pasted(SourceFile { path: String::new(), text: pasted.into() }, &Columns::default());
        // What does not look like card text is still what the author wants on the card.
        let sections = match &manuscript {
            Ok(manuscript) => manuscript.sections(),
            Err(_) => vec![Section { header: None, skills: vec![Wanted { name: "", text: pasted }] }],
        };
        let count: usize = sections.iter().map(|section| section.skills.len().max(1)).sum();
        if count > MAX_PASTED {
            return Err(refusal(
                "io::too_large",
                text!(
                    "there are {count} skills, and at most {MAX_PASTED} can be pasted at once",
                    "共有 {count} 个技能，而一次最多粘贴 {MAX_PASTED} 个"
                ),
                text!("Paste it in parts, or open it as a file.", "请分几次粘贴，或把它作为文件打开。"),
            ));
        }
        self.notes.extend(manuscript.iter().flat_map(|manuscript| manuscript.remarks()).cloned());
        let (mut general, mut first) = (general.map(String::from), None);
        if let Some(blank) = general.take_if(|general| self.is_blank(general) && sections[0].header.is_some()) {
            self.delete_general(&blank)?;
        }
        for section in &sections {
            let key = match (section.header, &general) {
                (Some(header), _) => self.add_headed(header)?,
                (None, Some(general)) => general.clone(),
                (None, None) => self.add_general(NEW_GENERAL)?,
            };
            self.add_skills(&key, section)?;
            first.get_or_insert(key);
        }
        Ok(first.unwrap_or_default())
    }

    /// Whether it is as it was when it was added.
    fn is_blank(&self, general: &str) -> bool {
        self.find(Kind::General, general).is_some_and(|item| {
            let is_usual = |key: &str| ["kingdom", "hp", "male", "skills"].contains(&key);
            let is_unwritten = |skill: &String| self.own_skill(skill).is_some_and(|skill| skill.is_placeholder());
            item.name.starts_with(NEW_GENERAL)
                && item.definition.is_some()
                && item.settings().iter().all(|setting| is_usual(&setting.key.value))
                && item.references("skills").iter().all(is_unwritten)
                && !self.items.iter().any(|other| other.mentions(general))
        })
    }

    fn add_headed(&mut self, header: &Header) -> Fallible<String> {
        let (name, title) = header.name_and_title();
        let key = self.add_general(&short_line(name)?)?;
        let labelled = header.strings.iter().map(|(label, value)| (*label, value.as_str()));
        for (label, value) in title.map(|title| ("title", title)).into_iter().chain(labelled) {
            self.set(&key, label, Some(&quoted(&short_line(value)?)))?;
        }
        self.set_gender(&key, header.is_female == Some(true))?;
        let has_kingdom = self.set_kingdoms(&key, &header.kingdoms).is_ok();
        let has_hp = header.hp.is_some_and(|(hp, most)| self.set_health(&key, hp, most).is_ok());
        let has_armour = self.set_armour(&key, header.armour.unwrap_or(0)).is_ok();
        if !(has_kingdom && has_hp && has_armour) {
            self.notes.push(text!(
                "{name}: the kingdom, HP or armour could not be read, so check them.",
                "{name}：势力、体力或护甲没有读出来，请核对一下。"
            ));
        }
        Ok(key)
    }

    fn add_skills(&mut self, general: &str, section: &Section) -> Fallible<()> {
        let unwritten = self.get(Kind::General, general)?.references("skills");
        let is_new = |skill: &String| {
            skill.starts_with(NEW_SKILL) && self.own_skill(skill).is_some_and(|it| it.is_placeholder())
        };
        for skill in unwritten.into_iter().filter(is_new).collect::<Vec<_>>() {
            self.remove_skill(Some(general), &skill)?;
        }
        for &Wanted { name: given, text } in &section.skills {
            let (text, wanted) = (card_text(text)?, identifier(given, NEW_SKILL));
            let name = match self.find(Kind::Skill, &wanted) {
                Some(known) if known.text() == text || known.is_placeholder() => {
                    self.set_text(&known.name, &text)?;
                    known.name.clone()
                }
                _ => {
                    self.keep_meanings_of(Kind::Skill, &wanted)?;
                    self.define_skill(general, &wanted, &text)?
                }
            };
            if name != given && !given.is_empty() {
                self.notes.push(text!("{given} is called {name} here.", "“{given}”在这里记作“{name}”。"));
            }
            if !section.gives(given) {
                self.list_skill(general, &name)?;
            }
        }
        Ok(())
    }
}
