//! What the engine reports as it goes.

use sgs_diagnostic::Span;

use crate::game::{Game, Outcome};
use crate::ids::*;
use crate::program::Post;
use crate::value::{Card, Event, List, Word};
use crate::vocabulary::Base;
use crate::vocabulary::records::moving;

/// Something that happened. Most name an event, whose record has the details.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Fact {
    Round {
        number: i32,
        starts: bool,
    },
    BeforeTurn(Seat),
    Turn(Event),
    BeforePhase(Event),
    Phase(Event),
    PhaseOver(Event),
    TurnEnd,
    Skipped(Event),
    PhaseChanged(Event),
    Use(Event),
    Play(Event),
    Invocation(Event),
    /// The same, as it is told to a seat that may not know which characters it picked.
    VeiledInvocation(Event),
    Custom(Event),
    TargetAdded {
        used: Event,
        target: Seat,
    },
    NoEffect {
        targeting: Event,
        because: Option<SkillId>,
    },
    Cancelled(Event),
    Prevented(Event),
    Damage(Event),
    HpLoss(Event),
    Recovery(Event),
    MaxHp {
        seat: Seat,
        before: (i32, i32),
    },
    Dying(Event),
    Death(Event),
    Judgement(Event),
    Retrial(Event),
    Contest(Event),
    ContestResult(Option<Seat>),
    Move(Event),
    Look {
        viewer: Option<Seat>,
        cards: List<Card>,
    },
    Reshuffle,
    TurnedOver(Seat),
    Chained(Seat),
    Mark {
        seat: Seat,
        variable: VariableId,
        before: Word,
        after: Word,
    },
    /// An open or secret memory was set.
    Memory {
        seat: Seat,
        variable: VariableId,
        before: Word,
        after: Word,
    },
    Skill {
        seat: Seat,
        skill: SkillId,
        gained: bool,
    },
    Alternated {
        seat: Seat,
        skill: SkillId,
    },
    Mission {
        seat: Seat,
        skill: SkillId,
        succeeded: bool,
    },
    Armour {
        seat: Seat,
        before: i32,
    },
    /// With no slot, the judgement zone.
    Abolished {
        seat: Seat,
        slot: Option<SymbolId>,
        abolished: bool,
    },
    ExtraSlot {
        seat: Seat,
        slot: SymbolId,
        gained: bool,
    },
    Tagged {
        cards: List<Card>,
        tag: SymbolId,
    },
    Repeated(Event),
    PlacesSwapped(Seat, Seat),
    Revived(Seat),
    Hp {
        seat: Seat,
        before: i32,
    },
    Abandoned,
    Kingdom(Seat),
    General(Seat),
    Emerged(Seat),
    /// A seat was given two hidden generals.
    Paired(Seat),
    Post {
        seat: Seat,
        post: Post,
        change: PostChange,
    },
    Gender(Seat),
    Recast {
        seat: Seat,
        card: Card,
        skill: SkillId,
    },
    Role(Seat),
    Option {
        chooser: Seat,
        menu: u32,
        option: u8,
        /// The others are not told yet.
        secret: bool,
    },
    /// They are told now.
    DisclosedOption {
        chooser: Seat,
        menu: u32,
        option: u8,
    },
    Values {
        chooser: Seat,
        kind: Base,
        values: List<Word>,
        declaring: bool,
        /// The others are not told yet.
        secret: bool,
    },
    /// A secret pick is told to the others. The full trace has had its line already.
    Disclosed {
        chooser: Seat,
        kind: Base,
        values: List<Word>,
    },
    ConversionFailed,
    Over(Outcome),
    /// This instruction is about to have an effect or ask a question. It has no line.
    Running(u32),
    /// A scenario is about to take this step. It has no line.
    Scripted(Span),
}

/// What befell one of a seat's two generals.
#[derive(Debug, Clone, Copy)]
pub(crate) enum PostChange {
    Revealed(Event),
    TurnedUp,
    Hidden,
    Silenced,
    Removed(GeneralId),
    /// It is not `named` to those who do not know it.
    Seen {
        by: Seat,
        named: bool,
    },
}

impl Fact {
    /// The cards that it names, if they can be ones that not everyone sees.
    pub(super) fn private_cards(self, game: &Game) -> List<Card> {
        match self {
            Fact::Move(part) => game.heap.get(part, moving::CARDS),
            Fact::Look { cards, .. } | Fact::Tagged { cards, .. } => cards,
            _ => List::EMPTY,
        }
    }
}
