//! Names for scenarios: what the subject does there, and as much of the occasion as tells one from another.
//!
//! What it does is what the trace has that it would not have without the subject. What it does not do is what the trace
//! would have in the mutant that the scenario was found for.

use std::ops::Range;

use sgs_diagnostic::{Lang, Text, text};
use sgs_runtime::Program;
use sgs_runtime::program::script::{Act, Scenario, Verb};

use super::circumstances::{self, Circumstance};
use super::expecting::taken_in;
use super::rulings::{forbidden_act, quantity, ruling};
use super::script::{Misfit, unforbidden};
use super::stage::Stage;
use super::story::{self, Line};
use super::tidy::Tidy;

const MAX_DEEDS: usize = 2;
const MAX_CIRCUMSTANCES: usize = 4;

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
        let (en, zh) = (en.replace(" wins it", " wins the 拼点"), zh.replace('赢', "拼点赢"));
        // "闪, 闪" is "2 闪".
        let words = Vec::from_iter(en.split(' ').map(|word| word.trim_end_matches(',')));
        let runs = words.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        runs.fold(Text { en: en.clone(), zh }, |Text { en, zh }, run| Text {
            en: en.replacen(&run.join(", "), &format!("{} {}", run.len(), run[0]), 1),
            zh: zh.replacen(&run.join("、"), &format!("{}张{}", run.len(), run[0]), 1),
        })
    }

    /// The things that are done here and not there.
    fn deeds_beyond(&self, other: &Told) -> Vec<usize> {
        let is_a_deed = |line: &Line| {
            let minor =
                [" judges ", " is dying", "to the discard pile", " sets ", "turned up", " looks at ", "'s role is"];
            let is_minor = line.text.contains(", with ") || minor.iter().any(|words| line.text.contains(words));
            !(line.is_a_divider() || line.is_a_choice() || line.is_an_invocation() || is_minor)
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
        } else if is_a_mode {
            let seats = scenario.seats.len();
            Claim::Says(text!("{name} sets a table of {seats}", "{name}的{seats}人局"))
        } else if told.blocks.is_empty() {
            Claim::Says(text!("{name} does not apply", "{name}不生效"))
        } else {
            Claim::Says(match told.lines[told.blocks[0].start].text.contains(" applies") {
                true => text!("{name} applies", "{name}生效"),
                false if stage.subject.card.is_some() => text!("{name} can be used", "可以使用{name}"),
                false => text!("{name} can be invoked", "可以发动{name}"),
            })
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
            let deed = in_the_infinitive(&it.text().en).map(|(_, deed)| deed);
            deed.is_some_and(|deed| head.en.contains(&deed))
                || head.en.contains(&it.text().en)
                || last_word.is_some_and(|card| head.en.contains(card))
        };
        let is_minor = |it: &Circumstance| matches!(it, Circumstance::Also(_));
        let mut facts = Vec::from_iter(description.circumstances.iter().filter(|it| !is_said(it)));
        facts.sort_by_key(|it| (is_minor(it), is_shared(it)));
        let with = |count: usize| circumstances::told(&head, &facts[..count.min(facts.len())]);
        let own = facts.iter().filter(|it| !is_shared(it) && !is_minor(it)).count();
        let fewest = match description.claim {
            Claim::Does(_) => own.min(usize::from(head.en.chars().count() < 45 || index > 0)),
            _ if head.en.ends_with(" again") => own.min(1),
            _ if head.en.contains(" cannot be ") || head.en.contains(" allows ") => own.min(2),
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
    let sent = moved(&deed.en).map(|(cards, place)| format!("{name} sends {cards} to {place}"));
    Text { en: sent.unwrap_or(en), zh: format!("{name}：{}", deed.zh) }
}

/// The cards and the place of "to 甲's 田: 杀".
fn moved(deed: &str) -> Option<(&str, &str)> {
    deed.strip_prefix("to ")?.split_once(": ").map(|(place, cards)| (cards, place))
}

fn denied(deed: &str) -> String {
    if let Some((_, place)) = moved(deed) {
        return format!("no more goes to {place}");
    }
    let deed = story::without(deed, '(', ')', |remark| remark.contains(" -> "));
    let verbs = [
        (" is now ", " does not become "),
        (" is ", " is not "),
        (" changes", " does not change"),
        (" change", " do not change"),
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
