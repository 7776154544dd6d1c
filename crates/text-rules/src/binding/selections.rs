//! The words that pick characters or cards: who chooses, and from what.

use std::ops::Range;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Block, Opened};
use super::forms::{as_list, filtered};
use super::referents::Mention;
use super::{Binder, Bound, Doubt, range_of, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{RuleKind, Step, Term};

impl Binder<'_> {
    pub(super) fn pick(&mut self, whole: &Phrase, fewest: &Phrase, most: &Phrase, pool: &Phrase) -> Bound {
        // A number such as 一 is a pick of the noun that it counts.
        let noun = self.bound("noun").map(|noun| noun.span).filter(|&noun| range_of(noun).contains(&whole.range.start));
        let span = noun.unwrap_or_else(|| span_of(whole));
        let (fewest, most, mut pool) = (self.value(fewest)?, self.value(most)?, as_list(self.value(pool)?));
        let (fewest, most) = self.counting_this_one(fewest, most, whole);
        let (base, is_one) = (pool.ty.base, fewest.int() == Some(1) && most.int() == Some(1));
        if self.is_describing && fewest.int() != Some(1) {
            // One value cannot be two characters.
            return unbound(whole);
        } else if self.is_describing {
            return Ok(Term::new("described", vec![pool], base.many(), span));
        } else if self.bound("it").is_some() || fewest.ty.base != Base::Int || most.ty.base != Base::Int {
            return unbound(whole);
        }
        let (source, tests) = pool.unfiltered();
        let is_in = |zone: &str| tests.iter().any(|test| test.is("is") && test.parts[1].name() == Some(zone));
        if (source.is("cards_in") || is_in("discard_pile")) && is_in("hand_zone") {
            // A 手牌 in the discard pile is one that was in a hand, and the pile does not say which.
            return unbound(whole);
        }
        if is_one && pool.unfiltered().1.iter().any(|test| test.contains(&|part| part.is("picked"))) {
            // 一张花色相同的牌 is like some other card, and not like itself.
            return unbound(whole);
        }
        if is_one
            && base == Base::Player
            && let Some(one) = self.of_pair(&pool, span)
        {
            return Ok(one);
        }
        // Nobody sees the deck, so a card is taken from it by chance.
        let is_deck = |part: &Term| part.is("cards_in") && part.parts[0].name() == Some("draw_pile");
        if self.bound("at_random").is_some_and(|what| (what.ty.base == Base::Player) == (base == Base::Player))
            || is_deck(pool.unfiltered().0)
            || pool.unfiltered().0.parts.iter().any(is_deck) && pool.unfiltered().0.is("concat")
        {
            let drawn = self.effect(Term::new("random", vec![pool, most], base.many(), span));
            self.speak_of(&drawn);
            return Ok(drawn);
        }
        let Some(rest) = self.still_there(pool) else { return unbound(whole) };
        pool = self.rationed_names(rest);
        if base == Base::Player
            && let Some(period) = self.once_each.take_if(|waiting| waiting.constant)
        {
            let (number, me) = (self.next_serial(), Term::player("self", period.span));
            let skill = Term::named(&self.source.name, Base::Skill.one(), period.span);
            let item = Term::player("item", period.span).numbered(number);
            let was_picked = Term::test("was_picked", vec![item, period.clone(), me, skill], period.span);
            pool = filtered(pool, was_picked.negated(), number, span);
        }
        let chooser = self.bound("chooser").unwrap_or_else(|| self.chooser(&pool, &range_of(span)));
        let ty = if is_one { base.one() } else { base.many() };
        let pick = Term::new("pick", vec![chooser, pool, fewest, most], ty, span).numbered(self.next_serial());
        self.step(Step::Pick { pick: pick.clone(), optional: false, otherwise: Vec::new() });
        self.speak_of(&pick);
        self.note_the_part(&pick);
        Ok(pick)
    }

    /// A price of X cards, where X is how often it has been paid, is not nothing the first time.
    fn counting_this_one(&mut self, fewest: Term, most: Term, whole: &Phrase) -> (Term, Term) {
        let is_tally = |times: &Term| {
            times.is("times_invoked") && times.parts[2].name() == Some(&self.source.name)
                || times.is("count") && times.contains(&|part| part.is("used_thus") || part.is(".skill"))
        };
        let is_price = fewest == most && most.is("let") && is_tally(&most.parts[0]) && self.is_fresh();
        if !is_price || self.fork(Doubt::Form, &whole.range, vec![0..0; 2]) > 0 {
            return (fewest, most);
        }
        let price = Term::new("+", vec![most.clone(), Term::integer(1, most.span)], most.ty, most.span);
        (price.clone(), price)
    }

    /// A character who is picked by the skill's owner, or for another to act on.
    fn note_the_part(&mut self, pick: &Term) {
        if pick.ty != Base::Player.one() {
            if pick.ty == Base::Player.many() && self.mentions.iter().all(|mention| &*mention.role != "count") {
                self.mention("count", Term::new("count", vec![pick.clone()], Base::Int.one(), pick.span));
            }
            let is_pair = pick.ty.base == Base::Player && pick.parts[2..].iter().all(|count| count.int() == Some(2));
            return self.mentions.extend(is_pair.then(|| Mention {
                role: "pair".into(),
                term: pick.clone(),
                is_implied: true,
            }));
        }
        if let Some(earlier) = self.mentions.iter().rfind(|mention| &*mention.role == "appointed") {
            let both = Term::new("list", vec![earlier.term.clone(), pick.clone()], Base::Player.many(), pick.span);
            self.mentions.push(Mention { role: "pair".into(), term: both, is_implied: true });
        }
        if pick.parts[0].is("self") {
            self.mention("appointed", pick.clone());
        }
        let doer = self.bound("who").filter(|who| !who.is("self"));
        let reacher =
            pick.parts[1].find(&|part| part.is("reaches") && !part.parts[0].is("self") && part.parts[1].is("item"));
        if doer.is_some() || reacher.is_some() {
            self.mention("object", pick.clone());
        }
    }

    /// What the latest pick from among some drawn or shown cards has left of them.
    pub(super) fn leftover(&mut self, phrase: &Phrase) -> Bound {
        let picks = self.mentions.iter().map(|mention| &mention.term);
        let picks: Vec<&Term> = picks.filter(|term| term.is("pick") && term.ty.base == Base::Card).collect();
        fn source(pick: &Term) -> &Term {
            let rest = Some(pick.parts[1].unfiltered().0);
            std::iter::successors(rest, |rest| rest.is("without").then(|| &rest.parts[0])).last().unwrap_or(pick)
        }
        let Some(all) = picks.last().map(|pick| source(pick)).filter(|all| all.is("result") || all.is("pick")) else {
            return unbound(phrase);
        };
        let mut taken: Vec<&Term> = picks.iter().copied().filter(|pick| source(pick) == all).collect();
        taken.dedup();
        let less = |rest: Term, pick: &Term| Term::new("without", vec![rest, pick.clone()], all.ty, span_of(phrase));
        Ok(taken.into_iter().fold(all.clone(), less))
    }

    /// The doer of the verb. But in 令其与另一名角色拼点, the one who makes them do it names both.
    fn chooser(&mut self, pool: &Term, noun: &Range<usize>) -> Term {
        let doer = self.bound("who").unwrap_or_else(|| self.subject.clone());
        let (before, words) = (&self.source.text[..noun.start], &self.source.text[noun.clone()]);
        let is_second = pool.ty.base == Base::Player && words.contains('另') && !before.ends_with(['择', '定', '给']);
        let is_caused = self.causee.as_ref() == Some(&doer) && doer != self.subject;
        // Likewise for what they are let see of that one's cards, or are given from the discard pile.
        let verb = before.rsplit(['，', '。', '；', '令']).next().unwrap_or_default();
        let is_discarded =
            pool.contains(&|part| part.name() == Some("discard_pile") || part.is("entered_discard_pile"));
        let is_offered = verb.contains("观看") && pool.unfiltered().0.parts.first() == Some(&self.subject)
            || verb.contains("获得") && !verb.contains("选择") && is_discarded;
        match (is_second || is_offered)
            && is_caused
            && self.fork(Doubt::Subject, noun, vec![0..0, range_of(doer.span)]) == 0
        {
            true => self.subject.clone(),
            false => doer,
        }
    }

    /// Less the cards that earlier picks have taken away from it. Absent in a loop, each round of which takes some.
    fn still_there(&self, pool: Term) -> Option<Term> {
        let all = pool.unfiltered().0;
        if !all.is("result") || all.ty.base != Base::Card {
            return Some(pool);
        }
        let repeats =
            |block: &Block| matches!(block.opened, Opened::For(_) | Opened::Repeat(_)) && block.serial >= all.number;
        if self.blocks.iter().any(repeats) {
            return None;
        }
        let is_of_them = |part: &&Term| part.is("pick") && part.parts[1].contains(&|source| source == all);
        let calls = self.blocks.iter().flat_map(|block| &block.steps).filter_map(|step| match step {
            Step::Do(call) if !call.is("show") && !call.is("look") && !call.is("tag") => {
                call.parts.iter().find(is_of_them)
            }
            _ => None,
        });
        let rest =
            calls.fold(all.clone(), |rest, taken| Term::new("without", vec![rest, taken.clone()], all.ty, pool.span));
        Some(if pool.is("where") { pool.with_parts(vec![rest, pool.parts[1].clone()]) } else { rest })
    }

    /// A trigger that fires once for each of some cards takes one of them each time.
    pub(super) fn one_at_a_time(&mut self, cards: Term) -> Term {
        let counts_them = |times: &Term| times.is("count") && times.parts[0].unfiltered().0 == cards.unfiltered().0;
        let RuleKind::Trigger { per: Some(times), timing, .. } = self.rule().kind.clone() else { return cards };
        if !counts_them(&times) || !timing.contains("discard") || self.is_describing || self.bound("it").is_some() {
            return cards;
        }
        let (span, number) = (cards.span, self.next_serial());
        let parts = vec![
            Term::leaf("item", Base::Card.one(), span).numbered(number),
            Term::named("discard_pile", Base::Zone.one(), span),
        ];
        let pool = filtered(cards, Term::test("is", parts, span), number, span);
        self.pick_one(self.subject.clone(), pool, span)
    }

    fn pick_one(&mut self, chooser: Term, pool: Term, span: Span) -> Term {
        let (ty, one) = (pool.ty.base.one(), Term::integer(1, span));
        let pick = Term::new("pick", vec![chooser, pool, one.clone(), one], ty, span).numbered(self.next_serial());
        self.step(Step::Pick { pick: pick.clone(), optional: false, otherwise: Vec::new() });
        self.speak_of(&pick);
        pick
    }

    /// 选择两名角色，令其中一名…另一名 picks the one and then the other. Absent for any other pick.
    fn of_pair(&mut self, pool: &Term, span: Span) -> Option<Term> {
        let onwards = self.source.text.get(span.start as usize..)?.split(['，', '。', '；']).next()?;
        if onwards.starts_with('另') {
            return self.mentions.iter().rfind(|mention| &*mention.role == "second").map(|second| second.term.clone());
        }
        let ("pick", [chooser, crowd, fewest, most]) = pool.view() else { return None };
        let is_pair = fewest.int() == Some(2) && most.int() == Some(2) && !crowd.contains(&|part| part.is("picked"));
        let is_last = |step: &mut Step| {
            is_pair && onwards.contains('另') && matches!(step, Step::Pick { pick, .. } if pick == pool)
        };
        self.blocks.last_mut()?.steps.pop_if(is_last)?;
        self.mentions.retain(|mention| mention.term != *pool);
        let (first, number) = (self.pick_one(chooser.clone(), crowd.clone(), span), self.next_serial());
        let is_another = Term::test("!=", vec![Term::player("item", span).numbered(number), first.clone()], span);
        let second = self.pick_one(chooser.clone(), filtered(crowd.clone(), is_another, number, span), pool.span);
        self.mention("people", Term::new("list", vec![first.clone(), second.clone()], pool.ty, pool.span));
        self.mention("second", second);
        self.speak_of(&first);
        Some(first)
    }
}
