//! The wordings of each timing.

use sgs_runtime::vocabulary::{Base, Phase};

use super::Observer;
use crate::fact::{ME, Topic};
use crate::rule_tree::{Rule, RuleKind, Step, Term};
use crate::words::chinese;

/// A timing, its wordings with the conventional one first, and the effects that a text may speak of there.
const TIMINGS: &[(&str, &str, &str)] = &[
    ("at entering", "游戏开始时 登场时 登场后", ""),
    ("at game_start", "游戏开始时", ""),
    ("at round_start", "轮开始时", ""),
    ("at round_end", "轮结束时", ""),
    ("before turn", "回合开始前", ""),
    ("at turn_start", "回合开始时", ""),
    ("at turn_end", "回合结束时", ""),
    ("after turn", "回合结束后", ""),
    ("when dealt", "分发起始手牌时 游戏开始时", "摸"),
    ("after dealt", "分发起始手牌后 分发起始手牌时 游戏开始时", "摸"),
    ("before drawing", "摸牌阶段 摸牌阶段开始时", "摸"),
    ("when drawing", "摸牌阶段 摸牌时 摸牌阶段开始时", "摸"),
    ("after drawing", "摸牌后 摸牌阶段 摸牌阶段结束时", "摸"),
    ("when needing", "需要牌时", "使用 打出"),
    ("before using", "使用牌时 使用牌前", "使用"),
    ("when using", "使用牌时", "使用 指定 目标"),
    ("when targeted", "成为目标时 指定目标时", "使用 目标 成为"),
    ("after targeting", "指定目标后", "使用 目标 指定"),
    ("after targeted", "成为目标后", "使用 目标 成为"),
    ("when answering", "牌生效前", "使用 目标 成为"),
    ("when affected", "牌生效时", "使用 目标"),
    ("when cancelled", "被抵消时 被抵消后", "使用 目标 抵消"),
    ("after affecting", "牌生效后 结算后", "使用 目标"),
    ("after using", "结算后 使用牌后 结算时 置入弃牌堆时", "使用 目标 置于弃牌堆"),
    ("when playing", "打出牌时", "打出"),
    ("after playing", "打出牌后 结算后", "打出"),
    ("before damaged", "受到伤害前 受到伤害时", "伤害"),
    ("before dealing", "造成伤害前 造成伤害时", "伤害"),
    ("when dealing", "造成伤害时", "伤害"),
    ("when damaged", "受到伤害时", "伤害"),
    ("last damaged", "受到伤害时", "伤害"),
    ("after dealing", "造成伤害后", "伤害"),
    ("after damaged", "受到伤害后", "伤害"),
    ("when losing_hp", "失去体力时 失去体力前", "失去体力"),
    ("after losing_hp", "失去体力后", "失去体力"),
    ("when recovering", "回复体力时 回复体力前", "回复"),
    ("after recovering", "回复体力后", "回复"),
    ("after hp_change", "体力变化后 体力变化时 回复体力后 受到伤害时", "伤害 回复 失去体力"),
    ("when dying", "进入濒死状态时 处于濒死状态时", ""),
    ("when rescuing", "处于濒死状态时", ""),
    ("after dying", "脱离濒死状态后 脱离濒死状态时", ""),
    ("before death", "死亡前", "死亡"),
    ("at death", "死亡时 杀死角色时", "死亡"),
    ("after death", "死亡后 杀死角色后", "死亡"),
    ("before turning_up", "判定前 判定时", "判定 判定牌"),
    ("before judging", "判定牌生效前", "判定 判定牌"),
    ("after judging", "判定牌生效后 判定后", "判定 判定牌"),
    ("when contesting", "拼点时", "拼点 拼点牌 亮出"),
    ("after contesting", "拼点后 拼点时 结算后", "拼点 拼点牌"),
    ("before moving", "置入弃牌堆前 置入弃牌堆时 失去牌前 获得牌前 获得牌时", "失去 获得"),
    ("after losing", "失去牌后 失去牌时 弃置牌后", "失去"),
    ("after gaining", "获得牌后 获得牌时 摸牌后", "获得"),
    ("after moving", "置入弃牌堆后 置入弃牌堆时 失去牌后 获得牌后 弃置牌后", "失去 获得 置于弃牌堆"),
    ("after turning_over", "翻面后 翻面时", "翻面"),
    ("after chaining", "横置后 横置时", "横置"),
    ("after showing", "展示牌后 展示牌时", "展示"),
    ("after invoking", "发动技能后 发动技能时", "发动"),
];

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

fn wordings(timing: &str) -> Option<(Vec<String>, &'static str)> {
    if let Some(&(_, words, spoken_of)) = TIMINGS.iter().find(|row| row.0 == timing) {
        return Some((words.split(' ').map(String::from).collect(), spoken_of));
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
    Some((endings.iter().map(|ending| format!("{}{ending}", chinese(phase))).collect(), ""))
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
        let Some((mut words, spoken_of)) = wordings(timing) else {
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
        self.may_say(Topic::Reference, spoken_of, span);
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
