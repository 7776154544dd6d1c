//! A skill, card or mode under study: all the code that it can run, and what that code mentions.

use std::collections::BTreeSet;

use sgs_diagnostic::Span;
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::natives::NATIVES;
use sgs_runtime::program::{ClauseKind, Hook, Names, Op, SkillOrigin};
use sgs_runtime::vocabulary::{Base, Record};
use sgs_runtime::{Answer, Coverage};

/// No table is laid for a larger number in the code.
const LARGEST_NUMBER: i32 = 20;

#[derive(Debug, Clone, Default)]
pub struct Subject {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    /// Its definition. Every card and mode has one.
    pub skill: SkillId,
    /// What a seat is given, which differs for a skill that replaces another.
    pub held: SkillId,
    pub card: Option<NameId>,
    pub mode: Option<ModeId>,
    /// The first general who has it.
    pub general: Option<GeneralId>,
    /// With those that it grants.
    pub clauses: BTreeSet<ClauseId>,
    /// Outside the prelude.
    pub functions: BTreeSet<FunctionId>,
    /// Empty unless its pack was compiled for coverage.
    pub branches: BTreeSet<u32>,
    pub(crate) mentions: Mentions,
    /// The skills that it may count on: its general's others, and those that share something with it.
    pub(crate) kin: Vec<SkillId>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Mentions {
    pub numbers: BTreeSet<i32>,
    pub cards: BTreeSet<NameId>,
    pub symbols: BTreeSet<SymbolId>,
    pub skills: BTreeSet<SkillId>,
    pub generals: BTreeSet<GeneralId>,
    pub variables: BTreeSet<VariableId>,
    /// The names of all those, and of its timings, events, queries and built-ins.
    pub words: BTreeSet<String>,
}

impl Subject {
    /// Those of the wanted packs, in the order of their definitions.
    pub fn all(program: &Program, is_wanted: impl Fn(PackId) -> bool) -> Vec<Self> {
        let skills = program.skills.entries().filter(|(_, skill)| skill.pack != PackId(0) && is_wanted(skill.pack));
        let mut all: Vec<Self> = skills.map(|(id, _)| Self::of(program, id)).collect();
        all.sort_by_key(|subject| subject.span);
        let kin = |subject: &Self| {
            let others = all.iter().filter(|other| other.is_a_skill() && other.skill != subject.skill);
            let siblings = subject.general.iter().flat_map(|&general| &program.generals[general].skills).copied();
            let related = others.filter(|other| other.pack == subject.pack && subject.shares_with(program, other));
            let kin = siblings.chain(related.map(|other| other.held)).chain(subject.mentions.skills.iter().copied());
            let is_a_skill = |skill: &SkillId| program.skills[*skill].origin == SkillOrigin::General;
            Vec::from_iter(BTreeSet::from_iter(kin.filter(|skill| *skill != subject.held && is_a_skill(skill))))
        };
        let kin: Vec<_> = all.iter().map(kin).collect();
        all.into_iter().zip(kin).map(|(subject, kin)| Self { kin, ..subject }).collect()
    }

    fn of(program: &Program, id: SkillId) -> Self {
        let skill = &program.skills[id];
        let held = skill.replaces.unwrap_or(id);
        let mut subject = Self {
            name: skill.name.clone(),
            pack: skill.pack,
            span: skill.span,
            skill: id,
            held,
            card: if let SkillOrigin::Card(name) = skill.origin { Some(name) } else { None },
            mode: program.named_modes().find(|(_, mode)| mode.skill == id).map(|(mode, _)| mode),
            general: program.generals.entries().find(|(_, it)| it.skills.contains(&held)).map(|(id, _)| id),
            ..Self::default()
        };
        let mut due = Vec::new();
        skill.clauses.iter().for_each(|&clause| subject.add_clause(program, clause, &mut due));
        if let Some(card) = subject.card.map(|name| &program.names[name]) {
            let aims = card.targets.iter().flat_map(|targets| [targets.within, targets.filter, targets.naming]);
            due.extend([card.before, card.effect, card.after].into_iter().chain(aims).flatten());
            card.replies.iter().for_each(|&clause| subject.add_clause(program, clause, &mut due));
            subject.mentions.cards.extend(subject.card);
        }
        if let Some(mode) = subject.mode.map(|mode| &program.modes[mode]) {
            due.extend([mode.draft, mode.deal, Some(mode.play)].into_iter().flatten());
        }
        let mut seen = BTreeSet::new();
        while let Some(function) = due.pop() {
            if seen.insert(function) {
                subject.add_function(program, function, &mut due);
            }
        }
        subject.mentions.symbols.extend(skill.piles.iter().chain(&skill.kingdom));
        subject.mentions.words.extend(skill.alternates.then(|| "switch".to_string()));
        subject.mentions.words.insert(skill.name.clone());
        subject.mentions.name_all(program);
        subject
    }

    fn add_clause(&mut self, program: &Program, id: ClauseId, due: &mut Vec<FunctionId>) {
        let (clause, mentions) = (&program.clauses[id], &mut self.mentions);
        self.clauses.insert(id);
        let counts = clause.limits.iter().filter_map(|limit| limit.computed);
        due.extend([clause.function].into_iter().chain(clause.watched).chain(counts));
        due.extend(clause.counted.map(|(function, _)| function));
        match clause.kind {
            ClauseKind::Conversion(Names::One(name)) => _ = mentions.cards.insert(name),
            ClauseKind::Conversion(Names::Computed(function)) => due.push(function),
            _ => {}
        }
        mentions.skills.extend(clause.borrowed);
        let words = match clause.hook {
            Hook::Timing(timing) if timing.info().record == Record::Custom => {
                Vec::from_iter(clause.key.and_then(|key| program.events.get(usize::from(key))).map(|it| &*it.name))
            }
            Hook::Timing(timing) => vec![timing.info().word, timing.info().record.name()],
            Hook::Query(query) => vec![query.info().word],
            Hook::Has => vec!["has"],
            Hook::Action | Hook::Conversion => Vec::new(),
        };
        mentions.words.extend(words.into_iter().map(String::from));
    }

    fn add_function(&mut self, program: &Program, id: FunctionId, due: &mut Vec<FunctionId>) {
        let function = &program.functions[id];
        let is_written = function.pack != PackId(0);
        self.functions.extend(is_written.then_some(id));
        self.mentions.words.extend((!is_written).then(|| function.name.clone()));
        for pc in function.start as usize..function.end as usize {
            match program.code[pc] {
                Op::Call { function, .. } | Op::Perform { function, .. } => due.push(function),
                Op::Raise { event, .. } => {
                    due.push(program.events[usize::from(event)].body);
                    self.mentions.words.insert(program.events[usize::from(event)].name.clone());
                }
                Op::Grant { grant, .. } => {
                    program.grants[grant as usize].iter().for_each(|&clause| self.add_clause(program, clause, due));
                }
                Op::Native { native, .. } => _ = self.mentions.words.insert(NATIVES[usize::from(native)].name.into()),
                Op::Cover { branch } => _ = self.branches.insert(branch),
                Op::Load { variable, .. } | Op::Store { variable, .. } => _ = self.mentions.variables.insert(variable),
                Op::Int { value, .. } if is_written => self.mentions.add(program, pc, Some(value)),
                Op::Constant { .. } if is_written => self.mentions.add(program, pc, None),
                _ => {}
            }
        }
    }

    fn shares_with(&self, program: &Program, other: &Self) -> bool {
        let (mine, theirs) = (&self.mentions, &other.mentions);
        let is_own = |&symbol: &SymbolId| {
            matches!(program.symbols[symbol].kind, Base::Pile | Base::Tag) && program.symbols[symbol].pack == self.pack
        };
        let is_raised = |name: &String| mine.words.contains(name) && theirs.words.contains(name);
        theirs.skills.contains(&self.held)
            || !mine.variables.is_disjoint(&theirs.variables)
            || mine.symbols.intersection(&theirs.symbols).any(is_own)
            || program.events.iter().any(|event| is_raised(&event.name))
            || self.card.is_some_and(|card| theirs.cards.contains(&card) && program.names[card].class.is_some())
                && program.packs[self.pack].deck.iter().all(|face| Some(face.name) != self.card)
    }

    /// As against a card or a mode.
    pub fn is_a_skill(&self) -> bool {
        self.card.is_none() && self.mode.is_none()
    }

    /// What is declared of its memories and piles, which may be outside its definition.
    pub fn declarations(&self, program: &Program) -> Vec<String> {
        let variables = self.mentions.variables.iter().map(|&id| &program.variables[id]);
        let variables = variables.map(|it| format!("{} {} {:?} {:?}", it.name, it.mark, it.period, it.visibility));
        let piles = self.mentions.symbols_of(program, Base::Pile).map(|id| &program.symbols[id]);
        Vec::from_iter(BTreeSet::from_iter(variables.chain(piles.map(|it| format!("{} {}", it.name, it.secret)))))
    }

    /// Whether it runs a function or an event of this name, or has such a memory.
    pub(crate) fn uses(&self, program: &Program, name: &str) -> bool {
        self.functions.iter().any(|&function| program.functions[function].name == name) || self.mentions_any(&[name])
    }

    pub(crate) fn picks_cards(&self, program: &Program) -> bool {
        let functions = self.functions.iter().map(|&function| &program.functions[function]);
        let mut code = functions.flat_map(|function| &program.code[function.start as usize..function.end as usize]);
        code.any(|op| matches!(op, Op::Pick { spec, .. } if program.picks[*spec as usize].kind == Base::Card))
    }

    pub(crate) fn mentions_any(&self, words: &[impl AsRef<str>]) -> bool {
        words.iter().any(|word| self.mentions.words.contains(word.as_ref()))
    }

    pub(crate) fn has_acted(&self, coverage: &Coverage) -> bool {
        self.mode.is_some() && self.branches.iter().any(|&branch| coverage.branches[branch as usize] > 0)
            || self.clauses.iter().any(|&clause| coverage.clauses[clause] > 0)
            || self.card.is_some_and(|card| coverage.cards[card] > 0)
    }

    pub(crate) fn is_behind(&self, answer: Answer) -> bool {
        matches!(answer, Answer::Skill { clause, .. } | Answer::Convert { clause, .. } if self.clauses.contains(&clause))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(byte.into()))
    }

    /// The same program, but that this does nothing.
    pub(crate) fn muted(&self, program: &Program) -> Option<Program> {
        let mut image = (**program).clone();
        image.skills[self.skill].clauses.clear();
        if let Some(card) = self.card.map(|name| &mut image.names[name]) {
            (card.before, card.effect, card.after, card.replies) = Default::default();
        }
        image.verify().ok()
    }

    /// The same program, but that this has no limits. Absent if it has none as it is.
    pub(crate) fn unlimited(&self, program: &Program) -> Option<Program> {
        self.clauses.iter().any(|&clause| !program.clauses[clause].limits.is_empty()).then_some(())?;
        let mut image = (**program).clone();
        self.clauses.iter().for_each(|&clause| image.clauses[clause].limits.clear());
        image.verify().ok()
    }
}

impl Mentions {
    /// Bytecode has no types, so it is the source of a constant that tells what it is.
    fn add(&mut self, program: &Program, pc: usize, value: Option<i32>) {
        let span = program.spans[pc];
        let source = program.files.get(span.file.0 as usize).map_or("", |file| file.slice(span));
        let source = source.lines().next().unwrap_or_default();
        let is_named = |name: &str| !name.is_empty() && source.contains(name);
        self.cards.extend(program.names.entries().skip(1).filter(|(_, card)| is_named(&card.name)).map(|(id, _)| id));
        let Some(index) = value.and_then(|value| usize::try_from(value).ok()) else { return };
        self.numbers.extend(value.filter(|&number| number <= LARGEST_NUMBER && is_number(source)));
        let symbol = program.symbols.get(index).filter(|symbol| is_named(&symbol.name));
        self.symbols.extend(symbol.map(|_| SymbolId::from_index(index)));
        let skill = program.skills.get(index).filter(|skill| is_named(&skill.name));
        self.skills.extend(skill.map(|_| SkillId::from_index(index)));
        let general = program.generals.get(index).filter(|general| is_named(&general.key));
        self.generals.extend(general.map(|_| GeneralId::from_index(index)));
        let mark = program.variables.get(index).filter(|mark| mark.mark && is_named(&mark.name));
        self.variables.extend(mark.map(|_| VariableId::from_index(index)));
    }

    fn name_all(&mut self, program: &Program) {
        self.words.extend(self.symbols.iter().map(|&id| program.symbols[id].name.clone()));
        self.words.extend(self.skills.iter().map(|&id| program.skills[id].name.clone()));
        self.words.extend(self.generals.iter().map(|&id| program.generals[id].key.clone()));
        self.words.extend(self.variables.iter().map(|&id| program.variables[id].name.clone()));
    }

    pub fn marks<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = VariableId> + 'a {
        self.variables.iter().copied().filter(|&id| program.variables[id].mark)
    }

    pub fn symbols_of<'a>(&'a self, program: &'a Program, kind: Base) -> impl Iterator<Item = SymbolId> + 'a {
        self.symbols.iter().copied().filter(move |&id| program.symbols[id].kind == kind)
    }
}

pub(crate) fn is_number(source: &str) -> bool {
    source.chars().any(|c| c.is_numeric() || sgs_dsl::is_numeral(c))
}
