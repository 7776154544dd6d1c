//! What is known on the way to a deed.

use sgs_runtime::vocabulary::Base;

use super::deeds::word;
use super::normal::normal;
use crate::rule_tree::{Term, UNLIMITED};

/// How things stand on the way to a deed.
#[derive(Clone, Default)]
pub(super) struct Path {
    pub context: Vec<Term>,
    pub branches: Vec<(usize, usize)>,
    /// What is written more simply from here on: a pick by its order, and a field by whom it is known to be.
    pub aliases: Vec<(Term, Term)>,
    /// Tests about picks that have not been used yet.
    pub waiting: Vec<Term>,
    /// A choice that the next deed is the first to follow.
    pub offers: Vec<Term>,
    pub depth: i32,
}

impl Path {
    pub fn plain(&self, term: &Term) -> Term {
        let alias = |part: &Term| {
            self.aliases.iter().rev().find(|(long, _)| long == part).map(|(_, short)| short.clone().at(part.span))
        };
        let parts = term.with_parts(term.parts.iter().map(|part| self.plain(part)).collect());
        let is_call = term.builtin().is_some() && !term.is("item");
        let unnumbered =
            if is_call || term.constant || term.is("result") || term.is("let") { parts.numbered(0) } else { parts };
        alias(term).or_else(|| alias(&unnumbered)).unwrap_or(unnumbered)
    }

    /// Gives each pick and each member of a loop that is met for the first time its place, and its filters to the context.
    pub fn introduce(&mut self, term: &Term) {
        if self.aliases.iter().any(|(long, _)| long == term) {
            return;
        }
        term.parts.iter().for_each(|part| self.introduce(part));
        let (pool, terms) = match term.view() {
            ("pick", [chooser, pool, fewest, most]) => (pool, vec![chooser, fewest, most]),
            ("each", [list]) => (list, Vec::new()),
            _ => return,
        };
        let (pool, mut terms) =
            (normal(&self.plain(pool)), terms.into_iter().map(|term| self.plain(term)).collect::<Vec<_>>());
        let (source, tests) = pool.unfiltered();
        // There cannot be more than all.
        if let [_, fewest, most] = &mut terms[..]
            && fewest != most
            && most.is("count")
            && normal(&most.parts[0]) == *source
        {
            *most = Term::integer(UNLIMITED, most.span);
        }
        let is_peer = |(_, short): &&(Term, Term)| short.is("picked_one") && short.ty.base == term.ty.base;
        let place = self.aliases.iter().filter(is_peer).map(|(_, short)| short.number + 1).max().unwrap_or(0);
        let ty = if term.is_one_item() { term.ty.base.one() } else { term.ty };
        let short = match term.is("each") && source.is("picked_one") {
            true => source.clone(),
            false => Term::leaf("picked_one", ty, term.span).numbered(place),
        };
        let tests: Vec<Term> =
            tests.iter().map(|test| test.with_item(pool.number, &short.clone().of_type(ty.base.one()))).collect();
        self.aliases.push((term.clone(), short.clone()));
        if short != *source {
            terms.splice(..0, [short, super::shapes::usual_pool(source, &tests)]);
            self.context.push(word(if term.is("pick") { "picks" } else { "for_each" }, terms, term.span));
        }
        self.context.extend(tests);
        for test in std::mem::take(&mut self.waiting) {
            self.require(&test);
        }
    }

    pub fn require(&mut self, test: &Term) {
        for test in test.split("and") {
            if self.plain(&test).contains(&|part| part.is("pick")) {
                self.waiting.push(test)
            } else {
                self.assume(&test)
            }
        }
    }

    pub fn assume(&mut self, test: &Term) {
        self.introduce(test);
        for test in normal(&self.plain(test)).split("and").into_iter().filter(|test| !test.is_idle()) {
            if let ("==", [field, who]) = test.view()
                && (field.head.starts_with(['.', '@']) || field.is("actor"))
                && who.ty.base == Base::Player
            {
                let known = |term: &Term| term.rewritten(&|part| (part == field).then(|| who.clone().at(part.span)));
                self.context.iter_mut().for_each(|earlier| *earlier = known(earlier));
                self.aliases.push((field.clone(), who.clone()));
                if field.is("actor") {
                    continue;
                }
            }
            self.context.push(self.at_its_most(&test).unwrap_or(test));
        }
    }

    /// To have picked the most that can be picked is to have picked at least so many.
    fn at_its_most(&self, test: &Term) -> Option<Term> {
        let ("==", [count, number]) = test.view() else { return None };
        let is_most = |pick: &Term| {
            pick.is("picks") && count.parts.first() == pick.parts.first() && pick.parts.last() == Some(number)
        };
        (count.is("count") && self.context.iter().any(is_most))
            .then(|| Term::test(">=", test.parts.to_vec(), test.span))
    }

    pub fn with(&self, fork: usize, way: usize) -> Self {
        Self { branches: [&self.branches[..], &[(fork, way)]].concat(), ..self.clone() }
    }
}

/// To be at least a number, and not that number, is to be over it.
pub(super) fn tightened(mut tests: Vec<Term>) -> Vec<Term> {
    while let Some((bound, other)) = tests.iter().enumerate().find_map(|(at, bound)| {
        let is_its_end = |test: &Term| test.is("!=") && test.parts == bound.parts;
        tests.iter().position(is_its_end).filter(|_| bound.is(">=") || bound.is("<=")).map(|other| (at, other))
    }) {
        let Term { head, parts, span, .. } = &tests[bound];
        tests[bound] = normal(&Term::test(&head[..1], parts.to_vec(), *span));
        tests.remove(other);
    }
    tests
}
