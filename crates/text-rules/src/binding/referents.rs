//! Who and what a text has mentioned, and the words that pick or refer to them.

use std::ops::Range;
use std::rc::Rc;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Block, Opened};
use super::forms::{as_list, filtered, member};
use super::{Binder, Bound, Doubt, range_of, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{RuleKind, Step, Term};

#[derive(Clone)]
pub(super) struct Mention {
    /// `person`, `people`, `card` or `count`; the name of an effect, for its result; or whatever a rule has called it.
    pub role: Rc<str>,
    pub term: Term,
    /// Whether the text only implies it, as 受到伤害后 implies a source.
    pub is_implied: bool,
}

impl Binder<'_> {
    pub(super) fn referent(&mut self, phrase: &Phrase) -> Option<Bound> {
        Some(match phrase.view() {
            ("some" | "recall", _) => self.once(phrase),
            ("X" | "Y" | "Z" | "N", []) => self.unknown_number(phrase),
            ("mention", [role, value]) => self.value(value).inspect(|value| self.mention(role.word(), value.clone())),
            ("speak_of", [value]) => {
                self.value(value).map(|value| value.at(span_of(phrase))).inspect(|value| self.speak_of(value))
            }
            ("fits", [value, description]) => self.fits(value, description),
            ("described", [description]) => self.described(description).map(|described| match described.view() {
                ("described", [pool]) => pool.clone(),
                _ => described,
            }),
            ("afresh", [body]) => {
                let settled = self.settled.len();
                self.value(body).inspect(|_| self.settled.truncate(settled))
            }
            ("one", [person]) => self.one_person(person),
            ("single", [value]) => self.single(value),
            ("first_of" | "second_of", [pair]) => self.value(pair).and_then(|pair| match pair.view() {
                ("list", [first, second]) => Ok(if phrase.is("first_of") { first } else { second }.clone()),
                _ => unbound(phrase),
            }),
            ("every", [list]) => self.value(list).map(|list| if list.ty.list { self.open_loop(list) } else { list }),
            ("kept", [value]) => self.value(value).map(|value| {
                Term::new("let", vec![value.clone()], value.ty, span_of(phrase)).numbered(self.next_serial())
            }),
            ("doer_of", [result]) => self.value(result).and_then(|result| {
                let doer = result.parts.first().and_then(|call| call.parts.first());
                doer.cloned().map_or_else(|| unbound(phrase), Ok)
            }),
            ("apart", [person]) => self.apart(person),
            ("done_by", [doer, effects @ ..]) => self.done_by(phrase, doer, effects),
            ("jointly", [body]) => self.jointly(body),
            ("leftover", []) => self.leftover(phrase),
            _ => return None,
        })
    }

    pub(super) fn mention(&mut self, role: &str, term: Term) {
        self.mentions.push(Mention { role: role.into(), term, is_implied: false });
    }

    /// Under the role that its type gives it.
    pub(super) fn speak_of(&mut self, term: &Term) {
        let role = match (term.ty.base, term.ty.list) {
            _ if term.is("self") || term.constant || term.is("item") => return,
            (Base::Player, false) => "person",
            (Base::Player, true) => "people",
            (base, _) => base.names().0,
        };
        let is_acted_on = |doer: &Term| doer != term && doer.is("pick") && self.causee.as_ref() == Some(doer);
        if role == "person" && !term.is("pick") && self.bound("who").as_ref().is_some_and(is_acted_on) {
            self.mention("object", term.clone());
        }
        self.mention(role, term.clone());
    }

    /// The object of a verb, which is not its subject over again.
    pub(super) fn apart(&mut self, person: &Phrase) -> Bound {
        let doer = self.bound("who").unwrap_or_else(|| self.subject.clone());
        if person.is("recall") { self.with("avoided", doer, |this| this.value(person)) } else { self.value(person) }
    }

    /// Several characters where a verb takes one are gone through in turn.
    pub(super) fn one_person(&mut self, phrase: &Phrase) -> Bound {
        let people = self.value(phrase)?;
        self.each_of(people, phrase)
    }

    pub(super) fn each_of(&mut self, people: Term, phrase: &Phrase) -> Bound {
        match people.ty {
            ty if ty.base != Base::Player || ty.list && self.bound("it").is_some() => unbound(phrase),
            ty if ty.list => Ok(self.open_loop(people)),
            _ => Ok(people),
        }
    }

    fn once(&mut self, phrase: &Phrase) -> Bound {
        let is_same = |(known, _): &&(Phrase, Term)| Rc::ptr_eq(&known.parts, &phrase.parts);
        if let Some((_, term)) = self.settled.iter().find(is_same).filter(|_| !self.is_describing) {
            return Ok(term.clone());
        }
        let term = match phrase.view() {
            ("some", [fewest, most, pool]) => self.pick(phrase, fewest, most, pool)?,
            (_, roles) => self.recall(phrase, roles)?,
        };
        if !self.is_describing {
            self.settled.push((phrase.clone(), term.clone()));
        }
        Ok(term)
    }

    fn pick(&mut self, whole: &Phrase, fewest: &Phrase, most: &Phrase, pool: &Phrase) -> Bound {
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

    /// The cards of the latest such effect that someone did, where several have done it.
    fn done_by(&mut self, whole: &Phrase, doer: &Phrase, effects: &[Phrase]) -> Bound {
        let doer = self.described(doer)?;
        let is_theirs = |pair: &&[Mention]| {
            effects.iter().any(|effect| effect.is(&pair[0].role))
                && pair[1].role.ends_with("_by")
                && pair[1].term == doer
        };
        self.mentions.windows(2).rfind(is_theirs).map_or_else(|| unbound(whole), |pair| Ok(pair[0].term.clone()))
    }

    /// After two have each done the same with some cards, 这些牌 are those of both.
    fn jointly(&mut self, body: &Phrase) -> Bound {
        let from = self.mentions.len();
        let done = self.value(body)?;
        let new = self.mentions.get(from..).unwrap_or_default();
        let made: Vec<&Mention> =
            new.windows(2).filter(|pair| pair[1].role.ends_with("_by")).map(|pair| &pair[0]).collect();
        if let [one, another] = made[..]
            && one.role == another.role
            && one.term.ty.base == Base::Card
        {
            let (role, parts) = (one.role.clone(), vec![one.term.clone(), another.term.clone()]);
            let head = if parts.iter().any(|cards| cards.ty.list) { "concat" } else { "list" };
            let both = Term::new(head, parts, Base::Card.many(), span_of(body));
            self.mention(&role, both.clone());
            self.mention("card", both);
        }
        Ok(done)
    }

    /// What the latest pick from among some drawn or shown cards has left of them.
    fn leftover(&mut self, phrase: &Phrase) -> Bound {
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

    /// The latest thing that was mentioned in one of these roles.
    fn recall(&mut self, whole: &Phrase, roles: &[Phrase]) -> Bound {
        let avoided = self.bound("avoided");
        let mut found: Vec<&Mention> = Vec::new();
        for mention in self.mentions.iter().rev().filter(|mention| roles.iter().any(|role| role.is(&mention.role))) {
            if Some(&mention.term) != avoided.as_ref() && !found.iter().any(|known| known.term == mention.term) {
                found.push(mention);
            }
        }
        // A character who has been named comes before one who is only implied.
        found.sort_by_key(|mention| mention.is_implied && mention.term.ty.base == Base::Player);
        // After 令其对另一名角色…, 其 is still the first, until the second has done something.
        let is_object = |person: &Term| {
            self.mentions.iter().any(|known| &*known.role == "object" && known.term == *person)
                && self.subject != *person
                && self.causee.as_ref() != Some(person)
        };
        if let [latest, earlier, ..] = &found[..]
            && self.source.text.get(whole.range.clone()) == Some("其")
            && is_object(&latest.term)
            && !earlier.is_implied
        {
            found.swap(0, 1);
        }
        // Nobody is asked to match a card that another has drawn and not shown.
        let unseen_drawer = |cards: &Term| {
            let is_shown =
                self.mentions.iter().any(|known| &*known.role == "show" && known.term.contains(&|part| part == cards));
            let call = cards.parts.first().filter(|call| !is_shown && cards.is("result") && call.is("draw"));
            call.map(|call| call.parts[0].clone())
        };
        // Nor is such a card what a 若 asks about, where another has been named.
        if let [latest, rival, ..] = &found[..]
            && let Some(drawer) = unseen_drawer(&latest.term)
            && (self.bound("it").is_some() && self.bound("who").is_some_and(|doer| doer != drawer)
                || self.source.text[..whole.range.start].ends_with('若') && !rival.is_implied && !drawer.is("self"))
        {
            found.swap(0, 1);
        }
        // In 弃置一张牌，获得之, the card that was the price is not what it was paid for.
        if found.len() > 1 && self.was_just_paid(&found[0].term, whole) {
            found.swap(0, 1);
        }
        // 此牌 is one card, where there is one.
        let is_singular =
            ["此牌", "该牌", "这张牌"].contains(&self.source.text.get(whole.range.clone()).unwrap_or_default());
        let is_whole_hand = |cards: &Term| {
            cards.is("hand") || cards.is("result") && cards.parts[0].parts.iter().any(|part| part.is("hand"))
        };
        found.sort_by_key(|mention| is_singular && is_whole_hand(&mention.term));
        self.put_unlikely_last(&mut found, whole);
        let rivals = found.iter().skip(1).filter(|mention| !mention.is_implied).take(1);
        let found: Vec<Term> = found.first().into_iter().chain(rivals).map(|mention| mention.term.clone()).collect();
        if found.is_empty() {
            // An X in a timing is bound before the event's card has been mentioned.
            let is_own_card = self.bound("defining").is_some() && roles.iter().any(|role| role.is("card"));
            if let Some(card) = self.field("card", span_of(whole)).filter(|_| is_own_card) {
                return Ok(card);
            }
            return self.stand_in(whole, roles);
        }
        let way = self.fork(Doubt::Pronoun, &whole.range, found.iter().map(|term| range_of(term.span)).collect());
        // Whoever a pronoun has just meant is the likeliest for the next.
        let meant = found[way].clone();
        if meant.ty.base == Base::Player && self.mentions.iter().any(|known| known.term == meant && !known.is_implied) {
            self.speak_of(&meant);
        }
        let meant = self.as_found(meant, whole);
        Ok(self.one_at_a_time(meant))
    }

    /// Under 若其中有【杀】, 之 is the 【杀】 and not all the cards.
    fn as_found(&mut self, cards: Term, pronoun: &Phrase) -> Term {
        let text = self.source.text;
        let words = |range: Range<usize>| text.get(range).unwrap_or_default();
        let is_it = |words: &str| words == "之" || words.starts_with(['此', '该']);
        if cards.ty != Base::Card.many() {
            return cards;
        } else if !is_it(words(pronoun.range.clone())) {
            // A later 其中 or 这些牌 is all of them again.
            let was_found = self.mentions.iter().any(|known| &*known.role == "found_part" && known.term == cards);
            return if was_found { cards.unfiltered().0.clone() } else { cards };
        }
        let mut tests = self.blocks.iter().rev().flat_map(|block| match &block.opened {
            Opened::Then(test) => test.clone().split("and"),
            _ => Vec::new(),
        });
        let finds = |test: &Term| {
            test.is("any")
                && test.parts[0] == *cards.unfiltered().0
                && words(range_of(test.span)).contains(['有', '含'])
        };
        let Some(test) = tests.find(finds) else { return cards };
        let part = filtered(cards, test.parts[1].clone(), test.number, span_of(pronoun));
        self.mention("found_part", part.clone());
        part
    }

    /// A text gives a fixed number again rather than say 等量, and 此锦囊牌 passes over cards that were called otherwise.
    fn put_unlikely_last(&self, found: &mut [&Mention], pronoun: &Phrase) {
        let text = self.source.text;
        let words = text.get(pronoun.range.clone()).unwrap_or_default();
        let kind = words.strip_prefix(['此', '该']).and_then(|words| words.strip_suffix('牌')).unwrap_or_default();
        found.sort_by_key(|mention| match mention.term.view() {
            ("count", [cards]) => {
                cards.is("pick") && cards.parts[2].int().is_some() && cards.parts[2] == cards.parts[3]
            }
            (".amount", [event]) => event.ty.base.names().0 == "drawing",
            ("pick", _) if mention.term.ty.base == Base::Card => {
                let (before, noun) =
                    (..mention.term.span.start as usize, mention.term.span.start as usize..pronoun.range.start);
                text.get(before).is_some_and(|words| words.contains(kind))
                    && text.get(noun).is_some_and(|words| !words.contains(kind))
            }
            _ => mention.term.int().is_some(),
        });
    }

    /// Whether these cards have just been discarded by the one who now does something to `pronoun`.
    fn was_just_paid(&self, cards: &Term, pronoun: &Phrase) -> bool {
        let last =
            self.blocks.last().and_then(|block| block.steps.iter().rfind(|step| !matches!(step, Step::Pick { .. })));
        let (Some(step @ Step::Do(call)), Some(doer)) = (last, self.bound("who")) else { return false };
        let (before, words) = (&self.source.text[..pronoun.range.start], &self.source.text[pronoun.range.clone()]);
        let is_object = ["获得", "使用", "将", "一次", "使用一张"].iter().any(|verb| before.ends_with(verb));
        call.is("discard")
            && call.parts[1] == *cards
            && super::picks::is_payment(step, &doer)
            && is_object
            && !words.contains('弃')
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
    fn one_at_a_time(&mut self, cards: Term) -> Term {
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

    /// A field, such as 伤害来源, of a timing that was not read.
    pub(super) fn unread_field(&mut self, field: &Phrase) -> Option<Bound> {
        let (_, role) = super::events::IMPLIED.iter().find(|(name, _)| field.is(name) && field.parts.is_empty())?;
        let role = Phrase::new(role, Vec::new(), field.range.clone());
        (self.rule().timing() == Some("?")).then(|| self.stand_in(field, &[role]))
    }

    /// For something that a hole may have mentioned.
    fn stand_in(&mut self, whole: &Phrase, roles: &[Phrase]) -> Bound {
        let ty = match roles.first().map(Phrase::word) {
            _ if !self.is_past_hole || self.bound("avoided").is_some_and(|doer| doer.is("unread")) => {
                return unbound(whole);
            }
            Some("person") => Base::Player.one(),
            Some("people") => Base::Player.many(),
            Some("card" | "judge") => Base::Card.one(),
            Some("discard" | "gain" | "draw" | "give" | "show" | "reveal") => Base::Card.many(),
            Some("count") => Base::Int.one(),
            _ => return unbound(whole),
        };
        let term = Term::leaf("unread", ty, span_of(whole)).numbered(self.next_serial());
        self.mention(roles[0].word(), term.clone());
        Ok(term)
    }

    /// X, by the first definition that follows it, or else the last.
    fn unknown_number(&mut self, letter: &Phrase) -> Bound {
        if let Some(known) = self.mentions.iter().rev().find(|mention| mention.role == letter.head) {
            return Ok(known.term.clone());
        }
        let defines = |note: &&Phrase| note.contains(&|part| part.is("define") && part.parts[0].is(&letter.head));
        let all = || self.source.parsed.notes.iter().filter(defines);
        let Some(note) = all().find(|note| note.range.end > letter.range.start).or_else(|| all().next_back()) else {
            let stand_in = Term::leaf("unread", Base::Int.one(), span_of(letter)).numbered(self.next_serial());
            let may_be_defined = self.source.parsed.clauses.iter().any(|clause| {
                clause.readings.is_empty() && self.source.text[clause.range.clone()].contains(&*letter.head)
            });
            return if may_be_defined {
                Ok(stand_in).inspect(|term| self.mention(&letter.head, term.clone()))
            } else {
                unbound(letter)
            };
        };
        let (names, mentions) = (std::mem::take(&mut self.names), self.mentions.len());
        let me = Term::player("self", span_of(letter));
        let value = self.with("defining", me.clone(), |this| this.with("who", me, |this| this.value(note)));
        self.names = names;
        self.mentions.truncate(mentions);
        let value = self.counted_alike(letter, note, value?)?;
        let named = Term::new("let", vec![value.clone()], value.ty, span_of(letter)).numbered(self.next_serial());
        self.mention(&letter.head, named.clone());
        Ok(named)
    }

    /// In X为你手牌中的红色牌数，Y为黑色牌数, Y is counted among the same cards as X.
    fn counted_alike(&mut self, letter: &Phrase, note: &Phrase, value: Term) -> Bound {
        let words = self.source.text.get(note.range.clone()).unwrap_or_default();
        let names_holder = words.rsplit('Y').next().is_some_and(|words| words.contains(['你', '其', '角']));
        let ("count", [counted]) = value.view() else { return Ok(value) };
        if !letter.is("Y") || names_holder || !counted.is("where") || !counted.parts[0].is("cards") {
            return Ok(value);
        }
        let first = self.clone().unknown_number(&Phrase::new("X", Vec::new(), letter.range.clone()))?;
        match first.parts.first().map(Term::view) {
            Some(("count", [model])) if model.is("where") && model.parts[0].ty == counted.ty => {
                Ok(value.with_parts(vec![counted.with_parts(vec![model.parts[0].clone(), counted.parts[1].clone()])]))
            }
            _ => unbound(letter),
        }
    }

    pub(super) fn described(&mut self, description: &Phrase) -> Bound {
        let (before, mentions) = (std::mem::replace(&mut self.is_describing, true), self.mentions.len());
        let described = self.value(description);
        self.is_describing = before;
        self.mentions.truncate(mentions);
        described
    }

    /// The test that a value is what a noun phrase says. The value is then what 其 means.
    fn fits(&mut self, value: &Phrase, description: &Phrase) -> Bound {
        if description.is_nothing() {
            return self.value(description);
        }
        let (span, value) = (span_of(description), self.value(value)?);
        let described = self.described(description)?;
        if value.ty.base != described.ty.base && value.ty.base != Base::Card
            || value == described && value.ty.base == Base::Card
        {
            return unbound(description);
        }
        if !described.is("self") || self.bound("doing").is_some() {
            self.mentions.retain(|mention| mention.term != value);
        }
        let is_passing = value.contains(&|part| part.is("item"));
        if !described.is("self") && !is_passing {
            self.speak_of(&if described.ty.list { value.clone().at(span) } else { described.clone() });
        }
        // In 一名角色对其他角色…, it is another than that one.
        if let Some(doing) = self.bound("doing").filter(|doing| *doing != value && doing.ty.base == value.ty.base)
            && described.is("others")
            && !(is_passing || value.ty.list)
            && !self.rule().conditions.iter().any(|test| test.contains(&|part| part.is("self")))
        {
            let exists = value.ty.optional.then(|| Term::test("exists", vec![value.clone()], span));
            let differs = Term::test("!=", vec![value, doing], span);
            return Ok(super::forms::all_of(exists.into_iter().chain([differs]).collect(), span));
        }
        if !value.ty.list {
            return Ok(member(&value, &described, span));
        }
        let number = self.next_serial();
        let item = Term::leaf("item", value.ty.base.one(), span).numbered(number);
        Ok(super::forms::any(value, member(&item, &described, span), number, span))
    }
}
