//! The blocks that are open: 若, 可以, options, loops, durations and rules.

use sgs_diagnostic::Span;
use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Period};

use super::standing::Duration;
use super::{Binder, Bound, Doubt, Unbound, range_of, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Aim, Choice, Rule, RuleKind, Step, Term};

#[derive(Clone)]
pub(super) struct Block {
    pub opened: Opened,
    pub steps: Vec<Step>,
    /// The words that opened it.
    pub span: Span,
    /// What to go back to.
    serial: i32,
    events: usize,
    subject: Term,
}

#[derive(Clone)]
pub(super) enum Opened {
    /// One with no head yet has [`HEADLESS`] for its kind. `is_loose` is for a bare 弃牌阶段, which may only say when.
    Rule {
        rule: Box<Rule>,
        is_loose: bool,
    },
    /// `is_demand` is for 除非 and 需, which a 否则 must follow.
    May {
        chooser: Term,
        is_demand: bool,
    },
    Then(Term),
    /// Of the step before it.
    Else,
    Menu {
        chooser: Term,
        options: Vec<Choice>,
        limit: Option<Limit>,
    },
    Option,
    For(Term),
    Repeat(Term),
    Lasting(Duration),
}

pub(super) const HEADLESS: RuleKind = RuleKind::Part("headless");

pub(super) fn headless(span: Span) -> Rule {
    let (event, subject, conditions, limits, steps, borrowed) = Default::default();
    Rule { kind: HEADLESS, event, subject, conditions, limits, steps, borrowed, shared: false, span }
}

impl Binder<'_> {
    /// Absent if the phrase is of another kind.
    pub(super) fn structure(&mut self, phrase: &Phrase) -> Bound<Option<Term>> {
        let span = span_of(phrase);
        let doer = self.bound("who").unwrap_or_else(|| self.subject.clone());
        match phrase.view() {
            ("says", [subject, predicate]) => {
                let subject = self.value(subject)?;
                self.acts(subject, predicate, |this, who| (this.subject, this.causee) = (who, None))?;
            }
            ("cause", [object, predicate]) => {
                let object = self.apart(object)?;
                self.acts(object, predicate, |this, who| this.causee = Some(who))?;
            }
            ("goes_on", [predicate]) => {
                let doer = self.implied_subject(predicate);
                self.acts(doer, predicate, |_, _| ())?;
            }
            ("then", [body]) => drop(self.value(body)?),
            (head @ ("may" | "must"), [body]) => {
                self.open(Opened::May { chooser: doer, is_demand: head == "must" }, span);
                self.value(body)?;
            }
            ("if", [test]) => {
                let test = self.test(test)?;
                self.open(Opened::Then(test), span);
            }
            ("else", []) => self.otherwise(phrase)?,
            // The block of the 可以 is still open, and that is all that 若如此做 says.
            ("so", []) => {}
            ("menu", options) => {
                self.open(Opened::Menu { chooser: doer, options: Vec::new(), limit: None }, span);
                let depth = self.blocks.len();
                for option in options {
                    self.open(Opened::Option, span_of(option));
                    self.value(option)?;
                    self.close_to(depth)?;
                }
                self.close_to(depth - usize::from(!options.is_empty()))?;
            }
            ("option", []) => {
                let is_menu = |opened: &Opened| matches!(opened, Opened::Menu { .. });
                if self.is_past_hole && self.innermost(is_menu).is_none() {
                    self.open(Opened::Menu { chooser: doer, options: Vec::new(), limit: None }, span);
                }
                let depth = self.innermost(is_menu).ok_or(Unbound("option".into()))?;
                self.close_to(depth + 1)?;
                if let Opened::Menu { chooser, .. } = &self.blocks[depth].opened {
                    (self.subject, self.causee) = (chooser.clone(), None);
                }
                self.open(Opened::Option, span);
            }
            ("scoped", [body]) => {
                let depth = self.blocks.len();
                self.value(body)?;
                self.close_to(depth)?;
            }
            ("repeat", [times, body]) => {
                let (times, depth) = (self.value(times)?, self.blocks.len());
                self.open(Opened::Repeat(times), span);
                self.value(body)?;
                self.close_to(depth)?;
            }
            ("again", []) => self.step(Step::Do(Term::leaf("again", Base::Void.one(), span))),
            ("define", [_, amount]) if self.bound("defining").is_some() => return self.value(amount).map(Some),
            _ => return Ok(self.head(phrase)?.then(|| Term::leaf("done", Base::Void.one(), span))),
        }
        Ok(Some(Term::leaf("done", Base::Void.one(), span)))
    }

    /// What says when a rule is used. Tells whether the phrase is one of those.
    fn head(&mut self, phrase: &Phrase) -> Bound<bool> {
        let span = span_of(phrase);
        match phrase.view() {
            ("tag", [tag]) => {
                let tag = self.value(tag)?;
                self.tags.push(tag);
            }
            (head @ ("limit" | "option_limit"), [count, period]) => {
                let (count, period) = (self.value(count)?, self.value(period)?);
                let known = Period::ALL.iter().copied().find(|known| period.name() == Some(known.spelling()));
                let Some(count) = count.int() else {
                    self.rule().conditions.push(Term::test("limit", vec![count, period], span));
                    return if head == "limit" { Ok(true) } else { unbound(phrase) };
                };
                let limit = Limit { count, computed: None, period: known, whole_skill: false };
                match self.innermost(|opened| matches!(opened, Opened::Menu { .. })) {
                    _ if head == "limit" => self.rule().limits.push(limit),
                    Some(depth) if let Opened::Menu { limit: each, .. } = &mut self.blocks[depth].opened => {
                        *each = Some(limit)
                    }
                    _ => return unbound(phrase),
                }
            }
            ("once_each", [period]) => self.once_each = Some(self.value(period)?),
            ("provided", [test]) => {
                let test = self.test(test)?;
                self.rule().conditions.extend(test.split("and"));
            }
            ("at_will", people) if self.is_fresh() && !self.has_head() => {
                self.rule().kind = RuleKind::Action;
                for people in people.iter().filter(|people| !people.is_nothing() && !people.is("self")) {
                    let (actor, described) = (Term::player("actor", span_of(people)), self.described(people)?);
                    self.rule().shared = true;
                    self.rule().conditions.extend(super::forms::member(&actor, &described, actor.span).split("and"));
                    self.speak_of(&actor);
                }
            }
            (head @ ("when" | "loosely"), [timing]) => self.trigger(timing, None, head == "loosely")?,
            ("later", [duration, timing, rest @ ..]) => {
                self.trigger(timing, Some(duration), false)?;
                let once = Limit { count: 1, computed: None, period: None, whole_skill: false };
                self.rule().limits.extend(rest.iter().map(|_| once));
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
        if self.is_fresh()
            && self.rule().timing().is_none()
            && self.innermost(|opened| matches!(opened, Opened::Lasting(_))).is_none()
        {
            if matches!(self.rule().kind, RuleKind::Action) {
                let in_phase = self.in_own_phase("play_phase", span);
                self.rule().conditions.push(in_phase);
            }
            if let Opened::Rule { is_loose: loose, .. } = &mut self.blocks[0].opened {
                *loose = is_loose;
            }
        } else {
            let said = duration.map(|duration| self.duration(duration)).transpose()?;
            match (said.or_else(|| self.duration.clone()), self.blocks.last().map(|block| &block.opened)) {
                (_, Some(Opened::Lasting(_))) if duration.is_none() => {}
                (Some(duration), _) => self.open(Opened::Lasting(duration), span),
                (None, _) => return unbound(timing),
            }
            self.open(Opened::Rule { rule: headless(span).into(), is_loose }, span);
            (self.subject, self.causee) = (Term::player("self", span), None);
        }
        self.value(timing).map(drop)
    }

    pub(super) fn in_own_phase(&self, phase: &str, span: Span) -> Term {
        Term::test("in_phase", vec![Term::player("self", span), Term::named(phase, Base::Phase.one(), span)], span)
    }

    /// With the subject as `who`. If that is several characters, each does it in turn.
    fn acts(&mut self, subject: Term, predicate: &Phrase, note: impl FnOnce(&mut Self, Term)) -> Bound<()> {
        let depth = self.blocks.len();
        self.speak_of(&subject);
        let who = self.each_of(subject.clone(), predicate)?;
        note(self, subject);
        self.with("who", who, |this| this.value(predicate))?;
        self.close_loops(depth)
    }

    /// After 令其摸一张牌, a bare 然后弃置一张牌 is also theirs, unless it speaks of them or makes another do something.
    fn implied_subject(&mut self, predicate: &Phrase) -> Term {
        let Some(causee) = self.causee.clone().filter(|causee| *causee != self.subject) else {
            return self.subject.clone();
        };
        let speaks_of_them =
            |part: &Phrase| part.is("recall") && part.parts.iter().any(|role| role.is("person") || role.is("people"));
        let mut ways = [causee, self.subject.clone()];
        if predicate.has(&["cause", "may"]) || predicate.contains(&speaks_of_them) {
            return ways[1].clone();
        } else if predicate.has(&["gain_skill", "lose_skill", "menu"]) && !predicate.has(&["self"]) {
            ways.reverse();
        }
        let spans = ways.iter().map(|who| if who.is("self") { 0..0 } else { range_of(who.span) }).collect();
        ways[self.fork(Doubt::Subject, &predicate.range, spans)].clone()
    }

    fn otherwise(&mut self, phrase: &Phrase) -> Bound<()> {
        let floor = self.innermost(|opened| matches!(opened, Opened::Rule { .. } | Opened::Option)).unwrap_or(0);
        let expects = |opened: &Opened| matches!(opened, Opened::Then(_) | Opened::May { is_demand: true, .. });
        let found = self.innermost(expects).filter(|&depth| depth > floor);
        let found = found
            .or_else(|| self.innermost(|opened| matches!(opened, Opened::May { .. })).filter(|&depth| depth > floor));
        let Some(depth) = found else { return unbound(phrase) };
        let demanded = match &self.blocks[depth].opened {
            Opened::May { chooser, .. } => Some(chooser.clone()),
            _ => None,
        };
        self.close_to(depth)?;
        self.open(Opened::Else, span_of(phrase));
        self.subject = demanded.unwrap_or_else(|| self.subject.clone());
        Ok(())
    }

    pub(super) fn innermost(&self, wanted: impl Fn(&Opened) -> bool) -> Option<usize> {
        self.blocks.iter().rposition(|block| wanted(&block.opened))
    }

    /// The innermost.
    pub(super) fn rule(&mut self) -> &mut Rule {
        let rules = self.blocks.iter_mut().rev().filter_map(|block| match &mut block.opened {
            Opened::Rule { rule, .. } => Some(&mut **rule),
            _ => None,
        });
        { rules }.next().expect("the first block is a rule, and is closed last")
    }

    /// Whether nothing has been done yet.
    pub(super) fn is_fresh(&self) -> bool {
        self.blocks.iter().all(|block| block.steps.is_empty())
    }

    pub(super) fn has_head(&self) -> bool {
        !matches!(&self.blocks[0].opened, Opened::Rule { rule, .. } if matches!(rule.kind, RuleKind::Part("headless")))
    }

    pub(super) fn step(&mut self, step: Step) {
        self.blocks.last_mut().into_iter().for_each(|block| block.steps.push(step.clone()));
    }

    pub(super) fn open(&mut self, opened: Opened, span: Span) {
        let (serial, events, subject) = (self.serial, self.events.len(), self.subject.clone());
        self.blocks.push(Block { opened, steps: Vec::new(), span, serial, events, subject });
    }

    pub(super) fn open_loop(&mut self, list: Term) -> Term {
        let is_same = |block: &Block| match &block.opened {
            Opened::For(item) if item.parts[0] == list => Some(item.clone()),
            _ => None,
        };
        if let Some(item) = self.blocks.iter().find_map(is_same) {
            return item;
        }
        self.speak_of(&list);
        let item = Term::new("each", vec![list.clone()], list.ty.base.one(), list.span).numbered(self.serial + 1);
        self.open(Opened::For(item.clone()), list.span);
        self.serial += 1;
        self.speak_of(&item);
        item
    }

    /// Those above a depth, unless a choice that is still open stands in them.
    pub(super) fn close_loops(&mut self, depth: usize) -> Bound<()> {
        while self.blocks.len() > depth && matches!(self.blocks.last(), Some(Block { opened: Opened::For(_), .. })) {
            self.close_to(self.blocks.len() - 1)?;
        }
        Ok(())
    }

    pub(super) fn close_to(&mut self, depth: usize) -> Bound<()> {
        while let Some(block) = self.blocks.pop_if(|_| true) {
            if self.blocks.len() < depth.max(1) {
                self.blocks.push(block);
                break;
            }
            self.close(block)?;
        }
        Ok(())
    }

    fn close(&mut self, block: Block) -> Bound<()> {
        let Block { opened, steps, span, serial, events, subject } = block;
        let is_inner = |part: &Term| {
            ["pick", "result", "each", "event", "let", "unread"].contains(&&*part.head) && part.number > serial
        };
        self.mentions.retain(|mention| !mention.term.contains(&is_inner));
        self.settled.retain(|(_, term)| !term.contains(&is_inner));
        self.causee.take_if(|causee| causee.contains(&is_inner));
        self.events.truncate(events);
        if !matches!(opened, Opened::For(_) | Opened::Lasting(_)) || self.subject.contains(&is_inner) {
            self.subject = subject;
        }
        let choice = |steps, limit| Choice { label: None, limit, steps };
        let failure = |word: &str| Err(Unbound(word.into()));
        let step = match opened {
            Opened::Rule { rule, .. } => {
                let rule = super::finishing::granted(Rule { steps, ..*rule }).map_err(|_| Unbound("rule".into()))?;
                return Ok(self.emit(rule, span));
            }
            Opened::May { chooser, .. } => Step::Menu {
                chooser: chooser.at(span),
                optional: true,
                options: vec![choice(steps, None)],
                otherwise: Vec::new(),
            },
            Opened::Then(test) => Step::If { test, then: steps, otherwise: Vec::new() },
            Opened::Else => match self.blocks.last_mut().and_then(|block| block.steps.last_mut()) {
                Some(Step::If { otherwise, .. } | Step::Menu { otherwise, .. }) => return Ok(*otherwise = steps),
                _ => return failure("else"),
            },
            Opened::Menu { options, .. } if options.len() < 2 && !self.is_past_hole => return failure("menu"),
            Opened::Menu { chooser, options, .. } => {
                steps.into_iter().for_each(|step| self.step(step));
                if options.is_empty() {
                    return Ok(());
                }
                Step::Menu { chooser: chooser.at(span), optional: false, options, otherwise: Vec::new() }
            }
            Opened::Option => match self.blocks.last_mut().map(|block| &mut block.opened) {
                Some(Opened::Menu { options, limit, .. }) => return Ok(options.push(choice(steps, *limit))),
                _ => return failure("option"),
            },
            Opened::For(item) => {
                self.tell_of_loop(&steps, span);
                Step::For { list: item.parts[0].clone(), item, body: steps }
            }
            Opened::Repeat(times) => Step::Repeat { times, body: steps },
            Opened::Lasting(duration) => return self.grant(duration, steps),
        };
        self.step(step);
        Ok(())
    }

    /// The cards that a loop has moved are known afterwards only as those moved 以此法.
    fn tell_of_loop(&mut self, steps: &[Step], span: Span) {
        for (effect, cards) in [("discard", "discarded_thus"), ("gain", "gained_thus"), ("draw", "drawn_thus")] {
            let does = Step::any(steps, &|step| matches!(step, Step::Do(call) if call.is(effect)));
            if does && let Ok(cards) = self.value(&Phrase::new(cards, Vec::new(), range_of(span))) {
                self.mention(effect, cards.clone());
                self.mention("count", Term::new("count", vec![cards.clone()], Base::Int.one(), span));
                self.mention("card", cards);
            }
        }
    }
}
