//! Which of the things that have been mentioned a pronoun means.

use std::ops::Range;

use sgs_runtime::vocabulary::Base;

use super::blocks::Opened;
use super::forms::filtered;
use super::referents::Mention;
use super::{Binder, Bound, Doubt, range_of, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term};

impl Binder<'_> {
    /// The latest thing that was mentioned in one of these roles.
    pub(super) fn recall(&mut self, whole: &Phrase, roles: &[Phrase]) -> Bound {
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
}
