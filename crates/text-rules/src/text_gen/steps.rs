//! A run of steps, as the clauses of a sentence.

use sgs_diagnostic::{Span, Text, text};
use sgs_runtime::vocabulary::Base;

use super::conditions::goes_unsaid;
use super::effects::{SILENT, SUBJECTLESS, doer};
use super::menus::as_offer;

use super::{Writer, Written, plain};
use crate::rule_tree::{Step, Term};
use crate::words::is_among;

/// A clause, and whether it is a deed, which 然后 can introduce.
pub(super) type Piece = (Text, bool);

impl Writer {
    pub(super) fn steps(&mut self, steps: &[Step]) -> Written {
        let (mut pieces, mut rest): (Vec<Piece>, _) = (Vec::new(), steps);
        while let [step, later @ ..] = rest {
            rest = later;
            if self.awaits_verb && needs_a_verb_before(step) {
                (self.awaits_verb, self.subject) = (false, None);
                pieces.extend(Some((self.filler.clone(), false)).filter(|(filler, _)| !filler.zh.is_empty()));
            }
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
            // One 然后 is enough.
            let rest = if last.zh.contains(['：', '。']) {
                last.clone()
            } else {
                Text { en: last.en.replace(", then ", " and "), zh: last.zh.replace("，然后", "，") }
            };
            *last = text!("then {rest}", "然后{rest}"; rest);
        }
        let mut all = Text::default();
        for (text, _) in pieces {
            // In English a condition opens a sentence of its own.
            let link = match all.zh.chars().next_back() {
                Some('：') => plain(" ", ""),
                None | Some('。' | '；') => Text::default(),
                _ if text.zh.starts_with('（') => Text::default(),

                _ if text.en.starts_with("if ") => plain(". ", "，"),
                _ => plain(", ", "，"),
            };
            all = text!("{all}{link}{text}", "{all}{link}{text}"; all, link, text);
        }
        Ok(all)
    }

    /// Gives a verb phrase its subject, unless that is understood.
    pub(super) fn deed(
        &mut self,
        who: Option<&Term>,
        span: Span,
        phrase: impl FnOnce(&mut Self) -> Written,
    ) -> Written {
        let who = who
            .cloned()
            .or_else(|| self.subject.clone().filter(|subject| self.awaits_verb || subject.is("actor")))
            .unwrap_or_else(|| Term::player("self", span));
        let awaits_verb = std::mem::take(&mut self.awaits_verb);
        if self.subject.as_ref() == Some(&who) && (awaits_verb || who.is("self")) {
            return phrase(self);
        }
        let is_chosen_now =
            who.is("pick") && who.parts[0].is("self") && !self.named.contains(&who) && self.subject.is_none();
        let mut person = self.person(&who)?;
        if who.is("each") && ["pick", "var"].contains(&who.parts[0].view().0) {
            person.zh.push('各');
        }
        let is_caused =
            awaits_verb || !who.is("self") && self.subject.as_ref().is_some_and(|subject| subject.is("self"));
        self.subject = Some(who);
        let phrase = phrase(self)?;
        // One who has been made to do something makes nobody else do what follows.
        self.subject.take_if(|subject| is_caused && subject.is("self"));
        Ok(match person.en.as_str() {
            _ if is_chosen_now => text!("you have {person} {phrase}", "你令{person}{phrase}"; person, phrase),
            _ if is_caused => text!("have {person} {phrase}", "令{person}{phrase}"; person, phrase),
            "you" if ["令此", "令回复", "抵消", "令“"].iter().any(|verb| phrase.zh.starts_with(verb)) => {
                unattributed(phrase)
            }
            "you" => text!("you {phrase}", "你{phrase}"; phrase),
            "them" => text!("they {phrase}", "其{phrase}"; phrase),
            _ => text!("{person} must {phrase}", "{person}{phrase}"; person, phrase),
        })
    }

    fn demand(&mut self, ask: &Term) -> Written {
        let demand =
            |this: &mut Self| this.effect(ask).map(|effect| Text { zh: format!("需{}", effect.zh), ..effect });
        self.deed(doer(ask), ask.span, demand)
    }

    fn step(&mut self, step: &Step, later: &[Step]) -> Written<Option<Piece>> {
        let deed = |text| Ok(Some((text, true)));
        let aside = |text: Text| Ok(Some((text, false)).filter(|(text, _)| !text.zh.is_empty()));
        match step {
            // Each is worded by what comes around it.
            Step::Do(call) if is_among(&call.head, SILENT) || call.is("proc") && call.patterns().is_empty() => Ok(None),
            Step::Set { target, sign: "=", value }
                if target.is("var") && self.loops == 0 && is_blank(value) && !self.done.contains(target) =>
            {
                Ok(None)
            }
            Step::Do(call) if call.is("rider") => {
                let (card, riders) = (self.this_card(), self.riders(call)?);
                aside(text!("{card} is one {riders}", "{card}{riders}"; card, riders))
            }
            Step::Do(call) if forced(call) == Some(true) => {
                let must = |this: &mut Self| {
                    this.effect(call).map(|effect| Text { zh: format!("须{}", effect.zh), ..effect })
                };
                deed(self.deed(doer(call), call.span, must)?)
            }
            Step::Do(call)
                if forced(call) == Some(false) && !(self.awaits_verb && self.subject.as_ref() == doer(call)) =>
            {
                let may =
                    |this: &mut Self| this.effect(call).map(|effect| text!("may {effect}", "可以{effect}"; effect));
                deed(as_offer(self.deed(doer(call), call.span, may)?))
            }
            Step::Set { target, sign: "-", .. } if target.is(".responses") && matches!(later, [Step::Set { .. }]) => {
                Ok(None)
            }
            // The phase is the current player's, who for a delayed trick is its target.
            Step::Do(call)
                if call.is("skip") && self.timing.is_empty() && self.named.iter().any(|named| named.is("@target")) =>
            {
                deed(self.deed(Some(&Term::player("@target", call.span)), call.span, |this| this.effect(call))?)
            }
            Step::Do(call) if call.is("supply") && !self.is_own_event && !self.timing.is_empty() => {
                let who = Term::new(".player", call.parts[1..].to_vec(), Base::Player.one(), call.span);
                deed(self.deed(Some(&who), call.span, |this| this.effect(call))?)
            }
            Step::Do(call) if !self.awaits_verb && self.subject.is_none() && SUBJECTLESS.contains(&call.view().0) => {
                deed(unattributed(self.effect(call)?))
            }
            Step::Do(call)
                if call.is("put_away")
                    && !self.awaits_verb
                    && self.timing.is_empty()
                    && call.contains(&|part| part.is("materials")) =>
            {
                deed(self.effect(call)?)
            }
            Step::Do(call) => deed(self.deed(doer(call), call.span, |this| this.effect(call))?),
            Step::Set { target, sign, value } => {
                let drawer = self.drawer.clone().filter(|_| target.is(".amount"));
                let is_held = target.is("mark") || target.is("memory") && target.ty.base == Base::Bool;
                let holder = target.parts.first().filter(|_| is_held).or(drawer.as_ref());
                let change = self.deed(holder, target.span, |this| match target.view().0 {
                    "mark" | "memory" | "var" => this.change_record(target, sign, value),
                    _ => this.change_field(target, sign, value),
                })?;
                self.done.push(target.clone());
                deed(change)
            }
            Step::Pick { pick, .. } if !pick.is("pick") => Err(pick.span),
            Step::Pick { pick, optional: false, otherwise } if otherwise.is_empty() && is_named_later(pick, later) => {
                Ok(None)
            }
            Step::Pick { pick, optional, otherwise } => {
                let before = (self.named.clone(), self.subject.take(), std::mem::take(&mut self.awaits_verb));
                let fallback = self.steps(otherwise)?;
                (self.named, self.subject, self.awaits_verb) = before;
                let choice = self.deed(Some(&pick.parts[0]), pick.span, |this| {
                    let (what, may) = (
                        if pick.ty.base == Base::Card {
                            this.cards(pick, Some(&pick.parts[0]))?
                        } else if pick.ty.base == Base::Player {
                            this.person(pick)?
                        } else {
                            this.names(pick)?
                        },
                        if *optional { plain("may ", "可以") } else { Text::default() },
                    );
                    Ok(text!("{may}choose {what}", "{may}选择{what}"; may, what))
                })?;
                let case = if *optional { "未" } else { "无法" };
                deed(if otherwise.is_empty() {
                    choice
                } else {
                    text!("{choice} (failing that, all that happens is that {fallback})", "{choice}（若{case}选择，则仅{fallback}）"; choice, fallback)
                })
            }
            // Before anything is done, it narrows what can be picked.
            Step::Require(test)
                if !goes_unsaid(test)
                    && self.done.is_empty()
                    && test.contains(&|part| part.is("pick") && self.named.contains(part))
                    && !self.is_in_option =>
            {
                aside(self.condition(test).map(|test| text!(" (such that {test})", "（须满足{test}）"; test))?)
            }
            Step::Require(test) => {
                self.subject = self.subject.take().filter(|_| goes_unsaid(test));
                aside(self.conditions(std::slice::from_ref(test))?)
            }
            Step::If { test, then, otherwise } if goes_unsaid(test) && otherwise.iter().all(is_giving_up) => {
                aside(self.steps(then)?)
            }
            Step::If { test, then, otherwise } => aside(self.branches(test, then, otherwise, later)?),
            Step::For { item, list, body } => self.for_each(item, list, body, later).map(Some),
            Step::Repeat { times, body } => self.repeat(times, body, later).map(Some),
            Step::While { test, body } => self.while_so(test, body, later).map(Some),
            Step::Menu { .. } => deed(closed(self.menu(step, None)?, later)),
            Step::Grant { scope, until, rules } => {
                let follows_deed = self.subject.is_some() && !self.is_in_option && self.loops == 0;
                let lead = if std::mem::take(&mut self.awaits_verb) && !self.filler.zh.is_empty() {
                    plain("have it that ", "令")
                } else {
                    Text::default()
                };
                let grant = self.grant(scope, until.as_deref(), rules)?;
                if lead.zh.is_empty()
                    && follows_deed
                    && self.has_offered
                    && rules.iter().all(|rule| rule.timing().is_some())
                {
                    return aside(closed(text!("if you do, {grant}", "若如此做，{grant}"; grant), later));
                }
                let is_open = rules.iter().any(|rule| !rule.steps.is_empty()) || grant.zh.contains(['若', '，']);
                let grant = text!("{lead}{grant}", "{lead}{grant}"; lead, grant);
                deed(if is_open { closed(grant, later) } else { grant })
            }
            Step::Stop if self.loops > 0 => deed(plain("stop doing so", "结束此流程")),
            Step::Stop => deed(plain("this skill ends there", "结束此技能的结算")),
            Step::Again => deed(plain("go on to the next time", "直接进行下一次")),
        }
    }
}

/// A verb phrase as something that just happens: 此伤害+1 for 令此伤害+1.
fn unattributed(phrase: Text) -> Text {
    Text { zh: phrase.zh.trim_start_matches('令').into(), ..phrase }
}

/// What comes after a branch must not read as part of it, so the branch ends its sentence.
pub(super) fn closed(branch: Text, later: &[Step]) -> Text {
    if later.is_empty() { branch } else { text!("{branch}. ", "{branch}。"; branch) }
}

/// Whether it cannot come straight after 可以.
fn needs_a_verb_before(step: &Step) -> bool {
    match step {
        Step::Require(test) | Step::If { test, .. } => !goes_unsaid(test),
        Step::Grant { rules, .. } => rules.iter().any(|rule| !rule.steps.is_empty()),
        _ => false,
    }
}

/// What a variable is taken to start as.
fn is_blank(value: &Term) -> bool {
    value.int() == Some(0) || value.view() == ("list", &[]) || matches!(value.name(), Some("none" | "false"))
}

/// For a request: whether it cannot be declined.
fn forced(call: &Term) -> Option<bool> {
    let at = call.builtin()?.entry().parameters.iter().position(|parameter| parameter.name == "forced")?;
    Some(call.parts.get(at)?.name()? == "true")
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
    if ![Base::Player, Base::Card, Base::Slot].contains(&pick.ty.base) {
        return false;
    }
    for step in later {
        match step {
            Step::Pick { pick: next, .. }
                if (next.ty.base == pick.ty.base || ![Base::Card, Base::Player].contains(&next.ty.base))
                    && uses(next)
                    || next.parts.iter().skip(2).any(uses) =>
            {
                return false;
            }
            Step::Set { value, .. } if uses(value) => return false,
            Step::Pick { optional: false, .. } | Step::Set { .. } => {}
            Step::Do(call) if uses(call) => {
                let chooser = &pick.parts[0];
                let is_chosen_by_doer = doer(call).map_or(chooser.is("self"), |doer| doer == chooser)
                    || pick.ty.base == Base::Player && chooser.is("self") && doer(call) == Some(pick);
                return !call.is("swap")
                    && !call.is("resemble")
                    && is_chosen_by_doer
                    && call.parts.iter().any(is_argument);
            }
            Step::Do(_) => {}
            Step::For { list, .. } => return list == pick && pick.parts[0].is("self"),
            _ => return false,
        }
    }
    false
}
