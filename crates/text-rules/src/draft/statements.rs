//! Steps as statements: what gets a name, what is written in place, and what is a cost.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::expressions::Tightness;
use super::openings::{Offer, order_opening};
use super::writer::{Writer, wishes};
use crate::binding::forms::all_of;
use crate::binding::picks::{result_of, uses};
use crate::rule_tree::{Choice, Rule, Step, Term};

const CHANGING: [&str; 4] = ["current_player", "lord", "next_player", "previous_player"];

impl Writer<'_> {
    pub(super) fn block(&mut self, steps: &[Step], offer: Offer, payer: &Term) {
        let (names, known) = (self.names.len(), self.known.len());
        let mut steps = steps.to_vec();
        let costs = if offer == Offer::Bound { 0 } else { order_opening(&mut steps, offer, payer) };
        for (index, step) in steps.iter().enumerate() {
            let rest = &steps[index + 1..];
            let made = match step {
                Step::Pick { pick, .. } => Some(pick.clone()),
                Step::Do(call) => Some(result_of(call)),
                _ => taken_from(step),
            };
            if let Some((body, span)) = self.afterwards(step).zip(step.span()) {
                self.braces("afterwards".into(), span, &body, Offer::Bound, payer);
                continue;
            }
            self.name_values(step, rest);
            let count = made.as_ref().map_or(0, |made| uses(rest, made));
            match made {
                Some(made)
                    if count == 1
                        && !matches!(step, Step::Pick { optional: true, .. })
                        && index >= costs.min(usize::from(made.is("result")) * costs)
                        && fits_in_place(&made, rest) => {}
                made => self.statement(step, made.filter(|made| count > 0 || made.is("pick")), index < costs, payer),
            }
            if matches!(step, Step::Do(_)) {
                self.forget_what_can_change();
            }
        }
        self.names.truncate(names);
        self.known.truncate(known);
    }

    /// After an effect, whose turn it is and the like are known to exist only under a name.
    fn forget_what_can_change(&mut self) {
        for at in 0..self.known.len() {
            if CHANGING.contains(&self.known[at].view().0) && self.name_of(&self.known[at]).is_none() {
                self.known[at] = Term::player("self", self.known[at].span);
            }
        }
    }

    /// The body, if a step only waits for the end of the use that the clause is about.
    fn afterwards(&self, step: &Step) -> Option<Vec<Step>> {
        let Step::Grant { scope, until: None, rules } = step else { return None };
        let ([rule], [outer]) = (&rules[..], &self.events[..]) else { return None };
        let own = rule.event.as_ref().filter(|_| rule.timing() == Some("after using") && !rule.is_at_will())?;
        let (is_same, tests) = rule.conditions.split_first()?;
        let is_lost = |part: &Term| {
            part.head.starts_with('.')
                && part.parts[0] == *outer
                && scope != outer
                && !part.is(".use")
                && !part.is(".target")
        };
        let names_lost = rule.all_terms().iter().any(|term| term.contains(&is_lost));
        let is_about_it = scope == outer || scope.is(".use") && scope.parts[0] == *outer;
        if !is_about_it || !is_same.is("==") || *is_same.parts != [own.clone(), scope.clone()] || names_lost {
            return None;
        }
        let steps = match tests {
            [] => rule.steps.clone(),
            _ => vec![Step::If {
                test: all_of(tests.to_vec(), rule.span),
                then: rule.steps.clone(),
                otherwise: Vec::new(),
            }],
        };
        Some(
            steps
                .iter()
                .map(|step| step.mapped(&|term| term.rewritten(&|part| (part == own).then(|| scope.clone()))))
                .collect(),
        )
    }

    /// Names X where it is used again or kept for later, and stands in for what a hole mentioned.
    fn name_values(&mut self, step: &Step, rest: &[Step]) {
        let is_grant = matches!(step, Step::Grant { .. });
        let mut found: Vec<Term> = Vec::new();
        let terms = if is_grant { step.all_terms() } else { step.terms() };
        for term in terms {
            self.collect(term, &mut found, &|part| {
                let is_outer = |event: &Term| self.events.contains(event);
                let is_known = |value: &Term| self.is_known_here(value, &[]);
                match part.view() {
                    ("unread", []) => part.ty.base != Base::Bool,
                    ("let", [value]) if value.is("pick") || !is_known(value) => false,
                    // What may be absent is known to be there only under a name.
                    ("first" | "sole", [list]) => is_known(list),
                    // An X that only a delayed effect uses is worked out when that comes.
                    ("let", _) => {
                        let is_in_head =
                            granted(step).flat_map(Rule::terms).any(|term| term.contains(&|inner| inner == part));
                        is_in_head || uses(rest, part) > 0
                    }
                    (head, _) if CHANGING.contains(&head) && is_known(part) => !self.known.contains(part) || is_grant,
                    // A granted clause has fields of its own, and reads those outside it too late.
                    (field, [event]) if field.starts_with('.') => {
                        is_grant
                            && is_outer(event)
                            && granted(step).flat_map(Rule::all_terms).any(|term| term.contains(&|inner| inner == part))
                    }
                    ("event", []) => is_grant && is_outer(part) && is_mentioned_whole(step, part),
                    _ => false,
                }
            });
        }
        for value in found {
            if self.name_of(&value).is_some() {
                continue;
            }
            let source = match (value.is("unread"), value.ty.base, value.ty.list) {
                (false, ..) => self.value(&value),
                (_, Base::Int, _) => "0".into(),
                (_, Base::Player, true) => "1.. players".into(),
                (_, Base::Player, false) => "player".into(),
                (_, _, true) => "1.. cards".into(),
                _ => "card".into(),
            };
            self.require_all(&value);
            let name = self.name(&value, wishes(&value));
            let binding = if value.is("unread") && value.ty.base != Base::Int {
                format!("pick {name}:")
            } else {
                format!("let {name} =")
            };
            self.line(format!("{binding} {source}"), value.span);
        }
    }

    /// Whether a value depends on nothing that is made further in. `items` are those of the filters around it.
    fn is_known_here(&self, value: &Term, items: &[i32]) -> bool {
        match value.view() {
            _ if self.name_of(value).is_some() => true,
            ("pick" | "result" | "each", _) => false,
            ("event", _) => self.events.contains(value),
            ("item", _) => items.contains(&value.number),
            ("where" | "any" | "map" | "most" | "least", [list, body]) => {
                self.is_known_here(list, items) && self.is_known_here(body, &[items, &[value.number]].concat())
            }
            (head, parts) => !head.starts_with('@') && parts.iter().all(|part| self.is_known_here(part, items)),
        }
    }

    /// Inner ones first.
    fn collect(&self, term: &Term, found: &mut Vec<Term>, wanted: &dyn Fn(&Term) -> bool) {
        let is_wanted = wanted(term);
        if self.name_of(term).is_none() && !(is_wanted && term.head.starts_with('.')) {
            term.parts.iter().for_each(|part| self.collect(part, found, wanted));
        }
        found.extend((is_wanted && !found.contains(term)).then(|| term.clone()));
    }

    fn require_all(&mut self, term: &Term) {
        for value in self.needed(term) {
            let source = self.value(&value);
            self.line(format!("require {source} exists"), term.span);
        }
    }

    fn statement(&mut self, step: &Step, made: Option<Term>, is_cost: bool, payer: &Term) {
        let span = step.span().unwrap_or_default();
        let is_simple =
            matches!(step, Step::Do(_) | Step::Set { .. } | Step::For { .. } | Step::Menu { .. } | Step::Grant { .. });
        let (known, terms) =
            (self.known.len(), if matches!(step, Step::If { .. }) { Vec::new() } else { step.terms() });
        let mut needed: Vec<Term> = terms.into_iter().flat_map(|term| self.needed(term)).collect();
        if let Step::Menu { chooser, .. } = step
            && self.may_be_absent(chooser)
        {
            self.known.push(chooser.clone());
            needed.push(chooser.clone());
        }
        let guard =
            needed.iter().map(|value| format!("{} exists", self.value(value))).collect::<Vec<_>>().join(" and ");
        let is_wrapped = !needed.is_empty() && is_simple && made.is_none() && !is_cost;
        if !needed.is_empty() {
            self.line(if is_wrapped { format!("if {guard} {{") } else { format!("require {guard}") }, span);
        }
        self.bare_statement(step, made, if is_cost { "cost " } else { "" }, payer, span);
        if is_wrapped {
            self.line("}".into(), span);
            self.known.truncate(known);
        }
    }

    fn bare_statement(&mut self, step: &Step, made: Option<Term>, cost: &str, payer: &Term, span: Span) {
        let source = match step {
            _ if step.is_hole() => self.hole(span),
            Step::Do(call) => {
                let source = self.value(call);
                let name = made.map(|made| format!("let {} = ", self.name(&made, wishes(&made))));
                format!("{cost}{}{source}", name.unwrap_or_default())
            }
            Step::Pick { pick, optional, .. } => {
                let pool = if pick.ty.list { self.selection(pick) } else { self.pool(pick) };
                let verb = self.by(&pick.parts[0], payer, if *optional { "may pick" } else { "pick" });
                format!("{verb} {}: {pool}", self.name(pick, wishes(pick)))
            }
            Step::Set { target, sign, value } => {
                format!("{cost}{} {}= {}", self.value(target), sign.trim_start_matches('='), self.value(value))
            }
            Step::Require(test) => format!("require {}", self.condition(test)),
            Step::If { test, then, otherwise } => return self.branch("", test, then, otherwise, payer),
            Step::For { item, list, body } => {
                let list_is_picked = item.parts[0].is("pick");
                let (names, list) = (self.names.len(), self.value(list));
                let is_asked = |step: &Step| match step {
                    Step::Pick { pick, .. } => pick.parts[0] == *item,
                    _ => matches!(step, Step::Menu { chooser, .. } if chooser == item),
                };
                let words = (self.quote)(Span {
                    end: body.first().and_then(Step::span).map_or(0, |first| first.end).max(item.span.end),
                    ..item.span
                });
                let is_at_once = body.first().is_some_and(is_asked) && words.contains("同时");
                let head = format!(
                    "for {} in {list}{}",
                    self.name(item, wishes(item)),
                    if is_at_once { " together" } else { "" }
                );
                if let (true, [first @ Step::Pick { pick, .. }, rest @ ..]) = (is_at_once, &body[..]) {
                    // What everyone answers at once has to be a statement of its own.
                    self.line(head + " {", span);
                    self.statement(first, Some(pick.clone()), false, payer);
                    self.block(rest, Offer::Bound, payer);
                    self.line("}".into(), span);
                    return self.names.truncate(names);
                }
                // 获得这些角色的各一张牌 is one move.
                let is_one_move = list_is_picked
                    && matches!(&body[..], [Step::Pick { .. }, Step::Do(call)] if call.is("gain") && call.parts[0] != *item);
                self.lines.extend(is_one_move.then(|| ("together {".into(), span)));
                self.braces(head, span, body, Offer::Bound, payer);
                self.lines.extend(is_one_move.then(|| ("}".into(), span)));
                return self.names.truncate(names);
            }
            Step::Repeat { times, .. } if let Some(Step::Menu { chooser, options, .. }) = step.menu_of_several() => {
                let mut bounds = times.parts.to_vec();
                bounds.dedup();
                let bounds: Vec<String> = bounds.iter().map(|bound| self.expression(bound, Tightness::Atom)).collect();
                let head = format!("{} {} of", self.by(chooser, payer, "choose"), bounds.join(".."));
                return self.menu(head, made, chooser, options);
            }
            Step::Repeat { times, body } => {
                let head = format!("repeat {}", self.value(times));
                return self.braces(head, span, body, Offer::Bound, payer);
            }
            Step::While { body, .. } => return self.braces("loop".into(), span, body, Offer::Bound, payer),
            Step::Menu { chooser, optional, options, otherwise } => {
                let verb = match options.len() {
                    1 => "may",
                    _ if *optional => "may choose",
                    _ => "choose",
                };
                let head = self.by(chooser, payer, verb);
                self.menu(head, made, chooser, options);
                return self.otherwise(otherwise, span, payer);
            }
            Step::Grant { scope, until, rules } => return self.grant(scope, until.as_deref(), rules),
            Step::Stop => "break".into(),
            Step::Again => "continue".into(),
        };
        self.line(source, span);
    }

    /// `pick`, or `target picks`.
    fn by(&mut self, chooser: &Term, acting: &Term, verb: &str) -> String {
        let ending = if verb.starts_with("may") { "" } else { "s" };
        if chooser == acting && chooser.is("self") {
            verb.into()
        } else {
            format!("{} {verb}{ending}", self.value(chooser))
        }
    }

    pub(super) fn braces(&mut self, head: String, span: Span, steps: &[Step], offer: Offer, payer: &Term) {
        self.line(head + " {", span);
        self.block(steps, offer, payer);
        self.line("}".into(), span);
    }

    fn branch(&mut self, start: &str, test: &Term, then: &[Step], otherwise: &[Step], payer: &Term) {
        let known = self.known.len();
        let head = if test.is("unread") { "true".into() } else { self.condition(test) };
        self.guarded(&test.split("and"));
        self.braces(format!("{start}if {head}"), test.span, then, Offer::Bound, payer);
        self.known.truncate(known);
        match otherwise {
            [Step::If { test, then, otherwise }] if !test.contains(&|part| part.is("unread")) => {
                self.lines.pop();
                self.branch("} else ", test, then, otherwise, payer);
            }
            _ => self.otherwise(otherwise, test.span, payer),
        }
    }

    fn otherwise(&mut self, steps: &[Step], span: Span, payer: &Term) {
        if !steps.is_empty() {
            self.append(" else {");
            self.block(steps, Offer::Bound, payer);
            self.line("}".into(), span);
        }
    }

    fn menu(&mut self, head: String, taken: Option<Term>, chooser: &Term, options: &[Choice]) {
        let name = taken.map(|taken| format!("let {} = ", self.name(&taken, ("option", "所选项"))));
        self.line(name.unwrap_or_default() + &head, chooser.span);
        let labels: Vec<Option<&str>> = options.iter().map(|option| super::labels::of(&option.steps)).collect();
        let is_labelled = options.len() > 1
            && labels.iter().enumerate().all(|(at, label)| label.is_some() && !labels[..at].contains(label));
        for (index, option) in options.iter().enumerate() {
            let label = labels[index].filter(|_| is_labelled).map(|label| format!(" {label}")).unwrap_or_default();
            let limit = option.limit.iter().map(super::clauses::limit).collect::<String>();
            self.append(&format!("{}{label}{limit} {{", if index > 0 { " or" } else { "" }));
            self.block(&option.steps, Offer::Free, chooser);
            self.line("}".into(), chooser.span);
        }
    }

    fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) {
        let mut head = match scope.view() {
            ("scope", [period]) if period.name() == Some("game") && until.is_some() => Vec::new(),
            ("scope", [period]) => vec![self.value(period)],
            _ => vec![format!("during {}", self.value(scope))],
        };
        head.extend(until.map(|until| self.ending(until)));
        self.line(head.join(" ") + " {", scope.span);
        self.clauses(rules);
        self.line("}".into(), scope.span);
    }
}

/// What later steps call the numbers that were taken from a menu.
fn taken_from(step: &Step) -> Option<Term> {
    let Step::Menu { chooser, options, .. } = step.menu_of_several().unwrap_or(step) else { return None };
    (options.len() > 1).then(|| Term::leaf("taken", Base::Int.one(), chooser.span))
}

fn granted(step: &Step) -> impl Iterator<Item = &Rule> {
    let (until, rules) =
        if let Step::Grant { until, rules, .. } = step { (until.as_deref(), &rules[..]) } else { (None, &[][..]) };
    until.into_iter().chain(rules)
}

/// Other than as the owner of a field.
fn is_mentioned_whole(grant: &Step, event: &Term) -> bool {
    let holds_it = |part: &Term| !part.head.starts_with('.') && part.parts.contains(event);
    granted(grant).flat_map(Rule::all_terms).any(|term| term.contains(&holds_it))
}

/// A pick or a result that is used once, by the next step, needs no name.
fn fits_in_place(made: &Term, rest: &[Step]) -> bool {
    let next = rest.iter().find(|step| !matches!(step, Step::Pick { .. }) || made.is("result"));
    match (made.view(), next) {
        (("pick", [chooser, ..]), Some(Step::Do(call))) => {
            let picker = call.parts.first().filter(|first| first.ty.base == Base::Player);
            let takes_list = crate::signatures::Signature::named(&call.head, None).is_some_and(|signature| {
                signature.parameters.iter().zip(call.parts.iter()).any(|(_, part)| part == made)
            });
            (made.ty.base == Base::Card || call.is("add_targets"))
                && takes_list
                && picker.map_or(chooser.is("self"), |picker| picker == chooser)
        }
        (("result", [call]), Some(Step::Do(user))) => {
            let is_source = ["random", "deck_cards", "show", "peek", "create"].contains(&call.view().0)
                || call.head.starts_with("one_of_each");
            is_source && user.parts.contains(made)
        }
        (("result", _), Some(Step::If { test, .. })) => {
            let test = test.signed().1;
            test == made || (test.is("is") || test.is("exists")) && test.parts[0] == *made
        }
        _ => false,
    }
}
