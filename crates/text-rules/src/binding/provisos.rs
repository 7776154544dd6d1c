//! Words of a meaning that look at where it stands, and fail where it would be a guess.

use sgs_runtime::vocabulary::Base;

use super::blocks::Opened;
use super::forms::{all_of, single, truth};
use super::{Binder, Bound, field_of, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::Term;

impl Binder<'_> {
    pub(super) fn proviso(&mut self, phrase: &Phrase) -> Option<Bound> {
        let holds = |holds: bool| if holds { Ok(truth(true, span_of(phrase))) } else { unbound(phrase) };
        Some(match phrase.view() {
            ("describing", []) => holds(self.is_describing),
            ("unrivalled", []) => holds(!self.has_named_another()),
            ("patterned", overall) => holds(self.is_patterned(!overall.is_empty())),
            ("said_period", []) => self.said_period(phrase),
            ("implied_period", []) => self.implied_period(phrase),
            ("now", [value]) => self.in_the_present(value),
            ("existing", [value, test]) => self.existing(value, test),
            ("present_one", []) => self.present_one(phrase),
            ("wanted_here", []) => self.wanted_here(phrase),
            ("both_cards", []) => self.both_cards(phrase),
            ("said_amount", [result]) => self.value(result).and_then(|result| {
                let call = result.parts.first().filter(|_| result.is("result"));
                let amount = call.and_then(|call| call.parts.iter().find(|part| part.ty == Base::Int.one()));
                amount.cloned().map_or_else(|| unbound(phrase), Ok)
            }),
            _ => return None,
        })
    }

    /// In a filter on someone's history: the event in hand, if it is itself one of theirs.
    fn present_one(&mut self, phrase: &Phrase) -> Bound {
        let (Some(item), Some(doer), Some(role)) = (self.bound("it"), self.bound("doer"), self.bound("doers_field"))
        else {
            return unbound(phrase);
        };
        let Some(event) = self.rule().event.clone() else { return unbound(phrase) };
        let within = field_of(&event, item.ty.base.names().0, event.span).filter(|whole| !whole.ty.optional);
        let present = Some(event.clone()).filter(|event| event.ty.base == item.ty.base).or(within);
        let Some((present, party)) = present.zip(field_of(&event, role.head.trim_start_matches('.'), event.span))
        else {
            return unbound(phrase);
        };
        let is_theirs =
            party == doer || self.rule().conditions.contains(&Term::test("==", vec![party, doer], event.span));
        if is_theirs { Ok(present) } else { unbound(phrase) }
    }

    /// Whether a test with no subject could be about someone other than the one who is acting.
    fn has_named_another(&self) -> bool {
        let who = self.bound("who").unwrap_or_else(|| self.subject.clone());
        let mut named = self.mentions.iter().filter(|mention| !mention.is_implied);
        named.any(|mention| mention.term.ty.base == Base::Player && mention.term != who)
    }

    /// Whether `first_time` would count just the events that meet the rule's conditions so far.
    fn is_patterned(&mut self, is_overall: bool) -> bool {
        fn is_pattern(test: &Term, event: &Term) -> bool {
            let is_field =
                |value: &Term| value.parts.first() == Some(event) && !value.ty.list && value.ty.base != Base::Int;
            match test.view() {
                ("not", [inner]) if inner.parts.first().is_some_and(|field| field.ty.optional) => false,
                ("and" | "or" | "not", parts) => parts.iter().all(|part| is_pattern(part, event)),
                ("is" | "==", [value, kind]) => is_field(value) && (kind.constant || kind.is("self")),
                ("!=", [value, me]) => is_field(value) && me.is("self"),
                ("ordinary_trick" | "delayed" | "converted", [value]) => is_field(value),
                ("empty", [cards]) => cards.is(".cards"),
                _ => false,
            }
        }
        let (doing, rule) = (self.bound("doing"), self.rule());
        let Some(event) = &rule.event else { return false };
        // Each character has their own count, so a test of the subject alone leaves nothing out of it.
        let is_of_subject = |test: &Term| {
            let without = test.rewritten(&|part| (Some(part) == rule.subject.as_ref()).then(|| truth(true, part.span)));
            !is_overall && !without.contains(&|part| part == event)
        };
        doing == rule.subject && rule.conditions.iter().all(|test| is_of_subject(test) || is_pattern(test, event))
    }

    /// What a bare 首次 counts over: the phase or the turn that the rule is confined to, or else the game.
    fn said_period(&mut self, phrase: &Phrase) -> Bound {
        let confines =
            |head: &str, tests: &[Term]| tests.iter().map(Term::signed).find(|test| test.1.is(head)).map(|test| test.0);
        let is_skills_own = self.innermost(|opened| matches!(opened, Opened::Rule { .. })) == Some(0);
        let tests = self.rule().conditions.clone();
        match (confines("in_phase", &tests), confines("in_turn", &tests)) {
            (Some(true), _) => self.written("this_phase", phrase),
            (None, Some(_)) => self.written("this_turn", phrase),
            (None, None) if is_skills_own => self.written("this_game", phrase),
            _ => unbound(phrase),
        }
    }

    /// What a 若…过 with no period looks back over: the phase, turn or round that is ending, or for an awakening the game.
    fn implied_period(&mut self, phrase: &Phrase) -> Bound {
        let period = match self.rule().timing().unwrap_or_default().to_string().as_str() {
            _ if self.tags.iter().any(|tag| tag.name() == Some("觉醒技")) => "this_game",
            "at end_phase" | "at turn_end" | "after turn" => "this_turn",
            "after play_phase" | "after discard_phase" | "after draw_phase" => "this_phase",
            "at round_end" => "this_round",
            _ => return unbound(phrase),
        };
        // After a deed of the rule's own, the words may be about that.
        let own = self.innermost(|opened| matches!(opened, Opened::Rule { .. })).unwrap_or(0);
        if self.blocks[own..].iter().all(|block| block.steps.is_empty()) {
            self.written(period, phrase)
        } else {
            unbound(phrase)
        }
    }

    /// With the fields of the events that a filter is going through out of sight.
    fn in_the_present(&mut self, value: &Phrase) -> Bound {
        let all = self.events.clone();
        self.events.retain(|event| event.is("event") || event.is("query"));
        let value = self.value(value);
        self.events = all;
        value
    }

    /// A test of a value that may be absent, which then fails.
    fn existing(&mut self, value: &Phrase, test: &Phrase) -> Bound {
        fn implies_it(test: &Term) -> bool {
            test.is("is")
                || test.is("or") && test.parts.iter().all(implies_it)
                || test.is("and") && test.parts.iter().any(implies_it)
        }
        let (span, value, test) = (span_of(value), self.value(value)?, self.test(test)?);
        if implies_it(&test) || !value.ty.optional {
            return Ok(test);
        }
        Ok(all_of(vec![Term::test("exists", vec![value], span), test], span))
    }

    /// Of the names that a request would take, those that the rule's head is about.
    fn wanted_here(&mut self, phrase: &Phrase) -> Bound {
        let test = self.rule().conditions.iter().find(|test| test.is("any") && test.parts[0].is(".wanted"));
        let kept =
            |test: &Term| Term::new("where", test.parts.to_vec(), Base::Name.many(), test.span).numbered(test.number);
        test.map(kept).map_or_else(|| unbound(phrase), Ok)
    }

    /// The two cards of 两张牌颜色相同, if just two have been mentioned.
    fn both_cards(&mut self, phrase: &Phrase) -> Bound {
        let mut cards: Vec<Term> = Vec::new();
        for mention in self.mentions.iter().filter(|mention| &*mention.role == "card") {
            if !cards.contains(&mention.term) {
                cards.push(mention.term.clone());
            }
        }
        match cards.into_iter().map(single).collect::<Option<Vec<_>>>() {
            Some(cards) if cards.len() == 2 => Ok(Term::new("list", cards, Base::Card.many(), span_of(phrase))),
            _ => unbound(phrase),
        }
    }
}
