//! The kinds of event, and the fields that each one's record holds.
//!
//! A field with a name and a type is visible to the language. The rest are the event's own progress.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::{Phase, Reason, Type, Zone};
use crate::ids::{ClauseId, NameId, Seat, Seats, SkillId, SymbolId};
use crate::value::{Card, Event, List, Value, Word};

/// The position of a field in a record, typed for Rust.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Field<T>(pub u16, PhantomData<T>);

#[derive(Debug, Clone, Copy)]
pub struct FieldInfo {
    pub name: &'static str,
    pub index: u16,
    pub doc: &'static str,
    spelling: &'static str,
}

impl FieldInfo {
    pub fn ty(&self) -> Type {
        Type::spelled(self.spelling)
    }
}

macro_rules! records {
    ($($variant:ident $module:ident $word:literal $zh:literal {
        $($field:ident: $rust:ty $(= $name:literal $spelling:literal $doc:literal)?,)*
    })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Record {
            $($variant),*
        }

        impl Record {
            pub(crate) const ALL: &[Record] = &[$(Record::$variant),*];

            pub fn name(self) -> &'static str {
                [$($word),*][self as usize]
            }

            pub(super) fn chinese(self) -> &'static str {
                [$($zh),*][self as usize]
            }

            pub fn fields(self) -> &'static [FieldInfo] {
                [$($module::VISIBLE),*][self as usize]
            }

            #[inline]
            pub(crate) fn initial(self) -> &'static [Word] {
                match self {
                    $(Record::$variant => $module::INITIAL),*
                }
            }
        }

        $(pub(crate) mod $module {
            use super::*;

            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($field),* }

            $(pub(crate) const $field: Field<$rust> = Field(Position::$field as u16, PhantomData);)*

            pub(super) const INITIAL: &[Word] = &[$(<$rust as Value>::INITIAL),*];
            pub(super) const VISIBLE: &[FieldInfo] =
                &[$($(FieldInfo { name: $name, index: $field.0, spelling: $spelling, doc: $doc },)?)*];
        })*
    };
}

impl Record {
    /// The kinds that the language can name.
    pub fn public() -> impl Iterator<Item = Record> {
        Self::ALL.iter().copied().filter(|record| !record.fields().is_empty())
    }

    /// Whether events of this kind are entered in the history.
    pub fn is_remembered(self) -> bool {
        !matches!(
            self,
            Record::Round | Record::Drawing | Record::Request | Record::Status | Record::SkillChange | Record::Batch
        )
    }

    pub fn field(self, name: &str) -> Option<&'static FieldInfo> {
        self.fields().iter().find(|field| field.name == name)
    }
}

records! {
    Round round "round" "轮次" {
        NUMBER: i32 = "number" "int" "Counted from 1.",
    }
    Turn turn "turn" "回合" {
        PLAYER: Seat = "player" "player" "Whose turn it is.",
        EXTRA: bool = "extra" "bool" "Whether it is an extra turn.",
        SKIPPED: i32,
        NEXT_PHASE: i32,
    }
    Phase phase "turn_phase" "阶段事件" {
        PLAYER: Seat = "player" "player" "Whose phase it is.",
        PHASE: Phase = "phase" "phase" "Which phase.",
        EXTRA: bool = "extra" "bool" "Whether it is an extra phase.",
        OUTER: Option<Event>,
        BEGUN: bool,
        ENDED: bool,
        JUDGED: List<Card>,
    }
    Drawing drawing "drawing" "摸牌事件" {
        PLAYER: Seat = "player" "player" "Who draws.",
        AMOUNT: i32 = "amount" "int" "How many cards.",
    }
    Request request "request" "需要牌的事件" {
        PLAYER: Seat = "player" "player" "Who needs the card.",
        WANTED: List<NameId> = "wanted" "[name]" "The names that would do.",
        TO_USE: bool = "to_use" "bool" "True for 使用, false for 打出.",
        AGAINST: Option<Event> = "against" "targeting?" "The card being answered.",
        AT_WILL: bool = "at_will" "bool" "Whether this is the free choice of the play phase.",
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
        UNCANCELLABLE: bool,
        ASKER: Option<SkillId>,
        BARRED: List<ClauseId>,
        RESULT: Option<Event>,
    }
    Use using "use" "使用事件" {
        USER: Seat = "user" "player" "Who uses the card.",
        CARD: Card = "card" "card" "The card.",
        TARGETS: List<Seat> = "targets" "[player]" "Its targets so far.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that converted or supplied the card.",
        AGAINST: Option<Event> = "against" "targeting?" "The card that this one answers.",
        COUNTED: bool = "counted" "bool" "Whether it counts toward the card's limit.",
        BONUS: i32 = "bonus" "int" "Extra damage to each target.",
        CANCELLABLE: bool = "cancellable" "bool" "Whether a card can cancel it.",
        ANSWERABLE: bool = "answerable" "bool" "Whether its targets can answer it at all.",
        REVERSED: bool = "reversed" "bool" "Whether it reaches its targets against turn order.",
        REPEATS: i32 = "repeats" "int" "How many more times its effects are resolved.",
        FROM_HAND: bool = "from_hand" "bool" "Whether its physical cards all came from a hand.",
        AIMS: List<Event>,
        CURSOR: i32,
        REPLY: Option<ClauseId>,
        WINDOW: Option<Event>,
        UNTARGETED: bool,
        FROM_JUDGEMENT: bool,
    }
    Targeting aim "targeting" "指定目标事件" {
        USER: Seat = "user" "player" "Who uses the card.",
        CARD: Card = "card" "card" "The card.",
        TARGET: Seat = "target" "player" "This target.",
        USE: Event = "use" "use" "The use as a whole.",
        NAMED: Option<Seat> = "named" "player?" "The character named along with the target.",
        FIRST: bool = "first" "bool" "Whether this is the first target.",
        BONUS: i32 = "bonus" "int" "Extra damage to this target.",
        RESPONSES: i32 = "responses" "int" "How many cards the target needs for one answer.",
        USER_RESPONSES: i32 = "user_responses" "int" "The same for the user, where the card asks them too.",
        EFFECTIVE: bool = "effective" "bool" "Whether the card has an effect on this target.",
        CANCELLABLE: bool = "cancellable" "bool" "Whether a card can cancel it for this target.",
        ANSWERABLE: bool = "answerable" "bool" "Whether this target can answer it at all.",
        CANCELLED: bool = "cancelled" "bool" "Whether it has been cancelled.",
        GREETED: bool,
    }
    Play play "play" "打出事件" {
        USER: Seat = "user" "player" "Who plays the card.",
        CARD: Card = "card" "card" "The card.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that converted or supplied the card.",
        AGAINST: Option<Event> = "against" "targeting?" "The card that this one answers.",
        FROM_HAND: bool = "from_hand" "bool" "Whether its physical cards all came from a hand.",
        HOLDER: Option<Event>,
    }
    Damage damage "damage" "伤害事件" {
        SOURCE: Option<Seat> = "source" "player?" "Who deals it.",
        TARGET: Seat = "target" "player" "Who takes it.",
        AMOUNT: i32 = "amount" "int" "How much.",
        NATURE: SymbolId = "nature" "nature" "Its nature.",
        CARD: Option<Card> = "card" "card?" "The card that causes it.",
        USE: Option<Event> = "use" "use?" "The use of that card.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that causes it.",
        DIRECT: bool = "direct" "bool" "Whether a card's own effect deals it: not chained, not transferred.",
        CHAINED: bool = "from_chain" "bool" "Whether it came along a chain.",
        DISTANCE: i32 = "distance" "int" "The source's distance to the target when it landed.",
        ABSORBED: i32 = "absorbed" "int" "How much of it armour took.",
        AIM: Option<Event>,
        TRANSFERRED: bool,
        CHAIN: Seats,
    }
    HpLoss hp_loss "hp_loss" "失去体力事件" {
        PLAYER: Seat = "player" "player" "Who loses HP.",
        AMOUNT: i32 = "amount" "int" "How much.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that causes it.",
    }
    Recovery recovery "recovery" "回复体力事件" {
        PLAYER: Seat = "player" "player" "Who recovers.",
        AMOUNT: i32 = "amount" "int" "How much.",
        SOURCE: Option<Seat> = "source" "player?" "Who used the card or the skill.",
        CARD: Option<Card> = "card" "card?" "The card that causes it.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that causes it.",
    }
    HpChange hp_change "hp_change" "体力变化事件" {
        PLAYER: Seat = "player" "player" "Whose HP changed.",
        BEFORE: i32 = "old_hp" "int" "Their HP before.",
        AMOUNT: i32 = "change" "int" "By how much; negative for a fall.",
        DAMAGE: Option<Event> = "cause" "damage?" "The damage, if it was damage.",
    }
    Dying dying "near_death" "濒死事件" {
        PLAYER: Seat = "player" "player" "Who is dying.",
        DAMAGE: Option<Event> = "cause" "damage?" "The damage, if it was damage.",
    }
    Death death "death" "死亡事件" {
        PLAYER: Seat = "player" "player" "Who dies.",
        KILLER: Option<Seat> = "killer" "player?" "The source of the fatal damage.",
        DAMAGE: Option<Event> = "cause" "damage?" "The fatal damage, if there was any.",
    }
    Judgement judgement "judgement" "判定事件" {
        PLAYER: Seat = "player" "player" "Who judges.",
        CARD: Card = "card" "card" "The judgement card, as they see it.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill or card that asked for it.",
        TOLD: Card,
        HOLDER: Option<Event>,
    }
    Contest contest "contest" "拼点事件" {
        PLAYER: Seat = "player" "player" "Who began it.",
        RIVAL: Seat = "rival" "player" "The other party.",
        CARD: Card = "card" "card" "The card of the one who began it.",
        RIVAL_CARD: Card = "rival_card" "card" "The rival's card.",
        RANK: i32 = "rank" "int" "What the first card counts as.",
        RIVAL_RANK: i32 = "rival_rank" "int" "What the rival's card counts as.",
        WINNER: Option<Seat> = "winner" "player?" "Nobody, in a tie.",
    }
    Move moving "move" "移动事件" {
        CARDS: List<Card> = "cards" "[card]" "The cards.",
        FROM: Option<Seat> = "from" "player?" "Whose they were: their holder, user or judge.",
        TO: Option<Seat> = "to" "player?" "Who receives them.",
        ORIGIN: Zone = "origin" "zone" "Where the first of them was.",
        DESTINATION: Zone = "destination" "zone" "Where they go.",
        REASON: Reason = "reason" "reason" "Why they move.",
        BY: Option<Seat> = "mover" "player?" "Who moves them.",
        SKILL: Option<SkillId> = "skill" "skill?" "The skill that moves them.",
        FROM_HAND: List<Card> = "from_hand" "[card]" "Those that left a hand.",
        FROM_EQUIPMENT: List<Card> = "from_equipment" "[card]" "Those that left an equipment zone.",
        EMPTIED_HAND: bool = "emptied_hand" "bool" "Whether the last hand card left.",
        PILE: SymbolId,
        HOLDER: Option<Event>,
        AS_NAME: Option<NameId>,
        FACE_DOWN: bool,
        BOTTOM: bool,
    }
    Batch batch "" "" {
        PARTS: List<Event>,
        CURSOR: i32,
    }
    Status status "status_change" "状态变化事件" {
        PLAYER: Seat = "player" "player" "Whose state changed.",
    }
    Showing showing "showing" "展示事件" {
        PLAYER: Option<Seat> = "player" "player?" "Whose the first of the cards is.",
        CARDS: List<Card> = "cards" "[card]" "The cards.",
    }
    SkillChange skill_change "skill_change" "技能变化事件" {
        PLAYER: Seat = "player" "player" "Whose skill it is or was.",
        SKILL: SkillId = "skill" "skill" "The skill.",
    }
    Invocation invocation "invocation" "发动技能事件" {
        PLAYER: Seat = "player" "player" "Who invokes the skill.",
        OWNER: Option<Seat> = "owner" "player?" "Who has it.",
        SKILL: SkillId = "skill" "skill" "The skill.",
        TARGETS: List<Seat> = "targets" "[player]" "The characters picked as it was declared.",
        COUNTED: bool = "counted" "bool" "False once `reset_limits` has struck it out.",
        CLAUSE: ClauseId,
        ENV: Word,
        CAUSE: Option<Event>,
        NAME: NameId,
        COMMITTED: bool,
    }
    Custom custom "" "" {
        INDEX: i32,
    }
}
