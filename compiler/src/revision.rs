//! Many programs that each differ from one other in a single definition. Only that definition is checked and lowered.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use sgs_diagnostic::{Capped, Diagnostic, Span};
use sgs_dsl::ast::{self, Definition};
use sgs_dsl::phrases::Sort;
use sgs_runtime::Program;
use sgs_runtime::ids::{FunctionId, Id, PackId, Table};
use sgs_runtime::program::Image;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::StepKind;

use crate::analysis::Mention;
use crate::define::{self, Compiler, Recorder};
use crate::namespace::Viewpoint;
use crate::packs::{self, PRELUDE_PACK};
use crate::tree::{Block, Body, Statement};
use crate::{Options, lower};

pub type Bodies = Table<FunctionId, Option<Body>>;

/// Packs that compile, and all that it takes to compile a definition of theirs again.
pub struct Baseline<'a> {
    /// With its scenarios, which can be run on any revision. They do not say why an `expect` failed.
    pub program: Program,
    /// Those of the selected packs.
    pub definitions: Vec<(PackId, &'a Definition)>,
    /// What each name means, in source order.
    pub mentions: Vec<Mention>,
    /// Without those of the tests.
    pub bodies: Bodies,
    cards: Vec<&'a ast::Card>,
    /// Each revision starts from a copy, so it has been relieved of all that a revision does not need.
    compiler: Compiler<'a>,
}

pub struct Revision {
    /// It has no scenarios of its own, and cannot say why a clause was not offered.
    pub program: Program,
    /// The same for two revisions of one definition that compile to the same.
    pub fingerprint: u64,
    changed: Vec<(FunctionId, Body)>,
}

/// Absent if the packs have an error.
pub fn with_baseline<T>(sources: &[PackSource], work: impl FnOnce(&Baseline) -> T) -> Option<T> {
    let loaded = packs::load(sources, None, &mut |id, file, tests| Rc::new(sgs_dsl::parse(id, &file.text, tests)));
    let recorder = Recorder { examined: vec![true; loaded.files.len()], ..Recorder::default() };
    let mut compiler = define::define_all(&loaded, Some(recorder), Default::default());
    let mut mentions = compiler.recorder.take()?.mentions;
    mentions.sort_by_key(|mention| mention.span);
    if has_errors(&mut compiler.diagnostics) {
        return None;
    }
    compiler.image.files = loaded.files.clone();
    drop_clues(&mut compiler);
    lower::lower_all(&mut compiler.image, &compiler.bodies, Options::default()).ok()?;
    let program = compiler.image.clone().verify().ok()?;
    let bodies = lighten(&mut compiler);
    let all = loaded.packs.iter().enumerate().flat_map(|(index, parsed)| {
        let definitions = parsed.files.iter().flat_map(|file| &file.definitions);
        definitions.map(move |definition| (PackId::from_index(index), definition))
    });
    let cards = all.clone().filter_map(|(_, definition)| match definition {
        Definition::Card(card) => Some(&**card),
        _ => None,
    });
    let definitions = all.filter(|&(pack, _)| program.packs[pack].selected).collect();
    Some(work(&Baseline { cards: cards.collect(), program, definitions, mentions, bodies, compiler }))
}

fn has_errors(diagnostics: &mut Capped) -> bool {
    std::mem::take(diagnostics).into_sorted().iter().any(Diagnostic::is_error)
}

/// They only explain why an `expect` failed, and are much of the code that each revision would have to copy.
fn drop_clues(Compiler { image, bodies, .. }: &mut Compiler) {
    let steps = image.scenarios.iter_mut().flat_map(|test| &mut test.steps);
    let expected =
        steps.filter_map(|step| if let StepKind::Expect(parts) = &mut step.kind { Some(parts) } else { None });
    for clue in expected.flatten().flat_map(|assertion| std::mem::take(&mut assertion.clues)) {
        bodies[clue.function].iter_mut().for_each(|body| body.block = Block::default());
    }
}

/// Takes out the bodies, and leaves copies of those that lowering writes out in place of a call.
fn lighten(compiler: &mut Compiler) -> Bodies {
    let Compiler { image, bodies, .. } = compiler;
    // The witnesses come after all other code.
    let end = image.witnesses.first().map_or(image.code.len(), |witness| witness.start as usize);
    image.code.truncate(end);
    image.spans.truncate(end);
    (image.scenarios, image.witnesses, image.checks) = Default::default();
    for (function, body) in image.functions.iter_mut().zip(bodies.iter_mut()) {
        if function.name.starts_with("test \"") {
            (function.name, *body) = Default::default();
        }
    }
    let inlined = bodies.entries().map(|(id, body)| {
        let is_inlined = |body: &&Body| matches!(body.block.statements[..], [Statement::Return(_)]);
        body.as_ref().filter(|_| image.functions[id].pack == PRELUDE_PACK).filter(is_inlined).cloned()
    });
    let inlined = inlined.collect();
    compiler.forget_tests();
    std::mem::replace(&mut compiler.bodies, inlined)
}

impl Baseline<'_> {
    /// With this in place of the definition whose name is at the same place. Absent if that does not compile.
    pub fn revise(&self, definition: &Definition) -> Option<Revision> {
        let mut compiler: Compiler<'_> = self.compiler.clone();
        compiler.redefine(definition, &self.cards)?;
        if has_errors(&mut compiler.diagnostics) {
            return None;
        }
        let Compiler { mut image, mut bodies, .. } = compiler;
        let was_there = |id| self.compiler.bodies.holds(id) && self.compiler.bodies[id].is_some();
        let changed: Vec<FunctionId> = bodies.ids().filter(|&id| bodies[id].is_some() && !was_there(id)).collect();
        for &id in &changed {
            lower::lower_one(&mut image, &bodies, id, None).ok()?;
        }
        Some(Revision {
            fingerprint: fingerprint(&self.compiler.image, &image, definition),
            changed: changed.into_iter().filter_map(|id| Some((id, bodies[id].take()?))).collect(),
            program: image.verify().ok()?,
        })
    }

    /// The checked tree of each of a revision's functions, but for the tests'.
    pub fn bodies_of(&self, revision: &Revision) -> Bodies {
        let old = |id| self.bodies.get(FunctionId::index(id)).cloned().flatten();
        let mut bodies: Bodies = revision.program.functions.ids().map(old).collect();
        revision.changed.iter().for_each(|(id, body)| bodies[*id] = Some(body.clone()));
        bodies
    }

    pub fn mention_at(&self, span: Span) -> Option<&Mention> {
        self.mentions.get(self.mentions.partition_point(|mention| mention.span < span)).filter(|it| it.span == span)
    }

    /// For reading phrases: what a name is, if this pack can see it from anywhere.
    pub fn sort_of(&self, name: &str, pack: PackId) -> Option<Sort> {
        self.compiler.sort_of(name, Viewpoint { pack, skill: None })
    }
}

fn fingerprint(old: &Image, new: &Image, definition: &Definition) -> u64 {
    let name = match definition {
        Definition::Skill(skill) => Some(skill.name.span),
        Definition::Card(card) => Some(card.name.span),
        _ => None,
    };
    let made = (
        &new.code[old.code.len()..],
        &new.constants[old.constants.len()..],
        &new.picks[old.picks.len()..],
        &new.menus[old.menus.len()..],
        new.clauses.get(old.clauses.len()..),
        new.skills.iter().find(|skill| Some(skill.span) == name),
        new.names.iter().find(|card| Some(card.span) == name),
        Vec::from_iter(new.variables.iter().map(|variable| variable.period)),
    );
    let mut hasher = DefaultHasher::new();
    format!("{made:?}").hash(&mut hasher);
    hasher.finish()
}
