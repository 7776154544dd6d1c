//! What the guided search knows, for an author who sets a table and plays it by hand: what a skill needs on the table,
//! what can be set off there, and what could be expected of it afterwards.

use sgs_diagnostic::Lang;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Scenario, Start};
use sgs_runtime::scenario::Recorder;
use sgs_runtime::value::{Face, UNLIMITED, Word};
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Game, Program};

use crate::guided::expecting::{Closeness, condition};
use crate::guided::kit::{Kit, with_seats};
use crate::guided::laying::starts;
use crate::guided::stage::{Dial, Reading};
use crate::guided::subject::Subject;

/// What a subject's code mentions.
pub struct Needs {
    pub cards: Vec<NameId>,
    pub marks: Vec<VariableId>,
    pub piles: Vec<SymbolId>,
    /// Where its timings come soonest.
    pub starts: Vec<Start>,
}

impl Needs {
    pub fn of(program: &Program, subject: &Subject) -> Self {
        let (mentions, mut starts) = (&subject.mentions, starts(program, subject));
        // Every subject has the last.
        starts.pop();
        Self {
            cards: mentions.cards.iter().copied().collect(),
            marks: mentions.marks(program).collect(),
            piles: mentions.symbols_of(program, Base::Pile).collect(),
            starts,
        }
    }
}

/// Something that a `do` can set off. Its code and its words have `{a}` and `{b}` for seats.
pub struct Happening<'k> {
    pub code: &'k str,
    pub words: &'k str,
    /// How many seats it can name, from the first.
    pub seats: usize,
}

/// One thing that holds at the end of a scenario.
pub struct Observation {
    /// For an `expect`.
    pub condition: String,
    /// What it is about, in a player's words.
    pub about: String,
    pub value: String,
    /// At the table as it was set, if that differs.
    pub before: Option<String>,
    /// At that table if one of the subjects did nothing, if that differs.
    pub without: Option<String>,
    /// Whether a player would remark on it.
    pub is_headline: bool,
}

impl Kit {
    pub fn happenings(&self, lang: Lang) -> Vec<Happening<'_>> {
        let happenings = self.asides.iter().map(|aside| Happening {
            code: &aside.part.code,
            words: aside.part.said(lang),
            seats: aside.functions.last().map_or(0, |(seats, _)| seats[0].index() + 1),
        });
        happenings.collect()
    }

    /// The function of a [`Happening`] at these seats, and its code.
    pub fn set_off(&self, code: &str, seats: [Seat; 2]) -> Option<(FunctionId, String)> {
        let aside = self.asides.iter().find(|aside| aside.part.code == code)?;
        Some((aside.at(seats)?, aside.part.written(seats)))
    }

    /// `end` is the game as the scenario leaves it.
    pub fn observe(&self, scenario: &Scenario, end: &mut Game, subjects: &[&Subject], lang: Lang) -> Vec<Observation> {
        let (program, table) = (end.program(), Scenario { start: Start::default(), ..scenario.clone() });
        let muted = Vec::from_iter(subjects.iter().filter_map(|subject| subject.muted(program)));
        let mut as_set = Recorder::new(program, &table, false).into_game();
        let mut others = Vec::from_iter(muted.iter().map(|muted| Recorder::new(muted, &table, false).into_game()));
        let (players, mut observations) = (end.view(Seat(0)).players, Vec::new());
        for (part, gauge) in &self.gauges {
            for dial in part.seatings(players.len()).map(|seats| Dial { part, seats }) {
                let (now, before) = (dial.read(*gauge, end), dial.read(*gauge, &mut as_set));
                if now == Reading::Unknown || dial.is_of_the_living() && !players[dial.seats[0].index()].alive {
                    continue;
                }
                let without = others.iter_mut().map(|game| dial.read(*gauge, game)).find(|other| *other != before);
                let needed = Closeness::between(&now, &before);
                let closeness = needed.unwrap_or(Closeness::Count).at_least_for(&now);
                let said = |reading: &Reading| worded(program, dial, reading, closeness, lang);
                observations.push(Observation {
                    condition: condition(program, scenario, dial, &now, closeness),
                    about: with_seats(part.said(lang), dial.seats),
                    value: said(&now),
                    before: needed.map(|_| said(&before)),
                    without: without.filter(|other| *other != now).map(|other| said(&other)),
                    is_headline: dial.is_headline(),
                });
            }
        }
        observations
    }
}

fn worded(program: &Program, dial: Dial, reading: &Reading, closeness: Closeness, lang: Lang) -> String {
    let card = |face: &Face| {
        let name = if face.name == NameId(0) { lang.pick("blank", "白板") } else { &*program.names[face.name].name };
        let rank = sgs_runtime::value::RANKS.get(usize::from(face.rank)).unwrap_or(&"");
        match face.suit.filter(|_| closeness == Closeness::Faces) {
            Some(suit) => format!("{name}[{}{rank}]", suit.spelling()),
            None => name.to_string(),
        }
    };
    match reading {
        Reading::Number(0) if dial.is_a_truth() => lang.pick("no", "否").into(),
        Reading::Number(_) if dial.is_a_truth() => lang.pick("yes", "是").into(),
        Reading::Number(number) if *number == Word::from(UNLIMITED) => lang.pick("unlimited", "无限").into(),
        Reading::Number(number) => number.to_string(),
        Reading::Cards(cards) if cards.is_empty() => lang.pick("none", "没有牌").into(),
        Reading::Cards(cards) if closeness == Closeness::Count => {
            sgs_diagnostic::counted((cards.len(), "card", "张")).get(lang).into()
        }
        Reading::Cards(cards) => lang.join(cards.iter().map(card)),
        Reading::Unknown => "?".into(),
    }
}
