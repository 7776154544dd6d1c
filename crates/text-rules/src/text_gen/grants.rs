//! Rules that last for a while.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::fields::record_of;
use super::shapes::as_told;
use super::{Writer, Written, joined, plain};
use crate::rule_tree::{Rule, Term};

/// A trigger that hears only of the cards that this invocation uses.
fn of_card_so_used(sentence: &Text) -> Option<Text> {
    let head = sentence.zh.strip_prefix('当')?.split('，').next()?;
    let (verb, means) =
        [("使用", "以此法"), ("造成", "因以此法使用的牌"), ("受到", "因以此法使用的牌"), ("回复", "因以此法使用的牌")]
            .into_iter()
            .find(|row| head.contains(row.0))?;
    Some(Text {
        en: format!("for a card so used, {}", sentence.en),
        zh: sentence.zh.replacen(verb, &format!("{means}{verb}"), 1),
    })
}

/// A short time goes after the subject, if there is only one: 当你本回合下次使用【杀】时.
fn lasting(span: &Text, is_once: bool, said: &Text, has_one_subject: bool) -> Text {
    let next = if is_once { plain("the next time only", "下次") } else { Text::default() };
    let en = joined([span.clone(), next.clone(), said.clone()], ", ", "").en;
    let when = format!("{}{}", if is_once && span.zh == "本局游戏" { "" } else { &span.zh }, next.zh);
    let subject = ["当你", "当其", "其"].into_iter().find(|subject| said.zh.starts_with(subject) && has_one_subject);
    let zh = match subject.filter(|subject| !said.zh[subject.len()..].starts_with(['他', '的'])) {
        _ if span.zh.chars().count() > 4 => format!("{}，{}{}", span.zh, next.zh, said.zh),
        Some(subject) => said.zh.replacen(subject, &format!("{subject}{when}"), 1),
        None => when + &said.zh,
    };
    Text { en, zh }
}

impl Writer {
    pub(super) fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) -> Written {
        let mut rules = rules.to_vec();
        // What waits for one moment of the period is dated by that moment.
        self.opening = match &mut rules[..] {
            [only] if until.is_none() => self.moment(scope, only),
            _ => None,
        };
        let span = if self.opening.is_some() { Text::default() } else { self.duration(scope, until)? };
        let is_once = rules.len() == 1 && rules[0].limits.pop_if(|limit| limit.period.is_none()).is_some();
        let is_once = is_once && self.opening.is_none();
        let (standing, triggers): (Vec<Rule>, Vec<Rule>) =
            rules.iter().cloned().partition(|rule| as_told(rule).steps.is_empty());
        let (standing, triggers) = self.apart(|this| {
            this.done.push(Term::leaf("grant", scope.ty, rules.first().map_or(scope.span, |rule| rule.span)));
            Ok((this.sentences(&standing, false)?, this.sentences(&triggers, false)?))
        })?;
        self.subject = None;
        let timed = |sentence: &Text| {
            of_card_so_used(sentence)
                .filter(|_| scope.is("using_thus") && !is_once)
                .unwrap_or_else(|| lasting(&span, is_once, sentence, true))
        };
        let held = (!standing.is_empty())
            .then(|| lasting(&span, is_once, &joined(standing.clone(), ", and ", "，且"), standing.len() == 1));
        let said = joined(held.into_iter().chain([joined(triggers.iter().map(timed), "; ", "；")]), ", and ", "，且");
        if said.zh.is_empty() { Err(scope.span) } else { Ok(said) }
    }

    /// Writes another rule, and comes back to this one.
    fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> Written<T>) -> Written<T> {
        let outer = self.clone();
        self.is_granted = true;
        let written = write(self);
        let Self { variables, records, notes, .. } = std::mem::replace(self, outer);
        (self.variables, self.records, self.notes, self.opening) = (variables, records, notes, None);
        written
    }

    /// The test that it is the same event is taken out.
    fn moment(&self, scope: &Term, rule: &mut Rule) -> Option<Text> {
        let is_this_phase =
            |phase: &str| self.timing.ends_with(phase) || self.timing.is_empty() && phase == "play_phase";
        let is_same = |test: &Term| {
            test.is("==")
                && test.parts.contains(scope)
                && rule.event.as_ref().is_some_and(|event| test.parts.contains(event))
        };
        let same = rule.conditions.iter().position(is_same);
        let is_own_turn = self.timing.is_empty()
            || self.is_own_event && (self.timing.contains("phase") || self.timing.contains("turn_"));
        let is_sure =
            rule.audience() == "anyone" && rule.conditions.is_empty() || rule.audience() == "self" && is_own_turn;
        let moment = match (scope.parts.first().and_then(Term::name), rule.timing()?.split_once(' ')?) {
            (Some("turn"), ("at", "turn_end")) if is_sure => plain("at the end of this turn", "本回合结束时"),
            (Some("phase"), ("after", phase)) if phase.ends_with("_phase") && is_this_phase(phase) && is_sure => {
                plain("at the end of this phase", "此阶段结束时")
            }
            (None, ("after", "drawing")) if self.timing.ends_with("drawing") && scope.is("event") => {
                plain("after that draw", "摸牌后")
            }
            (None, ("after", "using")) if same.is_some() || rule.span.start == rule.span.end => {
                let card = self.this_card();
                text!("after {card} has resolved", "当{card}结算后"; card)
            }
            _ => return None,
        };
        rule.conditions.drain(same.map_or(0..0, |at| at..at + 1));
        Some(moment)
    }

    fn duration(&mut self, scope: &Term, until: Option<&Rule>) -> Written {
        let span = self.scope(scope)?;
        let Some(until) = until else { return Ok(span) };
        let end = if until.conditions.is_empty()
            && until.audience() == "self"
            && until.timing() == Some("at turn_start")
        {
            plain("your next turn starts", "你的下回合开始")
        } else {
            let head = self.apart(|this| {
                let mut tests = until.conditions.clone();
                this.begin(until);
                let head = this.trigger(until, until.timing().ok_or(until.span)?, None, &mut tests)?;
                Ok(joined([head, this.all_of(&tests)?], " and ", "且"))
            })?;
            let whose = if until.audience() == "self" && !head.zh.starts_with('当') { "你的下个" } else { "" };
            let en = ["when ", "at ", "in "].iter().find_map(|word| head.en.strip_prefix(word)).unwrap_or(&head.en);
            Text { en: en.into(), zh: format!("{whose}{}", head.zh.trim_start_matches('当').trim_end_matches('时')) }
        };
        let span = if span.zh == "本局游戏" { Text::default() } else { span };
        Ok(joined([span, text!("until {end}", "直到{end}"; end)], ", ", "内"))
    }

    fn scope(&mut self, scope: &Term) -> Written {
        let card = self.this_card();
        Ok(match (scope.view(), record_of(scope)) {
            (("scope", [period]), _) => self.period(period)?,
            (("next_turn" | "next_phase", _), _) => {
                self.general_value(scope).map(|time| text!("during {time}", "{time}内"; time))?
            }
            (("through_next_turn" | "through_next_phase", _), _) => {
                self.general_value(scope).map(|time| Text { en: time.en.replace("the time ", ""), ..time })?
            }
            (("using_thus", _), _) => plain("while a card so used is resolving", "以此法使用的牌结算期间"),
            ((".use", _), _) => text!("until {card} is resolved", "直到{card}结算完毕"; card),
            (_, "drawing") => plain("for this draw", "此次"),
            (_, "targeting") => text!("until {card} is done with that target", "直到{card}对该目标结算完毕"; card),
            _ if matches!(scope.ty.base, Base::Event(_) | Base::Custom(_)) => {
                self.value(scope).map(|event| text!("until {event} is resolved", "直到{event}结算完毕"; event))?
            }
            _ => return Err(scope.span),
        })
    }
}
