//! What a scenario should expect, and the scenario as source.

use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{CardPattern, Scenario, StepKind};
use sgs_runtime::scenario::{self, Remarks};
use sgs_runtime::value::{Face, UNLIMITED, Word};

use super::script::{Misfit, ends_play, forbids};
use super::stage::{Dial, Reading, Stage};
use super::tidy::Tidy;

/// Of what the subject has done, no more is expected than this, unless it takes more to tell a rival from it.
const MAX_HEADLINES: usize = 4;
const CONDITIONS_PER_LINE: usize = 4;
/// A longer list of cards is only counted, if that will do.
const MAX_LISTED: usize = 3;

/// How closely a list of cards is described.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Closeness {
    Count,
    Names,
    Faces,
}

/// The dials that are expected, by their places.
struct Expectations<'a> {
    readings: &'a [Reading],
    chosen: Vec<(usize, Closeness)>,
}

/// A scenario with all that it takes to write it, but for its name.
#[derive(Debug, Clone)]
pub struct Written {
    scenario: Scenario,
    remarks: Remarks,
}

impl Written {
    /// It expects what would be otherwise in `without`, and enough besides to tell it from each of the `rivals`.
    pub fn new(stage: &Stage, tidy: &Tidy, without: Option<&Program>, rivals: &[Vec<Reading>]) -> Option<Self> {
        let scenario = &tidy.scenario;
        let readings = stage.run(stage.program, scenario, false)?.readings;
        let dials: Vec<Dial> = stage.dials(scenario.seats.len()).collect();
        let mut expected = Expectations { readings: &readings, chosen: Vec::new() };
        expected.add_headlines(&dials, readings_in(stage, without, scenario).as_deref(), MAX_HEADLINES);
        rivals.iter().for_each(|rival| expected.tell_from(rival));
        if expected.chosen.is_empty() {
            let start = stage.run(stage.program, &Scenario { steps: Vec::new(), ..scenario.clone() }, false);
            // Hands change with every card that is used, so they say least.
            let mut start = start.map(|start| start.readings).unwrap_or_default();
            for (place, reading) in start.iter_mut().enumerate().filter(|(at, _)| dials[*at].part.code == "{a}.hand") {
                *reading = readings[place].clone();
            }
            expected.add_headlines(&dials, Some(&start), 2);
        }
        if expected.chosen.is_empty() && !forbids(scenario) {
            let owner = scenario.seats.iter().position(|seat| seat.general.is_some() || !seat.skills.is_empty());
            let is_basic = |dial: &Dial| ["{a}.hp", "{a}.hand"].contains(&dial.part.code.as_str());
            let own =
                (0..dials.len()).filter(|&at| is_basic(&dials[at]) && dials[at].seats[0].index() == owner.unwrap_or(0));
            own.for_each(|place| expected.add(place, Closeness::Count));
        }
        let mut remarks = Remarks { expected: expected.lines(stage, scenario, &dials), ..Remarks::default() };
        remarks.lines.extend(on_the_way(stage, scenario, without, &dials));
        for (index, step) in scenario.steps.iter().enumerate() {
            match step.kind {
                StepKind::Do(code) => {
                    let (aside, seats) = stage.kit.aside_of(code)?;
                    remarks.lines.push((index, format!("do {{ {} }}", aside.part.written(seats))));
                }
                StepKind::Stop => {
                    let last = remarks.expected.drain(..).map(|condition| format!("expect {condition}"));
                    remarks.lines.extend(last.chain(["stop".into()]).map(|line| (index, line)));
                }
                _ => {}
            }
        }
        let mut scenario = scenario.clone();
        for (card, _) in scenario.cards.iter_mut().zip(&tidy.is_plain).filter(|(_, is_plain)| **is_plain) {
            card.face = Face { name: card.face.name, ..Face::default() };
        }
        Some(Self { scenario, remarks })
    }

    /// With English keywords.
    pub fn source(&self, program: &Program, name: &str) -> String {
        let source = scenario::source(program, &Scenario { name: name.into(), ..self.scenario.clone() }, &self.remarks);
        let (head, body) = source.split_once('\n').unwrap_or_default();
        // An option's label needs no quotation marks, unless it could be taken for something else.
        let is_bare = |label: &str| {
            let is_taken = program.names.iter().any(|card| card.name == label) || super::story::is_a_seat(label);
            !label.is_ascii()
                && sgs_dsl::is_name(label)
                && !is_taken
                && program.menus.iter().flat_map(|it| &it.labels).any(|it| it == label)
        };
        let word = |token: sgs_dsl::Token| {
            let written = &body[token.range];
            Some(written.trim_matches('"'))
                .filter(|label| label.len() < written.len() && is_bare(label))
                .unwrap_or(written)
        };
        format!("{head}\n{}", sgs_dsl::tokens(body).map(word).collect::<String>())
    }
}

/// How the table is left if the same steps are taken in another program, as far as they can be.
pub fn readings_in(stage: &Stage, program: Option<&Program>, scenario: &Scenario) -> Option<Vec<Reading>> {
    Some(stage.run(program?, &taken_in(stage, program?, scenario)?, false)?.readings)
}

pub fn taken_in(stage: &Stage, program: &Program, scenario: &Scenario) -> Option<Scenario> {
    let mut scenario = scenario.clone();
    scenario.steps.retain(|step| !matches!(step.kind, StepKind::Cannot(_)));
    stage.retake(program, &scenario, Misfit::Dropped)
}

/// What has been done before a play phase is left, so that a test of something that ends shows that it began.
fn on_the_way(stage: &Stage, scenario: &Scenario, without: Option<&Program>, dials: &[Dial]) -> Vec<(usize, String)> {
    let before = |index: usize| {
        let prefix = Scenario { steps: scenario.steps[..index].to_vec(), ..scenario.clone() };
        let readings = stage.run(stage.program, &prefix, false)?.readings;
        let mut expected = Expectations { readings: &readings, chosen: Vec::new() };
        expected.add_headlines(dials, readings_in(stage, without, &prefix).as_deref(), MAX_HEADLINES);
        let lines = expected.lines(stage, scenario, dials).into_iter().map(|line| (index, format!("expect {line}")));
        Some(Vec::from_iter(lines)).filter(|lines| !lines.is_empty())
    };
    (0..scenario.steps.len()).filter(|&index| ends_play(&scenario.steps[index])).find_map(before).unwrap_or_default()
}

impl Closeness {
    /// A few cards are named, even where their number would do.
    pub fn at_least_for(self, reading: &Reading) -> Self {
        let is_short = |cards: &[Face]| cards.len() <= MAX_LISTED && cards.iter().all(|face| face.name != NameId(0));
        match reading {
            Reading::Cards(cards) if self == Self::Count && is_short(cards) => Self::Names,
            _ => self,
        }
    }

    /// The least that tells the two apart.
    pub fn between(ours: &Reading, theirs: &Reading) -> Option<Self> {
        match (ours, theirs) {
            (Reading::Unknown, _) => None,
            (Reading::Cards(ours), Reading::Cards(theirs)) if ours.len() == theirs.len() => {
                let mut pairs = ours.iter().zip(theirs);
                if pairs.clone().any(|(ours, theirs)| ours.name != theirs.name) {
                    Some(Self::Names)
                } else {
                    pairs.any(|(&ours, &theirs)| !CardPattern::from(ours).matches(theirs)).then_some(Self::Faces)
                }
            }
            _ => (ours != theirs).then_some(Self::Count),
        }
    }
}

impl Expectations<'_> {
    fn add(&mut self, place: usize, closeness: Closeness) {
        self.chosen.retain(|&(other, _)| other != place);
        self.chosen.push((place, closeness.at_least_for(&self.readings[place])));
    }

    fn add_headlines(&mut self, dials: &[Dial], other: Option<&[Reading]>, most: usize) {
        let is_dead = |seat: Seat| {
            let mut alive = dials.iter().zip(self.readings).filter(|(dial, _)| dial.part.code == "{a}.alive");
            alive.any(|(dial, reading)| dial.seats[0] == seat && *reading == Reading::Number(0))
        };
        // That someone is dead says it all.
        let is_told = |dial: &Dial| dial.is_headline() && !(dial.is_of_the_living() && is_dead(dial.seats[0]));
        let pairs =
            self.readings.iter().zip(other.unwrap_or_default()).enumerate().filter(|(at, _)| is_told(&dials[*at]));
        let differing = pairs.filter_map(|(place, (ours, theirs))| Some((place, Closeness::between(ours, theirs)?)));
        Vec::from_iter(differing.take(most)).into_iter().for_each(|(place, closeness)| self.add(place, closeness));
    }

    fn tell_from(&mut self, rival: &[Reading]) {
        let needed = |place: usize| Closeness::between(&self.readings[place], rival.get(place)?);
        if self.chosen.iter().all(|&(place, closeness)| needed(place).is_none_or(|needed| needed > closeness))
            && let Some((place, closeness)) = (0..self.readings.len()).find_map(|place| Some((place, needed(place)?)))
        {
            self.add(place, closeness);
        }
    }

    fn lines(&mut self, stage: &Stage, scenario: &Scenario, dials: &[Dial]) -> Vec<String> {
        self.chosen.sort_by_key(|&(place, _)| (!dials[place].is_headline(), dials[place].seats[0], place));
        let condition = |&(place, closeness): &(usize, Closeness)| {
            condition(stage.program, scenario, dials[place], &self.readings[place], closeness)
        };
        let conditions: Vec<String> = self.chosen.iter().map(condition).filter(|line| !line.is_empty()).collect();
        conditions.chunks(CONDITIONS_PER_LINE).map(|conditions| conditions.join(" and ")).collect()
    }
}

/// That the dial shows this reading. Empty if it could not be read.
pub fn condition(
    program: &Program,
    scenario: &Scenario,
    dial: Dial,
    reading: &Reading,
    closeness: Closeness,
) -> String {
    let code = dial.part.written(dial.seats);
    match reading {
        Reading::Number(0) if dial.is_a_truth() => denied(&code),
        Reading::Number(_) if dial.is_a_truth() => code,
        Reading::Number(number) if *number == Word::from(UNLIMITED) => format!("{code} == unlimited"),
        Reading::Number(number) => format!("{code} == {number}"),
        Reading::Cards(cards) if cards.is_empty() => format!("{code}.empty"),
        Reading::Cards(cards) if closeness == Closeness::Count => format!("{code}.count == {}", cards.len()),
        Reading::Cards(cards) => {
            let pattern =
                |&face: &Face| if closeness == Closeness::Faces { face.into() } else { CardPattern::named(face.name) };
            let cards = cards.iter().map(|face| scenario::card_source(program, scenario, pattern(face)));
            format!("{code} == [{}]", Vec::from_iter(cards).join(", "))
        }
        Reading::Unknown => String::new(),
    }
}

fn denied(condition: &str) -> String {
    match [(" is ", " is not "), (" in ", " not in "), (" == ", " != ")].into_iter().find(|it| condition.contains(it.0))
    {
        Some((word, opposite)) => condition.replacen(word, opposite, 1),
        None => format!("not {condition}"),
    }
}
