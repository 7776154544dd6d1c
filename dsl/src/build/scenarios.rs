//! Tests: the table and the steps.

use super::*;

impl Builder<'_> {
    pub(super) fn test(&self, pair: Pair) -> Test {
        let mut parts = Parts::after_keyword(pair);
        let (settings, seats, starts, steps) = Default::default();
        let mut test = Test { name: self.word(parts.required()), settings, seats, starts, steps };
        while let Some(part) = parts.next() {
            let span = self.span(&part);
            match part.as_rule() {
                Rule::seat => {
                    let mut parts = Parts::after_keyword(part);
                    let name = self.name(parts.required());
                    let general = parts.take_rule(Rule::path).map(|general| self.path(general));
                    test.seats.push(Seat { name, general, settings: self.body(parts).settings });
                }
                Rule::start => {
                    let mut parts = Parts::after_keyword(part);
                    let mut after = |keyword| parts.after(keyword).map(|word| self.word(word));
                    test.starts.push(Start { seat: after(Rule::kw_with), at: after(Rule::kw_at), span });
                }
                Rule::expectation => test.steps.push(Spanned { value: Step::Expect(self.operand_of(part)), span }),
                Rule::aside => {
                    test.steps
                        .push(Spanned { value: Step::Do(self.block(Parts::after_keyword(part).required())), span });
                }
                Rule::kw_stop => test.steps.push(Spanned { value: Step::Stop, span }),
                Rule::act => test.steps.push(Spanned { value: self.act(Parts::of(part)), span }),
                _ => test.settings.push(self.setting(part, &mut parts)),
            }
        }
        test
    }

    fn act(&self, mut parts: Parts) -> Step {
        let (seat, cannot) = (self.name(parts.required()), parts.has(Rule::kw_cannot));
        let with_card = |verb: fn(CardReference, Option<Path>) -> Verb, parts: &mut Parts| {
            verb(self.card_reference(parts.required()), parts.after(Rule::kw_via).map(|skill| self.path(skill)))
        };
        let verb = match parts.required().as_rule() {
            Rule::kw_uses | Rule::kw_use => with_card(Verb::Use, &mut parts),
            Rule::kw_plays | Rule::kw_play => with_card(Verb::Play, &mut parts),
            Rule::kw_recasts | Rule::kw_recast => with_card(Verb::Recast, &mut parts),
            Rule::kw_invokes | Rule::kw_invoke => {
                Verb::Invoke(self.path(parts.required()), parts.after(Rule::kw_of).map(|owner| self.name(owner)))
            }
            Rule::kw_chooses | Rule::kw_choose | Rule::kw_pick => Verb::Choose,
            Rule::kw_accepts | Rule::kw_accept => Verb::Accept,
            Rule::kw_declines => Verb::Decline(parts.next().map(|skill| self.path(skill))),
            _ => Verb::EndPlay,
        };
        let (mut introducer, mut details) = (Introducer::Plain, Vec::new());
        for part in parts {
            match part.as_rule() {
                Rule::string => details.push((introducer, Detail::Label(self.word(part)))),
                Rule::signed_number => details.push((introducer, Detail::Number(self.number(part)))),
                Rule::suit => details.push((introducer, Detail::Suit(suit(&part)))),
                Rule::card_reference => details.push((introducer, Detail::Name(self.card_reference(part)))),
                Rule::kw_naming => introducer = Introducer::Naming,
                Rule::kw_choosing => introducer = Introducer::Choosing,
                _ => introducer = Introducer::Plain,
            }
        }
        Step::Act { seat, cannot, verb: Box::new(verb), details }
    }

    pub(super) fn stock(&self, pair: Pair) -> Vec<Stocked> {
        let stocked = |pair| {
            let mut parts = Parts::of(pair);
            let count = parts.take_rule(Rule::number).map_or(1, |count| self.number(count));
            Stocked { count, card: self.card_reference(parts.required()) }
        };
        Parts::of(pair).map(stocked).collect()
    }

    fn card_reference(&self, pair: Pair) -> CardReference {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let name = self.path(parts.required());
        CardReference { name, face: parts.next().map(|face| self.face(&mut Parts::of(face))), span }
    }
}
