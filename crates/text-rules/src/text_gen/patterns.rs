//! Filling the slots of a pattern.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::{Form, Pattern, Piece, Slot, slots};

use super::effects::doer;
use super::people::{nominative, possessive};
use super::{Writer, Written, plain};
use crate::rule_tree::Term;

/// The pattern that a call is written from.
pub(super) fn pattern_for(call: &Term) -> Option<Pattern> {
    call.patterns().iter().find(|pattern| pattern.en.is_some() && call.suits(pattern)).cloned()
}

/// With the words of each parameter in its slot.
pub(super) fn spliced(pattern: &Pattern, words: &[(usize, Text)]) -> Text {
    let english = pattern.en.as_deref().unwrap_or_default();
    Text::build(|lang| {
        let (pieces, owning) = (lang.pick(english, &pattern.zh), lang.pick("'s", "的"));
        let (mut text, mut is_owned) = (String::new(), false);
        for piece in pieces {
            match piece {
                Piece::Words(run) => text += &run[if std::mem::take(&mut is_owned) { owning.len() } else { 0 }..],
                Piece::Slot(slot) => {
                    let Some((_, said)) = words.iter().find(|(parameter, _)| *parameter == slot.parameter) else {
                        continue;
                    };
                    // Where English has no possessive, 的 ends a longer phrase: 你与其的距离.
                    is_owned = is_followed(pieces, *slot, owning) && is_followed(english, *slot, "'s");
                    let is_subject = text.is_empty() || text.ends_with(" that ") || text.ends_with(" which ");
                    let said = match slot.form {
                        _ if is_owned => possessive(said),
                        Form::Person if is_subject => nominative(said),
                        _ => said.clone(),
                    };
                    text += said.get(lang);
                }
            }
        }
        text
    })
}

fn is_followed(pieces: &[Piece], person: Slot, by: &str) -> bool {
    let is_it = |pair: &[Piece]| matches!(pair, [Piece::Slot(slot), Piece::Words(next)] if *slot == person && next.starts_with(by));
    person.form == Form::Person && pieces.windows(2).any(is_it)
}

impl Writer {
    /// Without its doer, whom the sentence has already named.
    pub(super) fn predicate(&mut self, mut pattern: Pattern, call: &Term) -> Written {
        if let Some(doer) = pattern.doer() {
            pattern.zh.remove(0);
            let en = pattern.en.get_or_insert_default();
            if matches!(en.first(), Some(Piece::Slot(slot)) if slot.parameter == doer) {
                en.remove(0);
            }
        }
        let text = self.fill(&pattern, call)?;
        Ok(Text { en: text.en.trim_start().into(), ..text })
    }

    /// The slots are worded in the Chinese order, which settles what is a first mention.
    pub(super) fn fill(&mut self, pattern: &Pattern, call: &Term) -> Written {
        let (mut pattern, card) = (pattern.clone(), self.this_card());
        for piece in pattern.zh.iter_mut().chain(pattern.en.iter_mut().flatten()) {
            if let Piece::Words(run) = piece {
                *run = run.replace("that card", &card.en).replace("此牌", &card.zh);
            }
        }
        let mut words: Vec<(usize, Text)> = Vec::new();
        for slot in slots(&pattern.zh).chain(slots(pattern.en.as_deref().unwrap_or_default())) {
            if words.iter().all(|(parameter, _)| *parameter != slot.parameter) {
                words.push((slot.parameter, self.slot(slot, &pattern, call)?));
            }
        }
        let text = spliced(&pattern, &words);
        Ok(Text { en: text.en.replace(" 1 cards", " 1 card").replace(" 1 more cards", " 1 more card"), ..text })
    }

    fn slot(&mut self, slot: Slot, pattern: &Pattern, call: &Term) -> Written {
        let part = call.parts.get(slot.parameter).ok_or(call.span)?;
        match slot.form {
            Form::Person if part.is("each") && part.parts[0].is("pick") && is_followed(&pattern.zh, slot, "造成") => {
                self.person(part).map(|who| text!("each of {who}", "{who}各"; who))
            }
            Form::Person => self.person(part),
            Form::Cards => {
                let actor = doer(call).cloned().unwrap_or_else(|| Term::player("self", call.span));
                self.cards(part, Some(&actor))
            }
            Form::Digits => self.number(part).map(|number| plain(&number, &number)),
            Form::Numeral => self.count(part),
            Form::Period => Self::period(part),
            Form::Skill | Form::Name => self.names(part),
            Form::Event => Err(part.span),
        }
    }
}
