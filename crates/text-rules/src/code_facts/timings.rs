//! The wordings of each timing.

use sgs_runtime::vocabulary::{Base, Phase, Record};

use super::Observer;
use crate::fact::{ME, Topic};
use crate::rule_tree::{Rule, RuleKind, Step, Term};
use crate::text_facts::Dictionary;
use crate::words::{chinese, timing_named};

/// Timings that are about one of two parties, so that a text may tell them from the other's side.
const TWO_SIDED: &[(&str, &str)] = &[
    ("after damaged", "造成伤害后"),
    ("after dealing", "受到伤害后"),
    ("when damaged", "造成伤害时"),
    ("when dealing", "受到伤害时"),
    ("after targeted", "指定目标后"),
    ("after targeting", "成为目标后"),
];

/// Together they are every change of HP.
const HP_CHANGES: [&str; 3] = ["after damaged", "after recovering", "after losing_hp"];

/// With the conventional one first, and the words that a text may use of the event.
fn wordings(timing: &str, dictionary: &Dictionary) -> Option<(Vec<String>, &'static [&'static str])> {
    if let Some(info) = timing_named(timing) {
        // A text is read as gaining or losing cards whatever is gained or lost, and as naming one phase.
        let is_told_apart = info.record != Record::SkillChange && info.word != "phase";
        let cards = if info.record == Record::Judgement { "判定牌" } else { "牌" };
        let read = |pattern| dictionary.sample(pattern, cards).timing.clone();
        let words: Vec<String> = info.entry.patterns().iter().filter_map(read).collect();
        return (is_told_apart && !words.is_empty()).then_some((words, info.entry.mentions));
    }
    let (preposition, phase) = timing.split_once(' ').filter(|(_, word)| word.ends_with("_phase"))?;
    let endings: &[&str] = match (preposition, phase) {
        ("at", "draw_phase") => &["开始时", ""],
        ("at", "play_phase") => &["开始时"],
        ("at", _) => &["", "开始时"],
        ("before", _) => &["开始前", "开始时"],
        ("past", _) => &["结束后"],
        _ => &["结束时"],
    };
    Some((endings.iter().map(|ending| format!("{}{ending}", chinese(phase))).collect(), &[]))
}

fn names_attack(test: &Term) -> bool {
    test.contains(&|part| matches!(part.name(), Some("杀" | "决斗")))
}

fn event_of(wording: &str) -> &str {
    ["开始时", "结束时", "结束后", "开始前", "时", "后", "前"]
        .iter()
        .find_map(|ending| wording.strip_suffix(ending))
        .unwrap_or(wording)
}

impl Observer<'_> {
    pub(super) fn timing(&mut self, rule: &Rule, timing: &str, required: bool) {
        let span = rule.span;
        let Some((mut words, spoken_of)) = wordings(timing, self.dictionary) else {
            if timing == "after any_change" {
                return self.roundabout();
            }
            if timing != "before phase" {
                return self.unknown(span);
            }
            let whose = if rule.audience() == "self" { vec![ME] } else { vec!["一名角色", "其他角色"] };
            self.claim(
                rule.audience() != "self",
                whose.iter().map(|who| Topic::Audience.of("阶段", who)).chain([Topic::Mention.is("其")]),
                span,
            );
            let is_barred = |phase: &&Phase| {
                rule.conditions
                    .iter()
                    .any(|test| test.is("not") && test.contains(&|part| part.name() == Some(phase.spelling())))
            };
            for phase in Phase::ALL
                .iter()
                .filter(|phase| !is_barred(phase))
                .map(|phase| chinese(phase.spelling()))
                .chain(["阶段"])
            {
                self.may([Topic::Mention.is(phase), Topic::Audience.of(phase, whose[0])], span);
                self.may(["开始前", "开始时"].map(|edge| Topic::Timing.is(&format!("{phase}{edge}"))), span);
            }
            return self.may([Topic::Duration.is("本阶段")], span);
        };
        let has_other_party = rule
            .conditions
            .iter()
            .any(|test| test.contains(&|part| matches!(part.view(), ("==", [_, me]) if me.is("self"))));
        // A text calls changing a card as it is used 使用时, and nothing else that happens so early.
        words.retain(|word| timing != "before using" || word != "使用牌时" || rule.only_adjusts());
        // Before damage is only told as 时 by a skill that stops it or changes its source.
        let is_early = rule.does(&["prevent", "replace_event"]) && !rule.is_at_will() || rule.only_adjusts();
        words.retain(|word| {
            !timing.starts_with("before d") || timing == "before drawing" || is_early || !word.ends_with("伤害时")
        });
        let is_one_sided = rule.audience() == "self" || !has_other_party;
        words.extend(TWO_SIDED.iter().filter(|row| row.0 == timing && !is_one_sided).map(|row| row.1.to_string()));
        let has_rule = |timing: &&str| self.rule_tree.rules.iter().any(|rule| rule.timing() == Some(timing));
        if HP_CHANGES.contains(&timing) && HP_CHANGES.iter().all(has_rule) {
            words.extend(["体力变化后", "体力变化时"].map(String::from));
            self.may([Topic::Mention.is("体力值"), Topic::Owner.of("体力值", super::subject_of(rule))], span);
        }
        let mut facts: Vec<_> = words.iter().map(|word| Topic::Timing.is(word)).collect();
        match timing.split_once(' ') {
            Some(("before", phase)) if phase.ends_with("_phase") => {
                self.may([Topic::Duration.is("本阶段")], span);
                facts.insert(0, Topic::Mention.is(chinese(phase)));
                facts.extend(rule.does(&["skip"]).then(|| Topic::Timing.is(chinese(phase))));
            }
            Some(("before", "using")) => facts.push(Topic::Effect.is("当")),
            Some((_, phase)) if phase.ends_with("_phase") => {
                let edge = if timing.starts_with("at") { "阶段开始时" } else { "阶段结束时" };
                self.may([Topic::Mention.is(chinese(phase))], span);
                // 此阶段 is the phase that the rule was granted in.
                let is_granted = !self.rule_tree.rules.iter().any(|own| std::ptr::eq(own, rule));
                let is_named_before = |other: &Rule| {
                    !std::ptr::eq(other, rule) && other.timing().is_some_and(|outer| outer.ends_with(phase))
                };
                let has_action = phase == "play_phase"
                    && self.rule_tree.rules.iter().any(|rule| matches!(rule.kind, RuleKind::Action));
                let is_this_phase = has_action
                    || self.rule_tree.rules.iter().any(is_named_before)
                    || is_granted && self.phase_granted_in.as_deref() == Some(phase);
                facts.extend(is_this_phase.then(|| Topic::Timing.is(edge)));
            }
            Some((_, "drawing")) => self.may_say(Topic::Mention, "摸牌阶段", span),
            Some((_, "dying" | "rescuing")) => self.may_say(Topic::Mention, "濒死", span),
            // Nobody attacks themselves.
            Some((_, "targeting" | "targeted"))
                if rule.audience() == "self" && rule.conditions.iter().any(names_attack) =>
            {
                self.may_say(Topic::Mention, "其他", span)
            }
            // A 闪 has one use.
            Some((_, "using"))
                if rule.conditions.iter().any(|test| test.is("is") && test.parts[1].name() == Some("闪")) =>
            {
                self.may([Topic::Mention.is("杀"), Topic::Reference.is("抵消"), Topic::Reference.is("响应")], span)
            }
            Some((_, "cancelled")) => self.may_say(Topic::Mention, "闪", span),
            _ => {}
        }
        // 改为 says when it happens by saying what it replaces.
        facts.extend(
            timing.starts_with("before d").then(|| Topic::Effect.is("改为")).filter(|_| timing != "before drawing"),
        );
        if timing == "when using" && rule.does(&["add_target"]) {
            facts.extend([Topic::Change.of("目标数", "+1"), Topic::Timing.is("指定目标时")]);
            self.may([Topic::Audience.of("指定目标", ME)].into_iter().filter(|_| rule.audience() == "self"), span);
        }
        // A rule that only adjusts its event need not say when, but it does say which event, unless that is a use.
        let event = match timing.split_once(' ') {
            Some((_, "playing")) => vec![Topic::Reference.is("打出"), Topic::Effect.is("打出")],
            Some((_, "damaged")) if rule.audience() == "self" => {
                vec![
                    Topic::Reference.of("伤害", "受到"),
                    Topic::Effect.is("防止"),
                    Topic::Effect.is("伤害"),
                    Topic::Recipient.of("伤害", ME),
                ]
            }
            _ => Vec::new(),
        };
        if !required && !event.is_empty() && !rule.steps.iter().all(|step| matches!(step, Step::Grant { .. })) {
            self.must(facts.iter().cloned().chain(event).collect::<Vec<_>>(), span);
        }
        self.claim(required, facts, span);
        self.may(spoken_of.iter().map(|word| Topic::Reference.is(word)), span);
        let is_about_subject =
            |test: &&Term| rule.subject.as_ref().is_some_and(|subject| test.contains(&|part| part == subject));
        let is_narrowed =
            rule.conditions.iter().filter(is_about_subject).count() > usize::from(rule.audience() == "other");
        let audiences: &[&str] = match rule.audience() {
            "self" => &[ME],
            _ if has_other_party => &[ME, "其他角色", "一名角色"],
            // The owner does nothing after their own death.
            "other" if !is_narrowed && timing != "after death" => &["其他角色"],
            _ if is_narrowed || rule.subject.is_none() || timing == "after death" => &["其他角色", "一名角色"],
            _ => &["一名角色"],
        };
        let has_counterpart =
            rule.conditions.iter().any(|test| matches!(test.view(), ("!=", [_, me]) if me.is("self")));
        for word in &words {
            let event = event_of(word);
            self.may(audiences.iter().map(|who| Topic::Audience.of(event, who)), span);
            self.may((has_counterpart && event == "回复体力").then(|| Topic::Audience.of(event, "其他角色")), span);
        }
        // A rule about someone else is the rarer kind, and a text that means it says so.
        let is_plain = rule.conditions.iter().all(|test| {
            !test.contains(&|part| {
                part.ty.base == Base::Player && part.head.starts_with('.') && Some(part) != rule.subject.as_ref()
            })
        });
        if rule.audience() != "self"
            && rule.subject.is_some()
            && !is_narrowed
            && is_plain
            && !matches!(rule.kind, RuleKind::Reply { .. })
            && !timing.ends_with("moving")
            && timing != "after entering_discard_pile"
        {
            let said = if timing == "after death" { audiences } else { &audiences[..1] };
            let events = words.iter().flat_map(|word| said.iter().map(|who| Topic::Audience.of(event_of(word), who)));
            self.must(events.chain([Topic::Amount.of("角色", "所有")]).collect::<Vec<_>>(), span);
        }

        if timing.ends_with("dealing") || timing.ends_with("damaged") {
            let (own, other) = if timing.ends_with("dealing") { ("造成", "受到") } else { ("受到", "造成") };
            let names_both = rule
                .conditions
                .iter()
                .any(|test| test.contains(&|part| [".source", ".target", ".card", ".use"].contains(&part.view().0)));
            let sides = [own, other]
                .into_iter()
                .take(1 + usize::from(required || names_both && own == "受到" || !is_one_sided));
            self.may(sides.map(|side| Topic::Reference.of("伤害", side)), span);
        }

        if rule.audience() != "self" || ["目标", "伤害", "拼点"].iter().any(|word| spoken_of.contains(word)) {
            self.may([Topic::Amount.of("角色", "1"), Topic::Mention.is("其"), Topic::Party.is("")], span);
        }
        // A change to what a card does can be told as part of using it.
        if rule.only_adjusts() && rule.conditions.iter().any(|test| test.contains(&|part| part.is(".card"))) {
            self.may([Topic::Reference.is("使用"), Topic::Effect.is("使用"), Topic::Actor.of("使用", ME)], span);
            self.may(
                [
                    Topic::Timing.is("使用牌时"),
                    Topic::Audience.of("使用牌", if timing.ends_with("recovering") { "其他角色" } else { ME }),
                ]
                .into_iter()
                .filter(|_| !rule.is_at_will()),
                span,
            );
        }
    }
}
