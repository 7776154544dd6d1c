//! Tests: the table and the steps.

use super::*;

impl Builder<'_> {
    pub(super) fn test(&self, pair: Pair) -> Test {
        let mut parts = Parts::after_keyword(pair);
        let (settings, seats, starts, packs, seed, secret_seed, castings, steps) = Default::default();
        let mut test = Test {
            name: self.word(parts.required()),
            settings,
            seats,
            starts,
            packs,
            seed,
            secret_seed,
            castings,
            steps,
        };
        while let Some(part) = parts.next() {
            let span = self.span(&part);
            match part.as_rule() {
                Rule::seat => {
                    let mut parts = Parts::after_keyword(part);
                    let name = self.name(parts.required());
                    let main = self.posted(&mut parts);
                    let deputy = parts.take_rule(Rule::p_slash).and_then(|_| self.posted(&mut parts));
                    let hidden = [&main, &deputy].map(|posted| posted.as_ref().is_some_and(|&(_, hidden)| hidden));
                    let [general, deputy] = [main, deputy].map(|posted| posted.map(|(path, _)| path));
                    test.seats.push(Seat { name, general, deputy, hidden, settings: self.body(parts).settings });
                }
                Rule::start => {
                    let mut parts = Parts::after_keyword(part);
                    let mut after = |keyword| parts.after(keyword).map(|word| self.word(word));
                    test.starts.push(Start { seat: after(Rule::kw_with), at: after(Rule::kw_at), span });
                }
                Rule::expectation => test.steps.push(Spanned { value: self.expectation(part), span }),
                Rule::aside => {
                    test.steps
                        .push(Spanned { value: Step::Do(self.block(Parts::after_keyword(part).required())), span });
                }
                Rule::kw_packs => {
                    let packs = parts.all_of(Rule::label).into_iter().map(|pack| self.word(pack));
                    test.packs.get_or_insert_default().extend(packs);
                }
                Rule::kw_seed => {
                    match parts.required() {
                        seed if seed.as_rule() == Rule::string => test.secret_seed = Some(self.secret_seed(seed)),
                        seed => test.seed = Some(self.seed(seed)),
                    }
                    test.settings.push(Setting { key: self.word(part), value: SettingValue::Flag });
                }
                Rule::casting => {
                    let mut parts = Parts::after_keyword(part);
                    test.castings.push((self.path(parts.required()), self.path(parts.required())));
                }
                Rule::kw_stop => {
                    let seat = parts.after(Rule::kw_at).map(|seat| self.word(seat));
                    let span = seat.as_ref().map_or(span, |seat| span.to(seat.span));
                    test.steps.push(Spanned { value: Step::Stop(seat), span });
                }
                Rule::kw_try | Rule::kw_cannot => test.steps.push(self.probe(&part, &mut parts)),
                Rule::act => test.steps.push(Spanned { value: self.act(Parts::of(part)), span }),
                _ => test.settings.push(self.setting(part, &mut parts)),
            }
        }
        test
    }

    /// A seat's general, and whether it is hidden.
    fn posted(&self, parts: &mut Parts) -> Option<(Path, bool)> {
        let hidden = parts.take_rule(Rule::hidden).map(|hidden| (self.path(Parts::of(hidden).required()), true));
        hidden.or_else(|| Some((self.path(parts.take_rule(Rule::path)?), false)))
    }

    fn expectation(&self, pair: Pair) -> Step {
        let expected = Parts::after_keyword(pair).required();
        match expected.as_rule() {
            Rule::offering => {
                let mut parts = Parts::of(expected);
                let seat = self.name(parts.required());
                parts.take_rule(Rule::kw_was);
                parts.take_rule(Rule::kw_offered);
                Step::Offered { seat, skill: self.invoked(parts.required()), times: self.times(parts.required()) }
            }
            Rule::order => {
                let sides = Parts::of(expected).filter(|part| part.as_rule() != Rule::kw_before);
                let side = |side: Pair| Spanned {
                    span: self.span(&side),
                    value: match side.as_rule() {
                        Rule::act => self.act(Parts::of(side)),
                        _ => Step::Expect(self.expression(side)),
                    },
                };
                Step::Order(sides.map(side).collect())
            }
            _ => Step::Expect(self.expression(expected)),
        }
    }

    fn times(&self, pair: Pair) -> i32 {
        match pair.as_rule() {
            Rule::kw_once => 1,
            Rule::number => self.number(pair),
            _ => crate::phrases::times_in(pair.as_str()).unwrap_or_else(|| {
                let message = text!("this is not a number of times", "这不是一个次数");
                let help = text!("Write `一次`, `两次` or `0次`.", "请写 `一次`、`两次` 或 `0次` 这样的次数。");
                self.fail(Diagnostic::error("syntax::unexpected", self.span(&pair), message, help));
                0
            }),
        }
    }

    fn seed(&self, pair: Pair) -> u64 {
        pair.as_str().parse().unwrap_or_else(|_| {
            let (message, most) = (text!("this number is too large", "这个数字太大了"), u64::MAX);
            let help = text!("The largest seed is {most}.", "种子最大为 {most}。");
            self.fail(Diagnostic::error("syntax::number_too_large", self.span(&pair), message, help));
            0
        })
    }

    fn secret_seed(&self, pair: Pair) -> [u8; 32] {
        let Spanned { value, span } = self.word(pair);
        let digits: Option<Vec<u8>> = value.chars().map(|digit| digit.to_digit(16).map(|digit| digit as u8)).collect();
        let Some(digits) = digits.filter(|digits| digits.len() == 64) else {
            let message = text!("a seed in quotes is 64 hexadecimal digits", "带引号的种子是 64 位十六进制数");
            let help =
                text!("Copy it whole, or write a number with no quotes.", "请完整复制，或写一个不带引号的数字。");
            self.fail(Diagnostic::error("syntax::unexpected", span, message, help));
            return [0; 32];
        };
        std::array::from_fn(|index| digits[2 * index] << 4 | digits[2 * index + 1])
    }

    fn probe(&self, keyword: &Pair, parts: &mut Parts) -> Spanned<Step> {
        let second = parts.take_rule(Rule::kw_repeat).or_else(|| parts.take_rule(Rule::kw_until));
        let span = self.span(keyword).to(self.span(second.as_ref().unwrap_or(keyword)));
        let act = |act| Spanned { span: self.span(&act), value: self.act(Parts::of(act)) };
        let value = match second.map(|word| word.as_rule()) {
            Some(Rule::kw_until) => Step::TryUntil(self.invoked(parts.required())),
            Some(_) => Step::CannotRepeat(Parts::of(parts.required()).map(act).collect()),
            None => Step::Try(Parts::of(parts.required()).map(act).collect()),
        };
        Spanned { value, span }
    }

    /// A skill, by its path or in quotation marks.
    fn invoked(&self, pair: Pair) -> Path {
        if pair.as_rule() == Rule::string { Path::from(&self.word(pair)) } else { self.path(pair) }
    }

    fn ordinal(&self, parts: &mut Parts) -> Option<Ordinal> {
        let number = Parts::of(parts.take_rule(Rule::ordinal)?).required();
        Some(Spanned { span: self.span(&number), value: self.number(number) })
    }

    fn act(&self, mut parts: Parts) -> Step {
        let (seat, cannot) = (self.name(parts.required()), parts.has(Rule::kw_cannot));
        let with_card = |verb: fn(CardReference, Option<Path>) -> Verb, parts: &mut Parts| {
            verb(self.card_reference(parts.required()), parts.after(Rule::kw_via).map(|skill| self.invoked(skill)))
        };
        let verb = match parts.required().as_rule() {
            Rule::kw_uses | Rule::kw_use => with_card(Verb::Use, &mut parts),
            Rule::kw_plays | Rule::kw_play => with_card(Verb::Play, &mut parts),
            Rule::kw_recasts | Rule::kw_recast => with_card(Verb::Recast, &mut parts),
            Rule::kw_invokes | Rule::kw_invoke => {
                Verb::Invoke(self.invoked(parts.required()), parts.after(Rule::kw_of).map(|owner| self.name(owner)))
            }
            Rule::kw_chooses | Rule::kw_choose | Rule::kw_pick => Verb::Choose,
            Rule::kw_accepts | Rule::kw_accept => Verb::Accept,
            Rule::kw_declines => Verb::Decline(parts.next().map(|skill| self.invoked(skill))),
            _ => Verb::EndPlay,
        };
        let (ordinal, mut introducer, mut details) = (self.ordinal(&mut parts), Introducer::Plain, Vec::new());
        while let Some(part) = parts.next() {
            let detail = match part.as_rule() {
                Rule::string => Detail::Label(self.word(part)),
                Rule::signed_number => Detail::Number(self.number(part)),
                Rule::suit => Detail::Suit(suit(&part)),
                Rule::card_reference => Detail::Name(self.card_reference(part)),
                keyword => {
                    introducer = match keyword {
                        Rule::kw_naming => Introducer::Naming,
                        Rule::kw_choosing => Introducer::Choosing,
                        _ => Introducer::Plain,
                    };
                    continue;
                }
            };
            let detail = match self.ordinal(&mut parts) {
                Some(ordinal) => Detail::Nth(Box::new(detail), ordinal),
                None => detail,
            };
            details.push((introducer, detail));
        }
        Step::Act { seat, cannot, verb: Box::new(verb), ordinal, details }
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
