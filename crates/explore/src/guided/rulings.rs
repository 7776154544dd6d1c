//! Names for scenarios whose point has no line in a trace: what may or may not be done, and what a number comes to.

use std::ops::RangeInclusive;

use sgs_diagnostic::{Text, text};
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, Detail, Scenario, StepKind, Verb};
use sgs_runtime::value::{UNLIMITED, Word};

use super::expecting::readings_in;
use super::naming::{Told, USUAL_CIRCUMSTANCES};
use super::stage::{Reading, Stage};

/// What gauges are called, where a rule that is always on leaves no line in a trace.
const QUANTITIES: &[(&str, &str, &str)] = &[
    ("{a}.hand_limit", "{a}'s hand limit", "{a}的手牌上限"),
    ("{a}.attack_range", "{a}'s attack range", "{a}的攻击范围"),
    ("distance({a}, {b})", "the distance from {a} to {b}", "{a}到{b}的距离"),
    ("{a}.draw_count", "{a}'s draw", "{a}的摸牌数"),
    ("{a}.use_limit(杀)", "{a}'s limit of 杀", "{a}使用杀的次数上限"),
];

pub fn forbidden_act(scenario: &Scenario) -> Option<Act> {
    scenario.steps.iter().find_map(|step| if let StepKind::Cannot(act) = &step.kind { Some(act.clone()) } else { None })
}

/// That an act is allowed, or that it is not, and how many circumstances that calls for.
pub fn ruling(
    stage: &Stage,
    scenario: &Scenario,
    told: &Told,
    act: &Act,
    is_allowed: bool,
) -> (Text, RangeInclusive<usize>) {
    let Act { seat, verb, details, .. } = act.clone();
    let (program, name, who) = (stage.program, &stage.subject.name, &scenario.seats[seat.index()].name);
    let same = |word: &str| Text::build(|_| word.into());
    let card =
        |name: NameId| if name == NameId(0) { text!("a card", "一张牌") } else { same(&program.names[name].name) };
    let (mut targets, mut picked) = (Vec::new(), Vec::new());
    for detail in &details {
        match detail {
            Detail::Seat(seat) | Detail::Named(seat) => targets.push(same(&scenario.seats[seat.index()].name)),
            Detail::Card(pattern, _) => picked.push(card(pattern.name)),
            Detail::Word { label, .. } => picked.push(same(label)),
            _ => {}
        }
    }
    let listed = |items: &[Text], many: Text| match items {
        [] => None,
        [only] => Some(only.clone()),
        [first, second] if first != second => Some(text!("{first} and {second}", "{first}和{second}"; first, second)),
        _ => Some(many),
    };
    let (people, things) = (targets.len(), picked.len());
    let whom = listed(&targets, text!("{people} characters", "{people}名角色"));
    let what = listed(&picked, text!("{things} cards", "{things}张牌"));
    let on = whom.as_ref().map(|whom| text!(" on {whom}", "对{whom}"; whom)).unwrap_or_default();
    let with = what.as_ref().map(|what| text!(" with {what}", "用{what}"; what)).unwrap_or_default();
    let has_invoked = told.blocks.iter().any(|block| told.lines[block.start].text.starts_with(who.as_str()));
    let deed = match verb {
        Verb::Invoke(skill, _) if skill == stage.subject.held => {
            return match (details.is_empty(), has_invoked) {
                (true, true) => (text!("{name} is not offered again", "{name}不能再次发动"), 0..=1),
                (true, false) => (text!("{name} is not offered to {who}", "{who}不能发动{name}"), USUAL_CIRCUMSTANCES),
                (false, _) => {
                    (text!("{name} cannot be invoked{with}{on}", "{name}不能{with}{on}发动"; with, on), 0..=2)
                }
            };
        }
        Verb::Invoke(skill, _) => {
            let skill = &program.skills[skill].name;
            if is_allowed && has_invoked {
                return (text!("{name} can come before {skill}", "{name}可以先于{skill}发动"), USUAL_CIRCUMSTANCES);
            }
            text!("invoke {skill}{with}{on}", "{with}{on}发动{skill}"; with, on)
        }
        Verb::Use { card: used, .. } | Verb::Play { card: used, .. } => {
            let (verb, used) = (
                if let Verb::Use { .. } = verb { text!("use", "使用") } else { text!("play", "打出") },
                card(used.name),
            );
            if used.en == *name {
                let done = if matches!(act.verb, Verb::Use { .. }) { "used" } else { "played" };
                let en = format!("{name} cannot be {done} by {who}{}", on.en);
                return (Text { en, zh: format!("{who}不能{}{}{name}", on.zh, verb.zh) }, 0..=2);
            }
            text!("{verb} {used}{with}{on}", "{with}{on}{verb}{used}"; verb, used, with, on)
        }
        Verb::Choose => {
            let chosen = what.or(whom).unwrap_or(text!("that", "此项"));
            text!("choose {chosen}", "选择{chosen}"; chosen)
        }
        _ => return (text!("{name} does not ask {who}", "{name}不询问{who}"), USUAL_CIRCUMSTANCES),
    };
    match is_allowed {
        true => (text!("{name} allows {who} to {deed}", "{name}：{who}可以{deed}"; deed), 0..=2),
        false => (text!("{name} does not let {who} {deed}", "{name}：{who}不能{deed}"; deed), USUAL_CIRCUMSTANCES),
    }
}

/// A number that it changes, or that it leaves alone and the rival does not.
pub fn quantity(stage: &Stage, scenario: &Scenario, muted: Option<&Program>, rival: Option<&Program>) -> Option<Text> {
    let (ours, usual) = (stage.run(stage.program, scenario, false)?.readings, readings_in(stage, muted, scenario)?);
    let (theirs, name) = (readings_in(stage, rival, scenario).unwrap_or_else(|| usual.clone()), &stage.subject.name);
    stage.dials(scenario.seats.len()).enumerate().find_map(|(place, dial)| {
        let (_, en, zh) =
            QUANTITIES.iter().find(|(code, ..)| *code == dial.part.code && ours[place] != theirs[place])?;
        let Reading::Number(number) = ours[place] else { return None };
        let [a, b] = dial.seats.map(|seat| scenario.seats[seat.index()].name.as_str());
        let number = if number >= Word::from(UNLIMITED) {
            text!("unlimited", "无限")
        } else {
            Text::build(|_| number.to_string())
        };
        let what = Text::build(|lang| lang.pick(en, zh).replace("{a}", a).replace("{b}", b));
        Some(match ours[place] == usual[place] {
            true => text!("{name} leaves {what} at {number}", "{name}不改变{what}，仍为{number}"; what, number),
            false => text!("{name} makes {what} {number}", "{name}令{what}为{number}"; what, number),
        })
    })
}
