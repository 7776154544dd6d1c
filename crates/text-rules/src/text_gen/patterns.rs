//! Filling the slots of a pattern.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::{Form, Pattern, Piece, Slot, slots};
use sgs_runtime::vocabulary::Base;

use super::effects::doer;
use super::english::plural;
use super::people::{nominative, possessive};
use super::{Writer, Written, plain};
use crate::rule_tree::Term;

/// How a test's Chinese is denied. The first row whose words it has is taken.
const DENIALS: [(&str, &str); 16] = [
    ("未被", "已被"),
    ("已", "未"),
    ("存活", "已死亡"),
    ("背面朝上", "正面朝上"),
    ("拥有", "没有"),
    ("进入过", "未进入过"),
    ("跳过了", "未跳过"),
    ("处于", "不处于"),
    ("正在", "并非正在"),
    ("无效", "有效"),
    ("可", "不可"),
    ("能", "不能"),
    ("在", "不在"),
    ("有", "没有"),
    ("为", "不为"),
    ("是", "不是"),
];

/// With the words of each parameter in its slot.
pub(super) fn spliced(pattern: &Pattern, words: &[(usize, Text)]) -> Text {
    let english = pattern.en.as_deref().unwrap_or_default();
    Text::build(|lang| {
        let (pieces, owning) = (lang.pick(english, &pattern.zh), lang.pick("'s", "的"));
        let (mut text, mut is_owned, mut is_pluralised) = (String::new(), false, false);
        for piece in pieces {
            match piece {
                Piece::Words(run) if std::mem::take(&mut is_pluralised) => text += &run[1..],
                Piece::Words(run) => text += &run[if std::mem::take(&mut is_owned) { owning.len() } else { 0 }..],
                Piece::Slot(slot) => {
                    let Some((_, said)) = words.iter().find(|(parameter, _)| *parameter == slot.parameter) else {
                        continue;
                    };
                    // Where English has no possessive, 的 ends a longer phrase: 你与其的距离.
                    is_owned =
                        is_followed(pieces, *slot, owning) && (text.is_empty() || is_followed(english, *slot, "'s"));
                    let is_subject = text.is_empty() || text.ends_with(" that ") || text.ends_with(" which ");
                    let is_plural = pieces.windows(2).any(|pair| matches!(pair, [Piece::Slot(own), Piece::Words(next)] if own == slot && next.starts_with("s ")));
                    if is_plural {
                        text += plural(said.clone()).en.as_str();
                        is_pluralised = true;
                        continue;
                    }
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
    /// The pattern that a call is written from.
    pub(super) fn pattern_for(&self, call: &Term) -> Option<Pattern> {
        let suits = |pattern: &&Pattern| {
            let is_met = |(at, word): &(usize, String)| {
                let name = call.parts.get(*at).and_then(Term::name);
                let as_written = Pattern { conditions: vec![(*at, word.clone())], zh: Vec::new(), en: None };
                call.suits(&as_written)
                    || word
                        .strip_prefix("this ")
                        .is_some_and(|what| name == Some(if what == "skill" { &self.name } else { what }))
            };
            pattern.en.is_some() && pattern.conditions.iter().all(is_met)
        };
        call.patterns().iter().find(suits).cloned()
    }

    /// From a pattern whose slots are these terms, by position.
    pub(super) fn say(&mut self, en: &str, zh: &str, terms: &[&Term]) -> Written {
        let span = terms.first().map_or(self.span, |term| term.span);
        let parts = Term::new("list", terms.iter().copied().cloned().collect(), Base::Void.one(), span);
        self.fill(&parts.pattern(zh, en).ok_or(span)?, &parts)
    }

    /// A test that has a pattern, or its denial.
    pub(super) fn asserted(&mut self, test: &Term, holds: bool) -> Written {
        let mut pattern = self.pattern_for(test).ok_or(test.span)?;
        let mut is_denied = [holds; 2];
        for (plain, denied) in DENIALS {
            for piece in &mut pattern.zh {
                if let (Piece::Words(run), false) = (piece, is_denied[0])
                    && run.contains(plain)
                {
                    (*run, is_denied[0]) = (run.replacen(plain, denied, 1), true);
                }
            }
        }
        let not = if holds { "" } else { "not " };
        let has = if holds { " <has> " } else { " <does> not have " };
        for piece in pattern.en.iter_mut().flatten() {
            let Piece::Words(run) = piece else { continue };
            let verbs = [
                (" be ", format!(" <is> {not}")),
                (" have been ", format!(" <has> {not}been ")),
                (" have ", has.into()),
            ];
            if let Some(agreeing) =
                verbs.iter().find_map(|(verb, new)| Some(format!("{new}{}", run.strip_prefix(verb)?)))
            {
                (*run, is_denied[1]) = (agreeing, true);
                break;
            }
        }
        let said = self.fill(&pattern, test)?;
        Ok(Text {
            zh: if is_denied[0] { said.zh } else { format!("并非{}", said.zh) },
            en: if is_denied[1] { said.en } else { format!("it is not so that {}", said.en) },
        })
    }

    /// Without its doer, whom the sentence has already named.
    pub(super) fn predicate(&mut self, mut pattern: Pattern, call: &Term) -> Written {
        let is_statement = matches!(pattern.zh.first(), Some(Piece::Slot(slot)) if slot.form == Form::Cards);
        if let Some(doer) = pattern.doer() {
            pattern.zh.remove(0);
            let en = pattern.en.get_or_insert_default();
            if matches!(en.first(), Some(Piece::Slot(slot)) if slot.parameter == doer) {
                en.remove(0);
            }
        }
        let text = self.fill(&pattern, call)?;
        // What happens to cards is something that is brought about.
        if is_statement {
            return Ok(text!("have it that {text}", "令{text}"; text));
        }
        Ok(Text { en: text.en.trim_start().into(), ..text })
    }

    /// The slots are worded in the Chinese order, which settles what is a first mention.
    pub(super) fn fill(&mut self, pattern: &Pattern, call: &Term) -> Written {
        let (mut pattern, mut card) = (pattern.clone(), self.this_card());
        // A pattern takes its event for granted, and calls it 此牌.
        let has_slot = |at: usize| slots(&pattern.zh).any(|slot| slot.parameter == at);
        let is_other = |(at, part): &(usize, &Term)| {
            matches!(part.ty.base, Base::Event(_)) && !part.constant && !has_slot(*at) && !self.is_at_hand(part)
        };
        if let Some((_, event)) = call.parts.iter().enumerate().find(is_other) {
            let names_it = pattern.zh.iter().any(|piece| matches!(piece, Piece::Words(run) if run.contains("此牌")));
            card = names_it.then(|| self.value(event)).ok_or(event.span)??;
        }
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
        let part = call.parts.get(slot.parameter).filter(|part| part.name() != Some("none")).ok_or(call.span)?;
        match slot.form {
            Form::Person if part.is("each") && part.parts[0].is("pick") && is_followed(&pattern.zh, slot, "造成") => {
                self.person(part).map(|who| text!("each of {who}", "{who}各"; who))
            }
            Form::Cards if part.ty.base == Base::Card => {
                let me = Term::player("self", call.span);
                let is_effect = call.builtin().is_some_and(|builtin| !builtin.is_pure()) || call.is("proc");
                self.cards(part, Some(doer(call).unwrap_or(&me)).filter(|_| is_effect))
            }
            Form::Digits if !part.ty.list => self.number(part).map(|number| plain(&number, &number)),
            Form::Numeral => self.count(part),
            _ => self.value(part),
        }
    }
}
