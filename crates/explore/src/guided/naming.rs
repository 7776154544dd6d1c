//! Names for scenarios: what the subject does there, and as much of the occasion as tells one from another.
//!
//! What it does is what the trace has that it would not have without the subject. What it does not do is what the trace
//! would have in the mutant that the scenario was found for.

use std::ops::Range;

use sgs_diagnostic::{Lang, Text, text};
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, Detail, Scenario, StepKind, Verb};
use sgs_runtime::value::{UNLIMITED, Word};

use super::circumstances::{self, Circumstance};
use super::expecting::{readings_in, taken_in};
use super::script::{Misfit, unforbidden};
use super::stage::{Reading, Stage};
use super::story::{self, Line};
use super::tidy::Tidy;

const MAX_DEEDS: usize = 2;
const MAX_CIRCUMSTANCES: usize = 4;

/// What gauges are called, where a rule that is always on leaves no line in a trace.
const QUANTITIES: &[(&str, &str, &str)] = &[
    ("{a}.hand_limit", "{a}'s hand limit", "{a}的手牌上限"),
    ("{a}.attack_range", "{a}'s attack range", "{a}的攻击范围"),
    ("distance({a}, {b})", "the distance from {a} to {b}", "{a}到{b}的距离"),
    ("{a}.draw_count", "{a}'s draw", "{a}的摸牌数"),
    ("{a}.use_limit(杀)", "{a}'s limit of 杀", "{a}使用杀的次数上限"),
];

pub struct Description {
    name: String,
    claim: Claim,
    /// The seat that chose to set it off.
    willing: Option<String>,
    /// The most telling first.
    pub circumstances: Vec<Circumstance>,
}

enum Claim {
    /// The most telling first, each with its place in the trace.
    Does(Vec<(usize, Text)>),
    Refrains(Text),
    Says(Text),
}

/// A trace in both languages.
#[derive(Default)]
pub struct Told {
    pub lines: Vec<Line>,
    chinese: Vec<Line>,
    /// Where the subject is at work.
    pub blocks: Vec<Range<usize>>,
    subject: String,
}

impl Told {
    fn of(stage: &Stage, program: &Program, scenario: &Scenario) -> Self {
        let [lines, chinese] =
            [Lang::En, Lang::Zh].map(|lang| story::lines(&stage.trace_so_far(program, scenario, lang).1));
        Self {
            blocks: story::blocks_of(&lines, &stage.subject.name),
            lines,
            chinese,
            subject: stage.subject.name.clone(),
        }
    }

    /// A line as part of a name.
    pub fn phrase(&self, place: usize) -> Text {
        let subject = &self.subject;
        let en = story::without(&self.lines[place].text, '(', ')', |remark| remark == subject);
        let zh = self.chinese.get(place).map_or("", |line| &line.text).replace(&format!("通过“{subject}”"), "");
        let zh =
            story::without(&zh, '（', '）', |remark| remark == subject).replace("白板", "牌").replace(['“', '”'], "");
        let zh = match en.split_once(" draws ") {
            Some((who, cards)) => format!("{who}摸{}张牌", cards.split(' ').next().unwrap_or_default()),
            None => zh,
        };
        let en = en.replace(" 1 cards", " a card").replace("1 blank", "a card").replace("blanks", "cards");
        let en = en.replace("blank", "a card") + if en.contains(" recovers ") { " HP" } else { "" };
        // As in "to 甲's 田: 杀".
        let en = match en.strip_prefix("to ").and_then(|rest| rest.split_once(": ")) {
            Some((place, cards)) => format!("{cards} goes to {place}"),
            None => en,
        };
        Text { en, zh }
    }

    /// The things that are done here and not there.
    fn deeds_beyond(&self, other: &Told) -> Vec<usize> {
        let is_a_deed = |line: &Line| {
            let minor =
                [" judges ", " is dying", "to the discard pile", " sets ", "turned up", " looks at ", "'s role is"];
            !(line.is_a_divider() || line.is_a_choice() || line.is_an_invocation() || line.text.contains(", with "))
                && !minor.iter().any(|words| line.text.contains(words))
        };
        story::only_in(&self.lines, &other.lines).into_iter().filter(|&place| is_a_deed(&self.lines[place])).collect()
    }

    fn is_its_own(&self, place: usize) -> bool {
        self.blocks.iter().any(|block| block.contains(&place))
    }
}

impl Description {
    /// `rival` is the program that it was found to tell from the true one.
    pub fn of(stage: &Stage, tidy: &Tidy, muted: Option<&Program>, rival: Option<&Program>) -> Self {
        let (scenario, name, is_a_mode) = (&tidy.scenario, &stage.subject.name, stage.subject.mode.is_some());
        let told = Told::of(stage, stage.program, scenario);
        let without = muted.and_then(|it| Some(Told::of(stage, it, &taken_in(stage, it, scenario)?)));
        let without = without.unwrap_or_default();
        let wrong =
            rival.and_then(|it| Some(Told::of(stage, it, &stage.retake(it, &unforbidden(scenario), Misfit::Dropped)?)));
        let (mut deeds, telling) =
            (told.deeds_beyond(&without), Vec::from_iter(wrong.iter().flat_map(|it| told.deeds_beyond(it))));
        if is_a_mode && deeds.is_empty() {
            // Its draft and its turns go on even when it is muted.
            deeds = told.deeds_beyond(&Told::default());
            deeds.retain(|&place| place == 0 || told.lines[place - 1].text != "-- draw phase --");
            deeds.reverse();
        } else if deeds.iter().any(|&place| told.is_its_own(place)) {
            deeds.retain(|place| told.is_its_own(*place) || telling.contains(place));
        }
        deeds.sort_by_key(|place| !telling.contains(place));
        let excess = wrong.as_ref().filter(|_| !deeds.iter().any(|place| telling.contains(place)));
        let excess = excess.and_then(|wrong| {
            let (beyond, owed) = (wrong.deeds_beyond(&told), wrong.deeds_beyond(&without));
            Some((wrong, beyond.into_iter().find(|place| owed.contains(place))?))
        });
        let own = |told: &Told| told.blocks.first().map(|block| block.start);
        // The line at which it acts, or at which the mutant does and it does not.
        let moment = wrong.as_ref().filter(|wrong| wrong.blocks.len() > told.blocks.len());
        let moment = moment
            .and_then(|wrong| Some((wrong, wrong.blocks.last()?.start)))
            .or(own(&told).map(|place| (&told, place)));
        let is_its_own = |act: &Act| match act.verb {
            Verb::Invoke(skill, _) | Verb::Use { via: Some(skill), .. } | Verb::Play { via: Some(skill), .. } => {
                skill == stage.subject.held
            }
            Verb::Use { card, .. } | Verb::Play { card, .. } => Some(card.name) == stage.subject.card,
            _ => true,
        };
        let hindered = rival
            .and_then(|it| forbidden_act(&stage.retake(it, scenario, Misfit::Forbidden)?))
            .filter(|it| !is_its_own(it));
        let claim = if let Some(act) = forbidden_act(scenario) {
            Claim::Says(ruling(stage, scenario, &told, &act, false))
        } else if let Some(act) = hindered {
            Claim::Says(ruling(stage, scenario, &told, &act, true))
        } else if let Some(quantity) =
            quantity(stage, scenario, muted, rival).filter(|_| deeds.iter().all(|it| !told.is_its_own(*it)))
        {
            Claim::Says(quantity)
        } else if let Some((wrong, place)) = excess {
            Claim::Refrains(wrong.phrase(place))
        } else if !deeds.is_empty() {
            Claim::Does(deeds.into_iter().map(|place| (place, told.phrase(place))).collect())
        } else if let Some(deed) = without.deeds_beyond(&told).first().map(|&place| without.phrase(place)) {
            let en = in_the_infinitive(&deed.en).map(|(seat, rest)| format!("{name} sees that {seat} does not {rest}"));
            Claim::Says(Text {
                en: en.unwrap_or_else(|| format!("{name}: {}", denied(&deed.en))),
                zh: format!("{name}避免了{}", deed.zh),
            })
        } else if let Some(choice) = told.lines.iter().rposition(Line::is_a_choice).filter(|_| is_a_mode) {
            Claim::Does(vec![(choice, told.phrase(choice))])
        } else if told.blocks.is_empty() {
            Claim::Says(text!("{name} does not apply", "{name}不生效"))
        } else {
            Claim::Says(text!("{name} has no visible effect", "{name}没有可见的效果"))
        };
        let invoked =
            told.blocks.iter().map(|block| &told.lines[block.start].text).find(|text| !text.contains(" applies"));
        Self {
            name: name.clone(),
            willing: invoked.and_then(|text| text.split(' ').next()).map(String::from),
            circumstances: circumstances::of(stage, tidy, [&told, &without], moment, matches!(claim, Claim::Does(_))),
            claim,
        }
    }

    fn head(&self) -> Text {
        let name = &self.name;
        let mut deeds = match &self.claim {
            Claim::Says(head) => return head.clone(),
            Claim::Refrains(deed) => {
                let en = in_the_infinitive(&deed.en).map(|(seat, rest)| format!("{name} does not make {seat} {rest}"));
                return Text {
                    en: en.unwrap_or_else(|| format!("{name}: {}", denied(&deed.en))),
                    zh: format!("{name}不会令{}", deed.zh),
                };
            }
            Claim::Does(deeds) => Vec::from_iter(deeds),
        };
        deeds.dedup_by_key(|(_, deed)| deed.clone());
        let is_of_a_seat = in_the_infinitive(&deeds[0].1.en).is_some();
        deeds.retain(|(_, deed)| in_the_infinitive(&deed.en).is_some() == is_of_a_seat);
        deeds.truncate(if is_of_a_seat { MAX_DEEDS } else { 1 });
        deeds.sort_by_key(|(place, _)| *place);
        let first = &deeds[0].1;
        let Some((who, what)) = in_the_infinitive(&first.en) else {
            return of_a_thing(name, first);
        };
        let verb = if self.willing.as_deref() == Some(who) { "lets" } else { "makes" };
        let (mut en, mut zh) = (format!("{name} {verb} {who} {what}"), format!("{name}令{}", first.zh));
        for (deed, (seat, rest)) in deeds[1..].iter().filter_map(|(_, deed)| Some((deed, in_the_infinitive(&deed.en)?)))
        {
            en += &if seat == who { format!(" and {rest}") } else { format!(" and {seat} {rest}") };
            zh += &deed.zh.strip_prefix(who).map_or(format!("，{}", deed.zh), |rest| format!("并{rest}"));
        }
        Text { en, zh }
    }
}

/// A name for each, and no two the same unless nothing tells them apart.
pub fn names(described: &[Description]) -> Vec<Text> {
    let mut names: Vec<Text> = Vec::new();
    for (index, description) in described.iter().enumerate() {
        let head = description.head();
        let is_shared = |it: &Circumstance| index > 0 && described[0].circumstances.contains(it);
        // The card that the head names needs no more said of it.
        let is_said = |it: &Circumstance| {
            let last_word = it.text().en.rsplit(' ').next().filter(|_| it.text().en.contains(" wearing "));
            head.en.contains(&it.text().en) || last_word.is_some_and(|card| head.en.contains(card))
        };
        let is_minor = |it: &Circumstance| matches!(it, Circumstance::Also(_));
        let mut facts = Vec::from_iter(description.circumstances.iter().filter(|it| !is_said(it)));
        facts.sort_by_key(|it| (is_minor(it), is_shared(it)));
        let with = |count: usize| circumstances::told(&head, &facts[..count.min(facts.len())]);
        let own = facts.iter().filter(|it| !is_shared(it) && !is_minor(it)).count();
        let fewest = match description.claim {
            Claim::Does(_) => own.min(usize::from(head.en.chars().count() < 45 || index > 0)),
            _ => own.clamp(1, 2),
        };
        let name = (fewest..MAX_CIRCUMSTANCES).map(with).find(|name| !names.contains(name));
        names.push(name.unwrap_or_else(|| with(MAX_CIRCUMSTANCES)));
    }
    names
}

/// For a line that is not about what someone does.
fn of_a_thing(name: &str, deed: &Text) -> Text {
    let change = [" change (", " changes ("].into_iter().find_map(|verb| deed.en.strip_suffix(')')?.split_once(verb));
    let change = change.and_then(|(what, change)| Some((what, change.split_once(" -> ")?)));
    let en = change.map_or(format!("{name}: {}", deed.en), |(what, (old, new))| {
        format!("{name} takes {what} from {old} to {new}")
    });
    Text { en, zh: format!("{name}：{}", deed.zh) }
}

fn denied(deed: &str) -> String {
    let deed = story::without(deed, '(', ')', |remark| remark.contains(" -> "));
    let verbs = [
        (" is now ", " does not become "),
        (" is ", " is not "),
        (" changes", " does not change"),
        (" change", " do not change"),
        (" goes ", " does not go "),
        (" has no ", " has its "),
        (" becomes ", " does not become "),
        (" turns ", " does not turn "),
    ];
    let verb = verbs.into_iter().find(|(verb, _)| deed.contains(verb));
    verb.map_or(format!("it is not so that {deed}"), |(verb, opposite)| deed.replacen(verb, opposite, 1))
}

/// "甲 draws 2 cards" as "甲" and "draw 2 cards".
fn in_the_infinitive(deed: &str) -> Option<(&str, String)> {
    let (seat, rest) = deed.split_once(' ').filter(|(first, _)| story::is_a_seat(first))?;
    let (verb, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let verb = if verb == "is" { "be" } else { verb.strip_suffix('s').filter(|_| verb != "has")? };
    Some((seat, format!("{verb} {rest}").trim_end().into()))
}

fn forbidden_act(scenario: &Scenario) -> Option<Act> {
    scenario.steps.iter().find_map(|step| if let StepKind::Cannot(act) = &step.kind { Some(act.clone()) } else { None })
}

/// That an act is allowed, or that it is not.
fn ruling(stage: &Stage, scenario: &Scenario, told: &Told, act: &Act, is_allowed: bool) -> Text {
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
                (true, true) => text!("{name} is not offered again", "{name}不能再次发动"),
                (true, false) => text!("{name} is not offered to {who}", "{who}不能发动{name}"),
                (false, _) => text!("{name} cannot be invoked{with}{on}", "{name}不能{with}{on}发动"; with, on),
            };
        }
        Verb::Invoke(skill, _) => {
            let skill = &program.skills[skill].name;
            text!("invoke {skill}{with}{on}", "{with}{on}发动{skill}"; with, on)
        }
        Verb::Use { card: used, .. } | Verb::Play { card: used, .. } => {
            let (verb, used) = (
                if let Verb::Use { .. } = verb { text!("use", "使用") } else { text!("play", "打出") },
                card(used.name),
            );
            if used.en == *name {
                let done = if verb.en == "use" { "used" } else { "played" };
                return Text {
                    en: format!("{name} cannot be {done} by {who}{}", on.en),
                    zh: format!("{who}不能{}{}{name}", on.zh, verb.zh),
                };
            }
            text!("{verb} {used}{with}{on}", "{with}{on}{verb}{used}"; verb, used, with, on)
        }
        Verb::Choose => {
            let chosen = what.or(whom).unwrap_or(text!("that", "此项"));
            text!("choose {chosen}", "选择{chosen}"; chosen)
        }
        _ => return text!("{name} does not ask {who}", "{name}不询问{who}"),
    };
    match is_allowed {
        true => text!("{name} allows {who} to {deed}", "{name}：{who}可以{deed}"; deed),
        false => text!("{name} does not let {who} {deed}", "{name}：{who}不能{deed}"; deed),
    }
}

/// A number that it changes, or that it leaves alone and the rival does not.
fn quantity(stage: &Stage, scenario: &Scenario, muted: Option<&Program>, rival: Option<&Program>) -> Option<Text> {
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
