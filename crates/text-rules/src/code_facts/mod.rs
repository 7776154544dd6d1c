//! The facts that a behaviour makes true.
//!
//! Some a text must state, in one wording or another. Others it may state and usually leaves unsaid.

mod amounts;
mod assignments;
mod comparisons;
mod effects;
mod game_cards;
mod guards;
mod qualities;
mod rules;
mod selections;
mod standing;
mod steps;
mod surroundings;
mod timings;
mod values;

use sgs_diagnostic::Span;
use sgs_runtime::Program;

use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, RuleKind, RuleTree, Term};
use crate::text_facts::{Dictionary, TextFacts};

/// Which of a skill's rules something belongs to. None is the skill as a whole.
pub(crate) type RuleIndex = Option<usize>;

#[derive(Debug)]
pub(crate) struct Claim {
    /// The conventional wording comes first.
    pub any_of: Vec<Fact>,
    pub required: bool,
    pub span: Span,
    pub rule: RuleIndex,
    /// The claim of the effect or the pick that this one describes, which may be itself.
    pub deed: Option<usize>,
}

/// A place where someone may decline.
#[derive(Debug)]
pub(crate) struct Offer {
    pub span: Span,
    /// Whether a text must say 可以 for it.
    pub required: bool,
    /// Whether it is the choice to invoke a rule at all.
    pub invokes: bool,
    pub who: &'static str,
    pub rule: RuleIndex,
    /// The claims of what is declined.
    pub covers: std::ops::Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct CodeFacts {
    pub claims: Vec<Claim>,
    pub offers: Vec<Offer>,
    /// Code whose meaning is beyond these facts.
    pub opaque: Vec<(RuleIndex, Span)>,
    /// For each rule, whether it is built in a way that a text may put quite differently.
    pub roundabout: Vec<bool>,
}

impl CodeFacts {
    /// The first thing that is done if the offer is taken.
    pub fn lead(&self, offer: &Offer) -> Option<usize> {
        offer.covers.clone().find(|&at| self.claims[at].required && self.claims[at].any_of[0].verb().is_some())
    }
}

struct Observer<'p> {
    program: &'p Program,
    rule_tree: &'p RuleTree<'p>,
    dictionary: &'p Dictionary,
    /// Only to tell whether it has the set phrase of an effect that texts put in many ways.
    text_facts: &'p TextFacts,
    code_facts: CodeFacts,
    rule: RuleIndex,
    deed: Option<usize>,
    /// Set inside code that a text need not spell out, such as a borrowed skill's.
    lenient: bool,
    /// The picks that an effect has already accounted for.
    spent: Vec<i32>,
    /// The outcomes that the present branch is taken on.
    guard: Vec<String>,
    /// The phase of the trigger whose grants are being looked at.
    phase_granted_in: Option<String>,
    /// In this rule.
    players_picked: i32,
}

pub(crate) fn observe(
    program: &Program,
    rule_tree: &RuleTree,
    dictionary: &Dictionary,
    text_facts: &TextFacts,
) -> CodeFacts {
    let (code_facts, rule, deed, lenient, spent, guard, players_picked) = Default::default();
    let mut observer = Observer {
        phase_granted_in: None,
        program,
        rule_tree,
        dictionary,
        text_facts,
        code_facts,
        rule,
        deed,
        lenient,
        spent,
        guard,
        players_picked,
    };
    let span = rule_tree.skill.span;
    for tag in &rule_tree.tags {
        observer.must([Topic::Tag.is(tag)], span);
    }
    observer.may([Topic::Mention.is(&rule_tree.name)], span);
    rule_tree.card.inspect(|card| observer.card(card, span));
    if rule_tree.aim.is_some() || rule_tree.rules.iter().any(|rule| rule.audience() != "self" && rule.subject.is_some())
    {
        observer.may([Topic::Audience.is(THEM)], span);
    }
    if let Some(aim) = &rule_tree.aim {
        observer.aim(aim, span);
    }
    for rule in &rule_tree.rules {
        (observer.rule, observer.players_picked) = (Some(observer.code_facts.roundabout.len()), 0);
        observer.code_facts.roundabout.push(false);
        observer.rule(rule, false);
    }
    observer.rule = None;
    if rule_tree.rules.iter().filter(|rule| rule.is_at_will()).count() > 1 {
        observer.may([Topic::Effect.is("选择一项"), Topic::Actor.of("选择一项", ME)], span);
    }
    // Equipment has no tag in its code, and is compulsory if it offers nothing.
    if rule_tree.card.is_some_and(|card| card.slot.is_some()) && !rule_tree.rules.iter().any(Rule::is_at_will) {
        // A mount's text often has no tag.
        let is_distance = |rule: &Rule| matches!(rule.kind, RuleKind::Modifier { query: "distance", .. });
        let is_said = observer.code_facts.offers.is_empty() && !rule_tree.rules.iter().all(is_distance);
        observer.claim(is_said, [Topic::Tag.is("锁定技")], span);
    }
    observer.code_facts
}

fn person(who: &Term) -> &'static str {
    if who.is("self") { ME } else { THEM }
}

fn subject_of(rule: &Rule) -> &'static str {
    if rule.audience() == "self" { ME } else { THEM }
}

impl Observer<'_> {
    fn claim(&mut self, required: bool, any_of: impl IntoIterator<Item = Fact>, span: Span) {
        let (any_of, required): (Vec<Fact>, _) = (any_of.into_iter().collect(), required && !self.lenient);
        if !any_of.is_empty() {
            self.code_facts.claims.push(Claim { any_of, required, span, rule: self.rule, deed: self.deed });
        }
    }

    fn must(&mut self, any_of: impl IntoIterator<Item = Fact>, span: Span) {
        self.claim(true, any_of, span);
    }

    fn may(&mut self, facts: impl IntoIterator<Item = Fact>, span: Span) {
        self.claim(false, facts, span);
    }

    /// Words that are separated by spaces.
    fn may_say(&mut self, topic: Topic, words: &str, span: Span) {
        self.may(words.split_whitespace().map(|word| topic.is(word)), span);
    }

    fn opaque(&mut self, span: Span) {
        self.code_facts.opaque.push((self.rule, span));
    }

    /// Code that could be having any effect.
    fn unknown(&mut self, span: Span) {
        self.opaque(span);
        self.may_say(Topic::Effect, crate::fact::PLAIN_EFFECTS, span);
    }

    /// The words that these tests mention. Nothing is claimed.
    fn kinds_in(&mut self, tests: &[Term], wanted: fn(&Fact) -> bool) -> Vec<String> {
        let CodeFacts { claims, offers, opaque, .. } = &self.code_facts;
        let (start, offers, opaque) = (claims.len(), offers.len(), opaque.len());
        tests.iter().for_each(|test| self.value(test));
        let facts = self.code_facts.claims.drain(start..).flat_map(|claim| claim.any_of);
        let kinds = facts.filter(wanted).map(|fact| fact.value).collect();
        self.code_facts.offers.truncate(offers);
        self.code_facts.opaque.truncate(opaque);
        kinds
    }

    fn roundabout(&mut self) {
        self.rule.inspect(|&rule| self.code_facts.roundabout[rule] = true);
    }

    fn leniently(&mut self, lenient: bool, observe: impl FnOnce(&mut Self)) {
        let outer = self.lenient;
        self.lenient |= lenient;
        observe(self);
        self.lenient = outer;
    }

    /// An effect, and the claims that describe it.
    fn deed(&mut self, required: bool, verbs: &[&str], span: Span, describe: impl FnOnce(&mut Self)) {
        let guards: Vec<Fact> =
            verbs.iter().flat_map(|verb| self.guard.iter().map(|outcome| Topic::Guard.of(verb, outcome))).collect();
        self.described(required, verbs.iter().map(|verb| Topic::Effect.is(verb)).collect(), span, |this| {
            this.may(guards, span);
            describe(this);
        });
    }

    fn described(&mut self, required: bool, head: Vec<Fact>, span: Span, describe: impl FnOnce(&mut Self)) {
        let deed = Some(self.code_facts.claims.len()).filter(|_| !self.lenient && !head.is_empty());
        let outer = std::mem::replace(&mut self.deed, deed);
        self.claim(required, head, span);
        describe(self);
        self.deed = outer;
    }

    /// Something that `who` may decline.
    fn offering(&mut self, span: Span, required: bool, who: &'static str, observe: impl FnOnce(&mut Self)) {
        let start = self.code_facts.claims.len();
        observe(self);
        let covers = start..self.code_facts.claims.len();
        let offer = Offer { span, required: required && !self.lenient, invokes: false, who, rule: self.rule, covers };
        // One 可以 serves for declining the same thing twice over.
        if let Some(lead) = self.code_facts.lead(&offer).filter(|_| offer.required) {
            self.code_facts
                .offers
                .iter_mut()
                .filter(|inner| inner.covers.contains(&lead))
                .for_each(|inner| inner.required = false);
        }
        self.code_facts.offers.push(offer);
    }
}
