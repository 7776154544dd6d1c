//! The code that a scenario may be written with: *asides* for `do`, and *gauges* for `expect`.
//!
//! They are compiled along with the pack, so a search does and sees exactly what the written test will.

use sgs_diagnostic::Lang;
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{SeatSetup, StepKind};

use super::repertoire::Phrase;
use super::subject::Subject;

/// Asides name only the first few seats, or a few more in a pack that has a mode.
const SEATS: usize = 4;
const SEATS_OF_A_MODE: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Truth,
    Number,
    Cards,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Headline(Form),
    Detail(Form),
    Aside { is_common: bool },
}

/// An aside or a gauge, before it is compiled.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// With `{a}` and `{b}` for seats.
    pub(crate) code: String,
    pub(crate) role: Role,
    /// A subject has to mention one word of each list.
    about: Vec<Vec<String>>,
    /// In English and in Chinese.
    said: [String; 2],
}

/// The parts that compiled in one pack.
#[derive(Debug, Default)]
pub struct Kit {
    pub(crate) gauges: Vec<(Part, FunctionId)>,
    pub(crate) asides: Vec<Aside>,
}

#[derive(Debug)]
pub(crate) struct Aside {
    pub part: Part,
    /// One for each choice of seats.
    pub functions: Vec<([Seat; 2], FunctionId)>,
}

impl Part {
    pub(super) fn new([code, en, zh]: Phrase, role: Role, about: &[&str]) -> Self {
        let words = |words: &&str| words.split_whitespace().map(String::from).collect::<Vec<_>>();
        let about = about.iter().map(words).filter(|words| !words.is_empty()).collect();
        Self { code: code.into(), role, about, said: [en.into(), zh.into()] }
    }

    pub(crate) fn concerns(&self, subject: &Subject) -> bool {
        self.about.iter().all(|words| subject.mentions_any(words))
    }

    pub(crate) fn is_of_cards(&self) -> bool {
        matches!(self.role, Role::Headline(Form::Cards) | Role::Detail(Form::Cards))
    }

    pub(crate) fn is_common(&self) -> bool {
        self.role == Role::Aside { is_common: true }
    }

    /// Each way to fill in its seats. A gauge of two is not about one seat twice.
    pub(crate) fn seatings(&self, seats: usize) -> impl Iterator<Item = [Seat; 2]> + use<> {
        let [firsts, seconds] = ["{a}", "{b}"].map(|slot| if self.code.contains(slot) { seats } else { 1 });
        let may_be_one = seconds == 1 || matches!(self.role, Role::Aside { .. });
        let pairs = (0..firsts).flat_map(move |first| (0..seconds).map(move |second| [first, second]));
        pairs.filter(move |[first, second]| may_be_one || first != second).map(|pair| pair.map(Seat::from_index))
    }

    pub(crate) fn written(&self, seats: [Seat; 2]) -> String {
        with_seats(&self.code, seats)
    }

    /// With `{a}` and `{b}` for seats.
    pub(crate) fn said(&self, lang: Lang) -> &str {
        lang.pick(&self.said[0], &self.said[1]).as_str()
    }

    /// A definition of its own, so that one that does not compile in some pack can be left out.
    pub fn source(&self, number: usize, has_modes: bool) -> String {
        if let Role::Aside { .. } = self.role {
            let count = if has_modes { SEATS_OF_A_MODE } else { SEATS };
            let seats = (0..count).map(|seat| format!("seat {}\n", SeatSetup::plain(Seat::from_index(seat)).name));
            let steps = self.seatings(count).map(|seats| format!("do {{ {} }}\n", self.written(seats)));
            return format!("test \"{}\" {{\n{}}}\n", name_of(number), seats.chain(steps).collect::<String>());
        }
        let slots = [("{a}", "甲: player"), ("{b}", "乙: player")];
        let parameters: Vec<&str> = slots.iter().filter(|(slot, _)| self.code.contains(slot)).map(|it| it.1).collect();
        // A zone such as `discard_pile` stands for its cards only where cards are wanted.
        let result = if self.is_of_cards() { " -> [card]" } else { "" };
        format!("fn {}({}){result} = {}\n", name_of(number), parameters.join(", "), self.written([Seat(0), Seat(1)]))
    }
}

pub(crate) fn with_seats(form: &str, seats: [Seat; 2]) -> String {
    let [first, second] = seats.map(|seat| SeatSetup::plain(seat).name);
    form.replace("{a}", &first).replace("{b}", &second)
}

const PREFIX: &str = "sgs_kit_part_";

fn name_of(number: usize) -> String {
    format!("{PREFIX}{number}")
}

impl Kit {
    /// Finds each part by the number that its source was given.
    pub fn bind(program: &Program, pack: PackId, parts: &[(usize, Part)]) -> Self {
        let mut kit = Self::default();
        for (name, part) in parts.iter().map(|(number, part)| (name_of(*number), part.clone())) {
            if let Some(test) = program.scenarios.iter().find(|test| test.pack == pack && test.name == name) {
                let code = |kind: &StepKind| if let StepKind::Do(function) = kind { Some(*function) } else { None };
                let functions = test.steps.iter().filter_map(|step| code(&step.kind));
                kit.asides.push(Aside { functions: part.seatings(test.seats.len()).zip(functions).collect(), part });
            } else if let Some((id, _)) = program.functions.entries().find(|(_, it)| it.pack == pack && it.name == name)
            {
                kit.gauges.push((part, id));
            }
        }
        kit
    }

    /// Whether a test is only there to hold asides.
    pub fn owns(test_name: &str) -> bool {
        test_name.starts_with(PREFIX)
    }

    pub(crate) fn aside_of(&self, function: FunctionId) -> Option<(&Aside, [Seat; 2])> {
        self.asides.iter().find_map(|aside| Some((aside, aside.functions.iter().find(|it| it.1 == function)?.0)))
    }
}

impl Aside {
    /// A seat that it has no place for is ignored.
    pub fn at(&self, [first, second]: [Seat; 2]) -> Option<FunctionId> {
        let seats = [first, if self.part.code.contains("{b}") { second } else { Seat(0) }];
        self.functions.iter().find(|(others, _)| *others == seats).map(|&(_, function)| function)
    }
}
