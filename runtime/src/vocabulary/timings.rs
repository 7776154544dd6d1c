//! The moments at which a trigger can act.

use serde::{Deserialize, Serialize};
use sgs_prelude::{ENTRIES, Entry};

use super::Record;

#[derive(Debug, Clone, Copy)]
pub struct TimingInfo {
    /// The two words that name it, such as `after` and `damaged`.
    pub preposition: &'static str,
    pub word: &'static str,
    pub record: Record,
    /// The field that a trigger's first pattern is about.
    pub subject: Option<u16>,
    /// The fields that a trigger may still change.
    pub writable: &'static [&'static str],
    pub preventable: bool,
    pub entry: &'static Entry,
}

impl TimingInfo {
    /// Of an event that a pack declares, whose name is the timing's second word.
    const fn custom(preposition: &'static str, preventable: bool) -> Self {
        let entry = &ENTRIES[ENTRIES.len() - 1];
        Self { preposition, word: "", record: Record::Custom, subject: None, writable: &[], preventable, entry }
    }
}

macro_rules! timings {
    ($($variant:ident $preposition:literal $word:literal $record:ident ($subject:expr) $writable:tt
        $preventable:literal $entry:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Timing {
            $($variant,)*
            BeforeCustom,
            WhenCustom,
            AfterCustom,
        }

        impl Timing {
            pub const ALL: &[Timing] =
                &[$(Timing::$variant,)* Timing::BeforeCustom, Timing::WhenCustom, Timing::AfterCustom];

            #[inline]
            pub fn info(self) -> &'static TimingInfo {
                const INFO: &[TimingInfo] = &[
                    $(TimingInfo {
                        preposition: $preposition,
                        word: $word,
                        record: Record::$record,
                        subject: $subject,
                        writable: &$writable,
                        preventable: $preventable,
                        entry: &ENTRIES[$entry],
                    },)*
                    TimingInfo::custom("before", true),
                    TimingInfo::custom("when", true),
                    TimingInfo::custom("after", false),
                ];
                &INFO[self as usize]
            }
        }
    };
}

sgs_prelude::with_timings!(timings);

impl Timing {
    pub(crate) const OF_PHASES: [Timing; 5] =
        [Timing::BeforePhase, Timing::PhaseStart, Timing::PhaseEnd, Timing::PhaseOver, Timing::Skipped];

    #[inline(always)]
    pub(crate) fn is_of_a_phase(self) -> bool {
        use Timing::*;
        matches!(self, BeforePhase | PhaseStart | PhaseEnd | PhaseOver | Skipped)
    }
}
