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
    /// Whether a text may name a skill, a label or another skill's mark that no pack has. That is so for a draft, while
    /// code that is being checked may have it under another name.
    pub allows_new_names: bool,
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

    /// Those that start at a place. `own` is the name of the skill, and `text` all of its text.
    pub(super) fn words(&self, rules: &Rules, own: &str, text: &str, letters: &[Letter], start: usize) -> Vec<Word> {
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
            for kind in self.quoted_kinds(&name, own, text) {
                let category = KINDS.iter().find(|row| row.0 == kind).map_or("", |row| row.1);
                let category = if kind == Base::Tag && !name.ends_with('技') { "Label" } else { category };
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

    pub(super) fn learn(&mut self, skill: &str, text: &str) {
        self.add(skill, Base::Skill);
        for (name, _) in text.split('“').filter_map(|piece| piece.split_once('”')) {
            Quoted { name, text }.introduced(skill).into_iter().for_each(|kind| self.add(name, kind));
        }
    }

    /// A name in quotation marks is what the packs have of that name, or what the words around it make it.
    fn quoted_kinds(&self, name: &str, own: &str, text: &str) -> Vec<Base> {
        if !sgs_dsl::is_name(name) {
            return Vec::new();
        }
        let (quoted, known) = (Quoted { name, text }, self.kinds(name));
        let is_held = |kind: &Base| HELD.contains(kind);
        let mut kinds = quoted.introduced(own);
        // The packs know whether cards of this name lie in a pile or only bear it.
        let are_cards = |kind: &Base| [Base::Pile, Base::Tag].contains(kind);
        if kinds.iter().any(are_cards) && known.iter().any(are_cards) {
            kinds.retain(|kind| !are_cards(kind));
            kinds.extend(known.iter().copied().filter(are_cards));
        } else if kinds.is_empty() {
            kinds.extend(known.iter().copied().filter(is_held));
        }
        let is_skill = name == own || known.contains(&Base::Skill);
        if !self.allows_new_names {
            kinds.retain(|kind| *kind != Base::Tag || known.contains(kind));
        } else if kinds.is_empty() && !is_skill && known.is_empty() {
            kinds.extend(quoted.likeliest());
        }
        let others = [is_skill.then_some(Base::Skill), known.contains(&Base::Name).then_some(Base::Name)];
        others.into_iter().flatten().chain(kinds).collect()
    }

    /// Whether neither the packs nor the text say that a mark or a pile of the text is one.
    pub fn is_guess(&self, name: &str, own: &str, text: &str) -> bool {
        let text: String = super::letters(text).iter().map(|letter| letter.0).collect();
        let quoted = Quoted { name, text: &text };
        self.kinds(name).is_empty() && name != own && quoted.introduced(own).is_empty()
    }
}

/// What a character or a card can have under a name.
const HELD: [Base; 3] = [Base::Mark, Base::Pile, Base::Tag];

/// A name in quotation marks, and the text that it is in.
struct Quoted<'a> {
    name: &'a str,
    text: &'a str,
}

impl Quoted<'_> {
    fn is_between(&self, before: &[&str], after: &[&str]) -> bool {
        before.iter().any(|word| self.text.contains(&format!("{word}“{}”", self.name)))
            || after.iter().any(|word| self.text.contains(&format!("“{}”{word}", self.name)))
    }

    fn has(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    /// What the text's measure words and verbs say that it is.
    fn introduced(&self, own: &str) -> Vec<Base> {
        if self.is_between(&["称为", "成为"], &[]) && self.is_between(&[], &["角色"]) {
            return vec![Base::Mark];
        }
        let is_mark = self.is_between(&["枚", "个", "标记"], &["标记"]);
        let is_called = self.is_between(&["称为", "称之为", "记为"], &[]);
        let are_cards = is_called || self.is_between(&["张", "作为", "置为"], &["牌"]);
        let cards = match self.has(&["武将牌", "置为", "作为", "移去", "移出", "扣置"]) {
            _ if !are_cards => None,
            // Cards that are called something, and are put nowhere, stay where they are.
            false if is_called => Some(Base::Tag),
            // Unless the skill puts cards aside, “its name”牌 are the cards that were got by it.
            false if self.name == own && !self.has(&["移"]) => None,
            _ => Some(Base::Pile),
        };
        is_mark.then_some(Base::Mark).into_iter().chain(cards).collect()
    }

    /// For one that only another skill explains. A skill's name has two characters or more.
    fn likeliest(&self) -> Option<Base> {
        let is_short = self.name.chars().count() == 1;
        if self.is_between(
            &["移去所有", "获得所有", "等量的", "等量"],
            &["中", "的花色", "的点数", "花色", "颜色", "点数"],
        ) {
            Some(Base::Pile)
        } else if self.is_between(&["移除", "移除所有", "移除其"], &["的数量", "数"])
            || is_short && self.is_between(&["有", "获得", "失去"], &[])
        {
            Some(Base::Mark)
        } else {
            let is_listed =
                self.is_between(&["”", "”、", "”和", "”与", "”或"], &[]) && self.has(&["获得", "失去", "发动"]);
            let is_skill = is_listed
                || self
                    .is_between(&["获得", "失去", "发动", "发动过", "拥有", "技能", "因", "重置", "复原"], &["失效"]);
            (is_skill && !is_short).then_some(Base::Skill)
        }
    }
}
