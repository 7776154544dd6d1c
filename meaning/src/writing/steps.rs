//! A run of steps, as the clauses of a sentence.

use sgs_diagnostic::{Span, Text, text};
use sgs_runtime::vocabulary::Base;

use super::conditions::goes_unsaid;
use super::effects::doer;
use super::rules::limit_words;
use super::{Writer, Written, commas, joined, plain};
use crate::behaviour::{Choice, Step, Term};

/// A clause, and whether it is a deed, which 然后 can introduce.
type Piece = (Text, bool);

impl Writer {
    pub(super) fn steps(&mut self, steps: &[Step]) -> Written {
        let (mut pieces, mut rest): (Vec<Piece>, _) = (Vec::new(), steps);
        while let [step, later @ ..] = rest {
            rest = later;
            match (step, later) {
                (Step::Do(ask), [Step::If { test, then, otherwise }, after @ ..])
                    if is_refusal(test, ask) && otherwise.is_empty() =>
                {
                    rest = after;
                    let (demand, penalty) = (self.demand(ask)?, self.steps(then)?);
                    pieces
                        .push((text!("{demand}, or else {penalty}", "{demand}，否则{penalty}"; demand, penalty), true));
                }
                _ => pieces.extend(self.step(step, later)?),
            }
        }
        let deeds = pieces.iter().rev().take_while(|(_, is_deed)| *is_deed).count();
        if let (2.., Some((last, _))) = (deeds, pieces.last_mut()) {
            *last = text!("then {last}", "然后{last}"; last);
        }
        // In English a condition opens a sentence of its own.
        let text = commas(pieces.into_iter().map(|(text, _)| text));
        Ok(Text { en: text.en.replace(", if ", ". if "), ..text })
    }

    /// Gives a verb phrase its subject, unless that is understood.
    fn deed(&mut self, who: Option<&Term>, span: Span, phrase: impl FnOnce(&mut Self) -> Written) -> Written {
        let who = who
            .cloned()
            .or_else(|| self.subject.clone().filter(|subject| subject.is("actor")))
            .unwrap_or_else(|| Term::player("self", span));
        let awaits_verb = std::mem::take(&mut self.awaits_verb);
        if self.subject.as_ref() == Some(&who) && (awaits_verb || who.is("self")) {
            return phrase(self);
        }
        let person = self.person(&who)?;
        let is_caused = awaits_verb
            || self.subject.is_some() && person.en != "them" && !who.is("self") && self.subject.as_ref() != Some(&who);
        self.subject = Some(who);
        let phrase = phrase(self)?;
        Ok(match person.en.as_str() {
            _ if is_caused => text!("have {person} {phrase}", "令{person}{phrase}"; person, phrase),
            "you" if phrase.zh.starts_with("令此") || phrase.zh.starts_with("令回复") => {
                Text { en: format!("you {}", phrase.en), zh: phrase.zh.replacen('令', "", 1) }
            }
            "you" => text!("you {phrase}", "你{phrase}"; phrase),
            "them" => text!("they {phrase}", "其{phrase}"; phrase),
            _ => text!("{person} must {phrase}", "{person}{phrase}"; person, phrase),
        })
    }

    fn demand(&mut self, ask: &Term) -> Written {
        let demand = self.deed(doer(ask), ask.span, |this| {
            this.effect(ask).map(|effect| Text { zh: format!("需{}", effect.zh), ..effect })
        })?;
        Ok(Text {
            zh: if demand.zh.starts_with('令') { demand.zh.replacen('需', "", 1) } else { demand.zh }, ..demand
        })
    }

    fn step(&mut self, step: &Step, later: &[Step]) -> Written<Option<Piece>> {
        let deed = |text| Ok(Some((text, true)));
        let aside = |text: Text| Ok(Some((text, false)).filter(|(text, _)| !text.zh.is_empty()));
        match step {
            // Each is worded by what comes around it.
            Step::Do(call) if call.is("deck_cards") || call.is("replace_event") => Ok(None),
            Step::Set { target, sign: "-", .. } if target.is(".responses") && matches!(later, [Step::Set { .. }]) => {
                Ok(None)
            }
            // The phase is the current player's, who for a delayed trick is its target.
            Step::Do(call)
                if call.is("skip") && self.timing.is_empty() && self.named.iter().any(|named| named.is("@target")) =>
            {
                deed(self.deed(Some(&Term::player("@target", call.span)), call.span, |this| this.effect(call))?)
            }
            Step::Do(call) => deed(self.deed(doer(call), call.span, |this| this.effect(call))?),
            Step::Set { target, sign, value } => {
                let holder = target.parts.first().filter(|_| target.is("mark"));
                deed(self.deed(holder, target.span, |this| this.assignment(target, sign, value))?)
            }
            Step::Pick { pick, otherwise, .. } if !otherwise.is_empty() || !pick.is("pick") => Err(pick.span),
            Step::Pick { pick, optional: false, .. } if is_named_later(pick, later) => Ok(None),
            Step::Pick { pick, optional, .. } => deed(self.deed(Some(&pick.parts[0]), pick.span, |this| {
                let what = match (pick.ty.base, pick.parts[1].view().0) {
                    (Base::Player, _) => this.person(pick)?,
                    (Base::Card, _) => this.cards(pick, Some(&pick.parts[0]))?,
                    (Base::Suit, "suits") => plain("a suit", "一种花色"),
                    _ => return Err(pick.span),
                };
                let may = if *optional { plain("may ", "可以") } else { Text::default() };
                Ok(text!("{may}choose {what}", "{may}选择{what}"; may, what))
            })?),
            Step::Require(test) if self.awaits_verb && !goes_unsaid(test) => Err(test.span),
            Step::Require(test) => {
                self.subject = self.subject.take().filter(|_| goes_unsaid(test));
                aside(self.conditions(std::slice::from_ref(test))?)
            }
            Step::If { test, then, otherwise } if goes_unsaid(test) && otherwise.iter().all(is_giving_up) => {
                aside(self.steps(then)?)
            }
            Step::If { test, .. } if self.awaits_verb => Err(test.span),
            Step::If { test, then, otherwise } => {
                let arm = |this: &mut Self, test: &Term, steps: &[Step]| {
                    let condition = this.conditions(std::slice::from_ref(test))?;
                    this.subject = None;
                    Written::Ok(commas([condition, this.steps(steps)?]))
                };
                let first = arm(self, test, then)?;
                let second = match otherwise[..] {
                    [] => Text::default(),
                    [Step::If { .. }] => self.steps(otherwise)?,
                    _ => arm(self, &test.negated(), otherwise)?,
                };
                self.subject = None;
                aside(closed(joined([first, second], "; ", "；"), later))
            }
            Step::For { item, body, .. } => {
                let text = self.steps(body)?;
                self.subject = self.subject.take().filter(|subject| subject != item);
                if self.named.contains(item) { deed(text) } else { Err(item.span) }
            }
            Step::Repeat { times, body } => {
                // Only one card at a time can be worded as so many in turn.
                let [Step::Pick { pick, .. }, Step::Do(call)] = &body[..] else { return Err(times.span) };
                let count = self.count(times)?;
                let is_single =
                    pick.ty.base == Base::Card && pick.parts.iter().skip(2).all(|bound| bound.int() == Some(1));
                deed(self.deed(doer(call), call.span, |this| {
                    let once =
                        this.effect(call).ok().filter(|_| is_single && call.parts.contains(pick)).ok_or(times.span)?;
                    let zh = once.zh.replacen("一张", &format!("{}张", count.zh), 1);
                    Ok(Text { en: format!("{}, {} times over", once.en, count.en), zh: format!("依次{zh}") })
                })?)
            }
            Step::Menu { chooser, optional, options, otherwise } => {
                deed(closed(self.menu(chooser, *optional, options, otherwise)?, later))
            }
            Step::Grant { scope, until, rules } => {
                let lead =
                    if std::mem::take(&mut self.awaits_verb) { plain("have it that ", "令") } else { Text::default() };
                let grant = self.grant(scope, until.as_deref(), rules)?;
                deed(closed(text!("{lead}{grant}", "{lead}{grant}"; lead, grant), later))
            }
            Step::While { test, .. } => Err(test.span),
            Step::Stop | Step::Again => Err(self.span),
        }
    }

    fn menu(&mut self, chooser: &Term, optional: bool, options: &[Choice], otherwise: &[Step]) -> Written {
        let offer = self.deed(Some(chooser), chooser.span, |this| {
            let (mut said, named) = (Vec::new(), this.named.clone());
            for (option, number) in options.iter().zip(1..) {
                (this.subject, this.awaits_verb, this.named) = (Some(chooser.clone()), true, named.clone());
                let (steps, limit) = (this.steps(&option.steps)?, option.limit.as_ref().map(limit_words));
                let limit = limit.map(|limit| text!(" ({limit})", "（{limit}）"; limit)).unwrap_or_default();
                said.push(if options.len() == 1 {
                    text!("{steps}{limit}", "{steps}{limit}"; steps, limit)
                } else {
                    text!("({number}) {steps}{limit}", "{number}.{steps}{limit}"; steps, limit)
                });
            }
            let (said, may) =
                (joined(said, "; ", "；"), if optional { plain("may ", "可以") } else { Text::default() });
            Ok(match (options.len(), otherwise) {
                (1, []) => text!("may {said}", "可以{said}"; said),
                (1, _) => text!("{said}", "需{said}"; said),
                _ => text!("{may}choose one: {said}", "{may}选择一项：{said}"; may, said),
            })
        })?;
        self.subject = None;
        let offer = Text { en: offer.en.replace("must may", "may"), ..offer };
        Ok(joined([offer, self.steps(otherwise)?], ", or else ", "，否则"))
    }
}

/// What comes after a branch must not read as part of it, so the branch ends its sentence.
fn closed(branch: Text, later: &[Step]) -> Text {
    if later.is_empty() { branch } else { text!("{branch}. ", "{branch}。"; branch) }
}

fn is_refusal(test: &Term, ask: &Term) -> bool {
    ask.head.starts_with("ask_")
        && test.is("not")
        && test.contains(&|part| part == ask)
        && !test.parts[0].is("and")
        && !test.parts[0].is("or")
}

fn is_giving_up(step: &Step) -> bool {
    matches!(step, Step::Stop) || matches!(step, Step::Do(call) if call.is("refuse"))
}

/// Whether the effects that follow at once will name what is picked, so that the pick needs no words of its own.
fn is_named_later(pick: &Term, later: &[Step]) -> bool {
    let uses = |term: &Term| term.contains(&|part| part == pick);
    let is_argument =
        |part: &Term| part == pick || pick.ty.base == Base::Player && part.ty.base == Base::Card && uses(part);
    for step in later {
        match step {
            Step::Pick { pick: next, .. }
                if next.ty.base == pick.ty.base && uses(next) || next.parts.iter().skip(2).any(uses) =>
            {
                return false;
            }
            Step::Pick { optional: false, .. } | Step::Set { .. } => {}
            Step::Do(call) if uses(call) => {
                let is_chosen_by_doer = pick.ty.base == Base::Player
                    || doer(call).map_or(pick.parts[0].is("self"), |doer| *doer == pick.parts[0]);
                return !call.is("swap") && is_chosen_by_doer && call.parts.iter().any(is_argument);
            }
            Step::Do(_) => {}
            Step::For { list, .. } => return list == pick,
            _ => return false,
        }
    }
    false
}
