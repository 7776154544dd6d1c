//! Names for scenarios: what the subject does there, and as much of the occasion as tells one from another.
//!
//! What it does is what the trace has that it would not have without the subject. What it does not do is what the trace
//! would have in the mutant that the scenario was found for.

use std::ops::{Range, RangeInclusive};

use sgs_diagnostic::{Lang, Text, text};
use sgs_runtime::Program;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::program::script::{Act, Scenario, Verb};
use sgs_runtime::trace::Gist;
use sgs_runtime::vocabulary::{Phase, Zone};

use super::circumstances::{self, Circumstance};
use super::english::{denied, in_the_infinitive, of_a_thing};
use super::expecting::taken_in;
use super::rulings::{forbidden_act, quantity, ruling};
use super::script::{Misfit, unforbidden};
use super::stage::Stage;
use super::story::{self, Line};
use super::tidy::Tidy;

const MAX_DEEDS: usize = 2;
const MAX_CIRCUMSTANCES: usize = 4;
/// How many circumstances follow a head that says what is not done, or what is so.
pub const USUAL_CIRCUMSTANCES: RangeInclusive<usize> = 1..=2;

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
    /// With how many circumstances it calls for.
    Rules(Text, RangeInclusive<usize>),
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
        let [lines, chinese] = [Lang::En, Lang::Zh].map(|lang| stage.story_so_far(program, scenario, lang));
        Self {
            blocks: story::blocks_of(&lines, &stage.subject.name),
            lines,
            chinese,
            subject: stage.subject.name.clone(),
        }
    }

    /// A line as part of a name.
    pub fn phrase(&self, place: usize) -> Text {
        let (subject, gist) = (&self.subject, self.lines[place].gist);
        let en = story::without(&self.lines[place].text, '(', ')', |remark| remark == subject);
        let zh = self.chinese.get(place).map_or("", |line| &line.text).replace(&format!("通过“{subject}”"), "");
        let zh =
            story::without(&zh, '（', '）', |remark| remark == subject).replace("白板", "牌").replace(['“', '”'], "");
        let zh = match (gist, &en.split(' ').collect::<Vec<_>>()[..]) {
            (Gist::Drawn(_), [who, _, count, ..]) => format!("{who}摸{count}张牌"),
            (Gist::ContestWon, _) => zh.replace('赢', "拼点赢"),
            _ => zh,
        };
        let en = en.replace(" 1 cards", " a card").replace("1 blank", "a card").replace("blanks", "cards");
        let en = en.replace("blank", "a card") + if gist == Gist::Recovery { " HP" } else { "" };
        let en = if gist == Gist::ContestWon { en.replace(" it", " the 拼点") } else { en };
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
            use Gist::*;
            let is_minor =
                matches!(line.gist, Judgement | Dying | Put(Zone::Discard) | Contest | TurnedUp | Look | Identity);
            !(line.is_a_divider() || line.is_a_choice() || line.is_an_invocation() || is_minor)
        };
        story::only_in(&self.lines, &other.lines).into_iter().filter(|&place| is_a_deed(&self.lines[place])).collect()
    }

    /// Each seat that sets the subject off of its own accord.
    pub fn willing(&self) -> impl Iterator<Item = Seat> {
        self.blocks.iter().filter_map(|block| match self.lines[block.start].gist {
            Gist::Invoked(seat) | Gist::CardSpent(seat) => Some(seat),
            _ => None,
        })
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
            let draw_phase = Gist::Phase { phase: Phase::Draw, is_extra: false };
            deeds.retain(|&place| place == 0 || told.lines[place - 1].gist != draw_phase);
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
        let rules = |act: &Act, is_allowed| {
            let (head, circumstances) = ruling(stage, scenario, &told, act, is_allowed);
            Claim::Rules(head, circumstances)
        };
        let claim = if let Some(act) = forbidden_act(scenario) {
            rules(&act, false)
        } else if let Some(act) = hindered {
            rules(&act, true)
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
            Claim::Says(match told.lines[told.blocks[0].start].gist == Gist::Applied {
                true => text!("{name} applies", "{name}生效"),
                false if stage.subject.card.is_some() => text!("{name} can be used", "可以使用{name}"),
                false => text!("{name} can be invoked", "可以发动{name}"),
            })
        };
        let willing = told.willing().next().map(|seat| scenario.seats[seat.index()].name.clone());
        Self {
            name: name.clone(),
            willing,
            circumstances: circumstances::of(stage, tidy, [&told, &without], moment, matches!(claim, Claim::Does(_))),
            claim,
        }
    }

    fn head(&self) -> Text {
        let name = &self.name;
        let mut deeds = match &self.claim {
            Claim::Says(head) | Claim::Rules(head, _) => return head.clone(),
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
            let deed = in_the_infinitive(&it.text().en).map(|(_, deed)| deed);
            deed.is_some_and(|deed| head.en.contains(&deed))
                || head.en.contains(&it.text().en)
                || matches!(it, Circumstance::Wearing(_, card) if head.en.contains(card))
        };
        let is_minor = |it: &Circumstance| matches!(it, Circumstance::Also(_));
        let mut facts = Vec::from_iter(description.circumstances.iter().filter(|it| !is_said(it)));
        facts.sort_by_key(|it| (is_minor(it), is_shared(it)));
        let with = |count: usize| circumstances::told(&head, &facts[..count.min(facts.len())]);
        let own = facts.iter().filter(|it| !is_shared(it) && !is_minor(it)).count();
        let wanted = match &description.claim {
            Claim::Does(_) => 0..=usize::from(head.en.chars().count() < 45 || index > 0),
            Claim::Rules(_, wanted) => wanted.clone(),
            Claim::Refrains(_) | Claim::Says(_) => USUAL_CIRCUMSTANCES,
        };
        let fewest = own.clamp(*wanted.start(), *wanted.end());
        let name = (fewest..MAX_CIRCUMSTANCES).map(with).find(|name| !names.contains(name));
        names.push(name.unwrap_or_else(|| with(MAX_CIRCUMSTANCES)));
    }
    names
}
