//! The rulings that the first release got wrong, which its replays are still played by.
//!
//! A replay holds its packs but not the runtime or the prelude, so a correction in either would derail it. Each such
//! correction asks [`Game::keeps`], and nothing else in the runtime knows of releases. The compiler's few are in its
//! `check/old_rules.rs`. The replays in `tests/stored/1/rules`
//! are named after the rule that each needs.

use super::{Game, Rules};

#[derive(Debug, Clone, Copy)]
pub(crate) enum OldRule {
    /// Equipment could be spent while its own skill was resolving, and acted on the use that it was spent for.
    EquipmentInUseIsSpendable,
    /// Cards in a judgement zone or a pile were their holder's own, for `forbid discard` and `after losing`.
    EveryZoneIsOwn,
    /// A pile stayed when the skill that filled it was lost.
    PilesOutliveSkills,
    /// One who died before a card began to take effect stayed among its targets.
    DeadStayTargets,
    /// A timing went on after the one that it was about had died.
    TimingsOutliveTheirSubject,
    /// Effects were offered that could do nothing, such as gaining one's own hand card: see `_checked` in the prelude.
    IdleEffectsAreOffered,
    /// The values in `after any_change(…)` were not read.
    NothingIsWatched,
    /// Cards that moved together from several owners arrived owner by owner.
    CardsArriveByOwner,
    /// `from_general` held for whatever was not equipment.
    TricksAreFromGenerals,
    /// A card that code used on the dying had its usual effect, and not that of a rescue.
    CodeCannotRescue,
    /// What happened before a phase or a turn began was in its history.
    PeriodsBeginEarly,
    /// Cards stayed in the processing area, or with the dead, if their move to the discard pile was prevented.
    ClearingCanBePrevented,
    /// A pick of many cards tried every subset, and so could stop the game for want of steps.
    EverySubsetIsTried,
    /// Only the steps between two answers were limited.
    GamesHaveNoBudget,
    /// An event that outlasted a turn never counted as over.
    LongEventsNeverFinish,
    /// A card for 拼点 stayed in the deck until both had chosen, so both could choose it.
    ComparedCardsStayInDeck,
    /// A request counted as over once its card had targets, so `during event` in a conversion granted nothing.
    RequestsEndOnceAimed,
    /// `after any_change` did not come as a phase began.
    PhaseStartsAreNoChange,
    /// The count of a `per` was worked out again after each time, and could shrink.
    RepetitionsShrink,
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn keeps(&self, _: OldRule) -> bool {
        crate::hints::rarely(self.rules == Rules::FirstRelease)
    }
}
