//! The code that a scenario may be written with: *asides* for `do`, and *gauges* for `expect`.
//!
//! They are compiled along with the pack, so a search does and sees exactly what the written test will.

use std::collections::BTreeSet;

use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{SeatSetup, StepKind};
use sgs_runtime::vocabulary::Base;

use super::subject::Subject;
use Form::{Cards, Number, Truth};

/// Asides name only the first few seats, or a few more in a pack that has a mode.
const SEATS: usize = 4;
const SEATS_OF_A_MODE: usize = 6;

/// Each is tried on any subject, and more often on one that mentions a word beside it.
const COMMON_ASIDES: &[(&str, &str)] = &[
    ("damage({a}, {b}, 1)", "damage hp_change near_death count_change"),
    ("damage({a}, {b}, 2)", "damage hp_change"),
    ("damage({a}, {b}, {b}.hp)", "death near_death"),
    ("lose_hp({a}, 1)", "hp_loss hp_change near_death"),
    ("recover({a}, 1)", "recovery hp_change"),
    ("draw({a}, 1)", "move count_change"),
    ("discard({a}, {a}.hand)", "move count_change"),
    ("die({a})", "death alive"),
];

/// These only on such a subject.
const RARE_ASIDES: &[(&str, &str)] = &[
    ("damage({a}, {b}, 3)", "damage"),
    ("damage({a}, {b}, 1, 火焰)", "damage nature"),
    ("damage({a}, {b}, 1, 雷电)", "damage nature"),
    ("damage(none, {a}, 1)", "damage death"),
    ("lose_hp({a}, 2)", "hp_loss hp_change"),
    ("recover({a}, 2)", "recovery"),
    ("draw({a}, 2)", "move count_change"),
    ("discard({a}, {b}.cards)", "move"),
    ("gain({a}, {b}.hand)", "move"),
    ("judge({a})", "judgement"),
    ("contest({a}, {b})", "contest contest_card"),
    ("debate({a}, players)", "debate voicing"),
    ("show({a}.hand)", "showing"),
    ("turn_over({a})", "turning_over"),
    ("set_chained({a}, not {a}.chained)", "chaining"),
    ("lose_max_hp({a}, 1)", "max_hp_change"),
    ("gain_max_hp({a}, 1)", "max_hp_change"),
    ("gain_armour({a}, 1)", "armour_change"),
    ("abolish_slot({a}, 武器)", "slot_change has_slot"),
    ("restore_slot({a}, 武器)", "slot_change"),
    ("set_kingdom({a}, 魏)", "kingdom_change"),
    ("gain_skill({a}, 马术)", "skill_change holding_change"),
    ("lose_skill({a}, 马术)", "skill_change holding_change"),
    ("extra_turn({a})", "turn"),
    ("put_away(draw_pile); draw({a}, 1)", "reshuffle reshuffles"),
];

/// What a player at the table would remark on, in the order in which it is told, each with the words that call for it.
const HEADLINES: &[(&str, Form, &str)] = &[
    ("game_over", Truth, "win end_in_draw"),
    ("{a} in winners", Truth, "win"),
    ("{a}.alive", Truth, ""),
    ("{a}.hp", Number, ""),
    ("{a}.max_hp", Number, ""),
    ("{a}.hand", Cards, ""),
    ("{a}.equipped", Cards, ""),
    ("{a}.delayed_tricks", Cards, ""),
    ("{a}.armour", Number, "gain_armour lose_armour armour"),
    ("{a}.face_down", Truth, "turn_over turning_over"),
    ("{a}.chained", Truth, "set_chained chaining"),
    ("{a}.hand_limit", Number, "hand_limit"),
    ("{a}.attack_range", Number, "attack_range"),
    ("distance({a}, {b})", Number, "distance"),
    ("{a}.reaches({b})", Truth, "in_range"),
    ("{a}.counted_hand", Cards, "counting"),
    ("{a}.has_judgement_zone", Truth, "abolish_judgement_zone restore_judgement_zone"),
    ("{a} is female", Truth, "set_gender"),
    ("{a}.seat", Number, "swap_seats"),
    ("{a}.in_turn", Truth, "extra_turn take_turn skip_next_turn"),
];

/// What is expected only where nothing else tells two outcomes apart.
const DETAILS: &[(&str, Form, &str)] = &[
    ("{a}.skills.count", Number, "gain_skill lose_skill has change_general"),
    ("{a}.general exists", Truth, "set_general"),
    ("{a}.draw_count", Number, "draw_count"),
    ("{a}.use_limit(杀)", Number, "use_limit"),
    ("damage_taken({a}, this game)", Number, "damage lose_hp transfer"),
    ("damage_dealt({a}, this game)", Number, "damage lose_hp transfer"),
    ("damages(this game).count(火焰)", Number, "damage"),
    ("damages(this game).count(雷电)", Number, "damage"),
    ("cards_shown({a}, this game)", Cards, "show"),
    ("{b}.hand.count(held => {a}.sees(held))", Number, "look visible_cards"),
    ("draw_pile.take(3)", Cards, "put_top put_bottom arrange_top shuffle_in"),
    ("discard_pile", Cards, ""),
];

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
    /// All that any of these subjects calls for.
    pub fn all(program: &Program, subjects: &[&Subject]) -> Vec<Self> {
        let asides = |list: &'static [(&str, &str)], is_common| {
            list.iter().map(move |(code, about)| Self::new(code, Role::Aside { is_common }, &[about]))
        };
        let gauges = |list: &'static [(&str, Form, &str)], role: fn(Form) -> Role| {
            list.iter().map(move |&(code, form, about)| Self::new(code, role(form), &[about]))
        };
        let own = BTreeSet::from_iter(subjects.iter().flat_map(|subject| Self::for_mentions(program, subject)));
        let all = asides(COMMON_ASIDES, true).chain(asides(RARE_ASIDES, false));
        let all = all.chain(gauges(HEADLINES, Role::Headline)).chain(own).chain(gauges(DETAILS, Role::Detail));
        all.filter(|part| part.is_common() || subjects.iter().any(|subject| part.concerns(subject))).collect()
    }

    fn for_mentions(program: &Program, subject: &Subject) -> Vec<Self> {
        let (mentions, own, rare) = (&subject.mentions, subject.name.as_str(), Role::Aside { is_common: false });
        let mut parts = Vec::new();
        let mut add = |code: &str, name: &str, role, about: &[&str]| {
            parts.push(Self::new(&code.replace("{x}", name), role, about));
        };
        for mark in mentions.marks(program).map(|mark| program.variables[mark].name.as_str()) {
            add("{a}.{x}", mark, Role::Headline(Number), &[mark]);
            add("{a}.{x} += 1", mark, rare, &[mark, "mark_change any_change"]);
            add("{a}.{x} -= 1", mark, rare, &[mark, "mark_change any_change"]);
        }
        let seen = program.with_dependencies(&[subject.pack]);
        for (id, symbol) in program.symbols.entries().skip(1).filter(|(_, symbol)| seen.contains(&symbol.pack)) {
            let (name, is_mentioned) = (symbol.name.as_str(), mentions.symbols.contains(&id));
            match symbol.kind {
                Base::Pile if is_mentioned => {
                    add("{a}.{x}", name, Role::Headline(Cards), &[name]);
                    add("put_pile({a}, {a}.hand, {x})", name, rare, &[name, "pile_change"]);
                    add("put_away({a}.{x})", name, rare, &[name, "pile_change move"]);
                }
                Base::Tag if is_mentioned => add("{a}.hand.count({x})", name, Role::Detail(Number), &[name, "tag"]),
                Base::Role if is_mentioned => add("{a} is {x}", name, Role::Detail(Truth), &[name, "set_role"]),
                Base::Kingdom => add("{a} is {x}", name, Role::Headline(Truth), &["set_kingdom"]),
                Base::Slot => add("{a}.has_slot({x})", name, Role::Headline(Truth), &["abolish_slot restore_slot"]),
                _ => {}
            }
        }
        for general in mentions.generals.iter().map(|&general| program.generals[general].key.as_str()) {
            add("{a} is {x}", general, Role::Headline(Truth), &[general, "set_general change_general"]);
        }
        let skills = mentions.skills.iter().filter(|&&skill| skill != subject.held);
        for skill in skills.map(|&skill| program.skills[skill].name.as_str()) {
            add("{a}.has_skill({x})", skill, Role::Headline(Truth), &[skill, "gain_skill lose_skill has"]);
        }
        if subject.is_a_skill() {
            add("{a}.has_skill({x})", own, Role::Headline(Truth), &[own, "lose_skill"]);
            add("{a}.yin({x})", own, Role::Headline(Truth), &[own, "switch"]);
            add("{a}.mission({x}) == true", own, Role::Headline(Truth), &[own, "end_mission"]);
            add("{a}.mission({x}) == false", own, Role::Headline(Truth), &[own, "end_mission"]);
            add("times_invoked(this game, {a}, {x})", own, Role::Detail(Number), &[own]);
            add("lose_skill({a}, {x})", own, rare, &[own, "skill_change holding_change"]);
            add("gain_skill({a}, {x})", own, rare, &[own, "skill_change holding_change"]);
        }
        parts
    }

    fn new(code: &str, role: Role, about: &[&str]) -> Self {
        let words = |words: &&str| words.split_whitespace().map(String::from).collect::<Vec<_>>();
        Self { code: code.into(), role, about: about.iter().map(words).filter(|words| !words.is_empty()).collect() }
    }

    pub(crate) fn concerns(&self, subject: &Subject) -> bool {
        self.about.iter().all(|words| subject.mentions_any(words))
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
        let [first, second] = seats.map(|seat| SeatSetup::plain(seat).name);
        self.code.replace("{a}", &first).replace("{b}", &second)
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
        format!("fn {}({}) = {}\n", name_of(number), parameters.join(", "), self.written([Seat(0), Seat(1)]))
    }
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
