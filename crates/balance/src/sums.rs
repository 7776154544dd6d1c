//! What is kept of the games: whole numbers, which add up the same in any order, under names, which outlast a program.
//!
//! Shards store these types. Their size is bounded by the roster, and not by the number of games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Diagnostic, FileId, SourceFile, Span, Text};

pub(crate) type ByName<T> = BTreeMap<String, T>;

pub(crate) trait Sum {
    fn add(&mut self, other: &Self);
}

macro_rules! sums {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        $visibility struct $name {
            $($(#[$field_doc])* #[serde(skip_serializing_if = "is_default")] pub(crate) $field: $type,)*
        }

        impl Sum for $name {
            fn add(&mut self, other: &Self) {
                $(self.$field.add(&other.$field);)*
            }
        }
    )*};
}

sums! {
    pub struct Sums {
        games: u64,
        errors: u64,
        draws: u64,
        turns: u64,
        decisions: u64,
        digest: Digest,
        wins: ByName<u64>,
        /// By general and then by role. With a chosen general, these are from the games of its stand-ins.
        roster: ByName<ByName<Score>>,
        /// The games in which each of the plan's watched skills fired, by its position.
        fired: BTreeMap<usize, u64>,
        first_error: Option<FirstError>,
        general: GeneralSums,
        against: AgainstSums,
    }

    pub(crate) struct GeneralSums {
        stand_in_errors: u64,
        /// Itself first and its stand-in second.
        roles: ByName<Pairs>,
        own: Activity,
        stand_in: Activity,
        skills: ByName<SkillSums>,
        /// By the opponent and then by its own role.
        opponents: ByName<ByName<Score>>,
        /// The same by its other general, where a seat has two.
        partners: ByName<ByName<Score>>,
    }

    /// In each pair this version is first, and the one compared against is second.
    pub(crate) struct AgainstSums {
        errors: u64,
        pairs: u64,
        identical: u64,
        sides: ByName<Pairs>,
        generals: ByName<Pairs>,
        /// Those of the chosen general.
        roles: ByName<Pairs>,
    }

    pub(crate) struct Score {
        games: u64,
        wins: u64,
    }

    /// Which of two games from one seed were won.
    pub(crate) struct Pairs {
        both: u64,
        first_only: u64,
        second_only: u64,
        neither: u64,
    }

    pub(crate) struct Activity {
        turns: Moments,
        cards_gained: Moments,
        damage_dealt: Moments,
        damage_taken: Moments,
    }

    pub(crate) struct Moments {
        sum: u64,
        squares: u64,
    }

    pub(crate) struct SkillSums {
        /// At will.
        offered: u64,
        taken: u64,
        compulsory: u64,
        /// The games in which it was invoked or applied.
        games: u64,
        /// As `offered`, but a whole turn's play is one chance. And how many of them were taken.
        chances: u64,
        chances_taken: u64,
        /// By their place in the source, as `file:offset`.
        choices: ByName<ChoiceSums>,
    }

    pub(crate) struct ChoiceSums {
        label: Label,
        offered: u64,
        taken: u64,
    }
}

/// What a choice is. It is the same in every game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// From 1. Absent for a 可以.
    pub option: Option<u32>,
    pub wording: String,
}

impl Sum for Label {
    fn add(&mut self, other: &Self) {
        if *self == Self::default() {
            self.clone_from(other);
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Sums {
    pub fn include(&mut self, other: &Sums) {
        self.add(other);
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// That of the earliest game that had one.
    pub fn first_error(&self) -> Option<&FirstError> {
        self.first_error.as_ref()
    }
}

impl Score {
    pub fn count(&mut self, won: bool) {
        self.games += 1;
        self.wins += u64::from(won);
    }
}

impl Pairs {
    pub fn count(&mut self, first: bool, second: bool) {
        *match (first, second) {
            (true, true) => &mut self.both,
            (true, false) => &mut self.first_only,
            (false, true) => &mut self.second_only,
            (false, false) => &mut self.neither,
        } += 1;
    }

    pub fn differing(&self) -> u64 {
        self.first_only.saturating_add(self.second_only)
    }

    pub fn first(&self) -> Score {
        Score { games: total(&[self.both, self.differing(), self.neither]), wins: total(&[self.both, self.first_only]) }
    }

    pub fn second(&self) -> Score {
        Score { wins: total(&[self.both, self.second_only]), ..self.first() }
    }
}

impl Moments {
    pub fn count(&mut self, value: u64) {
        self.add(&Moments { sum: value, squares: value.saturating_mul(value) });
    }
}

pub(crate) fn total<'a, T: Sum + Default + 'a>(items: impl IntoIterator<Item = &'a T>) -> T {
    let mut sum = T::default();
    items.into_iter().for_each(|item| sum.add(item));
    sum
}

/// Allocates only the first time that it sees a name.
pub(crate) fn entry<'a, T: Default>(map: &'a mut ByName<T>, name: &str) -> &'a mut T {
    if !map.contains_key(name) {
        map.insert(name.into(), T::default());
    }
    map.get_mut(name).expect("it is there by now")
}

impl Sum for u64 {
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

impl<K: Ord + Clone, T: Sum + Default> Sum for BTreeMap<K, T> {
    fn add(&mut self, other: &Self) {
        other.iter().for_each(|(key, value)| self.entry(key.clone()).or_default().add(value));
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Digest(pub u64);

impl Sum for Digest {
    fn add(&mut self, other: &Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

/// Which of the games that are played from one seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Main,
    /// With another of the roster in the chosen general's seat.
    StandIn,
    /// With the version that is compared against.
    Against,
}

/// A diagnostic together with the file that it points into, so that it can be shown without the packs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FirstError {
    pub game: u64,
    pub arm: Arm,
    code: String,
    message: [String; 2],
    help: [String; 2],
    place: Option<(SourceFile, u32, u32)>,
}

impl FirstError {
    pub(crate) fn new(game: u64, arm: Arm, error: &Diagnostic, files: &[SourceFile]) -> Self {
        let [message, help] = [&error.message, &error.help].map(|text| [text.en.clone(), text.zh.clone()]);
        let place = error.span.and_then(|span| Some((files.get(span.file.0 as usize)?.clone(), span.start, span.end)));
        Self { game, arm, code: error.code.into(), message, help, place }
    }

    /// With the files that its span counts among.
    pub fn diagnostic(&self) -> (Diagnostic, Vec<SourceFile>) {
        let [message, help] = [self.message.clone(), self.help.clone()].map(|[en, zh]| Text { en, zh });
        let place =
            self.place.as_ref().filter(|(file, start, end)| file.text.get(*start as usize..*end as usize).is_some());
        let span = place.map(|&(_, start, end)| Span { file: FileId(0), start, end });
        // A diagnostic's code is static, and a process shows this one once or twice.
        let diagnostic = Diagnostic::error(self.code.clone().leak(), span, message, help);
        (diagnostic, place.map(|(file, ..)| file.clone()).into_iter().collect())
    }
}

impl Sum for Option<FirstError> {
    fn add(&mut self, other: &Self) {
        *self = self.iter().chain(other).min_by_key(|error| (error.game, error.arm)).cloned();
    }
}
