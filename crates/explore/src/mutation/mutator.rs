//! The walk over a definition that meets every possible change, always in the same order, and makes one of them.

use sgs_compiler::analysis::{Kind, Mention, Referent};
use sgs_compiler::revision::Baseline;
use sgs_diagnostic::{Span, Text, text};
use sgs_dsl::ast::{self, Declaration, Definition, FunctionBody, Period, SettingValue, TargetCount};
use sgs_dsl::phrases::Sort;
use sgs_runtime::vocabulary::Base;

use super::change::{becomes, excerpt};
use super::statements::Next;
use super::{Change, ChangeKind, Subject};

const TAGS_THAT_LIMIT: [&str; 3] = ["限定技", "觉醒技", "主公技"];
const COMPULSORY: &str = "锁定技";

pub(super) struct Mutator<'a> {
    pub baseline: &'a Baseline<'a>,
    subject: &'a Subject<'a>,
    /// The number of the change to make.
    wanted: Option<usize>,
    met: Vec<Change>,
    /// The outermost clause or function that is being walked.
    pub scope: Span,
    /// The words for the owner there. None in code that has no owner.
    pub owner: Vec<&'static str>,
    /// Whether a trigger has been given a `may`.
    pub has_become_optional: bool,
}

impl<'a> Mutator<'a> {
    pub fn changes(baseline: &'a Baseline, subject: &'a Subject) -> Vec<Change> {
        Self::walk(baseline, subject, None).1
    }

    /// With the change that has this place among [`Self::changes`].
    pub fn changed(baseline: &'a Baseline, subject: &'a Subject, nth: usize) -> Definition {
        Self::walk(baseline, subject, Some(nth)).0
    }

    fn walk(baseline: &'a Baseline, subject: &'a Subject, wanted: Option<usize>) -> (Definition, Vec<Change>) {
        let (mut definition, scope) = (subject.definition.clone(), subject.name.span);
        let mut mutator =
            Self { baseline, subject, wanted, met: Vec::new(), scope, owner: Vec::new(), has_become_optional: false };
        mutator.definition(&mut definition);
        (definition, mutator.met)
    }

    /// Notes a change that could be made. True if it is the one to make.
    pub fn meets(&mut self, kind: ChangeKind, span: Span, edit: Text) -> bool {
        self.met.push(Change { kind, span, edit });
        self.wanted == Some(self.met.len() - 1)
    }

    pub fn drops(&mut self, kind: ChangeKind, span: Span) -> bool {
        let code = self.code(span);
        self.meets(kind, span, text!("`{code}` is left out", "去掉 `{code}`"))
    }

    /// Each item that has a span is left out in turn.
    pub fn drop_each<T>(&mut self, kind: ChangeKind, items: &mut Vec<T>, span_of: impl Fn(usize, &T) -> Option<Span>) {
        let is_dropped = |(index, item)| span_of(index, item).is_some_and(|span| self.drops(kind, span));
        if let Some(index) = items.iter().enumerate().position(is_dropped) {
            items.remove(index);
        }
    }

    /// One more, and one fewer unless that is under `least`.
    pub fn nudge(&mut self, kind: ChangeKind, number: &mut i32, span: Span, least: i32) {
        let old = *number;
        for new in [old.checked_add(1), old.checked_sub(1).filter(|&new| new >= least)].into_iter().flatten() {
            if self.meets(kind, span, becomes(old, new)) {
                *number = new;
            }
        }
    }

    /// Each neighbouring period in turn. `lead` is the word before it.
    pub fn period(&mut self, kind: ChangeKind, period: &mut Period, span: Span, lead: &str) {
        let periods =
            [(Period::Phase, "phase"), (Period::Turn, "turn"), (Period::Round, "round"), (Period::Game, "game")];
        let Some(at) = periods.iter().position(|(other, _)| other == period) else { return };
        for (_, &(new, word)) in periods.iter().enumerate().filter(|(other, _)| other.abs_diff(at) == 1) {
            if self.meets(kind, span, becomes(format!("{lead} {}", periods[at].1), format!("{lead} {word}"))) {
                *period = new;
            }
        }
    }

    pub fn code(&self, span: Span) -> String {
        excerpt(self.baseline.program.files[span.file.0 as usize].slice(span))
    }

    pub fn referent(&self, span: Span) -> Option<&'a Referent> {
        self.baseline.mention_at(span).map(|mention| &mention.referent)
    }

    /// The names in the present scope, in order.
    pub fn mentions(&self) -> &'a [Mention] {
        let (all, Span { file, start, end }) = (&self.baseline.mentions, self.scope);
        let place = |offset| all.partition_point(|mention| (mention.span.file, mention.span.start) < (file, offset));
        &all[place(start)..place(end)]
    }

    pub fn sort_of(&self, name: &str) -> Option<Sort> {
        let is_in_scope = || self.mentions().iter().any(|mention| mention.referent.name == name);
        self.baseline.sort_of(name, self.subject.pack).or_else(|| is_in_scope().then_some(Sort::Other))
    }

    /// Whether it is a name for one character.
    pub fn is_person(referent: &Referent) -> bool {
        matches!(referent.kind, Kind::Local | Kind::Parameter | Kind::Field(_))
            && referent.ty.is_some_and(|ty| ty.base == Base::Player && !ty.list)
    }

    fn definition(&mut self, definition: &mut Definition) {
        match definition {
            Definition::Skill(skill) => {
                self.owner = vec!["self"];
                self.drop_each(ChangeKind::Limit, &mut skill.tags, |_, tag| {
                    TAGS_THAT_LIMIT.contains(&tag.value.as_str()).then_some(tag.span)
                });
                self.body(&mut skill.body);
                // Whoever writes 可以 there does not write 锁定技.
                skill.tags.retain(|tag| !self.has_become_optional || tag.value != COMPULSORY);
            }
            Definition::Card(card) => self.card(card),
            Definition::Mode(mode) => self.body(&mut mode.body),
            Definition::Function(function) => {
                self.scope = function.span;
                function.requires.iter_mut().for_each(|condition| self.condition(condition));
                match &mut function.body {
                    FunctionBody::Value(value) => self.expression(value),
                    FunctionBody::Block(block) => self.block(block, Next::End),
                    FunctionBody::Missing => {}
                }
            }
            Definition::Event(event) => {
                self.scope = event.name.span.to(event.body.span);
                self.block(&mut event.body, Next::End);
            }
            Definition::Declaration(declaration) => self.declaration(declaration),
            Definition::General(_) | Definition::Deck(_) | Definition::Test(_) => {}
        }
    }

    fn body(&mut self, body: &mut ast::Body) {
        body.declarations.iter_mut().for_each(|declaration| self.declaration(declaration));
        for setting in &mut body.settings {
            match (&mut setting.value, setting.key.value.as_str()) {
                (SettingValue::Limit(limit), _) => self.limit(limit),
                (SettingValue::Number(range), "range") => {
                    self.nudge(ChangeKind::Number, &mut range.value, range.span, 1)
                }
                (SettingValue::Block(block), _) => {
                    self.scope = block.span;
                    self.block(block, Next::End);
                }
                _ => {}
            }
        }
        self.drop_each(ChangeKind::Limit, &mut body.settings, |_, setting| match &setting.value {
            SettingValue::Limit(limit) => Some(limit.span),
            _ => None,
        });
        self.drop_each(ChangeKind::Effect, &mut body.settings, |_, setting| {
            ["recastable", "nature"].contains(&setting.key.value.as_str()).then_some(setting.key.span)
        });
        self.clauses(&mut body.clauses, true);
    }

    fn declaration(&mut self, declaration: &mut Declaration) {
        if let Declaration::Memory { name, period: Some(period), .. } = declaration {
            self.period(ChangeKind::Duration, period, name.span, "per");
        }
    }

    fn card(&mut self, card: &mut ast::Card) {
        let has = |key: &str| card.body.settings.iter().any(|setting| setting.key.value == key);
        let is_own_target = has("delayed") || card.targets.iter().any(|target| target.pool.value == "self");
        let in_effects = if is_own_target { vec!["self", "user", "target"] } else { vec!["self", "user"] };
        self.owner = if has("equipment") { vec!["self"] } else { vec!["self", "user"] };
        self.body(&mut card.body);
        card.targets.iter_mut().for_each(|target| self.target(target));
        self.owner = in_effects;
        for effect in &mut card.effects {
            self.scope = effect.span.to(effect.body.span);
            self.optional_condition(&mut effect.condition);
            self.block(&mut effect.body, Next::End);
        }
        self.owner = vec!["self"];
        for reply in &mut card.replies {
            self.scope = reply.span.to(reply.body.span);
            if reply.repeats
                && self.meets(ChangeKind::Limit, reply.span, text!("`repeatedly` is left out", "去掉 `可反复`"))
            {
                reply.repeats = false;
            }
            self.timing(&mut reply.timing);
            self.optional_condition(&mut reply.condition);
            reply.target.iter_mut().for_each(|target| self.expression(target));
            self.block(&mut reply.body, Next::End);
        }
    }

    fn target(&mut self, target: &mut ast::Target) {
        self.scope = target.span;
        let pools = [
            ("self", "player"),
            ("other", "player"),
            ("others", "players"),
            ("player", "other"),
            ("players", "others"),
        ];
        if let Some((old, new)) = pools.into_iter().find(|(old, _)| *old == target.pool.value)
            && self.meets(ChangeKind::Person, target.pool.span, becomes(old, new))
        {
            target.pool.value = new.into();
        }
        if let Some(TargetCount::Between(low, high)) = &mut target.count {
            self.nudge(ChangeKind::Number, high, target.span, *low);
            self.nudge(ChangeKind::Number, low, target.span, 1);
        }
        for part in [&mut target.within, &mut target.filter, &mut target.naming] {
            self.optional_condition(part);
        }
    }
}
