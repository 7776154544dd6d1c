//! The names that a text can use, which come from the loaded packs, and its numbers.

use std::collections::HashMap;

use sgs_dsl::{is_numeral, numeral_value, simplified};
use sgs_runtime::Program;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::vocabulary::Base;

use super::chart::{Letter, Word};
use super::rules::Rules;
use super::template::Template;

/// The category of each kind of name, and whether a text puts it in quotation marks.
const KINDS: [(Base, &str, bool); 10] = [
    (Base::Name, "CardWord", false),
    (Base::General, "General", false),
    (Base::Kingdom, "Kingdom", false),
    (Base::Role, "Role", false),
    (Base::Nature, "NatureWord", false),
    (Base::Slot, "SlotWord", false),
    (Base::Tag, "Tag", false),
    (Base::Skill, "SkillWord", true),
    (Base::Pile, "Pile", true),
    (Base::Mark, "Mark", true),
];

/// In characters.
const LONGEST_NAME: usize = 12;

#[derive(Debug, Clone, Default)]
pub(crate) struct Lexicon {
    kinds: HashMap<String, Vec<Base>>,
}

impl Lexicon {
    pub fn of(program: &Program) -> Self {
        let mut lexicon = Self::default();
        let skills = program.skills.iter().filter(|skill| skill.origin == SkillOrigin::General);
        let marks = program.variables.iter().filter(|variable| variable.mark);
        (program.names.iter().filter(|card| card.class.is_some()).map(|card| (&card.name, Base::Name)))
            .chain(program.generals.iter().map(|general| (&general.name, Base::General)))
            .chain(program.symbols.iter().map(|symbol| (&symbol.name, symbol.kind)))
            .chain(skills.map(|skill| (&skill.name, Base::Skill)))
            .chain(marks.map(|mark| (&mark.name, Base::Mark)))
            .for_each(|(name, kind)| lexicon.add(name, kind));
        lexicon
    }

    pub fn add(&mut self, name: &str, kind: Base) {
        let kinds = self.kinds.entry(simplified(name).into()).or_default();
        kinds.extend((!kinds.contains(&kind)).then_some(kind));
    }

    pub fn kinds(&self, name: &str) -> &[Base] {
        self.kinds.get(name).map_or(&[], Vec::as_slice)
    }

    /// Those that start at a place. `own` is the name of the skill whose text it is.
    pub(super) fn words(&self, rules: &Rules, own: &str, letters: &[Letter], start: usize) -> Vec<Word> {
        let mut words = Vec::new();
        let mut add = |category: &str, length: usize, meaning: Template| {
            words.extend(rules.category(category).map(|category| (category, start + length, meaning)));
        };
        let named = |name: &str, kind: Base| {
            Template::node("named", vec![Template::leaf(&format!("\"{name}")), Template::leaf(kind.names().0)])
        };
        let ahead = || letters[start..].iter().map(|letter| letter.0);
        let is_figure = |c: char| c.is_ascii_digit() || is_numeral(c);
        if start == 0 || !is_figure(letters[start - 1].0) {
            let figures: String = ahead().take_while(|&c| is_figure(c)).collect();
            if let Some(number) = figures.parse().ok().or_else(|| numeral_value(&figures)) {
                add("Figure", figures.chars().count(), Template::leaf(&number.to_string()));
            }
        }
        if letters[start].0 == '“' {
            let Some(length) = ahead().take(LONGEST_NAME + 2).position(|c| c == '”') else { return words };
            let name: String = ahead().take(length).skip(1).collect();
            for kind in self.quoted_kinds(&name, own, letters) {
                let category = KINDS.iter().find(|row| row.0 == kind).map_or("", |row| row.1);
                add(category, length + 1, named(&name, kind));
            }
            return words;
        }
        let (mut name, is_bracketed) = (String::new(), start > 0 && letters[start - 1].0 == '【');
        for (index, c) in ahead().take(LONGEST_NAME).enumerate() {
            name.push(c);
            for &(kind, category, _) in KINDS.iter().filter(|row| !row.2 && self.kinds(&name).contains(&row.0)) {
                add(category, index + 1, named(&name, kind));
            }
            // Fan packs put skills between the brackets of cards.
            if is_bracketed && (name == own || self.kinds(&name).contains(&Base::Skill)) {
                add("BareSkill", index + 1, named(&name, Base::Skill));
            }
        }
        words
    }

    /// A name in quotation marks is what the packs have of that name, or what the text's measure words make it.
    fn quoted_kinds(&self, name: &str, own: &str, letters: &[Letter]) -> Vec<Base> {
        let text: String = letters.iter().map(|letter| letter.0).collect();
        let says = |before: &[&str], after: &[&str]| {
            before.iter().any(|word| text.contains(&format!("{word}“{name}”")))
                || after.iter().any(|word| text.contains(&format!("“{name}”{word}")))
        };
        let known = self.kinds(name);
        let is_mark = says(&["枚", "个"], &["标记"]);
        let is_pile = says(&["张", "称为", "称之为", "作为", "置为", "记为"], &["牌"]);
        // Unless the skill puts cards aside, “its name”牌 are the cards that were got by it.
        let is_pile = is_pile
            && (name != own || ["武将牌", "称", "置为", "作为", "记为", "移"].iter().any(|word| text.contains(word)));
        let is_skill = name == own || known.contains(&Base::Skill);
        // A name that nothing explains may be a pile or a mark of another skill. The text does not say which.
        [
            (Base::Skill, is_skill),
            (Base::Mark, is_mark || !is_pile && known.contains(&Base::Mark)),
            (Base::Pile, is_pile || !is_mark && known.contains(&Base::Pile)),
            (Base::Tag, known.contains(&Base::Tag)),
            (Base::Name, known.contains(&Base::Name)),
        ]
        .into_iter()
        .filter_map(|(kind, is)| is.then_some(kind).filter(|_| sgs_dsl::is_name(name)))
        .collect()
    }
}
