//! Rules as clauses, with their plain conditions as patterns in the head.

use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Period};

use super::expressions::Tightness;
use super::openings::{Offer, is_all_about};
use super::writer::Writer;
use crate::binding::field_of;
use crate::binding::forms::{all_of, opposite_of};
use crate::binding::picks::{result_of, uses};
use crate::rule_tree::{Choice, Rule, RuleKind, Step, Term};
use crate::words::{subject_field, timing_of};

pub(super) fn limit(limit: &Limit) -> String {
    let count = if limit.count == 1 { " once".into() } else { format!(" {} times", limit.count) };
    count + &limit.period.map(|period| format!(" per {}", period.spelling())).unwrap_or_default()
}

/// The event or the query whose fields a rule sees by name.
pub(super) fn fields(rule: &Rule) -> Term {
    let Some(query) = rule.query() else {
        return rule.event.clone().unwrap_or_else(|| Term::leaf("query", Base::Void.one(), rule.span));
    };
    let parameters = query.info().parameters();
    Term::new(
        "query",
        parameters.map(|(name, ty)| Term::leaf(&format!("@{name}"), ty, rule.span)).collect(),
        Base::Void.one(),
        rule.span,
    )
}

/// Of a 转换技.
pub(super) fn is_side(rule: &Rule) -> bool {
    let tests_side = |test: &Term| ["yang", "yin", "was_yang", "was_yin"].contains(&test.view().0);
    rule.conditions.iter().any(tests_side) || Step::mention(&rule.steps, &tests_side)
}

fn optional_fields(event: &Term) -> Vec<Term> {
    let Base::Event(record) = event.ty.base else { return Vec::new() };
    let all = record.fields().iter().filter_map(|field| field_of(event, field.name, event.span));
    all.filter(|field| field.ty.optional && [Base::Player, Base::Card].contains(&field.ty.base)).collect()
}

/// One clause, in the parts by which two can be joined with `or`.
struct Written {
    /// Such as `may ` or `forbid `.
    start: String,
    head: String,
    /// From the end of the head.
    lines: Vec<(String, sgs_diagnostic::Span)>,
    shared_limit: Option<Limit>,
}

/// A 锁定技 cannot be declined, so its 可以 is an offer inside it.
pub(super) fn as_compulsory(mut rule: Rule) -> Rule {
    if let RuleKind::Trigger { optional: optional @ true, .. } = &mut rule.kind
        && !rule.shared
        && rule.limits.is_empty()
    {
        *optional = false;
        let options = vec![Choice { label: None, limit: None, steps: std::mem::take(&mut rule.steps) }];
        rule.steps = vec![Step::Menu { chooser: rule.actor(), optional: true, options, otherwise: Vec::new() }];
    }
    rule
}

impl Writer<'_> {
    pub(super) fn memories(&mut self, rules: &[Rule]) {
        let mut memories: Vec<Term> = Vec::new();
        for term in rules.iter().flat_map(Rule::all_terms) {
            term.each(&mut |part| {
                let is_new = part.is("memory") && memories.iter().all(|known| known.parts[1] != part.parts[1]);
                memories.extend(is_new.then(|| part.clone()));
            });
        }
        for memory in memories {
            let (item, name) = (memory.ty.base.names().0, &memory.parts[1].head);
            let ty = if memory.ty.list { format!("[{item}]") } else { item.into() };
            let period = Period::ALL.iter().find(|&&period| period as i32 == memory.number && period != Period::Game);
            let period = period.map(|period| format!(" per {}", period.spelling())).unwrap_or_default();
            self.line(format!("memory {name}: {ty}{period}"), memory.span);
        }
    }

    pub(super) fn clauses(&mut self, rules: &[Rule]) {
        let mut all: Vec<Written> = Vec::new();
        for rule in rules {
            let clause = self.clause(rule);
            let sources = |written: &Written| written.lines.iter().map(|line| line.0.clone()).collect::<Vec<_>>();
            // Timings that share a clause share its limit.
            let has_own_limit = rule.limits.iter().any(|limit| !limit.whole_skill && limit.period.is_some());
            let can_join =
                rule.timing().is_some_and(|timing| timing != "?" && !has_own_limit) || clause.start == "forbid ";
            match all.last_mut() {
                Some(last) if can_join && last.start == clause.start && sources(last) == sources(&clause) => {
                    last.head += &format!(" or {}", clause.head);
                }
                _ => all.push(clause),
            }
        }
        let sharing: Vec<Limit> = all.iter().filter_map(|clause| clause.shared_limit).collect();
        if let [shared, _, ..] = &sharing[..] {
            self.line(format!("limit{}", limit(shared)), rules[0].span);
        }
        for Written { start, head, mut lines, shared_limit } in all {
            let rider = shared_limit.filter(|_| sharing.len() == 1).as_ref().map(limit).unwrap_or_default();
            let (tail, brace) = lines[0].0.strip_suffix(" {").map_or((&lines[0].0[..], ""), |tail| (tail, " {"));
            lines[0].0 = format!("{start}{head}{tail}{rider}{brace}");
            self.lines.extend(lines);
        }
    }

    pub(super) fn ending(&mut self, until: &Rule) -> String {
        let Written { head, lines, .. } = self.clause(until);
        format!("until {}{}", head.trim_start_matches("at "), lines[0].0.trim_end_matches(" {"))
    }

    fn clause(&mut self, rule: &Rule) -> Written {
        let (outer, known, names) = (std::mem::take(&mut self.lines), self.known.len(), self.names.len());
        let (mut tests, fields, mut steps) = (rule.conditions.clone(), fields(rule), &rule.steps[..]);
        self.events.push(fields.clone());
        let by = if rule.shared { self.patterns(&Term::player("actor", rule.span), &mut tests, rule) } else { None };
        let (mut start, mut tail) = ("", String::new());
        let head = match &rule.kind {
            RuleKind::Trigger { timing, .. } if timing == "?" => {
                let hole = Step::find(steps, &Step::is_hole).and_then(Step::span).unwrap_or(rule.span);
                steps = &steps[usize::from(steps.first().is_some_and(Step::is_hole))..];
                tests.clear();
                self.hole(hole)
            }
            RuleKind::Trigger { timing, optional, per } => {
                start = if *optional { "may " } else { "" };
                tail.extend(per.as_ref().map(|times| format!(" per {}", self.value(times))));
                let replaces =
                    timing == "before drawing" && matches!(steps, [Step::Do(first), _, ..] if first.is("prevent"));
                steps = &steps[usize::from(replaces)..];
                let timing = if replaces { "instead of drawing" } else { timing };
                timing.to_string() + &self.trigger_patterns(rule, &fields, &mut tests)
            }
            RuleKind::Conversion { materials, names, to_use, to_play, recasts } => {
                let materials = materials.as_ref().map_or("nothing".into(), |pick| self.selection(pick));
                let purpose = match (to_use, to_play, recasts) {
                    (_, _, true) => " to use or recast",
                    (true, false, _) => " to use",
                    (false, true, _) => " to play",
                    _ => "",
                };
                format!("convert {materials} as {}{purpose}", self.expression(names, Tightness::Atom))
            }
            RuleKind::Modifier { query, sets, value } => {
                let (sign, value) = match opposite_of(value) {
                    _ if *sets => ("=", value.clone()),
                    Some(less) => ("-=", less),
                    None => ("+=", value.clone()),
                };
                (start, tail) = ("modify ", format!(" {sign} {}", self.value(&value)));
                query.to_string() + &self.query_patterns(rule, &fields, &mut tests)
            }
            RuleKind::Prohibition { query } => {
                start = "forbid ";
                query.to_string() + &self.query_patterns(rule, &fields, &mut tests)
            }
            RuleKind::Has(skill) => {
                let holder = by.as_ref().filter(|holder| *holder != "self").map(|holder| format!(" for {holder}"));
                format!("has {}{}", self.value(skill), holder.unwrap_or_default())
            }
            RuleKind::Action | RuleKind::Reply { .. } | RuleKind::Part(_) => "action".into(),
        };
        let is_invoked = rule.timing().is_some() || rule.is_at_will();
        if rule.shared && is_invoked && rule.timing() != Some("?") {
            tail += &format!(" by {}", by.unwrap_or_else(|| self.actor_in_event(&mut tests)));
        }
        for changing in tests.extract_if(.., |test| test.is("limit")).collect::<Vec<_>>() {
            tail += &format!(
                " {} times per {}",
                self.expression(&changing.parts[0], Tightness::Atom),
                changing.parts[1].head
            );
        }
        let miscounted = self.counted_tests(rule).into_iter().find(|test| tests.contains(test));
        let with_hole: Vec<Step> = miscounted.iter().map(|test| Step::hole(test.span)).chain(steps.to_vec()).collect();
        let steps = &with_hole[..];
        self.require_for_opening(steps, &mut tests);
        if !tests.is_empty() {
            let all = all_of(tests, rule.span);
            tail += &format!(" if {}", self.condition(&all));
            self.guarded(&all.split("and"));
        }
        let limits = rule.limits.iter().filter(|_| rule.timing() != Some("?"));
        let (shared, own): (Vec<Limit>, Vec<Limit>) = limits.partition(|limit| limit.whole_skill);
        tail.extend(own.iter().map(limit));
        // What is granted and compulsory only follows up the invocation that granted it.
        let is_aside = self.counts_invocations && shared.is_empty() && !is_side(rule);
        if (self.events.len() > 1 || is_aside)
            && rule.timing().is_some_and(|timing| timing != "?")
            && !rule.is_at_will()
            && !steps.is_empty()
        {
            tail += " quietly";
        }
        if matches!(rule.kind, RuleKind::Conversion { .. }) {
            // Its body has these names, and they hide the fields of any trigger that it grants.
            self.names.extend(
                ["card", "materials"].map(|name| (Term::leaf("own", Base::Void.one(), rule.span), name.into())),
            );
        }
        if let RuleKind::Conversion { materials: Some(pick), .. } = &rule.kind {
            self.names.push((pick.clone(), "materials".into()));
        }
        let offer = match rule.kind {
            RuleKind::Conversion { .. } => Offer::Price,
            _ if rule.is_at_will() => Offer::Free,
            _ => Offer::Bound,
        };
        if rule.timing().is_some() || !steps.is_empty() {
            self.braces(tail, rule.span, steps, offer, &rule.actor());
        } else {
            self.line(tail, rule.span);
        }
        self.events.pop();
        self.known.truncate(known);
        self.names.truncate(names);
        Written {
            start: start.into(),
            head,
            lines: std::mem::replace(&mut self.lines, outer),
            shared_limit: shared.first().copied(),
        }
    }

    fn actor_in_event(&mut self, tests: &mut Vec<Term>) -> String {
        let named = tests.extract_if(.., |test| test.is("==") && test.parts[0].is("actor")).next();
        named.map_or("anyone".into(), |test| self.value(&test.parts[1]))
    }

    /// A clause is not offered without a field that its first step needs, such as the source of the damage.
    fn require_for_opening(&mut self, steps: &[Step], tests: &mut Vec<Term>) {
        let known = self.known.len();
        self.guarded(tests);
        let is_opening = |step: &&Step| matches!(step, Step::Pick { .. });
        let first = steps.iter().take_while(is_opening).count() + 1;
        let is_needed_later = matches!(steps, [Step::Do(call), rest @ ..] if uses(rest, &result_of(call)) > 0);
        let is_whole = steps.len() <= first || is_needed_later;
        let chooser = |step: &Step| if let Step::Menu { chooser, .. } = step { Some(chooser.clone()) } else { None };
        let mut needed: Vec<Term> =
            steps.iter().take(first).filter_map(chooser).filter(|who| self.may_be_absent(who)).collect();
        let opening = steps.iter().take(first - usize::from(!is_whole && first == 1));
        needed.extend(
            opening
                .filter(|step| !matches!(step, Step::If { .. }))
                .flat_map(Step::terms)
                .flat_map(|term| self.needed(term)),
        );
        let own = self.events.last().map(optional_fields).unwrap_or_default();
        needed.extend(own.into_iter().filter(|field| self.may_be_absent(field) && is_all_about(steps, field)));
        self.known.truncate(known);
        needed.retain(|value| value.head.starts_with('.') && self.events.contains(&value.parts[0]));
        needed.dedup();
        tests.splice(..0, needed.into_iter().map(|value| Term::test("exists", vec![value.clone()], value.span)));
    }

    fn trigger_patterns(&mut self, rule: &Rule, event: &Term, tests: &mut Vec<Term>) -> String {
        let Some(info) = rule.timing().and_then(timing_of) else { return String::new() };
        let field = |name| Some((name, field_of(event, name, rule.span)?));
        let mut all: Vec<_> = info.record.fields().iter().filter_map(|known| field(known.name)).collect();
        let subject = all.extract_if(.., |(name, _)| Some(*name) == subject_field(info)).next();
        let Some((_, subject)) = subject else { return String::new() };
        let mut patterns = vec![self.patterns(&subject, tests, rule).unwrap_or("anyone".into())];
        for (name, field) in all {
            let label = if ["card", "wanted", "reason", "mark", "pile"].contains(&name) {
                String::new()
            } else {
                format!("{name}: ")
            };
            patterns.extend(self.patterns(&field, tests, rule).map(|pattern| label + &pattern));
        }
        format!("({})", patterns.join(", "))
    }

    fn query_patterns(&mut self, rule: &Rule, query: &Term, tests: &mut Vec<Term>) -> String {
        let (mut patterns, mut is_in_order) =
            (Vec::new(), query.parts.get(1).is_none_or(|second| second.ty.base != Base::Player));
        for parameter in query.parts.iter() {
            match self.patterns(parameter, tests, rule) {
                Some(pattern) if is_in_order => patterns.push(pattern),
                Some(pattern) => patterns.push(format!("{}: {pattern}", &parameter.head[1..])),
                None => is_in_order = false,
            }
        }
        format!("({})", if patterns.is_empty() { "anyone".into() } else { patterns.join(", ") })
    }

    /// The tests that say what 首次 is the first of. Only patterns narrow its count, so they cannot be left to an `if`.
    fn counted_tests(&self, rule: &Rule) -> Vec<Term> {
        let is_count = |part: &Term| part.is("first_time") || part.is("nth_time");
        let Some(count) = rule.conditions.iter().find(|test| test.contains(&is_count)) else { return Vec::new() };
        let is_beside = |test: &Term| {
            let (start, end) = (test.span.start.min(count.span.start), test.span.end.max(count.span.end));
            !(self.quote)(sgs_diagnostic::Span { start, end, ..count.span }).contains(['，', ',', '若'])
        };
        // Whose turn it is does not change within one.
        let is_steady =
            |test: &Term| test.signed().1.is("in_turn") && count.contains(&|part| part.name() == Some("turn"));
        let is_about_event = |test: &Term| test.contains(&|part| Some(part) == rule.event.as_ref());
        let counted =
            |test: &&Term| !test.contains(&is_count) && is_about_event(test) && is_beside(test) && !is_steady(test);
        rule.conditions.iter().filter(counted).cloned().collect()
    }

    /// Takes out the tests that are about this field alone, and writes them as its pattern.
    fn patterns(&mut self, field: &Term, tests: &mut Vec<Term>, rule: &Rule) -> Option<String> {
        fn is_pattern(test: &Term, field: &Term, is_outside: &dyn Fn(&Term) -> bool) -> bool {
            match test.view() {
                // No pattern matches what is absent, and a denial holds of it.
                ("not", _) if field.ty.optional && field.ty.base != Base::Player => false,
                ("and" | "or" | "not", parts) => parts.iter().all(|part| is_pattern(part, field, is_outside)),
                ("is", [value, kind]) => {
                    value == field && is_outside(kind) && (kind.ty.base != Base::Pile || value.ty.base == Base::Pile)
                }
                ("==", [value, who]) => value == field && is_outside(who),
                ("!=", [value, me]) => value == field && me.is("self") && !field.is(".winner"),
                ("ordinary_trick" | "delayed" | "converted" | "wounded" | "from_general", [value]) => value == field,
                _ => false,
            }
        }
        let is_own = |part: &Term| Some(part) == rule.event.as_ref() || part.head.starts_with('@');
        let is_outside = |term: &Term| {
            let is_field = term.head.starts_with('.') && !term.contains(&is_own);
            term.constant || term.is("self") || is_field || self.name_of(term).is_some()
        };
        let is_count = |part: &Term| part.is("first_time") || part.is("nth_time");
        // A 若 after 第二张牌 must not narrow what is counted.
        let would_narrow =
            rule.conditions.iter().any(|test| test.contains(&is_count)) && rule.subject.as_ref() != Some(field);
        let is_plain = |test: &Term| {
            ![Base::Bool, Base::Int].contains(&field.ty.base) && !field.ty.list && is_pattern(test, field, &is_outside)
        };
        let counted = self.counted_tests(rule);
        let is_counted = |test: &Term| {
            let rest = test.rewritten(&|part| (part == field).then(|| Term::player("self", part.span)));
            counted.contains(test) && rest != *test && !rest.contains(&is_own)
        };
        let is_wanted = |test: &Term| matches!(test.view(), ("any", [list, name]) if list == field && list.is(".wanted") && name.is("is") && name.parts[1].ty.base == Base::Name);
        let own: Vec<Term> = tests
            .extract_if(.., |test| is_plain(test) && !would_narrow || is_counted(test) || is_wanted(test))
            .collect();
        own.first()?;
        let as_pattern = |test: &Term| match test.view() {
            // A list matches if any item does.
            ("any", [list, each]) if list == field => each.with_item(test.number, field),
            _ if !is_plain(test) => test.clone(),
            _ => test.rewritten(&|part| part.is("==").then(|| Term::test("is", part.parts.to_vec(), part.span))),
        };
        let all = all_of(own.iter().map(as_pattern).collect(), rule.span);
        // A pattern cannot see the event's fields, and holds only of what is there.
        self.known.push(field.clone());
        let (it, event) = (self.it.replace(field.clone()), self.events.pop());
        let source = self.condition(&all);
        self.it = it;
        self.events.extend(event);
        Some(source)
    }
}
