//! Turning definitions into the program's tables: first every name, then every signature, then every body.

mod attributes;
mod cards;
mod functions;
mod generals;
mod inference;
mod invoked;
mod labels;
mod lasting;
mod lookup;
mod modes;
mod namesakes;
mod patterns;
mod recorder;
mod redefining;
mod scenarios;
mod settings;
mod skills;
mod slips;
mod steps;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sgs_diagnostic::{Capped, Diagnostic, FileId, Help, Span, Text, text};
use sgs_dsl::ast::{self, Declaration, Definition};
use sgs_runtime::ids::*;
use sgs_runtime::program::{
    CardKind, Clause, Function, General, Image, Mode, Skill, SkillOrigin, Symbol, Variable, Visibility,
};
use sgs_runtime::value::{Value, Word};
use sgs_runtime::vocabulary::{Base, Class, Colour, Gender, Period, Phase, Reason, Type, Zone};

pub(crate) use functions::{Parameter, Signature};
pub(crate) use lookup::{check_spelling, suggestion};
pub(crate) use recorder::{Recorder, declared};
pub(crate) use skills::whole_limit;
pub(crate) use slips::{Usage, effect_on, slip};

use crate::namespace::{Entry, Meaning, Namespace, Viewpoint};
use crate::packs::{Loaded, PRELUDE_PACK};
use crate::tree::{Body, Callee};

#[derive(Clone, Default)]
pub(crate) struct Compiler<'a> {
    pub image: Image,
    pub rules: sgs_runtime::Rules,
    pub bodies: Table<FunctionId, Option<Body>>,
    pub diagnostics: Capped,
    pub names: Namespace,
    pub signatures: Vec<Signature<'a>>,
    /// The index of each one's signature.
    pub callees: BTreeMap<Callee, usize>,
    /// For each event that a pack declares, the index of its signature.
    pub events: Vec<usize>,
    /// The fields of those events.
    pub field_names: BTreeSet<&'a str>,
    pub skill_sources: BTreeMap<SkillId, &'a ast::Skill>,
    /// The skill in each call of `invoke`, if it is a constant, and where it is written.
    pub invoked: Vec<(Option<SkillId>, Span)>,
    pub lasting: lasting::Lasting,
    /// Present when an editor is asking.
    pub recorder: Option<Recorder>,
    /// The `id` of each general so far.
    general_ids: BTreeSet<(PackId, String)>,
    /// The name of each test so far, in its file.
    test_names: BTreeMap<(FileId, String), Span>,
    labels: labels::Labels,
    /// The function whose result type the one being checked has to wait for.
    awaited: Option<usize>,
    /// The first of each name and first parameter in each pack.
    overloads: HashMap<(PackId, String, Option<Type>), Span>,
    /// How many names have been gone through to guess what was meant.
    names_compared: usize,
    /// Each pack, with one that it has been told to depend on, and where. Saying so once is enough.
    missing_dependencies: Vec<(PackId, PackId, Span)>,
    /// Each pack, with a standalone one that it has used a name of.
    borrowed: BTreeSet<(PackId, PackId)>,
}

/// A definition that has its id, and whose body is still to be checked.
#[derive(Clone, Copy)]
enum Declared<'a> {
    General(GeneralId, &'a ast::General),
    Skill(SkillId),
    Card(NameId, &'a ast::Card),
    Mode(ModeId, &'a ast::Mode),
    Deck(&'a [ast::DeckRow]),
    Test(&'a ast::Test),
}

pub(crate) fn define_all(loaded: &Loaded, recorder: Option<Recorder>, rules: sgs_runtime::Rules) -> Compiler<'_> {
    let mut compiler = Compiler { recorder, rules, ..Compiler::default() };
    compiler.image.packs = loaded.packs.iter().map(|parsed| parsed.pack.clone()).collect();
    compiler.names.sees = loaded.packs.iter().map(|parsed| parsed.pack.sees.clone()).collect();
    compiler.names.standalone = compiler.image.packs.ids().filter(|&id| compiler.image.packs[id].standalone).collect();
    compiler.declare_vocabulary();
    compiler.diagnostics.extend(loaded.diagnostics.iter().cloned());
    let packs = || loaded.packs.iter().enumerate().map(|(index, parsed)| (PackId::from_index(index), parsed));
    let files = || packs().flat_map(|(pack, parsed)| parsed.files.iter().map(move |file| (pack, file)));
    let definitions =
        || files().flat_map(|(pack, file)| file.definitions.iter().map(move |definition| (pack, definition)));

    for (pack, file) in files() {
        for name in &file.broken_names {
            compiler.names.declare(name, Entry::unplaced(Meaning::Broken, pack));
        }
    }
    // Events come first, since any signature or memory may have one as its type.
    for (pack, definition) in definitions() {
        if let (Definition::Event(event), false) = (definition, compiler.diagnostics.is_full()) {
            compiler.declare_event(pack, event);
        }
    }
    let mut declared: Vec<(PackId, Declared)> = Vec::new();
    for (pack, definition) in definitions() {
        if compiler.diagnostics.is_full() {
            return compiler;
        }
        declared.extend(compiler.declare(pack, definition).map(|declared| (pack, declared)));
    }
    compiler.define_functions();

    // A variant needs its parent, and a test needs everything.
    declared.sort_by_key(|(_, declared)| match declared {
        Declared::Card(_, card) => usize::from(card.parent.is_some()),
        Declared::Test(_) => 3,
        _ => 2,
    });
    for (pack, declared) in declared {
        match declared {
            _ if compiler.diagnostics.is_full() => break,
            Declared::General(id, general) => compiler.define_general(id, general),
            Declared::Skill(id) => compiler.define_skill(id),
            Declared::Card(id, card) => compiler.define_card(id, card),
            Declared::Mode(id, mode) => compiler.define_mode(id, mode),
            Declared::Deck(rows) => {
                let faces = compiler.faces(pack, rows);
                compiler.image.packs[pack].deck.extend(faces);
            }
            Declared::Test(test) if compiler.examines(test.name.span) => {
                compiler.note_seats(test);
                compiler.define_test(pack, test);
            }
            Declared::Test(_) => {}
        }
    }
    compiler.prepare_invoked_skills();
    compiler.define_copies();
    for &(pack, lender) in &compiler.borrowed {
        compiler.image.packs[pack].borrows.push(lender);
    }
    compiler
}

impl<'a> Compiler<'a> {
    pub fn error(&mut self, code: &'static str, span: Span, message: Text, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::error(code, span, message, help));
    }

    pub fn warning(&mut self, code: &'static str, span: Span, message: Text, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::warning(code, span, message, help));
    }

    pub fn reserve_function(&mut self, name: String, pack: PackId) -> FunctionId {
        self.bodies.add(None);
        self.image.functions.add(Function { name, pack, ..Function::default() })
    }

    pub fn add_function(&mut self, name: String, pack: PackId, body: Body) -> FunctionId {
        let id = self.reserve_function(name, pack);
        self.bodies[id] = Some(body);
        id
    }

    /// The words that every game shares, and the placeholder that opens each table.
    fn declare_vocabulary(&mut self) {
        let image = &mut self.image;
        image.symbols.add(Symbol { name: "normal".into(), kind: Base::Nature, pack: PRELUDE_PACK, secret: false });
        image.variables.add(Variable::memory(String::new(), Base::Int.one(), Period::Game));
        image.names.add(CardKind::default());
        image.skills.add(Skill::default());
        image.generals.add(General::unnamed(PRELUDE_PACK, Span::default()));
        image.clauses.add(Clause::default());

        let mut words: Vec<(&str, Base, Word)> = vec![
            ("true", Base::Bool, 1),
            ("false", Base::Bool, 0),
            ("normal", Base::Nature, 0),
            ("blank", Base::Name, 0),
        ];
        macro_rules! terms {
            ($($term:ident)*) => {$(words.extend($term::ALL.iter().map(|term| (term.spelling(), Base::$term, term.word())));)*};
        }
        terms!(Colour Class Gender Phase Zone Reason);
        words.push(("unlimited", Base::Int, sgs_runtime::value::UNLIMITED.into()));
        for (name, base, word) in words {
            let meaning = Meaning::Constant(base, word);
            self.names.declare(name, Entry::unplaced(meaning, PRELUDE_PACK));
        }
    }

    fn name(&mut self, name: &ast::Word, meaning: Meaning, pack: PackId, private_to: Option<SkillId>) {
        let hides = |entry: &Entry| match (meaning, entry.meaning) {
            (Meaning::Variable(_) | Meaning::Constant(Base::Pile, _), Meaning::Function(_)) => true,
            // The tags of skills are declared like a pack's own symbols, and may share a name as those do.
            (Meaning::Constant(Base::Skill, _), _) | (_, Meaning::Constant(Base::Tag, _)) => false,
            (Meaning::Variable(_) | Meaning::Constant(..), Meaning::Constant(..)) => true,
            _ => false,
        };
        if self.names.built_in(&name.value).any(hides)
            && sgs_prelude::released::has_name(&sgs_dsl::canonical(&name.value))
        {
            let word = &name.value;
            let message = text!("`{word}` would hide the built-in of that name", "`{word}` 会遮住同名的内置词");
            self.error("name::hides_built_in", name.span, message, text!("Call it something else.", "请换一个名字。"));
        }
        let entry = Entry { meaning, pack, span: name.span, private_to, internal: name.value.starts_with('_') };
        self.note_entry(&name.value, name.span, &entry);
        if let Some(earlier) = self.names.declare(&name.value, entry) {
            self.duplicate(name, earlier);
        }
    }

    pub fn duplicate(&mut self, name: &ast::Word, earlier: Span) {
        let word = &name.value;
        let message = text!("`{word}` is defined twice", "`{word}` 重复定义了");
        let error = Diagnostic::error(
            "name::duplicate",
            name.span,
            message,
            text!("Rename or remove one.", "请改名，或删掉其中一个。"),
        );
        self.diagnostics.push(error.with_related(earlier, text!("the other one", "另一处在这里")));
    }

    fn declare(&mut self, pack: PackId, definition: &'a Definition) -> Option<Declared<'a>> {
        Some(match definition {
            Definition::General(general) => {
                let id = self.image.generals.add(General::unnamed(pack, general.name.span));
                self.name(&general.name, Meaning::Constant(Base::General, id.word()), pack, None);
                Declared::General(id, general)
            }
            Definition::Skill(skill) => {
                let id = self.declare_owner(pack, &skill.name, &skill.body, SkillOrigin::General);
                let original = settings::Settings(&skill.body.settings).paths("replaces").first();
                let original: Option<SkillId> = original.and_then(|path| self.constant(path, pack, Base::Skill));
                self.image.skills[id].replaces = original;
                self.name(&skill.name, Meaning::Constant(Base::Skill, original.unwrap_or(id).word()), pack, None);
                self.skill_sources.insert(id, skill);
                Declared::Skill(id)
            }
            Definition::Card(card) => {
                let id = NameId::from_index(self.image.names.len());
                let skill = self.declare_owner(pack, &card.name, &card.body, SkillOrigin::Card(id));
                self.image.names.add(CardKind {
                    name: card.name.value.clone(),
                    pack,
                    span: card.name.span,
                    skill,
                    ..CardKind::default()
                });
                self.name(&card.name, Meaning::Constant(Base::Name, id.word()), pack, None);
                Declared::Card(id, card)
            }
            Definition::Mode(mode) => {
                let skill = self.declare_owner(pack, &mode.name, &mode.body, SkillOrigin::Mode);
                let id = self.image.modes.add(Mode {
                    name: mode.name.value.clone(),
                    pack,
                    span: mode.name.span,
                    skill,
                    ..Mode::default()
                });
                self.name(&mode.name, Meaning::Mode(id), pack, None);
                self.declare_options(id, mode);
                Declared::Mode(id, mode)
            }
            Definition::Deck(rows) => Declared::Deck(rows),
            Definition::Test(test) => Declared::Test(test),
            Definition::Function(function) => {
                self.declare_function(pack, function);
                return None;
            }
            Definition::Declaration(declaration) => {
                self.declare_names(Viewpoint { pack, skill: None }, declaration);
                return None;
            }
            Definition::Event(_) => return None,
        })
    }

    /// The skill that owns the clauses of a skill, card or mode.
    fn declare_owner(&mut self, pack: PackId, name: &ast::Word, body: &ast::Body, origin: SkillOrigin) -> SkillId {
        let id = self.image.skills.add(Skill {
            name: name.value.clone(),
            pack,
            span: name.span,
            origin,
            ..Skill::default()
        });
        for declaration in &body.declarations {
            self.declare_names(Viewpoint { pack, skill: Some(id) }, declaration);
        }
        id
    }

    fn declare_names(&mut self, from: Viewpoint, declaration: &Declaration) {
        let pack = from.pack;
        let variable = |name: &ast::Word, ty, period| Variable::memory(name.value.clone(), ty, period);
        match declaration {
            Declaration::Memory { audience, name, ty: written, period } => {
                let ty = self.resolve_type(written, pack);
                if !(ty.optional || ty.list || matches!(ty.base, Base::Int | Base::Bool | Base::Error)) {
                    let message = text!(
                        "a memory of type `{ty}` has no value to start from",
                        "类型为 `{ty}` 的 `memory` 没有初始值"
                    );
                    let help = text!("Write `{ty}?`, which starts as `none`.", "请写成 `{ty}?`，它的初始值是 `none`。");
                    self.error("type::no_initial_value", written.base.span, message, help);
                }
                let visibility = match audience {
                    Some(word) if word.value == "open" => Visibility::Everyone,
                    Some(_) => Visibility::Holder,
                    None => Visibility::Nobody,
                };
                let id = self
                    .image
                    .variables
                    .add(Variable { visibility, ..variable(name, ty, period.map_or(Period::Game, period_of)) });
                self.name(name, Meaning::Variable(id), pack, from.skill);
            }
            Declaration::Names { kind, secret, names } => {
                for name in names {
                    let meaning = match Base::named().find(|base| *base != Base::Mark && base.names().0 == kind.value) {
                        Some(kind) => {
                            let symbol = Symbol { name: name.value.clone(), kind, pack, secret: *secret };
                            let id = self.image.symbols.add(symbol);
                            if let (Some(skill), Base::Pile) = (from.skill, kind) {
                                self.image.skills[skill].piles.push(id);
                            }
                            Meaning::Constant(kind, id.word())
                        }
                        None => Meaning::Variable(
                            self.image
                                .variables
                                .add(Variable { mark: true, ..variable(name, Base::Int.one(), Period::Game) }),
                        ),
                    };
                    self.name(name, meaning, pack, None);
                }
            }
        }
    }
}

pub(crate) fn period_of(period: ast::Period) -> Period {
    match period {
        ast::Period::Phase => Period::Phase,
        ast::Period::Turn => Period::Turn,
        ast::Period::Round => Period::Round,
        ast::Period::Game => Period::Game,
    }
}
