//! The moments at which a trigger can act.

use serde::{Deserialize, Serialize};

use super::Record;
use super::records::*;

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
    pub doc: &'static str,
}

macro_rules! timings {
    (@subject) => { None };
    (@subject $field:path) => { Some($field.0) };
    (@preventable) => { false };
    (@preventable preventable) => { true };
    ($($variant:ident $preposition:literal $word:literal $record:ident($($subject:path)?)
        [$($writable:literal)*] $($flag:ident)? $doc:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Timing {
            $($variant),*
        }

        impl Timing {
            pub const ALL: &[Timing] = &[$(Timing::$variant),*];

            #[inline]
            pub fn info(self) -> &'static TimingInfo {
                const INFO: &[TimingInfo] = &[$(TimingInfo {
                    preposition: $preposition,
                    word: $word,
                    record: Record::$record,
                    subject: timings!(@subject $($subject)?),
                    writable: &[$($writable),*],
                    preventable: timings!(@preventable $($flag)?),
                    doc: $doc,
                }),*];
                &INFO[self as usize]
            }
        }
    };
}

timings! {
    Entering "at" "entering" Status(status::PLAYER) [] "A general enters play, with its hand dealt (登场时).";
    GameStart "at" "game_start" Round() [] "Hands have been dealt, and no turn has begun.";
    RoundStart "at" "round_start" Round() [] "A round starts.";
    RoundEnd "at" "round_end" Round() [] "A round ends.";
    BeforeTurn "before" "turn" Turn(turn::PLAYER) [] preventable "Before a turn (回合开始前), even one that is lost face down.";
    TurnStart "at" "turn_start" Turn(turn::PLAYER) [] "A turn starts (回合开始时).";
    TurnEnd "at" "turn_end" Turn(turn::PLAYER) [] "A turn ends (回合结束时).";
    AfterTurn "after" "turn" Turn(turn::PLAYER) [] "After a turn (回合结束后). Effects for the turn are over.";
    BeforePhase "before" "phase" Phase(phase::PLAYER) ["phase"] preventable "Before a phase, where skipping is declared.";
    PhaseStart "at" "phase" Phase(phase::PLAYER) [] "A phase starts.";
    PhaseEnd "after" "phase" Phase(phase::PLAYER) [] "A phase ends.";
    Skipped "after" "skipping" Phase(phase::PLAYER) [] "A phase was skipped.";
    WhenDealt "when" "dealt" Drawing(drawing::PLAYER) ["amount"] "An opening hand is about to be dealt.";
    AfterDealt "after" "dealt" Drawing(drawing::PLAYER) [] "An opening hand was dealt.";
    BeforeDrawing "before" "drawing" Drawing(drawing::PLAYER) [] preventable "The draw phase's draw can be replaced.";
    WhenDrawing "when" "drawing" Drawing(drawing::PLAYER) ["amount"] "The draw phase's number can be changed.";
    AfterDrawing "after" "drawing" Drawing(drawing::PLAYER) [] "The draw phase's cards were drawn.";
    Needing "when" "needing" Request(request::PLAYER) [] "A card is needed. `supply` meets the need.";
    BeforeUsing "before" "using" Use(using::USER) ["user" "card" "reversed" "counted"]
        "A use is declared, and its card has not moved.";
    Using "when" "using" Use(using::USER) ["counted" "bonus" "cancellable" "answerable" "repeats"] preventable
        "A card is used (使用时).";
    BecomingTarget "when" "targeted" Targeting(aim::TARGET) ["effective"] preventable
        "Becoming a target (成为目标时). `prevent` removes the target.";
    AfterTargeting "after" "targeting" Targeting(aim::USER)
        ["bonus" "responses" "user_responses" "effective" "cancellable" "answerable"]
        "After targeting someone (指定目标后), once for each target.";
    AfterTargeted "after" "targeted" Targeting(aim::TARGET)
        ["bonus" "responses" "user_responses" "effective" "cancellable" "answerable"]
        "After becoming a target (成为目标后).";
    Answering "when" "answering" Targeting(aim::TARGET) ["responses" "cancelled"]
        "The chance to cancel a card for one target.";
    Cancelled "when" "cancelled" Targeting(aim::USER) ["cancelled"] "A card has been cancelled for one target.";
    AfterEffect "after" "affecting" Targeting(aim::USER) [] "A card has had its effect on one target.";
    AfterUsing "after" "using" Use(using::USER) ["counted"] "A card has resolved, and is not yet discarded.";
    Playing "when" "playing" Play(play::USER) [] "A card is played (打出时).";
    AfterPlaying "after" "playing" Play(play::USER) [] "A card was played, and is not yet discarded.";
    BeforeDamaged "before" "damaged" Damage(damage::TARGET) ["source" "nature"] preventable
        "Damage begins. Its source can be changed.";
    BeforeDealing "before" "dealing" Damage(damage::SOURCE) ["nature"] preventable "Damage can be replaced.";
    Dealing "when" "dealing" Damage(damage::SOURCE) ["amount" "nature"] preventable "Dealing damage (造成伤害时).";
    Damaged "when" "damaged" Damage(damage::TARGET) ["amount" "nature"] preventable "Taking damage (受到伤害时).";
    LastDamaged "last" "damaged" Damage(damage::TARGET) ["amount"] preventable
        "Taking damage, after every other change.";
    AfterDealing "after" "dealing" Damage(damage::SOURCE) [] "After dealing damage (造成伤害后).";
    AfterDamaged "after" "damaged" Damage(damage::TARGET) [] "After taking damage (受到伤害后).";
    LosingHp "when" "losing_hp" HpLoss(hp_loss::PLAYER) ["amount"] preventable "HP is about to be lost.";
    AfterLosingHp "after" "losing_hp" HpLoss(hp_loss::PLAYER) [] "HP was lost, and any dying is over.";
    Recovering "when" "recovering" Recovery(recovery::PLAYER) ["amount"] preventable "HP is about to be recovered.";
    AfterRecovering "after" "recovering" Recovery(recovery::PLAYER) [] "HP was recovered.";
    HpChanged "after" "hp_change" HpChange(hp_change::PLAYER) [] "HP rose or fell, other than by following its maximum down. Dying has not started.";
    Dying "when" "dying" Dying(dying::PLAYER) [] "Someone starts dying (进入濒死状态时).";
    Rescuing "when" "rescuing" Dying(dying::PLAYER) [] "Each character in order may rescue the dying one.";
    AfterDying "after" "dying" Dying(dying::PLAYER) [] "Someone was dying, and lived.";
    BeforeDeath "before" "death" Death(death::PLAYER) [] preventable "Someone is about to die.";
    Unmasked "when" "unmasked" Death(death::PLAYER) [] "The role of the dead is shown. Victory is checked here.";
    Death "at" "death" Death(death::PLAYER) [] "Someone dies (死亡时). Their skills act for the last time.";
    AfterDeath "after" "death" Death(death::PLAYER) [] "Their cards are gone. Rewards and penalties.";
    TurningUp "before" "turning_up" Judgement(judgement::PLAYER) ["card"]
        "A judgement begins. Setting `card` judges that card instead of the top of the deck.";
    BeforeJudging "before" "judging" Judgement(judgement::PLAYER) ["card"]
        "Before a judgement takes effect (生效前). `retrial` replaces the card.";
    AfterJudging "after" "judging" Judgement(judgement::PLAYER) [] "After a judgement takes effect (生效后).";
    Contesting "when" "contesting" Contest(contest::PLAYER) ["rank" "rival_rank"] "The cards of a 拼点 are shown.";
    AfterContesting "after" "contesting" Contest(contest::PLAYER) [] "A 拼点 has its result.";
    BeforeMoving "before" "moving" Move(moving::FROM) ["cards" "to" "destination"] preventable
        "Cards are about to move, and can be redirected.";
    Losing "after" "losing" Move(moving::FROM) [] "Someone lost hand or equipment cards (失去牌后).";
    Gaining "after" "gaining" Move(moving::TO) [] "Cards entered someone's hand (获得牌后).";
    Moved "after" "moving" Move(moving::FROM) [] "Cards moved, from anywhere to anywhere.";
    TurnedOver "after" "turning_over" Status(status::PLAYER) [] "Someone turned over.";
    Chained "after" "chaining" Status(status::PLAYER) [] "Someone was chained or unchained.";
    MaxHpChanged "after" "max_hp_change" Status(status::PLAYER) [] "Someone's maximum HP rose or fell.";
    SkillGained "after" "gaining_skill" SkillChange(skill_change::PLAYER) [] "Someone gained a skill for good.";
    SkillLost "after" "losing_skill" SkillChange(skill_change::PLAYER) [] "Someone lost a skill. That skill hears this too.";
    Switched "after" "switching" SkillChange(skill_change::PLAYER) [] "A 转换技 turned to its other side.";
    Shown "after" "showing" Showing(showing::PLAYER) [] "Cards were shown (展示).";
    Reshuffled "after" "reshuffle" Batch() [] "The discard pile was shuffled into the deck.";
    Invoked "after" "invoking" Invocation(invocation::PLAYER) [] "A skill has finished.";
    Changed "after" "any_change" Batch() [] "HP, cards, marks, the phase or any other state changed. For a condition that is always watched.";
    BeforeCustom "before" "" Custom() [] preventable "";
    WhenCustom "when" "" Custom() [] preventable "";
    AfterCustom "after" "" Custom() [] "";
}
