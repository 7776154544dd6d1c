//! What a skill or a card does, in the shape that its author wrote it.
//!
//! The checked tree is the truth, but it is spelled out for the machine. Here its temporary names are gone, each
//! effect is a step of its own, and an author's own functions are written in place.

mod idioms;
mod longhand;
mod menus;
mod phrases;
mod requests;
mod rules;
mod steps;
mod term;
mod values;
mod walking;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use sgs_compiler::tree::{Body, Local};
use sgs_diagnostic::Span;
use sgs_dsl::simplified;
use sgs_runtime::Program;
use sgs_runtime::ids::{FunctionId, SkillId, Table};
use sgs_runtime::program::{CardKind, Limit, Skill, SkillOrigin, TargetPool};
use sgs_runtime::vocabulary::{Period, Query};

use crate::words::query_named;
pub(crate) use menus::{is_authors, several, with_numbers_taken, with_plain_menus};
pub(crate) use requests::as_request;
pub(crate) use term::{Term, UNLIMITED, mirrored, opposite};
pub(crate) use values::compared;

pub(crate) struct RuleTree<'p> {
    pub skill: &'p Skill,
    program: &'p Program,
    bodies: &'p Table<FunctionId, Option<Body>>,
    pub tags: Vec<Cow<'p, str>>,
    pub card: Option<&'p CardKind>,
    pub aim: Option<Aim>,
    pub rules: Vec<Rule>,
    /// Where the steps of the skills that it borrows are written. A borrowed rule's other steps are the price.
    pub lent: Vec<Span>,
    /// Whether some procedure of an author's stands in it as one effect.
    pub has_own_words: bool,
    /// What the steps leave out and a written text has to say: `together` at a loop's list, `return`, and at a menu's
    /// chooser the tests `offered`, of each option's number, and `may_stop`.
    pub asides: Vec<Term>,
}

/// How to take a call of an author's procedure that has patterns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OwnWords {
    AsWords,
    /// In place, like any other.
    SpelledOut,
}

/// Whom a card is used on.
#[derive(Debug, Clone)]
pub(crate) struct Aim {
    pub pool: TargetPool,
    pub count: Option<(i32, i32)>,
    /// About `@target`, with its distance first.
    pub tests: Vec<Term>,
    /// About `@named`.
    pub naming: Option<Vec<Term>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Rule {
    pub kind: RuleKind,
    /// For a trigger, the term that stands for its event.
    pub event: Option<Term>,
    /// Whom its timing or query is about.
    pub subject: Option<Term>,
    pub conditions: Vec<Term>,
    pub limits: Vec<Limit>,
    pub steps: Vec<Step>,
    /// The skill that it is borrowed from.
    pub borrowed: Option<String>,
    /// Whether others act on it.
    pub shared: bool,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) enum RuleKind {
    /// The timing is as in source, such as `after damaged` or `at end_phase`.
    Trigger {
        timing: String,
        optional: bool,
        per: Option<Term>,
    },
    Reply {
        timing: String,
        on: Option<Term>,
    },
    Action,
    Conversion {
        materials: Option<Term>,
        names: Term,
        to_use: bool,
        to_play: bool,
        recasts: bool,
    },
    Modifier {
        query: &'static str,
        sets: bool,
        value: Term,
    },
    Prohibition {
        query: &'static str,
    },
    Has(Term),
    /// A card's `before`, `effect` or `after`.
    Part(&'static str),
}

#[derive(Debug, Clone)]
pub(crate) enum Step {
    Do(Term),
    Pick {
        pick: Term,
        optional: bool,
        otherwise: Vec<Step>,
    },
    /// The sign is `=`, `+` or `-`.
    Set {
        target: Term,
        sign: &'static str,
        value: Term,
    },
    Require(Term),
    If {
        test: Term,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    For {
        item: Term,
        list: Term,
        body: Vec<Step>,
    },
    Repeat {
        times: Term,
        body: Vec<Step>,
    },
    While {
        test: Term,
        body: Vec<Step>,
    },
    Menu {
        chooser: Term,
        optional: bool,
        options: Vec<Choice>,
        otherwise: Vec<Step>,
    },
    Grant {
        scope: Term,
        until: Option<Box<Rule>>,
        rules: Vec<Rule>,
    },
    /// `break` or `return`.
    Stop,
    Again,
}

#[derive(Debug, Clone)]
pub(crate) struct Choice {
    /// If the author wrote one.
    pub label: Option<String>,
    pub limit: Option<Limit>,
    pub steps: Vec<Step>,
}

struct Reader<'p> {
    program: &'p Program,
    bodies: &'p Table<FunctionId, Option<Body>>,
    locals: HashMap<u32, Term>,
    /// The steps of the block being read.
    steps: Vec<Step>,
    /// Terms that another says better, such as a focused subject, which is `self`.
    aliases: Vec<(Term, Term)>,
    serial: i32,
    /// How many more calls may be written in place, which recursion would otherwise do for ever.
    calls_left: u32,
    own_words: OwnWords,
    has_own_words: bool,
    asides: Vec<Term>,
}

impl<'p> RuleTree<'p> {
    pub fn of(
        program: &'p Program,
        bodies: &'p Table<FunctionId, Option<Body>>,
        id: SkillId,
        own_words: OwnWords,
    ) -> Self {
        let mut reader = Reader::new(program, bodies, own_words);
        let skill = &program.skills[id];
        let card = if let SkillOrigin::Card(name) = skill.origin { Some(&program.names[name]) } else { None };
        let mut rules = card.map(|card| reader.card_parts(card)).unwrap_or_default();
        rules.extend(skill.clauses.iter().map(|&clause| reader.clause(clause)));
        let lenders: BTreeSet<SkillId> =
            skill.clauses.iter().filter_map(|&clause| program.clauses[clause].borrowed).collect();
        let lent = lenders.into_iter().flat_map(|lender| &program.skills[lender].clauses);
        let lent = lent.flat_map(|&clause| reader.clause(clause).steps).filter_map(|step| step.span()).collect();
        Self {
            skill,
            lent,
            program,
            bodies,
            tags: skill.tags.iter().map(|&tag| simplified(&program.symbols[tag].name)).collect(),
            card,
            aim: card
                .filter(|card| card.slot.is_none())
                .and_then(|card| card.targets)
                .map(|targets| reader.aim(targets)),
            rules,
            has_own_words: reader.has_own_words,
            asides: reader.asides,
        }
    }

    /// Its own rules or a text's, with the prelude's short words spelled out.
    pub fn in_longhand(&self, rules: &[Rule]) -> Vec<Rule> {
        // Past the numbers that either side has given out.
        let mut reader = Reader { serial: i32::MAX / 4, ..Reader::new(self.program, self.bodies, OwnWords::AsWords) };
        rules.iter().map(|rule| reader.in_longhand(rule)).collect()
    }
}

impl<'p> Reader<'p> {
    fn new(program: &'p Program, bodies: &'p Table<FunctionId, Option<Body>>, own_words: OwnWords) -> Self {
        let (locals, steps, aliases, asides) = Default::default();
        Self {
            program,
            bodies,
            locals,
            steps,
            aliases,
            asides,
            serial: 0,
            calls_left: 40,
            own_words,
            has_own_words: false,
        }
    }

    fn bind(&mut self, local: Local, term: Term) {
        self.locals.insert(local.0, term);
    }

    fn next_serial(&mut self) -> i32 {
        self.serial += 1;
        self.serial
    }

    /// The steps that `read` makes, kept apart from those around them.
    fn apart<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (Vec<Step>, T) {
        let outer = std::mem::take(&mut self.steps);
        let result = read(self);
        (std::mem::replace(&mut self.steps, outer), result)
    }
}

impl Step {
    /// The values that it names itself, without those of the steps that it holds.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Step::Set { target, value, .. } => vec![target, value],
            Step::Do(term)
            | Step::Require(term)
            | Step::Pick { pick: term, .. }
            | Step::If { test: term, .. }
            | Step::While { test: term, .. }
            | Step::For { list: term, .. }
            | Step::Repeat { times: term, .. }
            | Step::Menu { chooser: term, .. }
            | Step::Grant { scope: term, .. } => vec![term],
            Step::Stop | Step::Again => Vec::new(),
        }
    }

    pub fn span(&self) -> Option<Span> {
        self.terms().first().map(|term| term.span)
    }

    /// Whether any of these steps, or of those that they hold, names such a value.
    pub fn mention(steps: &[Step], wanted: &dyn Fn(&Term) -> bool) -> bool {
        Step::any(steps, &|step| step.terms().iter().any(|term| term.contains(wanted)))
    }

    /// Visits these steps and all that they hold, but not granted rules.
    pub fn any(steps: &[Step], wanted: &dyn Fn(&Step) -> bool) -> bool {
        Step::find(steps, wanted).is_some()
    }
}

/// With no period, the rule is used up after one time.
pub(crate) fn once(period: Option<Period>) -> Limit {
    Limit { count: 1, computed: None, period, whole_skill: false }
}

/// Whether it is the limit of a 限定技 or 觉醒技, which the tag says.
pub(crate) fn is_said_by_tag(limit: &Limit) -> bool {
    limit.whole_skill && limit.count == 1 && limit.period == Some(Period::Game)
}

impl Rule {
    /// One that is about anyone who passes its tests.
    pub fn prohibition(query: &'static str, conditions: Vec<Term>, span: Span) -> Self {
        let (event, subject, limits, steps, borrowed) = Default::default();
        let kind = RuleKind::Prohibition { query };
        Self { kind, event, subject, conditions, limits, steps, borrowed, shared: false, span }
    }

    pub fn is_at_will(&self) -> bool {
        matches!(self.kind, RuleKind::Trigger { optional: true, .. } | RuleKind::Action | RuleKind::Conversion { .. })
    }

    pub fn does(&self, effects: &[&str]) -> bool {
        Step::any(&self.steps, &|step| matches!(step, Step::Do(call) if effects.contains(&call.view().0)))
    }

    pub fn timing(&self) -> Option<&str> {
        match &self.kind {
            RuleKind::Trigger { timing, .. } | RuleKind::Reply { timing, .. } => Some(timing),
            _ => None,
        }
    }

    /// Of a modifier or a prohibition.
    pub fn query(&self) -> Option<Query> {
        match self.kind {
            RuleKind::Modifier { query, .. } => query_named(query, true),
            RuleKind::Prohibition { query } => query_named(query, false),
            _ => None,
        }
    }

    /// `self`, `other` or `anyone`.
    pub fn audience(&self) -> &'static str {
        let is_other = |test: &Term| matches!(test.view(), ("!=", [who, me]) if Some(who) == self.subject.as_ref() && me.is("self"));
        match &self.subject {
            Some(subject) if subject.is("self") => "self",
            _ if self.conditions.iter().any(is_other) => "other",
            _ => "anyone",
        }
    }
}
