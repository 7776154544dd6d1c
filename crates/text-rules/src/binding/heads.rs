//! What says when a rule is used: its timing, its limits and its tags.

use sgs_diagnostic::Span;
use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Opened, headless};
use super::memories::period_of;
use super::standing::Duration;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Aim, Rule, RuleKind, Step, Term, once};

impl Binder<'_> {
    /// Tells whether the phrase is one of those.
    pub(super) fn head(&mut self, phrase: &Phrase) -> Bound<bool> {
        let span = span_of(phrase);
        match phrase.view() {
            ("tag", [tag]) => {
                let tag = self.value(tag)?;
                self.tags.push(tag);
            }
            (head @ ("limit" | "option_limit"), [count, period]) => {
                let (count, period) = (self.value(count)?, self.value(period)?);
                let known = period_of(&period);
                let Some(count) = count.int() else {
                    self.rule().conditions.push(Term::test("limit", vec![count, period], span));
                    return if head == "limit" { Ok(true) } else { unbound(phrase) };
                };
                let limit = Limit { count, computed: None, period: known, whole_skill: false };
                if head == "limit" {
                    self.rule().limits.push(limit);
                } else if !self.limit_options(limit) {
                    return unbound(phrase);
                }
            }
            ("once_each", [period, things]) => {
                let period = self.value(period)?;
                self.once_each = Some(Term::new(things.word(), vec![period], Base::Period.one(), span));
            }
            ("once_each", [period]) => self.once_each = Some(self.value(period)?),
            ("mission", [outcome]) if self.is_fresh() => self.mission = Some(self.value(outcome)?),
            ("provided", [test]) => {
                let test = self.test(test)?;
                self.rule().conditions.extend(test.split("and"));
            }
            ("at_will", people) if self.is_fresh() && !self.has_head() => {
                self.rule().kind = RuleKind::Action;
                for people in people.iter().filter(|people| !people.is_nothing() && !people.is("self")) {
                    let (actor, described) = (Term::player("actor", span_of(people)), self.described(people)?);
                    self.rule().shared = true;
                    let tests = super::forms::member(&actor, &described, actor.span).split("and");
                    self.rule().conditions.extend(tests.into_iter().filter(|test| !test.constant));
                    self.speak_of(&actor);
                }
            }
            (head @ ("when" | "loosely"), [timing]) => self.trigger(timing, None, head == "loosely")?,
            ("later", [duration, timing, rest @ ..]) => {
                self.trigger(timing, Some(duration), false)?;
                self.rule().limits.extend(rest.iter().map(|_| once(None)));
            }
            ("aimed", [people]) if self.is_fresh() && self.aim.is_none() => self.aim_at(people, span)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn aim_at(&mut self, people: &Phrase, span: Span) -> Bound<()> {
        use sgs_runtime::program::TargetPool::{Everyone, Others, User};
        let (target, value) = (Term::player("@target", span), self.value(people)?);
        let (list, count) = match value.view() {
            ("pick", [_, pool, fewest, most]) => (pool, fewest.int().zip(most.int())),
            _ => (&value, None),
        };
        let mut tests = super::forms::member(&target, list, span).split("and");
        let has = |tests: &mut Vec<Term>, sign| {
            tests.extract_if(.., |test| test.is(sign) && test.parts[0] == target && test.parts[1].is("self")).count()
                > 0
        };
        let pool = if has(&mut tests, "==") {
            User
        } else if has(&mut tests, "!=") {
            Others
        } else {
            Everyone
        };
        tests.retain(|test| test.name() != Some("true"));
        self.aim = Some(Aim { pool, count, tests, naming: None });
        self.blocks[0].steps.clear();
        self.mentions.clear();
        self.mention("person", if pool == User { Term::player("self", span) } else { target.clone() });
        self.mention("aimed", if pool == User { Term::player("self", span) } else { target });
        self.rule().kind = RuleKind::Part("effect");
        Ok(())
    }

    /// The rule's own timing, or else one that is left in wait.
    fn trigger(&mut self, timing: &Phrase, duration: Option<&Phrase>, is_loose: bool) -> Bound<()> {
        let span = span_of(timing);
        let has_only_holes = self.blocks.iter().flat_map(|block| &block.steps).all(Step::is_hole);
        // A trigger in wait may have been left by what was not read.
        let follows_hole = duration.is_some() && self.blocks.iter().any(|block| !block.steps.is_empty());
        if has_only_holes
            && !follows_hole
            && self.rule().timing().is_none_or(|timing| timing == "?")
            && self.innermost(|opened| matches!(opened, Opened::Lasting(_))).is_none()
        {
            if self.rule().shared {
                self.in_their_play_phase(span);
            } else if matches!(self.rule().kind, RuleKind::Action) {
                let in_phase = self.in_own_phase("play_phase", span);
                self.rule().conditions.push(in_phase);
            }
            if let Opened::Rule { is_loose: loose, .. } = &mut self.blocks[0].opened {
                *loose = is_loose;
            }
        } else {
            let said = duration.map(|duration| self.duration(duration)).transpose()?;
            let said = said.or_else(|| self.duration.clone());
            match (said.or_else(|| self.unsaid_duration(timing)), self.blocks.last().map(|block| &block.opened)) {
                (_, Some(Opened::Lasting(_))) if duration.is_none() => {}
                (Some(duration), _) => self.open(Opened::Lasting(duration), span),
                (None, _) => return unbound(timing),
            }
            self.open(Opened::Rule { rule: headless(span).into(), is_loose }, span);
            (self.subject, self.causee) = (Term::player("self", span), None);
        }
        self.value(timing).map(drop)
    }

    /// Before a timing, 其他角色的出牌阶段 only says when, and offers them nothing.
    fn in_their_play_phase(&mut self, span: Span) {
        let theirs =
            |part: &Term| part.is("actor").then(|| Term::leaf("current_player", Base::Player.maybe(), part.span));
        self.mentions.iter_mut().for_each(|mention| mention.term = mention.term.rewritten(&theirs));
        let phases = vec![
            Term::leaf("current_phase", Base::Phase.maybe(), span),
            Term::named("play_phase", Base::Phase.one(), span),
        ];
        let rule = self.rule();
        *rule = Rule { shared: false, ..rule.rewritten(&theirs) };
        rule.conditions.push(Term::test("==", phases, span));
    }

    /// In the owner's turn, a bare 结束阶段 is that turn's. What is done once in a game leaves its trigger for good.
    fn unsaid_duration(&mut self, timing: &Phrase) -> Option<Duration> {
        let words = self.source.text.get(timing.range.clone())?;
        let is_later_in_turn =
            ["结束阶段", "弃牌阶段", "弃牌阶段开始时", "弃牌阶段结束时", "出牌阶段结束时", "回合结束时"]
                .contains(&words);
        let rule = self.rule();
        let is_own =
            |test: &Term| test.is("==") && Some(&test.parts[0]) == rule.subject.as_ref() && test.parts[1].is("self");
        let is_early = |timing: &str| {
            ["turn_start", "start_phase", "draw", "at play_phase"].iter().any(|word| timing.contains(word))
        };
        let is_in_turn = matches!(rule.kind, RuleKind::Action) && !rule.shared
            || rule.timing().is_some_and(is_early) && rule.conditions.iter().any(is_own);
        let is_first = matches!(rule.timing(), Some("at entering" | "at game_start"));
        let is_once = is_first || self.tags.iter().any(|tag| matches!(tag.name(), Some("限定技" | "觉醒技")));
        let period = if is_later_in_turn && is_in_turn {
            "this_turn"
        } else if is_once || self.is_past_hole {
            "this_game"
        } else {
            return None;
        };
        self.duration(&Phrase::new(period, Vec::new(), timing.range.clone())).ok()
    }

    pub(super) fn in_own_phase(&self, phase: &str, span: Span) -> Term {
        Term::test("in_phase", vec![Term::player("self", span), Term::named(phase, Base::Phase.one(), span)], span)
    }
}
