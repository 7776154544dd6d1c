//! What a clause's opening tests, in the author's terms.
//!
//! Each clause has a *witness*: its opening compiled a second time, so that it notes the check at which it stops.
//! Only `sgs trace --why` runs one.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Span;

use crate::ids::FunctionId;
use crate::vocabulary::Type;

/// One place at which an opening can fail. A later place has a higher number.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Check {
    pub kind: CheckKind,
    /// Where the clause has it.
    pub span: Span,
    /// What is tested. For a requirement, this is in the effect's own definition.
    pub words: Span,
    /// The source and the type of each value that is noted with it.
    pub values: Vec<(Span, Type)>,
}

/// Each kind says what its first values are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckKind {
    /// What was matched.
    Pattern,
    Condition,
    /// The fewest to pick, the items that qualify, and the pool before any filter.
    Pick {
        cost: bool,
    },
    /// What is held, and what the cost takes from it.
    Debit,
    /// A part of this `requires`.
    Requirement(FunctionId),
    /// An effect has no card that it could move.
    Cards,
    /// A lone `choose` has no option left.
    Options,
    /// A conversion is only to use, or only to play.
    Purpose,
    /// The request, and the card that a conversion makes for it.
    Acceptance,
    /// The clause holds a `todo`.
    Hole,
}
