//! The heads of rules, held against each other whatever their bodies are: timing, 可以, limit and 每1点.
//!
//! Deeds are paired by their effects, so a body that was not read, or is coded in another form, would hide its head.

use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::Period;

use super::case::Case;
use super::deeds::Deed;
use super::kinds::is_plain_verb;
use super::ledger::Shortfall;
use crate::binding::range_of;
use crate::rule_tree::{Rule, RuleKind, Step, Term};
use crate::words::is_among;

/// Besides the plain verbs, the effects that cannot be declined once they have begun.
const FORCED: &str =
    "judge draw_up_to discard_down_to adjust_hand recover_to put_pile put_equipment prevent contest beats";

/// Any of these may be how a text offers a choice.
const OFFERING: &str = "可 是否 任意 至多 需";
/// Any of these may be how a text limits a rule, once the words of `NO_LIMITS` are taken out.
const LIMITING: &str = "限 次 首 第 每 下 未 过 失效 发动 阶段技";
const NO_LIMITS: [&str; 4] = ["限定技", "上限", "限制", "次数"];

/// The events that are easily written for each other.
const SIBLINGS: [[&str; 2]; 5] = [
    ["start_phase", "turn_start"],
    ["end_phase", "turn_end"],
    ["using", "playing"],
    ["damaged", "dealing"],
    ["targeted", "targeting"],
];

/// The rules of both sides that have one timing.
struct Heads<'h> {
    case: &'h Case<'h>,
    said: Vec<&'h Rule>,
    done: Vec<&'h Rule>,
}

pub(super) fn shortfall(case: &Case, code: &[Rule]) -> Option<Shortfall> {
    let text = &case.reading.rules;
    let own: Vec<&Rule> = code.iter().filter(|rule| rule.borrowed.is_none()).collect();
    let of_rule = |rule: &Rule| {
        let timing = timing(rule)?;
        let is_lone = text.len() == 1 && code.len() == 1 && is_trigger(rule) && is_trigger(&code[0]);
        // Unread words can leave a rule with no timing that never had one.
        let is_lone = is_lone && (timing != "?" || has_any(case.words, "时， 后， 阶段，"));
        let has_it = |rule: &&Rule| is_lone || self::timing(rule) == Some(timing);
        let (said, done) = (text.iter().filter(has_it).collect(), own.iter().copied().filter(has_it).collect());
        let heads = Heads { case, said, done };
        let differing = || heads.choice().or_else(|| heads.unsaid_limit()).or_else(|| heads.each_point());
        other_timing(case, rule, code).or_else(|| if heads.done.is_empty() { None } else { differing() })
    };
    text.iter().find_map(of_rule).or_else(|| other_limit(case, &own))
}

impl Heads<'_> {
    fn choice(&self) -> Option<Shortfall> {
        let (first, text) = (self.said[0], &self.case.reading.rules);
        let is_offered = |rule: &&Rule| {
            let opens_so = |step: &Step| step.is_hole() && self.case.words_of(step.terms()[0]).starts_with("你可");
            is_optional(rule) && self.words(rule).contains('可')
                || rule.timing() != Some("?") && rule.steps.first().is_some_and(opens_so)
        };
        if !is_trigger(first) {
            return None;
        } else if self.said.iter().all(is_offered) {
            let is_undone = self.done.iter().all(|rule| is_forced(rule));
            return is_undone.then(|| Shortfall::undone("choice", self.case.place_of("可", first.span)));
        }
        // A rule whose timing was not read may be the one that the code offers.
        let mut could_offer = self.said.iter().copied().chain(text.iter().filter(|rule| rule.timing() == Some("?")));
        let is_unsaid = !could_offer.any(|rule| has_any(self.words(rule), OFFERING));
        (is_unsaid && self.done.iter().all(|rule| is_optional(rule)))
            .then(|| Shortfall::unsaid("choice", self.done[0].span))
    }

    fn unsaid_limit(&self) -> Option<Shortfall> {
        // A tag that is not known may bring a limit with it.
        let has_odd_tag =
            self.case.reading.holes.iter().any(|hole| self.case.words[hole.range.clone()].ends_with('技'));
        let is_unsaid = !has_odd_tag && !has_any(&without_false_limits(self.case.words), LIMITING);
        (is_unsaid && self.done.iter().all(|rule| rule.limits.iter().any(is_periodic)))
            .then(|| Shortfall::unsaid("limit", self.done[0].span))
    }

    fn each_point(&self) -> Option<Shortfall> {
        let is_each =
            |rule: &&Rule| matches!(&rule.kind, RuleKind::Trigger { per: Some(times), .. } if times.is(".amount"));
        let counts = |rule: &&Rule| rule.all_terms().iter().any(|term| term.contains(&|part| part.is(".amount")));
        if self.said.iter().all(is_each) && !self.done.iter().any(|rule| is_each(rule) || counts(rule)) {
            return Some(Shortfall::undone("each", self.case.place_of("点", self.said[0].span)));
        }
        let is_unsaid = !self.said.iter().any(|rule| has_any(self.words(rule), "点伤害 点体力 每 等 值 次"));
        (is_unsaid && self.done.iter().all(is_each)).then(|| Shortfall::unsaid("each", self.done[0].span))
    }

    /// From the start of its sentence to the next timing that was read.
    fn words(&self, rule: &Rule) -> &str {
        let (words, own) = (self.case.words, range_of(rule.span));
        let start = words.get(..own.start).and_then(|before| before.rfind('。')).unwrap_or(0);
        let timed = self.case.reading.rules.iter().filter(|rule| timing(rule).is_some_and(|timing| timing != "?"));
        let next = timed.map(|rule| rule.span.start as usize).filter(|&next| next >= own.end).min();
        words.get(start..next.unwrap_or(words.len())).unwrap_or(words)
    }
}

/// The text has a timing that the code has nowhere, and the code has one like it that the text has nowhere.
fn other_timing(case: &Case, said: &Rule, code: &[Rule]) -> Option<Shortfall> {
    let has = |rules: &[Rule], deeds: &[Deed], timing: &str| {
        rules.iter().any(|rule| rule.timing() == Some(timing))
            || deeds.iter().any(|deed| deed.any(&|part| part.name() == Some(timing)))
    };
    let own = said.timing().filter(|timing| !has(code, case.code, timing))?;
    let could_be_unread = |event: &str| {
        let cues = match event {
            "damaged" | "dealing" => "伤害",
            "using" | "playing" | "targeted" | "targeting" => "用 打出 结算 目标",
            "recovering" | "losing_hp" => "体力",
            _ => "阶段 回合",
        };
        let mut unread = case.reading.holes.iter().map(|hole| &case.words[hole.range.clone()]);
        unread.any(|words| has_any(words, "时 后 前 阶段") && has_any(words, cues))
    };
    let is_its_like = |done: &&Rule| {
        let Some(theirs) = done.timing().filter(|timing| !has(&case.reading.rules, case.text, timing)) else {
            return false;
        };
        let (Some((moment, event)), Some((other_moment, other_event))) = (own.split_once(' '), theirs.split_once(' '))
        else {
            return false;
        };
        let is_like = if event == other_event {
            let is_timed = event.ends_with("_phase") || is_among(event, "damaged dealing recovering losing_hp");
            // 使用…后 is also said of the moment of use.
            let words = case.words.get(range_of(said.span)).unwrap_or_default();
            let is_of_use = event == "using" && (moment == "when" || words.contains("结算"));
            let is_late = |moment: &str| is_among(moment, "after past");
            let is_said = has_any(words, if is_late(moment) { "后 结束时" } else { "时" });
            is_said && (is_timed || is_of_use) && is_late(moment) != is_late(other_moment) && other_moment != "before"
        } else {
            let are_phases = event.ends_with("_phase") && other_event.ends_with("_phase");
            let are_siblings = SIBLINGS.iter().any(|pair| pair.contains(&event) && pair.contains(&other_event));
            // Anyone's event is the same from either side.
            let is_own =
                |test: &Term| test.is("==") && test.parts.first() == said.subject.as_ref() && test.parts[1].is("self");
            let are_own = done.audience() == "self" && said.conditions.iter().any(is_own);
            moment == other_moment && (are_phases || are_siblings && are_own)
        };
        is_like && done.borrowed.is_none() && Step::any(&done.steps, &is_effect) && !could_be_unread(other_event)
    };
    let done = code.iter().find(is_its_like)?;
    let place = |rule: &Rule| rule.event.as_ref().map_or(rule.span, |event| event.span);
    Some(Shortfall::rivals("moment", place(said), place(done)))
}

/// Each side has one limit, and they differ.
fn other_limit(case: &Case, code: &[&Rule]) -> Option<Shortfall> {
    fn sole<'r>(rules: impl Iterator<Item = &'r Rule>) -> Option<(&'r Rule, &'r Limit)> {
        let mut all = rules.flat_map(|rule| rule.limits.iter().map(move |limit| (rule, limit)));
        let first = all.next().filter(|(_, limit)| is_periodic(limit) && limit.computed.is_none())?;
        all.all(|(_, limit)| (limit.count, limit.period) == (first.1.count, first.1.period)).then_some(first)
    }
    let ((said, own), (done, theirs)) = (sole(case.reading.rules.iter())?, sole(code.iter().copied())?);
    // A turn usually has one play phase.
    let is_round = |limit: &Limit| limit.period == Some(Period::Round);
    let differ = own.count != theirs.count || is_round(own) != is_round(theirs);
    (differ && without_false_limits(case.words).matches('限').count() == 1)
        .then(|| Shortfall::rivals("limit", case.place_of("限", said.span), done.span))
}

fn timing(rule: &Rule) -> Option<&str> {
    match &rule.kind {
        RuleKind::Trigger { timing, .. } => Some(timing),
        RuleKind::Action => Some("action"),
        _ => None,
    }
}

fn is_trigger(rule: &Rule) -> bool {
    matches!(rule.kind, RuleKind::Trigger { .. })
}

fn is_optional(rule: &Rule) -> bool {
    matches!(rule.kind, RuleKind::Trigger { optional: true, .. })
}

fn is_periodic(limit: &Limit) -> bool {
    limit.period.is_some_and(|period| period != Period::Game)
}

/// As against what code only notes for itself.
fn is_effect(step: &Step) -> bool {
    match step {
        Step::Set { target, .. } => !target.is("memory") && !target.is("var"),
        Step::Do(call) => !is_among(call.view().0, "random deck_cards shuffled create tag"),
        _ => matches!(step, Step::Grant { .. }),
    }
}

/// Whether it comes to an effect before anyone could decline.
fn is_forced(rule: &Rule) -> bool {
    let has_effect = |step: &Step| Step::any(std::slice::from_ref(step), &is_effect);
    let Some(first) = rule.steps.iter().position(has_effect) else { return false };
    let may_be_none = |part: &Term| part.is("pick") && part.parts[2].int() == Some(0);
    let could_decline = |step: &Step| match step {
        Step::Menu { .. } | Step::Grant { .. } | Step::Pick { optional: true, .. } => true,
        Step::Do(call) if is_effect(step) => {
            let is_plain = is_plain_verb(call) && call.own.is_none() && !call.head.starts_with("ask_");
            !is_plain && !is_among(call.view().0, FORCED)
        }
        _ => false,
    };
    let opening = &rule.steps[..=first];
    !is_optional(rule) && !Step::any(opening, &could_decline) && !Step::mention(opening, &may_be_none)
}

fn has_any(words: &str, any: &str) -> bool {
    any.split(' ').any(|word| words.contains(word))
}

fn without_false_limits(words: &str) -> String {
    NO_LIMITS.iter().fold(words.into(), |words: String, word| words.replace(word, ""))
}
