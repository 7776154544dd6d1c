//! A compiled program: bytecode, and the tables that say what it is for.

pub mod bundle;
mod checks;
mod concerns;
mod constants;
mod definitions;
mod disassemble;
mod endings;
mod fused;
mod hints;
mod op;
mod options;
mod packs;
mod pairs;
pub mod script;
mod shortcuts;
mod verify;

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{SourceFile, Span};

pub use checks::{Check, CheckKind};
pub use definitions::*;
pub use disassemble::disassemble;
pub(crate) use fused::{Fused, NEAR};
pub use hints::{Hinted, LARGEST_HINT, Worth};
pub use op::{Comparison, Op, Operator, PickRegisters, PickSpec, Reg};
pub use options::{BAN, Choices, ModeOption};
pub use pairs::Post;
pub use shortcuts::{CardTest, Guard};
pub use verify::Invalid;

use crate::ids::*;
use crate::value::Word;
use crate::vocabulary::Class;

/// Everything that the compiler produces. Only [`Image::verify`] turns it into something that runs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Image {
    /// File 0 is the prelude.
    pub files: Vec<SourceFile>,
    pub packs: Table<PackId, Pack>,
    pub symbols: Table<SymbolId, Symbol>,
    pub variables: Table<VariableId, Variable>,
    pub names: Table<NameId, CardKind>,
    pub skills: Table<SkillId, Skill>,
    pub generals: Table<GeneralId, General>,
    pub modes: Table<ModeId, Mode>,
    pub events: Vec<CustomEvent>,
    pub clauses: Table<ClauseId, Clause>,
    pub functions: Table<FunctionId, Function>,
    pub code: Vec<Op>,
    /// The source of each instruction.
    pub spans: Vec<Span>,
    pub constants: Vec<Word>,
    pub picks: Vec<PickSpec>,
    pub menus: Vec<Menu>,
    pub grants: Vec<Vec<ClauseId>>,
    /// The arms of conditions, counted only in a program compiled for coverage.
    pub branches: Vec<Span>,
    /// For each clause, its opening compiled so as to note the [`Check`] at which it stops.
    pub witnesses: Vec<Function>,
    pub checks: Vec<Check>,
    pub scenarios: Vec<script::Scenario>,
    /// From the manifests, in the order in which the packs load.
    pub hints: Vec<(Hinted, f32)>,
    /// The prelude's procedure for the discard phase.
    pub discard_excess: FunctionId,
    /// And for the choice of which equipment makes way.
    pub choose_replaced: FunctionId,
}

/// A verified [`Image`].
#[derive(Debug, Clone)]
pub struct Program {
    image: Image,
    pub(crate) fused: Vec<Fused>,
    /// For each pick, what the rest of its opening gives once anything is picked, if that is always the same.
    pub(crate) endings: Vec<Option<Word>>,
    pub(crate) kinships: Table<NameId, Kinship>,
    /// For each kind of card, the [`NameId::bit`] of every kind that counts as it.
    pub(crate) families: Table<NameId, u64>,
    /// The skills that stand in for others.
    pub(crate) replacing: Vec<SkillId>,
    pub(crate) concerns: Table<ClauseId, concerns::Concern>,
}

/// What a look through a hand needs to know of each kind of card.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kinship {
    /// The card that it is a variant of, or itself.
    pub root: NameId,
    pub class: Option<Class>,
    /// Whether anything can be done with it in the play phase.
    pub is_at_will: bool,
}

impl Program {
    fn new(image: Image) -> Self {
        let kinship = |(name, kind): (NameId, &CardKind)| Kinship {
            root: image.root(name),
            class: kind.class,
            is_at_will: kind.targets.is_some() || kind.recastable,
        };
        let kinships = image.names.entries().map(kinship).collect();
        let mut families: Table<NameId, u64> = image.names.ids().map(NameId::bit).collect();
        image.names.ids().for_each(|name| families[image.root(name)] |= name.bit());
        let (fused, endings) = (fused::fuse(&image.code, &image.constants), endings::of_picks(&image));
        let concerns = image.clauses.iter().map(|clause| concerns::Concern::of(clause, &image)).collect();
        let replacing =
            image.skills.entries().filter(|(_, skill)| skill.replaces.is_some()).map(|(id, _)| id).collect();
        Self { image, fused, endings, kinships, families, replacing, concerns }
    }
}

impl Deref for Program {
    type Target = Image;
    #[inline]
    fn deref(&self) -> &Image {
        &self.image
    }
}

impl Image {
    /// The card that `name` is a variant of, or `name` itself.
    #[inline]
    pub fn root(&self, name: NameId) -> NameId {
        self.names[name].parent.unwrap_or(name)
    }

    /// Whether a card called `name` counts as a `wanted`.
    #[inline]
    pub fn counts_as(&self, name: NameId, wanted: NameId) -> bool {
        name == wanted || self.names[name].parent == Some(wanted)
    }

    /// The modes that authors can name. The first mode is the prelude's bare table.
    pub fn named_modes(&self) -> impl Iterator<Item = (ModeId, &Mode)> {
        self.modes.entries().skip(1)
    }
}
