//! When a skill acts, how often, and for how long.

use std::ops::Range;

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{DIRECT, Fact, ME, Topic};

/// The word that settles a timing, another that it needs, and the timing. The first row that fits is taken, and
/// with it any that is joined to it by 或.
const EVENTS: &[(&str, &str, &str)] = &[
    ("抵消", "被", "被抵消"),
    ("需要", "", "需要牌"),
    ("起始手牌", "", "分发起始手牌"),
    ("生效", "判定牌", "判定牌生效"),
    ("生效", "", "牌生效"),
    ("置于", "弃牌堆", "置入弃牌堆"),
    ("进入", "弃牌堆", "置入弃牌堆"),
    ("结算", "", "结算"),
    ("成为", "", "成为目标"),
    ("指定", "", "指定目标"),
    ("进入", "濒死", "进入濒死状态"),
    ("处于", "濒死", "处于濒死状态"),
    ("脱离", "濒死", "脱离濒死状态"),
    ("受到", "", "受到伤害"),
    ("造成", "", "造成伤害"),
    ("死亡", "", "死亡"),
    ("杀死", "", "杀死角色"),
    ("回复", "", "回复体力"),
    ("扣减", "体力", "体力变化"),
    ("扣减", "体力值", "体力变化"),
    ("失去", "体力", "失去体力"),
    ("失去", "", "失去牌"),
    ("弃置", "", "弃置牌"),
    ("获得", "", "获得牌"),
    ("摸", "", "摸牌"),
    ("使用", "", "使用牌"),
    ("打出", "", "打出牌"),
    ("翻面", "", "翻面"),
    ("横置", "", "横置"),
    ("拼点", "", "拼点"),
    ("展示", "", "展示牌"),
    ("判定", "", "判定"),
    ("发动", "", "发动技能"),
    ("登场", "", "登场"),
    ("抵消", "", "被抵消"),
];

impl Clause<'_> {
    pub(super) fn limits(&mut self) {
        for at in 0..self.tokens.len() {
            let (Ok(count), "次") = (self.word(at + 1).parse(), self.word(at + 2)) else { continue };
            // 每回合一次, and 每回合最多发动三次.
            let is_filler = |place: usize| ["至多", "发动", "使用", "仅", "只能", "限"].contains(&self.word(place));
            let opener = (0..=at).rev().find(|&place| !is_filler(place));
            let is_periodic =
                opener.is_some_and(|place| self.is(place, Kind::Period) && self.word(place).starts_with('每'));
            if self.word(at) != "限" && !(is_periodic && at + 3 == self.tokens.len()) {
                continue;
            }
            let mut places = vec![at, at + 1, at + 2];
            let periods = ["每回合", "每轮", "每阶段", "每局游戏", "出牌阶段", "回合"];
            let Some(named) = self.find((0..=at).rev(), &periods) else { continue };
            // 每种牌名限一次 is no limit on the skill.
            if (named..at).any(|place| self.word(place).contains('种')) {
                continue;
            }
            let named = if self.before(named) == "角色"
                && self.word(named.wrapping_sub(2)) == "所有"
                && self.word(named) != "出牌阶段"
            {
                named - 2
            } else {
                named
            };
            let period = match self.word(named) {
                _ if self.find(named..at, &["角色"]).is_some() => "每名角色",
                "出牌阶段" => "每阶段",
                "回合" => "每回合",
                period => period,
            };
            // Older cards end an action with 每回合限一次, and mean its phase.
            let is_trailing = period == "每回合" && self.ends_text && at + 3 == self.tokens.len();
            let limits: Vec<Fact> = [period]
                .into_iter()
                .chain(is_trailing.then_some("每阶段"))
                .map(|period| Fact::limit(period, count))
                .collect();
            places.extend((named..at).filter(|&place| !self.is(place, Kind::Phase)));
            self.state(limits, places);
        }
    }

    pub(super) fn durations(&mut self) {
        let end = self.tokens.len();
        let runs_to = |&at: &usize| self.word(at) == "至" && (at + 1..at + 4).any(|next| self.is(next, Kind::Period));
        if let Some(until) = self.find(0..end, &["直到"]).or_else(|| (0..end).find(runs_to))
            && let Some(edge) = self.find(until..end, &["开始", "结束"])
            && let Some(period) = (until..edge).find(|&at| self.is(at, Kind::Period))
        {
            let value = match (self.word(period), self.word(edge)) {
                ("下回合", edge) => format!("直到下回合{edge}"),
                ("回合", "结束") => "本回合".into(),
                ("阶段", "结束") => "本阶段".into(),
                (period, _) => period.into(),
            };
            let moment = self.is(edge + 1, Kind::Moment).then_some(edge + 1);
            if let Some(whose) = self.find(until..period, &[ME, "其"]).filter(|_| value == "直到下回合开始") {
                self.state([Topic::Audience.of("下回合", self.word(whose))], [whose]);
            }
            self.state([Topic::Duration.is(&value)], (until..=edge).chain(moment));
        }
        for at in self.unread(Kind::Period) {
            let is_timing = ["开始", "结束"].contains(&self.word(at + 1)) && self.is(at + 2, Kind::Moment);
            if self.word(at).starts_with(['本', '每']) && !is_timing {
                self.state([Topic::Duration.is(&self.word(at).replace('每', "本"))], [at]);
            }
        }
    }

    pub(super) fn timings(&mut self) {
        if self.find(0..self.tokens.len(), &["若", "直到"]).is_some_and(|at| !self.tokens[at].read) {
            return;
        }
        let mut start = 0;
        for moment in self.unread(Kind::Moment) {
            // 生效后的判定牌, and 计算距离时-1.
            if self.word(moment + 1) == "的" || self.is(moment + 1, Kind::Sign) {
                continue;
            }
            if ["开始", "结束"].contains(&self.before(moment)) {
                self.boundary(start, moment);
            } else {
                self.event(start..moment);
            }
            start = moment + 1;
        }
        // A trigger may leave its moment unsaid, or to the next clause.
        let is_each_time =
            |at: usize| self.typed(at) == "每" && (self.is(at + 1, Kind::Verb) || self.word(at + 1) == "令");
        if start == 0
            && (self.word(0) == "当" || (0..self.tokens.len()).any(is_each_time))
            && self.unread(Kind::May).is_empty()
        {
            return self.event(0..self.tokens.len());
        }
        // A phase that stands alone, or that opens a card's use.
        let Some(phase) = self.unread(Kind::Phase).first().copied().filter(|_| start == 0) else { return };
        let opens = (0..phase).all(|at| {
            !matches!(self.tokens[at].kind, Kind::Verb | Kind::May | Kind::Not)
                && (self.word(at) != "于" || at == 0 && phase + 2 >= self.tokens.len())
        });
        let last = if ["和", "或"].contains(&self.word(phase + 1)) && self.is(phase + 2, Kind::Phase) {
            phase + 2
        } else {
            phase
        };
        let rest = (last + 1..self.tokens.len()).find(|&at| !self.tokens[at].read && self.word(at) != "里");
        if opens && rest.is_none_or(|next| ["对", "判定", "可以", "摸牌数", ME].contains(&self.word(next))) {
            let timing = self.word(phase).to_string();
            self.audience(&timing, 0..phase, self.find(0..phase, &["本回合"]).is_none());
            if self.find(0..phase, &["本回合"]).is_some() {
                self.imply([ME, "其他角色", "一名角色"].map(|who| Topic::Audience.of(&timing, who)));
            }
            (phase..=last).step_by(2).for_each(|at| self.state([Topic::Timing.is(self.word(at))], [at]));
        }
    }

    /// The start or end of a phase, turn, round or game.
    fn boundary(&mut self, start: usize, moment: usize) {
        let Some(stretch) = moment.checked_sub(2).filter(|&at| self.is(at, Kind::Phase) || self.is(at, Kind::Period))
        else {
            return;
        };
        let (word, edge) = (
            self.word(stretch).trim_start_matches(['本', '每']).to_string(),
            format!("{}{}", self.before(moment), self.word(moment)),
        );
        if self.is(stretch, Kind::Phase) || self.word(stretch) == "回合" {
            self.audience(&word, start..stretch, true);
        }
        if self.word(stretch).starts_with('本') {
            self.state([Topic::Duration.is(self.word(stretch))], [stretch]);
        }
        self.state([Topic::Timing.is(&format!("{}{edge}", word.trim_start_matches('下')))], stretch..=moment);
    }

    fn event(&mut self, head: Range<usize>) {
        let moment = head.end;
        let place_of = |&(word, needs, timing): &(&str, &str, &'static str)| {
            let has_needs = needs.is_empty() || self.find(head.clone(), &[needs]).is_some();
            let at = head.clone().find(|&at| self.word(at) == word && !self.is_attributive(at, moment))?;
            has_needs.then_some((at, timing))
        };
        let found: Vec<(usize, &str)> = EVENTS.iter().filter_map(place_of).collect();
        let Some(&(main, first)) = found.first() else {
            // 当你没有手牌时 is a condition.
            let is_state = self.word(head.start) == "当"
                && self.word(moment) == "时"
                && head.clone().all(|at| !self.is(at, Kind::Event));
            self.text_facts.awaits_state |= is_state;
            return self.take(is_state.then_some(moment));
        };
        let is_joined = |at: usize| {
            let between = at.min(main) + 1..at.max(main);
            between.len() <= 2
                && self.word(between.end - 1) == "或"
                && (between.len() == 1 || ["目标", "伤害", "体力", "牌"].contains(&self.word(between.start)))
        };
        let joined = found.iter().copied().filter(|&(at, _)| at != main && is_joined(at));
        let events: Vec<(usize, &str)> = [(main, first)].into_iter().chain(joined).collect();
        let moments = if self.is(moment, Kind::Moment) {
            vec![self.word(moment).to_string()]
        } else {
            vec!["后".into(), "时".into()]
        };
        let earliest = events.iter().map(|event| event.0).min().unwrap_or(main);
        for (at, timing) in events {
            // Damage dealt to you is damage that you take.
            let suffered = match timing {
                "造成伤害" if self.before(at) == ME && self.word(at.wrapping_sub(2)) == "对" => Some("受到伤害"),
                "使用牌" if self.before(at) == ME && self.word(at.wrapping_sub(2)) == "对" => Some("成为目标"),
                "指定目标"
                    if self
                        .find(at..moment, &[ME])
                        .is_some_and(|me| self.before(me) != "除" && self.word(me + 1) != "攻击范围") =>
                {
                    Some("成为目标")
                }
                "获得牌" if self.word(at + 1) == ME => Some("失去牌"),
                _ => None,
            };
            self.sentence.others_act |=
                self.find(head.start..earliest, &["角色"]).is_some_and(|at| self.find(head.start..at, &[ME]).is_none())
                    && self.word(head.start) != "当";
            let start = self.text_facts.statements.len();
            if suffered.is_none() {
                self.audience(timing, head.start..earliest, false);
            }
            // To use a card on someone is to make them its target.
            let is_aimed = timing == "使用牌" && self.find(head.start..at, &["对"]).is_some();
            if is_aimed {
                self.loosen(start);
            }
            let aimed = is_aimed.then(|| Topic::Timing.is(&format!("{}后", suffered.unwrap_or("指定目标"))));
            if timing == "造成伤害"
                && self.typed(at.wrapping_sub(1)) == "目标角色"
                && self.find(head.start..at, &["使用"]).is_some()
            {
                self.note([Topic::Mention.is(DIRECT)], &[at - 1]);
            }
            let timings = [timing].into_iter().chain(suffered);
            self.state(
                timings
                    .flat_map(|timing| moments.iter().map(move |moment| Topic::Timing.is(&format!("{timing}{moment}"))))
                    .chain(aimed)
                    .collect::<Vec<_>>(),
                [at, moment],
            );
            self.imply([Topic::Reference.is(&self.verb_of(at, at + 1..moment))]);
        }
        for at in earliest..moment {
            let is_one = self.word(at) == "1" && ["点", "张"].contains(&self.word(at + 1));
            if is_one
                && self.typed(at - 1) != "最后"
                && (self.word(at + 1) == "点" || ["失去牌", "弃置牌", "获得牌"].contains(&first))
                && !self.is(at - 1, Kind::Compare)
            {
                self.state([Topic::Repetition.is("")], [at, at + 1]);
            } else if !is_one
                && self.is_unread(at, Kind::Number)
                && self.word(at + 1) == "点"
                && self.is(at - 1, Kind::Verb)
            {
                let size = self.word(at).parse().unwrap_or_default();
                self.state(["==", ">="].map(|sign| Fact::bound(sign, size)), [at, at + 1]);
            } else if is_one && !self.is(at - 1, Kind::Compare)
                || ["伤害", "体力", "目标", "牌", "濒死", "弃牌堆"].contains(&self.word(at))
            {
                self.take([at]);
            }
        }
        for at in head {
            if self.word(at) == "1" && self.before(at) == "指定" && self.word(at.wrapping_sub(2)) == "仅" {
                self.state([Fact::bound("==", 1)], at - 2..=at);
            } else if self.word(at) == "判定牌"
                || self.word(at) == "1"
                    && self.is(at + 1, Kind::Unit)
                    && self.word(at + 1) != "点"
                    && !self.is(at.wrapping_sub(1), Kind::Compare)
            {
                self.take([at]);
            } else if self.is_unread(at, Kind::Verb) {
                if first == "需要牌" {
                    self.state([Topic::Object.of("需要", self.word(at))], [at]);
                }
                let topic = if first == "需要牌" { Topic::Effect } else { Topic::Reference };
                self.state([topic.is(&self.verb_of(at, at + 1..moment))], [at]);
            }
        }
    }

    /// Whether a verb describes a noun, as in 你使用的【杀】 and 造成此伤害的牌.
    pub(super) fn is_attributive(&self, verb: usize, end: usize) -> bool {
        let skipped = |&at: &usize| {
            ["过", "此", "伤害", "或", "打出", "至"].contains(&self.word(at))
                || self.word(verb) == "处于" && self.word(at) == "濒死"
                || self.word(verb) == "生效" && self.is(at, Kind::Moment)
                || at == verb + 1 && self.word(at) == "牌" && ["弃置", "获得"].contains(&self.word(verb))
                || self.word(verb) == "指定" && ["1", "个", "目标"].contains(&self.word(at))
        };
        // 与弃置牌花色相同.
        let is_compared =
            self.find(verb.saturating_sub(2)..verb, &["与"]).is_some() && ["牌", "牌数"].contains(&self.word(verb + 1));
        is_compared
            || (verb + 1..end).find(|at| !skipped(at)).is_some_and(|next| self.word(next) == "的")
                && self.word(verb) != "成为"
    }

    /// The last character named before the timing's word, unless it is only an object.
    fn audience(&mut self, timing: &str, before: Range<usize>, mine_if_unsaid: bool) {
        let start = before.start;
        let is_unsaid = before.clone().all(|at| self.tokens[at].read || self.word(at) == "当");
        let mut people = before.filter(|&at| self.is(at, Kind::Person));
        let is_subject = |&at: &usize| {
            let phrase = (start..at)
                .rev()
                .find(|&at| !matches!(self.tokens[at].kind, Kind::Quality | Kind::Number | Kind::Unit));
            !phrase.is_some_and(|at| {
                ["对", "与", "被", "以"].contains(&self.word(at)) || self.word(at) == "于" && at > start
            }) && self.word(at + 1) != "攻击范围"
        };
        // 当你对…的角色造成伤害: the phrase after 对 can be long.
        let opener = (start..self.tokens.len())
            .take_while(|&at| !self.is(at, Kind::Verb) && !self.is(at, Kind::Event))
            .find(|&at| self.is(at, Kind::Person))
            .filter(|&at| self.word(at + 1) == "对");
        match opener.or_else(|| people.rfind(is_subject)) {
            Some(at) if self.word(at) == "其" => self.take([at]),
            Some(at) => {
                let other = self.find((start..at).rev().take(3), &["其他"]);
                let who = match self.word(at) {
                    ME => ME,
                    _ if other.is_some() => "其他角色",
                    _ => "一名角色",
                };
                self.state([Topic::Audience.of(timing, who)], [at]);
            }
            None if mine_if_unsaid && is_unsaid && start == 0 => {
                self.note([Topic::Audience.of(timing, ME)], &[0]);
            }
            // 当一张判定牌生效前 is about anyone's.
            None => self.imply(
                [Topic::Audience.of(timing, "一名角色")]
                    .into_iter()
                    .filter(|_| self.word(start + 1) == "1")
                    .collect::<Vec<_>>(),
            ),
        }
    }
}
