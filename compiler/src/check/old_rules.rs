//! What the first release compiled wrongly, and is still compiled so for its replays. The runtime's
//! `game/old_rules.rs` says why.

use sgs_runtime::Rules;

use super::Checker;

#[derive(Debug, Clone, Copy)]
pub(super) enum OldRule {
    /// The result of a `cost let` ended the opening of an option too, which was then offered though impossible.
    PaidResultsEndEveryOpening,
    /// An option's limit was counted for each timing of its clause.
    OptionLimitsAreForEachTiming,
    /// A conversion of `all of` a list was offered with no card in it.
    AllOfNothingConverts,
    /// `x is true` always held, and `x is false` never did.
    TruthsIgnoreTheirSubject,
}

impl Checker<'_, '_> {
    pub(super) fn keeps(&self, _: OldRule) -> bool {
        self.compiler.rules == Rules::FirstRelease
    }
}
