//! The kinds of event, and the fields that each one's record holds.
//!
//! The prelude declares the fields that the language sees, which come first. Those listed here are the event's own
//! progress.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use sgs_prelude::{ENTRIES, Entry};

use super::Type;
use crate::ids::{ClauseId, NameId, Seat, Seats, SkillId, SymbolId};
use crate::value::{Card, Event, List, Value, Word};

/// The position of a field in a record, typed for Rust.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Field<T>(pub u16, PhantomData<T>);

#[derive(Debug, Clone, Copy)]
pub struct FieldInfo {
    pub name: &'static str,
    pub index: u16,
    pub entry: &'static Entry,
    spelling: &'static str,
}

impl FieldInfo {
    pub fn ty(&self) -> Type {
        Type::spelled(self.spelling)
    }
}

/// How Rust holds each type that a field of the prelude's has.
mod types {
    pub(crate) use crate::ids::GeneralId as General;
    pub(crate) use crate::ids::{NameId as Name, Seat as Player, SkillId as Skill, SymbolId as Nature};
    pub(crate) use crate::ids::{SymbolId as Kingdom, SymbolId as Pile, SymbolId as Slot, VariableId as Mark};
    pub(crate) use crate::value::{Card, Event};
    pub(crate) use crate::vocabulary::{Phase, Reason, Zone};

    pub(crate) type Int = i32;
    pub(crate) type Bool = bool;
}

macro_rules! fields {
    ($word:literal $zh:literal $($field:ident: $rust:ty $(= $name:literal $spelling:literal $entry:literal)?,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($field),* }

        $(pub(crate) const $field: Field<$rust> = Field(Position::$field as u16, PhantomData);)*

        pub(super) const NAMES: (&str, &str) = ($word, $zh);
        pub(super) const INITIAL: &[Word] = &[$(<$rust as Value>::INITIAL),*];
        pub(super) const VISIBLE: &[FieldInfo] =
            &[$($(FieldInfo { name: $name, index: $field.0, spelling: $spelling, entry: &ENTRIES[$entry] },)?)*];
    };
}

macro_rules! records {
    ($($variant:ident $module:ident { $($progress:tt)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Record {
            $($variant),*
        }

        impl Record {
            pub(crate) const ALL: &[Record] = &[$(Record::$variant),*];

            pub fn name(self) -> &'static str {
                [$($module::NAMES.0),*][self as usize]
            }

            pub(super) fn chinese(self) -> &'static str {
                [$($module::NAMES.1),*][self as usize]
            }

            pub fn fields(self) -> &'static [FieldInfo] {
                [$($module::VISIBLE),*][self as usize]
            }

            #[inline(always)]
            pub(crate) fn initial(self) -> &'static [Word] {
                match self {
                    $(Record::$variant => $module::INITIAL),*
                }
            }
        }

        $(pub(crate) mod $module {
            use super::*;

            sgs_prelude::with_fields!($variant, fields, $($progress)*);
        })*
    };
}

macro_rules! public {
    ($($variant:ident)*) => {
        /// The kinds that the language can name.
        pub fn public() -> impl Iterator<Item = Record> {
            [$(Record::$variant),*].into_iter()
        }
    };
}

impl Record {
    sgs_prelude::with_records!(public);

    /// Whether events of this kind are entered in the history.
    pub fn is_remembered(self) -> bool {
        use Record::*;
        let is_change =
            matches!(self, CountChange | MarkChange | PileChange | KingdomChange | SlotChange | HoldingChange);
        !is_change && !matches!(self, Round | Drawing | Request | Status | SkillChange | Batch)
    }

    pub fn field(self, name: &str) -> Option<&'static FieldInfo> {
        self.fields().iter().find(|field| field.name == name)
    }
}

records! {
    Round round {}
    Turn turn {
        SKIPPED: i32,
        NEXT_PHASE: i32,
        // Empty for the usual order.
        ORDER: List<types::Phase>,
        GRANTED_BY: Option<SkillId>,
        START: Option<Event>,
        END: Option<Event>,
    }
    Phase phase {
        OUTER: Option<Event>,
        START: Option<Event>,
        ENDED: bool,
        GRANTED_BY: Option<SkillId>,
        JUDGED: List<Card>,
    }
    Drawing drawing {}
    Request request {
        COUNTED: bool,
        FORCED: bool,
        AMONG: Seats,
        ANY_DISTANCE: bool,
        HOLDER: Option<Event>,
        WINDOW: Option<Event>,
        WINDOW_TIMING: i32,
        CARD: Option<Card>,
        TARGETS: List<Seat>,
        SKILL: Option<SkillId>,
        RECAST: bool,
        CONVERSION: Option<ClauseId>,
        SPENT_CARDS: bool,
        RIDER: Option<Event>,
        ASKER: Option<SkillId>,
        BARRED: List<ClauseId>,
        RESULT: Option<Event>,
    }
    Use using {
        AIMS: List<Event>,
        CURSOR: i32,
        REPLY: Option<ClauseId>,
        WINDOW: Option<Event>,
        UNTARGETED: bool,
        FROM_JUDGEMENT: bool,
        ASKER: Option<SkillId>,
    }
    Targeting aim {
        GREETED: bool,
    }
    Play play {
        ASKER: Option<SkillId>,
        HOLDER: Option<Event>,
    }
    Damage damage {
        AIM: Option<Event>,
        TRANSFERRED: bool,
        CHAIN: Seats,
        BEGAN_CHAIN: bool,
    }
    HpLoss hp_loss {}
    Recovery recovery {}
    HpChange hp_change {}
    Dying dying {}
    Death death {}
    Judgement judgement {
        TOLD: Card,
        HOLDER: Option<Event>,
    }
    Contest contest {
        MIRROR: Option<Event>,
    }
    Move moving {
        PILE: SymbolId,
        HOLDER: Option<Event>,
        AS_NAME: Option<NameId>,
        FACE_DOWN: bool,
        BOTTOM: bool,
        ORDER: List<Card>,
        PLACES: List<Word>,
        CAUSE: Event,
        DESTROYED: bool,
        FROM_JUDGEMENT: List<Card>,
        REPLACED: bool,
    }
    Batch batch {
        PARTS: List<Event>,
        CLEARED: List<Card>,
        CURSOR: i32,
    }
    Status status {
        WILL_CHAIN: bool,
        WILL_UNCHAIN: bool,
        WILL_TURN: bool,
    }
    CountChange count_change {}
    MarkChange mark_change {}
    PileChange pile_change {}
    KingdomChange kingdom_change {}
    SlotChange slot_change {}
    HoldingChange holding_change {}
    Occurrence occurrence {
        FILE: i32,
        START: i32,
        OWNER: Option<Seat>,
        EVENT: Event,
        SUBJECT: Option<Seat>,
    }
    Upcoming upcoming {
        PLAYER: Seat,
        PHASE: Option<types::Phase>,
        FROM_NOW: bool,
    }
    Rider rider {
        BONUS: i32,
        ANSWERABLE: bool,
        CANCELLABLE: bool,
        // The skill that is meeting the request, and what to go back to if it fails.
        SKILL: Option<SkillId>,
        EARLIER: Option<Event>,
        WAS_ANY_DISTANCE: bool,
        WAS_COUNTED: bool,
    }
    Showing showing {
        SKILL: Option<SkillId>,
    }
    Revealing revealing {}
    SkillChange skill_change {}
    Invocation invocation {
        CLAUSE: ClauseId,
        ENV: Word,
        CAUSE: Option<Event>,
        NAME: NameId,
        COMMITTED: bool,
        WAS_YIN: bool,
        REVEALS: i32,
    }
    Custom custom {
        INDEX: i32,
    }
    // Who was let see some hidden cards. With no viewers, nobody can tell them apart any more.
    Glimpse glimpse {
        VIEWERS: Seats,
        CARDS: List<Card>,
    }
}
