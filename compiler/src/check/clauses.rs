//! What all clauses share, and triggers, replies and actions.
//!
//! Each becomes a function of the owner, the actor, the captured values, and then the event or the query's arguments.

use sgs_diagnostic::{Span, Text, text};
use sgs_dsl::ast;
use sgs_prelude::Builtin;
use sgs_runtime::ids::{ClauseId, FunctionId, Id, NameId, SkillId};
use sgs_runtime::program::{Clause, ClauseKind, Hook, Limit, Names, SkillOrigin};
use sgs_runtime::value::NONE;
use sgs_runtime::vocabulary::{Base, Period, Timing, Type};

use super::heads::Moment;
use super::openings::{Offer, Opening};
use super::scope::Binding;
use super::{Checker, Place};
use crate::define::period_of;
use crate::namespace::Viewpoint;
use crate::tree::{Block, Body, Expr, Kind, Local, Statement};

/// Each head of a clause repeats its body, so nested ones multiply.
const MAX_LOCALS: usize = 20_000;

/// What the clauses being checked have in common.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'s> {
    limit: Option<Limit>,
    granted: bool,
    /// For clauses of another skill: that skill, its price, and where the price is written.
    borrowed: Option<(SkillId, &'s ast::Block, Viewpoint)>,
}

/// A clause that is checked and not yet in the program.
pub(super) struct Draft {
    pub hook: Hook,
    pub kind: ClauseKind,
    pub key: Option<u16>,
    pub focus: Option<u8>,
    pub recasts: bool,
    pub has_rider: bool,
    pub watched: Option<FunctionId>,
    pub counted: Option<(FunctionId, Span)>,
    pub body: Body,
}

impl Checker<'_, '_> {
    /// `limit` is shared by all of them.
    pub fn clauses(&mut self, source: &[ast::Clause], limit: Option<Limit>) -> Vec<ClauseId> {
        source.iter().flat_map(|clause| self.clause(clause, Setting { limit, ..Setting::default() })).collect()
    }

    /// Returns the grant's index, and the locals that its clauses keep.
    pub(super) fn granted_clauses(
        &mut self,
        source: &[ast::Clause],
        until: Option<(&ast::Timing, Option<&ast::Expr>)>,
    ) -> (u32, Vec<Local>) {
        let setting = Setting { granted: true, ..Setting::default() };
        let mut clauses: Vec<ClauseId> = source.iter().flat_map(|clause| self.clause(clause, setting)).collect();
        if let Some((timing, condition)) = until {
            let riders = ast::Riders { conditions: condition.into_iter().cloned().collect(), ..ast::Riders::default() };
            let timing = &*self.spelled_timing(timing);
            let draft = self.ending(timing).map(|moment| {
                self.listen(
                    moment,
                    timing,
                    &riders,
                    ClauseKind::Expiry,
                    |_, opening| opening.close(Expr::int(1, timing.span), Vec::new(), Vec::new()),
                    None,
                )
            });
            clauses.extend(self.add_clauses(draft, &riders, timing.span, setting));
        }
        // They share one record of captured values.
        let (image, bodies) = (&mut self.compiler.image, &mut self.compiler.bodies);
        let mut functions: Vec<_> = clauses.iter().map(|&clause| image.clauses[clause].function).collect();
        for &clause in &clauses {
            if let ClauseKind::Conversion(Names::Computed(names)) = image.clauses[clause].kind {
                functions.push(names);
            }
            functions.extend(image.clauses[clause].watched);
            functions.extend(image.clauses[clause].limits.iter().filter_map(|limit| limit.computed));
            functions.extend(image.clauses[clause].counted.map(|(matches, _)| matches));
        }
        let mut captures: Vec<Local> = functions
            .iter()
            .filter_map(|&function| bodies[function].as_ref())
            .flat_map(|body| body.captures.clone())
            .collect();
        captures.sort_by_key(|local| local.0);
        captures.dedup();
        for function in functions {
            bodies[function].iter_mut().for_each(|body| body.captures = captures.clone());
        }
        image.grants.push(clauses);
        (image.grants.len() as u32 - 1, captures)
    }

    pub fn limit(&mut self, source: &ast::Limit, granted: bool) -> Limit {
        if source.period.is_none() && (!granted || source.count != 1 || source.computed.is_some()) {
            let help = text!(
                "Add `per phase`, `per turn`, `per round` or `per game`.",
                "请加上 `per phase`、`per turn`、`per round` 或 `per game`。"
            );
            self.error(
                "limit::no_period",
                source.span,
                text!("this limit does not say for how long", "这个次数限制没有写明时段"),
                help,
            );
        }
        Limit {
            count: self.compiler.bounded(source.count, source.span, 1, 999),
            computed: None,
            period: source.period.map(period_of),
            whole_skill: false,
        }
    }

    /// A computed count is a function of the owner and the actor. It is the same for all of a clause's timings.
    pub fn clause_limit(&mut self, source: &ast::Limit, granted: bool) -> Limit {
        let computed = source.computed.as_ref().map(|count| {
            let body = self.body(|this| {
                this.enter_clause(true, &[], source.span);
                let count = this.purely(Place::Condition, |this| this.typed(count, Base::Int.one()));
                Block::of(vec![Statement::Ready(count)])
            });
            self.compiler.add_function(format!("{}: limit", self.title), self.pack, body)
        });
        Limit { computed, ..self.limit(source, granted) }
    }

    fn clause(&mut self, source: &ast::Clause, setting: Setting) -> Vec<ClauseId> {
        let (riders, span) = (&source.riders, source.span);
        if self.locals.len() > MAX_LOCALS {
            let help = text!("Split it into several skills.", "请把它拆成几个技能。");
            self.error(
                "limit::too_large",
                self.compiler.image.skills[self.owner.unwrap_or_default()].span,
                text!("this skill is too large", "这个技能太大了"),
                help,
            );
            return Vec::new();
        }
        self.check_riders(source);
        let drafts: Vec<Draft> = match &source.kind {
            ast::ClauseKind::Trigger { optional, timings, body } => {
                timings.iter().filter_map(|timing| self.trigger(*optional, timing, body, riders, setting)).collect()
            }
            ast::ClauseKind::Action { body } => vec![self.action(body, riders, setting, span)],
            ast::ClauseKind::Conversion { materials, names, purposes, body } => {
                vec![self.conversion(materials.as_ref(), names, purposes, body.as_ref(), source, setting)]
            }
            ast::ClauseKind::Modifier { heads, assignment, value } => {
                heads.iter().filter_map(|head| self.rule(head, Some((assignment, value)), source)).collect()
            }
            ast::ClauseKind::Prohibition { heads } => {
                heads.iter().filter_map(|head| self.rule(head, None, source)).collect()
            }
            ast::ClauseKind::Lending { skills } => vec![self.lending(skills, source)],
            ast::ClauseKind::Hole { phrase, body } => {
                vec![self.action(&super::holes::as_action(phrase, body.as_ref(), span), riders, setting, span)]
            }
            ast::ClauseKind::Borrowing { skills, price } => {
                return skills.iter().flat_map(|skill| self.borrow(skill, price, setting)).collect();
            }
        };
        self.add_clauses(drafts, riders, span, setting)
    }

    fn is_ownerless(&self) -> bool {
        self.owner.is_some_and(|skill| self.compiler.image.skills[skill].origin == SkillOrigin::Mode)
    }

    fn rider_error(&mut self, span: Span, message: Text, help: Text) {
        self.error("clause::rider", span, message, help);
    }

    fn check_riders(&mut self, source: &ast::Clause) {
        let riders = &source.riders;
        let is_trigger = matches!(source.kind, ast::ClauseKind::Trigger { .. });
        let is_compulsory = matches!(source.kind, ast::ClauseKind::Trigger { optional: false, .. });
        if let (Some(quietly), false) = (riders.quietly, is_compulsory) {
            let message = text!("what a player chooses to do is an invocation", "由玩家决定的效果总是算作发动");
            let help = text!(
                "Use `quietly` on a trigger with no `may`. Its body can still ask, with `may {{ … }}`.",
                "`quietly` 只能用于不带 `may` 的触发。其中仍可以用 `may {{ … }}` 询问。"
            );
            self.rider_error(quietly, message, help);
        }
        if let (Some(repetition), false) = (&riders.repetition, is_trigger) {
            let help = text!(
                "For a limit, write `once per turn` or `2 times per turn`.",
                "若要限制次数，请写 `once per turn` 或 `2 times per turn`。"
            );
            self.rider_error(repetition.span, text!("only a trigger repeats", "只有触发才能重复"), help);
        }
        if let Some(period) = riders.repetition.as_ref().filter(|_| is_trigger).and_then(period_word) {
            let help = text!("Write `once per {period}`.", "请写 `once per {period}`。");
            self.rider_error(
                source.span,
                text!("`per {period}` does not say how many times", "`per {period}` 没有写明几次"),
                help,
            );
        }
        let needs_actor = matches!(
            source.kind,
            ast::ClauseKind::Trigger { optional: true, .. }
                | ast::ClauseKind::Action { .. }
                | ast::ClauseKind::Conversion { .. }
                | ast::ClauseKind::Lending { .. }
        );
        if needs_actor && self.is_ownerless() && riders.actors.is_none() {
            let message =
                text!("a mode has no owner, so this must say whom it is for", "模式没有拥有者，必须写明这是给谁的");
            self.rider_error(
                source.span,
                message,
                text!(
                    "Add `by anyone`, or `for anyone` after `has`.",
                    "请加上 `by anyone`；`has` 后面则写 `for anyone`。"
                ),
            );
        }
    }

    /// The alternatives of one clause in the source share their limits.
    fn add_clauses(
        &mut self,
        drafts: impl IntoIterator<Item = Draft>,
        riders: &ast::Riders,
        span: Span,
        setting: Setting,
    ) -> Vec<ClauseId> {
        let limits: Vec<Limit> = riders.limits.iter().map(|limit| self.clause_limit(limit, setting.granted)).collect();
        let limits: Vec<Limit> = limits
            .into_iter()
            .filter(|limit| setting.limit != Some(Limit { whole_skill: true, ..*limit }))
            .chain(setting.limit.filter(|_| riders.quietly.is_none()))
            .collect();
        let group = ClauseId::from_index(self.compiler.image.clauses.len());
        let add = |Draft { hook, kind, key, focus, recasts, has_rider, watched, counted, body }| {
            let constant = match (&body.block.statements[..], hook) {
                ([Statement::Ready(value)], Hook::Query(_)) => value.as_constant(),
                _ => None,
            };
            let function = self.compiler.add_function(format!("{}: {}", self.title, hook.describe()), self.pack, body);
            let (skill, shared, borrowed) =
                (self.owner.unwrap_or_default(), riders.actors.is_some(), setting.borrowed.map(|(skill, ..)| skill));
            self.compiler.image.clauses.add(Clause {
                skill,
                borrowed,
                span,
                hook,
                kind,
                function,
                shared,
                quiet: riders.quietly.is_some(),
                recasts,
                has_rider,
                focus,
                key,
                constant,
                watched,
                counted,
                limits: limits.clone(),
                group,
            })
        };
        drafts.into_iter().map(add).collect()
    }

    /// Declares a clause's parameters, and returns those after the first three.
    pub(super) fn enter_clause(&mut self, shared: bool, rest: &[Type], span: Span) -> Vec<Expr> {
        let [owner, actor, _] = [Base::Player; 3].map(|base| self.fresh(base.one(), span).1);
        self.context.owner = Some(owner).filter(|_| !self.is_ownerless());
        self.context.actor = if shared { Some(actor) } else { self.context.owner.clone() };
        rest.iter().map(|&ty| self.fresh(ty, span).1).collect()
    }

    pub(super) fn enter_event(&mut self, event: Expr) {
        self.context.event = Some(event.clone());
        self.scope.push(Binding::Event(event));
    }

    /// `if` comes before `by`, so that `by` can rely on what it proves.
    pub(super) fn require_riders(&mut self, opening: &mut Opening, riders: &ast::Riders) {
        self.context.noticed.is_quiet = riders.quietly.is_some();
        for source in &riders.conditions {
            self.require_condition(opening, source);
        }
        if let (Some(actors), Some(actor)) = (&riders.actors, self.context.actor.clone()) {
            opening.require(self.purely(Place::Condition, |this| this.matches(actor, actors).test));
        }
    }

    pub(super) fn require_condition(&mut self, opening: &mut Opening, source: &ast::Expr) {
        let condition = self.purely(Place::Condition, |this| this.condition(source, None));
        opening.require(condition.test);
        self.learn(condition.if_true);
    }

    /// Checks any price and then the body's opening, and returns the rest of the body.
    pub(super) fn open_body(
        &mut self,
        opening: &mut Opening,
        body: &[ast::Statement],
        optional: bool,
        setting: Setting,
    ) -> Vec<Statement> {
        if let Some((_, price, from)) = setting.borrowed {
            let lender = std::mem::replace(&mut self.from, from);
            for statement in price.statements.iter().filter(|statement| {
                use ast::StatementKind::{Cost, Hole, Require};
                !matches!(statement.value, Cost(_) | Require(_) | Hole(_))
            }) {
                let message = text!("a price has only `cost` and `require`", "代价里只能写 `cost` 和 `require`");
                self.error(
                    "cost::misplaced",
                    statement.span,
                    message,
                    text!("Write `cost` before it.", "请在它前面写上 `cost`。"),
                );
            }
            self.scoped(|this| this.open(opening, &price.statements, Offer::Compulsory));
            self.from = lender;
        }
        self.context.noticed.is_invocation = !setting.granted && !self.context.noticed.is_quiet;
        let actor = self.context.actor.clone().filter(|_| optional);
        let rest = self.open(opening, body, actor.as_ref().map_or(Offer::Compulsory, Offer::Clause));
        self.statements(rest)
    }

    fn listen(
        &mut self,
        moment: Moment,
        timing: &ast::Timing,
        riders: &ast::Riders,
        kind: ClauseKind,
        finish: impl FnOnce(&mut Self, Opening) -> Vec<Statement>,
        branch: Option<Span>,
    ) -> Draft {
        let (mut focus, mut counted_at) = (None, None);
        let body = self.body(|this| {
            let event = this.enter_clause(riders.actors.is_some(), &[moment.event], timing.span).remove(0);
            let mut opening = Opening::default();
            focus = this.timing_patterns(&mut opening, moment, &event, &timing.head);
            this.require_own_use(&mut opening, &event);
            this.enter_event(event);
            this.context.timing = Some(moment);
            this.context.trigger = branch.filter(|_| matches!(kind, ClauseKind::Trigger { .. }));
            this.require_riders(&mut opening, riders);
            let statements = finish(this, opening);
            counted_at = this.context.trigger.filter(|_| this.context.counts);
            Block { statements, branch }
        });
        let counted = counted_at.map(|body| (self.patterns_alone(moment, timing), body));
        let hook = Hook::Timing(moment.timing);
        Draft { hook, kind, key: moment.key, focus, recasts: false, has_rider: false, watched: None, counted, body }
    }

    /// The numbers and conditions in `after any_change(…)`.
    fn watched(&mut self, timing: &ast::Timing, riders: &ast::Riders) -> Option<FunctionId> {
        let (span, mut is_watching) = (timing.span, false);
        let body = self.body(|this| {
            this.enter_clause(riders.actors.is_some(), &[], span);
            let mut values = Vec::new();
            for source in timing.head.patterns.iter().map(|pattern| &pattern.choice.value) {
                let read = |this: &mut Self| this.purely(Place::Condition, |this| this.value(source));
                if this.attempt(read).is_some_and(|value| [Base::Int.one(), Base::Bool.one()].contains(&value.ty)) {
                    values.push(read(this));
                } else if !matches!(source.as_word(), Some("self" | "anyone")) {
                    let message = text!(
                        "this is not a number or a condition, so it is not watched",
                        "这不是数字或条件，不会被留意"
                    );
                    let help = text!(
                        "Write values such as `self.hp` or `self.hand.count`.",
                        "请写 `self.hp`、`self.hand.count` 这样的值。"
                    );
                    this.compiler.warning("timing::not_watched", source.span, message, help);
                }
            }
            is_watching = !values.is_empty();
            Block::of(vec![Statement::Ready(Expr::new(Kind::List(values), Base::Int.many(), span))])
        });
        is_watching.then(|| self.compiler.add_function(format!("{}: watched", self.title), self.pack, body))
    }

    fn trigger(
        &mut self,
        optional: bool,
        timing: &ast::Timing,
        body: &ast::Block,
        riders: &ast::Riders,
        setting: Setting,
    ) -> Option<Draft> {
        let timing = &*self.spelled_timing(timing);
        let (moment, span) = (self.moment(timing)?, timing.span);
        let finish = |this: &mut Self, mut opening: Opening| {
            let times = riders
                .repetition
                .as_ref()
                .filter(|times| period_word(times).is_none())
                .map_or(Expr::int(1, span), |times| {
                    this.purely(Place::Condition, |this| this.typed(times, Base::Int.one()))
                });
            let mut declared = vec![Statement::Commit { clause: true, owing: 0 }];
            if let (true, Some(event)) = (moment.replaces, this.context.event.clone()) {
                declared.push(Statement::Do(Expr::native(Builtin::ReplaceEvent, vec![event], Base::Void.one(), span)));
            }
            let rest = this.open_body(&mut opening, &body.statements, optional, setting);
            if optional && moment.timing == Timing::Needing && this.context.supplies {
                this.warn_of_play_phase(timing, riders);
            }
            opening.close(times, declared, rest)
        };
        let draft = self.listen(moment, timing, riders, ClauseKind::Trigger { optional }, finish, Some(body.span));
        let watched = (moment.timing == Timing::Changed).then(|| self.watched(timing, riders)).flatten();
        Some(Draft { watched, ..draft })
    }

    pub fn reply(&mut self, card: NameId, source: &ast::Reply) -> Option<ClauseId> {
        let timing = &*self.spelled_timing(&source.timing);
        let moment = Moment { is_reply: true, ..self.moment(timing)? };
        let riders = ast::Riders { conditions: source.condition.iter().cloned().collect(), ..ast::Riders::default() };
        let finish = |this: &mut Self, opening: Opening| {
            let nobody = Expr::constant(NONE, Base::Player.maybe(), source.span);
            let target = source
                .target
                .as_ref()
                .map_or(nobody, |target| this.purely(Place::Condition, |this| this.typed(target, Base::Player.one())));
            opening.close(target, Vec::new(), this.statements(&source.body.statements))
        };
        let kind = ClauseKind::Reply { card, repeats: source.repeats };
        let draft = self.listen(moment, timing, &riders, kind, finish, Some(source.body.span));
        self.add_clauses([draft], &riders, source.span, Setting::default()).pop()
    }

    /// A clause that is asked about for one player at a time.
    pub(super) fn offered(&self, hook: Hook, kind: ClauseKind, riders: &ast::Riders, body: Body) -> Draft {
        Draft {
            hook,
            kind,
            key: None,
            focus: riders.actors.is_none().then_some(0),
            recasts: false,
            has_rider: false,
            watched: None,
            counted: None,
            body,
        }
    }

    fn action(&mut self, source: &ast::Block, riders: &ast::Riders, setting: Setting, span: Span) -> Draft {
        let body = self.body(|this| {
            this.enter_clause(riders.actors.is_some(), &[], span);
            let mut opening = Opening::default();
            this.require_riders(&mut opening, riders);
            let rest = this.open_body(&mut opening, &source.statements, true, setting);
            Block {
                statements: opening.close(Expr::int(1, span), vec![Statement::Commit { clause: true, owing: 0 }], rest),
                branch: Some(source.span),
            }
        });
        self.offered(Hook::Action, ClauseKind::Action, riders, body)
    }

    /// A trigger as `invoke` runs it: with no timing, and so with no event. There is none if its code needs one.
    pub fn detached(&mut self, source: &ast::Clause) -> Option<ClauseId> {
        let ast::ClauseKind::Trigger { body, .. } = &source.kind else { return None };
        if source.riders.quietly.is_some() || source.riders.actors.is_some() {
            return None;
        }
        let riders = ast::Riders { conditions: source.riders.conditions.clone(), ..ast::Riders::default() };
        let (first, setting) = (self.compiler.bodies.len(), Setting::default());
        let draft = self.attempt(|this| this.action(body, &riders, setting, source.span));
        if draft.is_none() {
            // What its lasting effects left behind is never run, and is not fit to be lowered.
            let left = self.compiler.bodies.iter_mut().skip(first).flatten();
            left.for_each(|body| body.block = Block::default());
        }
        self.add_clauses(draft, &riders, source.span, setting).pop()
    }

    /// Another skill's clauses, each invoked at its usual time for a price.
    fn borrow(&mut self, path: &ast::Path, price: &ast::Block, setting: Setting) -> Vec<ClauseId> {
        let Some(skill) = self.compiler.constant::<SkillId>(path, self.from.pack, Base::Skill) else {
            return Vec::new();
        };
        let source = self.compiler.skill_sources[&skill];
        if setting.borrowed.is_some()
            || source.body.clauses.is_empty()
            || !source.body.clauses.iter().all(ast::Clause::is_invoked)
        {
            let name = &path.name;
            let message =
                text!("{name} is not only invoked, so it cannot be borrowed", "“{name}”含有不需发动的效果，不能借用");
            self.error(
                "clause::not_borrowable",
                path.span,
                message,
                text!(
                    "Grant it for a while with `this turn {{ has {name} }}`.",
                    "请用 `this turn {{ has {name} }}` 暂时获得它。"
                ),
            );
            return Vec::new();
        }
        let lender = Viewpoint { pack: self.compiler.image.skills[skill].pack, skill: Some(skill) };
        let (from, scope) = (std::mem::replace(&mut self.from, lender), std::mem::take(&mut self.scope));
        let setting = Setting { borrowed: Some((skill, price, from)), ..setting };
        let own_limit = crate::define::whole_limit(source);
        let clauses = source.body.clauses.iter().flat_map(|clause| {
            let limits = clause.riders.limits.iter().cloned().chain(own_limit.clone()).collect();
            self.clause(
                &ast::Clause { riders: ast::Riders { limits, ..clause.riders.clone() }, ..clause.clone() },
                setting,
            )
        });
        let clauses = clauses.collect();
        (self.from, self.scope) = (from, scope);
        clauses
    }
}

fn period_word(source: &ast::Expr) -> Option<&str> {
    source.as_word().filter(|word| Period::ALL.iter().any(|period| period.spelling() == *word))
}
