//! Checking for an editor: only the code that is asked about, with a record of what each name in it means, and with no
//! bytecode.

use sgs_diagnostic::{Diagnostic, Span};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::{Hinted, Image, Op, SkillOrigin};
use sgs_runtime::vocabulary::{Base, Query, Record, Timing, Type};

use crate::manifest::take_hints;
pub use crate::packs::Parse;
use crate::{Compilation, define, packs};

/// A name that means nothing. Written where a name is wanted, it makes the checker list those that could stand there.
pub const CURSOR: &str = "_cursor_";

/// Whose skills, modes and tests are checked. Everything is declared in any case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent<'a> {
    /// By its path.
    File(&'a str),
    SelectedPacks,
    Everything,
}

pub struct Analysis {
    /// Its program has the tables and no code, and is there even if there are errors. Its diagnostics are those of the
    /// selected packs and of what they depend on.
    pub compilation: Compilation,
    /// A manifest is in none.
    pub pack_of_file: Vec<Option<PackId>>,
    /// In source order, one for each name that resolved within the extent.
    pub mentions: Vec<Mention>,
    /// What could stand in place of [`CURSOR`], the nearest first.
    pub offers: Vec<Referent>,
    /// The type that the place of [`CURSOR`] wants, or that a pattern there is about.
    pub wanted: Option<Type>,
}

#[derive(Debug, Clone)]
pub struct Mention {
    /// With any `pack::` before the name.
    pub span: Span,
    pub referent: Referent,
}

/// What a name stands for.
#[derive(Debug, Clone, PartialEq)]
pub struct Referent {
    pub name: String,
    pub kind: Kind,
    pub ty: Option<Type>,
    /// Its name where it is declared. Absent for a word of the vocabulary.
    pub origin: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A general, skill, card name, symbol or term.
    Constant(Base),
    Mark,
    Memory,
    Function {
        pure: bool,
    },
    Event,
    Mode,
    /// Of a mode.
    Option,
    Local,
    Parameter,
    /// A parameter or a field, where it would be written before a colon.
    Label,
    Seat,
    /// Of a menu.
    Choice,
    /// Of a built-in event, or else of a declared one or of a query.
    Field(Option<Record>),
    Timing(Timing),
    Query(Query),
    Type,
    /// A word that the checker itself knows, such as `self` or `any`.
    Word,
}

impl Referent {
    pub(crate) fn unplaced(name: &str, kind: Kind, ty: Option<Type>) -> Self {
        Self { name: name.to_string(), kind, ty, origin: None }
    }
}

/// `parse` may give a tree that it has kept from an earlier call.
pub fn analyse(sources: &[PackSource], extent: Extent, parse: &mut Parse) -> Analysis {
    let loaded = packs::load(sources, if let Extent::File(path) = extent { Some(path) } else { None }, parse);
    let examined = loaded.files.iter().zip(&loaded.pack_of_file).map(|(file, pack)| match extent {
        Extent::File(path) => file.path == path,
        Extent::SelectedPacks => pack.is_some_and(|pack| loaded.packs[usize::from(pack.0)].pack.selected),
        Extent::Everything => true,
    });
    let examined: Vec<bool> = examined.collect();
    let recorder = define::Recorder { examined: examined.clone(), ..define::Recorder::default() };
    let define::Compiler { mut image, bodies, mut diagnostics, recorder, .. } =
        define::define_all(&loaded, Some(recorder), Default::default());
    let define::Recorder { mut mentions, offers, wanted, .. } = recorder.unwrap_or_default();
    if !diagnostics.is_full() {
        let is_read = |span: Span| examined[span.file.0 as usize];
        let named = take_hints(&mut image, &loaded.files, is_read, &mut diagnostics);
        let is_within = |span: &Span| match extent {
            Extent::File(_) => false,
            Extent::SelectedPacks => image.packs.iter().any(|pack| pack.selected && pack.manifest == Some(span.file)),
            Extent::Everything => true,
        };
        let named = named.into_iter().filter(|(_, span)| is_within(span));
        mentions.extend(named.map(|(hinted, span)| Mention { span, referent: hinted_referent(&image, hinted) }));
    }
    mentions.sort_by_key(|mention| mention.span);
    mentions.dedup_by_key(|mention| mention.span);

    // A pack of the user's may replace a shipped one, and so break others that it has no need of.
    let selected: Vec<_> = image.packs.entries().filter(|(_, pack)| pack.selected).map(|(id, _)| id).collect();
    let needed = image.with_dependencies(&selected);
    let matters = |diagnostic: &Diagnostic| {
        let file = diagnostic.span.map(|span| span.file.0 as usize);
        file.is_none_or(|file| examined[file] || loaded.pack_of_file[file].is_none_or(|pack| needed.contains(&pack)))
    };
    let mut diagnostics = diagnostics.into_sorted();
    diagnostics.retain(matters);

    let program = without_code(Image { files: loaded.files.clone(), ..image });
    Analysis {
        compilation: Compilation { files: loaded.files, diagnostics, program, bodies },
        pack_of_file: loaded.pack_of_file,
        mentions,
        offers,
        wanted,
    }
}

fn hinted_referent(image: &Image, hinted: Hinted) -> Referent {
    let skill = &image.skills[match hinted {
        Hinted::Card(card) => image.names[card].skill,
        Hinted::Skill(skill) => skill,
    }];
    let base = if matches!(skill.origin, SkillOrigin::Card(_)) { Base::Name } else { Base::Skill };
    Referent { origin: Some(skill.span), ..Referent::unplaced(&skill.name, Kind::Constant(base), Some(base.one())) }
}

/// Every function fails at once, which is the least that the verifier accepts.
fn without_code(mut image: Image) -> Option<Program> {
    (image.code, image.spans, image.scenarios) = (vec![Op::Fail], vec![Span::default()], Vec::new());
    image.functions.iter_mut().for_each(|function| (function.start, function.end) = (0, 1));
    image.verify().ok()
}
