//! What a word's pattern states, found by reading it as a text with stand-ins in its slots.

use sgs_prelude::pattern::{Form, Pattern, Piece, slots};

use super::{Dictionary, read};
use crate::fact::{Fact, ME, THEM, Topic};

/// The stand-in for a number is this plus the position of its parameter.
const FIRST_STAND_IN: usize = 7000;

#[derive(Debug, Default)]
pub(crate) struct Sample {
    /// The last, if it has several.
    pub verb: Option<String>,
    pub timing: Option<String>,
    /// Each parameter that is the amount of a verb, with that verb.
    pub amounts: Vec<(usize, String)>,
    /// What it states whatever fills its slots, but that a number may be a stand-in.
    pub rest: Vec<Fact>,
}

impl Sample {
    /// `cards` is what a text calls the cards of its slots.
    pub(super) fn of(pattern: &Pattern, cards: &str, dictionary: &Dictionary) -> Self {
        let first_person = slots(&pattern.zh).find(|slot| slot.form == Form::Person);
        let filled = |piece: &Piece| match piece {
            Piece::Words(words) => sgs_dsl::simplified(words).into_owned(),
            Piece::Slot(slot) => match slot.form {
                Form::Person if Some(*slot) == first_person => ME.into(),
                Form::Person => THEM.into(),
                Form::Cards => cards.into(),
                Form::Digits | Form::Numeral => Self::stand_in(slot.parameter),
                Form::Event => "伤害".into(),
                Form::Skill => "技能".into(),
                Form::Period | Form::Name => String::new(),
            },
        };
        let mut statements = read(&pattern.zh.iter().map(filled).collect::<String>(), dictionary).statements;
        statements.sort_by_key(|statement| statement.range.start);
        let mut rest: Vec<Fact> = statements.iter().map(|statement| statement.any_of[0].clone()).collect();
        let last = |topic| rest.iter().rfind(|fact| fact.topic == topic).map(|fact| fact.value.clone());
        let (verb, timing) = (last(Topic::Effect), last(Topic::Timing));

        let mut amounts = Vec::new();
        for slot in slots(&pattern.zh) {
            let is_it = |fact: &mut Fact| fact.topic == Topic::Amount && fact.value == Self::stand_in(slot.parameter);
            let is_of_verb = |fact: &mut Fact| is_it(fact) && !["角色", "至多", "至少"].contains(&fact.about.as_str());
            amounts.extend(rest.extract_if(.., is_of_verb).map(|fact| (slot.parameter, fact.about)));
        }
        let has = |form| slots(&pattern.zh).any(|slot| slot.form == form);
        rest.retain(|fact| match fact.topic {
            // In 令{target}摸牌 the last verb is not the doer's.
            Topic::Actor if fact.value == THEM && pattern.doer().is_some() => true,
            Topic::Actor | Topic::Recipient => Some(&fact.about) != verb.as_ref() || !has(Form::Person),
            Topic::Zone | Topic::Owner => !has(Form::Cards),
            _ => true,
        });
        Self { verb, timing, amounts, rest }
    }

    pub fn stand_in(parameter: usize) -> String {
        (FIRST_STAND_IN + parameter).to_string()
    }
}
