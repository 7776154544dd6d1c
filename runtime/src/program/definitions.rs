//! What packs declare, with every name resolved and every body compiled.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{FileId, Lang, Span};

use super::{Guard, ModeOption, Post};
use crate::ids::*;
use crate::value::{Face, Word};
use crate::vocabulary::{Base, Class, Gender, Period, Query, Timing, Type};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Pack {
    pub name: String,
    pub version: String,
    /// Absent for a lone file.
    pub manifest: Option<FileId>,
    /// The language of its traces.
    pub language: Lang,
    /// Every pack that it depends on, directly or not.
    pub sees: Vec<PackId>,
    /// Whether it is another edition of the game, whose names come last and whose generals are dealt only on request.
    pub standalone: bool,
    /// The standalone packs that it uses a name of, outside its tests, without depending on them.
    pub borrows: Vec<PackId>,
    /// Whether the user named it, rather than its being loaded for the sake of another.
    pub selected: bool,
    pub deck: Vec<Face>,
}

/// A word or a string of the source, for tools that must point at it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Written {
    pub value: String,
    pub span: Span,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub kind: Base,
    pub pack: PackId,
    /// For a pile: only its owner sees its cards.
    pub secret: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// A mark is traced, never negative, and lost at death. A memory is none of those.
    pub mark: bool,
    pub visibility: Visibility,
    /// For the count behind an option's limit, the skill that it belongs to.
    pub limit_of: Option<SkillId>,
    /// When it is forgotten.
    pub period: Period,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Nobody,
    Holder,
    Everyone,
}

impl Variable {
    pub fn memory(name: String, ty: Type, period: Period) -> Self {
        Self { name, ty, mark: false, visibility: Visibility::Nobody, limit_of: None, period }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CardKind {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub text: Option<String>,
    /// The path of its picture, from its pack's folder.
    pub art: Option<Written>,
    pub parent: Option<NameId>,
    /// Absent only for the blank card.
    pub class: Option<Class>,
    pub delayed: bool,
    pub recastable: bool,
    pub tags: Vec<SymbolId>,
    pub slot: Option<SymbolId>,
    pub range: Option<i32>,
    pub nature: SymbolId,
    pub limit: Option<(i32, Period)>,
    /// Absent for a card that is only ever a reply.
    pub targets: Option<Targets>,
    pub before: Option<FunctionId>,
    /// Probed first: a failed condition means no effect.
    pub effect: Option<FunctionId>,
    pub after: Option<FunctionId>,
    pub replies: Vec<ClauseId>,
    /// What wearing it gives.
    pub skill: SkillId,
}

/// The functions here take the user, the card, the target and the one named, as far as they need them.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Targets {
    pub pool: TargetPool,
    /// The fewest and the most to pick, or `None` for everyone who qualifies.
    pub count: Option<(i32, i32)>,
    pub within: Option<FunctionId>,
    /// Whether `within` is just the attack range, which skills can bend for one target.
    pub in_attack_range: bool,
    pub filter: Option<FunctionId>,
    pub naming: Option<FunctionId>,
}

impl Targets {
    pub const ONESELF: Targets = Targets {
        pool: TargetPool::User,
        count: None,
        within: None,
        in_attack_range: false,
        filter: None,
        naming: None,
    };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetPool {
    User,
    Others,
    Everyone,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkillOrigin {
    #[default]
    General,
    Card(NameId),
    Mode,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Skill {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub text: Option<String>,
    /// Where the text is written, with its quotation marks.
    pub text_span: Option<Span>,
    /// The checks of its text that are switched off.
    pub allowed: Vec<Written>,
    /// The phrases of its text at which a conflict with the code is accepted.
    pub accepted: Vec<Written>,
    /// The phrase of each `todo` in it, with the place of that `todo`.
    pub holes: Vec<Written>,
    pub origin: SkillOrigin,
    pub tags: Vec<SymbolId>,
    /// Those that it counts as having without their being written.
    pub implied_tags: Vec<SymbolId>,
    pub lord_only: bool,
    /// For a 势力技, the kingdom whose members alone have it.
    pub kingdom: Option<SymbolId>,
    /// For a 主将技 or a 副将技, the only post in which a general has it.
    pub post: Option<Post>,
    /// What it adds to the HP of a general who is one of two.
    pub hp: i32,
    /// Whether whoever starts with it starts hidden.
    pub hides: bool,
    /// Whether it turns between 阳 and 阴 each time that it is invoked.
    pub alternates: bool,
    /// The skill that it stands in for wherever its pack is played. Its clauses carry that skill's id.
    pub replaces: Option<SkillId>,
    /// The piles that it declares, or that its own clauses put cards in.
    pub piles: Vec<SymbolId>,
    pub clauses: Vec<ClauseId>,
    /// What `invoke` can run, if any code might call it for this skill.
    pub invocable: Vec<ClauseId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct General {
    /// What source calls it, which tells 神关羽 from 关羽.
    pub key: String,
    /// What the card calls it.
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub id: String,
    pub title: String,
    /// The path of its picture, from its pack's folder.
    pub art: Option<Written>,
    pub designer: String,
    pub artist: String,
    pub kingdom: SymbolId,
    /// Those that its player can pick instead.
    pub other_kingdoms: Vec<SymbolId>,
    /// The maximum.
    pub hp: i32,
    pub starting_hp: i32,
    pub armour: i32,
    pub gender: Gender,
    pub skills: Vec<SkillId>,
    pub tags: Vec<SymbolId>,
    /// Those with whom it earns 珠联璧合. So does any that names this one.
    pub companions: Vec<GeneralId>,
    /// Left out of the pool that modes deal from.
    pub reserved: bool,
    /// The general that this one can be swapped in for.
    pub replaces: Option<GeneralId>,
}

impl General {
    pub fn kingdoms(&self) -> impl Iterator<Item = SymbolId> {
        std::iter::once(self.kingdom).chain(self.other_kingdoms.iter().copied())
    }

    /// `4`, or `3/4` for one that starts wounded.
    pub fn printed_hp(&self) -> String {
        if self.starting_hp == self.hp { self.hp.to_string() } else { format!("{}/{}", self.starting_hp, self.hp) }
    }

    pub fn unnamed(pack: PackId, span: Span) -> Self {
        let (key, name, id, title, kingdom, skills, tags, replaces) = Default::default();
        Self {
            key,
            name,
            pack,
            span,
            id,
            title,
            art: None,
            designer: String::new(),
            artist: String::new(),
            kingdom,
            other_kingdoms: Vec::new(),
            companions: Vec::new(),
            hp: 1,
            starting_hp: 1,
            armour: 0,
            gender: Gender::Male,
            skills,
            tags,
            reserved: true,
            replaces,
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Mode {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub text: Option<String>,
    pub players: Vec<u8>,
    /// The packs to play with when none are named.
    pub packs: Vec<String>,
    /// Whether each seat has two generals.
    pub paired: bool,
    /// The role that has lord skills.
    pub lord: Option<SymbolId>,
    /// The names under which wins are counted.
    pub sides: Vec<SymbolId>,
    pub options: Vec<ModeOption>,
    /// Its own cards, in place of those of the packs.
    pub deck: Option<Vec<Face>>,
    pub draft: Option<FunctionId>,
    pub deal: Option<FunctionId>,
    pub play: FunctionId,
    /// Its rules.
    pub skill: SkillId,
}

impl Mode {
    /// What players call it, where its text opens with that, and the rest of the text.
    pub fn title_and_text(&self) -> (&str, &str) {
        const LONGEST_TITLE: usize = 12;
        let whole = self.text.as_deref().unwrap_or_default();
        let is_titled = |(title, rest): &(&str, &str)| title.chars().count() <= LONGEST_TITLE && !rest.is_empty();
        whole.split_once('。').filter(is_titled).unwrap_or((&self.name, whole))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CustomEvent {
    pub name: String,
    pub fields: Vec<Type>,
    pub body: FunctionId,
}

/// What a clause listens for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    Timing(Timing),
    Query(Query),
    #[default]
    Action,
    Conversion,
    /// Skills that someone has for as long as a condition holds.
    Has,
}

impl Hook {
    pub(crate) const COUNT: usize = Timing::ALL.len() + Query::ALL.len() + 3;

    /// As written in source.
    pub fn describe(self) -> String {
        match self {
            Hook::Timing(timing) => format!("{} {}", timing.info().preposition, timing.info().word).trim_end().into(),
            Hook::Query(query) => {
                format!("{} {}", query.info().result().map_or("forbid", |_| "modify"), query.info().word)
            }
            Hook::Action => "action".into(),
            Hook::Conversion => "convert".into(),
            Hook::Has => "has".into(),
        }
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        match self {
            Hook::Timing(timing) => timing as usize,
            Hook::Query(query) => Timing::ALL.len() + query as usize,
            Hook::Action => Self::COUNT - 3,
            Hook::Conversion => Self::COUNT - 2,
            Hook::Has => Self::COUNT - 1,
        }
    }
}

/// One trigger, action, conversion, modifier or prohibition.
///
/// Its function takes the owner, the actor, the captured values, and then the event or the query's arguments.
/// Up to `Ready` the function is pure, so the runtime can *probe* it to learn whether the clause applies.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Clause {
    pub skill: SkillId,
    /// The skill that it is copied from, for a `borrow`.
    pub borrowed: Option<SkillId>,
    pub span: Span,
    pub hook: Hook,
    pub kind: ClauseKind,
    pub function: FunctionId,
    /// Whether players other than the owner can act on it.
    pub shared: bool,
    /// Whether it only follows up, and is no invocation to the trace, the history or other skills.
    pub quiet: bool,
    /// For a conversion: whether its card can be recast.
    pub recasts: bool,
    /// For a conversion: whether a rider may set the limit of its card aside.
    pub has_rider: bool,
    /// The argument that must be the owner, tested without running the function.
    pub focus: Option<u8>,
    /// The phase or custom event that it is about, tested in the same way.
    pub key: Option<u16>,
    /// What a probe would give, when the function has no condition.
    pub constant: Option<Word>,
    /// For `after any_change(…)`: gives those values, as a list.
    pub watched: Option<FunctionId>,
    /// For a trigger that asks which time this is: tests its patterns alone. Its heads share the span, and so the count.
    pub counted: Option<(FunctionId, Span)>,
    pub limits: Vec<Limit>,
    /// Shared by the alternatives of one clause in the source.
    pub group: ClauseId,
}

impl Clause {
    /// Whether a player decides to invoke it.
    pub fn is_at_will(&self) -> bool {
        matches!(self.kind, ClauseKind::Trigger { optional: true } | ClauseKind::Action | ClauseKind::Conversion(_))
    }
}

/// The most arguments that a clause's function takes.
pub const CLAUSE_ARGUMENTS: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum ClauseKind {
    /// A probe gives the number of times it may fire.
    Trigger {
        optional: bool,
    },
    /// Ends the grant that it belongs to.
    Expiry,
    /// Lets everyone use this card at a timing. A probe gives its target, if it has one.
    Reply {
        card: NameId,
        repeats: bool,
    },
    #[default]
    Action,
    Conversion(Names),
    /// A probe gives the amount.
    Add,
    /// A probe gives the value.
    Set,
    Forbid,
    /// A probe gives the skills.
    Has,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Names {
    One(NameId),
    Computed(FunctionId),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub count: i32,
    /// For 限X次: gives the count, in place of that one.
    pub computed: Option<FunctionId>,
    /// `None` means once for as long as the clause is granted.
    pub period: Option<Period>,
    /// Whether all the skill's clauses share it.
    pub whole_skill: bool,
}

/// The options of a `chooses` or a `may`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Menu {
    pub labels: Vec<String>,
    pub optional: bool,
    /// Whether the author wrote the labels, so that a trace should show them.
    pub labelled: bool,
    /// The chooser is the one who acts.
    pub by_actor: bool,
    /// It opens a `for … together`, so the answer is sealed until all have answered.
    pub together: bool,
    /// The skill that it is written in, and where each option is.
    pub skill: Option<SkillId>,
    pub bodies: Vec<Span>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub pack: PackId,
    pub start: u32,
    pub end: u32,
    pub registers: u16,
    pub guard: Option<Guard>,
    /// What a probe gives once past any guard, if that is always the same.
    pub constant: Option<Word>,
    /// Whether a probe gives the same whoever the owner and the actor are.
    pub impersonal: bool,
    pub worth: Option<super::Worth>,
}
