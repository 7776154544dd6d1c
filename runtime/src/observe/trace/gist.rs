//! What a line is about, for a program that reads a trace and should not depend on its words.

use super::{Fact, Names, PostChange};
use crate::ids::Seat;
use crate::program::ClauseKind;
use crate::value::Event;
use crate::vocabulary::records::{death, invocation, moving, phase, play, turn, using};
use crate::vocabulary::{Phase, Reason, Zone};

/// It has no id of a program's, so it is the same in two versions of a pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gist {
    Turn(Seat),
    Phase {
        phase: Phase,
        is_extra: bool,
    },
    /// Before a turn, or before or after a phase.
    Interval,
    /// The start or the end of a round, or the end of a turn.
    Boundary,
    /// A card is used, played or recast.
    CardSpent(Seat),
    /// A card takes effect from a judgement zone, or once more.
    Resolution,
    Invoked(Seat),
    /// A compulsory trigger.
    Applied,
    Choice,
    Drawn(Seat),
    TurnedUp,
    /// Cards are put there, and nobody is said to do it.
    Put(Zone),
    Look,
    Judgement,
    Contest,
    ContestWon,
    /// By damage or otherwise.
    HpLost,
    Recovery,
    Dying,
    Death(Seat),
    /// Who a seat is: its general or its role.
    Identity,
    Other,
}

impl Names<'_> {
    pub(super) fn gist(&self, fact: Fact) -> Gist {
        let of_phase =
            |event| Gist::Phase { phase: self.get(event, phase::PHASE), is_extra: self.get(event, phase::EXTRA) };
        match fact {
            Fact::Turn(event) => Gist::Turn(self.get(event, turn::PLAYER)),
            Fact::Phase(event) => of_phase(event),
            Fact::PhaseOver(event) => self.get(event, phase::OUTER).map_or(Gist::Interval, of_phase),
            Fact::BeforeTurn(_) | Fact::BeforePhase(_) => Gist::Interval,
            Fact::Round { .. } | Fact::TurnEnd => Gist::Boundary,
            Fact::Use(event) if self.get(event, using::FROM_JUDGEMENT) => Gist::Resolution,
            Fact::Repeated(_) => Gist::Resolution,
            Fact::Use(event) => Gist::CardSpent(self.get(event, using::USER)),
            Fact::Play(event) => Gist::CardSpent(self.get(event, play::USER)),
            Fact::Invocation(event) | Fact::VeiledInvocation(event) => {
                match self.game.program.clauses[self.get(event, invocation::CLAUSE)].kind {
                    ClauseKind::Trigger { optional: false } => Gist::Applied,
                    _ => Gist::Invoked(self.get(event, invocation::PLAYER)),
                }
            }
            Fact::Option { .. } | Fact::DisclosedOption { .. } | Fact::Values { .. } | Fact::Disclosed { .. } => {
                Gist::Choice
            }
            Fact::Move(part) => self.gist_of_move(part),
            Fact::Look { viewer: Some(_), .. } | Fact::Post { change: PostChange::Seen { .. }, .. } => Gist::Look,
            Fact::Judgement(_) => Gist::Judgement,
            Fact::Contest(_) => Gist::Contest,
            Fact::ContestResult(Some(_)) => Gist::ContestWon,
            Fact::Damage(_) | Fact::HpLoss(_) => Gist::HpLost,
            Fact::Recovery(_) => Gist::Recovery,
            Fact::Dying(_) => Gist::Dying,
            Fact::Death(event) => Gist::Death(self.get(event, death::PLAYER)),
            Fact::General(_) | Fact::Emerged(_) | Fact::Paired(_) | Fact::Revived(_) | Fact::Role(_) => Gist::Identity,
            _ => Gist::Other,
        }
    }

    fn gist_of_move(&self, part: Event) -> Gist {
        let origin = self.get(part, moving::ORIGIN);
        let holder = self.get(part, moving::FROM).filter(|_| origin.is_personal());
        match (self.get(part, moving::DESTINATION), self.get(part, moving::REASON), holder) {
            _ if self.get(part, moving::DESTROYED) => Gist::Other,
            (Zone::Hand, Reason::Draw, _) => self.get(part, moving::TO).map_or(Gist::Other, Gist::Drawn),
            (Zone::Discard, Reason::Recast, Some(who)) => Gist::CardSpent(who),
            (Zone::Hand, ..) | (Zone::Discard, Reason::Discard, Some(_)) => Gist::Other,
            (Zone::Processing, ..) if self.get(part, moving::FACE_DOWN) => Gist::Other,
            (Zone::Processing, ..) if origin == Zone::Deck => Gist::TurnedUp,
            (zone, ..) => Gist::Put(zone),
        }
    }
}
