//! The blocks that are open: 若, 可以, options, loops, durations and rules.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::options::Menu;
use super::standing::Duration;
use super::{Binder, Bound, Doubt, Unbound, range_of, span_of};
use crate::grammar::Phrase;
use crate::rule_tree::{Choice, Rule, RuleKind, Step, Term};

#[derive(Clone)]
pub(super) struct Block {
    pub opened: Opened,
    pub steps: Vec<Step>,
    /// The words that opened it.
    pub span: Span,
    /// What to go back to.
    pub serial: i32,
    events: usize,
    mentions: usize,
    subject: Term,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "only a few blocks are ever open")]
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
    Menu(Menu),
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
            ("then", [body]) => {
                self.value(body)?;
            }
            (head @ ("may" | "must"), [body]) => {
                self.open(Opened::May { chooser: doer, is_demand: head == "must" }, span);
                self.with_people_first(body)?;
            }
            ("if", [_, answer]) if self.attempt(|this| this.answered(answer)).is_ok() => {}
            ("if", [test, ..]) => {
                let test = self.condition(test)?;
                self.note_gauge(&test);
                self.open(Opened::Then(test), span);
            }
            ("else", []) => self.otherwise(phrase)?,
            // The block of the 可以 is still open, and that is all that 若如此做 says.
            ("so", []) => {}
            ("require", [test]) => {
                let test = self.test(test)?;
                self.step(Step::Require(test));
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
            ("likewise", []) => self.likewise(&doer)?,
            ("again", []) => self.step(Step::Do(Term::leaf("again", Base::Void.one(), span))),
            ("define", [_, amount]) if self.bound("defining").is_some() => return self.value(amount).map(Some),
            _ => return Ok(self.head(phrase)?.then(|| Term::leaf("done", Base::Void.one(), span))),
        }
        Ok(Some(Term::leaf("done", Base::Void.one(), span)))
    }

    /// 其可以如此做: what the owner has done so far, if that was all their own affair, done by another.
    fn likewise(&mut self, doer: &Term) -> Bound<()> {
        fn by(term: &Term, doer: &Term, offset: i32) -> Term {
            let copy = term.with_parts(term.parts.iter().map(|part| by(part, doer, offset)).collect());
            match term.view().0 {
                "self" => doer.clone(),
                "#" | "mark" | "memory" | "event" | "" => copy,
                _ => copy.numbered(if term.number > 0 { term.number + offset } else { term.number }),
            }
        }
        let done =
            self.blocks.iter().map(|block| block.steps.clone()).find(|steps| !steps.is_empty()).unwrap_or_default();
        let names_another = Step::mention(&done, &|part| part.ty.base == Base::Player && !part.is("self"));
        let is_plain = done.iter().all(|step| matches!(step, Step::Do(_) | Step::Pick { .. }) && !step.is_hole());
        if done.is_empty() || names_another || !is_plain || doer.is("self") {
            return Err(Unbound("likewise".into()));
        }
        let offset = self.serial;
        self.serial += offset;
        done.iter().for_each(|step| self.step(step.mapped(&|term| by(term, doer, offset))));
        Ok(())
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
        let speaks_of =
            |role: &str| predicate.contains(&|part| part.is("recall") && part.parts.iter().any(|known| known.is(role)));
        if self.subject.ty.list && speaks_of("people") {
            self.subject = Term::player("self", span_of(predicate));
        }
        if let Some(doer) = self.one_who_does_more(predicate) {
            return doer;
        }
        let Some(causee) = self.causee.clone().filter(|causee| *causee != self.subject) else {
            return self.subject.clone();
        };
        let mut ways = [causee, self.subject.clone()];
        let meets_need = predicate.has(&["supply"]) && self.field("wanted", span_of(predicate)).is_some();
        if predicate.has(&["cause", "may"]) || meets_need || speaks_of("person") || speaks_of("people") {
            return ways[1].clone();
        } else if predicate.has(&["gain_skill", "lose_skill", "menu"]) && !predicate.has(&["self"]) {
            ways.reverse();
        }
        let spans = ways.iter().map(|who| if who.is("self") { 0..0 } else { range_of(who.span) }).collect();
        ways[self.fork(Doubt::Subject, &predicate.range, spans)].clone()
    }

    /// A bare 多摸一张牌 or 再摸一张牌 is for whoever drew last.
    fn one_who_does_more(&self, predicate: &Phrase) -> Option<Term> {
        let words = self.source.text.get(predicate.range.clone())?;
        let last = self.blocks.iter().rev().find_map(|block| block.steps.last())?;
        let adds = ["多摸", "再摸", "额外摸"].iter().any(|start| words.starts_with(start));
        let Step::Do(call) = last else { return None };
        (adds && call.is("draw")).then(|| call.parts[0].clone())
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
        if let Some(block) = self.blocks.last_mut() {
            block.steps.push(step);
        }
    }

    pub(super) fn open(&mut self, opened: Opened, span: Span) {
        let (serial, events, subject) = (self.serial, self.events.len(), self.subject.clone());
        self.blocks.push(Block {
            opened,
            steps: Vec::new(),
            span,
            serial,
            events,
            mentions: self.mentions.len(),
            subject,
        });
    }

    pub(super) fn close_to(&mut self, depth: usize) -> Bound<()> {
        while self.blocks.len() > depth.max(1)
            && let Some(block) = self.blocks.pop()
        {
            self.close(block)?;
        }
        Ok(())
    }

    fn close(&mut self, block: Block) -> Bound<()> {
        let Block { opened, steps, span, serial, events, mentions, subject } = block;
        // One option does not speak of another.
        if matches!(opened, Opened::Option) {
            self.mentions.truncate(mentions);
        }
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
        let choice = |steps| Choice { label: None, limit: None, steps };
        let failure = |word: &str| Err(Unbound(word.into()));
        let step = match opened {
            Opened::Rule { rule, .. } => {
                let rule = super::finishing::granted(Rule { steps, ..*rule }).map_err(|_| Unbound("rule".into()))?;
                self.emit(rule, span);
                return Ok(());
            }
            // With no 否则 there is no way out of it.
            Opened::May { is_demand: true, .. } => {
                steps.into_iter().for_each(|step| self.step(step));
                return Ok(());
            }
            Opened::May { chooser, .. } => Step::Menu {
                chooser: chooser.at(span),
                optional: true,
                options: vec![choice(steps)],
                otherwise: Vec::new(),
            },
            // All that it governs has gone into an argument of the call before it.
            Opened::Then(test)
                if steps.is_empty()
                    && self.mentions.iter().any(|known| &*known.role == "amended" && known.term == test) =>
            {
                return Ok(());
            }
            Opened::Then(test) => {
                self.branch(test, steps);
                return Ok(());
            }
            Opened::Else => {
                let Some(otherwise) = self.last_else() else { return failure("else") };
                *otherwise = steps;
                return Ok(());
            }
            Opened::Menu(menu) => return self.close_menu(menu, steps, span),
            Opened::Option => match self.blocks.last_mut().map(|block| &mut block.opened) {
                Some(Opened::Menu(menu)) => {
                    menu.options.push(choice(steps));
                    return Ok(());
                }
                _ => return failure("option"),
            },
            Opened::For(item) => return self.end_loop(item, steps, span),
            Opened::Repeat(times) => Step::Repeat { times, body: steps },
            Opened::Lasting(duration) => return self.grant(duration, steps),
        };
        self.step(step);
        Ok(())
    }
}
