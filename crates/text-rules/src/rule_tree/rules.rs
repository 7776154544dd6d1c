//! Clauses and the parts of a card.

use sgs_compiler::tree::{Local, Statement};
use sgs_diagnostic::Span;
use sgs_runtime::ids::{ClauseId, FunctionId};
use sgs_runtime::program::{CardKind, ClauseKind, Hook, Limit, Names, TargetPool, Targets};
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::{Base, Phase, Record, Timing, Type};

use super::{Aim, Reader, Rule, RuleKind, Step, Term};

/// A clause's function, taken apart.
struct Opened {
    conditions: Vec<Term>,
    /// What a probe gives.
    value: Term,
    steps: Vec<Step>,
}

impl Reader<'_> {
    fn open(&mut self, function: FunctionId, shared: bool, arguments: &[Term], span: Span) -> Opened {
        let Some(body) = self.bodies[function].as_ref() else {
            return Opened { conditions: Vec::new(), value: Term::leaf("?", Base::Int.one(), span), steps: Vec::new() };
        };
        let player = |head| Term::player(head, span);
        let fixed = [player("self"), player(if shared { "actor" } else { "self" }), player("?")];
        for (local, term) in body.locals.clone().zip(fixed.iter().chain(arguments)) {
            self.bind(Local(local), term.clone());
        }
        self.mark_variables(&body.block);
        let statements = &body.block.statements;
        let ready = statements.iter().position(|statement| matches!(statement, Statement::Ready(_)));
        let (opening, rest) = statements.split_at(ready.unwrap_or(0));
        let (mut conditions, mut value, before) = (Vec::new(), Term::integer(1, span), self.serial);
        let (steps, ()) = self.apart(|this| {
            this.statements(opening);
            let is_condition = |step: &Step| matches!(step, Step::Require(test) if !test.contains(&|part| part.is("pick") && part.number > before));
            for step in this.steps.extract_if(.., |step| is_condition(step)) {
                let Step::Require(test) = step else { continue };
                conditions.extend(test.split("and"));
            }
            if let Some(Statement::Ready(ready)) = rest.first() {
                value = this.term(ready);
            }
            this.statements(rest);
        });
        Opened { conditions, value, steps }
    }

    fn event(&mut self, base: Base, span: Span) -> Term {
        Term::leaf("event", base.one(), span).numbered(self.next_serial())
    }

    pub(super) fn clause(&mut self, id: ClauseId) -> Rule {
        let clause = &self.program.clauses[id];
        let span = clause.span;
        let (arguments, subject, timing) = match clause.hook {
            Hook::Timing(timing) => {
                let (info, key) = (timing.info(), clause.key.map(usize::from));
                let (base, word) = match (info.word, key) {
                    ("phase", Some(phase)) => (Base::Event(info.record), Phase::ALL[phase].spelling()),
                    ("", Some(event)) => (Base::Custom(event as u16), self.program.events[event].name.as_str()),
                    _ => (Base::Event(info.record), info.word),
                };
                let event = self.event(base, span);
                let subject = info.subject.map(|index| self.field(event.clone(), index, Base::Player.one(), span));
                (vec![event], subject, format!("{} {word}", info.preposition))
            }
            Hook::Query(query) => {
                let parameter = |(name, ty): (&str, Type)| Term::leaf(&format!("@{name}"), ty, span);
                let arguments: Vec<Term> = query.info().parameters().map(parameter).collect();
                let subject = arguments.get(usize::from(clause.focus.unwrap_or(0))).cloned();
                (arguments, subject, String::new())
            }
            Hook::Conversion => (
                vec![self.event(Base::Event(Record::Request), span), Term::leaf("@name", Base::Name.one(), span)],
                None,
                String::new(),
            ),
            Hook::Action | Hook::Has => (Vec::new(), None, String::new()),
        };
        let (aliases, me) = (self.aliases.len(), Term::player("self", span));
        let focused = subject.clone().filter(|_| clause.focus.is_some());
        let about_self = focused.as_ref().map(|subject| Term::test("==", vec![subject.clone(), me.clone()], span));
        self.aliases.extend(focused.map(|subject| (subject, me.clone())));
        let Opened { mut conditions, value, mut steps } = self.open(clause.function, clause.shared, &arguments, span);
        // To prevent a phase is to skip it.
        if let Some(phase) = timing.strip_prefix("before ").filter(|word| word.ends_with("_phase")) {
            for step in &mut steps {
                if let Step::Do(call) = step
                    && call.is("prevent")
                {
                    *call =
                        Term::new("skip", vec![Term::named(phase, Base::Phase.one(), call.span)], call.ty, call.span);
                }
            }
        }
        let kind = match (&clause.kind, clause.hook) {
            (ClauseKind::Add | ClauseKind::Set, Hook::Query(query)) => {
                RuleKind::Modifier { query: query.info().word, sets: clause.kind == ClauseKind::Set, value }
            }
            (_, Hook::Query(query)) => RuleKind::Prohibition { query: query.info().word },
            (ClauseKind::Has, _) => RuleKind::Has(value),
            (ClauseKind::Action, _) => RuleKind::Action,
            (ClauseKind::Reply { .. }, _) => {
                RuleKind::Reply { timing, on: Some(value).filter(|on| on.name() != Some("none")) }
            }
            (&ClauseKind::Conversion(names), _) => {
                let names = match names {
                    Names::One(name) => Term::named(&self.program.names[name].name, Base::Name.one(), span),
                    Names::Computed(function) => self.open(function, clause.shared, &arguments, span).value,
                };
                let mut excludes =
                    |test: &dyn Fn(&Term) -> bool| conditions.extract_if(.., |term| test(term)).count() > 0;
                let to_play = !excludes(&|test| test.is(".to_use"));
                let to_use = !excludes(&|test| test.negated().is(".to_use"));
                let materials = match &steps[..] {
                    // With `convert nothing`, the first pick may be written inside a cost.
                    [Step::Pick { pick, .. }, Step::Do(cost), ..]
                        if cost.span.start <= pick.span.start && pick.span.end <= cost.span.end =>
                    {
                        None
                    }
                    [Step::Pick { pick, .. }, ..] if pick.ty.base == Base::Card => Some(pick.clone()),
                    _ => None,
                };
                steps.drain(..usize::from(materials.is_some()));
                RuleKind::Conversion { materials, names, to_use, to_play, recasts: clause.recasts }
            }
            (kind, _) => RuleKind::Trigger {
                timing,
                optional: *kind == ClauseKind::Trigger { optional: true },
                // Texts take it for granted that a rescue can be repeated.
                per: Some(value).filter(|times| match times.int() {
                    Some(UNLIMITED) => clause.hook != Hook::Timing(Timing::Rescuing),
                    count => count != Some(1),
                }),
            },
        };
        self.aliases.truncate(aliases);
        let is_first = clause.focus == Some(0);
        conditions.extend(about_self.filter(|_| !is_first));
        let said = |test: &mut Term| matches!(test.view(), ("==", [who, owner]) if Some(who) == subject.as_ref() && owner.is("self"));
        let is_self = is_first || matches!(clause.hook, Hook::Timing(_)) && conditions.extract_if(.., said).count() > 0;
        let (computed, limits): (Vec<_>, _) = clause.limits.iter().copied().partition(|limit| limit.computed.is_some());
        for (function, period) in computed.iter().filter_map(|limit| limit.computed.zip(limit.period)) {
            let count = self.open(function, clause.shared, &[], span).value;
            let period = Term::named(period.spelling(), Base::Period.one(), span);
            conditions.push(Term::test("limit", vec![count, period], span));
        }
        Rule {
            kind,
            event: arguments.first().filter(|first| first.is("event")).cloned(),
            subject: match clause.hook {
                _ if is_self => Some(me),
                Hook::Query(_) => arguments.first().cloned(),
                _ => subject,
            },
            conditions,
            limits,
            steps,
            borrowed: clause.borrowed.map(|skill| sgs_dsl::simplified(&self.program.skills[skill].name).into()),
            shared: clause.shared,
            span,
        }
    }

    pub(super) fn card_parts(&mut self, card: &CardKind) -> Vec<Rule> {
        let (span, mut rules) = (card.span, Vec::new());
        let player = |head| Term::player(head, span);
        let on_self = card.targets.is_some_and(|targets| targets.pool == TargetPool::User) && !card.delayed;
        let parts = [
            ("before", card.before, Record::Use),
            ("effect", card.effect, Record::Targeting),
            ("after", card.after, Record::Use),
        ];
        for (part, function, record) in parts {
            let Some(function) = function else { continue };
            let event = self.event(Base::Event(record), span);
            let of = |field, ty: Base, whole: &Term| Term::new(field, vec![whole.clone()], ty.one(), span);
            let nature = Term::named(&self.program.symbols[card.nature].name, Base::Nature.one(), span);
            self.aliases = vec![
                (of(".user", Base::Player, &event), player("self")),
                (of(".target", Base::Player, &event), player(if on_self { "self" } else { "@target" })),
                (of(".named", Base::Player, &event), player("@named")),
                (of("nature", Base::Nature, &of(".card", Base::Card, &event)), nature),
            ];
            let Opened { conditions, steps, .. } = self.open(function, false, std::slice::from_ref(&event), span);
            let (subject, borrowed) = Default::default();
            let limit = |(count, period)| Limit { count, computed: None, period: Some(period), whole_skill: false };
            let limits = card.limit.map(limit).into_iter().collect();
            rules.push(Rule {
                kind: RuleKind::Part(part),
                event: Some(event),
                subject,
                conditions,
                limits,
                steps,
                borrowed,
                shared: false,
                span,
            });
        }
        self.aliases.clear();
        rules.extend(card.replies.iter().map(|&reply| self.clause(reply)));
        rules
    }

    pub(super) fn aim(&mut self, targets: Targets) -> Aim {
        let span = Span::default();
        let arguments = [("@card", Base::Card), ("@target", Base::Player), ("@named", Base::Player)];
        let arguments = arguments.map(|(head, base)| Term::leaf(head, base.one(), span));
        let mut open =
            |function: Option<FunctionId>| function.map(|function| self.open(function, false, &arguments, span));
        let within = open(targets.within).map(|Opened { value: reach, .. }| {
            let (span, both) = (reach.span, vec![Term::player("self", reach.span), arguments[1].clone()]);
            if reach.is("attack_range") {
                Term::test("reaches", both, span)
            } else {
                Term::test("<=", vec![Term::new("distance", both, reach.ty, span), reach], span)
            }
        });
        Aim {
            pool: targets.pool,
            count: targets.count,
            tests: within
                .into_iter()
                .chain(open(targets.filter).into_iter().flat_map(|opened| opened.conditions))
                .collect(),
            naming: open(targets.naming).map(|opened| opened.conditions),
        }
    }
}
