//! The facts of the cards and characters that an effect takes.

use sgs_runtime::vocabulary::Base;

use super::amounts::range_words;
use super::guards::is_foregone;
use super::{Observer, person};
use crate::fact::{Fact, THEM, Topic};
use crate::rule_tree::{Rule, Step, Term};
use crate::words::is_among;

impl Observer<'_> {
    pub(super) fn cards(&mut self, verbs: &[&str], actor: &Term, cards: &Term) {
        let span = cards.span;
        let each = |topic: Topic, words: &[String]| -> Vec<Fact> {
            verbs.iter().flat_map(|verb| words.iter().map(|word| topic.of(verb, word))).collect()
        };
        let words = |all: &str| all.split(' ').map(String::from).collect::<Vec<_>>();
        let is_fresh = cards.is("pick") && !self.spent.contains(&cards.number);
        let (pool, amounts) = match cards.view() {
            ("pick", [_, pool, low, high]) => {
                self.spent.push(cards.number);
                let amounts = match (low.int(), high.int()) {
                    (Some(low), Some(high)) => range_words(low, high),
                    _ if low.is("count") && low.parts[0] == *pool => words("所有 X"),
                    _ if low == high => self.amount_words(low),
                    (Some(least @ 2..), _) => vec![format!("至少{least}")],
                    (None, _) => words("任意 至少X 一半 X"),
                    _ => words("任意 至多X"),
                };
                (pool, amounts)
            }
            ("result", [call]) if call.is("random") => (&call.parts[0], self.amount_words(&call.parts[1])),
            ("result", [call]) if call.is("deck_cards") => (cards, self.amount_words(&call.parts[0])),
            _ if ["hand", "cards", "all_cards", "equipped"].contains(&cards.view().0) => (cards, words("所有")),
            ("list", items) => (cards, words(&format!("所有 {}", items.len()))),
            _ if cards.is("where") && cards.parts[0].is("list") => {
                (cards, words(&format!("所有 {}", cards.parts[0].parts.len())))
            }
            _ => (cards, words("所有 1 X 2 任意")),
        };
        let is_counted = is_fresh
            && cards.parts[2..].iter().all(|bound| bound.int().is_some())
            && amounts != ["1"]
            && amounts != ["任意"];
        self.claim(is_counted, each(Topic::Amount, &amounts), span);

        let (source, tests) = pool.unfiltered();
        let is_uniform = amounts != ["1"] && tests.iter().any(|test| test.is("is"));
        self.may(is_uniform.then(|| Topic::Comparison.is("相同")), span);
        // Cards that were picked from someone's zone with no filter are of any kind.
        let kinds = if tests.is_empty()
            && (["hand", "cards", "all_cards", "equipped"].contains(&source.view().0)
                || source.is("revealed") && verbs.contains(&"置于弃牌堆"))
            && (is_fresh || pool == cards)
        {
            vec![String::new()]
        } else {
            self.kinds_in(&tests, Fact::is_kind)
        };
        self.may(each(Topic::Kind, &kinds), span);
        let names = |kinds: &[Base], words: &[&str]| {
            let narrows =
                |part: &Term| part.constant && (kinds.contains(&part.ty.base) || words.contains(&&*part.head));
            tests.iter().any(|test| !test.is("not") && test.contains(&narrows))
        };
        // Only equipment is ever anywhere but the hand, so for other cards 牌 and 手牌 are the same.
        let is_in_hand = names(&[Base::Name], &["basic", "trick"]) && !names(&[], &["equipment"]);
        let zones = match source.view().0 {
            "hand" | "cards" if is_in_hand => "手牌 牌",
            "hand" => "手牌",
            "cards" => "牌",
            "all_cards" => "区域",
            "equipped" if names(&[Base::Slot], &[]) => "装备区 牌",
            "equipped" => "装备区",
            "delayed_tricks" => "判定区",
            "field" => "场上",
            _ => "牌 手牌 场上 装备区",
        };
        let is_whole = pool == cards;
        let is_said =
            (is_fresh || is_whole) && !zones.contains(' ') && (zones != "牌" || !names(&[Base::Slot], &["equipment"]));
        // What a text has an effect take, it may first ask for.
        if let (Some(zone), false) = (super::comparisons::zone_word(source), self.rule_tree.aim.is_some()) {
            self.may([Topic::Holding.of(zone, "有")], span);
        }
        let mut facts = each(Topic::Zone, &words(zones));
        facts.extend((zones != "牌" && !zones.contains(' ')).then(|| Topic::Mention.is(zones)));
        self.claim(is_said, facts, span);

        match source.view() {
            ("hand" | "cards" | "all_cards" | "equipped" | "delayed_tricks", [owner]) => {
                let facts = each(Topic::Owner, &words(person(owner)));
                let is_said = is_fresh
                    && person(owner) != person(actor)
                    && cards.parts[0] != *owner
                    && verbs.iter().any(|verb| ["弃置", "获得"].contains(verb));
                self.claim(is_said, facts, span);
            }
            _ => self.may(each(Topic::Owner, &words("你 其")), span),
        }
        self.value(cards);
    }

    pub(super) fn pick(&mut self, pick: &Term, rule: &Rule) {
        let ("pick", [chooser, pool, low, high]) = pick.view() else { return self.opaque(pick.span) };
        let span = pick.span;
        self.may_say(Topic::Effect, "选择 指定", span);
        self.may_say(Topic::Reference, "选择 指定", span);
        self.may(["选择", "指定"].map(|verb| Topic::Actor.of(verb, person(chooser))), span);
        self.value(chooser);
        if pick.ty.base == Base::Int {
            self.opaque(span);
        }
        if pick.ty.base == Base::Player {
            self.described(false, vec![Topic::Party.is("")], span, |this| this.characters(pick, rule));
        }
        if pick.ty.base == Base::Player || pick.ty.base == Base::Card {
            let (source, tests) = pool.unfiltered();
            self.value(source);
            self.connectives(&tests, "且");
            for test in &tests {
                self.leniently(is_foregone(test, &rule.steps), |this| this.value(test));
            }
        } else {
            // To pick one of all that there are is to name a suit, a colour or a class.
            let different =
                pool.parts.iter().enumerate().filter(|(at, kind)| !pool.parts[..*at].contains(kind)).count();
            let is_whole = match pick.ty.base {
                Base::Int => false,
                Base::Colour => different == 2,
                Base::Class => different == 3,
                Base::Suit => different == 4,
                _ => true,
            };
            self.leniently(pool.is("list") && is_whole, |this| this.value(pool));
        }
        [low, high]
            .into_iter()
            .for_each(|bound| self.leniently(low != high && bound.int().is_none(), |this| this.value(bound)));
    }

    fn characters(&mut self, pick: &Term, rule: &Rule) {
        let (span, [_, pool, low, high]) = (pick.span, &*pick.parts) else { return };
        let amounts = match (low.int(), high.int()) {
            (Some(low), Some(high)) => range_words(low, high),
            (Some(least @ 2..), _) => vec![format!("至少{least}")],
            _ => ["X", "至多X", "任意"].map(String::from).into(),
        };
        self.players_picked += high.int().unwrap_or(1).min(99);
        let is_said = [low, high].iter().any(|bound| bound.int().is_some_and(|number| number > 1));
        self.claim(is_said, amounts.iter().map(|amount| Topic::Amount.of("角色", amount)), span);
        let picks = rule.steps.iter().filter(|step| is_one_character(step)).count();
        self.may([Topic::Amount.of("角色", &picks.to_string())].into_iter().filter(|_| picks > 1), span);
        self.may([Topic::Mention.is(THEM)], span);
        self.may_say(Topic::Nuance, if self.players_picked > 1 { "另" } else { "" }, span);
        let (source, tests) = pool.unfiltered();
        let kinds = if tests.is_empty() && (source.is("others") || source.is("players")) {
            vec![String::new()]
        } else {
            self.kinds_in(&tests, Fact::is_kind)
        };
        self.may(kinds.iter().map(|kind| Topic::Kind.of("角色", kind)), span);
        // Nobody contests, reaches or outnumbers themselves.
        let bars_self = |test: &Term| {
            (["can_contest", "reaches", "!=", "<", ">"].contains(&test.view().0)
                || test.is("==") && test.parts[0].is("distance"))
                && test.contains(&|part| part.is("self"))
        };
        let is_attacked = |step: &Step| {
            matches!(step, Step::Do(call) if call.is("use") && call.parts[0].is("self") && call.parts[2] == *pick
                && call.parts[1].name().is_some_and(|name| is_among(name, "杀 火杀 雷杀 决斗 过河拆桥 顺手牵羊")))
        };
        let is_implied =
            Step::any(&rule.steps, &is_attacked) || rule.does(&["beats", "contest"]) || tests.iter().any(bars_self);
        let excludes_self = source.contains(&|part| part.is("others"))
            || tests.iter().any(|test| test.is("!=") && test.parts[1].is("self"));
        if excludes_self {
            self.claim(!is_implied && !source.is("extremes"), [Topic::Mention.is("其他")], span);
        } else if is_implied {
            self.may([Topic::Mention.is("其他")], span);
        }
        if !is_implied && (source.is("others") || source.is("players")) {
            self.may([Topic::Scope.is(if excludes_self { "其他角色" } else { "角色" })], span);
        }
        // A pick that only one known character passes is no pick.
        if tests.iter().any(|test| matches!(test.view(), ("==", [it, _]) if it.is("item"))) {
            self.must([Topic::Comparison.is("同一名角色")], span);
        }
    }

    /// Characters who are picked one after another must all be in the text.
    pub(super) fn headcount(&mut self, steps: &[Step]) {
        if let [first, second, ..] = steps.iter().filter(|step| is_one_character(step)).collect::<Vec<_>>()[..] {
            let is_pair = first.terms()[0].parts[1].unfiltered().0 == second.terms()[0].parts[1].unfiltered().0;
            self.may([Topic::Number.is("2")], second.terms()[0].span);
            self.claim(is_pair, [Topic::Amount.of("角色", "2"), Topic::Nuance.is("另")], second.terms()[0].span);
        }
    }

    pub(super) fn everyone(&mut self, list: &Term, more_tests: Vec<Term>, body: &[Step]) {
        self.may_say(Topic::Nuance, "依次 各", list.span);
        let (source, mut tests) = list.unfiltered();
        tests.extend(more_tests);
        self.value(source);
        self.connectives(&tests, "且");
        tests.iter().for_each(|test| self.leniently(is_foregone(test, body), |this| this.value(test)));
        if ["players", "others"].contains(&source.view().0) {
            let is_not_me = |test: &mut Term| test.is("!=") && test.parts[1].is("self");
            let is_others = tests.extract_if(.., is_not_me).count() > 0 || source.is("others");
            self.claim(
                tests.is_empty(),
                [Topic::Amount.of(if is_others { "其他角色" } else { "角色" }, "所有")],
                list.span,
            );
            self.claim(tests.is_empty(), is_others.then(|| Topic::Mention.is("其他")), list.span);
            // A filter may leave the owner out, or make it needless to.
            self.may(
                ["其他角色", "角色"]
                    .into_iter()
                    .filter(|_| !tests.is_empty())
                    .map(|group| Topic::Amount.of(group, "所有")),
                list.span,
            );
        }
        self.may((list.ty.base == Base::Player && !source.is("pick")).then(|| Topic::Party.is("")), list.span);
    }
}

fn is_one_character(step: &Step) -> bool {
    matches!(step, Step::Pick { pick, .. } if pick.is("pick") && pick.ty.base == Base::Player && pick.parts[3].int() == Some(1))
}
